//! The room that clues take in the picture, so that they keep clear of each other.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::layout::{Layout, Square, SquareSet};
use crate::marks::{Mark, Stroke};

/// Room in the picture that only one clue can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spot {
    Outline(Square),
    /// For a line or a shape.
    Middle(Square),
    /// The earlier square first.
    Edge([Square; 2]),
    /// The top left corner of a position.
    Corner(usize, usize),
    /// A position off the board.
    Outside(isize, isize),
}

impl Spot {
    /// The corner that a diagonal step passes through.
    pub(super) fn crossed(layout: &Layout, from: Square, to: Square) -> Option<Self> {
        let (from, to) = (layout.position(from), layout.position(to));
        (from.row != to.row && from.column != to.column)
            .then(|| Self::Corner(from.row.max(to.row), from.column.max(to.column)))
    }

    /// The room that a mark takes.
    pub(super) fn of(mark: &Mark, layout: &Layout) -> Vec<Self> {
        match mark {
            Mark::Region(_) | Mark::Shade(_) | Mark::Path { stroke: Stroke::Dashed, .. } => Vec::new(),
            Mark::Outline { squares, .. } => squares.iter().copied().map(Self::Outline).collect(),
            Mark::Bulb { squares, .. } => squares.iter().copied().map(Self::Middle).collect(),
            Mark::Path { squares, .. } => {
                let corners = squares.windows(2).filter_map(|step| Self::crossed(layout, step[0], step[1]));
                squares.iter().copied().map(Self::Middle).chain(corners).collect()
            }
            &Mark::Dot { squares: [one, other], .. } => vec![Self::Edge([one.min(other), one.max(other)])],
            Mark::Corner { squares, .. } => {
                Self::crossed(layout, squares[0], squares[squares.len() - 1]).into_iter().collect()
            }
            Mark::Outside { squares, .. } => {
                let [first, next] = [0, 1.min(squares.len() - 1)].map(|place| layout.position(squares[place]));
                let before = |first: usize, next: usize| 2 * first as isize - next as isize;
                vec![Self::Outside(before(first.row, next.row), before(first.column, next.column))]
            }
        }
    }
}

/// A set of spots. Outlines and middles are asked for most often, and so are not hashed.
#[derive(Clone)]
pub struct Spots {
    outlines: SquareSet,
    middles: SquareSet,
    others: FxHashSet<Spot>,
    /// Each square's neighbours, which shapes ask for at every step.
    beside: Arc<[SmallVec<[Square; 4]>]>,
}

impl Spots {
    /// Those that some marks take.
    pub fn of(marks: &[Mark], layout: &Layout) -> Self {
        let beside = layout.squares().map(|square| layout.neighbours(square).collect()).collect();
        let mut spots =
            Self { outlines: layout.set_of([]), middles: layout.set_of([]), others: FxHashSet::default(), beside };
        marks.iter().for_each(|mark| spots.add(&Spot::of(mark, layout)));
        spots
    }

    pub(super) fn beside(&self, square: Square) -> &[Square] {
        &self.beside[square.index()]
    }

    #[inline]
    pub fn contains(&self, spot: Spot) -> bool {
        match spot {
            Spot::Outline(square) => self.outlines.contains(square.index()),
            Spot::Middle(square) => self.middles.contains(square.index()),
            other => self.others.contains(&other),
        }
    }

    pub fn add(&mut self, spots: &[Spot]) {
        for &spot in spots {
            match spot {
                Spot::Outline(square) => self.outlines.insert(square.index()),
                Spot::Middle(square) => self.middles.insert(square.index()),
                other => drop(self.others.insert(other)),
            }
        }
    }
}
