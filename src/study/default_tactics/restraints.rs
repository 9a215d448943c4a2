//! How likely a restraint is to hold, and what it is worth.

use super::attacker::Attacker;
use super::odds;
use super::outlook::{LONG_FIGHT, Outlook};
use crate::rules::{LockPain, Profile, RestraintKind, System, margin_to_break_hold};

impl Outlook<'_> {
    /// What a restraint gains over attacking all the while, if its victim does what suits it best.
    pub fn restraining(&self, kind: RestraintKind) -> f64 {
        let (rules, is_grab) = (&self.setup.rules, kind == RestraintKind::Grab);
        let keeps = 1.0 - escape_chance(&self.theirs, kind, 0);
        let (may_act, left) = (is_grab || rules.holder_attacks, 0.8 * self.own.to_win);
        let helpers = if is_grab { 0.0 } else { (self.allies - 1) as f64 * (self.pinned_pace - self.pace) };
        let submits = Some(rules.submission_turns).filter(|&turns| turns > 0 && !is_grab);
        // Each is its damage in a turn, and the turn after which the enemy is out.
        let chokes =
            (may_act && !self.own.is_aif()).then(|| (self.own.sheet.body.into(), chokes_to_win(&self.own)));
        let beats =
            (may_act && !is_grab).then(|| (self.pinned_pace, (left / self.pinned_pace).ceil() as i32));
        let worth = |(damage, turns): (f64, i32)| {
            let turns = turns.min(submits.unwrap_or(i32::MAX));
            let (mut struggling, mut holds, mut dealt) = (0.0, 1.0, 0.0);
            for turn in 1..=turns.min(LONG_FIGHT as i32) {
                let taken = if turn == turns { left - dealt } else { damage + helpers };
                struggling += holds * (self.tempo + keeps * (taken - self.pace));
                (holds, dealt) = (holds * keeps, dealt + taken);
            }
            let hindered = if is_grab { 0.0 } else { 0.6 * self.tempo };
            struggling.min(left - f64::from(turns.min(100)) * (self.pace - hindered))
        };
        let best =
            [chokes, beats, Some((0.0, i32::MAX))].into_iter().flatten().map(worth).fold(f64::MIN, f64::max);
        // A lock has to survive a first pain test.
        best.max(0.0) * if kind == RestraintKind::Lock { keeps } else { 1.0 }
    }
}

/// The turns of choking that put its enemy out.
pub fn chokes_to_win(choker: &Attacker) -> i32 {
    let by_damage = 0.8 * f64::from(choker.foe_profile.hp) / f64::from(choker.sheet.body.max(1));
    choker.rules.choke_turns.min(by_damage.ceil() as i32).max(1)
}

pub fn side_force(fighter: &Attacker) -> f64 {
    let setup = fighter.setup;
    let side = (0..setup.sheets.len()).filter(|&who| setup.sheets[who].side == fighter.sheet.side);
    side.map(|who| Profile::new(setup, who).force).sum()
}

/// The chance that one `escape` frees the `victim` from its enemy alone.
pub fn escape_chance(victim: &Attacker, kind: RestraintKind, luck: i32) -> f64 {
    let (rules, own, holder) = (victim.rules, &victim.profile, &victim.foe_profile);
    match kind {
        RestraintKind::Grab => {
            victim.outwrestles(luck + rules.grab_penalty * i32::from(!rules.penalties_on_defense))
        }
        RestraintKind::Hold if rules.is_overpowering(holder.force, own.force) => 0.0,
        RestraintKind::Hold => odds::pools(2, 2)
            .at_least(margin_to_break_hold(own.force, holder.force) + holder.strength - own.strength),
        RestraintKind::Lock => {
            let (dice, pain) = holder.unarmed_damage(victim.is_aif() || rules.lock_pain == LockPain::Skill);
            odds::pools(2, 2 + dice).at_least(rules.lock_ties.margin_to_end_lock() + pain - own.willpower)
        }
    }
}

/// Whether anyone on the `holder`'s side could put its enemy in this restraint.
pub fn can_restrain(holder: &Attacker, kind: RestraintKind) -> bool {
    let setup = holder.setup;
    setup.start.restraint.as_ref().is_some_and(|restraint| restraint.kind == kind)
        || match kind {
            RestraintKind::Grab => setup.system != System::Aif,
            _ if setup.system == System::Red => false,
            RestraintKind::Hold => !setup.rules.is_futile(side_force(holder), holder.foe_profile.force),
            RestraintKind::Lock => true,
        }
}

/// Whether it has the force for `make_prone`.
pub fn can_floor(fighter: &Attacker) -> bool {
    fighter.rules.can_floor(fighter.profile.force, fighter.foe_profile.force, fighter.foe.mass)
}
