//! Puzzles whose givens stand where a picture says.
//!
//! No given can come or go, so the search changes their symbols: first towards fewer solutions, then towards the goal.

use super::construction::Construction;
use super::draft::Draft;
use super::error::Attempt;
use crate::budget::Stopped;
use crate::symbols::Symbol;

/// Drafts with more solutions than this count as equally bad.
const MAX_COUNTED: u128 = 3000;
const MAX_STEP_WORK: u64 = 20_000;
/// How many changes in a row may bring no gain before the search starts afresh.
const PATIENCE: usize = 400;

/// A draft's number of solutions, then its distance from the goal.
type Cost = (u128, usize);

impl Construction<'_> {
    /// The best draft that changes to this solution lead to, if any has one solution.
    pub(super) fn fit_pattern(&mut self, solution: Vec<Symbol>) -> Attempt<Option<Draft>> {
        let Some((mut cost, mut draft)) = self.evaluated(solution, MAX_COUNTED)? else { return Ok(None) };
        let mut stalled = 0;
        while cost > (1, 0) && stalled < PATIENCE && !self.is_out_of_effort() {
            stalled += 1;
            let mut givens = draft.givens.clone();
            for _ in 0..self.random.within(1..=3) + if cost.0 == MAX_COUNTED { 6 } else { 0 } {
                if let Some(square) = self.random.pick(&self.plan.fixed) {
                    givens[square.index()] = self.plan.givens[square.index()];
                }
            }
            let mut start = draft.variant.layout().start(&givens);
            let freed = self.plan.fixed.iter().find(|square| givens[square.index()].is_none());
            freed.inspect(|square| start[square.index()].remove(draft.solution[square.index()]));
            self.effort += 2 * start.len() as u64;
            let solution = match self.filler.fill(&start, MAX_STEP_WORK, &mut self.random, self.budget) {
                Ok(None) | Err(Stopped::OutOfWork) => continue,
                found => found?.unwrap_or_default(),
            };
            if let Some((changed_cost, changed)) = self.evaluated(solution, (cost.0 + 1).min(MAX_COUNTED))?
                && changed_cost <= cost
            {
                stalled *= usize::from(changed_cost == cost);
                (cost, draft) = (changed_cost, changed);
            }
        }
        Ok((cost.0 == 1).then_some(draft))
    }

    fn evaluated(&mut self, solution: Vec<Symbol>, limit: u128) -> Attempt<Option<(Cost, Draft)>> {
        let Some(mut draft) = self.full_draft(solution)? else { return Ok(None) };
        draft.givens.clone_from(&self.plan.givens);
        self.plan.fixed.iter().for_each(|square| draft.givens[square.index()] = Some(draft.solution[square.index()]));
        let start = draft.start();
        let options = self.search_options(&draft.variant, MAX_STEP_WORK);
        let count = match self.solver(&draft.variant).count(&start, Some(limit), &options) {
            Err(Stopped::OutOfWork) => {
                self.effort += MAX_STEP_WORK;
                MAX_COUNTED
            }
            count => count?,
        };
        self.effort += count as u64 * start.len() as u64 / 256;
        if count == 1 {
            self.rate(&mut draft)?;
        }
        Ok(Some(((count, if count == 1 { self.distance(&draft) } else { 0 }), draft)))
    }
}
