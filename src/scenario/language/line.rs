//! Reading a line of `tactics` or `openings`.

use super::tokens::{Name, Token, Tokens};
use super::{Context, Scope, condition};
use crate::rules::{
    Action, Aim, Attack, Condition, Maneuver, Named, Opening, OpeningLine, REACH, System, Tactic, Technique,
    When,
};
use crate::scenario::cookbook;
use crate::scenario::params::Kind;
use crate::scenario::problem::Problem;
use crate::scenario::spelling::{self, did_you_mean, quoted};
use crate::scenario::view::View;
use crate::scenario::{Label, limits};

/// The dice that an `aif` fighter has in a round.
const POOL: i64 = 4;

const ORDER: &str =
    "A line of tactics is ACTION [with N luck] [from N] [then retreat] [if CONDITION], in that order.";

pub fn tactic(tokens: &mut Tokens, context: Context) -> Result<Tactic, Problem> {
    let mut tactic = Tactic::from(action(tokens, context, false)?);
    if tokens.take_word("with") {
        spending(tokens, &mut tactic, context.root.system)?;
    }
    movement(tokens, &mut tactic, context.root.system)?;
    tactic.condition = ending(tokens, context.root, Scope::default())?;
    Ok(tactic)
}

/// A line of a move's `do`, which spends nothing and goes nowhere.
pub fn free_line(tokens: &mut Tokens, context: Context, scope: Scope) -> Result<Tactic, Problem> {
    let action = action(tokens, context, true).map_err(|problem| {
        let help = cookbook::with_example(problem.help.as_deref().unwrap_or_default(), "extra attack");
        problem.help(help)
    })?;
    if ["with", "from", "then"].iter().any(|word| tokens.is_word(word)) {
        return Err((tokens.fault(tokens.span(), "a line here is only an Action and its condition"))
            .help("The move itself has `luck`, `advance` and `retreat`."));
    }
    Ok(Tactic { condition: ending(tokens, context.root, scope)?, ..action.into() })
}

pub fn opening(tokens: &mut Tokens, root: &View) -> Result<OpeningLine, Problem> {
    let opening: Opening = one_of(tokens, "an opening")?;
    Ok(OpeningLine { opening, condition: ending(tokens, root, Scope::default())? })
}

fn ending(tokens: &mut Tokens, root: &View, scope: Scope) -> Result<Condition, Problem> {
    if tokens.take_word("if") {
        condition::parse(tokens, root, scope)
    } else if tokens.peek().is_none() {
        Ok(Condition::ALWAYS)
    } else {
        let is_misplaced = matches!(tokens.peek(), Some(Token::Word("with" | "from" | "then")));
        let problem = tokens.expected("`if` or the end of the line");
        Err(if is_misplaced { problem.help(ORDER) } else { problem })
    }
}

pub fn named<T: Named>(text: &str) -> Option<T> {
    spelling::find(text, T::ALL.iter().copied(), |value| value.id())
}

fn one_of<T: Named>(tokens: &mut Tokens, what: &str) -> Result<T, Problem> {
    let name = tokens.name(what)?;
    let name = tokens.before_movement(name);
    named(name.text).ok_or_else(|| {
        let help = did_you_mean(name.text, T::ALL.iter().map(|value| value.id()));
        tokens.fault(name.span, format!("{} is not {what}", quoted(name.text))).help(help)
    })
}

fn action(tokens: &mut Tokens, context: Context, is_free: bool) -> Result<Action, Problem> {
    let is_aif = context.root.system == System::Aif;
    let (first, name) = single(tokens, context, is_free)?;
    let at = tokens.span();
    let action = if tokens.take_sign('+') {
        let (second, second_name) = single(tokens, context, is_free)?;
        Action::Pair(half(tokens, first, &name, context)?, half(tokens, second, &second_name, context)?)
    } else if tokens.take_word("at") {
        aimed(tokens, first, &name, context)?
    } else {
        return Ok(first);
    };
    if is_aif {
        return Err(tokens.fault(at, "the `aif` system has one attack a turn, and no aiming"));
    }
    let next = tokens.span();
    if tokens.take_sign('+') || tokens.take_word("at") {
        return Err(tokens.fault(next, "an Action is two attacks, or one that may be aimed"));
    }
    Ok(action)
}

fn half(tokens: &Tokens, action: Action, name: &Name, context: Context) -> Result<Technique, Problem> {
    match action {
        Action::Single(Technique::Move(id), _) if context.moves[id].when == When::Attack => {
            Ok(Technique::Move(id))
        }
        Action::Single(Technique::Attack(attack), _) if !attack.takes_whole_action() => {
            Ok(Technique::Attack(attack))
        }
        _ => Err(tokens
            .fault(
                name.span.clone(),
                format!("{} takes the whole Action, so it cannot be one of a pair", quoted(name.text)),
            )
            .help("Give it a line of its own.")),
    }
}

fn aimed(tokens: &mut Tokens, action: Action, name: &Name, context: Context) -> Result<Action, Problem> {
    let aim: Aim = one_of(tokens, "something to aim at")?;
    let fault = |how: &str| Err(tokens.fault(name.span.clone(), format!("{} {how}", quoted(name.text))));
    match action {
        Action::Single(Technique::Move(id), _) if context.moves[id].at_head.is_none() => {
            fault("cannot be aimed")
        }
        Action::Single(Technique::Move(_), _) if aim != Aim::Head => fault("can be aimed only at the head"),
        Action::Single(Technique::Attack(attack), _) if attack.takes_whole_action() => {
            fault("cannot be aimed")
        }
        Action::Single(technique, _) => Ok(Action::Single(technique, Some(aim))),
        _ => fault("cannot be aimed"),
    }
}

