//! Stat blocks, pasted as text or Markdown.

mod labels;
mod numbers;
mod scan;
mod tables;

use super::Context;
use super::markdown::Line;
use super::typed::tokens::{self, Figure};
use super::typed::{Entry, Fighters, Initiative, Naming, Scale, armor, skills};
use crate::scenario::bases;
use crate::scenario::origin::Origin;
use crate::scenario::params::{ORDINARY_SKILLS, PRINTED_STYLES};
use crate::scenario::problem::Problem;
use crate::scenario::spelling::quoted;
use crate::scenario::tree::Value;
use labels::Section;
pub use scan::find;

/// What was written about one fighter.
#[derive(Default)]
pub struct Block {
    name: Option<String>,
    origin: Origin,
    numbers: Vec<Number>,
    lists: Vec<List>,
}

struct Number {
    key: &'static str,
    figure: Figure,
    origin: Origin,
}

/// A label such as `Weapons`, and the text under it.
struct List {
    section: Section,
    text: String,
    origin: Origin,
}

/// Whether a line is the label of a fighter's weapons or skills, as no roster's row is.
pub fn starts_a_list(line: &Line) -> bool {
    let tokens = tokens::split(line.cells.first().map_or("", String::as_str));
    let is_a_label = |length: usize| tokens.get(length).is_none_or(|next| next.is_mark(":"));
    matches!(labels::section(&tokens), Some((Section::Weapons | Section::Skills(_), length)) if is_a_label(length))
}

impl Block {
    fn number(&self, key: &str) -> Option<&Number> {
        self.numbers.iter().find(|number| number.key == key)
    }

    /// Whether it has enough to be a fighter, and is no mention of one.
    fn has_stats(&self) -> bool {
        let stats = ["ref", "dex", "body", "will"].into_iter().filter(|key| self.number(key).is_some());
        stats.count() >= 2 || self.number("combat_number").is_some()
    }

    fn lists(&self, section: Section) -> impl Iterator<Item = &List> {
        self.lists.iter().filter(move |list| list.section == section && !list.text.trim().is_empty())
    }

    pub fn read(&self, context: Context, fighters: &mut Fighters) {
        let name = self.name.as_deref().unwrap_or("Fighter");
        if !self.has_stats() {
            let message = format!("{} is passed over, since it has no stats", quoted(name));
            return fighters.warnings.push(Problem::warning(&self.origin, message));
        }
        let name = fighters.unused_name(name);
        let Some(mut entry) = fighters
            .entry(&name, Naming::Name, &self.origin)
            .map_err(|problem| fighters.errors.add(problem))
            .ok()
        else {
            return;
        };
        self.read_numbers(&mut entry);
        self.read_armor(&mut entry);
        self.read_skills(&mut entry, context, fighters);
        self.lists(Section::Weapons).for_each(|list| entry.carry_all(&list.text, &list.origin));
        self.lists(Section::Gear).for_each(|list| entry.equip(&list.text, &list.origin));
        fighters.add(entry);
    }

    fn read_numbers(&self, entry: &mut Entry) {
        for &Number { key, figure, ref origin } in &self.numbers {
            match key {
                "armor" => {}
                "combat_number" => entry.set(key, Value::Int(figure.first), origin),
                // `35 (18)` has where it is seriously wounded, and `20/35` what is left.
                "hp" | "luck" => {
                    entry.set(key, Value::Int(figure.first.max(figure.second.unwrap_or(0))), origin)
                }
                "initiative" => {
                    let meaning = self.number("ref").is_none().then_some(Initiative::Total);
                    entry.set_initiative(Value::Int(figure.first), meaning, origin);
                }
                _ => entry.set_stat(key, figure, origin),
            }
        }
        // With a combat number, REF is settled along with the other stats.
        let is_missing = |key: &&str| {
            self.number(key).is_none() && (*key == "move" || self.number("combat_number").is_none())
        };
        for key in ["ref", "move"].into_iter().filter(is_missing) {
            entry.guess(format!("{} {}", key.to_uppercase(), entry.stat(key).unwrap_or_default()));
        }
    }

    fn read_armor(&self, entry: &mut Entry) {
        let mut parts: Vec<String> = self.lists(Section::Armor).map(|list| list.text.clone()).collect();
        let number = self.number("armor");
        let has_number = |text: &String| tokens::split(text).iter().any(|token| token.number().is_some());
        if let Some(Number { figure, .. }) = number.filter(|_| !parts.iter().any(has_number)) {
            parts.push(format!(
                "SP {}{}",
                figure.first,
                figure.second.map(|sp| format!("/{sp}")).unwrap_or_default()
            ));
        }
        let Some(at) =
            self.lists(Section::Armor).map(|list| &list.origin).chain(number.map(|sp| &sp.origin)).next()
        else {
            return;
        };
        let text = parts.join("\n");
        if !entry.wear(&text, None, at) {
            let is_a_dash = tokens::split(&text).iter().all(|token| token.is_mark("-"));
            if !is_a_dash {
                entry.leave_out(&text.replace('\n', " "));
            }
            return;
        }
        // Every printed armor above SP 11 has a penalty.
        let is_unclear = armor::read(&text, None)
            .is_some_and(|worn| worn.penalty.is_none() && worn.body.max(worn.head) > 11);
        if is_unclear
            && self.numbers.iter().all(|number| number.key != "dex" || number.figure.second.is_none())
        {
            entry.guess("no armor penalty".into());
        }
    }

    fn read_skills(&self, entry: &mut Entry, context: Context, fighters: &mut Fighters) {
        let read = |list: &'_ List| {
            if let Section::Skills(scale) = list.section {
                Some((skills::read(&list.text), scale))
            } else {
                None
            }
        };
        let lists: Vec<_> = self.lists.iter().filter_map(|list| Some((read(list)?, &list.origin))).collect();
        let all = || lists.iter().flat_map(|((list, _), _)| &list.skills);
        // A base is never below its stat, and a level never above 10.
        let is_below_stat = |skill: &skills::Skill| {
            entry.stat(bases::stat_of(&skill.id)).is_some_and(|stat| skill.figure.first < stat)
        };
        let are_levels = all().any(is_below_stat) && !lists.iter().any(|((list, _), _)| list.has_high_number);
        let likely = if are_levels { Scale::Levels } else { Scale::Bases };
        let mut is_guessed = false;
        for ((list, scale), at) in &lists {
            list.left_out.iter().for_each(|skill| entry.leave_out(skill));
            for skill in &list.skills {
                let id = skill.id.as_str();
                let scale = skill.scale.or(*scale).or(context.skills);
                is_guessed |= scale.is_none() && skill.figure.second.is_none() && !are_levels;
                entry.set_skill(id, skill.figure, scale.unwrap_or(likely), at);
                if !ORDINARY_SKILLS
                    .iter()
                    .chain(&PRINTED_STYLES)
                    .chain(context.styles)
                    .any(|known| *known == id)
                {
                    fighters.add_style(id, at);
                    entry.guess(format!("`{id}` as a style with no special moves"));
                }
            }
        }
        if is_guessed {
            entry.guess("its skills as bases (stat + level; `--skills levels` says otherwise)".into());
        } else if all().next().is_none() && self.number("combat_number").is_none() {
            entry.guess("every skill at level 0".into());
        }
    }
}
