//! What must hold of any experiment with default tactics, on seeded random fights.
//!
//! `SCENARIOS=200 cargo test --profile quick --lib experiments_hold -- --ignored --nocapture` tries many more,
//! and `SEARCHES=5` before it tries them as `--searches 5` does.

use std::sync::LazyLock;

use super::remarks::UNSETTLED;
use super::{Bench, Budget, Grid, Measured, Stance, Variant};
use crate::rules::{Matchup, System};
use crate::sim;
use crate::stats::Estimate;
use crate::study::playbook::{Adapting, Effort, PLAYBOOK_STEP, Searches};
use crate::study::samples::{Sample, scenario};
use crate::study::{Contest, has_open_lists};
use crate::tactics::Plan;

const SEED: u64 = 13;
/// What more of a good thing may cost, and an old list may be ahead by, beyond the interval.
const SLACK: f64 = 0.005;
const STEPS: usize = 4;

/// A sweep of a good thing for `a`, by a value that is seldom in play.
struct Experiment {
    bench: Bench,
    grid: Grid,
    /// By point.
    measured: Vec<Measured>,
    /// The name of what brings the second dial into play. `None` if it is in play from the start.
    user: Option<&'static str>,
}

/// Where a property does not hold.
#[derive(Debug, PartialEq)]
struct Fault {
    at: String,
    size: f64,
    /// Whether a report says that the tactics did not settle at either end of the step.
    is_warned_of: bool,
}

static FEW: LazyLock<Vec<Experiment>> =
    LazyLock::new(|| (0..2).map(|number| Experiment::new(number, 20_000, 0)).collect());

impl Experiment {
    fn new(number: u64, duels: u64, search_seed: u64) -> Experiment {
        Experiment::with(Searches::ONE, number, duels, search_seed)
    }

    /// Two seeds have no search in common.
    fn with(searches: Searches, number: u64, duels: u64, search_seed: u64) -> Experiment {
        let written = scenario(&format!("duels = {duels}\n{}", Sample::new(SEED, number).text()));
        let (setup, turn) = (&written.setup, number as usize / 3);
        let (goods, idle, user): (&[&str], _, _) = match setup.system {
            System::Aif => (
                &["hand_to_hand", "strength", "willpower", "stamina"],
                "fighters.b.weapon_skill=1,5",
                // A weapon in hand parries, even if it never strikes.
                setup.sheets[1].weapons.is_empty().then_some("weapon"),
            ),
            _ => (
                &["luck", "dex", "skills.evasion", "body", "skills.brawling", "will"],
                "rules.iron_grip_penalty=-2,-6",
                Some("Iron Grip"),
            ),
        };
        let own_move = setup
            .known_moves(0)
            .into_iter()
            .filter(|&id| !setup.knows(1, id))
            .map(|id| format!("moves.{}.dv", written.moves[id].id));
        let dv = own_move
            .filter(|_| turn % 3 == 2)
            .find(|path| written.draft.get(path).is_ok_and(|dv| dv.is_i64()));
        let (path, step) =
            dv.map_or((format!("fighters.a.{}", goods[turn % goods.len()]), 1), |path| (path, -2));
        // No strength is above 7.
        let highest_start = if path.ends_with("strength") { 8 - STEPS as i64 } else { i64::MAX };
        let first = written.draft.get(&path).unwrap().as_i64().unwrap().min(highest_start);
        let values: Vec<String> = (0..STEPS as i64).map(|steps| (first + step * steps).to_string()).collect();

        let mut bench = Bench::new(Variant::Duel(written.clone()), Vec::new());
        bench.effort.searches = searches;
        bench.effort.seed += search_seed * searches.count() as u64 * PLAYBOOK_STEP;
        let flags = [format!("{path}={}", values.join(",")), idle.into()];
        let grid = Grid::new(&bench, &flags, Budget::UNLIMITED).unwrap();
        let base = bench.play(|| grid.scope(&bench), &()).unwrap();
        let measured =
            grid.points().map(|point| base.measure(&grid.variant(&bench, point), &()).unwrap()).collect();
        Experiment { bench, grid, measured, user }
    }

