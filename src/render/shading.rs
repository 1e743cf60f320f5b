//! What a picture of a step shades and writes, on paper and on any screen.

use itertools::Itertools;

use crate::layout::{Layout, Square};
use crate::logic::{Candidate, Step};
use crate::marks::ValueLooks;
use crate::symbols::Symbol;

/// With more units than this, shading them would hide the few squares that matter.
const MAX_SHADED_UNITS: usize = 4;

/// Squares of the board. What covers most of it is left out, since shading that would point at nothing.
pub struct Shading {
    /// The units that the step is about.
    pub units: Vec<Vec<Square>>,
    /// Its clues. If it has none, the squares to look at.
    pub focus: Vec<Square>,
}

impl Shading {
    pub fn of(step: &Step, layout: &Layout) -> Self {
        let central = step.uses.iter().filter(|premise| premise.is_central);
        let (mut units, clues): (Vec<_>, Vec<_>) = central.partition(|premise| premise.is_unit);
        if units.len() > MAX_SHADED_UNITS {
            units.clear();
        }
        let is_local = |squares: &Vec<Square>| !squares.is_empty() && 2 * squares.len() <= layout.square_count();
        let [units, mut clues] = [units, clues]
            .map(|all| all.iter().map(|premise| under(layout, &premise.squares)).filter(is_local).collect_vec());
        let looked_at = under(layout, &step.squares);
        if clues.is_empty() && !units.iter().any(|unit| unit.iter().all(|square| looked_at.contains(square))) {
            clues.extend(Some(looked_at).filter(is_local));
        }
        Self { units, focus: under(layout, &clues.concat()) }
    }
}

impl Step {
    /// The values that it has a player write. Where two drawn symbols leave no use for marks, ruling out one writes
    /// the other.
    pub(crate) fn written(&self, layout: &Layout, looks: &ValueLooks) -> Vec<Candidate> {
        let has_two = looks.board.is_pictured() && layout.symbols().count() == 2;
        let lost = self.remove.iter().filter(|lost| has_two && lost.square.index() < layout.square_count());
        let others = lost.map(|lost| Candidate::new(lost.square, Symbol::new(usize::from(lost.symbol.index() == 0))));
        self.placed().chain(others).unique_by(|each| each.square).collect()
    }
}

/// The squares of the board under some unknowns, which may have come from another puzzle.
pub fn under(layout: &Layout, unknowns: &[Square]) -> Vec<Square> {
    let known = unknowns.iter().filter(|unknown| unknown.index() < layout.answer_count());
    known.flat_map(|&unknown| layout.squares_under(unknown)).sorted_unstable().dedup().collect()
}
