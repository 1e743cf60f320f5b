//! Counts of any length, on any number of threads.
//!
//! Threads work in time slices. Each takes a few open branches from a shared pool, searches them for some
//! milliseconds, and puts back whatever is still open. A count that ends in its first slice starts no thread.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::grids::Grids;
use super::lanes::{Jobs, Lanes};
use super::{ClassicSolver, Counters, GuessLimits, Masks};
use crate::budget::Stopped;
use crate::search::pool::{CloseOnDrop, Pool};
use crate::symbols::SymbolSet;

/// About three milliseconds. Tests use far shorter slices.
const GUESSES_PER_SLICE: u64 = if cfg!(test) { 128 } else { 16_384 };
const BRANCHES_PER_SLICE: usize = 32;

/// Receives the counters and an estimate of the part done, from 0 to 1. An error stops the count.
type OnProgress<'a> = &'a mut dyn FnMut(Counters, f64) -> Result<(), Stopped>;

impl ClassicSolver {
    /// The number of solutions, or `limit` if there are that many. `watch` is called on this thread between slices.
    pub fn count_with(
        &mut self,
        start: &[SymbolSet],
        limit: u64,
        threads: usize,
        limits: GuessLimits<'_>,
        watch: OnProgress<'_>,
    ) -> Result<u64, Stopped> {
        let pool = Pool::new(vec![Branch { masks: self.masks(start), share: 1.0 }], 0);
        let totals = Mutex::new(Totals { counters: Counters::default(), done: 0.0, status: Ok(()) });
        let count = &Count { pool, totals, limit, limits, threads: threads.max(1) };
        let (level, mut unspawned) = (self.lanes.level(), 1..threads);
        std::thread::scope(|scope| {
            count.work(&mut self.lanes, &mut |counters, done| {
                for _ in &mut unspawned {
                    let help = move || count.work(&mut Lanes::new(level), &mut |_, _| Ok(()));
                    // If the system has no more threads to give, the running ones do the work.
                    drop(std::thread::Builder::new().spawn_scoped(scope, help));
                }
                watch(counters, done)
            });
        });
        let Totals { counters, status, .. } = *count.totals();
        self.counters = counters;
        if counters.solutions >= limit { Ok(limit) } else { status.map(|()| counters.solutions) }
    }
}

struct Branch {
    masks: Masks,
    /// Its part of the whole search, if every guess halves what is left.
    share: f64,
}

struct Totals {
    counters: Counters,
    done: f64,
    status: Result<(), Stopped>,
}

struct Count<'a> {
    /// The smallest branches come last and are taken first, which keeps the pool small.
    pool: Pool<Branch>,
    totals: Mutex<Totals>,
    limit: u64,
    limits: GuessLimits<'a>,
    threads: usize,
}

impl Count<'_> {
    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A thread leaves only when the count is over, and so ends it for the others.
    fn work(&self, lanes: &mut Lanes, watch: OnProgress<'_>) {
        let _closing = CloseOnDrop(&self.pool);
        let mut status = self.limits.budget.check();
        while status.is_ok() {
            let Some(mut slice) = self.begin_slice() else { return };
            lanes.run(&mut slice);
            let Some((counters, done)) = self.end_slice(slice, lanes) else { return };
            status = match counters.guesses > self.limits.guesses {
                true => Err(Stopped::OutOfWork),
                false => watch(counters, done).and(self.limits.budget.check()),
            };
        }
        let mut totals = self.totals();
        totals.status = totals.status.and(status);
    }

    fn begin_slice(&self) -> Option<Slice> {
        let branches = self.pool.take(|open| open.div_ceil(self.threads).min(BRANCHES_PER_SLICE))?;
        let Counters { guesses, solutions } = self.totals().counters;
        let most = Counters {
            guesses: GUESSES_PER_SLICE.min(self.limits.guesses.saturating_sub(guesses)),
            solutions: self.limit.checked_sub(solutions).filter(|&wanted| wanted > 0)?,
        };
        Some(Slice { branches, started: 0, counters: Counters::default(), most })
    }

    /// Returns how far the count has come, unless it is over.
    fn end_slice(&self, mut slice: Slice, lanes: &mut Lanes) -> Option<(Counters, f64)> {
        let mut open = slice.branches.split_off(slice.started);
        let mut done: f64 = slice.branches.iter().map(|branch| branch.share).sum();
        lanes.give_up(|job, depth, masks| {
            let share = slice.branches[job].share * 0.5_f64.powi(depth.into());
            open.push(Branch { masks, share });
            done -= share;
        });
        open.sort_by(|one, other| other.share.total_cmp(&one.share));

        let mut totals = self.totals();
        totals.done = (totals.done + done).clamp(0.0, 1.0);
        totals.counters.guesses += slice.counters.guesses;
        totals.counters.solutions += slice.counters.solutions;
        (self.pool.give_back(open) && totals.counters.solutions < self.limit).then_some((totals.counters, totals.done))
    }
}

/// A job for each branch that a thread has taken.
struct Slice {
    branches: Vec<Branch>,
    started: usize,
    counters: Counters,
    most: Counters,
}

impl Jobs for Slice {
    fn start(&mut self, grids: &mut Grids, lane: usize) -> Option<usize> {
        let masks = &self.branches.get(self.started)?.masks;
        grids.write_lane(lane, |square| masks[square]);
        self.started += 1;
        Some(self.started - 1)
    }

    fn solved(&mut self, _: usize, _: &Grids, _: usize) -> ControlFlow<()> {
        self.counters.solutions += 1;
        ControlFlow::Continue(())
    }

    fn guessing(&mut self, _: usize) -> ControlFlow<()> {
        self.counters.guesses += 1;
        ControlFlow::Continue(())
    }

    fn pause(&self) -> bool {
        self.counters.guesses > self.most.guesses || self.counters.solutions >= self.most.solutions
    }
}
