//! Classic puzzles, where the fast path takes the givens from many drafts at once.
//!
//! Every puzzle on the way from a solution to a minimal draft is unique, so a draft that is too hard is steered
//! by restoring its givens in reverse, with no further search.

use super::Made;
use super::construction::Construction;
use super::digging::MAX_GIVEN_SHARE;
use super::error::Attempt;
use super::grid::{self, Filler, MAX_FILLING_WORK};
use super::plan::Plan;
use crate::budget::Budget;
use crate::logic::{Level, Reasoner};
use crate::puzzle::Puzzle;
use crate::rules::Random;
use crate::search::Solver;
use crate::search::classic::Thinning;

/// How many drafts a puzzle gets before the slower search, which swaps givens, takes over.
const ROUNDS: usize = 200;
/// Swapping givens leads no nearer to a technique, so a puzzle that requires one gets more rounds, of many drafts.
const REQUIRING_ROUNDS: usize = 600;
const REQUIRING_DRAFTS: usize = 16;

/// The puzzles with these numbers. Each has its own random stream, so none depends on the rest of the batch.
pub fn several(plan: &Plan, indices: &[u64], round: u64, budget: &Budget) -> Attempt<Vec<Made>> {
    let (mut filler, mut solver) = (Filler::new(&plan.frame), Solver::new(&plan.frame));
    let start = plan.frame.layout().start(&plan.givens);
    let mut made: Vec<Option<Made>> = indices.iter().map(|_| None).collect();
    let mut open: Vec<(usize, Random)> = indices.iter().map(|&index| plan.random(index, round)).enumerate().collect();
    let (rounds, each) = if plan.goal.requires.is_some() { (REQUIRING_ROUNDS, REQUIRING_DRAFTS) } else { (ROUNDS, 1) };
    for _ in 0..rounds {
        let Some(classic) = solver.classic().filter(|_| !open.is_empty()) else { break };
        let mut drafts = Vec::new();
        for (_, random) in &mut open {
            for _ in 0..each {
                let solution = grid::required(filler.fill(&start, MAX_FILLING_WORK, random, budget))?;
                let (givens, order) =
                    (solution.iter().copied().map(Some).collect(), random.shuffled(0..plan.orbits.len()));
                drafts.push(Thinning { solution, givens, order });
            }
        }
        classic.thin(&mut drafts, &plan.orbits, budget)?;
        for (place, draft) in open.iter().flat_map(|&(place, _)| std::iter::repeat_n(place, each)).zip(drafts) {
            if made[place].is_none() {
                made[place] = restore_givens(plan, draft, budget)?;
            }
        }
        open.retain(|&(place, _)| made[place].is_none());
    }
    let finish = |(made, &index): (Option<Made>, _)| {
        made.map_or_else(|| Construction::new(plan, index, round, budget).make(), Ok)
    };
    made.into_iter().zip(indices).map(finish).collect()
}

/// A minimal draft with as many givens restored as bring it within the ceiling, if it then meets the goal.
fn restore_givens(
    plan: &Plan,
    Thinning { solution, mut givens, mut order }: Thinning,
    budget: &Budget,
) -> Attempt<Option<Made>> {
    let goal = &plan.goal;
    order.retain(|&orbit| !goal.minimal && givens[plan.orbits[orbit][0].index()].is_none());
    let is_for_beginners = goal.level == Some(Level::ALL[0]) && goal.givens.contains(&usize::MAX);
    let fewest =
        if is_for_beginners { (MAX_GIVEN_SHARE - 5) * givens.len() / 100 } else { 0 }.max(*goal.givens.start());
    loop {
        let count = givens.iter().flatten().count();
        if count > *goal.givens.end() {
            return Ok(None);
        }
        if count >= fewest || order.is_empty() {
            let rate = |ceiling| {
                let (reasoner, start) = (Reasoner::new(&plan.frame), plan.frame.layout().start(&givens));
                let mut rating = reasoner.rate_up_to(&start, ceiling, budget)?;
                rating
                    .iter_mut()
                    .try_for_each(|rating| goal.confirm(rating, &plan.frame, &start, budget))
                    .map(|()| rating)
            };
            let rating = goal.ceiling.map(rate).transpose()?.flatten();
            if goal.distance(rating.as_ref(), count) == 0 {
                return Ok(Some(Made { puzzle: Puzzle::new(plan.frame.clone(), givens), solution, rating }));
            } else if rating.is_some() {
                return Ok(None);
            }
        }
        let Some(orbit) = order.pop() else { return Ok(None) };
        plan.orbits[orbit].iter().for_each(|square| givens[square.index()] = Some(solution[square.index()]));
    }
}