    /// Each point at which the second dial has its first value, but the last, with the next such.
    fn neighbours(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..STEPS).map(|step| (2 * step - 2, 2 * step))
    }

    fn change(&self, from: usize, to: usize) -> Estimate {
        self.measured[to].figures[0].minus(&self.measured[from].figures[0]).estimate().unwrap()
    }

    fn warns_of(&self, points: [usize; 2]) -> bool {
        points.iter().any(|&point| self.measured[point].passed_up >= UNSETTLED)
    }

    fn fault(&self, [here, there]: [usize; 2], size: f64) -> Fault {
        Fault { at: self.grid.label(here), size, is_warned_of: self.warns_of([here, there]) }
    }

    /// The points at which no chosen list brings the second dial into play, at either of its values.
    fn idle_points(&self) -> impl Iterator<Item = usize> {
        let is_used = |it: &Measured| {
            self.user.is_none_or(|user| it.uses.iter().any(|((_, what), &uses)| what == user && uses > 0.0))
        };
        self.grid
            .points()
            .step_by(2)
            .filter(move |&point| !self.measured[point..point + 2].iter().any(is_used))
    }

    fn idle_changes(&self) -> Vec<Fault> {
        let changed =
            self.idle_points().filter(|&at| self.measured[at].digest != self.measured[at + 1].digest);
        changed.map(|at| self.fault([at + 1, at], self.change(at, at + 1).value)).collect()
    }

    fn losses(&self) -> Vec<Fault> {
        let losses = self.neighbours().filter(|&(from, to)| self.change(from, to).high < -SLACK);
        losses.map(|(from, to)| self.fault([to, from], self.change(from, to).value)).collect()
    }

    /// Where a side would do better with the lists that it has at a neighbouring point.
    fn cliffs(&self) -> Vec<Fault> {
        let contest = |point: usize| {
            Stance::Adapted(self.bench.tactics()).contest(&self.grid.variant(&self.bench, point), &())
        };
        let points = self.neighbours().flat_map(|(one, other)| [(one, other), (other, one)]);
        let mut cliffs = Vec::new();
        for (here, there) in
            points.filter(|&(here, there)| self.measured[here].plans != self.measured[there].plans)
        {
            let (Contest { scenario, matchup }, other) = (contest(here), contest(there).scenario.setup);
            for side in 0..2 {
                let (mut setup, theirs) = (scenario.setup.clone(), other.sheets[side].clone());
                let own = &mut setup.sheets[side];
                (own.tactics, own.openings, own.without) = (theirs.tactics, theirs.openings, theirs.without);
                let wins = |matchup: &Matchup| {
                    sim::run(matchup, scenario.seed, 0..scenario.duels, &()).win_rate(Some(side))
                };
                let gain = wins(&Matchup::new(setup)).minus(&wins(&matchup)).estimate().unwrap();
                if gain.low > SLACK {
                    cliffs.push(self.fault([here, there], gain.value));
                }
            }
        }
        cliffs
    }

    /// Where a change from the first point is a point or more away from the same in `other`.
    fn gaps(&self, other: &Experiment) -> Vec<Fault> {
        let gap = |(_, to)| self.fault([to, 0], self.change(0, to).value - other.change(0, to).value);
        self.neighbours().map(gap).filter(|gap| gap.size.abs() >= 0.01).collect()
    }

    /// The same where the gap is more than their two intervals allow for.
    fn uncovered_gaps(&self, other: &Experiment) -> Vec<Fault> {
        let uncovered = |(_, to)| {
            let [own, other] = [self, other].map(|it| it.change(0, to));
            let gap = own.value - other.value;
            (gap.abs() > own.margin().hypot(other.margin())).then(|| self.fault([to, 0], gap))
        };
        self.neighbours().filter_map(uncovered).collect()
    }
}

#[test]
fn a_value_that_no_chosen_list_brings_into_play_changes_nothing() {
    assert!(FEW.iter().any(|it| it.idle_points().count() > 0));
    assert_eq!(FEW.iter().flat_map(Experiment::idle_changes).collect::<Vec<_>>(), []);
}

#[test]
fn more_of_a_good_thing_does_not_cost_its_owner() {
    assert_eq!(FEW.iter().flat_map(Experiment::losses).collect::<Vec<_>>(), []);
}

#[test]
fn more_stamina_does_not_throw_off_lists_that_ask_about_it() {
    assert_eq!(Experiment::new(35, 40_000, 0).losses(), []);
}

#[test]
fn lists_change_between_neighbours_only_for_the_better() {
    assert_eq!(FEW.iter().flat_map(Experiment::cliffs).collect::<Vec<_>>(), []);
}

#[test]
fn a_side_that_mostly_loses_takes_the_list_that_wins_most() {
    // Its grab wins more often than its weapon, and does less harm in the duels that it loses.
    assert_eq!(Experiment::new(21, 20_000, 0).cliffs(), []);
}

#[test]
fn where_lists_beat_each_other_in_a_circle_every_cliff_is_warned_of() {
    let cliffs = Experiment::new(176, 20_000, 0).cliffs();
    assert!(!cliffs.is_empty(), "these tactics now settle, so the test needs another scenario");
    assert!(cliffs.iter().all(|cliff| cliff.is_warned_of), "{cliffs:?}");
}

#[test]
fn another_seed_for_the_search_hardly_moves_a_change() {
    assert_eq!(Experiment::new(1, 20_000, 1).gaps(&FEW[1]), []);
    for number in 2..4 {
        let [one, other] = [0, 1].map(|seed| Experiment::new(number, 20_000, seed));
        assert_eq!(one.gaps(&other), [], "sample {number}");
    }
}

