//! What a move or a skill is called.

use std::sync::Arc;

use super::origin::Origin;
use super::problem::Problem;
use super::spelling::{did_you_mean, fold, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub id: String,
    pub name: String,
    pub is_homebrew: bool,
    pub(super) filed: Arc<str>,
}

impl Label {
    /// Which of them a person means.
    pub fn find(labels: &[Label], name: &str) -> Option<usize> {
        labels.iter().position(|label| label.id == name).or_else(|| {
            let filed = fold(name);
            labels.iter().position(|label| *label.filed == filed)
        })
    }

    pub(super) fn look_up(labels: &[Label], noun: &str, name: &str, at: &Origin) -> Result<usize, Problem> {
        Label::find(labels, name).ok_or_else(|| {
            Problem::new(at, format!("there is no {noun} {}", quoted(name)))
                .help(did_you_mean(name, labels.iter().map(|label| label.id.as_str())))
        })
    }
}
