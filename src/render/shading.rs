//! What a picture of a step shades, on paper and on any screen.

use itertools::Itertools;

use crate::layout::{Layout, Square};
use crate::logic::Step;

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

/// The squares of the board under some unknowns, which may have come from another puzzle.
pub fn under(layout: &Layout, unknowns: &[Square]) -> Vec<Square> {
    let known = unknowns.iter().filter(|unknown| unknown.index() < layout.answer_count());
    known.flat_map(|&unknown| layout.squares_under(unknown)).sorted_unstable().dedup().collect()
}
