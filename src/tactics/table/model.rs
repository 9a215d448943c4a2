//! The engine's own turns, walked once for each stance. Where HP bears on nothing but going out, that is the whole
//! duel: a turn leads from one stance to another, and costs its target some HP.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::exact::{Forks, Mass};
use crate::rules::{Duel, Lists, Matchup, Setup, State};
use crate::tactics::menu::Menu;
use crate::tactics::sparring::{Corner, Notes};

/// With this many stances, a second opening that would lead to yet another is left out.
const MOST_STANCES: usize = 150;

/// With more pairs of HP than this, the tables would take too long.
const MOST_CELLS: usize = 2500;

/// Nobody stays in the fight with less HP than this, and nobody loses this much in a turn.
const LEAST_HP: i32 = -30;
const PLENTY: i32 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Next {
    pub stance: usize,
    pub damage: usize,
}

/// Some of the ways that a turn can go, each with its chance.
pub type Outcomes = Vec<(Next, f32)>;

pub struct Turn {
    pub column: usize,
    /// Those in which no opening comes up.
    pub plain: Outcomes,
    /// The rest, for each column of openings that is legal. The first is the last resort.
    pub openings: Vec<(usize, Outcomes)>,
}

pub struct Stance {
    pub chooser: usize,
    /// For each legal line. With none the chooser has won, if the blow that it has just taken leaves it standing.
    pub turns: Vec<Turn>,
    /// For each fact, its reading with no HP, and what each point of the chooser's HP and of its target's adds.
    pub readings: Vec<[i32; 3]>,
}

pub struct Model {
    pub start: Outcomes,
    pub stances: Vec<Stance>,
    /// For each fighter, the least HP that it can fight on with.
    pub least_hp: [i32; 2],
    /// For each fighter and HP from there up, the chance that it fights on after a blow leaves it so.
    pub stands: [Vec<f32>; 2],
}

struct Walker<'a> {
    duel: Duel<'a, 2, Forks, Notes>,
    corners: &'a [Corner<'a>; 2],
    /// By fighter, column of tactics and column of openings.
    lists: &'a [Vec<Vec<Lists>>; 2],
    states: IndexSet<State<2>, FxBuildHasher>,
    stances: Vec<Stance>,
}

impl Model {
    /// `None` if it would be too large.
    pub fn new(setup: &Setup, menus: &[Menu; 2]) -> Option<Model> {
        let mut offered = setup.clone();
        let places = [0, 1].map(|who| menus[who].give_to(&mut offered.sheets[who]));
        let matchup = Matchup::new(offered);
        let corners = [0, 1].map(|who| Corner::new(&matchup, who, who, &menus[who], places[who].clone()));
        let lists = [0, 1].map(|who| {
            let with = |column| {
                (0..menus[who].openings.columns.len())
                    .map(|opening| matchup.lists(who, [column, 0], [opening]))
                    .collect()
            };
            (0..menus[who].tactics.columns.len()).map(with).collect()
        });
        let full = [0, 1].map(|who| matchup.profile(who).hp);
        if full.iter().map(|&hp| hp as usize + 4).product::<usize>() > MOST_CELLS {
            return None;
        }
        let duel = Duel::new(&matchup, Forks::default(), Notes::new(&matchup));
        let mut walker = Walker {
            duel,
            corners: &corners,
            lists: &lists,
            states: IndexSet::default(),
            stances: Vec::new(),
        };
        let start = walker.start();
        walker.close();
        let (mut opened, first) = (0, walker.stances.len());
        while opened < walker.stances.len() {
            walker.open(opened, opened < first || walker.states.len() < MOST_STANCES);
            walker.close();
            opened += 1;
        }
        let [(first_least, first), (second_least, second)] = [0, 1].map(|who| walker.stands(who, full[who]));
        Some(Model {
            start,
            stances: walker.stances,
            least_hp: [first_least, second_least],
            stands: [first, second],
        })
    }
}

