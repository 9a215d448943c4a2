//! Having the engine make one check, to see its totals and dice.

use crate::rules::{
    Action, Against, Condition, Detail, Dice, Effects, Event, Matchup, Moments, Move, MoveTarget, OwnRoll,
    Part, RestraintKind, Roll, Setup, Sheet, Start, StartRestraint, Technique, Tried, When,
};
use crate::sim;

/// A check that is yet to be rolled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Check {
    /// With its modifiers.
    pub base: i32,
    /// None if it is opposed.
    pub dv: Option<i32>,
    pub chance: f64,
}

/// The check that an unhurt fighter makes when it tries this on an unhurt enemy, spending no LUCK. With `in_grab`
/// it has that enemy in a grab. `None` if it could not try, or would not roll.
pub fn rehearse(setup: &Setup, who: usize, enemy: usize, tried: Tried, in_grab: bool) -> Option<Check> {
    let (action, moves) = match tried {
        Tried::Technique(Technique::Move(id), aim) => {
            (Action::Single(Technique::Move(0), aim), vec![on_demand(&setup.moves[id])?])
        }
        Tried::Technique(attack, aim) => (Action::Single(attack, aim), Vec::new()),
        Tried::Maneuver(maneuver) => (Action::Other(maneuver), Vec::new()),
        Tried::Opening(_) => return None,
    };
    let is_shot = matches!(tried, Tried::Technique(Technique::Attack(attack), _) if attack.is_shot());
    let start = Start {
        distance: if is_shot { setup.start.distance } else { 0 },
        restraint: in_grab.then(|| StartRestraint { kind: RestraintKind::Grab, holders: vec![0], victim: 1 }),
        ..Start::default()
    };
    first_check(Setup { moves: moves.into(), start, ..pair(setup, who, enemy) }, action)
}

/// Two of a setup's fighters on their own, with no tactics and no moves.
pub(super) fn pair(setup: &Setup, first: usize, second: usize) -> Setup {
    let sheet = |side: usize, who: usize| {
        let (tactics, openings, without) = Default::default();
        Sheet { side, tactics, openings, without, ..setup.sheets[who].clone() }
    };
    Setup {
        system: setup.system,
        max_rounds: 1,
        rules: setup.rules,
        start: Start::default(),
        moves: [].into(),
        sheets: vec![sheet(0, first), sheet(1, second)],
    }
}

/// The check that the first of a [`pair`] makes if it opens the duel with this Action.
pub(super) fn first_check(mut stage: Setup, action: Action) -> Option<Check> {
    stage.start.first = Some(0);
    stage.sheets[0].tactics = vec![action.into()];
    let ends_lock = stage.rules.lock_ties.margin_to_end_lock();
    sim::replay(&Matchup::new(stage), 0, 0).into_iter().find_map(|told| {
        let (base, dv, roll, least) = match told.event {
            Event::Check { own, against: Against::Dv(dv), rolled, needs, .. } => {
                (own.sum(), Some(dv), rolled.roll, needs)
            }
            Event::Check {
                own,
                against: Against::Evasion(other) | Against::Opposed(other),
                rolled,
                needs,
                ..
            } => (own.sum(), None, rolled.roll, needs + other.sum()),
            Event::PainTest { own, pain, rolled, .. } => (own.sum(), None, rolled.roll, ends_lock + pain),
            _ => return None,
        };
        let Event::Check { own_roll: Some(d10), .. } = told.event else {
            return Some(Check { base, dv, chance: roll.chance_of_at_least(least - base) });
        };
        let defense = Roll { own: Dice::NONE, ..roll };
        let each =
            roll.own.distribution().into_iter().filter(|&(value, _)| !OwnRoll { value, ..d10 }.fails());
        let chance = each
            .map(|(value, chance)| chance * defense.chance_of_at_least(least - base - value))
            .sum::<f64>();
        Some(Check { base, dv, chance: chance.min(1.0) })
    })
}

/// The move with its check as it is, but with no condition, cost or effect. `None` if its check hangs on what has
/// happened, since no one figure is then its chance.
fn on_demand(special: &Move) -> Option<Move> {
    let mut is_steady = true;
    special.each_part_of_check(&mut |part| {
        is_steady &= !matches!(part, Part::Detail(detail) if !matches!(detail, Detail::Trait(..) | Detail::Skill(..)));
    });
    is_steady.then(|| Move {
        when: When::Action,
        also: Moments::default(),
        condition: Condition::ALWAYS,
        target: MoveTarget::Target,
        luck: 0,
        success: Effects::default(),
        failure: Effects::default(),
        ..special.clone()
    })
}
