//! Symbols in order: the rows of a table, and the words of an automaton.

use fixedbitset::FixedBitSet;

use super::{Contradiction, keep};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};

/// A deterministic automaton over symbols. It starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    /// For each state, the symbols that lead to each next state. The sets are disjoint.
    pub transitions: Vec<Vec<(SymbolSet, u32)>>,
    /// For each state, whether a word may end there.
    pub accepting: Vec<bool>,
}

impl Automaton {
    pub(super) fn narrow(&self, squares: &[Square], candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        let states = self.accepting.len();
        if states == 0 {
            return Err(Contradiction);
        }
        // The states that each prefix can reach lie end to end.
        let mut reached = vec![0];
        let mut starts = vec![0, 1];
        let mut marked = FixedBitSet::with_capacity(states);
        for (layer, square) in squares.iter().enumerate() {
            marked.clear();
            for index in starts[layer]..starts[layer + 1] {
                for &(symbols, next) in &self.transitions[reached[index]] {
                    if !(symbols & candidates[square.index()]).is_empty() && !marked.put(next as usize) {
                        reached.push(next as usize);
                    }
                }
            }
            starts.push(reached.len());
        }
        let mut hopeful = FixedBitSet::with_capacity(states);
        hopeful.extend(reached[starts[squares.len()]..].iter().copied().filter(|&state| self.accepting[state]));
        for (layer, &square) in squares.iter().enumerate().rev() {
            let mut kept = SymbolSet::EMPTY;
            marked.clear();
            for &state in &reached[starts[layer]..starts[layer + 1]] {
                for &(symbols, next) in &self.transitions[state] {
                    if hopeful.contains(next as usize) && !(symbols & candidates[square.index()]).is_empty() {
                        kept |= symbols;
                        marked.insert(state);
                    }
                }
            }
            keep(candidates, square, kept)?;
            std::mem::swap(&mut hopeful, &mut marked);
        }
        if hopeful.contains(0) { Ok(()) } else { Err(Contradiction) }
    }
}

pub(super) fn narrow_to_rows(
    squares: &[Square],
    rows: &[Symbol],
    candidates: &mut [SymbolSet],
) -> Result<(), Contradiction> {
    let mut used = vec![SymbolSet::EMPTY; squares.len()];
    for row in rows.chunks_exact(squares.len().max(1)) {
        if squares.iter().zip(row).all(|(square, &symbol)| candidates[square.index()].contains(symbol)) {
            used.iter_mut().zip(row).for_each(|(used, &symbol)| used.insert(symbol));
        }
    }
    squares.iter().zip(used).try_for_each(|(&square, used)| keep(candidates, square, used))
}
