//! A duel that is played one choice at a time, and can be picked up at any of them with other lists.

use std::ops::RangeInclusive;

use super::{DICE_PER_ROUND, Duel};
use crate::rules::matchup::Line;
use crate::rules::state::State;
use crate::rules::status::Status;
use crate::rules::{Burden, Chance, Fact, Lists, Location, Observer, REACH, Ranges};

pub const GAUGES: usize = 16;

/// How a fighter stands, for whoever learns what that is worth. Unlike facts, these need not be fit to read.
#[derive(Clone, Copy, Default)]
pub struct Gauges {
    pub status: u128,
    pub levels: [i32; GAUGES],
}

impl<const N: usize> State<N> {
    /// Goes up by one with each place in the order of play.
    pub fn clock(&self, fighters: usize) -> u32 {
        u32::from(self.round) * fighters as u32 + u32::from(self.up)
    }
}

impl<'a, const N: usize, C: Chance, O: Observer> Duel<'a, N, C, O> {
    /// From the start to the first choice, or to the end if nobody ever has one.
    pub fn begin(&mut self) {
        self.roll_initiative();
        self.reach_choice();
    }

    /// Takes the Action that the lists choose, and plays on to the next choice or the end.
    #[inline(never)]
    pub fn play_choice(&mut self) {
        let who = self.acting();
        let second = self.take_action(who, if N == 2 { who ^ 1 } else { self.target() });
        self.second_half(who, second);
        self.reach_choice();
    }

    #[inline(always)]
    fn reach_choice(&mut self) {
        while !self.is_over() && !self.before_action(self.acting()) {
            self.end_without_action();
        }
    }

    #[cold]
    fn end_without_action(&mut self) {
        self.second_half(self.acting(), None);
    }

    /// Goes back to a choice.
    pub fn restore(&mut self, state: &State<N>) {
        self.restart(state);
        let State { order, up, round, turn, .. } = *state;
        (self.state.order, self.state.up, self.state.round, self.state.turn) = (order, up, round, turn);
    }

    /// This choice with so much HP on each side, and without what cannot bear on the rest of the duel short of the
    /// round limit. Only where `hp_only_ends_it`.
    pub fn stance(&self, hp: i32) -> State<N> {
        let (mut state, who) = (self.state, self.acting());
        (state.round, state.up, state.order) = (1, who as u8, std::array::from_fn(|place| place as u8));
        state.fighters[who].defense_dice = 0;
        for fighter in &mut state.fighters {
            fighter.hp = hp;
            fighter.turns_restrained =
                fighter.turns_restrained.min((self.rules.submission_turns as u16).max(1));
        }
        state
    }

    pub fn chooser(&self) -> usize {
        self.acting()
    }

    pub fn clock(&self) -> u32 {
        self.state.clock(self.fighters())
    }

    /// From now on the fighter reads these lists. They must be its own, of this matchup.
    pub fn follow(&mut self, who: usize, lists: &'a Lists) {
        self.lists[who % N] = lists;
    }

    /// The places on its sheet of the lines that the chooser could take, in the order that it reads them.
    pub fn lines_that_apply(&self) -> impl Iterator<Item = usize> {
        let lines = self.lists[self.acting()].lines.iter();
        lines.filter(|line| self.applies_now(line)).map(|line| line.index)
    }

    /// Whether these lists begin with the line at this place on the chooser's sheet, and it could take that.
    pub fn could_take(&self, lists: &Lists, place: usize) -> bool {
        lists.lines.first().is_some_and(|line| line.index == place && self.applies_now(line))
    }

    fn applies_now(&self, line: &Line) -> bool {
        let (who, target) = (self.acting(), self.target());
        line.test.fits(self[who].status, self[target].status) && self.allows(line, who, target)
    }

    /// Then a line does the same as it would `spending_nothing`.
    pub fn has_nothing_to_spend(&self) -> bool {
        self[self.acting()].luck == 0
    }

    /// As the chooser would.
    pub fn read(&self, fact: &Fact) -> i32 {
        let (who, target) = (self.acting(), self.target());
        match *fact {
            Fact::Whether(ref condition) => self.holds(condition, who, target).into(),
            Fact::Count(ref detail) => self.detail(detail, self.view(who, target)),
            Fact::Number(whose, quantity) => self.count_of(whose, quantity, self.view(who, target)),
        }
    }

