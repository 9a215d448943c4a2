//! Numbers for the states of a duel, which would be far too large to keep whole.

use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::blocks::Blocks;
use crate::rules::{FighterState, Notes, State, TurnState};

/// Gives each distinct value a number.
pub struct Numbered<T>(IndexSet<T, FxBuildHasher>);

impl<T: Copy + Hash + Eq> Numbered<T> {
    pub fn new() -> Self {
        Numbered(IndexSet::default())
    }

    pub fn number(&mut self, value: &T) -> u32 {
        self.0.get_index_of(value).unwrap_or_else(|| self.0.insert_full(*value).0) as u32
    }

    /// As `number`, but quicker if it is the same as `last`.
    fn number_like(&mut self, value: &T, last: &mut u32) -> u32 {
        if self.0.get_index(*last as usize) != Some(value) {
            *last = self.number(value);
        }
        *last
    }

    pub fn get(&self, number: u32) -> T {
        self.0[number as usize]
    }

    pub fn bytes(&self) -> usize {
        table_bytes::<T>(self.0.len())
    }
}

/// The most that an ordered table takes, which is while it doubles.
fn table_bytes<T>(len: usize) -> usize {
    3 * len * (size_of::<T>() + 20)
}

/// A turn so far, whether it is half played, and the number of both fighters' notes.
type Moment = (TurnState, bool, u32);

/// Neither the round nor the order of play is part of a state: only whose turn it is.
pub struct States {
    fighters: Numbered<FighterState>,
    moments: Numbered<Moment>,
    /// None where the matchup keeps no notes.
    notes: Option<Numbered<[Notes<2>; 2]>>,
    /// By a moment and the fighter who acted last, the states by the other fighter. The paths of one step mostly share
    /// a row, which then stays in the processor's cache.
    rows: IndexMap<(u32, u32), FxHashMap<u32, u32>, FxBuildHasher>,
    row_bytes: usize,
    /// Each state's row and other fighter.
    places: Blocks<(u32, u32)>,
    /// The last fighters, moment and notes that were looked up.
    last: [u32; 4],
}

fn acted_last((turn, is_half_played, _): Moment) -> usize {
    usize::from(turn.who) ^ usize::from(!is_half_played)
}

impl States {
    pub fn new(keeps_notes: bool) -> Self {
        let notes = keeps_notes.then(Numbered::new);
        let (rows, row_bytes, places, last) = Default::default();
        States { fighters: Numbered::new(), moments: Numbered::new(), notes, rows, row_bytes, places, last }
    }

    /// They count up from 0.
    pub fn number(&mut self, state: &State<2>, is_half_played: bool) -> u32 {
        let notes = self.notes.as_mut().map_or(0, |notes| notes.number_like(&state.notes, &mut self.last[3]));
        let moment = (state.turn, is_half_played, notes);
        let fighters = [0, 1].map(|who| self.fighters.number_like(&state.fighters[who], &mut self.last[who]));
        let (actor, other) = (fighters[acted_last(moment)], fighters[acted_last(moment) ^ 1]);
        let entry = self.rows.entry((self.moments.number_like(&moment, &mut self.last[2]), actor));
        let (place, row) = ((entry.index() as u32, other), entry.or_default());
        let before = row_bytes(row);
        let number = *row.entry(other).or_insert_with(|| self.places.push(place));
        self.row_bytes += row_bytes(row) - before;
        number
    }

    /// `start` gives all that no state keeps. The fighter whose turn it is comes first, so the round stays as it is.
    pub fn restore(&self, number: u32, start: &State<2>, round: u16) -> State<2> {
        let (row, other) = self.places[number];
        let (&(moment, actor), _) = self.rows.get_index(row as usize).expect("a state's row");
        let moment @ (turn, _, notes) = self.moments.get(moment);
        let fighters =
            [0, 1].map(|who| self.fighters.get(if who == acted_last(moment) { actor } else { other }));
        let notes = self.notes.as_ref().map_or(start.notes, |all| all.get(notes));
        State { fighters, notes, turn, order: [turn.who, turn.who ^ 1], up: 0, round, ..*start }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn bytes(&self) -> usize {
        let rows = table_bytes::<((u32, u32), FxHashMap<u32, u32>)>(self.rows.len()) + self.row_bytes;
        self.fighters.bytes()
            + self.moments.bytes()
            + self.notes.as_ref().map_or(0, Numbered::bytes)
            + rows
            + self.places.bytes()
    }
}

/// A slot takes 9 bytes, and 7 in 8 can be filled.
fn row_bytes(row: &FxHashMap<u32, u32>) -> usize {
    if row.capacity() == 0 { 0 } else { row.capacity() * 72 / 7 + 48 }
}
