//! The course of a duel: initiative, rounds and turns.

mod acts;
mod aif;
mod amounts;
mod attacks;
mod changes;
mod checks;
mod choices;
mod effects;
mod facts;
mod free_lines;
mod harm;
mod holds;
mod injuries;
mod maneuvers;
mod marks;
mod memory;
mod movement;
mod openings;
mod restraints;
mod routines;
mod shots;
mod special_moves;
mod start;
mod tactics;
mod targets;
mod weapons;

use std::ops::{Index, IndexMut};

pub(super) use acts::Act;
pub use aif::{DICE_PER_ROUND, USUAL_DICE};
pub use choices::{GAUGES, Gauges};

use super::footings::Footings;
use super::matchup::{Blow, Kit, Lists, Matchup, Upkeep, Watch};
use super::state::{Fighter, State, Turn};
use super::status::Status;
use super::{
    Attack, Chance, Ending, Event, Named, Observer, Outcome, Place, RestraintEnd, Rules, System, When,
};

/// With any of these, a fighter has something to see to before its Action.
const CHORES_BEFORE: Status = Status::HUNG_ON_TO
    .union(Status::RESTRAINED)
    .union(Status::MORTALLY_WOUNDED)
    .union(Status::USED_RATION)
    .union(Status::LOSES_ACTION);

/// With any of these, a fighter has something to see to at the end of its turn.
const CHORES_AFTER: Status = Status::HELD_OR_LOCKED
    .union(Status::CHOKING)
    .union(Status::OFF_BALANCE)
    .union(Status::LINGERING)
    .union(Status::DODGED_ALL)
    .union(Status::STRUCK);

/// One duel at a time of a matchup. `N` is its room for fighters: 2, or [`MAX_FIGHTERS`](super::MAX_FIGHTERS).
pub struct Duel<'a, const N: usize, C, O> {
    pub state: State<N>,
    pub chance: C,
    pub observer: O,
    matchup: &'a Matchup,
    // What every turn reads is copied here, which spares it a look into the matchup.
    rules: Rules,
    armor_percent: [i32; Attack::COUNT],
    upkeep: [Upkeep; N],
    kits: [&'a Kit; N],
    /// Its kit's own, unless it was told to follow others.
    lists: [&'a Lists; N],
    is_aif: bool,
    max_rounds: u16,
    footings: Footings,
    may_have_routines: bool,
    watch: Watch,
    scene: acts::Scene,
}

impl<const N: usize, C, O> Index<usize> for Duel<'_, N, C, O> {
    type Output = Fighter;

    #[inline(always)]
    fn index(&self, who: usize) -> &Fighter {
        // The remainder spares a bounds check.
        &self.state.fighters[who % N]
    }
}

impl<const N: usize, C, O> IndexMut<usize> for Duel<'_, N, C, O> {
    #[inline(always)]
    fn index_mut(&mut self, who: usize) -> &mut Fighter {
        &mut self.state.fighters[who % N]
    }
}

impl<'a, const N: usize, C: Chance, O: Observer> Duel<'a, N, C, O> {
    /// A duel at its start, before initiative.
    pub fn new(matchup: &'a Matchup, chance: C, observer: O) -> Self {
        assert!(matchup.fighters() <= N, "a duel needs room for all of its fighters");
        let mut duel = Duel {
            state: start::state(matchup),
            chance,
            observer,
            matchup,
            rules: matchup.setup().rules,
            armor_percent: std::array::from_fn(|attack| matchup.armor_percent(Attack::ALL[attack])),
            upkeep: std::array::from_fn(|who| matchup.kit(who % matchup.fighters()).upkeep),
            kits: std::array::from_fn(|who| matchup.kit(who % matchup.fighters())),
            lists: std::array::from_fn(|who| &matchup.kit(who % matchup.fighters()).lists),
            is_aif: matchup.setup().system == System::Aif,
            max_rounds: matchup.setup().max_rounds,
            footings: Footings::new(),
            may_have_routines: matchup.may_have_routines(),
            watch: matchup.watch(),
            scene: Default::default(),
        };
        duel.take_positions();
        duel
    }

