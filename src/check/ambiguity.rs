//! Givens that would leave a puzzle one solution.

use crate::budget::{Budget, Stopped};
use crate::layout::Square;
use crate::puzzle::Puzzle;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};

/// Squares that, given as in `target`, leave it the only solution. None of them can be spared.
pub fn settling_givens(puzzle: &Puzzle, target: &[Symbol], budget: &Budget) -> Result<Vec<Square>, Stopped> {
    let options = &SearchOptions::default().with_budget(budget.clone());
    let mut solver = Solver::new(puzzle.variant());
    let mut start = puzzle.start();
    let given = |square: Square| SymbolSet::only(target[square.index()]);
    let mut added = Vec::new();
    while let Outcome::Multiple(one, other) = solver.solve(&start, options)? {
        budget.check()?;
        // Where both rivals differ from the target, one given is rid of both.
        let rivals = |square: &Square| {
            [&one, &other].iter().filter(|rival| rival[square.index()] != target[square.index()]).count()
        };
        let Some(square) = puzzle.layout().squares().max_by_key(rivals) else { break };
        start[square.index()] = given(square);
        added.push(square);
    }
    let (all, mut needed) = (puzzle.layout().symbols().all(), Vec::new());
    for square in added {
        start[square.index()] = all - given(square);
        if solver.first(&start, options)?.is_some() {
            start[square.index()] = given(square);
            needed.push(square);
        } else {
            start[square.index()] = all;
        }
    }
    needed.sort_unstable();
    Ok(needed)
}
