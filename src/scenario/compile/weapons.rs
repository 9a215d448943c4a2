//! A fighter's `weapon` or `weapons`.

use crate::rules::{Attack, Gun, Ranges, Skill, System, Weapon};
use crate::scenario::params::{Kind, ORDINARY_SKILLS};
use crate::scenario::problem::{Error, Problem};
use crate::scenario::tree::Value;
use crate::scenario::view::View;

const GUN_KEYS: [&str; 4] = ["magazine", "skill", "ranges", "autofire"];

pub fn carried(fighter: &View, errors: &mut Error) -> Vec<Weapon> {
    let id = &fighter.node.key;
    let (key, nodes) = match (fighter.given("weapon"), fighter.given("weapons")) {
        (Some(one), Some(_)) => {
            let problem =
                Problem::new(&one.key_origin, format!("`fighters.{id}` has both `weapon` and `weapons`"));
            errors.add(problem.help("List all that it carries in `weapons`. The first begins in hand."));
            return Vec::new();
        }
        (Some(one), None) => ("weapon", std::slice::from_ref(one)),
        (None, _) => ("weapons", fighter.items("weapons")),
    };
    errors.keep_each(nodes, |node| weapon(&fighter.at(node, Kind::Weapon), &format!("fighters.{id}.{key}")))
}

fn weapon(table: &View, path: &str) -> Result<Weapon, Problem> {
    if table.int("dice") == 0 && table.system != System::Aif {
        return Err(Problem::new(
            table.origin("dice"),
            format!("`{path}.dice` must be at least 1, but in `aif`"),
        ));
    }
    Ok(Weapon {
        dice: table.int("dice") as u8,
        bonus: table.int("bonus"),
        rof: table.int("rof") as u8,
        two_handed: table.is("two_handed"),
        fixed: table.is("fixed"),
        durability: table.int("durability"),
        quality: table.choice("quality"),
        gun: gun(table, path)?,
    })
}

fn gun(table: &View, path: &str) -> Result<Option<Gun>, Problem> {
    if table.text("kind").is_none_or(|kind| kind == "melee") {
        // A preset's own keys may be left over when a scenario changes its kind.
        let written =
            GUN_KEYS.iter().filter_map(|key| table.given(key)).find(|node| !node.key_origin.is_built_in());
        return written.map_or(Ok(None), |node| {
            Err(Problem::new(&node.key_origin, format!("`{path}.{}` is only for a gun", node.key))
                .help("Add kind = \"gun\", or take the key out."))
        });
    }
    let (ranges, autofire): (Ranges, _) = (table.choice("ranges"), table.int("autofire") as u8);
    if autofire > 0 && ranges.dvs(Attack::Autofire).is_empty() {
        let message = format!("`{path}.autofire` is above 0, which needs the `smg` or `rifle` ranges");
        return Err(
            Problem::new(table.origin("autofire"), message).help("Change `ranges`, or set autofire = 0.")
        );
    }
    let counts_rounds = matches!(table.rule_named("ammunition"), Value::Bool(true));
    let skill = ORDINARY_SKILLS.iter().position(|&id| table.text("skill") == Some(id));
    Ok(Some(Gun {
        magazine: if counts_rounds {
            table.optional_int("magazine").map(|rounds| rounds as u16)
        } else {
            None
        },
        skill: skill.map_or(Skill::HANDGUN, Skill),
        ranges,
        autofire,
    }))
}
