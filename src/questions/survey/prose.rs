//! A survey in sentences. Each claim holds for the whole of its interval, and all intervals hold at once.

use std::cmp::Ordering;

use indexmap::IndexMap;

use super::findings::{Findings, Swing};
use super::rated::Rated;
use crate::report::words;
use crate::stats::{Confidence, End, Estimate, Figure, Order, Slice};

/// A score this near to a half is fair.
pub const FAIR: f64 = 0.05;
/// A move whose whole interval lies this near to no change is worth nothing.
const NEGLIGIBLE: f64 = 0.005;
/// A longer run of numbers is given by its ends.
const MOST_LISTED: usize = 3;
/// Of a larger cast, the best and the worst get a sentence.
const MOST_DESCRIBED: usize = 8;
/// That get a sentence in a duel.
const MOST_AXES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Standing {
    Strongest,
    Strong,
    /// Above a half, and perhaps fair.
    Above,
    Fair,
    Below,
    Weak,
    Weakest,
    Unclear,
}

impl Standing {
    fn of(side: usize, scores: &[Figure], confidence: Confidence) -> Standing {
        let Some(Estimate { low, high, .. }) = scores[side].estimate_at(confidence) else {
            return Standing::Unclear;
        };
        let leads_all = |is_sure: fn(Estimate) -> bool| {
            let mut others = scores.iter().enumerate().filter(|(other, _)| *other != side);
            scores.len() > 2
                && others
                    .all(|(_, other)| scores[side].minus(other).estimate_at(confidence).is_some_and(is_sure))
        };
        match (low - 0.5, high - 0.5) {
            (low, high) if low >= -FAIR && high <= FAIR => Standing::Fair,
            (low, _) if low > 0.0 && leads_all(|lead| lead.low > 0.0) => Standing::Strongest,
            (low, _) if low > FAIR => Standing::Strong,
            (low, _) if low > 0.0 => Standing::Above,
            (_, high) if high < 0.0 && leads_all(|lead| lead.high < 0.0) => Standing::Weakest,
            (_, high) if high < -FAIR => Standing::Weak,
            (_, high) if high < 0.0 => Standing::Below,
            _ => Standing::Unclear,
        }
    }

    /// Which way it is from fair, if that is known.
    fn way(self) -> Option<Ordering> {
        match self {
            Standing::Strongest | Standing::Strong | Standing::Above => Some(Ordering::Greater),
            Standing::Fair => Some(Ordering::Equal),
            Standing::Below | Standing::Weak | Standing::Weakest => Some(Ordering::Less),
            Standing::Unclear => None,
        }
    }

    /// To follow "is".
    fn words(self, is_duel: bool) -> &'static str {
        match self {
            Standing::Strongest => "the strongest",
            Standing::Strong if is_duel => "ahead",
            Standing::Strong => "strong",
            Standing::Above => "above even",
            Standing::Fair if is_duel => "evenly matched",
            Standing::Fair => "fair",
            Standing::Below => "below even",
            Standing::Weak if is_duel => "behind",
            Standing::Weak => "weak",
            Standing::Weakest => "the weakest",
            Standing::Unclear => "too close to call",
        }
    }
}

