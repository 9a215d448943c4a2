//! Where each stat block starts, what it is called, and which of its lines say what.

use std::collections::VecDeque;

use super::labels::{self, Section, UNUSED};
use super::numbers::{self, Piece};
use super::tables::{self, Text};
use super::{Block, List, Number};
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;
use crate::scenario::read::markdown::{Line, Shape};
use crate::scenario::read::typed::tokens::{self, Figure, Token};
use crate::scenario::read::typed::{gear, skills, weapons};

/// The rank of a name that is only a line on its own, below that of any heading.
const LOOSE: usize = usize::MAX;
/// The rank of `Name: Guard`, above that of any heading.
const LABELLED: usize = 0;

/// Every stat block, or none if no fighter in the text has stats.
pub fn find(file: &str, lines: &[&Line]) -> Result<Vec<Block>, Problem> {
    let mut scan = Scan { file, ..Scan::default() };
    let result =
        tables::flatten(lines).iter().try_for_each(|line| scan.line(line)).and_then(|()| scan.check_labels());
    scan.end_block();
    let has_any = scan.blocks.iter().any(Block::has_stats);
    result.map(|()| if has_any { scan.blocks } else { Vec::new() })
}

/// A line that may be the name of the next fighter.
struct Name {
    text: String,
    /// A heading's level, `LOOSE` or `LABELLED`.
    rank: usize,
    origin: Origin,
    /// How many lists and numbers the block had before it.
    lists: usize,
    numbers: usize,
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
}

