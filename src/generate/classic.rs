//! Classic puzzles, where the fast path takes the givens from many drafts at once.

use super::Made;
use super::grid::{self, Filler, MAX_FILLING_WORK};
use super::plan::Plan;
use super::workshop::{Attempt, Draft, Workshop};
use crate::budget::Budget;
use crate::layout::Symbol;
use crate::puzzle::Puzzle;
use crate::rules::Random;
use crate::search::Solver;
use crate::search::classic::Thinning;

/// How many drafts of one solution are thinned together, which fills the fast path's lanes.
const DRAFTS: usize = 16;

fn thinning(plan: &Plan, solution: Vec<Symbol>, random: &mut Random) -> Thinning {
    Thinning {
        givens: solution.iter().copied().map(Some).collect(),
        solution,
        order: random.shuffled(0..plan.orbits.len()),
    }
}

fn thin(plan: &Plan, solver: &mut Solver, drafts: &mut [Thinning], budget: &Budget) -> Attempt<()> {
    let classic = solver.classic().expect("the plan found the fast path");
    Ok(classic.thin(drafts, &plan.orbits, budget)?)
}

/// The minimal puzzles with these numbers.
pub fn thinned(plan: &Plan, indices: impl IntoIterator<Item = u64>, budget: &Budget) -> Attempt<Vec<Made>> {
    let (mut filler, start) = (Filler::new(&plan.frame), plan.frame.layout().start(&plan.givens));
    let mut drafts = Vec::new();
    for index in indices {
        let mut random = Random::new(plan.seed, index);
        let solution = grid::required(filler.fill(&start, MAX_FILLING_WORK, &mut random, budget))?;
        drafts.push(thinning(plan, solution, &mut random));
    }
    thin(plan, &mut Solver::new(&plan.frame), &mut drafts, budget)?;
    Ok(drafts
        .into_iter()
        .map(|draft| Made { puzzle: Puzzle::new(plan.frame.clone(), draft.givens), rating: None })
        .collect())
}

impl Workshop<'_> {
    /// Whether the goal lies among the puzzles from which nothing more can be taken.
    pub(super) fn needs_deep_digging(&self) -> bool {
        let goal = &self.plan.goal;
        goal.minimal || (*goal.givens.start() == 0 && goal.ceiling.is_some_and(|ceiling| ceiling.number() > 3))
    }

    /// Of several minimal puzzles with one solution, the first that meets the goal, or else the nearest.
    pub(super) fn best_thinned(&mut self, full: &Draft) -> Attempt<Draft> {
        let (plan, budget) = (self.plan, self.budget);
        let mut drafts: Vec<Thinning> =
            (0..DRAFTS).map(|_| thinning(plan, full.solution.to_vec(), &mut self.random)).collect();
        thin(plan, self.solver(&plan.frame), &mut drafts, budget)?;
        self.effort += 20 * DRAFTS as u64;
        let mut best: Option<Draft> = None;
        for Thinning { givens, .. } in drafts {
            let mut draft = Draft { givens, ..full.clone() };
            self.rate(&mut draft)?;
            if self.distance(&draft) == 0 {
                return Ok(draft);
            }
            best = best.filter(|best| self.distance(best) <= self.distance(&draft)).or(Some(draft));
        }
        Ok(best.unwrap_or_else(|| full.clone()))
    }
}