impl Findings<'_> {
    fn standing(&self, side: usize, slice: Option<Slice>) -> Standing {
        let claims = self.ranked().len() * self.slices().count();
        Standing::of(side, self.scores_in(slice), Confidence::corrected_for(claims))
    }

    pub fn standing_words(&self, side: usize) -> &'static str {
        self.standing(side, None).words(self.survey.is_duel())
    }

    /// `Over 36 situations, Karate is the strongest (58.1% ± 0.2) and Judo is the weakest (44.0% ± 0.2).`
    pub fn headline(&self) -> String {
        let (ranked, over) = (self.ranked(), self.situations().extent());
        let stands = |side: usize| {
            format!(
                "{} is {} ({})",
                self.name(side),
                self.standing_words(side),
                scores_text(&[&self.overall[side]])
            )
        };
        let is_fair = |&side: &usize| self.standing(side, None) == Standing::Fair;
        match ranked[..] {
            [only]
                if self.situations().touches(&format!("fighters.{}.name", self.scenario().sides[1].id)) =>
            {
                format!("Over {over}, {} against its opponents.", stands(only))
            }
            [only] => format!("Over {over}, {} against {}.", stands(only), self.name(1)),
            [best, ref rest @ ..] if !is_fair(&best) && rest.iter().all(is_fair) => {
                format!("Over {over}, {}, and the rest are fair on average.", stands(best))
            }
            [ref rest @ .., worst] if !is_fair(&worst) && rest.iter().all(is_fair) => {
                format!("Over {over}, {}, and the rest are fair on average.", stands(worst))
            }
            [best, .., worst] if !ranked.iter().all(is_fair) => {
                format!("Over {over}, {} and {}.", stands(best), stands(worst))
            }
            _ => {
                let scores = scores_text(&self.overall.iter().collect::<Vec<_>>());
                format!("Over {over}, all {} are fair on average ({scores}).", ranked.len())
            }
        }
    }

    /// `What decides most is BODY, which moves Karate's score by 31.2 ± 0.9 points.`
    pub fn decider(&self, swings: &[Swing]) -> Option<String> {
        let (top, label) =
            (swings.first()?, |swing: &Swing| self.situations().axes[swing.axis].label.clone());
        let moves = format!("moves {}'s score by {} points", self.name(top.side), points(top.size));
        let rivals: Vec<String> =
            swings.iter().filter(|swing| swing.size.high >= top.size.low).map(label).collect();
        Some(match rivals.len() {
            _ if swings.iter().all(|swing| swing.size.low <= 0.0) => "No axis surely moves a score.".into(),
            _ if swings.len() == 1 => format!("Its one axis, {}, {moves}.", label(top)),
            1 => format!("What decides most is {}, which {moves}.", label(top)),
            all if all == swings.len() => {
                format!("No axis surely decides more than the rest: {} {moves}.", label(top))
            }
            _ => format!("What decides most is among {}: {} {moves}.", words::list(rivals), label(top)),
        })
    }

    /// One for each side.
    pub fn sentences(&self) -> Vec<String> {
        let mut sides = self.ranked();
        if sides.len() > MOST_DESCRIBED {
            sides.drain(MOST_DESCRIBED / 2..sides.len() - MOST_DESCRIBED / 2);
        }
        sides.into_iter().flat_map(|side| self.describe(side)).collect()
    }

    /// By the axes that take it into or out of what is fair: in a cast, only the one that moves it most.
    pub fn describe(&self, side: usize) -> Vec<String> {
        let groups = |axis: usize| {
            let mut groups: IndexMap<Standing, Vec<usize>> = IndexMap::new();
            for (case, _) in self.along(axis, side) {
                groups.entry(self.standing(side, Some(Slice { axis, case }))).or_default().push(case);
            }
            // The charts show the cases of which nothing is sure.
            if groups.len() > 1 {
                groups.shift_remove(&Standing::Unclear);
            }
            (axis, groups)
        };
        let mut axes: Vec<_> = (0..self.by_case.len()).map(groups).collect();
        axes.greatest_first(|&(axis, _)| self.span(axis, side));
        let (name, is_duel) = (self.name(side), self.survey.is_duel());
        let all: Vec<Standing> = axes.iter().flat_map(|(_, groups)| groups.keys().copied()).collect();
        let is_whole = |(axis, groups): &(usize, IndexMap<Standing, Vec<usize>>)| {
            groups.values().flatten().count() == self.along(*axis, side).count()
        };
        if all.iter().all(|standing| *standing == all[0]) && axes.iter().all(is_whole) {
            let scores: Vec<&Figure> =
                axes.iter().flat_map(|(axis, _)| self.along(*axis, side).map(|(_, score)| score)).collect();
            let sentence = || {
                format!(
                    "{name} is {} in every case of every axis ({}).",
                    all[0].words(is_duel),
                    scores_text(&scores)
                )
            };
            return (scores.len() > axes.len()).then(sentence).into_iter().collect();
        }
        let sentence = |(axis, groups): &(usize, IndexMap<Standing, Vec<usize>>)| {
            let clause = |(standing, cases): (&Standing, &Vec<usize>)| {
                let scores: Vec<&Figure> =
                    cases.iter().map(|&case| &self.by_case[*axis][case][side]).collect();
                format!(
                    "{} {} ({})",
                    standing.words(is_duel),
                    self.condition(*axis, cases),
                    scores_text(&scores)
                )
            };
            let clauses: Vec<String> = groups.iter().map(clause).collect();
            let (last, rest) = clauses.split_last().unzip();
            let rest: String = rest.unwrap_or_default().iter().map(|clause| format!("{clause}, ")).collect();
            format!(
                "{name} is {rest}{}{}.",
                if rest.is_empty() { "" } else { "and " },
                last.map_or("", |last| last)
            )
        };
        let turns = |groups: &IndexMap<Standing, _>| {
            groups.keys().any(|each| Some(each.way()) != groups.keys().next().map(|it| it.way()))
        };
        let telling =
            axes.iter().filter(|(_, groups)| turns(groups)).take(if is_duel { MOST_AXES } else { 1 });
        let telling: Vec<String> = telling.map(sentence).collect();
        if telling.is_empty() { vec![sentence(&axes[0])] } else { telling }
    }

    /// `at BODY 6 and 8`, `when armor is none or kevlar`
    fn condition(&self, axis: usize, cases: &[usize]) -> String {
        let axis = &self.situations().axes[axis];
        let name = |&case: &usize| words::short(&axis.cases[case].name);
        if !axis.is_scale {
            return format!(
                "when {} is {}",
                axis.label,
                cases.iter().map(name).collect::<Vec<_>>().join(" or ")
            );
        }
        let runs = cases.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, .., last] if run.len() > MOST_LISTED => {
                vec![format!("{} to {}", name(first), name(last))]
            }
            _ => run.iter().map(name).collect(),
        });
        format!("at {} {}", axis.label, words::list(runs))
    }

    /// How many situations are surely fair for everyone, and how many surely are not.
    pub fn fairness(&self) -> Option<String> {
        let (valid, sides) = (&self.situations().valid, self.ranked());
        let confidence = Confidence::corrected_for(valid.len() * sides.len());
        let (mut fair, mut unfair) = (0, 0);
        for &situation in valid {
            let scores =
                sides.iter().filter_map(|&side| self.score(situation, side)?.estimate_at(confidence));
            let scores: Vec<Estimate> = scores.collect();
            fair +=
                usize::from(scores.iter().all(|score| score.low >= 0.5 - FAIR && score.high <= 0.5 + FAIR));
            unfair +=
                usize::from(scores.iter().any(|score| score.high < 0.5 - FAIR || score.low > 0.5 + FAIR));
        }
        let [unfair_to, fair_to] =
            if self.survey.is_duel() { ["uneven", "even"] } else { ["unfair to someone", "fair to all"] };
        let counts =
            [(unfair, unfair_to), (fair, fair_to), (valid.len() - fair - unfair, "too close to call")];
        if let Some((all @ 2.., what)) = counts.into_iter().find(|(count, _)| *count == valid.len()) {
            return Some(format!("All {all} situations are {what}."));
        }
        let counts = counts.into_iter().filter(|(count, _)| *count > 0);
        let counts =
            counts.map(|(count, what)| format!("{count} {} {what}", if count == 1 { "is" } else { "are" }));
        (valid.len() > 1).then(|| format!("Of the {} situations, {}.", valid.len(), words::list(counts)))
    }
}

