//! What a chart shows. Shares are fractions from 0 to 1, and values that are not finite are left out.
//! The painter bounds a chart's size, and says how many rows, lines or panels that cost: put the most telling first.

use crate::stats::Estimate;

/// Becomes `<name>.svg` and `<name>.png`, and a figure on the pages.
#[derive(Debug, Clone)]
pub struct Chart {
    pub name: String,
    /// States the finding.
    pub title: String,
    /// Says what was measured, and on how many duels.
    pub subtitle: String,
    /// Each plot under its heading, which may be empty, from top to bottom.
    pub panels: Vec<(String, Plot)>,
}

impl Chart {
    pub fn new(name: impl Into<String>, title: impl Into<String>) -> Self {
        Self { name: name.into(), title: title.into(), subtitle: String::new(), panels: Vec::new() }
    }

    pub fn subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    pub fn plot(self, plot: impl Into<Plot>) -> Self {
        self.panel("", plot)
    }

    pub fn panel(mut self, heading: impl Into<String>, plot: impl Into<Plot>) -> Self {
        self.panels.push((heading.into(), plot.into()));
        self
    }
}

#[derive(Debug, Clone)]
pub enum Plot {
    Bars(Bars),
    Columns(Columns),
    Lines(Lines),
    Multiples(Multiples),
    Stacks(Stacks),
    Heat(Heat),
}

macro_rules! plots {
    ($($kind:ident),+) => {$(
        impl From<$kind> for Plot {
            fn from(plot: $kind) -> Self {
                Self::$kind(plot)
            }
        }
    )+};
}

plots!(Bars, Columns, Lines, Multiples, Stacks, Heat);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    /// By the fighter's index in the scenario. A side takes its first fighter's.
    Fighter(usize),
    /// For things that are not fighters: endings, bases, metrics.
    Category(usize),
    /// Grey: draws, and what belongs to nobody.
    Neutral,
}

/// An axis of values.
#[derive(Debug, Clone)]
pub struct Axis {
    pub label: String,
    pub unit: Unit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// A share, shown in percent.
    Percent,
    /// A difference of shares, shown signed in percentage points.
    Points,
    Number,
}

impl Axis {
    pub fn percent(label: impl Into<String>) -> Self {
        Self { label: label.into(), unit: Unit::Percent }
    }

    pub fn points(label: impl Into<String>) -> Self {
        Self { label: label.into(), unit: Unit::Points }
    }

    pub fn number(label: impl Into<String>) -> Self {
        Self { label: label.into(), unit: Unit::Number }
    }
}

/// A dashed line across a plot, or a shaded band where `from` and `to` differ. The label may be empty.
#[derive(Debug, Clone)]
pub struct Mark {
    pub from: f64,
    pub to: f64,
    pub label: String,
}

impl Mark {
    pub fn at(value: f64, label: impl Into<String>) -> Self {
        Self::band(value, value, label)
    }

    pub fn band(from: f64, to: f64, label: impl Into<String>) -> Self {
        Self { from, to, label: label.into() }
    }
}

/// Horizontal bars from zero, with intervals. Negative values make it a tornado chart.
#[derive(Debug, Clone)]
pub struct Bars {
    pub axis: Axis,
    pub bars: Vec<Bar>,
    pub marks: Vec<Mark>,
    /// Says what the colours mean, where labels and groups do not.
    pub legend: Vec<(String, Colour)>,
}

#[derive(Debug, Clone)]
pub struct Bar {
    /// A heading that is drawn above the first of each run of bars that share it. May be empty.
    pub group: String,
    pub label: String,
    pub colour: Colour,
    pub value: Estimate,
    /// The values that it sums up. If there are any, they are drawn as dots in place of the bar.
    pub strip: Vec<f64>,
}

impl Bars {
    pub fn new(axis: Axis) -> Self {
        Self { axis, bars: Vec::new(), marks: Vec::new(), legend: Vec::new() }
    }

    pub fn bar(&mut self, label: impl Into<String>, colour: Colour, value: Estimate) {
        self.bar_in("", label, colour, value);
    }

    pub fn bar_in(
        &mut self,
        group: impl Into<String>,
        label: impl Into<String>,
        colour: Colour,
        value: Estimate,
    ) {
        self.bars.push(Bar { group: group.into(), label: label.into(), colour, value, strip: Vec::new() });
    }

