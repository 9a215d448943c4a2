//! Ways of fighting that take several lines, or several turns, to pay. A search by small steps would not come upon them.

use super::Fact;
use crate::rules::{
    Action, Aim, Attack, Condition, Injury, Maneuver, MoveId, Quantity, Setup, System, Tactic, Technique,
    When, Whose,
};

/// No more pairs of moves than this are tried as a [`Combo`].
const MOST_COMBOS: usize = 12;

type Habit = fn(&Tactic) -> Tactic;

/// A line that makes a chance, and one that takes it.
pub struct Combo {
    pub lead: Tactic,
    pub payoff: Tactic,
}

impl Setup {
    /// Ways to change a line that may pay only if every line is changed.
    pub fn habits(&self) -> Vec<Habit> {
        let Some(hit_and_run) = self.hit_and_run() else { return Vec::new() };
        vec![hit_and_run, |line| Tactic { retreats: false, ..line.clone() }, Tactic::spending_nothing]
    }

    /// Backing away after a line, in the systems that have distance.
    pub fn hit_and_run(&self) -> Option<Habit> {
        let habit: Habit = |line| Tactic { retreats: true, ..line.clone() };
        (self.system != System::Aif).then_some(habit)
    }

    /// At the end of a list, it stays away from an enemy who is out of reach, where it would have run in.
    pub fn keeping_away(&self) -> Option<Tactic> {
        let backing_away = self.hit_and_run()?;
        self.has_use_for(Maneuver::Wait).then(|| backing_away(&Action::Other(Maneuver::Wait).into()))
    }

    /// Each line that can give a certain injury, for as long as the target lacks that.
    pub fn crippling_lines(&self, who: usize) -> Vec<Tactic> {
        let injury = |action: Action| match action {
            Action::Single(Technique::Attack(_), Some(Aim::Leg)) => Some(Injury::BrokenLeg),
            Action::Single(Technique::Move(id), None) => self.moves[id].success.target.injury,
            Action::Single(Technique::Move(id), Some(Aim::Head)) => self.moves[id].at_head?.injury,
            _ => None,
        };
        let until_injured = |action: Action| {
            let condition = Condition::Not(Box::new(Condition::Has(Whose::Target, injury(action)?)));
            Some(Tactic { condition, from: self.best_range(who, action), ..action.into() })
        };
        self.attack_actions(who).into_iter().filter_map(until_injured).collect()
    }

    /// The lines that a fight can be built on, with no LUCK and no retreat.
    pub fn main_lines(&self, who: usize) -> Vec<Tactic> {
        let is_main = |line: &Tactic| match line.action {
            Action::Other(maneuver) => takes_hold(maneuver),
            _ => true,
        };
        self.lines(who).into_iter().filter(|line| is_main(line) && line.luck == 0 && !line.retreats).collect()
    }

    /// Lines for the last turn before it is put out, which may be all that it ever needs of their Action.
    pub fn last_chances(&self, who: usize) -> Vec<Tactic> {
        if !self.has_use_for(Maneuver::Choke) {
            return Vec::new();
        }
        let condition = Fact::Number(Whose::Target, Quantity::Chokes).asked(self.rules.choke_turns - 2, true);
        let escape = Tactic { condition, ..Action::Other(Maneuver::Escape).into() };
        let lines = self.spending_all(who, &escape).into_iter().chain([escape.clone()]);
        lines.flat_map(|line| [false, true].map(|retreats| Tactic { retreats, ..line.clone() })).collect()
    }

    /// What nearly everyone does when it can, but cannot at the start.
    pub fn routine(&self, who: usize) -> Vec<Tactic> {
        let routine = [Maneuver::GetUp, Maneuver::Escape, Maneuver::Choke];
        let routine = routine.into_iter().filter(|&maneuver| self.has_use_for(maneuver));
        let with_taken_weapon =
            if self.sheets[who].weapons.is_empty() { self.armed_lines(who) } else { Vec::new() };
        routine.map(|maneuver| Action::Other(maneuver).into()).chain(with_taken_weapon).collect()
    }

    /// What anyone would try first, short of its last resort.
    pub fn usual_lines(&self, who: usize) -> Vec<Tactic> {
        let mut lines = self.routine(who);
        if !self.sheets[who].weapons.is_empty() {
            lines.extend(self.armed_lines(who));
        }
        lines.extend(self.has_use_for(Maneuver::Reload).then(|| Action::Other(Maneuver::Reload).into()));
        lines
    }

    fn armed_lines(&self, who: usize) -> Vec<Tactic> {
        let armed = [Attack::Weapon, Attack::Shoot]
            .map(Technique::Attack)
            .map(|it| [Action::Pair(it, it), Action::Single(it, None)]);
        let offered = self.attack_actions(who);
        let armed = armed.concat().into_iter().filter(|action| offered.contains(action));
        armed.map(|action| Tactic { from: self.best_range(who, action), ..action.into() }).collect()
    }

    /// The lines that do more than trade blows.
    pub fn bold_lines(&self, who: usize) -> Vec<Tactic> {
        let is_bold = |line: &Tactic| match line.action {
            Action::Other(maneuver) => takes_hold(maneuver),
            _ if self.system == System::Aif => true,
            action => action.techniques().any(|technique| matches!(technique, Technique::Move(_))),
        };
        self.lines(who).into_iter().filter(is_bold).collect()
    }

    /// Each move that waits for a chance, with each other that might make one. Neither line need pay by itself.
    pub fn combos(&self, who: usize) -> Vec<Combo> {
        let mut chosen = self.known_moves(who);
        chosen.retain(|&id| self.moves[id].when.is_chosen());
        let ending_in = |id: MoveId, first: Technique| match self.moves[id].when {
            When::Attack => Action::Pair(first, Technique::Move(id)).into(),
            _ => Action::Single(Technique::Move(id), None).into(),
        };
        let payoffs = chosen.iter().filter(|&&id| self.moves[id].condition != Condition::ALWAYS);
        let with_each_lead = |&payoff: &MoveId| {
            chosen.iter().filter(move |&&lead| lead != payoff).map(move |&lead| Combo {
                lead: ending_in(lead, self.bare_handed(who)),
                payoff: ending_in(payoff, Technique::Move(payoff)),
            })
        };
        payoffs.flat_map(with_each_lead).take(MOST_COMBOS).collect()
    }
}

impl Tactic {
    /// Whether one of the `lines` has this one's Action.
    pub fn acts_as_any(&self, lines: &[Tactic]) -> bool {
        lines.iter().any(|line| line.action == self.action)
    }

    /// The rest of the routine can be: a fighter may do better to hit back than to escape.
    pub fn is_never_a_mistake(&self) -> bool {
        self.action == Action::Other(Maneuver::GetUp)
    }
}

fn takes_hold(maneuver: Maneuver) -> bool {
    matches!(maneuver, Maneuver::Grab | Maneuver::Snatch)
}