    /// Puts back the state that `new` left.
    #[inline(always)]
    pub fn restart(&mut self, start: &State<N>) {
        let fighters = self.fighters();
        self.state.fighters[..fighters].copy_from_slice(&start.fighters[..fighters]);
        if self.watch.notes {
            self.state.notes[..fighters].copy_from_slice(&start.notes[..fighters]);
        }
        (self.state.round, self.state.standing, self.state.outcome) = (0, start.standing, None);
    }

    pub fn play(&mut self) -> Outcome {
        self.roll_initiative();
        loop {
            self.trade_blows();
            if let Some(outcome) = self.state.outcome {
                return outcome;
            }
            // A copy of the turn for each of two fighters knows at compile time where all their values are.
            match self.acting() {
                0 if N == 2 => self.play_turn(0),
                _ if N == 2 => self.play_turn(1),
                who => self.play_turn(who),
            }
        }
    }

    /// Plays a turn as far as its Action, or the first attack of a pair.
    pub fn open_turn(&mut self) {
        self.state.turn.second = self.first_half(self.acting()).copied();
    }

    /// Plays the rest of the turn, and passes to the next fighter unless the duel is over.
    pub fn close_turn(&mut self) {
        let second = self.state.turn.second.take();
        self.second_half(self.acting(), second.as_ref());
    }

    #[inline(always)]
    fn play_turn(&mut self, who: usize) {
        let second = self.first_half(who);
        self.second_half(who, second);
    }

