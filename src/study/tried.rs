//! What to call each thing that a fighter can try: `strike_at_head` in files, `strike at head` for people.

use crate::rules::{Aim, Attack, Maneuver, MoveCheck, Named, Opening, Technique, Tried};
use crate::scenario::{Label, Scenario};

pub fn id(scenario: &Scenario, tried: Tried) -> String {
    // A homebrew move may have the id `reload` or `autofire`, and keeps it.
    let ordinary = |id: &str| match Label::find(&scenario.moves, id) {
        Some(_) => format!("ordinary_{id}"),
        None => id.into(),
    };
    match tried {
        Tried::Technique(Technique::Attack(Attack::Autofire), _) => ordinary(Attack::Autofire.id()),
        Tried::Maneuver(Maneuver::Reload) => ordinary(Maneuver::Reload.id()),
        Tried::Technique(technique, aim) => {
            let id = match technique {
                Technique::Attack(attack) => attack.id(),
                Technique::Move(id) => &scenario.moves[id].id,
            };
            aim.map_or_else(|| id.into(), |aim| format!("{id}_at_{}", aim.id()))
        }
        Tried::Maneuver(maneuver) => maneuver.id().into(),
        Tried::Opening(opening) => opening.id().into(),
    }
}

/// The reverse of [`id`], whatever the case.
pub fn from_id(scenario: &Scenario, wanted: &str) -> Option<Tried> {
    all(scenario).find(|&tried| id(scenario, tried).eq_ignore_ascii_case(wanted))
}

pub fn name(scenario: &Scenario, tried: Tried) -> String {
    match tried {
        Tried::Technique(Technique::Move(id), None) => scenario.moves[id].name.clone(),
        Tried::Technique(Technique::Move(id), Some(aim)) => {
            format!("{} at {}", scenario.moves[id].name, aim.id())
        }
        _ => id(scenario, tried).replace('_', " "),
    }
}

/// All that `moves.csv` could list in this scenario, in its order.
pub fn all(scenario: &Scenario) -> impl Iterator<Item = Tried> {
    let attacks = Attack::ALL.iter().flat_map(|&attack| {
        let aims = if attack.takes_whole_action() { &[] } else { Aim::ALL };
        let aims = [None].into_iter().chain(aims.iter().copied().map(Some));
        aims.map(move |aim| Tried::Technique(Technique::Attack(attack), aim))
    });
    let moves = scenario.setup.moves.iter().enumerate().flat_map(|(id, special)| {
        let aims = [None].into_iter().chain(special.at_head.map(|_| Some(Aim::Head)));
        aims.map(move |aim| Tried::Technique(Technique::Move(id), aim))
    });
    let maneuvers = Maneuver::ALL.iter().filter(|each| !matches!(each, Maneuver::Wait | Maneuver::Release));
    let openings = Opening::ALL.iter().filter(|&&each| each != Opening::Damage);
    (attacks.chain(moves))
        .chain(maneuvers.copied().map(Tried::Maneuver))
        .chain(openings.copied().map(Tried::Opening))
}

/// The DV of a special move that has a fixed one.
pub fn dv(scenario: &Scenario, tried: Tried) -> Option<i32> {
    let Tried::Technique(Technique::Move(id), _) = tried else { return None };
    if let MoveCheck::Dv(dv) = &scenario.setup.moves[id].check { dv.fixed() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Draft;

    #[test]
    fn every_id_reads_back_as_what_it_names() {
        let text = "system = 'hybrid'\nfighters.a = { dex = 6, body = 6, will = 6 }\nfighters.b.like = 'a'";
        let scenario = Draft::from_text("test", text).unwrap().check().unwrap();
        for tried in all(&scenario) {
            assert_eq!(from_id(&scenario, &id(&scenario, tried)), Some(tried));
        }
        let at_head = Tried::Technique(Technique::Attack(Attack::Strike), Some(Aim::Head));
        assert_eq!(from_id(&scenario, "strike_at_head"), Some(at_head));
        assert_eq!(from_id(&scenario, "wait"), None);
    }
}
