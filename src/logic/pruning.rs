//! Leaves out of a path what no placement needs.
//!
//! It works backwards. A pattern needs every removal from its truths. A step from a clue needs only those without which it
//! would no longer follow, and it takes over an earlier step's work where it can do that too.

use itertools::Itertools;

use super::candidate::{Candidate, Truth};
use super::deduction::{Deduction, Pattern};
use super::grid::Grid;
use super::premises;
use super::techniques::joint::argument::Argument;
use crate::layout::Square;
use crate::symbols::SymbolSet;

const NEVER: usize = usize::MAX;
/// A step from a clue keeps all its removals if they are in so few squares.
const FEW_SQUARES: usize = 3;

struct Pruning<'a> {
    start: &'a Grid<'a>,
    /// For each candidate, the step that struck it, and the first placement that would have done so anyway.
    struck_by: Vec<usize>,
    covered_at: Vec<usize>,
    /// For each candidate, whether a later step needs it to have been struck.
    is_needed: Vec<bool>,
    /// Scratch space, with an entry for each square.
    candidates: Vec<SymbolSet>,
}

/// If `keeps_end`, the candidates that the path ends with are needed too.
pub fn pruned(start: &Grid, path: Vec<Deduction>, keeps_end: bool) -> Vec<Deduction> {
    let (network, count) = (start.network, start.network.candidate_count());
    let (struck_by, covered_at, is_needed) = (vec![NEVER; count], vec![NEVER; count], vec![false; count]);
    let mut pruning = Pruning { start, struck_by, covered_at, is_needed, candidates: start.candidates.clone() };
    for (index, step) in path.iter().enumerate().rev() {
        step.remove.iter().for_each(|&lost| pruning.struck_by[network.number(lost)] = index);
        if let Some(Candidate { square, symbol }) = step.place {
            let others = Candidate::each(square, start.at(square) - SymbolSet::only(symbol));
            let covered = others.chain(start.seen_by(symbol, [square].into_iter()));
            covered.for_each(|lost| pruning.covered_at[network.number(lost)] = index);
        }
    }
    if keeps_end {
        start.empty_squares().for_each(|square| pruning.need(Truth::Square(square), path.len()));
    }
    let kept = path.into_iter().enumerate().rev().filter_map(|(index, step)| pruning.kept(step, index));
    let mut kept = kept.collect_vec();
    kept.reverse();
    kept
}

