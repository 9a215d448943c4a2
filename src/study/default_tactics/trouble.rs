//! What to do when restrained or prone.

use super::actions::best_first;
use super::aif::aif_line;
use super::attacker::Scene;
use super::attacks::shoots;
use super::guess::Moment;
use super::menu::{Question, Topic, flag_of};
use super::outlook::Outlook;
use super::restraints::{can_floor, can_restrain, chokes_to_win, escape_chance};
use crate::rules::{
    Attack, Comparison, Condition, DICE_PER_ROUND, Flag, Injury, Maneuver, Move, Named, Quantity, REACH,
    RestraintKind, System, Tactic, When, Whose,
};
use crate::study::plan::{Plan, both, compare, not, own, parts};

/// With less chance than this, trying to escape only wastes a turn.
const HOPELESS: f64 = 0.06;

impl Outlook<'_> {
    pub fn when_in_trouble(&self) -> Vec<Question> {
        let kinds = RestraintKind::ALL.iter().copied().filter(|&kind| can_restrain(&self.theirs, kind));
        kinds.map(|kind| self.when_restrained(kind)).chain([self.when_prone()]).collect()
    }

    fn when_restrained(&self, kind: RestraintKind) -> Question {
        let escape = Tactic::from(Maneuver::Escape).with_luck(self.luck_to_escape());
        let chance = escape_chance(&self.own, kind, escape.luck / 2);
        // Each is the lines to get free by, and their chance.
        let mut ways = Vec::new();
        if chance > 0.0 || self.setup.sheets.len() > 2 {
            ways.push((vec![escape.clone()], chance));
        }
        ways.extend(self.escapes_by_move(kind, (chance > HOPELESS).then_some(&escape)));
        let is_nearly_won = kind == RestraintKind::Grab && self.own.to_win < 2.0 * self.pace;
        ways.push((Vec::new(), if is_nearly_won { 0.5 } else { HOPELESS }));
        if self.own.is_aif() {
            ways.push((vec![aif_line(Attack::Strike, DICE_PER_ROUND)], HOPELESS + 0.01));
        }
        for (when, merit) in self.timely_escapes(kind, chance).into_iter().filter(|_| chance > HOPELESS) {
            ways.push((vec![escape.clone().only_if(when)], merit));
        }
        // A tightened grip stops the shooting, and then it is time to go.
        if kind == RestraintKind::Grab
            && chance > HOPELESS
            && let Some((shot, _)) = self.best_with(self.own.sheet.weapon()).filter(|best| shoots(best.0))
        {
            ways.push((vec![shot.into(), escape.clone()], 0.0));
        }
        ways.extend(self.last_resorts(kind).into_iter().map(|lines| (lines, 0.0)));
        let in_this_restraint =
            |line: Tactic| Tactic { condition: own(flag_of(kind)), ..line }.only_if(line.condition);
        let answers = best_first(ways.into_iter())
            .into_iter()
            .map(|way| Plan::from(way.0.into_iter().map(in_this_restraint).collect::<Vec<_>>()));
        let by_opening = self.flooring_a_grabber().filter(|_| kind == RestraintKind::Grab);
        Question::new(Topic::Restrained(kind), answers.chain(by_opening))
    }

    /// By a special move that is an Action, failing which by `escape`, or by the attacks that earn a free one.
    fn escapes_by_move(&self, kind: RestraintKind, escape: Option<&Tactic>) -> Vec<(Vec<Tactic>, f64)> {
        let (scene, mut ways) = (Scene::with(None), Vec::new());
        let chosen = self.usable(When::Action).chain(self.usable(When::Attack));
        for (id, special) in chosen.filter(|each| each.1.escapes()) {
            let line = Tactic::from(self.actions_with(id, scene)[0]).with_luck(self.luck_to_escape());
            ways.push(([line].into_iter().chain(escape.cloned()).collect(), self.chance_of(special)));
        }
        let flags = &[flag_of(kind), Flag::Restrained];
        for (_, special) in self.usable(When::Free).filter(|each| each.1.escapes()) {
            let earns = |hit| {
                self.own
                    .expects(&special.condition, Moment { flags, blows: &[(Some(Attack::Strike), hit); 2] })
            };
            let hits = self.own.hits(Attack::Strike, None, 0, 1, scene);
            let earned = if earns(false) { 1.0 } else { f64::from(earns(true)) * hits * hits };
            // Attacking on the way out is worth a good deal.
            ways.push((vec![self.best_pair().into()], 2.0 * earned * self.chance_of(special)));
        }
        ways
    }

    /// When it may be better to attack than to escape: while the enemy is nearly out, while it would be prone and as
    /// wide open when free, or while a choke is not nearly done. An early escape only lets the enemy grab again.
    fn timely_escapes(&self, kind: RestraintKind, chance: f64) -> Vec<(Condition, f64)> {
        let still_strong = self.would_survive((1.5 * self.pace).min(self.own.to_win / 2.0));
        let mut whens = vec![(still_strong.clone(), 0.0)];
        if self.setup.rules.prone_defense <= -5 {
            whens.push((not(own(Flag::Prone)), 0.0));
        }
        if kind == RestraintKind::Grab || (self.setup.rules.holder_attacks && !self.own.is_aif()) {
            let last_chance = chokes_to_win(&self.theirs) - 1;
            for (chokes, least_chance) in
                [(last_chance, 0.55), (last_chance - 1, 0.35)].into_iter().filter(|each| each.0 > 0)
            {
                let late = compare(Whose::Target, Quantity::Chokes, Comparison::AtLeast, chokes);
                let pays = kind == RestraintKind::Grab
                    && chance >= least_chance
                    && self.pace > self.own.to_win / 10.0
                    && !self.is_favorite;
                whens.push((both(late, still_strong.clone()), if pays { chance + 0.001 } else { 0.0 }));
            }
        }
        whens
    }

    /// To attack until the last choke is due, and then to put all of its LUCK on an escape, or on a move that costs the
    /// choker its turn or its footing.
    fn last_resorts(&self, kind: RestraintKind) -> Vec<Vec<Tactic>> {
        let (luck, last_chance) = (self.all_luck(), chokes_to_win(&self.theirs) - 1);
        if kind != RestraintKind::Grab || last_chance == 0 {
            return Vec::new();
        }
        let late = compare(Whose::Target, Quantity::Chokes, Comparison::AtLeast, last_chance);
        let beyond_a_blow = self.would_survive(0.7 * self.pace);
        let escape =
            Tactic::from(Maneuver::Escape).with_luck(luck).only_if(both(late.clone(), beyond_a_blow));
        let escape = (escape_chance(&self.own, kind, luck) > HOPELESS).then_some(escape);
        let interrupts = |Move { success, .. }: &Move| {
            let harm = success.target;
            success.throw || harm.prone || harm.lose_action || harm.injury == Some(Injury::SpinalInjury)
        };
        let grabbed = Moment { flags: &[Flag::Grabbed, Flag::Restrained], blows: &[] };
        let moves = (self.usable(When::Action).chain(self.usable(When::Attack))).filter(|(_, special)| {
            interrupts(special)
                && !parts(special.condition.clone()).contains(&own(Flag::CanTravel))
                && self.own.expects(&special.condition, grabbed)
        });
        let lines = moves.take(2).map(|(id, _)| self.move_line(self.actions_with(id, Scene::with(None))[0]));
        let by_move = lines.map(|line| {
            [line.with_luck(luck).only_if(late.clone())].into_iter().chain(escape.clone()).collect()
        });
        by_move.chain(escape.clone().map(|escape| vec![escape])).collect()
    }

    /// Whether the enemy would fight on after so much more damage.
    fn would_survive(&self, damage: f64) -> Condition {
        let below_zero =
            if self.own.is_aif() { 0.0 } else { self.own.to_win - f64::from(self.own.foe_profile.hp) };
        let hp = (damage - below_zero).ceil() as i32;
        if hp > 0 { compare(Whose::Target, Quantity::Hp, Comparison::More, hp) } else { Condition::ALWAYS }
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
}
