//! How to attack in `aif`, where the choice is how to split the dice between attack and defense.

use super::actions::best_first;
use super::attacker::Scene;
use super::menu::{Question, Topic, while_holding};
use super::outlook::Outlook;
use crate::analysis::plan::compare;
use crate::rules::{
    Action, Attack, Comparison, DICE_PER_ROUND, Maneuver, Quantity, Tactic, Technique, USUAL_DICE, Weapon,
    Whose,
};

impl Outlook<'_> {
    pub fn aif_attacks(&self) -> Vec<Question> {
        let (weapon, theirs) = (self.own.sheet.weapon, self.own.foe.weapon);
        let armed = self.splits(weapon);
        let (bare, bare_worth) = self.splits(None).swap_remove(0);
        let all_out = Tactic { dice: Some(DICE_PER_ROUND), ..armed[0].0.clone() };
        let mut questions = Vec::new();
        if let Some(helpless) = self.target_is_helpless() {
            questions.push(Question::whether(
                Topic::AnyTurn,
                false,
                [vec![all_out.clone().only_if(helpless)]],
            ));
        }
        if weapon.is_some_and(|weapon| !weapon.fixed) {
            let pays = armed[0].1 > 1.5 * bare_worth;
            questions.push(Question::whether(Topic::WeaponDropped, pays, [vec![Maneuver::PickUp.into()]]));
        } else if weapon.is_none() && theirs.is_some_and(|weapon| !weapon.fixed) {
            let mut splits = self.splits(theirs);
            splits.retain(|each| each.0.action != bare.action);
            let ways = splits.iter().take(2).map(|each| vec![each.0.clone()]);
            questions.push(Question::whether(Topic::WeaponTaken, splits[0].1 > bare_worth, ways));
        }
        let attack = if weapon.is_some() { Attack::Weapon } else { Attack::Strike };
        let one_blow = self.own.aif_harm(attack, weapon).0 as i32;
        let finishing = all_out.only_if(compare(Whose::Target, Quantity::Hp, Comparison::AtMost, one_blow));
        questions.push(Question::whether(Topic::AnyTurn, false, [vec![finishing]]));
        questions.push(Question::new(Topic::AnyTurn, armed.into_iter().take(6).map(|each| vec![each.0])));
        questions.push(Question::new(Topic::AnyTurn, [vec![bare]]));
        questions
    }

    /// Each attack and number of dice, by how it fares in the race if the enemy splits its own dice best.
    fn splits(&self, weapon: Option<Weapon>) -> Vec<(Tactic, f64)> {
        let facing =
            |weapon, spent: u8| Scene { defense_dice: DICE_PER_ROUND - spent, ..Scene::with(weapon) };
        let ratio = |attack, dice: u8, their_dice| {
            let scene = facing(weapon, their_dice);
            let opens = self.own.hits(attack, None, dice.into(), self.setup.rules.opening_margin, scene);
            let opening = if attack == Attack::Strike {
                (self.best_opening - self.given_up(attack)).max(0.0)
            } else {
                0.0
            };
            let dealt = self.own.expected(attack, None, dice.into(), scene) + opens * opening;
            let taken = self.theirs.pace_with_dice(their_dice, facing(self.own.foe.weapon, dice));
            // The small amounts count against a fight that runs into the round limit.
            (dealt / self.own.to_win + 0.001) / (taken / self.theirs.to_win + 0.03)
        };
        best_first(self.own.attacks(weapon).flat_map(|attack| {
            [USUAL_DICE, 3, 4, 1].map(|dice| {
                let worst =
                    (1..=DICE_PER_ROUND).map(|theirs| ratio(attack, dice, theirs)).fold(f64::MAX, f64::min);
                (self.aif_line(attack, dice), worst)
            })
        }))
    }

    pub fn aif_line(&self, attack: Attack, dice: u8) -> Tactic {
        let dice = Some(dice).filter(|&dice| dice != USUAL_DICE);
        Tactic { dice, ..Action::Single(Technique::Attack(attack), None).into() }
    }

    pub fn aif_ways_to_finish(&self, scene: Scene) -> Vec<Vec<Tactic>> {
        let attacks =
            self.own.attacks(scene.weapon).map(|attack| (attack, self.own.expected(attack, None, 3, scene)));
        let best = best_first(attacks)[0].0;
        [3, 4, 2].map(|dice| vec![while_holding(self.aif_line(best, dice))]).to_vec()
    }
}
