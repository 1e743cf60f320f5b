//! The primitives that rules post and engines propagate.

mod count;
mod distinct;
mod pair;
mod sequence;
mod sum;

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use distinct::sets_with_total;
pub use pair::Relation;
pub use sequence::Automaton;
pub use sum::merged_terms;

use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet, Symbols};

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
    /// No two hold the same symbol, and together they hold one of the sets, each as large as the list.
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
    /// Removes from the board's candidates symbols that no filling of this primitive uses: all such, wherever that
    /// is affordable. A second call may remove more. If all its squares are decided, it fails exactly if they break it.
    ///
    /// This is the plain reference, for logic and for tests. The search has quicker forms of most primitives.
    pub fn narrow(&self, symbols: &Symbols, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        match self {
            Self::Allowed { square, symbols } => keep(candidates, *square, *symbols),
            Self::Distinct(squares) => distinct::narrow(squares, candidates),
            Self::Pair { squares, relation } => relation.narrow(*squares, candidates),
            Self::Sum { terms, total } => sum::narrow(terms, total, symbols, candidates),
            Self::DistinctSum { squares, total } => distinct::narrow_to_total(squares, *total, symbols, candidates),
            Self::Combinations { squares, sets } => distinct::narrow_to_sets(squares, sets, candidates),
            Self::Count { squares, symbols, count } => count::narrow(squares, *symbols, count, candidates),
            Self::SameMultiset(sides) => count::narrow_to_same(sides, candidates),
            Self::Table { squares, rows } => sequence::narrow_to_rows(squares, rows, candidates),
            Self::Automaton { squares, automaton } => automaton.narrow(squares, candidates),
            Self::Own { squares, propagator } => narrow_own(squares, propagator.as_ref(), candidates),
        }
    }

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
            Self::Pair { squares, relation } if relation.shared().is_empty() => Some(squares),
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

/// Keeps only these symbols in a square.
fn keep(candidates: &mut [SymbolSet], square: Square, symbols: SymbolSet) -> Result<(), Contradiction> {
    candidates[square.index()] &= symbols;
    if candidates[square.index()].is_empty() { Err(Contradiction) } else { Ok(()) }
}

fn narrow_own(
    squares: &[Square],
    propagator: &dyn Propagator,
    candidates: &mut [SymbolSet],
) -> Result<(), Contradiction> {
    let mut own: Vec<SymbolSet> = squares.iter().map(|square| candidates[square.index()]).collect();
    if own.contains(&SymbolSet::EMPTY) {
        return Err(Contradiction);
    }
    propagator.narrow(&mut own)?;
    squares.iter().zip(own).try_for_each(|(&square, kept)| keep(candidates, square, kept))
}
