//! Depth-first search, on sixteen branches of one tree at once.
//!
//! Each variable's candidates in all the branches share a vector, so one pass over the kernels narrows them all,
//! whatever the board's shape, with no shuffling between variables and no branch to mispredict.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod choice;
mod explorer;
mod kernels;
mod tree;
mod vector;

pub use explorer::{Explorer, OpenNode, Tally, Weight};
pub use vector::LANES;

use crate::tables::Tables;
use tree::Tree;
use vector::Portable;

/// An explorer with the narrowest words that hold the symbols.
pub fn explorer(tables: &Tables) -> Box<dyn Explorer> {
    match tables.all_symbols.len() {
        ..=16 => {
            #[cfg(target_arch = "x86_64")]
            if let Some(explorer) = avx2::explorer(tables) {
                return explorer;
            }
            portable_explorer(tables)
        }
        17..=32 => Box::new(Tree::<Portable<u32>>::new(tables)),
        _ => Box::new(Tree::<Portable<u64>>::new(tables)),
    }
}

/// An explorer for up to 16 symbols that runs on any processor.
pub fn portable_explorer(tables: &Tables) -> Box<dyn Explorer> {
    Box::new(Tree::<Portable<u16>>::new(tables))
}
