//! The questions that a fighter's plan must answer, each with a few sensible answers.

use super::attacker::Scene;
use super::outlook::Outlook;
use super::tidy;
use crate::rules::{
    Action, Disarm, Flag, Maneuver, Move, Opening, OpeningLine, RestraintKind, Setup, Tactic, Technique, When,
};
use crate::study::plan::{Plan, own, target, uses_weapon};

/// When a question arises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Restrained(RestraintKind),
    Prone,
    /// It has its enemy in a grab.
    Grabbing,
    /// It has its enemy in a hold or lock.
    Holding,
    WeaponDropped,
    WeaponTaken,
    Disarmed,
    /// Nothing else that it does would reach.
    FarOff,
    AnyTurn,
}

impl Topic {
    /// What is so of the fighter as any turn begins on which the answer matters.
    pub fn sign(self) -> Option<(Flag, bool)> {
        match self {
            Topic::Restrained(kind) => Some((flag_of(kind), true)),
            Topic::Prone => Some((Flag::Prone, true)),
            Topic::Grabbing | Topic::Holding => Some((Flag::Holding, true)),
            Topic::WeaponDropped | Topic::Disarmed => Some((Flag::Armed, false)),
            Topic::WeaponTaken => Some((Flag::Armed, true)),
            Topic::FarOff | Topic::AnyTurn => None,
        }
    }
}

pub fn flag_of(kind: RestraintKind) -> Flag {
    match kind {
        RestraintKind::Grab => Flag::Grabbed,
        RestraintKind::Hold => Flag::Held,
        RestraintKind::Lock => Flag::Locked,
    }
}

pub struct Question {
    pub topic: Topic,
    /// The first is the one that looks best on paper.
    pub answers: Vec<Plan>,
}

impl Question {
    pub fn new<T: Into<Plan>>(topic: Topic, offered: impl IntoIterator<Item = T>) -> Self {
        let mut answers: Vec<Plan> = Vec::new();
        for answer in offered.into_iter().map(Into::into) {
            if !answers.contains(&answer) {
                answers.push(answer);
            }
        }
        Question { topic, answers }
    }

    /// Whether to have some lines, which on paper is so if they `pay`.
    pub fn whether(topic: Topic, pay: bool, ways: impl IntoIterator<Item = Vec<Tactic>>) -> Self {
        let mut answers: Vec<_> = ways.into_iter().collect();
        answers.insert(usize::from(pay).min(answers.len()), Vec::new());
        Question::new(topic, answers)
    }
}

/// An answer for each question of a menu.
pub type Picks = Vec<usize>;

/// A plan is an answer to each question, with their lines in this order.
pub struct Menu<'a> {
    pub outlook: Outlook<'a>,
    pub questions: Vec<Question>,
    /// What is written for the fighter, and so not in question.
    pub written: Written,
}

#[derive(Clone, Default, PartialEq)]
pub struct Written {
    pub tactics: Option<Vec<Tactic>>,
    pub openings: Option<Vec<OpeningLine>>,
}

impl<'a> Menu<'a> {
    pub fn new(setup: &'a Setup, who: usize) -> Self {
        let outlook = Outlook::new(setup, who);
        let mut questions: Vec<_> =
            outlook.own.is_aif().then(|| outlook.aif_finishing()).into_iter().collect();
        questions.extend(outlook.when_in_trouble());
        questions.extend(outlook.when_holding());
        questions.extend(if outlook.own.is_aif() { outlook.aif_attacks() } else { outlook.attacks() });
        questions.extend(outlook.which_openings());
        questions.retain(|question| !question.answers.is_empty());
        Menu { outlook, questions, written: Written::default() }
    }

    /// Every attack and special move that it might make an Action of, with any weapon in the fight.
    pub fn every_attack(&self) -> Vec<Action> {
        let outlook = &self.outlook;
        let loose =
            outlook.setup.sheets.iter().filter_map(|sheet| sheet.weapon().filter(|weapon| !weapon.fixed));
        let mut actions = Vec::new();
        for scene in [outlook.own.sheet.weapon()].into_iter().chain(loose.map(Some)).map(Scene::with) {
            let attacks = outlook.own.attacks(scene.weapon);
            actions.extend(attacks.map(|attack| Action::Single(Technique::Attack(attack), None)));
            if !outlook.own.is_aif() {
                actions.extend(outlook.plain_actions(scene));
            }
            let moves = outlook.usable(When::Action).chain(outlook.usable(When::Attack));
            actions.extend(moves.flat_map(|(id, _)| outlook.actions_with(id, scene)));
        }
        actions
    }

