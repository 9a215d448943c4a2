//! A fighter's two lists as one value, and ways to write their lines.

use crate::rules::{
    Action, Attack, Comparison, Condition, Flag, Maneuver, OpeningLine, Operand, Quantity, Setup, Sheet,
    Tactic, Technique, Whose,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub tactics: Vec<Tactic>,
    pub openings: Vec<OpeningLine>,
}

impl Plan {
    pub fn of(sheet: &Sheet) -> Self {
        Plan { tactics: sheet.tactics.clone(), openings: sheet.openings.clone() }
    }

    pub fn give_to(&self, sheet: &mut Sheet) {
        (sheet.tactics, sheet.openings) = (self.tactics.clone(), self.openings.clone());
    }

    /// Its lines, and the things that they ask.
    pub fn length(&self) -> usize {
        let conditions = self
            .tactics
            .iter()
            .map(|line| &line.condition)
            .chain(self.openings.iter().map(|line| &line.condition));
        conditions.map(|condition| 1 + parts(condition.clone()).len()).sum()
    }

    pub fn has(&self, maneuver: Maneuver) -> bool {
        self.tactics.iter().any(|line| line.action == Action::Other(maneuver))
    }
}

impl Setup {
    /// It plays the same, but the moves that nobody knows have lost their conditions.
    pub fn quick_to_copy(&self) -> Setup {
        let mut setup = self.clone();
        for (id, special) in setup.moves.iter_mut().enumerate() {
            if !(0..self.sheets.len()).any(|who| self.knows(who, id)) {
                special.condition = Condition::Fixed(false);
            }
        }
        setup
    }
}

impl From<Vec<Tactic>> for Plan {
    fn from(tactics: Vec<Tactic>) -> Self {
        Plan { tactics, openings: Vec::new() }
    }
}

impl From<Maneuver> for Tactic {
    fn from(maneuver: Maneuver) -> Self {
        Action::Other(maneuver).into()
    }
}

impl Tactic {
    /// With one more thing to ask.
    pub fn only_if(self, condition: Condition) -> Self {
        Tactic { condition: both(self.condition, condition), ..self }
    }

    pub fn with_luck(self, luck: i32) -> Self {
        Tactic { luck, ..self }
    }
}

pub fn uses_weapon(action: Action) -> bool {
    action.techniques().any(|used| matches!(used, Technique::Attack(Attack::Weapon | Attack::Shoot)))
}

/// The things that must all be so for a condition to hold.
pub fn parts(condition: Condition) -> Vec<Condition> {
    match condition {
        Condition::All(parts) => parts,
        Condition::ALWAYS => Vec::new(),
        other => vec![other],
    }
}

pub fn all(mut parts: Vec<Condition>) -> Condition {
    if parts.len() > 1 { Condition::All(parts) } else { parts.pop().unwrap_or(Condition::ALWAYS) }
}

pub fn both(first: Condition, second: Condition) -> Condition {
    let mut joined = parts(first);
    for part in parts(second) {
        if !joined.contains(&part) {
            joined.push(part);
        }
    }
    all(joined)
}

pub fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

pub fn own(flag: Flag) -> Condition {
    Condition::Is(Whose::Own, flag)
}

pub fn target(flag: Flag) -> Condition {
    Condition::Is(Whose::Target, flag)
}

pub fn compare(whose: Whose, quantity: Quantity, comparison: Comparison, number: i32) -> Condition {
    Condition::Compare(Operand::Fact(whose, quantity), comparison, Operand::Number(number.into()))
}

pub fn has_luck(points: i32) -> Condition {
    compare(Whose::Own, Quantity::Luck, Comparison::AtLeast, points)
}