impl Pruning<'_> {
    fn number(&self, candidate: Candidate) -> usize {
        self.start.network.number(candidate)
    }

    /// Whether it was gone before this step, and only since a step struck it.
    fn is_struck(&self, candidate: Candidate, now: usize) -> bool {
        self.struck_by[self.number(candidate)] < now && self.covered_at[self.number(candidate)] >= now
    }

    fn need(&mut self, truth: Truth, now: usize) {
        for member in self.start.members(truth) {
            let number = self.number(member);
            self.is_needed[number] |= self.is_struck(member, now);
        }
    }

    fn kept(&mut self, mut step: Deduction, now: usize) -> Option<Deduction> {
        let network = self.start.network;
        let is_wanted = |lost: &Candidate| self.is_needed[self.number(*lost)] || network.is_two_valued(lost.square);
        let mut goal = step.remove.iter().copied().filter(is_wanted).collect_vec();
        if goal.is_empty() && step.place.is_none() {
            return None;
        }
        let is_wide = step.remove.iter().map(|lost| lost.square).unique().count() > FEW_SQUARES;
        if is_wide && !step.conditions().is_empty() {
            step.remove.retain(|lost| goal.iter().any(|wanted| wanted.square == lost.square));
        }
        let conditions = step.conditions().iter().map(|&index| &network.conditions[index]);
        let is_chain = matches!(&step.pattern, Pattern::Joint(joint) if matches!(joint.argument, Argument::Chain(_)));
        let is_own = step.condition().is_some() && conditions.clone().all(|condition| !condition.is_stepwise);
        if !is_own {
            step.truths.iter().for_each(|&truth| self.need(truth, now));
        }
        if is_own || is_chain {
            let squares = conditions.flat_map(|condition| condition.squares.iter().copied()).unique().collect_vec();
            self.loosen(&step, &squares, &mut goal, now);
            if is_own {
                let removals = self.removals(&step, &goal, now).into_iter().filter(|lost| !goal.contains(lost));
                let spare =
                    removals.filter(|&lost| premises::follows(network, &step, &mut self.candidates, &[lost], &[]));
                step.remove = spare.collect_vec().into_iter().chain(goal).collect();
            }
        }
        Some(step)
    }

    /// What a step from one clue may rule out once it is loosened. That includes what it has got back in the squares that
    /// it strikes from, or it would seem to allow a candidate that its reason forbids.
    fn removals(&self, step: &Deduction, goal: &[Candidate], now: usize) -> Vec<Candidate> {
        if matches!(step.pattern, Pattern::Needs(..)) {
            return step.remove.clone();
        }
        let squares = step.remove.iter().chain(goal).map(|lost| lost.square).unique();
        let held = squares.flat_map(|square| Candidate::each(square, self.candidates[square.index()]));
        held.filter(|&each| self.struck_by[self.number(each)] <= now).collect()
    }

    /// Does without each earlier step's removals from some squares, if this one then still rules out its `goal`, which
    /// grows by what it takes over. It leaves those squares' candidates in the scratch space.
    fn loosen(&mut self, step: &Deduction, squares: &[Square], goal: &mut Vec<Candidate>, now: usize) {
        let all = squares.iter().flat_map(|&square| Candidate::each(square, self.start.at(square))).collect_vec();
        squares.iter().for_each(|square| self.candidates[square.index()] = SymbolSet::EMPTY);
        for &each in &all {
            if self.struck_by[self.number(each)].min(self.covered_at[self.number(each)]) >= now {
                self.candidates[each.square.index()].insert(each.symbol);
            }
        }
        let can_take_over = matches!(step.pattern, Pattern::Clue(_) | Pattern::Fillings(_));
        let struck = all.into_iter().filter(|&each| self.is_struck(each, now));
        let struck = struck.map(|each| (self.struck_by[self.number(each)], each)).sorted_unstable().collect_vec();
        for group in struck.chunk_by(|one, other| one.0 == other.0).rev() {
            let (needed, spare): (Vec<_>, Vec<_>) =
                group.iter().map(|each| each.1).partition(|&each| self.is_needed[self.number(each)]);
            if can_take_over && !needed.is_empty() {
                let wider = [&goal[..], &needed].concat();
                if self.does_without(step, &[&needed[..], &spare].concat(), &wider) {
                    needed.iter().for_each(|&each| self.is_needed[self.start.network.number(each)] = false);
                    *goal = wider;
                    continue;
                }
            }
            for of_square in spare.chunk_by(|one, other| one.square == other.square) {
                if !self.does_without(step, of_square, goal) {
                    of_square.iter().for_each(|&each| self.is_needed[self.start.network.number(each)] = true);
                }
            }
        }
    }

    /// Puts some candidates back for good, if the step then still rules out its `goal`.
    fn does_without(&mut self, step: &Deduction, restored: &[Candidate], goal: &[Candidate]) -> bool {
        restored.iter().for_each(|each| self.candidates[each.square.index()].insert(each.symbol));
        let follows = premises::follows(self.start.network, step, &mut self.candidates, goal, &[]);
        restored.iter().filter(|_| !follows).for_each(|each| self.candidates[each.square.index()].remove(each.symbol));
        follows
    }
}

/// Lets a step from one clue fill the one square that it strikes from, if a single would do so next.
pub fn folded(start: &Grid, mut path: Vec<Deduction>) -> Vec<Deduction> {
    let mut grid = start.clone();
    for index in 0..path.len() {
        let is_single_next = path.get(index + 1).is_some_and(|next| next.technique.is_single());
        let step = &mut path[index];
        if let (Pattern::Clue(_) | Pattern::Fillings(_), Ok(square)) =
            (&step.pattern, step.remove.iter().map(|lost| lost.square).all_equal_value())
            && is_single_next
            && !step.fills(grid.network)
            && !grid.is_filled(square)
        {
            let left = grid.at(square) - step.remove.iter().map(|lost| lost.symbol).collect();
            step.place = left.single().filter(|_| left != grid.at(square)).map(|symbol| Candidate::new(square, symbol));
        }
        step.apply(&mut grid);
    }
    path
}
