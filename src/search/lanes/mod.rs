//! Depth-first search, on sixteen branches of one tree at once.
//!
//! Each variable's candidates in all the branches share a vector, so one pass over the kernels narrows them all,
//! whatever the board's shape, with no shuffling between variables and no branch to mispredict.

mod board;
mod choice;
mod counts;
mod explorer;
mod grid;
mod group;
mod kernels;
mod schedule;
mod sums;
mod tree;
mod unrolled;

pub use explorer::{Explorer, OpenNode, Tally, Weight};

use super::simd::{Instructions, OnLevel, SimdLevel, Words16, Words32, Words64};
use crate::tables::Tables;
use tree::Tree;

pub fn explorer(tables: &Tables) -> Box<dyn Explorer> {
    explorer_at(SimdLevel::current(), tables)
}

/// An explorer with the narrowest words that hold the symbols.
pub fn explorer_at(level: SimdLevel, tables: &Tables) -> Box<dyn Explorer> {
    struct New<'a>(&'a Tables);

    impl OnLevel for New<'_> {
        type Output = Box<dyn Explorer>;

        fn with<I: Instructions>(self) -> Self::Output {
            match self.0.all_symbols.len() {
                ..=16 => Box::new(Tree::<Words16<I>>::new(self.0)),
                17..=32 => Box::new(Tree::<Words32<I>>::new(self.0)),
                _ => Box::new(Tree::<Words64<I>>::new(self.0)),
            }
        }
    }

    level.run(New(tables))
}
