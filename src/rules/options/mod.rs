//! All that a fighter could ever do, and ask. Whoever chooses tactics knows the rules by these alone, so a new Action
//! or fact is played well once it is offered here. Whether a line is legal just now is for a duel to say.

mod facts;
mod habits;

pub use facts::Fact;
pub use habits::Combo;

use super::{
    Action, Aim, Attack, Condition, DICE_PER_ROUND, Maneuver, MoveId, Named, Opening, REACH, Ranges, Setup,
    Style, System, Tactic, Technique, USUAL_DICE, When,
};

/// Of the special moves that are one attack, only so many are paired with each other.
const MOST_PAIRED: usize = 4;

/// A line of shots is tried from no more distances than this.
const MOST_RANGES: usize = 3;

impl Tactic {
    /// How many things it adds to its Action that a reader must think about. Dice are spent in any case.
    pub fn trimmings(&self) -> usize {
        usize::from(self.luck > 0) + usize::from(self.from.is_some()) + usize::from(self.retreats)
    }

    /// The line without each of them.
    pub fn trimmed(&self) -> Vec<Tactic> {
        let each = [
            self.spending_nothing(),
            Tactic { from: None, ..self.clone() },
            Tactic { retreats: false, ..self.clone() },
        ];
        each.into_iter().filter(|line| line != self).collect()
    }

    /// It lets the turn go by.
    pub fn stalls(&self) -> bool {
        self.action == Action::Other(Maneuver::Wait)
    }

    pub fn spending_nothing(&self) -> Tactic {
        Tactic { luck: 0, ..self.clone() }
    }
}

impl Setup {
    /// Every Action, with no condition. Where it matters most, also with all that can be spent on it.
    pub fn lines(&self, who: usize) -> Vec<Tactic> {
        let maneuvers =
            Maneuver::ALL.iter().copied().filter(|&maneuver| self.has_use_for(maneuver)).map(Action::Other);
        let mut lines = Vec::new();
        for action in self.attack_actions(who).into_iter().chain(maneuvers) {
            let line = Tactic::from(action);
            let spendings = self.spendings(who, &line);
            lines
                .extend(self.best_range(who, action).map(|from| Tactic { from: Some(from), ..line.clone() }));
            // Backing away is most of the point of these, so it must not wait until they pay without it.
            if action.only_shoots() || line.stalls() && self.system != System::Aif {
                lines.push(Tactic { retreats: true, ..line.clone() });
            }
            lines.push(line);
            match action {
                _ if self.system == System::Aif => lines.extend(spendings),
                Action::Other(_) | Action::Single(Technique::Move(_), None) => {
                    lines.extend(spendings.last().cloned())
                }
                _ => {}
            }
        }
        lines
    }

    /// The line with one of the things that it adds to its Action changed.
    pub fn variations(&self, who: usize, line: &Tactic) -> Vec<Tactic> {
        let mut lines = self.spendings(who, line);
        if self.system != System::Aif {
            let stops = [None].into_iter().chain(self.ranges(who, line.action).into_iter().map(Some));
            lines.extend(stops.filter(|&from| from != line.from).map(|from| Tactic { from, ..line.clone() }));
            lines.push(Tactic { retreats: !line.retreats, ..line.clone() });
        }
        lines
    }

    /// The line with all that can be spent on it.
    pub fn spending_all(&self, who: usize, line: &Tactic) -> Option<Tactic> {
        self.spendings(who, line).pop()
    }

    /// What it does once something is done to it. A list needs these even if today's enemy never does that.
    pub fn answers(&self) -> [Tactic; 2] {
        [Maneuver::GetUp, Maneuver::Escape].map(|maneuver| Action::Other(maneuver).into())
    }

