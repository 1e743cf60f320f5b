//! Counts of any length, on any number of threads.
//!
//! Threads work in time slices. Each takes a few open branches from a shared pool, searches them for some
//! milliseconds, and puts back whatever is still open. A count that ends in its first slice starts no thread.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use super::grids::Grids;
use super::lanes::{Jobs, Lanes};
use super::{ClassicSolver, Counters, GuessLimits, Masks};
use crate::budget::Stopped;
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
        let open = vec![Branch { masks: self.masks(start), share: 1.0 }];
        let pool = Pool { open, working: 0, counters: Counters::default(), done: 0.0, status: limits.budget.check() };
        let count = &Count { pool: Mutex::new(pool), changed: Condvar::new(), limit, limits, threads: threads.max(1) };
        let (level, mut unspawned) = (self.level(), 1..threads);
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
        let pool = count.pool.lock().unwrap_or_else(PoisonError::into_inner);
        self.counters = pool.counters;
        if pool.counters.solutions >= limit { Ok(limit) } else { pool.status.map(|()| pool.counters.solutions) }
    }
}

struct Branch {
    masks: Masks,
    /// Its part of the whole search, if every guess halves what is left.
    share: f64,
}

struct Pool {
    /// The smallest come last and are taken first, which keeps the pool small.
    open: Vec<Branch>,
    /// How many threads hold branches.
    working: usize,
    counters: Counters,
    done: f64,
    status: Result<(), Stopped>,
}

struct Count<'a> {
    pool: Mutex<Pool>,
    changed: Condvar,
    limit: u64,
    limits: GuessLimits<'a>,
    threads: usize,
}

impl Count<'_> {
    fn work(&self, lanes: &mut Lanes, watch: OnProgress<'_>) {
        let mut status = Ok(());
        while let Some(mut slice) = self.begin_slice(status) {
            lanes.run(&mut slice);
            let progress = self.end_slice(slice, lanes);
            status = progress.map_or(Ok(()), |(counters, done)| watch(counters, done).and(self.limits.budget.check()));
        }
    }

    fn is_over(&self, pool: &Pool) -> bool {
        pool.status.is_err() || pool.counters.solutions >= self.limit || (pool.open.is_empty() && pool.working == 0)
    }

    fn begin_slice(&self, status: Result<(), Stopped>) -> Option<Slice> {
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        pool.status = pool.status.and(status);
        let must_wait = |pool: &mut Pool| pool.open.is_empty() && !self.is_over(pool);
        let mut pool = self.changed.wait_while(pool, must_wait).unwrap_or_else(PoisonError::into_inner);
        if self.is_over(&pool) {
            return None;
        }
        let kept = pool.open.len() - pool.open.len().div_ceil(self.threads).min(BRANCHES_PER_SLICE);
        pool.working += 1;
        let most = Counters {
            guesses: GUESSES_PER_SLICE.min(self.limits.guesses.saturating_sub(pool.counters.guesses)),
            solutions: self.limit - pool.counters.solutions,
        };
        Some(Slice { branches: pool.open.split_off(kept), started: 0, counters: Counters::default(), most })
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

        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        pool.open.append(&mut open);
        pool.working -= 1;
        pool.done = (pool.done + done).clamp(0.0, 1.0);
        pool.counters.guesses += slice.counters.guesses;
        pool.counters.solutions += slice.counters.solutions;
        if pool.counters.guesses > self.limits.guesses && !self.is_over(&pool) {
            pool.status = Err(Stopped::OutOfWork);
        }
        self.changed.notify_all();
        (!self.is_over(&pool)).then_some((pool.counters, pool.done))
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
