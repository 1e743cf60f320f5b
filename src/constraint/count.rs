//! How often symbols occur: in one list of squares, or equally in two.

use std::ops::RangeInclusive;

use super::{Contradiction, keep};
use crate::layout::Square;
use crate::symbols::SymbolSet;

/// How many of the squares must hold one of the symbols, and how many may.
fn bounds(squares: &[Square], symbols: SymbolSet, candidates: &[SymbolSet]) -> (usize, usize) {
    let sets = squares.iter().map(|square| candidates[square.index()]);
    let must = sets.clone().filter(|&set| (set - symbols).is_empty()).count();
    (must, sets.filter(|&set| !(set & symbols).is_empty()).count())
}

pub(super) fn narrow(
    squares: &[Square],
    symbols: SymbolSet,
    count: &RangeInclusive<usize>,
    candidates: &mut [SymbolSet],
) -> Result<(), Contradiction> {
    let (must, may) = bounds(squares, symbols, candidates);
    if must.max(*count.start()) > may.min(*count.end()) {
        return Err(Contradiction);
    }
    for &square in squares {
        let set = candidates[square.index()];
        let (inside, outside) = (set & symbols, set - symbols);
        if inside.is_empty() || outside.is_empty() {
            continue;
        }
        if must == *count.end() {
            keep(candidates, square, outside)?;
        } else if may == *count.start() {
            keep(candidates, square, inside)?;
        }
    }
    Ok(())
}

pub(super) fn narrow_to_same(sides: &[Vec<Square>; 2], candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
    let present = sides.iter().flatten().fold(SymbolSet::EMPTY, |all, square| all | candidates[square.index()]);
    if sides[0].len() != sides[1].len() {
        return Err(Contradiction);
    }
    for symbol in present.iter().map(SymbolSet::only) {
        for (side, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            let (must, may) = bounds(other, symbol, candidates);
            narrow(side, symbol, &(must..=may), candidates)?;
        }
    }
    Ok(())
}
