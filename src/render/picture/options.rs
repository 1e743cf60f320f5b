//! How a booklet is laid out.

use super::plane::{Point, point};

/// How a booklet is laid out. The default is A4 with rules, and as many to a page as leave room to write.
#[derive(Clone, Debug)]
pub struct PrintOptions {
    /// What it is printed on.
    pub paper: Paper,
    /// How many puzzles share a page, if that is not to follow from their size.
    pub per_page: Option<PerPage>,
    /// A heading for every page.
    pub title: Option<String>,
    /// The author of puzzles that name none.
    pub author: Option<String>,
    /// Whether to give descriptions and rules in words.
    pub rules: bool,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self { paper: Paper::A4, per_page: None, title: None, author: None, rules: true }
    }
}

/// A size of page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Paper {
    A4,
    Letter,
    /// Each board alone, with no words, on a page cut to its size
    Board,
}

impl Paper {
    /// In points.
    pub(super) fn size(self) -> Option<Point> {
        match self {
            Self::A4 => Some(point(595.28, 841.89)),
            Self::Letter => Some(point(612.0, 792.0)),
            Self::Board => None,
        }
    }
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum PerPage {
    #[cfg_attr(feature = "cli", value(name = "1"))]
    One = 1,
    #[cfg_attr(feature = "cli", value(name = "2"))]
    Two = 2,
    #[cfg_attr(feature = "cli", value(name = "4"))]
    Four = 4,
    #[cfg_attr(feature = "cli", value(name = "6"))]
    Six = 6,
}
