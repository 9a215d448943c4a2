//! A checked scenario's tactics and openings, as text and from text.

use super::origin::Origin;
use super::problem::Problem;
use super::tree::Node;
use super::{Scenario, language};
use crate::rules::{OpeningLine, Tactic};

impl Scenario {
    /// A fighter's tactics as they stand, a text for each line.
    pub fn tactic_lines(&self, fighter: usize) -> Vec<String> {
        let tactics = &self.setup.sheets[fighter].tactics;
        self.lines(
            fighter,
            "tactics",
            tactics,
            |node| self.context().tactic(node, ""),
            |line| self.tactic_text(line),
        )
    }

    pub fn opening_lines(&self, fighter: usize) -> Vec<String> {
        let openings = &self.setup.sheets[fighter].openings;
        self.lines(
            fighter,
            "openings",
            openings,
            |node| self.context().opening(node, ""),
            language::opening_text,
        )
    }

    /// Printing a line would lose any `rules.` in it, so such a line keeps its written text while it stands.
    fn lines<T: PartialEq>(
        &self,
        fighter: usize,
        key: &str,
        lines: &[T],
        read: impl Fn(&Node) -> Result<T, Problem>,
        print: impl Fn(&T) -> String,
    ) -> Vec<String> {
        let written = self.fighters[fighter].node.get(key).map_or(&[][..], Node::items);
        let text = |(index, line): (usize, &T)| match written.get(index) {
            Some(node) if node.text().contains("rules.") && read(node).is_ok_and(|read| read == *line) => {
                node.text().split_whitespace().collect::<Vec<_>>().join(" ")
            }
            _ => print(line),
        };
        lines.iter().enumerate().map(text).collect()
    }

    pub fn tactic_text(&self, tactic: &Tactic) -> String {
        language::tactic_text(tactic, &self.moves)
    }

    pub fn opening_text(&self, line: &OpeningLine) -> String {
        language::opening_text(line)
    }

    /// Reads a line of tactics with this scenario's moves and rules.
    pub fn parse_tactic(&self, line: &str) -> Result<Tactic, Problem> {
        self.context().tactic(&Node::from_json("", &Origin::BuiltIn, &line.into()), "tactics")
    }

    pub fn parse_opening(&self, line: &str) -> Result<OpeningLine, Problem> {
        self.context().opening(&Node::from_json("", &Origin::BuiltIn, &line.into()), "openings")
    }

    fn context(&self) -> language::Context<'_> {
        language::Context { root: &self.root, moves: &self.setup.moves, move_labels: &self.moves }
    }
}
