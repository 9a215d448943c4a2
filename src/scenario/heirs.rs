//! Who else a change reaches through `like`, and changing one fighter alone.

use super::copies::Written;
use super::params::Keys;
use super::tree::Node;
use super::{Change, Draft, Error, path};

const FLAG: &str = "--alone";

/// A fighter that is `like` another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heir {
    pub id: String,
    /// The id of the fighter that it is like.
    pub model: String,
}

impl Draft {
    fn heirs(&self) -> impl Iterator<Item = (&Node, &Node)> {
        self.root.entries_of("fighters").filter_map(|(_, node)| Some((node, node.get("like")?)))
    }

    /// A fighter's table, laid over this draft's fighters.
    fn laid_over(&self, fighter: &Node) -> Option<Node> {
        Written(self.root.get("fighters")?).inherited(fighter).ok()
    }

    /// The fighters that inherit other values here than they would in `before`.
    pub fn heirs_changed_since(&self, before: &Draft) -> Vec<Heir> {
        let has_changed = |node: &Node| {
            let [now, then] =
                [self, before].map(|draft| draft.laid_over(node).map(|whole| whole.value.to_json()));
            then.is_some() && now != then
        };
        let changed = self.heirs().filter(|(node, _)| has_changed(node));
        changed.map(|(node, like)| Heir { id: node.key.to_string(), model: like.text().into() }).collect()
    }

    /// The same fighters, each with its own copy of what it inherited, so that a change to one changes no other.
    pub fn without_likes(&self) -> Draft {
        let mut draft = self.clone();
        for (id, node) in self.root.entries_of("fighters").filter(|(_, node)| node.get("like").is_some()) {
            // Where `like` is unsound it stays, for the check to refuse.
            let Some(mut whole) = self.laid_over(node) else { continue };
            whole.remove("like");
            draft.root.table_mut()["fighters"].table_mut().insert(id.clone(), whole);
        }
        draft
    }

    /// The changes to make before this one, so that those who are `like` its fighter stay as they are.
    pub fn pins_against(&self, change: &Change) -> Result<Vec<Change>, Error> {
        let mut pins = Vec::new();
        for change in self.spell_out(change)? {
            let steps = change.steps(&self.root)?;
            let [_, model, key, ..] = &steps[..] else { continue };
            let heirs = self.with([&change])?.heirs_changed_since(self);
            for heir in heirs.iter().filter(|heir| *Keys::Fighters.filed(&heir.model) == *model.filed) {
                let own = self.heirs().find(|(node, _)| *node.key == heir.id);
                let inherits = own.and_then(|(node, _)| self.laid_over(node)?.get(&key.filed).cloned());
                // A default may follow from other values, as `hp` does, and must go on doing so.
                let word = if matches!(&*key.filed, "tactics" | "openings") { "default" } else { "none" };
                let unset = Change::new(FLAG, &format!("fighters.{}.{}", heir.id, key.spelled), word);
                if inherits.is_none() && self.with([&unset]).is_ok() {
                    pins.push(unset);
                } else {
                    let path = format!("fighters.{}.{}", heir.id, path::spelled(&steps[2..]));
                    pins.push(Change::from_json(FLAG, &path, &self.get(&path)?));
                }
            }
        }
        Ok(pins)
    }
}
