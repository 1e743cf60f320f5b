//! From a conflict to a clause that would have prevented it.

use super::clauses::Clauses;
use super::order::Order;
use super::trail::{Inference, Reason, Trail};
use crate::search::cnf::Literal;

const DEEPEST_RECURSION: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It is in the clause, or follows from what is.
    Covered,
    /// It does not follow from the clause.
    Needed,
}

pub struct Analysis {
    clause: Vec<Literal>,
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    /// For each decision level, how many of the clause's literals are of that level.
    counts: Vec<u32>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            marks: vec![Mark::Unseen; variables],
            marked: Vec::new(),
            counts: vec![0; variables + 1],
        }
    }

    pub fn clause(&self) -> &[Literal] {
        &self.clause
    }

    #[inline]
    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }

    /// Learns the clause of the first unique implication point, and returns the level to go back to and the
    /// clause's glue: how many levels it spans.
    pub fn learn(
        &mut self,
        conflict: Inference,
        clauses: &mut Clauses,
        trail: &Trail,
        order: &mut Order,
    ) -> (usize, u32) {
        self.clause.clear();
        self.clause.push(Literal::FALSE);
        let (mut reason, mut latest) = (conflict.reason(), trail.inferences().iter().rev());
        let mut open = self.meet(conflict.literal(), trail, order);
        self.clause[0] = loop {
            if let Reason::Learnt(clause) = reason {
                clauses.learnt.mark_used(clause);
            }
            for &other in clauses.literals(&reason) {
                open += self.meet(other, trail, order);
            }
            let is_met = |inference: &&Inference| self.marks[inference.literal().variable()] != Mark::Unseen;
            let inference = latest.find(is_met).expect("the open literals are on the trail");
            open -= 1;
            if open == 0 {
                break !inference.literal();
            }
            reason = inference.reason();
        };
        let result = self.minimise(clauses, trail);
        clauses.learnt.ticks += 6 * self.marked.len() as u64;
        for literal in self.marked.drain(..) {
            self.marks[literal.variable()] = Mark::Unseen;
        }
        order.decay();
        result
    }

    /// Takes in a false literal, and returns 1 if it is a new one of the present level.
    #[inline]
    fn meet(&mut self, mut literal: Literal, trail: &Trail, order: &mut Order) -> usize {
        let level = trail.level_of(literal);
        while self.marks[literal.variable()] == Mark::Unseen && level > 0 {
            self.mark(literal, Mark::Covered);
            order.bump(literal.variable());
            match trail.reason(literal) {
                _ if level == trail.level() => return 1,
                // One placement has many consequences, so to name it instead makes the clause shorter.
                Reason::Pair(cause) => literal = cause,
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
        let reason = trail.reason(literal);
        if reason == Reason::Decision {
            return false;
        }
        clauses.literals(&reason).iter().filter(|cause| cause.variable() != literal.variable()).all(|&cause| {
            let level = trail.level_of(cause);
            match self.marks[cause.variable()] {
                _ if level == 0 => true,
                Mark::Covered => true,
                Mark::Needed => false,
                Mark::Unseen => {
                    let may_follow = self.counts[level] > 0 && depth < DEEPEST_RECURSION;
                    let follows = may_follow && self.follows(cause, clauses, trail, depth + 1);
                    self.mark(cause, if follows { Mark::Covered } else { Mark::Needed });
                    follows
                }
            }
        })
    }
}
