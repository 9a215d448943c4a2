//! A sweep's chart: for each metric a line, or with more dials heat maps.

use super::{Findings, NAME};
use crate::report::chart::{Chart, Heat, Lines};
use crate::report::words;
use crate::study::variants::remarks;

impl Findings<'_> {
    pub(super) fn chart(&self, finding: &str) -> Chart {
        let mut chart =
            Chart::new(NAME, finding.trim_end_matches('.')).subtitle(remarks::subtitle(self.bench));
        let (metrics, turning) = (&self.bench.metrics, self.turning());
        let heading = |metric: usize| (metrics.len() > 1).then(|| metrics[metric].heading());
        let &[across, down, ref others @ ..] = &turning[..] else {
            for metric in 0..metrics.len() {
                chart = chart.panel(heading(metric).unwrap_or_default(), self.line(turning[0], metric));
            }
            return chart;
        };
        let is_corner = |&point: &usize| self.grid.step(point, across) + self.grid.step(point, down) == 0;
        let corners: Vec<usize> = self.grid.points().filter(is_corner).collect();
        let panels =
            (0..metrics.len()).flat_map(|metric| corners.iter().map(move |&corner| (metric, corner)));
        for (metric, corner) in panels {
            let fixed = self.grid.at(corner).enumerate().filter(|(dial, _)| others.contains(dial));
            let fixed = fixed.map(|(_, (dial, value))| format!("{} = {}", dial.path, words::short(value)));
            let heading = heading(metric).into_iter().chain(fixed).collect::<Vec<_>>().join(", ");
            chart = chart.panel(heading, self.heat([across, down], corner, metric));
        }
        chart
    }

    fn line(&self, dial: usize, index: usize) -> Lines {
        self.grid.dials[dial].line(&self.bench.metrics[index], self.along(dial, 0, index))
    }

    /// The second dial rises from the bottom, as on any graph.
    fn heat(&self, [across, down]: [usize; 2], corner: usize, index: usize) -> Heat {
        let (metric, dials) = (&self.bench.metrics[index], &self.grid.dials);
        let mut heat =
            Heat::new(&dials[across].path, &dials[down].path, metric.axis(), &dials[across].values);
        heat.centre = metric.even();
        heat.contour = dials[across].numbers().is_some() && dials[down].numbers().is_some();
        for (step, value) in dials[down].values.iter().enumerate().rev() {
            heat.row(value, self.along(across, corner + step * self.grid.stride(down), index));
        }
        heat
    }
}
