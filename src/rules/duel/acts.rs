//! Who is doing what to whom, and the moments that this brings.
//!
//! An attack, a grab or a move is an *act*. The rules ask before each thing that comes of it, and moves that come
//! `before` that are tried there and then. Those that come `after` wait for the end of the act, when it is known who
//! is still standing.

use super::Duel;
use super::checks::Effort;
use crate::rules::chance::Next;
use crate::rules::status::Status;
use crate::rules::{
    Aim, Attack, Chance, Defeat, Event, Happening, Maneuver, Move, MoveId, Named, Observer, OwnRoll, Place,
    Role, Sort, Sorts, Timing, Verdict, When,
};

/// What is going on. Between the steps of a duel nothing is, so this is no part of its state.
#[derive(Clone, Copy, Default)]
pub(super) struct Scene {
    pub act: Option<Act>,
    /// The act that the move being tried answers, which `attack.` tells of.
    pub at_hand: Act,
    pub result: Achieved,
    /// Moves within moves, and how many the outermost has set off.
    pub depth: u8,
    pub chained: u8,
}

#[derive(Clone, Copy, Default)]
pub(in crate::rules) struct Act {
    pub by: usize,
    pub on: usize,
    pub special: Option<MoveId>,
    sorts: u32,
    place: u64,
    /// How many `before` moments it has had, each of which needs dice of its own.
    beats: u32,
    /// A bit for each [`Happening`] that has come of it.
    happened: u32,
    /// How much of each is still to be remembered.
    pub news: [i32; Happening::ALL.len()],
    pub dice: i32,
    pub luck: i32,
    pub total: i32,
    pub margin: i32,
    pub rolled: i32,
    pub damage: i32,
    pub verdict: Option<Verdict>,
    /// It has used up the changes that applied to it.
    pub has_spent: bool,
    /// HP that its sufferer lost to moves in the middle of it.
    lost_meanwhile: i32,
}

/// What the move being tried has done so far, with the lines that it has taken.
#[derive(Clone, Copy, Default)]
pub(super) struct Achieved {
    pub margin: i32,
    pub hit: bool,
    pub rolled: i32,
    pub damage: i32,
    pub injured: bool,
    pub roll: i32,
}

impl Achieved {
    /// With what a move that it called has done.
    pub fn and(self, other: Achieved) -> Self {
        Achieved {
            hit: self.hit || other.hit,
            injured: self.injured || other.injured,
            rolled: self.rolled + other.rolled,
            damage: self.damage + other.damage,
            ..self
        }
    }
}

impl Act {
    pub fn new(by: usize, on: usize, place: Place) -> Self {
        Act { by, on, place: place.0, ..Act::default() }
    }

    pub fn add_sort(&mut self, sort: Sort) {
        self.sorts |= 1 << sort as u32;
    }

    pub fn of_sort(mut self, sort: Sort) -> Self {
        self.add_sort(sort);
        self
    }

    pub fn attacking(self, attack: Attack) -> Self {
        match attack {
            Attack::Strike => self.of_sort(Sort::Strike).of_sort(Sort::Unarmed).of_sort(Sort::Melee),
            Attack::Punch => self.of_sort(Sort::Punch).of_sort(Sort::Unarmed).of_sort(Sort::Melee),
            Attack::Weapon => self.of_sort(Sort::Weapon).of_sort(Sort::Melee),
            Attack::Shoot => self.of_sort(Sort::Shoot).of_sort(Sort::Shot),
            Attack::Autofire => self.of_sort(Sort::Autofire).of_sort(Sort::Shot),
        }
    }

    pub fn using(self, id: MoveId, special: &Move) -> Self {
        let act = Act { special: Some(id), ..self.of_sort(Sort::Special) };
        let act = special.counts_as.map_or(act, |attack| act.attacking(attack));
        if special.is_attack() { act.of_sort(Sort::Melee) } else { act }
    }

    pub fn maneuvering(self, maneuver: Maneuver) -> Self {
        match maneuver {
            Maneuver::Grab => self.of_sort(Sort::Grab),
            Maneuver::Snatch => self.of_sort(Sort::Snatch),
            Maneuver::Escape => self.of_sort(Sort::Escape),
            Maneuver::Choke => self.of_sort(Sort::Choke),
            Maneuver::Throw => self.of_sort(Sort::Throw),
            _ => self,
        }
    }

