//! How a rule invents instances of itself that fit a solution.

mod canvas;
mod proposed;
mod random;
mod spot;

use std::sync::Arc;

pub use canvas::{Canvas, Mirror};
pub use proposed::Proposal;
pub use random::Random;
pub use spot::{Spot, Spots};

/// A rule's way of inventing clues.
#[derive(Clone, Copy, Debug)]
pub struct Proposer {
    propose: Propose,
    placement: Placement,
    /// The fewest squares in a clue, and the most.
    size: [usize; 2],
    is_line: bool,
}

type Propose = fn(&mut Canvas<'_>) -> Option<Proposal>;

/// How a rule's clues are spread over a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// So many for each hundred squares.
    Scattered(usize),
    /// They cover the board.
    Tiling,
    /// One instance shapes the board, before there is a solution.
    Shaping,
}

impl Proposer {
    pub(super) const fn new(placement: Placement, propose: Propose) -> Self {
        Self { propose, placement, size: [0, 0], is_line: false }
    }

    /// Clues that are scattered over the board, about `density` for each hundred squares. `propose` makes
    /// one at the canvas's anchor, if one fits there.
    pub const fn scattered(density: usize, propose: Propose) -> Self {
        Self::new(Placement::Scattered(density), propose).with_size(3, 6)
    }

    /// Scattered clues that are lines, of which the longer are drawn first.
    pub(super) const fn lines(density: usize, propose: Propose) -> Self {
        Self { is_line: true, ..Self::scattered(density, propose) }
    }

    /// Clues that together cover the board.
    pub const fn tiling(propose: Propose) -> Self {
        Self::new(Placement::Tiling, propose).with_size(2, 4)
    }

    /// Sets how many squares its lines or groups have, unless a variant says otherwise.
    #[must_use]
    pub const fn with_size(mut self, fewest: usize, most: usize) -> Self {
        self.size = [fewest, most];
        self
    }
}

/// A [`Proposer`] whose function may own data, such as a rule's test from a file.
#[derive(Clone)]
pub struct Proposing {
    pub propose: Arc<SharedPropose>,
    pub placement: Placement,
    pub size: [usize; 2],
    pub is_line: bool,
    /// How many clues a puzzle has, if that is not the generator's choice.
    pub count: Option<usize>,
}

type SharedPropose = dyn Fn(&mut Canvas<'_>) -> Option<Proposal> + Send + Sync;

impl From<Proposer> for Proposing {
    fn from(Proposer { propose, placement, size, is_line }: Proposer) -> Self {
        Self { propose: Arc::new(propose), placement, size, is_line, count: None }
    }
}
