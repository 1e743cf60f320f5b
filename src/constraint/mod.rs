//! The primitives that rules post and engines propagate.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::layout::{Square, Symbol, SymbolSet, Symbols};

/// No filling fits the candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction;

/// A primitive. A square may occur more than once in one, with the plain meaning of that.
#[derive(Clone, Debug)]
pub enum Constraint {
    /// The square holds one of the symbols.
    Allowed { square: Square, symbols: SymbolSet },
    /// A unit: no two hold the same symbol.
    Distinct(Vec<Square>),
    /// The two symbols are in the relation.
    Pair { squares: [Square; 2], relation: Arc<Relation> },
    /// The values, each times its weight, add to a total in the range.
    Sum { terms: Vec<(Square, i64)>, total: RangeInclusive<i64> },
    /// No two hold the same symbol, and the values add to the total.
    DistinctSum { squares: Vec<Square>, total: i64 },
    /// No two hold the same symbol, and together they hold one of the sets.
    Combinations { squares: Vec<Square>, sets: Arc<[SymbolSet]> },
    /// The number of squares that hold one of the symbols is in the range.
    Count { squares: Vec<Square>, symbols: SymbolSet, count: RangeInclusive<usize> },
    /// The two lists hold the same symbols, as often, in any order.
    SameMultiset([Vec<Square>; 2]),
    /// The symbols, in order, are one of the rows, which lie end to end in `rows`.
    Table { squares: Vec<Square>, rows: Arc<[Symbol]> },
    /// The automaton accepts the symbols, in order.
    Automaton { squares: Vec<Square>, automaton: Arc<Automaton> },
    /// A rule's own propagator.
    Own { squares: Vec<Square>, propagator: Arc<dyn Propagator> },
}

impl Constraint {
    /// Its squares in order, with any repeats.
    pub fn squares(&self) -> Vec<Square> {
        match self {
            Self::Allowed { square, .. } => vec![*square],
            Self::Pair { squares, .. } => squares.to_vec(),
            Self::Sum { terms, .. } => terms.iter().map(|&(square, _)| square).collect(),
            Self::SameMultiset(sides) => sides.concat(),
            Self::Distinct(squares)
            | Self::DistinctSum { squares, .. }
            | Self::Combinations { squares, .. }
            | Self::Count { squares, .. }
            | Self::Table { squares, .. }
            | Self::Automaton { squares, .. }
            | Self::Own { squares, .. } => squares.clone(),
        }
    }

    /// Its squares, if it lets no two of them hold the same symbol.
    pub fn differing(&self) -> Option<&[Square]> {
        match self {
            Self::Distinct(squares) | Self::DistinctSum { squares, .. } | Self::Combinations { squares, .. } => {
                Some(squares)
            }
            Self::Pair { squares, relation } if relation.forbids_equal() => Some(squares),
            _ => None,
        }
    }
}

/// Narrowing for a rule that no primitive can state.
pub trait Propagator: Debug + Send + Sync {
    /// Removes symbols that no satisfying filling uses. `candidates` has a set for each of the posted
    /// squares, in order, and none is empty. When each is a single symbol, it must fail exactly if
    /// the rule is broken.
    fn narrow(&self, candidates: &mut [SymbolSet]) -> Result<(), Contradiction>;
}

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

    fn forbids_equal(&self) -> bool {
        self.supports[0].iter().enumerate().all(|(index, others)| !others.contains(Symbol::new(index)))
    }
}

/// A deterministic automaton over symbols. It starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    /// For each state, the symbols that lead to each next state. The sets are disjoint.
    pub transitions: Vec<Vec<(SymbolSet, u32)>>,
    pub accepting: Vec<bool>,
}
