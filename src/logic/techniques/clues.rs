//! Reasoning from one clue, or from one sum or set of leftovers that the graph derives.

use smallvec::SmallVec;

use super::stepwise;
use crate::constraint::{Constraint, first_sets_with_total};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::condition::Condition;
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::filler::Filler;
use crate::logic::grid::Grid;
use crate::logic::score::Score;
use crate::logic::technique::Technique;
use crate::symbols::SymbolSet;

/// A cage that only one set of symbols fits, which players know by heart.
const ONE_COMBINATION: Score = Score(15);
/// The tenths added for using which of a clue's squares see each other, and for noticing a symbol that it needs.
const FILLINGS_EXTRA: usize = 2;
const NEEDED_EXTRA: usize = 3;

/// The most empty squares of a clue whose fillings are tried.
const MAX_TRIED_SQUARES: usize = 9;
const MAX_PLAIN_SQUARES: usize = 5;
const OBSCURE_FILLINGS: Score = Score(39);
/// Room for the removals of most steps, so that their list seldom has to grow.
const USUAL_REMOVALS: usize = 24;
/// The most steps in listing the combinations of a cage.
const MAX_LISTING_STEPS: usize = 2000;

/// Remembers which conditions gave no step, so that each is checked again only after one of its squares changes.
pub struct Clues {
    states: Vec<ConditionState>,
    /// The grid as it was at the last check: its clock, its candidates, and which squares were filled.
    clock: u32,
    candidates: Vec<SymbolSet>,
    filled: Vec<bool>,
    /// For each condition, fillings that were found before. Many still fit, and need not be sought again.
    fillings: Vec<Vec<SymbolSet>>,
    /// Whether some condition can no longer be met.
    pub broken: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum ClueCheck {
    Allows,
    Fillings,
    Needs,
}

/// What is kept of each condition.
struct ConditionState {
    /// For each [`ClueCheck`], whether it is sure to find nothing.
    is_exhausted: [bool; 3],
    empty_count: usize,
    /// No step from it is easier.
    floor: Score,
}

impl ConditionState {
    fn new(Condition { grade, is_stepwise, .. }: &Condition, empty_count: usize) -> Self {
        let kind = (grade.technique, grade.difficulty(empty_count));
        let floor = if *is_stepwise { Score::LOWEST } else { if_one_combination(kind).1 };
        Self { is_exhausted: [true; 3], empty_count, floor }
    }
}

/// What a step would be if only one combination fitted.
fn if_one_combination((technique, difficulty): (Technique, Score)) -> (Technique, Score) {
    (technique, if technique == Technique::CageCombinations { difficulty.min(ONE_COMBINATION) } else { difficulty })
}

type Removals = Vec<(Vec<Candidate>, Pattern)>;

impl Clues {
    pub fn new(grid: &Grid) -> Self {
        let state = |condition: &Condition| ConditionState::new(condition, condition.squares.len());
        let states = grid.network.conditions.iter().map(state).collect();
        let (candidates, filled) = (grid.candidates.clone(), vec![false; grid.filled.len()]);
        let fillings = vec![Vec::new(); grid.network.conditions.len()];
        Self { states, clock: 0, candidates, filled, fillings, broken: false }
    }

    fn catch_up(&mut self, grid: &Grid) {
        let then = std::mem::replace(&mut self.clock, grid.clock);
        if then == grid.clock || self.states.is_empty() {
            return;
        }
        for (index, _) in grid.changed_at.iter().enumerate().filter(|&(_, &changed_at)| changed_at > then) {
            self.candidates[index] = grid.candidates[index];
            let is_newly_filled = std::mem::replace(&mut self.filled[index], grid.filled[index]) != grid.filled[index];
            for &condition in grid.network.conditions_on(Square::new(index)) {
                let state = &mut self.states[condition];
                if is_newly_filled {
                    *state = ConditionState::new(&grid.network.conditions[condition], state.empty_count - 1);
                }
                state.is_exhausted = [false; 3];
            }
        }
    }

