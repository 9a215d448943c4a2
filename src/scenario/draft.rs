//! A scenario as written, which can be changed by path and then checked.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value as Json;

use super::params::ROOT;
use super::problem::{Error, Problem};
use super::tree::{Node, Value};
use super::{Change, Hints, Origin, path, read, tidy, to_red};
use crate::rules::{Named, System};

/// A scenario's values, includes and all. Each has the right type and range; [`Draft::check`] tells whether
/// they make sense together. A clone costs a few pointers.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) root: Node,
    pub(super) stem: Arc<str>,
    /// From reading it, and from turning `hybrid` into `red`.
    pub(super) warnings: Arc<Vec<Problem>>,
    was_hybrid: bool,
}

impl Draft {
    /// Reads a scenario, a roster or a `summary.json`. A path of `-` is stdin.
    pub fn load(path: &Path) -> Result<Draft, Error> {
        Draft::load_with(path, Hints::default())
    }

    pub fn load_with(path: &Path, hints: Hints) -> Result<Draft, Error> {
        if path == Path::new("-") {
            return Draft::from_reader("stdin", std::io::stdin().lock(), hints);
        }
        let bytes =
            read::bounded::bytes(&path.display().to_string(), super::inputs::open(path), &Origin::BuiltIn)?;
        read::file(path, &bytes, hints).map(|(stem, read)| Draft::new(&stem, read))
    }

    /// As if the file at `path` held these bytes.
    pub(super) fn from_file(path: &Path, bytes: &[u8]) -> Result<Draft, Error> {
        read::file(path, bytes, Hints::default()).map(|(stem, read)| Draft::new(&stem, read))
    }

    /// Reads TOML or JSON. `name` stands for the file in messages and gives the stem.
    /// Includes are relative to the current folder.
    pub fn from_text(name: &str, text: &str) -> Result<Draft, Error> {
        Draft::from_reader(name, text.as_bytes(), Hints::default())
    }

    fn from_reader(name: &str, reader: impl Read, hints: Hints) -> Result<Draft, Error> {
        read::stream(name, reader, hints).map(|read| Draft::new(&read::stem(Path::new(name)), read))
    }

    fn new(stem: &str, (mut root, warnings): (Node, Vec<Problem>)) -> Draft {
        // The title is kept from here on, since a report's copy of the scenario has another stem.
        if root.get("title").is_none_or(|title| title.text().trim().is_empty()) {
            let title = Node::new("title", &root.origin, Value::text(stem));
            root.table_mut().shift_insert(0, title.key.clone(), title);
        }
        let mut draft = Draft { root, stem: stem.into(), warnings: warnings.into(), was_hybrid: false };
        draft.was_hybrid = draft.system() == Some(System::Hybrid);
        draft
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// What reading and changing it gave cause to say. [`super::Scenario::warnings`] has these too.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub fn system(&self) -> Option<System> {
        System::from_id(self.root.get("system")?.text())
    }

    /// Sets a path as `--set path=value` does: the value is TOML, or else plain text.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        self.apply(&Change::new("--set", path, value))
    }

    /// After an error the draft is as it was.
    pub fn apply(&mut self, change: &Change) -> Result<(), Error> {
        let each = change.each(&self.root)?;
        let resolved = each.iter().map(|change| change.resolve(&self.root)).collect::<Result<Vec<_>, _>>()?;
        for (steps, node) in resolved {
            path::put(&mut self.root, ROOT, &steps, node);
        }
        if self.was_hybrid && self.system() == Some(System::Red) {
            let dropped = to_red::drop_holds(&mut self.root);
            Arc::make_mut(&mut self.warnings).extend(dropped);
        }
        Ok(())
    }

    /// A copy with these changes.
    pub fn with<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Result<Draft, Error> {
        let mut draft = self.clone();
        changes.into_iter().try_for_each(|change| draft.apply(change)).map(|()| draft)
    }

    /// The same duels with no `[[expect]]` tables, which would otherwise be checked again for each variant.
    pub fn without_tests(&self) -> Draft {
        let mut draft = self.clone();
        draft.root.remove("expect");
        draft
    }

    /// The plain changes that one with wildcards comes to.
    pub fn spell_out(&self, change: &Change) -> Result<Vec<Change>, Error> {
        change.each(&self.root)
    }

    /// A path in its one spelling, if the scenario has it. `flag` is what an error blames.
    pub fn canonical(&self, flag: &str, path: &str) -> Result<String, Error> {
        Ok(path::spelled(&Change::new(flag, path, "").steps(&self.root)?))
    }

    /// The scenario with nothing outside it: loading this gives the same duels, and the same JSON again.
    pub fn to_json(&self) -> Json {
        self.root.value.to_json()
    }

    /// The scenario as tidy TOML, with nothing outside it. A title that is only the stem is left out.
    pub fn to_toml(&self) -> String {
        let mut root = self.root.clone();
        if root.get("title").is_some_and(|title| title.text() == self.stem()) {
            root.remove("title");
        }
        tidy::file(&root)
    }
}
