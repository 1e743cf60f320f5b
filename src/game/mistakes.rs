//! Mistakes: entries that no solution has.

use crate::board::Move;
use crate::budget::{Budget, Stopped};
use crate::layout::Square;
use crate::puzzle::Puzzle;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::Symbol;

/// How a filling stands to the puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audit {
    Sound,
    /// No solution has any of these entries.
    Wrong(Vec<Square>),
    /// Each entry is in some solution, but no solution has them all.
    Clash,
    Unsolvable,
}

pub struct Auditor<'a> {
    puzzle: &'a Puzzle,
    solver: Solver,
    search: SearchOptions,
    pub solutions: Outcome,
}

impl<'a> Auditor<'a> {
    pub fn new(puzzle: &'a Puzzle, known: Option<Outcome>, budget: &Budget) -> Result<Self, Stopped> {
        let (mut solver, search) =
            (Solver::new(puzzle.variant()), SearchOptions::default().with_budget(budget.clone()));
        let solutions = known.map_or_else(|| solver.solve(&puzzle.start(), &search), Ok)?;
        Ok(Self { puzzle, solver, search, solutions })
    }

    /// Whether some solution has all these values.
    fn fits(&mut self, values: &[Option<Symbol>]) -> Result<bool, Stopped> {
        Ok(match &self.solutions {
            Outcome::NoSolution => false,
            Outcome::Unique(solution) => {
                values.iter().zip(solution).all(|(value, right)| value.is_none_or(|value| value == *right))
            }
            Outcome::Multiple(..) => self.solver.first(&self.puzzle.layout().start(values), &self.search)?.is_some(),
        })
    }

    pub fn audit(&mut self, values: &[Option<Symbol>]) -> Result<Audit, Stopped> {
        if self.solutions == Outcome::NoSolution {
            return Ok(Audit::Unsolvable);
        }
        if self.fits(values)? {
            return Ok(Audit::Sound);
        }
        let (givens, mut wrong) = (self.puzzle.givens(), Vec::new());
        for square in self.puzzle.layout().squares().filter(|square| values[square.index()] != givens[square.index()]) {
            let mut alone = givens.to_vec();
            alone[square.index()] = values[square.index()];
            if !self.fits(&alone)? {
                wrong.push(square);
            }
        }
        Ok(if wrong.is_empty() { Audit::Clash } else { Audit::Wrong(wrong) })
    }

    /// The fewest moves to take back so that the board can be finished.
    pub fn moves_back(&mut self, values: &[Option<Symbol>], past: &[Move]) -> Result<usize, Stopped> {
        let (mut values, mut is_changed) = (values.to_vec(), true);
        for (count, changes) in past.iter().rev().enumerate() {
            if std::mem::take(&mut is_changed) && self.fits(&values)? {
                return Ok(count);
            }
            for (square, old) in changes {
                is_changed |= std::mem::replace(&mut values[square.index()], old.value) != old.value;
            }
        }
        Ok(past.len())
    }
}