    pub fn aimed(self, aim: Option<Aim>) -> Self {
        match aim {
            None => self,
            Some(Aim::Head) => self.of_sort(Sort::Aimed).of_sort(Sort::AtHead),
            Some(_) => self.of_sort(Sort::Aimed),
        }
    }

    pub fn is(&self, sort: Sort) -> bool {
        self.sorts >> sort as u32 & 1 == 1
    }

    pub fn is_any_of(&self, sorts: &Sorts) -> bool {
        sorts.sorts.iter().any(|&sort| self.is(sort))
            || sorts.moves.iter().any(|tag| self.special == Some(tag.index))
    }

    /// A fighter in this role, and the other.
    pub fn parties(&self, role: Role) -> (usize, usize) {
        if role == Role::Doer { (self.by, self.on) } else { (self.on, self.by) }
    }
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Does something as an act of its own, if anything is watching.
    #[inline(always)]
    pub(super) fn as_act<T>(
        &mut self,
        act: impl FnOnce(&Self) -> Act,
        does: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.watch.acts.then(|| {
            let act = act(self);
            self.scene.act.replace(act)
        });
        let done = does(self);
        if let Some(outer) = outer {
            self.close_act();
            self.scene.act = outer;
        }
        done
    }

    #[inline(never)]
    fn close_act(&mut self) {
        self.spend_changes();
        self.remember();
        let Some(act) = self.scene.act else { return };
        for &happening in Happening::ALL.iter().filter(|&&each| act.happened >> each as u32 & 1 == 1) {
            // Whoever acts finishes what it began before the other can answer.
            for role in [Role::Doer, Role::Sufferer] {
                if let Some(when) = self.watch.has(happening, role, Timing::After) {
                    self.moment_of(act, role, when, Place(act.place).then(Next::After));
                }
            }
        }
    }

    fn moment_of(&mut self, act: Act, role: Role, when: When, place: Place) -> Act {
        let (who, other) = act.parties(role);
        self.with_at_hand(act, |duel| duel.moment(who, other, when, place))
    }

    /// Gives the act back as the moves that were tried have left it.
    pub(super) fn with_at_hand(&mut self, act: Act, try_moves: impl FnOnce(&mut Self)) -> Act {
        let outer = std::mem::replace(&mut self.scene.at_hand, act);
        try_moves(self);
        std::mem::replace(&mut self.scene.at_hand, outer)
    }

    pub(super) fn moment(&mut self, who: usize, other: usize, when: When, place: Place) {
        self.end_borne_at(who, when);
        // The line's LUCK is for its own checks.
        let luck = std::mem::take(&mut self.state.turn.luck);
        self.try_moves(who, other, when, place.nth(when as u32));
        self.state.turn.luck = luck;
    }

    /// The moves that come before something, until one settles it. `act` is the one that is going on, as they are to
    /// see it.
    fn before(&mut self, happening: Happening, mut act: Act) -> Act {
        for role in [Role::Doer, Role::Sufferer] {
            if let Some(when) = self.watch.has(happening, role, Timing::Before)
                && act.verdict.is_none()
                && !self.is_falling(act.by)
                && !self.is_falling(act.on)
                && let Some(going_on) = &mut self.scene.act
            {
                going_on.beats += 1;
                let place = Place(act.place).then(Next::Before).nth(going_on.beats);
                let (stood, hp) = (self.both_stand(act.by, act.on), self[act.on].hp);
                act = self.moment_of(act, role, when, place);
                let lost = hp - self[act.on].hp;
                self.scene.act.iter_mut().for_each(|going_on| going_on.lost_meanwhile += lost);
                if stood && !self.both_stand(act.by, act.on) {
                    act.verdict = Some(Verdict::Cancelled);
                }
            }
        }
        act
    }

    /// In the middle of a hit that will put it out.
    fn is_falling(&self, who: usize) -> bool {
        self[who].hp < 1 && self.rules.defeat == Defeat::Down && !self[who].is(Status::OUT)
    }

    /// The act that is going on, if this fighter suffers it. What a fighter does to itself is no act.
    #[inline(always)]
    pub(super) fn act_on(&self, who: usize) -> Option<Act> {
        if self.watch.acts { self.scene.act.filter(|act| act.on == who) } else { None }
    }

