//! All that one fighter brings to a duel.

use super::Counted;
use super::legality::{self, Needs};
use super::test::Test;
use super::upkeep::Upkeep;
use crate::rules::state::Group;
use crate::rules::status::Pattern;
use crate::rules::{
    Action, Aim, Attack, Effects, Maneuver, Move, MoveId, MoveTarget, Opening, Profile, Quality, Setup,
    Sheet, Style, System, Tactic, Technique, Tried, Weapon, When,
};

#[derive(Clone, Debug)]
pub struct Kit {
    pub sheet: Sheet,
    pub profile: Profile,
    pub enemies: Group,
    pub can_strike: bool,
    pub lists: Lists,
    /// The moves that it can use, in the order that they are tried.
    pub moves: Vec<Known>,
    /// The least margin that may give an opening, and the least where there are holders to join.
    pub opening_margin: [i32; 2],
    /// Counts the reloads that it makes for want of a line. None if no weapon in the duel ever needs one.
    pub reload_counter: Option<u16>,
    pub upkeep: Upkeep,
}

/// Tactics and openings, without the lines that can never be taken.
#[derive(Clone, Debug, Default)]
pub struct Lists {
    pub(in crate::rules) lines: Vec<Line>,
    pub(in crate::rules) openings: Vec<OpeningChoice>,
}

/// A line of tactics.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its condition, and as much of its legality as status shows.
    pub test: Test,
    pub deed: Deed,
    /// If it needs reach, the metres that it adds to a walk.
    pub reach: Option<i32>,
    /// `from N`.
    pub from: Option<i32>,
    pub retreats: bool,
    /// Within reach, `test`'s patterns are all there is to check.
    pub is_plain: bool,
    pub luck: i16,
    pub dice: Option<u8>,
    pub index: usize,
    pub counter: u16,
}

#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Blows(Blow, Option<Blow>),
    Maneuver(Maneuver, u16),
}

/// An attack or special move in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    pub means: Means,
    pub aim: Option<Aim>,
    pub in_pair: bool,
    pub counter: u16,
    /// The attack, if it is of the commonest kind: melee by the rules of `red`, with no aim, no LUCK and no
    /// choice of weapon.
    pub plain: Option<Attack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Means {
    Attack(Attack),
    /// An index into [`Kit::moves`].
    Move(u8),
}

#[derive(Clone, Debug)]
pub struct OpeningChoice {
    pub opening: Opening,
    pub test: Test,
    pub index: usize,
    pub line_counter: u16,
    pub counter: u16,
}

#[derive(Clone, Debug)]
pub struct Known {
    pub id: MoveId,
    pub special: Move,
    pub base: i32,
    pub test: Test,
    /// What is asked when it is chosen as the second of a pair.
    pub test_ahead: Test,
    /// Its place among the fighter's counts of uses.
    pub ration: Option<usize>,
    /// Which dice it gets among the moves that are tried with it. It goes by `order`, so that a copy under another id
    /// gets the same, and so that learning or losing a move of another `order` changes nothing.
    pub slot: u32,
    /// Whether failing has any effect.
    pub can_backfire: bool,
    /// For its unaimed uses.
    pub counter: u16,
}

/// Gives out one fighter's counters.
struct Counters<'a> {
    who: usize,
    all: &'a mut Vec<(usize, Counted)>,
}

impl Counters<'_> {
    fn of(&mut self, counted: Counted) -> u16 {
        let index = self.all.iter().position(|&other| other == (self.who, counted)).unwrap_or_else(|| {
            self.all.push((self.who, counted));
            self.all.len() - 1
        });
        index as u16
    }

    fn tried(&mut self, tried: Tried) -> u16 {
        self.of(Counted::Tried(tried))
    }
}

impl Kit {
    pub fn new(setup: &Setup, who: usize, counted: &mut Vec<(usize, Counted)>) -> Self {
        let (sheet, counters) = (&setup.sheets[who], &mut Counters { who, all: counted });
        let mut kit = Kit {
            sheet: sheet.clone(),
            profile: Profile::new(setup, who),
            enemies: setup.enemies(who).collect(),
            can_strike: setup.system == System::Aif || sheet.level(Style::Any) >= 1,
            lists: Lists::default(),
            moves: Vec::new(),
            opening_margin: [i32::MAX; 2],
            reload_counter: None,
            upkeep: Upkeep::default(),
        };
        kit.learn_moves(setup, who, counters);
        kit.lists.lines = sheet
            .tactics
            .iter()
            .enumerate()
            .filter_map(|(index, tactic)| kit.line(setup, index, tactic, counters))
            .collect();
        if setup.system != System::Red {
            kit.learn_openings(setup, counters);
        }
        if setup.weapons().any(Weapon::needs_reloading) {
            kit.reload_counter = Some(counters.tried(Tried::Maneuver(Maneuver::Reload)));
        }
        kit
    }

    pub fn moves_for(&self, when: When) -> impl Iterator<Item = &Known> {
        self.moves.iter().filter(move |known| known.special.when == when)
    }

