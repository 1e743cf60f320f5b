//! Squares that all differ, alone or with a total or a list of sets to match.

use super::{Contradiction, keep};
use crate::layout::Square;
use crate::symbols::{MAX_SYMBOLS, Symbol, SymbolSet, Symbols};

/// Past this many steps, listing the sets with some total gives way to bounds.
const MOST_LISTING_STEPS: usize = 20_000;

pub(super) fn narrow(squares: &[Square], candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
    narrow_to_sets(squares, &[SymbolSet::lowest_few(MAX_SYMBOLS)], candidates)
}

/// Keeps what some filling uses in which the squares differ and all lie in one of the sets.
pub(super) fn narrow_to_sets(
    squares: &[Square],
    sets: &[SymbolSet],
    candidates: &mut [SymbolSet],
) -> Result<(), Contradiction> {
    if squares.len() > MAX_SYMBOLS || (1..squares.len()).any(|index| squares[..index].contains(&squares[index])) {
        return Err(Contradiction);
    }
    let mut used = [SymbolSet::EMPTY; MAX_SYMBOLS];
    let mut within = [SymbolSet::EMPTY; MAX_SYMBOLS];
    let within = &mut within[..squares.len()];
    let mut fits = false;
    for &set in sets {
        for (within, square) in within.iter_mut().zip(squares) {
            *within = candidates[square.index()] & set;
        }
        let adds_nothing = fits && within.iter().zip(&used).all(|(&within, &used)| (within - used).is_empty());
        if !adds_nothing && !within.contains(&SymbolSet::EMPTY) {
            fits |= add_used(within, &mut used);
        }
    }
    if !fits {
        return Err(Contradiction);
    }
    squares.iter().zip(used).try_for_each(|(&square, used)| keep(candidates, square, used))
}

pub(super) fn narrow_to_total(
    squares: &[Square],
    total: i64,
    symbols: &Symbols,
    candidates: &mut [SymbolSet],
) -> Result<(), Contradiction> {
    let available = squares.iter().fold(SymbolSet::EMPTY, |all, square| all | candidates[square.index()]);
    if let Some(sets) = sets_with_total(symbols, available, squares.len(), total, MOST_LISTING_STEPS) {
        return narrow_to_sets(squares, &sets, candidates);
    }
    narrow(squares, candidates)?;
    // The other squares hold different symbols, so they add to no less than the lowest few.
    let values = || available.iter().map(|symbol| symbols.value(symbol));
    let least: i64 = values().take(squares.len() - 1).sum();
    let most: i64 = values().skip(available.len() + 1 - squares.len()).sum();
    let reachable = symbols.matching(|value| (least + value..=most + value).contains(&total));
    squares.iter().try_for_each(|&square| keep(candidates, square, reachable))?;
    let terms: Vec<_> = squares.iter().map(|&square| (square, 1)).collect();
    super::sum::narrow(&terms, &(total..=total), symbols, candidates)
}

/// Every set of `size` available symbols whose values add to `total`, unless listing them takes too many steps.
pub fn sets_with_total(
    symbols: &Symbols,
    available: SymbolSet,
    size: usize,
    total: i64,
    most_steps: usize,
) -> Option<Vec<SymbolSet>> {
    let rising: Vec<Symbol> = available.iter().collect();
    let mut below = vec![0];
    for &symbol in &rising {
        below.push(below[below.len() - 1] + symbols.value(symbol));
    }
    let mut sets = Vec::new();
    let mut open = vec![(SymbolSet::EMPTY, rising.len(), size, total)];
    for _ in 0..most_steps {
        let Some((chosen, unseen, wanted, rest)) = open.pop() else { return Some(sets) };
        if wanted > unseen || rest < below[wanted] || rest > below[unseen] - below[unseen - wanted] {
            continue;
        }
        if wanted == 0 {
            sets.push(chosen);
            continue;
        }
        let highest = rising[unseen - 1];
        open.push((chosen, unseen - 1, wanted, rest));
        open.push((chosen | SymbolSet::only(highest), unseen - 1, wanted - 1, rest - symbols.value(highest)));
    }
    None
}

/// Adds to `used` what each square holds in some filling with no repeats, and says whether there is one.
///
/// This is Régin's argument. Given one such filling, a square can take a symbol exactly if the chain of
/// squares that it displaces can end at a free symbol, or at the one that it gave up.
fn add_used(choices: &[SymbolSet], used: &mut [SymbolSet]) -> bool {
    let mut matching = Matching { choices, holders: [0; MAX_SYMBOLS], taken: SymbolSet::EMPTY };
    if !(0..choices.len()).all(|index| matching.seat(index, &mut SymbolSet::default())) {
        return false;
    }
    let Matching { holders, taken, .. } = matching;
    let holder = |symbol: Symbol| usize::from(holders[symbol.index()]);
    let mut reach = [SymbolSet::EMPTY; MAX_SYMBOLS];
    let reach = &mut reach[..choices.len()];
    reach.copy_from_slice(choices);
    for through in taken.iter() {
        let onward = reach[holder(through)];
        reach.iter_mut().filter(|reach| reach.contains(through)).for_each(|reach| *reach |= onward);
    }
    for own in taken.iter() {
        let stuck = |&symbol: &Symbol| {
            let reach = reach[holder(symbol)];
            (reach - taken).is_empty() && !reach.contains(own)
        };
        let choices = choices[holder(own)];
        used[holder(own)] |= choices - (choices & taken).iter().filter(stuck).collect();
    }
    true
}

struct Matching<'a> {
    choices: &'a [SymbolSet],
    /// For each taken symbol, the index of the square that holds it.
    holders: [u8; MAX_SYMBOLS],
    taken: SymbolSet,
}

impl Matching<'_> {
    /// Finds a symbol for a square, moving others along if it must.
    fn seat(&mut self, index: usize, tried: &mut SymbolSet) -> bool {
        let mut found = (self.choices[index] - self.taken).lowest();
        while found.is_none() {
            let Some(symbol) = (self.choices[index] - *tried).lowest() else { return false };
            tried.insert(symbol);
            found = self.seat(usize::from(self.holders[symbol.index()]), tried).then_some(symbol);
        }
        if let Some(symbol) = found {
            self.taken.insert(symbol);
            self.holders[symbol.index()] = index as u8;
        }
        true
    }
}
