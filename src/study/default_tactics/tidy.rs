//! Makes a list short: joins lines that do the same, and drops those that can never be reached.

use super::menu::flag_of;
use super::outlook::Outlook;
use super::restraints::can_restrain;
use crate::rules::{
    Action, Aim, Attack, Condition, Flag, Maneuver, Named, OpeningLine, REACH, RestraintKind, System, Tactic,
    Technique, Whose,
};
use crate::study::plan::{all, own, parts};

pub fn tactics(outlook: &Outlook, lines: Vec<Tactic>) -> Vec<Tactic> {
    let mut kept: Vec<Tactic> = Vec::new();
    for line in join_restraints(outlook, lines) {
        if !kept.iter().any(|earlier| shadows(outlook, earlier, &line)) {
            kept.push(line);
        }
    }
    // A line for a special case says nothing if the next line does the same in every case.
    for index in (1..kept.len()).rev() {
        if does_the_same(&kept[index - 1], &kept[index]) && kept[index].condition == Condition::ALWAYS {
            kept.remove(index - 1);
        }
    }
    kept
}

pub fn openings<'a>(lines: impl Iterator<Item = &'a OpeningLine>) -> Vec<OpeningLine> {
    let mut kept: Vec<OpeningLine> = Vec::new();
    for line in lines {
        // A line for a special case says nothing if the next does the same in every case.
        kept.pop_if(|last| *line == last.opening.into());
        let is_shadowed = kept.contains(line) || kept.contains(&line.opening.into());
        kept.extend((!is_shadowed).then(|| line.clone()));
    }
    kept
}

fn does_the_same(line: &Tactic, other: &Tactic) -> bool {
    (line.action, line.luck, line.dice) == (other.action, other.luck, other.dice)
}

/// The restraint that a line is for, and what else it asks.
fn restraint_of(line: &Tactic) -> Option<(Flag, Vec<Condition>)> {
    let mut asked = parts(line.condition.clone());
    let Condition::Is(Whose::Own, flag @ (Flag::Grabbed | Flag::Held | Flag::Locked)) = *asked.first()?
    else {
        return None;
    };
    asked.remove(0);
    Some((flag, asked))
}

/// `escape if held` and `escape if locked` become one line.
fn join_restraints(outlook: &Outlook, lines: Vec<Tactic>) -> Vec<Tactic> {
    let mut joined: Vec<(Tactic, Vec<Flag>)> = Vec::new();
    for line in lines {
        let Some((flag, rest)) = restraint_of(&line) else {
            joined.push((line, Vec::new()));
            continue;
        };
        let line = Tactic { condition: all(rest), ..line };
        let after = joined.iter().rposition(|(_, flags)| flags.contains(&flag)).map_or(0, |index| index + 1);
        match joined[after..].iter_mut().find(|(other, flags)| *other == line && !flags.is_empty()) {
            Some((_, flags)) => flags.push(flag),
            None => joined.push((line, vec![flag])),
        }
    }
    let possible = || RestraintKind::ALL.iter().filter(|&&kind| can_restrain(&outlook.theirs, kind));
    let finish = |(line, flags): (Tactic, Vec<Flag>)| {
        let is_escape = line.action == Action::Other(Maneuver::Escape);
        let when = match flags[..] {
            [] => return line,
            _ if possible().all(|&kind| flags.contains(&flag_of(kind))) => {
                if is_escape {
                    Condition::ALWAYS
                } else {
                    own(Flag::Restrained)
                }
            }
            [only] => own(only),
            _ => Condition::Any(flags.iter().copied().map(own).collect()),
        };
        // Only the escape from a grab rolls a d10.
        let luck = if is_escape && !flags.contains(&Flag::Grabbed) { 0 } else { line.luck };
        Tactic { condition: when, luck, ..line }.only_if(line.condition)
    };
    joined.into_iter().map(finish).collect()
}

/// Whether the earlier line is taken whenever the later one could be.
fn shadows(outlook: &Outlook, earlier: &Tactic, later: &Tactic) -> bool {
    if earlier.condition != Condition::ALWAYS && earlier.condition != later.condition {
        return false;
    }
    let needs = |line: &Tactic| Needs::of(outlook, line.action);
    earlier.action == later.action
        || needs(earlier).zip(needs(later)).is_some_and(|(first, second)| second.contains(first))
}

bitflags::bitflags! {
    /// What an Action of plain attacks needs, of the things that the fighter may come to lack.
    #[derive(Clone, Copy)]
    struct Needs: u8 {
        const REACH = 1;
        const HAND = 1 << 1;
        const MELEE_WEAPON = 1 << 2;
        const PISTOL = 1 << 3;
        /// To be neither held nor locked.
        const FREEDOM = 1 << 4;
        const ARMED_TARGET = 1 << 5;
    }
}

impl Needs {
    fn of(outlook: &Outlook, action: Action) -> Option<Needs> {
        let mut needs = match action {
            Action::Other(_) => return None,
            Action::Single(_, Some(Aim::Weapon)) => Needs::FREEDOM | Needs::ARMED_TARGET,
            Action::Single(_, Some(_)) => Needs::FREEDOM,
            _ => Needs::empty(),
        };
        for technique in action.techniques() {
            let Technique::Attack(attack) = technique else { return None };
            needs |= match attack {
                Attack::Strike => Needs::REACH,
                Attack::Punch => Needs::REACH | Needs::HAND,
                Attack::Weapon => Needs::REACH | Needs::HAND | Needs::FREEDOM | Needs::MELEE_WEAPON,
                Attack::Shoot | Attack::Autofire => Needs::HAND | Needs::FREEDOM | Needs::PISTOL,
            };
        }
        let setup = outlook.setup;
        needs.set(Needs::REACH, needs.contains(Needs::REACH) && setup.start.distance > REACH);
        needs.set(Needs::FREEDOM, needs.contains(Needs::FREEDOM) && setup.system != System::Red);
        Some(needs)
    }
}
