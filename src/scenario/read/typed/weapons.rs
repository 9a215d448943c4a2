//! Weapons as they are typed: `Poor Quality Shotgun 5d6, Boat Hook (3d6), VH Pistol`.

use super::gear;
use super::tokens::{self, Token};
use crate::scenario::origin::Origin;
use crate::scenario::params::{Kind, PRINTED_STYLES};
use crate::scenario::tree::{Node, Value};

/// What people call the presets, besides their ids.
const OTHER_NAMES: [(&str, &str); 14] = [
    ("vh pistol|v heavy pistol|v h pistol|vhp|very heavy handgun", "very_heavy_pistol"),
    ("h pistol|hvy pistol|heavy handgun", "heavy_pistol"),
    ("m pistol|med pistol|medium handgun", "medium_pistol"),
    ("vh melee|v heavy melee|v h melee", "very_heavy_melee"),
    ("h melee|hvy melee", "heavy_melee"),
    ("m melee|med melee", "medium_melee"),
    ("l melee|lt melee", "light_melee"),
    ("submachine gun|sub machine gun", "smg"),
    ("h smg|hvy smg|heavy submachine gun", "heavy_smg"),
    ("sniper", "sniper_rifle"),
    ("crossbow", "bow"),
    ("big knuck|bigknuck", "big_knucks"),
    ("slice and dice|slice & dice", "slice_n_dice"),
    ("ripper", "rippers"),
];

/// By their dice, from 1.
const MELEE: [&str; 4] = ["light_melee", "medium_melee", "heavy_melee", "very_heavy_melee"];
/// By their dice, from 2.
const PISTOLS: [&str; 3] = ["medium_pistol", "heavy_pistol", "very_heavy_pistol"];

/// Things whose class the game gives, for when they come with no dice.
const BY_EXAMPLE: [(&str, &str); 4] = [
    ("knife|knives|dagger|tomahawk", "light_melee"),
    ("bat|crowbar|machete", "medium_melee"),
    ("sword|katana|lead pipe|spiked bat", "heavy_melee"),
    ("chainsaw|sledgehammer|naginata|cybersnake", "very_heavy_melee"),
];

const UNARMED: &str = "martial art|brawling|brawl|unarmed|punch|fist|kick|cyberarm|none";
/// The words of a part that only says more about the weapon before it.
const DETAILS: &str = "rof|rate|of|fire|damage|dmg|mag|magazine|shot|round|ammo|autofire|x|hand|handed|skill|base|\
    concealable|poor|standard|excellent|quality|handgun|shoulder|arm|attack|to|hit|slug|range|c";

#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub preset: &'static str,
    /// Whether the text names no class, so that it was told from its dice or its likeness to another.
    pub is_guessed: bool,
    quality: Option<&'static str>,
    dice: Option<i64>,
    rof: Option<i64>,
    magazine: Option<i64>,
    is_built_in: bool,
}

pub enum Item {
    Weapon(Weapon),
    /// Strikes and punches, which every fighter has.
    Unarmed,
    /// Something that the rules here do not have.
    Unplayable,
    Unknown,
}

/// Each weapon's own text.
pub fn list(text: &str) -> Vec<String> {
    let mut weapons: Vec<String> = Vec::new();
    for item in tokens::items(text).into_iter().flat_map(split_after_dice) {
        match weapons.last_mut() {
            Some(last) if is_detail(item) && !is_cut_short(item) || is_cut_short(last) => {
                *last += &format!(" {item}")
            }
            _ => weapons.push(item.into()),
        }
    }
    weapons
}

fn is_detail(text: &str) -> bool {
    let tokens = tokens::split(text);
    tokens.chunks(1).all(|token| token[0].word().is_empty() || tokens::mention(token, DETAILS))
}

/// A line may be wrapped in the middle of a name.
fn is_cut_short(text: &str) -> bool {
    const FIRST_WORDS: [&str; 9] =
        ["poor", "excellent", "quality", "very", "light", "medium", "heavy", "assault", "big"];
    text.len() < 40 && tokens::split(text).iter().all(|token| FIRST_WORDS.contains(&token.word()))
}

