//! How long a search for default tactics goes on.

/// The cost of each round of learning, in duels. Early rounds find what is plain, and later ones what is fine.
const ROUNDS: [u32; 8] = [500, 600, 800, 1000, 1200, 1400, 1600, 2000];

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// For lists that will be played as they are.
    Full,
    /// For lists that will only be raced against others, in other variants of the fight.
    Quick,
    /// For lists that will be raced against other enemies, where mending them against this one is of little use.
    Rough,
    /// For each of very many pairs. It finds only what is plain.
    Glance,
}

impl Depth {
    pub(super) fn rounds(self) -> &'static [u32] {
        if self == Depth::Glance { &ROUNDS[..ROUNDS.len() / 2] } else { &ROUNDS }
    }

    /// How often at most the sides then look for replies. Most fights settle long before the full number.
    pub(super) fn passes(self) -> usize {
        match self {
            Depth::Full => 14,
            Depth::Quick => 2,
            Depth::Rough | Depth::Glance => 0,
        }
    }

    /// Whether exact values are worked out where they can be. They cost some ten glances.
    pub(super) fn solves(self) -> bool {
        self != Depth::Glance
    }
}
