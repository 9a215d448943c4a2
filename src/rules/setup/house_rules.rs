//! The tunable values of a scenario's `[rules]` table.

use crate::rules::named;

/// The keys that the engine reads. Those that only special moves name (`dv_special`, `run_up`, ...)
/// are already folded into the moves, and `ammunition` into the guns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub exploding_d10: bool,
    pub meet_dv: bool,
    pub grab_penalty: i32,
    pub penalties_on_defense: bool,
    pub restrained_defense: i32,
    pub prone_defense: i32,
    pub strike_armor_percent: i32,
    pub aim_penalty: i32,
    pub ablation: i32,
    pub critical_injuries: bool,
    pub injury_damage: i32,
    pub wounded_penalty: i32,
    pub mortal_penalty: i32,
    pub defeat: Defeat,
    pub choke_turns: i32,
    pub force_per_body: f64,
    pub opening_margin: i32,
    pub join_margin: i32,
    pub overpower_ratio: f64,
    pub futile_ratio: f64,
    pub group_strength: GroupStrength,
    pub lock_ties: LockTies,
    pub lock_pain: LockPain,
    pub held_attack_margin: i32,
    pub locked_attack: i32,
    pub holder_attacks: bool,
    pub submission_turns: i32,
    pub swapped_weapon: SwappedWeapon,
    pub autofire_margin: AutofireMargin,
    pub jam_fires: bool,
    pub unjam_reloads: bool,
    pub nearest_ties: NearestTies,
}

named! {
    Defeat { Down = "down", Dead = "dead" }
}

named! {
    GroupStrength { Sum = "sum", Strongest = "strongest" }
}

named! {
    LockTies { Holder = "holder", Victim = "victim" }
}

named! {
    LockPain { Damage = "damage", Skill = "skill" }
}

named! {
    /// What becomes of the weapon in hand when another is drawn.
    SwappedWeapon { Carried = "carried", Dropped = "dropped" }
}

named! {
    /// What autofire's margin is measured over, where the target dodges.
    AutofireMargin { Evasion = "evasion", Dv = "dv" }
}

named! {
    NearestTies { Lot = "lot", First = "first" }
}