    #[inline(always)]
    fn first_half(&mut self, who: usize) -> Option<&'a Blow> {
        if self.before_action(who) {
            self.take_action(who, if N == 2 { who ^ 1 } else { self.target() })
        } else {
            None
        }
    }

    /// Says whether there is an Action to take.
    #[inline(always)]
    fn before_action(&mut self, who: usize) -> bool {
        self.chance.begin_turn(who);
        let target = self.choose_target(who, Place::TARGET);
        self.state.turn.target = target as u8;
        self.tell(|_| Event::Turn { who, target });
        !(self[who].is(CHORES_BEFORE) | self.watch.turns) || self.prepare(who)
    }

    #[inline(always)]
    fn second_half(&mut self, who: usize, second: Option<&Blow>) {
        let target = if N == 2 { who ^ 1 } else { self.target() };
        if let Some(second) = second {
            self.second_blow(who, target, second);
        }
        if self.upkeep(who).notes_attacks {
            if self.may_have_free_move(who, target) {
                self.try_free_moves(who, target);
            }
            if self.watch.turns {
                self.moment_of_turn(who, When::AfterAction);
            }
            self[who].status -= Status::HITS;
        }
        if self.is_aif {
            self.keep_dice_for_defense(who);
        }
        let turn = &self.state.turn;
        if self[who].is(CHORES_AFTER) | (turn.moved_on_foot != 0) | turn.retreats | self.watch.notes {
            self.end_turn(who);
        }
        if !self.is_over() {
            self.pass_turn(who);
        }
    }

    /// The chores before the Action. Says whether there is an Action to take.
    #[inline(never)]
    fn prepare(&mut self, who: usize) -> bool {
        self.shake_off_hangers(who);
        let fighter = &mut self[who];
        fighter.turns_restrained += u16::from(fighter.is(Status::RESTRAINED));
        fighter.uses_this_turn = Default::default();
        let loses_action = fighter.is(Status::LOSES_ACTION);
        fighter.status -= Status::USED_RATION | Status::LOSES_ACTION;
        if self.watch.notes {
            self.count_from_turn_start(who);
            self.age_at_turn_start(who);
        }
        if self[who].is(Status::MORTALLY_WOUNDED) && !self.death_save(who) {
            return false;
        }
        if self.watch.turns && !self.moves_before_action(who, !loses_action) {
            return false;
        }
        if loses_action {
            self.tell(|_| Event::NoAction { who });
            self.walk_without_action(who);
        }
        !loses_action
    }

    /// Says whether the fighter goes on with its turn. If a move has put its target out, it picks another.
    fn moves_before_action(&mut self, who: usize, has_action: bool) -> bool {
        [When::TurnStart].into_iter().chain(has_action.then_some(When::BeforeAction)).all(|when| {
            self.moment_of_turn(who, when);
            let goes_on = !self.is_over() && !self.is_out(who);
            if goes_on && self.is_out(self.target()) {
                self.state.turn.target = self.choose_target(who, Place::TARGET.nth(when as u32)) as u8;
            }
            goes_on
        })
    }

    #[inline(never)]
    fn moment_of_turn(&mut self, who: usize, when: When) {
        if self.watch.moments.has(when) {
            self.moment(who, self.target(), when, Place::TURN_MOVES);
        }
    }

    #[inline(never)]
    fn end_turn(&mut self, who: usize) {
        if self.state.turn.retreats {
            self.retreat(who);
        }
        self.pay_for_moving(who);
        self.submit_if_held_long_enough(who);
        if !self.state.turn.choked {
            self.stop_choking(who);
        }
        if self[who].is(Status::LINGERING) {
            self.age_lingering(who);
        }
        self[who].dodged = Default::default();
        self[who].status -= Status::DODGED_ALL | Status::STRUCK;
        if self.watch.notes {
            self.count_from_turn_end(who);
            self.age_at_turn_end(who);
        }
    }

    #[inline(always)]
    fn pass_turn(&mut self, from: usize) {
        loop {
            self.state.up += 1;
            if usize::from(self.state.up) == self.fighters() {
                if self.is_last_round() {
                    return self.time_out();
                }
                self.begin_round();
            }
            if N == 2 {
                return self.begin_turn(from ^ 1);
            }
            let who = usize::from(self.state.order[usize::from(self.state.up) % N]);
            if !self.is_out(who) {
                return self.begin_turn(who);
            }
        }
    }

    #[inline(always)]
    fn is_last_round(&self) -> bool {
        self.state.round == self.max_rounds
    }

    #[inline(always)]
    fn begin_round(&mut self) {
        self.state.up = 0;
        self.state.round += 1;
        self.chance.begin_round(self.state.round);
        self.tell(|duel| Event::Round(duel.state.round));
    }

    #[inline(always)]
    fn begin_turn(&mut self, who: usize) {
        self.state.turn = Turn { who: who as u8, ..Turn::default() };
    }

    /// Ends the duel as its round limit does.
    #[cold]
    pub fn time_out(&mut self) {
        (0..self.fighters()).for_each(|victim| self.end_restraint(victim, RestraintEnd::CutOff));
        self.finish(Outcome { winner: None, ending: Ending::Timeout });
    }

    fn finish(&mut self, outcome: Outcome) {
        self.tell(|_| Event::Ended(outcome));
        self.state.outcome = Some(outcome);
    }

    #[inline(always)]
    fn fighters(&self) -> usize {
        if N == 2 { 2 } else { self.matchup.fighters() }
    }

    #[inline(always)]
    fn kit(&self, who: usize) -> &'a Kit {
        self.kits[who % N]
    }

    #[inline(always)]
    fn upkeep(&self, who: usize) -> &Upkeep {
        &self.upkeep[who % N]
    }

    /// The fighter whose turn it is.
    #[inline(always)]
    fn acting(&self) -> usize {
        usize::from(self.state.turn.who) % N
    }

    #[inline(always)]
    fn target(&self) -> usize {
        usize::from(self.state.turn.target) % N
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.state.outcome.is_some()
    }

    #[inline(always)]
    fn is_out(&self, who: usize) -> bool {
        self[who].is(Status::OUT)
    }

    #[inline(always)]
    fn both_stand(&self, who: usize, other: usize) -> bool {
        !(self[who].status | self[other].status).contains(Status::OUT)
    }

    /// What is tidied away after the end is no part of the story.
    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if O::NARRATED && !self.is_over() {
            let event = event(self);
            self.observer.tell(event);
        }
    }
}
