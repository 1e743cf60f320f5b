//! Conflict-driven clause learning, in the manner of MiniSat and Glucose, for searches that stall without it.

mod analysis;
mod clauses;
mod given;
mod learnt;
mod order;
mod trail;

use super::cnf::{Formula, Literal};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};
use analysis::Analysis;
use clauses::Clauses;
use given::Given;
use learnt::Learnt;
use order::Order;
use trail::{Inference, Trail};

/// Reading one watch or one literal takes about as long as this many vector instructions.
const INSTRUCTIONS_A_TICK: u64 = 50;
/// The same for a step with no branch to mispredict.
const INSTRUCTIONS_A_STEP: u64 = 12;

/// In conflicts.
const RESTART_UNIT: u64 = 200;
const FIRST_REDUCTION: u64 = 1000;

/// What a slice of learning came to.
#[derive(Default)]
pub struct Lesson {
    pub conflicts: u64,
    pub work: u64,
    /// Whether no solution is left.
    pub is_last: bool,
}

pub struct Learner {
    clauses: Clauses,
    trail: Trail,
    order: Order,
    analysis: Analysis,
    meanings: Vec<(Square, Symbol)>,
    /// The symbols of the squares that were decided from the start.
    decided: Vec<Symbol>,
    is_refuted: bool,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    next_reduction: u64,
}

impl Learner {
    /// Learners with different seeds take different paths.
    pub fn new(formula: &Formula, candidates: &[SymbolSet], seed: u64) -> Self {
        let mut trail = Trail::new(formula.variables);
        let (given, holds) = Given::new(formula, &mut trail);
        Self {
            is_refuted: !holds,
            clauses: Clauses { given, learnt: Learnt::new(formula.variables) },
            trail,
            order: Order::new(formula, candidates, seed),
            analysis: Analysis::new(formula.variables),
            meanings: formula.meanings.clone(),
            decided: candidates.iter().map(|set| set.lowest().unwrap_or(Symbol::new(0))).collect(),
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            next_reduction: FIRST_REDUCTION,
        }
    }

    /// Works for a while, or until it can add a new solution to the list.
    pub fn learn(&mut self, work: u64, solutions: &mut Vec<Symbol>) -> Lesson {
        let conflicts = self.conflicts;
        (self.clauses.given.steps, self.clauses.learnt.ticks) = (0, 0);
        while !self.is_refuted && self.work() < work {
            if let Err(conflict) = self.clauses.propagate(&mut self.trail) {
                self.resolve(conflict);
            } else if self.conflicts >= self.next_restart.min(self.next_reduction) {
                self.restart();
            } else if let Some(literal) = self.order.next(&self.trail) {
                self.clauses.given.note_decision();
                self.trail.decide(literal);
            } else {
                self.take_solution(solutions);
                break;
            }
        }
        Lesson { conflicts: self.conflicts - conflicts, work: self.work(), is_last: self.is_refuted }
    }

    fn work(&self) -> u64 {
        self.clauses.given.steps * INSTRUCTIONS_A_STEP + self.clauses.learnt.ticks * INSTRUCTIONS_A_TICK
    }

    fn back_to(&mut self, level: usize) {
        self.trail.undo(level).iter().for_each(|inference| self.order.release(inference.literal()));
        self.clauses.given.undo(&self.trail);
        self.clauses.learnt.undo(&self.trail);
    }

    fn resolve(&mut self, conflict: Inference) {
        self.conflicts += 1;
        if self.trail.level() == 0 {
            self.is_refuted = true;
            return;
        }
        let (level, glue) = self.analysis.learn(conflict, &mut self.clauses, &self.trail, &mut self.order);
        self.back_to(level);
        self.clauses.learnt.assert(self.analysis.clause(), Some(glue), &mut self.trail);
    }

    fn restart(&mut self) {
        self.back_to(0);
        self.restarts += 1;
        self.next_restart = self.conflicts + RESTART_UNIT * luby(self.restarts);
        if self.conflicts >= self.next_reduction {
            self.next_reduction = self.conflicts + FIRST_REDUCTION + 3 * self.conflicts.isqrt();
            self.clauses.learnt.reduce(&self.trail);
        }
    }

    /// Lists the solution on the trail, and forbids the decisions that led to it.
    fn take_solution(&mut self, solutions: &mut Vec<Symbol>) {
        let start = solutions.len();
        solutions.extend(&self.decided);
        for (variable, &(square, symbol)) in (1..).zip(&self.meanings) {
            if self.trail.is_true(Literal::of(variable)) {
                solutions[start + square.index()] = symbol;
            }
        }
        let forbidding: Vec<Literal> = self.trail.decisions().rev().map(|decision| !decision).collect();
        match forbidding.len().checked_sub(1) {
            None => self.is_refuted = true,
            Some(level) => {
                self.back_to(level);
                self.clauses.learnt.assert(&forbidding, None, &mut self.trail);
            }
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, …, from index 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
