//! The top level of a scenario, `[start]` and `[[expect]]`.

use super::Fallback::{Absent, Empty, Required};
use super::*;
use crate::rules::{MAX_FIGHTERS, RestraintKind};

pub const ROOT: Kind = Kind::Table(TOP);

const FIGHTER_ID: Kind = Kind::Name("fighter");
const BOUND: Kind = Kind::Number(-1e6, 1e6);

#[rustfmt::skip]
pub const TOP: &[Param] = &[
    whole("format", Kind::Int(1, limits::FORMAT), 1, "The version of this file format."),
    key("title", Kind::Text, Absent("the file's stem"), "The heading of its reports."),
    choice::<System>("system", Required, "The rules that are played."),
    whole("duels", Kind::Int(1, limits::DUELS), 1_000_000, "How many duels to play."),
    whole("seed", Kind::Int(0, limits::SEED), 1, "The same seed gives the same duels."),
    whole("max_rounds", Kind::Int(1, limits::ROUNDS), 50, "After this many rounds a duel is a draw."),
    key("include", Kind::List(&Kind::Text, limits::INCLUDES), Absent("none"), "Scenario files and rosters to build on."),
    key("versus", Kind::List(&Kind::Name("side"), limits::CAST), Absent("both sides"), "The two sides that fight, out of a larger cast."),
    key("rules", Kind::Table(RULES), Empty, "House rules."),
    key("styles", Kind::Map(Keys::Styles, &Kind::Table(STYLE)), Empty, "Homebrew styles, by id.").only(RED_AND_HYBRID),
    key("moves", Kind::Map(Keys::Moves, &Kind::Table(MOVE)), Empty, "Changes to special moves, and homebrew ones, by id.").only(RED_AND_HYBRID),
    key("start", Kind::Table(START), Empty, "How each duel begins."),
    key("fighters", Kind::Map(Keys::Fighters, &Kind::Table(FIGHTER)), Required, "The fighters, by id."),
    key("expect", Kind::List(&Kind::Table(EXPECT), limits::EXPECTATIONS), Empty, "Balance tests."),
    key("across", Kind::Axes, Absent("none"), "The range of play, for `survey`."),
];

#[rustfmt::skip]
pub const START: &[Param] = &[
    whole("distance", AMOUNT, 0, "Metres between the sides.").only(RED_AND_HYBRID),
    whole("room", AMOUNT, 20, "Metres behind each side to retreat into.").only(RED_AND_HYBRID).ruling(&["0", "20", "100"]),
    key("first", FIGHTER_ID, Absent("none"), "The fighter who goes ahead of the initiative order."),
    key("prone", Kind::List(&FIGHTER_ID, limits::CAST), Empty, "Fighters who begin on the floor, and so not mounted."),
    key("restraint", Kind::Table(RESTRAINT), Absent("none"), "A grab, hold or lock that is already on."),
];

#[rustfmt::skip]
pub const RESTRAINT: &[Param] = &[
    choice::<RestraintKind>("kind", Required, "`red` has only grabs, and `aif` has none."),
    key("holders", Kind::List(&FIGHTER_ID, MAX_FIGHTERS - 1), Required, "Who holds. A grab has one holder."),
    key("victim", FIGHTER_ID, Required, "Who is held."),
];

#[rustfmt::skip]
pub const EXPECT: &[Param] = &[
    key("metric", Kind::Text, Required, "What is measured, such as `win_rate.mei`."),
    key("min", BOUND, Absent("none"), "The least that passes."),
    key("max", BOUND, Absent("none"), "The most that passes."),
    key("when", Kind::Changes, Absent("none"), "Paths to set. The test is then about the change that they bring."),
];
