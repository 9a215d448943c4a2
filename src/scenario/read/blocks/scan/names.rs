//! Where each stat block starts, and what it is called.

use super::Scan;
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;
use crate::scenario::read::blocks::labels::UNUSED;
use crate::scenario::read::blocks::numbers::Piece;
use crate::scenario::read::blocks::{Block, List, Number};
use crate::scenario::read::typed::tokens::Figure;

/// The rank of a name that is only a line on its own, below that of any heading.
pub const LOOSE: usize = usize::MAX;
/// The rank of `Name: Guard`, above that of any heading.
pub const LABELLED: usize = 0;

/// A line that may be the name of the next fighter.
pub struct Name {
    text: String,
    /// A heading's level, `LOOSE` or `LABELLED`.
    rank: usize,
    origin: Origin,
    /// How many lists and numbers the block had before it.
    lists: usize,
    numbers: usize,
}

impl Scan<'_> {
    /// With no empty line between two blocks, the second's name has gone into the first's last list.
    pub(super) fn take_doubtful_name(&mut self, pieces: &[Piece]) {
        let is_a_stat = |piece: &Piece| matches!(piece, Piece::Label(key) if *key == UNUSED || self.block.number(key).is_some());
        let starts_again = pieces.iter().filter(|piece| is_a_stat(piece)).count() >= 2
            && pieces.iter().any(|piece| matches!(piece, Piece::Label("ref" | "dex" | "combat_number")));
        if let Some(name) = self.doubtful.take().filter(|_| starts_again && self.block.has_stats()) {
            let is_its_list = |list: &&mut List| list.text.ends_with(&name.text);
            if let Some(list) = self.block.lists.last_mut().filter(is_its_list) {
                list.text.truncate(list.text.len() - name.text.len());
            }
            self.next_name = Some(name);
        }
    }

    pub(super) fn add_number(&mut self, key: &'static str, figure: Figure) -> Result<(), Problem> {
        if key == UNUSED {
            return Ok(());
        }
        self.begin_facts();
        let is_a_stat = matches!(key, "ref" | "dex" | "body" | "will" | "combat_number");
        let known = self.block.numbers.iter().position(|number| number.key == key);
        let is_of_the_next = self.next_name.as_ref().is_some_and(|name| {
            known.is_some_and(|at| at < name.numbers)
                || is_a_stat && self.block.has_stats() && name.numbers == self.block.numbers.len()
        });
        if is_of_the_next {
            self.start_block();
        } else if let Some(first) = known.map(|at| &self.block.numbers[at]) {
            if first.figure.first == figure.first && !is_a_stat {
                return Ok(());
            }
            let help = format!(
                "The other is at {}. Put each fighter's name on a line above its stats.",
                first.origin
            );
            return Err(Problem::new(&self.at, format!("`{key}` is given twice for one fighter")).help(help));
        }
        self.block.numbers.push(Number { key, figure, origin: self.at.clone() });
        Ok(())
    }

    pub(super) fn name(&self, text: &str, rank: usize) -> Name {
        let (lists, numbers) = (self.block.lists.len(), self.block.numbers.len());
        Name { text: text.trim().into(), rank, origin: self.at.clone(), lists, numbers }
    }

    /// Of several in a row, the last heading is the name, or else the last paragraph's first line.
    pub(super) fn offer(&mut self, text: &str, rank: usize) {
        self.has_offered = true;
        let (lists, numbers) = (self.block.lists.len(), self.block.numbers.len());
        let is_outranked = self.next_name.as_ref().is_some_and(|name| {
            let is_a_subtitle = self.blocks.len() + usize::from(self.block.has_stats()) > 0
                && name.rank == self.rank
                && rank > name.rank;
            (name.lists, name.numbers) == (lists, numbers)
                && (rank == LOOSE && name.rank != LOOSE || is_a_subtitle)
        });
        if !is_outranked {
            self.next_name = Some(self.name(text, rank));
        }
    }

    /// A name starts a block if it ranks with the last one. Whether a lesser one does shows if a stat comes again.
    pub(super) fn begin_facts(&mut self) {
        let is_blank =
            self.block.name.is_none() && self.block.numbers.is_empty() && self.block.lists.is_empty();
        let starts_one = |name: &Name| {
            name.rank != LOOSE && name.rank <= self.rank
                || self.block.numbers.is_empty() && (name.rank != LOOSE || self.rank == LOOSE)
        };
        if self.next_name.as_ref().is_some_and(|name| is_blank || starts_one(name)) {
            self.start_block();
        } else if is_blank {
            (self.block.origin, self.rank) = (self.at.clone(), LOOSE);
        }
    }

    /// All that has come since the name is the new block's.
    fn start_block(&mut self) {
        let Some(name) = self.next_name.take() else { return };
        let lists = self.block.lists.split_off(name.lists.min(self.block.lists.len()));
        let numbers = self.block.numbers.split_off(name.numbers.min(self.block.numbers.len()));
        self.end_block();
        self.is_in_list &= !lists.is_empty();
        self.block = Block { name: Some(name.text), origin: name.origin, numbers, lists };
        self.rank = name.rank;
    }

    /// One with no stats is kept only if it seems to be about someone who fights.
    pub(super) fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        if block.has_stats() || block.number("hp").is_some() && !block.lists.is_empty() {
            self.blocks.push(block);
        }
    }
}

pub fn is_like_a_name(text: &str) -> bool {
    let text = text.trim();
    let is_a_sentence = text.ends_with(['.', ':', ',', '!', '?', '。']) && text.contains(' ');
    text.chars().count() <= 60
        && (1..=6).contains(&text.split_whitespace().count())
        && text.contains(char::is_alphanumeric)
        && !is_a_sentence
        && !text.starts_with(char::is_lowercase) | !text.contains(' ')
}
