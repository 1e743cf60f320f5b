//! Forcing chains: a candidate is false if supposing it leads to a failure.

use super::proof::Proof;
use super::singles::Single;
use super::trial::{Strength, Trial};
use super::what_if;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::score::Score;
use crate::logic::shortening::shortened;
use crate::logic::technique::Technique;
use crate::symbols::Symbol;

/// The most lines of a what-if, which a player follows without writing anything down.
const MAX_SHORT_LINES: usize = 5;
/// Nested trials are costly, so only this many proofs are compared.
const NESTED_PROOFS: usize = 12;
const MAX_TRIMMED_LINES: usize = 30;

impl Strength {
    /// The technique, and the lowest score that it gives.
    pub const fn floor(self) -> (Technique, Score) {
        match self {
            Self::Short => Technique::WhatIf.plain(),
            Self::OneSymbol => Technique::Nishio.plain(),
            Self::Static => Technique::ForcingChain.plain(),
            Self::Dynamic => Technique::DynamicForcingChain.plain(),
            Self::Locked => (Technique::DynamicForcingChain, Score(93)),
            Self::Nested => Technique::NestedForcingChain.plain(),
        }
    }

    fn rate(self, proof: &Proof) -> Option<(Technique, Score)> {
        let (technique, floor) = self.floor();
        let base = match self {
            Self::Short => {
                let score = floor.plus(6 * proof.lines.len().saturating_sub(1));
                return (proof.uses_clue() && proof.lines.len() <= MAX_SHORT_LINES).then_some((technique, score));
            }
            Self::OneSymbol => Score(75),
            Self::Static => Score(80),
            Self::Dynamic => Score(85),
            Self::Locked => Score(90),
            Self::Nested => Score(95),
        };
        Some((technique, base.lengthened(proof.size).max(floor)))
    }
}

/// A known solution only saves time: its own candidates cannot fail, so they are not tried.
pub fn find(grid: &Grid, collector: &mut Collector, strength: Strength, solution: Option<&[Symbol]>) {
    if strength == Strength::Short && !grid.network.has_posted_conditions() {
        return;
    }
    let mut trial = Trial::new(grid, strength);
    let mut survived = vec![false; grid.network.candidate_count()];
    let mut squares: Vec<_> = grid.empty_squares().collect();
    // The fewest candidates first, so that limited work goes where a removal helps most.
    squares.sort_by_key(|&square| grid.at(square).len());
    let mut proofs = 0;
    // A proof that comes out as short as a what-if is one, however it was found.
    let is_trimmed =
        collector.is_readable.is_some() && strength >= Strength::Dynamic && grid.network.has_posted_conditions();
    for candidate in squares.into_iter().flat_map(|square| grid.members(Truth::Square(square))) {
        let is_true = solution.is_some_and(|solution| solution[candidate.square.index()] == candidate.symbol);
        if is_true || survived[grid.network.number(candidate)] {
            continue;
        }
        trial.work_limit = collector.work_left.min(MAX_TRIAL_WORK);
        match trial.suppose(candidate) {
            // A candidate forced by a trial that did not fail cannot fail either, so it is skipped.
            Ok(()) if strength != Strength::Short => {
                trial.holding().for_each(|held| survived[grid.network.number(held)] = true)
            }
            Ok(()) => {}
            Err(failure) => {
                proofs += 1;
                trial.work += 3 * trial.record.inferences.len();
                let proof = trial.proof(failure);
                let proof = if is_trimmed { trimmed(grid, proof, &mut trial.work) } else { proof };
                let short = is_trimmed.then(|| what_if::step(grid, proof.clone())).flatten();
                if !short.is_some_and(|step| collector.offer_if_readable(grid, step))
                    && let Some(kind) = strength.rate(&proof).filter(|&kind| collector.wants(kind))
                {
                    let truths = proof.premises(grid);
                    collector.offer(Deduction::removing(kind, vec![candidate], truths, Pattern::Refutation(proof)));
                }
            }
        }
        let has_enough = strength == Strength::Nested && proofs >= NESTED_PROOFS && !collector.steps.is_empty();
        if !collector.spend(std::mem::take(&mut trial.work)) || has_enough {
            return;
        }
    }
}

/// A clue is taken to read all its squares, so a proof as it was traced has lines that it can do without.
fn trimmed(grid: &Grid, proof: Proof, work: &mut usize) -> Proof {
    if proof.lines.len() > MAX_TRIMMED_LINES {
        return proof;
    }
    *work += 100 * proof.size * proof.lines.len();
    shortened(grid, &proof).map_or(proof, |shorter| shorter.0)
}

/// The most work of one nested trial, which also bounds the time between two checks of the budget.
const MAX_TRIAL_WORK: usize = 3_000_000;

/// Places the solution's symbol in a square with the fewest candidates. Search has ruled out the other cases.
pub fn case_split(grid: &Grid, collector: &mut Collector, solution: &[Symbol]) {
    let degree = |square| grid.network.conditions_on(square).len() + grid.network.memberships(square).len();
    let Some(square) = grid.empty_squares().min_by_key(|&square| (grid.at(square).len(), usize::MAX - degree(square)))
    else {
        return;
    };
    let candidate = Candidate::new(square, solution[square.index()]);
    collector.offer(Single { kind: Technique::CaseSplit.plain(), truth: Truth::Square(square), candidate }.step());
}
