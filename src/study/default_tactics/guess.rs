//! Whether a special move's condition will hold, as far as that can be told before the duel.

use super::attacker::Attacker;
use crate::rules::{Attack, Condition, Flag, Operand, Quantity, Whose};

/// A moment of a duel, to ask a condition about.
#[derive(Clone, Copy, Default)]
pub struct Moment<'a> {
    /// The flags of the fighter's own that are set, beyond those of one who is free and unhurt.
    pub flags: &'a [Flag],
    /// The attacks made this turn, and whether each hit. A special move is `None`.
    pub blows: &'a [(Option<Attack>, bool)],
}

impl Attacker<'_> {
    /// Whether the condition holds at this moment, with all else as the duel began.
    pub fn expects(&self, condition: &Condition, moment: Moment) -> bool {
        truth(condition, &|leaf| Some(self.usual(leaf, moment))) == Some(true)
    }

    /// Whether the condition always holds, or never. `None` if the duel decides.
    pub fn foresees(&self, condition: &Condition) -> Option<bool> {
        truth(condition, &|leaf| self.settled(leaf))
    }

    fn settled(&self, leaf: &Condition) -> Option<bool> {
        let range = |operand| match operand {
            Operand::Number(number) => Some((number, number)),
            Operand::Fact(Whose::Own, Quantity::Move) => {
                Some((1.0, self.profile.movement.max(self.sheet.mount.unwrap_or(1)).into()))
            }
            Operand::Fact(Whose::Own, Quantity::Luck) => Some((0.0, self.sheet.luck.into())),
            Operand::Fact(_, Quantity::Distance) => Some((0.0, self.setup.start.distance.into())),
            Operand::Fact(Whose::Target, _) if self.setup.sheets.len() > 2 => None,
            Operand::Fact(whose, quantity) => {
                let profile = if whose == Whose::Own { &self.profile } else { &self.foe_profile };
                profile.fixed(quantity).map(|value| (value, value))
            }
        };
        match *leaf {
            Condition::Compare(left, comparison, right) => {
                let ((left_low, left_high), (right_low, right_high)) = (range(left)?, range(right)?);
                let meeting = left_low.max(right_low);
                let overlap = (meeting <= left_high.min(right_high)).then_some((meeting, meeting));
                let value = comparison.holds(left_low, right_high);
                let mut others = overlap.into_iter().chain([(left_high, right_low)]);
                others.all(|(left, right)| comparison.holds(left, right) == value).then_some(value)
            }
            Condition::Is(_, Flag::Armed | Flag::Disarmable) => {
                self.setup.sheets.iter().all(|sheet| sheet.weapon().is_none()).then_some(false)
            }
            Condition::Is(Whose::Own, Flag::Mounted) => self.sheet.mount.is_none().then_some(false),
            _ => None,
        }
    }

    fn usual(&self, leaf: &Condition, moment: Moment) -> bool {
        let sheet = |whose| if whose == Whose::Own { self.sheet } else { self.foe };
        let hit_with = |attack| moment.blows.contains(&(Some(attack), true));
        match *leaf {
            Condition::Is(Whose::Own, flag) if moment.flags.contains(&flag) => true,
            Condition::Is(Whose::Target, Flag::Restrained) => moment.flags.contains(&Flag::Holding),
            Condition::Is(Whose::Target, Flag::Holding) => moment.flags.contains(&Flag::Restrained),
            Condition::Is(_, Flag::CanTravel) => true,
            Condition::Is(whose, Flag::Armed) => sheet(whose).weapon().is_some(),
            Condition::Is(whose, Flag::Disarmable) => {
                sheet(whose).weapon().is_some_and(|weapon| !weapon.fixed)
            }
            Condition::Is(whose, Flag::Mounted) => sheet(whose).mount.is_some(),
            Condition::Is(Whose::Own, Flag::HitWithStrike) => hit_with(Attack::Strike),
            Condition::Is(Whose::Own, Flag::HitWithPunch) => hit_with(Attack::Punch),
            Condition::Is(Whose::Own, Flag::HitWithWeapon) => hit_with(Attack::Weapon),
            Condition::Is(Whose::Own, Flag::HitWithShot) => hit_with(Attack::Shoot),
            Condition::Compare(left, comparison, right) => {
                comparison.holds(self.usual_number(left, moment), self.usual_number(right, moment))
            }
            _ => false,
        }
    }

    fn usual_number(&self, operand: Operand, moment: Moment) -> f64 {
        let (sheet, profile, blows, quantity) = match operand {
            Operand::Number(number) => return number,
            Operand::Fact(Whose::Own, quantity) => (self.sheet, &self.profile, moment.blows, quantity),
            Operand::Fact(Whose::Target, quantity) => (self.foe, &self.foe_profile, &[][..], quantity),
        };
        let hits = blows.iter().filter(|blow| blow.1);
        f64::from(match quantity {
            Quantity::Hp => profile.hp,
            Quantity::HpPercent => 100,
            Quantity::ArmorBody => sheet.armor.body,
            Quantity::ArmorHead => sheet.armor.head,
            Quantity::Luck => sheet.luck,
            Quantity::Round => 1,
            Quantity::Move => profile.movement,
            Quantity::Hands => 2,
            Quantity::Attacks => blows.len() as i32,
            Quantity::Hits => hits.count() as i32,
            Quantity::MeleeHits => hits.filter(|blow| blow.0 != Some(Attack::Shoot)).count() as i32,
            _ => return profile.fixed(quantity).unwrap_or(0.0),
        })
    }
}

/// `None` is unknown.
fn truth(condition: &Condition, leaf: &dyn Fn(&Condition) -> Option<bool>) -> Option<bool> {
    match condition {
        Condition::Fixed(value) => Some(*value),
        Condition::Not(inner) => truth(inner, leaf).map(|value| !value),
        Condition::All(parts) | Condition::Any(parts) => {
            let decisive = matches!(condition, Condition::Any(_));
            let mut whole = Some(!decisive);
            for part in parts {
                match truth(part, leaf) {
                    Some(value) if value == decisive => return Some(decisive),
                    Some(_) => {}
                    None => whole = None,
                }
            }
            whole
        }
        other => leaf(other),
    }
}
