//! The least that some weighted terms come to, if each takes a different symbol.

use smallvec::SmallVec;

use crate::symbols::{Symbol, SymbolSet, Symbols};

pub const MAX_TERMS: usize = 9;
/// The most sets of symbols that are tracked where the weights differ.
const MAX_STATES: usize = 1000;

/// Each term has its candidates and its weight. There is no answer if they cannot differ, or it takes too long to find.
pub fn least_total(terms: &[(SymbolSet, i64)], symbols: &Symbols, work: &mut usize) -> Option<i64> {
    let weight = terms.first().map_or(0, |term| term.1);
    if terms.iter().any(|term| term.1 != weight) {
        return least_by_sets(terms, symbols, work);
    }
    // With one weight, it is best to take each symbol in turn if the terms can make room for it.
    let mut matching = Matching { terms, held: [Symbol::new(0); MAX_TERMS], free: (1 << terms.len()) - 1 };
    let (mut pool, mut total) = (terms.iter().fold(SymbolSet::EMPTY, |pool, term| pool | term.0), 0);
    while matching.free != 0 {
        let symbol = if weight < 0 { pool.highest() } else { pool.lowest() }?;
        pool.remove(symbol);
        total += if matching.add(symbol, &mut 0) { symbols.value(symbol) } else { 0 };
        *work += 3 + terms.len();
    }
    Some(weight * total)
}

struct Matching<'a> {
    terms: &'a [(SymbolSet, i64)],
    held: [Symbol; MAX_TERMS],
    /// A bit for each term that holds no symbol yet.
    free: u32,
}

impl Matching<'_> {
    /// Finds a term for a symbol, moving others along if it must.
    fn add(&mut self, symbol: Symbol, tried: &mut u32) -> bool {
        let takers = self.terms.iter().rev().fold(0, |takers, term| takers << 1 | u32::from(term.0.contains(symbol)));
        let mut taker = takers & self.free;
        while taker == 0 {
            let untried = takers & !*tried;
            if untried == 0 {
                return false;
            }
            let place = untried.trailing_zeros();
            *tried |= 1 << place;
            taker = u32::from(self.add(self.held[place as usize], tried)) << place;
        }
        self.free &= !(1 << taker.trailing_zeros());
        self.held[taker.trailing_zeros() as usize] = symbol;
        true
    }
}

/// Keeps, term by term, the least total for each set of symbols used so far.
fn least_by_sets(terms: &[(SymbolSet, i64)], symbols: &Symbols, work: &mut usize) -> Option<i64> {
    let (mut states, mut after) = (vec![(SymbolSet::EMPTY, 0)], Vec::new());
    for &(candidates, weight) in terms {
        // One of its best few is always free, so no other is needed.
        let mut best: SmallVec<[Symbol; 16]> = candidates.iter().collect();
        if weight < 0 {
            best.reverse();
        }
        for &symbol in best.iter().take(terms.len()) {
            let free = states.iter().filter(|(used, _)| !used.contains(symbol));
            after.extend(
                free.map(|&(used, sum)| (used | SymbolSet::only(symbol), sum + weight * symbols.value(symbol))),
            );
        }
        *work += 20 + 8 * after.len();
        after.sort_unstable();
        after.dedup_by_key(|state| state.0);
        if after.len() > MAX_STATES {
            return None;
        }
        std::mem::swap(&mut states, &mut after);
        after.clear();
    }
    states.into_iter().map(|state| state.1).min()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::rules::Random;

    #[test]
    fn the_least_is_that_of_trying_every_filling() {
        let (symbols, mut random, mut fitting) =
            (Symbols::of_values([-3, 0, 1, 2, 5, 7]).unwrap(), Random::new(1, 0), 0);
        for case in 0..600 {
            let weights = [[1, 1], [-2, -2], [1, 3], [-1, 2]][case % 4];
            let terms = Vec::from_iter((0..random.within(1..=5)).map(|_| {
                (SymbolSet::from_bits((random.below(64) & (random.below(64) | 9)) as u64), weights[random.below(2)])
            }));
            let fillings = terms.iter().map(|term| term.0.iter()).multi_cartesian_product();
            let total =
                |filling: Vec<Symbol>| filling.iter().zip(&terms).map(|(&own, term)| term.1 * symbols.value(own)).sum();
            let least: Option<i64> = fillings.filter(|filling| filling.iter().all_unique()).map(total).min();
            fitting += usize::from(least.is_some());
            assert_eq!(least_total(&terms, &symbols, &mut 0), least, "{terms:?}");
        }
        assert!(fitting > 200);
    }
}
