//! Truths with one candidate left.

use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::grid::{Candidate, Grid, Truth, is_single};
use crate::logic::network::Shape;
use crate::logic::score::Score;
use crate::logic::technique::{Repertoire, Technique};

const LAST: (Technique, Score) = (Technique::LastInUnit, Score(10));
const IN_REGION: (Technique, Score) = (Technique::HiddenSingle, Score(12));
/// A naked single is hard to find only because nothing draws the eye to its square.
const NOTED: (Technique, Score) = (Technique::NakedSingle, Score(12));
pub const IN_LINE: (Technique, Score) = (Technique::HiddenSingle, Score(15));
pub const NAKED: (Technique, Score) = (Technique::NakedSingle, Score(23));

/// Finds singles, and counts the squares that they offer.
pub struct Singles {
    /// The last scan that counted each square.
    counted_in: Vec<u32>,
    scan: u32,
}

impl Singles {
    pub fn new(grid: &Grid) -> Self {
        Self { counted_in: vec![0; grid.filled.len()], scan: 0 }
    }

    /// The first of the easiest singles, and how many squares a player who scans for places could fill.
    pub fn easiest(&mut self, grid: &Grid, repertoire: Repertoire) -> Option<(Deduction, usize)> {
        self.scan += 1;
        let mut on_offer = 0;
        let mut best: Option<((Technique, Score), Truth, Candidate)> = None;
        let mut consider = |kind: (Technique, Score), truth, candidate: Candidate| {
            if kind != NAKED {
                let counted_in = &mut self.counted_in[candidate.square.index()];
                on_offer += usize::from(std::mem::replace(counted_in, self.scan) != self.scan);
            }
            if best.is_none_or(|(known, ..)| kind.1 < known.1) && repertoire.allows(kind.0, kind.1) {
                best = Some((kind, truth, candidate));
            }
        };
        for (index, unit) in grid.network.full_units() {
            for symbol in grid.cornered[index].iter() {
                let kind = match unit.shape {
                    _ if is_single(grid.empty_seats[index]) && repertoire.allows(LAST.0, LAST.1) => LAST,
                    Shape::Region => IN_REGION,
                    _ => IN_LINE,
                };
                let square = unit.squares[grid.places(index, symbol).trailing_zeros() as usize];
                consider(kind, Truth::Unit(index, symbol), Candidate::new(square, symbol));
            }
        }
        for &square in &grid.naked {
            let is_plain = grid.noted[square.index()] || !grid.network.is_scannable(square);
            let candidate = Candidate::new(square, grid.at(square).lowest()?);
            consider(if is_plain { NOTED } else { NAKED }, Truth::Square(square), candidate);
        }
        let ((technique, difficulty), truth, candidate) = best?;
        let (place, remove, truths) = (Some(candidate), Vec::new(), vec![truth]);
        Some((Deduction { technique, difficulty, place, remove, truths, pattern: Pattern::Plain }, on_offer))
    }
}

pub fn is_any_ready(grid: &Grid) -> bool {
    !grid.naked.is_empty() || grid.network.full_units().any(|(index, _)| !grid.cornered[index].is_empty())
}
