//! Self-play. Whole duels teach the value of a state, and gather the choices at which other lines will be tried.

use std::ops::Range;

use super::menu::Menu;
use super::strata::Strata;
use super::value::{self, Value};
use crate::rules::{Counted, Duel, Lists, Matchup, Observer, State};
use crate::sim::Sampler;

/// Each side fights one duel in so many with a partner's lists, and after one in so many a stray is played out.
const PARTNER_EVERY: usize = 4;
const STRAY_EVERY: usize = 2;

/// A duel that strays from the lists counts for this much beside one that keeps to them.
const STRAY_WEIGHT: f32 = 0.25;

/// After so many rounds such a duel has little to show that others do not.
const STRAY_ROUNDS: u16 = 3;

/// Notes when each line was last taken.
#[derive(Default)]
pub struct Notes {
    /// Counts choices, and so measures cost in the same way on every machine.
    pub now: u32,
    last: Vec<u32>,
}

impl Notes {
    pub fn new(matchup: &Matchup) -> Self {
        Notes { now: 0, last: vec![0; matchup.counted().len()] }
    }

    pub fn counted_since(&self, counter: usize, then: u32) -> bool {
        self.last[counter] > then
    }
}

impl Observer for Notes {
    #[inline(always)]
    fn count(&mut self, counter: u16, _success: bool) {
        if let Some(last) = self.last.get_mut(usize::from(counter)) {
            *last = self.now;
        }
    }
}

/// A choice in some duel.
#[derive(Clone, Copy)]
pub struct Moment<const N: usize> {
    pub state: State<N>,
    /// For each side, whether it took a line off its list on the way here.
    pub strayed: [bool; 2],
    /// For each side, which of its lists it follows: 0 for those that it is learning.
    pub lists: [usize; 2],
}

/// One fighter in a round of learning.
pub struct Corner<'a> {
    pub team: usize,
    pub side: usize,
    pub menu: &'a Menu,
    /// Those that it is learning, and then its partners'.
    pub lists: Vec<Lists>,
    /// By place on the sheet.
    pub tactic_counters: Vec<usize>,
    pub opening_counters: Vec<usize>,
}

impl<'a> Corner<'a> {
    pub fn new(
        matchup: &Matchup,
        who: usize,
        team: usize,
        menu: &'a Menu,
        places: Vec<[Range<usize>; 2]>,
    ) -> Self {
        let counters = |is_wanted: fn(Counted) -> bool| {
            let all = matchup.counted().iter().enumerate();
            all.filter(|&(_, &(whose, what))| whose == who && is_wanted(what))
                .map(|(counter, _)| counter)
                .collect()
        };
        Corner {
            team,
            side: matchup.setup().sheets[who].side,
            menu,
            lists: places
                .into_iter()
                .map(|[tactics, openings]| matchup.lists(who, tactics, openings))
                .collect(),
            tactic_counters: counters(|what| matches!(what, Counted::Tactic(_))),
            opening_counters: counters(|what| matches!(what, Counted::Opening(_))),
        }
    }
}

/// What the duels showed of one team.
pub struct Gathered<const N: usize> {
    pub actions: Strata<Moment<N>>,
    pub openings: Strata<Moment<N>>,
    /// By line of each list: whether it was taken while its own side kept to its lists.
    pub used_tactics: Vec<bool>,
    pub used_openings: Vec<bool>,
}

pub struct Ring<'a, const N: usize> {
    pub duel: Duel<'a, N, Sampler<N>, Notes>,
    pub corners: &'a [Corner<'a>],
    pub values: [Value; 2],
    /// Whether each side has a list that may change.
    learns: [bool; 2],
    start: State<N>,
    /// The number of the last dice that were handed out.
    dice: u64,
    /// As in a [`Moment`].
    lists: [usize; 2],
}

