//! How to attack in `aif`, where the choice is how to split the dice between attack and defense.

use super::actions::best_first;
use super::attacker::Scene;
use super::menu::{Question, Topic, while_holding};
use super::outlook::Outlook;
use crate::rules::{
    Action, Attack, Comparison, DICE_PER_ROUND, Maneuver, Quantity, Tactic, Technique, USUAL_DICE, Weapon,
    Whose,
};
use crate::study::plan::compare;

impl Outlook<'_> {
    pub fn aif_attacks(&self) -> Vec<Question> {
        let (weapon, theirs) = (self.own.sheet.weapon(), self.own.foe.weapon());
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
        questions.extend(self.aif_timing(all_out));
        questions.push(Question::new(Topic::AnyTurn, armed.into_iter().map(|each| vec![each.0])));
        let disarmed = self.splits(None).into_iter().take(if weapon.is_some() { 3 } else { 1 });
        questions.push(Question::new(Topic::Disarmed, disarmed.map(|each| vec![each.0])));
        questions
    }

    /// Whether to split its dice otherwise in the first round, and when one blow could put it out.
    fn aif_timing(&self, all_out: Tactic) -> [Question; 2] {
        // Everyone defends with the usual dice until its first turn, so the first round is a game of its own.
        let first_round = compare(Whose::Own, Quantity::Round, Comparison::Equal, 1);
        let guarded = Tactic { dice: Some(1), ..all_out.clone() };
        let openers = [guarded.clone(), all_out.clone()].map(|line| vec![line.only_if(first_round.clone())]);
        let their_blow = self.theirs.heaviest_blow().1 as i32;
        let in_danger = |hp| compare(Whose::Own, Quantity::Hp, Comparison::AtMost, hp);
        let last_stands = [(all_out, their_blow / 2), (guarded, their_blow)].into_iter();
        let last_stands = last_stands
            .filter(|stand| stand.1 < self.own.profile.hp)
            .map(|(line, hp)| vec![line.only_if(in_danger(hp))]);
        [
            Question::whether(Topic::AnyTurn, false, openers),
            Question::whether(Topic::AnyTurn, false, last_stands),
        ]
    }

    /// Dice that are kept for defense are wasted if the enemy can be put out now.
    pub fn aif_finishing(&self) -> Question {
        let (attack, blow) = self.own.heaviest_blow();
        let within = [1.0, 0.5, 1.6].map(|blows| (blows * blow) as i32 - 1);
        let ways = within.into_iter().filter(|&hp| hp < self.own.foe_profile.hp).map(|hp| {
            let nearly_out = compare(Whose::Target, Quantity::Hp, Comparison::AtMost, hp);
            vec![aif_line(attack, DICE_PER_ROUND).only_if(nearly_out)]
        });
        Question::whether(Topic::AnyTurn, true, ways)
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
            let taken = self.theirs.pace_with_dice(their_dice, facing(self.own.foe.weapon(), dice));
            // The small amounts count against a fight that runs into the round limit.
            (dealt / self.own.to_win + 0.001) / (taken / self.theirs.to_win + 0.03)
        };
        best_first(self.own.attacks(weapon).flat_map(|attack| {
            [USUAL_DICE, 3, 4, 1].map(|dice| {
                let worst =
                    (1..=DICE_PER_ROUND).map(|theirs| ratio(attack, dice, theirs)).fold(f64::MAX, f64::min);
                (aif_line(attack, dice), worst)
            })
        }))
    }

    pub fn aif_ways_to_finish(&self, scene: Scene) -> Vec<Vec<Tactic>> {
        let attacks =
            self.own.attacks(scene.weapon).map(|attack| (attack, self.own.expected(attack, None, 3, scene)));
        let best = best_first(attacks)[0].0;
        [3, 4, 1].map(|dice| vec![while_holding(aif_line(best, dice))]).to_vec()
    }
}

pub fn aif_line(attack: Attack, dice: u8) -> Tactic {
    let dice = Some(dice).filter(|&dice| dice != USUAL_DICE);
    Tactic { dice, ..Action::Single(Technique::Attack(attack), None).into() }
}
