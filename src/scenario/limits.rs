//! How large a scenario may be. docs/limits.md states each of these. They may be raised, never lowered.

/// The latest `format` that this version reads, of scenarios and of `summary.json`.
pub const FORMAT: i64 = 1;

pub const MIB: usize = 1 << 20;
pub const FILE_BYTES: usize = 2 * MIB;
/// All that a file includes, and a workbook as it is saved.
pub const TOTAL_BYTES: usize = 8 * MIB;
pub const SUMMARY_BYTES: usize = 64 * MIB;
pub const UNPACKED_BYTES: usize = 32 * MIB;

/// Keys and values in a file, which cost far more memory than their bytes do.
pub const VALUES: usize = 250_000;

pub const INCLUDE_DEPTH: usize = 16;
pub const INCLUDES: usize = 256;
pub const LIKE_DEPTH: usize = 32;

pub const CAST: usize = 2_000;
/// Sides in a tournament, whose files grow with the square of this.
pub const TOURNAMENT: usize = 300;
pub const ROSTER_COLUMNS: usize = 256;
pub const ROWS_TO_HEADINGS: usize = 50;
pub const SHEETS: usize = 256;
pub const STYLES: usize = 100;
pub const EXPECTATIONS: usize = 1_000;
pub const CHANGES: usize = 64;
/// Variants in a sweep or a tuning.
pub const GRID: usize = 100_000;
/// For the default tactics of one experiment.
pub const SEARCHES: usize = 20;

pub const AXES: usize = 32;
/// Of one axis.
pub const CASES: usize = 200;
/// That a survey plays.
pub const SITUATIONS: usize = 2_000;

/// Of tactics, and of openings.
pub const LINES: usize = 64;
/// Characters in a title, a name, a line of tactics or a condition.
pub const TEXT: usize = 1_000;
pub const ID: usize = 64;
/// Parentheses and `not`s within each other.
pub const NESTING: usize = 32;

pub const ROUNDS: i64 = 10_000;
pub const DUELS: i64 = 1_000_000_000_000;
/// JSON keeps whole numbers exactly up to here.
pub const SEED: i64 = (1 << 53) - 1;
pub const DICE: i64 = crate::rules::MAX_DICE as i64;
/// Stats, skills, modifiers, DVs, margins and percentages.
pub const STAT: i64 = 1_000;
/// HP, stamina, SP, LUCK and metres.
pub const AMOUNT: i64 = 10_000;
/// Turns and uses.
pub const TURNS: i64 = 100;
