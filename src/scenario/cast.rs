//! A checked file with any number of sides, and the duel between any two.

use super::problem::{Error, Problem};
use super::spelling::{did_you_mean, quoted};
use super::tree::Node;
use super::{Scenario, Side};
use crate::rules::{MAX_FIGHTERS, Setup, Sheet, Start, StartRestraint};
use crate::stats::Order;

#[derive(Clone, Debug)]
pub struct Cast {
    /// All of the file's fighters and sides, to read and to list. Only a [`Cast::duel`] can be played.
    pub everyone: Scenario,
    /// The sides that `versus` picks.
    pub versus: Option<[usize; 2]>,
}

impl Cast {
    pub(super) fn new(mut everyone: Scenario) -> Result<Cast, Problem> {
        for (place, fighter) in everyone.fighters.iter_mut().enumerate() {
            fighter.place_in_cast = place;
        }
        let root = &everyone.root;
        if let [only] = &everyone.sides[..] {
            return Err(Problem::new(
                &everyone.fighters[0].node.key_origin,
                format!("there is only one side, `{}`", only.id),
            )
            .help("A duel needs two. Add a fighter, or give one another `side`."));
        }
        let versus = match root.items("versus") {
            [] => None,
            [first, second] => Some([side_named(&everyone, first)?, side_named(&everyone, second)?]),
            _ => return Err(Problem::new(root.origin("versus"), "`versus` must name exactly two sides")),
        };
        if versus.is_some_and(|[first, second]| first == second) {
            return Err(Problem::new(root.origin("versus"), "`versus` names one side twice")
                .help("For a mirror match, make a copy of the fighter with `like`."));
        }
        Ok(Cast { everyone, versus })
    }

    /// Whether it has more than two sides and no `versus`, so that only a tournament can play it.
    pub fn is_open(&self) -> bool {
        self.versus.is_none() && self.everyone.sides.len() > 2
    }

    /// The one duel that the file describes.
    pub fn scenario(self) -> Result<Scenario, Error> {
        let sides = &self.everyone.sides;
        match self.versus {
            Some([first, second]) => self.duel(first, second),
            None if self.is_open() => {
                let message = format!("this is a cast of {} sides, and a duel has two", sides.len());
                let help = format!(
                    "Pick two with `--versus {},{}` or a `versus` key, put allies on one `side`, or play them all with `randori tournament`.",
                    sides[0].id, sides[1].id
                );
                Err(Problem::new(&self.everyone.fighters[sides[2].fighters[0]].node.key_origin, message)
                    .help(help)
                    .into())
            }
            None => self.check_size(0, 1).map(|()| self.everyone),
        }
    }

    /// Whether every two sides are few enough to meet.
    pub fn check_every_duel(&self) -> Result<(), Error> {
        let mut sides: Vec<usize> = (0..self.everyone.sides.len()).collect();
        sides.order_by_key(|&side| std::cmp::Reverse(self.everyone.sides[side].fighters.len()));
        self.check_size(sides[0], sides[1])
    }

    fn check_size(&self, first: usize, second: usize) -> Result<(), Error> {
        let [first, second] = [first, second].map(|side| &self.everyone.sides[side]);
        let Some(&extra) = first.fighters.iter().chain(&second.fighters).nth(MAX_FIGHTERS) else {
            return Ok(());
        };
        let count = first.fighters.len() + second.fighters.len();
        let message = format!(
            "`{}` against `{}` is {count} fighters, and the limit in a duel is {MAX_FIGHTERS}",
            first.id, second.id
        );
        Err(Problem::new(&self.everyone.fighters[extra].node.key_origin, message).into())
    }

    /// The duel between two different sides, by their places in `everyone.sides`. The first side's fighters come first.
    pub fn duel(&self, first: usize, second: usize) -> Result<Scenario, Error> {
        self.check_size(first, second)?;
        let all = &self.everyone;
        let chosen = [&all.sides[first].fighters[..], &all.sides[second].fighters[..]].concat();
        let place = |fighter: &usize| chosen.iter().position(|each| each == fighter);
        let sheet = |&fighter: &usize| {
            let sheet = &all.setup.sheets[fighter];
            Sheet { side: usize::from(sheet.side == second), ..sheet.clone() }
        };
        let side =
            |side: &Side| Side { fighters: side.fighters.iter().filter_map(place).collect(), ..side.clone() };
        Ok(Scenario {
            title: all.title.clone(),
            stem: all.stem.clone(),
            setup: Setup {
                rules: all.setup.rules,
                start: start_among(&all.setup.start, place),
                moves: all.setup.moves.clone(),
                sheets: chosen.iter().map(sheet).collect(),
                ..all.setup
            },
            fighters: chosen.iter().map(|&fighter| all.fighters[fighter].clone()).collect(),
            sides: vec![side(&all.sides[first]), side(&all.sides[second])],
            moves: all.moves.clone(),
            skills: all.skills.clone(),
            expectations: all.expectations.clone(),
            draft: all.draft.clone(),
            root: all.root.clone(),
            is_whole_cast: all.sides.len() == 2,
            ..*all
        })
    }
}

/// Each part of `[start]` holds in the duels that have everyone whom it names.
fn start_among(start: &Start, place: impl Fn(&usize) -> Option<usize> + Copy) -> Start {
    let restraint = |restraint: &StartRestraint| {
        let holders = restraint.holders.iter().map(place).collect::<Option<_>>()?;
        Some(StartRestraint { kind: restraint.kind, holders, victim: place(&restraint.victim)? })
    };
    Start {
        distance: start.distance,
        room: start.room,
        first: start.first.as_ref().and_then(place),
        prone: start.prone.iter().filter_map(place).collect(),
        restraint: start.restraint.as_ref().and_then(restraint),
    }
}

fn side_named(everyone: &Scenario, node: &Node) -> Result<usize, Problem> {
    everyone.side(node.text()).ok_or_else(|| {
        let help = match everyone.fighter(node.text()) {
            Some(fighter) => {
                format!(
                    "That fighter is on the side `{}`.",
                    everyone.sides[everyone.setup.sheets[fighter].side].id
                )
            }
            None => did_you_mean(node.text(), everyone.sides.iter().map(|side| side.id.as_str())),
        };
        Problem::new(&node.origin, format!("there is no side {}", quoted(node.text()))).help(help)
    })
}
