//! One fighter, put together from what was typed about it.

use super::armor::{self, Armor, Location};
use super::gear::{self, Chrome};
use super::tokens::{self, Figure};
use super::weapons::{self, Item};
use super::{Initiative, Scale};
use crate::rules::MAX_WEAPONS;
use crate::scenario::origin::Origin;
use crate::scenario::params::{FIGHTER, Kind};
use crate::scenario::problem::{Error, Problem};
use crate::scenario::spelling::quoted;
use crate::scenario::step::Step;
use crate::scenario::tree::{Node, Value};
use crate::scenario::{bases, conform, path};
use crate::text::words;

const KIND: Kind = Kind::Table(FIGHTER);

/// The stats that armor lowers.
const HAMPERED: [&str; 3] = ["ref", "dex", "move"];
/// The DEX of a fighter who has only a combat number.
const USUAL_DEX: i64 = 6;

pub struct Entry {
    node: Node,
    errors: Error,
    weapons: Vec<Node>,
    /// Armor that is listed among its cyberware.
    implanted: Option<Armor>,
    chrome: Vec<Chrome>,
    /// What brackets say that its armor takes off its stats.
    penalty: Option<i64>,
    initiative: Option<(Node, Option<Initiative>)>,
    /// Each follows "it is given".
    guesses: Vec<String>,
    left_out: Vec<String>,
}

impl Entry {
    pub fn new(id: &str, at: &Origin) -> Entry {
        Entry {
            node: Node::new(id, at, Value::table([])),
            errors: Error::default(),
            weapons: Vec::new(),
            implanted: None,
            chrome: Vec::new(),
            penalty: None,
            initiative: None,
            guesses: Vec::new(),
            left_out: Vec::new(),
        }
    }

    pub fn refuse(&mut self, problem: Problem) {
        self.errors.add(problem);
    }

    /// Something that was not typed, or could be read in two ways. It follows "it is given".
    pub fn guess(&mut self, what: String) {
        self.guesses.push(what);
    }

    pub fn leave_out(&mut self, what: &str) {
        self.left_out.push(quoted(what));
    }

    pub fn has(&self, key: &str) -> bool {
        self.node.get(key).is_some()
    }

    /// The number at a path such as `dex` or `skills.judo`, if it was given.
    pub fn number(&self, path: &str) -> Option<i64> {
        let node = path.split('.').try_fold(&self.node, |node, key| node.get(key))?;
        node.value.as_number().map(|number| number as i64)
    }

    /// As given, or by default.
    pub fn stat(&self, key: &str) -> Option<i64> {
        bases::stat(&self.node, key)
    }

    /// Checks a value, and puts it at a path within the fighter.
    pub fn set(&mut self, path: &str, value: Value, at: &Origin) {
        let place = format!("fighters.{}", self.node.key);
        self.errors.keep_all(put(&mut self.node, KIND, &place, &Node::new(path, at, value)));
    }

    /// `8 (6)` is a stat and what armor leaves of it. In `6 (10)`, cyberware has raised it.
    pub fn set_stat(&mut self, key: &str, Figure { first, second }: Figure, at: &Origin) {
        let mut stat = first;
        match second.filter(|&second| second != first) {
            None => {}
            Some(second) if second < first && HAMPERED.contains(&key) => {
                // A stat that has come down to 0 may not show the whole penalty.
                if self.penalty.is_some_and(|known| known != second - first) && second > 0 {
                    self.guess("the worst of the armor penalties that its brackets show".into());
                }
                self.penalty = Some((second - first).min(self.penalty.unwrap_or(0)));
            }
            Some(second) => {
                stat = first.max(second);
                self.guess(format!("`{key}` {stat}, the higher of {first} and {second}"));
            }
        }
        self.set(key, Value::Int(stat), at);
    }

    /// A level may have its base in brackets, and a base what armor leaves of it.
    pub fn set_skill(&mut self, id: &str, Figure { first, second }: Figure, scale: Scale, at: &Origin) {
        let is_a_base = second.map_or(scale == Scale::Bases, |second| second < first);
        match second {
            Some(second) if second >= first && scale == Scale::Bases => {
                self.set(&format!("bases.{id}"), Value::Int(second), at)
            }
            // A sheet with a column for every skill has 0 where there is no training.
            _ if is_a_base && first != 0 => self.set(&format!("bases.{id}"), Value::Int(first), at),
            _ => self.set(&format!("skills.{id}"), Value::Int(first), at),
        }
    }

    pub fn set_initiative(&mut self, value: Value, meaning: Option<Initiative>, at: &Origin) {
        self.initiative = Some((Node::new("initiative", at, value), meaning));
    }

