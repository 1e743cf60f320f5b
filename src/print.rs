//! Puzzles on paper: make a [`Printable`] of each, add them to a [`Booklet`], and write that as PDF or SVG.

pub use crate::render::picture::{Booklet, Paper, Pdf, PerPage, PrintOptions};

use crate::board::Board;
use crate::budget::{Budget, Stopped};
use crate::error::Error;
use crate::logic::Rated;
use crate::puzzle::Puzzle;
use crate::render::picture::Extras;
use crate::search::{Outcome, SearchOptions};

/// A puzzle with the level, candidates and solution that are printed with it. Making it is the slow part of
/// printing, and can be done on any thread.
#[derive(Clone, Debug)]
pub struct Printable {
    puzzle: Puzzle,
    extras: Extras,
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

impl Printable {
    /// Works out what the options ask for, within the budget of `search`.
    pub fn new(puzzle: Puzzle, options: &PrintOptions, search: &SearchOptions) -> Self {
        let candidates = options.candidates.then(|| Board::new(puzzle.clone()).candidates().to_vec());
        let outcome = options.solutions.then(|| puzzle.solve(search));
        let no_solution = || Warning::NoSolution(puzzle.plain_fault());
        let mut warning = match &outcome {
            None | Some(Ok(Outcome::Unique(_))) => None,
            Some(Ok(Outcome::NoSolution)) => Some(no_solution()),
            Some(Ok(Outcome::Multiple(..))) => Some(Warning::Multiple),
            Some(Err(stopped)) => Some(Warning::Unsolved(*stopped)),
        };
        let mut level = None;
        if options.levels && options.paper != Paper::Board && warning.is_none() {
            match puzzle.rate(&options.rating_time.into_iter().fold(search.budget.clone(), Budget::with_timeout)) {
                Ok(Rated::Unique(rating)) => level = Some(rating.level),
                Ok(Rated::NoSolution) => warning = Some(no_solution()),
                Ok(Rated::Multiple) => warning = Some(Warning::Multiple),
                Err(stopped) => warning = Some(Warning::Unrated(stopped)),
            }
        }
        Self { puzzle, extras: Extras { level, candidates, outcome }, warning }
    }
}

impl Booklet {
    /// Adds a puzzle after the others. It fails if the booklet is full.
    pub fn add(&mut self, printable: Printable) -> Result<(), Error> {
        self.add_with(&printable.puzzle, printable.extras)
    }
}
