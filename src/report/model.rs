//! What a report says, in no particular format.

use super::chart::Chart;
use super::name::Name;
use super::{Data, File, words};
use crate::stats::{Estimate, Order};

/// Everything that one command has to tell. All text is plain: each format makes it harmless.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub title: String,
    /// The answer in plain words, which comes first.
    pub verdict: String,
    /// The CSV files.
    pub data: Vec<Data>,
    /// Files that are written as they are, such as `summary.json`.
    pub extras: Vec<File>,
    /// Each fighter's place in its cast, so that it has one colour in every report on that cast.
    pub places: Vec<usize>,
    pub(super) blocks: Vec<(Place, Block)>,
    pub(super) names: Vec<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Terminal,
    Page,
    Both,
}

impl Report {
    pub fn new(title: impl Into<String>, verdict: impl Into<String>) -> Self {
        Self { title: title.into(), verdict: verdict.into(), ..Self::default() }
    }

    /// Declares a fighter's or side's name. Wherever it then appears in a chart or the terminal, it is cut
    /// short if very long, and in a chart's files it gives way to `id` if the font cannot draw it.
    pub fn name(&mut self, name: impl Into<String>, id: impl Into<String>) -> &mut Self {
        self.names.push(Name { text: name.into(), id: id.into() });
        // Longest first, since one name may be part of another.
        self.names.order_by_key(|name| std::cmp::Reverse(name.text.len()));
        self
    }

    /// Adds a block to the terminal summary and the pages. The terminal leaves charts out.
    pub fn both(&mut self, block: impl Into<Block>) -> &mut Self {
        self.add(Place::Both, block.into())
    }

    /// Adds a block to `report.html` and `report.md` only.
    pub fn page(&mut self, block: impl Into<Block>) -> &mut Self {
        self.add(Place::Page, block.into())
    }

    /// Adds a block to the terminal summary only.
    pub fn terminal(&mut self, block: impl Into<Block>) -> &mut Self {
        self.add(Place::Terminal, block.into())
    }

    /// The warnings of the terminal summary.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.blocks_for(Place::Terminal)
            .filter_map(|block| if let Block::Warning(text) = block { Some(text.as_str()) } else { None })
    }

    fn add(&mut self, place: Place, mut block: Block) -> &mut Self {
        if let Block::Chart(chart) = &mut block {
            chart.recolour(&self.places);
        }
        self.blocks.push((place, block));
        self
    }

    pub(super) fn blocks_for(&self, place: Place) -> impl Iterator<Item = &Block> {
        let wanted = move |at: Place| at == place || at == Place::Both;
        self.blocks.iter().filter(move |(at, block)| wanted(*at) && !block.is_empty()).map(|(_, block)| block)
    }
}

/// One piece of a report. Lists and tables with nothing in them are left out of every format.
#[derive(Debug, Clone)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    Bullets(Vec<String>),
    /// Something that may make the figures mislead. Each format puts "Warning" before it.
    Warning(String),
    /// Small print.
    Note(String),
    Table(Table),
    Histogram(Histogram),
    /// Text whose lines and spaces matter: tactics, a duel, a command. The caption may be empty.
    Code {
        caption: String,
        text: String,
    },
    Chart(Chart),
}

impl Block {
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }

    pub fn bullets(items: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Bullets(items.into_iter().map(Into::into).collect())
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self::Warning(text.into())
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self::Note(text.into())
    }

    pub fn code(caption: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Code { caption: caption.into(), text: text.into() }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Bullets(items) => items.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Histogram(histogram) => histogram.bins.is_empty(),
            _ => false,
        }
    }
}

impl From<String> for Block {
    fn from(text: String) -> Self {
        Self::Paragraph(text)
    }
}

impl From<&str> for Block {
    fn from(text: &str) -> Self {
        Self::Paragraph(text.into())
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Histogram> for Block {
    fn from(histogram: Histogram) -> Self {
        Self::Histogram(histogram)
    }
}

impl From<Chart> for Block {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

/// A table for people to read. A column that holds numbers is aligned to the right.
#[derive(Debug, Clone)]
pub struct Table {
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row, filling a short one with empty cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        debug_assert!(cells.len() <= self.columns.len(), "more cells than columns in {:?}", self.columns);
        cells.resize(self.columns.len(), Cell::default());
        self.rows.push(cells);
        self
    }

    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].sort.is_some())
    }
}

/// What a table shows, and the number that it sorts by, if any. The default is empty, and so is `None.into()`.
#[derive(Debug, Clone, Default)]
pub struct Cell {
    pub(super) text: String,
    pub(super) sort: Option<f64>,
}

impl Cell {
    pub fn number(text: impl Into<String>, sort: f64) -> Self {
        Self { text: text.into(), sort: sort.is_finite().then_some(sort) }
    }

    /// `57.2% ± 0.1`
    pub fn rate(rate: Estimate) -> Self {
        Self::number(words::rate(rate), rate.value)
    }

    /// `57.2%`
    pub fn percent(share: f64) -> Self {
        Self::number(words::percent(share), share)
    }

    /// `+3.2 ± 0.1`, in percentage points.
    pub fn points(delta: Estimate) -> Self {
        Self::number(words::points(delta), delta.value)
    }

    /// `4.31 ± 0.02`
    pub fn mean(mean: Estimate) -> Self {
        Self::number(words::mean(mean), mean.value)
    }

    /// `1,000,000`
    pub fn count(count: u64) -> Self {
        Self::number(words::count(count), count as f64)
    }

    pub fn integer(number: impl Into<i64>) -> Self {
        let number = number.into();
        Self::number(number.to_string(), number as f64)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, sort: None }
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(cell: Option<T>) -> Self {
        cell.map(Into::into).unwrap_or_default()
    }
}

/// A few shares drawn as bars of text, a line each.
#[derive(Debug, Clone)]
pub struct Histogram {
    pub(super) caption: String,
    pub(super) bins: Vec<(String, f64)>,
}

impl Histogram {
    /// Each bin is a label and a share from 0 to 1.
    pub fn new(caption: impl Into<String>, bins: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Self {
        let bins = bins.into_iter().map(|(label, share)| (label.into(), share)).collect();
        Self { caption: caption.into(), bins }
    }

    /// Each bin's label and share, and its length as a fraction of the longest bar.
    pub(super) fn bars(&self) -> impl Iterator<Item = (&str, f64, f64)> {
        let most = self.bins.iter().map(|bin| bin.1).filter(|share| share.is_finite()).fold(0.0, f64::max);
        self.bins.iter().map(move |(label, share)| {
            let length = share / most;
            (label.as_str(), *share, if length.is_finite() { length.max(0.0) } else { 0.0 })
        })
    }
}
