//! What only homebrew keeps of a fighter: its counts of what has happened, and the marks and changes that it bears.

/// Room for the counts that one fighter's conditions ask for, and for those of them that are kept for each enemy.
pub const MAX_COUNTS: usize = 24;
pub const MAX_COUNTS_BY_ENEMY: usize = 8;

/// How many marks and changes a fighter can bear. One more replaces the one that is nearest its end.
pub const MAX_BORNE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Notes<const N: usize> {
    pub counts: [i16; MAX_COUNTS],
    pub by_enemy: [[i16; MAX_COUNTS_BY_ENEMY]; N],
    /// In order, with the empty places last, so that equal states look equal.
    borne: [Option<Borne>; MAX_BORNE],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Borne {
    pub source: Source,
    pub burden: Burden,
    /// How many of a mark there are, or how many more attacks a change is good for.
    pub count: i16,
    /// Those left of the turns of `clock`. Both are 0 for what does not go by anyone's turns.
    pub turns: u8,
    pub clock: u8,
    /// It does not count until a turn of `clock` begins.
    pub waits: bool,
}

/// Where a mark or change is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Source {
    pub from_move: u8,
    /// As `Move::harms` lists them.
    pub harm: u8,
}

/// A change or guard with `only_target` has the other fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Burden {
    Mark(u8),
    Change { other: u8 },
    Guard { other: u8 },
}

impl<const N: usize> Notes<N> {
    pub const BLANK: Self =
        Notes { counts: [0; MAX_COUNTS], by_enemy: [[0; MAX_COUNTS_BY_ENEMY]; N], borne: [None; MAX_BORNE] };

    pub fn borne(&self) -> impl Iterator<Item = Borne> {
        self.borne.iter().map_while(|&each| each)
    }

    pub fn mark(&self, mark: usize) -> Option<Borne> {
        self.borne().find(|each| each.burden == Burden::Mark(mark as u8))
    }

    /// Puts `new` in place of `old`. Either may be nothing.
    pub fn replace(&mut self, old: Option<Borne>, new: Option<Borne>) {
        match self.borne.iter().position(|&each| each == old) {
            Some(place) => self.borne[place] = new,
            None => return,
        }
        self.borne.sort_unstable_by_key(|&each| (each.is_none(), each));
    }

    pub fn is_full(&self) -> bool {
        self.borne[MAX_BORNE - 1].is_some()
    }
}
