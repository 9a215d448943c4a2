//! Moves that can set each other off without end, as far as that can be seen before a duel.

use super::duel::Act;
use super::{
    Action, Condition, Detail, Effects, Happening, Maneuver, Move, MoveId, Place, Role, Setup, Sort,
    Technique, When,
};

/// Something that a move may do to its target.
struct Deed {
    act: Act,
    happenings: Vec<Happening>,
}

const OF_AN_ATTACK: [Happening; 6] = [
    Happening::Attack,
    Happening::Hit,
    Happening::Miss,
    Happening::Dodge,
    Happening::Damage,
    Happening::Injury,
];

impl Setup {
    /// Circles of moves, each of which may set off the next, and none of which runs out. A move is in one at most.
    pub fn endless_chains(&self) -> Vec<Vec<MoveId>> {
        let users = |id: MoveId| {
            let special = &self.moves[id];
            let is_endless = !special.is_rationed() && special.luck == 0;
            (0..self.sheets.len()).filter(|&who| is_endless && self.knows(who, id)).collect()
        };
        let users: Vec<Vec<usize>> = (0..self.moves.len()).map(users).collect();
        let next = |id: MoveId| {
            let deeds = if users[id].is_empty() { Vec::new() } else { deeds(id, &self.moves[id]) };
            (0..self.moves.len()).filter(|&other| self.sets_off(id, &deeds, other, &users)).collect()
        };
        let mut next: Vec<Vec<MoveId>> = (0..self.moves.len()).map(next).collect();
        let mut circles = Vec::new();
        for id in 0..next.len() {
            if let Some(circle) = way_back(id, &next) {
                circle.iter().for_each(|&each| next[each].clear());
                circles.push(circle);
            }
        }
        circles
    }

    fn sets_off(&self, id: MoveId, deeds: &[Deed], other_id: MoveId, users: &[Vec<usize>]) -> bool {
        let (special, other) = (&self.moves[id], &self.moves[other_id]);
        let (own, theirs) = (&users[id], &users[other_id]);
        let is_there = |role: Role| match role {
            Role::Doer => own.iter().any(|who| theirs.binary_search(who).is_ok()),
            Role::Sufferer => {
                own.iter().any(|&who| theirs.iter().any(|&it| self.sheets[it].side != self.sheets[who].side))
            }
        };
        let answers = |when: When| {
            // Those three answer only the fighter whose turn it is, and are never tried by that fighter.
            let is_barred = when.is_plain_reaction() && special.moments().iter().all(When::is_plain_reaction);
            when.occasion().is_some_and(|occasion| {
                let fits = |deed: &Deed| {
                    deed.happenings.contains(&occasion.happening) && may_be(&other.condition, true, &deed.act)
                };
                !is_barred && deeds.iter().any(fits) && is_there(occasion.role)
            })
        };
        let calls = special
            .lines()
            .flat_map(|line| line.action.techniques())
            .any(|it| it == Technique::Move(other_id));
        (calls && is_there(Role::Doer)) || other.moments().iter().any(answers)
    }
}

fn deeds(id: MoveId, special: &Move) -> Vec<Deed> {
    let blank = Act::new(0, 1, Place::FIRST);
    let mut own =
        Deed { act: blank.using(id, special), happenings: special.steps().flat_map(brings).collect() };
    own.happenings.extend(OF_AN_ATTACK[..4].iter().filter(|_| special.is_attack()));
    for step in special.steps() {
        step.restrain
            .map(Sort::from)
            .into_iter()
            .chain(step.throw.then_some(Sort::Throw))
            .for_each(|sort| own.act.add_sort(sort));
    }
    let mut all = vec![own];
    for action in special.lines().map(|line| line.action) {
        if let Action::Other(maneuver) = action {
            let happenings = match maneuver {
                Maneuver::Grab => vec![Happening::Grab],
                Maneuver::Choke => vec![Happening::Choke, Happening::Damage],
                Maneuver::Throw => vec![Happening::Throw, Happening::Damage, Happening::Knockdown],
                _ => Vec::new(),
            };
            all.push(Deed { act: blank.maneuvering(maneuver), happenings });
        }
        let aim = if let Action::Single(_, aim) = action { aim } else { None };
        for technique in action.techniques() {
            if let Technique::Attack(attack) = technique {
                all.push(Deed { act: blank.attacking(attack).aimed(aim), happenings: OF_AN_ATTACK.into() });
            }
        }
    }
    all
}

fn brings(step: &Effects) -> impl Iterator<Item = Happening> + use<> {
    let harm = &step.target;
    let each = [
        (harm.damage.is_some() || harm.lose_hp.is_some() || step.throw, Happening::Damage),
        (harm.roll_injury.is_some(), Happening::Injury),
        (step.restrain.is_some(), Happening::Grab),
        (step.throw, Happening::Throw),
        (harm.prone || step.throw, Happening::Knockdown),
        (step.escape, Happening::Escape),
        (step.advance.is_some(), Happening::Approach),
        (step.retreat.is_some(), Happening::Leave),
    ];
    each.into_iter().filter_map(|(is_so, happening)| is_so.then_some(happening))
}

/// Whether the condition can have this value, if all that is known is what sort of thing the act is.
fn may_be(condition: &Condition, wanted: bool, act: &Act) -> bool {
    match condition {
        Condition::Fixed(value) => *value == wanted,
        Condition::So(Detail::AttackIs(sorts)) => act.is_any_of(sorts) == wanted,
        Condition::Not(inner) => may_be(inner, !wanted, act),
        Condition::All(parts) | Condition::Any(parts) if matches!(condition, Condition::All(_)) == wanted => {
            parts.iter().all(|part| may_be(part, wanted, act))
        }
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| may_be(part, wanted, act)),
        _ => true,
    }
}

/// The shortest way from a move back to itself.
fn way_back(start: MoveId, next: &[Vec<MoveId>]) -> Option<Vec<MoveId>> {
    let (mut came_from, mut queue) = (vec![None; next.len()], std::collections::VecDeque::from([start]));
    while let Some(at) = queue.pop_front() {
        for &to in &next[at] {
            if to == start {
                let mut way: Vec<MoveId> = std::iter::successors(Some(at), |&each| came_from[each]).collect();
                way.reverse();
                return Some(way);
            } else if came_from[to].is_none() {
                came_from[to] = Some(at);
                queue.push_back(to);
            }
        }
    }
    None
}
