//! A fighter's lists as one value.

use crate::rules::{Condition, MoveId, Opening, OpeningLine, Setup, Sheet, Tactic};

/// Far fewer than a scenario may have.
pub const MOST_LINES: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub tactics: Vec<Tactic>,
    pub openings: Vec<OpeningLine>,
    /// Moves that would come by themselves, and that it does better without.
    pub declined: Vec<MoveId>,
}

/// A plan for each fighter of one side, in file order.
pub type Lineup = Vec<Plan>;

impl Plan {
    pub fn of(sheet: &Sheet) -> Self {
        Plan { tactics: sheet.tactics.clone(), openings: sheet.openings.clone(), declined: Vec::new() }
    }

    /// Where the search starts.
    pub fn usual(setup: &Setup, who: usize) -> Self {
        Plan { tactics: setup.usual_lines(who), ..Plan::default() }
    }

    /// A sheet keeps the moves that it was already without.
    pub fn give_to(&self, sheet: &mut Sheet) {
        (sheet.tactics, sheet.openings) = (self.tactics.clone(), self.openings.clone());
        let more: Vec<_> = self.declined.iter().filter(|id| !sheet.without.contains(id)).collect();
        sheet.without.extend(more);
    }

    /// Keeps the lines that were taken, and one for each thing that another enemy might do to it.
    pub fn drop_idle_tactics(&mut self, setup: &Setup, who: usize, was_taken: impl Fn(usize) -> bool) {
        let (answers, mut kept) = (setup.answers(), Vec::new());
        for (place, line) in self.tactics.drain(..).enumerate() {
            if was_taken(place) || line.acts_as_any(&answers) && !line.acts_as_any(&kept) {
                kept.push(line);
            }
        }
        self.tactics = kept;
        setup.add_last_resort(who, &mut self.tactics);
        setup.add_ways_back(&mut self.tactics);
    }

    pub fn drop_idle_openings(&mut self, was_taken: impl Fn(usize) -> bool) {
        let mut places = 0..;
        self.openings.retain(|_| places.next().is_some_and(&was_taken));
        while self.openings.pop_if(|last| last.opening == Opening::Damage).is_some() {}
    }

    /// Whether a scenario could hold it.
    pub fn fits(&self) -> bool {
        self.tactics.len().max(self.openings.len()) <= MOST_LINES
    }

    /// Its lines, the things that they ask, and the moves that it declines.
    pub fn length(&self) -> usize {
        fn of<L: Line>(lines: &[L]) -> usize {
            lines.iter().map(|line| 1 + line.parts().len()).sum()
        }
        of(&self.tactics) + of(&self.openings) + self.declined.len()
    }
}

/// The setup with each of these fighters following its plan.
pub fn following<'a>(setup: &Setup, plans: impl IntoIterator<Item = (usize, &'a Plan)>) -> Setup {
    let mut setup = setup.clone();
    plans.into_iter().for_each(|(who, plan)| plan.give_to(&mut setup.sheets[who]));
    setup
}

/// Which of a fighter's lists the search may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Open {
    pub tactics: bool,
    pub openings: bool,
}

impl Open {
    pub const BOTH: Open = Open { tactics: true, openings: true };
    pub const NEITHER: Open = Open { tactics: false, openings: false };
}

/// Fighters who share a plan.
#[derive(Clone)]
pub struct Team {
    pub fighters: Vec<usize>,
    pub plan: Plan,
    pub open: Open,
}

/// A line of either list.
pub trait Line: Clone + PartialEq + Sync {
    fn list(plan: &mut Plan) -> &mut Vec<Self>;
    fn condition(&self) -> &Condition;
    fn with_condition(&self, condition: Condition) -> Self;

    /// The things that must all be so for it to be taken.
    fn parts(&self) -> Vec<Condition> {
        match self.condition().clone() {
            Condition::All(parts) => parts,
            Condition::ALWAYS => Vec::new(),
            other => vec![other],
        }
    }

    fn asking(&self, mut parts: Vec<Condition>) -> Self {
        let all = if parts.len() > 1 { Some(Condition::All(parts)) } else { parts.pop() };
        self.with_condition(all.unwrap_or(Condition::ALWAYS))
    }

    fn bare(&self) -> Self {
        self.with_condition(Condition::ALWAYS)
    }
}

impl Line for Tactic {
    fn list(plan: &mut Plan) -> &mut Vec<Self> {
        &mut plan.tactics
    }

    fn condition(&self) -> &Condition {
        &self.condition
    }

    fn with_condition(&self, condition: Condition) -> Self {
        Tactic { condition, ..self.clone() }
    }
}

impl Line for OpeningLine {
    fn list(plan: &mut Plan) -> &mut Vec<Self> {
        &mut plan.openings
    }

    fn condition(&self) -> &Condition {
        &self.condition
    }

    fn with_condition(&self, condition: Condition) -> Self {
        OpeningLine { condition, ..self.clone() }
    }
}

/// Adds what is not there yet, and says where it is.
pub fn place_of<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|other| *other == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