    /// Adds a line to get up by and, to a list that shoots, one to pick a gun up by, where there is none that always
    /// holds. Without them one throw would win, or one snatch.
    pub fn add_ways_back(&self, lines: &mut Vec<Tactic>) {
        let shoots = lines.iter().any(|line| line.action.only_shoots());
        for maneuver in [Maneuver::GetUp].into_iter().chain(shoots.then_some(Maneuver::PickUp)) {
            let way = Tactic::from(Action::Other(maneuver));
            if !lines.iter().any(|line| line.action == way.action && line.condition == way.condition) {
                lines.push(way);
            }
        }
    }

    fn bare_handed(&self, who: usize) -> Technique {
        Technique::Attack(if self.can_strike(who) { Attack::Strike } else { Attack::Punch })
    }

    /// An attack that needs nothing but reach.
    pub fn last_resort(&self, who: usize) -> Tactic {
        let attack = self.bare_handed(who);
        if self.system == System::Aif { Action::Single(attack, None) } else { Action::Pair(attack, attack) }
            .into()
    }

    /// Unless a line is always there to take before it.
    pub fn add_last_resort(&self, who: usize, lines: &mut Vec<Tactic>) {
        let is_unarmed = |technique| matches!(technique, Technique::Attack(attack) if attack.is_unarmed());
        let is_always_there = |line: &Tactic| {
            line.condition == Condition::ALWAYS
                && match line.action {
                    Action::Other(maneuver) => maneuver == Maneuver::Wait,
                    Action::Single(_, Some(_)) => false,
                    action => action.techniques().all(is_unarmed),
                }
        };
        if !lines.iter().any(is_always_there) {
            lines.push(self.last_resort(who));
        }
    }

    /// Whether this is a one-on-one in which turns alternate, only a turn's target loses HP, and HP bears on nothing
    /// but going out.
    pub fn hp_only_ends_it(&self) -> bool {
        self.system == System::Aif && self.sheets.len() == 2
    }

    /// Whether this is a one-on-one in which it matters where each stands, even out of reach.
    pub fn is_duel_at_range(&self) -> bool {
        self.sheets.len() == 2 && self.has_guns()
    }

    pub fn has_guns(&self) -> bool {
        self.weapons().any(|weapon| weapon.gun.is_some())
    }

    pub fn openings(&self) -> Vec<Opening> {
        if self.system == System::Red { Vec::new() } else { Opening::ALL.to_vec() }
    }

    /// The moves that come by themselves, unless a fighter is `without` them.
    pub fn declinable(&self, who: usize) -> Vec<MoveId> {
        self.known_moves(who).into_iter().filter(|&id| !self.moves[id].when.is_chosen()).collect()
    }

    fn can_strike(&self, who: usize) -> bool {
        self.system == System::Aif || self.sheets[who].level(Style::Any) >= 1
    }

