//! How to attack in `red` and `hybrid`: what to open with, what to spend LUCK on, and what to keep doing.

use super::actions::best_first;
use super::attacker::Scene;
use super::guess::Moment;
use super::menu::{Question, Topic};
use super::outlook::Outlook;
use crate::rules::{
    Action, Aim, Attack, Comparison, Condition, Disarm, Flag, Maneuver, Move, MoveId, Quantity, REACH,
    System, Tactic, Technique, Weapon, When, Whose,
};
use crate::study::plan::{compare, has_luck, not, own, parts, target, uses_weapon};

/// An Action that is worth less than this share of the best is not tried.
const PLAUSIBLE: f64 = 0.5;

/// A shot that is worth less than this share is no reason to keep one's distance.
const FEEBLE: f64 = 0.2;

/// With less chance than this, a grab is not tried.
const LONG_SHOT: f64 = 0.12;

/// The most special moves that get a line of their own.
const MOST_MOVES: usize = 5;

impl Outlook<'_> {
    pub fn attacks(&self) -> Vec<Question> {
        let scene = Scene::with(self.own.sheet.weapon());
        let plain = self.ranked(self.plain_actions(scene), 0, scene);
        let mut staples = plain.clone();
        staples.extend(self.ranked([Action::Other(Maneuver::Grab)], 0, scene));
        let mut occasional = Vec::new();
        let moves = self.usable(When::Action).chain(self.usable(When::Attack));
        for (id, special) in moves.filter(|each| !each.1.escapes() && !self.needs_hold(each.1)) {
            if self.is_staple(special) {
                staples.extend(self.ranked(self.actions_with(id, scene), 0, scene).into_iter().take(2));
            } else {
                occasional.push(id);
            }
        }
        let staples = best_first(staples.into_iter());
        let usual = staples[0].1.max(f64::MIN_POSITIVE);

        let mut gambits: Vec<_> =
            occasional.into_iter().map(|id| self.gambit_with(id, usual, scene)).collect();
        gambits.extend(self.snatching(usual, scene));
        let mut questions = self.grabbing_instead(!gambits.is_empty());
        questions.extend(best_first(gambits.into_iter()).into_iter().take(MOST_MOVES).map(|each| each.0));
        questions.extend(self.with_weapon_lost_or_taken(usual));
        questions.extend(self.against_the_helpless(scene, plain[0].0));
        questions.push(self.staple(&staples, usual, scene));
        questions.push(self.fallbacks(&plain, usual));
        questions.extend(self.charging(scene));
        questions
    }

    /// Whether to grab once it has lost its weapon, and whether to grab rather than try any gambit.
    fn grabbing_instead(&self, has_gambits: bool) -> Vec<Question> {
        let grab = Tactic::from(Maneuver::Grab).with_luck((self.all_luck() + 1) / 2);
        let mut questions = Vec::new();
        if self.own.outwrestles(self.all_luck()) <= LONG_SHOT {
            return questions;
        }
        let is_loose = |weapon: Option<Weapon>| weapon.is_some_and(|weapon| !weapon.fixed);
        if is_loose(self.own.sheet.weapon()) {
            let disarmed = grab.clone().only_if(not(own(Flag::Armed)));
            questions.push(Question::whether(Topic::Disarmed, false, [vec![disarmed]]));
        }
        if has_gambits {
            let snatch = Tactic { action: Action::Other(Maneuver::Snatch), ..grab.clone() };
            let can_snatch = self.own.sheet.weapon().is_none() && is_loose(self.own.foe.weapon());
            let snatch_first = can_snatch.then(|| vec![snatch, grab.clone()]);
            questions.push(Question::whether(
                Topic::AnyTurn,
                false,
                snatch_first.into_iter().chain([vec![grab]]),
            ));
        }
        questions
    }

    /// Whether a move can be used, and does as much, turn after turn.
    fn is_staple(&self, special: &Move) -> bool {
        self.own.expects(&special.condition, Moment::default())
            && special.uses_per_duel.is_none()
            && special.luck == 0
            && once_is_enough(special, None) == Condition::ALWAYS
    }

    /// An Action as a line that is skipped once its special move has nothing more to do.
    pub fn move_line(&self, action: Action) -> Tactic {
        let aim = if let Action::Single(_, aim) = action { aim } else { None };
        let first_move = action.techniques().find_map(|technique| match technique {
            Technique::Move(id) => Some(&self.setup.moves[id]),
            Technique::Attack(_) => None,
        });
        Tactic::from(action)
            .only_if(first_move.map_or(Condition::ALWAYS, |special| once_is_enough(special, aim)))
    }

    fn gambit_with(&self, id: MoveId, usual: f64, scene: Scene) -> (Question, f64) {
        let ranked = self.ranked(self.actions_with(id, scene), 0, scene);
        let best_of = |aimed: bool| ranked.iter().find(|each| is_aimed(each.0) == aimed).map(|each| each.0);
        let (mut question, gain) =
            self.gambit([best_of(false), best_of(true)].into_iter().flatten(), usual, scene);
        // At the head it gives another injury, so it may pay to do both.
        if let (Some(plain), Some(aimed), luck @ 1..) = (best_of(false), best_of(true), self.all_luck()) {
            let aimed = self.move_line(aimed).with_luck(luck).only_if(has_luck(luck));
            question.answers.push(vec![aimed, self.move_line(plain)].into());
        }
        (question, gain)
    }

    fn snatching(&self, usual: f64, scene: Scene) -> Option<(Question, f64)> {
        let snatch = scene.weapon.is_none().then_some(Action::Other(Maneuver::Snatch));
        let at_weapon = self
            .own
            .attacks(scene.weapon)
            .map(|attack| Action::Single(Technique::Attack(attack), Some(Aim::Weapon)));
        let ranked = self.ranked(snatch.into_iter().chain(at_weapon), 0, scene);
        // On paper, time gained is worth little to one who deals little. But it may be all that a choke needs.
        let worth = self.disarming(Disarm::Take);
        let worth_it = worth > PLAUSIBLE * usual || (worth > 0.0 && self.weapon_share > PLAUSIBLE);
        worth_it.then(|| self.gambit(ranked.first().map(|each| each.0), usual, scene))
    }

    /// Whether to try something before the usual attack, with what that gains on paper.
    fn gambit(&self, actions: impl IntoIterator<Item = Action>, usual: f64, scene: Scene) -> (Question, f64) {
        let mut ways = Vec::new();
        // What the same LUCK would have added to the usual attack.
        let price = |luck: i32| f64::from(luck) * 0.07 * usual;
        for action in actions {
            let (line, worth) =
                (self.move_line(action), |luck| self.worth(action, luck, scene) - price(luck));
            let amounts = [0, (self.all_luck() + 1) / 2, self.all_luck()];
            let lucky = best_first(amounts.into_iter().map(|luck| (luck, worth(luck))));
            for (luck, worth) in [lucky[0], (self.all_luck(), worth(self.all_luck()))] {
                let needs_luck = luck > 0 && self.worth(action, 0, scene) < usual;
                let condition = if needs_luck { has_luck((luck + 1) / 2) } else { Condition::ALWAYS };
                ways.push((vec![line.clone().with_luck(luck).only_if(condition)], worth));
            }
        }
        let ways = best_first(ways.into_iter());
        let best = ways.first().map_or(0.0, |way| way.1);
        let plausible = ways
            .into_iter()
            .enumerate()
            .filter(|(rank, way)| *rank == 0 || way.1 > PLAUSIBLE * best.max(usual));
        (Question::whether(Topic::AnyTurn, best > usual, plausible.map(|(_, way)| way.0)), best - usual)
    }

    fn with_weapon_lost_or_taken(&self, usual: f64) -> Option<Question> {
        let best = |weapon| self.ranked(self.plain_actions(Scene::with(weapon)), 0, Scene::with(weapon))[0];
        match (self.own.sheet.weapon(), self.own.foe.weapon()) {
            (Some(weapon), _) if !weapon.fixed => {
                let turns = (self.rounds / 2.0).max(1.5);
                let pays = best(Some(weapon)).1 * (turns - 1.0) > best(None).1 * turns;
                let (pick_up, snatch) = (Tactic::from(Maneuver::PickUp), Tactic::from(Maneuver::Snatch));
                let other_kind = self
                    .own
                    .foe
                    .weapon()
                    .filter(|theirs| !theirs.fixed && theirs.gun.is_some() != weapon.gun.is_some());
                let with_theirs = self.best_with(other_kind).map(|best| best.0.into());
                let rearming = [pick_up.clone(), snatch].into_iter().chain(with_theirs).collect();
                Some(Question::whether(Topic::WeaponDropped, pays, [vec![pick_up], rearming]))
            }
            (None, Some(weapon)) if !weapon.fixed => {
                let (action, worth) = self.best_with(Some(weapon))?;
                Some(Question::whether(Topic::WeaponTaken, worth > usual, [vec![action.into()]]))
            }
            _ => None,
        }
    }

    /// Its best Action that uses this weapon, and what that is worth.
    pub fn best_with(&self, weapon: Option<Weapon>) -> Option<(Action, f64)> {
        let scene = Scene::with(weapon);
        let actions = self.plain_actions(scene).into_iter().filter(|&action| uses_weapon(action));
        self.ranked(actions, 0, scene).first().copied()
    }

    /// In a group, an ally may have held or floored the target.
    fn against_the_helpless(&self, scene: Scene, usual: Action) -> Option<Question> {
        let scene = Scene { pinned: true, ..scene };
        let (best, _) = self.ranked(self.plain_actions(scene), 0, scene)[0];
        let line = Tactic::from(best).only_if(self.target_is_helpless()?);
        (best != usual).then(|| Question::whether(Topic::AnyTurn, true, [vec![line]]))
    }

    /// The attack to keep making, and the LUCK to spend on it or on a bolder one first.
    fn staple(&self, staples: &[(Action, f64)], usual: f64, scene: Scene) -> Question {
        let mut ways = Vec::new();
        let mut kinds = Vec::new();
        // A grab wins or loses in ways that are hard to weigh on paper, so it neither is ruled out nor rules out.
        let is_grab = |action| action == Action::Other(Maneuver::Grab);
        let best_attack = staples.iter().find(|each| !is_grab(each.0)).map_or(usual, |each| each.1);
        for &(action, worth) in staples {
            let line = self.move_line(action);
            let is_new = !kinds.contains(&kind_of(action));
            kinds.push(kind_of(action));
            let (luck, gain) = self.best_luck(action, worth, self.rounds, scene);
            let total = worth * self.rounds + gain;
            if is_new || worth > 0.95 * usual && self.own.sheet.luck == 0 {
                ways.push((vec![line.clone().with_luck(luck)], total));
            }
            if self.own.sheet.luck > 0 && worth >= best_attack {
                ways.extend(
                    [self.all_luck(), 0].map(|luck| (vec![line.clone().with_luck(luck)], total * 0.99)),
                );
            } else if self.own.sheet.luck > 0 && is_new {
                ways.push((vec![line.clone()], 0.99 * worth * self.rounds));
                let (luck, gain) = self.best_luck(action, usual, self.rounds, scene);
                let bold = line.with_luck(luck).only_if(has_luck((luck + 1) / 2));
                let lines = vec![bold, self.move_line(staples[0].0)];
                ways.extend((gain > -0.2 * usual).then_some((lines, usual * self.rounds + gain)));
            }
        }
        ways.extend(self.early_grabs(staples).into_iter().map(|lines| (lines, 0.0)));
        let ways = best_first(ways.into_iter());
        let attacks = ways.iter().filter(|way| !way.0.iter().any(|line| is_grab(line.action)));
        let least = PLAUSIBLE * attacks.map(|way| way.1).fold(0.0, f64::max);
        let grabs =
            |lines: &[Tactic]| is_grab(lines[0].action) && self.own.outwrestles(self.all_luck()) > LONG_SHOT;
        let plausible =
            ways.into_iter().enumerate().filter(|(rank, way)| *rank == 0 || way.1 > least || grabs(&way.0));
        Question::new(Topic::AnyTurn, plausible.map(|(_, way)| way.0))
    }

    /// A choke takes as long whatever its victim's HP, so a grab is at its best early, and with all of one's LUCK.
    fn early_grabs(&self, staples: &[(Action, f64)]) -> Vec<Vec<Tactic>> {
        let (grab, luck) = (Tactic::from(Maneuver::Grab), self.all_luck());
        let fresh = compare(Whose::Target, Quantity::HpPercent, Comparison::More, 60);
        let all_in = (luck > 0).then(|| grab.clone().with_luck(luck).only_if(has_luck(1)));
        let attack = staples.iter().map(|each| each.0).find(|&action| action != grab.action);
        let grabs = [grab.with_luck((luck + 1) / 2).only_if(fresh)].into_iter().chain(all_in);
        grabs
            .map(|grab| [grab].into_iter().chain(attack.map(|action| self.move_line(action))).collect())
            .collect()
    }

    /// Something to do whatever has happened to it. Those that it cannot come to are tidied away.
    fn fallbacks(&self, plain: &[(Action, f64)], usual: f64) -> Question {
        let unaimed = plain.iter().map(|each| each.0).filter(|&action| !is_aimed(action));
        let is_simple = |action: &Action| !is_mixed(*action);
        let lines: Vec<Tactic> = unaimed.filter(is_simple).map(Tactic::from).collect();
        // Shooting from afar keeps it from running in.
        let closing_in = lines.iter().filter(|line| !shoots(line.action)).cloned().collect();
        let shots = plain.iter().filter(|each| is_simple(&each.0) && shoots(each.0));
        let shot = shots.map(|each| each.1).fold(0.0, f64::max);
        let ways = [(lines, shot), (closing_in, FEEBLE * usual)].into_iter().filter(|way| way.1 > 0.0);
        Question::new(Topic::AnyTurn, best_first(ways).into_iter().map(|way| way.0))
    }

    /// Whether to close in by a special move, where no other attack would reach.
    fn charging(&self, scene: Scene) -> Option<Question> {
        let carries = |special: &Move| special.charge > 0 || !special.reach;
        let moves =
            self.usable(When::Action).filter(|each| carries(each.1) && self.setup.start.distance > REACH);
        let actions = moves.map(|(id, _)| self.actions_with(id, scene)[0]);
        let &(action, worth) = self.ranked(actions, 0, scene).first()?;
        let ways = [0, self.all_luck()].map(|luck| vec![self.move_line(action).with_luck(luck)]);
        Some(Question::whether(Topic::FarOff, worth > 0.0, ways))
    }

    /// Its best two unarmed attacks.
    pub fn best_pair(&self) -> Action {
        let scene = Scene::with(None);
        let pairs = self.plain_actions(scene).into_iter().filter(|action| matches!(action, Action::Pair(..)));
        self.ranked(pairs, 0, scene)[0].0
    }

    /// `None` where no ally can leave the target so.
    pub fn target_is_helpless(&self) -> Option<Condition> {
        let has_holds = self.setup.system != System::Red;
        let floored = (self.setup.rules.prone_defense <= -5).then(|| target(Flag::Prone));
        let flags = [target(Flag::Held), target(Flag::Locked)].into_iter().chain(floored);
        (has_holds && self.allies > 1).then(|| Condition::Any(flags.collect()))
    }
}

