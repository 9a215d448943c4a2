//! Cyberware and equipment: what has a key, and what would bear on a fight but has none.

use super::tokens::{self, Token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chrome {
    Initiative(i64),
    /// The fighter's key that it turns on.
    Switch(&'static str),
}

const CHROME: [(&str, Chrome); 4] = [
    ("kerenzikov", Chrome::Initiative(2)),
    ("pain editor", Chrome::Switch("ignores_wounds")),
    ("reflex co processor|reflex coprocessor", Chrome::Switch("dodges_shots")),
    ("cyberarm|cyber arm", Chrome::Switch("cyberarm")),
];

/// Weapons that work in ways which the rules here lack.
const UNPLAYABLE_WEAPONS: &str = "grenade|flashbang|teargas|tear gas|molotov|explosive|mine|rocket|missile|launcher|\
    flamethrower|microwaver|taser|stun|dart|dartgun|air pistol|vampyre|shuriken|throwing|thrown|shield|net|\
    machine gun|railgun|turret|drone";

/// All else that changes a fight. Sandevistan takes an Action to turn on, and Combat Awareness is spent as its
/// owner likes.
const UNPLAYABLE_GEAR: &str = "sandevistan|speedware|combat awareness|precision attack|initiative reaction|\
    damage deflection|spot weakness|fumble recovery|backup|smartgun|smart|targeting scope|teleoptic|sniping scope|\
    bayonet|underbarrel|extended magazine|drum magazine|extended mag|drum mag|armor piercing|ap|incendiary|expansive|\
    rubber|biotoxin|poison|sleep|emp|shell|black lace|synthcoke|berserker|prime time|timewarp|speedheal|\
    talon foot|talon feet|skate foot|skate feet|linear frame|shoulder mount|combat jaw|mantis|monowire";

pub fn chrome(tokens: &[Token]) -> impl Iterator<Item = Chrome> {
    CHROME.into_iter().filter(|(phrases, _)| tokens::mention(tokens, phrases)).map(|(_, chrome)| chrome)
}

pub fn is_unplayable(tokens: &[Token]) -> bool {
    tokens::mention(tokens, UNPLAYABLE_WEAPONS)
}

pub fn bears_on_a_fight(tokens: &[Token]) -> bool {
    is_unplayable(tokens) || tokens::mention(tokens, UNPLAYABLE_GEAR)
}

pub fn is_ammunition(tokens: &[Token]) -> bool {
    tokens::mention(tokens, "ammo|ammunition|round|slug|shell|arrow|bullet|magazine|mag|clip|holster|scope")
}

/// Every thing in a list, with those in brackets each on its own: a cyberarm and what is built into it.
pub fn things(text: &str) -> impl Iterator<Item = &str> {
    tokens::items(text).into_iter().flat_map(|item| {
        let has_contents =
            tokens::mention(&tokens::split(item), "cyberarm|cyberleg|cybereye|neural link|socket");
        let parts = item.split(move |c| has_contents && "()[],;:".contains(c));
        parts.flat_map(|part| part.split(" w/ ")).flat_map(|part| part.split(" with ")).map(str::trim)
    })
}
