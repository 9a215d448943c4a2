//! How long a search for default tactics goes on.

/// The cost of each round of learning, in duels. Early rounds find what is plain, and later ones what is fine.
const ROUNDS: [u32; 8] = [500, 600, 800, 1000, 1200, 1400, 1600, 2000];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    /// For lists that will be played as they are.
    Full,
    /// For lists that will be raced against others before they are played.
    Quick,
    /// The lists as they were learned, with no look for replies. That is about a sixth of the cost.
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
}
