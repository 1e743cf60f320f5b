//! The combinations of a cage: the sets of different symbols that add to its total.

use std::ops::{ControlFlow, Range};

use crate::symbols::{MAX_SYMBOLS, SymbolSet, Symbols};

/// Every set of `size` available symbols whose values add to `total`, unless listing them takes too many steps.
pub fn sets_with_total(
    symbols: &Symbols,
    available: SymbolSet,
    size: usize,
    total: i64,
    most_steps: usize,
) -> Option<Vec<SymbolSet>> {
    let (sets, is_complete) = first_sets_with_total(symbols, available, size, total, most_steps, usize::MAX);
    is_complete.then_some(sets)
}

/// As many of those sets as the two limits allow, and whether they are all that there are.
/// They come in the order that a player lists them: 1+2+9, 1+3+8, and so on.
pub fn first_sets_with_total(
    symbols: &Symbols,
    available: SymbolSet,
    size: usize,
    total: i64,
    most_steps: usize,
    most_sets: usize,
) -> (Vec<SymbolSet>, bool) {
    let mut listing = Listing { totals: [0; _], sets: Vec::new(), steps_left: most_steps, most_sets };
    for (index, symbol) in available.iter().enumerate() {
        listing.totals[index + 1] = listing.totals[index] + symbols.value(symbol);
    }
    let is_complete = listing.extend(SymbolSet::EMPTY, available, 0..available.len(), size, total).is_continue();
    (listing.sets, is_complete)
}

struct Listing {
    /// The totals of the lowest available symbols: of none, of one, and so on.
    totals: [i64; MAX_SYMBOLS + 1],
    sets: Vec<SymbolSet>,
    steps_left: usize,
    most_sets: usize,
}

impl Listing {
    /// Lists each way to add `wanted` symbols of the pool, worth `rest`. `ranks` are its places among the available.
    fn extend(
        &mut self,
        chosen: SymbolSet,
        mut pool: SymbolSet,
        ranks: Range<usize>,
        wanted: usize,
        rest: i64,
    ) -> ControlFlow<()> {
        let end = ranks.end;
        for first in ranks.start.. {
            if self.steps_left == 0 || self.sets.len() >= self.most_sets {
                return ControlFlow::Break(());
            }
            self.steps_left -= 1;
            let total = |from: usize| self.totals[from + wanted] - self.totals[from];
            if first + wanted > end || rest < total(first) || rest > total(end - wanted) {
                break;
            }
            let Some(lowest) = pool.lowest().filter(|_| wanted > 0) else {
                self.sets.push(chosen);
                break;
            };
            pool.remove(lowest);
            let value = self.totals[first + 1] - self.totals[first];
            // Most symbols are too low for the highest of the others to make up the rest, which needs no call to see.
            if rest - value > self.totals[end] - self.totals[end + 1 - wanted] {
                self.steps_left = self.steps_left.saturating_sub(1);
                continue;
            }
            self.extend(chosen | SymbolSet::only(lowest), pool, first + 1..end, wanted - 1, rest - value)?;
        }
        ControlFlow::Continue(())
    }
}
