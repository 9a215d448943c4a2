//! The keys of a fighter, its armor and its weapon.

use super::Fallback::{Absent, Empty, Number, Required, Text};
use super::*;
use crate::rules::{MAX_AUTOFIRE, MAX_FIGHTERS, MAX_MOVES, MAX_WEAPONS, Quality, Ranges, Targeting};

/// In the order of `Skill`.
pub const ORDINARY_SKILLS: [&str; 7] =
    ["brawling", "evasion", "melee", "handgun", "shoulder_arms", "archery", "autofire"];
pub const PRINTED_STYLES: [&str; 4] = ["aikido", "karate", "judo", "taekwondo"];

const LINES: Kind = Kind::List(&Kind::Text, limits::LINES);
const HEALTH: Kind = Kind::Int(1, limits::AMOUNT);

#[rustfmt::skip]
pub const FIGHTER: &[Param] = &[
    key("name", Kind::Text, Absent("its id"), "Shown in charts and the terminal. CSV files use ids."),
    key("like", Kind::Name("fighter"), Absent("none"), "The fighter or stock opponent that this one copies, but for its name and count."),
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
    key("bases", Kind::Map(Keys::Skills, &STAT), Absent("none"), "Stat + level by skill or style, in place of a level.").only(RED_AND_HYBRID),
    key("combat_number", STAT, Absent("none"), "The base of every skill that has no level or base. Styles are not among them.").only(RED_AND_HYBRID),
    key("armor", Kind::Armor, Text("none"), "What it wears.").only(RED_AND_HYBRID),
    key("weapon", Kind::Weapon, Absent("none"), "What it holds at the start."),
    key("weapons", Kind::List(&Kind::Weapon, MAX_WEAPONS), Absent("none"), "Up to four, in place of `weapon`. The first begins in hand.").only(RED_AND_HYBRID),
    whole("initiative", MODIFIER, 0, "Added to initiative, as by speedware.").only(RED_AND_HYBRID),
    whole("attack_bonus", MODIFIER, 0, "On its attacks, and its special moves against evasion.").only(RED_AND_HYBRID),
    switch("ignores_wounds", false, "No `wounded_penalty`, as with a pain editor.").only(RED_AND_HYBRID),
    switch("dodges_shots", false, "It may dodge shots below REF 8.").only(RED_AND_HYBRID),
    switch("cyberarm", false, "Its `punch` deals at least 2d6.").only(RED_AND_HYBRID),
    key("without", Kind::List(&Kind::Name("move"), MAX_MOVES), Empty, "Special moves that it never uses.").only(RED_AND_HYBRID),
    choice::<Targeting>("target", Text("first"), "Which enemy it attacks: the first in the file, the one with least HP, or the closest."),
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
    key("preset", Kind::Choice(presets::weapon_ids), Absent("none"), "The preset that gives the keys left out.").only(RED_AND_HYBRID),
    key("dice", DICE, Required, "How many d6 of damage."),
    whole("bonus", MODIFIER, 0, "Added to the damage.").only(AIF),
    key("kind", Kind::Choice(|| vec!["melee", "gun", "pistol"]), Text("melee"), "Used by `weapon`, or by `shoot`. `pistol` is the same as `gun`.").only(RED_AND_HYBRID),
    whole("rof", Kind::Int(1, 2), 2, "With 2 it can be one attack of a pair.").only(RED_AND_HYBRID),
    switch("two_handed", false, "Needs both hands, but for a melee weapon from BODY 8.").only(RED_AND_HYBRID),
    switch("fixed", false, "Cannot be taken or dropped."),
    whole("durability", AMOUNT, presets::DURABILITY, "The unarmed damage that breaks it.").except(System::Aif, 5),
    choice::<Quality>("quality", Text("standard"), "`excellent` adds 1 to its attacks. `poor` jams it on a 1.").only(RED_AND_HYBRID),
    key("magazine", Kind::Int(1, limits::AMOUNT), Absent("not counted"), "A gun's rounds when full.").only(RED_AND_HYBRID),
    key("skill", Kind::Choice(|| vec!["handgun", "shoulder_arms", "archery"]), Text("handgun"), "What `shoot` rolls with a gun.").only(RED_AND_HYBRID),
    choice::<Ranges>("ranges", Text("pistol"), "A gun's table of DVs.").only(RED_AND_HYBRID),
    whole("autofire", Kind::Int(0, MAX_AUTOFIRE as i64), 0, "The most that `autofire` multiplies by. It needs the `smg` or `rifle` ranges.").only(RED_AND_HYBRID),
];
