//! How a rule invents instances of itself that fit a solution.

mod canvas;
mod random;
mod wishes;

pub use canvas::Canvas;
pub use random::Random;
pub use wishes::{Wish, Wishes, check_generate};

use super::Instance;
use crate::layout::{Layout, Square};
use crate::marks::{Mark, Stroke};

/// A rule's way of inventing clues.
#[derive(Clone, Copy, Debug)]
pub struct Proposer {
    pub(crate) propose: Propose,
    pub(crate) habit: Habit,
    /// The fewest squares in a clue, and the most.
    pub(crate) size: [usize; 2],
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
    /// Clues that are scattered over the board, about `density` for each hundred squares. `propose` makes
    /// one at the canvas's anchor, if one fits there.
    pub const fn scattered(density: usize, propose: Propose) -> Self {
        Self { propose, habit: Habit::Scattered(density), size: [3, 6] }
    }

    /// Clues that together cover the board.
    pub const fn tiling(propose: Propose) -> Self {
        Self { propose, habit: Habit::Tiling, size: [2, 4] }
    }

    /// Sets how many squares its lines or groups have, unless a variant says otherwise.
    #[must_use]
    pub const fn with_size(mut self, fewest: usize, most: usize) -> Self {
        self.size = [fewest, most];
        self
    }
}

/// Room in the picture that only one clue can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    fn crossed(layout: &Layout, from: Square, to: Square) -> Option<Self> {
        let (from, to) = (layout.position(from), layout.position(to));
        (from.row != to.row && from.column != to.column)
            .then(|| Self::Corner(from.row.max(to.row), from.column.max(to.column)))
    }

    /// The room that a mark takes.
    pub fn of(mark: &Mark, layout: &Layout) -> Vec<Self> {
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

/// A clue that fits a solution. The canvas makes one from a shape, and the rule adds its settings.
#[derive(Clone, Debug)]
pub struct Proposal {
    squares: Vec<Square>,
    pub(crate) spots: Vec<Spot>,
    settings: toml::Table,
    /// A setting that takes the first square, which `cells` then leaves out.
    head: Option<&'static str>,
}

impl Proposal {
    pub(super) fn new(squares: Vec<Square>, spots: Vec<Spot>) -> Self {
        Self { squares, spots, settings: toml::Table::new(), head: None }
    }

    /// Its squares in order, which become its `cells`.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Adds a setting that is a number.
    #[must_use]
    pub fn with_number(self, name: &str, number: i64) -> Self {
        self.with(name, number)
    }

    /// Adds a setting that is text.
    #[must_use]
    pub fn with_text(self, name: &str, text: &str) -> Self {
        self.with(name, text)
    }

    pub(super) fn with(mut self, name: &str, value: impl Into<toml::Value>) -> Self {
        self.settings.insert(name.to_owned(), value.into());
        self
    }

    pub(super) fn headed(self, name: &'static str) -> Self {
        Self { head: Some(name), ..self }
    }

    pub(crate) fn instance(&self, key: &str, layout: &Layout) -> Instance {
        let mut instance = Instance { settings: self.settings.clone(), ..Instance::new(key) };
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
