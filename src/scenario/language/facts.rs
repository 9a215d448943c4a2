//! What the names in a condition or an amount stand for.

use super::condition::{Parser, Term};
use super::glossary::Ids;
use super::line::named;
use super::tokens::{Name, Token, Tokens};
use super::{Scope, Stage};
use crate::rules::{
    Amount, AttackFact, Condition, Detail, Flag, Injury, Memory, Named, Operand, Quantity, ResultFact, Sort,
    Sorts, Span, System, Tag, Tally, Trait, Whose,
};
use crate::scenario::cookbook;
use crate::scenario::params::{self, Param, RULES};
use crate::scenario::problem::Problem;
use crate::scenario::spelling::{self, did_you_mean, fold, quoted};
use crate::scenario::tree::Value;
use crate::scenario::view::View;

/// A fact of one word.
#[derive(Clone, Copy)]
enum Fact {
    Flag(Flag),
    Injury(Injury),
    Quantity(Quantity),
    Trait(Trait),
    Tally(Tally),
}

const WITH_TARGET: [&str; 5] = ["by_target", "on_target", "from_target", "to_target", "against_target"];

impl Parser<'_, '_> {
    pub fn named(&mut self, name: &Name) -> Result<Term, Problem> {
        match (params::rule_named(name.text), name.text.to_lowercase().parse()) {
            (Some(rule), _) => self.rule(rule, name),
            (None, Ok(truth)) => Ok(Term::Truth(Condition::Fixed(truth))),
            (None, Err(_)) => self.fact(name),
        }
    }

    fn fault(&self, name: &Name, message: impl AsRef<str>) -> Problem {
        self.tokens.fault(name.span.clone(), message)
    }

    fn rule(&self, rule: Result<&'static Param, &str>, name: &Name) -> Result<Term, Problem> {
        let rule = rule.map_err(|wrong| {
            self.fault(name, format!("there is no rule {}", quoted(wrong)))
                .help(did_you_mean(wrong, RULES.iter().map(|rule| rule.name)))
        })?;
        if self.root.system == System::Aif && !rule.is_used_by(System::Aif) {
            return Err(self.fault(name, format!("the `aif` system has no rule `{}`", rule.name)));
        }
        Ok(match self.root.rule(rule) {
            Value::Bool(value) => Term::Truth(Condition::Fixed(value)),
            value => (value.as_number())
                .map_or(Term::Choice(rule), |number| Term::Number(Amount::Plain(Operand::Number(number)))),
        })
    }

    fn fact(&mut self, name: &Name) -> Result<Term, Problem> {
        let (whose, id) = match name.text.split_once(['.', ' ']) {
            Some((owner, id)) if owner.eq_ignore_ascii_case("target") => (Whose::Target, id),
            Some((owner, id)) if owner.eq_ignore_ascii_case("self") => (Whose::Own, id),
            _ => (Whose::Own, name.text),
        };
        if let Some((family, member)) = id.split_once('.') {
            return self.member(name, whose, &fold(family), member).map(term);
        }
        let system = self.root.system;
        let known = || Fact::all().filter(|fact| fact.exists_in(system)).map(Fact::id);
        // `hits` is a quantity, and `hits(strike)` a memory.
        let tally = named(id).map(Fact::Tally).filter(|_| self.tokens.peek() == Some(Token::Sign('(')));
        match tally.or_else(|| spelling::find(id, Fact::all(), |fact| fact.id())) {
            None => Err(self.unknown(name, id, did_you_mean(id, known()))),
            Some(fact) if !fact.exists_in(system) => Err((self
                .fault(name, format!("the `{}` system has no fact `{}`", system.id(), fact.id())))
            .help(did_you_mean("", known()))),
            Some(Fact::Flag(flag)) => Ok(Term::Truth(Condition::Is(whose, flag))),
            Some(Fact::Injury(injury)) => Ok(Term::Truth(Condition::Has(whose, injury))),
            Some(Fact::Quantity(quantity)) => Ok(Term::Number(Amount::Plain(Operand::Fact(whose, quantity)))),
            Some(Fact::Trait(which)) => Ok(term(Detail::Trait(whose, which))),
            Some(Fact::Tally(tally)) => self.memory(name, whose, tally).map(term),
        }
    }

