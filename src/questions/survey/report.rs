//! A survey's page and terminal summary.

use serde_json::{Value as Json, json};

use super::findings::{Extreme, Findings, Swing};
use super::holds::Subject;
use super::moves::DUELS_TO_A_USE;
use super::prose::{self, FAIR};
use super::rated::{self, Rated};
use super::{NAME, Survey, Surveyed};
use crate::questions::run::USUAL_DVS;
use crate::report::{Block, Cell, Report, Table, words};
use crate::rules::Named;
use crate::scenario::Change;
use crate::stats::{End, Estimate};
use crate::study::expect::Judgement;
use crate::study::variants::remarks;
use crate::study::{background, has_open_lists, labels, summary};

const ROWS_ON_SCREEN: usize = 12;
/// Of a larger cast, only `summary.json` has every side's commands.
const MOST_COMMANDS: usize = 12;
const MOST_HOLDS_DRAWN: usize = 6;

const ENDS: [(End, &str); 2] = [(End::Greatest, "best"), (End::Least, "worst")];

impl Survey {
    /// `surveyed` has every valid situation.
    pub fn report(&self, surveyed: &Surveyed, judgement: &Judgement) -> Report {
        let found = Findings::new(self, surveyed);
        let (scenario, swings, rated, subjects) =
            (self.scenario(), found.swings(), found.rated(), found.subjects());
        let (headline, decider, sentences) = (found.headline(), found.decider(&swings), found.sentences());
        let verdict = [headline.clone()].into_iter().chain(decider.clone()).collect::<Vec<_>>().join(" ");
        let mut report = background::new_report(scenario, &verdict);
        report.both(Block::bullets(sentences.iter().cloned().chain(found.fairness())));
        if let Some(warning) =
            surveyed.styles(scenario.fighters.len()).and_then(|styles| styles.warning(scenario))
        {
            report.both(Block::warning(warning));
        }
        self.situations.add_caveats(&mut report);
        if has_open_lists(scenario) {
            report.both(Block::note(remarks::SEARCH_CAVEAT));
        }
        let most_moved = swings.first().and_then(|swing| found.describe(swing.side).into_iter().next());
        report.page(found.survey_chart(most_moved.as_ref().unwrap_or(&headline), &swings));
        report.terminal(found.standings(ROWS_ON_SCREEN)).page(found.standings(usize::MAX));
        report.both(Block::note(format!(
            "A score is the share of duels won, a draw counting a half; from {} to {} is fair. A case's is its mean over the other axes. {}",
            words::percent_to(0.5 - FAIR, 0),
            words::percent_to(0.5 + FAIR, 0),
            labels::tactics(scenario),
        )));
        found.add_cases(&mut report, &swings);
        if self.situations.valid.len() > 1 {
            report.page(Block::heading("The best and worst situations"));
            report.page(found.situations_chart(&decider.unwrap_or(headline), &swings));
            found.add_commands(&mut report);
        }
        found.add_moves(&mut report, &rated);
        found.add_holds(&mut report, &subjects);
        report.data = vec![
            found.survey_data(),
            found.situations_data(),
            rated::data(&rated),
            found.holds_data(&subjects),
        ];
        judgement.add_to(&mut report);

        let range = self.situations.add_range(&mut report);
        background::fighters(&mut report, scenario);
        background::rules(&mut report, scenario);
        report
            .page(Block::heading("What the model leaves out"))
            .page(Block::bullets(background::limits(scenario)));
        background::command(&mut report, &self.again().iter().map(String::as_str).collect::<Vec<_>>());
        let more = [
            range,
            ("sentences", sentences.into()),
            ("swings", found.swings_json(&swings)),
            ("extremes", found.extremes_json()),
        ];
        summary::attach(&mut report, scenario, more);
        report
    }

    fn again(&self) -> Vec<String> {
        let mut words = [vec![NAME.into()], self.situations.flags()].concat();
        if self.options.dvs != USUAL_DVS {
            words.push(format!(
                "--dv={}",
                self.options.dvs.iter().map(i32::to_string).collect::<Vec<_>>().join(",")
            ));
        }
        words.extend(self.options.strict.then(|| "--strict".into()));
        words
    }
}

