//! Naked and hidden subsets: some truths of one unit that use up as many of its symbols, or squares.

use super::{Choices, for_each_choice};
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::{Grid, is_single};
use crate::logic::score::Score;
use crate::logic::technique::Technique;
use crate::symbols::SymbolSet;

/// By size, from 2.
pub const NAKED: [(Technique, Score); 3] =
    [Technique::NakedPair.plain(), Technique::NakedTriple.plain(), Technique::NakedQuad.plain()];
pub const HIDDEN: [(Technique, Score); 3] =
    [(Technique::HiddenPair, Score(34)), (Technique::HiddenTriple, Score(40)), Technique::HiddenQuad.plain()];
/// A hidden pair or triple that at once leaves another symbol one place in the unit needs no pencil marks.
pub const DIRECT: [(Technique, Score); 2] = [Technique::HiddenPair.plain(), Technique::HiddenTriple.plain()];

pub fn naked(grid: &Grid, collector: &mut Collector, size: usize) {
    let mut choices = Choices::new();
    for (index, unit) in grid.network.units.iter().enumerate() {
        let empty = grid.empty_places[index];
        if grid.unit_changed_at[index] <= collector.exhausted_at
            || (empty.count_ones() as usize) < size + usize::from(unit.is_full)
        {
            continue;
        }
        choices.refill(size, unit.squares_at(empty).map(|square| (square, grid.at(square).bits())));
        let work = for_each_choice(&choices.masks, size, size, &mut |chosen, symbols| {
            let squares = choices.chosen(chosen);
            let mut remove = Vec::new();
            for symbol in SymbolSet::from_bits(symbols).iter() {
                remove.extend(grid.seen_by(symbol, squares.clone().filter(|&square| grid.at(square).contains(symbol))));
            }
            // Removals outside the unit are harder to see, and locked candidates find them anyway.
            if unit.is_full {
                remove.retain(|rival| unit.squares.contains(&rival.square));
            }
            if !remove.is_empty() {
                let truths = squares.map(Truth::Square).collect();
                collector.offer(Deduction::removing(NAKED[size - 2], remove, truths, Pattern::Subset(index)));
            }
        });
        if !collector.spend(work) {
            return;
        }
    }
}

pub fn hidden(grid: &Grid, collector: &mut Collector, size: usize, only_direct: bool) {
    let mut choices = Choices::new();
    for (index, unit) in grid.network.full_units() {
        if grid.unit_changed_at[index] <= collector.exhausted_at
            || grid.empty_places[index].count_ones() as usize <= size
        {
            continue;
        }
        choices.refill(size, grid.missing(index).iter().map(|symbol| (symbol, grid.places(index, symbol))));
        let work = for_each_choice(&choices.masks, size, size, &mut |chosen, places| {
            let symbols: SymbolSet = choices.chosen(chosen).collect();
            let others = unit.squares_at(places).fold(SymbolSet::EMPTY, |all, square| all | grid.at(square)) - symbols;
            let is_direct = others.iter().any(|other| is_single(grid.places(index, other) & !places));
            if others.is_empty() || (only_direct && !is_direct) {
                return;
            }
            let kind = if only_direct { DIRECT[size - 2] } else { HIDDEN[size - 2] };
            let remove = unit.squares_at(places).flat_map(|square| Candidate::each(square, grid.at(square) - symbols));
            let truths = symbols.iter().map(|symbol| Truth::Unit(index, symbol)).collect();
            collector.offer(Deduction::removing(kind, remove.collect(), truths, Pattern::Subset(index)));
        });
        if !collector.spend(work) {
            return;
        }
    }
}
