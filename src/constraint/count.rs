//! How often symbols occur: in one list of variables, or equally in two.

use std::ops::RangeInclusive;

use super::narrowing::{Contradiction, Log, Narrowing, RemovalReason};
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// The variables that must hold one of the symbols, and those that may.
fn holders(
    variables: &[Variable],
    symbols: SymbolSet,
    candidates: &[SymbolSet],
) -> (impl Iterator<Item = Variable>, impl Iterator<Item = Variable>) {
    let must = variables.iter().copied().filter(move |variable| (candidates[variable.index()] - symbols).is_empty());
    (must, variables.iter().copied().filter(move |variable| !(candidates[variable.index()] & symbols).is_empty()))
}

fn bounds(variables: &[Variable], symbols: SymbolSet, candidates: &[SymbolSet]) -> (usize, usize) {
    let (must, may) = holders(variables, symbols, candidates);
    (must.count(), may.count())
}

pub(super) fn narrow(
    variables: &[Variable],
    counted: SymbolSet,
    count: &RangeInclusive<usize>,
    board: &mut Narrowing<impl Log>,
) -> Result<(), Contradiction> {
    narrow_because(variables, counted, count, board, |is_most, sets| {
        let (must, may) = holders(variables, counted, sets);
        RemovalReason::Count { counted, holders: if is_most { must.collect() } else { may.collect() } }
    })
}

/// `reason` is told whether the count is at its most, and not its least.
fn narrow_because(
    variables: &[Variable],
    symbols: SymbolSet,
    count: &RangeInclusive<usize>,
    board: &mut Narrowing<impl Log>,
    reason: impl Fn(bool, &[SymbolSet]) -> RemovalReason,
) -> Result<(), Contradiction> {
    let (must, may) = bounds(variables, symbols, board.candidates);
    if must.max(*count.start()) > may.min(*count.end()) {
        return Err(Contradiction);
    }
    for &variable in variables {
        let (inside, outside) = (board[variable] & symbols, board[variable] - symbols);
        if inside.is_empty() || outside.is_empty() {
            continue;
        }
        if must == *count.end() {
            board.keep(variable, outside, |sets| reason(true, sets))?;
        } else if may == *count.start() {
            board.keep(variable, inside, |sets| reason(false, sets))?;
        }
    }
    Ok(())
}

pub(super) fn narrow_to_same(sides: &[Vec<Variable>; 2], board: &mut Narrowing<impl Log>) -> Result<(), Contradiction> {
    if sides[0].len() != sides[1].len() {
        return Err(Contradiction);
    }
    for symbol in (board.union(&sides[0]) | board.union(&sides[1])).iter().map(SymbolSet::only) {
        for (side, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            let (must, may) = bounds(other, symbol, board.candidates);
            narrow_because(side, symbol, &(must..=may), board, |_, _| RemovalReason::Unmatched {
                other: other.clone(),
            })?;
        }
    }
    Ok(())
}
