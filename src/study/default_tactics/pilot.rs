//! A short trial of a menu's answers on shared dice, against the other fighters' present plans.

use super::changes::Change;
use super::menu::{Menu, Picks, Written};
use super::seats::Seats;
use crate::rules::{Matchup, Setup};
use crate::sim::{self, Bouts, Duels, SET};
use crate::study::lead::Lead;
use crate::study::plan::Plan;

/// No scenario can have this seed, so no run plays the duels that its tactics were chosen on.
pub const SEED: u64 = 1 << 60;

/// Compiling a plan takes about as long as playing this many turns.
const COMPILING: u64 = 200;

/// What an untried answer is taken to gain, in win rate, and how far off that may be.
const UNTRIED: Belief = Belief { gain: -0.02, doubt: 0.08 };

/// An answer replaces the one that looks best on paper only if it gains this much, by so many standard errors.
const WORTHWHILE: f64 = 0.01;
const CLEARLY: f64 = 2.0;

/// A change that cannot plausibly gain this much is given no more duels.
const LEAST_HOPE: f64 = 0.02;

/// However long the duels, none is given more turns than this.
const TURNS_PER_DUEL: u64 = 40;

#[derive(Clone, Copy)]
struct Belief {
    gain: f64,
    doubt: f64,
}

struct Challenger {
    change: Change,
    /// What it makes of the present picks. `None` if it makes no difference to them.
    picks: Option<Picks>,
    /// From earlier trials, against other plans.
    prior: Belief,
    lead: Lead,
    matchup: Option<Matchup>,
}

impl Challenger {
    fn belief(&self) -> Belief {
        if self.lead.sets == 0 {
            return self.prior;
        }
        let [before, now] = [self.prior.doubt, self.lead.error()].map(|doubt| 1.0 / (doubt * doubt));
        let gain = (self.prior.gain * before + self.lead.gain() * now) / (before + now);
        Belief { gain, doubt: (1.0 / (before + now)).sqrt() }
    }

    fn is_clearly_better(&self) -> bool {
        let goes_back = matches!(self.change, Change { answer: Some((_, 0)), bent: None });
        let errors = if goes_back { CLEARLY / 2.0 } else { CLEARLY };
        self.lead.sets >= 3 && self.lead.bound(-errors) > 0.0 && self.belief().gain > WORTHWHILE
    }

    /// The most that it may plausibly gain.
    fn hope(&self) -> f64 {
        let belief = self.belief();
        belief.gain + 2.0 * belief.doubt
    }
}

/// Chooses for a team: fighters who are alike and share a plan.
pub struct Pilot<'a> {
    pub menu: Menu<'a>,
    pub team: Vec<usize>,
    pub picks: Picks,
    pub plan: Plan,
    challengers: Vec<Challenger>,
    trial: Option<Trial>,
    /// The first set of duels that it has not used.
    next_set: u64,
}

/// The present plans, and how they have fared.
struct Trial {
    matchup: Matchup,
    team: Vec<usize>,
    sets: Vec<Bouts>,
    turns: u64,
}

impl<'a> Pilot<'a> {
    pub fn new(menu: Menu<'a>, team: Vec<usize>) -> Self {
        let picks = vec![0; menu.questions.len()];
        Pilot::with_picks(menu, team, picks)
    }

    fn with_picks(menu: Menu<'a>, team: Vec<usize>, picks: Picks) -> Self {
        let challengers = menu.changes().into_iter().map(|change| {
            let picks = menu.changed(&picks, change);
            Challenger { change, picks, prior: UNTRIED, lead: Lead::default(), matchup: None }
        });
        let challengers = challengers.collect();
        Pilot { plan: menu.plan(&picks), menu, team, picks, challengers, trial: None, next_set: 0 }
    }

    /// With the same answers so far, for a fighter that has something written.
    pub fn around(&self, setup: &'a Setup, written: Written) -> Self {
        let menu = Menu { written, ..Menu::new(setup, self.team[0]) };
        Pilot::with_picks(menu, self.team.clone(), self.picks.clone())
    }

    /// Someone's plan has changed and moved the win rate `by` so much, so what was measured is now only a hint.
    pub fn start_over(&mut self, by: f64) {
        self.plan = self.menu.plan(&self.picks);
        self.next_set += self.trial.take().map_or(0, |trial| trial.sets.len() as u64);
        for challenger in &mut self.challengers {
            let Belief { gain, doubt } = challenger.belief();
            let (kept, drift) = (1.0 - (3.0 * by).min(0.7), 0.015 + 0.5 * by);
            let doubt = (doubt * doubt + drift * drift).sqrt().min(UNTRIED.doubt);
            challenger.prior = Belief { gain: kept * gain + (1.0 - kept) * UNTRIED.gain, doubt };
            (challenger.lead, challenger.matchup) = (Lead::default(), None);
            challenger.picks = self.menu.changed(&self.picks, challenger.change);
        }
    }

