//! Squares and symbols are plain numbers, which may have come from another puzzle or from damaged text.

use super::mistakes::Solutions;
use crate::layout::{Layout, Square};
use crate::logic::Candidate;
use crate::symbols::{Symbol, SymbolSet};

pub trait InBounds {
    /// Whether the board has every square and symbol that this names.
    fn is_in(&self, layout: &Layout) -> bool;
}

impl InBounds for Square {
    fn is_in(&self, layout: &Layout) -> bool {
        self.index() < layout.square_count()
    }
}

impl InBounds for Symbol {
    fn is_in(&self, layout: &Layout) -> bool {
        self.index() < layout.symbols().count()
    }
}

impl InBounds for SymbolSet {
    fn is_in(&self, layout: &Layout) -> bool {
        self.highest().is_in(layout)
    }
}

impl InBounds for Candidate {
    fn is_in(&self, layout: &Layout) -> bool {
        self.square.is_in(layout) && self.symbol.is_in(layout)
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

/// Whether there is an item for each square, and each is in bounds.
pub fn fills(items: &[impl InBounds], layout: &Layout) -> bool {
    items.len() == layout.square_count() && items.is_in(layout)
}
