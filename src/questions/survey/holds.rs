//! The grabs, holds and locks of one situation, as shards store them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{Named, RestraintEnd, RestraintKind};
use crate::scenario::{Scenario, limits};
use crate::sim::Tally;
use crate::stats::Counts;

/// The restraints of one kind on one victim in one situation, by whichever opponent.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    pub kind: String,
    pub victim: String,
    /// By the turns that they lasted, and then by how they ended. Only what happened takes room.
    pub ended: BTreeMap<u16, BTreeMap<String, Counts>>,
}

/// Restraints of one kind on the fighter with this id.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub kind: RestraintKind,
    pub victim: String,
}

pub fn add(all: &mut Vec<Held>, scenario: &Scenario, tally: &Tally) {
    for (who, fighter) in scenario.fighters.iter().enumerate() {
        for &kind in RestraintKind::ALL {
            let (restraints, subject) =
                (tally.restraints(kind, who), Subject { kind, victim: fighter.id.clone() });
            if restraints.lasted.is_empty() {
                continue;
            }
            let place = all.iter().position(|held| held.is(&subject)).unwrap_or_else(|| {
                all.push(Held { kind: kind.id().into(), victim: subject.victim, ended: BTreeMap::new() });
                all.len() - 1
            });
            for (turns, lasted) in restraints.lasted.iter().enumerate() {
                for (end, &counts) in
                    RestraintEnd::ALL.iter().zip(&lasted.ended).filter(|(_, counts)| counts.total() > 0)
                {
                    let by_end = all[place].ended.entry(turns as u16).or_default();
                    by_end.entry(end.id().into()).and_modify(|sum| *sum = *sum + counts).or_insert(counts);
                }
            }
        }
    }
}

impl Held {
    pub fn is_sound(&self) -> bool {
        let is_end = |end: &String| RestraintEnd::from_id(end).is_some();
        let fits = |(&turns, ends): (&u16, &BTreeMap<String, Counts>)| {
            i64::from(turns) <= limits::ROUNDS && ends.keys().all(is_end)
        };
        RestraintKind::from_id(&self.kind).is_some() && self.ended.iter().all(fits)
    }

    pub fn is(&self, subject: &Subject) -> bool {
        self.kind == subject.kind.id() && self.victim == subject.victim
    }

    pub fn that_ended(&self, turns: u16, end: RestraintEnd) -> Counts {
        self.ended.get(&turns).and_then(|ends| ends.get(end.id())).copied().unwrap_or(Counts::ZERO)
    }

    /// Those that lasted this long or longer.
    pub fn at_risk(&self, turns: u16) -> Counts {
        self.ended.range(turns..).flat_map(|(_, ends)| ends.values().copied()).sum()
    }

    pub fn turns(&self) -> Counts {
        self.ended.iter().map(|(&turns, ends)| ends.values().copied().sum::<Counts>() * turns.into()).sum()
    }
}
