//! Reasoning from one clue, or from one sum or set of leftovers that the graph derives.

use crate::constraint::Constraint;
use crate::layout::{Square, SymbolSet};
use crate::logic::condition::{Condition, combinations};
use crate::logic::deduction::{Deduction, Finds, Pattern};
use crate::logic::grid::{Candidate, Grid, Truth};
use crate::logic::score::Score;
use crate::logic::technique::Technique;

/// A cage that only one set of symbols fits, which players know by heart.
const ONE_COMBINATION: Score = Score(15);
/// What it adds to mind which of a clue's squares see each other, and to notice a symbol that it needs.
const FILLINGS_EXTRA: usize = 2;
const NEEDED_EXTRA: usize = 3;

/// The most empty squares of a clue whose fillings are tried, and the most work spent on one clue.
const MAX_TRIED_SQUARES: usize = 9;
const MAX_FILLING_WORK: usize = 300_000;

/// Remembers which conditions had nothing to say, so that each is looked at again only once it has changed.
pub struct Clues {
    /// For each condition and each of the three looks, the grid's clock at the last one that found nothing.
    quiet_at: Vec<[u32; 3]>,
    /// Whether some condition can no longer be met.
    pub broken: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Look {
    Allows,
    Fillings,
    Needs,
}

impl Clues {
    pub fn new(grid: &Grid) -> Self {
        Self { quiet_at: vec![[0; 3]; grid.network.conditions.len()], broken: false }
    }

    pub fn find(&mut self, grid: &Grid, finds: &mut Finds, look: Look) {
        let mut scratch = Vec::new();
        for (index, condition) in grid.network.conditions.iter().enumerate() {
            let quiet_at = &mut self.quiet_at[index][look as usize];
            if condition.squares.iter().all(|square| grid.changed_at[square.index()] <= *quiet_at) {
                continue;
            }
            let empty_count = empty_squares(grid, condition).count();
            let difficulty = condition.difficulty(empty_count);
            let kind = match look {
                Look::Allows => (condition.technique, difficulty),
                Look::Fillings if condition.is_derived() => (condition.technique, difficulty.plus(FILLINGS_EXTRA)),
                Look::Fillings => (Technique::ClueFillings, difficulty.plus(FILLINGS_EXTRA)),
                Look::Needs => {
                    (Technique::NeededSymbol, difficulty.plus(NEEDED_EXTRA).max(Technique::NeededSymbol.floor()))
                }
            };
            let may_be_known = kind.0 == Technique::CageCombinations;
            if !finds.wants(if may_be_known { (kind.0, kind.1.min(ONE_COMBINATION)) } else { kind }) {
                continue;
            }
            if scratch.is_empty() {
                scratch.clone_from(&grid.candidates);
            }
            let mut study = Study { grid, condition, candidates: &mut scratch, work: 0 };
            let found = match look {
                Look::Allows => study.allows().map(|remove| vec![(remove, Pattern::Clue(index))]),
                _ if !(2..=MAX_TRIED_SQUARES).contains(&empty_count) => Some(Vec::new()),
                Look::Fillings => Some(vec![(study.fillings(), Pattern::Fillings(index))]),
                Look::Needs => Some(study.needs(index)),
            };
            // Each condition has its own limit on work, so that every one of them gets its turn.
            finds.spend(study.work);
            if finds.is_stopped {
                return;
            }
            let Some(mut found) = found else {
                self.broken = true;
                return;
            };
            found.retain(|(remove, _)| !remove.is_empty());
            if found.is_empty() {
                *quiet_at = grid.clock;
            }
            for (remove, pattern) in found {
                let is_known =
                    may_be_known && cage_combinations(grid, condition, 2).is_some_and(|sets| sets.len() == 1);
                let kind = if is_known { (kind.0, kind.1.min(ONE_COMBINATION)) } else { kind };
                let truths = empty_squares(grid, condition).map(Truth::Square).collect();
                finds.offer(Deduction::removing(kind, remove, truths, pattern));
            }
        }
    }
}

pub fn empty_squares(grid: &Grid, condition: &Condition) -> impl Iterator<Item = Square> + Clone {
    condition.squares.iter().copied().filter(|&square| !grid.is_filled(square))
}

/// Up to `limit` sets of symbols that could fill the empty squares of a distinct sum, judged by the sum alone.
pub fn cage_combinations(grid: &Grid, condition: &Condition, limit: usize) -> Option<Vec<SymbolSet>> {
    let [Constraint::DistinctSum { squares, total }] = &condition.constraints[..] else { return None };
    let symbols = &grid.network.alphabet;
    let filled =
        squares.iter().filter(|&&square| grid.is_filled(square)).filter_map(|&square| grid.at(square).lowest());
    let left = filled.fold(*total, |left, symbol| left.saturating_sub(symbols.value(symbol)));
    let pool = empty_squares(grid, condition).fold(SymbolSet::EMPTY, |pool, square| pool | grid.at(square));
    combinations(symbols, pool, empty_squares(grid, condition).count(), left, limit)
}

/// One condition, and a copy of the candidates to try things on. Each method leaves the copy as it found it.
struct Study<'a> {
    grid: &'a Grid<'a>,
    condition: &'a Condition,
    candidates: &'a mut [SymbolSet],
    work: usize,
}

