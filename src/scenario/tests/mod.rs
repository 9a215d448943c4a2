//! Tests of loading, changing and checking, through the module's own front door.

mod errors;

use super::*;

const DUEL: &str = r#"system = "hybrid"

[fighters.mei]
dex = 8
body = 6
will = 7
skills = { aikido = 6, evasion = 6 }

[fighters.guard]
dex = 6
body = 7
will = 5
armor = "light_armorjack"
weapon = "heavy_melee"
"#;

fn draft(text: &str) -> Draft {
    Draft::from_text("duel.toml", text).unwrap_or_else(|error| panic!("{}", error.render(false)))
}

fn error_of(text: &str) -> Error {
    Draft::from_text("duel.toml", text).and_then(|draft| draft.check()).expect_err("it should be refused")
}