    fn unknown(&self, name: &Name, id: &str, guess: String) -> Problem {
        let help = if name.text.contains('-') {
            "To subtract, put a space on each side of the `-`.".into()
        } else if let Some(mark) = self.root.glossary.marks.find(id) {
            format!("It is a mark: `marks.{0}`, or `target.marks.{0}`.", mark.id)
        } else if self.scope.is_in_move {
            cookbook::with_example(&guess, name.text)
        } else {
            guess
        };
        self.fault(name, format!("there is no fact {}", quoted(id))).help(help)
    }

    /// `marks.momentum`, `attack.total`
    fn member(&self, name: &Name, whose: Whose, family: &str, member: &str) -> Result<Detail, Problem> {
        let glossary = &self.root.glossary;
        let tag = |ids: &Ids, noun: &str| {
            look_up(ids, noun, member).map_err(|(why, help)| self.fault(name, why).help(help))
        };
        match (family, whose) {
            _ if self.root.system == System::Aif => Err(self.no_family(name)),
            ("marks" | "mark", _) => Ok(Detail::Mark(whose, tag(&glossary.marks, "mark")?)),
            ("skills" | "skill", _) => Ok(Detail::Skill(whose, tag(&glossary.skills, "style or skill")?)),
            ("under", _) => Ok(Detail::Under(whose, tag(&glossary.moves, "move")?)),
            ("attack", Whose::Own) if self.scope.attack == Stage::None => Err(self
                .fault(name, "there is no attack at hand here")
                .help("`attack.` is for a moment such as `before_being_hit`, and for a `change` or `guard`. What a move has itself done is under `result.`, and earlier attacks are counted as in `hits(strike)`.")),
            ("attack", Whose::Own) => {
                let mut sorts = Sorts::default();
                match named(member) {
                    Some(fact) if self.scope.attack >= stage_of(fact) => Ok(Detail::Attack(fact)),
                    Some(_) => Err(self.fault(name, format!("{} is not known yet at that moment", quoted(name.text))).help(
                        cookbook::with_example("A check is rolled before `before_being_hit`, and damage before `before_being_damaged`.", "total"),
                    )),
                    None if add_sort(&mut sorts, member, self.root) => Ok(Detail::AttackIs(sorts)),
                    None => Err(self.unknown(name, name.text, did_you_mean(member, ids::<AttackFact>().chain(ids::<Sort>())))),
                }
            }
            ("result", Whose::Own) if !self.scope.has_result => Err(self
                .fault(name, "there is no result yet here")
                .help(cookbook::with_example("`result.` is for the effects of a move, and its `then`.", "result"))),
            ("result", Whose::Own) => (named(member).map(Detail::Result))
                .ok_or_else(|| self.unknown(name, name.text, did_you_mean(member, ids::<ResultFact>()))),
            _ => Err(self.no_family(name)),
        }
    }

    fn no_family(&self, name: &Name) -> Problem {
        let help = "A fact is the fighter's own (`hp`) or its target's (`target.hp`).";
        let more = " In a reaction the target is the other fighter, and `attack.` tells what it reacts to.";
        self.unknown(name, name.text, format!("{help}{}", if self.scope.is_in_move { more } else { "" }))
    }

    /// What follows `hits`: `(strike or punch, on target, since last turn, if attack.aimed)`, or nothing.
    fn memory(&mut self, name: &Name, whose: Whose, tally: Tally) -> Result<Detail, Problem> {
        if self.scope.is_in_memory {
            return Err(self.fault(name, "one count cannot lie within another"));
        }
        let mut memory = Memory {
            tally,
            sorts: Sorts::default(),
            span: Span::ThisTurn,
            with_target: false,
            only_if: None,
        };
        if self.tokens.take_sign('(') {
            while !self.tokens.take_sign(')') {
                self.qualify(&mut memory)?;
                let is_joined = self.tokens.take_sign(',') || self.tokens.take_word("or");
                if !is_joined && !self.tokens.is_word("if") {
                    self.close("`,` or `)`")?;
                    break;
                }
            }
        }
        if whose == Whose::Target && memory.with_target {
            return Err((self.fault(name, "only a fighter's own counts can be narrowed to its target"))
                .help("What the target did to it is counted as in `hits_taken(by target)`."));
        }
        Ok(Detail::Memory(whose, memory.into()))
    }

