//! Lines and moves that can never be used. They are no errors, since a sweep may change what stops them.

use super::possible::{Bounds, Moment};
use super::problem::Problem;
use super::spelling::quoted;
use super::tree::Node;
use super::{Authorship, Scenario};
use crate::rules::*;

impl Scenario {
    /// What is allowed but cannot be what was meant. This is worked out on each call.
    pub fn warnings(&self) -> Vec<Problem> {
        self.draft.warnings.iter().cloned().chain(all(self)).collect()
    }
}

fn all(scenario: &Scenario) -> Vec<Problem> {
    let field = Field::new(scenario);
    let mut warnings = Vec::new();
    let mut told = std::collections::HashSet::new();
    for fighter in 0..scenario.fighters.len() {
        // Copies share their lines, and one warning does for them all.
        let lines = field.tactics(fighter).into_iter().chain(field.openings(fighter));
        for (node, what) in
            lines.filter(|(node, what)| told.insert((std::ptr::from_ref(*node), what.clone())))
        {
            warnings
                .push(Problem::warning(&node.origin, format!("`{}` {what}", scenario.fighters[fighter].id)));
        }
    }
    for (id, (_, node)) in scenario.root.node.entries_of("moves").enumerate() {
        if let Some(why) = field.why_never_triggered(id) {
            warnings.push(Problem::warning(
                &node.key_origin,
                format!("the move `{}` can never be used: {why}", node.key),
            ));
        }
    }
    warnings.extend(scenario.setup.endless_chains().iter().filter_map(|circle| endless(scenario, circle)));
    warnings
}

fn endless(scenario: &Scenario, circle: &[MoveId]) -> Option<Problem> {
    let (_, node) = scenario.root.node.entries_of("moves").nth(circle[0])?;
    let ids: Vec<String> =
        circle.iter().chain(&circle[..1]).map(|&id| quoted(&scenario.moves[id].id)).collect();
    let message = format!("moves can set each other off in a loop: {}", ids.join(" -> "));
    Some(Problem::warning(&node.key_origin, message).help(format!(
        "A chain is cut at {MAX_CHAIN_DEPTH} moves deep, or {MAX_CHAIN_MOVES} moves in all. To end it sooner, give one of them `uses_per_turn`."
    )))
}

/// Everyone who may be in the fight, and what they bring to it.
struct Field<'a> {
    scenario: &'a Scenario,
    setup: &'a Setup,
    own: Vec<Bounds>,
    /// The enemies of the first side and of the second. In a larger cast, everyone.
    targets: [Bounds; 2],
    /// The weapons that can change hands, each once.
    loose: Vec<Weapon>,
    has_weapons: bool,
    /// All that any move names in `do`.
    called: Vec<Technique>,
    /// A change can give a weapon ROF 2.
    quickens: bool,
}

