//! The keys of a style, a special move and its effects.

use super::Fallback::{Absent, Empty, Required, Text};
use super::*;
use crate::rules::{Applies, Disarm, Injury, MoveTarget, RestraintKind, When};

const NAME: Param = key("name", Kind::Text, Absent("from its id"), "Shown in charts and the terminal.");
const NONE: Fallback = Absent("none");

pub const STYLE: &[Param] = &[NAME];

#[rustfmt::skip]
pub const MOVE: &[Param] = &[
    NAME,
    key("style", Kind::Name("skill"), Required, "The style or skill that it needs at level 1 and rolls. `any` is the best style."),
    choice::<When>("when", Text("action"), "When it happens."),
    whole("order", MODIFIER, 10, "Moves that trigger together are tried from the lowest up."),
    key("if", Kind::Text, Text("true"), "A condition that must hold."),
    choice::<MoveTarget>("target", Text("target"), "Whom it is used on."),
    key("reach", Kind::Bool, Absent("true, but for `get_up`"), "The target must be within reach. An Action or attack walks there first."),
    whole("charge", AMOUNT, 0, "Metres that it adds to how far its user can walk."),
    key("check", Kind::Choice(|| vec!["dv", "evasion", "opposed", "none"]), Absent("`dv`, or as `against` says"), "What it rolls against."),
    key("dv", MODIFIER, Text("rules.dv_special"), "The DV of a `dv` check."),
    key("against", Kind::Name("skill"), NONE, "The target's skill in an `opposed` check."),
    whole("modifier", MODIFIER, 0, "On its check."),
    whole("luck", AMOUNT, 0, "LUCK that each try costs."),
    key("uses_per_turn", TURNS, Absent("no limit"), "Tries from the start of its user's turn to the start of the next."),
    key("uses_per_duel", TURNS, Absent("no limit"), "Tries in a duel."),
    switch("enabled", true, "With `false`, nobody has the move."),
    key("success", Kind::Table(EFFECTS), Empty, "What happens if the check is won."),
    key("failure", Kind::Table(EFFECTS), Empty, "What happens if it is lost."),
    key("at_head", Kind::Table(HEAD), NONE, "Lets it be aimed at the head."),
];

pub const HEAD: &[Param] = &[choice::<Injury>("injury", NONE, "Replaces the injury of `success`.")];

#[rustfmt::skip]
const HARM: &[Param] = &[
    key("damage", Kind::Table(DAMAGE), NONE, "A hit's damage. `true` is a strike's."),
    choice::<Injury>("injury", NONE, "A critical injury."),
    switch("prone", false, "Knocked prone, and off any mount."),
    choice::<Disarm>("disarm", NONE, "What becomes of the weapon."),
    whole("armor_loss", AMOUNT, 0, "SP off both head and body."),
    switch("lose_action", false, "No Action on its next turn."),
    key("modifier", Kind::Table(LINGERING), NONE, "A modifier that lasts some turns."),
];

#[rustfmt::skip]
pub const EFFECTS: &[Param] = &[
    switch("escape", false, "Its user is free of the restraint that it is in."),
    switch("release", false, "Its user lets go."),
    HARM[0], HARM[1], HARM[2], HARM[3], HARM[4], HARM[5], HARM[6],
    switch("throw", false, "The target is thrown, as by `throw`."),
    choice::<RestraintKind>("restrain", NONE, "Starts or joins a restraint, where `grab`, `hold` or `joint_lock` could."),
    key("tighten", Kind::Table(GRIP), NONE, "Tightens its user's restraint on the target until that ends."),
    key("self", Kind::Table(HARM), Empty, "What befalls its user: any key from `damage` to `modifier`."),
    switch("keep_action", false, "Getting up costs no Action."),
];

#[rustfmt::skip]
pub const DAMAGE: &[Param] = &[
    key("dice", DICE, Absent("by its user's BODY"), "How many d6."),
    whole("bonus", MODIFIER, 0, "Added to the dice."),
    key("armor_percent", STAT, Text("rules.strike_armor_percent"), "The share of armor that counts, rounded up."),
];

pub const LINGERING: &[Param] = &[
    key("amount", MODIFIER, Required, "What is added."),
    whole("turns", TURNS, 1, "It lasts until the end of this many of the fighter's turns after this one."),
    choice::<Applies>("on", Text("checks"), "What it is added to."),
];

pub const GRIP: &[Param] = &[
    whole("penalty", MODIFIER, 0, "On the victim's tries to get free."),
    switch("stops_shooting", false, "The victim cannot shoot."),
];