/// Every Action of one word that a system has, but for special moves.
fn plain_actions(system: System) -> impl Iterator<Item = (&'static str, Action)> {
    use Maneuver::{Choke, Grab, Reload, Snatch, Throw};
    let attacks =
        Attack::ALL.iter().map(|&attack| (attack.id(), Action::Single(Technique::Attack(attack), None)));
    let others = Maneuver::ALL.iter().map(|&maneuver| (maneuver.id(), Action::Other(maneuver)));
    attacks.chain(others).filter(move |(_, action)| {
        system != System::Aif
            || !matches!(
                action,
                Action::Single(Technique::Attack(Attack::Punch | Attack::Shoot | Attack::Autofire), _)
                    | Action::Other(Grab | Snatch | Choke | Throw | Reload)
            )
    })
}

fn single<'a>(
    tokens: &mut Tokens<'a>,
    context: Context,
    is_free: bool,
) -> Result<(Action, Name<'a>), Problem> {
    let mut name = tokens.name("an Action")?;
    if Label::find(context.move_labels, name.text).is_none() {
        name = tokens.before_movement(name);
    }
    let system = context.root.system;
    let fault = |message: String| tokens.fault(name.span.clone(), message);
    if let Some(id) = Label::find(context.move_labels, name.text) {
        match context.moves[id].when {
            When::Action | When::Attack => return Ok((Action::Single(Technique::Move(id), None), name)),
            When::FollowUp if is_free => return Ok((Action::Single(Technique::Move(id), None), name)),
            When::FollowUp => {
                return Err(fault(format!(
                    "{} is not an Action: another move calls for it",
                    quoted(name.text)
                )));
            }
            _ if is_free => {
                return Err(fault(format!(
                    "{} is tried by itself, so no move can call for it",
                    quoted(name.text)
                ))
                .help("Give it when = \"follow_up\"."));
            }
            _ => {}
        }
        return Err(fault(format!(
            "{} is not an Action: it is tried by itself whenever it can be",
            quoted(name.text)
        ))
        .help("Take this line out. To stop a fighter from using a move, list it in `without`."));
    }
    if let Some((_, action)) = spelling::find(name.text, plain_actions(system), |(id, _)| id) {
        return Ok((action, name));
    }
    let problem = fault(format!("the `{}` system has no Action or move {}", system.id(), quoted(name.text)));
    if named::<Opening>(name.text).is_some() {
        return Err(problem.help("That is an opening. It belongs in `openings`, in `hybrid` or `aif`."));
    }
    let moves = context.move_labels.iter().map(|label| label.id.as_str());
    Err(problem.help(did_you_mean(name.text, plain_actions(system).map(|(id, _)| id).chain(moves))))
}

/// What follows `with`.
fn spending(tokens: &mut Tokens, tactic: &mut Tactic, system: System) -> Result<(), Problem> {
    let at = tokens.span();
    let Some(Token::Number(amount)) = tokens.peek() else { return Err(tokens.expected("a number")) };
    tokens.advance();
    let is_luck = tokens.take_word("luck");
    if !is_luck && !tokens.take_word("dice") && !tokens.take_word("die") {
        return Err(tokens.expected("`luck` or `dice`"));
    }
    let range = if is_luck { Kind::Int(0, limits::AMOUNT) } else { Kind::Int(1, POOL) };
    if is_luck && system == System::Aif {
        return Err(tokens.fault(at, "the `aif` system has no LUCK"));
    } else if !is_luck && (system != System::Aif || !matches!(tactic.action, Action::Single(..))) {
        return Err(tokens.fault(at, "`with N dice` goes only with an attack in the `aif` system"));
    } else if !range.admits(amount) {
        return Err(tokens.fault(at, format!("the amount must be {}", range.described())));
    } else if is_luck {
        tactic.luck = amount as i32;
    } else {
        tactic.dice = Some(amount as u8);
    }
    Ok(())
}

/// `from N`, and `then retreat`.
fn movement(tokens: &mut Tokens, tactic: &mut Tactic, system: System) -> Result<(), Problem> {
    let at = tokens.span();
    if tokens.take_word("from") {
        let Some(Token::Number(metres)) = tokens.peek() else {
            return Err(tokens.expected("a number of metres"));
        };
        let range = Kind::Int(REACH.into(), limits::AMOUNT);
        if !tactic.action.only_shoots() {
            return Err(tokens.fault(at, "`from N` goes only with a line whose attacks are all shots"));
        } else if !range.admits(metres) {
            return Err(tokens.fault(tokens.span(), format!("the metres must be {}", range.described())));
        }
        tokens.advance();
        tactic.from = Some(metres as i32);
    }
    if tokens.take_word("then") {
        if !tokens.take_word("retreat") {
            return Err(tokens.expected("`retreat`"));
        } else if system == System::Aif {
            return Err(tokens.fault(at, "in the `aif` system everyone is within reach, so nobody retreats"));
        }
        tactic.retreats = true;
    }
    Ok(())
}
