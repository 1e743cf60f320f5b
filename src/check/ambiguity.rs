//! Givens that would leave a puzzle one solution.

use crate::budget::Stopped;
use crate::layout::Square;
use crate::logic::Candidate;
use crate::puzzle::Puzzle;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};

/// With this many givens added and two solutions that still differ in this many squares, the search would take minutes.
const MANY_GIVENS: usize = 24;
const MANY_DIFFERENCES: usize = 400;

/// Givens that leave `target` the only solution. None of them can be spared. If it `may_give_up`, it does so at once on a
/// large board that would need a great many.
pub fn settling_givens(
    puzzle: &Puzzle,
    target: &[Symbol],
    may_give_up: bool,
    options: &SearchOptions,
) -> Result<Vec<Candidate>, Stopped> {
    let mut solver = Solver::new(puzzle.variant());
    let (layout, mut start) = (puzzle.layout(), puzzle.start());
    let given = |square: Square| SymbolSet::only(target[square.index()]);
    let mut added = Vec::new();
    while let Outcome::Multiple(one, other) = solver.solve(&start, options)? {
        options.budget.check()?;
        let differences = one.iter().zip(&other).filter(|(one, other)| one != other).count();
        if may_give_up && added.len() >= MANY_GIVENS && differences > MANY_DIFFERENCES {
            return Err(Stopped::OutOfWork);
        }
        // A square where both solutions differ from the target rules out both with one given.
        let ruled_out = |square: &Square| {
            [&one, &other].iter().filter(|solution| solution[square.index()] != target[square.index()]).count()
        };
        // A layer gets a given only where no digit will do.
        let is_digit = |square: &Square| layout.layer_of(*square).is_none();
        let Some(square) =
            layout.answer().max_by_key(|square| (ruled_out(square).min(1), is_digit(square), ruled_out(square)))
        else {
            break;
        };
        start[square.index()] = given(square);
        added.push(square);
    }
    let mut needed = Vec::new();
    for square in added {
        let all = layout.symbols_of(square).all();
        start[square.index()] = all - given(square);
        if solver.first(&start, options)?.is_some() {
            start[square.index()] = given(square);
            needed.push(Candidate { square, symbol: target[square.index()] });
        } else {
            start[square.index()] = all;
        }
    }
    needed.sort_unstable();
    Ok(needed)
}
