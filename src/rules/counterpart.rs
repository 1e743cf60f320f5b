//! What a clue is in the terms that other Sudoku programs share. Writers know these, and never a rule's key.

use super::settings::Settings;
use crate::layout::Square;

/// A `name` is the clue's key in the JSON of f-puzzles. A `value` is left out where it is the usual one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counterpart {
    Rows,
    Columns,
    /// With the height and width of a box.
    Boxes([usize; 2]),
    DisjointGroups([usize; 2]),
    /// The rule's own [regions](super::Rule::regions).
    Regions,
    Unit(Vec<Square>),
    /// Rules of the whole board that have only to be named.
    Switches(Vec<&'static str>),
    /// Neighbours with none of the `marks` between them fit none of the signs in `not`.
    Negative {
        not: Vec<PairSign>,
        marks: Vec<PairSign>,
    },
    Candidates {
        squares: Vec<Square>,
        values: Vec<i64>,
    },
    /// A mark in each square. Where marks that touch would `join` into one clue, two clues must not touch.
    Marks {
        name: &'static str,
        squares: Vec<Square>,
        join: bool,
    },
    Group {
        name: &'static str,
        squares: Vec<Square>,
        value: Option<i64>,
    },
    Pair {
        sign: PairSign,
        squares: Vec<Square>,
        value: Option<i64>,
    },
    Quadruple {
        squares: Vec<Square>,
        values: Vec<i64>,
    },
    Clone {
        squares: Vec<Square>,
        copy: Vec<Square>,
    },
    Arrow {
        circle: Vec<Square>,
        shaft: Vec<Square>,
    },
    Line {
        name: &'static str,
        squares: Vec<Square>,
        value: Option<i64>,
    },
    /// It means the same only on a board with one set of regions.
    RegionSumLine(Vec<Square>),
    /// A number outside a row or a column.
    Outside {
        name: &'static str,
        squares: Vec<Square>,
        value: i64,
    },
    LittleKiller {
        squares: Vec<Square>,
        sum: i64,
    },
}

/// A sign between two neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairSign {
    WhiteDot,
    BlackDot,
    X,
    V,
}

/// Makers for the usual cases, which take the squares from `cells`.
impl Counterpart {
    pub(super) fn marks(name: &'static str, join: bool, settings: &Settings<'_>) -> Option<Self> {
        Some(Self::Marks { name, squares: settings.cells("cells").ok()?, join })
    }

    pub(super) fn group(name: &'static str, value: Option<i64>, settings: &Settings<'_>) -> Option<Self> {
        Some(Self::Group { name, squares: settings.cells("cells").ok()?, value })
    }

    pub(super) fn pair(sign: PairSign, value: Option<i64>, settings: &Settings<'_>) -> Option<Self> {
        Some(Self::Pair { sign, squares: settings.cells("cells").ok()?, value })
    }

    pub(super) fn line(name: &'static str, settings: &Settings<'_>) -> Option<Self> {
        Some(Self::Line { name, squares: settings.cells("cells").ok()?, value: None })
    }

    pub(super) fn outside(name: &'static str, value: i64, settings: &Settings<'_>) -> Option<Self> {
        Some(Self::Outside { name, squares: settings.cells("cells").ok()?, value })
    }
}
