//! What has been assigned, in order, and why.

use crate::search::cnf::Literal;

/// Why a literal is true: all the other literals of some clause are false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// The other literal of one of the formula's clauses of two.
    Pair(Literal),
    /// The number of one of the formula's longer clauses.
    Given(u32),
    /// Where a learnt clause starts.
    Learnt(u32),
}

/// A literal and its reason, in one word.
#[derive(Clone, Copy, Default)]
pub struct Inference(u64);

impl Inference {
    #[inline]
    pub fn new(literal: Literal, reason: Reason) -> Self {
        let (kind, index) = match reason {
            Reason::Decision => (0, 0),
            Reason::Pair(other) => (1, other.0),
            Reason::Given(clause) => (2, clause),
            Reason::Learnt(clause) => (3, clause),
        };
        Self(u64::from(index << 2 | kind) << 32 | u64::from(literal.0))
    }

    #[inline]
    pub fn literal(self) -> Literal {
        Literal(self.0 as u32)
    }

    #[inline]
    pub fn reason(self) -> Reason {
        let index = (self.0 >> 34) as u32;
        match self.0 >> 32 & 3 {
            0 => Reason::Decision,
            1 => Reason::Pair(Literal(index)),
            2 => Reason::Given(index),
            _ => Reason::Learnt(index),
        }
    }
}

pub struct Trail {
    truths: Vec<bool>,
    /// For each assigned variable, its decision level and its place among the inferences.
    origins: Vec<[u32; 2]>,
    /// The first `length` hold. There is always room for one more.
    inferences: Vec<Inference>,
    length: usize,
    /// Where each decision stands among the inferences.
    levels: Vec<usize>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        let mut trail = Self {
            truths: vec![false; 2 * variables],
            origins: vec![[0; 2]; variables],
            inferences: vec![Inference::default(); variables + 1],
            length: 0,
            levels: Vec::new(),
        };
        trail.assign(Inference::new(Literal::TRUE, Reason::Decision));
        trail
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.truths[literal.index()]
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
    pub fn reason(&self, literal: Literal) -> Reason {
        self.inferences[self.origins[literal.variable()][1] as usize].reason()
    }

    #[inline]
    pub fn inferences(&self) -> &[Inference] {
        &self.inferences[..self.length]
    }

    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.levels.iter().map(|&start| self.inferences[start].literal())
    }

    /// Makes an open literal true.
    #[inline]
    pub fn assign(&mut self, inference: Inference) {
        self.truths[inference.literal().index()] = true;
        self.origins[inference.literal().variable()] = [self.levels.len() as u32, self.length as u32];
        self.inferences[self.length] = inference;
        self.length += 1;
    }

    /// Makes literals true, up to the first that is false. Whether one is new is a toss-up, so no branch asks.
    #[inline]
    pub fn assign_all(&mut self, inferences: &[Inference]) -> Result<(), Inference> {
        let (truths, kept) = (self.truths.as_chunks_mut::<2>().0, &mut self.inferences[..]);
        let (mut length, mut result) = (self.length, Ok(()));
        for &inference in inferences {
            let (truths, sign) = (&mut truths[inference.literal().variable()], inference.literal().index() % 2);
            if truths[sign ^ 1] {
                result = Err(inference);
                break;
            }
            kept[length] = inference;
            length += usize::from(!std::mem::replace(&mut truths[sign], true));
        }
        for (place, inference) in (self.length as u32..).zip(&kept[self.length..length]) {
            self.origins[inference.literal().variable()] = [self.levels.len() as u32, place];
        }
        self.length = length;
        result
    }

    pub fn decide(&mut self, literal: Literal) {
        self.levels.push(self.length);
        self.assign(Inference::new(literal, Reason::Decision));
    }

    /// Unassigns all above a level, and returns it.
    #[inline]
    pub fn undo(&mut self, level: usize) -> &[Inference] {
        let end = self.length;
        self.length = self.levels.get(level).copied().unwrap_or(end);
        self.levels.truncate(level);
        let undone = &self.inferences[self.length..end];
        undone.iter().for_each(|inference| self.truths[inference.literal().index()] = false);
        undone
    }
}
