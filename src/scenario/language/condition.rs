//! Reading a condition or an amount. Whatever depends only on `[rules]` is settled here.

use super::Scope;
use super::tokens::{Token, Tokens};
use crate::rules::{Amount, Comparison, Condition, Detail, Named, Operand, Operator, Rounding};
use crate::scenario::limits;
use crate::scenario::params::{Kind, Param};
use crate::scenario::problem::Problem;
use crate::scenario::spelling::{self, did_you_mean, quoted};
use crate::scenario::tree::Value;
use crate::scenario::view::View;

pub fn parse(tokens: &mut Tokens, root: &View, scope: Scope) -> Result<Condition, Problem> {
    Parser { tokens, root, scope, depth: 0 }.condition()
}

pub fn amount(tokens: &mut Tokens, root: &View, scope: Scope) -> Result<Amount, Problem> {
    Parser { tokens, root, scope, depth: 0 }.amount()
}

pub struct Parser<'p, 'a> {
    pub tokens: &'p mut Tokens<'a>,
    pub root: &'p View,
    pub scope: Scope,
    depth: usize,
}

/// What a name, a number or anything in parentheses stands for.
pub enum Term {
    Truth(Condition),
    Number(Amount),
    /// A mark or a memory, which on its own is true from 1 up.
    Count(Detail),
    /// A rule that holds one of its choices.
    Choice(&'static Param),
}

type Read = Result<Term, Problem>;

impl Parser<'_, '_> {
    pub fn condition(&mut self) -> Result<Condition, Problem> {
        let term = self.any()?;
        self.truth(term)
    }

    fn amount(&mut self) -> Result<Amount, Problem> {
        let at = self.tokens.span();
        let term = self.either()?;
        self.number(term, at)
    }

    fn truth(&self, term: Term) -> Result<Condition, Problem> {
        match term {
            Term::Truth(condition) => Ok(condition),
            Term::Count(detail) => Ok(Condition::So(detail)),
            _ => Err(self.tokens.expected("a comparison such as `< 10`")),
        }
    }

    fn number(&self, term: Term, at: std::ops::Range<usize>) -> Result<Amount, Problem> {
        as_number(term).ok_or_else(|| {
            (self.tokens.fault(at, "a number is needed here"))
                .help("To choose a number by something that is true or false, write `4 if prone else 2`.")
        })
    }

    /// `4 if prone else 2`
    fn either(&mut self) -> Read {
        let at = self.tokens.span();
        let first = self.any()?;
        if !self.tokens.take_word("if") {
            return Ok(first);
        }
        let (first, condition) = (self.number(first, at)?, self.condition()?);
        if !self.tokens.take_word("else") {
            return Err(self.tokens.expected("`else`"));
        }
        let second = self.deeper(Self::amount)?;
        Ok(Term::Number(match condition {
            Condition::Fixed(true) => first,
            Condition::Fixed(false) => second,
            condition => Amount::Either(first.into(), condition.into(), second.into()),
        }))
    }

    fn any(&mut self) -> Read {
        self.series("or", Self::all, |parts| combine(parts, true, Condition::Any))
    }

    fn all(&mut self) -> Read {
        self.series("and", Self::negation, |parts| combine(parts, false, Condition::All))
    }

    fn series(
        &mut self,
        joint: &str,
        part: fn(&mut Self) -> Read,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Read {
        let first = part(self)?;
        if !self.tokens.is_word(joint) {
            return Ok(first);
        }
        let mut parts = vec![self.truth(first)?];
        while self.tokens.take_word(joint) {
            let next = part(self)?;
            parts.push(self.truth(next)?);
        }
        Ok(Term::Truth(join(parts)))
    }

    fn negation(&mut self) -> Read {
        if !self.tokens.take_word("not") {
            return self.test();
        }
        let inner = self.deeper(Self::negation)?;
        Ok(Term::Truth(match self.truth(inner)? {
            Condition::Fixed(value) => Condition::Fixed(!value),
            inner => Condition::Not(inner.into()),
        }))
    }

    pub fn deeper<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T, Problem>) -> Result<T, Problem> {
        if self.depth == limits::NESTING {
            let message = format!("the condition is nested deeper than the limit of {}", limits::NESTING);
            return Err(self.tokens.fault(self.tokens.span(), message));
        }
        self.depth += 1;
        let inner = part(self);
        self.depth -= 1;
        inner
    }

    fn test(&mut self) -> Read {
        let left = self.sum()?;
        let at = self.tokens.span();
        let Some(Token::Comparison(comparison)) = self.tokens.peek() else { return Ok(left) };
        self.tokens.advance();
        if let Term::Choice(rule) = left {
            return self.choice(rule, comparison).map(Term::Truth);
        }
        let Some((left, right)) = as_number(left).zip(as_number(self.sum()?)) else {
            return Err((self.tokens.fault(at, "only numbers can be compared"))
                .help("A fact that is true or false stands alone, or after `not`."));
        };
        Ok(Term::Truth(match (left, right) {
            (Amount::Plain(Operand::Number(left)), Amount::Plain(Operand::Number(right))) => {
                Condition::Fixed(comparison.holds(left, right))
            }
            (Amount::Plain(left), Amount::Plain(right)) => Condition::Compare(left, comparison, right),
            (left, right) => Condition::Weigh(left.into(), comparison, right.into()),
        }))
    }

