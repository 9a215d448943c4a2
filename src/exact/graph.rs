//! The states that have been explored, and where the rules lead from each.

use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::forks::Forks;
use super::mass::{Mass, Total};
use super::rounds;
use super::states::{Numbered, States};
use crate::rules::{Duel, EndedRestraint, Matchup, Observer, Outcome, State};
use crate::sim::Monitor;

/// Less than this many cut-offs of mass is dropped even from a state that has been explored.
const NEGLIGIBLE: f64 = 0.25;
/// A state with less than this many cut-offs of mass is not worth exploring.
const WORTH: f64 = 8.0;
/// A state is explored again once a path that was left out would carry this many cut-offs.
const REGRET: f64 = 4.0;

/// How many paths are played, or states carried, between two looks at the monitor and the memory.
pub const PATIENCE: usize = 4096;

/// Targets from here up are records, not states.
const FIRST_RECORD: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Initiative,
    OpenTurn,
    CloseTurn,
    TimeOut,
}

/// Something that is added up rather than played on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Record {
    Outcome(Outcome),
    Restraint(EndedRestraint),
}

/// The mass that a step has moved.
#[derive(Default)]
pub struct Flow {
    /// A bit for each state that took some.
    pub reached: Vec<u64>,
    /// By the record's number.
    pub recorded: Vec<Total>,
}

#[derive(Clone, Copy)]
struct Edge {
    target: u32,
    /// The number of its chance.
    chance: u32,
}

#[derive(Default)]
struct Exits {
    edges: Box<[Edge]>,
    likeliest_left_out: f32,
    /// The rounds that they hold for.
    era: u16,
}

#[derive(Default)]
struct Ended(Vec<EndedRestraint>);

impl Observer for Ended {
    fn restraint_ended(&mut self, restraint: EndedRestraint) {
        self.0.push(restraint);
    }
}

pub struct Graph<'a> {
    pub matchup: &'a Matchup,
    pub monitor: &'a dyn Monitor,
    duel: Duel<'a, 2, Forks, Ended>,
    start: State<2>,
    eras: Vec<u16>,
    states: States,
    /// By state: what it holds now, and its place in `exits`. Place 0 has none, and is of no round's era.
    masses: Blocks<Mass>,
    explored: Blocks<u32>,
    exits: Blocks<Exits>,
    chances: Numbered<Mass>,
    records: Numbered<Record>,
    /// The chance of each target of the step being explored. A restraint can end more than once in a step.
    found: FxHashMap<(u32, usize), Mass>,
    edge_bytes: usize,
    budget: usize,
    /// How many paths have been played.
    paths: usize,
}

impl<'a> Graph<'a> {
    pub fn new(matchup: &'a Matchup, budget: usize, monitor: &'a dyn Monitor) -> Self {
        let duel = Duel::new(matchup, Forks::default(), Ended::default());
        let (masses, explored, found, edge_bytes) = Default::default();
        let mut exits = Blocks::default();
        exits.push(Exits::default());
        let (start, eras) = (duel.state, rounds::eras(matchup.setup()));
        let (states, chances, records) =
            (States::new(matchup.keeps_notes()), Numbered::new(), Numbered::new());
        Graph {
            matchup,
            monitor,
            duel,
            start,
            eras,
            states,
            masses,
            explored,
            exits,
            chances,
            records,
            found,
            edge_bytes,
            budget,
            paths: 0,
        }
    }

    pub fn states(&self) -> usize {
        self.states.len()
    }

    pub fn record(&self, number: usize) -> Record {
        self.records.get(number as u32)
    }

    pub fn mass(&self, state: u32) -> Mass {
        self.masses[state]
    }

    pub fn bytes(&self) -> usize {
        let nodes = self.states.bytes() + self.masses.bytes() + self.explored.bytes() + self.exits.bytes();
        let found = 3 * self.found.capacity() * size_of::<((u32, usize), Mass)>();
        nodes + self.edge_bytes + self.chances.bytes() + self.records.bytes() + found
    }

    /// Starts all duels.
    pub fn roll_initiative(&mut self, flow: &mut Flow) {
        self.exits[0].edges =
            self.explore(self.start, Step::Initiative, Mass::ZERO).unwrap_or_default().edges;
        self.spread(0, Mass::ONE, flow);
    }