    /// The DVs by band of each of its own guns that could make this Action.
    fn range_tables(&self, who: usize, action: Action) -> impl Iterator<Item = &'static [i32]> {
        let attack = match action.techniques().next() {
            Some(Technique::Attack(attack)) if action.only_shoots() => attack,
            _ => Attack::Strike,
        };
        let guns = self.sheets[who].weapons.iter().filter(move |weapon| weapon.is_for(attack));
        guns.filter_map(move |weapon| Some(weapon.gun?.ranges.dvs(attack)))
    }

    /// The distances that are worth closing to, because a shot is harder just beyond them.
    fn ranges(&self, who: usize, action: Action) -> Vec<i32> {
        let is_edge = |band: usize| {
            self.range_tables(who, action)
                .any(|dvs| dvs.get(band).is_some_and(|dv| dvs.get(band + 1).is_none_or(|next| next > dv)))
        };
        let edges = (0..Ranges::BANDS.len()).filter(|&band| is_edge(band)).map(|band| Ranges::BANDS[band]);
        edges.filter(|&edge| edge < self.start.distance + self.start.room).take(MOST_RANGES).collect()
    }

    /// Where its shots are easiest, if it starts further off.
    fn best_range(&self, who: usize, action: Action) -> Option<i32> {
        self.ranges(who, action).into_iter().next().filter(|&from| from < self.start.distance)
    }

    fn has_use_for(&self, maneuver: Maneuver) -> bool {
        let (is_aif, has_weapons) = (self.system == System::Aif, self.weapons().next().is_some());
        match maneuver {
            Maneuver::Grab | Maneuver::Choke | Maneuver::Throw => !is_aif,
            Maneuver::Snatch => !is_aif && has_weapons,
            Maneuver::PickUp => has_weapons,
            Maneuver::Reload => self.weapons().any(|weapon| weapon.needs_reloading()),
            // Whoever runs in gives up the first blow, so both would stand still for ever.
            Maneuver::Wait => self.start.distance <= REACH,
            Maneuver::Escape | Maneuver::Release | Maneuver::GetUp => true,
        }
    }

    fn attack_actions(&self, who: usize) -> Vec<Action> {
        let has = |&attack: &Attack| match attack {
            Attack::Strike => self.can_strike(who),
            Attack::Punch => self.system != System::Aif,
            // Anyone's, since a weapon can change hands.
            _ => self.weapons().any(|weapon| weapon.is_for(attack)),
        };
        let (bursts, attacks): (Vec<Attack>, Vec<Attack>) =
            Attack::ALL.iter().copied().filter(has).partition(|attack| attack.takes_whole_action());
        let alone = |attack: Attack| Action::Single(Technique::Attack(attack), None);
        if self.system == System::Aif {
            return attacks.into_iter().map(alone).collect();
        }
        let mut paired: Vec<Technique> = attacks.iter().copied().map(Technique::Attack).collect();
        let mut actions: Vec<Action> = paired.iter().map(|&it| Action::Pair(it, it)).collect();
        let mut pair_up = |it: Technique, others: &[Technique]| {
            actions
                .extend(others.iter().flat_map(|&other| [Action::Pair(other, it), Action::Pair(it, other)]));
        };
        (1..paired.len()).for_each(|nth| pair_up(paired[nth], &paired[..nth]));
        let mut singles = Vec::new();
        for id in self.known_moves(who) {
            let (special, it) = (&self.moves[id], Technique::Move(id));
            if special.when == When::Attack {
                pair_up(it, &paired[..paired.len().min(attacks.len() + MOST_PAIRED)]);
                paired.push(it);
                singles.push(Action::Pair(it, it));
            }
            if special.when.is_chosen() {
                singles.push(Action::Single(it, None));
                singles.extend(special.at_head.map(|_| Action::Single(it, Some(Aim::Head))));
            }
        }
        // A slow weapon makes one attack.
        singles
            .extend(attacks.iter().copied().filter(|attack| !attack.is_unarmed()).chain(bursts).map(alone));
        for &aim in Aim::ALL.iter().filter(|&&aim| aim != Aim::Weapon || self.weapons().next().is_some()) {
            singles
                .extend(attacks.iter().map(|&attack| Action::Single(Technique::Attack(attack), Some(aim))));
        }
        [actions, singles].concat()
    }

    /// The line with other amounts of LUCK or dice, the greatest last.
    fn spendings(&self, who: usize, line: &Tactic) -> Vec<Tactic> {
        let makes_check = match line.action {
            Action::Other(Maneuver::Grab | Maneuver::Snatch | Maneuver::Escape) => self.system != System::Aif,
            Action::Other(_) => false,
            _ => true,
        };
        let mut lines = Vec::new();
        if makes_check && self.system == System::Aif {
            let dice = (1..=DICE_PER_ROUND).map(|dice| (dice != USUAL_DICE).then_some(dice));
            lines.extend(dice.map(|dice| Tactic { dice, ..line.clone() }));
        } else if makes_check {
            let pool = self.sheets[who].luck;
            let mut amounts = [0, (pool + 3) / 4, (pool + 1) / 2, pool].to_vec();
            amounts.dedup();
            lines.extend(amounts.into_iter().map(|luck| Tactic { luck, ..line.clone() }));
        }
        lines.retain(|other| other != line);
        lines
    }
}