/// Text from a PDF may have nothing between `Shotgun 5d6` and `Heavy Pistol 3d6`.
fn split_after_dice(text: &str) -> Vec<&str> {
    let tokens = tokens::split(text);
    let last_dice = tokens.iter().rfind(|token| token.dice().is_some()).map_or(0, |dice| dice.span.start);
    let ends: Vec<usize> = (tokens.windows(2))
        .filter(|pair| pair[0].dice().is_some() && !pair[1].word().is_empty())
        .map(|pair| pair[1].span.start)
        .filter(|&end| end < last_dice)
        .take(8)
        .filter(|&end| text[..end].matches('(').count() == text[..end].matches(')').count())
        .collect();
    let starts = [0].into_iter().chain(ends.iter().copied());
    starts.zip(ends.iter().copied().chain([text.len()])).map(|(start, end)| text[start..end].trim()).collect()
}

/// The preset that the tokens name. `very heavy pistol` is not `heavy pistol`, so the longest name wins.
pub fn named(tokens: &[Token]) -> Option<&'static str> {
    let ids = Kind::Weapon.presets();
    let at = |at: usize| tokens::longest(&tokens[at..], ids.iter().map(|&id| (id, id)).chain(OTHER_NAMES));
    (0..tokens.len()).rev().filter_map(at).max_by_key(|&(_, length)| length).map(|(id, _)| id)
}

pub fn read(text: &str) -> Item {
    let tokens = tokens::split(text);
    let has = |phrases| tokens::mention(&tokens, phrases);
    let dice = tokens.iter().find_map(Token::dice);
    let name = named(&tokens);
    // What follows in brackets may be ammunition or an attachment.
    let head = &tokens[..tokens.iter().position(|token| token.is_mark("(")).unwrap_or(tokens.len())];
    if name.is_none() && gear::is_unplayable(head) {
        return Item::Unplayable;
    }
    let is_unarmed =
        tokens::mention(head, UNARMED) || PRINTED_STYLES.iter().any(|style| tokens::mention(head, style));
    if name.is_none() && is_unarmed {
        return Item::Unarmed;
    }
    let Some(preset) = name.or_else(|| guess(&tokens, dice)) else { return Item::Unknown };
    let quality =
        [("poor|pq", "poor"), ("excellent|eq", "excellent")].into_iter().find(|(words, _)| has(words));
    Item::Weapon(Weapon {
        preset,
        is_guessed: name.is_none(),
        quality: quality.map(|(_, quality)| quality),
        dice,
        rof: tokens::number_after(&tokens, "rof|rate of fire"),
        magazine: tokens::number_after(&tokens, "mag|magazine|capacity"),
        is_built_in: has("popup|pop up|cybersnake|mantis"),
    })
}

fn guess(tokens: &[Token], dice: Option<i64>) -> Option<&'static str> {
    let by_dice =
        |classes: &[&'static str], least: i64| classes.get(usize::try_from(dice? - least).ok()?).copied();
    if tokens::mention(tokens, "rifle|carbine") {
        Some("assault_rifle")
    } else if tokens::mention(tokens, "pistol|revolver|handgun|gun|sidearm") {
        by_dice(&PISTOLS, 2)
    } else if dice.is_some() {
        by_dice(&MELEE, 1)
    } else {
        let at = |at: usize| tokens::longest(&tokens[at..], BY_EXAMPLE);
        (0..tokens.len()).find_map(at).map(|(id, _)| id)
    }
}

impl Weapon {
    /// Its preset, or a table of how it differs from that.
    pub fn value(&self, at: &Origin) -> Value {
        let preset = Node::new("preset", at, Value::text(self.preset));
        let usual = Kind::Weapon.spelled_out(&preset);
        let is_gun = usual.get("kind").is_some_and(|kind| kind.text() != "melee");
        let parts = [
            ("quality", self.quality.map(Value::text)),
            ("dice", self.dice.map(Value::Int)),
            ("rof", self.rof.map(Value::Int)),
            ("magazine", self.magazine.filter(|_| is_gun).map(Value::Int)),
            ("fixed", self.is_built_in.then_some(Value::Bool(true))),
        ];
        let differences: Vec<Node> = (parts.into_iter())
            .filter_map(|(key, value)| Some(Node::new(key, at, value?)))
            .filter(|part| {
                usual.get(&part.key).is_none_or(|usual| usual.value.to_json() != part.value.to_json())
            })
            .collect();
        if differences.is_empty() {
            preset.value
        } else {
            Value::table([preset].into_iter().chain(differences))
        }
    }
}
