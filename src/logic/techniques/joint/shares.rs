//! Subsets made of clues: in one unit, clues and squares that each need some of a set of symbols, and use them all.

use itertools::Itertools;

use super::argument::{Argument, Joint};
use super::facts::{Memo, Part};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::technique::Technique;
use crate::symbols::SymbolSet;

/// In a unit that lacks more symbols, only classes and pairs are counted.
const MAX_MISSING: usize = 10;
const MAX_COUNTED: usize = 6;

pub fn find(grid: &Grid, known: &Memo<Part>, collector: &mut Collector) {
    let all = known.each().flat_map(|(index, known)| known.facts.iter().map(move |part| (index, part)));
    let all = all.sorted_by_key(|(_, part)| part.unit).collect_vec();
    for parts in all.chunk_by(|one, other| one.1.unit == other.1.unit) {
        let (unit, since) = (parts[0].1.unit, collector.exhausted_at);
        let is_new = |&(index, _): &(usize, _)| known.of(index).is_some_and(|known| known.clock > since);
        if grid.unit_changed_at[unit] <= since && !parts.iter().any(is_new) {
            continue;
        }
        let missing = grid.missing(unit);
        let classes = grid.network.partitions().iter().flatten().map(|&class| class & missing);
        let (promising, sifting) = if missing.len() > MAX_MISSING { (pairs(missing), 0) } else { sifted(grid, parts) };
        let mut tried = 0;
        let mut sets = classes.filter(|class| class.len() > 1).chain(promising).inspect(|_| tried += 1);
        if let Some(step) = sets.find_map(|symbols| step(grid, parts, symbols)) {
            collector.offer_if_readable(grid, step);
        }
        let each = 40 + parts.iter().map(|(_, part)| 10 + part.sets.len()).sum::<usize>();
        if !collector.spend(sifting + tried * each) {
            return;
        }
    }
}

fn pairs(pool: SymbolSet) -> Vec<SymbolSet> {
    pool.iter().tuple_combinations().map(|(one, other)| SymbolSet::only(one) | SymbolSet::only(other)).collect()
}

/// The sets of a unit's missing symbols that its clues and squares need enough of, the smallest first, and the work of
/// finding them. All sets are counted side by side, in lists that have a place for each.
fn sifted(grid: &Grid, parts: &[(usize, &Part)]) -> (Vec<SymbolSet>, usize) {
    let unit = parts[0].1.unit;
    let missing = grid.missing(unit);
    let [mut overlaps, mut least, mut gains, mut used] = [(); 4].map(|()| vec![0_u8; 1 << missing.len()]);
    // Adds 1 for each set that has all of a square's candidates.
    let add_within = |counts: &mut [u8], overlaps: &mut [u8], square: Square| {
        count_overlaps(missing, grid.at(square), overlaps);
        let size = grid.at(square).len() as u8;
        counts.iter_mut().zip(overlaps).for_each(|(count, overlap)| *count += u8::from(*overlap == size));
    };
    let mut lists = missing.len();
    for (_, part) in parts.iter().filter(|(_, part)| !part.sets.is_empty()) {
        least.fill(u8::MAX);
        for &set in &part.sets {
            count_overlaps(missing, set, &mut overlaps);
            least.iter_mut().zip(&overlaps).for_each(|(least, &overlap)| *least = overlap.min(*least));
        }
        part.squares.iter().for_each(|&square| add_within(&mut used, &mut overlaps, square));
        for ((gain, least), within) in gains.iter_mut().zip(&least).zip(&mut used) {
            *gain = gain.saturating_add(least.saturating_sub(std::mem::take(within)));
        }
        lists += part.sets.len() + part.squares.len();
    }
    for square in grid.network.units[unit].squares_at(grid.empty_places[unit]) {
        add_within(&mut used, &mut overlaps, square);
    }
    count_overlaps(missing, missing, &mut overlaps);
    let sizes = 2..=MAX_COUNTED.min(missing.len().saturating_sub(1)) as u8;
    let is_used_up = |&place: &usize| {
        gains[place] > 0
            && gains[place].saturating_add(used[place]) >= overlaps[place]
            && sizes.contains(&overlaps[place])
    };
    let set_at =
        |place: usize| missing.iter().enumerate().filter(|(bit, _)| place >> bit & 1 == 1).map(|each| each.1).collect();
    let mut sets: Vec<SymbolSet> = (0..gains.len()).filter(is_used_up).map(set_at).collect();
    // By size, and then in dictionary order.
    sets.sort_unstable_by_key(|set| (set.len(), !set.bits().reverse_bits()));
    (sets, lists * (20 + gains.len() / 16) + gains.len())
}