    /// Plays the most hopeful challengers for the time of so many duels, or until one is beyond doubt, and says how
    /// many it took. `plans` are everyone's present ones.
    pub fn try_out(&mut self, duels: u64, setup: &Setup, plans: &[Plan]) -> u64 {
        if self.most_hopeful().is_none() {
            return 0;
        }
        let (mut turns, mut spent) = (0, 0);
        let mut trial = self.trial.take().unwrap_or_else(|| {
            let Seats { mut setup, places } = Seats::led_by(setup, setup.sheets[self.team[0]].side);
            plans.iter().zip(&places).for_each(|(plan, &place)| plan.give_to(&mut setup.sheets[place]));
            let team = self.team.iter().map(|&who| places[who]).collect();
            turns += COMPILING;
            Trial { matchup: Matchup::new(setup), team, sets: Vec::new(), turns: 0 }
        });
        while let Some(index) = self.most_hopeful() {
            turns += self.play_set(index, &mut trial);
            let usual = trial.sets.len() as u64 * SET;
            spent = (turns * usual).div_ceil(trial.turns.clamp(1, TURNS_PER_DUEL * usual));
            let lead = self.challengers[index].lead;
            if spent >= duels || (lead.sets >= 4 && lead.bound(-4.0) > 0.0) {
                break;
            }
        }
        self.trial = Some(trial);
        spent.max(1)
    }

    fn most_hopeful(&self) -> Option<usize> {
        let open = self.challengers.iter().enumerate().filter(|each| each.1.picks.is_some());
        let hopes = open.rev().map(|(index, challenger)| (index, challenger.hope()));
        let (index, hope) = hopes.max_by(|first, second| first.1.total_cmp(&second.1))?;
        (hope > LEAST_HOPE).then_some(index)
    }

    /// What its best change gains, if one is clearly for the better.
    pub fn offer(&self) -> Option<f64> {
        let clear = self.challengers.iter().filter(|challenger| challenger.is_clearly_better());
        clear.map(|challenger| challenger.belief().gain).reduce(f64::max)
    }

    /// Says how many turns that took.
    fn play_set(&mut self, index: usize, trial: &mut Trial) -> u64 {
        let challenger = &mut self.challengers[index];
        let (number, mut spent) = (challenger.lead.sets, 0);
        let set = self.next_set + number;
        if trial.sets.len() as u64 == number {
            trial.sets.push(sim::bouts(&trial.matchup, &trial.team, SEED, set, Duels::MAX));
            spent += trial.sets[number as usize].turns;
            trial.turns += spent;
        }
        // A duel in which the question never arose would go the same way again.
        let usual = trial.sets[number as usize];
        let lone = challenger.change.answer.filter(|_| challenger.change.bent.is_none());
        let sign = lone.and_then(|(question, _)| self.menu.questions[question].topic.sign());
        let which = sign.map_or(Duels::MAX, |(flag, value)| usual.met(flag, value));
        if let Some(picks) = challenger.picks.as_ref().filter(|_| which != 0 && challenger.matchup.is_none())
        {
            let plan = self.menu.plan(picks);
            if plan == self.plan {
                challenger.picks = None;
                return spent;
            }
            let mut setup = trial.matchup.setup().clone();
            trial.team.iter().for_each(|&who| plan.give_to(&mut setup.sheets[who]));
            challenger.matchup = Some(Matchup::new(setup));
            spent += COMPILING;
        }
        let played = challenger.matchup.as_ref().filter(|_| which != 0);
        let bouts =
            played.map(|matchup| sim::bouts(matchup, &trial.team, SEED, set, which)).unwrap_or_default();
        challenger.lead.add_set(bouts.won, usual.won & which);
        spent + bouts.turns + 1
    }

    /// Takes up the change that is most clearly better, and any that are clearly better in other situations.
    pub fn adopt(&mut self) {
        let clear = self.challengers.iter().filter(|challenger| challenger.is_clearly_better());
        let mut clear: Vec<_> =
            clear.filter_map(|each| Some((each.picks.clone()?, each.belief().gain))).collect();
        clear.sort_by(|first, second| second.1.total_cmp(&first.1));
        let (old, mut topics) = (self.picks.clone(), Vec::new());
        for (picks, gain) in clear {
            let changed: Vec<usize> = (0..old.len()).filter(|&at| picks[at] != old[at]).collect();
            let touched = changed.iter().map(|&question| self.menu.questions[question].topic);
            if touched.clone().any(|topic| topics.contains(&topic)) {
                continue;
            }
            topics.extend(touched);
            changed.iter().for_each(|&question| self.picks[question] = picks[question]);
            for rival in &mut self.challengers {
                let answer = rival.change.answer;
                if answer.is_some_and(|(question, _)| changed.contains(&question)) {
                    let was_picked = answer.is_some_and(|(question, answer)| old[question] == answer);
                    let Belief { gain: own, doubt } = rival.belief();
                    let shifted = Belief { gain: own - gain / 2.0, doubt: doubt + 0.02 };
                    (rival.prior, rival.lead) = (if was_picked { UNTRIED } else { shifted }, Lead::default());
                }
            }
        }
    }
}

/// By fighter.
pub fn plans_of(pilots: &[Pilot]) -> Vec<Plan> {
    let mut plans = vec![Plan::default(); pilots.iter().map(|pilot| pilot.team.len()).sum()];
    for pilot in pilots {
        pilot.team.iter().for_each(|&who| plans[who] = pilot.plan.clone());
    }
    plans
}
