//! Which lines of a stat block say what.

mod names;

use std::collections::VecDeque;

use super::labels::{self, Label, Section, UNUSED, is_about_armor};
use super::numbers::{self, Piece};
use super::tables::{self, Text};
use super::{Block, List};
use crate::scenario::origin::Origin;
use crate::scenario::params::Kind;
use crate::scenario::problem::Problem;
use crate::scenario::read::markdown::{Line, Shape};
use crate::scenario::read::typed::tokens::{self, Token};
use crate::scenario::read::typed::{armor, gear, skills, weapons};
use crate::scenario::spelling;
use names::{LABELLED, LOOSE, Name, is_like_a_name};

/// Every stat block, or none if no fighter in the text has stats.
pub fn find(file: &str, lines: &[&Line]) -> Result<Vec<Block>, Problem> {
    let mut scan = Scan { file, ..Scan::default() };
    let result =
        tables::flatten(lines).iter().try_for_each(|line| scan.line(line)).and_then(|()| scan.check_labels());
    scan.end_block();
    let has_any = scan.blocks.iter().any(Block::has_stats);
    result.map(|()| if has_any { scan.blocks } else { Vec::new() })
}

#[derive(Default)]
struct Scan<'a> {
    file: &'a str,
    at: Origin,
    blocks: Vec<Block>,
    block: Block,
    /// That of the block's own name.
    rank: usize,
    next_name: Option<Name>,
    /// Whether this paragraph has had a line that could be a name.
    has_offered: bool,
    /// Whether the block's last list may go on.
    is_in_list: bool,
    /// The last line, if it went into a list and could as well be the name of the next fighter.
    doubtful: Option<Name>,
    /// Labels whose numbers are yet to come, where they are, and whether some of those numbers have come.
    waiting: VecDeque<&'static str>,
    waiting_at: Origin,
    is_being_filled: bool,
    /// Whether the line above, in this paragraph, had labelled numbers.
    follows_numbers: bool,
}

