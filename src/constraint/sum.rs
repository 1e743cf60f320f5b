//! Weighted sums: by bounds, then exactly if the totals within reach fit one word.

use std::ops::{BitAnd, BitOr, RangeInclusive, Shl, Shr};

use super::narrowing::{Contradiction, Log, Narrowing, RemovalReason};
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::{Domains, Variable};

/// The terms with each variable once, in order of variable, and none of weight 0.
pub fn merged_terms(terms: &[(Variable, i64)]) -> Vec<(Variable, i64)> {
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
    terms: &[(Variable, i64)],
    total: &RangeInclusive<i64>,
    domains: &Domains,
    board: &mut Narrowing<impl Log>,
) -> Result<(), Contradiction> {
    let worth = |values: &[i64], weight: i64, symbol: Symbol| i128::from(weight) * i128::from(values[symbol.index()]);
    let mut spans = Vec::with_capacity(terms.len());
    for (variable, weight) in merged_terms(terms) {
        let (set, values) = (board[variable], domains.of(variable).values());
        let (lowest, highest) = set.lowest().zip(set.highest()).ok_or(Contradiction)?;
        let (one, other) = (worth(values, weight, lowest), worth(values, weight, highest));
        spans.push(Span { variable, values, weight, least: one.min(other), width: (one - other).abs() });
    }
    // From here on, a term and a total are measured from their least.
    let least: i128 = spans.iter().map(|span| span.least).sum();
    let width: i128 = spans.iter().map(|span| span.width).sum();
    let low = (i128::from(*total.start()) - least).max(0);
    let high = (i128::from(*total.end()) - least).min(width);
    if low > high {
        return Err(Contradiction);
    }
    let rise = |span: &Span, symbol| worth(span.values, span.weight, symbol) - span.least;
    let mut sets = Vec::with_capacity(spans.len());
    for span in &spans {
        let (others_least, others_width) = (least - span.least, width - span.width);
        let kept =
            board[span.variable].iter().filter(|&symbol| (low - others_width..=high).contains(&rise(span, symbol)));
        board.keep(span.variable, kept.collect(), |_| RemovalReason::OutOfBounds {
            weight: span.weight,
            others: others_least..=others_least + others_width,
            total: total.clone(),
        })?;
        sets.push(board[span.variable]);
    }
    if high >= i128::from(u128::BITS) {
        return Ok(());
    }
    let (wanted, mut reached) = (u128::MAX << low & u128::MAX >> (127 - high), vec![0; spans.len() + 1]);
    keep_reachable(&mut sets, |term, symbol| rise(&spans[term], symbol) as u32, wanted, &mut reached);
    spans.iter().zip(sets).try_for_each(|(span, kept)| board.keep(span.variable, kept, |_| RemovalReason::NoFilling))
}

/// Keeps the symbols that some way to make a wanted total uses, and says whether there is one. A set of totals is a
/// word with a bit for each. `rise` is what a term's symbol adds, and `reached` is room for one more word than terms.
#[inline]
pub(super) fn keep_reachable<Word>(
    sets: &mut [SymbolSet],
    rise: impl Fn(usize, Symbol) -> u32,
    mut wanted: Word,
    reached: &mut [Word],
) -> bool
where
    Word: Copy + PartialEq + From<u8> + BitAnd<Output = Word> + BitOr<Output = Word>,
    Word: Shl<u32, Output = Word> + Shr<u32, Output = Word>,
{
    let none = Word::from(0);
    reached[0] = Word::from(1);
    for (term, set) in sets.iter().enumerate() {
        reached[term + 1] = set.iter().fold(none, |all, symbol| all | reached[term] << rise(term, symbol));
    }
    for (term, set) in sets.iter_mut().enumerate().rev() {
        let after = std::mem::replace(&mut wanted, none);
        for symbol in std::mem::take(set).iter() {
            let needed = after >> rise(term, symbol) & reached[term];
            wanted = wanted | needed;
            *set |= SymbolSet::from_bits(u64::from(needed != none) << symbol.index());
        }
    }
    wanted & reached[0] != none
}

/// What one term can still come to.
struct Span<'a> {
    variable: Variable,
    values: &'a [i64],
    weight: i64,
    least: i128,
    width: i128,
}
