//! From files to one tree of values, with everything that they include.

mod blocks;
pub mod bounded;
pub mod encoding;
mod json;
mod markdown;
mod roster;
pub mod toml;
pub mod typed;

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::origin::Origin;
use super::params::ROOT;
use super::problem::{Error, Problem};
use super::tree::{Node, Value};
use super::{bases, conform, limits};
use crate::rules::{Named, System};
use bounded::{bytes, text, too_large};
use roster::Roster;
pub use typed::Scale;

/// What a command knows about rosters that they do not say themselves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub system: Option<System>,
    /// For skills that have no mark of their own.
    pub skills: Option<Scale>,
}

/// All that a roster is read with.
#[derive(Clone, Copy)]
struct Context<'a> {
    system: Option<System>,
    skills: Option<Scale>,
    /// The homebrew styles, which may have columns.
    styles: &'a [&'a str],
}

/// The values, and the warnings that reading them gave.
pub type Values = (Node, Vec<Problem>);

/// A file's stem and values.
pub fn file(path: &Path, bytes: &[u8], hints: Hints) -> Result<(String, Values), Error> {
    let name = path.display().to_string();
    let mut reader = Reader::default();
    let identity = fs::canonicalize(path).unwrap_or(path.into());
    reader.chain.push((identity.clone(), name.clone()));
    reader.read(&name, bytes, path.parent().unwrap_or(Path::new("")))?;
    let is_summary = path.file_name().is_some_and(|file| file.eq_ignore_ascii_case("summary.json"));
    let folder = identity.parent().and_then(Path::file_name).filter(|_| is_summary);
    Ok((folder.map_or_else(|| stem(path), |folder| folder.to_string_lossy().into()), reader.finish(hints)?))
}

pub fn stream(name: &str, stream: impl Read, hints: Hints) -> Result<Values, Error> {
    let mut reader = Reader::default();
    reader.read(name, &bytes(name, Ok(stream), &Origin::BuiltIn)?, Path::new(""))?;
    reader.finish(hints)
}

/// The stem names a report's folder, so it is never only dots.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if stem.trim_matches(['.', ' ']).is_empty() { "scenario".into() } else { stem.into() }
}

enum Layer {
    Values(Node),
    /// Its columns can be told only once every style is known.
    Roster(Roster),
}

/// A file's own values, by whatever kind of file it is.
fn layer(name: &str, bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<Layer, Error> {
    if let Some(roster) = Roster::from_workbook(name, bytes) {
        return Ok(Layer::Roster(roster?));
    }
    let is_a_spreadsheet = roster::is_a_spreadsheet(name);
    let mut marks = bytes.iter().filter(|byte| byte.is_ascii_graphic());
    // Some Markdown editors start a stat block with `{{`.
    let is_json = !is_a_spreadsheet && marks.next() == Some(&b'{') && marks.next() != Some(&b'{');
    let (text, encoding) =
        text(name, bytes, if is_json { limits::SUMMARY_BYTES } else { limits::FILE_BYTES })?;
    if let Some(encoding) = encoding.guessed() {
        let warning =
            Problem::warning(&Origin::place(name), format!("it is not in UTF-8, and is read as {encoding}"));
        warnings.push(warning.help("If a name looks wrong, save it as UTF-8."));
    }
    if is_json {
        return conform::file(&json::parse(name, &text)?).map(Layer::Values);
    }
    if is_a_spreadsheet {
        return Ok(Layer::Roster(Roster::from_text(name, &text)?));
    }
    match toml::parse(name, text.clone()) {
        Ok(root) => {
            let root = conform::file(&root)?;
            warnings.extend(bases::doubt_in_file(&root));
            Ok(Layer::Values(root))
        }
        Err(problem) if roster::extension(name) == "toml" => Err(problem.into()),
        // Stdin has no name to tell a roster by.
        Err(problem) if toml::was_meant(&text) => Err(problem.into()),
        Err(_) => Ok(Layer::Roster(Roster::from_text(name, &text)?)),
    }
}

#[derive(Default)]
struct Reader {
    /// Each file's own values. Later ones win.
    layers: Vec<Layer>,
    /// The files that are being read, outermost first, each with its name.
    chain: Vec<(PathBuf, String)>,
    included: HashSet<PathBuf>,
    included_bytes: usize,
    warnings: Vec<Problem>,
}

impl Reader {
    fn read(&mut self, name: &str, bytes: &[u8], folder: &Path) -> Result<(), Error> {
        let mut layer = layer(name, bytes, &mut self.warnings)?;
        let includes = if let Layer::Values(root) = &mut layer { root.remove("include") } else { None };
        for include in includes.iter().flat_map(Node::items) {
            self.include(&folder.join(include.text().trim().replace('\\', "/")), &include.origin)?;
        }
        self.layers.push(layer);
        Ok(())
    }

    fn include(&mut self, path: &Path, at: &Origin) -> Result<(), Error> {
        let name = path.display().to_string();
        let identity = fs::canonicalize(path).unwrap_or(path.into());
        let refuse = |message: String| Err(Problem::new(at, message).into());
        if self.chain.iter().any(|(open, _)| *open == identity) {
            let names: Vec<&str> = self.chain.iter().map(|(_, name)| name.as_str()).collect();
            return refuse(format!("the includes go in a circle: {} -> {name}", names.join(" -> ")));
        }
        if !self.included.insert(identity.clone()) {
            return Ok(());
        }
        if self.chain.len() > limits::INCLUDE_DEPTH {
            return refuse(format!(
                "the includes go deeper than the limit of {} files",
                limits::INCLUDE_DEPTH
            ));
        }
        if self.included.len() > limits::INCLUDES {
            return refuse(format!("there are more includes than the limit of {}", limits::INCLUDES));
        }
        // Opening a pipe could wait for ever.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return refuse(format!("cannot include {name}: it is not an ordinary file"));
        }
        let bytes = bytes(&name, super::inputs::open(path), at)?;
        self.included_bytes += bytes.len();
        if self.included_bytes > limits::TOTAL_BYTES {
            return Err(too_large(at, "all that is included", limits::TOTAL_BYTES).into());
        }
        self.chain.push((identity, name.clone()));
        self.read(&name, &bytes, path.parent().unwrap_or(Path::new("")))?;
        self.chain.pop();
        Ok(())
    }

    fn finish(self, hints: Hints) -> Result<Values, Error> {
        let mut root = Node::new("", &Origin::BuiltIn, Value::table([]));
        let files = self
            .layers
            .iter()
            .filter_map(|layer| if let Layer::Values(file) = layer { Some(file) } else { None });
        let styles: Vec<&str> = files
            .clone()
            .flat_map(|file| file.entries_of("styles"))
            .map(|(id, _)| &**id)
            .take(limits::STYLES)
            .collect();
        let written = files.filter_map(|file| System::from_id(file.get("system")?.text())).next_back();
        let context = Context { system: hints.system.or(written), skills: hints.skills, styles: &styles };
        let mut warnings = self.warnings;
        if hints.skills.is_some() && self.layers.iter().all(|layer| matches!(layer, Layer::Values(_))) {
            let warning =
                Problem::warning(&Origin::place("--skills"), "this is ignored, since no roster is read");
            warnings.push(warning.help("In a scenario, `skills` are levels and `bases` are bases."));
        }
        for layer in &self.layers {
            // A title is about its own file.
            root.remove("title");
            match layer {
                Layer::Values(file) => root.merge(file, ROOT),
                Layer::Roster(roster) => root.merge(&roster.values(context, &mut warnings)?, ROOT),
            }
        }
        Ok((root, warnings))
    }
}
