//! The keys of a style, a special move and its effects.

use super::Fallback::{Absent, Empty, Required, Text};
use super::*;
use crate::rules::{Aim, Applies, Disarm, Injury, Lasts, Location, MoveTarget, RestraintKind, Stat, When};

const NAME: Param = key("name", Kind::Text, Absent("from its id"), "Shown in charts and the terminal.");
const NONE: Fallback = Absent("none");
const SIGNED: Kind = Kind::Int(-limits::AMOUNT, limits::AMOUNT);
const MOMENTS: Kind = Kind::Choices(|| When::ALL.iter().map(|when| when.id()).collect());

/// A whole number that may also be worked out during the duel.
const fn amount(name: &'static str, kind: Kind, default: Fallback, help: &'static str) -> Param {
    Param { is_amount: true, ..key(name, kind, default, help) }
}

const ZERO: Fallback = Fallback::Int(0);

pub const STYLE: &[Param] =
    &[NAME, switch("martial", true, "With `false` it is an ordinary skill, such as Concentration.")];

#[rustfmt::skip]
pub const MOVE: &[Param] = &[
    NAME,
    key("style", Kind::Name("skill"), Required, "The style or skill that it needs at level 1 and rolls. `any` is the best style."),
    key("when", MOMENTS, Text("action"), "When it happens."),
    whole("order", MODIFIER, 10, "Moves that trigger together are tried from the lowest up."),
    key("if", Kind::Text, Text("true"), "A condition that must hold."),
    choice::<MoveTarget>("target", Text("target"), "Whom it is used on."),
    key("reach", Kind::Bool, Absent("see below"), "The target must be within reach. An Action or attack walks there first."),
    whole("charge", AMOUNT, 0, "Metres that it adds to how far its user can walk."),
    key("check", Kind::Choice(|| vec!["dv", "evasion", "opposed", "none"]), Absent("`dv`, or as `against` says"), "What it rolls against."),
    choice::<Stat>("stat", Text("dex"), "The stat that it rolls."),
    amount("dv", MODIFIER, Text("rules.dv_special"), "The DV of a `dv` check."),
    key("against", Kind::Name("skill"), NONE, "The target's skill in an `opposed` check."),
    choice::<Stat>("against_stat", Text("dex"), "The target's stat in that check."),
    amount("modifier", MODIFIER, ZERO, "On its check."),
    key("counts_as", Kind::Choice(|| vec!["strike", "punch", "weapon"]), NONE, "What facts, changes and reactions take it for."),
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
    amount("lose_hp", AMOUNT, NONE, "HP lost, whatever the armor."),
    choice::<Injury>("injury", NONE, "A critical injury."),
    choice::<Location>("roll_injury", NONE, "An injury rolled on that table."),
    amount("injury_damage", AMOUNT, Absent("the rule's"), "The HP that those two take."),
    switch("prone", false, "Knocked prone, and off any mount."),
    choice::<Disarm>("disarm", NONE, "What becomes of the weapon."),
    amount("armor_loss", AMOUNT, ZERO, "SP off both head and body."),
    switch("lose_action", false, "No Action on its next turn."),
    key("modifier", Kind::Table(LINGERING), NONE, "A modifier that lasts some turns."),
    amount("heal", AMOUNT, NONE, "HP back, up to full."),
    amount("luck", SIGNED, NONE, "LUCK back, up to full, or lost."),
    key("clear", Kind::Name("mark"), NONE, "It loses all of this mark."),
    key("mark", Kind::Table(MARK), NONE, "A mark or counter."),
    key("change", Kind::Table(CHANGE), NONE, "A change to the attacks that it makes."),
    key("guard", Kind::Table(CHANGE), NONE, "A change to the attacks that are made on it."),
];

