//! The keys of a fighter, its armor and its weapon.

use super::Fallback::{Absent, Empty, Number, Required, Text};
use super::*;
use crate::rules::{MAX_FIGHTERS, MAX_MOVES, Targeting, WeaponKind};

/// In the order of `Skill`.
pub const ORDINARY_SKILLS: [&str; 4] = ["brawling", "evasion", "melee", "handgun"];
pub const PRINTED_STYLES: [&str; 4] = ["aikido", "karate", "judo", "taekwondo"];

const LINES: Kind = Kind::List(&Kind::Text, limits::LINES);
const HEALTH: Kind = Kind::Int(1, limits::AMOUNT);

#[rustfmt::skip]
pub const FIGHTER: &[Param] = &[
    key("name", Kind::Text, Absent("its id"), "Shown in charts and the terminal. CSV files use ids."),
    key("like", Kind::Name("fighter"), Absent("none"), "The fighter that this one copies, but for its name and count."),
    whole("count", Kind::Int(1, MAX_FIGHTERS as i64 - 1), 1, "How many of it there are."),
    key("side", Kind::Id, Absent("its id"), "Fighters of one side fight together."),
    whole("ref", STAT, 6, "REF: initiative and shooting.").only(RED_AND_HYBRID),
    key("dex", STAT, Required, "DEX: melee attacks, evasion and special moves.").only(RED_AND_HYBRID),
    key("body", STAT, Required, "BODY: damage, HP and holds.").only(RED_AND_HYBRID),
    key("will", STAT, Required, "WILL: HP and bearing a lock.").only(RED_AND_HYBRID),
    whole("move", STAT, 6, "MOVE: it walks twice this many metres.").only(RED_AND_HYBRID),
    whole("luck", AMOUNT, 0, "LUCK to spend in each duel.").only(RED_AND_HYBRID),
    whole("modifier", MODIFIER, 0, "On every check that it makes.").only(RED_AND_HYBRID),
    key("hp", HEALTH, Absent("from BODY and WILL"), "Full hit points.").only(RED_AND_HYBRID),
    key("mount", Kind::Int(1, limits::STAT), Absent("none"), "The MOVE of what it rides.").only(RED_AND_HYBRID),
    key("hand_to_hand", STAT, Required, "Unarmed attack, defense and damage.").only(AIF),
    key("strength", STAT, Required, "Holds and force. Above 7, give `force` too.").only(AIF),
    key("willpower", STAT, Required, "Bearing a lock and staying conscious.").only(AIF),
    key("stamina", HEALTH, Required, "Hit points.").only(AIF),
    whole("speed", STAT, 2, "Initiative, and a bonus to defense.").only(AIF),
    whole("weapon_skill", STAT, 0, "Armed attack and defense.").only(AIF),
    whole("to_hit", MODIFIER, 0, "On its attacks.").only(AIF),
    whole("parry", MODIFIER, 0, "On its defense.").only(AIF),
    key("mass", Kind::Number(0.1, 10_000.0), Number(75.0), "In kilograms.").only(WITH_HOLDS),
    key("force", Kind::Number(1.0, 1e6), Absent("from BODY or strength"), "In newtons.").only(WITH_HOLDS),
    key("skills", Kind::Map(Keys::Skills, &STAT), Empty, "Levels by skill or style; 0 if left out.").only(RED_AND_HYBRID),
    key("armor", Kind::Armor, Text("none"), "What it wears.").only(RED_AND_HYBRID),
    key("weapon", Kind::Weapon, Absent("none"), "What it holds at the start."),
    key("without", Kind::List(&Kind::Name("move"), MAX_MOVES), Empty, "Special moves that it never uses.").only(RED_AND_HYBRID),
    choice::<Targeting>("target", Text("first"), "Which enemy it attacks: the first in the file, or the one with least HP."),
    key("tactics", LINES, Absent("chosen for it"), "What it does on its turn: the first line that it can."),
    key("openings", LINES, Absent("chosen for it"), "What it makes of a good unarmed hit. `[]` always deals damage.").only(WITH_HOLDS),
    switch("coached", false, "Results call its written lists `coached`. `--coach` sets this in a summary.json."),
];

pub const ARMOR: &[Param] = &[
    whole("body", AMOUNT, 0, "SP on the body."),
    whole("head", AMOUNT, 0, "SP on the head."),
    whole("penalty", Kind::Int(-limits::STAT, 0), 0, "On REF, DEX and MOVE."),
];

#[rustfmt::skip]
pub const WEAPON: &[Param] = &[
    key("dice", DICE, Required, "How many d6 of damage."),
    whole("bonus", MODIFIER, 0, "Added to the damage.").only(AIF),
    choice::<WeaponKind>("kind", Text("melee"), "Used by `weapon`, or by `shoot`.").only(RED_AND_HYBRID),
    whole("rof", Kind::Int(1, 2), 2, "With 2 it can be one attack of a pair.").only(RED_AND_HYBRID),
    switch("two_handed", false, "Needs both hands below BODY 8.").only(RED_AND_HYBRID),
    switch("fixed", false, "Cannot be taken or dropped."),
    whole("durability", AMOUNT, presets::DURABILITY, "The unarmed damage that breaks it.").except(System::Aif, 5),
];
