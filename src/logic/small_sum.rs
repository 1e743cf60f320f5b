//! Narrows a short sum with shifts, many times as fast as [`Constraint::narrow`] and to the same end.
//!
//! The values must be consecutive. A set is a word with a bit for each rank, and totals add ranks, not values.

use super::network::bits;
use crate::constraint::{Constraint, Contradiction};
use crate::symbols::{MAX_VALUE, SymbolSet, Symbols};

/// So that the sum of two ranks fits a word.
const MAX_RANKS: usize = 32;
/// The most undecided squares of a distinct sum, whose fillings are all tried.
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

/// Whether [`narrow`] takes this constraint, given that it names no square twice.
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

/// Keeps just the candidates that some filling uses, or does nothing if too many squares are undecided.
pub fn narrow(
    constraint: &Constraint,
    symbols: &Symbols,
    candidates: &mut [SymbolSet],
) -> Option<Result<(), Contradiction>> {
    let (least, top) = (symbols.values()[0], symbols.count() - 1);
    let fits = match constraint {
        Constraint::DistinctSum { squares, total } => {
            let (mut open, mut sets, mut count) = ([0; MAX_DISTINCT], [0; MAX_DISTINCT], 0);
            let (mut used, mut total) = (0, total - least * squares.len() as i64);
            for square in squares {
                let set = candidates[square.index()];
                match set.single().filter(|_| used & set.bits() == 0) {
                    Some(symbol) => (used, total) = (used | set.bits(), total - symbol.index() as i64),
                    None => (*open.get_mut(count)?, sets[count], count) = (square.index(), set.bits(), count + 1),
                }
            }
            sets.iter_mut().for_each(|set| *set &= !used);
            let fits = keep_distinct(&mut sets[..count], total);
            open.into_iter()
                .zip(sets)
                .take(count)
                .for_each(|(index, set)| candidates[index] = SymbolSet::from_bits(set));
            fits
        }
        Constraint::Sum { terms, total } => {
            // To subtract a rank is to add its distance from the top, less the top.
            let signed = |set, weight| if weight > 0 { set } else { u64::reverse_bits(set) >> (63 - top) };
            let (mut sets, mut total) = ([0; MAX_TERMS], *total.start());
            for (set, &(square, weight)) in sets.iter_mut().zip(terms) {
                *set = signed(candidates[square.index()].bits(), weight);
                total += if weight > 0 { -least } else { least + top as i64 };
            }
            let fits = keep_any(&mut sets[..terms.len()], total);
            for (set, &(square, weight)) in sets.into_iter().zip(terms) {
                candidates[square.index()] = SymbolSet::from_bits(signed(set, weight));
            }
            fits
        }
        _ => return None,
    };
    Some(if fits { Ok(()) } else { Err(Contradiction) })
}

/// Keeps the ranks that some way to make the total uses, and says whether there is one.
pub fn keep_any(sets: &mut [u64], total: i64) -> bool {
    let mut reached = [1_u64; MAX_TERMS + 1];
    for (place, &set) in sets.iter().enumerate() {
        reached[place + 1] = bits(set).fold(0, |all, rank| all | reached[place] << rank);
    }
    let mut wanted = only(total) & reached[sets.len()];
    for (set, before) in sets.iter_mut().zip(reached).rev() {
        let after = std::mem::take(&mut wanted);
        for rank in bits(std::mem::take(set)) {
            let needed = after >> rank & before;
            wanted |= needed;
            *set |= u64::from(needed != 0) << rank;
        }
    }
    wanted != 0
}

/// The same, where no rank may repeat.
pub fn keep_distinct(sets: &mut [u64], total: i64) -> bool {
    let (before, one, other) = match sets {
        [] => return total == 0,
        [last] => {
            *last &= only(total);
            return *last != 0;
        }
        [before @ .., one, other] => (before, one, other),
    };
    let mut pair = Pair { sets: [*one, other.reverse_bits()], kept: [0; 2] };
    let fits = match before {
        [] => pair.fill([0; 2], total),
        [first] => keep_first(first, [0; 2], total, |used, rest| pair.fill(used, rest)),
        [first, second] => {
            let choices = std::mem::take(second);
            keep_first(first, [0; 2], total, |used, rest| {
                let mut kept = choices;
                let fits = keep_first(&mut kept, used, rest, |used, rest| pair.fill(used, rest));
                *second |= kept;
                fits
            })
        }
        _ => unreachable!("there are at most {MAX_DISTINCT} sets"),
    };
    (*one, *other) = (pair.kept[0], pair.kept[1].reverse_bits());
    fits
}

fn only(rank: i64) -> u64 {
    if (0..64).contains(&rank) { 1 << rank } else { 0 }
}

/// Keeps the unused ranks after which the rest can be filled. `used` holds a set and its mirror image.
#[inline(always)]
fn keep_first(set: &mut u64, used: [u64; 2], total: i64, mut fill: impl FnMut([u64; 2], i64) -> bool) -> bool {
    for rank in bits(std::mem::take(set) & !used[0]) {
        *set |= u64::from(fill([used[0] | 1 << rank, used[1] | 1 << (63 - rank)], total - rank as i64)) << rank;
    }
    *set != 0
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::Square;
    use crate::rules::Random;

    #[test]
    fn it_keeps_what_the_plain_narrowing_keeps() {
        let (mut random, mut fitting) = (Random::new(1, 0), 0);
        for case in 0..3000 {
            let (least, count) = (random.below(3), random.within(1..=12));
            let symbols = Symbols::new((least..least + count).map(|value| value.to_string()).collect()).unwrap();
            let squares: Vec<Square> = (0..random.within(1..=6)).map(Square::new).collect();
            let weights: Vec<i64> =
                squares.iter().map(|_| if case % 4 == 3 && random.below(2) == 0 { -1 } else { 1 }).collect();
            let total = weights.iter().map(|weight| weight * (least + random.below(count)) as i64).sum();
            let mut set = |_| match random.below(3) {
                0 => SymbolSet::from_bits(1 << random.below(count)),
                _ => SymbolSet::from_bits(random.within(1..=(1 << count) - 1) as u64),
            };
            let mut quick: Vec<SymbolSet> = squares.iter().map(&mut set).collect();
            let constraint = match case % 2 {
                0 => Constraint::DistinctSum { squares, total },
                _ => Constraint::Sum { terms: squares.into_iter().zip(weights).collect(), total: total..=total },
            };
            let (mut plain, label) = (quick.clone(), format!("{constraint:?} on {quick:?} from {least}"));
            if is_one(&constraint, &symbols)
                && let Some(narrowed) = narrow(&constraint, &symbols, &mut quick)
            {
                let expected = constraint.narrow(&symbols, &mut plain).map(|()| plain);
                fitting += usize::from(expected.is_ok());
                assert_eq!(narrowed.map(|()| quick), expected, "{label}");
            }
        }
        assert!(fitting > 1000);
    }
}
