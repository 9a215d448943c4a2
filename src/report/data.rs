//! Tidy data: one observation a row, as a CSV file or as JSON rows.

use super::File;
use crate::stats::Estimate;
use crate::text;

/// One CSV file.
#[derive(Debug, Clone)]
pub struct Data {
    name: String,
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
}

/// A cell of data. `None`, NaN and the infinities all convert to `Empty`.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Empty,
    Text(String),
    Integer(i128),
    Float(f64),
}

/// Whatever fills the next cells of a row: a value, or an [`Estimate`], which fills three (value, low, high).
pub trait Fields {
    const WIDTH: usize = 1;
    fn append_to(self, row: &mut Vec<Value>);
}

/// A row that is being filled, from left to right.
pub struct Row<'a>(&'a mut Vec<Value>);

impl Row<'_> {
    pub fn put(self, fields: impl Fields) -> Self {
        fields.append_to(self.0);
        self
    }
}

impl Data {
    /// `name` has no extension: `Data::new("win_rates", "side,wins,duels,rate,low,high".split(','))`.
    pub fn new(name: impl Into<String>, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { name: name.into(), columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts a row: `data.row().put("mei").put(wins).put(duels).put(estimate);`. Cells not put stay empty.
    pub fn row(&mut self) -> Row<'_> {
        let index = self.rows.len();
        self.rows.push(Vec::with_capacity(self.columns.len()));
        Row(&mut self.rows[index])
    }

    /// Adds the rows of data that has the same columns.
    pub fn append(&mut self, other: &Data) {
        debug_assert_eq!(self.columns, other.columns);
        self.rows.extend_from_slice(&other.rows);
    }

    fn cells<'a>(&self, row: &'a [Value]) -> impl Iterator<Item = &'a Value> + use<'a> {
        debug_assert!(row.len() <= self.columns.len(), "more cells than columns in {}", self.name);
        row.iter().chain(std::iter::repeat(&Value::Empty)).take(self.columns.len())
    }

    /// An array with an object for each row, keyed by column. An empty cell is `null`.
    pub fn json(&self) -> serde_json::Value {
        let object = |row: &Vec<Value>| {
            serde_json::Value::Object(
                self.columns.iter().cloned().zip(self.cells(row).map(Value::json)).collect(),
            )
        };
        self.rows.iter().map(object).collect()
    }

    /// `<name>.csv`, as RFC 4180 has it.
    pub fn csv(&self) -> File {
        const IN_MEMORY: &str = "rows of equal length can always be written to memory";
        let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        writer.write_record(self.columns.iter().map(|column| inert(column))).expect(IN_MEMORY);
        for row in &self.rows {
            writer.write_record(self.cells(row).map(Value::csv)).expect(IN_MEMORY);
        }
        File::new(format!("{}.csv", self.name), writer.into_inner().expect(IN_MEMORY))
    }
}

impl Value {
    pub fn json(&self) -> serde_json::Value {
        match self {
            Self::Empty => serde_json::Value::Null,
            Self::Text(text) => text.as_str().into(),
            Self::Integer(number) => serde_json::Number::from_i128(*number).into(),
            Self::Float(number) => (*number).into(),
        }
    }

    fn csv(&self) -> String {
        match self {
            Self::Text(text) => inert(text),
            Self::Integer(number) => number.to_string(),
            Self::Float(number) if number.is_finite() => decimal(*number),
            Self::Float(_) | Self::Empty => String::new(),
        }
    }
}

/// Twelve significant digits, and at least twelve decimals below 1: enough for a one-in-a-billion event or its
/// complement, without the noise of the last bits (`0.7`, not `0.7000000000000001`).
fn decimal(number: f64) -> String {
    let rounded: f64 = format!("{number:.11e}").parse().unwrap_or(number);
    if rounded == 0.0 {
        "0".into()
    } else if rounded.abs() < 1e-15 {
        format!("{rounded:e}")
    } else {
        rounded.to_string()
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(cell: &str) -> String {
    let cell = text::line(cell);
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { format!("'{cell}") } else { cell }
}

macro_rules! fields {
    ($($type:ty),+ => |$it:ident| $value:expr) => {$(
        impl Fields for $type {
            fn append_to(self, row: &mut Vec<Value>) {
                let $it = self;
                row.push($value);
            }
        }
    )+};
}

fields!(Value => |value| value);
fields!(&str, &String, String, bool => |text| Value::Text(text.to_string()));
fields!(u8, u16, u32, u64, usize, i8, i16, i32, i64 => |number| Value::Integer(number as i128));
fields!(f64 => |number| if number.is_finite() { Value::Float(number) } else { Value::Empty });

impl Fields for Estimate {
    const WIDTH: usize = 3;

    fn append_to(self, row: &mut Vec<Value>) {
        Row(row).put(self.value).put(self.low).put(self.high);
    }
}

impl<T: Fields> Fields for Option<T> {
    const WIDTH: usize = T::WIDTH;

    fn append_to(self, row: &mut Vec<Value>) {
        match self {
            Some(fields) => fields.append_to(row),
            None => row.extend(std::iter::repeat_n(Value::Empty, T::WIDTH)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(value: impl Fields) -> String {
        let mut data = Data::new("t", ["a", "b"]);
        data.row().put(value);
        let text = String::from_utf8(data.csv().bytes).unwrap();
        text.strip_prefix("a,b\r\n").unwrap().strip_suffix(",\r\n").unwrap().to_owned()
    }

    #[test]
    fn a_one_in_a_billion_event_and_its_complement_keep_their_digits() {
        assert_eq!(cell(1.234e-9), "0.000000001234");
        assert_eq!(cell(1.0 - 1e-9), "0.999999999");
        assert_eq!(cell(0.1 + 0.2), "0.3");
        assert_eq!(cell(-0.0), "0");
        assert_eq!(cell(2.5e-200), "2.5e-200");
    }

    #[test]
    fn formulas_become_text_and_negative_numbers_stay_numbers() {
        assert_eq!(cell("=1+1"), "'=1+1");
        assert_eq!(cell("\t@SUM(A1)"), "' @SUM(A1)");
        assert_eq!(cell("-2+3"), "'-2+3");
        assert_eq!(cell("-2"), "-2");
        assert_eq!(cell(-0.25), "-0.25");
        assert_eq!(cell("a,\"b\"\u{1b}"), "\"a,\"\"b\"\"\u{fffd}\"");
    }

    #[test]
    fn an_undefined_estimate_leaves_three_empty_cells() {
        let mut data = Data::new("t", "rate,low,high,mean,n".split(','));
        data.row().put(None::<Estimate>).put(f64::NAN).put(7u64);
        assert_eq!(data.csv().bytes, b"rate,low,high,mean,n\r\n,,,,7\r\n");
        assert_eq!(data.json().to_string(), r#"[{"rate":null,"low":null,"high":null,"mean":null,"n":7}]"#);
    }
}
