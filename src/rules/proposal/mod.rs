//! How a rule invents instances of itself that fit a solution.

mod canvas;
mod random;
mod spot;
mod wishes;

pub use canvas::Canvas;
pub use random::Random;
pub use spot::{Spot, Spots};
pub use wishes::{Wish, Wishes, check_generate};

use super::Instance;
use crate::layout::{Layout, Square};

/// A rule's way of inventing clues.
#[derive(Clone, Copy, Debug)]
pub struct Proposer {
    pub(crate) propose: Propose,
    pub(crate) habit: Habit,
    /// The fewest squares in a clue, and the most.
    pub(crate) size: [usize; 2],
    /// Whether each clue says just that its squares differ, and what they add to.
    pub(crate) is_distinct_sum: bool,
}

type Propose = fn(&mut Canvas<'_>) -> Option<Proposal>;

/// How a rule's clues are spread over a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// So many for each hundred squares.
    Scattered(usize),
    /// They cover the board.
    Tiling,
    /// One instance shapes the board, before there is a solution.
    Shaping,
}

impl Proposer {
    pub(super) const fn new(habit: Habit, propose: Propose) -> Self {
        Self { propose, habit, size: [0, 0], is_distinct_sum: false }
    }

    pub(super) const fn of_distinct_sums(self) -> Self {
        Self { is_distinct_sum: true, ..self }
    }

    /// Clues that are scattered over the board, about `density` for each hundred squares. `propose` makes
    /// one at the canvas's anchor, if one fits there.
    pub const fn scattered(density: usize, propose: Propose) -> Self {
        Self::new(Habit::Scattered(density), propose).with_size(3, 6)
    }

    /// Clues that together cover the board.
    pub const fn tiling(propose: Propose) -> Self {
        Self::new(Habit::Tiling, propose).with_size(2, 4)
    }

    /// Sets how many squares its lines or groups have, unless a variant says otherwise.
    #[must_use]
    pub const fn with_size(mut self, fewest: usize, most: usize) -> Self {
        self.size = [fewest, most];
        self
    }
}

/// A clue that fits a solution. The canvas makes one from a shape, and the rule adds its settings.
#[derive(Clone, Debug)]
pub struct Proposal {
    squares: Vec<Square>,
    pub(crate) spots: Vec<Spot>,
    settings: Vec<(&'static str, toml::Value)>,
    /// A setting that takes the first square, which `cells` then leaves out.
    head: Option<&'static str>,
}

impl Proposal {
    pub(super) fn new(squares: Vec<Square>, spots: Vec<Spot>) -> Self {
        Self { squares, spots, settings: Vec::new(), head: None }
    }

    /// Its squares in order, which become its `cells`.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Adds a setting that is a number.
    #[must_use]
    pub fn with_number(self, name: &'static str, number: i64) -> Self {
        self.with(name, number)
    }

    /// Adds a setting that is text.
    #[must_use]
    pub fn with_text(self, name: &'static str, text: &str) -> Self {
        self.with(name, text)
    }

    pub(super) fn with(mut self, name: &'static str, value: impl Into<toml::Value>) -> Self {
        self.settings.push((name, value.into()));
        self
    }

    pub(super) fn headed(self, name: &'static str) -> Self {
        Self { head: Some(name), ..self }
    }

    pub(crate) fn instance(&self, key: &str, layout: &Layout) -> Instance {
        let mut instance =
            self.settings.iter().fold(Instance::new(key), |instance, (name, value)| instance.with(name, value.clone()));
        let mut squares = self.squares.as_slice();
        if let Some(name) = self.head {
            instance = instance.with(name, layout.cells_text(&squares[..1]));
            squares = &squares[1..];
        }
        let [first, .., last] = *squares else {
            return if squares.is_empty() { instance } else { instance.with("cells", layout.cells_text(squares)) };
        };
        let (first, last) = (layout.position(first), layout.position(last));
        let is_range =
            squares.len() > 3 && first.towards(last).eq(squares.iter().map(|&square| layout.position(square)));
        instance.with("cells", if is_range { format!("{first}-{last}") } else { layout.cells_text(squares) })
    }
}
