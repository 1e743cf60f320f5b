//! What has been assigned, in order, and why.

use crate::search::cnf::Literal;

/// Why a literal is true: all the other literals of some clause are false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// The other literal of a clause of two.
    Pair(Literal),
    /// Where a longer clause starts.
    Clause(u32),
}

pub struct Trail {
    /// For each literal: 1 if true, -1 if false, 0 if unassigned.
    pub values: Vec<i8>,
    /// For each assigned variable, its decision level and its reason.
    pub origins: Vec<(u32, Reason)>,
    pub literals: Vec<Literal>,
    /// How many of the literals have been propagated through the clauses of two, and through the longer ones.
    pub propagated: [usize; 2],
    /// Where each decision stands among the literals.
    levels: Vec<usize>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        let (values, origins) = (vec![0; 2 * variables], vec![(0, Reason::Decision); variables]);
        let mut trail = Self { values, origins, literals: Vec::new(), propagated: [0; 2], levels: Vec::new() };
        trail.assign(Literal::TRUE, Reason::Decision);
        trail
    }

    #[inline]
    pub fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.value(literal) > 0
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].0 as usize
    }

    #[inline]
    pub fn reason(&self, literal: Literal) -> Reason {
        self.origins[literal.variable()].1
    }

    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.levels.iter().map(|&start| self.literals[start])
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.origins[literal.variable()] = (self.levels.len() as u32, reason);
        self.literals.push(literal);
    }

    pub fn decide(&mut self, literal: Literal) {
        self.levels.push(self.literals.len());
        self.assign(literal, Reason::Decision);
    }

    /// Unassigns all above a level.
    #[inline]
    pub fn undo(&mut self, level: usize, mut release: impl FnMut(Literal)) {
        let Some(&start) = self.levels.get(level) else { return };
        for literal in self.literals.drain(start..) {
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
            release(literal);
        }
        self.levels.truncate(level);
        self.propagated = [start; 2];
    }
}
