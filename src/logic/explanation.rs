//! A solving path for people: only the steps that are needed, in words.

use super::candidate::{Candidate, Truth};
use super::deduction::Deduction;
use super::grid::Grid;
use super::step::Step;
use super::technique::Repertoire;
use crate::budget::Budget;
use crate::symbols::SymbolSet;

/// How a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every square is filled.
    Solved,
    /// The puzzle has one solution, but the techniques allowed do not reach it.
    Stalled,
    /// The puzzle has several solutions. The steps hold in all of them.
    Multiple {
        /// How many, if they are few enough to count quickly.
        count: Option<u64>,
    },
    /// The puzzle has no solution, and the path no steps.
    NoSolution,
}

/// A puzzle's path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Each square's candidates before the first step, once the peers of the givens have lost their symbols.
    pub start: Vec<SymbolSet>,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Where they lead.
    pub ending: Ending,
}

impl Explanation {
    /// Each square's candidates after the last step.
    pub fn end(&self) -> Vec<SymbolSet> {
        let mut candidates = self.start.clone();
        self.steps.iter().for_each(|step| step.apply(&mut candidates));
        candidates
    }
}

/// How to explain a puzzle.
#[derive(Clone, Debug, Default)]
pub struct ExplainOptions {
    pub(super) repertoire: Repertoire,
    pub(super) budget: Budget,
}

impl ExplainOptions {
    /// Uses only these techniques.
    #[must_use]
    pub fn with_repertoire(self, repertoire: Repertoire) -> Self {
        Self { repertoire, ..self }
    }

    /// Stops when this budget ends.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

/// Drops the removals that no placement needs, directly or through other steps.
/// If `keeps_end`, the candidates that the path ends with are needed too.
pub fn pruned(start: &Grid, mut path: Vec<Deduction>, keeps_end: bool) -> Vec<Deduction> {
    let network = start.network;
    // For each candidate, the step that struck it, and the first placement that would have done so anyway.
    let mut struck_by = vec![usize::MAX; network.candidate_count()];
    let mut covered_at = struck_by.clone();
    for (index, step) in path.iter().enumerate().rev() {
        step.remove.iter().for_each(|&lost| struck_by[network.number(lost)] = index);
        if let Some(Candidate { square, symbol }) = step.place {
            let covered = Candidate::each(square, start.at(square)).chain(start.seen_by(symbol, [square].into_iter()));
            covered.for_each(|lost| covered_at[network.number(lost)] = index);
        }
    }
    let mut is_kept: Vec<bool> = path.iter().map(|step| step.fills(network)).collect();
    let need = |is_kept: &mut [bool], truth: Truth, now: usize| {
        for number in start.members(truth).map(|member| network.number(member)) {
            if struck_by[number] < now && covered_at[number] >= now {
                is_kept[struck_by[number]] = true;
            }
        }
    };
    if keeps_end {
        start.empty_squares().for_each(|square| need(&mut is_kept, Truth::Square(square), path.len()));
    }
    for (index, step) in path.iter().enumerate().rev() {
        if is_kept[index] {
            step.truths.iter().for_each(|&truth| need(&mut is_kept, truth, index));
        }
    }
    let mut is_kept = is_kept.into_iter();
    path.retain(|_| is_kept.next() == Some(true));
    path
}
