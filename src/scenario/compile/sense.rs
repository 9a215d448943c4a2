//! Refuses a move whose keys contradict each other.

use super::effects::Keys;
use super::system::check_restraint;
use crate::rules::*;
use crate::scenario::cookbook;
use crate::scenario::problem::Problem;
use crate::scenario::spelling::fold;
use crate::scenario::view::check_of;

/// Whether something is wrong, with which key, and what.
type Fault<'a> = (bool, &'a str, &'a str);

fn first(keys: &Keys, faults: &[Fault]) -> Result<(), Problem> {
    let Some((_, key, why)) = faults.iter().find(|fault| fault.0) else { return Ok(()) };
    let problem = Problem::new(keys.table.origin(key), format!("`{}.{key}` {why}", keys.path));
    // Every recipe has these keys, so none is nearer than another.
    let topic = if ["success", "failure", "self", "style", "check", "when"].contains(key) { "" } else { key };
    Err(problem.help(cookbook::with_example("", topic)))
}

pub fn check(keys: &Keys, special: &Move) -> Result<(), Problem> {
    check_timing(keys, special)?;
    check_roll(keys, special)?;
    for (key, effects) in [("success", &special.success), ("failure", &special.failure)] {
        let tables = std::iter::successors(keys.within(key), |step| step.within("then"));
        tables.zip(effects.steps()).try_for_each(|(keys, step)| check_step(&keys, special, step))?;
    }
    Ok(())
}

fn check_timing(keys: &Keys, special: &Move) -> Result<(), Problem> {
    let stands_alone = |when: When| when.is_chosen() || matches!(when, When::FollowUp | When::Always);
    let standing = Harm {
        change: special.success.own.change.clone(),
        guard: special.success.own.guard.clone(),
        ..Harm::default()
    };
    let is_always = special.when == When::Always;
    let is_tried = special.check != MoveCheck::None || special.is_rationed() || special.luck > 0;
    let has_end = |change: &AttackChange| {
        change.times.is_some()
            || change.only_target
            || !matches!(change.life.lasts, Lasts::ThisTurn | Lasts::Duel)
            || !change.life.ends_on.is_empty()
    };
    first(
        keys,
        &[
            (
                special.moments().iter().count() > 1 && special.moments().iter().any(stands_alone),
                "when",
                "lists several moments, and \"action\", \"attack\", \"follow_up\" and \"always\" each stand alone",
            ),
            (
                is_always && is_tried,
                "when",
                "is \"always\", so the move has no check, cost or limit on its uses",
            ),
            (
                is_always
                    && (special.success != Effects { own: standing, ..Effects::default() }
                        || special.changes().any(has_end)),
                "success",
                "can hold only `self.change` and `self.guard`, with no end and no one target, since `when` is \"always\"",
            ),
            (
                special.charge > 0 && !(special.when.is_chosen() && special.reach),
                "charge",
                "goes only with an Action or attack that needs reach",
            ),
            (
                special.target == MoveTarget::Dodged && special.when != When::Action,
                "target",
                "can be \"dodged_attacker\" only with when = \"action\"",
            ),
        ],
    )
}

fn check_roll(keys: &Keys, special: &Move) -> Result<(), Problem> {
    let table = &keys.table;
    // A printed move's own keys may be left over when a scenario changes its check.
    let is_written = |key| table.given(key).is_some_and(|node| !node.origin.is_built_in());
    let check = check_of(table);
    let against_fits = check == "opposed"
        || check == "evasion" && table.text("against").map(fold).as_deref() == Some("evasion");
    first(
        keys,
        &[
            (check != "dv" && is_written("dv"), "dv", "goes only with check = \"dv\""),
            (!against_fits && is_written("against"), "against", "goes only with check = \"opposed\""),
            (
                check != "opposed" && special.against_stat != Stat::Dex,
                "against_stat",
                "goes only with check = \"opposed\"",
            ),
            (
                check == "opposed" && table.text("against").is_none(),
                "check",
                "is \"opposed\", so `against` must name the target's skill",
            ),
            (table.text("style").is_none(), "style", "must name a style, a skill or \"any\""),
            (
                check == "none" && special.failure != Effects::default(),
                "failure",
                "can never happen, since the move has no check",
            ),
            (check == "none" && !special.modifier.is_zero(), "modifier", "has no check to be added to"),
            (
                check == "evasion" && !special.reach,
                "check",
                "is \"evasion\", which makes a melee attack, so the move needs reach = true",
            ),
            (
                check != "evasion" && special.counts_as.is_some(),
                "counts_as",
                "goes only with check = \"evasion\"",
            ),
            (
                special.at_head.is_some() && !(special.when.is_chosen() && check == "evasion"),
                "at_head",
                "goes only with an Action or attack whose check is \"evasion\"",
            ),
            (
                ["success", "failure"].iter().all(|key| table.node.entries_of(key).next().is_none()),
                "success",
                "has no effect in it, so the move would do nothing",
            ),
        ],
    )
}

