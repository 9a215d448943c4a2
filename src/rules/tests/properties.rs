//! What must hold of any scenario, tried on seeded random ones.

use std::collections::{BTreeMap, HashSet};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::load;
use crate::rules::status::Status;
use crate::rules::*;
use crate::scenario::random::{self, Variety};
use crate::sim::{self, Told};
use crate::stats::Confidence;

/// Says which scenario it was, if a check fails.
fn for_each_matchup(count: u64, variety: Variety, mut check: impl FnMut(&Matchup)) {
    struct Culprit(String);
    impl Drop for Culprit {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("{}", self.0);
            }
        }
    }
    for seed in 0..count {
        let culprit = Culprit(random::scenario(seed, variety));
        check(&Matchup::new(load(&culprit.0).setup));
    }
}

/// Fair dice that fail if a place is used twice in a turn.
struct Audited {
    generator: SplitMix64,
    used: HashSet<(Place, bool)>,
    /// Whether to answer with the lowest value on the same side of every cut.
    is_coarse: bool,
}

impl Audited {
    fn new(seed: u64, is_coarse: bool) -> Self {
        Audited { generator: SplitMix64::seed_from_u64(seed), used: HashSet::new(), is_coarse }
    }

    fn dice_at(&mut self, place: Place, is_damage: bool) -> impl FnMut(u8) -> i32 {
        assert!(self.used.insert((place, is_damage)), "{place:?} is used twice in a turn");
        |sides| (self.generator.next_u64() % u64::from(sides)) as i32 + 1
    }
}

impl Chance for Audited {
    fn begin_turn(&mut self, _: usize) {
        self.used.clear();
    }

    fn roll(&mut self, place: Place, roll: Roll, lead: i32, cuts: &[i32]) -> i32 {
        let is_coarse = self.is_coarse && !cuts.is_empty();
        let die = &mut self.dice_at(place, false);
        let value = lead + roll.own.read(die) - roll.against.read(die);
        let floor = cuts.iter().copied().filter(|&cut| cut <= value).max().unwrap_or(value - 1000);
        if is_coarse { floor } else { value }
    }

    fn damage(&mut self, place: Place, dice: u8, lands: bool) -> DamageRoll {
        let roll = DamageRoll::read(dice, &mut self.dice_at(place, true));
        if self.is_coarse && !lands { DamageRoll::default() } else { roll }
    }
}

/// Calls `check` at each point where a duel can be resumed, and fails unless the duel ends within its rounds.
fn each_state(matchup: &Matchup, chance: Audited, mut check: impl FnMut(&State<MAX_FIGHTERS>)) {
    let mut duel = Duel::<MAX_FIGHTERS, _, _>::new(matchup, chance, Narrator(|_| {}));
    duel.roll_initiative();
    for _ in 0..usize::from(matchup.setup().max_rounds) * matchup.fighters() {
        duel.open_turn();
        check(&duel.state);
        duel.close_turn();
        check(&duel.state);
        if duel.state.outcome.is_some() {
            return;
        }
    }
    panic!("the duel outlasted its rounds");
}

fn each_random_state(check: impl Fn(&Matchup, &State<MAX_FIGHTERS>)) {
    for_each_matchup(400, Variety::ALL, |matchup| {
        (0..12)
            .for_each(|seed| each_state(matchup, Audited::new(seed, false), |state| check(matchup, state)));
    });
}

#[test]
fn every_duel_ends_when_a_side_is_out_or_its_rounds_are_and_uses_each_place_once_a_turn() {
    each_random_state(|matchup, state| {
        let stands = |side| { state.standing }.any(|who| matchup.setup().sheets[who].side == side);
        match state.outcome.map(|outcome| outcome.winner) {
            None => assert!(stands(0) && stands(1)),
            Some(None) => assert!(stands(0) && stands(1) && state.round == matchup.setup().max_rounds),
            Some(Some(side)) => assert!(stands(side.into()) && !stands(1 - usize::from(side))),
        }
    });
}

