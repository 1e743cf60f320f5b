//! Narrows a short sum with shifts, many times as fast as [`Constraint::narrow`] and to the same end.
//!
//! The values must be consecutive. A set is a word with a bit for each rank, and totals add ranks, not values.

use super::sum::keep_reachable;
use super::{Constraint, Contradiction};
use crate::symbols::{MAX_VALUE, Symbol, SymbolSet, Symbols};

/// So that the sum of two ranks fits a word.
const MAX_RANKS: usize = 32;
/// The most undecided variables of a distinct sum, whose fillings are all tried.
pub const MAX_DISTINCT: usize = 4;
const MAX_TERMS: usize = 8;

pub fn suits(symbols: &Symbols) -> bool {
    let values = symbols.values();
    values.len() <= MAX_RANKS && values[values.len() - 1] - values[0] < values.len() as i64
}

/// Whether sums of so many ranks fit a word.
pub fn can_add(symbols: usize, terms: usize) -> bool {
    terms <= MAX_TERMS && terms * (symbols - 1) < 64
}

/// Whether [`narrow`] takes this constraint, given that its variables have this domain and none is named twice.
pub fn is_one(constraint: &Constraint, symbols: &Symbols) -> bool {
    let is_near = |total: &i64| total.unsigned_abs() <= MAX_VALUE.unsigned_abs() * MAX_RANKS as u64;
    suits(symbols)
        && match constraint {
            Constraint::DistinctSum { total, .. } => is_near(total),
            Constraint::Sum { terms, total } => {
                total.start() == total.end()
                    && is_near(total.start())
                    && can_add(symbols.count(), terms.len())
                    && terms.iter().all(|term| term.1.unsigned_abs() == 1)
            }
            _ => false,
        }
}

/// Keeps just the candidates that some filling uses, or does nothing if too many variables are undecided.
pub fn narrow(
    constraint: &Constraint,
    symbols: &Symbols,
    candidates: &mut [SymbolSet],
) -> Option<Result<(), Contradiction>> {
    let (least, top) = (symbols.values()[0], symbols.count() - 1);
    let fits = match constraint {
        Constraint::DistinctSum { variables, total } => {
            let (mut open, mut sets, mut count) = ([0; MAX_DISTINCT], [SymbolSet::EMPTY; MAX_DISTINCT], 0);
            let (mut used, mut total) = (SymbolSet::EMPTY, total - least * variables.len() as i64);
            for variable in variables {
                let set = candidates[variable.index()];
                match set.single().filter(|_| (used & set).is_empty()) {
                    Some(symbol) => (used, total) = (used | set, total - symbol.index() as i64),
                    None => (*open.get_mut(count)?, sets[count], count) = (variable.index(), set, count + 1),
                }
            }
            sets.iter_mut().for_each(|set| *set -= used);
            let fits = keep_distinct(&mut sets[..count], total);
            open.into_iter().zip(sets).take(count).for_each(|(index, set)| candidates[index] = set);
            fits
        }
        Constraint::Sum { terms, total } => {
            // To subtract a rank is to add its distance from the top, less the top.
            let signed = |set: SymbolSet, weight| match weight {
                1.. => set,
                _ => SymbolSet::from_bits(set.bits().reverse_bits() >> (63 - top)),
            };
            let (mut sets, mut total) = ([SymbolSet::EMPTY; MAX_TERMS], *total.start());
            for (set, &(variable, weight)) in sets.iter_mut().zip(terms) {
                *set = signed(candidates[variable.index()], weight);
                total += if weight > 0 { -least } else { least + top as i64 };
            }
            let fits = keep_any(&mut sets[..terms.len()], total);
            for (set, &(variable, weight)) in sets.into_iter().zip(terms) {
                candidates[variable.index()] = signed(set, weight);
            }
            fits
        }
        _ => return None,
    };
    Some(if fits { Ok(()) } else { Err(Contradiction) })
}

/// Keeps the ranks that some way to make the total uses, and says whether there is one.
pub fn keep_any(sets: &mut [SymbolSet], total: i64) -> bool {
    keep_reachable(sets, |_, symbol| symbol.index() as u32, only(total), &mut [0; MAX_TERMS + 1])
}

/// The same, where no rank may repeat.
pub fn keep_distinct(sets: &mut [SymbolSet], total: i64) -> bool {
    let (before, one, other) = match sets {
        [] => return total == 0,
        [last] => {
            *last &= SymbolSet::from_bits(only(total));
            return !last.is_empty();
        }
        [before @ .., one, other] => (before, one, other),
    };
    let mut pair = Pair { sets: [one.bits(), other.bits().reverse_bits()], kept: [0; 2] };
    let fits = match before {
        [] => pair.fill([0; 2], total),
        [first] => keep_first(first, [0; 2], total, |used, rest| pair.fill(used, rest)),
        [first, second] => {
            let choices = std::mem::take(second);
            keep_first(first, [0; 2], total, |used, rest| {
                // Once every other candidate is known to be used, one filling is enough.
                if *second == choices && pair.kept == pair.sets {
                    let mut ranks = (choices - SymbolSet::from_bits(used[0])).iter().map(Symbol::index);
                    return ranks.any(|rank| pair.fill(with_rank(used, rank), rest - rank as i64));
                }
                let mut kept = choices;
                let fits = keep_first(&mut kept, used, rest, |used, rest| pair.fill(used, rest));
                *second |= kept;
                fits
            })
        }
        _ => unreachable!("there are at most {MAX_DISTINCT} sets"),
    };
    [*one, *other] = [pair.kept[0], pair.kept[1].reverse_bits()].map(SymbolSet::from_bits);
    fits
}

fn only(rank: i64) -> u64 {
    if (0..64).contains(&rank) { 1 << rank } else { 0 }
}

/// Keeps the unused ranks after which the rest can be filled. `used` holds a set and its mirror image.
#[inline(always)]
fn keep_first(set: &mut SymbolSet, used: [u64; 2], total: i64, mut fill: impl FnMut([u64; 2], i64) -> bool) -> bool {
    for rank in (std::mem::take(set) - SymbolSet::from_bits(used[0])).iter().map(Symbol::index) {
        let fits = fill(with_rank(used, rank), total - rank as i64);
        *set |= SymbolSet::from_bits(u64::from(fits) << rank);
    }
    !set.is_empty()
}

#[inline(always)]
fn with_rank(used: [u64; 2], rank: usize) -> [u64; 2] {
    [used[0] | 1 << rank, used[1] | 1 << (63 - rank)]
}

/// The last two sets. The second is mirrored, so that one shift lines up all the ranks that make a total.
struct Pair {
    sets: [u64; 2],
    kept: [u64; 2],
}

impl Pair {
    #[inline(always)]
    fn fill(&mut self, used: [u64; 2], total: i64) -> bool {
        if !(0..64).contains(&total) {
            return false;
        }
        let half = (!total as u64 & 1) << (total / 2);
        let fitting = self.sets[0] & !used[0] & !half & (self.sets[1] & !used[1]) >> (63 - total);
        self.kept = [self.kept[0] | fitting, self.kept[1] | fitting << (63 - total)];
        fitting != 0
    }
}
