//! The list of known rules.

use super::{Plugin, moves, units};
use crate::error::Error;

/// Instances load in this order, so a rule that refers to others stands after them.
const BUILT_IN: &[Plugin] = &[
    units::ROWS,
    units::COLUMNS,
    units::BOXES,
    units::DIAGONALS,
    units::REGIONS,
    units::UNIT,
    units::DISJOINT_GROUPS,
    moves::ANTI_KNIGHT,
    moves::ANTI_KING,
];

#[derive(Clone, Debug)]
pub struct Registry {
    plugins: Vec<Plugin>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { plugins: BUILT_IN.to_vec() }
    }
}

impl Registry {
    /// A plugin replaces one with the same key, so that a later built-in rule cannot displace a program's own.
    pub fn register(&mut self, plugin: Plugin) {
        match self.plugins.iter_mut().find(|known| known.key == plugin.key) {
            Some(known) => *known = plugin,
            None => self.plugins.push(plugin),
        }
    }

    pub fn plugins(&self) -> &[Plugin] {
        &self.plugins
    }

    /// The place in [`Registry::plugins`] of the plugin with this key.
    pub fn rank(&self, key: &str) -> Result<usize, Error> {
        let keys = self.plugins.iter().map(|plugin| plugin.key);
        keys.clone().position(|known| known == key).ok_or_else(|| {
            let error =
                Error::new(format!("there is no rule `{key}`")).with_help("`anydoku variants rules` lists them");
            error.suggesting(key, keys)
        })
    }
}
