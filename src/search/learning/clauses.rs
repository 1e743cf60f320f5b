//! The formula's clauses and the learnt ones, together.

use super::learnt::Learnt;
use super::original::Original;
use super::trail::{Antecedent, Assignment, Trail};
use crate::search::cnf::Literal;

pub struct Clauses {
    pub original: Original,
    pub learnt: Learnt,
}

impl Clauses {
    /// It fails with an assignment whose literal is false.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Assignment> {
        while !(self.original.is_propagated(trail) && self.learnt.is_propagated(trail)) {
            self.original.propagate(trail)?;
            self.learnt.propagate(trail)?;
        }
        Ok(())
    }

    /// The literals of a reason's clause, though of a pair only the other one.
    #[inline(always)]
    pub fn literals<'a>(&'a self, antecedent: &'a Antecedent) -> &'a [Literal] {
        match antecedent {
            Antecedent::Decision => &[],
            Antecedent::Binary(other) => std::slice::from_ref(other),
            Antecedent::Original(clause) => self.original.literals(*clause),
            Antecedent::Learnt(clause) => self.learnt.literals(*clause),
        }
    }
}