    pub fn find(&mut self, grid: &Grid, collector: &mut Collector, check: ClueCheck) {
        self.catch_up(grid);
        let mut found = Removals::new();
        for (index, (state, condition)) in self.states.iter_mut().zip(&grid.network.conditions).enumerate() {
            // `|` makes one branch, which the processor predicts much better than the two of `||`.
            if state.is_exhausted[check as usize] | !collector.is_within_reach(state.floor) {
                continue;
            }
            if condition.is_stepwise {
                let steps =
                    if matches!(check, ClueCheck::Allows) { stepwise::find(grid, index) } else { Ok(Vec::new()) };
                self.broken |= steps.is_err();
                state.is_exhausted[check as usize] = steps.as_ref().is_ok_and(Vec::is_empty);
                steps.into_iter().flatten().for_each(|step| collector.offer(step));
                continue;
            }
            let (technique, difficulty) = (condition.grade.technique, condition.grade.difficulty(state.empty_count));
            let kind = match check {
                ClueCheck::Allows => (technique, difficulty),
                _ if !(2..=MAX_TRIED_SQUARES).contains(&state.empty_count) => continue,
                ClueCheck::Fillings if condition.is_distinct => continue,
                ClueCheck::Fillings if condition.is_derived() => (technique, difficulty.plus(FILLINGS_EXTRA)),
                ClueCheck::Fillings => (Technique::ClueFillings, difficulty.plus(FILLINGS_EXTRA)),
                ClueCheck::Needs => {
                    (Technique::NeededSymbol, difficulty.plus(NEEDED_EXTRA).max(Technique::NeededSymbol.floor()))
                }
            };
            // On a long line, classes tell more plainly what its fillings would.
            let is_obscure = collector.taught.is_some()
                && !matches!(check, ClueCheck::Allows)
                && state.empty_count > MAX_PLAIN_SQUARES
                && !grid.network.partitions().is_empty();
            let kind = if is_obscure { (kind.0, kind.1.max(OBSCURE_FILLINGS)) } else { kind };
            let (mut kind, if_one_combination) = (kind, if_one_combination(kind));
            if !collector.wants(if_one_combination) {
                continue;
            }
            let mut search = ClueSearch { grid, filler: Filler::new(grid.network, index, &mut self.candidates) };
            match check {
                ClueCheck::Allows => self.broken |= !search.allows(index, &mut found),
                ClueCheck::Fillings => search.fillings(index, &mut self.fillings[index], &mut found),
                ClueCheck::Needs => search.needs(index, &mut found),
            }
            // A player sees at once that a short sum's squares in one unit differ, and would not take two steps.
            let with_peers = (Technique::ClueFillings, difficulty.max(Technique::ClueFillings.floor()));
            if let (ClueCheck::Allows, Some(_), [(plain, _)]) = (check, collector.taught, &found[..])
                && technique == Technique::Clue
                && (2..=MAX_PLAIN_SQUARES).contains(&state.empty_count)
                && condition.constraints.iter().all(|each| matches!(each, Constraint::Sum { .. }))
                && condition.is_on_board(&grid.network.domains)
                && collector.wants(with_peers)
            {
                let mut more = Removals::new();
                search.fillings(index, &mut self.fillings[index], &mut more);
                if more.first().is_some_and(|(remove, _)| remove.len() > plain.len()) {
                    (found, kind) = (more, with_peers);
                }
            }
            // Each condition has its own limit on work, so that every one of them gets its turn.
            collector.spend(search.filler.work);
            if collector.is_stopped || self.broken {
                return;
            }
            state.is_exhausted[check as usize] = found.is_empty();
            for (remove, pattern) in found.drain(..) {
                let has_one_combination = if_one_combination != kind
                    && collector.needs_exact_score(kind.1)
                    && cage_combinations(grid, condition, 2).is_some_and(|sets| sets.len() == 1);
                let truths = if collector.is_rating {
                    Vec::new()
                } else {
                    grid.empty_in(condition).map(Truth::Square).collect()
                };
                let kind = if has_one_combination { if_one_combination } else { kind };
                collector.offer(Deduction::removing(kind, remove, truths, pattern));
            }
        }
    }
}

/// Up to `limit` sets of symbols that could fill the empty squares of a distinct sum, judged by the sum alone.
pub fn cage_combinations(grid: &Grid, condition: &Condition, limit: usize) -> Option<Vec<SymbolSet>> {
    let [Constraint::DistinctSum { variables, total }] = &condition.constraints[..] else { return None };
    let symbols = grid.network.domains.shared(variables);
    let filled = condition.squares.iter().filter(|&&square| grid.is_filled(square));
    let held = filled.filter_map(|&square| grid.at(square).lowest());
    let left = held.fold(*total, |left, symbol| left.saturating_sub(symbols.value(symbol)));
    let pool = grid.empty_in(condition).fold(SymbolSet::EMPTY, |pool, square| pool | grid.at(square));
    let (sets, is_complete) =
        first_sets_with_total(symbols, pool, grid.empty_in(condition).count(), left, MAX_LISTING_STEPS, limit);
    (is_complete || sets.len() == limit).then_some(sets)
}

/// One condition, and a copy of the candidates to try things on. Each method leaves the copy as it found it.
struct ClueSearch<'a> {
    grid: &'a Grid<'a>,
    filler: Filler<'a>,
}