impl<'a> Field<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let setup = &scenario.setup;
        let most_rounds = setup.weapons().filter_map(Weapon::magazine).max().unwrap_or(0);
        let own: Vec<Bounds> =
            (0..setup.sheets.len()).map(|fighter| Bounds::of(setup, fighter, most_rounds)).collect();
        let targets = [0, 1].map(|side| {
            let enemies = own
                .iter()
                .zip(&setup.sheets)
                .filter(|(_, sheet)| sheet.side != side || scenario.sides.len() > 2);
            enemies
                .map(|(bounds, _)| bounds.clone())
                .reduce(Bounds::or)
                .expect("there are two sides at least")
        });
        let mut loose: Vec<Weapon> = setup.weapons().filter(|weapon| !weapon.fixed).copied().collect();
        let mut seen = std::collections::HashSet::new();
        loose.retain(|weapon| {
            seen.insert((
                weapon.rof,
                Attack::ALL.iter().map(|&attack| weapon.is_for(attack)).collect::<Vec<_>>(),
                weapon.needs_reloading(),
            ))
        });
        let called =
            setup.moves.iter().flat_map(Move::lines).flat_map(|line| line.action.techniques()).collect();
        let quickens = setup.moves.iter().flat_map(Move::changes).any(|change| change.rof == Some(2));
        Field {
            called,
            quickens,
            scenario,
            setup,
            own,
            targets,
            loose,
            has_weapons: setup.weapons().next().is_some(),
        }
    }

    fn moment(&self, fighter: usize, attacker: Option<Whose>) -> Moment<'_> {
        let target = &self.targets[self.setup.sheets[fighter].side.min(1)];
        Moment {
            system: self.setup.system,
            own: &self.own[fighter],
            target,
            has_weapons: self.has_weapons,
            attacker,
        }
    }

    fn written(&self, fighter: usize, key: &str, by: Authorship) -> &'a [Node] {
        let lines = self.scenario.fighters[fighter].node.get(key).filter(|_| by == Authorship::Written);
        lines.map_or(&[], Node::items)
    }

    fn tactics(&self, fighter: usize) -> Vec<(&'a Node, String)> {
        let sheet = &self.setup.sheets[fighter];
        let written = self.written(fighter, "tactics", self.scenario.fighters[fighter].tactics);
        let last = sheet.tactics.iter().position(|line| *line == Action::Other(Maneuver::Wait).into());
        let each = sheet.tactics.iter().zip(written).enumerate().filter_map(|(index, (tactic, node))| {
            let why =
                last.filter(|&last| last < index).map(|_| "the `wait` above it always comes first".into());
            let why = why.or_else(|| self.why_illegal(fighter, tactic.action));
            match why.or_else(|| self.moment(fighter, None).why_never(&tactic.condition)) {
                Some(why) => Some(never(node, &why)),
                None if tactic.luck > 0 && sheet.luck == 0 => Some((node, "has no `luck` to spend".into())),
                None => None,
            }
        });
        each.collect()
    }

    fn openings(&self, fighter: usize) -> Vec<(&'a Node, String)> {
        let lines = &self.setup.sheets[fighter].openings;
        let written = self.written(fighter, "openings", self.scenario.fighters[fighter].openings);
        let last = lines.iter().position(|line| *line == Opening::Damage.into());
        let each = lines.iter().zip(written).enumerate().filter_map(|(index, (line, node))| {
            let why = last.filter(|&last| last < index).map(|_| "the `damage` above it always comes first");
            let why = why.or_else(|| self.why_unavailable(fighter, line.opening)).map(String::from);
            why.or_else(|| self.moment(fighter, Some(Whose::Own)).why_never(&line.condition))
                .map(|why| never(node, &why))
        });
        each.collect()
    }

    fn why_illegal(&self, fighter: usize, action: Action) -> Option<String> {
        use Technique::Attack as Plain;
        match action {
            Action::Single(_, Some(Aim::Weapon)) | Action::Other(Maneuver::Snatch | Maneuver::PickUp)
                if self.loose.is_empty() =>
            {
                Some(NOTHING_LOOSE.into())
            }
            Action::Pair(Plain(Attack::Weapon), Plain(Attack::Shoot))
            | Action::Pair(Plain(Attack::Shoot), Plain(Attack::Weapon))
                if self.setup.sheets[fighter].weapons.len() < 2 =>
            {
                Some("a fighter who brings only one weapon never carries two".into())
            }
            Action::Other(Maneuver::Reload) if !self.within_reach(fighter).any(Weapon::needs_reloading) => {
                Some("no weapon that it could have ever jams or runs dry".into())
            }
            Action::Single(technique, _) => self.why_not(fighter, technique, 1),
            Action::Pair(first, second) => {
                self.why_not(fighter, first, 2).or_else(|| self.why_not(fighter, second, 2))
            }
            Action::Other(_) => None,
        }
    }

    /// Why a fighter cannot use something as one of this many attacks.
    fn why_not(&self, fighter: usize, technique: Technique, attacks: u8) -> Option<String> {
        let sheet = &self.setup.sheets[fighter];
        let (attack, noun) = match technique {
            Technique::Move(id) => {
                return self.why_unknown(fighter, id).or_else(|| self.why_unusable(fighter, id));
            }
            Technique::Attack(Attack::Strike)
                if self.setup.system != System::Aif && sheet.level(Style::Any) < 1 =>
            {
                return Some(
                    "a strike needs a style at level 1, and it has none (`punch` needs none)".into(),
                );
            }
            Technique::Attack(Attack::Strike | Attack::Punch) => return None,
            Technique::Attack(attack @ Attack::Weapon) => (attack, "melee weapon"),
            Technique::Attack(attack @ Attack::Shoot) => (attack, "gun"),
            Technique::Attack(attack @ Attack::Autofire) => (attack, "gun with autofire"),
        };
        match self.within_reach(fighter).filter(|weapon| weapon.is_for(attack)).map(|weapon| weapon.rof).max()
        {
            None => Some(format!("it has no {noun}, and there is none to take")),
            Some(rof) if rof < attacks && !self.quickens => {
                Some(format!("a {noun} needs ROF 2 to be one of a pair"))
            }
            Some(_) => None,
        }
    }

    /// Its own weapons, and those that it might take.
    fn within_reach(&self, fighter: usize) -> impl Iterator<Item = &Weapon> {
        self.loose.iter().chain(&self.setup.sheets[fighter].weapons)
    }

    fn why_unknown(&self, fighter: usize, id: MoveId) -> Option<String> {
        let special = &self.setup.moves[id];
        if self.setup.knows(fighter, id) {
            None
        } else if !special.enabled {
            Some("the move is not `enabled`".into())
        } else if self.setup.sheets[fighter].without.contains(&id) {
            Some("the move is in its `without`".into())
        } else {
            Some(format!("it lacks {}", self.style_needed(id)))
        }
    }

    fn style_needed(&self, id: MoveId) -> String {
        match self.setup.moves[id].style {
            Style::Any => "a style at level 1".into(),
            Style::Of(skill) => format!("`{}` at level 1", self.scenario.skills[skill.0].id),
        }
    }

    fn why_unusable(&self, fighter: usize, id: MoveId) -> Option<String> {
        let (special, luck) = (&self.setup.moves[id], self.setup.sheets[fighter].luck);
        // Whose turn it can be at each of its moments, where that fighter may have attacked.
        let is_called = self.called.contains(&Technique::Move(id));
        let attackers = special.moments().iter().flat_map(|when| match when {
            _ if is_called => &[Some(Whose::Own), Some(Whose::Target)][..],
            When::Action | When::GetUp | When::TurnStart | When::BeforeAction => &[None],
            When::Attack | When::Free | When::AfterAction => &[Some(Whose::Own)],
            When::Hit | When::Missed | When::Grabbed => &[Some(Whose::Target)],
            _ => &[Some(Whose::Own), Some(Whose::Target)],
        });
        if special.luck > luck {
            return Some(format!("the move costs {} LUCK, and it has {luck}", special.luck));
        }
        let reasons = attackers.map(|&attacker| self.moment(fighter, attacker).why_never(&special.condition));
        reasons.collect::<Option<Vec<String>>>()?.into_iter().next()
    }

    fn why_unavailable(&self, fighter: usize, opening: Opening) -> Option<&'static str> {
        let (setup, rules) = (self.setup, &self.setup.rules);
        let force = |fighter: usize| Profile::new(setup, fighter).force;
        // In a large cast there is nearly always someone, and asking of everyone would be slow.
        let against_all = |fails: &dyn Fn(usize) -> bool| {
            setup.sheets.len() <= MAX_FIGHTERS && setup.enemies(fighter).all(fails)
        };
        let too_heavy =
            |enemy: usize| !rules.can_floor(force(fighter), force(enemy), setup.sheets[enemy].mass);
        let allies = &self.scenario.sides[setup.sheets[fighter].side].fighters;
        let too_strong =
            |enemy: usize| rules.is_futile(allies.iter().copied().map(force).sum(), force(enemy));
        match opening {
            Opening::DisarmTake | Opening::DisarmDrop if self.loose.is_empty() => Some(NOTHING_LOOSE),
            Opening::DisarmBreak if !self.has_weapons => Some("nobody has a weapon"),
            Opening::MakeProne if against_all(&too_heavy) => {
                Some("it has too little force to floor any enemy")
            }
            Opening::Hold if against_all(&too_strong) => Some("a hold by its whole side would be futile"),
            _ => None,
        }
    }

    fn why_never_triggered(&self, id: MoveId) -> Option<String> {
        let (setup, special) = (self.setup, &self.setup.moves[id]);
        if !self.scenario.moves[id].is_homebrew || !special.enabled {
            return None;
        }
        let users: Vec<usize> = (0..setup.sheets.len()).filter(|&fighter| setup.knows(fighter, id)).collect();
        let Some(&first) = users.first() else {
            let nobody_could = setup.sheets.iter().all(|sheet| sheet.level(special.style) < 1);
            return (nobody_could && self.scenario.is_whole_cast)
                .then(|| format!("nobody has {}", self.style_needed(id)));
        };
        let names_it = |tactic: &Tactic| tactic.action.techniques().any(|each| each == Technique::Move(id));
        let leaves_it_out = |&fighter: &usize| {
            self.scenario.fighters[fighter].tactics == Authorship::Written
                && !setup.sheets[fighter].tactics.iter().any(names_it)
        };
        if users.iter().all(|&fighter| self.why_unusable(fighter, id).is_some()) {
            self.why_unusable(first, id)
                .map(|why| format!("for `{}`, {why}", self.scenario.fighters[first].id))
        } else if self.called.contains(&Technique::Move(id)) {
            None
        } else if special.when == When::FollowUp {
            Some("no move names it in `do`".into())
        } else if special.when.is_chosen() && users.iter().all(leaves_it_out) {
            Some("nobody who has it names it in their `tactics`".into())
        } else {
            None
        }
    }
}

const NOTHING_LOOSE: &str = "nobody has a weapon that can be taken or dropped";

fn never<'a>(line: &'a Node, why: &str) -> (&'a Node, String) {
    (line, format!("can never use {}: {why}", quoted(line.text())))
}
