//! What came of a run, as an answer to deliver.

use crate::cli::output::Destination;
use crate::cli::{Answer, Error, Status};
use crate::questions::run::Played;
use crate::report::words;

pub fn of(played: Played, to: Destination) -> Result<Answer, Error> {
    Ok(match played {
        Played::Whole(run) => {
            let status = if run.is_unmet() { Status::Unmet } else { Status::Done };
            Answer::new(run.report(), to).with_status(status).with_complaints(run.judgement().complaints())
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
