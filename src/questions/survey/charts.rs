//! A survey's four pictures.

use super::DATA;
use super::findings::{Findings, Swing};
use super::holds::Subject;
use super::prose::FAIR;
use super::rated::Rated;
use crate::report::chart::{Axis, Bars, Chart, Colour, Lines, Mark, Multiples};
use crate::report::words;
use crate::stats::{End, Estimate};

impl Findings<'_> {
    fn chart(&self, name: &str, finding: &str, duels: u64) -> Chart {
        let (title, extent) = (&self.scenario().title, self.situations().extent());
        let each = if self.survey.is_duel() { "" } else { " a pair" };
        let subtitle = format!(
            "{title}. {extent}, {}{each} in each, with 95% intervals.",
            words::counted(duels, "duel")
        );
        Chart::new(name, finding.trim_end_matches('.')).subtitle(subtitle)
    }

    fn colour(&self, side: usize) -> Colour {
        Colour::Fighter(self.scenario().sides[side].fighters[0])
    }

    fn score_axis(&self) -> Axis {
        Axis::percent(if self.survey.is_duel() {
            format!("{}'s score", self.name(0))
        } else {
            "Score".into()
        })
    }

    /// A plot with an axis's cases along the bottom, and no lines yet.
    fn by_cases(&self, axis: usize, y: Axis) -> (String, Lines) {
        let axis = &self.situations().axes[axis];
        let mut lines = Lines::new("", y);
        lines.categories = axis.cases.iter().map(|case| case.name.replace('_', " ")).collect();
        lines.joined = axis.is_scale;
        (format!("By {}", axis.label), lines)
    }

    /// `swings` say which axes to show, and in what order.
    pub fn survey_chart(&self, finding: &str, swings: &[Swing]) -> Chart {
        let fair = |label: &str| vec![Mark::band(0.5 - FAIR, 0.5 + FAIR, label)];
        let mut strips = Bars { marks: fair("fair"), ..Bars::new(self.score_axis()) };
        for side in self.ranked() {
            let scores =
                self.situations().valid.iter().filter_map(|&situation| self.score(situation, side)?.value());
            if let Some(overall) = self.overall[side].estimate() {
                strips.strip(self.name(side), self.colour(side), overall, scores);
            }
        }
        let panel = |&Swing { axis, .. }: &Swing| {
            let (heading, mut lines) = self.by_cases(axis, self.score_axis());
            lines.y_marks = fair("");
            for side in self.ranked() {
                let points =
                    self.along(axis, side).filter_map(|(case, score)| Some((case as f64, score.estimate()?)));
                lines.line(self.name(side), self.colour(side), points);
            }
            (heading, lines)
        };
        let chart = self
            .chart(DATA[0], finding, self.scenario().duels)
            .panel("Over the whole range, with a dot for each situation", strips);
        if swings.is_empty() {
            chart
        } else {
            chart.plot(Multiples { panels: swings.iter().map(panel).collect() })
        }
    }

    pub fn situations_chart(&self, finding: &str, swings: &[Swing]) -> Chart {
        let mut axes = Bars::new(Axis::points("The most that it moves a score, in percentage points"));
        for Swing { axis, side, size } in swings {
            let whose =
                if self.survey.is_duel() { String::new() } else { format!(" ({})", self.name(*side)) };
            axes.bar(format!("{}{whose}", self.situations().axes[*axis].label), self.colour(*side), *size);
        }
        let mut ends = Bars { marks: vec![Mark::at(0.5, "even")], ..Bars::new(self.score_axis()) };
        for side in self.ranked() {
            for extreme in [End::Greatest, End::Least].into_iter().filter_map(|end| self.extreme(side, end)) {
                let cases =
                    self.situations().cases(extreme.situation).map(|case| case.name.replace('_', " "));
                ends.bar_in(
                    self.name(side),
                    cases.collect::<Vec<_>>().join(", "),
                    self.colour(side),
                    extreme.score,
                );
            }
        }
        let labels = words::list(self.situations().axes.iter().map(|axis| &axis.label));
        (self.chart(DATA[1], finding, self.scenario().duels).panel("Which axes decide most", axes))
            .panel(format!("The best and the worst situation, by {labels}"), ends)
    }

    pub fn moves_chart(&self, finding: &str, rated: &[Rated]) -> Chart {
        let bars = |axis: Axis, of: fn(&Rated) -> Option<Estimate>| {
            let mut bars = Bars::new(axis);
            bars.legend =
                vec![("As written".into(), Colour::Category(0)), ("At another DV".into(), Colour::Neutral)];
            for each @ Rated { trial, .. } in rated.iter().filter(|each| each.success.is_some()) {
                let label =
                    trial.dv.map_or(trial.label.name.clone(), |dv| format!("{}, DV {dv}", trial.label.name));
                let colour = if trial.is_own { Colour::Category(0) } else { Colour::Neutral };
                of(each).into_iter().for_each(|value| bars.bar(&label, colour, value));
            }
            bars
        };
        let worth = bars(Axis::points("Score with it less score without, in percentage points"), |each| {
            each.worth.estimate()
        });
        (self.chart(DATA[2], finding, self.survey.trial_duels()).panel("What it is worth", worth)).panel(
            "How often it works, when it is tried",
            bars(Axis::percent("Successes"), |each| each.success),
        )
    }

    /// The subjects come the commonest first, each with what to call it.
    pub fn holds_chart(&self, finding: &str, subjects: &[(String, &Subject)]) -> Chart {
        let panel = |axis: usize| {
            let (heading, mut lines) = self.by_cases(axis, Axis::number("Mean turns"));
            let weighings: Vec<_> = self
                .situations()
                .slices(axis)
                .map(|slice| self.situations().design.weighing(Some(slice)))
                .collect();
            for (name, subject) in subjects {
                let means = weighings.iter().map(|weighing| self.pooled(weighing, subject).mean_turns());
                // A handful of restraints would set the scale for all.
                let telling = means.enumerate().filter_map(|(case, mean)| {
                    Some((case as f64, mean.filter(|mean| mean.margin() <= mean.value.max(1.0))?))
                });
                let victim = self.scenario().fighter(&subject.victim);
                lines.line(name, victim.map_or(Colour::Neutral, Colour::Fighter), telling);
            }
            (heading, lines)
        };
        let mut axes: Vec<usize> =
            (0..self.by_case.len()).filter(|&axis| self.by_case[axis].len() > 1).collect();
        axes.extend(axes.is_empty().then_some(0));
        self.chart(DATA[3], finding, self.scenario().duels)
            .plot(Multiples { panels: axes.into_iter().map(panel).collect() })
    }
}
