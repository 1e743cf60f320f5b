//! Solving as a person does: explanations, hints and ratings.
//!
//! A [`walk::Walk`] repeatedly takes the easiest step that the [`finders`] offer. Steps are data, and only
//! [`wording`] puts them into words.

mod advice;
#[cfg(test)]
mod audit;
mod candidate;
mod classes;
mod condition;
mod deduction;
mod explanation;
mod filler;
mod finders;
mod grid;
mod hint;
mod network;
mod premises;
mod progress;
mod pruning;
mod rating;
mod reach;
mod score;
mod shortening;
mod single_finder;
mod step;
mod technique;
mod techniques;
mod telling;
#[cfg(test)]
mod tests;
mod uses;
mod walk;
mod wording;

use std::sync::Arc;

pub use advice::{Advice, Progress};
pub use candidate::Candidate;
pub use condition::Grade;
pub use explanation::{Ending, ExplainOptions, Explanation};
pub use hint::Hint;
pub use rating::{Rated, Rating};
pub use score::{Level, Score};
pub use single_finder::SingleFinder;
pub use step::{Blocker, Link, MAX_SMALL_BOARD, Premise, Step};
pub use technique::{ALIASES, Repertoire, Technique};

use crate::budget::{Budget, Stopped};
use crate::puzzle::Variant;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};
use network::Network;
use walk::{Purpose, Walk};

/// An explanation says how many solutions there are if they are fewer than this, and take little work to count.
const MAX_COUNTED: u128 = 1000;
const MAX_COUNTING_WORK: u64 = 200_000;

/// Reasons about the puzzles of one variant. Cheap to make and to clone.
#[derive(Clone)]
pub struct Reasoner {
    variant: Variant,
    network: Arc<Network>,
}

impl Reasoner {
    pub fn new(variant: &Variant) -> Self {
        Self { variant: variant.clone(), network: variant.compiled(|| Network::new(variant, Score::HIGHEST)) }
    }

    fn walk<'a>(&'a self, start: &'a [SymbolSet], manner: (Repertoire, Purpose), budget: &'a Budget) -> Walk<'a> {
        Walk::new((&self.variant, &self.network), start, manner, budget)
    }

    /// The path from a position. A square that starts with one symbol counts as given, and one that starts with a
    /// few as pencilled in.
    pub fn explain(&self, start: &[SymbolSet], options: &ExplainOptions) -> Result<Explanation, Stopped> {
        let mut walk = self.walk(start, (options.repertoire, Purpose::Teaching), &options.budget);
        let mut grid = walk.grid.clone();
        let mut ending = match walk.outcome()? {
            Outcome::NoSolution => Ending::NoSolution,
            Outcome::Unique(_) => Ending::Stalled,
            Outcome::Multiple(..) => Ending::Multiple { count: self.count(start, &options.budget)? },
        };
        let mut path = Vec::new();
        while ending != Ending::NoSolution && walk.advance(|step, _| path.push(step))? {}
        if walk.is_solved() {
            ending = Ending::Solved;
        }
        let path = pruning::folded(&grid, pruning::pruned(&grid, path, true));
        let (start, filled) = (grid.candidates.clone(), grid.filled.clone());
        Ok(Explanation {
            start,
            filled,
            steps: telling::worded(&self.variant, &mut grid, path, &options.budget)?,
            ending,
        })
    }

    /// The plainest step of one technique in a position, if there is any.
    pub fn step(&self, start: &[SymbolSet], technique: Technique, budget: &Budget) -> Result<Option<Step>, Stopped> {
        let mut walk = self.walk(start, (Repertoire::of([technique]), Purpose::Teaching), budget);
        let (mut grid, mut path) = (walk.grid.clone(), Vec::new());
        walk.advance(|step, _| path.push(step))?;
        path.truncate(1);
        Ok(telling::worded(&self.variant, &mut grid, path, budget)?.into_iter().next())
    }

    fn count(&self, start: &[SymbolSet], budget: &Budget) -> Result<Option<u64>, Stopped> {
        let options = SearchOptions::default().with_budget(budget.clone()).with_work_limit(MAX_COUNTING_WORK);
        match Solver::new(&self.variant).count(start, Some(MAX_COUNTED), &options) {
            Ok(count) => Ok((count < MAX_COUNTED).then_some(count as u64)),
            Err(Stopped::OutOfWork) => Ok(None),
            Err(stopped) => Err(stopped),
        }
    }

    /// How hard a puzzle is. The same puzzle always gets the same rating.
    pub fn rate(&self, start: &[SymbolSet], budget: &Budget) -> Result<Rated, Stopped> {
        let mut walk = self.walk(start, (Repertoire::default(), Purpose::Rating), budget);
        Ok(match rating::rate(&mut walk)? {
            Some(rating) => Rated::Unique(rating),
            None if matches!(walk.outcome()?, Outcome::Multiple(..)) => Rated::Multiple,
            None => Rated::NoSolution,
        })
    }

    /// What [`Reasoner::rate`] gives, if the puzzle has one solution and is no harder than `ceiling`.
    /// It tries no harder technique, and so is quick to turn a puzzle down.
    pub fn rate_up_to(&self, start: &[SymbolSet], ceiling: Level, budget: &Budget) -> Result<Option<Rating>, Stopped> {
        Ok(self.reach(start, ceiling, usize::MAX, budget)?.rating)
    }

    /// The way to the next placement, from the filled squares alone, since pencil marks may be wrong.
    /// There is none if the board is full or plainly broken, or if logic stalls. It does not look for mistakes.
    pub fn hint(&self, filling: &[Option<Symbol>], budget: &Budget) -> Result<Option<Hint>, Stopped> {
        let start = self.variant.layout().start(filling);
        hint::find(&self.variant, self.walk(&start, (Repertoire::default(), Purpose::Teaching), budget), budget)
    }
}