impl Study<'_> {
    fn narrow(&mut self) -> bool {
        self.work += self.condition.cost();
        self.condition.narrow(&self.grid.network.alphabet, self.candidates).is_ok()
    }

    fn restore(&mut self) {
        self.condition.squares.iter().for_each(|&square| self.candidates[square.index()] = self.grid.at(square));
    }

    /// What the condition itself rules out, or `None` if it is broken.
    fn allows(&mut self) -> Option<Vec<Candidate>> {
        let holds = self.narrow();
        let lost = |square: Square| Candidate::each(square, self.grid.at(square) - self.candidates[square.index()]);
        let remove = empty_squares(self.grid, self.condition).flat_map(lost).collect();
        self.restore();
        holds.then_some(remove)
    }

    /// The candidates that are in no filling whose peers differ.
    fn fillings(&mut self) -> Vec<Candidate> {
        let grid = self.grid;
        let squares: Vec<Square> = empty_squares(grid, self.condition).collect();
        let has_peers = squares.iter().any(|&one| squares.iter().any(|&other| grid.network.sees(one, other)));
        let knows = matches!(&self.condition.constraints[..], [only] if only.differing().is_some());
        let mut remove = Vec::new();
        let mut supported = vec![SymbolSet::EMPTY; squares.len()];
        for (index, &square) in squares.iter().enumerate().filter(|_| has_peers && !knows) {
            for symbol in grid.at(square).iter() {
                if supported[index].contains(symbol) || self.work > MAX_FILLING_WORK {
                    continue;
                }
                self.candidates[square.index()] = SymbolSet::only(symbol);
                if self.may_fill() {
                    supported
                        .iter_mut()
                        .zip(&squares)
                        .for_each(|(set, square)| *set |= self.candidates[square.index()]);
                } else {
                    remove.push(Candidate::new(square, symbol));
                }
                self.restore();
            }
        }
        remove
    }

    /// For each symbol that every filling uses, what sees all its places.
    fn needs(&mut self, index: usize) -> Vec<(Vec<Candidate>, Pattern)> {
        let grid = self.grid;
        let squares: Vec<Square> = empty_squares(grid, self.condition).collect();
        let mut found = Vec::new();
        for symbol in squares.iter().fold(SymbolSet::EMPTY, |all, &square| all | grid.at(square)).iter() {
            let holders = squares.iter().copied().filter(|&square| grid.at(square).contains(symbol));
            let remove: Vec<Candidate> = grid.seen_by(symbol, holders.clone()).collect();
            if !remove.is_empty() {
                holders.for_each(|square| self.candidates[square.index()].remove(symbol));
                if !self.may_fill() {
                    found.push((remove, Pattern::Needs(index, symbol)));
                }
                self.restore();
            }
        }
        found
    }

    /// Whether the squares have a filling, which it leaves in place. Out of work, it must say that they may.
    fn may_fill(&mut self) -> bool {
        // The filled squares count too, since a failed narrowing may empty them.
        let squares = &self.condition.squares[..];
        if self.work > MAX_FILLING_WORK {
            return true;
        }
        if !self.settle(squares) {
            return false;
        }
        let sets: Vec<SymbolSet> = squares.iter().map(|square| self.candidates[square.index()]).collect();
        let Some(next) = (0..sets.len()).filter(|&index| sets[index].len() > 1).min_by_key(|&index| sets[index].len())
        else {
            return true;
        };
        sets[next].iter().any(|symbol| {
            squares.iter().zip(&sets).for_each(|(square, &set)| self.candidates[square.index()] = set);
            self.candidates[squares[next].index()] = SymbolSet::only(symbol);
            self.may_fill()
        })
    }

    /// Narrows by the condition and by peers until neither has more to say.
    fn settle(&mut self, squares: &[Square]) -> bool {
        let mut is_narrowed = false;
        loop {
            for &square in squares {
                let set = self.candidates[square.index()];
                for &peer in
                    squares.iter().filter(|&&peer| set.single().is_some() && self.grid.network.sees(square, peer))
                {
                    is_narrowed &= (self.candidates[peer.index()] & set).is_empty();
                    self.candidates[peer.index()] -= set;
                }
            }
            if is_narrowed {
                return true;
            }
            if squares.iter().any(|square| self.candidates[square.index()].is_empty()) || !self.narrow() {
                return false;
            }
            is_narrowed = true;
        }
    }
}
