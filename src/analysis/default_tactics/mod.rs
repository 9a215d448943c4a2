//! Tactics and openings for fighters who have none written.

use crate::rules::{
    Action, Attack, Maneuver, Opening, OpeningLine, Profile, Setup, Style, System, Tactic, Technique,
    WeaponKind,
};

/// What is to be chosen for a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub tactics: bool,
    pub openings: bool,
}

pub struct Plan {
    pub tactics: Vec<Tactic>,
    pub openings: Vec<OpeningLine>,
}

/// A plan for each fighter.
pub fn choose(setup: &Setup, wanted: &[Wanted]) -> Vec<Plan> {
    (0..wanted.len()).map(|who| plan(setup, who)).collect()
}

fn plan(setup: &Setup, who: usize) -> Plan {
    let (sheet, profile, is_aif) =
        (&setup.sheets[who], Profile::new(setup, who), setup.system == System::Aif);
    let attack = |attack, twice: bool| {
        let blow = Technique::Attack(attack);
        if twice && !is_aif { Action::Pair(blow, blow) } else { Action::Single(blow, None) }
    };
    let mut actions = [Maneuver::Escape, Maneuver::GetUp].map(Action::Other).to_vec();
    if let Some(weapon) = sheet.weapon.filter(|weapon| weapon.dice >= profile.unarmed_dice) {
        let kind = if weapon.kind == WeaponKind::Pistol { Attack::Shoot } else { Attack::Weapon };
        actions.extend([attack(kind, weapon.rof >= 2), Action::Other(Maneuver::PickUp)]);
    }
    actions.push(attack(
        if is_aif || sheet.level(Style::Any) >= 1 { Attack::Strike } else { Attack::Punch },
        true,
    ));
    Plan {
        tactics: actions.into_iter().map(Tactic::from).collect(),
        openings: vec![Opening::JointLock.into()],
    }
}
