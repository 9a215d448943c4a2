//! Reading a condition. Whatever depends only on `[rules]` is settled here.

use super::tokens::{Name, Token, Tokens};
use crate::rules::{Comparison, Condition, Flag, Injury, Named, Operand, Quantity, System, Whose};
use crate::scenario::limits;
use crate::scenario::params::{self, Kind, Param, RULES};
use crate::scenario::problem::Problem;
use crate::scenario::spelling::{self, did_you_mean, quoted};
use crate::scenario::tree::Value;
use crate::scenario::view::View;

pub fn parse(tokens: &mut Tokens, root: &View) -> Result<Condition, Problem> {
    Parser { tokens, root, depth: 0 }.any()
}

struct Parser<'p, 'a> {
    tokens: &'p mut Tokens<'a>,
    root: &'p View,
    depth: usize,
}

/// What a name or a number stands for.
enum Term {
    Truth(Condition),
    Number(Operand),
    /// A rule that holds one of its choices.
    Choice(&'static Param),
}

#[derive(Clone, Copy)]
enum Fact {
    Flag(Flag),
    Injury(Injury),
    Quantity(Quantity),
}

impl Parser<'_, '_> {
    fn any(&mut self) -> Result<Condition, Problem> {
        self.series("or", Self::all).map(|parts| combine(parts, true, Condition::Any))
    }

    fn all(&mut self) -> Result<Condition, Problem> {
        self.series("and", Self::negation).map(|parts| combine(parts, false, Condition::All))
    }

