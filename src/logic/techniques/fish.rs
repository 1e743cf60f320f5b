//! Fish: disjoint base sets (truths) of one symbol that as many cover sets contain, except for any fins.
//!
//! Rows and columns only suggest the covers. That a cover's squares see each other, and that the bases share no
//! candidate, is checked on the network.

use super::{Choices, for_each_choice};
use crate::bits::bits;
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::network::UnitShape;
use crate::logic::score::Score;
use crate::logic::technique::Technique;
use crate::symbols::Symbol;

/// By size, from 2.
pub const PLAIN: [(Technique, Score); 3] =
    [Technique::XWing.plain(), Technique::Swordfish.plain(), Technique::Jellyfish.plain()];
pub const FINNED: [(Technique, Score); 3] =
    [Technique::FinnedXWing.plain(), Technique::FinnedSwordfish.plain(), Technique::FinnedJellyfish.plain()];
const MAX_FIN_LINES: usize = 2;

pub fn find(grid: &Grid, collector: &mut Collector, size: usize, finned: bool) {
    let network = grid.network;
    let kind = if finned { FINNED[size - 2] } else { PLAIN[size - 2] };
    let spread = size + if finned { MAX_FIN_LINES } else { 0 };
    let mut choices = Choices::new();
    let mut body = Vec::new();
    for symbol in grid.symbols_changed_since(collector.exhausted_at).iter() {
        for (shape, units) in [(UnitShape::Row, &network.rows), (UnitShape::Column, &network.columns)] {
            let line = |square| network.crossing_line(square, shape);
            let lines = |unit| grid.squares_for(unit, symbol).fold(0, |lines, square| lines | line(square));
            choices.refill(spread, units.iter().map(|&unit| (unit, lines(unit))));
            // With no further unit in need of the symbol, there is nothing to remove.
            if choices.items.len() < size + usize::from(spread >= network.symbol_count) {
                continue;
            }
            let work = for_each_choice(&choices.masks, size, spread, &mut |chosen, lines| {
                let fin_count = (lines.count_ones() as usize).saturating_sub(size);
                if finned != (fin_count > 0) {
                    return;
                }
                body.clear();
                for unit in choices.chosen(chosen) {
                    body.extend(grid.squares_for(unit, symbol).map(|square| (square, line(square))));
                }
                let fish = Fish { grid, symbol, body: &body, lines };
                for fin_lines in fish.promising_fins(fin_count) {
                    if let Some((remove, pattern)) = fish.removals(lines & !fin_lines) {
                        let truths = choices.chosen(chosen).map(|unit| Truth::Unit(unit, symbol)).collect();
                        collector.offer(Deduction::removing(kind, remove, truths, pattern));
                    }
                }
            });
            if !collector.spend(work * 8) {
                return;
            }
        }
    }
}

struct Fish<'a> {
    grid: &'a Grid<'a>,
    symbol: Symbol,
    /// The squares of the truths, each with the bit of the line that crosses there.
    body: &'a [(Square, u64)],
    lines: u64,
}

impl Fish<'_> {
    fn on(&self, lines: u64) -> impl Iterator<Item = Square> + Clone {
        self.body.iter().filter(move |&&(_, line)| line & lines != 0).map(|&(square, _)| square)
    }

    /// The choices of so many lines for the fins that leave some candidate seeing all of them and all of a cover.
    fn promising_fins(&self, count: usize) -> Vec<u64> {
        let mut choices = Vec::new();
        for (word, &holders) in self.grid.holders(self.symbol).iter().enumerate() {
            let mut seeing = [(0, 0); PLAIN.len() + 1 + MAX_FIN_LINES];
            let mut line_count = 0;
            for line in bits(self.lines) {
                let common =
                    self.on(1 << line).fold(holders, |all, square| all & self.grid.network.peer_word(square, word));
                seeing[line_count] = (1_u64 << line, common);
                line_count += usize::from(common != 0);
            }
            let seeing = &seeing[..line_count];
            for (index, &(one, first)) in seeing.iter().enumerate() {
                if count == 0 {
                    choices.push(0);
                }
                // Any of the lines that one candidate sees may be the cover, and the others the fins.
                for (place, &(other, second)) in
                    seeing[..index].iter().enumerate().filter(|(_, seen)| seen.1 & first != 0)
                {
                    let thirds = seeing[..place].iter().filter(|third| count == 2 && third.1 & first & second != 0);
                    thirds.for_each(|&(third, _)| choices.extend([one | other, one | third, other | third]));
                    choices.extend([one, other].into_iter().filter(|_| count == 1));
                }
            }
        }
        choices.sort_unstable();
        choices.dedup();
        choices
    }

    /// Unless a fin holds, each cover holds the symbol within the body.
    fn removals(&self, cover_lines: u64) -> Option<(Vec<Candidate>, Pattern)> {
        let Self { grid, symbol, .. } = *self;
        let is_outside = |square| self.body.iter().all(|&(member, _)| member != square);
        let mut remove = Vec::new();
        for rival in grid.seen_by(symbol, self.on(!cover_lines)).filter(|rival| is_outside(rival.square)) {
            let sees_cover = |line: usize| self.on(1 << line).all(|square| grid.network.sees(rival.square, square));
            remove.extend(bits(cover_lines).any(sees_cover).then_some(rival));
        }
        if remove.is_empty() {
            return None;
        }
        let covers: Vec<Vec<Square>> = bits(cover_lines).map(|line| self.on(1 << line).collect()).collect();
        // No square sees itself, so this also refuses truths that overlap under a cover.
        let is_link = |cover: &Vec<Square>| grid.network.all_see_each_other(cover);
        let fins = self.on(!cover_lines).collect();
        covers.iter().all(is_link).then_some((remove, Pattern::Fish { symbol, covers, fins }))
    }
}
