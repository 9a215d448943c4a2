//! Metrics over a range of play: the weighted mean, or with `worst.` or `best.` an extreme.

use super::{Format, Kind, Lasting, Metric};
use crate::rules::RestraintEnd;
use crate::scenario::{Origin, Problem, Scenario};
use crate::stats::{Design, End, Figure};

impl Metric {
    /// `worst` or `best` and the rest, if a name begins with either.
    fn split_extreme(name: &str) -> Option<(&'static str, &str)> {
        let (head, rest) = name.split_once('.')?;
        ["worst", "best"].into_iter().find(|word| head.trim().eq_ignore_ascii_case(word)).zip(Some(rest))
    }

    /// As [`Metric::parse`], where there is a range to have extremes.
    pub fn parse_over_range(
        name: &str,
        at: &Origin,
        scenario: &Scenario,
        format: Format,
    ) -> Result<Metric, Problem> {
        let Some((word, rest)) = Metric::split_extreme(name) else {
            return Metric::parse(name, at, scenario, format);
        };
        let plain = Metric::parse(rest, at, scenario, format)?;
        let (end, which) = if (word == "worst") == plain.is_bad() {
            (End::Greatest, "highest")
        } else {
            (End::Least, "lowest")
        };
        // A label begins with `the`, or with whose it is.
        let start =
            if plain.label.starts_with("the ") { Some(4) } else { plain.label.find("'s ").map(|at| at + 3) };
        let (whose, what) = plain.label.split_at(start.unwrap_or(0));
        let (id, label) = (format!("{word}.{}", plain.id), format!("{whose}{which} {what}"));
        Ok(Metric { id, label, colour: plain.colour, kind: Kind::Extreme(end, Box::new(plain)) })
    }

    /// Whether more of it is worse for the fighter that it names, or else for the game.
    fn is_bad(&self) -> bool {
        match self.kind {
            Kind::Restraint(.., lasting) => lasting != Lasting::Ended(RestraintEnd::Escaped),
            Kind::Spread | Kind::Rounds | Kind::WinRate(None) | Kind::OutRate(_) => true,
            _ => false,
        }
    }

    /// What it is in one situation.
    pub fn plain(&self) -> &Metric {
        if let Kind::Extreme(_, plain) = &self.kind { plain } else { self }
    }

    /// From its plain figure in each of the design's rows.
    pub fn over(&self, design: &Design, figure_of: impl Fn(usize) -> Option<Figure>) -> Figure {
        match self.kind {
            Kind::Extreme(end, _) => {
                Figure::extreme((0..design.rows.len()).filter_map(figure_of).collect(), end)
            }
            _ => design.weighing(None).mean(figure_of),
        }
    }
}