pub fn shoots(action: Action) -> bool {
    action.techniques().any(|used| used == Technique::Attack(Attack::Shoot))
}

pub fn is_mixed(action: Action) -> bool {
    matches!(action, Action::Pair(first, second) if first != second)
}

fn is_aimed(action: Action) -> bool {
    matches!(action, Action::Single(_, Some(_)))
}

/// Actions of one kind differ little but in worth, so only the best of each is tried.
fn kind_of(action: Action) -> (Option<Technique>, usize, bool, bool) {
    let special = action.techniques().find(|technique| matches!(technique, Technique::Move(_)));
    (special, action.techniques().count(), is_mixed(action), uses_weapon(action) && !is_aimed(action))
}

/// An injury cannot be given twice, nor a weapon taken twice.
fn once_is_enough(special: &Move, aim: Option<Aim>) -> Condition {
    let harm = special.success.target;
    let injury = special.at_head.filter(|_| aim.is_some()).map_or(harm.injury, |at_head| at_head.injury);
    let wanted = match injury {
        Some(injury) => not(Condition::Has(Whose::Target, injury)),
        None if special.tightens() => not(target(Flag::IronGripped)),
        None if harm.disarm.is_some() => target(Flag::Armed),
        None => return Condition::ALWAYS,
    };
    let asked = parts(special.condition.clone());
    if asked.contains(&wanted) { Condition::ALWAYS } else { wanted }
}
