//! Squares and symbols are plain numbers, which may have come from another puzzle or from damaged text.

use super::mistakes::Solutions;
use crate::layout::{Layout, Square};
use crate::logic::{Candidate, Step};
use crate::symbols::{Symbol, SymbolSet};

pub trait InBounds {
    /// Whether the board and its layers have every square and symbol that this names.
    fn is_in(&self, layout: &Layout) -> bool;
}

/// Symbols, which mean something only in a given square.
pub trait Held {
    /// Whether the answer has this square, and the square has every symbol that this names.
    fn fits(&self, square: Square, layout: &Layout) -> bool;
}

impl Held for Option<Symbol> {
    fn fits(&self, square: Square, layout: &Layout) -> bool {
        square.is_in(layout) && self.is_none_or(|symbol| symbol.index() < layout.symbols_of(square).count())
    }
}

impl Held for Symbol {
    fn fits(&self, square: Square, layout: &Layout) -> bool {
        Some(*self).fits(square, layout)
    }
}

impl Held for SymbolSet {
    fn fits(&self, square: Square, layout: &Layout) -> bool {
        self.highest().fits(square, layout)
    }
}

impl InBounds for Square {
    fn is_in(&self, layout: &Layout) -> bool {
        self.index() < layout.answer_count()
    }
}

impl InBounds for Candidate {
    fn is_in(&self, layout: &Layout) -> bool {
        self.symbol.fits(self.square, layout)
    }
}

impl InBounds for Box<Step> {
    fn is_in(&self, layout: &Layout) -> bool {
        let linked = self.links.iter().flat_map(|link| [&link.from, &link.to]);
        let mut lists = [&self.also_placed, &self.remove, &self.cleared, &self.pattern].into_iter().chain(linked);
        let mut areas = [&self.squares, &self.area].into_iter().chain(self.uses.iter().map(|premise| &premise.squares));
        let has_blockers = self.blockers.iter().all(|each| each.placed.is_in(layout) && each.blocked.is_in(layout));
        has_blockers
            && self.place.is_in(layout)
            && lists.all(|list| list.is_in(layout))
            && areas.all(|area| area.is_in(layout))
    }
}

impl<T: InBounds> InBounds for Option<T> {
    fn is_in(&self, layout: &Layout) -> bool {
        self.iter().all(|item| item.is_in(layout))
    }
}

impl<T: InBounds> InBounds for [T] {
    fn is_in(&self, layout: &Layout) -> bool {
        self.iter().all(|item| item.is_in(layout))
    }
}

impl InBounds for Solutions {
    fn is_in(&self, layout: &Layout) -> bool {
        if let Self::One(solution) = self { fills(solution, layout) } else { true }
    }
}

/// Whether there is an item for each unknown of the answer, and each fits its own.
pub fn fills(items: &[impl Held], layout: &Layout) -> bool {
    items.len() == layout.answer_count() && layout.answer().zip(items).all(|(square, item)| item.fits(square, layout))
}
