//! Patterns that would give a second solution, in a puzzle known to have one.
//!
//! A pattern counts only where every constraint that touches it survives the swap. One of its extra candidates
//! must then hold, which is a truth like any other.

use itertools::Itertools;

use super::{Choices, for_each_choice};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Escape, Pattern};
use crate::logic::grid::Grid;
use crate::logic::score::Score;
use crate::logic::technique::Technique;
use crate::symbols::SymbolSet;

const MAX_LOOP: usize = 10;
const MAX_BUG_EXTRAS: usize = 6;

/// Rectangles and longer loops: squares that share two symbols, with none or two of them in every unit.
pub fn loops(grid: &Grid, collector: &mut Collector) {
    let mut search =
        Loop { grid, pair: SymbolSet::EMPTY, squares: Vec::new(), counts: vec![[0; 2]; grid.hidden_singles.len()] };
    for square in grid.empty_squares().filter(|&square| grid.at(square).len() == 2) {
        search.pair = grid.at(square);
        search.extend(square, 0, collector);
    }
}

struct Loop<'a> {
    grid: &'a Grid<'a>,
    pair: SymbolSet,
    squares: Vec<Square>,
    /// For each unit, how many of its squares in the loop would take the first symbol, and the second.
    counts: Vec<[u8; 2]>,
}

impl Loop<'_> {
    fn extend(&mut self, square: Square, side: usize, collector: &mut Collector) {
        let (grid, memberships) = (self.grid, self.grid.network.memberships(square));
        let fits =
            grid.network.is_swappable(square) && memberships.iter().all(|member| self.counts[member.unit][side] == 0);
        if !fits || self.squares.contains(&square) || !collector.spend(10) {
            return;
        }
        self.squares.push(square);
        memberships.iter().for_each(|member| self.counts[member.unit][side] += 1);
        if self.could_yield() {
            let units =
                self.squares.iter().flat_map(|&square| grid.network.memberships(square)).map(|member| member.unit);
            match units.clone().find(|&unit| self.counts[unit][0] != self.counts[unit][1]) {
                None => self.conclude(collector),
                Some(unit) if self.squares.len() < MAX_LOOP => {
                    let places = self.pair.iter().fold(u64::MAX, |places, symbol| places & grid.places(unit, symbol));
                    for next in grid.network.units[unit].squares_at(places) {
                        // Each loop is found once, from the first of its squares that has no extras.
                        if next > self.squares[0] || grid.at(next) != self.pair {
                            self.extend(next, usize::from(self.counts[unit][0]), collector);
                        }
                    }
                }
                Some(_) => {}
            }
        }
        memberships.iter().for_each(|member| self.counts[member.unit][side] -= 1);
        self.squares.pop();
    }

    /// Extras in more than two squares are of use only if all are one symbol.
    fn could_yield(&self) -> bool {
        let extras = self.squares.iter().map(|&square| self.grid.at(square) - self.pair).filter(|set| !set.is_empty());
        extras.clone().count() <= 2 || extras.fold(SymbolSet::EMPTY, |all, set| all | set).single().is_some()
    }

    fn conclude(&self, collector: &mut Collector) {
        let kind = match self.squares.len() {
            ..=4 => Technique::UniqueRectangle.plain(),
            length => (Technique::UniqueLoop, Technique::UniqueLoop.floor().plus((length - 6) / 2)),
        };
        let extras = |&square: &Square| Candidate::each(square, self.grid.at(square) - self.pair);
        let mut squares = self.squares.clone();
        squares.sort_unstable();
        offer_removals(self.grid, collector, kind, &squares, squares.iter().flat_map(extras).collect());
    }
}

/// A bivalue universal grave: two candidates in every empty square, and two places for each in every unit.
pub fn bug(grid: &Grid, collector: &mut Collector) {
    let network = grid.network;
    let surplus: usize = grid.empty_squares().map(|square| grid.at(square).len().abs_diff(2)).sum();
    if surplus > MAX_BUG_EXTRAS || !grid.empty_squares().all(|square| network.is_swappable(square)) {
        return;
    }
    let is_extra = |&Candidate { square, symbol }: &Candidate| {
        let is_crowded = |unit| grid.places(unit, symbol).count_ones() != 2;
        grid.at(square).len() > 2 && network.memberships(square).iter().all(|member| is_crowded(member.unit))
    };
    let extras: Vec<Candidate> = grid.all().into_iter().filter(is_extra).collect();
    let mut grave = grid.clone();
    extras.iter().for_each(|&extra| grave.remove(extra));
    let is_grave = grave.empty_squares().all(|square| grave.at(square).len() == 2)
        && grave.places.iter().all(|places| matches!(places.count_ones(), 0 | 2));
    if is_grave {
        let kind = (Technique::Bug, Technique::Bug.floor().plus(usize::from(extras.len() > 1)));
        offer_removals(grid, collector, kind, &grid.empty_squares().collect::<Vec<_>>(), extras);
    }
}

