//! Candidates, and the sets of them that techniques reason from.

use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};

/// A symbol in a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Candidate {
    /// Where.
    pub square: Square,
    /// What.
    pub symbol: Symbol,
}

impl Candidate {
    pub(crate) fn new(square: Square, symbol: Symbol) -> Self {
        Self { square, symbol }
    }

    pub(super) fn each(square: Square, symbols: SymbolSet) -> impl Iterator<Item = Self> + Clone {
        symbols.iter().map(move |symbol| Self { square, symbol })
    }
}

/// A set of candidates of which at least one holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Truth {
    /// A square holds some symbol.
    Square(Square),
    /// A unit as large as the alphabet holds this symbol somewhere.
    Unit(usize, Symbol),
}
