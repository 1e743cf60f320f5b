//! Conflict-driven clause learning, in the manner of MiniSat and Glucose, for searches that stall without it.

mod analysis;
mod clauses;
mod lazy;
mod learnt;
mod order;
mod original;
mod trail;

use std::cmp::Reverse;
use std::ops::Not;

use super::cnf::{Formula, Literal};
use super::lanes::Tally;
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::Variable;
use analysis::Analysis;
use clauses::Clauses;
use lazy::Lazy;
use learnt::Learnt;
use order::Order;
use original::Original;
use trail::{Antecedent, Assignment, Trail};

/// Reading one watch or one literal takes about as long as this many vector instructions.
const INSTRUCTIONS_PER_TICK: u64 = 50;
/// The same for a step with no branch to mispredict.
const INSTRUCTIONS_PER_STEP: u64 = 12;

/// The same for a unit of a constraint's cost.
const INSTRUCTIONS_PER_COST: u64 = 6;

/// In conflicts.
const RESTART_UNIT: u64 = 200;
const FIRST_REDUCTION: u64 = 1000;

pub struct Learner {
    clauses: Clauses,
    lazy: Option<Lazy>,
    trail: Trail,
    order: Order,
    analysis: Analysis,
    meanings: Vec<(Variable, Symbol)>,
    /// A symbol for each variable of the answer, which is right for those that were decided from the start.
    decided: Vec<Symbol>,
    has_helpers: bool,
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
        let (original, holds) = Original::new(formula, &mut trail);
        let answer = &candidates[..formula.domains.answer_count()];
        Self {
            is_refuted: !holds,
            clauses: Clauses { original, learnt: Learnt::new(formula.variables) },
            lazy: Lazy::new(formula, candidates),
            trail,
            order: Order::new(formula, candidates, seed),
            analysis: Analysis::new(formula.variables),
            meanings: formula.meanings.clone(),
            has_helpers: formula.domains.answer_count() < candidates.len(),
            decided: answer.iter().map(|set| set.lowest().unwrap_or(Symbol::new(0))).collect(),
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            next_reduction: FIRST_REDUCTION,
        }
    }

    /// Works for a while, or until it can add a new solution to the list.
    pub fn learn(&mut self, work: u64, solutions: &mut Vec<Symbol>) -> Tally {
        let conflicts = self.conflicts;
        (self.clauses.original.steps, self.clauses.learnt.ticks) = (0, 0);
        self.lazy.iter_mut().for_each(|lazy| lazy.cost = 0);
        while !self.is_refuted && self.work() < work {
            if let Err(conflict) = self.clauses.propagate(&mut self.trail) {
                self.resolve(conflict);
            } else if self.conflicts >= self.next_restart.min(self.next_reduction) {
                self.restart();
            } else if let Some(clauses) = self.lazy.as_mut().map(|lazy| lazy.clauses(&self.trail))
                && !clauses.is_empty()
            {
                self.add_explanations(clauses);
            } else if let Some(literal) = self.order.next(&self.trail) {
                self.clauses.original.note_decision();
                self.trail.decide(literal);
            } else {
                self.take_solution(solutions);
                break;
            }
        }
        let conflicts = self.conflicts - conflicts;
        Tally { conflicts, work: self.work(), is_last: self.is_refuted, ..Tally::default() }
    }

    fn work(&self) -> u64 {
        let lazy = self.lazy.as_ref().map_or(0, |lazy| lazy.cost as u64);
        lazy * INSTRUCTIONS_PER_COST
            + self.clauses.original.steps * INSTRUCTIONS_PER_STEP
            + self.clauses.learnt.ticks * INSTRUCTIONS_PER_TICK
    }

    fn back_to(&mut self, level: usize) {
        self.trail.undo(level).iter().for_each(|assignment| self.order.unassign(assignment.literal()));
        self.clauses.original.undo(&self.trail);
        self.clauses.learnt.undo(&self.trail);
    }

    fn resolve(&mut self, conflict: Assignment) {
        self.conflicts += 1;
        if self.trail.level() == 0 {
            self.is_refuted = true;
            return;
        }
        let (level, glue) = self.analysis.learn(conflict, &mut self.clauses, &self.trail, &mut self.order);
        self.back_to(level);
        self.clauses.learnt.assert(self.analysis.clause(), Some(glue), &mut self.trail);
    }

    /// Adds clauses whose literals are all false, but perhaps the first. It stops at one that undoes any of the trail.
    fn add_explanations(&mut self, clauses: Vec<Vec<Literal>>) {
        for mut clause in clauses {
            let trail = &self.trail;
            if clause.first().is_some_and(|&first| trail.is_true(first)) {
                continue;
            }
            let level = |literal: Literal| if trail.is_open(literal) { usize::MAX } else { trail.level_of(literal) };
            clause.retain(|&literal| level(literal) > 0);
            clause.sort_by_key(|&literal| Reverse(level(literal)));
            let glue = clause.chunk_by(|&one, &other| level(one) == level(other)).count() as u32;
            let [latest, next] = [0, 1].map(|place| clause.get(place).map_or(0, |&literal| level(literal)));
            if latest == usize::MAX && next == trail.level() {
                self.clauses.learnt.assert(&clause, Some(glue), &mut self.trail);
                continue;
            }
            self.back_to(next);
            if clause.is_empty() {
                self.is_refuted = true;
            } else if latest > next {
                self.clauses.learnt.assert(&clause, Some(glue), &mut self.trail);
            } else {
                let stored = self.clauses.learnt.store(&clause, glue);
                self.resolve(Assignment::new(clause[0], Antecedent::Learnt(stored)));
            }
            return;
        }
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

    /// Lists the solution on the trail, and forbids it.
    fn take_solution(&mut self, solutions: &mut Vec<Symbol>) {
        let (start, mut answer) = (solutions.len(), Vec::new());
        solutions.extend(&self.decided);
        for (literal, &(variable, symbol)) in (1..).map(Literal::of).zip(&self.meanings) {
            if variable.index() < self.decided.len() && self.trail.is_true(literal) {
                solutions[start + variable.index()] = symbol;
                answer.push(literal);
            }
        }
        if self.has_helpers {
            // Other decisions could lead to the same answer with other helpers.
            return self.forbid(answer);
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

    /// Starts again, with a clause that says that these true literals do not all hold.
    fn forbid(&mut self, literals: Vec<Literal>) {
        self.back_to(0);
        let clause: Vec<Literal> =
            literals.into_iter().filter(|&literal| self.trail.is_open(literal)).map(Not::not).collect();
        match clause.len() {
            0 => self.is_refuted = true,
            1 => self.clauses.learnt.assert(&clause, None, &mut self.trail),
            _ => self.clauses.learnt.add_open(&clause),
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
