//! What a move does, in words and in the order that it does it.

use super::facts::{self, Voice};
use super::moments;
use crate::rules::{
    Amount, Applies, AttackChange, Condition, Damage, Disarm, Effects, Harm, Location, Mark, Move, Named,
    Role, Tactic, Verdict, When, Whose,
};
use crate::scenario::Scenario;
use crate::text::words;

const USER: Voice = Voice::USER;

impl Scenario {
    pub(super) fn steps_in_words(&self, special: &Move, first: &Effects) -> String {
        let step = |step: &Effects| {
            let clauses = self.clauses(special, step).join("; ");
            match &step.only_if {
                _ if clauses.is_empty() => None,
                Some(condition) => Some(format!("if {}: {clauses}", USER.condition(condition))),
                None => Some(clauses),
            }
        };
        first.steps().filter_map(step).collect::<Vec<_>>().join(". Then ")
    }

    fn clauses(&self, special: &Move, step: &Effects) -> Vec<String> {
        let mut all = Vec::new();
        all.extend((step.roll > 0).then(|| format!("it rolls {}d6", step.roll)));
        all.extend(step.verdict.map(|verdict| match verdict {
            Verdict::Cancelled => "what it comes before does not happen".into(),
            Verdict::Hit => "the attack hits".into(),
            Verdict::Miss => "the attack misses".into(),
        }));
        all.extend(
            step.adjust_damage
                .iter()
                .map(|by| format!("the damage changes by {} after armor", USER.term(by))),
        );
        all.extend(step.escape.then(|| "it is free of any restraint".into()));
        all.extend(step.release.then(|| "it lets go".into()));
        all.extend(
            step.advance.iter().map(|far| format!("it goes up to {} m toward the target", USER.term(far))),
        );
        all.extend(harm(special, &step.target, Whose::Target));
        let thrown = step.throw_damage.as_ref().map_or("its BODY".into(), |damage| USER.term(damage));
        all.extend(step.throw.then(|| format!("it throws the target, for {thrown} in HP")));
        all.extend(step.restrain.map(|kind| format!("it puts the target in a {}", kind.id())));
        all.extend(step.tighten.iter().map(|grip| {
            let shots = if grip.stops_shooting { ", and cannot shoot" } else { "" };
            format!(
                "its grip tightens, so that the target takes {} to get free{shots}",
                USER.signed(&grip.penalty)
            )
        }));
        all.extend(step.push.iter().map(|far| {
            let along = if step.follow { ", going along" } else { "" };
            match far.fixed() {
                Some(metres @ ..0) => format!("it pulls the target {} m{along}", -metres),
                _ => format!("it pushes the target {} m{along}", USER.term(far)),
            }
        }));
        all.extend(harm(special, &step.own, Whose::Own));
        let line = |line: &Tactic| {
            let action = self.tactic_text(&line.action.into());
            match &line.condition {
                Condition::Fixed(true) => format!("`{action}`"),
                condition => format!("`{action}` (if {})", USER.condition(condition)),
            }
        };
        let lines: Vec<String> = step.lines.iter().map(line).collect();
        all.extend(
            (!lines.is_empty()).then(|| format!("it takes {} for free, if it can", lines.join(", or else "))),
        );
        all.extend(
            step.retreat.iter().map(|far| format!("it goes {} m away from the target", USER.term(far))),
        );
        all.extend(step.keep_action.then(|| "it still has its Action".into()));
        all
    }
}

