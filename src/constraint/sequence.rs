//! Symbols in order: the rows of a table, and the words of an automaton.

use smallvec::{SmallVec, smallvec};

use super::narrowing::{Contradiction, Log, Narrowing, RemovalReason};
use crate::bits::bits;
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
        if self.accepting.is_empty() {
            return Err(Contradiction);
        }
        // For each prefix, a bit for each state that it can reach. The way back keeps those that lead to an end.
        let words = self.accepting.len().div_ceil(64);
        let mut states: SmallVec<[u64; 64]> = smallvec![0; words * (variables.len() + 1)];
        states[0] = 1;
        for (layer, &variable) in variables.iter().enumerate() {
            let ((from, to), held) = (states[layer * words..].split_at_mut(words), board[variable]);
            for (index, &word) in from.iter().enumerate() {
                for bit in bits(word) {
                    for &(symbols, next) in &self.transitions[64 * index + bit] {
                        to[next as usize / 64] |= u64::from(!(symbols & held).is_empty()) << (next % 64);
                    }
                }
            }
        }
        retain_states(&mut states[variables.len() * words..], |state| self.accepting[state]);
        for (layer, &variable) in variables.iter().enumerate().rev() {
            let (from, to) = states[layer * words..].split_at_mut(words);
            let (held, mut kept) = (board[variable], SymbolSet::EMPTY);
            retain_states(from, |state| {
                let used = self.transitions[state].iter().fold(0, |used, &(symbols, next)| {
                    used | (symbols.bits() * (to[next as usize / 64] >> (next % 64) & 1))
                });
                kept |= SymbolSet::from_bits(used);
                used & held.bits() != 0
            });
            board.keep(variable, kept, |_| RemovalReason::NoFilling)?;
        }
        if states[0] == 1 { Ok(()) } else { Err(Contradiction) }
    }
}

#[inline]
fn retain_states(states: &mut [u64], mut stays: impl FnMut(usize) -> bool) {
    for (index, word) in states.iter_mut().enumerate() {
        *word = bits(*word).fold(0, |kept, bit| kept | u64::from(stays(64 * index + bit)) << bit);
    }
}

pub(super) fn narrow_to_rows(
    variables: &[Variable],
    rows: &[Symbol],
    board: &mut Narrowing<impl Log>,
) -> Result<(), Contradiction> {
    let mut used: SmallVec<[SymbolSet; 16]> = smallvec![SymbolSet::EMPTY; variables.len()];
    for row in rows.chunks_exact(variables.len().max(1)) {
        if variables.iter().zip(row).all(|(&variable, &symbol)| board[variable].contains(symbol)) {
            used.iter_mut().zip(row).for_each(|(used, &symbol)| used.insert(symbol));
        }
    }
    board.keep_used(variables, &used)
}
