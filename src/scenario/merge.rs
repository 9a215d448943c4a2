//! Laying one table over another, as `include` and `like` do.

use super::bases;
use super::params::Kind;
use super::tree::Node;

impl Node {
    /// Lays `over` on this: a table changes only the keys that it names, and anything else replaces.
    pub fn merge(&mut self, over: &Node, kind: Kind) {
        *self = kind.opened(self);
        let names_preset = matches!(kind, Kind::Weapon) && over.get("preset").is_some();
        if self.as_table().is_none() || over.as_table().is_none() || names_preset {
            *self = over.clone();
            return;
        }
        (self.key_origin, self.origin) = (over.key_origin.clone(), over.origin.clone());
        if kind.child("bases").is_some() {
            bases::make_way_for(self, over);
        }
        let table = self.table_mut();
        for (key, node) in over.entries() {
            if let Some(rival) = kind.rival_of(key)
                && over.get(rival).is_none()
            {
                // Some keys of `weapon` over a list of `weapons` change the one in hand.
                if node.as_table().is_some()
                    && let Some(in_hand) = table.get_mut(rival).and_then(Node::first_mut)
                {
                    in_hand.merge(node, Kind::Weapon);
                    continue;
                }
                table.shift_remove(rival);
            }
            match table.get_mut(key).zip(kind.child(key)) {
                Some((under, kind)) => under.merge(node, kind),
                None => drop(table.insert(key.clone(), node.clone())),
            }
        }
    }
}
