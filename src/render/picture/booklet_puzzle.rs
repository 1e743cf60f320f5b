//! What a booklet holds of each puzzle.

use std::sync::Arc;

use super::board::Artwork;
use crate::budget::Stopped;
use crate::logic::Level;
use crate::search::Outcome;
use crate::symbols::{Symbol, SymbolSet};

/// What is printed with a puzzle. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Its level, for beside the title.
    pub level: Option<Level>,
    /// The candidates of each square.
    pub candidates: Option<Vec<SymbolSet>>,
    /// What came of solving it, for the back.
    pub outcome: Option<Result<Outcome, Stopped>>,
}

impl Extras {
    pub(super) fn answer(&self) -> Option<&[Symbol]> {
        match &self.outcome {
            Some(Ok(Outcome::Unique(answer) | Outcome::Multiple(answer, _))) => Some(answer),
            _ => None,
        }
    }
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
    pub extras: Extras,
}
