//! A puzzle as it is given to a booklet, and what the booklet keeps of it.

use std::sync::Arc;

use super::board::Artwork;
use crate::budget::Stopped;
use crate::logic::Level;
use crate::puzzle::Puzzle;
use crate::search::Outcome;
use crate::symbols::{Symbol, SymbolSet};

/// A puzzle with the level, candidates and solution that are printed with it. Making it is the slow part of
/// printing, and can be done on any thread.
#[derive(Clone, Debug)]
pub struct Printable {
    pub(crate) puzzle: Puzzle,
    pub(crate) level: Option<Level>,
    pub(crate) candidates: Option<Vec<SymbolSet>>,
    pub(crate) outcome: Option<Result<Outcome, Stopped>>,
    /// What is missing, and why.
    pub warning: Option<Warning>,
}

/// Why a puzzle is printed with less than was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// It has no solution. The text is its [plain fault](Puzzle::plain_fault).
    #[error("the puzzle has no solution{}", .0.as_ref().map(|fault| format!(": {fault}")).unwrap_or_default())]
    NoSolution(Option<String>),
    /// It has several.
    #[error("the puzzle has several solutions")]
    Multiple,
    /// Solving was stopped.
    #[error("{0}, so the puzzle is printed without its solution")]
    Unsolved(Stopped),
    /// Rating was stopped.
    #[error("{0}, so the puzzle is printed without its level")]
    Unrated(Stopped),
}

/// A booklet keeps no graph or tables, so that thousands of puzzles fit in memory.
#[derive(Debug)]
pub struct BookletPuzzle {
    pub name: Option<String>,
    pub author: Option<String>,
    pub board: Arc<Artwork>,
    /// Its rules and its description, a paragraph each.
    pub words: String,
    pub givens: Vec<Option<Symbol>>,
    pub level: Option<Level>,
    pub candidates: Option<Vec<SymbolSet>>,
    /// What came of solving it, for the back.
    pub outcome: Option<Result<Outcome, Stopped>>,
}
