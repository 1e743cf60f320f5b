//! Equal squares: whatever symbol one square holds, another unit has only one place for it.

use itertools::Itertools;

use super::argument::{Argument, Joint};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::technique::Technique;
use crate::symbols::SymbolSet;

pub fn find(grid: &Grid, collector: &mut Collector) {
    let network = grid.network;
    let is_on_board = |square: &Square| square.index() < network.domains.square_count();
    for square in grid.empty_squares().filter(is_on_board) {
        let held = grid.at(square);
        let arcs = network.arcs(square).iter().filter(|arc| !grid.is_filled(arc.other) && is_on_board(&arc.other));
        let copies =
            arcs.filter(|arc| held.iter().all(|symbol| arc.allows(symbol) == SymbolSet::only(symbol))).collect_vec();
        let squares = copies.iter().map(|arc| arc.other).chain([square]).sorted_unstable().dedup().collect_vec();
        for (index, unit) in network.full_units().filter(|(_, unit)| is_on_board(&unit.squares[0])) {
            let places = held.iter().map(|symbol| grid.places(index, symbol));
            if places.clone().any(|places| places == 0) {
                continue;
            }
            let places = unit.squares_at(places.fold(0, |all, places| all | places));
            let unseen = places.filter(|&place| squares.iter().all(|&each| !network.sees(each, place)));
            let Ok(twin) = unseen.exactly_one() else { continue };
            let shared = held & grid.at(twin);
            if squares.contains(&twin) || held == grid.at(twin) {
                continue;
            }
            let remove = [square, twin].into_iter().flat_map(|each| Candidate::each(each, grid.at(each) - shared));
            let truths =
                held.iter().map(|symbol| Truth::Unit(index, symbol)).chain(squares.iter().copied().map(Truth::Square));
            let conditions = copies.iter().map(|arc| arc.condition).unique().collect();
            let joint =
                Joint { conditions, units: vec![index], argument: Argument::Equal { squares: squares.clone(), twin } };
            let pattern = Pattern::Joint(joint.into());
            collector.offer(Deduction::removing(
                Technique::EqualSquares.plain(),
                remove.collect(),
                truths.collect(),
                pattern,
            ));
        }
        if !collector.spend(20 * network.units.len()) {
            return;
        }
    }
}
