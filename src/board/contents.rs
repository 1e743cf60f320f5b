//! What a player can put in a square.

use super::colour::{ColourSet, MarkColours};
use crate::symbols::{Symbol, SymbolSet};

/// The rows down and columns right to the later squares that a pen line can go to.
pub const PEN_LINES: [(isize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];
/// The same for the sides that it can go along: top, right, bottom and left.
pub const PEN_SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// It hides the marks, and erasing it shows them again.
    pub value: Option<Symbol>,
    /// The symbols that the square could hold.
    pub centre: SymbolSet,
    /// The symbols that have few other places.
    pub corner: SymbolSet,
    /// A symbol has one colour, whichever kind of mark it is.
    pub mark_colours: MarkColours,
    pub colours: ColourSet,
    /// The strokes of the pen: a bit for each of [`PEN_LINES`], and then for each of [`PEN_SIDES`].
    pub lines: u8,
}

impl Contents {
    /// The marks of both kinds.
    pub fn marks(self) -> SymbolSet {
        self.centre | self.corner
    }

    pub fn unmark(&mut self, symbols: SymbolSet) {
        self.centre -= symbols;
        self.corner -= symbols;
    }

    /// Without the colours of marks that have gone.
    pub fn tidied(mut self) -> Self {
        self.mark_colours.set(self.mark_colours.symbols() - self.marks(), None);
        self
    }
}
