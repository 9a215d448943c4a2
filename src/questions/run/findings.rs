//! What a run found, in plain words.

use super::Run;
use crate::report::words;
use crate::rules::{Counted, System};
use crate::scenario::Authorship;
use crate::stats::Figure;
use crate::study::labels;
use crate::study::replay::wins;

/// With this share of draws, the round limit is hiding more than the intervals do.
const MANY_DRAWS: f64 = 0.01;

impl Run {
    pub(super) fn verdict(&self) -> String {
        let scenario = self.scenario();
        let (duels, draws) = (words::counted(scenario.duels, "duel"), self.win_rate(None));
        if draws.value == 1.0 {
            return format!("Nobody wins in {duels}: the round limit comes first.");
        }
        let (rate, ahead) = (|side: usize| self.headline_rate(side), self.ahead());
        let (leader, other) = (wins(scenario, ahead), self.winner_name(Some(1 - ahead)));
        let result = format!("{leader} {} of {duels}, against {} for {other}.", rate(ahead), rate(1 - ahead));
        match self.leader() {
            _ if draws.low > 0.5 => format!("Most duels are draws. {result}"),
            Some(_) => result,
            None => format!("{}: {result}", self.why_no_leader()),
        }
    }

    /// With its interval, unless other reasonable tactics move it by more than that could say.
    pub(super) fn headline_rate(&self, side: usize) -> String {
        let rate = self.win_rate(Some(side));
        self.lists().and_then(|lists| lists.rounded(side, rate.value)).unwrap_or_else(|| words::rate(rate))
    }

    pub(super) fn why_no_leader(&self) -> &'static str {
        if self.leader_with_these_lists().is_some() {
            "Who is ahead depends on tactics"
        } else {
            "Too close to call"
        }
    }

    /// The side that won more often, if only by luck.
    fn ahead(&self) -> usize {
        usize::from(self.win_rate(Some(1)).value > self.win_rate(Some(0)).value)
    }

    /// The side that surely wins more often than the other, with any reasonable default tactics.
    pub(super) fn leader(&self) -> Option<usize> {
        self.leader_with_these_lists()
            .filter(|&side| self.lists().is_none_or(|lists| lists.is_always_ahead(side)))
    }

    fn leader_with_these_lists(&self) -> Option<usize> {
        let [first, second] = [0, 1].map(|side| self.tally.wins(Some(side)));
        let share = Figure::rate(&first, &(first + second)).estimate()?;
        (!share.contains(0.5)).then_some(usize::from(share.value < 0.5))
    }

    pub(super) fn length_and_tactics(&self) -> String {
        let range = self
            .lists()
            .map(|lists| lists.sentence(self.scenario(), self.ahead(), self.win_rate(Some(self.ahead()))));
        format!(
            "A duel lasts {} rounds on average. {}{}",
            words::mean(self.mean_rounds()),
            labels::tactics(self.scenario()),
            range.map(|range| format!(" {range}")).unwrap_or_default()
        )
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let draws = self.win_rate(None);
        let limit = (draws.value >= MANY_DRAWS).then(|| {
            let rounds = words::counted(self.scenario().setup.max_rounds.into(), "round");
            format!("the limit of {rounds} ended {} of duels. Raise max_rounds, or look for a stalemate with `randori replay`.", words::rate(draws))
        });
        limit
            .into_iter()
            .chain((0..self.scenario().fighters.len()).filter_map(|who| self.idle_lines(who)))
            .collect()
    }

    /// Only of lines that the user wrote: default tactics have some for rare cases.
    fn idle_lines(&self, who: usize) -> Option<String> {
        let (scenario, fighter) = (self.scenario(), &self.scenario().fighters[who]);
        let idle = |key: &str, is_written: bool, lines: Vec<String>, counted: fn(usize) -> Counted| {
            let idle: Vec<String> = (lines.iter().enumerate())
                .filter(|&(index, _)| is_written && self.tally.times(who, counted(index)).total() == 0)
                .map(|(_, line)| format!("`{line}`"))
                .collect();
            (!idle.is_empty()).then(|| format!("{key} {}", words::list(idle)))
        };
        let has_openings = scenario.setup.system != System::Red && fighter.openings == Authorship::Written;
        let tactics = idle(
            "tactics",
            fighter.tactics == Authorship::Written,
            scenario.tactic_lines(who),
            Counted::Tactic,
        );
        let openings = idle("openings", has_openings, scenario.opening_lines(who), Counted::Opening);
        let lists: Vec<String> = tactics.into_iter().chain(openings).collect();
        (!lists.is_empty())
            .then(|| format!("these lines of {} never fired: {}.", fighter.name, lists.join("; ")))
    }
}