impl Findings<'_> {
    fn standings(&self, rows: usize) -> Table {
        let mut table = Table::new(["Fighter", "Score", "On average", "At worst", "At best"]);
        let sides = if self.survey.is_duel() { self.sides().collect() } else { self.ranked() };
        for side in sides.into_iter().take(rows) {
            let [worst, best] =
                [End::Least, End::Greatest].map(|end| self.extreme(side, end).map(|it| Cell::rate(it.score)));
            let score = self.overall[side].estimate().map(Cell::rate);
            table.row([
                self.name(side).into(),
                score.into(),
                self.standing_words(side).into(),
                worst.into(),
                best.into(),
            ]);
        }
        table
    }

    fn add_cases(&self, report: &mut Report, swings: &[Swing]) {
        let mut sides = self.ranked();
        sides.truncate(ROWS_ON_SCREEN);
        let mut table = Table::new(["Case"].into_iter().chain(sides.iter().map(|&side| self.name(side))));
        for slice in swings.iter().flat_map(|swing| self.situations().slices(swing.axis)) {
            let scores =
                sides.iter().map(|&side| self.scores_in(Some(slice))[side].estimate().map(Cell::rate).into());
            table.row(
                [self.situations().axes[slice.axis].case_label(slice.case).into()].into_iter().chain(scores),
            );
        }
        let fits_screen = sides.len() <= 5 && self.slices().count() <= 2 * ROWS_ON_SCREEN;
        let add = if fits_screen { Report::both } else { Report::page };
        if !swings.is_empty() {
            add(report, Block::heading("Scores in each case"));
            add(report, table.into());
        }
    }

    fn add_commands(&self, report: &mut Report) {
        report.page(Block::note(
            "Run these in this report's folder. They play the same dice. Default tactics get a search of their own there, so a score may differ.",
        ));
        for side in self.ranked().into_iter().take(MOST_COMMANDS) {
            for (end, word) in ENDS {
                let Some(Extreme { situation, score }) = self.extreme(side, end) else { continue };
                let caption = format!(
                    "{}'s {word}, {}: {}",
                    self.name(side),
                    words::rate(score),
                    self.situations().label(situation)
                );
                report.page(Block::code(caption, self.commands(situation, side).join("\n")));
            }
        }
    }

    /// One command, unless the sides of a cast take different cases: then one for each of this side's duels.
    fn commands(&self, situation: usize, side: usize) -> Vec<String> {
        let (stage, sides) = (self.situations().stage(situation), &self.scenario().sides);
        let line = |command: &str, own: Vec<Change>, versus: Option<String>| {
            let changes = self.situations().changes(situation).into_iter().chain(own);
            let sets = changes.flat_map(|change| ["--set".into(), change.to_string()]);
            let versus = versus.into_iter().flat_map(|pair| ["--versus".into(), pair]);
            let words = [command, summary::FILE].map(String::from).into_iter().chain(versus).chain(sets);
            format!(
                "randori {} --out situation",
                words.map(|word| background::quoted(&word)).collect::<Vec<_>>().join(" ")
            )
        };
        if !self.survey.is_duel() && !stage.is_uneven() {
            return vec![line("tournament", Vec::new(), None)];
        }
        let own = stage.meetings().filter(|meeting| meeting.pair.contains(&side)).take(MOST_COMMANDS);
        own.map(|meeting| {
            let versus = meeting.pair.map(|side| sides[side].id.as_str()).join(",");
            line("run", stage.changes_for(meeting), (!self.survey.is_duel()).then_some(versus))
        })
        .collect()
    }

    fn add_moves(&self, report: &mut Report, rated: &[Rated]) {
        if rated.is_empty() {
            return;
        }
        let mut table = Table::new(["Move", "DV", "Works", "Uses a duel", "Worth", "Chosen"]);
        let is_ever_tried = |one: &&Rated| {
            rated.iter().any(|each| each.trial.label == one.trial.label && each.success.is_some())
        };
        for Rated { trial, success, uses, worth, chosen } in rated.iter().filter(is_ever_tried) {
            let dv = trial
                .dv
                .map(|dv| Cell::number(format!("{dv}{}", if trial.is_own { "*" } else { "" }), dv.into()));
            let is_used = success.is_some();
            table.row([
                (&trial.label.name).into(),
                dv.into(),
                success.map_or("never tried".into(), Cell::rate),
                uses.filter(|_| is_used).map(Cell::mean).into(),
                worth.estimate().filter(|_| is_used).map(Cell::points).into(),
                chosen.map(Cell::rate).into(),
            ]);
        }
        let sentences = prose::about_moves(rated);
        report.both(Block::heading("Special moves")).both(Block::bullets(&sentences));
        if rated.iter().all(|each| each.success.is_none()) {
            return;
        }
        let finding = sentences.first().map_or("What each special move is worth", |first| first);
        report.page(self.moves_chart(finding, rated));
        report.both(table).both(Block::note(format!(
            "* As written. Worth is the points of score that its owners lose without it. Chosen is the share of situations in which it is tried at least once in {DUELS_TO_A_USE} duels against some opponent."
        )));
    }

    fn add_holds(&self, report: &mut Report, subjects: &[Subject]) {
        let whole = self.situations().design.weighing(None);
        let begun = |subject: &Subject| self.pooled(&whole, subject).begun();
        let name = |subject: &Subject| match self.scenario().fighter(&subject.victim) {
            Some(victim) => labels::restraints(self.scenario(), subject.kind, victim),
            None => {
                let (first, rest) = subject.kind.id().split_at(1);
                format!("{}{rest}s on {}", first.to_uppercase(), subject.victim)
            }
        };
        let mut named: Vec<(String, &Subject)> =
            subjects.iter().map(|subject| (name(subject), subject)).collect();
        named.sort_by_cached_key(|(_, subject)| {
            std::cmp::Reverse(begun(subject).value().unwrap_or(0.0).to_bits())
        });
        let Some((commonest, subject)) = named.first() else { return };
        let mut table = Table::new(["Restraint", "In a duel", "Mean turns", "Escaped"]);
        for (name, subject) in &named {
            let pooled = self.pooled(&whole, subject);
            let [begun, turns] =
                [pooled.begun().estimate(), pooled.mean_turns()].map(|mean| mean.map(Cell::mean).into());
            table.row([name.into(), begun, turns, pooled.share_escaped().map(Cell::rate).into()]);
        }
        let turns = self.pooled(&whole, subject).mean_turns().map(words::mean).unwrap_or_default();
        let finding = format!("{commonest} lasted {turns} turns on average");
        report.both(Block::heading("How long holds lasted"));
        report.page(self.holds_chart(&finding, &named[..named.len().min(MOST_HOLDS_DRAWN)])).both(table);
    }

    fn swings_json(&self, swings: &[Swing]) -> Json {
        let each = |&Swing { axis, side, size: Estimate { value, low, high } }: &Swing| {
            let (axis, fighter) = (&self.situations().axes[axis].id, &self.scenario().sides[side].id);
            json!({ "axis": axis, "fighter": fighter, "swing": value, "low": low, "high": high })
        };
        swings.iter().map(each).collect()
    }

    fn extremes_json(&self) -> Json {
        let each = |side: usize, (end, word): (End, &str)| {
            let Extreme { situation, score: Estimate { value, low, high } } = self.extreme(side, end)?;
            let cases = self.situations().axes.iter().zip(self.situations().cases(situation));
            Some(json!({
                "fighter": self.scenario().sides[side].id,
                "end": word,
                "score": value,
                "low": low,
                "high": high,
                "situation": cases.map(|(axis, case)| (&axis.id, &*case.name)).collect::<Json>(),
                "commands": self.commands(situation, side),
            }))
        };
        self.sides().flat_map(|side| ENDS.into_iter().filter_map(move |end| each(side, end))).collect()
    }
}