#[test]
fn holders_victims_and_hangers_agree() {
    each_random_state(|matchup, state| {
        let (fighters, rules) = (&state.fighters[..matchup.fighters()], &matchup.setup().rules);
        for (who, fighter) in fighters.iter().enumerate() {
            let holds_it = |other: &usize| {
                fighters[*other].is(Status::HOLDING | Status::HANGING_ON)
                    && usize::from(fighters[*other].victim) == who
            };
            let holders: Vec<usize> = (0..fighters.len()).filter(holds_it).collect();
            assert_eq!(holders, fighter.holders.collect::<Vec<_>>());
            let kinds = fighter.status & (Status::GRABBED | Status::HELD_OR_LOCKED | Status::HUNG_ON_TO);
            assert_eq!(kinds.bits().count_ones(), u32::from(!holders.is_empty()));
            assert!(!fighter.is(Status::GRABBED) || holders.len() == 1);
            if fighter.is(Status::HOLDING | Status::HANGING_ON) {
                assert!(!fighter.is(Status::RESTRAINED | Status::OUT) && fighter.hands() > 0);
            }
            for rank in 0..holders.len() {
                let holder = holders.iter().find(|&&holder| usize::from(fighters[holder].rank) == rank);
                let holder = &fighters[*holder.expect("ranks have no gap")];
                assert_eq!(holder.is(Status::HANGING_ON), fighter.is(Status::HUNG_ON_TO));
                assert_eq!(holder.is(Status::GRABBING), fighter.is(Status::GRABBED));
                assert!(!fighter.is(Status::OUT));
            }
            let total = holders.iter().map(|&holder| matchup.profile(holder).force).sum();
            let force = matchup.profile(who).force;
            assert_eq!(
                fighter.is(Status::OVERPOWERED),
                fighter.is(Status::HELD) && rules.is_overpowering(total, force)
            );
            assert!(!fighter.is(Status::HELD) || !rules.is_futile(total, force));
            let leftovers =
                fighter.is(Status::TIGHTENED) || fighter.turns_restrained > 0 || fighter.grip_penalty != 0;
            assert!(fighter.is(Status::RESTRAINED) || !leftovers);
        }
    });
}

#[test]
fn cached_totals_equal_a_fresh_look() {
    each_random_state(|matchup, state| {
        for who in state.standing {
            let mut fresh = state.fighters[who];
            fresh.refresh(matchup.kit(who), matchup);
            assert_eq!(state.fighters[who], fresh);
        }
    });
}

#[test]
fn routines_play_the_same_duel_as_ordinary_turns() {
    #[derive(Debug, Default, PartialEq)]
    struct Heard(BTreeMap<(u16, bool), u32>, [i32; 2]);
    impl Observer for Heard {
        fn count(&mut self, counter: u16, success: bool) {
            *self.0.entry((counter, success)).or_default() += 1;
        }

        fn dealt(&mut self, who: usize, hp: i32) {
            self.1[who] += hp;
        }
    }
    let mut with_routines = 0;
    for_each_matchup(1000, Variety { groups: false, homebrew: false, ..Variety::ALL }, |matchup| {
        let has_routine = |who| matchup.kit(who).lists.lines.iter().any(|line| line.is_routine);
        with_routines += u32::from(matchup.may_have_routines() && has_routine(0) && has_routine(1));
        for seed in 0..10 {
            let [mut whole, mut by_turns] =
                [(); 2].map(|()| Duel::<2, _, _>::new(matchup, Audited::new(seed, false), Heard::default()));
            whole.play();
            by_turns.roll_initiative();
            while by_turns.state.outcome.is_none() {
                by_turns.open_turn();
                by_turns.close_turn();
            }
            let end = |state: State<2>| (state.fighters, state.round, state.outcome);
            assert_eq!((end(whole.state), whole.observer), (end(by_turns.state), by_turns.observer));
        }
    });
    assert!(with_routines >= 40, "only {with_routines} of these fights could have routines");
}

#[test]
fn only_the_cuts_of_a_roll_and_the_damage_of_a_hit_matter() {
    for_each_matchup(400, Variety::ALL, |matchup| {
        for seed in 0..6 {
            let [fine, coarse] = [false, true].map(|is_coarse| {
                let mut duel = Duel::<MAX_FIGHTERS, _, _>::new(matchup, Audited::new(seed, is_coarse), ());
                duel.play();
                duel.state
            });
            assert!(fine == coarse);
        }
    });
}