    pub fn strip(
        &mut self,
        label: impl Into<String>,
        colour: Colour,
        value: Estimate,
        each: impl IntoIterator<Item = f64>,
    ) {
        let strip = each.into_iter().collect();
        self.bars.push(Bar { group: String::new(), label: label.into(), colour, value, strip });
    }
}

/// Upright columns with intervals, in the order given: a histogram.
#[derive(Debug, Clone)]
pub struct Columns {
    pub x_label: String,
    pub y: Axis,
    pub colour: Colour,
    pub columns: Vec<(String, Estimate)>,
}

impl Columns {
    pub fn new(
        x_label: impl Into<String>,
        y: Axis,
        columns: impl IntoIterator<Item = (String, Estimate)>,
    ) -> Self {
        Self { x_label: x_label.into(), y, colour: Colour::Neutral, columns: columns.into_iter().collect() }
    }
}

/// Lines with their intervals as bands. Lines of one colour are told apart by their dashes.
#[derive(Debug, Clone)]
pub struct Lines {
    pub x_label: String,
    pub y: Axis,
    pub series: Vec<Series>,
    /// If there are any, x is an index into these, and each point has a whisker.
    pub categories: Vec<String>,
    /// Whether a line joins the categories. It means something only if they have an order.
    pub joined: bool,
    /// Each value holds until the next x, and the last for one unit.
    pub steps: bool,
    pub x_marks: Vec<Mark>,
    pub y_marks: Vec<Mark>,
}

#[derive(Debug, Clone)]
pub struct Series {
    /// For the legend; may be empty.
    pub label: String,
    pub colour: Colour,
    pub points: Vec<(f64, Estimate)>,
}

impl Lines {
    pub fn new(x_label: impl Into<String>, y: Axis) -> Self {
        let (series, categories, x_marks, y_marks) = Default::default();
        Self { x_label: x_label.into(), y, series, categories, joined: false, steps: false, x_marks, y_marks }
    }

    pub fn line(
        &mut self,
        label: impl Into<String>,
        colour: Colour,
        points: impl IntoIterator<Item = (f64, Estimate)>,
    ) {
        self.series.push(Series { label: label.into(), colour, points: points.into_iter().collect() });
    }
}

/// Small plots side by side, each under its heading, with one legend and one scale of values.
#[derive(Debug, Clone)]
pub struct Multiples {
    pub panels: Vec<(String, Lines)>,
}

/// A horizontal bar for each row, split into the shares of its parts.
#[derive(Debug, Clone)]
pub struct Stacks {
    pub x_label: String,
    pub parts: Vec<(String, Colour)>,
    /// A label, and a share for each part.
    pub rows: Vec<(String, Vec<f64>)>,
}

impl Stacks {
    /// The parts take the category colours in order.
    pub fn new(x_label: impl Into<String>, parts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let parts =
            parts.into_iter().enumerate().map(|(i, part)| (part.into(), Colour::Category(i))).collect();
        Self { x_label: x_label.into(), parts, rows: Vec::new() }
    }

    pub fn row(&mut self, label: impl Into<String>, shares: impl IntoIterator<Item = f64>) {
        self.rows.push((label.into(), shares.into_iter().collect()));
    }
}

/// A grid of coloured cells, each labelled with its value where there is room.
#[derive(Debug, Clone)]
pub struct Heat {
    pub x_label: String,
    pub y_label: String,
    /// What the colour measures.
    pub value: Axis,
    pub columns: Vec<String>,
    /// From the top: a label, and a cell for each column. `None` is left blank.
    pub rows: Vec<(String, Vec<Option<Estimate>>)>,
    /// Colours diverge from this value (0.5 for a win rate). Without one they run from light to dark.
    pub centre: Option<f64>,
    /// Whether a line marks where cells cross the centre. It means something only if both axes are scales.
    pub contour: bool,
}

impl Heat {
    pub fn new(
        x_label: impl Into<String>,
        y_label: impl Into<String>,
        value: Axis,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self {
            x_label: x_label.into(),
            y_label: y_label.into(),
            value,
            columns,
            rows: Vec::new(),
            centre: None,
            contour: true,
        }
    }

    pub fn row(&mut self, label: impl Into<String>, cells: impl IntoIterator<Item = Option<Estimate>>) {
        self.rows.push((label.into(), cells.into_iter().collect()));
    }
}
