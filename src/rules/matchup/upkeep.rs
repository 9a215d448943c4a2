//! Which records a duel must keep for a fighter. Those that nothing asks about would cost time, and would make
//! equal states look different to the solver.

use super::kit::Upkeep;
use super::test::is_about_this_turn;
use super::{Kit, Known};
use crate::rules::status::{Pattern, Status};
use crate::rules::{
    Action, Attack, Condition, Flag, Maneuver, MoveTarget, Named, Opening, Operand, Part, Quantity, Setup,
    Technique, When, Whose,
};

impl Upkeep {
    /// With `Kit::free_moves`.
    pub fn new(setup: &Setup, kits: &[Kit], who: usize) -> (Self, Vec<Pattern>) {
        let kit = &kits[who];
        let enemies = || kit.enemies.map(|enemy| &kits[enemy]);
        let restrainable = setup.start.restraint.is_some() || enemies().any(may_restrain);
        let never = Status::RESTRAINED.when(!restrainable) | hits_never_made(kit);
        let possible = || kit.moves.iter().filter(|known| !known.test.own.needs_any_of(never));
        let is_free = |known: &&Known| known.special.moments().has(When::Free);
        let free_moves: Vec<_> = possible().filter(is_free).map(|known| known.test.own).collect();
        let for_free_moves = possible().filter(is_free).fold([Pattern::NONE; 2], |[own, target], known| {
            let is_on_target = known.special.target == MoveTarget::Target;
            [
                own.in_common(known.test.own),
                if is_on_target { target.in_common(known.test.target) } else { Pattern::ANY },
            ]
        });
        // In a change or a count, "own" and "target" may be anyone.
        let is_anyones = kit.watch.notes || kit.watch.changes;
        let mut asked = Asked::default();
        asked.add(kit, possible(), |whose| is_anyones || whose == Whose::Own);
        for other in kits.iter().filter(|other| is_anyones || other.sheet.side != kit.sheet.side) {
            asked.add(other, other.moves.iter(), |whose| is_anyones || whose == Whose::Target);
        }
        let counts_dodges =
            asked.dodges || kit.moves.iter().any(|known| known.special.target == MoveTarget::Dodged);
        let reacts =
            kit.moves.iter().any(|known| known.special.moments().iter().any(When::is_plain_reaction));
        let notes_attacks =
            !free_moves.is_empty() || kit.watch.moments.has(When::AfterAction) || asked.this_turn;
        let (counts_hits, heeds_attacks) = (asked.hits, counts_dodges || reacts);
        let opening_margin = opening_margin(setup, kit);
        let upkeep = Upkeep {
            notes_attacks,
            counts_hits,
            counts_dodges,
            reacts,
            heeds_attacks,
            opening_margin,
            for_free_moves,
        };
        (upkeep, free_moves)
    }

    /// Whether more than a wound can come of an attack that it makes or suffers.
    pub fn follows_up(&self) -> bool {
        self.notes_attacks || self.heeds_attacks || self.opening_margin[0] < i32::MAX
    }
}

fn opening_margin(setup: &Setup, kit: &Kit) -> [i32; 2] {
    let (rules, openings) = (&setup.rules, &kit.lists.openings);
    if openings.is_empty() {
        return [i32::MAX; 2];
    }
    let holds = openings.iter().any(|line| line.opening == Opening::Hold);
    [
        rules.opening_margin,
        if holds { rules.join_margin.min(rules.opening_margin) } else { rules.opening_margin },
    ]
}

fn is_about_hits(part: Part) -> Option<Whose> {
    match part {
        Part::Operand(Operand::Fact(whose, Quantity::Hits | Quantity::MeleeHits)) => Some(whose),
        _ => None,
    }
}

fn is_about_dodges(part: Part) -> Option<Whose> {
    if let Part::Leaf(&Condition::Is(whose, Flag::DodgedAll)) = part { Some(whose) } else { None }
}

/// What conditions and amounts ask about one fighter.
#[derive(Default)]
struct Asked {
    dodges: bool,
    this_turn: bool,
    hits: bool,
}

impl Asked {
    /// From a kit's lines and these moves, where they `mean` that fighter.
    fn add<'a>(
        &mut self,
        kit: &'a Kit,
        moves: impl Iterator<Item = &'a Known>,
        mean: impl Fn(Whose) -> bool,
    ) {
        let visit = &mut |part| {
            self.dodges |= is_about_dodges(part).is_some_and(&mean);
            self.this_turn |= is_about_this_turn(part).is_some_and(&mean);
            self.hits |= is_about_hits(part).is_some_and(&mean);
        };
        kit.sheet.conditions().for_each(|condition| condition.each_part(visit));
        for Known { special, .. } in moves {
            special.each_part(visit);
            special.changes().for_each(|change| change.each_part(visit));
        }
    }
}

/// Those of its tactics, and those that its moves take for free.
fn actions(kit: &Kit) -> impl Iterator<Item = Action> {
    kit.sheet
        .tactics
        .iter()
        .chain(kit.moves.iter().flat_map(|known| known.special.lines()))
        .map(|line| line.action)
}

fn may_restrain(kit: &Kit) -> bool {
    actions(kit).any(|action| action == Action::Other(Maneuver::Grab))
        || kit.lists.openings.iter().any(|line| matches!(line.opening, Opening::Hold | Opening::JointLock))
        || kit.moves.iter().flat_map(|known| known.special.steps()).any(|step| step.restrain.is_some())
}

fn hits_never_made(kit: &Kit) -> Status {
    let makes = |attack| {
        actions(kit).flat_map(Action::techniques).any(|made| made == Technique::Attack(attack))
            || kit.moves.iter().any(|known| known.special.counts_as == Some(attack))
    };
    Status::HITS - Attack::ALL.iter().map(|&attack| Status::hit_with(attack).when(makes(attack))).collect()
}
