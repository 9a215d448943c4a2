//! Which default tactics each duel of each variant plays.

use std::collections::BTreeMap;

use super::{Bout, Variant};
use crate::scenario::Scenario;
use crate::sim::Monitor;
use crate::study::pairings::{self, Pair};
use crate::study::playbook::{Adapting, Anchors, Effort, Fielded, Picked, Playbook, Repertoire};
use crate::study::situations::Meeting;
use crate::study::{Contest, Stopped, has_open_lists, try_each};

/// So few variants are all searched.
const MOST_ENDS: usize = 4;
/// So many situations are looked at for lines that the anchors do not offer.
const MOST_SITUATIONS: usize = 64;
/// A large cast is searched in no more versions than this.
const MOST_VERSIONS: usize = 4;

/// What an experiment will play, as far as its tactics need to know.
#[derive(Clone, Default)]
pub struct Scope {
    /// Its farthest variants, each of which is searched.
    pub ends: Vec<Variant>,
    /// Others, that are searched if they seem to call for it.
    pub candidates: Vec<Variant>,
    /// How many variants it has in all.
    pub variants: usize,
}

/// The playbook that one search made for an experiment, and the base's picks from it.
pub struct Tactics {
    written: Variant,
    playbook: Playbook,
    picks: BTreeMap<Bout, Picked>,
    pub variants: usize,
}