/// The keys of one step, with or without a next.
#[rustfmt::skip]
macro_rules! step {
    ($($next:ident)?) => {&[
        key("if", Kind::Text, NONE, "Unless this holds, the step is skipped."),
        key("roll", DICE, NONE, "So many d6 are rolled, for `result.roll`."),
        switch("cancel", false, "What it comes before does not happen."),
        key("turn_into", Kind::Choice(|| vec!["hit", "miss"]), NONE, "What the hit or miss that it comes before is instead."),
        amount("adjust_damage", SIGNED, NONE, "Added to the damage that it comes before, after armor."),
        switch("escape", false, "Its user is free of the restraint that it is in."),
        switch("release", false, "Its user lets go."),
        amount("advance", AMOUNT, NONE, "Metres that its user goes toward the target."),
        HARM[0], HARM[1], HARM[2], HARM[3], HARM[4], HARM[5], HARM[6], HARM[7],
        HARM[8], HARM[9], HARM[10], HARM[11], HARM[12], HARM[13], HARM[14], HARM[15],
        switch("throw", false, "The target is thrown, as by `throw`."),
        amount("throw_damage", AMOUNT, Absent("its user's BODY"), "The HP that this takes."),
        choice::<RestraintKind>("restrain", NONE, "Starts or joins a restraint, where `grab`, `hold` or `joint_lock` could."),
        key("tighten", Kind::Table(GRIP), NONE, "Tightens its user's restraint on the target until that ends."),
        amount("push", SIGNED, NONE, "Metres that the target is pushed away, or pulled in."),
        switch("follow", false, "Its user goes along with the push."),
        key("self", Kind::Table(HARM), Empty, "What befalls its user: any key from `damage` to `guard`."),
        key("do", Kind::List(&Kind::Text, limits::LINES), NONE, "Lines as in `tactics`. Its user takes the first that it can, for free."),
        amount("retreat", AMOUNT, NONE, "Metres that its user goes away from the target."),
        switch("keep_action", false, "Getting up, or the move, costs no Action; once a turn."),
        $(key("then", Kind::Table($next), NONE, "The next step, with these same keys."),)?
    ]};
}

pub const EFFECTS: &[Param] = step!(SECOND_STEP);
const SECOND_STEP: &[Param] = step!(THIRD_STEP);
const THIRD_STEP: &[Param] = step!(LAST_STEP);
const LAST_STEP: &[Param] = step!();

#[rustfmt::skip]
pub const DAMAGE: &[Param] = &[
    amount("dice", DICE, Absent("by its user's BODY"), "How many d6."),
    amount("bonus", MODIFIER, ZERO, "Added to the dice."),
    amount("armor_percent", STAT, Text("rules.strike_armor_percent"), "The share of armor that counts, rounded up."),
    choice::<Location>("location", Absent("as aimed"), "Where it lands."),
];

pub const LINGERING: &[Param] = &[
    amount("amount", MODIFIER, Required, "What is added."),
    whole("turns", TURNS, 1, "It lasts until the end of this many of the fighter's turns after this one."),
    choice::<Applies>("on", Text("checks"), "What it is added to."),
];

pub const GRIP: &[Param] = &[
    amount("penalty", MODIFIER, ZERO, "On the victim's tries to get free."),
    switch("stops_shooting", false, "The victim cannot shoot."),
];

#[rustfmt::skip]
pub const LIFE: &[Param] = &[
    choice::<Lasts>("lasts", Absent("`duel` for a mark, or with `times` or `ends_on`; else `this_turn`"), "When it ends."),
    whole("turns", TURNS, 1, "So many turns in place of the next one."),
    key("turns_of", Kind::Choice(|| vec!["user", "target"]), Absent("`user` for a mark; else its bearer"), "Whose turns those are."),
    key("ends_on", MOMENTS, NONE, "It also ends at this moment of its bearer's."),
];

#[rustfmt::skip]
pub const MARK: &[Param] = &[
    key("name", Kind::Id, Required, "Conditions ask for `marks.<name>`."),
    amount("add", SIGNED, Fallback::Int(1), "How many it gains, or loses."),
    amount("max", AMOUNT, Fallback::Int(100), "It gains none beyond this."),
    LIFE[0], LIFE[1], LIFE[2], LIFE[3],
];

#[rustfmt::skip]
pub const CHANGE: &[Param] = &[
    key("to", Kind::Text, Absent("every attack"), "Kinds, as in `strike or weapon`."),
    key("if", Kind::Text, NONE, "Only attacks for which this holds."),
    switch("only_target", false, "Only attacks between the move's user and its target."),
    amount("to_hit", MODIFIER, ZERO, "On the check."),
    choice::<Aim>("aim", NONE, "An unaimed attack is aimed there."),
    amount("aim_penalty", MODIFIER, NONE, "In place of the rule's."),
    amount("dice", DICE, NONE, "In place of its damage dice."),
    amount("extra_dice", Kind::Int(-limits::DICE, limits::DICE), ZERO, "Added to those."),
    amount("bonus", MODIFIER, ZERO, "Added to its damage."),
    amount("armor_percent", STAT, NONE, "In place of its share of armor."),
    amount("armor", SIGNED, ZERO, "Added to the armor that counts."),
    key("rof", Kind::Int(1, 2), NONE, "With 1 it ends its pair. With 2 any weapon can be in one."),
    key("times", TURNS, Absent("no limit"), "So many attacks use it up."),
    LIFE[0], LIFE[1], LIFE[2], LIFE[3],
];
