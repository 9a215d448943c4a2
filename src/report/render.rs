//! A report as the files of its folder.

use rayon::prelude::*;

use super::chart::Chart;
use super::model::Place;
use super::{Block, Data, File, Report, markdown, page};

impl Report {
    /// The CSV files and the extras; with `charts`, each chart in both formats and both pages as well.
    pub fn files(&self, charts: bool) -> Vec<File> {
        let mut files: Vec<File> =
            self.data.iter().map(Data::csv).chain(self.extras.iter().cloned()).collect();
        if charts {
            let charts: Vec<&Chart> = (self.blocks_for(Place::Page))
                .filter_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None })
                .collect();
            let (images, page): (Vec<File>, String) = rayon::join(
                || charts.par_iter().flat_map_iter(|chart| chart.files(&self.names)).collect(),
                || page::render(self),
            );
            files.extend(images);
            files.extend([File::new("report.html", page), File::new("report.md", markdown::render(self))]);
        }
        files
    }

    /// Every CSV file's rows, under its name.
    pub fn data_json(&self) -> serde_json::Map<String, serde_json::Value> {
        self.data.iter().map(|data| (data.name().to_owned(), data.json())).collect()
    }
}
