//! The sets of symbols that make a sum, in the order that a player lists them.

use crate::symbols::{SymbolSet, Symbols};

const MAX_TRIES: usize = 2000;

/// Up to `limit` sets of `count` symbols of the pool whose values add to `total`, or `None` if that is too much work.
pub fn combinations(
    symbols: &Symbols,
    pool: SymbolSet,
    count: usize,
    total: i64,
    limit: usize,
) -> Option<Vec<SymbolSet>> {
    let mut listing = Listing { symbols, found: Vec::new(), limit, tries_left: MAX_TRIES };
    listing.extend(SymbolSet::EMPTY, pool, count, total)?;
    Some(listing.found)
}

struct Listing<'a> {
    symbols: &'a Symbols,
    found: Vec<SymbolSet>,
    limit: usize,
    tries_left: usize,
}

impl Listing<'_> {
    fn extend(&mut self, chosen: SymbolSet, mut pool: SymbolSet, wanted: usize, total: i64) -> Option<()> {
        if wanted == 0 {
            self.found.extend((total == 0).then_some(chosen));
            return Some(());
        }
        let greatest = pool.highest().map_or(0, |symbol| self.symbols.value(symbol));
        for lowest in pool.iter() {
            self.tries_left = self.tries_left.checked_sub(1)?;
            let (value, others) = (self.symbols.value(lowest), wanted as i64 - 1);
            pool.remove(lowest);
            // Values are different whole numbers, so each is at least one further from the end than the last.
            let stairs = others * (others + 1) / 2;
            if self.found.len() >= self.limit || total < value + others * value + stairs {
                break;
            } else if total <= value + others * (greatest + 1) - stairs {
                self.extend(chosen | SymbolSet::only(lowest), pool, wanted - 1, total - value)?;
            }
        }
        Some(())
    }
}
