//! Almost-locked sets: squares of one unit that have one more candidate symbol than there are squares.
//!
//! If two such sets cannot both hold some symbol, one of them must do without it and so holds all its others.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Choices, for_each_choice};
use crate::layout::Square;
use crate::logic::candidate::Truth;
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::score::Score;
use crate::logic::technique::Technique;
use crate::symbols::{Symbol, SymbolSet};

/// A set of one square and a set of two, three, four or five.
pub const WINGS: [(Technique, Score); 4] = [
    Technique::XyzWing.plain(),
    Technique::WxyzWing.plain(),
    (Technique::AlmostLockedSets, Score(63)),
    (Technique::AlmostLockedSets, Score(66)),
];
pub const GENERAL: (Technique, Score) = (Technique::AlmostLockedSets, Score(77));
pub const SET_WING: (Technique, Score) = (Technique::AlmostLockedSets, Score(79));
const MAX_GENERAL_SIZE: usize = 4;
/// The most sets that are paired with each other.
const MAX_SETS: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Set {
    unit: usize,
    places: u64,
    symbols: SymbolSet,
}

impl Set {
    fn squares<'a>(self, grid: &Grid<'a>) -> impl Iterator<Item = Square> + Clone + use<'a> {
        grid.network.units[self.unit].squares_at(self.places)
    }

    fn holders<'a>(self, grid: &Grid<'a>, symbol: Symbol) -> impl Iterator<Item = Square> + Clone + use<'a> {
        grid.network.units[self.unit].squares_at(self.places & grid.places(self.unit, symbol))
    }
}

/// A square with two candidates, and a set of `size` squares.
pub fn wings(grid: &Grid, collector: &mut Collector, size: usize) {
    let kind = WINGS[size - 2];
    let bivalue = bivalue_sets(grid);
    for set in sets(grid, collector, size) {
        for &other in bivalue.iter().filter(|other| (other.symbols - set.symbols).is_empty()) {
            if other.symbols.iter().any(|symbol| is_restricted(grid, [set, other], symbol)) {
                join(grid, collector, kind, [set, other]);
            }
        }
        if !collector.spend(bivalue.len()) {
            return;
        }
    }
}

pub fn general(grid: &Grid, collector: &mut Collector) {
    for_each_link(grid, collector, |collector, sets, _| join(grid, collector, GENERAL, sets));
}

/// ALS-XY-Wings: a middle set that cannot share one symbol with a first set, nor another with a last.
pub fn set_wings(grid: &Grid, collector: &mut Collector) {
    let mut links = BTreeMap::<Set, Vec<(Set, Symbol)>>::new();
    for_each_link(grid, collector, |_, [one, other], symbol| {
        links.entry(one).or_default().push((other, symbol));
        links.entry(other).or_default().push((one, symbol));
    });
    let mut removed = BTreeSet::new();
    for (middle, ends) in links.into_iter().sorted_by_key(|(middle, _)| middle.symbols.len()) {
        for (&(first, one), &(last, other)) in
            ends.iter().tuple_combinations().filter(|(one, other): &(&(_, _), &(_, _))| one.1 != other.1)
        {
            for symbol in ((first.symbols & last.symbols) - [one, other].into_iter().collect()).iter() {
                let remove =
                    grid.seen_by(symbol, first.holders(grid, symbol).chain(last.holders(grid, symbol))).collect_vec();
                if remove.iter().filter(|&&lost| removed.insert(lost)).count() > 0 {
                    let sets = [first, middle, last].map(|set| set.squares(grid).collect_vec());
                    let truths = sets.iter().flatten().copied().map(Truth::Square).collect();
                    collector.offer(Deduction::removing(
                        SET_WING,
                        remove,
                        truths,
                        Pattern::SetWing { sets, links: [one, other] },
                    ));
                }
            }
        }
        if !collector.spend(10 * ends.len() * ends.len()) {
            return;
        }
    }
}

