//! The list of known rules.

use std::sync::{Arc, LazyLock};

use super::{
    Plugin, RuleKind, arrow, balances, between, cage, copies, custom, cycles, extremes, indexer, moves, pairs,
    quadruple, regex, renban, sandwich, skyscraper, squares, sums, thermo, units, whisper, x_sum,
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
    kinds: Vec<Arc<RuleKind>>,
}

impl Default for Registry {
    fn default() -> Self {
        static KINDS: LazyLock<Vec<Arc<RuleKind>>> =
            LazyLock::new(|| BUILT_IN.iter().map(|&plugin| Arc::new(plugin.into())).collect());
        Self { kinds: KINDS.clone() }
    }
}

impl Registry {
    /// A kind replaces one with the same key, so that a later built-in rule cannot displace a program's own.
    pub fn register(&mut self, kind: impl Into<RuleKind>) {
        let kind = Arc::new(kind.into());
        match self.kinds.iter_mut().find(|known| known.key == kind.key) {
            Some(known) => *known = kind,
            None => self.kinds.push(kind),
        }
    }

    pub fn kinds(&self) -> &[Arc<RuleKind>] {
        &self.kinds
    }

    /// The place in [`Registry::kinds`] of the kind with this key.
    pub fn rank(&self, key: &str) -> Result<usize, Error> {
        let keys = self.kinds.iter().map(|kind| &*kind.key);
        keys.clone().position(|known| known == key).ok_or_else(|| {
            let error =
                Error::new(format!("there is no rule `{key}`")).with_help("`anydoku variants rules` lists them");
            error.suggesting(key, keys)
        })
    }
}
