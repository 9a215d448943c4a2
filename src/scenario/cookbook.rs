//! The recipes of `scenarios/cookbook/`, and which of them is nearest to something that could not be read.

use super::spelling::{fold, slug};

#[derive(Clone, Copy)]
pub struct Recipe {
    /// Of its file, and of its first move.
    pub id: &'static str,
    text: &'static str,
}

macro_rules! recipes {
    ($($id:ident)+) => {
        &[$(Recipe {
            id: stringify!($id),
            text: include_str!(concat!("../../scenarios/cookbook/", stringify!($id), ".toml")),
        }),+]
    };
}

pub const RECIPES: &[Recipe] = recipes! {
    grudge eel_slip sinew_cut blade_thief jawbreaker third_fist second_thought hilt_and_heel ghost_step
    lucky_knuckles borrowed_weight wheel_throw bullet_cutter still_water heavy_hand turnabout blood_up
    clinch_cut gut_wrench payback bull_wall iron_wrist roll_with_it python tables_turned strike_and_load
    battering_palm slip_and_sweep feint momentum
};

impl Recipe {
    pub fn find(id: &str) -> Option<Recipe> {
        RECIPES.iter().copied().find(|recipe| recipe.id == fold(id))
    }

    /// Its first line.
    pub fn summary(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// Its moves and any skill that they need, ready to paste into a scenario.
    pub fn toml(self) -> String {
        let tables = self.text.lines().skip_while(|line| !line.starts_with('['));
        let lines: Vec<&str> = tables.take_while(|&line| line != "[fighters]").collect();
        format!("# {}\n{}\n", self.summary(), lines.join("\n").trim_end())
    }

    /// How well it goes with one word. Its second line lists what else people call such a move.
    fn likeness(self, word: &str) -> f64 {
        let best = |text: &str| words(text).map(|own| likeness(word, &own)).fold(0.0, f64::max);
        (3.0 * best(self.text.lines().nth(1).unwrap_or_default())).max(best(&self.toml()))
    }
}

/// Those that say something of a mechanic.
fn words(text: &str) -> impl Iterator<Item = String> {
    const FILLERS: [&str; 7] = ["the", "and", "for", "its", "that", "with", "keywords"];
    let all = text.split(|c: char| !c.is_alphabetic()).map(slug);
    all.filter(|word| word.len() >= 3 && !FILLERS.contains(&word.as_str()))
}

/// 1 for the same word, a little less for another form or a slip of it, and otherwise 0.
fn likeness(one: &str, other: &str) -> f64 {
    let shared = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let has_same_stem = shared >= 4 && shared + 1 >= one.len().min(other.len());
    match strsim::normalized_damerau_levenshtein(one, other) {
        close if close >= 0.8 => close,
        _ if has_same_stem => 0.8,
        _ => 0.0,
    }
}

/// The first that has it as a key. Failing that, a word counts for less the more recipes have it.
fn nearest(wrong: &str) -> Option<Recipe> {
    const MOST_WORDS: usize = 6;
    let key = fold(wrong.split_whitespace().next()?);
    let has_key = |recipe: &&Recipe| {
        ['\n', ' ', '.'].iter().any(|lead| recipe.toml().contains(&format!("{lead}{key} = ")))
    };
    if let Some(&recipe) = RECIPES.iter().find(has_key) {
        return Some(recipe);
    }
    let mut scores = vec![0.0; RECIPES.len()];
    for word in words(wrong).filter(|word| word.len() <= super::limits::ID).take(MOST_WORDS) {
        let each: Vec<f64> = RECIPES.iter().map(|recipe| recipe.likeness(&word)).collect();
        let having = each.iter().filter(|&&likeness| likeness > 0.0).count().max(1) as f64;
        scores.iter_mut().zip(each).for_each(|(score, likeness)| *score += likeness / having.sqrt());
    }
    let scored = scores.into_iter().zip(RECIPES).filter(|&(score, _)| score > 0.0);
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, &recipe)| recipe)
}

/// `help`, and then where to see something like what `wrong` may have been meant to say.
pub fn with_example(help: &str, wrong: &str) -> String {
    match nearest(wrong) {
        Some(recipe) => {
            format!("{help} For the nearest example, run `randori moves {}`: {}", recipe.id, recipe.summary())
        }
        None => format!("{help} For examples, run `randori moves --cookbook`."),
    }
}
