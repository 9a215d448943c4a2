//! A move's `success` and `failure`, and the conditions and amounts in it.

use crate::rules::*;
use crate::scenario::language::{self, Context, Scope, Stage};
use crate::scenario::params::Kind;
use crate::scenario::problem::{Error, Problem};
use crate::scenario::step::join;
use crate::scenario::tree::{Node, Value};
use crate::scenario::view::View;

/// One table of a move.
pub struct Keys<'a> {
    pub table: View,
    pub path: String,
    pub special: &'a Tag,
    pub scope: Scope,
    /// What a line of `do` can name. None until every move's `when` is known.
    pub lines: Option<Context<'a>>,
}

impl<'a> Keys<'a> {
    pub fn within(&self, key: &str) -> Option<Keys<'a>> {
        Some(Keys { table: self.table.given_table(key)?, path: join(&self.path, key), ..*self })
    }

    fn knowing(&self, scope: Scope) -> Keys<'a> {
        Keys { table: self.table.clone(), path: self.path.clone(), scope, ..*self }
    }

    pub fn condition(&self, errors: &mut Error) -> Option<Condition> {
        let node = self.table.given("if")?;
        errors.keep(language::condition(node, &join(&self.path, "if"), &self.table, self.scope))
    }

    /// As written, or its default.
    pub fn amount(&self, key: &str, errors: &mut Error) -> Amount {
        match (self.table.value(key), self.table.given(key)) {
            (Value::Text(_), Some(node)) => errors.keep(self.formula(key, node)).unwrap_or_default(),
            (value, _) => (value.as_number().unwrap_or(0.0) as i32).into(),
        }
    }

    fn given_amount(&self, key: &str, errors: &mut Error) -> Option<Amount> {
        self.table.given(key).map(|_| self.amount(key, errors))
    }

    fn formula(&self, key: &str, node: &Node) -> Result<Amount, Problem> {
        let (path, kind) = (join(&self.path, key), self.table.param(key).kind);
        let Kind::Int(least, most) = kind else { unreachable!("an amount is a whole number") };
        match language::amount(node, &path, &self.table, self.scope)? {
            Amount::Plain(Operand::Number(number)) => match Rounding::Down.apply(number) {
                whole if kind.admits(whole) => Ok((whole as i32).into()),
                _ => Err(Problem::new(
                    &node.origin,
                    format!("`{path}` must be {}, but comes to {number}", kind.described()),
                )),
            },
            amount => Ok(Amount::Within(amount.into(), least as i32, most as i32)),
        }
    }

    fn is(&self, key: &str) -> bool {
        self.table.given(key).is_some() && self.table.is(key)
    }

    fn choice<T: Named>(&self, key: &str) -> Option<T> {
        T::from_id(self.table.given(key)?.text())
    }

    /// In the order that they were written.
    pub fn moments(&self, key: &str) -> Vec<When> {
        let Some(node) = self.table.given(key) else { return Vec::new() };
        [node].into_iter().chain(node.items()).filter_map(|each| When::from_id(each.text())).collect()
    }

    pub fn effects(&self, errors: &mut Error) -> Effects {
        let keys = self.knowing(Scope { has_result: true, ..self.scope });
        let grip = |grip: Keys, errors: &mut Error| Grip {
            penalty: grip.amount("penalty", errors),
            stops_shooting: grip.is("stops_shooting"),
        };
        Effects {
            only_if: keys.condition(errors),
            roll: keys.table.int("roll") as u8,
            verdict: if keys.is("cancel") { Some(Verdict::Cancelled) } else { keys.choice("turn_into") },
            adjust_damage: keys.given_amount("adjust_damage", errors),
            escape: keys.is("escape"),
            release: keys.is("release"),
            advance: keys.given_amount("advance", errors),
            target: keys.harm(Whose::Target, errors),
            throw: keys.is("throw"),
            throw_damage: keys.given_amount("throw_damage", errors),
            restrain: keys.choice("restrain"),
            tighten: keys.within("tighten").map(|keys| grip(keys, errors)),
            push: keys.given_amount("push", errors),
            follow: keys.is("follow"),
            own: keys.within("self").map(|own| own.harm(Whose::Own, errors)).unwrap_or_default(),
            lines: keys.free_lines(errors),
            retreat: keys.given_amount("retreat", errors),
            keep_action: keys.is("keep_action"),
            then: keys.within("then").map(|next| next.effects(errors).into()),
        }
    }

    fn free_lines(&self, errors: &mut Error) -> Vec<Tactic> {
        let lines = self.table.items("do").iter();
        let Some(context) = self.lines else {
            return lines.map(|_| Action::Other(Maneuver::Wait).into()).collect();
        };
        // A move is tried only where one of its lines can be taken, which is before it has any result.
        let scope = Scope { has_result: false, ..self.scope };
        lines
            .filter_map(|node| errors.keep(context.free_line(node, &join(&self.path, "do"), scope)))
            .collect()
    }

    fn harm(&self, bearer: Whose, errors: &mut Error) -> Harm {
        let clear = self.table.given("clear").map(|node| language::mark(node, &self.table));
        Harm {
            damage: self.within("damage").map(|damage| Damage {
                dice: damage.given_amount("dice", errors),
                bonus: damage.amount("bonus", errors),
                armor_percent: damage.amount("armor_percent", errors),
                location: damage.choice("location"),
            }),
            lose_hp: self.given_amount("lose_hp", errors),
            injury: self.choice("injury"),
            roll_injury: self.choice("roll_injury"),
            injury_damage: self.given_amount("injury_damage", errors),
            prone: self.is("prone"),
            disarm: self.choice("disarm"),
            armor_loss: self.given_amount("armor_loss", errors).unwrap_or_default(),
            lose_action: self.is("lose_action"),
            modifier: self.within("modifier").map(|modifier| Modifier {
                amount: modifier.amount("amount", errors),
                turns: modifier.table.int("turns") as u8,
                on: modifier.table.choice("on"),
            }),
            heal: self.given_amount("heal", errors),
            luck: self.given_amount("luck", errors),
            clear: clear.and_then(|mark| errors.keep(mark)),
            mark: self.within("mark").and_then(|mark| mark.mark(errors)),
            change: self.within("change").map(|change| change.change(bearer, errors).into()),
            guard: self.within("guard").map(|guard| guard.change(bearer, errors).into()),
        }
    }

    fn mark(&self, errors: &mut Error) -> Option<Mark> {
        let name = language::mark(self.table.given("name")?, &self.table);
        Some(Mark {
            name: errors.keep(name)?,
            add: self.amount("add", errors),
            max: self.amount("max", errors),
            life: self.life(Lasts::Duel, Whose::Own),
        })
    }

    fn change(&self, bearer: Whose, errors: &mut Error) -> AttackChange {
        let at = |attack| self.knowing(Scope { attack, has_result: false, ..self.scope });
        let (before_roll, after_roll) = (at(Stage::Declared), at(Stage::Rolled));
        let to =
            self.table.given("to").map(|node| language::sorts(node, &join(&self.path, "to"), &self.table));
        let times = self.table.optional_int("times").map(|times| times as u8);
        let has_other_end = times.is_some() || !self.moments("ends_on").is_empty();
        AttackChange {
            of: self.special.clone(),
            to: to.and_then(|sorts| errors.keep(sorts)).unwrap_or_default(),
            only_if: before_roll.condition(errors).unwrap_or(Condition::ALWAYS),
            only_target: self.is("only_target"),
            to_hit: before_roll.amount("to_hit", errors),
            aim: self.choice("aim"),
            aim_penalty: before_roll.given_amount("aim_penalty", errors),
            dice: after_roll.given_amount("dice", errors),
            extra_dice: after_roll.amount("extra_dice", errors),
            bonus: after_roll.amount("bonus", errors),
            armor_percent: after_roll.given_amount("armor_percent", errors),
            armor: after_roll.amount("armor", errors),
            rof: self.table.optional_int("rof").map(|rof| rof as u8),
            times,
            life: self.life(if has_other_end { Lasts::Duel } else { Lasts::ThisTurn }, bearer),
        }
    }

    fn life(&self, lasts: Lasts, turns_of: Whose) -> Life {
        let in_full = |when: When| {
            let occasion = when.occasion();
            occasion.and_then(|each| each.happening.moment(each.role, each.timing)).unwrap_or(when)
        };
        Life {
            lasts: self.choice("lasts").unwrap_or(lasts),
            turns: self.table.int("turns") as u8,
            turns_of: match self.table.text("turns_of") {
                Some("user") => Whose::Own,
                Some(_) => Whose::Target,
                None => turns_of,
            },
            ends_on: self.moments("ends_on").into_iter().map(in_full).collect(),
        }
    }
}
