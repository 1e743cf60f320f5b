//! Locked candidates: whatever clashes with every place for a symbol in a unit is false.

use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::network::UnitShape;
use crate::logic::technique::Technique;
use crate::symbols::Symbol;

pub fn find(grid: &Grid, collector: &mut Collector) {
    let network = grid.network;
    let (exhausted_at, changed) = (collector.exhausted_at, grid.symbols_changed_since(collector.exhausted_at));
    for (index, unit) in network.full_units().filter(|&(index, _)| grid.unit_changed_at[index] > exhausted_at) {
        let symbols = grid.missing(index) & changed;
        for symbol in symbols.iter().filter(|&symbol| network.has_arcs || is_seen_from_outside(grid, index, symbol)) {
            let truth = Truth::Unit(index, symbol);
            let squares = grid.squares_for(index, symbol);
            let mut remove = grid.common_rivals(&Vec::from_iter(grid.members(truth)));
            if remove.is_empty() {
                continue;
            }
            let holds = |other: usize, square| network.memberships(square).iter().any(|member| member.unit == other);
            let is_within = |other, rival: &Candidate| rival.symbol == symbol && holds(other, rival.square);
            let first = squares.clone().take(1).flat_map(|square| network.memberships(square));
            let crossing = first.map(|member| member.unit).find(|&other| {
                squares.clone().all(|square| holds(other, square)) && remove.iter().any(|rival| is_within(other, rival))
            });
            let kind = if unit.shape == UnitShape::Region { Technique::Pointing } else { Technique::Claiming }.plain();
            collector.offer(match crossing.filter(|_| collector.wants(kind)) {
                Some(other) => {
                    remove.retain(|rival| is_within(other, rival));
                    Deduction::removing(kind, remove, vec![truth], Pattern::Subset(other))
                }
                None => Deduction::removing(Technique::CommonPeers.plain(), remove, vec![truth], Pattern::Plain),
            });
        }
    }
}

/// Whether some square that could take a symbol sees all its places in a unit. It must have a place there.
fn is_seen_from_outside(grid: &Grid, unit: usize, symbol: Symbol) -> bool {
    let (network, places) = (grid.network, grid.places(unit, symbol));
    // Few squares see both the first place and the last.
    let squares = &network.units[unit].squares;
    let (first, last) = (squares[places.trailing_zeros() as usize], squares[places.ilog2() as usize]);
    let mut words = grid.holders(symbol).iter().zip(network.member_words(unit)).enumerate();
    words.any(|(word, (holders, members))| {
        holders & !members & network.peer_word(first, word) & network.peer_word(last, word) != 0
    }) && grid.common_peers(symbol, grid.squares_for(unit, symbol)).next().is_some()
}
