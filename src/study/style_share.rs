//! Whether a result is about a style: a martial artist may win with a sword, and never strike.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::report::words;
use crate::rules::{Action, Attack, Counted, Maneuver, Matchup, Setup, Skill, Style, System, Technique};
use crate::scenario::Scenario;
use crate::sim::{Results, Tally};
use crate::stats::{Counts, Estimate, Figure, LANES};
use crate::study::variants::remarks::some_of;

/// Below this share, a fighter's result is mostly about something else.
const LITTLE: f64 = 0.5;

/// By fighter. One that has no style counts nothing.
#[derive(Clone, Debug)]
pub struct StyleShares(Vec<Actions>);

#[derive(Clone, Copy, Debug)]
struct Actions {
    of_style: Counts,
    all: Counts,
}

/// One fighter's, by lane, as a shard has them.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    of_style: Vec<u64>,
    all: Vec<u64>,
}

/// Getting up or reloading is no choice of how to fight.
fn is_fighting(action: Action) -> bool {
    use Maneuver::{Choke, Escape, Grab, Snatch, Throw};
    let Action::Other(maneuver) = action else { return true };
    matches!(maneuver, Grab | Snatch | Escape | Choke | Throw)
}

fn is_of_style(setup: &Setup, action: Action) -> bool {
    action.techniques().any(|technique| match technique {
        Technique::Attack(attack) => attack == Attack::Strike,
        Technique::Move(id) => match setup.moves[id].style {
            Style::Any => true,
            Style::Of(skill) => setup.sheets[0].is_style(skill),
        },
    })
}

impl StyleShares {
    /// Of no duels.
    pub fn new(fighters: usize) -> Self {
        StyleShares(vec![Actions { of_style: Counts::ZERO, all: Counts::ZERO }; fighters])
    }

    pub fn of_duels(matchup: &Matchup, tally: &Tally) -> Self {
        let mut shares = StyleShares::new(matchup.fighters());
        shares.add(matchup.setup(), &Results::of(matchup, tally), 0..matchup.fighters());
        shares
    }

    /// `places` are those that the duel's fighters have here.
    pub fn add(&mut self, setup: &Setup, results: &Results, places: impl Iterator<Item = usize>) {
        for ((who, sheet), place) in setup.sheets.iter().enumerate().zip(places) {
            if setup.system == System::Aif || sheet.level(Style::Any) == 0 {
                continue;
            }
            let own = &mut self.0[place];
            for (line, tactic) in sheet.tactics.iter().enumerate().filter(|(_, it)| is_fighting(it.action)) {
                let taken = results.times(who, Counted::Tactic(line));
                own.all = own.all + taken;
                if is_of_style(setup, tactic.action) {
                    own.of_style = own.of_style + taken;
                }
            }
        }
    }

    /// `None` if it has no style, or never fought.
    pub fn of(&self, fighter: usize) -> Option<Estimate> {
        let Actions { of_style, all } = &self.0[fighter];
        Figure::share(of_style, all).estimate()
    }

    /// Each fighter that has a share, with it.
    pub fn each(&self) -> impl Iterator<Item = (usize, Estimate)> {
        (0..self.0.len()).filter_map(|who| Some((who, self.of(who)?)))
    }

    /// `Actions in its style: Mei 71.0% ± 0.1; Kenji 64.2% ± 0.1.`
    pub fn sentence(&self, scenario: &Scenario) -> Option<String> {
        let each =
            self.each().map(|(who, share)| format!("{} {}", scenario.fighters[who].name, words::rate(share)));
        let each: Vec<String> = each.collect();
        (!each.is_empty()).then(|| format!("Actions in its style: {}.", some_of(&each)))
    }

    pub fn warning(&self, scenario: &Scenario) -> Option<String> {
        let little = || self.each().filter(|(_, share)| share.high < LITTLE);
        let spent = little().map(|(who, share)| {
            let name = &scenario.fighters[who].name;
            format!("{name} spent {} of its Actions on {}", words::rate(share), styles(scenario, who))
        });
        let spent: Vec<String> = spent.collect();
        let is_armed = little().any(|(who, _)| !scenario.setup.sheets[who].weapons.is_empty());
        let disarm = if is_armed { "take away the fighter's weapon, or " } else { "" };
        (!spent.is_empty()).then(|| {
            format!(
                "this says little about a style that is hardly played: {}. To test the style, {disarm}write tactics \
                 that use the style.",
                some_of(&spent)
            )
        })
    }

    pub fn json(&self, scenario: &Scenario) -> (&'static str, Json) {
        let row = |(who, share): (usize, Estimate)| json!({ "fighter": scenario.fighters[who].id, "share": share.value, "low": share.low, "high": share.high });
        ("style_shares", self.each().map(row).collect())
    }

    pub fn stored(&self) -> Vec<Stored> {
        let stored =
            |own: &Actions| Stored { of_style: own.of_style.lanes().to_vec(), all: own.all.lanes().to_vec() };
        self.0.iter().map(stored).collect()
    }

    /// Adds other duels of the same cast, unless these cannot be its counts. Older shards have none.
    pub fn merge_stored(&mut self, stored: &[Stored]) -> Option<()> {
        const MOST_IN_LANE: u64 = u64::MAX / LANES as u64;
        (stored.is_empty() || stored.len() == self.0.len()).then_some(())?;
        for (own, Stored { of_style, all }) in self.0.iter_mut().zip(stored) {
            let fits = |lane: usize| {
                of_style[lane] <= all[lane] && all[lane] <= MOST_IN_LANE - own.all.lanes()[lane]
            };
            (of_style.len() == LANES && all.len() == LANES && (0..LANES).all(fits)).then_some(())?;
            own.of_style = own.of_style + Counts::from_fn(|lane| of_style[lane]);
            own.all = own.all + Counts::from_fn(|lane| all[lane]);
        }
        Some(())
    }
}

/// `Karate`, or `Judo and Karate`. A survey may give it one only in its situations.
fn styles(scenario: &Scenario, who: usize) -> String {
    let levels = scenario.skills.iter().zip(&scenario.setup.sheets[who].skills).skip(Skill::FIRST_STYLE.0);
    let styles = words::list(levels.filter(|(_, level)| **level > 0).map(|(style, _)| &style.name));
    if styles.is_empty() { "its style".into() } else { styles }
}