/// About the moves at their own DVs: the one that is worth most, and those that are worth nothing.
pub fn about_moves(rated: &[Rated]) -> Vec<String> {
    let (own, untried): (Vec<&Rated>, Vec<&Rated>) =
        rated.iter().filter(|each| each.trial.is_own).partition(|each| each.success.is_some());
    let untried = words::list(untried.iter().map(|each| &each.trial.label.name));
    let untried = (!untried.is_empty()).then(|| format!("Never tried in any situation: {untried}."));
    let confidence = Confidence::corrected_for(own.len());
    let those = |is_so: fn(Estimate) -> bool| {
        let found = own.iter().filter(|each| each.worth.estimate_at(confidence).is_some_and(is_so));
        Some(words::list(found.map(|each| &each.trial.label.name))).filter(|names| !names.is_empty())
    };
    let best =
        End::Greatest.pick(own.iter().map(|each| each.worth.value().unwrap_or(f64::NAN))).and_then(|place| {
            let (best, is_sure) =
                (own[place], |gap: &Figure| gap.estimate_at(confidence).is_some_and(|gap| gap.low > 0.0));
            let leads = own.len() > 1
                && own
                    .iter()
                    .enumerate()
                    .all(|(at, other)| at == place || is_sure(&best.worth.minus(&other.worth)));
            let (name, worth) = (&best.trial.label.name, words::points(best.worth.estimate()?));
            is_sure(&best.worth).then(|| {
                format!(
                    "{name} is worth {}{worth} points to those who know it.",
                    if leads { "most: " } else { "" }
                )
            })
        });
    let idle = those(|worth| worth.low >= -NEGLIGIBLE && worth.high <= NEGLIGIBLE);
    let traps = those(|worth| worth.high < -NEGLIGIBLE);
    let idle = idle.map(|names| format!("Worth under half a point over the range: {names}."));
    [
        best,
        most_moved_by_dv(rated),
        idle,
        traps.map(|names| format!("Their owners do better without: {names}.")),
        untried,
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The move whose worth changes most at another DV, if any surely does.
fn most_moved_by_dv(rated: &[Rated]) -> Option<String> {
    let others: Vec<&Rated> = rated.iter().filter(|each| !each.trial.is_own).collect();
    let change = |other: &Rated| {
        let own = rated.iter().find(|each| each.trial.is_own && each.trial.label == other.trial.label)?;
        let change = other.worth.minus(&own.worth).estimate_at(Confidence::corrected_for(others.len()))?;
        let (name, dv, own_dv) = (&other.trial.label.name, other.trial.dv?, own.trial.dv?);
        let (by, size) = (words::points(change), change.value.abs());
        let sentence = format!(
            "The DV matters to {name}: at {dv} in place of {own_dv}, its worth changes by {by} points."
        );
        (!change.contains(0.0) && size > NEGLIGIBLE).then_some((size, sentence))
    };
    let (_, sentence) = others.iter().filter_map(|other| change(other)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(sentence)
}

/// `31.2 ± 0.9`
pub fn points(size: Estimate) -> String {
    words::points(size).replace('+', "")
}

/// One score with its interval, or whole percentages that take in the intervals of several.
fn scores_text(scores: &[&Figure]) -> String {
    let all: Vec<Estimate> = scores.iter().filter_map(|score| score.estimate()).collect();
    if let [only] = all[..] {
        return words::rate(only);
    }
    let low = all.iter().map(|score| score.low).fold(1.0, f64::min);
    let high = all.iter().map(|score| score.high).fold(0.0, f64::max);
    format!("{}% to {}%", (low * 100.0).floor(), (high * 100.0).ceil())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Counts;

    #[test]
    fn a_standing_needs_the_whole_interval() {
        let standings = |shares: &[f64], duels: u64| -> Vec<Standing> {
            let lanes = |count: u64| Counts::from_fn(|_| count);
            let scores: Vec<Figure> = shares
                .iter()
                .map(|share| Figure::rate(&lanes((share * duels as f64) as u64), &lanes(duels)))
                .collect();
            (0..shares.len()).map(|side| Standing::of(side, &scores, Confidence::USUAL)).collect()
        };
        use Standing::*;
        assert_eq!(standings(&[0.7, 0.6, 0.52, 0.4, 0.3], 1000), [Strongest, Strong, Fair, Weak, Weakest]);
        assert_eq!(
            standings(&[0.6, 0.6, 0.55, 0.45, 0.4, 0.4], 100),
            [Strong, Strong, Above, Below, Weak, Weak]
        );
        assert_eq!(standings(&[0.5, 0.5], 2), [Unclear; 2]);
    }
}