    /// Those that come by themselves, and those that its tactics name.
    fn learn_moves(&mut self, setup: &Setup, who: usize, counters: &mut Counters) {
        let mut rations = 0..;
        for id in setup.known_moves(who) {
            let special = &setup.moves[id];
            let is_chosen = matches!(special.when, When::Action | When::Attack);
            let is_named = |line: &Tactic| line.action.techniques().any(|named| named == Technique::Move(id));
            let tests = Test::new(&special.condition, &self.profile)
                .zip(Test::hopeful(&special.condition, &self.profile))
                .filter(|_| !is_chosen || self.sheet.tactics.iter().any(is_named));
            let Some((mut test, mut test_ahead)) = tests else { continue };
            if is_chosen {
                test.own = test.own.and(legality::action_move(special));
                test_ahead.own = test_ahead.own.and(legality::action_move(special));
            }
            let peers = self.moves_for(special.when).filter(|known| known.special.order == special.order);
            let slot = (special.order as u32) << 8 | peers.count() as u32;
            self.moves.push(Known {
                id,
                special: special.clone(),
                base: self.profile.move_base(&self.sheet, special),
                test,
                test_ahead,
                ration: if special.is_rationed() { rations.next() } else { None },
                slot,
                can_backfire: special.failure != Effects::default(),
                counter: counters.tried(Tried::Technique(Technique::Move(id), None)),
            });
        }
    }

    fn learn_openings(&mut self, setup: &Setup, counters: &mut Counters) {
        for (index, line) in self.sheet.openings.iter().enumerate() {
            let line_counter = counters.of(Counted::Opening(index));
            let Some(test) = Test::new(&line.condition, &self.profile) else { continue };
            let (opening, test) = (line.opening, needing(test, legality::opening(line.opening)));
            let counter = counters.tried(Tried::Opening(opening));
            self.lists.openings.push(OpeningChoice { opening, test, index, line_counter, counter });
        }
        if !self.lists.openings.is_empty() {
            let (rules, holds) =
                (&setup.rules, self.lists.openings.iter().any(|line| line.opening == Opening::Hold));
            let to_join =
                if holds { rules.join_margin.min(rules.opening_margin) } else { rules.opening_margin };
            self.opening_margin = [rules.opening_margin, to_join];
        }
    }

    fn line(&self, setup: &Setup, index: usize, tactic: &Tactic, counters: &mut Counters) -> Option<Line> {
        let counter = counters.of(Counted::Tactic(index));
        let test = Test::new(&tactic.condition, &self.profile)?;
        let mut blow = |technique, aim| self.blow(setup, tactic, technique, aim, counters);
        let deed = match tactic.action {
            Action::Single(only, aim) => Deed::Blows(blow(only, aim)?, None),
            Action::Pair(first, second) => Deed::Blows(blow(first, None)?, Some(blow(second, None)?)),
            Action::Other(maneuver) => Deed::Maneuver(maneuver, counters.tried(Tried::Maneuver(maneuver))),
        };
        let Tactic { dice, from, retreats, .. } = *tactic;
        let (luck, is_plain) = (tactic.luck as i16, test.rest.is_none());
        let mut line = Line { test, deed, reach: None, from, retreats, is_plain, luck, dice, index, counter };
        match deed {
            Deed::Blows(first, second) => {
                self.require(setup, &mut line, first, |known| &known.test);
                if let Some(second) = second {
                    self.require(setup, &mut line, second, |known| &known.test_ahead);
                }
            }
            Deed::Maneuver(maneuver, _) => {
                line.test = needing(line.test, legality::maneuver(maneuver));
                line.reach = matches!(maneuver, Maneuver::Grab | Maneuver::Snatch).then_some(0);
                line.is_plain &= maneuver != Maneuver::Reload;
            }
        }
        Some(line)
    }

    fn blow(
        &self,
        setup: &Setup,
        tactic: &Tactic,
        technique: Technique,
        aim: Option<Aim>,
        counters: &mut Counters,
    ) -> Option<Blow> {
        let means = match technique {
            Technique::Attack(attack) => Means::Attack(attack),
            Technique::Move(id) => Means::Move(self.moves.iter().position(|known| known.id == id)? as u8),
        };
        let may_be_plain = setup.system != System::Aif && tactic.luck == 0 && aim.is_none();
        let plain = match means {
            Means::Attack(attack) if may_be_plain && status_tells_all(setup, attack) => Some(attack),
            _ => None,
        };
        let in_pair = matches!(tactic.action, Action::Pair(..));
        Some(Blow { means, aim, in_pair, plain, counter: counters.tried(Tried::Technique(technique, aim)) })
    }

    /// Adds what one blow needs to its line.
    fn require(&self, setup: &Setup, line: &mut Line, blow: Blow, test_of: fn(&Known) -> &Test) {
        let (needs, reach) = match blow.means {
            Means::Attack(attack) => {
                line.is_plain &= status_tells_all(setup, attack);
                (legality::attack(attack, blow), (!attack.is_shot()).then_some(0))
            }
            Means::Move(index) => {
                let known = &self.moves[usize::from(index)];
                let (special, test) = (&known.special, test_of(known));
                line.is_plain = false;
                // A move that picks its own target sees to its reach when it does so.
                match special.target {
                    MoveTarget::Target => ((test.own, test.target), special.reach.then_some(special.charge)),
                    MoveTarget::Dodged => ((test.own, Pattern::ANY), None),
                }
            }
        };
        line.test = needing(std::mem::take(&mut line.test), needs);
        line.reach = line.reach.max(reach);
    }
}

/// Whether status shows all that an attack needs. Where nobody brings a second weapon, nobody ever carries one but
/// in hand.
fn status_tells_all(setup: &Setup, attack: Attack) -> bool {
    let may_jam = |weapon: &Weapon| weapon.is_for(attack) && weapon.quality == Quality::Poor;
    match attack {
        Attack::Strike | Attack::Punch => true,
        Attack::Weapon => {
            setup.sheets.iter().all(|sheet| sheet.weapons.len() <= 1) && !setup.weapons().any(may_jam)
        }
        Attack::Shoot | Attack::Autofire => false,
    }
}

fn needing(test: Test, (own, target): Needs) -> Test {
    Test { own: test.own.and(own), target: test.target.and(target), rest: test.rest }
}
