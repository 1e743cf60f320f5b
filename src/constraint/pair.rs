//! A relation between the symbols of two squares.

use super::{Contradiction, keep};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet, Symbols};

/// Which pairs of symbols two squares may hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relation {
    /// For each of the two squares and each symbol in it, what the other square may hold.
    supports: [Vec<SymbolSet>; 2],
}

impl Relation {
    /// The pairs whose values pass a test.
    pub fn new(symbols: &Symbols, test: impl Fn(i64, i64) -> bool) -> Self {
        let values = symbols.values().iter();
        let forward = values.clone().map(|&first| symbols.matching(|second| test(first, second)));
        let backward = values.map(|&second| symbols.matching(|first| test(first, second)));
        Self { supports: [forward.collect(), backward.collect()] }
    }

    /// What the other square may hold when square `side`, 0 or 1, holds `symbol`.
    pub fn supports(&self, side: usize, symbol: Symbol) -> SymbolSet {
        self.supports[side][symbol.index()]
    }

    /// The symbols that both squares may hold at once.
    pub(crate) fn shared(&self) -> SymbolSet {
        (0..self.supports[0].len())
            .map(Symbol::new)
            .filter(|&symbol| self.supports(0, symbol).contains(symbol))
            .collect()
    }

    pub(super) fn narrow(&self, squares: [Square; 2], candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        if squares[0] == squares[1] {
            return keep(candidates, squares[0], self.shared());
        }
        for side in 0..2 {
            let held = candidates[squares[side].index()].iter();
            let supported = held.fold(SymbolSet::EMPTY, |all, symbol| all | self.supports(side, symbol));
            keep(candidates, squares[1 - side], supported)?;
        }
        Ok(())
    }
}
