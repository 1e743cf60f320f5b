//! Truths with one candidate left.

use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::grid::{Grid, is_single};
use crate::logic::network::UnitShape;
use crate::logic::score::Score;
use crate::logic::technique::{Repertoire, Technique};

const LAST: (Technique, Score) = Technique::LastInUnit.plain();
pub const IN_REGION: (Technique, Score) = Technique::HiddenSingle.plain();
/// A naked single is easy to see once its square has pencil marks, so it scores less than `NAKED`.
const PENCILLED: (Technique, Score) = Technique::NakedSingle.plain();
pub const IN_LINE: (Technique, Score) = (Technique::HiddenSingle, Score(15));
pub const NAKED: (Technique, Score) = (Technique::NakedSingle, Score(23));

/// A single, before it is made a step.
#[derive(Clone, Copy)]
pub struct Single {
    pub kind: (Technique, Score),
    pub truth: Truth,
    pub candidate: Candidate,
}

impl Single {
    pub fn step(self) -> Deduction {
        let (technique, difficulty) = self.kind;
        let (place, truths) = (Some(self.candidate), vec![self.truth]);
        Deduction { technique, difficulty, place, remove: Vec::new(), truths, pattern: Pattern::Plain }
    }
}

/// The singles of one position, the easiest for each square that has one.
pub struct Singles {
    pub found: Vec<Single>,
    /// For each square, its place in `found` if it is there.
    entries: Vec<usize>,
}

impl Singles {
    pub fn new(grid: &Grid) -> Self {
        Self { found: Vec::with_capacity(32), entries: vec![0; grid.filled.len()] }
    }

    pub fn scan(&mut self, grid: &Grid, repertoire: Repertoire) {
        self.found.clear();
        let allows = |kind: (Technique, Score)| repertoire.allows(kind.0, kind.1);
        for (index, unit) in grid.network.full_units().filter(|&(index, _)| !grid.hidden_singles[index].is_empty()) {
            let kind = match unit.shape {
                _ if is_single(grid.empty_places[index]) && allows(LAST) => LAST,
                UnitShape::Region => IN_REGION,
                _ => IN_LINE,
            };
            for symbol in grid.hidden_singles[index].iter().filter(|_| allows(kind)) {
                let square = unit.squares[grid.places(index, symbol).trailing_zeros() as usize];
                self.add(Single { kind, truth: Truth::Unit(index, symbol), candidate: Candidate::new(square, symbol) });
            }
        }
        for &square in &grid.naked {
            let kind =
                if grid.pencilled[square.index()] || !grid.network.is_scannable(square) { PENCILLED } else { NAKED };
            if let Some(symbol) = grid.at(square).lowest().filter(|_| allows(kind)) {
                self.add(Single { kind, truth: Truth::Square(square), candidate: Candidate::new(square, symbol) });
            }
        }
    }

    fn add(&mut self, single: Single) {
        let entry = &mut self.entries[single.candidate.square.index()];
        match self.found.get_mut(*entry).filter(|known| known.candidate.square == single.candidate.square) {
            Some(known) if single.kind.1 < known.kind.1 => *known = single,
            Some(_) => {}
            None => {
                *entry = self.found.len();
                self.found.push(single);
            }
        }
    }

    /// The first of the easiest.
    pub fn easiest(&self) -> Option<Single> {
        self.found.iter().copied().min_by_key(|single| single.kind.1)
    }
}

pub fn is_any_ready(grid: &Grid) -> bool {
    !grid.naked.is_empty() || grid.network.full_units().any(|(index, _)| !grid.hidden_singles[index].is_empty())
}