/// Visits each two sets that share several symbols, with each symbol that at most one of them can hold.
fn for_each_link(grid: &Grid, collector: &mut Collector, mut visit: impl FnMut(&mut Collector, [Set; 2], Symbol)) {
    let mut all = bivalue_sets(grid);
    (2..=MAX_GENERAL_SIZE).for_each(|size| all.extend(sets(grid, collector, size)));
    // A set is indexed by its first square with the symbol, since the other set must see at least that one.
    let mut by_square = vec![Vec::<Set>::new(); grid.filled.len()];
    for symbol in grid.network.symbols() {
        by_square.iter_mut().for_each(Vec::clear);
        for &set in all.iter().filter(|set| set.symbols.contains(symbol)) {
            let mut work = 8;
            for square in grid.common_peers(symbol, set.holders(grid, symbol)) {
                work += 4 * by_square[square.index()].len();
                for &other in &by_square[square.index()] {
                    if (set.symbols & other.symbols).single().is_none() && is_restricted(grid, [set, other], symbol) {
                        visit(collector, [set, other], symbol);
                    }
                }
            }
            set.holders(grid, symbol).take(1).for_each(|first| by_square[first.index()].push(set));
            if !collector.spend(work) {
                return;
            }
        }
    }
}

fn bivalue_sets(grid: &Grid) -> Vec<Set> {
    let squares = grid.empty_squares().filter(|&square| grid.at(square).len() == 2);
    let set = |square| {
        let member = grid.network.memberships(square).first()?;
        Some(Set { unit: member.unit, places: member.bit, symbols: grid.at(square) })
    };
    squares.filter_map(set).collect()
}

fn sets(grid: &Grid, collector: &mut Collector, size: usize) -> Vec<Set> {
    let mut sets = Vec::new();
    let mut choices = Choices::new();
    for (unit, &empty) in grid.empty_places.iter().enumerate() {
        let squares = &grid.network.units[unit].squares;
        let places = crate::bits::bits(empty);
        choices.refill(size + 1, places.map(|place| (1_u64 << place, grid.at(squares[place]).bits())));
        let work = for_each_choice(&choices.masks, size, size + 1, &mut |chosen, symbols| {
            if symbols.count_ones() as usize > size {
                sets.push(Set { unit, places: choices.chosen(chosen).sum(), symbols: SymbolSet::from_bits(symbols) });
            }
        });
        if !collector.spend(work) || sets.len() > MAX_SETS {
            break;
        }
    }
    sets
}

/// Whether at most one of the sets can hold the symbol. No square sees itself, so the sets do not overlap in it.
fn is_restricted(grid: &Grid, [one, other]: [Set; 2], symbol: Symbol) -> bool {
    other.holders(grid, symbol).all(|there| one.holders(grid, symbol).all(|here| grid.network.sees(here, there)))
}

fn join(grid: &Grid, collector: &mut Collector, kind: (Technique, Score), sets @ [one, other]: [Set; 2]) {
    let common = one.symbols & other.symbols;
    let restricted: SymbolSet = common.iter().filter(|&symbol| is_restricted(grid, sets, symbol)).take(2).collect();
    if restricted.is_empty() {
        return;
    }
    let is_double = restricted.single().is_none();
    let mut remove = Vec::new();
    for symbol in if is_double { restricted } else { common - restricted }.iter() {
        remove.extend(grid.seen_by(symbol, one.holders(grid, symbol).chain(other.holders(grid, symbol))));
    }
    // With two restricted symbols each set takes one of them, and so holds all the rest of its own.
    for set in sets.into_iter().filter(|_| is_double) {
        for symbol in (set.symbols - restricted).iter() {
            remove.extend(grid.seen_by(symbol, set.holders(grid, symbol)));
        }
    }
    if remove.is_empty() {
        return;
    }
    let sets = sets.map(|set| set.squares(grid).collect::<Vec<_>>());
    let has_pivot = sets[0].iter().filter(|&&square| grid.at(square).len() == 3).count() == 1 && !is_double;
    let kind = if kind == WINGS[0] && !has_pivot { (Technique::AlmostLockedSets, WINGS[1].1) } else { kind };
    let truths = sets.iter().flatten().copied().map(Truth::Square).collect();
    collector.offer(Deduction::removing(kind, remove, truths, Pattern::Sets { sets, restricted }));
}
