//! A scenario that is known to make sense, compiled for the engine, with the names that reports need.

use std::sync::Arc;

use super::origin::Origin;
use super::spelling::slug;
use super::tree::Node;
use super::view::View;
use super::{Change, Draft, Label};
use crate::rules::{MoveId, OpeningLine, Setup, System, Tactic, named};

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: String,
    pub stem: String,
    pub duels: u64,
    pub seed: u64,
    pub setup: Setup,
    /// As `setup.sheets`.
    pub fighters: Vec<Fighter>,
    /// By `Sheet::side`.
    pub sides: Vec<Side>,
    /// As `setup.moves`. The `aif` system has none.
    pub moves: Arc<[Label]>,
    /// By `Skill`: the ordinary skills, then the styles. The `aif` system has none.
    pub skills: Arc<[Label]>,
    pub expectations: Arc<[Expectation]>,
    /// What it was checked from.
    pub draft: Draft,
    /// The draft's values with the printed moves among them.
    pub(super) root: View,
    /// Whether its fighters are all that the file has.
    pub(super) is_whole_cast: bool,
}

#[derive(Clone, Debug)]
pub struct Fighter {
    pub id: String,
    pub name: String,
    /// Among all of the file's fighters, whichever of them meet.
    pub place_in_cast: usize,
    pub tactics: Authorship,
    /// In `red`, which has no openings, this follows `tactics`.
    pub openings: Authorship,
    /// The moves that it is `without` because its tactics were found to do better so.
    pub declined: Vec<MoveId>,
    /// Its table, with all that it inherits.
    pub(super) node: Node,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub id: String,
    /// A side of one goes by that fighter's name.
    pub name: String,
    pub fighters: Vec<usize>,
}

named! {
    /// Where a fighter's tactics or openings come from. `Default` ones are empty until someone chooses them.
    Authorship { Written = "written", Default = "default", Coached = "coached" }
}

/// An `[[expect]]` table. It has at least one bound. Its metric is the caller's to check.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub metric: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// For [`Draft::with`].
    pub when: Vec<Change>,
    /// Where its metric was written.
    pub origin: Origin,
}

impl Fighter {
    /// Where its id was written.
    pub fn origin(&self) -> &Origin {
        let Node { key_origin, .. } = &self.node;
        key_origin
    }

    /// The preset that one of its weapons is, or starts from.
    pub fn weapon_preset(&self, slot: usize) -> Option<&str> {
        let listed = self.node.get("weapons").and_then(|list| list.items().get(slot));
        let weapon = listed.or(self.node.get("weapon"))?;
        Some(weapon.get("preset").unwrap_or(weapon).text()).filter(|name| !name.is_empty())
    }
}

impl Scenario {
    /// The fighter with this id, whatever its case.
    pub fn fighter(&self, id: &str) -> Option<usize> {
        let id = slug(id);
        self.fighters.iter().position(|fighter| fighter.id.eq_ignore_ascii_case(&id))
    }

    pub fn side(&self, id: &str) -> Option<usize> {
        let id = slug(id);
        self.sides.iter().position(|side| side.id.eq_ignore_ascii_case(&id)).or_else(|| {
            // A name in another script is easier to type than the id that was made from it.
            let mut named = (0..self.sides.len()).filter(|&side| slug(&self.sides[side].name) == id);
            named.next().filter(|_| named.next().is_none())
        })
    }

    /// What turns a fighter's bases into levels, so that a change to a stat reaches its skills.
    pub fn levels_for_bases(&self, fighter: usize) -> Option<Change> {
        let fighter = &self.fighters[fighter];
        fighter.node.get("bases").or(fighter.node.get("combat_number"))?;
        let path = format!("fighters.{}.skills", fighter.id);
        Some(Change::from_json("bases", &path, &fighter.node.get("skills")?.value.to_json()))
    }

    /// Whether default tactics are to be chosen for it.
    pub fn wants_tactics(&self, fighter: usize) -> bool {
        self.fighters[fighter].tactics == Authorship::Default
    }

    pub fn wants_openings(&self, fighter: usize) -> bool {
        self.setup.system != System::Red && self.fighters[fighter].openings == Authorship::Default
    }

    /// For a run that played more or fewer than were written: from 1 to the limit.
    pub fn set_duels(&mut self, duels: u64) {
        self.draft.set("duels", &duels.to_string()).expect("no run plays more than a scenario may ask for");
        self.draft.root.get("duels").into_iter().for_each(|node| self.root.node.insert(node.clone()));
        self.duels = duels;
    }

    pub fn set_tactics(&mut self, fighter: usize, tactics: Vec<Tactic>, by: Authorship) {
        self.setup.sheets[fighter].tactics = tactics;
        self.fighters[fighter].tactics = by;
        if self.setup.system == System::Red {
            self.fighters[fighter].openings = by;
        }
    }

    pub fn decline(&mut self, fighter: usize, moves: &[MoveId]) {
        for &id in moves {
            if !self.setup.sheets[fighter].without.contains(&id) {
                self.setup.sheets[fighter].without.push(id);
                self.fighters[fighter].declined.push(id);
            }
        }
    }

    /// The ids of all that it is `without`, if it has declined any.
    pub fn without_after_declining(&self, fighter: usize) -> Option<Vec<String>> {
        let ids = self.setup.sheets[fighter].without.iter().map(|&id| self.moves[id].id.clone());
        (!self.fighters[fighter].declined.is_empty()).then(|| ids.collect())
    }

    pub fn set_openings(&mut self, fighter: usize, openings: Vec<OpeningLine>, by: Authorship) {
        self.setup.sheets[fighter].openings = openings;
        self.fighters[fighter].openings = by;
    }
}
