//! What to do when restrained or prone, when holding someone, and with an opening.

use super::actions::best_first;
use super::attacker::Scene;
use super::guess::Moment;
use super::menu::{Question, Topic, flag_of, while_holding};
use super::outlook::{Outlook, can_floor, can_restrain, escape_chance};
use crate::analysis::plan::{Plan, compare, not, own, target};
use crate::rules::{
    Action, Attack, Comparison, Condition, DICE_PER_ROUND, Flag, Maneuver, Move, Named, Opening, OpeningLine,
    Quantity, REACH, RestraintKind, System, Tactic, When, Whose,
};

/// With less chance than this, trying to escape only wastes a turn.
const HOPELESS: f64 = 0.06;

impl Outlook<'_> {
    pub fn when_in_trouble(&self) -> Vec<Question> {
        let kinds = RestraintKind::ALL.iter().copied().filter(|&kind| can_restrain(&self.theirs, kind));
        kinds.map(|kind| self.when_restrained(kind)).chain([self.when_prone()]).collect()
    }

    fn when_restrained(&self, kind: RestraintKind) -> Question {
        let is_grab = kind == RestraintKind::Grab;
        let (luck, flags) = (self.luck_to_escape(), [flag_of(kind), Flag::Restrained]);
        let chance = escape_chance(&self.own, kind, luck / 2);
        let escape = Tactic::from(Maneuver::Escape).with_luck(luck);
        // Each is the lines to get free by, and their chance.
        let mut ways = Vec::new();
        if chance > 0.0 || self.setup.sheets.len() > 2 {
            ways.push((vec![escape.clone()], chance));
        }
        for (id, special) in
            self.usable(When::Action).chain(self.usable(When::Attack)).filter(|each| each.1.escapes())
        {
            let line = Tactic::from(self.actions_with(id, Scene::with(None))[0]).with_luck(luck);
            let fallback = (chance > HOPELESS).then(|| escape.clone());
            ways.push(([line].into_iter().chain(fallback).collect(), self.chance_of(special)));
        }
        let two_hits = Moment { flags: &flags, blows: &[(Some(Attack::Strike), true); 2] };
        let two_misses = Moment { blows: &[(Some(Attack::Strike), false); 2], ..two_hits };
        for (_, special) in self.usable(When::Free).filter(|each| each.1.escapes()) {
            let earns = |moment| self.own.expects(&special.condition, moment);
            let hits = self.own.hits(Attack::Strike, None, 0, 1, Scene::with(None));
            let earned = if earns(two_misses) { 1.0 } else { f64::from(earns(two_hits)) * hits * hits };
            // Attacking on the way out is worth a good deal.
            ways.push((vec![self.best_pair().into()], 2.0 * earned * self.chance_of(special)));
        }
        let fights_on = if is_grab && self.own.to_win < 2.0 * self.pace { 0.5 } else { HOPELESS };
        ways.push((Vec::new(), fights_on));
        if self.own.is_aif() {
            ways.push((vec![self.aif_line(Attack::Strike, DICE_PER_ROUND)], HOPELESS + 0.01));
        }
        if chance > HOPELESS {
            let nearly_out = (1.5 * self.pace).min(self.own.to_win / 2.0).ceil() as i32;
            let unless_nearly_out = compare(Whose::Target, Quantity::Hp, Comparison::More, nearly_out);
            ways.push((vec![escape.only_if(unless_nearly_out)], 0.0));
        }
        let answers = best_first(ways.into_iter()).into_iter().map(|(lines, _)| {
            lines
                .into_iter()
                .map(|line| Tactic { condition: own(flag_of(kind)), ..line }.only_if(line.condition))
                .collect::<Vec<_>>()
        });
        Question::new(Topic::Restrained(kind), answers)
    }

    fn chance_of(&self, special: &Move) -> f64 {
        self.attempt(special, None, 0, Scene::with(None)).0
    }

    /// Enough to make an escape from a grab likely.
    fn luck_to_escape(&self) -> i32 {
        let enough = |&luck: &i32| escape_chance(&self.own, RestraintKind::Grab, luck) >= 0.8;
        (0..=self.all_luck()).find(enough).unwrap_or(self.all_luck())
    }

    fn when_prone(&self) -> Question {
        let (setup, get_up) = (self.setup, Tactic::from(Maneuver::GetUp));
        let floors = |special: &Move| special.success.throw || special.success.target.prone;
        let moves = setup.enemies(self.who).flat_map(|enemy| setup.known_moves(enemy));
        let can_fall = setup.start.prone.contains(&self.who)
            || setup.system != System::Aif
            || setup.sheets.len() > 2
            || can_floor(&self.theirs);
        let from_afar = moves.map(|id| &setup.moves[id]).any(|special| floors(special) && !special.reach)
            || setup.start.prone.contains(&self.who)
            || setup.sheets.len() > 2
            || self
                .moves
                .iter()
                .any(|&id| setup.moves[id].failure.own.prone || setup.moves[id].success.own.prone);
        let out_of_reach = compare(Whose::Own, Quantity::Distance, Comparison::More, REACH);
        let only_to_travel =
            (from_afar && setup.start.distance > REACH).then(|| get_up.clone().only_if(out_of_reach));
        let mut answers = vec![vec![get_up], only_to_travel.into_iter().collect()];
        if setup.rules.prone_defense >= -1 {
            answers.reverse();
        }
        Question::new(Topic::Prone, answers.into_iter().filter(|_| can_fall))
    }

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
        let scene = Scene { pinned, ..Scene::with(self.own.sheet.weapon) };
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
        let choke_pace = 0.8 * f64::from(self.own.foe_profile.hp) / f64::from(self.chokes_to_win());
        let mut ways = vec![(vec![choke.clone()], choke_pace)];
        ways.push((tightening.into_iter().chain([choke.clone()]).collect(), 0.0));
        ways.push((vec![Maneuver::Throw.into()], 0.0));
        if pinned {
            let armed = self.ranked(self.plain_actions(scene), 0, scene);
            let at_head = armed.iter().find(|each| matches!(each.0, Action::Single(_, Some(_))));
            for &(action, worth) in armed.first().into_iter().chain(at_head) {
                ways.push((vec![while_holding(action.into())], worth));
                let finishes = compare(Whose::Target, Quantity::Hp, Comparison::AtMost, (1.5 * worth) as i32);
                if worth > f64::from(self.own.sheet.body) && action == armed[0].0 {
                    ways.push((vec![while_holding(action.into()).only_if(finishes), choke.clone()], 0.0));
                }
            }
        }
        for (id, special) in
            self.usable(When::Action).filter(|each| self.needs_hold(each.1) && !each.1.tightens())
        {
            let line = self.move_line(self.actions_with(id, scene)[0]);
            ways.push((vec![line, choke.clone()], self.attempt(special, None, 0, scene).1));
        }
        best_first(ways.into_iter()).into_iter().map(|way| way.0).collect()
    }

    /// Whether a move is for use on someone that the fighter holds.
    pub fn needs_hold(&self, special: &Move) -> bool {
        let holding = Moment { flags: &[Flag::Holding], blows: &[] };
        special.tightens()
            || (self.own.expects(&special.condition, holding)
                && !self.own.expects(&special.condition, Moment::default()))
    }

    pub fn which_openings(&self) -> Question {
        let ranked = self.openings();
        let is_disarm =
            |opening| matches!(opening, Opening::DisarmTake | Opening::DisarmDrop | Opening::DisarmBreak);
        let disarm = ranked.iter().copied().find(|each| is_disarm(each.0));
        let others: Vec<_> = ranked.iter().copied().filter(|each| !is_disarm(each.0)).collect();
        let paying = ranked
            .iter()
            .copied()
            .filter(|&each| each.1 > 0.0 && (Some(each) == disarm || each == others[0]));
        let mut lists: Vec<Vec<Opening>> = vec![paying.map(|each| each.0).collect(), Vec::new()];
        for &(opening, _) in others.iter().filter(|each| self.opening(each.0) > Some(0.0)) {
            lists.push(vec![opening]);
            lists.extend(disarm.filter(|disarm| disarm.1 > 0.0).map(|disarm| vec![disarm.0, opening]));
        }
        lists.extend(disarm.map(|disarm| vec![disarm.0]));
        let plans = lists.into_iter().filter(|_| !ranked.is_empty()).map(|list| Plan {
            tactics: Vec::new(),
            openings: list.into_iter().map(|opening| self.opening_line(opening)).collect(),
        });
        Question::new(Topic::AnyTurn, plans)
    }

    /// An enemy who is held already is better hurt than floored or disarmed.
    fn opening_line(&self, opening: Opening) -> OpeningLine {
        let spares = opening == Opening::MakeProne && self.allies > 1;
        OpeningLine {
            opening,
            condition: if spares { not(target(Flag::Restrained)) } else { Condition::ALWAYS },
        }
    }
}
