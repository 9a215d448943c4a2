//! The flags that say where a report goes.

use std::path::{Path, PathBuf};

use super::Error;
use crate::report::folder;
use crate::study::shard::Part;
use crate::study::summary;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct OutputArgs {
    /// The folder for the report [default: reports/<scenario>, and a folder in it for each command but run]
    #[arg(long, value_name = "DIR", display_order = 850)]
    pub out: Option<PathBuf>,
    /// Write only CSV and JSON: no charts, report.html or report.md
    #[arg(long, display_order = 850)]
    pub no_charts: bool,
    /// Print summary.json in place of the summary
    #[arg(long, display_order = 850)]
    pub json: bool,
}

/// A report's folder, and the flags that say what to write there and what to print.
#[derive(Clone, Debug)]
pub struct Destination {
    pub dir: PathBuf,
    pub output: OutputArgs,
}

impl OutputArgs {
    /// For this command's report on the scenario with this stem.
    pub fn destination(&self, stem: &str, command: &str) -> Destination {
        let own = Path::new("reports").join(stem);
        self.in_folder(
            self.out.clone().unwrap_or_else(|| if command == "run" { own } else { own.join(command) }),
        )
    }

    pub fn in_folder(&self, dir: impl Into<PathBuf>) -> Destination {
        Destination { dir: dir.into(), output: self.clone() }
    }
}

impl Destination {
    /// Fails now, not after a long run, if the folder cannot take a report with these CSV files and charts, which
    /// are named without their extensions.
    pub fn for_report(self, data: &[&str], charts: &[&str]) -> Result<Self, Error> {
        let mut names: Vec<String> = data.iter().map(|name| format!("{name}.csv")).collect();
        names.push(summary::FILE.into());
        if !self.output.no_charts {
            names.extend(charts.iter().flat_map(|name| [format!("{name}.svg"), format!("{name}.png")]));
            names.extend(["report.html", "report.md"].map(String::from));
        }
        self.for_files(&names.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// As [`Self::for_report`], or for this part's shard if there is one.
    pub fn for_part(self, part: Option<Part>, data: &[&str], charts: &[&str]) -> Result<Self, Error> {
        match part {
            Some(part) => self.for_files(&[&part.file_name()]),
            None => self.for_report(data, charts),
        }
    }

    pub fn for_files(self, names: &[&str]) -> Result<Self, Error> {
        folder::check(&self.dir, names)?;
        Ok(self)
    }
}