    fn sum(&mut self) -> Read {
        self.chain(Self::product, |tokens| match tokens.peek()? {
            // In `body -2` the sign has become part of the number.
            Token::Number(number) if number.is_sign_negative() => {
                tokens.replace(Token::Number(-number));
                Some(Operator::Minus)
            }
            _ if tokens.take_sign('+') => Some(Operator::Plus),
            _ => take_minus(tokens).then_some(Operator::Minus),
        })
    }

    fn product(&mut self) -> Read {
        self.chain(Self::factor, |tokens| {
            if tokens.take_sign('*') || tokens.take_sign('×') {
                Some(Operator::Times)
            } else {
                (tokens.take_sign('/') || tokens.take_sign('÷')).then_some(Operator::Over)
            }
        })
    }

    fn chain(&mut self, part: fn(&mut Self) -> Read, joint: fn(&mut Tokens) -> Option<Operator>) -> Read {
        let at = self.tokens.span();
        let mut whole = part(self)?;
        while let Some(operator) = joint(self.tokens) {
            let (left, at) = (self.number(whole, at.clone())?, self.tokens.span());
            let right = part(self)?;
            whole = Term::Number(combined(left, operator, self.number(right, at)?));
        }
        Ok(whole)
    }

    fn factor(&mut self) -> Read {
        if take_minus(self.tokens) {
            let at = self.tokens.span();
            let inner = self.deeper(Self::factor)?;
            return Ok(Term::Number(combined(0.into(), Operator::Minus, self.number(inner, at)?)));
        }
        if self.tokens.take_sign('(') {
            let inner = self.deeper(Self::either)?;
            return self.close("`and`, `or` or `)`").map(|()| inner);
        }
        if let Some(Token::Number(number)) = self.tokens.peek() {
            self.tokens.advance();
            return Ok(Term::Number(Amount::Plain(Operand::Number(number))));
        }
        let name = self.tokens.name_before("else", "a fact or a number")?;
        let function = name.text.to_lowercase();
        if let Some(operator) = Operator::from_id(&function) {
            self.arguments(&function, |first, rest| {
                (!rest.is_empty())
                    .then(|| rest.into_iter().fold(first, |all, next| combined(all, operator, next)))
            })
        } else if let Some(rounding) = Rounding::from_id(&function) {
            self.arguments(&function, |only, rest| rest.is_empty().then(|| rounded(rounding, only)))
        } else {
            self.named(&name)
        }
    }

    /// `apply` gives nothing if there are too many or too few.
    fn arguments(
        &mut self,
        function: &str,
        apply: impl FnOnce(Amount, Vec<Amount>) -> Option<Amount>,
    ) -> Read {
        let at = self.tokens.span();
        if !self.tokens.take_sign('(') {
            return Err(self.tokens.expected(&format!("`(` after `{function}`")));
        }
        let (first, mut rest) = (self.deeper(Self::amount)?, Vec::new());
        while self.tokens.take_sign(',') {
            rest.push(self.deeper(Self::amount)?);
        }
        self.close("`,` or `)`")?;
        let wrong =
            || self.tokens.fault(at, "`min` and `max` take two numbers or more, `floor` and `ceil` one");
        apply(first, rest).map(Term::Number).ok_or_else(wrong)
    }

    pub fn close(&mut self, expected: &str) -> Result<(), Problem> {
        if self.tokens.take_sign(')') { Ok(()) } else { Err(self.tokens.expected(expected)) }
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
}

fn take_minus(tokens: &mut Tokens) -> bool {
    ['-', '−', '–'].into_iter().any(|sign| tokens.take_sign(sign))
}

fn as_number(term: Term) -> Option<Amount> {
    match term {
        Term::Number(amount) => Some(amount),
        Term::Count(detail) => Some(Amount::Detail(detail)),
        Term::Truth(_) | Term::Choice(_) => None,
    }
}

fn combined(left: Amount, operator: Operator, right: Amount) -> Amount {
    match (left, right) {
        (Amount::Plain(Operand::Number(left)), Amount::Plain(Operand::Number(right))) => {
            Amount::Plain(Operand::Number(operator.apply(left, right)))
        }
        (left, right) => Amount::Combined(left.into(), operator, right.into()),
    }
}

fn rounded(rounding: Rounding, amount: Amount) -> Amount {
    match amount {
        Amount::Plain(Operand::Number(number)) => Amount::Plain(Operand::Number(rounding.apply(number))),
        amount => Amount::Rounded(rounding, amount.into()),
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
