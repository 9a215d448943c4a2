//! A short trial of a menu's answers on shared dice, against the other fighters' present plans.

use super::menu::{Menu, Written};
use crate::analysis::lead::Lead;
use crate::analysis::plan::Plan;
use crate::rules::{Matchup, Setup};
use crate::sim::{self, Bouts, Duels, SET};

/// No scenario can have this seed, so no run plays the duels that its tactics were chosen on.
const SEED: u64 = 1 << 60;

/// Compiling a plan takes about as long as playing this many turns.
const COMPILING: u64 = 200;

/// What an untried answer is taken to gain, in win rate, and how far off that may be.
const UNTRIED: Belief = Belief { gain: -0.02, doubt: 0.08 };

/// An answer replaces the one that looks best on paper only if it gains this much, by so many standard errors.
const WORTHWHILE: f64 = 0.01;
const CLEARLY: f64 = 1.7;

#[derive(Clone, Copy)]
struct Belief {
    gain: f64,
    doubt: f64,
}

/// One change of answer.
struct Challenger {
    question: usize,
    answer: usize,
    /// From earlier trials, against other plans.
    prior: Belief,
    lead: Lead,
    matchup: Option<Matchup>,
    /// It makes no difference against the present plans.
    is_moot: bool,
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
    picks: Vec<usize>,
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
}

impl<'a> Pilot<'a> {
    pub fn new(menu: Menu<'a>, team: Vec<usize>) -> Self {
        let picks = vec![0; menu.questions.len()];
        let answers = menu
            .questions
            .iter()
            .enumerate()
            .flat_map(|(question, asked)| (0..asked.answers.len()).map(move |answer| (question, answer)));
        let challengers = answers.map(|(question, answer)| {
            let lead = Lead::default();
            Challenger { question, answer, prior: UNTRIED, lead, matchup: None, is_moot: false }
        });
        let challengers = challengers.collect();
        Pilot { plan: menu.plan(&picks), menu, team, picks, challengers, trial: None, next_set: 0 }
    }

    /// With the same answers so far, for a fighter that has something written.
    pub fn around(&self, setup: &'a Setup, written: Written) -> Self {
        let menu = Menu { written, ..Menu::new(setup, self.team[0]) };
        Pilot {
            plan: menu.plan(&self.picks),
            picks: self.picks.clone(),
            ..Pilot::new(menu, self.team.clone())
        }
    }

    /// Someone's plan has changed, so what was measured is now only a hint.
    pub fn start_over(&mut self) {
        self.plan = self.menu.plan(&self.picks);
        self.next_set += self.trial.take().map_or(0, |trial| trial.sets.len() as u64);
        for challenger in &mut self.challengers {
            let Belief { gain, doubt } = challenger.belief();
            if challenger.lead.sets > 0 {
                challenger.prior = Belief { gain, doubt: (doubt + 0.02 + 0.3 * gain.abs()).min(0.1) };
            }
            (challenger.lead, challenger.matchup, challenger.is_moot) = (Lead::default(), None, false);
        }
    }

    /// Plays the most hopeful challengers, for the time of so many duels or `most_turns`, whichever is less.
    /// `seated` gives the setup with the present plans, and the team's places in it.
    pub fn try_out(&mut self, duels: u64, most_turns: u64, seated: impl FnOnce() -> (Setup, Vec<usize>)) {
        let mut spent = 0;
        let mut trial = self.trial.take().unwrap_or_else(|| {
            let (setup, team) = seated();
            spent += COMPILING;
            Trial { matchup: Matchup::new(setup), team, sets: Vec::new() }
        });
        while let Some(index) = self.most_hopeful() {
            spent += self.play_set(index, &mut trial);
            let (turns, sets) =
                (trial.sets.iter().map(|set| set.turns).sum::<u64>(), trial.sets.len() as u64);
            if spent >= most_turns || (sets > 0 && spent >= duels * turns / (sets * SET)) {
                break;
            }
        }
        self.trial = Some(trial);
    }

    fn most_hopeful(&self) -> Option<usize> {
        let open = self.challengers.iter().enumerate().filter(|(_, challenger)| {
            let is_settled = challenger.lead.sets >= 8 && challenger.lead.bound(-5.0) > 0.0;
            !challenger.is_moot && !is_settled && challenger.answer != self.picks[challenger.question]
        });
        let best = open.rev().max_by(|first, second| first.1.hope().total_cmp(&second.1.hope()))?;
        (best.1.hope() > WORTHWHILE).then_some(best.0)
    }

    /// Says how many turns that took.
    fn play_set(&mut self, index: usize, trial: &mut Trial) -> u64 {
        let challenger = &mut self.challengers[index];
        let (number, mut spent) = (challenger.lead.sets, 0);
        let set = self.next_set + number;
        if trial.sets.len() as u64 == number {
            trial.sets.push(sim::bouts(&trial.matchup, &trial.team, SEED, set, Duels::MAX));
            spent += trial.sets[number as usize].turns;
        }
        // A duel in which the question never arose would go the same way again.
        let usual = trial.sets[number as usize];
        let sign = self.menu.questions[challenger.question].topic.sign();
        let which = sign.map_or(Duels::MAX, |(flag, value)| usual.met(flag, value));
        if which != 0 && challenger.matchup.is_none() {
            let mut picks = self.picks.clone();
            picks[challenger.question] = challenger.answer;
            let plan = self.menu.plan(&picks);
            challenger.is_moot = plan == self.plan;
            if challenger.is_moot {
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

    /// Takes up the answer that is most clearly better, and any that are clearly better in other situations.
    /// Says whether there was one.
    pub fn adopt(&mut self) -> bool {
        let is_clear = |challenger: &&Challenger| {
            let errors = if challenger.answer == 0 { 0.5 } else { CLEARLY };
            challenger.lead.bound(-errors) > 0.0 && challenger.belief().gain > WORTHWHILE
        };
        let clear = self.challengers.iter().filter(is_clear);
        let mut clear: Vec<_> = clear.map(|each| (each.question, each.answer, each.belief().gain)).collect();
        clear.sort_by(|first, second| second.2.total_cmp(&first.2));
        let mut topics = Vec::new();
        for &(question, answer, gain) in &clear {
            let topic = self.menu.questions[question].topic;
            if topics.contains(&topic) {
                continue;
            }
            topics.push(topic);
            for rival in self.challengers.iter_mut().filter(|each| each.question == question) {
                let was_picked = rival.answer == self.picks[question];
                let Belief { gain: own, doubt } = rival.belief();
                rival.prior =
                    if was_picked { UNTRIED } else { Belief { gain: own - gain / 2.0, doubt: doubt + 0.03 } };
                rival.lead = Lead::default();
            }
            self.picks[question] = answer;
        }
        !clear.is_empty()
    }
}