impl ClueSearch<'_> {
    fn restore(&mut self) {
        self.filler
            .condition
            .squares
            .iter()
            .for_each(|&square| self.filler.candidates[square.index()] = self.grid.at(square));
    }

    /// Finds what the condition itself rules out, and says whether it can be met.
    fn allows(&mut self, index: usize, found: &mut Removals) -> bool {
        let (holds, mut remove) = (self.filler.narrow(), Vec::new());
        for &square in &self.filler.condition.squares {
            let lost = self.grid.at(square)
                - std::mem::replace(&mut self.filler.candidates[square.index()], self.grid.at(square));
            if !lost.is_empty() {
                if remove.is_empty() {
                    remove.reserve(USUAL_REMOVALS);
                }
                Candidate::each(square, lost).for_each(|candidate| remove.push(candidate));
            }
        }
        if !remove.is_empty() {
            found.push((remove, Pattern::Clue(index)));
        }
        holds
    }

    /// Finds the candidates that are in no filling whose peers differ.
    fn fillings(&mut self, index: usize, known: &mut Vec<SymbolSet>, found: &mut Removals) {
        let grid = self.grid;
        let squares = grid.empty_in(self.filler.condition);
        if !squares.clone().any(|one| squares.clone().any(|other| grid.network.sees(one, other))) {
            return;
        }
        let remove = self.filler.unsupported(&squares.collect::<SmallVec<[Square; MAX_TRIED_SQUARES]>>(), known);
        if !remove.is_empty() {
            found.push((remove, Pattern::Fillings(index)));
        }
    }

    /// Finds, for each symbol that every filling uses, what sees all its places.
    fn needs(&mut self, index: usize, found: &mut Removals) {
        let grid = self.grid;
        let squares = grid.empty_in(self.filler.condition);
        let held = |candidates: &[SymbolSet]| {
            squares.clone().fold(SymbolSet::EMPTY, |all, square| all | candidates[square.index()])
        };
        let mut in_every_filling = held(&grid.candidates);
        while let Some(symbol) = in_every_filling.lowest() {
            in_every_filling.remove(symbol);
            let holders = squares.clone().filter(|&square| grid.at(square).contains(symbol));
            if grid.seen_by(symbol, holders.clone()).next().is_some() {
                holders.clone().for_each(|square| self.filler.candidates[square.index()].remove(symbol));
                if self.filler.may_fill() {
                    in_every_filling &= held(self.filler.candidates);
                } else {
                    found.push((grid.seen_by(symbol, holders).collect(), Pattern::Needs(index, symbol)));
                }
                self.restore();
            }
        }
    }
}
