//! A duel played turn by turn with scripted dice.
//!
//! Fighters `a` and `b` are always there, `c` and `d` if a setting names them, on `a`'s side. They act in that order,
//! and wait unless told otherwise. In `red` and `hybrid` each has 40 HP, 2d6 of unarmed damage, karate, and a base of 10
//! in every check. In `aif` each has 30 stamina, 750 N of force and a 4 in the rest.

use indexmap::IndexMap;

use super::script::Script;
use crate::rules::state::Fighter;
use crate::rules::*;
use crate::scenario::{Draft, Scenario};

pub const A: usize = 0;
pub const B: usize = 1;
pub const C: usize = 2;
pub const D: usize = 3;

const RED_SHEET: &str = "dex = 8; body = 6; will = 6; skills.brawling = 2; skills.evasion = 2; skills.melee = 2; \
    skills.handgun = 4; skills.karate = 2; tactics = ['wait']";
const AIF_SHEET: &str = "hand_to_hand = 4; strength = 3; willpower = 4; stamina = 30; tactics = ['wait']";

/// `settings` are lines of TOML apart by `;`, with `fighters.` left out.
pub fn red(settings: &str) -> Bout {
    Bout::new(scenario("red", settings))
}

pub fn hybrid(settings: &str) -> Bout {
    Bout::new(scenario("hybrid", settings))
}

pub fn aif(settings: &str) -> Bout {
    Bout::new(scenario("aif", settings))
}

/// The setting by which `b` starts in a restraint.
pub fn b_in(kind: &str, holders: &str) -> String {
    let holders: Vec<_> = holders.split(' ').collect();
    format!("start.restraint = {{ kind = '{kind}', holders = {holders:?}, victim = 'b' }}")
}

pub fn load(text: &str) -> Scenario {
    let checked = Draft::from_text("test.toml", text).and_then(|draft| draft.check());
    checked.unwrap_or_else(|error| panic!("{}\n{text}", error.render(false)))
}

/// With whole tables of TOML after its settings.
pub fn with_tables(system: &str, settings: &str, tables: &str) -> Bout {
    Bout::new(load(&(text(system, settings) + tables)))
}

pub fn scenario(system: &str, settings: &str) -> Scenario {
    load(&text(system, settings))
}

fn text(system: &str, settings: &str) -> String {
    let split = |text: &str| -> Vec<(String, String)> {
        let pairs = text.split(';').filter_map(|setting| setting.split_once('='));
        pairs.map(|(key, value)| (key.trim().into(), value.into())).collect()
    };
    let (settings, sheet) = (split(settings), if system == "aif" { AIF_SHEET } else { RED_SHEET });
    let mut values: IndexMap<_, _> =
        split(&format!("system = '{system}'; start.first = 'a'")).into_iter().collect();
    for (id, side) in [("a.", "a"), ("b.", "b"), ("c.", "a"), ("d.", "a")] {
        if id < "c" || settings.iter().any(|(key, _)| key.starts_with(id)) {
            let sheet = split(&format!("{sheet}; side = '{side}'"));
            values.extend(sheet.into_iter().map(|(key, value)| (format!("{id}{key}"), value)));
        }
    }
    values.extend(settings);
    let table = |key: &str| if key.find('.') == Some(1) { "fighters." } else { "" };
    values.iter().map(|(key, value)| format!("{}{key} ={value}\n", table(key))).collect()
}

pub struct Bout {
    scenario: Scenario,
    state: State<MAX_FIGHTERS>,
    /// One on one, the same dice must give the same events where there is room for only two.
    pair: Option<State<2>>,
}

/// What happened in a turn.
#[derive(Debug, Default, PartialEq)]
pub struct Played {
    /// All that was counted, with `+` for a success and `-` for a failure: `punch+ strike-`.
    pub log: String,
    pub events: Vec<Event>,
    pub ended: Vec<(RestraintEnd, u16)>,
    /// The HP that `a` to `d` are credited with.
    pub dealt: [i32; 4],
    counts: Vec<(u16, bool)>,
}

impl Observer for Played {
    const NARRATED: bool = true;

    fn tell(&mut self, event: Event) {
        self.events.push(event);
    }

    fn count(&mut self, counter: u16, success: bool) {
        self.counts.push((counter, success));
    }

    fn dealt(&mut self, who: usize, hp: i32) {
        self.dealt[who] += hp;
    }

    fn restraint_ended(&mut self, restraint: EndedRestraint) {
        self.ended.push((restraint.end, restraint.turns));
    }
}

/// Plays from `state`, or else rolls initiative.
fn step<const N: usize>(matchup: &Matchup, state: Option<State<N>>, faces: &str) -> (State<N>, Played) {
    let mut duel = Duel::<N, _, _>::new(matchup, Script::new(faces), Played::default());
    duel.observer = Played::default();
    if let Some(state) = state {
        duel.state = state;
        duel.open_turn();
        duel.close_turn();
    } else {
        duel.roll_initiative();
    }
    duel.chance.assert_spent();
    (duel.state, duel.observer)
}

impl Bout {
    fn new(scenario: Scenario) -> Self {
        let (faces, fighters) = (["6 6", "6 5", "3 2", "1 1"], scenario.fighters.len());
        let faces = if scenario.setup.system == System::Aif { faces } else { ["9", "8", "5", "2"] };
        Bout::with_initiative(scenario, &faces[..fighters].join(" "))
    }

    pub fn with_initiative(scenario: Scenario, faces: &str) -> Self {
        let matchup = Matchup::new(scenario.setup.clone());
        let pair = (matchup.fighters() == 2).then(|| step(&matchup, None, faces).0);
        Bout { state: step(&matchup, None, faces).0, pair, scenario }
    }

