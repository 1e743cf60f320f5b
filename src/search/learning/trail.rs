//! What has been assigned, in order, and why.

use crate::search::cnf::Literal;

/// Why a literal is true: all the other literals of some clause are false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Antecedent {
    Decision,
    /// The other literal of one of the formula's clauses of two.
    Binary(Literal),
    /// The number of one of the formula's longer clauses.
    Original(u32),
    /// Where a learnt clause starts.
    Learnt(u32),
}

/// A literal and its reason, in one word.
#[derive(Clone, Copy, Default)]
pub struct Assignment(u64);

impl Assignment {
    #[inline]
    pub fn new(literal: Literal, antecedent: Antecedent) -> Self {
        let (kind, index) = match antecedent {
            Antecedent::Decision => (0, 0),
            Antecedent::Binary(other) => (1, other.0),
            Antecedent::Original(clause) => (2, clause),
            Antecedent::Learnt(clause) => (3, clause),
        };
        Self(u64::from(index << 2 | kind) << 32 | u64::from(literal.0))
    }

    #[inline]
    pub fn literal(self) -> Literal {
        Literal(self.0 as u32)
    }

    #[inline]
    pub fn antecedent(self) -> Antecedent {
        let index = (self.0 >> 34) as u32;
        match self.0 >> 32 & 3 {
            0 => Antecedent::Decision,
            1 => Antecedent::Binary(Literal(index)),
            2 => Antecedent::Original(index),
            _ => Antecedent::Learnt(index),
        }
    }
}

pub struct Trail {
    values: Vec<bool>,
    /// For each assigned variable, its decision level and its place on the trail.
    origins: Vec<[u32; 2]>,
    /// The first `length` hold. There is always room for one more.
    assignments: Vec<Assignment>,
    length: usize,
    /// Where each decision stands on the trail.
    levels: Vec<usize>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        let mut trail = Self {
            values: vec![false; 2 * variables],
            origins: vec![[0; 2]; variables],
            assignments: vec![Assignment::default(); variables + 1],
            length: 0,
            levels: Vec::new(),
        };
        trail.assign(Assignment::new(Literal::TRUE, Antecedent::Decision));
        trail
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()]
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    #[inline]
    pub fn is_open(&self, literal: Literal) -> bool {
        !(self.is_true(literal) | self.is_false(literal))
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()][0] as usize
    }

    #[inline]
    pub fn antecedent(&self, literal: Literal) -> Antecedent {
        self.assignments[self.origins[literal.variable()][1] as usize].antecedent()
    }

    #[inline]
    pub fn assignments(&self) -> &[Assignment] {
        &self.assignments[..self.length]
    }

    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.levels.iter().map(|&start| self.assignments[start].literal())
    }

    /// Makes an open literal true.
    #[inline]
    pub fn assign(&mut self, assignment: Assignment) {
        self.values[assignment.literal().index()] = true;
        self.origins[assignment.literal().variable()] = [self.levels.len() as u32, self.length as u32];
        self.assignments[self.length] = assignment;
        self.length += 1;
    }

    /// Makes literals true, up to the first that is false. Whether one is new is unpredictable, so it avoids a branch.
    #[inline]
    pub fn assign_all(&mut self, assignments: &[Assignment]) -> Result<(), Assignment> {
        let (values, kept) = (self.values.as_chunks_mut::<2>().0, &mut self.assignments[..]);
        let (mut length, mut result) = (self.length, Ok(()));
        for &assignment in assignments {
            let (values, sign) = (&mut values[assignment.literal().variable()], assignment.literal().index() % 2);
            if values[sign ^ 1] {
                result = Err(assignment);
                break;
            }
            kept[length] = assignment;
            length += usize::from(!std::mem::replace(&mut values[sign], true));
        }
        for (place, assignment) in (self.length as u32..).zip(&kept[self.length..length]) {
            self.origins[assignment.literal().variable()] = [self.levels.len() as u32, place];
        }
        self.length = length;
        result
    }

    pub fn decide(&mut self, literal: Literal) {
        self.levels.push(self.length);
        self.assign(Assignment::new(literal, Antecedent::Decision));
    }

    /// Unassigns all above a level, and returns it.
    #[inline]
    pub fn undo(&mut self, level: usize) -> &[Assignment] {
        let end = self.length;
        self.length = self.levels.get(level).copied().unwrap_or(end);
        self.levels.truncate(level);
        let undone = &self.assignments[self.length..end];
        undone.iter().for_each(|assignment| self.values[assignment.literal().index()] = false);
        undone
    }
}
