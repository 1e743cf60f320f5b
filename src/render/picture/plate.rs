//! A puzzle's board and its rules in words, for a program that rules the squares and writes in them itself.

use super::board::Artwork;
use super::drawing::{Drawing, Item};
use super::wording;
use crate::puzzle::Puzzle;

/// Its lengths are in squares, from the board's top left.
pub struct Plate {
    /// What lies under the fine lines between squares, and what lies over them.
    pub under: Vec<Item>,
    pub over: Vec<Item>,
    pub rules: String,
}

impl Plate {
    pub fn new(puzzle: &Puzzle) -> Self {
        let variant = puzzle.variant();
        let board = Artwork::of(variant, true);
        let alphabet = wording::alphabet(&board.symbol_names(|_| true));
        let rules = wording::for_puzzle(puzzle, &wording::rules(variant, &board.legend, true));
        let mut layers = puzzle.givens().to_vec();
        layers[..variant.layout().square_count()].fill(None);
        let items = &board.drawing.items;
        let (tints, marks) = items[..board.grid.start].split_at(board.tint_count);
        let mut over = Drawing::default();
        over.items.extend_from_slice(&items[board.grid.end..]);
        board.overlay(&mut over, &layers, &layers);
        let under = [tints, &board.underlay(&layers).items, marks].concat();
        Self { under, over: over.items, rules: rules.replace(wording::SYMBOLS, &alphabet) }
    }
}
