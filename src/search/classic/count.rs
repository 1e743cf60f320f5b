//! Counts of any length, on any number of threads.
//!
//! Threads work in shifts. Each takes a few open branches from a common pile, searches them for some
//! milliseconds, and puts back whatever is still open. A count that ends in its first shift starts no thread.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use super::grids::Grids;
use super::lanes::{Jobs, Lanes};
use super::{ClassicSolver, Counters, Limits, Masks};
use crate::budget::Stopped;
use crate::symbols::SymbolSet;

/// About three milliseconds. Tests change shifts far more often.
const GUESSES_A_SHIFT: u64 = if cfg!(test) { 128 } else { 16_384 };
const BRANCHES_A_SHIFT: usize = 32;

/// Hears the counters and an estimate of the part done, from 0 to 1. An error stops the count.
type Watch<'a> = &'a mut dyn FnMut(Counters, f64) -> Result<(), Stopped>;

impl ClassicSolver {
    /// The number of solutions, or `limit` if there are that many. `watch` is called on this thread between shifts.
    pub fn count_with(
        &mut self,
        start: &[SymbolSet],
        limit: u64,
        threads: usize,
        limits: Limits<'_>,
        watch: Watch<'_>,
    ) -> Result<u64, Stopped> {
        let open = vec![Branch { masks: self.masks(start), share: 1.0 }];
        let pile = Pile { open, working: 0, counters: Counters::default(), done: 0.0, status: limits.budget.check() };
        let count = &Count { pile: Mutex::new(pile), changed: Condvar::new(), limit, limits, threads: threads.max(1) };
        let (level, mut helpers) = (self.level(), 1..threads);
        std::thread::scope(|scope| {
            count.work(&mut self.lanes, &mut |counters, done| {
                for _ in &mut helpers {
                    let help = move || count.work(&mut Lanes::new(level), &mut |_, _| Ok(()));
                    // If the system has no more threads to give, those that there are do the work.
                    drop(std::thread::Builder::new().spawn_scoped(scope, help));
                }
                watch(counters, done)
            });
        });
        let pile = count.pile.lock().unwrap_or_else(PoisonError::into_inner);
        self.counters = pile.counters;
        if pile.counters.solutions >= limit { Ok(limit) } else { pile.status.map(|()| pile.counters.solutions) }
    }
}

struct Branch {
    masks: Masks,
    /// Its part of the whole search, if every guess halves what is left.
    share: f64,
}

struct Pile {
    /// The smallest come last and are taken first, which keeps the pile low.
    open: Vec<Branch>,
    /// How many threads hold branches.
    working: usize,
    counters: Counters,
    done: f64,
    status: Result<(), Stopped>,
}

struct Count<'a> {
    pile: Mutex<Pile>,
    changed: Condvar,
    limit: u64,
    limits: Limits<'a>,
    threads: usize,
}

impl Count<'_> {
    fn work(&self, lanes: &mut Lanes, watch: Watch<'_>) {
        let mut status = Ok(());
        while let Some(mut shift) = self.begin_shift(status) {
            lanes.run(&mut shift);
            let headway = self.end_shift(shift, lanes);
            status = headway.map_or(Ok(()), |(counters, done)| watch(counters, done).and(self.limits.budget.check()));
        }
    }

    fn is_over(&self, pile: &Pile) -> bool {
        pile.status.is_err() || pile.counters.solutions >= self.limit || (pile.open.is_empty() && pile.working == 0)
    }

    fn begin_shift(&self, status: Result<(), Stopped>) -> Option<Shift> {
        let mut pile = self.pile.lock().unwrap_or_else(PoisonError::into_inner);
        pile.status = pile.status.and(status);
        let must_wait = |pile: &mut Pile| pile.open.is_empty() && !self.is_over(pile);
        let mut pile = self.changed.wait_while(pile, must_wait).unwrap_or_else(PoisonError::into_inner);
        if self.is_over(&pile) {
            return None;
        }
        let kept = pile.open.len() - pile.open.len().div_ceil(self.threads).min(BRANCHES_A_SHIFT);
        pile.working += 1;
        let most = Counters {
            guesses: GUESSES_A_SHIFT.min(self.limits.guesses.saturating_sub(pile.counters.guesses)),
            solutions: self.limit - pile.counters.solutions,
        };
        Some(Shift { branches: pile.open.split_off(kept), started: 0, counters: Counters::default(), most })
    }

    /// Returns how far the count has come, unless it is over.
    fn end_shift(&self, mut shift: Shift, lanes: &mut Lanes) -> Option<(Counters, f64)> {
        let mut open = shift.branches.split_off(shift.started);
        let mut done: f64 = shift.branches.iter().map(|branch| branch.share).sum();
        lanes.give_up(|job, depth, masks| {
            let share = shift.branches[job].share * 0.5_f64.powi(depth.into());
            open.push(Branch { masks, share });
            done -= share;
        });
        open.sort_by(|one, other| other.share.total_cmp(&one.share));

        let mut pile = self.pile.lock().unwrap_or_else(PoisonError::into_inner);
        pile.open.append(&mut open);
        pile.working -= 1;
        pile.done = (pile.done + done).clamp(0.0, 1.0);
        pile.counters.guesses += shift.counters.guesses;
        pile.counters.solutions += shift.counters.solutions;
        if pile.counters.guesses > self.limits.guesses && !self.is_over(&pile) {
            pile.status = Err(Stopped::OutOfWork);
        }
        self.changed.notify_all();
        (!self.is_over(&pile)).then_some((pile.counters, pile.done))
    }
}

/// A job for each branch that a thread has taken.
struct Shift {
    branches: Vec<Branch>,
    started: usize,
    counters: Counters,
    most: Counters,
}

impl Jobs for Shift {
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
