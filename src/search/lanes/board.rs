//! What the kernels work on.

use std::ops::{Index, IndexMut};

use crate::search::simd::{LANES, Vector};
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// The candidates of every variable in every lane.
pub struct LaneBoard<'a, V>(pub &'a mut [V]);

impl<V> Index<&Variable> for LaneBoard<'_, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, variable: &Variable) -> &V {
        &self.0[variable.index()]
    }
}

impl<V> IndexMut<&Variable> for LaneBoard<'_, V> {
    #[inline(always)]
    fn index_mut(&mut self, variable: &Variable) -> &mut V {
        &mut self.0[variable.index()]
    }
}

impl<V: Vector> LaneBoard<'_, V> {
    #[inline(always)]
    pub fn union(&self, variables: &[Variable]) -> V {
        let mut union = V::zero();
        for variable in variables {
            union = union | self[variable];
        }
        union
    }

    /// Returns a mask of where that leaves some variable empty.
    #[inline(always)]
    pub fn keep(&mut self, variables: &[Variable], kept: V) -> V {
        let mut least = !V::zero();
        for variable in variables {
            let kept = self[variable] & kept;
            (self[variable], least) = (kept, least.min(kept));
        }
        least.is_zero()
    }
}

/// Working space, kept so that a sweep allocates nothing.
pub struct Scratch<V> {
    vectors: Vec<V>,
    pub candidates: Vec<SymbolSet>,
    /// What the variables of some cases held before, and what they may keep.
    pub saved: Vec<[V; 3]>,
    /// The work of kernels that take one lane at a time, since this was last cleared.
    pub work: u64,
    /// For each lane, the variables to blame if a kernel failed there and could tell.
    pub suspects: [Vec<Variable>; LANES],
}

impl<V: Vector> Scratch<V> {
    pub fn new() -> Self {
        Self { vectors: Vec::new(), candidates: Vec::new(), saved: Vec::new(), work: 0, suspects: Default::default() }
    }

    #[inline(always)]
    pub fn vectors(&mut self, count: usize) -> &mut [V] {
        if self.vectors.len() < count {
            self.vectors.resize(count, V::zero());
        }
        &mut self.vectors[..count]
    }
}

/// The first failure in each lane.
#[derive(Clone, Copy)]
pub struct Failures<V> {
    /// The symbols to blame, or none if the lane has not failed.
    pub blamed: V,
    /// How many scopes passed before it.
    pub culprit: V,
}

impl<V: Vector> Failures<V> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { blamed: V::zero(), culprit: V::zero() }
    }

    /// Takes the next scope's symbols to blame, in the lanes where it fails.
    #[inline(always)]
    pub fn note(&mut self, symbols: V) {
        self.blamed = self.blamed | (symbols & self.blamed.is_zero());
        self.culprit = self.culprit - self.blamed.is_zero();
    }
}

#[inline(always)]
pub fn set<V: Vector>(symbols: SymbolSet) -> V {
    V::splat(symbols.bits())
}