impl Scan<'_> {
    fn line(&mut self, line: &Text) -> Result<(), Problem> {
        self.at = Origin::place(&format!("{}, line {}", self.file, line.number));
        let list_is_empty = self.block.lists.last().is_some_and(|list| list.text.is_empty());
        if line.starts_paragraph {
            (self.has_offered, self.follows_numbers) = (false, false);
            self.is_in_list &= list_is_empty || line.shape == Shape::Bullet;
        }
        let tokens = tokens::split(&line.text);
        let labels = labels::in_line(&tokens, line.shape);
        let start_of = |label: Option<&Label>| {
            label.map_or(line.text.len(), |label| tokens[label.tokens.start].span.start)
        };
        self.unlabelled(&line.text[..start_of(labels.first())], line.shape)?;
        for (index, label) in labels.iter().enumerate() {
            let text = &line.text[tokens[label.tokens.end - 1].span.end..start_of(labels.get(index + 1))];
            self.labelled(label.section, text.trim_matches(|c| " :|·•–—=▶►".contains(c)), line.shape)?;
        }
        Ok(())
    }

    fn labelled(&mut self, section: Section, text: &str, shape: Shape) -> Result<(), Problem> {
        self.check_labels()?;
        (self.is_in_list, self.doubtful, self.follows_numbers) = (false, None, false);
        match section {
            Section::Name if !text.is_empty() => {
                self.offer(text, LABELLED);
                Ok(())
            }
            Section::Name | Section::Stats => self.unlabelled(text, Shape::Text),
            _ => {
                self.begin_facts();
                // `Armor: Kevlar | HP 35` goes on to other things.
                let tokens = tokens::split(text);
                let is_a_number = |at: &usize| {
                    let label = labels::number(&tokens[*at..])
                        .filter(|&(key, _)| !matches!(key, "armor" | "body" | UNUSED));
                    let follows_a_mark = *at > 0 && tokens[at - 1].is_mark("|,;·•.");
                    let has_value = |length: usize| {
                        tokens[at + length..].iter().take(2).any(|next| next.number().is_some())
                    };
                    follows_a_mark
                        && section != Section::Prose
                        && label.is_some_and(|(_, length)| has_value(length))
                };
                let end = (0..tokens.len()).find(is_a_number).map_or(text.len(), |at| tokens[at].span.start);
                self.block.lists.push(List { section, text: String::new(), origin: self.at.clone() });
                self.is_in_list = true;
                self.extend_list(&text[..end], shape);
                if end < text.len() { self.unlabelled(&text[end..], Shape::Text) } else { Ok(()) }
            }
        }
    }

    fn unlabelled(&mut self, text: &str, shape: Shape) -> Result<(), Problem> {
        let tokens = tokens::split(text);
        if tokens.is_empty() {
            return Ok(());
        }
        if is_about_armor(&tokens, self.open_list()) {
            self.check_labels()?;
            self.add_aside(Section::Armor, text);
            return Ok(());
        }
        let has_dice = tokens.iter().any(|token| token.dice().is_some());
        // A PDF's columns may put weapons under `Armor`.
        if has_dice && self.open_list() == Some(Section::Armor) {
            return self.labelled(Section::Weapons, text, shape);
        }
        let is_a_weapon =
            has_dice && self.open_list() == Some(Section::Weapons) && labels::number(&tokens).is_none();
        if !is_a_weapon && self.numbers(text, &tokens, shape)? {
            (self.is_in_list, self.doubtful, self.has_offered) = (false, None, true);
            self.follows_numbers = true;
            return Ok(());
        }
        let numbers = tokens.iter().filter(|token| token.number().is_some()).count();
        let words = tokens.iter().filter(|token| !token.word().is_empty()).count();
        if std::mem::take(&mut self.follows_numbers)
            && numbers > words
            && numbers >= 2
            && skills::read(text).skills.is_empty()
        {
            return Err(Problem::new(&self.at, "these numbers have no labels")
                .help("A table with a row for each fighter needs a `name` column."));
        }
        self.check_labels()?;
        self.doubtful = None;
        let list_is_empty = self.block.lists.last().is_some_and(|list| list.text.is_empty());
        match shape {
            Shape::Heading(level) if !(self.is_in_list && list_is_empty && level > self.rank.max(3)) => {
                self.is_in_list = false;
                self.offer(text, level);
            }
            _ if self.is_in_list => {
                self.doubtful =
                    is_like_a_name(text).then(|| self.name(text, LOOSE)).filter(|_| shape == Shape::Text);
                self.extend_list(text, shape);
            }
            _ => self.loose(text, &tokens, shape),
        }
        Ok(())
    }

    /// A line under no label. A sentence is not read, whatever it mentions.
    fn loose(&mut self, text: &str, tokens: &[Token], shape: Shape) {
        let skills = skills::read(text).skills.len();
        let is_short = tokens.len() <= 8;
        let has_dice = tokens.iter().any(|token| token.dice().is_some());
        let is_of_this_block = self.block.has_stats() && self.next_name.is_none();
        let is_only_a_weapon = spelling::find(text, Kind::Weapon.presets(), |id| id).is_some();
        let is_chrome = is_short && (shape == Shape::Bullet || gear::chrome(tokens).next().is_some());
        if has_dice && (is_short || !text.ends_with('.')) || is_of_this_block && is_only_a_weapon {
            self.add_aside(Section::Weapons, text);
        } else if skills > 1 || skills == 1 && skills::named(tokens).is_some() {
            self.add_aside(Section::Skills(None), text);
        } else if is_of_this_block && is_chrome {
            self.add_aside(Section::Gear, text);
        } else if is_like_a_name(text) && !self.has_offered {
            self.offer(text, LOOSE);
        }
    }

    /// Takes the labelled numbers of a line, and says whether it was such a line.
    fn numbers(&mut self, text: &str, tokens: &[Token], shape: Shape) -> Result<bool, Problem> {
        let pieces = numbers::pieces(tokens);
        let is_pure = !pieces.is_empty() && !pieces.iter().any(|piece| matches!(piece, Piece::Other));
        let has_labels = pieces.iter().any(|piece| matches!(piece, Piece::Label(_)));
        let has_values = pieces.iter().any(|piece| matches!(piece, Piece::Value(_)));
        if is_pure && !has_values {
            // `Cool` or `Will` on its own may be a name.
            if pieces.len() == 1 && matches!(shape, Shape::Heading(level) if level <= self.rank.clamp(2, 3)) {
                return Ok(false);
            }
            if self.is_being_filled {
                self.check_labels()?;
            }
            if self.waiting.is_empty() {
                self.waiting_at = self.at.clone();
            }
            self.waiting.extend(
                pieces
                    .iter()
                    .filter_map(|piece| if let Piece::Label(key) = piece { Some(*key) } else { None }),
            );
            self.take_doubtful_name(&pieces);
            return Ok(true);
        }
        if is_pure && !has_labels && !self.waiting.is_empty() {
            for piece in &pieces {
                let Some(key) = self.waiting.pop_front() else { return Err(self.mismatch()) };
                if let Piece::Value(Some(figure)) = piece {
                    self.add_number(key, *figure)?;
                }
            }
            self.is_being_filled = !self.waiting.is_empty();
            return Ok(true);
        }
        let pairs = numbers::pairs(&pieces);
        let starts_with_one = matches!(
            pieces[..],
            [Piece::Label(_), Piece::Value(_), ..] | [Piece::Value(_), Piece::Label("hp"), ..]
        );
        let has_combat_number = pairs.iter().any(|&(key, _)| key == "combat_number");
        // `EMP 2 grenades` is no stat, and prose may mention one.
        let is_gear = self.is_in_list && !is_pure && pairs.iter().all(|&(key, _)| key == UNUSED);
        if pairs.is_empty()
            || is_gear
            || !(is_pure || starts_with_one || has_combat_number || pairs.len() >= 3)
        {
            return Ok(false);
        }
        self.check_labels()?;
        self.take_doubtful_name(&pieces);
        let first_label = (0..tokens.len()).find(|&at| labels::number(&tokens[at..]).is_some()).unwrap_or(0);
        let before = text[..tokens[first_label].span.start].trim_matches(|c| " :|,(-–—".contains(c));
        if !starts_with_one && is_like_a_name(before) && pairs.len() >= 2 {
            self.offer(before, if let Shape::Heading(level) = shape { level } else { LOOSE });
        }
        pairs.iter().try_for_each(|&(key, figure)| self.add_number(key, figure))?;
        // The rest of the line may have skills or weapons.
        if !is_pure {
            let has_label = |item: &&str| labels::number(&tokens::split(item)).is_some();
            for item in tokens::items(text).into_iter().skip(1).filter(|item| !has_label(item)) {
                self.stray(item);
            }
        }
        Ok(true)
    }

    /// Something among the numbers that is none.
    fn stray(&mut self, text: &str) {
        let tokens = tokens::split(text);
        if tokens.iter().any(|token| token.dice().is_some()) || weapons::named(&tokens).is_some() {
            self.add_aside(Section::Weapons, text);
        } else if skills::named(&tokens).is_some() {
            self.add_aside(Section::Skills(None), text);
        } else if armor::named(&tokens).is_some() {
            self.add_aside(Section::Armor, text);
        } else {
            self.add_aside(Section::Gear, text);
        }
    }

    fn open_list(&self) -> Option<Section> {
        self.block.lists.last().filter(|_| self.is_in_list).map(|list| list.section)
    }

    fn extend_list(&mut self, text: &str, shape: Shape) {
        // A PDF's columns may put the armor at the end of a weapon's line.
        let tokens = tokens::split(text);
        let is_armor = |&at: &usize| {
            at > 0 && is_about_armor(&tokens[at..], None) && self.open_list() == Some(Section::Weapons)
        };
        let end = (0..tokens.len()).find(is_armor).map_or(text.len(), |at| tokens[at].span.start);
        if let Some(list) = self.block.lists.last_mut() {
            // A list with commas may be wrapped anywhere, even within `Pain Editor`.
            let mut last_line = list.text.bytes().rev().take(200).take_while(|&byte| byte != b'\n');
            let is_wrapped =
                list.section == Section::Gear && shape == Shape::Text && last_line.any(|byte| byte == b',');
            if !list.text.is_empty() {
                list.text.push(if is_wrapped { ' ' } else { '\n' });
            }
            list.text += text[..end].trim();
        }
        if end < text.len() {
            self.add_aside(Section::Armor, &text[end..]);
        }
    }

    /// Adds to a list other than the one that is open, which stays open.
    fn add_aside(&mut self, section: Section, text: &str) {
        if self.open_list() == Some(section) {
            return self.extend_list(text, Shape::Bullet);
        }
        self.begin_facts();
        let place = self.block.lists.len() - usize::from(self.open_list().is_some());
        self.block.lists.insert(place, List { section, text: text.into(), origin: self.at.clone() });
    }

    /// Labels that got no numbers at all were only words.
    fn check_labels(&mut self) -> Result<(), Problem> {
        if std::mem::take(&mut self.is_being_filled) {
            return Err(self.mismatch());
        }
        self.waiting.clear();
        Ok(())
    }

    fn mismatch(&self) -> Problem {
        Problem::new(&self.waiting_at, "the numbers below these labels are not one for each")
            .help("Put a dash where a stat has no number.")
    }
}
