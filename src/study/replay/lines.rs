//! A line of text for each event.

use super::sums::Sum;
use crate::report::words;
use crate::rules::{
    Against, Applies, Became, Dice, EndedRestraint, Ending, Event, Hurt, Lingering, Location, Maneuver,
    Named, OwnRoll, RestraintEnd, Rolled, System, Technique, Tried,
};
use crate::scenario::Scenario;
use crate::sim::{Faces, Told};
use crate::study::gear::weapon_name;
use crate::study::tried;

pub struct Teller<'a> {
    pub scenario: &'a Scenario,
    /// Whose turn it is.
    pub acting: Option<usize>,
}

impl Teller<'_> {
    /// `None` if there is nothing to add to the lines before.
    pub fn line(&self, Told { event, faces }: &Told) -> Option<String> {
        let name = |who: usize| self.name(who);
        let own = |sum: Sum, rolled: Rolled| sum.rolled(rolled.roll.own, &faces.own);
        Some(match *event {
            Event::Initiative { who, base, rolled } => {
                let is_first = self.scenario.setup.start.first == Some(who);
                format!(
                    "{} {}{}",
                    name(who),
                    own(Sum::of(base), rolled),
                    if is_first { ", but goes first" } else { "" }
                )
            }
            Event::Round(round) => format!("Round {round}"),
            Event::Turn { who, .. } if self.scenario.fighters.len() == 2 => name(who),
            Event::Turn { who, target } => format!("{}, against {}", name(who), name(target)),
            Event::Chose { who, line } => {
                self.scenario.tactic_text(&self.scenario.setup.sheets[who].tactics[line])
            }
            Event::NoLine { .. } => "no line of its tactics applies".into(),
            Event::NoAction { .. } => "has no Action this turn".into(),
            Event::Moved { other, metres, gait, distance, .. } => {
                format!("{} {metres} m, and is {distance} m from {}", gait.id(), name(other))
            }
            Event::Drew { weapon, .. } => format!("draws the {}", weapon_name(self.scenario, weapon)),
            Event::Fired { rounds_left: 0, .. } => "the gun is empty".into(),
            Event::Fired { rounds_left, .. } => {
                format!("{} left", words::counted(rounds_left.into(), "round"))
            }
            Event::Reloaded { weapon, was_jammed, rounds, .. } => {
                let weapon = weapon_name(self.scenario, weapon);
                match (was_jammed, rounds.map(|rounds| words::counted(rounds.into(), "round"))) {
                    (true, Some(rounds)) => format!("clears the {weapon} and reloads it to {rounds}"),
                    (false, Some(rounds)) => format!("reloads the {weapon} to {rounds}"),
                    (_, None) => format!("clears the {weapon}"),
                }
            }
            Event::Did { tried: Tried::Maneuver(_), .. } | Event::Ended(_) => return None,
            Event::Did { tried: tried @ Tried::Opening(_), .. } => {
                format!("opening: {}", tried::name(self.scenario, tried))
            }
            Event::Did { who, tried, .. } => format!("{} needs no roll", self.deed(who, tried)),
            Event::Check { .. } | Event::PainTest { .. } => self.check(*event, faces)?,
            Event::Break { unarmed, rolled, durability, broken, .. } => {
                let damage = own(Sum::default().plus(unarmed, ""), rolled);
                format!("damage {damage} vs durability {durability}: {}", either(broken, "breaks", "holds"))
            }
            Event::DeathSave { rolled, penalty, body, passed, .. } => {
                let save = own(Sum::default(), rolled).plus(penalty, "penalty");
                let failure = either(rolled.value == 10, "a 10 always fails", "fails");
                format!("death save {save}, to be under BODY {body}: {}", either(passed, "passes", failure))
            }
            Event::Consciousness { who, rolled, limit, passed } => {
                let (roll, result) = (own(Sum::default(), rolled), either(passed, "stays up", "fails"));
                format!("{} rolls {roll}, to be under willpower + stamina {limit}: {result}", name(who))
            }
            Event::Damage { .. } | Event::Blow { .. } | Event::Hurt { .. } | Event::Injured { .. } => {
                self.harm(*event, faces)?
            }
            Event::InjuryRoll { location, .. } => {
                let tries =
                    faces.own.chunks(2).map(|pair| Sum::default().rolled(Dice::D6(2), pair).to_string());
                let tries = tries.collect::<Vec<_>>().join(", has that already, so ");
                format!("critical injury to the {}: {tries}", location.id())
            }
            Event::Became { who, now } => format!("{} {}", name(who), became(now)),
            Event::ArmorLost { who, body, head } => {
                format!("{} is down to SP {body}, and {head} on the head", name(who))
            }
            Event::WeaponTaken { who, by } => format!("{} takes the weapon from {}", name(by), name(who)),
            Event::Restrained { victim, by, kind, overpowering } => {
                let how = either(overpowering, "an overpowering", "a");
                format!("{} has {} in {how} {}", name(by), name(victim), kind.id())
            }
            Event::HangsOn { who, victim } => {
                format!("{} hangs on, too weak to hold {}", name(who), name(victim))
            }
            Event::LetGo { who, victim } => format!("{} lets go of {}", name(who), name(victim)),
            Event::Tightened { victim, penalty } => {
                format!("the grip tightens: {} takes {penalty:+} to get free", name(victim))
            }
            Event::RestraintEnded(ended) => self.restraint_ended(ended),
            Event::Lingers { who, modifier } => format!("{} {}", name(who), lingers(modifier)),
            Event::Out { who, ending } => format!("{} {}", name(who), went_out(ending)),
            Event::Triggered { .. }
            | Event::Resolved
            | Event::ChainCut { .. }
            | Event::Overruled { .. }
            | Event::MoveRoll { .. }
            | Event::Marked { .. }
            | Event::Bears { .. }
            | Event::Sheds { .. }
            | Event::Applies { .. }
            | Event::Pushed { .. }
            | Event::Healed { .. }
            | Event::LuckChanged { .. } => self.homebrew(*event, faces)?,
        })
    }

    pub(super) fn name(&self, who: usize) -> String {
        words::short(&self.scenario.fighters[who].name)
    }

    /// What is tried, and by whom if it is not its turn.
    fn deed(&self, who: usize, tried: Tried) -> String {
        let deed = tried::name(self.scenario, tried);
        if self.acting == Some(who) { deed } else { format!("{} reacts: {deed}", self.name(who)) }
    }

    fn check(&self, event: Event, faces: &Faces) -> Option<String> {
        let roll = event.rolled()?.roll;
        let mine = |own| Sum::of_total(own).rolled(roll.own, &faces.own);
        let theirs = |sum: Sum| sum.rolled(roll.against, &faces.against);
        let (who, target, tried, own, against, needs, success) = match event {
            Event::Check { who, target, tried, own, against, needs, success, .. } => {
                (who, target, tried, mine(own), against, needs, success)
            }
            Event::PainTest { victim, own, pain, shaken_off, .. } => {
                let (pain, result) = (
                    theirs(Sum::default().plus(pain, "")),
                    either(shaken_off, "shaken off", "the lock holds"),
                );
                return Some(format!(
                    "pain test: {} {} vs pain {}: {result}{}",
                    self.name(victim),
                    mine(own),
                    pain.total,
                    pain.aside()
                ));
            }
            _ => return None,
        };
        let deed = self.deed(who, tried);
        let is_attack = matches!(against, Against::Evasion(_))
            || matches!(tried, Tried::Technique(Technique::Attack(attack), _) if attack.is_shot());
        let misfires = matches!(event, Event::Check { own_roll, .. } if own_roll.is_some_and(OwnRoll::fails));
        let result = match (misfires, is_attack) {
            (true, _) => "lost to a jam",
            (_, true) => either(success, "hit", "miss"),
            (_, false) => either(success, "success", "failure"),
        };
        let (label, other) = match against {
            Against::Dv(dv) => return Some(format!("{deed} {own} vs DV {dv}: {result}")),
            Against::Evasion(total) => {
                (either(self.is_aif(), "defense", "evasion").into(), theirs(Sum::of_total(total)))
            }
            Against::Opposed(total) if tried == Tried::Maneuver(Maneuver::Escape) => {
                ("the grip's".into(), theirs(Sum::of_total(total)))
            }
            Against::Opposed(total) => (self.name(target), theirs(Sum::of_total(total))),
        };
        let remark = match own.total - other.total {
            0 if success && is_attack => ", a nick".into(),
            0 if success => ", by greater force".into(),
            1.. if !success && !misfires => format!(", as it needs a margin of {needs}"),
            _ => String::new(),
        };
        Some(format!("{deed} {own} vs {label} {}: {result}{remark}{}", other.total, other.aside()))
    }

    fn harm(&self, event: Event, faces: &Faces) -> Option<String> {
        let (cause, who, lost, hp, after) = match event {
            Event::Damage {
                who,
                location,
                dice,
                times,
                bonus,
                sp,
                armor,
                multiplier,
                adjusted,
                lost,
                hp,
                sp_left,
                ..
            } => {
                let armor_name = if armor == sp { "armor".into() } else { format!("armor of SP {sp}") };
                let damage = Sum::default()
                    .rolled(Dice::D6(dice), &faces.own)
                    .times(times)
                    .plus(bonus, "")
                    .plus(-armor, &armor_name);
                let head = if location == Location::Head {
                    format!(", x{multiplier} on the head")
                } else {
                    String::new()
                };
                let adjusted =
                    if adjusted == 0 { String::new() } else { format!(", {adjusted:+} by a move") };
                let after = if sp_left == sp { String::new() } else { format!(" and SP {sp_left}") };
                (format!("damage {damage}{head}{adjusted}"), who, lost, hp, after)
            }
            Event::Blow { who, base, rolled, vitals_die, vitals, nick, lost, hp } => {
                let damage = Sum::default().rolled(rolled.roll.own, &faces.own).plus(base, "");
                let why = vitals_die.map_or("the margin".into(), |face| format!("a {face}"));
                let place = format!(
                    "{why} {} the vitals{}",
                    either(vitals, "finds", "misses"),
                    either(vitals, " (x2)", "")
                );
                (
                    format!("damage {damage}, {place}{}", either(nick, ", halved for a nick", "")),
                    who,
                    lost,
                    hp,
                    String::new(),
                )
            }
            Event::Hurt { who, cause, lost, hp } => {
                let cause = if cause == Hurt::Moving { "moving while injured" } else { cause.id() };
                (cause.into(), who, lost, hp, String::new())
            }
            Event::Injured { who, injury, lost, hp } => {
                (injury.map_or("no new injury", Named::id).replace('_', " "), who, lost, hp, String::new())
            }
            _ => return None,
        };
        let (name, unit) = (self.name(who), either(self.is_aif(), "stamina", "HP"));
        Some(match lost {
            0 => format!("{cause}: {name} loses no {unit}"),
            _ => format!("{cause}: {name} loses {lost}, down to {hp} {unit}{after}"),
        })
    }

    fn restraint_ended(&self, EndedRestraint { kind, victim, turns, end }: EndedRestraint) -> String {
        let (kind, name, turns) = (kind.id(), self.name(victim), words::counted(turns.into(), "turn"));
        match end {
            RestraintEnd::Escaped => format!("{name} escapes the {kind} after {turns}"),
            RestraintEnd::CutOff => format!("the {kind} on {name} is still on after {turns}"),
            RestraintEnd::Released | RestraintEnd::Finished => {
                format!("the {kind} on {name} ends after {turns}")
            }
        }
    }

    fn is_aif(&self) -> bool {
        self.scenario.setup.system == System::Aif
    }
}

fn either(so: bool, yes: &'static str, no: &'static str) -> &'static str {
    if so { yes } else { no }
}

fn became(now: Became) -> &'static str {
    match now {
        Became::Wounded => "is wounded",
        Became::MortallyWounded => "is mortally wounded",
        Became::Prone => "is knocked prone",
        Became::Upright => "gets up",
        Became::Unseated => "is knocked off its mount, and prone",
        Became::OffBalance => "is off balance",
        Became::Stunned => "will lose its next Action",
        Became::WeaponDropped => "drops its weapon",
        Became::WeaponJammed => "has its weapon jam",
        Became::WeaponBroken => "has its weapon destroyed",
    }
}

fn lingers(Lingering { amount, turns, on }: Lingering) -> String {
    let on = if on == Applies::Checks { "all checks" } else { on.id() };
    format!("takes {amount:+} on {on} for {}", words::counted(turns.into(), "turn"))
}

fn went_out(ending: Ending) -> &'static str {
    match ending {
        Ending::Knockout => "is knocked out",
        Ending::Death => "dies",
        Ending::Choke => "is choked out",
        Ending::Submission => "submits",
        Ending::Timeout => "is out of time",
    }
}
