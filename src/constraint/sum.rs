//! Weighted sums: by bounds, then exactly if the totals within reach fit one word.

use std::ops::RangeInclusive;

use super::{Contradiction, keep};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet, Symbols};

/// The terms with each square once, in order of square, and none of weight 0.
pub fn merged_terms(terms: &[(Square, i64)]) -> Vec<(Square, i64)> {
    let mut merged = terms.to_vec();
    merged.sort_unstable();
    merged.dedup_by(|later, earlier| {
        // Two weights whose sum overflows stay apart, which is weaker but as true.
        let sum = earlier.1.checked_add(later.1).filter(|_| later.0 == earlier.0);
        sum.map(|sum| earlier.1 = sum).is_some()
    });
    merged.retain(|&(_, weight)| weight != 0);
    merged
}

pub(super) fn narrow(
    terms: &[(Square, i64)],
    total: &RangeInclusive<i64>,
    symbols: &Symbols,
    candidates: &mut [SymbolSet],
) -> Result<(), Contradiction> {
    let worth = |weight: i64, symbol: Symbol| i128::from(weight) * i128::from(symbols.value(symbol));
    let mut spans = Vec::with_capacity(terms.len());
    for (square, weight) in merged_terms(terms) {
        let set = candidates[square.index()];
        let (lowest, highest) = set.lowest().zip(set.highest()).ok_or(Contradiction)?;
        let (one, other) = (worth(weight, lowest), worth(weight, highest));
        spans.push(Span { square, weight, least: one.min(other), width: (one - other).abs() });
    }
    // From here on, a term and a total are measured from their least.
    let least: i128 = spans.iter().map(|span| span.least).sum();
    let width: i128 = spans.iter().map(|span| span.width).sum();
    let low = (i128::from(*total.start()) - least).max(0);
    let high = (i128::from(*total.end()) - least).min(width);
    if low > high {
        return Err(Contradiction);
    }
    let rise = |span: &Span, symbol| worth(span.weight, symbol) - span.least;
    for span in &spans {
        let fitting = low - (width - span.width)..=high;
        let kept = candidates[span.square.index()].iter().filter(|&symbol| fitting.contains(&rise(span, symbol)));
        keep(candidates, span.square, kept.collect())?;
    }
    if high >= i128::from(u128::BITS) {
        return Ok(());
    }
    let mut reached = vec![1u128];
    for span in &spans {
        let before = reached[reached.len() - 1];
        reached.push(candidates[span.square.index()].iter().fold(0, |all, symbol| all | before << rise(span, symbol)));
    }
    let mut wanted = u128::MAX << low & u128::MAX >> (127 - high);
    for (span, before) in spans.iter().zip(reached).rev() {
        let mut kept = SymbolSet::EMPTY;
        let after = std::mem::take(&mut wanted);
        for symbol in candidates[span.square.index()].iter() {
            let needed = after >> rise(span, symbol) & before;
            wanted |= needed;
            if needed != 0 {
                kept.insert(symbol);
            }
        }
        keep(candidates, span.square, kept)?;
    }
    Ok(())
}

/// What one term can still come to.
struct Span {
    square: Square,
    weight: i64,
    least: i128,
    width: i128,
}