    /// Asks whether something does happen to a fighter, and notes it if so.
    #[inline(always)]
    pub(super) fn befalls(&mut self, who: usize, happening: Happening) -> bool {
        if !self.watch.acts {
            return true;
        }
        let is_allowed = self.is_allowed(who, happening);
        self.note(who, happening, is_allowed.into());
        is_allowed
    }

    /// Its HP, but for what moves have done to it in the middle of the act that is going on. Those count as their own.
    pub(super) fn hp_apart_from_reactions(&self, who: usize) -> i32 {
        self[who].hp + self.act_on(who).map_or(0, |act| act.lost_meanwhile)
    }

    /// As `befalls`, but whoever asks must `note` it.
    #[inline(never)]
    pub(super) fn is_allowed(&mut self, who: usize, happening: Happening) -> bool {
        self.act_on(who).is_none_or(|act| self.before(happening, act).verdict.is_none())
    }

    pub(super) fn note(&mut self, who: usize, happening: Happening, amount: i32) {
        if let Some(act) = &mut self.scene.act
            && act.on == who
            && amount > 0
        {
            act.happened |= 1 << happening as u32;
            act.news[happening as usize] += amount;
            self.scene.result.hit |= happening == Happening::Hit;
            self.scene.result.injured |= happening == Happening::Injury;
        }
    }

    pub(super) fn add_sort(&mut self, sort: Sort) {
        self.scene.act.iter_mut().for_each(|act| act.add_sort(sort));
    }

    /// How the check of the act that is going on came out. Only one that was `open_to_view` is exact.
    #[inline(always)]
    pub(super) fn note_check(&mut self, effort: Effort, margin: i32) {
        if let Some(act) = &mut self.scene.act {
            (act.total, act.margin) = (effort.total + effort.own_roll.map_or(0, |d10| d10.value), margin);
        }
    }

    /// Whether an attack that has been rolled hits after all. `None` if it comes to nothing.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        effort: Effort,
        margin: i32,
        hits: bool,
        was_evaded: bool,
    ) -> Option<bool> {
        if !self.watch.acts {
            return Some(hits);
        }
        self.note_check(effort, margin);
        self.answer_attack(effort.target, effort.own_roll, hits, was_evaded)
    }

    #[inline(never)]
    fn answer_attack(
        &mut self,
        target: usize,
        d10: Option<OwnRoll>,
        hits: bool,
        was_evaded: bool,
    ) -> Option<bool> {
        let Some(mut act) = self.act_on(target) else { return Some(hits) };
        // A weapon that jams before it strikes leaves nothing to answer.
        let was_made = !d10.is_some_and(OwnRoll::fails);
        if was_made {
            act = self.before(if hits { Happening::Hit } else { Happening::Miss }, act);
        }
        let is_dodge = !hits && was_evaded && was_made;
        if is_dodge {
            act = self.before(Happening::Dodge, act);
        }
        self.note(target, Happening::Attack, 1);
        let hits = match act.verdict {
            Some(Verdict::Cancelled) => return None,
            Some(verdict) => verdict == Verdict::Hit,
            None => hits,
        };
        self.note(target, if hits { Happening::Hit } else { Happening::Miss }, 1);
        self.note(target, Happening::Dodge, (is_dodge && !hits).into());
        Some(hits)
    }

    /// The HP that a fighter does lose, of so many that it is about to. `rolled` is the damage before armor.
    #[inline(never)]
    pub(super) fn damage_that_lands(&mut self, who: usize, rolled: i32, mut lost: i32) -> i32 {
        let Some(act) = self.act_on(who) else { return lost };
        if lost > 0 {
            let act = self.before(Happening::Damage, Act { rolled, damage: lost, ..act });
            lost = if act.verdict.is_some() { 0 } else { act.damage };
        }
        self.note(who, Happening::Damage, lost);
        if let Some(act) = &mut self.scene.act {
            (act.rolled, act.damage) = (act.rolled + rolled, act.damage + lost);
        }
        self.scene.result.rolled = self.scene.result.rolled.saturating_add(rolled);
        self.scene.result.damage = self.scene.result.damage.saturating_add(lost);
        lost
    }

    /// What a move makes of the thing that it comes before.
    pub(super) fn pass_verdict(&mut self, verdict: Verdict) {
        self.scene.at_hand.verdict = Some(verdict);
        self.tell(|duel| Event::Overruled { by: duel.scene.at_hand.by, verdict });
    }
}
