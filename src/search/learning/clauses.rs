//! The formula's clauses and the learnt ones, together.

use super::given::Given;
use super::learnt::Learnt;
use super::trail::{Inference, Reason, Trail};
use crate::search::cnf::Literal;

pub struct Clauses {
    pub given: Given,
    pub learnt: Learnt,
}

impl Clauses {
    /// It fails with an inference whose literal is false.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Inference> {
        while !(self.given.is_settled(trail) && self.learnt.is_settled(trail)) {
            self.given.propagate(trail)?;
            self.learnt.propagate(trail)?;
        }
        Ok(())
    }

    /// The literals of a reason's clause, though of a pair only the other one.
    #[inline(always)]
    pub fn literals<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::Decision => &[],
            Reason::Pair(other) => std::slice::from_ref(other),
            Reason::Given(clause) => self.given.literals(*clause),
            Reason::Learnt(clause) => self.learnt.literals(*clause),
        }
    }
}
