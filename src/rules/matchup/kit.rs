//! All that one fighter brings to a duel.

use super::Counted;
use super::legality::{self, Needs};
use super::test::Test;
use super::watch::{Recall, Watch};
use crate::rules::group::Group;
use crate::rules::status::Pattern;
use crate::rules::{
    Action, Aim, Attack, Detail, Effects, Harm, Maneuver, Move, MoveId, MoveTarget, Opening, Part, Profile,
    Quality, ResultFact, Setup, Sheet, Style, System, Tactic, Technique, Tried, Weapon, When,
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
    /// For each moment of each move, in that order.
    triggers: Vec<Trigger>,
    pub recalls: Vec<Recall>,
    pub watch: Watch,
    /// For each free move that this matchup could set off, what that needs of its own status.
    pub free_moves: Vec<Pattern>,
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
    /// The same, but for its condition.
    pub has_plain_deed: bool,
    /// It is plain, and nothing but plain blows.
    pub is_routine: bool,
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

impl Deed {
    pub fn second(&self) -> Option<&Blow> {
        if let Deed::Blows(_, second) = self { second.as_ref() } else { None }
    }
}

/// An attack or special move in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    pub means: Means,
    pub aim: Option<Aim>,
    pub in_pair: bool,
    pub is_second: bool,
    /// A move takes it for free.
    pub is_free: bool,
    /// Homebrew can answer or change it.
    pub is_watched: bool,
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

/// The records that a duel keeps for a fighter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Upkeep {
    /// The facts about its attacks this turn.
    pub notes_attacks: bool,
    /// Of those, how many hit.
    pub counts_hits: bool,
    pub counts_dodges: bool,
    pub reacts: bool,
    /// Whether it counts dodges, or reacts.
    pub heeds_attacks: bool,
    /// The least margin that may give an opening, and the least where there are holders to join.
    pub opening_margin: [i32; 2],
    /// What all its free moves need, of its own status and of its target's.
    pub for_free_moves: [Pattern; 2],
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
    /// Whether failing has any effect.
    pub can_backfire: bool,
    /// For each of its steps, whether that has anything for its target, and for its user.
    pub befalls: Vec<[bool; 2]>,
    pub may_keep_action: bool,
    /// Its success begins with a free line and nothing else, so it is tried only where one can be taken.
    pub only_acts: bool,
    pub reads_margin: bool,
    /// Beside its test: it is used on the target, costs nothing, and cannot be in vain.
    pub needs_only_reach: bool,
    /// The free lines of each of its steps.
    pub lines: Vec<Vec<Line>>,
    /// How it is used when it comes by itself.
    pub blow: Blow,
}

#[derive(Clone, Copy, Debug)]
struct Trigger {
    when: When,
    /// An index into [`Kit::moves`].
    known: usize,
    /// Which dice it gets among the moves that are tried with it. It goes by `order`, so that a copy under another id
    /// gets the same, and so that learning or losing a move of another `order` changes nothing.
    slot: u32,
}

/// Gives out one fighter's counters.
struct Counters<'a> {
    who: usize,
    all: &'a mut Vec<(usize, Counted)>,
}

impl Counters<'_> {
    fn another(&mut self, counted: Counted) -> u16 {
        self.all.push((self.who, counted));
        self.all.len() as u16 - 1
    }

    /// Every line that tries the same thing shares one.
    fn tried(&mut self, tried: Tried) -> u16 {
        let counted = Counted::Tried(tried);
        let known = self.all.iter().rposition(|&other| other == (self.who, counted));
        known.map_or_else(|| self.another(counted), |counter| counter as u16)
    }
}

impl Kit {
    pub fn new(setup: &Setup, who: usize, watch: Watch, counted: &mut Vec<(usize, Counted)>) -> Self {
        let (sheet, counters) = (&setup.sheets[who], &mut Counters { who, all: counted });
        let mut kit = Kit {
            sheet: sheet.clone(),
            profile: Profile::new(setup, who),
            enemies: setup.enemies(who).collect(),
            can_strike: setup.system == System::Aif || sheet.level(Style::Any) >= 1,
            lists: Lists::default(),
            moves: Vec::new(),
            triggers: Vec::new(),
            recalls: Vec::new(),
            watch,
            free_moves: Vec::new(),
            reload_counter: None,
            upkeep: Upkeep::default(),
        };
        kit.learn_moves(setup, who, counters);
        kit.lists.lines = sheet
            .tactics
            .iter()
            .enumerate()
            .filter_map(|(index, tactic)| {
                let counter = counters.another(Counted::Tactic(index));
                Some(Line { index, counter, ..kit.line(setup, tactic, false, counters)? })
            })
            .collect();
        if setup.system != System::Red {
            kit.learn_openings(counters);
        }
        if setup.weapons().any(Weapon::needs_reloading) {
            kit.reload_counter = Some(counters.tried(Tried::Maneuver(Maneuver::Reload)));
        }
        kit.learn_free_lines(setup, counters);
        if watch.notes {
            let enemy_moves =
                (0..setup.moves.len()).filter(|&id| setup.enemies(who).any(|enemy| setup.knows(enemy, id)));
            kit.recalls = setup.recalls(who, enemy_moves);
            kit.recalls.retain(Recall::has_room);
        }
        kit
    }