    /// Says whether the text could be read.
    pub fn wear(&mut self, text: &str, first: Option<Location>, at: &Origin) -> bool {
        let Some(armor) = armor::read(text, first) else { return false };
        self.guesses.extend(armor.doubt.map(String::from));
        if let Some(preset) = armor.preset.filter(|_| !armor::says_all(text)) {
            self.guess(format!("`{preset}` for {}", quoted(text)));
        }
        self.set("armor", armor.value(at), at);
        let things = tokens::items(text).into_iter();
        things
            .filter(|thing| gear::is_unplayable(&tokens::split(thing)))
            .for_each(|thing| self.leave_out(thing));
        true
    }

    /// The weapons in a text, as values of `weapon`. One that is not known is left as text.
    pub fn weapons_in(&mut self, text: &str, at: &Origin) -> Vec<Result<Value, String>> {
        let mut found = Vec::new();
        for text in weapons::list(text) {
            let tokens = tokens::split(&text);
            self.chrome.extend(gear::chrome(&tokens));
            match weapons::read(&text) {
                Item::Weapon(weapon) => {
                    if weapon.is_guessed {
                        self.guess(format!("a `{}` for {}", weapon.preset, quoted(&text)));
                    } else if gear::bears_on_a_fight(&tokens) {
                        self.left_out.push(format!("the extras of {}", quoted(&text)));
                    }
                    found.push(Ok(weapon.value(at)));
                }
                Item::Unarmed => {}
                Item::Unplayable => self.leave_out(&text),
                Item::Unknown => found.push(Err(text)),
            }
        }
        found
    }

    /// Adds the weapons of a list, and leaves out what is none.
    pub fn carry_all(&mut self, text: &str, at: &Origin) {
        for weapon in self.weapons_in(text, at) {
            match weapon {
                Ok(weapon) => self.carry(Some(weapon), &[], at),
                Err(text) => self.leave_out(&text),
            }
        }
    }

    /// Adds a weapon, with changes to its parts.
    pub fn carry(&mut self, weapon: Option<Value>, parts: &[Node], at: &Origin) {
        let mut holder = Node::new("", at, Value::table([]));
        let place = format!("fighters.{}", self.node.key);
        let whole = weapon.map(|weapon| Node::new("weapon", at, weapon));
        for part in whole.iter().chain(parts) {
            self.errors.keep_all(put(&mut holder, KIND, &place, part));
        }
        self.weapons.extend(holder.remove("weapon"));
    }

    /// Cyberware, equipment and abilities. Give its weapons first, since this list may repeat them.
    pub fn equip(&mut self, text: &str, at: &Origin) {
        for thing in gear::things(text) {
            let tokens = tokens::split(thing);
            self.chrome.extend(gear::chrome(&tokens));
            let is_a_weapon = weapons::named(&tokens).is_some() || tokens::mention(&tokens, "cybersnake");
            if let Some((armor, _)) = (0..tokens.len()).find_map(|at| armor::named(&tokens[at..])) {
                self.implanted = Some(self.implanted.map_or(armor, |other| other.over(armor)));
            } else if is_a_weapon && !gear::is_ammunition(&tokens) && !gear::is_unplayable(&tokens) {
                if let Item::Weapon(weapon) = weapons::read(thing)
                    && !self.weapons.iter().take(MAX_WEAPONS).any(|known| preset_of(known) == weapon.preset)
                {
                    self.carry(Some(weapon.value(at)), &[], at);
                }
            } else if gear::bears_on_a_fight(&tokens) {
                self.leave_out(thing);
            }
        }
    }

    /// The fighter's table, with a warning for what was guessed and one for what was left out.
    pub(super) fn finish(mut self, warnings: &mut Vec<Problem>) -> Result<Node, Error> {
        let at = self.node.origin.clone();
        self.settle_stats(&at);
        self.settle_bases();
        self.settle_armor(&at);
        self.settle_weapons(&at);
        self.settle_initiative();
        self.settle_chrome(&at);
        self.errors.stop()?;
        let id = &self.node.key;
        if !self.guesses.is_empty() {
            let warning = Problem::warning(&at, format!("`{id}` is given {}", listed(self.guesses)));
            warnings.push(warning.help("If that is not what was meant, spell it out."));
        }
        if !self.left_out.is_empty() {
            let message = format!("`{id}` fights without {}", listed(self.left_out));
            warnings.push(Problem::warning(&at, message));
        }
        Ok(self.node)
    }

    /// A combat number stands in for stats as well as for skills.
    fn settle_stats(&mut self, at: &Origin) {
        let Some(combat_number) = self.number("combat_number").filter(|_| !self.has("like")) else { return };
        // The BODY and WILL that would give its HP.
        let sturdiness = self.number("hp").map_or(5, |hp| ((hp - 10) / 5).clamp(2, 8));
        let quickness = USUAL_DEX.min(combat_number);
        for (key, number) in
            [("ref", quickness), ("dex", quickness), ("body", sturdiness), ("will", sturdiness)]
        {
            if !self.has(key) {
                self.set(key, Value::Int(number), at);
                self.guess(format!("{} {number}", key.to_uppercase()));
            }
        }
    }