fn harm(special: &Move, harm: &Harm, whose: Whose) -> Vec<String> {
    let (who, its) = (if whose == Whose::Own { USER.own } else { USER.target }, USER.whose(whose));
    let cost =
        harm.injury_damage.as_ref().map(|hp| format!(", for {} HP in place of the usual", USER.term(hp)));
    let cost = cost.unwrap_or_default();
    let mut all = Vec::new();
    all.extend(harm.damage.iter().map(|hit| format!("{who} takes {}", damage(hit))));
    all.extend(harm.lose_hp.iter().map(|hp| format!("{who} loses {} HP, whatever the armor", USER.term(hp))));
    all.extend(harm.injury.map(|injury| format!("{who} suffers {}{cost}", facts::injury(injury))));
    all.extend(harm.roll_injury.map(|table| format!("{who} suffers a rolled {} injury{cost}", table.id())));
    all.extend(harm.prone.then(|| format!("{who} is knocked prone")));
    all.extend(harm.disarm.map(|how| match how {
        Disarm::Take => format!("it takes {its} weapon if unarmed, and otherwise that falls"),
        Disarm::Seize => format!("it takes {its} weapon if it has a free hand, and otherwise that falls"),
        Disarm::Drop => format!("{its} weapon falls"),
        Disarm::Break => format!("{its} weapon is destroyed"),
    }));
    if !harm.armor_loss.is_zero() {
        all.push(format!("{who} loses {} SP on head and body", USER.term(&harm.armor_loss)));
    }
    all.extend(harm.lose_action.then(|| format!("{who} has no Action on {its} next turn")));
    all.extend(harm.modifier.iter().map(|modifier| {
        let on = if modifier.on == Applies::Checks { "all checks" } else { modifier.on.id() };
        let turns = if modifier.turns == 1 { "turn".into() } else { format!("{} turns", modifier.turns) };
        format!("{who} takes {} on {on} until the end of {its} next {turns}", USER.signed(&modifier.amount))
    }));
    all.extend(harm.heal.iter().map(|hp| format!("{who} gets {} HP back", USER.term(hp))));
    all.extend(harm.luck.iter().map(|luck| match luck.fixed() {
        Some(points @ ..0) => format!("{who} loses {} LUCK", -points),
        _ => format!("{who} gets {} LUCK back", USER.term(luck)),
    }));
    all.extend(harm.clear.iter().map(|mark| format!("{who} loses the mark `{}`", mark.id)));
    all.extend(harm.mark.iter().map(|given| mark(given, who)));
    for (role, given) in [(Role::Doer, &harm.change), (Role::Sufferer, &harm.guard)] {
        all.extend(given.iter().map(|given| {
            let life = format!(", {}", moments::life(given.life, who));
            change(given, who, role) + if special.when == When::Always { "" } else { &life }
        }));
    }
    all
}

fn damage(Damage { dice, bonus, armor_percent, location }: &Damage) -> String {
    let dice =
        dice.as_ref().map_or("the user's dice by BODY".into(), |dice| format!("{}d6", USER.term(dice)));
    let bonus = if bonus.is_zero() { String::new() } else { format!(" {}", USER.signed(bonus)) };
    let location =
        location.map_or("", |on| if on == Location::Head { " to the head" } else { " to the body" });
    format!("damage of {dice}{bonus}{location}, against {}% of armor", USER.term(armor_percent))
}

fn mark(Mark { name, add, max, life }: &Mark, who: &str) -> String {
    if let Some(count @ ..0) = add.fixed() {
        return format!("{who} loses {} of the mark `{}`", -count, name.id);
    }
    let life = moments::life(*life, who);
    match (add.fixed(), max.fixed()) {
        (Some(1), Some(1)) => format!("{who} gains the mark `{}`, {life}", name.id),
        _ => format!(
            "{who} gains {} of the mark `{}`, up to {}, {life}",
            USER.term(add),
            name.id,
            USER.term(max)
        ),
    }
}

fn change(change: &AttackChange, bearer: &'static str, role: Role) -> String {
    let voice = Voice { own: bearer, target: "the other fighter" };
    let given = |amount: &Amount, words: &dyn Fn(String) -> String| {
        (!amount.is_zero()).then(|| words(voice.signed(amount)))
    };
    let set = |amount: &Option<Amount>, words: &dyn Fn(String) -> String| {
        amount.as_ref().map(|it| words(voice.term(it)))
    };
    let parts = [
        given(&change.to_hit, &|by| format!("has {by} on its check")),
        change.aim.map(|aim| format!("is aimed at the {} unless it is aimed elsewhere", aim.id())),
        set(&change.aim_penalty, &|penalty| format!("has an aim penalty of {penalty}")),
        set(&change.dice, &|dice| format!("deals {dice}d6")),
        given(&change.extra_dice, &|dice| format!("deals {dice}d6")),
        given(&change.bonus, &|bonus| format!("deals {bonus} damage")),
        set(&change.armor_percent, &|share| format!("meets {share}% of armor")),
        given(&change.armor, &|more| format!("meets {more} armor")),
        change.rof.map(|rof| format!("has ROF {rof}")),
    ];
    let what = if change.to.is_anything() { "an attack".into() } else { facts::sorts(&change.to) };
    let other = match (change.only_target, bearer == USER.own) {
        (false, _) => "anyone",
        (true, true) => USER.target,
        (true, false) => USER.own,
    };
    let between = match role {
        Role::Doer if change.only_target => format!("that {bearer} makes on {other}"),
        Role::Doer => format!("that {bearer} makes"),
        Role::Sufferer => format!("that {other} makes on {bearer}"),
    };
    let only_if = match &change.only_if {
        Condition::Fixed(true) => String::new(),
        condition => format!(", where {},", voice.condition(condition)),
    };
    let times = change.times.map(|times| format!(", for {} at most", words::counted(times.into(), "attack")));
    format!(
        "{what} {between}{only_if} {}{}",
        words::list(parts.into_iter().flatten()),
        times.unwrap_or_default()
    )
}