    /// The line for using a weapon that it has taken, if it has one.
    pub fn with_taken_weapon(&self) -> Vec<Tactic> {
        let questions = self.questions.iter().filter(|question| question.topic == Topic::WeaponTaken);
        questions
            .flat_map(|question| &question.answers)
            .flat_map(|answer| answer.tactics.clone())
            .take(1)
            .collect()
    }

    pub fn plan(&self, picks: &[usize]) -> Plan {
        let picked = || {
            self.questions
                .iter()
                .zip(picks)
                .map(|(question, &pick)| (question.topic, &question.answers[pick]))
        };
        let lines = |topic| picked().filter(move |each| each.0 == topic).flat_map(|each| &each.1.tactics);
        let openings = self.written.openings.clone();
        let openings = openings.unwrap_or_else(|| tidy::openings(picked().flat_map(|each| &each.1.openings)));
        if let Some(tactics) = self.written.tactics.clone() {
            return Plan { tactics, openings };
        }
        let offense = Plan {
            tactics: [Topic::AnyTurn, Topic::Disarmed, Topic::FarOff]
                .into_iter()
                .flat_map(lines)
                .cloned()
                .collect(),
            openings,
        };
        let means = Means::of(&self.outlook, &offense);
        let grabs_differ = means.grabs && means.holds && !lines(Topic::Grabbing).eq(lines(Topic::Holding));
        let mut tactics = Vec::new();
        for (topic, answer) in picked() {
            let lines = answer.tactics.iter().cloned();
            match topic {
                Topic::Grabbing if grabs_differ => tactics.extend(lines.map(in_grabs_alone)),
                Topic::Grabbing if !means.grabs || means.holds => {}
                Topic::Holding if !means.holds => {}
                Topic::WeaponTaken if !means.takes_weapons => {}
                Topic::WeaponDropped if !offense.tactics.iter().any(|line| uses_weapon(line.action)) => {}
                _ => tactics.extend(lines),
            }
        }
        Plan { tactics: tidy::tactics(&self.outlook, tactics), openings: offense.openings }
    }
}

fn in_grabs_alone(line: Tactic) -> Tactic {
    line.only_if(target(Flag::Grabbed))
}

/// What a plan can bring about.
struct Means {
    grabs: bool,
    holds: bool,
    takes_weapons: bool,
}

impl Means {
    fn of(outlook: &Outlook, plan: &Plan) -> Self {
        let by_move = |does: &dyn Fn(&Move) -> bool| {
            outlook.moves.iter().any(|&id| {
                let special = &outlook.setup.moves[id];
                let names_it =
                    |line: &Tactic| line.action.techniques().any(|used| used == Technique::Move(id));
                does(special)
                    && match special.when {
                        When::Action | When::Attack => plan.tactics.iter().any(names_it),
                        When::Free => plan.tactics.iter().any(|line| outlook.may_earn(special, line.action)),
                        _ => true,
                    }
            })
        };
        let by_opening = |opening| plan.openings.iter().any(|line| line.opening == opening);
        let start =
            outlook.setup.start.restraint.as_ref().filter(|start| start.holders.contains(&outlook.who));
        let restrains = |kind| {
            start.is_some_and(|start| start.kind == kind)
                || by_move(&|special| special.success.restrain == Some(kind))
        };
        Means {
            grabs: plan.has(Maneuver::Grab) || restrains(RestraintKind::Grab),
            holds: by_opening(Opening::Hold)
                || by_opening(Opening::JointLock)
                || restrains(RestraintKind::Hold)
                || restrains(RestraintKind::Lock),
            takes_weapons: plan.has(Maneuver::Snatch)
                || by_opening(Opening::DisarmTake)
                || by_move(&|special| special.success.target.disarm == Some(Disarm::Take)),
        }
    }
}

/// A line for while the fighter holds someone.
pub fn while_holding(line: Tactic) -> Tactic {
    if matches!(line.action, Action::Other(_)) { line } else { line.only_if(own(Flag::Holding)) }
}