    fn series(
        &mut self,
        joint: &str,
        part: fn(&mut Self) -> Result<Condition, Problem>,
    ) -> Result<Vec<Condition>, Problem> {
        let mut parts = vec![part(self)?];
        while self.tokens.take_word(joint) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn negation(&mut self) -> Result<Condition, Problem> {
        if self.tokens.take_word("not") {
            Ok(match self.deeper(Self::negation)? {
                Condition::Fixed(value) => Condition::Fixed(!value),
                inner => Condition::Not(inner.into()),
            })
        } else if self.tokens.take_sign('(') {
            let inner = self.deeper(Self::any)?;
            if self.tokens.take_sign(')') {
                Ok(inner)
            } else {
                Err(self.tokens.expected("`and`, `or` or `)`"))
            }
        } else {
            self.test()
        }
    }

    fn deeper(&mut self, part: fn(&mut Self) -> Result<Condition, Problem>) -> Result<Condition, Problem> {
        if self.depth == limits::NESTING {
            let message = format!("the condition is nested deeper than the limit of {}", limits::NESTING);
            return Err(self.tokens.fault(self.tokens.span(), message));
        }
        self.depth += 1;
        let inner = part(self);
        self.depth -= 1;
        inner
    }

    fn test(&mut self) -> Result<Condition, Problem> {
        let left = self.term()?;
        let at = self.tokens.span();
        let Some(Token::Comparison(comparison)) = self.tokens.peek() else {
            let Term::Truth(truth) = left else {
                return Err(self.tokens.expected("a comparison such as `< 10`"));
            };
            return Ok(truth);
        };
        self.tokens.advance();
        if let Term::Choice(rule) = left {
            return self.choice(rule, comparison);
        }
        match (left, self.term()?) {
            (Term::Number(Operand::Number(left)), Term::Number(Operand::Number(right))) => {
                Ok(Condition::Fixed(comparison.holds(left, right)))
            }
            (Term::Number(left), Term::Number(right)) => Ok(Condition::Compare(left, comparison, right)),
            _ => Err(self
                .tokens
                .fault(at, "only numbers can be compared")
                .help("A fact that is true or false stands alone, or after `not`.")),
        }
    }

    fn choice(&mut self, rule: &Param, comparison: Comparison) -> Result<Condition, Problem> {
        let choices = if let Kind::Choice(choices) = rule.kind { choices() } else { Vec::new() };
        let at = self.tokens.span();
        let Some(Token::Quoted(text) | Token::Word(text)) = self.tokens.peek() else {
            return Err(self.tokens.expected(&format!("a value of `rules.{}`", rule.name)));
        };
        self.tokens.advance();
        let Some(choice) = spelling::find(text, &choices, |choice| choice) else {
            let message = format!("`rules.{}` is never {}", rule.name, quoted(text));
            return Err(self.tokens.fault(at, message).help(did_you_mean(text, choices.iter().copied())));
        };
        let is_chosen = matches!(self.root.rule(rule), Value::Text(value) if *value == **choice);
        match comparison {
            Comparison::Equal => Ok(Condition::Fixed(is_chosen)),
            Comparison::Unequal => Ok(Condition::Fixed(!is_chosen)),
            _ => Err(self.tokens.fault(at, "a choice is compared only with `==` or `!=`")),
        }
    }

    fn term(&mut self) -> Result<Term, Problem> {
        if let Some(Token::Number(number)) = self.tokens.peek() {
            self.tokens.advance();
            return Ok(Term::Number(Operand::Number(number)));
        }
        let name = self.tokens.name("a fact or a number")?;
        match (params::rule_named(name.text), name.text.to_lowercase().parse()) {
            (Some(rule), _) => self.rule(rule, &name),
            (None, Ok(truth)) => Ok(Term::Truth(Condition::Fixed(truth))),
            (None, Err(_)) => self.fact(&name),
        }
    }

    fn rule(&self, rule: Result<&'static Param, &str>, name: &Name) -> Result<Term, Problem> {
        let fault = |message: String| self.tokens.fault(name.span.clone(), message);
        let rule = rule.map_err(|wrong| {
            fault(format!("there is no rule {}", quoted(wrong)))
                .help(did_you_mean(wrong, RULES.iter().map(|rule| rule.name)))
        })?;
        if self.root.system == System::Aif && !rule.is_used_by(System::Aif) {
            return Err(fault(format!("the `aif` system has no rule `{}`", rule.name)));
        }
        Ok(match self.root.rule(rule) {
            Value::Bool(value) => Term::Truth(Condition::Fixed(value)),
            value => {
                value.as_number().map_or(Term::Choice(rule), |number| Term::Number(Operand::Number(number)))
            }
        })
    }

    fn fact(&self, name: &Name) -> Result<Term, Problem> {
        let fault = |message: String| self.tokens.fault(name.span.clone(), message);
        let (whose, id) = match name.text.split_once(['.', ' ']) {
            Some((owner, id)) if owner.eq_ignore_ascii_case("target") => (Whose::Target, id),
            Some((owner, id)) if owner.eq_ignore_ascii_case("self") => (Whose::Own, id),
            _ if name.text.contains('.') => {
                return Err(fault(format!("there is no fact {}", quoted(name.text)))
                    .help("A fact is the fighter's own (`hp`) or its target's (`target.hp`)."));
            }
            _ => (Whose::Own, name.text),
        };
        let system = self.root.system;
        let known = || Fact::all().filter(|fact| fact.exists_in(system)).map(Fact::id);
        match spelling::find(id, Fact::all(), |fact| fact.id()) {
            None => Err(fault(format!("there is no fact {}", quoted(id))).help(did_you_mean(id, known()))),
            Some(fact) if !fact.exists_in(system) => {
                Err(fault(format!("the `{}` system has no fact `{}`", system.id(), fact.id()))
                    .help(did_you_mean("", known())))
            }
            Some(Fact::Flag(flag)) => Ok(Term::Truth(Condition::Is(whose, flag))),
            Some(Fact::Injury(injury)) => Ok(Term::Truth(Condition::Has(whose, injury))),
            Some(Fact::Quantity(quantity)) => Ok(Term::Number(Operand::Fact(whose, quantity))),
        }
    }
}

/// Joins parts with `and` or `or`. A part that is fixed at `decisive` settles the whole.
fn combine(mut parts: Vec<Condition>, decisive: bool, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.contains(&Condition::Fixed(decisive)) {
        return Condition::Fixed(decisive);
    }
    parts.retain(|part| !matches!(part, Condition::Fixed(_)));
    if parts.len() > 1 { join(parts) } else { parts.pop().unwrap_or(Condition::Fixed(!decisive)) }
}

impl Fact {
    fn all() -> impl Iterator<Item = Fact> {
        let flags = Flag::ALL.iter().copied().map(Fact::Flag);
        let quantities = Quantity::ALL.iter().copied().map(Fact::Quantity);
        flags.chain(quantities).chain(Injury::ALL.iter().copied().map(Fact::Injury))
    }

    fn id(self) -> &'static str {
        match self {
            Fact::Flag(flag) => flag.id(),
            Fact::Injury(injury) => injury.id(),
            Fact::Quantity(quantity) => quantity.id(),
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