    fn qualify(&mut self, memory: &mut Memory) -> Result<(), Problem> {
        if self.tokens.take_word("if") {
            let outer = self.scope;
            self.scope = Scope { attack: Stage::Damaging, has_result: false, is_in_memory: true, ..outer };
            memory.only_if = Some(self.deeper(Self::condition)?);
            self.scope = outer;
            return Ok(());
        }
        let name = self.tokens.name("a kind of attack, a time or `by target`")?;
        let words = fold(name.text).replace("_its_", "_");
        if let Some(&span) = Span::ALL.iter().find(|span| fold(span.id()) == words) {
            memory.span = span;
        } else if WITH_TARGET.contains(&words.as_str()) {
            memory.with_target = true;
        } else if !add_sort(&mut memory.sorts, name.text, self.root) {
            let known = ids::<Sort>().chain(ids::<Span>()).chain(["by target"]);
            let help = format!("Put commas between them. {}", did_you_mean(name.text, known));
            let message = format!("{} is no kind of attack, move or time", quoted(name.text));
            return Err(self.fault(&name, message).help(cookbook::with_example(&help, name.text)));
        }
        Ok(())
    }
}

/// `strike or weapon`
pub fn sorts(tokens: &mut Tokens, root: &View) -> Result<Sorts, Problem> {
    let mut sorts = Sorts::default();
    loop {
        let name = tokens.name("a kind of attack")?;
        if !add_sort(&mut sorts, name.text, root) {
            let help = did_you_mean(name.text, ids::<Sort>().chain(root.glossary.moves.all()));
            return Err(tokens
                .fault(name.span, format!("{} is no kind of attack or move", quoted(name.text)))
                .help(help));
        }
        if !(tokens.take_word("or") || tokens.take_word("and") || tokens.take_sign(',')) {
            return Ok(sorts);
        }
    }
}

/// Says whether the name is one.
fn add_sort(sorts: &mut Sorts, name: &str, root: &View) -> bool {
    match (named(name), root.glossary.moves.find(name)) {
        (Some(sort), _) => sorts.sorts.push(sort),
        (None, Some(special)) => sorts.moves.push(special),
        (None, None) => return false,
    }
    true
}

/// Or else what is wrong, and the help for that.
pub fn look_up(ids: &Ids, noun: &str, name: &str) -> Result<Tag, (String, String)> {
    ids.find(name).ok_or_else(|| {
        let guess = did_you_mean(name, ids.all());
        match noun {
            "mark" => {
                (format!("no move gives the mark {}", quoted(name)), cookbook::with_example(&guess, "mark"))
            }
            _ => (format!("there is no {noun} {}", quoted(name)), guess),
        }
    })
}

fn stage_of(fact: AttackFact) -> Stage {
    match fact {
        AttackFact::Dice => Stage::Declared,
        AttackFact::Luck | AttackFact::Total | AttackFact::Margin => Stage::Rolled,
        AttackFact::Rolled | AttackFact::Damage => Stage::Damaging,
    }
}

fn ids<'a, T: Named>() -> impl Iterator<Item = &'a str> {
    T::ALL.iter().map(|value| value.id())
}

fn term(detail: Detail) -> Term {
    match detail {
        _ if detail.is_truth() => Term::Truth(Condition::So(detail)),
        Detail::Mark(..) | Detail::Memory(..) => Term::Count(detail),
        _ => Term::Number(Amount::Detail(detail)),
    }
}

impl Fact {
    fn all() -> impl Iterator<Item = Fact> {
        fn each<T: Named>(fact: fn(T) -> Fact) -> impl Iterator<Item = Fact> {
            T::ALL.iter().copied().map(fact)
        }
        let is_quantity = |tally: &Fact| Quantity::from_id(tally.id()).is_some();
        (each(Fact::Flag).chain(each(Fact::Quantity)).chain(each(Fact::Injury)).chain(each(Fact::Trait)))
            .chain(each(Fact::Tally).filter(move |tally| !is_quantity(tally)))
    }

    fn id(self) -> &'static str {
        match self {
            Fact::Flag(flag) => flag.id(),
            Fact::Injury(injury) => injury.id(),
            Fact::Quantity(quantity) => quantity.id(),
            Fact::Trait(which) => which.id(),
            Fact::Tally(tally) => tally.id(),
        }
    }

    fn exists_in(self, system: System) -> bool {
        use {Flag::*, Quantity::*};
        if matches!(self, Fact::Quantity(DefenseDice)) {
            return system == System::Aif;
        }
        system != System::Aif
            || matches!(
                self,
                Fact::Flag(
                    Prone | Held | Locked | Restrained | Overpowered | Holding | Armed | Wounded | Disarmable
                ) | Fact::Quantity(Hp | HpPercent | TurnsRestrained | Will | Force | Round)
            )
    }
}
