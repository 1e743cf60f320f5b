//! From a conflict to a clause that would have prevented it.

use super::clauses::Clauses;
use super::order::Order;
use super::trail::{Antecedent, Assignment, Trail};
use crate::search::cnf::Literal;

const DEEPEST_RECURSION: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unseen,
    /// It is in the clause, or follows from what is.
    Covered,
    /// It does not follow from the clause.
    Needed,
}

pub struct Analysis {
    clause: Vec<Literal>,
    marks: Vec<Status>,
    marked: Vec<Literal>,
    /// For each decision level, how many of the clause's literals are of that level.
    counts: Vec<u32>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            marks: vec![Status::Unseen; variables],
            marked: Vec::new(),
            counts: vec![0; variables + 1],
        }
    }

    pub fn clause(&self) -> &[Literal] {
        &self.clause
    }

    #[inline]
    fn mark(&mut self, literal: Literal, mark: Status) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }

    /// Learns the clause of the first unique implication point, and returns the level to go back to and the
    /// clause's glue: how many levels it spans.
    pub fn learn(
        &mut self,
        conflict: Assignment,
        clauses: &mut Clauses,
        trail: &Trail,
        order: &mut Order,
    ) -> (usize, u32) {
        self.clause.clear();
        self.clause.push(Literal::FALSE);
        let (mut antecedent, mut latest) = (conflict.antecedent(), trail.assignments().iter().rev());
        let mut open = self.visit(conflict.literal(), trail, order);
        self.clause[0] = loop {
            if let Antecedent::Learnt(clause) = antecedent {
                clauses.learnt.mark_used(clause);
            }
            for &other in clauses.literals(&antecedent) {
                open += self.visit(other, trail, order);
            }
            let is_seen = |assignment: &&Assignment| self.marks[assignment.literal().variable()] != Status::Unseen;
            let assignment = latest.find(is_seen).expect("the open literals are on the trail");
            open -= 1;
            if open == 0 {
                break !assignment.literal();
            }
            antecedent = assignment.antecedent();
        };
        let result = self.minimise(clauses, trail);
        clauses.learnt.ticks += 6 * self.marked.len() as u64;
        for literal in self.marked.drain(..) {
            self.marks[literal.variable()] = Status::Unseen;
        }
        order.decay();
        result
    }

    /// Takes in a false literal, and returns 1 if it is a new one of the present level.
    #[inline]
    fn visit(&mut self, mut literal: Literal, trail: &Trail, order: &mut Order) -> usize {
        let level = trail.level_of(literal);
        while self.marks[literal.variable()] == Status::Unseen && level > 0 {
            self.mark(literal, Status::Covered);
            order.bump(literal.variable());
            match trail.antecedent(literal) {
                _ if level == trail.level() => return 1,
                // One placement implies many literals, so using it in their place shortens the clause.
                Antecedent::Binary(cause) => literal = cause,
                _ => self.clause.push(literal),
            }
        }
        0
    }

    /// Drops the literals that follow from the others, and puts the latest of the rest second.
    fn minimise(&mut self, clauses: &Clauses, trail: &Trail) -> (usize, u32) {
        let mut clause = std::mem::take(&mut self.clause);
        clause.iter().for_each(|&literal| self.counts[trail.level_of(literal)] += 1);
        let mut kept = 1;
        for index in 1..clause.len() {
            if self.counts[trail.level_of(clause[index])] == 1 || !self.follows(clause[index], clauses, trail, 0) {
                clause.swap(kept, index);
                kept += 1;
            }
        }
        let glue =
            clause.iter().filter(|&&literal| std::mem::take(&mut self.counts[trail.level_of(literal)]) > 0).count();
        clause.truncate(kept);
        let latest = (1..kept).max_by_key(|&index| trail.level_of(clause[index]));
        let level = latest.map_or(0, |latest| {
            clause.swap(1, latest);
            trail.level_of(clause[1])
        });
        self.clause = clause;
        (level, glue as u32)
    }

    /// Whether all that made this literal false is in the clause, or follows from it.
    fn follows(&mut self, literal: Literal, clauses: &Clauses, trail: &Trail, depth: usize) -> bool {
        let antecedent = trail.antecedent(literal);
        if antecedent == Antecedent::Decision {
            return false;
        }
        clauses.literals(&antecedent).iter().filter(|cause| cause.variable() != literal.variable()).all(|&cause| {
            let level = trail.level_of(cause);
            match self.marks[cause.variable()] {
                _ if level == 0 => true,
                Status::Covered => true,
                Status::Needed => false,
                Status::Unseen => {
                    let may_follow = self.counts[level] > 0 && depth < DEEPEST_RECURSION;
                    let follows = may_follow && self.follows(cause, clauses, trail, depth + 1);
                    self.mark(cause, if follows { Status::Covered } else { Status::Needed });
                    follows
                }
            }
        })
    }
}
