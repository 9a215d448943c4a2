//! The teams that learn together, and the races of whole lists that keep them out of ruts.

use super::menu::{Menu, Rules};
use super::plan::{Plan, Team, place_of};
use super::pool::{Against, Matrix, Pool};
use super::seats::side_of;
use super::track::Track;
use crate::rules::Setup;
use crate::sim::{Monitor, at_once};

/// A gambit throws away what was learned, so it must gain this much, and by so many standard errors.
const LEAST_GAIN: f32 = 0.02;
const SURELY: f32 = 2.0;

/// A hunch has the trials on its side too.
const LIKELY: f32 = 1.5;

/// Of the best in a race, up to so many become sparring partners.
const NEW_PARTNERS: usize = 2;

pub struct Class<'a> {
    /// Without anyone's lists.
    pub setup: &'a Setup,
    /// Setups with other lists for an enemy that does not learn.
    others: &'a [Setup],
    /// By team.
    pub menus: Vec<Menu>,
    pub team_of: Vec<usize>,
    pub monitor: &'a dyn Monitor,
    /// For each round so far, every team's lists.
    history: Vec<Vec<Rules>>,
    seed: u64,
}

impl<'a> Class<'a> {
    /// Everyone must be in one of the teams.
    pub fn new(setup: &'a Setup, teams: &[Team], seed: u64, monitor: &'a dyn Monitor) -> Self {
        let mut team_of = vec![0; setup.sheets.len()];
        for (place, team) in teams.iter().enumerate() {
            team.fighters.iter().for_each(|&who| team_of[who] = place);
        }
        let menus = teams.iter().map(|team| Menu::new(setup, team)).collect();
        Class { setup, others: &[], menus, team_of, monitor, history: Vec::new(), seed }
    }

    /// Those who do not learn take turns with the lists that they have in these setups.
    pub fn meeting(mut self, others: &'a [Setup]) -> Self {
        for menu in self.menus.iter_mut().filter(|menu| !menu.is_open()) {
            menu.others = others.iter().map(|other| Plan::of(&other.sheets[menu.fighters[0]])).collect();
        }
        Class { others, ..self }
    }

    pub fn menu_of(&self, who: usize) -> &Menu {
        &self.menus[self.team_of[who]]
    }

    /// For each fighter, the first of its team on its side.
    pub fn kinds(&self) -> Vec<usize> {
        (0..self.team_of.len()).map(|who| self.mates(who)[0]).collect()
    }

    fn mates(&self, who: usize) -> Vec<usize> {
        side_of(self.setup, self.setup.sheets[who].side)
            .filter(|&other| self.team_of[other] == self.team_of[who])
            .collect()
    }

    pub fn new_seed(&mut self) -> u64 {
        self.seed += 1 << 32;
        self.seed
    }

    fn both_sides_learn(&self) -> bool {
        (0..2).all(|side| side_of(self.setup, side).any(|who| self.menu_of(who).is_open()))
    }

    /// The lists are about to change. All but the first ones are worth keeping.
    pub fn remember(&mut self) {
        if self.both_sides_learn() && !self.history.is_empty() {
            for menu in &mut self.menus {
                let rules = menu.rules();
                place_of(&mut menu.partners, rules);
            }
        }
        self.history.push(self.menus.iter().map(Menu::rules).collect());
    }

    /// By team, the columns of tactics that it may not take up.
    pub fn barred(&self) -> Vec<Vec<usize>> {
        self.menus
            .iter()
            .map(|menu| if self.both_sides_learn() { menu.stalling_columns() } else { Vec::new() })
            .collect()
    }

    /// Races each team's hunches, gambits and partners against its lists, for so many turns a stage between them.
    pub fn race_ideas(&mut self, turns: u64) {
        let mut setup = self.setup.clone();
        for (who, sheet) in setup.sheets.iter_mut().enumerate() {
            self.menu_of(who).whole(&self.menu_of(who).rules()).give_to(sheet);
        }
        let turns = turns / self.menus.iter().filter(|menu| menu.is_open()).count() as u64;
        let (seed, wants_partners, monitor) = (self.new_seed(), self.both_sides_learn(), self.monitor);
        let others = self.others;
        let mates: Vec<_> = self.menus.iter().map(|menu| self.mates(menu.fighters[0])).collect();
        let teams = self.barred().into_iter().zip(mates).zip(&mut self.menus);
        at_once(teams.filter(|(_, menu)| menu.is_open()), |((barred, mates), menu)| {
            let hunches = menu.hunches(&barred);
            let ideas = [&hunches[..], &menu.gambits(&setup), &menu.partners].concat();
            let plans: Vec<Plan> = ideas.iter().map(|rules| menu.whole(rules)).collect();
            let mut track = Track { setup: setup.clone(), others, team: &mates, seed, turns, monitor };
            let rivals = track.race(&menu.whole(&menu.rules()), &plans);
            for (place, rival) in rivals.iter().enumerate().take(NEW_PARTNERS) {
                let mut idea = ideas[rival.entry].clone();
                if rival.entry < hunches.len() {
                    if place == 0 && rival.is_better(LIKELY) {
                        menu.adopt(idea);
                    }
                    continue;
                }
                if place == 0 && rival.is_better(SURELY) && rival.lead.sum > LEAST_GAIN {
                    idea = menu.adopt(idea);
                    menu.forget_trials();
                }
                if wants_partners {
                    place_of(&mut menu.partners, idea);
                }
            }
        });
    }

    /// Each side takes up the lists that lose least to the other's best reply, among their earlier lists and their
    /// gambits. Otherwise whoever changed last would have the last word.
    pub fn settle(&mut self, turns: u64) {
        if !self.both_sides_learn() {
            return;
        }
        let latest: Vec<Rules> = self.menus.iter().map(Menu::rules).collect();
        let mut entries = vec![latest.clone()];
        entries.extend(self.history.iter().skip(2).rev().cloned());
        for (team, menu) in self.menus.iter().enumerate() {
            entries.extend(menu.gambits(self.setup).into_iter().map(|rules| {
                let mut entry = latest.clone();
                entry[team] = rules;
                entry
            }));
        }
        let (mut pool, mut sources) = (Pool::default(), [Vec::new(), Vec::new()]);
        for (side, entry) in (0..2).flat_map(|side| entries.iter().map(move |entry| (side, entry))) {
            let lineup =
                side_of(self.setup, side).map(|who| self.menu_of(who).whole(&entry[self.team_of[who]]));
            if place_of(&mut pool[side], lineup.collect()) == sources[side].len() {
                sources[side].push(entry);
            }
        }
        let seed = self.new_seed();
        let picks =
            Matrix::new(self.setup, &pool, seed, turns, self.monitor).settle([0, 0], Against::BestReply);
        for (sheet, &team) in self.setup.sheets.iter().zip(&self.team_of) {
            self.menus[team].adopt(sources[sheet.side][picks[sheet.side]][team].clone());
        }
    }
}
