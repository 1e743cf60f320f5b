//! A puzzle as it is given to a booklet, and what the booklet keeps of it.

use std::sync::Arc;

use super::board::{Artwork, BoardState};
use crate::budget::Stopped;
use crate::logic::{Level, Step, Technique};
use crate::puzzle::Puzzle;
use crate::search::Outcome;

/// A puzzle with the level, candidates and solution that are printed with it. Making it is the slow part of
/// printing, and can be done on any thread.
#[derive(Clone, Debug)]
pub struct Printable {
    pub(crate) puzzle: Puzzle,
    pub(crate) level: Option<Level>,
    pub(crate) state: BoardState,
    pub(crate) outcome: Option<Result<Outcome, Stopped>>,
    /// For a practice sheet, what to look for and the step to find.
    pub(crate) exercise: Option<(String, Step)>,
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
    /// A practice sheet was asked for, and the puzzle is solved without the technique. A booklet leaves it out.
    #[error("no step of the puzzle is {}, so it is left out", .0.name())]
    Unneeded(Technique),
    /// The search for a position to practise was stopped. A booklet leaves the puzzle out.
    #[error("{0}, so the puzzle is left out")]
    Unsearched(Stopped),
}

/// A booklet keeps no graph or tables, so that thousands of puzzles fit in memory.
#[derive(Debug)]
pub struct BookletPuzzle {
    pub name: Option<String>,
    pub author: Option<String>,
    pub board: Arc<Artwork>,
    /// Its rules and its description, a paragraph each.
    pub words: String,
    pub state: BoardState,
    pub level: Option<Level>,
    /// For the back.
    pub solution: Option<Solution>,
    /// For a lesson, its steps. For a practice sheet, the one that answers it.
    pub steps: Vec<Illustration>,
    pub is_lesson: bool,
}

#[derive(Debug)]
pub struct Solution {
    pub state: BoardState,
    /// What to say if it is not the one solution.
    pub remark: String,
}

impl Solution {
    pub fn new(givens: &BoardState, outcome: Result<Outcome, Stopped>) -> Self {
        let (answer, remark) = match outcome {
            Ok(Outcome::Unique(answer)) => (Some(answer), String::new()),
            Ok(Outcome::Multiple(answer, _)) => (Some(answer), "One of several solutions.".to_owned()),
            Ok(Outcome::NoSolution) => (None, "This puzzle has no solution.".to_owned()),
            Err(stopped) => (None, format!("Not solved: {stopped}.")),
        };
        let mut state = BoardState::of_givens(&givens.givens);
        answer.into_iter().for_each(|answer| state.values = answer.into_iter().map(Some).collect());
        Self { state, remark }
    }
}

/// A board, and the words beside it.
#[derive(Debug)]
pub struct Illustration {
    pub state: BoardState,
    pub captions: Vec<Caption>,
}

#[derive(Debug)]
pub struct Caption {
    pub number: Option<usize>,
    pub title: String,
    pub text: String,
}