#[test]
fn each_restraint_that_begins_ends_once_after_the_turns_that_began_under_it() {
    let mut ends = HashSet::new();
    for_each_matchup(300, Variety::ALL, |matchup| {
        for number in 0..10 {
            let mut open = BTreeMap::new();
            for Told { event, .. } in sim::replay(matchup, 1, number) {
                match event {
                    Event::Restrained { victim, kind, .. } => {
                        assert_eq!(open.entry(victim).or_insert((kind, 0)).0, kind)
                    }
                    Event::Turn { who, .. } => _ = open.entry(who).and_modify(|(_, turns)| *turns += 1),
                    Event::RestraintEnded(EndedRestraint { kind, victim, turns, end }) => {
                        assert_eq!(open.remove(&victim), Some((kind, turns)));
                        ends.insert((kind, end));
                    }
                    _ => {}
                }
            }
            assert!(open.is_empty());
        }
    });
    assert_eq!(ends.len(), RestraintKind::ALL.len() * RestraintEnd::ALL.len(), "some case never came up");
}

#[test]
fn a_mirror_match_is_even() {
    const MATCHES: usize = 100;
    for_each_matchup(MATCHES as u64, Variety { mirror: true, ..Variety::ALL }, |matchup| {
        let tally = sim::play(matchup, 1, 0..2000);
        let lead = tally.win_rate(Some(0)).minus(&tally.win_rate(Some(1)));
        let lead = lead.estimate_at(Confidence::corrected_for(20 * MATCHES)).unwrap();
        assert!(lead.contains(0.0), "{lead:?}");
    });
}

#[test]
fn a_replay_is_the_very_duel_that_the_run_counted() {
    for_each_matchup(150, Variety::ALL, |matchup| {
        for number in [0, 77, 1 << 35] {
            let tally = sim::play(matchup, 5, number..number + 1);
            let events: Vec<_> = sim::replay(matchup, 5, number).into_iter().map(|told| told.event).collect();
            let times =
                |fits: &dyn Fn(Event) -> bool| events.iter().filter(|&&event| fits(event)).count() as u64;
            let Some(&Event::Ended(outcome)) = events.last() else {
                panic!("it ends with {:?}", events.last())
            };
            assert_eq!(tally.endings(outcome.winner.map(usize::from), outcome.ending).total(), 1);
            assert_eq!(tally.rounds()[0].0 as u64, times(&|event| matches!(event, Event::Round(_))));
            for &(fighter, counted) in matchup.counted() {
                let Counted::Tried(it @ Tried::Technique(..)) = counted else { continue };
                let result = |event| match event {
                    Event::Check { who, tried, success, .. } if (who, tried) == (fighter, it) => {
                        Some(success)
                    }
                    Event::Did { who, tried, .. } if (who, tried) == (fighter, it) => Some(true),
                    _ => None,
                };
                assert_eq!(tally.attempts(fighter, it).total(), times(&|event| result(event).is_some()));
                // A move that comes before a hit or a miss can undo what was rolled.
                if times(&|event| matches!(event, Event::Triggered { when, .. } if when.is_before())) == 0 {
                    let successes = times(&|event| result(event) == Some(true));
                    assert_eq!(tally.successes(fighter, it).total(), successes);
                }
            }
        }
    });
}

#[test]
fn the_faces_of_a_replay_fit_its_totals() {
    for_each_matchup(150, Variety::ALL, |matchup| {
        for Told { event, faces } in sim::replay(matchup, 5, 0) {
            let (mut own, mut against) = (faces.own.into_iter(), faces.against.into_iter());
            let die = |faces: &mut std::vec::IntoIter<i32>, sides: u8| {
                faces.next().filter(|face| (1..=sides.into()).contains(face)).expect("a face of this die")
            };
            if let Some(Rolled { roll, value }) = event.rolled() {
                let total = roll.own.read(&mut |sides| die(&mut own, sides));
                assert_eq!(total - roll.against.read(&mut |sides| die(&mut against, sides)), value);
            } else if let Event::Damage { dice, roll, .. } = event {
                assert_eq!(DamageRoll::read(dice, &mut |sides| die(&mut own, sides)), roll);
            }
            assert_eq!(own.len() + against.len(), 0);
        }
    });
}

#[test]
fn tallies_are_the_same_however_the_duels_are_split_or_threaded() {
    let pools =
        [1, 2, 7].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for_each_matchup(30, Variety::ALL, |matchup| {
        let whole = sim::play(matchup, 3, 0..700);
        let mut parts = sim::play(matchup, 3, 333..700);
        [1..333, 0..1].into_iter().for_each(|duels| parts.merge(&sim::play(matchup, 3, duels)));
        assert!(parts == whole);
        assert!(pools.iter().all(|pool| pool.install(|| sim::run(matchup, 3, 0..700, &())) == whole));
    });
}
