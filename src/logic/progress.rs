//! Chooses among steps that are about as easy, by how much follows from each through singles and clues.

use itertools::Itertools;

use super::candidate::Candidate;
use super::deduction::Deduction;
use super::grid::Grid;
use super::score::Score;

/// Easier steps are all taken, since those that lead nowhere are dropped later.
const WORTH_CHOOSING: Score = Score(26);
/// The most steps that are compared, times the squares of the board.
const MAX_COMPARED: usize = 6000;
/// What any step costs to read, in truths.
const BASE_COST: usize = 6;

/// The best steps first, as far as a placement, less those that the better ones make needless.
pub fn most_useful(grid: &Grid, steps: Vec<Deduction>) -> Vec<Deduction> {
    let most = MAX_COMPARED / grid.filled.len();
    if steps.len() < 2
        || most < 2
        || steps.iter().any(|step| step.difficulty < WORTH_CHOOSING || step.fills(grid.network))
    {
        return steps;
    }
    let before = uncertainty(grid);
    let worth = |step: &Deduction| {
        let mut after = grid.clone();
        follow(&mut after, step);
        (before - uncertainty(&after)) * 100 / (BASE_COST + step.conditions().len() * 2 + step.truths.len().min(12))
    };
    let mut after = grid.clone();
    let ranked = steps.into_iter().take(most).sorted_by_cached_key(|step| usize::MAX - worth(step));
    let adds = |step: &Deduction| {
        let adds = after.empty_count == grid.empty_count && step.remove.iter().any(|&lost| after.has(lost));
        if adds {
            follow(&mut after, step);
        }
        adds
    };
    ranked.filter(adds).collect()
}

/// Roughly the logarithm of the number of ways to fill the board from its candidates.
fn uncertainty(grid: &Grid) -> usize {
    grid.empty_squares().map(|square| grid.at(square).len().pow(8).max(1).ilog2() as usize).sum()
}

/// Takes a step, and then the singles and the removals by posted clues that follow.
fn follow(grid: &mut Grid, step: &Deduction) {
    let (network, mut since) = (grid.network, grid.clock);
    for &lost in &step.remove {
        if grid.has(lost) {
            grid.remove(lost);
        }
    }
    while since < grid.clock && !grid.broken {
        let then = std::mem::replace(&mut since, grid.clock);
        let naked = grid.naked.iter().flat_map(|&square| Candidate::each(square, grid.at(square)));
        let hidden =
            network.full_units().flat_map(|(unit, _)| grid.hidden_singles[unit].iter().map(move |each| (unit, each)));
        let hidden = hidden
            .flat_map(|(unit, symbol)| grid.squares_for(unit, symbol).map(move |each| Candidate::new(each, symbol)));
        for single in naked.chain(hidden).collect_vec() {
            if grid.has(single) {
                grid.place(single);
            }
        }
        let mut left = grid.candidates.clone();
        for condition in network.conditions.iter().take_while(|condition| !condition.is_derived()) {
            let has_changed = condition.squares.iter().any(|square| grid.changed_at[square.index()] > then);
            if has_changed && (grid.broken || condition.narrow_step(&network.domains, &mut left).is_err()) {
                return;
            }
        }
        grid.all()
            .into_iter()
            .filter(|each| !left[each.square.index()].contains(each.symbol))
            .for_each(|lost| grid.remove(lost));
    }
}
