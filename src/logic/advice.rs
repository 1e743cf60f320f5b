//! One step from where a player is, once their values and pencil marks have been checked.

use super::Reasoner;
use super::candidate::Candidate;
use super::deduction::Deduction;
use super::explanation::ExplainOptions;
use super::pruning::{folded, pruned};
use super::step::Step;
use super::telling;
use super::walk::{Purpose, Walk};
use crate::budget::{Budget, Stopped};
use crate::layout::Square;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};

/// The work after which a hint stops looking ahead for the placement that its step leads to.
const MAX_LOOKAHEAD_WORK: usize = 10_000_000;

/// What a player has written on a board.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    values: &'a [Option<Symbol>],
    marks: &'a [SymbolSet],
}

impl<'a> Progress<'a> {
    /// Each square's value, and the pencil marks that it has if it is empty. An empty set means that it has none yet, and
    /// a single mark is not a value. Either list may stop short, or be empty, and givens need not be in them.
    pub fn new(values: &'a [Option<Symbol>], marks: &'a [SymbolSet]) -> Self {
        Self { values, marks }
    }

    fn value(self, index: usize) -> Option<SymbolSet> {
        self.values.get(index).copied().flatten().map(SymbolSet::only)
    }

    fn marks(self, index: usize) -> Option<SymbolSet> {
        self.marks.get(index).copied().filter(|marks| !marks.is_empty() && self.value(index).is_none())
    }
}

/// What to tell a player who asks for a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The next step.
    Step(Box<Step>),
    /// This value is wrong.
    WrongValue(Candidate),
    /// This square's pencil marks leave out its true symbol.
    MissingMark(Square),
    /// Every square is filled, and rightly.
    Solved,
    /// Logic finds no step: the puzzle has several solutions, or the techniques allowed are too few.
    Stalled,
    /// The puzzle itself has no solution.
    NoSolution,
}

impl Reasoner {
    /// The first step on the way to the next placement, or else what is wrong. `givens` has a set for each square.
    pub fn next_step(
        &self,
        givens: &[SymbolSet],
        progress: Progress<'_>,
        options: &ExplainOptions,
    ) -> Result<Advice, Stopped> {
        if let Some(fault) = self.fault(givens, progress, &options.budget)? {
            return Ok(fault);
        }
        let start = with_values(givens, progress);
        let mut walk = self.walk_from(&start, progress, options);
        let (mut grid, mut path) = (walk.grid.clone(), Vec::<Deduction>::new());
        let is_said = |step: &Deduction| !step.is_routine();
        let has_arrived =
            |path: &[Deduction]| path.last().is_some_and(|last| is_said(last) && last.fills(grid.network));
        while !path.iter().any(is_said) && walk.advance(|step, _| path.push(step))? {}
        walk.hurry(MAX_LOOKAHEAD_WORK);
        while !has_arrived(&path) && walk.advance(|step, _| path.push(step))? {}
        if walk.is_broken() {
            return Ok(Advice::NoSolution);
        }
        if has_arrived(&path) {
            path = folded(&grid, pruned(&grid, path, false));
        }
        path.truncate(path.iter().position(is_said).unwrap_or(0) + 1);
        Ok(match telling::worded(&self.variant, &mut grid, path, &options.budget)?.into_iter().next() {
            Some(step) => Advice::Step(Box::new(step)),
            None if walk.is_solved() => Advice::Solved,
            None if walk.grid.empty_count == 0 => Advice::NoSolution,
            None => Advice::Stalled,
        })
    }

    /// The steps that can be taken at once, easiest first. The values and marks are taken on trust.
    pub fn steps_on_offer(
        &self,
        givens: &[SymbolSet],
        progress: Progress<'_>,
        options: &ExplainOptions,
    ) -> Result<Vec<Step>, Stopped> {
        let start = with_values(givens, progress);
        let mut walk = self.walk_from(&start, progress, options);
        let steps = walk.steps_on_offer()?;
        let told = |step| options.budget.check().map(|()| telling::step(&self.variant, &walk.grid, step, &[]));
        steps.iter().map(told).collect()
    }

    fn walk_from<'a>(
        &'a self,
        start: &'a [SymbolSet],
        progress: Progress<'_>,
        options: &'a ExplainOptions,
    ) -> Walk<'a> {
        let mut walk = self.walk(start, (options.repertoire, Purpose::Teaching), &options.budget);
        for square in Vec::from_iter(walk.grid.empty_squares()) {
            let Some(marks) = progress.marks(square.index()) else { continue };
            Candidate::each(square, walk.grid.at(square) - marks).for_each(|lost| walk.grid.remove(lost));
            walk.grid.pencilled[square.index()] = true;
        }
        walk
    }

    /// The first value, or else the first square's marks, that no solution has along with those before it.
    fn fault(&self, givens: &[SymbolSet], progress: Progress<'_>, budget: &Budget) -> Result<Option<Advice>, Stopped> {
        let values = (0..givens.len()).filter_map(|index| Some((index, progress.value(index)?)));
        let marks = (0..givens.len()).filter(|&index| givens[index].len() > 1);
        let mut entries: Vec<_> =
            values.chain(marks.filter_map(|index| Some((index, progress.marks(index)?)))).collect();
        entries.retain(|&(index, symbols)| !(givens[index] - symbols).is_empty());
        let (mut solver, options) = (Solver::new(&self.variant), SearchOptions::default().with_budget(budget.clone()));
        let mut start = givens.to_vec();
        entries.iter().for_each(|&(index, symbols)| start[index] &= symbols);
        if entries.is_empty() || solver.first(&start, &options)?.is_some() {
            return Ok(None);
        }
        let (mut solution, is_unique) = match solver.solve(givens, &options)? {
            Outcome::NoSolution => return Ok(Some(Advice::NoSolution)),
            Outcome::Unique(solution) => (solution, true),
            Outcome::Multiple(solution, _) => (solution, false),
        };
        start.copy_from_slice(givens);
        for (index, symbols) in entries {
            start[index] &= symbols;
            if symbols.contains(solution[index]) {
                continue;
            }
            let (square, value) = (Square::new(index), progress.value(index).and_then(SymbolSet::single));
            match (if is_unique { None } else { solver.first(&start, &options)? }, value) {
                (Some(other), _) => solution = other,
                (None, Some(symbol)) => return Ok(Some(Advice::WrongValue(Candidate::new(square, symbol)))),
                (None, None) => return Ok(Some(Advice::MissingMark(square))),
            }
        }
        Ok(None)
    }
}

fn with_values(givens: &[SymbolSet], progress: Progress<'_>) -> Vec<SymbolSet> {
    givens.iter().enumerate().map(|(index, &given)| given & progress.value(index).unwrap_or(given)).collect()
}