    /// Moves a state's mass on by one step, or drops it.
    pub fn carry(&mut self, state: u32, step: Step, round: u16, cut_off: Mass, flow: &mut Flow) {
        let mass = std::mem::take(&mut self.masses[state]);
        let (cut_offs, era) = (mass.to_f64() / cut_off.to_f64(), self.eras[usize::from(round)]);
        if step == Step::TimeOut {
            let state = self.states.restore(state, &self.start, round);
            self.exits[0].edges = self.explore(state, step, Mass::ZERO).unwrap_or_default().edges;
            return self.spread(0, mass, flow);
        }
        if cut_offs < NEGLIGIBLE {
            return;
        }
        let known = &self.exits[self.explored[state]];
        let is_due = if known.era == era {
            cut_offs * f64::from(known.likeliest_left_out) > REGRET
        } else {
            cut_offs > WORTH
        };
        if is_due && self.has_room() {
            let whole = self.states.restore(state, &self.start, round);
            if let Some(exits) = self.explore(whole, step, Mass::at_most(1.0 / cut_offs)) {
                self.keep(state, Exits { era, ..exits });
            }
        }
        if self.exits[self.explored[state]].era == era {
            self.spread(self.explored[state], mass, flow);
        }
    }

    /// Moves that set each other off can branch without end and still reach few states, so that memory would never
    /// stop the search. In other duels a path takes a few bytes.
    pub fn is_swamped(&self) -> bool {
        self.paths > 4 * self.bytes() + self.budget / 8
    }

    fn has_room(&self) -> bool {
        self.bytes() < self.budget
            && self.states.len() < FIRST_RECORD as usize - 2 * PATIENCE
            && !self.is_swamped()
    }

    fn keep(&mut self, state: u32, exits: Exits) {
        if self.explored[state] == 0 {
            self.explored[state] = self.exits.push(Exits::default());
        }
        // With what the allocator adds.
        let bytes = |exits: &Exits| if exits.edges.is_empty() { 0 } else { size_of_val(&*exits.edges) + 16 };
        let place = &mut self.exits[self.explored[state]];
        self.edge_bytes = self.edge_bytes + bytes(&exits) - bytes(place);
        *place = exits;
    }

    fn spread(&mut self, exits: u32, mass: Mass, flow: &mut Flow) {
        flow.reached.resize(self.states.len().div_ceil(64), 0);
        for &Edge { target, chance } in &self.exits[exits].edges {
            let share = mass * self.chances.get(chance);
            if let Some(record) = target.checked_sub(FIRST_RECORD) {
                flow.recorded.resize(flow.recorded.len().max(record as usize + 1), Total::default());
                flow.recorded[record as usize] += share.into();
            } else {
                self.masses[target] += share;
                flow.reached[target as usize / 64] |= 1 << (target % 64);
            }
        }
    }

    /// Plays a step along each path that is likelier than `floor`. Gives up if it must stop, or runs out of memory.
    fn explore(&mut self, state: State<2>, step: Step, floor: Mass) -> Option<Exits> {
        self.found.clear();
        self.duel.chance.begin(floor);
        for paths in 1.. {
            self.play(&state, step);
            self.paths += 1;
            if !self.duel.chance.advance() {
                break;
            }
            if paths % PATIENCE == 0 && (self.monitor.should_stop() || !self.has_room()) {
                return None;
            }
        }
        let edge = |(&(target, _), chance)| Edge { target, chance: self.chances.number(chance) };
        let edges = self.found.iter().map(edge).collect();
        Some(Exits {
            edges,
            likeliest_left_out: self.duel.chance.likeliest_left_out().to_f64() as f32,
            era: 0,
        })
    }

    fn play(&mut self, state: &State<2>, step: Step) {
        self.duel.restore(state);
        match step {
            Step::Initiative => self.duel.roll_initiative(),
            Step::OpenTurn => self.duel.open_turn(),
            Step::CloseTurn => self.duel.close_turn(),
            Step::TimeOut => self.duel.time_out(),
        }
        let chance = self.duel.chance.chance();
        for (nth, restraint) in self.duel.observer.0.drain(..).enumerate() {
            let target = FIRST_RECORD + self.records.number(&Record::Restraint(restraint));
            *self.found.entry((target, nth)).or_default() += chance;
        }
        let target = match self.duel.state.outcome {
            Some(outcome) => FIRST_RECORD + self.records.number(&Record::Outcome(outcome)),
            None => self.states.number(&self.duel.state, step == Step::OpenTurn),
        };
        *self.found.entry((target, 0)).or_default() += chance;
        if self.masses.len() < self.states.len() {
            self.masses.push(Mass::ZERO);
            self.explored.push(0);
        }
    }
}
