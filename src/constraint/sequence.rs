//! Symbols in order: the rows of a table, and the words of an automaton.

use fixedbitset::FixedBitSet;

use super::narrowing::{Contradiction, Log, Narrowing, RemovalReason};
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::Variable;

/// A deterministic automaton over symbols. It starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    /// For each state, the symbols that lead to each next state. The sets are disjoint.
    pub transitions: Vec<Vec<(SymbolSet, u32)>>,
    /// For each state, whether a word may end there.
    pub accepting: Vec<bool>,
}

impl Automaton {
    pub(super) fn narrow(&self, variables: &[Variable], board: &mut Narrowing<impl Log>) -> Result<(), Contradiction> {
        let states = self.accepting.len();
        if states == 0 {
            return Err(Contradiction);
        }
        // The states that each prefix can reach lie end to end.
        let mut reached = vec![0];
        let mut starts = vec![0, 1];
        let mut marked = FixedBitSet::with_capacity(states);
        for (layer, &variable) in variables.iter().enumerate() {
            marked.clear();
            for index in starts[layer]..starts[layer + 1] {
                for &(symbols, next) in &self.transitions[reached[index]] {
                    if !(symbols & board[variable]).is_empty() && !marked.put(next as usize) {
                        reached.push(next as usize);
                    }
                }
            }
            starts.push(reached.len());
        }
        let mut alive = FixedBitSet::with_capacity(states);
        alive.extend(reached[starts[variables.len()]..].iter().copied().filter(|&state| self.accepting[state]));
        for (layer, &variable) in variables.iter().enumerate().rev() {
            let mut kept = SymbolSet::EMPTY;
            marked.clear();
            for &state in &reached[starts[layer]..starts[layer + 1]] {
                for &(symbols, next) in &self.transitions[state] {
                    if alive.contains(next as usize) && !(symbols & board[variable]).is_empty() {
                        kept |= symbols;
                        marked.insert(state);
                    }
                }
            }
            board.keep(variable, kept, |_| RemovalReason::NoFilling)?;
            std::mem::swap(&mut alive, &mut marked);
        }
        if alive.contains(0) { Ok(()) } else { Err(Contradiction) }
    }
}

pub(super) fn narrow_to_rows(
    variables: &[Variable],
    rows: &[Symbol],
    board: &mut Narrowing<impl Log>,
) -> Result<(), Contradiction> {
    let mut used = vec![SymbolSet::EMPTY; variables.len()];
    for row in rows.chunks_exact(variables.len().max(1)) {
        if variables.iter().zip(row).all(|(&variable, &symbol)| board[variable].contains(symbol)) {
            used.iter_mut().zip(row).for_each(|(used, &symbol)| used.insert(symbol));
        }
    }
    board.keep_used(variables, &used)
}
