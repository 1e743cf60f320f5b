//! The values that a drawing shows.

use super::Author;
use crate::layout::{JOINED, Layout, Square};
use crate::symbols::Symbol;

/// What is known of the squares and layers.
#[derive(Clone, Copy, Default)]
pub struct Filling<'a> {
    /// It may stop short, and the rest is blank.
    pub values: &'a [Option<Symbol>],
    /// Those of the values that the puzzle came with. It may stop short too.
    pub givens: &'a [Option<Symbol>],
    /// Whether a value that draws nothing keeps its sign when its whole layer is known, as it must while it can change.
    pub is_in_play: bool,
}

impl Filling<'_> {
    pub fn get(&self, square: Square) -> Option<Symbol> {
        self.values.get(square.index()).copied().flatten()
    }

    pub(super) fn author(&self, square: Square) -> Author {
        if self.givens.get(square.index()).is_some_and(Option::is_some) { Author::Setter } else { Author::Player }
    }

    /// Whether a square that shows nothing could be taken for undecided.
    pub(super) fn is_open(&self, mut squares: impl Iterator<Item = Square>) -> bool {
        self.is_in_play || squares.any(|square| self.get(square).is_none())
    }
}

/// The neighbours that are known to share a region, unless the borders alone tell that.
pub fn joins<'a>(layout: &'a Layout, filling: Filling<'a>) -> impl Iterator<Item = [Square; 2]> + 'a {
    let borders = layout.borders().filter(|(layer, _)| filling.is_open(layer.squares()));
    let borders = borders.into_iter().flat_map(|(layer, pairs)| layer.squares().zip(pairs));
    borders.filter(move |&(border, _)| filling.get(border) == Some(JOINED)).map(|(_, &pair)| pair)
}
