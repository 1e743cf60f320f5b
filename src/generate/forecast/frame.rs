//! The facts about a board that every forecast on it uses.

use std::ops::Range;

use crate::layout::{Square, SquareMask};
use crate::logic::Level;
use crate::symbols::SymbolSet;

/// The two levels that it can predict. Lower ones depend on a player's effort, which it does not model.
pub(super) const EASIER: Level = Level::ALL[2];
pub(super) const HARDER: Level = Level::ALL[3];

/// What is known of a board before it has cages.
pub struct Forecast {
    pub(super) symbols: SymbolSet,
    pub(super) squares: SquareMask,
    pub(super) peers: Vec<SquareMask>,
    pub(super) full_units: Vec<(SquareMask, Vec<Square>)>,
    pub(super) regions: Vec<Region>,
}

/// Adjacent full units, whose known total gives the sums of their innies and outies.
pub(super) struct Region {
    pub(super) units: Range<usize>,
    /// The most of those that may be empty, for a step of the easier level and of the harder.
    pub(super) most_empty: [usize; 2],
}