    /// A digest of what kind of choice this is. It leaves out wounds and injuries, which differ in most duels.
    pub fn circumstances(&self) -> u64 {
        const STANCE: Status =
            Status::ENTANGLED.union(Status::HELD_OR_LOCKED).union(Status::PRONE).union(Status::LINGERING);
        let (who, target) = (self.acting(), self.target());
        let (own, theirs) = (&self[who], &self[target]);
        let parts = (
            (own.status & (STANCE | Status::ARMED), theirs.status & STANCE),
            (own.chokes, theirs.chokes, theirs.defense_dice),
            (self.burdens(who).map(|count| count > 0), self.burdens(target).map(|count| count > 0)),
            (self.is_within_reach(who, target), self.can_reach(who, target, 0)),
        );
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, parts)
    }

    /// How many marks a fighter bears in all, and how many changes.
    #[inline(always)]
    fn burdens(&self, who: usize) -> [i32; 2] {
        let borne = self.state.notes[who % N].borne().take(if self.watch.notes { usize::MAX } else { 0 });
        borne.fold([0, 0], |[marks, changes], each| match each.burden {
            Burden::Mark(_) => [marks + i32::from(each.count), changes],
            _ => [marks, changes + 1],
        })
    }

    /// The share of its HP that a side has left, with each fighter counting the same.
    #[inline(always)]
    pub fn health(&self, side: usize) -> f32 {
        let (mut sum, mut fighters) = (0.0, 0.0);
        for who in (0..self.fighters()).filter(|&who| self.kit(who).sheet.side == side) {
            let hp = if self.is_out(who) { 0 } else { self[who].hp.max(0) };
            (sum, fighters) = (sum + hp as f32 / self.kit(who).profile.hp as f32, fighters + 1.0);
        }
        sum / fighters
    }

    /// As a share of the round limit.
    pub fn time_spent(&self) -> f32 {
        f32::from(self.state.round) / f32::from(self.matchup.setup().max_rounds)
    }

    #[inline(always)]
    pub fn gauges(&self, who: usize) -> Gauges {
        if self.is_out(who) {
            return Gauges { status: u128::from(Status::OUT.bits()) << 3, levels: [0; GAUGES] };
        }
        let fighter = &self[who];
        let target = if N == 2 {
            who ^ 1
        } else {
            self.kit(who).enemies.among(self.state.standing).next().unwrap_or(who)
        };
        let distance = self.distance(who, target);
        let more = [self.can_reach(who, target, 0), distance <= REACH, fighter.jammed.contains(&true)];
        let [marks, changes] = self.burdens(who);
        let levels = [
            fighter.hp,
            fighter.sp[Location::Body as usize],
            fighter.luck.into(),
            fighter.chokes.into(),
            fighter.turns_restrained.into(),
            fighter.defense_dice.into(),
            fighter.derived.attack[0],
            fighter.derived.evasion,
            fighter.death_save_penalty.into(),
            fighter.uses_this_duel.iter().map(|&uses| i32::from(uses)).sum(),
            distance,
            Ranges::BANDS.iter().take(5).filter(|&&far_end| distance > far_end).count() as i32,
            fighter.position,
            fighter.in_hand.and_then(|weapon| self.rounds_in(weapon)).unwrap_or(0).into(),
            marks,
            changes,
        ];
        let status = more
            .into_iter()
            .fold(u128::from(fighter.status.bits()), |status, is_so| status << 1 | u128::from(is_so));
        Gauges { status, levels }
    }

    /// From a duel at its start: where each gauge mostly stays.
    pub fn gauge_ranges(&self, who: usize) -> [RangeInclusive<i32>; GAUGES] {
        let start = &self.matchup.setup().start;
        let (fighter, around) = (&self[who], |level: i32| level - 8..=level + 3);
        [
            -fighter.hp / 5..=fighter.hp,
            0..=fighter.sp[Location::Body as usize],
            0..=fighter.luck.into(),
            0..=5,
            0..=5,
            0..=DICE_PER_ROUND.into(),
            around(fighter.derived.attack[0]),
            around(fighter.derived.evasion),
            0..=5,
            0..=5,
            0..=start.distance + start.room,
            0..=5,
            -start.room..=start.distance + start.room,
            0..=fighter.in_hand.and_then(|weapon| self.rounds_in(weapon)).unwrap_or(0).into(),
            0..=5,
            0..=5,
        ]
    }
}
