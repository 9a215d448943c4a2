//! One module for each thing that a designer asks. Each fills in a report.

pub mod book;
pub mod coach;
pub mod compare;
pub mod odds;
pub mod rulings;
pub mod run;
pub mod solve;
pub mod survey;
pub mod sweep;
pub mod tournament;
pub mod tune;
pub mod worth;
