//! Cyberware and training, and who is credited with damage.

use super::bout::*;

#[test]
fn initiative_adds_to_the_roll_for_it() {
    let order = |bonus| {
        let settings = format!("start.first = 'none'; b.initiative = {bonus}");
        Bout::with_initiative(scenario("red", &settings), "6 4").order()
    };
    assert_eq!([order(1), order(3)], [[A, B], [B, A]]);
}

#[test]
fn an_attack_bonus_is_on_attacks_and_moves_against_evasion_only() {
    let base = |line, faces| {
        red("a.attack_bonus = 3; a.will = 8; a.skills.autofire = 4; a.weapons = ['rippers', 'smg']")
            .acts(A, line, faces)
            .bases()[0]
            .0
    };
    assert_eq!(["strike", "punch", "weapon", "bone_breaking_strike"].map(|line| base(line, "2v9")), [13; 4]);
    assert_eq!([base("shoot", "2"), base("autofire", "2"), base("grab", "2v9")], [13, 13, 10]);
}

#[test]
fn ignoring_wounds_lifts_the_wounded_penalty_and_not_the_mortal_one() {
    let mut bout = red("b.ignores_wounds = true; b.hp = 12; rules.defeat = 'dead'");
    bout.acts(A, "punch", "9v2 4+5");
    assert!(bout.is(B, "wounded"));
    assert_eq!(bout.acts(A, "punch", "9v2 4+5").bases(), [(10, 10)]);
    assert_eq!(bout.acts(B, "punch", "1, 2v9").bases(), [(6, 10)]);
}

#[test]
fn dodges_shots_lifts_the_need_for_ref_8_and_nothing_else() {
    let shot = |distance: i32, faces| {
        red(&format!("a.weapon = 'heavy_pistol'; b.dodges_shots = true; start.distance = {distance}"))
            .acts(A, "shoot", faces)
            .bases()
    };
    assert_eq!([shot(12, "2v9"), shot(13, "2")], [[(10, 10)], [(10, 20)]]);
}

#[test]
fn a_cyberarm_punches_for_two_dice_at_least() {
    let dealt = |body: i32, line, faces| {
        red(&format!("a.cyberarm = true; a.body = {body}")).acts(A, line, faces).dealt[A]
    };
    assert_eq!(
        [dealt(4, "punch", "9v2 3+4"), dealt(4, "strike", "9v2 3"), dealt(7, "punch", "9v2 1+1+1")],
        [7, 3, 3]
    );
}

#[test]
fn damage_counts_injuries_chokes_and_throws_and_is_not_capped() {
    assert_eq!(red("b.hp = 2").acts(A, "punch", "9v2 6+6 4+4").dealt, [17, 0, 0, 0]);
    assert_eq!(red("a.will = 8").acts(A, "bone_breaking_strike", "9v2 1+2").dealt[A], 8);
    assert_eq!(["choke", "throw"].map(|line| red(&b_in("grab", "a")).acts(A, line, "").dealt[A]), [6, 6]);
    let mut bout = red(&format!("b.skills.judo = 9; {}", b_in("grab", "a")));
    assert_eq!(bout.acts(B, "punch + punch", "2v9 2v9, 9").dealt, [0, 5, 0, 0]);
    assert_eq!(aif("").acts(A, "strike", "6+5 v 3+3, 1").dealt[A], 8);
}

#[test]
fn harm_to_oneself_is_nobodys_damage() {
    let reckless = "moves.ram = { style = 'any', check = 'none', success = { damage = { dice = 1 }, self.damage = { dice = 1 } } }";
    assert_eq!(red(reckless).acts(A, "ram", "3, 5").dealt, [3, 0, 0, 0]);
}
