//! Names as people spell them, ids, and the nearest name to a wrong one.

use super::limits;
use crate::text::{self, words};

const RESERVED: [&str; 3] = ["draw", "self", "target"];

/// What the rulebook or a person may call a thing, and its id.
const SYNONYMS: [(&str, &str); 17] = [
    ("reflexes", "ref"),
    ("reflex", "ref"),
    ("dexterity", "dex"),
    ("movement", "move"),
    ("hit_points", "hp"),
    ("rate_of_fire", "rof"),
    ("melee_weapon", "melee"),
    ("melee_weapons", "melee"),
    ("handguns", "handgun"),
    ("tae_kwon_do", "taekwondo"),
    ("leather", "leathers"),
    ("light_melee_weapon", "light_melee"),
    ("medium_melee_weapon", "medium_melee"),
    ("heavy_melee_weapon", "heavy_melee"),
    ("very_heavy_melee_weapon", "very_heavy_melee"),
    ("disarming_combination", "disarming_combo"),
    ("armor_breaking_combination", "armor_breaking_combo"),
];

/// The plain form of the full-width letters and digits that East Asian keyboards type.
pub fn narrow(text: &str) -> String {
    let plain = |c: char| char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c);
    text.chars().map(|c| if ('！'..='～').contains(&c) { plain(c) } else { c }).collect()
}

/// Lower case, with one `_` for each run of spaces and punctuation: `Mei Tanaka` is `mei_tanaka`.
pub fn slug(name: &str) -> String {
    let name = narrow(name);
    let parts = name.split(|c: char| c.is_whitespace() || "-‐‑–()[]:®™\u{200b}\u{feff}".contains(c));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

/// The one spelling of a key, preset, skill or move: `Martial Arts (Karate)` is `karate`.
pub fn fold(name: &str) -> String {
    let name = slug(name).replace("armour", "armor").replace("defence", "defense");
    let name = name.strip_prefix("martial_arts_").or(name.strip_prefix("martial_art_")).unwrap_or(&name);
    SYNONYMS.iter().find(|(synonym, _)| *synonym == name).map_or(name, |(_, id)| id).to_owned()
}

/// Which of some fixed things a person means, wherever they put the spaces.
pub fn find<T>(name: &str, all: impl IntoIterator<Item = T>, id: impl Fn(&T) -> &str) -> Option<T> {
    let letters = |id: &str| id.bytes().filter(|&byte| byte != b'_').collect::<Vec<_>>();
    let wanted = letters(&fold(name));
    all.into_iter().find(|each| id(each).bytes().filter(|&byte| byte != b'_').eq(wanted.iter().copied()))
}

/// `José O'Neil` is `jose_oneil`, `Жнец` is `zhnets`, and `404` is `fighter_404`.
pub fn id_from_name(name: &str) -> String {
    // Scenarios name the ids that earlier versions made from Latin letters alone, so those come first.
    let spelled = latin_letters(&deunicode::deunicode_with_tofu(name, ""));
    let spelled = slug(&spelled.replace('_', " "));
    let prefixed = latin_letters(&format!("fighter {spelled}"));
    [latin_letters(name), spelled].into_iter().find(|id| id_fault(id).is_none()).unwrap_or(prefixed)
}

fn latin_letters(name: &str) -> String {
    const ACCENTED: &str = "àáâãäåçčćèéêëěìíîïłñńòóôõöøřšśùúûüýÿžźż";
    const PLAIN: &str = "aaaaaaccceeeeeiiiilnnoooooorssuuuuyyzzz";
    let plain =
        |c: char| ACCENTED.chars().zip(PLAIN.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    let letters = slug(name)
        .replace('ß', "ss")
        .chars()
        .map(plain)
        .filter(|&c| c.is_ascii_alphanumeric() || c == '_')
        .collect::<String>();
    letters.trim_matches('_').chars().take(limits::ID).collect()
}

/// `iron_grip` is `Iron Grip`.
pub fn title_case(id: &str) -> String {
    let capital =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    id.split('_').filter(|word| !word.is_empty()).map(capital).collect::<Vec<String>>().join(" ")
}

/// What is wrong with an id, if anything.
pub fn id_fault(id: &str) -> Option<String> {
    if !id.starts_with(|c: char| c.is_ascii_alphabetic())
        || !id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        Some("An id is made of the letters a to z, digits and `_`, and starts with a letter.".into())
    } else if id.len() > limits::ID {
        Some(format!("An id has at most {} characters.", limits::ID))
    } else if RESERVED.iter().any(|word| id.eq_ignore_ascii_case(word)) {
        Some(format!("{} are reserved. Choose another.", words::list(RESERVED.map(quoted))))
    } else {
        None
    }
}

/// A user's text in backquotes, short and harmless.
pub fn quoted(name: &str) -> String {
    match name.char_indices().nth(80) {
        Some((cut, _)) => format!("`{}…`", text::line(&name[..cut])),
        None => format!("`{}`", text::line(name)),
    }
}

/// The known name that a wrong one was most likely meant to be, if any is close.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_among(wrong, &Vec::from_iter(known))
}

fn nearest_among<'a>(wrong: &str, known: &[&'a str]) -> Option<&'a str> {
    let wrong: String = fold(wrong).chars().take(limits::ID).collect();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let by_edits = strsim::normalized_damerau_levenshtein(&wrong, &name);
        let is_part = wrong.len().min(name.len()) >= 3 && (name.contains(&wrong) || wrong.contains(&name));
        if is_part { by_edits.max(0.55 + by_edits / 10.0) } else { by_edits }
    };
    let scored = known.iter().map(|&name| (likeness(name), name)).filter(|(score, _)| *score >= 0.5);
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

/// Help for a wrong name: the nearest one, and what there is to choose from.
pub fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    help_among(wrong, &Vec::from_iter(known))
}

fn help_among(wrong: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 45;
    let guess = nearest_among(wrong, known);
    let choices = match known.len() {
        0 => "There are none.".into(),
        13.. if guess.is_some() => String::new(),
        1..=MOST_LISTED => format!("Choose from: {}.", known.join(", ")),
        all => format!("Choose from: {} and {} more.", known[..MOST_LISTED].join(", "), all - MOST_LISTED),
    };
    let guess = guess.map(|name| format!("Did you mean `{name}`? ")).unwrap_or_default();
    (guess + &choices).trim_end().to_owned()
}
