//! What to make of an opening.

use super::actions::best_first;
use super::menu::{Question, Topic};
use super::outlook::Outlook;
use super::restraints::can_floor;
use crate::rules::{Attack, Comparison, Condition, Flag, Opening, OpeningLine, Quantity, System, Whose};
use crate::study::plan::{Plan, compare, own};

impl Outlook<'_> {
    /// Whether to disarm, whether to restrain, and whether to floor, in that order.
    pub fn which_openings(&self) -> Vec<Question> {
        use Opening::*;
        let ranked = self.openings();
        let among = |kind: &[Opening]| {
            ranked.iter().copied().filter(|each| kind.contains(&each.0)).collect::<Vec<_>>()
        };
        let (mut disarms, restraints) =
            (among(&[DisarmTake, DisarmDrop, DisarmBreak]), among(&[Hold, JointLock]));
        disarms.truncate(2);
        // It may have to win its own weapon back.
        let can_lose_weapon =
            self.own.sheet.weapon().is_some_and(|weapon| !weapon.fixed) && self.own.foe.weapon().is_none();
        disarms.extend((can_lose_weapon && !ranked.is_empty()).then_some((DisarmTake, 0.1)));
        let mut floors = among(&[MakeProne]);
        floors.retain(|_| self.setup.rules.prone_defense < 0);
        // One who is held cannot get up, and once free is still wide open.
        let follows_hold = !self.own.is_aif()
            && restraints.iter().any(|each| each.1 > 0.0)
            && self.setup.rules.holder_attacks;
        floors.iter_mut().filter(|_| follows_hold).for_each(|floor| floor.1 = floor.1.max(0.1));

        let opening = |openings| Plan { tactics: Vec::new(), openings };
        let question = |offered: Vec<(Opening, f64)>| {
            let lines = offered.iter().map(|&(opening, gain)| (vec![self.opening_line(opening)], gain));
            let answers = best_first([(Vec::new(), 0.0)].into_iter().chain(lines));
            Question::new(Topic::AnyTurn, answers.into_iter().map(|each| opening(each.0)))
        };
        let floor_first = restraints.iter().filter(|_| !floors.is_empty() && !self.own.is_aif());
        let floor_first: Vec<_> =
            floor_first.map(|each| opening(vec![MakeProne.into(), each.0.into()])).collect();
        let mut questions = [disarms, restraints, floors].map(question);
        questions[1].answers.extend(floor_first);
        questions[2].answers.extend(self.flooring_a_grabber());
        questions.into()
    }

    /// Whoever falls lets go.
    pub fn flooring_a_grabber(&self) -> Option<Plan> {
        let line = OpeningLine { opening: Opening::MakeProne, condition: own(Flag::Grabbed) };
        let can = self.setup.system == System::Hybrid && can_floor(&self.own);
        can.then(|| Plan { tactics: Vec::new(), openings: vec![line] })
    }

    /// In `aif` the hit that gives an opening does double damage, which may well end the fight.
    fn opening_line(&self, opening: Opening) -> OpeningLine {
        let blow = self.own.is_aif().then(|| self.given_up(Attack::Strike) as i32 - 1);
        let blow = blow.filter(|&blow| blow < self.own.foe_profile.hp);
        let condition = blow
            .map_or(Condition::ALWAYS, |blow| compare(Whose::Target, Quantity::Hp, Comparison::More, blow));
        OpeningLine { opening, condition }
    }
}
