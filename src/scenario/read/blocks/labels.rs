//! The labels that stat blocks use.

use crate::scenario::read::typed::Scale;
use crate::scenario::read::typed::tokens::{self, Token};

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