impl Scan<'_> {
    fn line(&mut self, line: &Text) -> Result<(), Problem> {
        self.at = Origin::place(&format!("{}, line {}", self.file, line.number));
        let list_is_empty = self.block.lists.last().is_some_and(|list| list.text.is_empty());
        if line.starts_paragraph {
            self.has_offered = false;
            self.is_in_list &= list_is_empty || line.shape == Shape::Bullet;
        }
        let tokens = tokens::split(&line.text);
        let starts = self.section_starts(&tokens, line.shape);
        let first = starts.first().map_or(tokens.len(), |&(at, ..)| at);
        let offset = |at: usize| tokens.get(at).map_or(line.text.len(), |token| token.span.start);
        if first > 0 {
            self.unlabelled(&line.text[..offset(first)], line.shape)?;
        }
        for (index, &(at, section, length)) in starts.iter().enumerate() {
            let end = starts.get(index + 1).map_or(tokens.len(), |&(at, ..)| at);
            let text = line.text[tokens[at + length - 1].span.end..offset(end)]
                .trim_matches(|c| " :|·•–—=".contains(c));
            self.labelled(section, text, line.shape)?;
        }
        Ok(())
    }

    /// Each label in a line: where it is, and how many tokens it takes.
    fn section_starts(&self, tokens: &[Token], shape: Shape) -> Vec<(usize, Section, usize)> {
        let mut starts = Vec::new();
        let (mut at, mut depth) = (0, 0_usize);
        while at < tokens.len() {
            depth = (depth + usize::from(tokens[at].is_mark("(")))
                .saturating_sub(usize::from(tokens[at].is_mark(")")));
            let is_first = at == 0 || tokens[at - 1].is_mark("|▶►");
            let follows_a_word = at > 0 && !tokens[at - 1].word().is_empty();
            let label = labels::section(&tokens[at..])
                .filter(|_| depth == 0)
                .map(|label| with_scale(label, &tokens[at..]));
            let label = label.filter(|&(section, length)| {
                let rest = &tokens[at + length..];
                let has_colon = rest.first().is_some_and(|next| next.is_mark(":|"));
                // In `Melee Weapon: 11` and `Body Armor: 7`, the label is the end of another.
                let is_a_tail = follows_a_word
                    && matches!(tokens[at - 1].word(), "melee" | "heavy" | "body" | "head" | "subdermal");
                let is_a_detail = !is_first
                    && matches!(tokens[at].word(), "skill" | "base" | "attack" | "ammo")
                    && length == 1;
                has_colon && !is_a_tail && !is_a_detail
                    || is_first && (rest.is_empty() || self.is_a_bare_label(section, rest, shape))
            });
            starts.extend(label.map(|(section, length)| (at, section, length)));
            at += label.map_or(1, |(_, length)| length);
        }
        starts
    }

    /// Whether a line that starts as a label does, with no colon, is one. `Weapons Dealer` is a name.
    fn is_a_bare_label(&self, section: Section, rest: &[Token], shape: Shape) -> bool {
        let has_number = rest.iter().any(|token| token.number().or(token.dice()).is_some());
        let is_in_skills = self.is_in_list
            && self.block.lists.last().is_some_and(|list| matches!(list.section, Section::Skills(_)));
        match section {
            _ if matches!(shape, Shape::Heading(_)) => false,
            // A line may be wrapped in the middle of `Melee Weapon 9`.
            Section::Weapons => {
                !(is_in_skills && rest[0].number().is_some())
                    && (has_number || weapons::named(rest).is_some())
            }
            Section::Armor => has_number || super::armor::named(rest).is_some(),
            Section::Skills(_) | Section::Stats => has_number,
            Section::Gear => has_number || rest.iter().any(|token| token.is_mark(",")) || self.is_in_list,
            Section::Name | Section::Prose => false,
        }
    }

    fn labelled(&mut self, section: Section, text: &str, shape: Shape) -> Result<(), Problem> {
        self.check_labels()?;
        (self.is_in_list, self.doubtful) = (false, None);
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
        if self.numbers(text, &tokens, shape)? {
            (self.is_in_list, self.doubtful, self.has_offered) = (false, None, true);
            return Ok(());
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

    /// A line under no label.
    fn loose(&mut self, text: &str, tokens: &[Token], shape: Shape) {
        let has_skill = skills::named(tokens).is_some() && !skills::read(text).skills.is_empty();
        let is_short = tokens.len() <= 8;
        if tokens.iter().any(|token| token.dice().is_some()) && (is_short || weapons::named(tokens).is_some())
        {
            self.add_aside(Section::Weapons, text);
        } else if has_skill {
            self.add_aside(Section::Skills(None), text);
        } else if shape == Shape::Bullet && self.block.has_stats() && is_short {
            self.add_aside(Section::Gear, text);
        } else if is_like_a_name(text) && !self.has_offered {
            self.offer(text, LOOSE);
        } else if self.block.has_stats()
            && self.next_name.is_none()
            && gear::chrome(tokens).next().is_some()
            && is_short
        {
            self.add_aside(Section::Gear, text);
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
        } else if super::armor::named(&tokens).is_some() {
            self.add_aside(Section::Armor, text);
        } else {
            self.add_aside(Section::Gear, text);
        }
    }

    /// With no empty line between two blocks, the second's name has gone into the first's last list.
    fn take_doubtful_name(&mut self, pieces: &[Piece]) {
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

    fn add_number(&mut self, key: &'static str, figure: Figure) -> Result<(), Problem> {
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
            let last_line = list.text.rsplit('\n').next().unwrap_or_default();
            let is_wrapped = list.section == Section::Gear
                && shape == Shape::Text
                && last_line.bytes().rev().take(200).any(|byte| byte == b',');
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

    fn name(&self, text: &str, rank: usize) -> Name {
        let (lists, numbers) = (self.block.lists.len(), self.block.numbers.len());
        Name { text: text.trim().into(), rank, origin: self.at.clone(), lists, numbers }
    }

    /// Of several in a row, the last heading is the name, or else the last paragraph's first line.
    fn offer(&mut self, text: &str, rank: usize) {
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
    fn begin_facts(&mut self) {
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
    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        if block.has_stats() || block.number("hp").is_some() && !block.lists.is_empty() {
            self.blocks.push(block);
        }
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

/// `Skills (bases)` is one label.
fn with_scale((section, length): (Section, usize), tokens: &[Token]) -> (Section, usize) {
    let note = tokens.get(length).filter(|open| open.is_mark("(") && matches!(section, Section::Skills(_)));
    let close = note.and_then(|_| tokens[length..].iter().take(8).position(|close| close.is_mark(")")));
    let Some(note) = close.map(|close| &tokens[length..=length + close]) else { return (section, length) };
    let is_a_sum = note.iter().any(|token| token.is_mark("+"));
    let scale = if is_a_sum {
        Some(super::Scale::Bases)
    } else {
        note.iter().find_map(|token| skills::scale(token.word()))
    };
    (scale.map_or(section, |scale| Section::Skills(Some(scale))), length + note.len())
}

/// `Head 7 SP`, or `Body: 11` under `Armor`, where it is not the stat.
fn is_about_armor(tokens: &[Token], list: Option<Section>) -> bool {
    let Some(first) = tokens.first() else { return false };
    let has_sp = tokens.iter().take(4).skip(1).enumerate().any(|(at, token)| {
        // In `BODY 6, SP 7` each has its own number.
        let has_its_own = at > 0
            && tokens[at + 2..]
                .iter()
                .take(2)
                .find(|next| !next.is_mark(":"))
                .is_some_and(|next| next.number().is_some());
        matches!(token.word(), "sp" | "armor") && !has_its_own
    });
    let has_other_stats = || {
        (1..tokens.len())
            .any(|at| labels::number(&tokens[at..]).is_some_and(|(key, _)| key != "armor" && key != "body"))
    };
    let has_number = || tokens.iter().take(6).any(|token| token.number().is_some());
    match first.word() {
        "head" => {
            has_sp
                || list == Some(Section::Armor)
                || has_number() && tokens.iter().take(8).any(|token| token.word() == "body")
        }
        "body" => has_sp || list == Some(Section::Armor) && !has_other_stats(),
        "sp" => list == Some(Section::Armor) && !has_other_stats(),
        _ => false,
    }
}

fn is_like_a_name(text: &str) -> bool {
    let text = text.trim();
    let is_a_sentence = text.ends_with(['.', ':', ',', '!', '?', '。']) && text.contains(' ');
    text.chars().count() <= 60
        && (1..=6).contains(&text.split_whitespace().count())
        && text.contains(char::is_alphanumeric)
        && !is_a_sentence
        && !text.starts_with(char::is_lowercase) | !text.contains(' ')
}
