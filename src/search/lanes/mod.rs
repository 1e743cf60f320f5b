//! Depth-first search, on sixteen branches of one tree at once.
//!
//! Each square's candidates in all the branches share a vector, so one pass over the kernels narrows them all,
//! whatever the board's shape, with no shuffling between squares and no branch to mispredict.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod choice;
mod kernels;
mod tree;
mod vector;

pub use vector::LANES;

use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Tables;
use tree::Tree;
use vector::Portable;

/// What a part of the search tree stands for, apart from its candidates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stake {
    /// Its part of the whole tree, supposing that each branch is as large as its symbols are many.
    pub share: f64,
    /// Symbols that are still interchangeable, of which a branch need try only one.
    pub spare: SymbolSet,
    /// How many solutions each of its own stands for, by interchanging symbols.
    pub copies: u64,
}

impl Stake {
    /// The stake of the branch that tries a symbol, and the symbols that no other branch then needs to try.
    pub fn trying(self, symbol: Symbol) -> (Self, SymbolSet) {
        let tried = SymbolSet::only(symbol);
        if !self.spare.contains(symbol) {
            return (self, tried);
        }
        (Self { spare: self.spare - tried, copies: self.copies * self.spare.len() as u64, ..self }, self.spare)
    }
}

/// A part of the search tree that is yet to be explored.
#[derive(Clone, Debug)]
pub struct Node {
    pub candidates: Vec<SymbolSet>,
    pub stake: Stake,
}

/// What some exploring came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub solutions: u128,
    pub guesses: u64,
    /// In vector instructions, roughly.
    pub work: u64,
    /// The shares of the nodes that it finished.
    pub share: f64,
}

/// A search on one thread, whatever the width of its words.
pub trait Explorer: Send {
    /// Drops every open node.
    fn clear(&mut self);
    /// Forgets which squares have proved worth a guess.
    fn forget(&mut self, tables: &Tables);
    /// Has guesses try these symbols before others. An empty list has them try the lowest.
    fn prefer(&mut self, symbols: &[SymbolSet]);
    fn push(&mut self, candidates: &[SymbolSet], stake: Stake);
    /// Gives up the oldest open node, if one is waiting.
    fn give(&mut self) -> Option<Node>;
    fn is_finished(&self) -> bool;
    /// Explores until it has done this much work, or is finished. Unless it wants 0 solutions, it lists them end to
    /// end, and stops once it has that many.
    fn explore(&mut self, tables: &Tables, work: u64, wanted: usize, solutions: &mut Vec<Symbol>) -> Tally;
    /// Narrows up to [`LANES`] boards as far as the kernels can, and returns a bit for each that survives. It drops
    /// every open node.
    fn settle(&mut self, tables: &Tables, boards: &mut [Vec<SymbolSet>]) -> u32;
}

/// An explorer with the narrowest words that hold the symbols.
pub fn explorer(tables: &Tables) -> Box<dyn Explorer> {
    match tables.symbols().count() {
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