    /// Each with its slot.
    pub fn moves_for(&self, when: When) -> impl Iterator<Item = (&Known, u32)> {
        let triggers = self.triggers.iter().filter(move |trigger| trigger.when == when);
        triggers.map(|trigger| (&self.moves[trigger.known], trigger.slot))
    }

    /// Those that come by themselves, and those that its tactics or its other moves name.
    fn learn_moves(&mut self, setup: &Setup, who: usize, counters: &mut Counters) {
        let (mut rations, known) = (0.., setup.known_moves(who));
        let lines =
            setup.sheets[who].tactics.iter().chain(known.iter().flat_map(|&id| setup.moves[id].lines()));
        let named: Vec<Technique> = lines.flat_map(|line| line.action.techniques()).collect();
        for &id in &known {
            let special = &setup.moves[id];
            let is_chosen = special.when.is_chosen();
            if is_chosen && !named.contains(&Technique::Move(id)) {
                continue;
            }
            let tests = Test::new(&special.condition, &self.profile)
                .zip(Test::hopeful(&special.condition, &self.profile));
            let Some((mut test, mut test_ahead)) = tests else { continue };
            if is_chosen {
                test.own = test.own.and(legality::action_move(special));
                test_ahead.own = test_ahead.own.and(legality::action_move(special));
            }
            for when in special.moments().iter() {
                let peers = self.moves_for(when).filter(|(known, _)| known.special.order == special.order);
                let slot = (special.order as u32) << 8 | peers.count() as u32;
                self.triggers.push(Trigger { when, known: self.moves.len(), slot });
            }
            let mut reads_margin = false;
            special.each_part(&mut |part| {
                reads_margin |= matches!(part, Part::Detail(Detail::Result(ResultFact::Margin)))
            });
            self.moves.push(Known {
                id,
                special: special.clone(),
                base: self.profile.move_base(&self.sheet, special),
                test,
                test_ahead,
                ration: if special.is_rationed() { rations.next() } else { None },
                can_backfire: special.failure != Effects::default(),
                befalls: special
                    .steps()
                    .map(|step| [&step.target, &step.own].map(|harm| *harm != Harm::default()))
                    .collect(),
                may_keep_action: special.steps().any(|step| step.keep_action),
                only_acts: special.success.only_acts(),
                reads_margin,
                needs_only_reach: special.target == MoveTarget::Target
                    && special.luck == 0
                    && !special.is_rationed()
                    && special.success.restrain.is_none()
                    && !special.success.only_acts(),
                lines: Vec::new(),
                blow: Blow {
                    means: Means::Move(self.moves.len() as u8),
                    aim: None,
                    in_pair: false,
                    is_second: false,
                    is_free: false,
                    is_watched: false,
                    counter: counters.tried(Tried::Technique(Technique::Move(id), None)),
                    plain: None,
                },
            });
        }
    }

    /// A line can name any move, so these come once all are learned.
    fn learn_free_lines(&mut self, setup: &Setup, counters: &mut Counters) {
        for index in 0..self.moves.len() {
            let special = &setup.moves[self.moves[index].id];
            if special.lines().next().is_some() {
                let mut lines = |step: &Effects| {
                    step.lines.iter().filter_map(|line| self.line(setup, line, true, counters)).collect()
                };
                self.moves[index].lines = special.steps().map(&mut lines).collect();
            }
        }
    }

