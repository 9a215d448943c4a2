//! Where a report goes: its folder, and the terminal.

use std::path::{Path, PathBuf};

use super::{Console, Error};
use crate::report::{Block, File, Report, folder, words};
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

impl OutputArgs {
    /// The folder for this command's report on the scenario with this stem.
    pub fn folder(&self, stem: &str, command: &str) -> PathBuf {
        let own = Path::new("reports").join(stem);
        self.out.clone().unwrap_or_else(|| if command == "run" { own } else { own.join(command) })
    }

    /// Fails now, not after a long run, if `dir` cannot take a report with these CSV files and charts, which are
    /// named without their extensions.
    pub fn check(&self, dir: &Path, data: &[&str], charts: &[&str]) -> Result<(), Error> {
        let mut names: Vec<String> = data.iter().map(|name| format!("{name}.csv")).collect();
        names.push(summary::FILE.into());
        if !self.no_charts {
            names.extend(charts.iter().flat_map(|name| [format!("{name}.svg"), format!("{name}.png")]));
            names.extend(["report.html", "report.md"].map(String::from));
        }
        Ok(folder::check(dir, &names.iter().map(String::as_str).collect::<Vec<_>>())?)
    }

    /// Writes a report's files, then prints it and where they went. If they cannot be written it is still printed.
    pub fn deliver(&self, dir: &Path, mut report: Report, console: &Console) -> Result<(), Error> {
        let written = self.write(dir, &report).map(|place| {
            report.terminal(Block::note(place));
        });
        written.and(self.print(&report, console))
    }

    /// Writes a report's files, and says where they went.
    pub fn write(&self, dir: &Path, report: &Report) -> Result<String, Error> {
        let files = report.files(!self.no_charts);
        folder::replace(dir, &files)?;
        Ok(whereabouts(dir, &files))
    }

    /// Prints a report as the flags ask. Where its summary is not shown, its warnings go to standard error.
    pub fn print(&self, report: &Report, console: &Console) -> Result<(), Error> {
        if !self.json && !console.quiet {
            return console.show(report);
        }
        report.warnings().for_each(|warning| console.warn(warning));
        let summary = report.extras.iter().find(|file| self.json && file.name == summary::FILE);
        summary.map_or(Ok(()), |file| console.print(&file.bytes))
    }
}

fn whereabouts(dir: &Path, files: &[File]) -> String {
    let count = words::counted(files.len() as u64, "file");
    let page = if files.iter().any(|file| file.name == "report.html") { "; open report.html" } else { "" };
    format!("Wrote {count} to {}{page}", dir.display())
}
