//! Keeps a figure from being credited to the wrong fighter: no two are called alike.

use std::collections::HashMap;

use crate::scenario::{Fighter, Side};
use crate::text::words;

/// Adds the id to each name that reports would show as they show another's, or as they show a draw.
pub fn tell_apart(fighters: &mut [Fighter], sides: &mut [Side]) {
    let shown = |name: &str| words::short(name).to_lowercase();
    let own = fighters.iter_mut().map(|fighter| (&mut fighter.name, &fighter.id));
    let groups =
        sides.iter_mut().filter(|side| side.fighters.len() > 1).map(|side| (&mut side.name, &side.id));
    let named: Vec<(&mut String, &String)> = own.chain(groups).collect();
    let mut bearers = HashMap::from([("draw".to_owned(), 1)]);
    for (name, _) in &named {
        *bearers.entry(shown(name)).or_default() += 1;
    }
    for (name, id) in named {
        if bearers[&shown(name)] > 1 && name != id {
            *name += &format!(" ({id})");
        }
    }
    for side in sides {
        if let [only] = side.fighters[..] {
            side.name.clone_from(&fighters[only].name);
        }
    }
}