    fn learn_openings(&mut self, counters: &mut Counters) {
        for (index, line) in self.sheet.openings.iter().enumerate() {
            let line_counter = counters.another(Counted::Opening(index));
            let Some(test) = Test::new(&line.condition, &self.profile) else { continue };
            let (opening, test) = (line.opening, needing(test, legality::opening(line.opening)));
            let counter = counters.tried(Tried::Opening(opening));
            self.lists.openings.push(OpeningChoice { opening, test, index, line_counter, counter });
        }
    }

    fn line(&self, setup: &Setup, tactic: &Tactic, is_free: bool, counters: &mut Counters) -> Option<Line> {
        let test = Test::new(&tactic.condition, &self.profile)?;
        let mut blow =
            |technique, aim| Some(Blow { is_free, ..self.blow(setup, tactic, technique, aim, counters)? });
        let deed = match tactic.action {
            Action::Single(only, aim) => Deed::Blows(blow(only, aim)?, None),
            Action::Pair(first, second) => {
                Deed::Blows(blow(first, None)?, Some(Blow { is_second: true, ..blow(second, None)? }))
            }
            Action::Other(maneuver) => Deed::Maneuver(maneuver, counters.tried(Tried::Maneuver(maneuver))),
        };
        let Tactic { dice, from, retreats, .. } = *tactic;
        let (luck, is_plain, has_plain_deed) = (tactic.luck as i16, false, true);
        let mut line = Line {
            test,
            deed,
            reach: None,
            from,
            retreats,
            is_plain,
            has_plain_deed,
            is_routine: false,
            luck,
            dice,
            index: 0,
            counter: 0,
        };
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
                line.has_plain_deed &= maneuver != Maneuver::Reload;
            }
        }
        line.is_plain = line.has_plain_deed && line.test.is_all_status();
        line.is_routine = line.is_plain
            && !retreats
            && matches!(deed, Deed::Blows(first, second) if [first].iter().chain(&second).all(|blow| blow.plain.is_some()));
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
        let may_open = setup.system == System::Hybrid && !self.sheet.openings.is_empty();
        let is_watched = self.watch.attacks || (self.watch.acts && (may_open || aim == Some(Aim::Weapon)));
        let may_be_plain = setup.system != System::Aif
            && tactic.luck == 0
            && aim.is_none()
            && !is_watched
            && !self.watch.displaces;
        let plain = match means {
            Means::Attack(attack) if may_be_plain && self.status_tells_all(setup, attack) => Some(attack),
            _ => None,
        };
        let in_pair = matches!(tactic.action, Action::Pair(..));
        let counter = counters.tried(Tried::Technique(technique, aim));
        Some(Blow { means, aim, in_pair, is_second: false, is_free: false, is_watched, plain, counter })
    }

    /// Adds what one blow needs to its line.
    fn require(&self, setup: &Setup, line: &mut Line, blow: Blow, test_of: fn(&Known) -> &Test) {
        let (needs, reach) = match blow.means {
            Means::Attack(attack) => {
                line.has_plain_deed &= self.status_tells_all(setup, attack);
                // Status does not show the ROF that a change gives.
                let in_pair = blow.in_pair && !self.watch.quickens;
                (legality::attack(attack, blow.aim, in_pair), (!attack.is_shot()).then_some(0))
            }
            Means::Move(index) => {
                let known = &self.moves[usize::from(index)];
                let (special, test) = (&known.special, test_of(known));
                line.has_plain_deed &= known.needs_only_reach && test.is_all_status();
                // A move that picks its own target sees to its reach when it does so.
                match special.target {
                    MoveTarget::Target => ((test.own, test.target), special.reach.then_some(special.charge)),
                    _ => ((test.own, Pattern::ANY), None),
                }
            }
        };
        line.test = needing(std::mem::take(&mut line.test), needs);
        line.reach = line.reach.max(reach);
    }

    /// Whether status shows all that an attack needs. Where nobody brings or seizes a second weapon, nobody ever
    /// carries one but in hand.
    fn status_tells_all(&self, setup: &Setup, attack: Attack) -> bool {
        let may_jam = |weapon: &Weapon| weapon.is_for(attack) && weapon.quality == Quality::Poor;
        let has_spares = self.watch.seizes || setup.sheets.iter().any(|sheet| sheet.weapons.len() > 1);
        match attack {
            Attack::Strike | Attack::Punch => true,
            Attack::Weapon => !has_spares && !self.watch.quickens && !setup.weapons().any(may_jam),
            Attack::Shoot | Attack::Autofire => false,
        }
    }
}

fn needing(test: Test, (own, target): Needs) -> Test {
    Test { own: test.own.and(own), target: test.target.and(target), ..test }
}
