//! `[rules]`.

use crate::rules::Rules;
use crate::scenario::problem::Problem;
use crate::scenario::view::View;

pub fn compile(table: &View) -> Result<Rules, Problem> {
    let (futile_ratio, overpower_ratio) = (table.float("futile_ratio"), table.float("overpower_ratio"));
    if futile_ratio > overpower_ratio {
        let culprit = if table.given("futile_ratio").is_some() { "futile_ratio" } else { "overpower_ratio" };
        let message = format!(
            "`rules.futile_ratio` ({futile_ratio}) is above `rules.overpower_ratio` ({overpower_ratio})"
        );
        return Err(Problem::new(table.origin(culprit), message)
            .help("A hold cannot be both futile and overpowering."));
    }
    Ok(Rules {
        exploding_d10: table.is("exploding_d10"),
        meet_dv: table.is("meet_dv"),
        grab_penalty: table.int("grab_penalty"),
        penalties_on_defense: table.is("penalties_on_defense"),
        restrained_defense: table.int("restrained_defense"),
        prone_defense: table.int("prone_defense"),
        strike_armor_percent: table.int("strike_armor_percent"),
        aim_penalty: table.int("aim_penalty"),
        ablation: table.int("ablation"),
        critical_injuries: table.is("critical_injuries"),
        injury_damage: table.int("injury_damage"),
        wounded_penalty: table.int("wounded_penalty"),
        mortal_penalty: table.int("mortal_penalty"),
        defeat: table.choice("defeat"),
        choke_turns: table.int("choke_turns"),
        force_per_body: table.float("force_per_body"),
        opening_margin: table.int("opening_margin"),
        join_margin: table.int("join_margin"),
        overpower_ratio,
        futile_ratio,
        group_strength: table.choice("group_strength"),
        lock_ties: table.choice("lock_ties"),
        lock_pain: table.choice("lock_pain"),
        held_attack_margin: table.int("held_attack_margin"),
        locked_attack: table.int("locked_attack"),
        holder_attacks: table.is("holder_attacks"),
        submission_turns: table.int("submission_turns"),
        swapped_weapon: table.choice("swapped_weapon"),
        autofire_margin: table.choice("autofire_margin"),
        jam_fires: table.is("jam_fires"),
        unjam_reloads: table.is("unjam_reloads"),
        nearest_ties: table.choice("nearest_ties"),
    })
}