/// Offers what follows from the fact that one of the `extras` holds.
fn offer_removals(
    grid: &Grid,
    collector: &mut Collector,
    kind: (Technique, Score),
    squares: &[Square],
    extras: Vec<Candidate>,
) {
    let mut roof: Vec<Square> = extras.iter().map(|extra| extra.square).collect();
    roof.dedup();
    let Some(&first) = roof.first() else { return };
    let mut offer = |tenths: usize, remove: Vec<Candidate>, more: Vec<Truth>, escape: Escape| {
        if !remove.is_empty() {
            let truths = squares.iter().copied().map(Truth::Square).chain(more).collect();
            let pattern = Pattern::Deadly { squares: squares.to_vec(), extras: extras.clone(), escape };
            collector.offer(Deduction::removing((kind.0, kind.1.plus(tenths)), remove, truths, pattern));
        }
    };
    let mut rivals = grid.common_rivals(&extras);
    rivals.retain(|rival| roof.len() > 1 || rival.square == first);
    offer(0, rivals, Vec::new(), Escape::Direct);

    let symbols: SymbolSet = extras.iter().map(|extra| extra.symbol).collect();
    let units = grid.network.memberships(first).iter().map(|member| (member.unit, &grid.network.units[member.unit]));
    for (index, unit) in units.filter(|(_, unit)| roof.len() > 1 && roof.iter().all(|top| unit.squares.contains(top))) {
        for symbol in (grid.at(first) - symbols).iter().filter(|_| unit.is_full && roof.len() == 2) {
            if grid.squares_for(index, symbol).all(|square| roof.contains(&square)) {
                let all = roof.iter().flat_map(|&square| Candidate::each(square, grid.at(square)));
                let remove = all.filter(|candidate| candidate.symbol != symbol && !extras.contains(candidate));
                offer(0, remove.collect(), vec![Truth::Unit(index, symbol)], Escape::Conjugate(index, symbol));
            }
        }
        let others = unit.squares_at(grid.empty_places[index]).filter(|square| !roof.contains(square));
        let mut choices = Choices::new();
        for partners in 1..=3 {
            choices.refill(partners + 1, others.clone().map(|square| (square, (grid.at(square) | symbols).bits())));
            for_each_choice(&choices.masks, partners, partners + 1, &mut |chosen, locked| {
                let subset: Vec<Square> = choices.chosen(chosen).collect();
                let rest = others.clone().filter(|square| !subset.contains(square));
                let remove =
                    rest.flat_map(|square| Candidate::each(square, grid.at(square) & SymbolSet::from_bits(locked)));
                let more = subset.iter().copied().map(Truth::Square).collect();
                offer(partners, remove.collect(), more, Escape::Subset(index, subset.clone()));
            });
        }
    }
}

pub const HIDDEN_RECTANGLE: (Technique, Score) = (Technique::UniqueRectangle, Score(48));

/// A rectangle with one corner of two candidates. If one of the two fits only in the rectangle in both units of the opposite
/// corner, that corner cannot hold the other.
pub fn hidden_rectangles(grid: &Grid, collector: &mut Collector) {
    let network = grid.network;
    for corner in grid.empty_squares().filter(|&square| grid.at(square).len() == 2) {
        let pair = grid.at(corner);
        let fits = |&square: &Square| network.is_swappable(square) && (pair - grid.at(square)).is_empty();
        for (opposite, symbol) in grid.empty_squares().filter(fits).cartesian_product(pair.iter().collect_vec()) {
            let units =
                network.memberships(opposite).iter().map(|member| member.unit).filter(|&unit| network.is_full(unit));
            let sides = units.filter_map(|unit| {
                Some((unit, grid.squares_for(unit, symbol).filter(|&side| side != opposite).exactly_one().ok()?))
            });
            for (one, other) in sides.collect_vec().into_iter().tuple_combinations() {
                let ring = [corner, one.1, opposite, other.1];
                // Each unit must keep its symbols when the two diagonals swap theirs.
                let units = |diagonal: [Square; 2]| {
                    diagonal
                        .iter()
                        .flat_map(|&each| network.memberships(each))
                        .map(|member| member.unit)
                        .sorted()
                        .collect_vec()
                };
                if ring.iter().all(fits)
                    && ring.iter().all_unique()
                    && units([corner, opposite]) == units([one.1, other.1])
                {
                    let squares = ring.into_iter().sorted_unstable().collect_vec();
                    let extras =
                        squares.iter().flat_map(|&square| Candidate::each(square, grid.at(square) - pair)).collect();
                    let truths = vec![Truth::Square(corner), Truth::Unit(one.0, symbol), Truth::Unit(other.0, symbol)];
                    let remove = Candidate::each(opposite, pair - SymbolSet::only(symbol)).collect();
                    let pattern = Pattern::Deadly { squares, extras, escape: Escape::Hidden([one.0, other.0], symbol) };
                    collector.offer(Deduction::removing(HIDDEN_RECTANGLE, remove, truths, pattern));
                }
            }
        }
        if !collector.spend(20 * grid.empty_count) {
            return;
        }
    }
}
