//! Which parts of the homebrew machinery a matchup can reach. A duel runs no other.

use crate::rules::notes::{MAX_COUNTS, MAX_COUNTS_BY_ENEMY};
use crate::rules::{
    Amount, AttackFact, Comparison, Condition, Detail, Disarm, Happening, Memory, Moments, Move, MoveId,
    Operand, Part, Role, Setup, Span, Timing, When, Whose,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    /// Those at which a move is tried, or a mark or change ends.
    pub moments: Moments,
    /// Something must know who is doing what to whom.
    pub acts: bool,
    /// And that goes for ordinary attacks.
    pub attacks: bool,
    /// A fighter can be moved in the middle of a pair of attacks.
    pub displaces: bool,
    /// Something is remembered or borne.
    pub notes: bool,
    /// Something happens as turns begin and end.
    pub turns: bool,
    /// Coming within reach, or leaving it, is a moment.
    pub crossings: bool,
    pub changes: bool,
    /// A change can give a weapon ROF 2.
    pub quickens: bool,
    /// A fighter can come by a second weapon.
    pub seizes: bool,
    /// The solver must tell every value of these apart.
    pub reads_total: bool,
    pub reads_margin: bool,
}

impl Watch {
    pub fn new(setup: &Setup) -> Self {
        let mut watch = Watch::default();
        for (id, special) in setup.moves.iter().enumerate() {
            if (0..setup.sheets.len()).any(|who| setup.knows(who, id)) {
                watch.add_move(special);
            }
        }
        for sheet in &setup.sheets {
            sheet.conditions().for_each(|condition| condition.each_part(&mut |part| watch.add_part(part)));
        }
        for when in watch.moments.iter().filter(|when| !when.is_plain_reaction()) {
            watch.turns |= matches!(when, When::TurnStart | When::BeforeAction | When::AfterAction);
            when.occasion().into_iter().for_each(|occasion| watch.add_happening(occasion.happening));
        }
        watch.attacks |= watch.changes;
        watch.acts |= watch.attacks;
        watch.turns |= watch.notes;
        watch
    }

    pub fn has(&self, happening: Happening, role: Role, timing: Timing) -> Option<When> {
        happening.moment(role, timing).filter(|&when| self.moments.has(when))
    }

    fn add_move(&mut self, special: &Move) {
        self.moments = self.moments.or(special.moments());
        special.each_part(&mut |part| self.add_part(part));
        for life in special.harms().flat_map(|harm| harm.lives()) {
            self.notes |= special.when != When::Always;
            self.moments = self.moments.or(life.ends_on);
        }
        for change in special.changes() {
            change.each_part(&mut |part| self.add_part(part));
            self.changes = true;
            self.quickens |= change.rof == Some(2);
        }
        self.seizes |= special.harms().any(|harm| harm.disarm == Some(Disarm::Seize));
        self.displaces |= special
            .steps()
            .any(|step| step.push.is_some() || step.retreat.is_some() || step.advance.is_some());
    }

    fn add_part(&mut self, part: Part) {
        let Part::Detail(detail) = part else { return };
        self.reads_total |= *detail == Detail::Attack(AttackFact::Total);
        self.reads_margin |= *detail == Detail::Attack(AttackFact::Margin);
        match detail {
            Detail::Memory(_, memory) => {
                self.notes = true;
                let (happening, _) = memory.tally.counts();
                self.add_happening(happening);
                self.attacks |= happening == Happening::Luck;
            }
            Detail::Attack(_) | Detail::AttackIs(_) | Detail::Result(_) => self.attacks = true,
            Detail::Trait(..) | Detail::Skill(..) | Detail::Mark(..) | Detail::Under(..) => {}
        }
    }

    fn add_happening(&mut self, happening: Happening) {
        self.acts = true;
        self.attacks |= happening.comes_of_attacks();
        self.crossings |= matches!(happening, Happening::Approach | Happening::Leave);
    }
}

/// A count that a fighter keeps, because one of its conditions asks for it.
#[derive(Clone, Debug)]
pub struct Recall {
    pub whose: Whose,
    pub memory: Memory,
    /// Its first place in `Notes::counts`, or else in each row of `Notes::by_enemy`.
    pub cell: usize,
    /// Nothing can tell higher counts from this one.
    pub cap: i16,
}

impl Recall {
    pub fn is_by_enemy(&self) -> bool {
        self.whose == Whose::Target || self.memory.with_target
    }

    /// A span that reaches over the start or the end of a turn keeps the two stretches apart.
    pub fn cells(&self) -> usize {
        if matches!(self.memory.span, Span::SinceLastTurnBegan | Span::LastTurn) { 2 } else { 1 }
    }

    pub fn has_room(&self) -> bool {
        self.cell + self.cells() <= if self.is_by_enemy() { MAX_COUNTS_BY_ENEMY } else { MAX_COUNTS }
    }
}

impl Setup {
    /// The counts that a fighter must keep, where its enemies have these moves. Those that its moves ask for come
    /// first, so that other tactics leave them in their places. The list ends with the first that has no room.
    pub fn recalls(&self, who: usize, enemy_moves: impl Iterator<Item = MoveId>) -> Vec<Recall> {
        let mut asked = Asked::default();
        for special in self.known_moves(who).into_iter().map(|id| &self.moves[id]) {
            special.each_part(&mut |part| asked.add(part));
            let changes = special.steps().flat_map(|step| step.own.changes());
            changes.for_each(|change| change.each_part(&mut |part| asked.add(part)));
        }
        for step in enemy_moves.flat_map(|id| self.moves[id].steps()) {
            step.target.changes().for_each(|change| change.each_part(&mut |part| asked.add(part)));
        }
        self.sheets[who].conditions().for_each(|condition| condition.each_part(&mut |part| asked.add(part)));
        asked.recalls
    }
}

#[derive(Default)]
struct Asked {
    recalls: Vec<Recall>,
    /// The highest count that matters to the leaf that is being read.
    cap: Option<i16>,
}

impl Asked {
    fn add(&mut self, part: Part) {
        let cap = self.cap.take();
        match part {
            Part::Leaf(leaf) => self.cap = cap_for(leaf),
            Part::Detail(Detail::Memory(whose, memory)) => self.keep(*whose, memory, cap.unwrap_or(i16::MAX)),
            _ => {}
        }
    }

    fn keep(&mut self, whose: Whose, memory: &Memory, cap: i16) {
        if let Some(known) =
            self.recalls.iter_mut().find(|known| known.whose == whose && known.memory == *memory)
        {
            known.cap = known.cap.max(cap);
        } else if self.recalls.last().is_none_or(Recall::has_room) {
            let mut new = Recall { whose, memory: memory.clone(), cell: 0, cap };
            let alike = self.recalls.iter().filter(|known| known.is_by_enemy() == new.is_by_enemy());
            new.cell = alike.map(Recall::cells).sum();
            self.recalls.push(new);
        }
    }
}

/// For a leaf that begins with a fact, and holds it against a plain number.
fn cap_for(leaf: &Condition) -> Option<i16> {
    let Condition::Weigh(left, comparison, right) = leaf else {
        return matches!(leaf, Condition::So(_)).then_some(1);
    };
    let (Amount::Detail(_), &Amount::Plain(Operand::Number(number))) = (&**left, &**right) else {
        return None;
    };
    let is_edge_below = matches!(comparison, Comparison::AtLeast | Comparison::Less);
    Some((if is_edge_below { number.ceil() } else { number.floor() + 1.0 } as i16).max(1))
}
