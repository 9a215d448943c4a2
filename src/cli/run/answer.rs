//! What came of a run, as an answer to deliver.

use crate::cli::answer::PARTIAL;
use crate::cli::output::Destination;
use crate::cli::{Answer, Error, Status};
use crate::questions::run::Played;
use crate::report::{Block, words};
use crate::study::metric::Metric;
use crate::study::summary;

/// The folder, within a report's, for a run that failed against that very report.
const DRIFTED: &str = "drifted";

pub fn of(played: Played, mut to: Destination) -> Result<Answer, Error> {
    Ok(match played {
        Played::Whole(run) => {
            let status = if run.is_unmet() { Status::Unmet } else { Status::Done };
            let mut report = run.report();
            // A whole report would replace the one, and remove the other.
            let at_risk = [to.dir.clone(), to.dir.join(PARTIAL)].map(|dir| dir.join(summary::FILE));
            if run.failed_baseline().is_some_and(|old| at_risk.iter().any(|file| old.is_from(file))) {
                to.dir.push(DRIFTED);
                report.terminal(Block::warning(format!(
                    "the baseline is kept, and this report goes to {}. To accept the change, run without --baseline.",
                    to.dir.display()
                )));
            }
            Answer::new(report, to)
                .with_status(status)
                .with_complaints(run.judgement().complaints())
                .with_metrics(move || Metric::every_of_duels(&run.contest.scenario, &run.tally))
        }
        Played::Partial(run) => Answer::partial(run.partial_report(), to),
        Played::Shard(part, file) => Answer::shard(part, file, to),
        Played::Nothing => return Err(Error::Interrupted),
    })
}

/// A warning that is no part of the report, which is the same as that of a plain run of so many duels.
pub fn imprecision(played: &Played) -> Option<String> {
    let Played::Whole(run) = played else { return None };
    let (stem, duels) = (&run.contest.scenario.stem, words::counted(run.contest.scenario.duels, "duel"));
    run.is_imprecise.then(|| format!("{stem} did not reach that --precision in {duels}. Raise --duels."))
}
