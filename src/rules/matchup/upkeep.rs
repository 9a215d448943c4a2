//! Which records a duel must keep for a fighter. Those that nothing asks about would cost time, and would make
//! equal states look different to the solver.

use super::test::is_about_this_turn;
use super::{Kit, Known};
use crate::rules::status::{Pattern, Status};
use crate::rules::{
    Action, Attack, Condition, Flag, Maneuver, MoveTarget, Named, Opening, Setup, Technique, When, Whose,
};

#[derive(Clone, Debug, Default)]
pub struct Upkeep {
    /// The facts about its attacks this turn.
    pub notes_attacks: bool,
    pub counts_dodges: bool,
    pub reacts: bool,
    /// Whether it counts dodges, or reacts.
    pub heeds_attacks: bool,
    /// For each free move that this matchup could set off, what that needs of its own status.
    pub free_moves: Vec<Pattern>,
}

impl Upkeep {
    pub fn new(setup: &Setup, kits: &[Kit], who: usize) -> Self {
        let kit = &kits[who];
        let enemies = || kit.enemies.map(|enemy| &kits[enemy]);
        let restrainable = setup.start.restraint.is_some() || enemies().any(may_restrain);
        let never = Status::RESTRAINED.when(!restrainable) | hits_never_made(kit);
        let possible = || kit.moves.iter().filter(|known| !known.test.own.needs_any_of(never));
        let free_moves: Vec<_> =
            possible().filter(|known| known.special.when == When::Free).map(|known| known.test.own).collect();
        let anyone_asks = |about: &dyn Fn(&Condition, Whose) -> bool| {
            asks(kit, possible(), |leaf| about(leaf, Whose::Own))
                || enemies().any(|enemy| asks(enemy, enemy.moves.iter(), |leaf| about(leaf, Whose::Target)))
        };
        let asks_about_dodges = anyone_asks(&|leaf, whose| *leaf == Condition::Is(whose, Flag::DodgedAll));
        let counts_dodges =
            asks_about_dodges || kit.moves.iter().any(|known| known.special.target == MoveTarget::Dodged);
        let reacts = kit
            .moves
            .iter()
            .any(|known| matches!(known.special.when, When::Hit | When::Missed | When::Grabbed));
        let notes_attacks = !free_moves.is_empty() || anyone_asks(&is_about_this_turn);
        Upkeep { notes_attacks, counts_dodges, reacts, heeds_attacks: counts_dodges || reacts, free_moves }
    }
}

/// Whether a condition of its lines, or of these moves, has such a part.
fn asks<'a>(
    kit: &'a Kit,
    moves: impl Iterator<Item = &'a Known>,
    is_such: impl Fn(&Condition) -> bool,
) -> bool {
    let mut found = false;
    (kit.sheet.tactics.iter().map(|line| &line.condition))
        .chain(kit.sheet.openings.iter().map(|line| &line.condition))
        .chain(moves.map(|known| &known.special.condition))
        .for_each(|condition| condition.each_leaf(&mut |leaf| found |= is_such(leaf)));
    found
}

fn may_restrain(kit: &Kit) -> bool {
    kit.sheet.tactics.iter().any(|line| line.action == Action::Other(Maneuver::Grab))
        || kit.lists.openings.iter().any(|line| matches!(line.opening, Opening::Hold | Opening::JointLock))
        || kit
            .moves
            .iter()
            .any(|known| known.special.success.restrain.or(known.special.failure.restrain).is_some())
}

fn hits_never_made(kit: &Kit) -> Status {
    let makes = |attack| {
        kit.sheet
            .tactics
            .iter()
            .flat_map(|line| line.action.techniques())
            .any(|made| made == Technique::Attack(attack))
    };
    Status::HITS - Attack::ALL.iter().map(|&attack| Status::hit_with(attack).when(makes(attack))).collect()
}