/// The tactics that a variant is measured with, by search. A single duel is played with the first.
#[derive(Clone, Copy)]
pub enum Stance<'a> {
    /// The base's.
    Frozen(&'a [Tactics]),
    Adapted(&'a [Tactics]),
}

/// A duel with the tactics of a stance.
pub(super) struct Ready {
    pub fielded: Fielded,
    /// Whether its picks are other than the base's.
    pub is_adapted: bool,
    /// As in [`Picked`].
    pub passed_up: f32,
}

impl Scope {
    /// Of these variants and no others.
    pub fn of(variants: Vec<Variant>) -> Scope {
        match variants.len() {
            count @ ..=MOST_ENDS => Scope { variants: count, ends: variants, candidates: Vec::new() },
            count => Scope { variants: count, ends: Vec::new(), candidates: variants },
        }
    }

    pub fn playbook(
        self,
        written: &Variant,
        effort: Effort,
        monitor: &dyn Monitor,
    ) -> Result<Playbook, Stopped> {
        let scope = if effort.adapting == Adapting::Frozen {
            Scope { variants: self.variants, ..Scope::default() }
        } else {
            self
        };
        let (bouts, sides) = (written.bouts(), written.scenario().sides.len());
        let effort = Effort {
            users: scope.variants.saturating_add(1).saturating_mul(bouts.len() / pairings::pair_count(sides)),
            ..effort
        };
        let places = written.situations().map_or(vec![0], |range| range.anchors());
        let place = |number: usize| places[number % places.len()];
        if Repertoire::is_needed_for(sides) {
            let versions: Vec<&Variant> =
                [written].into_iter().chain(&scope.ends).chain(&scope.candidates).collect();
            let duel = |version: usize, pair: Pair| {
                let variant = versions[version % versions.len()];
                let bout = Bout { situation: place(version), meeting: Meeting { pair, is_turned: false } };
                (pair[1] < variant.scenario().sides.len()).then(|| variant.duel(bout))
            };
            let count = versions.len().max(places.len()).min(MOST_VERSIONS);
            let repertoire = Repertoire::new(sides, count, duel, effort, monitor)?;
            return Playbook::of(repertoire, |pair| duel(0, pair), monitor);
        }
        let ends = scope.ends.iter().enumerate().map(|(number, end)| (end, place(number)));
        let sure: Vec<_> = places.iter().map(|&situation| (written, situation)).chain(ends).collect();
        let valid = written.situations().map_or(&[][..], |range| &range.valid);
        let situations = valid.iter().step_by(valid.len() / MOST_SITUATIONS + 1).map(|&it| (written, it));
        let candidates =
            scope.candidates.iter().map(|variant| (variant, place(0))).chain(situations).collect();

        let duels = |all: Vec<(&Variant, usize)>| {
            let each = try_each(all, monitor, |(variant, situation)| Ok(variant.duels_in(situation)))?;
            Ok(each.into_iter().flatten().map(|(bout, duel)| (bout.meeting, duel)))
        };
        let mut anchors: BTreeMap<Pair, Anchors> = BTreeMap::new();
        for (meeting, duel) in duels(sure)? {
            let own = anchors.entry(meeting.pair).or_default();
            if meeting.is_turned { own.candidates.push(duel) } else { own.sure.push(duel) }
        }
        for (meeting, duel) in duels(candidates)? {
            anchors.entry(meeting.pair).and_modify(|own| own.candidates.push(duel));
        }
        Playbook::new(anchors.into_iter().collect(), effort, monitor)
    }
}

impl Tactics {
    /// For each of the effort's searches, or for one if nobody has default tactics.
    pub fn search(
        written: &Variant,
        scope: Scope,
        effort: Effort,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Self>, Stopped> {
        let mut all = [written].into_iter().chain(&scope.ends).chain(&scope.candidates);
        let mut efforts: Vec<Effort> = effort.each_search().collect();
        if !all.any(|variant| has_open_lists(variant.scenario())) {
            efforts.truncate(1);
        }
        try_each(efforts, monitor, |effort| Tactics::new(written, scope.clone(), effort, monitor))
    }

    fn new(written: &Variant, scope: Scope, effort: Effort, monitor: &dyn Monitor) -> Result<Self, Stopped> {
        let (variants, playbook) = (scope.variants, scope.playbook(written, effort, monitor)?);
        let pick = |bout: Bout, duel: Scenario| (bout, playbook.pick(bout.meeting.pair, &duel, monitor));
        let picks = match written {
            Variant::Range(ranged) => try_each(ranged.situations.valid.clone(), monitor, |situation| {
                Ok(ranged.duels(situation).map(|(bout, duel)| pick(bout, duel)).collect::<Vec<_>>())
            })?
            .concat(),
            _ => try_each(written.bouts(), monitor, |bout| Ok(pick(bout, written.duel(bout))))?,
        };
        Ok(Tactics { written: written.clone(), playbook, picks: picks.into_iter().collect(), variants })
    }

    /// As in [`Picked`], if the scenario as written is a single duel.
    pub fn passed_up(&self) -> f32 {
        let picked = self.picks.values().next().filter(|_| matches!(self.written, Variant::Duel(_)));
        picked.map_or(0.0, |picked| picked.passed_up)
    }

    /// Whether the scenario as written plays other lists than `run` or `tournament` would give it.
    pub fn has_improved(&self) -> bool {
        pairings::pairs(self.written.scenario().sides.len()).any(|pair| self.playbook.has_improved(pair))
    }
}

impl<'a> Stance<'a> {
    fn searches(self) -> &'a [Tactics] {
        let (Stance::Frozen(all) | Stance::Adapted(all)) = self;
        all
    }

    /// The same with each search by itself.
    pub fn each_search(self) -> impl Iterator<Item = Stance<'a>> {
        self.searches().chunks(1).map(move |one| match self {
            Stance::Frozen(_) => Stance::Frozen(one),
            Stance::Adapted(_) => Stance::Adapted(one),
        })
    }

    pub(super) fn field(self, bout: Bout, duel: Scenario, monitor: &dyn Monitor) -> Ready {
        let tactics = &self.searches()[0];
        let (Tactics { written, playbook, .. }, pair) = (tactics, bout.meeting.pair);
        let from = tactics.picks.get(&bout).copied();
        let Picked { picks, passed_up } = match (self, from) {
            (_, None) => playbook.pick(pair, &duel, monitor),
            (Stance::Frozen(_), Some(from)) => from,
            (Stance::Adapted(_), Some(from)) => {
                playbook.adapt(pair, (|| written.duel(bout), from), &duel, monitor)
            }
        };
        let is_adapted = from.is_some_and(|from| from.picks != picks);
        Ready { fielded: playbook.field(pair, picks, duel, monitor), is_adapted, passed_up }
    }

    /// Of a variant's first duel, or its only one.
    pub fn contest(self, variant: &Variant, monitor: &dyn Monitor) -> Contest {
        self.contest_at(variant, variant.bouts()[0], monitor)
    }

    /// Of a pair of a cast.
    pub fn contest_of(self, pair: Pair, duel: Scenario, monitor: &dyn Monitor) -> Contest {
        self.field(Bout { situation: 0, meeting: Meeting { pair, is_turned: false } }, duel, monitor)
            .fielded
            .contest
    }

    pub(super) fn contest_at(self, variant: &Variant, bout: Bout, monitor: &dyn Monitor) -> Contest {
        self.field(bout, variant.duel(bout), monitor).fielded.contest
    }
}