/// For each subset of a pool, whose place has a bit for each of its symbols, how many of those are in a set.
fn count_overlaps(pool: SymbolSet, set: SymbolSet, overlaps: &mut [u8]) {
    overlaps[0] = 0;
    for (bit, symbol) in pool.iter().enumerate() {
        let (without, with) = overlaps.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + u8::from(set.contains(symbol)));
    }
}

fn step(grid: &Grid, parts: &[(usize, &Part)], symbols: SymbolSet) -> Option<Deduction> {
    let unit = parts[0].1.unit;
    let is_within = |square: &Square| (grid.at(*square) - symbols).is_empty();
    let shares = parts.iter().filter_map(|&(index, part)| {
        let least = part.sets.iter().map(|&set| (set & symbols).len()).min()?;
        let gain = least.saturating_sub(part.squares.iter().copied().filter(is_within).count());
        (gain > 0).then_some((gain, least, index, part))
    });
    let gain: usize = shares.clone().map(|share| share.0).sum();
    let within = || grid.network.units[unit].squares_at(grid.empty_places[unit]).filter(is_within).count();
    if gain == 0 || gain + within() < symbols.len() {
        return None;
    }
    let (mut chosen, mut taken) = (Vec::new(), Vec::<Square>::new());
    for (_, least, index, part) in shares.sorted_by_key(|&(gain, .., part)| (usize::MAX - gain, part.squares.len())) {
        if part.squares.iter().all(|square| !taken.contains(square)) {
            taken.extend(&part.squares);
            chosen.push((least, index, part));
        }
    }
    let empty = grid.network.units[unit].squares_at(grid.empty_places[unit]).filter(|square| !taken.contains(square));
    let used = chosen.iter().map(|share| share.0).sum::<usize>() + empty.clone().filter(is_within).count();
    if chosen.is_empty() || used != symbols.len() {
        return None;
    }
    let (squares, others): (Vec<Square>, Vec<Square>) = empty.partition(is_within);
    let mut remove =
        others.into_iter().flat_map(|square| Candidate::each(square, grid.at(square) & symbols)).collect_vec();
    for &(least, _, part) in &chosen {
        let fillings = part.fillings.iter();
        let sparing =
            fillings.filter(|filling| filling.iter().filter(|&&each| symbols.contains(each)).count() == least);
        for (place, &square) in part.squares.iter().enumerate() {
            let kept: SymbolSet = sparing.clone().map(|filling| filling[place]).collect();
            remove.extend(Candidate::each(square, grid.at(square) - kept));
        }
    }
    let conditions = chosen.iter().map(|share| share.1).collect_vec();
    let read = conditions.iter().flat_map(|&index| grid.empty_in(&grid.network.conditions[index]));
    let truths = read.chain(squares.iter().copied()).map(Truth::Square).sorted_unstable().dedup().collect();
    let kind = (Technique::ClueSubset, Technique::ClueSubset.floor().plus(symbols.len() - 2 + chosen.len() - 1));
    let argument = Argument::Shares { symbols, least: chosen.iter().map(|share| share.0).collect(), squares };
    let pattern = Pattern::Joint(Joint { conditions, units: vec![unit], argument }.into());
    (!remove.is_empty()).then(|| Deduction::removing(kind, remove, truths, pattern))
}
