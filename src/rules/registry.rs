//! The list of known rules.

use super::{
    Plugin, arrow, balances, between, cage, copies, custom, cycles, extremes, indexer, moves, pairs, quadruple, regex,
    renban, sandwich, skyscraper, squares, sums, thermo, units, whisper, x_sum,
};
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
    pairs::NON_CONSECUTIVE,
    squares::ODD,
    squares::EVEN,
    squares::CANDIDATES,
    extremes::MAXIMUM,
    extremes::MINIMUM,
    indexer::INDEXER,
    pairs::WHITE_DOT,
    pairs::BLACK_DOT,
    pairs::X,
    pairs::V,
    pairs::GREATER_THAN,
    pairs::UNMARKED,
    cage::CAGE,
    sums::SUM,
    sums::LITTLE_KILLER,
    balances::EQUAL_SUMS,
    quadruple::QUADRUPLE,
    copies::CLONE,
    thermo::THERMO,
    arrow::ARROW,
    balances::DOUBLE_ARROW,
    whisper::WHISPER,
    renban::RENBAN,
    renban::NABNER,
    copies::PALINDROME,
    between::BETWEEN,
    between::LOCKOUT,
    balances::ZIPPER,
    cycles::ENTROPIC,
    cycles::MODULAR,
    balances::REGION_SUM,
    sandwich::SANDWICH,
    x_sum::X_SUM,
    skyscraper::SKYSCRAPER,
    custom::CUSTOM,
    regex::REGEX,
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
