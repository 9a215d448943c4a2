//! The lines and conditions that the coach may try for a fighter.

use crate::rules::{
    Action, Aim, Comparison, Condition, DICE_PER_ROUND, Flag, Maneuver, Named, Opening, Profile, Quantity,
    REACH, Setup, System, Tactic, Technique, USUAL_DICE, Whose,
};
use crate::study::default_tactics::Menu;
use crate::study::plan::{compare, has_luck, not, own, target};

pub struct Vocabulary {
    pub actions: Vec<Action>,
    pub openings: Vec<Opening>,
    pub conditions: Vec<Condition>,
    /// Amounts of LUCK to spend on a line, from 0 up.
    luck: Vec<i32>,
    is_aif: bool,
}

impl Vocabulary {
    pub fn new(setup: &Setup, who: usize, menu: &Menu) -> Self {
        let pool = setup.sheets[who].luck;
        let mut luck: Vec<i32> = (0..=pool.min(10)).chain([pool.min(15), pool.min(20), pool]).collect();
        luck.dedup();
        Vocabulary {
            actions: actions(setup, menu),
            openings: Opening::ALL.iter().copied().filter(|_| setup.system != System::Red).collect(),
            conditions: conditions(setup, who),
            luck,
            is_aif: setup.system == System::Aif,
        }
    }

    /// A line with each amount of LUCK or dice that it could spend, the plain one first.
    pub fn spendings(&self, line: &Tactic) -> Vec<Tactic> {
        let plain = Tactic { luck: 0, dice: None, ..line.clone() };
        match line.action {
            Action::Other(Maneuver::Grab | Maneuver::Snatch | Maneuver::Escape | Maneuver::GetUp)
                if !self.is_aif => {}
            Action::Other(_) => return vec![plain],
            _ if self.is_aif => {
                let others = (1..=DICE_PER_ROUND).filter(|&dice| dice != USUAL_DICE).map(Some);
                return [None]
                    .into_iter()
                    .chain(others)
                    .map(|dice| Tactic { dice, ..plain.clone() })
                    .collect();
            }
            _ => {}
        }
        self.luck.iter().map(|&luck| plain.clone().with_luck(luck)).collect()
    }
}

fn actions(setup: &Setup, menu: &Menu) -> Vec<Action> {
    let has_weapons = setup.sheets.iter().any(|sheet| sheet.weapon().is_some());
    let is_of_use = |maneuver: &Maneuver| match maneuver {
        Maneuver::Grab | Maneuver::Choke | Maneuver::Throw => setup.system != System::Aif,
        Maneuver::Snatch => setup.system != System::Aif && has_weapons,
        Maneuver::PickUp => has_weapons,
        // Whoever runs in gives up the first blow, so the side that was coached first would win by standing still.
        Maneuver::Wait => setup.start.distance <= REACH,
        _ => true,
    };
    let mut actions = Vec::new();
    for action in menu.every_attack() {
        let elsewhere = match action {
            Action::Single(attack @ Technique::Attack(_), Some(Aim::Head)) => {
                [Aim::Leg, Aim::Weapon].map(|aim| Some(Action::Single(attack, Some(aim))))
            }
            _ => [None; 2],
        };
        for action in [action].into_iter().chain(elsewhere.into_iter().flatten()) {
            if !actions.contains(&action)
                && (has_weapons || !matches!(action, Action::Single(_, Some(Aim::Weapon))))
            {
                actions.push(action);
            }
        }
    }
    actions.into_iter().chain(Maneuver::ALL.iter().copied().filter(is_of_use).map(Action::Other)).collect()
}

fn conditions(setup: &Setup, who: usize) -> Vec<Condition> {
    let (sheet, is_aif) = (&setup.sheets[who], setup.system == System::Aif);
    let foe = setup.enemies(who).next().expect("a duel has two sides");
    let mut flags = vec![Flag::Restrained, Flag::Prone, Flag::Wounded];
    flags.extend([Flag::Held, Flag::Locked].into_iter().filter(|_| setup.system != System::Red));
    flags.extend((setup.system == System::Hybrid).then_some(Flag::Grabbed));
    flags.extend(setup.sheets.iter().any(|sheet| sheet.weapon().is_some()).then_some(Flag::Armed));
    let mut facts: Vec<Condition> = flags.iter().flat_map(|&flag| [own(flag), target(flag)]).collect();
    facts.push(own(Flag::Holding));
    for special in setup.known_moves(who).into_iter().map(|id| &setup.moves[id]) {
        let injuries = [special.success.target.injury, special.at_head.and_then(|at_head| at_head.injury)];
        facts.extend(injuries.into_iter().flatten().map(|injury| Condition::Has(Whose::Target, injury)));
    }
    let mut conditions: Vec<_> = facts.into_iter().flat_map(|fact| [fact.clone(), not(fact)]).collect();

    let mut split = |whose, quantity, at: i32| {
        conditions
            .extend([Comparison::AtMost, Comparison::More].map(|side| compare(whose, quantity, side, at)));
    };
    for (whose, fighter) in [(Whose::Own, who), (Whose::Target, foe)] {
        let hp = Profile::new(setup, fighter).hp;
        [10, 25, 40, 70].into_iter().for_each(|percent| split(whose, Quantity::Hp, hp * percent / 100));
    }
    let rounds = i32::from(setup.max_rounds);
    [1, 2, 4, rounds * 3 / 4].into_iter().for_each(|round| split(Whose::Own, Quantity::Round, round));
    split(Whose::Own, Quantity::TurnsRestrained, 1);
    if is_aif {
        (0..DICE_PER_ROUND).for_each(|dice| split(Whose::Target, Quantity::DefenseDice, dice.into()));
    } else {
        split(Whose::Own, Quantity::Chokes, 0);
        (0..2).for_each(|chokes| split(Whose::Target, Quantity::Chokes, chokes));
        let armor = setup.sheets[foe].armor.body;
        [armor - 1, armor - 3]
            .into_iter()
            .filter(|&sp| sp >= 0)
            .for_each(|sp| split(Whose::Target, Quantity::ArmorBody, sp));
        if setup.start.distance > REACH {
            split(Whose::Own, Quantity::Distance, REACH);
        }
        conditions.extend([1, sheet.luck].into_iter().filter(|_| sheet.luck > 0).map(has_luck));
    }
    conditions
}
