//! Which kernels a sweep runs. Derived constraints are many, and which of them pay differs from puzzle to puzzle. So one
//! that meets few dead ends for its cost runs only every second, fourth or eighth sweep.

use crate::tables::Tables;

/// The sweeps between two reviews.
const WINDOW: u32 = 64;
const MOST_RESTS: u32 = 7;
/// What a dead end that only this kernel sees saves, in sweeps of all the lanes.
const DEAD_END_WORTH: f32 = 1.0;

#[derive(Default)]
pub struct Schedule {
    /// For each kernel, the sweeps that it sits out between two runs: one less than a power of two.
    rests: Vec<u32>,
    /// For each scope, the dead ends that it has met since the last review.
    dead_ends: Vec<u32>,
    /// No kernel before this one ever rests, even if the tables change.
    first_optional: usize,
    sweeps: u32,
    /// The work that resting saves in a sweep.
    pub saved: u64,
}

/// The kernels that sit out one sweep.
#[derive(Clone, Copy, Default)]
pub struct Resting<'a> {
    rests: &'a [u32],
    sweep: u32,
}

impl Resting<'_> {
    #[inline(always)]
    pub fn has(self, kernel: usize) -> bool {
        self.rests.get(kernel).is_some_and(|rests| self.sweep.wrapping_add(kernel as u32) & rests != 0)
    }
}

impl Schedule {
    pub fn reset(&mut self) {
        self.rests.clear();
        self.dead_ends.clear();
        (self.sweeps, self.saved) = (0, 0);
    }

    pub fn note_dead_end(&mut self, scope: usize) {
        self.dead_ends.get_mut(scope).into_iter().for_each(|count| *count += 1);
    }

    /// Moves on to the next sweep.
    pub fn advance(&mut self, tables: &Tables) {
        if (self.dead_ends.len(), self.first_optional) != (tables.scopes.len(), tables.first_optional)
            || self.rests.len() != tables.kernels.len()
        {
            self.reset();
            self.first_optional = tables.first_optional;
            self.rests.resize(tables.kernels.len(), 0);
            self.dead_ends.resize(tables.scopes.len(), 0);
        }
        self.sweeps = self.sweeps.wrapping_add(1);
        if self.sweeps.is_multiple_of(WINDOW) {
            self.review(tables);
        }
    }

    pub fn resting(&self) -> Resting<'_> {
        Resting { rests: &self.rests, sweep: self.sweeps }
    }

    fn review(&mut self, tables: &Tables) {
        let sweep = (tables.cost - self.saved + tables.choice_cost / 2) as f32;
        self.saved = 0;
        // An optional kernel has one scope, and only those of the slow kernels come later.
        let dead_ends = self.dead_ends.iter_mut().rev().skip(tables.slow_kernels.len());
        let optional = tables.kernels.iter().zip(&mut self.rests).skip(tables.first_optional).rev();
        for ((kernel, rests), dead_ends) in optional.zip(dead_ends) {
            let (cost, each_run) =
                (kernel.cost() as u64, (std::mem::take(dead_ends) * (*rests + 1)) as f32 / WINDOW as f32);
            let pays = each_run * DEAD_END_WORTH * sweep >= cost as f32;
            *rests = if pays { *rests / 2 } else { (2 * *rests + 1).min(MOST_RESTS) };
            self.saved += cost - cost / u64::from(*rests + 1);
        }
    }
}
