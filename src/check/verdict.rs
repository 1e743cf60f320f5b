//! A puzzle's verdict, with the reason for it.

use std::time::Duration;

use super::ambiguity::settling_givens;
use super::contradiction::{Conflict, conflict};
use super::redundancy::{Redundancy, redundancy};
use crate::budget::{Budget, Stopped};
use crate::layout::Square;
use crate::logic::Candidate;
use crate::puzzle::Puzzle;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::Symbol;

/// What [`Puzzle::check`] looks for. The default explains a puzzle with no solution or several, for ten seconds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// For the search that gives the verdict. Its budget covers the reason too, and its work limit each search for that.
    pub search: SearchOptions,
    /// Whether to find out why a puzzle has no solution or several.
    pub explain: bool,
    /// The longest that this may take, since it can cost far more than the verdict.
    pub explain_time: Option<Duration>,
    /// Whether to find what a puzzle with one solution could do without.
    pub redundancy: bool,
}

impl Default for CheckOptions {
    fn default() -> Self {
        let explain_time = Some(Duration::from_secs(10));
        Self { search: SearchOptions::default(), explain: true, explain_time, redundancy: false }
    }
}

/// What a setter needs to know of a puzzle. It displays as sentences, and serialises as `anydoku check` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    pub(crate) puzzle: Puzzle,
    /// The verdict, with up to two solutions.
    pub outcome: Outcome,
    /// What lies behind the verdict, if the options ask for that. The verdict stands even if this was stopped.
    pub reason: Option<Result<Reason, Stopped>>,
    /// What is wrong with the solution that the puzzle's file claims, if it claims a wrong one.
    pub claimed_solution_fault: Option<String>,
}

/// What lies behind a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// There is no solution, since these parts cannot all hold.
    Conflict(Conflict),
    /// There are several. These givens would leave one, and none of them is spare. They lead to the solution that
    /// the file claims, if that is valid.
    MissingGivens(Vec<Candidate>),
    /// There is one, and these parts are not needed for it.
    Redundancy(Redundancy),
}

impl Check {
    pub(crate) fn new(puzzle: &Puzzle, outcome: Outcome, options: &CheckOptions) -> Self {
        let mut claimed_solution_fault = claimed_solution_fault(puzzle, &outcome);
        // The limits alone: threads would make the reason vary, and progress is of no use over many small searches.
        let mut limits = SearchOptions::default().with_budget(options.search.budget.clone());
        limits.work_limit = options.search.work_limit;
        let budget = || options.explain_time.into_iter().fold(limits.budget.clone(), Budget::with_timeout);
        let bounded = || limits.clone().with_budget(budget());
        let mut claimed = puzzle.claimed_solution().filter(|_| claimed_solution_fault.is_none()).map(|claimed| {
            claimed
                .iter()
                .copied()
                .collect::<Option<Vec<Symbol>>>()
                .filter(|_| !puzzle.layout().has_helpers())
                .ok_or(claimed)
        });
        // Only a search can tell whether the layers that it leaves out can be filled.
        if let Some(Err(stated)) = claimed
            && let Ok(found) = completed(puzzle, stated, &bounded())
        {
            claimed_solution_fault = found.is_none().then(|| "its layers cannot be filled to fit it".to_owned());
            claimed = found.map(Ok);
        }
        let reason = match &outcome {
            Outcome::Unique(solution) => {
                options.redundancy.then(|| redundancy(puzzle, solution, &limits).map(Reason::Redundancy))
            }
            _ if !options.explain => None,
            Outcome::NoSolution => Some(Ok(Reason::Conflict(conflict(puzzle, &bounded())))),
            Outcome::Multiple(one, _) => {
                let target = claimed.and_then(Result::ok).unwrap_or_else(|| one.clone());
                Some(
                    settling_givens(puzzle, &target, options.explain_time.is_some(), &bounded())
                        .map(Reason::MissingGivens),
                )
            }
        };
        Self { puzzle: puzzle.clone(), outcome, reason, claimed_solution_fault }
    }

    /// The squares where the two solutions differ, those of layers included, if there are two.
    pub fn differing_squares(&self) -> Vec<Square> {
        let Outcome::Multiple(one, other) = &self.outcome else { return Vec::new() };
        self.puzzle.layout().answer().filter(|square| one.get(square.index()) != other.get(square.index())).collect()
    }

    /// Whether the reason was cut short, so that more time could improve it.
    pub fn is_cut_short(&self) -> bool {
        matches!(self.reason, Some(Err(_) | Ok(Reason::Conflict(Conflict { is_minimal: false, .. }))))
    }
}

/// A solution that has the givens and all that is stated.
fn completed(
    puzzle: &Puzzle,
    stated: &[Option<Symbol>],
    options: &SearchOptions,
) -> Result<Option<Vec<Symbol>>, Stopped> {
    let filling: Vec<_> = stated.iter().zip(puzzle.givens()).map(|(stated, given)| stated.or(*given)).collect();
    Solver::new(puzzle.variant()).first(&puzzle.layout().start(&filling), options)
}

fn claimed_solution_fault(puzzle: &Puzzle, outcome: &Outcome) -> Option<String> {
    let (claimed, layout) = (puzzle.claimed_solution()?, puzzle.layout());
    let known = |square: Square| match outcome {
        Outcome::Unique(solution) => Some(solution[square.index()]),
        _ => puzzle.givens()[square.index()],
    };
    // A file may state the digits alone, or a layer alone.
    let (digits, layers) = claimed.split_at(layout.square_count());
    let has_digits = digits.iter().any(Option::is_some) || layers.iter().all(Option::is_none);
    let is_wrong = |&square: &Square| {
        let is_missing = has_digits && layout.layer_of(square).is_none();
        claimed[square.index()].map_or(is_missing, |claimed| known(square).is_some_and(|symbol| claimed != symbol))
    };
    let Some(square) = layout.answer().find(is_wrong) else {
        return puzzle.variant().violations(claimed).into_iter().next().map(|violation| violation.message);
    };
    let symbols = layout.symbols_of(square);
    let right = known(square).map(|symbol| format!(", not {}", symbols.name(symbol))).unwrap_or_default();
    Some(format!("it has {} at {}{right}", symbols.entry(claimed[square.index()]), layout.name(square)))
}