impl Walker<'_> {
    /// Calls `visit` at the end of each path through a step, with its chance.
    fn walk(
        &mut self,
        from: &State<2>,
        step: fn(&mut Duel<2, Forks, Notes>),
        mut visit: impl FnMut(&mut Self, f32),
    ) {
        self.duel.chance.begin(Mass::ZERO);
        loop {
            self.duel.restore(from);
            self.duel.observer.now += 1;
            step(&mut self.duel);
            let chance = self.duel.chance.chance().to_f64() as f32;
            visit(self, chance);
            if !self.duel.chance.advance() {
                return;
            }
        }
    }

    /// Where the path that was just played has led.
    fn next(&mut self) -> Next {
        let mut state = self.duel.stance(PLENTY);
        if let Some(winner) = state.outcome.and_then(|outcome| outcome.winner) {
            state = State { outcome: state.outcome, ..self.states[0] };
            state.turn.who = winner;
        }
        let damage = (PLENTY - self.duel[usize::from(state.turn.who)].hp).max(0) as usize;
        Next { stance: self.states.insert_full(state).0, damage }
    }

    fn start(&mut self) -> Outcomes {
        let (mut state, mut outcomes) = (self.duel.state, BTreeMap::new());
        state.fighters.iter_mut().for_each(|fighter| fighter.hp = PLENTY);
        self.walk(
            &state,
            |duel| duel.begin(),
            |walker, chance| *outcomes.entry(walker.next()).or_default() += chance,
        );
        outcomes.into_iter().collect()
    }

    /// The outcomes in which this opening is not taken, if it is the last resort, and those in which it is.
    fn turn(&mut self, state: &State<2>, column: usize, opening: usize) -> [Outcomes; 2] {
        let who = usize::from(state.turn.who);
        self.duel.follow(who, &self.lists[who][column][opening]);
        let (counter, mut outcomes) =
            (self.corners[who].opening_counters[opening], [BTreeMap::new(), BTreeMap::new()]);
        self.walk(
            state,
            |duel| duel.play_choice(),
            |walker, chance| {
                let is_taken = walker.duel.observer.counted_since(counter, walker.duel.observer.now - 1);
                if is_taken || opening == 0 {
                    *outcomes[usize::from(is_taken)].entry(walker.next()).or_default() += chance;
                }
            },
        );
        outcomes.map(|outcomes| outcomes.into_iter().collect())
    }

    /// Walks every stance that has been found, with no openings but the last resort.
    fn close(&mut self) {
        while let Some(&state) = self.states.get_index(self.stances.len()) {
            let (chooser, mut turns) = (usize::from(state.turn.who), Vec::new());
            for (column, lists) in self.lists[chooser].iter().enumerate() {
                self.duel.restore(&state);
                if state.outcome.is_none() && self.duel.could_take(&lists[0], column) {
                    let [plain, opened] = self.turn(&state, column, 0);
                    turns.push(Turn {
                        column,
                        plain,
                        openings: (!opened.is_empty()).then_some((0, opened)).into_iter().collect(),
                    });
                }
            }
            let mut read = |own: i32, theirs: i32| -> Vec<i32> {
                self.duel.restore(&state);
                (self.duel[chooser].hp, self.duel[1 - chooser].hp) = (own, theirs);
                self.corners[chooser].menu.tactics.facts.iter().map(|fact| self.duel.read(fact)).collect()
            };
            let (none, own, theirs) = (read(0, 0), read(1, 0), read(0, 1));
            let readings = (0..none.len())
                .map(|fact| [none[fact], own[fact] - none[fact], theirs[fact] - none[fact]])
                .collect();
            self.stances.push(Stance { chooser, turns, readings });
        }
    }

    /// Adds a stance's other openings.
    fn open(&mut self, stance: usize, has_room: bool) {
        let state = self.states[stance];
        for opening in 1..self.lists[self.stances[stance].chooser][0].len() {
            for place in 0..self.stances[stance].turns.len() {
                let (turn, known) = (&self.stances[stance].turns[place], self.states.len());
                if turn.openings.is_empty() {
                    continue;
                }
                let [_, opened] = self.turn(&state, turn.column, opening);
                if opened.is_empty() || (!has_room && self.states.len() > known) {
                    self.states.truncate(known);
                    break;
                }
                self.stances[stance].turns[place].openings.push((opening, opened));
            }
        }
    }

    /// Finds out by having it hit at each HP. Where that cannot be done it stands for as long as it has any.
    fn stands(&mut self, who: usize, full: i32) -> (i32, Vec<f32>) {
        let mut masses: BTreeMap<i32, [f32; 2]> = BTreeMap::new();
        let is_hard_hit = |turn: &Turn| turn.plain.iter().any(|(next, _)| next.damage > 0);
        let hit = |(stance, each): (usize, &Stance)| {
            Some((stance, each.turns.iter().find(|turn| each.chooser != who && is_hard_hit(turn))?.column))
        };
        if let Some((stance, column)) = self.stances.iter().enumerate().find_map(hit) {
            self.duel.follow(1 - who, &self.lists[1 - who][column][0]);
            for hp in LEAST_HP..=full.max(-LEAST_HP) {
                let mut state = self.states[stance];
                state.fighters[who].hp = hp;
                self.walk(
                    &state,
                    |duel| duel.play_choice(),
                    |walker, chance| {
                        if walker.duel[who].hp < hp {
                            masses.entry(walker.duel[who].hp).or_default()
                                [usize::from(walker.duel.state.outcome.is_none())] += chance;
                        }
                    },
                );
            }
        }
        let stands = |hp: i32| masses.get(&hp).map_or(f32::from(hp > 0), |[out, up]| up / (out + up));
        let least = (LEAST_HP..full).find(|&hp| stands(hp) > 0.0).unwrap_or(full);
        (least, (least..=full).map(stands).collect())
    }
}
