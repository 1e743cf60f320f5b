//! VSIDS with phase saving: the next decision is on the variable most active in recent conflicts.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::trail::Trail;
use crate::search::cnf::{Formula, Literal};
use crate::symbols::SymbolSet;

const ABSENT: u32 = u32::MAX;
const DECAY: f64 = 0.99;
const RESCALE_AT: f64 = 1e100;

pub struct Order {
    activity: Vec<f64>,
    bump: f64,
    /// A binary heap of variables, and where each stands in it.
    heap: Vec<u32>,
    positions: Vec<u32>,
    /// The literal that each variable was last assigned.
    saved: Vec<Literal>,
}

impl Order {
    /// At first, the candidates of the smallest domains come first.
    pub fn new(formula: &Formula, candidates: &[SymbolSet], seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut activity = vec![0.0; formula.variables];
        for (activity, (variable, _)) in activity[1..].iter_mut().zip(&formula.meanings) {
            *activity = 1.0 / (candidates[variable.index()].len() as f64 + random.random::<f64>());
        }
        let saved: Vec<Literal> = (0..formula.variables).map(Literal::of).collect();
        let mut order =
            Self { activity, bump: 1.0, heap: Vec::new(), positions: vec![ABSENT; formula.variables], saved };
        (1..formula.variables).for_each(|variable| order.unassign(Literal::of(variable)));
        order
    }

    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.bump;
        if self.positions[variable] != ABSENT {
            self.sift_up(self.positions[variable] as usize, variable as u32);
        }
    }

    pub fn decay(&mut self) {
        self.bump /= DECAY;
        if self.bump > RESCALE_AT {
            self.bump /= RESCALE_AT;
            self.activity.iter_mut().for_each(|activity| *activity = (*activity / RESCALE_AT).max(1e-200));
        }
    }

    /// Takes back a literal that has been unassigned.
    #[inline]
    pub fn unassign(&mut self, literal: Literal) {
        self.saved[literal.variable()] = literal;
        if self.positions[literal.variable()] == ABSENT {
            self.heap.push(0);
            self.sift_up(self.heap.len() - 1, literal.variable() as u32);
        }
    }

    pub fn next(&mut self, trail: &Trail) -> Option<Literal> {
        let variable = std::iter::from_fn(|| self.pop()).find(|&variable| trail.is_open(Literal::of(variable)))?;
        Some(self.saved[variable])
    }

    /// Puts a variable at this position, or as far above it as it belongs.
    fn sift_up(&mut self, mut position: usize, variable: u32) {
        let activity = self.activity[variable as usize];
        while position > 0 && self.activity[self.heap[(position - 1) / 2] as usize] < activity {
            self.put(position, self.heap[(position - 1) / 2]);
            position = (position - 1) / 2;
        }
        self.put(position, variable);
    }

    fn pop(&mut self) -> Option<usize> {
        let (&top, last) = (self.heap.first()?, self.heap.len() - 1);
        // The gap sinks to a leaf, and the last variable rises from there.
        let mut position = 0;
        while 2 * position + 2 <= last {
            let activity = |position: usize| self.activity[self.heap[position] as usize];
            let child = 2 * position + 1 + usize::from(activity(2 * position + 2) > activity(2 * position + 1));
            self.put(position, self.heap[child]);
            position = child;
        }
        let moved = self.heap.pop()?;
        if position < last {
            self.sift_up(position, moved);
        }
        self.positions[top as usize] = ABSENT;
        Some(top as usize)
    }

    #[inline]
    fn put(&mut self, position: usize, variable: u32) {
        self.heap[position] = variable;
        self.positions[variable as usize] = position as u32;
    }
}