    /// The fighter's next turn, by its own tactics. Those who come before it must roll no dice.
    pub fn turn(&mut self, who: usize, faces: &str) -> Played {
        self.turn_in(self.scenario.setup.clone(), who, faces)
    }

    /// As `turn`, with these lines of tactics, apart by `;`, in place of its own.
    pub fn acts(&mut self, who: usize, lines: &str, faces: &str) -> Played {
        let mut setup = self.scenario.setup.clone();
        let line = |line: &str| self.scenario.parse_tactic(line.trim()).expect("a line of tactics");
        setup.sheets[who].tactics = lines.split(';').map(line).collect();
        self.turn_in(setup, who, faces)
    }

    /// Spends the fighter's next turn to show that the line is skipped.
    pub fn cannot(&mut self, who: usize, line: &str) -> bool {
        self.acts(who, line, "").events.contains(&Event::NoLine { who })
    }

    fn turn_in(&mut self, setup: Setup, who: usize, faces: &str) -> Played {
        let matchup = Matchup::new(setup);
        while self.up() != who {
            self.play(&matchup, "");
        }
        self.play(&matchup, faces)
    }

    fn play(&mut self, matchup: &Matchup, faces: &str) -> Played {
        assert_eq!(self.state.outcome, None, "the duel is over");
        let mut played;
        (self.state, played) = step(matchup, Some(self.state), faces);
        if self.pair.is_some() {
            let (pair, as_pair) = step(matchup, self.pair, faces);
            assert_eq!(as_pair, played);
            self.pair = Some(pair);
        }
        let entry = |&(counter, success): &(u16, bool)| match matchup.counted()[usize::from(counter)].1 {
            Counted::Tried(tried) => Some(self.name(tried) + if success { "+" } else { "-" }),
            _ => None,
        };
        played.log = played.counts.iter().filter_map(entry).collect::<Vec<_>>().join(" ");
        played
    }

    fn name(&self, tried: Tried) -> String {
        match tried {
            Tried::Technique(technique, _) => {
                self.scenario.tactic_text(&Action::Single(technique, None).into())
            }
            Tried::Maneuver(maneuver) => maneuver.id().into(),
            Tried::Opening(opening) => opening.id().into(),
        }
    }

    /// Whose turn comes next.
    pub fn up(&self) -> usize {
        self.order()[usize::from(self.state.up)]
    }

    pub fn order(&self) -> Vec<usize> {
        self.state.order[..self.scenario.fighters.len()].iter().map(|&who| who.into()).collect()
    }

    pub fn profile(&self, who: usize) -> Profile {
        Profile::new(&self.scenario.setup, who)
    }

    fn fighter(&self, who: usize) -> &Fighter {
        &self.state.fighters[who]
    }

    pub fn hp(&self, who: usize) -> i32 {
        self.fighter(who).hp
    }

    pub fn position(&self, who: usize) -> i32 {
        self.fighter(who).position
    }

    /// Whose the weapon in hand is, and its place in that fighter's list.
    pub fn in_hand(&self, who: usize) -> Option<(usize, usize)> {
        self.fighter(who).in_hand.map(|weapon| (weapon.owner(), weapon.slot()))
    }

    /// Body, then head.
    pub fn sp(&self, who: usize) -> [i32; 2] {
        self.fighter(who).sp
    }

    /// A true-or-false fact, as conditions name it.
    pub fn is(&self, who: usize, fact: &str) -> bool {
        match Flag::from_id(fact) {
            Some(flag) => self.fighter(who).is(flag.into()),
            None => self.fighter(who).has(Injury::from_id(fact).expect("a fact")),
        }
    }

    /// The winning side's first fighter, and the ending.
    pub fn outcome(&self) -> Option<(Option<usize>, Ending)> {
        self.state.outcome.map(|outcome| (outcome.winner.map(usize::from), outcome.ending))
    }
}

impl Played {
    /// Each check's modified base, and the DV or modified base that it was made against.
    pub fn bases(&self) -> Vec<(i32, i32)> {
        let bases = |event: &Event| match *event {
            Event::Check { own, against: Against::Dv(dv), .. } => Some((own.sum(), dv)),
            Event::Check { own, against: Against::Evasion(other) | Against::Opposed(other), .. } => {
                Some((own.sum(), other.sum()))
            }
            Event::PainTest { own, pain, .. } => Some((own.sum(), pain)),
            _ => None,
        };
        self.events.iter().filter_map(bases).collect()
    }

    pub fn find<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Option<T> {
        self.events.iter().copied().find_map(pick)
    }

    pub fn target(&self) -> Option<usize> {
        self.find(|event| if let Event::Turn { target, .. } = event { Some(target) } else { None })
    }

    pub fn metres(&self) -> i32 {
        self.find(|event| if let Event::Moved { metres, .. } = event { Some(metres) } else { None })
            .unwrap_or(0)
    }
}

/// A `red` bout in which `b` has these injuries, at no cost in HP unless the settings say so.
pub fn b_with(injuries: &str, settings: &str) -> Bout {
    let define = |injury| {
        format!(
            "moves.give_{injury} = {{ style = 'any', check = 'none', reach = false, success.injury = '{injury}' }};"
        )
    };
    let moves: String = injuries.split(' ').map(define).collect();
    let mut bout = red(&format!("rules.injury_damage = 0; {moves} {settings}"));
    injuries.split(' ').for_each(|injury| _ = bout.acts(A, &format!("give_{injury}"), ""));
    bout
}
