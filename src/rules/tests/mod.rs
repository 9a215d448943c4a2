//! A test with scripted dice for each rule, and properties that hold of random scenarios.

mod aif;
mod attacks;
mod bout;
mod carried;
mod checks;
mod chrome;
mod cookbook;
mod course;
mod grabs;
mod guns;
mod holds;
mod homebrew;
mod injuries;
mod intervals;
mod locks;
mod moments;
mod movement;
mod openings;
mod properties;
mod retreat;
mod script;
mod special_moves;

use bout::*;

use super::{Ending, RestraintEnd};
