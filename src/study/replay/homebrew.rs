//! A line of text for each event that only special moves bring.

use super::lines::Teller;
use super::sums::Sum;
use crate::rules::{Burden, Event, MoveId, Named, Source, Verdict};
use crate::sim::Faces;
use crate::text::words;

impl Teller<'_> {
    /// A printed move needs no introduction.
    pub fn announces(&self, id: MoveId) -> bool {
        self.scenario.moves[id].is_homebrew
    }

    pub(super) fn homebrew(&self, event: Event, faces: &Faces) -> Option<String> {
        let name = |who: usize| self.name(who);
        let move_name = |id: MoveId| words::short(&self.scenario.moves[id].name);
        let mark = |source: Source| self.scenario.setup.harm(source).mark.as_ref().map(|mark| &mark.name.id);
        Some(match event {
            Event::Triggered { who, id, when } if self.announces(id) => {
                format!("{}'s {} is triggered ({})", name(who), move_name(id), when.id())
            }
            Event::ChainCut { who, id } => {
                format!("{}'s {} is not tried: the chain of moves is at its limit", name(who), move_name(id))
            }
            Event::Overruled { by, verdict: Verdict::Cancelled } => {
                format!("that stops what {} was doing", name(by))
            }
            Event::Overruled { by, verdict } => format!("{}'s attack is now a {}", name(by), verdict.id()),
            Event::MoveRoll { who, rolled } => {
                format!("{} rolls {}", name(who), Sum::default().rolled(rolled.roll.own, &faces.own))
            }
            Event::Marked { who, source, count } => {
                format!("{} has {count} of the mark {}", name(who), mark(source)?)
            }
            Event::Bears { who, source, .. } => {
                format!("{} is under {}", name(who), move_name(source.from_move.into()))
            }
            Event::Sheds { who, source, burden: Burden::Mark(_) } => {
                format!("{} loses the mark {}", name(who), mark(source)?)
            }
            Event::Sheds { who, source, .. } => {
                format!("{} is no longer under {}", name(who), move_name(source.from_move.into()))
            }
            Event::Applies { from_move, .. } => format!("{} applies", move_name(from_move)),
            Event::Pushed { who, by, metres, distance } => {
                let how = if metres < 0 { "pulled" } else { "pushed" };
                format!("{} is {how} {} m, and is {distance} m from {}", name(who), metres.abs(), name(by))
            }
            Event::Healed { who, gained, hp } => format!("{} gets {gained} HP back, up to {hp}", name(who)),
            Event::LuckChanged { who, before, luck } => {
                format!("{} goes from {before} LUCK to {luck}", name(who))
            }
            _ => return None,
        })
    }
}