impl<'a, const N: usize> Ring<'a, N> {
    /// From a duel at its start.
    pub fn new(
        mut duel: Duel<'a, N, Sampler<N>, Notes>,
        corners: &'a [Corner<'a>],
        values: [Value; 2],
    ) -> Self {
        corners.iter().enumerate().for_each(|(who, corner)| duel.follow(who, &corner.lists[0]));
        let learns =
            [0, 1].map(|side| corners.iter().any(|corner| corner.side == side && corner.menu.is_open()));
        Ring { start: duel.state, duel, corners, values, learns, dice: 0, lists: [0; 2] }
    }

    pub fn turns(&self) -> u32 {
        self.duel.observer.now
    }

    pub fn new_dice(&mut self) -> u64 {
        self.dice += 1;
        self.dice
    }

    fn follow(&mut self, lists: [usize; 2]) {
        if std::mem::replace(&mut self.lists, lists) != lists {
            for (who, corner) in self.corners.iter().enumerate() {
                self.duel.follow(who, &corner.lists[lists[corner.side] % corner.lists.len()]);
            }
        }
    }

    pub fn resume(&mut self, moment: &Moment<N>, dice: u64) {
        self.follow(moment.lists);
        self.duel.restore(&moment.state);
        self.duel.chance.resume(dice, moment.state.round, self.duel.chooser());
    }

    /// Plays the choice that is due, and on to the next.
    pub fn step(&mut self) {
        self.duel.observer.now += 1;
        self.duel.play_choice();
    }

    pub fn is_over(&self) -> bool {
        self.duel.state.outcome.is_some()
    }

    /// The place on its sheet of an opening that the fighter took in the last step.
    pub fn opening_taken(&self, who: usize, mut among: impl Iterator<Item = usize>) -> Option<usize> {
        let counters = &self.corners[who].opening_counters;
        among.find(|&place| self.duel.observer.counted_since(counters[place], self.turns() - 1))
    }

    /// Plays for so many turns, from the start and from `strays` in turn. Gives the mean turns of a whole duel.
    pub fn spar(&mut self, strays: &[Moment<N>], turns: u32, gathered: &mut [Gathered<N>]) -> f32 {
        let (until, mut strays) = (self.turns() + turns, strays.iter().cycle());
        self.values.iter_mut().for_each(Value::loosen);
        let (mut duels, mut whole_turns) = (0, 0);
        let partners = [0, 1].map(|side| {
            self.corners
                .iter()
                .filter(|corner| corner.side == side)
                .map(|corner| corner.lists.len() - 1)
                .max()
                .unwrap_or(0)
        });
        while self.turns() < until {
            let (dice, before, mut lists) = (self.new_dice(), self.turns(), [0; 2]);
            let side = duels % PARTNER_EVERY;
            if side < 2 && partners[side] > 0 {
                lists[side] = 1 + duels / PARTNER_EVERY % partners[side];
            }
            for side in (0..2).filter(|&side| !self.learns[side]) {
                lists[side] = duels % (1 + partners[side]);
            }
            self.follow(lists);
            self.duel.restart(&self.start);
            self.duel.chance.begin_duel(dice);
            self.duel.begin();
            self.play_out([false; 2], gathered);
            (duels, whole_turns) = (duels + 1, whole_turns + self.turns() - before);
            if let Some(stray) = (duels % STRAY_EVERY == 0).then(|| strays.next()).flatten() {
                let dice = self.new_dice();
                self.resume(stray, dice);
                self.play_out(stray.strayed, gathered);
            }
        }
        let duels = duels as f32;
        for team in gathered {
            team.actions.per(duels);
            team.openings.per(duels);
        }
        whole_turns as f32 / duels
    }

    fn play_out(&mut self, strayed: [bool; 2], gathered: &mut [Gathered<N>]) {
        let has_strayed = strayed != [false; 2];
        let (weight, last_round) =
            if has_strayed { (STRAY_WEIGHT, self.duel.state.round + STRAY_ROUNDS) } else { (1.0, u16::MAX) };
        let lists = self.lists;
        let learns = [0, 1].map(|side| self.learns[side] && lists[side] == 0);
        let (began, mut due) = (self.turns(), [0; 2]);
        // A duel can end before anyone has a choice, and must still cost something.
        self.duel.observer.now += 1;
        while !self.is_over() {
            let who = self.duel.chooser();
            let Corner { team, side, menu, .. } = self.corners[who];
            let circumstances = self.duel.circumstances();
            if learns[side] && self.duel.clock() >= due[side] {
                self.values[side].watch(&self.duel, circumstances);
                due[side] = self.duel.clock() + self.corners.len() as u32;
            }
            if !(learns[side] && menu.is_open()) || self.duel.state.round > last_round {
                self.step();
                continue;
            }
            let stratum = (circumstances, has_strayed);
            if menu.tactics.is_open {
                gathered[team].actions.add(stratum, weight, || Moment {
                    state: self.duel.state,
                    strayed,
                    lists,
                });
            }
            if menu.openings.is_open {
                let state = self.duel.state;
                self.step();
                if self.opening_taken(who, menu.openings.places()).is_some() {
                    gathered[team].openings.add(stratum, weight, || Moment { state, strayed, lists });
                }
            } else {
                self.step();
            }
        }
        for side in (0..2).filter(|&side| learns[side]) {
            self.values[side].learn(value::score(&self.duel, side));
        }
        for corner in self.corners.iter().filter(|corner| learns[corner.side] && !strayed[corner.side]) {
            let note = |used: &mut [bool], counters: &[usize]| {
                let lines = used.iter_mut().zip(counters);
                lines.for_each(|(used, &counter)| *used |= self.duel.observer.counted_since(counter, began));
            };
            let team = &mut gathered[corner.team];
            note(&mut team.used_tactics, &corner.tactic_counters[corner.menu.tactics.places()]);
            note(&mut team.used_openings, &corner.opening_counters[corner.menu.openings.places()]);
        }
    }
}

impl<const N: usize> Gathered<N> {
    pub fn new(menu: &Menu) -> Self {
        Gathered {
            actions: Strata::default(),
            openings: Strata::default(),
            used_tactics: vec![false; menu.tactics.places().len()],
            used_openings: vec![false; menu.openings.places().len()],
        }
    }
}
