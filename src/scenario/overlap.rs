//! Changes of which one covers another: `fighters.a.armor` covers `fighters.a.armor.body`, and itself.

use std::collections::HashMap;
use std::sync::Arc;

use super::spelling::quoted;
use super::{Change, Draft, Error, Problem};

/// `a`, `a.b` and `a.b.c`, of `a.b.c`.
fn covering(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('.').map(|(at, _)| &path[..at]).chain([path])
}

impl Draft {
    /// The paths that a change sets, each in its one spelling.
    fn paths_of(&self, change: &Change) -> Vec<String> {
        let plain = self.spell_out(change).unwrap_or_default();
        plain.iter().filter_map(|change| self.canonical("", change.path()).ok()).collect()
    }

    /// Whether `wide` replaces any of the values that `narrow` sets.
    pub fn covers(&self, wide: &Change, narrow: &Change) -> bool {
        let wide = self.paths_of(wide);
        self.paths_of(narrow).iter().any(|path| covering(path).any(|above| wide.iter().any(|it| it == above)))
    }

    /// Of the changes that made this draft: for each, a later one after which nothing is left of it.
    pub fn undoers<'a>(&self, changes: &'a [Change]) -> Vec<Option<&'a Change>> {
        let mut later: HashMap<String, &Change> = HashMap::new();
        let mut undoers = vec![None; changes.len()];
        for (index, change) in changes.iter().enumerate().rev() {
            let paths = self.paths_of(change);
            let undoer = |path: &String| covering(path).find_map(|above| later.get(above).copied());
            undoers[index] =
                paths.iter().map(undoer).collect::<Option<Vec<_>>>().and_then(|mut all| all.pop());
            later.extend(paths.into_iter().map(|path| (path, change)));
        }
        undoers
    }

    /// Of the changes that made this draft, those that show in it.
    pub fn standing<'a>(&self, changes: &'a [Change]) -> impl Iterator<Item = &'a Change> + use<'a> {
        changes
            .iter()
            .zip(self.undoers(changes))
            .filter(|(_, undoer)| undoer.is_none())
            .map(|(change, _)| change)
    }

    /// As [`Draft::with`], for changes that a person gave. To give a path again is a way to override it, and gets
    /// a warning. To set a part and then the whole can only be a mistake.
    pub fn with_flags(&self, changes: &[Change]) -> Result<Draft, Error> {
        let mut draft = self.with(changes)?;
        for (change, undoer) in changes.iter().zip(draft.undoers(changes)) {
            let Some(undoer) = undoer else { continue };
            let message = format!("this would have no effect: {} replaces it", quoted(&undoer.to_string()));
            if draft.paths_of(change) != draft.paths_of(undoer) {
                return Err(Problem::new(change.origin(), message)
                    .help("Give the wider path first, and then the part of it to change.")
                    .into());
            }
            Arc::make_mut(&mut draft.warnings).push(Problem::warning(change.origin(), message));
        }
        Ok(draft)
    }
}