#[test]
fn another_seed_hardly_moves_what_luck_is_worth_to_a_gunman() {
    assert_eq!(Experiment::new(0, 20_000, 1).gaps(&FEW[0]), []);
}

#[test]
fn several_searches_give_the_mean_of_what_each_gives_alone_and_keep_an_idle_value_idle() {
    let together = Experiment::with(3.try_into().unwrap(), 5, 4_000, 0);
    let alone = [0, 1, 2].map(|seed| Experiment::new(5, 4_000, seed).change(0, 6).value);
    assert!(alone[0] != alone[1], "these searches now agree, so the test needs another scenario");
    assert!((together.change(0, 6).value - alone.iter().sum::<f64>() / 3.0).abs() < 1e-12);
    assert!(together.idle_points().count() > 0);
    assert_eq!(together.idle_changes(), []);
}

#[test]
fn frozen_tactics_are_those_of_a_run_wherever_they_are_played() {
    let written = scenario(&Sample::new(SEED, 1).text());
    assert!(has_open_lists(&written));
    let bench = Bench::new(Variant::Duel(written.clone()), Vec::new())
        .with(Effort::new(Adapting::Frozen, Searches::ONE));
    let grid = Grid::new(&bench, &["fighters.a.dex=2,14".into()], Budget::UNLIMITED).unwrap();
    bench.learn(|| grid.scope(&bench), &()).unwrap();
    let run = Contest::new(written).chosen();
    for variant in [bench.written.clone(), grid.variant(&bench, 0), grid.variant(&bench, 1)] {
        assert_eq!(Stance::Adapted(bench.tactics()).contest(&variant, &()).chosen(), run);
    }
}

#[test]
fn which_side_is_written_first_changes_no_list_of_a_sweep() {
    let Sample { head, fighters: [a, b] } = Sample::new(32, 8);
    let (a, b) = (format!("[fighters.a]\n{a}"), format!("[fighters.b]\n{b}"));
    let lists = |text: String, seats: [usize; 2]| -> Vec<_> {
        let bench = Bench::new(Variant::Duel(scenario(&text)), Vec::new());
        let grid = Grid::new(&bench, &["fighters.a.stamina=14,16,18,20".into()], Budget::UNLIMITED).unwrap();
        bench.learn(|| grid.scope(&bench), &()).unwrap();
        let played = |point| Stance::Adapted(bench.tactics()).contest(&grid.variant(&bench, point), &());
        let lists = |Contest { scenario, .. }| seats.map(|who| Plan::of(&scenario.setup.sheets[who]));
        grid.points().map(played).map(lists).collect()
    };
    assert_eq!(lists(format!("{head}{a}{b}"), [0, 1]), lists(format!("{head}{b}{a}"), [1, 0]));
}

#[test]
#[ignore = "takes seconds a scenario, and reports rather than asserts"]
fn experiments_hold_on_many_scenarios() {
    let setting = |name, usual: usize| std::env::var(name).map_or(usual, |count| count.parse().unwrap());
    let (count, searches) = (setting("SCENARIOS", 200) as u64, setting("SEARCHES", 1).try_into().unwrap());
    let (mut idle, mut warned_steps, mut margins) = (0, 0, Vec::new());
    let mut faults: [Vec<Fault>; 5] = Default::default();
    for number in 0..count {
        let [one, other] = [0, 1].map(|seed| Experiment::with(searches, number, 40_000, seed));
        let found =
            [one.idle_changes(), one.losses(), one.cliffs(), one.gaps(&other), one.uncovered_gaps(&other)];
        for (property, (all, found)) in faults.iter_mut().zip(found).enumerate() {
            found.iter().for_each(|fault| println!("  {number}, property {}: {fault:.4?}", property + 1));
            all.extend(found);
        }
        idle += one.idle_points().count();
        margins.extend(one.neighbours().map(|(_, to)| 100.0 * one.change(0, to).margin()));
        margins.sort_by(f64::total_cmp);
        warned_steps += one.neighbours().filter(|&(_, to)| one.warns_of([0, to])).count();
        let [changed, losses, cliffs, gaps, uncovered] = faults.each_ref().map(|all| {
            format!("{} ({} with a warning)", all.len(), all.iter().filter(|it| it.is_warned_of).count())
        });
        let (scenarios, steps) = (number + 1, margins.len());
        println!(
            "{scenarios} scenarios. Of {idle} idle values, {changed} changed something. In {steps} steps \
             ({warned_steps} with a warning): {losses} losses, {cliffs} cliffs, {gaps} changes that another seed \
             moved by a point, and {uncovered} by more than the intervals allow. Their median margin is {:.2} \
             points, and the 90th percentile {:.2}",
            margins[steps / 2],
            margins[steps * 9 / 10]
        );
    }
}