fn check_step(keys: &Keys, special: &Move, step: &Effects) -> Result<(), Problem> {
    let comes_before = |is_such: fn(Happening) -> bool| {
        let fits =
            |when: When| when.is_before() && when.occasion().is_some_and(|each| is_such(each.happening));
        special.when == When::FollowUp || special.moments().iter().all(fits)
    };
    let is_outcome = |happening| matches!(happening, Happening::Hit | Happening::Miss | Happening::Dodge);
    let (cancels, turns) =
        (step.verdict == Some(Verdict::Cancelled), keys.table.given("turn_into").is_some());
    let ends_restraint = (step.release || step.throw) && step.restrain.is_none();
    first(
        keys,
        &[
            (cancels && turns, "turn_into", "cannot go with `cancel`"),
            (
                cancels && !comes_before(|_| true),
                "cancel",
                "goes only with a moment that comes before something, such as when = \"before_being_hit\"",
            ),
            (
                turns && !comes_before(is_outcome),
                "turn_into",
                "goes only with a moment before a hit, a miss or a dodge, such as when = \"before_being_hit\"",
            ),
            (
                step.adjust_damage.is_some() && !comes_before(|happening| happening == Happening::Damage),
                "adjust_damage",
                "goes only with when = \"before_damaging\" or \"before_being_damaged\"",
            ),
            (
                step.keep_action
                    && !special.moments().iter().all(|when| matches!(when, When::GetUp | When::Action)),
                "keep_action",
                "goes only with when = \"get_up\" or \"action\"",
            ),
            (
                step.tighten.is_some() && ends_restraint,
                "tighten",
                "has nothing to tighten after `release` or `throw`",
            ),
            (step.throw_damage.is_some() && !step.throw, "throw_damage", "goes only with throw = true"),
            (step.follow && step.push.is_none(), "follow", "goes only with `push`"),
            (
                matches!(step.own.disarm, Some(Disarm::Take | Disarm::Seize)),
                "self",
                "cannot take its own weapon: its `disarm` is \"drop\" or \"break\"",
            ),
        ],
    )?;
    check_restraint(&keys.table, "restrain")?;
    check_harm(keys, &step.target)?;
    keys.within("self").map_or(Ok(()), |own| check_harm(&own, &step.own))
}

fn check_harm(keys: &Keys, harm: &Harm) -> Result<(), Problem> {
    let is_idle =
        |change: &Option<Box<AttackChange>>| change.as_ref().is_some_and(|change| change.changes_nothing());
    first(
        keys,
        &[
            (
                harm.injury_damage.is_some() && harm.injury.is_none() && harm.roll_injury.is_none(),
                "injury_damage",
                "goes only with `injury` or `roll_injury`",
            ),
            (is_idle(&harm.change) && names_no_effect(keys, "change"), "change", "changes nothing"),
            (is_idle(&harm.guard) && names_no_effect(keys, "guard"), "guard", "changes nothing"),
        ],
    )?;
    let tables = ["mark", "change", "guard"].into_iter().filter_map(|key| keys.within(key));
    tables.zip(harm.lives()).try_for_each(|(keys, life)| check_life(&keys, life))
}

/// An amount of 0 is allowed, since a sweep may pass through it.
fn names_no_effect(keys: &Keys, key: &str) -> bool {
    let amounts = ["to_hit", "extra_dice", "bonus", "armor"];
    keys.table.node.entries_of(key).all(|(key, _)| !amounts.contains(&&**key))
}

fn check_life(keys: &Keys, life: Life) -> Result<(), Problem> {
    let can_end = |when: When| {
        when.occasion().is_some() || matches!(when, When::TurnStart | When::BeforeAction | When::AfterAction)
    };
    first(
        keys,
        &[
            (
                life.turns != 1 && matches!(life.lasts, Lasts::ThisTurn | Lasts::Duel),
                "turns",
                "goes only with lasts = \"until_next_turn\", \"through_next_turn\" or \"next_turn\"",
            ),
            (
                !life.ends_on.iter().all(can_end),
                "ends_on",
                "must be \"turn_start\", or a moment before or after something",
            ),
        ],
    )
}
