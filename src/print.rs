//! Puzzles on paper: make a [`Printable`] of each, add them to a [`Booklet`], and write that as PDF or SVG.

pub use crate::render::picture::{Booklet, Paper, Pdf, PerPage, PrintOptions, Printable, Warning};

use crate::board::Board;
use crate::budget::Budget;
use crate::logic::Rated;
use crate::puzzle::Puzzle;
use crate::search::{Outcome, SearchOptions};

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
        Self { puzzle, level, candidates, outcome, warning }
    }
}