    /// A base whose stat is known becomes a level, so that it rises with the stat as it would on the sheet.
    fn settle_bases(&mut self) {
        let Some(typed) = self.node.remove("bases") else { return };
        for (skill, base) in typed.entries() {
            if !self.has(bases::stat_of(skill)) {
                self.set(&format!("bases.{}", base.key), base.value.clone(), &base.origin);
            } else if let Some(level) = self.errors.keep(bases::level(&self.node, skill, base)) {
                self.set(&format!("skills.{}", base.key), level.value, &base.origin);
            }
        }
    }

    fn settle_armor(&mut self, at: &Origin) {
        let worn = self.node.get("armor").map(Armor::of);
        let armor = match (worn, self.implanted) {
            (Some(worn), Some(implanted)) if implanted.body > worn.body.min(worn.head) => {
                self.guess(format!("SP {} at least, from the armor among its gear", implanted.body));
                Some(worn.over(implanted))
            }
            (None, implanted) => implanted,
            _ => None,
        };
        armor.into_iter().for_each(|armor| self.set("armor", armor.value(at), at));
        let known = armor.or(worn).and_then(|armor| armor.penalty);
        if let Some(penalty) = self.penalty.filter(|&penalty| known != Some(penalty)) {
            if let Some(known) =
                known.filter(|_| armor.is_some() || self.node.get("armor").is_some_and(is_a_preset))
            {
                self.guess(format!("an armor penalty of {penalty}, as its brackets show, and not {known}"));
            }
            self.set("armor.penalty", Value::Int(penalty), at);
        }
    }

    fn settle_weapons(&mut self, at: &Origin) {
        let mut weapons = std::mem::take(&mut self.weapons);
        if weapons.len() > 1 {
            weapons.retain(|weapon| !matches!(weapon.value, Value::Unset));
        }
        for extra in weapons.split_off(weapons.len().min(MAX_WEAPONS)) {
            self.left_out.push(format!("its `{}` (it can carry {MAX_WEAPONS} weapons)", preset_of(&extra)));
        }
        match &weapons[..] {
            [] => {}
            [only] => self.node.insert(only.clone()),
            _ => self.node.insert(Node::new("weapons", at, Value::List(weapons.into()))),
        }
    }

    /// Stat blocks print REF plus any bonus, and the key is the bonus alone.
    fn settle_initiative(&mut self) {
        let Some((node, meaning)) = self.initiative.take() else { return };
        self.set("initiative", node.value, &node.origin);
        let penalty = self.node.get("armor").and_then(|armor| Armor::of(armor).penalty).unwrap_or(0);
        let (Some(typed), Some(reflexes)) = (self.number("initiative"), self.stat("ref")) else { return };
        let is_total = meaning.map_or(typed > 0 && typed >= reflexes + penalty, |is| is == Initiative::Total);
        if is_total {
            // It may be printed before the armor's penalty or after it.
            let (before, after) = (typed - reflexes, typed - reflexes - penalty);
            let is_after = before < 0 || self.chrome.contains(&Chrome::Initiative(after));
            let bonus = if is_after { after } else { before };
            self.set("initiative", Value::Int(bonus), &node.origin);
            if meaning.is_none() && bonus != 0 {
                self.guess(format!("an initiative bonus of {bonus}, taking {typed} to have its REF in it"));
            }
        }
    }

    /// A key that was typed has the last word.
    fn settle_chrome(&mut self, at: &Origin) {
        for chrome in std::mem::take(&mut self.chrome) {
            let (key, value) = match chrome {
                Chrome::Initiative(bonus) => ("initiative", Value::Int(bonus)),
                Chrome::Switch(key) => (key, Value::Bool(true)),
            };
            if !self.has(key) {
                self.set(key, value, at);
            }
        }
    }
}

/// `value`'s key is its path within the table, which is at `place`.
fn put(table: &mut Node, kind: Kind, place: &str, value: &Node) -> Result<(), Error> {
    let mut steps: Vec<Step> = Vec::new();
    for key in value.key.split('.') {
        let within = steps.last().map_or(kind, |step| step.kind);
        steps.push(Step::new(within, &Node::new(key, &value.origin, Value::Unset), place)?);
    }
    let last = &steps[steps.len() - 1];
    let node = Node { key: last.spelled.clone(), ..value.clone() };
    let node = conform::part(&node, last.kind, last.param, &format!("{place}.{}", value.key))?;
    path::put(table, kind, &steps, node);
    Ok(())
}

fn is_a_preset(node: &Node) -> bool {
    !node.text().is_empty()
}

fn preset_of(weapon: &Node) -> &str {
    weapon.get("preset").unwrap_or(weapon).text()
}

fn listed(mut items: Vec<String>) -> String {
    const MOST: usize = 12;
    items.dedup();
    if items.len() > MOST {
        let more = items.split_off(MOST - 1).len();
        items.push(format!("{more} more"));
    }
    words::list(items)
}
