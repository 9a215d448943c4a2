//! The keys of `[rules]`.

use super::Fallback::{Number, Text};
use super::*;
use crate::rules::{AutofireMargin, Defeat, GroupStrength, LockPain, LockTies, NearestTies, SwappedWeapon};

const EITHER: &[&str] = &["true", "false"];
const MARGIN: Kind = Kind::Int(1, limits::STAT);
const RATIO: Kind = Kind::Number(0.0, 1_000.0);

#[rustfmt::skip]
pub const RULES: &[Param] = &[
    switch("exploding_d10", true, "A 10 adds a second d10, and a 1 subtracts one.").only(RED_AND_HYBRID),
    switch("meet_dv", false, "Equalling a DV is enough.").only(RED_AND_HYBRID),
    whole("grab_penalty", MODIFIER, -2, "On every check at either end of a grab.").only(RED_AND_HYBRID),
    switch("penalties_on_defense", true, "Wounds, injuries and grabs also count against defense.").only(RED_AND_HYBRID).ruling(EITHER),
    whole("restrained_defense", MODIFIER, -10, "On defense while held or locked.").ruling(&["-10", "-5", "0"]),
    whole("prone_defense", MODIFIER, -10, "On defense while prone.").except(System::Red, 0).ruling(&["-10", "-2", "0"]),
    whole("strike_armor_percent", STAT, 50, "The share of armor that counts against a strike.").only(RED_AND_HYBRID),
    whole("aim_penalty", MODIFIER, -8, "On an aimed attack.").only(RED_AND_HYBRID),
    whole("ablation", AMOUNT, 1, "SP lost when damage gets through.").only(RED_AND_HYBRID),
    switch("critical_injuries", true, "Two sixes among the damage dice cause an injury.").only(RED_AND_HYBRID),
    whole("injury_damage", AMOUNT, 5, "HP that a new injury takes.").only(RED_AND_HYBRID),
    whole("wounded_penalty", MODIFIER, -2, "On every check below half HP.").only(RED_AND_HYBRID),
    whole("mortal_penalty", MODIFIER, -4, "On every check below 1 HP, in place of that.").only(RED_AND_HYBRID),
    choice::<Defeat>("defeat", Text("down"), "Out below 1 HP, or only on a failed death save.").only(RED_AND_HYBRID).ruling(&["down", "dead"]),
    whole("choke_turns", TURNS, 3, "Turns of choking in a row that put the victim out.").only(RED_AND_HYBRID),
    whole("dv_recovery", MODIFIER, 13, "The DV of Recovery.").only(RED_AND_HYBRID),
    whole("dv_special", MODIFIER, 15, "The DV of the other special moves.").only(RED_AND_HYBRID),
    switch("grapple_escape_overpowering", false, "Grapple Escape works in an overpowering hold.").only(RED_AND_HYBRID).ruling(EITHER),
    key("grapple_escape_needs", Kind::Choice(|| vec!["attacks", "hits"]), Text("attacks"), "Whether Grapple Escape follows two attacks, or two melee hits.").only(RED_AND_HYBRID).ruling(&["attacks", "hits"]),
    whole("armor_break", AMOUNT, 2, "SP that Armor Breaking Combo takes.").only(RED_AND_HYBRID),
    whole("iron_grip_penalty", MODIFIER, -2, "On tries to get out of an Iron Grip.").only(RED_AND_HYBRID),
    switch("run_up", true, "There is room to back off for a Flying Kick.").only(RED_AND_HYBRID).ruling(EITHER),
    switch("ammunition", true, "Guns with a `magazine` run dry.").only(RED_AND_HYBRID),
    choice::<SwappedWeapon>("swapped_weapon", Text("carried"), "What becomes of the weapon in hand when another is drawn.").only(RED_AND_HYBRID).ruling(&["carried", "dropped"]),
    choice::<AutofireMargin>("autofire_margin", Text("evasion"), "What autofire's margin is over, where the target dodges.").only(RED_AND_HYBRID).ruling(&["evasion", "dv"]),
    switch("jam_fires", true, "The attack that jams a poor weapon is still played as rolled.").only(RED_AND_HYBRID).ruling(EITHER),
    switch("unjam_reloads", true, "The `reload` that clears a jam also fills the gun.").only(RED_AND_HYBRID).ruling(EITHER),
    choice::<NearestTies>("nearest_ties", Text("lot"), "Which of several equally near enemies becomes a new target.").ruling(&["lot", "first"]),
    key("force_per_body", Kind::Number(1.0, 10_000.0), Number(150.0), "Newtons of force for each point of BODY.").only(HYBRID).ruling(&["100", "150", "200"]),
    whole("opening_margin", MARGIN, 10, "The margin of a hit that gives an opening.").only(WITH_HOLDS),
    whole("join_margin", MARGIN, 1, "The margin that joins an ally's hold.").only(WITH_HOLDS).ruling(&["1", "10"]),
    key("overpower_ratio", RATIO, Number(2.0), "A hold with more than this times the victim's force allows no escape.").only(WITH_HOLDS),
    key("futile_ratio", RATIO, Number(0.5), "A hold with less than this times the victim's force restrains nobody.").only(WITH_HOLDS),
    choice::<GroupStrength>("group_strength", Text("sum"), "Whose strength counts when several hold.").only(WITH_HOLDS).ruling(&["sum", "strongest"]),
    choice::<LockTies>("lock_ties", Text("holder"), "Who wins a tied pain test.").only(WITH_HOLDS).ruling(&["holder", "victim"]),
    choice::<LockPain>("lock_pain", Text("damage"), "What a holder adds to a pain test.").only(HYBRID).ruling(&["damage", "skill"]),
    whole("held_attack_margin", MARGIN, 5, "The margin that a held fighter needs to hit.").only(WITH_HOLDS),
    whole("locked_attack", MODIFIER, -5, "On attacks while locked.").only(WITH_HOLDS),
    switch("holder_attacks", true, "Those who hold or lock may still attack, choke and throw.").only(WITH_HOLDS).ruling(EITHER),
    whole("submission_turns", Kind::Int(0, limits::TURNS), 0, "Turns in a hold or lock that end the fight; 0 is never.").only(WITH_HOLDS).ruling(&["0", "3", "5"]),
];
