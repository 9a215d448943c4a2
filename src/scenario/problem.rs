//! Errors and warnings that say where, why and what to do.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError, MietteSpanContents,
    Severity, SourceCode, SourceSpan, SpanContents,
};

use super::origin::{Origin, Source};
use crate::text;

/// More errors than this at once help nobody.
const MOST_ERRORS: usize = 12;

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 70;

/// One error or warning. Its text is safe to print. `Display` gives it on one line.
#[derive(Clone, Debug)]
pub struct Problem {
    pub origin: Origin,
    pub message: String,
    pub help: Option<String>,
    severity: Severity,
}

impl Problem {
    pub fn new(origin: &Origin, message: impl AsRef<str>) -> Self {
        let message = text::line(message.as_ref());
        Problem { origin: origin.clone(), message, help: None, severity: Severity::Error }
    }

    pub fn warning(origin: &Origin, message: impl AsRef<str>) -> Self {
        Problem { severity: Severity::Warning, ..Problem::new(origin, message) }
    }

    pub fn help(self, help: impl AsRef<str>) -> Self {
        let help = text::line(help.as_ref().trim());
        Problem { help: (!help.is_empty()).then_some(help), ..self }
    }

    /// The problem with its line of the file, as the terminal shows it. It ends with a line break.
    pub fn render(&self, colour: bool) -> String {
        let mut diagnostic = MietteDiagnostic::new(&self.message).with_severity(self.severity);
        diagnostic.help = self.help.clone();
        let report = match &self.origin {
            Origin::Span(source, span) => {
                let excerpt = Excerpt::new(source, span);
                let label = LabeledSpan::underline(excerpt.fault.clone());
                miette::Report::new(diagnostic.with_label(label)).with_source_code(excerpt)
            }
            Origin::Place(place) => {
                diagnostic.message = format!("{place}: {}", self.message);
                miette::Report::new(diagnostic)
            }
            Origin::BuiltIn => miette::Report::new(diagnostic),
        };
        let mut theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        theme.characters.error = "error:".into();
        theme.characters.warning = "warning:".into();
        let handler = GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_wrap_lines(false);
        let mut shown = String::new();
        match handler.render_report(&mut shown, report.as_ref()) {
            Ok(()) => shown.trim().to_owned() + "\n",
            Err(_) => format!("{self}\n"),
        }
    }
}

/// The part of a line around a fault, made harmless.
struct Excerpt {
    file: String,
    /// Both from 0.
    line: usize,
    column: usize,
    text: String,
    fault: Range<usize>,
}

impl Excerpt {
    fn new(source: &Source, span: &Range<usize>) -> Self {
        let (number, line) = source.line_at(span.start);
        let start = span.start.min(line.end);
        let end = span.end.clamp(start, line.end);
        let part = |range: Range<usize>| source.text.get(range).unwrap_or_default();
        let head = |text: &str| match text.char_indices().nth(CONTEXT) {
            Some((cut, _)) => text::line(&text[..cut]) + "…",
            None => text::line(text),
        };
        let before = part(line.start..start);
        let column = before.chars().count();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", text::line(&before[cut..])),
            None => text::line(before),
        };
        let marked = Some(head(part(start..end))).filter(|marked| !marked.is_empty()).unwrap_or(" ".into());
        let fault = before.len()..before.len() + marked.len();
        let text = before + &marked + &head(part(end..line.end));
        Excerpt { file: source.name.clone(), line: number - 1, column, text, fault }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (name, all) = (self.file.clone(), (0..self.text.len()).into());
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            self.text.as_bytes(),
            all,
            self.line,
            self.column,
            1,
        )))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.origin.is_built_in() {
            write!(f, "{}: ", self.origin)?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, ". {help}"))
    }
}

/// Why a scenario was refused: one problem or several. `Display` gives a line to each.
#[derive(Clone, Debug, Default)]
pub struct Error {
    problems: Vec<Problem>,
}

impl Error {
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Every problem as [`Problem::render`] shows it.
    pub fn render(&self, colour: bool) -> String {
        self.problems.iter().map(|problem| problem.render(colour)).collect::<Vec<_>>().join("\n")
    }

    /// Fails with the first of these problems, if there are any.
    pub fn unless_empty(problems: Vec<Problem>) -> Result<(), Error> {
        Error { problems: problems.into_iter().take(MOST_ERRORS).collect() }.stop()
    }

    /// Copies of a fighter repeat its faults, so a second problem at one spot is left out.
    pub(super) fn add(&mut self, problem: Problem) {
        if !self.is_full() && !self.problems.iter().any(|known| known.origin.is_same_span(&problem.origin)) {
            self.problems.push(problem);
        }
    }

    /// The value, or else its problem is added.
    pub(super) fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    pub(super) fn keep_all<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| error.problems.into_iter().for_each(|problem| self.add(problem))).ok()
    }

    /// Reads each item, until there are errors enough.
    pub(super) fn keep_each<T, U>(&mut self, items: &[T], read: impl Fn(&T) -> Result<U, Problem>) -> Vec<U> {
        items.iter().filter_map(|item| if self.is_full() { None } else { self.keep(read(item)) }).collect()
    }

    pub(super) fn is_full(&self) -> bool {
        self.problems.len() >= MOST_ERRORS
    }

    /// Fails with the problems added so far, if there are any.
    pub(super) fn stop(&mut self) -> Result<(), Error> {
        if self.problems.is_empty() { Ok(()) } else { Err(std::mem::take(self)) }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Error { problems: vec![problem] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}
