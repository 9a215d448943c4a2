//! The dice: how their faces are read, and the exact chance of each total.

/// What one side rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dice {
    /// The d10 of a check.
    D10 { exploding: bool },
    /// So many d6, added up.
    D6(u8),
    /// One plain die with this many sides.
    Die(u8),
    /// 2d6, rolled again while the total's bit is set in `except`.
    Injury { except: u16 },
}

impl Dice {
    pub const NONE: Dice = Dice::D6(0);

    /// Rolls face by face. `die` is given a number of sides and answers with a face.
    pub fn read(self, die: &mut impl FnMut(u8) -> i32) -> i32 {
        match self {
            Dice::D10 { exploding } => match die(10) {
                10 if exploding => 10 + die(10),
                1 if exploding => 1 - die(10),
                face => face,
            },
            Dice::D6(count) => (0..count).map(|_| die(6)).sum(),
            Dice::Die(sides) => die(sides),
            Dice::Injury { except } => loop {
                let total = die(6) + die(6);
                if except >> total & 1 == 0 {
                    break total;
                }
            },
        }
    }

    /// Every possible total with its chance, from the lowest up.
    pub fn distribution(self) -> Vec<(i32, f64)> {
        match self {
            Dice::D10 { .. } => {
                let pairs = (1..=10).flat_map(|first| (1..=10).map(move |second| [first, second]));
                gather(pairs.map(|faces| (self.read(&mut in_turn(&faces)), 0.01)))
            }
            Dice::D6(count) => {
                let die = Dice::Die(6).distribution();
                (0..count).fold(vec![(0, 1.0)], |sum, _| combine(&sum, &die, |sum, face| sum + face))
            }
            Dice::Die(sides) => (1..=i32::from(sides)).map(|face| (face, 1.0 / f64::from(sides))).collect(),
            Dice::Injury { except } => {
                let mut totals = Dice::D6(2).distribution();
                totals.retain(|(total, _)| except >> total & 1 == 0);
                let left: f64 = totals.iter().map(|(_, chance)| chance).sum();
                totals.into_iter().map(|(total, chance)| (total, chance / left)).collect()
            }
        }
    }
}

/// A die that shows these faces, one after another.
fn in_turn(faces: &[i32]) -> impl FnMut(u8) -> i32 {
    let mut next = faces.iter();
    move |_| next.next().copied().unwrap_or(1)
}

/// One side's dice less the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pub own: Dice,
    pub against: Dice,
}

impl From<Dice> for Roll {
    fn from(own: Dice) -> Self {
        Roll { own, against: Dice::NONE }
    }
}

impl Roll {
    /// Both sides roll the same dice.
    pub fn opposed(dice: Dice) -> Self {
        Roll { own: dice, against: dice }
    }

    pub fn distribution(self) -> Vec<(i32, f64)> {
        combine(&self.own.distribution(), &self.against.distribution(), |own, against| own - against)
    }

    pub fn chance_of_at_least(self, least: i32) -> f64 {
        let all = self.distribution();
        let above = |least: i32| all.iter().filter(|row| row.0 >= least).fold(0.0, |sum, row| sum + row.1);
        // Dividing by the whole makes a certainty exactly 1.
        above(least) / above(i32::MIN)
    }
}

/// What the rules need to know of a hit's damage dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DamageRoll {
    pub total: i32,
    pub two_sixes: bool,
}

impl DamageRoll {
    pub fn read(dice: u8, die: &mut impl FnMut(u8) -> i32) -> Self {
        Self::of((0..dice).fold((0, 0), |so_far, _| Self::add(so_far, die(6))))
    }

    pub fn distribution(dice: u8) -> Vec<(Self, f64)> {
        let die = Dice::Die(6).distribution();
        let all = (0..dice).fold(vec![((0, 0), 1.0)], |so_far, _| combine(&so_far, &die, Self::add));
        gather(all.into_iter().map(|(so_far, chance)| (Self::of(so_far), chance)))
    }

    fn add((total, sixes): (i32, u8), face: i32) -> (i32, u8) {
        (total + face, (sixes + u8::from(face == 6)).min(2))
    }

    fn of((total, sixes): (i32, u8)) -> Self {
        DamageRoll { total, two_sixes: sixes >= 2 }
    }
}

fn combine<A: Copy, B: Copy, C: Copy + Ord>(
    first: &[(A, f64)],
    second: &[(B, f64)],
    join: impl Fn(A, B) -> C + Copy,
) -> Vec<(C, f64)> {
    gather(first.iter().flat_map(|&(a, p)| second.iter().map(move |&(b, q)| (join(a, b), p * q))))
}

/// Sorts outcomes and adds up the chances of equal ones.
fn gather<T: Copy + Ord>(outcomes: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut chances = std::collections::BTreeMap::new();
    outcomes.for_each(|(outcome, chance)| *chances.entry(outcome).or_insert(0.0) += chance);
    chances.into_iter().collect()
}
