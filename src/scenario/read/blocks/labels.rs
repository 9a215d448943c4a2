//! The labels that stat blocks use.

use std::ops::Range;

use crate::scenario::read::markdown::Shape;
use crate::scenario::read::typed::tokens::{self, Token};
use crate::scenario::read::typed::{Scale, armor, gear, skills, weapons};

/// The key of a number that has no bearing on a fight, or that follows from others.
pub const UNUSED: &str = "";

/// Each with the fighter's key that it gives.
const NUMBERS: [(&str, &str); 12] = [
    ("ref|reflex|reflexes", "ref"),
    ("dex|dexterity", "dex"),
    ("body|bod", "body"),
    ("will|wil|willpower", "will"),
    ("move|mov|movement", "move"),
    ("luck", "luck"),
    ("hp|hit point|hitpoint|health|max hp", "hp"),
    ("combat number|combat #|com #|c #|cn|combat no", "combat_number"),
    ("initiative|init", "initiative"),
    ("sp|stopping power", "armor"),
    ("int|intelligence|tech|technique|cool|emp|empathy|humanity|hum|rep|reputation", UNUSED),
    (
        "seriously wounded|seriously wounded threshold|wound threshold|sw|death save|ds|non combat number",
        UNUSED,
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Name,
    Weapons,
    Armor,
    Skills(Option<Scale>),
    Gear,
    /// Numbers follow.
    Stats,
    /// Nothing that follows is read, but for a line of stats.
    Prose,
}

const SECTIONS: [(&str, Section); 10] = [
    ("name|handle", Section::Name),
    ("weapon|attack|armament|melee attack|ranged attack|ranged weapon", Section::Weapons),
    ("armor|armor sp|protection", Section::Armor),
    ("skill|combat skill|key skill|important skill|notable skill", Section::Skills(None)),
    ("skill base|base|skill total|base skill|important skill base", Section::Skills(Some(Scale::Bases))),
    ("skill level", Section::Skills(Some(Scale::Levels))),
    (
        "cyberware|cyberware & special equipment|cyberware and special equipment|cyberware & equipment|\
         cyberware and equipment|cyberware & gear|cyberware and gear|gear & cyberware|gear and cyberware|\
         cyberware / gear|gear / cyberware|special equipment|equipment|gear|chrome|cybernetic|inventory|ammo|\
         ammunition|item",
        Section::Gear,
    ),
    ("role|role ability|role abilities|abilities|special abilities|special", Section::Gear),
    ("stat|statistic|attribute|derived stat|stat block|combat|combat stat", Section::Stats),
    (
        "note|gm note|description|tactic|background|backstory|bio|history|appearance|personality|motivation|goal|\
         quote|loot|affiliation|faction|source",
        Section::Prose,
    ),
];

/// The key whose label the tokens start with, and how many tokens that takes.
pub fn number(tokens: &[Token]) -> Option<(&'static str, usize)> {
    tokens::longest(tokens, NUMBERS)
}

/// The section whose label the tokens start with, and how many tokens that takes.
pub fn section(tokens: &[Token]) -> Option<(Section, usize)> {
    let (section, length) = tokens::longest(tokens, SECTIONS)?;
    // `Combat Number`, `Armor Piercing Ammo` and `Combat Awareness` only start as a label does.
    let is_longer = number(tokens).is_some_and(|(_, other)| other > length)
        || tokens::longest(tokens, [("armor piercing|combat awareness|combat knife|weapon tech", ())])
            .is_some();
    (!is_longer).then_some((section, length))
}

pub struct Label {
    pub section: Section,
    pub tokens: Range<usize>,
}

/// Each section's label in a line.
pub fn in_line(tokens: &[Token], shape: Shape) -> Vec<Label> {
    let mut starts = Vec::new();
    let (mut at, mut depth) = (0, 0_usize);
    while at < tokens.len() {
        depth = (depth + usize::from(tokens[at].is_mark("(")))
            .saturating_sub(usize::from(tokens[at].is_mark(")")));
        let is_first = at == 0 || tokens[at - 1].is_mark("|▶►");
        let follows_a_word = at > 0 && !tokens[at - 1].word().is_empty();
        let label =
            section(&tokens[at..]).filter(|_| depth == 0).map(|label| with_scale(label, &tokens[at..]));
        let label = label.filter(|&(section, length)| {
            let rest = &tokens[at + length..];
            let has_colon = rest.first().is_some_and(|next| next.is_mark(":|"));
            // In `Melee Weapon: 11` and `Body Armor: 7`, the label is the end of another.
            let is_a_tail = follows_a_word
                && matches!(tokens[at - 1].word(), "melee" | "heavy" | "body" | "head" | "subdermal");
            let is_a_detail =
                !is_first && matches!(tokens[at].word(), "skill" | "base" | "attack" | "ammo") && length == 1;
            has_colon && !is_a_tail && !is_a_detail
                || is_first && (rest.is_empty() || is_a_bare_label(section, rest, shape))
        });
        starts.extend(label.map(|(section, length)| Label { section, tokens: at..at + length }));
        at += label.map_or(1, |(_, length)| length);
    }
    starts
}

/// Whether a line that starts as a label does, with no colon, is one. `Weapons Dealer` and `Chrome Junkie` are names.
fn is_a_bare_label(label: Section, rest: &[Token], shape: Shape) -> bool {
    let rest = &rest[..rest.len().min(40)];
    let anywhere = |is_it: &dyn Fn(&[Token]) -> bool| (0..rest.len()).any(|at| is_it(&rest[at..]));
    let has_number = rest.iter().any(|token| token.number().is_some());
    let is_a_list = rest.iter().any(|token| token.is_mark(",;•"));
    let has_weapon = rest.iter().any(|token| token.dice().is_some()) || weapons::named(rest).is_some();
    let has_armor = anywhere(&|rest| armor::named(rest).is_some());
    let is_a_stat = |rest: &[Token]| number(rest).is_some_and(|(key, _)| key != "armor" && key != "body");
    let is_a_name = (1..rest.len().min(5)).any(|at| rest[at].is_mark(":-(") && is_a_stat(&rest[at + 1..]));
    match label {
        _ if is_a_name || matches!(shape, Shape::Heading(_)) => false,
        // A line may be wrapped in the middle of `Melee Weapon 9`, and columns put two labels side by side.
        Section::Weapons => {
            rest[0].number().is_none() && has_weapon || matches!(section(rest), Some((Section::Armor, _)))
        }
        Section::Armor => has_number || has_armor,
        Section::Skills(_) => has_number && (is_a_list || anywhere(&|rest| skills::named(rest).is_some())),
        Section::Stats => number(rest).is_some(),
        Section::Gear => {
            is_a_list
                || has_weapon
                || has_armor
                || gear::chrome(rest).next().is_some()
                || gear::bears_on_a_fight(rest)
        }
        Section::Name | Section::Prose => false,
    }
}

/// `Skills (bases)` is one label.
fn with_scale((section, length): (Section, usize), tokens: &[Token]) -> (Section, usize) {
    let note = tokens.get(length).filter(|open| open.is_mark("(") && matches!(section, Section::Skills(_)));
    let close = note.and_then(|_| tokens[length..].iter().take(8).position(|close| close.is_mark(")")));
    let Some(note) = close.map(|close| &tokens[length..=length + close]) else { return (section, length) };
    let is_a_sum = note.iter().any(|token| token.is_mark("+"));
    let scale =
        if is_a_sum { Some(Scale::Bases) } else { note.iter().find_map(|token| skills::scale(token.word())) };
    (scale.map_or(section, |scale| Section::Skills(Some(scale))), length + note.len())
}

/// `Head 7 SP`, or `Body: 11` under `Armor`, where it is not the stat.
pub fn is_about_armor(tokens: &[Token], list: Option<Section>) -> bool {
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
            .any(|at| number(&tokens[at..]).is_some_and(|(key, _)| key != "armor" && key != "body"))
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
