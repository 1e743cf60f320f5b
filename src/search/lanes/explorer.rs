//! What the rest of the search knows of a depth-first search on one thread.

use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Tables;

/// What a part of the search tree stands for, apart from its candidates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weight {
    /// Its part of the whole tree, supposing that each branch is as large as its symbols are many.
    pub share: f64,
    /// Symbols that are still interchangeable, of which a branch need try only one.
    pub symmetric: SymbolSet,
    /// How many solutions each of its own stands for, by interchanging symbols.
    pub copies: u64,
}

impl Weight {
    /// Of a whole tree, in which every symbol is tried.
    pub const WHOLE: Self = Self { share: 1.0, symmetric: SymbolSet::EMPTY, copies: 1 };

    /// The weight of the branch that tries a symbol, and the symbols that no other branch then needs to try.
    pub fn trying(self, symbol: Symbol) -> (Self, SymbolSet) {
        let tried = SymbolSet::only(symbol);
        if !self.symmetric.contains(symbol) {
            return (self, tried);
        }
        let copies = self.copies * self.symmetric.len() as u64;
        (Self { symmetric: self.symmetric - tried, copies, ..self }, self.symmetric)
    }
}

/// A part of the search tree that is yet to be explored.
#[derive(Clone, Debug)]
pub struct OpenNode {
    pub candidates: Vec<SymbolSet>,
    pub weight: Weight,
}

/// The totals of one slice of exploring or learning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub solutions: u128,
    pub guesses: u64,
    /// In vector instructions, roughly.
    pub work: u64,
    /// The shares of the nodes that it finished.
    pub share: f64,
    pub conflicts: u64,
    /// Whether every solution has now been reported. An explorer cannot tell, since others may hold nodes.
    pub is_last: bool,
}

/// A search on one thread, whatever the width of its words.
pub trait Explorer: Send {
    /// Drops every open node.
    fn clear(&mut self);
    /// Resets the failure weights that choose where to guess.
    fn reset_heuristic(&mut self, tables: &Tables);
    /// The work of [`Explorer::propagate`] since this was last asked, or since it last explored.
    fn take_work(&mut self) -> u64;
    /// Has guesses try these symbols before others. An empty list has them try the lowest.
    fn prefer(&mut self, symbols: &[SymbolSet]);
    fn push(&mut self, candidates: &[SymbolSet], weight: Weight);
    /// Removes the oldest open node, if one is waiting, for another thread to explore.
    fn donate(&mut self) -> Option<OpenNode>;
    fn is_finished(&self) -> bool;
    /// Explores until it has done this much work, or is finished. Unless it wants 0 solutions, it lists them end to
    /// end, without their helpers, and stops once it has that many.
    fn explore(&mut self, tables: &Tables, work: u64, wanted: usize, solutions: &mut Vec<Symbol>) -> Tally;
    /// Narrows up to sixteen boards to a fixed point, and returns a bit for each that does not fail.
    /// It drops every open node.
    fn propagate(&mut self, tables: &Tables, boards: &mut [Vec<SymbolSet>]) -> u16;
}
