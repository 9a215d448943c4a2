//! A set of fighters.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Group(u16);

impl Group {
    pub fn has(self, who: usize) -> bool {
        self.0 >> who & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, who: usize) -> Self {
        Group(self.0 | 1 << who)
    }

    pub fn without(self, who: usize) -> Self {
        Group(self.0 & !(1 << who))
    }

    pub fn among(self, others: Group) -> Self {
        Group(self.0 & others.0)
    }
}

/// In file order.
impl Iterator for Group {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl FromIterator<usize> for Group {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Group::default(), Group::with)
    }
}
