//! What to do with an enemy that one holds.

use super::actions::best_first;
use super::attacker::Scene;
use super::guess::Moment;
use super::menu::{Question, Topic, while_holding};
use super::outlook::Outlook;
use super::restraints::{can_restrain, chokes_to_win, escape_chance};
use crate::rules::{
    Action, Comparison, Flag, Maneuver, Move, Quantity, RestraintKind, System, Tactic, When, Whose,
};
use crate::study::plan::compare;

impl Outlook<'_> {
    pub fn when_holding(&self) -> Vec<Question> {
        let in_grab =
            (!self.own.is_aif()).then(|| Question::new(Topic::Grabbing, self.ways_to_finish(false)));
        let has_holds = self.setup.system != System::Red;
        in_grab
            .into_iter()
            .chain(has_holds.then(|| Question::new(Topic::Holding, self.ways_to_finish(true))))
            .collect()
    }

    /// With its enemy in a grab, or else `pinned` in a hold or lock.
    fn ways_to_finish(&self, pinned: bool) -> Vec<Vec<Tactic>> {
        let scene = Scene { pinned, ..Scene::with(self.own.sheet.weapon()) };
        let tightening: Vec<Tactic> = (self.usable(When::Action).filter(|each| each.1.tightens()).take(1))
            .map(|(id, _)| self.move_line(self.actions_with(id, scene)[0]))
            .collect();
        if pinned && !self.setup.rules.holder_attacks {
            let waits = self.setup.rules.submission_turns > 0 || self.allies > 1;
            let release = vec![Maneuver::Release.into()];
            return if waits { vec![tightening, Vec::new(), release] } else { vec![release] };
        }
        if self.own.is_aif() {
            return self.aif_ways_to_finish(scene);
        }
        let choke = Tactic::from(Maneuver::Choke);
        let mut ways = vec![(vec![choke.clone()], self.choke_pace(pinned))];
        ways.push((tightening.into_iter().chain([choke.clone()]).collect(), 0.0));
        ways.push((vec![Maneuver::Throw.into()], 0.0));
        if pinned {
            ways.extend(self.beatings(scene));
        }
        for (id, special) in
            self.usable(When::Action).filter(|each| self.needs_hold(each.1) && !each.1.tightens())
        {
            let line = self.move_line(self.actions_with(id, scene)[0]);
            ways.push((vec![line, choke.clone()], self.attempt(special, None, 0, scene).1));
        }
        best_first(ways.into_iter()).into_iter().map(|way| way.0).collect()
    }

    /// Attacks on one who can hardly defend itself, each with its worth.
    fn beatings(&self, scene: Scene) -> Vec<(Vec<Tactic>, f64)> {
        let ranked = self.ranked(self.plain_actions(scene), 0, scene);
        let (best, worth) = ranked[0];
        let other =
            ranked.iter().find(|each| matches!(each.0, Action::Pair(..)) != matches!(best, Action::Pair(..)));
        let mut ways: Vec<_> = [&ranked[0]]
            .into_iter()
            .chain(other)
            .map(|&(action, worth)| (vec![while_holding(action.into())], worth))
            .collect();
        if worth > f64::from(self.own.sheet.body) {
            let finishes = compare(Whose::Target, Quantity::Hp, Comparison::AtMost, (1.5 * worth) as i32);
            ways.push((vec![while_holding(best.into()).only_if(finishes), Maneuver::Choke.into()], 0.0));
        }
        ways
    }

    /// What a turn of choking is worth, given that an escape undoes all but its damage.
    fn choke_pace(&self, pinned: bool) -> f64 {
        let kinds: &[_] =
            if pinned { &[RestraintKind::Hold, RestraintKind::Lock] } else { &[RestraintKind::Grab] };
        let possible = kinds.iter().filter(|&&kind| can_restrain(&self.own, kind));
        let keeps = possible.map(|&kind| 1.0 - escape_chance(&self.theirs, kind, 0)).fold(0.0, f64::max);
        let (body, chokes) = (f64::from(self.own.sheet.body), chokes_to_win(&self.own));
        let (last, turns) =
            (1..chokes).fold((1.0, 1.0), |(last, turns), _| (last * keeps, turns + last * keeps));
        body + last * (0.7 * self.own.to_win - f64::from(chokes) * body).max(0.0) / turns
    }

    /// Whether a move is for use on someone that the fighter holds.
    pub fn needs_hold(&self, special: &Move) -> bool {
        let holding = Moment { flags: &[Flag::Holding], blows: &[] };
        special.tightens()
            || (self.own.expects(&special.condition, holding)
                && !self.own.expects(&special.condition, Moment::default()))
    }
}
