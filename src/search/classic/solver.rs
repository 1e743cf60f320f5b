//! Questions about one puzzle.

use std::ops::ControlFlow;

use super::grids::Grids;
use super::lanes::{Jobs, Lanes};
use super::{ClassicShape, Masks, SQUARES};
use crate::budget::{Budget, Stopped};
use crate::search::SimdLevel;
use crate::symbols::{Symbol, SymbolSet};

/// The clock is read once in this many guesses, which take under a millisecond.
const GUESSES_BETWEEN_CHECKS: u64 = 1024;

/// True candidates come from a list of all solutions if there are fewer than this, and from trials otherwise.
const SOLUTIONS_WORTH_LISTING: u64 = 256;

/// When a call gives up.
#[derive(Clone, Copy)]
pub struct GuessLimits<'a> {
    pub budget: &'a Budget,
    /// The most guesses that it may make. Their number is the same on every machine.
    pub guesses: u64,
}

impl<'a> From<&'a Budget> for GuessLimits<'a> {
    fn from(budget: &'a Budget) -> Self {
        Self { budget, guesses: u64::MAX }
    }
}

/// The work of one call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub guesses: u64,
    pub solutions: u64,
}

/// Counts a call's work and holds it to its limits.
pub(super) struct Meter<'a> {
    limits: GuessLimits<'a>,
    pub counters: Counters,
    pub status: Result<(), Stopped>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: GuessLimits<'a>) -> Self {
        Self { limits, counters: Counters::default(), status: limits.budget.check() }
    }

    #[inline]
    pub fn guess(&mut self) -> ControlFlow<()> {
        if self.counters.guesses == self.limits.guesses {
            self.status = self.status.and(Err(Stopped::OutOfWork));
        }
        if self.status.is_err() {
            return ControlFlow::Break(());
        }
        self.counters.guesses += 1;
        if self.counters.guesses.is_multiple_of(GUESSES_BETWEEN_CHECKS) {
            self.status = self.limits.budget.check();
        }
        ControlFlow::Continue(())
    }
}

/// A reusable solver for one classic-shaped variant. A `start` has each square's candidates.
#[derive(Clone)]
pub struct ClassicSolver {
    pub(super) lanes: Lanes,
    pub(super) allowed: Masks,
    pub(super) counters: Counters,
}

impl ClassicSolver {
    pub fn new(shape: &ClassicShape) -> Self {
        Self::at_level(shape, SimdLevel::current())
    }

    pub(super) fn at_level(shape: &ClassicShape, level: SimdLevel) -> Self {
        Self { lanes: Lanes::new(level), allowed: shape.allowed, counters: Counters::default() }
    }

    /// The work of the last call, even if it was stopped.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Shows each solution to `visit`, until it breaks. The order depends on `start` alone.
    pub fn for_each(
        &mut self,
        start: &[SymbolSet],
        limits: GuessLimits<'_>,
        mut visit: impl FnMut(&[Symbol]) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.list(start, limits, |grids, lane| {
            let mut solution = [Symbol::new(0); SQUARES];
            grids.read_lane(lane, |square, mask| solution[square] = Symbol::new(mask.trailing_zeros() as usize));
            visit(&solution)
        })
    }

    /// The symbols that each square holds in some solution.
    pub fn candidates(&mut self, start: &[SymbolSet], limits: GuessLimits<'_>) -> Result<Vec<SymbolSet>, Stopped> {
        let (mut seen, mut count) = ([0; SQUARES], 0);
        self.list(start, limits, |grids, lane| {
            grids.read_lane(lane, |square, mask| seen[square] |= mask);
            count += 1;
            break_if(count == SOLUTIONS_WORTH_LISTING)
        })?;
        if count == SOLUTIONS_WORTH_LISTING {
            let meter = Meter { counters: self.counters, ..Meter::new(limits) };
            let mut trials = Trials { possible: self.masks(start), seen: &mut seen, waiting: 0..9 * SQUARES, meter };
            self.lanes.run(&mut trials);
            self.counters = trials.meter.counters;
            trials.meter.status?;
        }
        Ok(seen.iter().map(|&mask| SymbolSet::from_bits(mask.into())).collect())
    }

    pub(super) fn masks(&self, start: &[SymbolSet]) -> Masks {
        let mut masks = self.allowed;
        for (mask, candidates) in masks.iter_mut().zip(start) {
            *mask &= candidates.bits() as u16;
        }
        masks
    }

    fn list(
        &mut self,
        start: &[SymbolSet],
        limits: GuessLimits<'_>,
        mut visit: impl FnMut(&Grids, usize) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let mut meter = Meter::new(limits);
        let mut satisfied = false;
        if meter.status.is_ok() {
            let visit = |grids: &Grids, lane| visit(grids, lane).map_break(|()| satisfied = true);
            self.lanes.run(&mut Listing { waiting: Some(&self.masks(start)), visit, meter: &mut meter });
        }
        self.counters = meter.counters;
        if satisfied { Ok(()) } else { meter.status }
    }
}

pub(super) fn break_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// One job, whose solutions go to `visit`.
struct Listing<'a, 'b, Visit> {
    waiting: Option<&'a Masks>,
    visit: Visit,
    meter: &'a mut Meter<'b>,
}

impl<Visit: FnMut(&Grids, usize) -> ControlFlow<()>> Jobs for Listing<'_, '_, Visit> {
    fn start(&mut self, grids: &mut Grids, lane: usize) -> Option<usize> {
        let masks = self.waiting.take()?;
        grids.write_lane(lane, |square| masks[square]);
        Some(0)
    }

    fn solved(&mut self, _: usize, grids: &Grids, lane: usize) -> ControlFlow<()> {
        self.meter.counters.solutions += 1;
        (self.visit)(grids, lane)
    }

    fn guessing(&mut self, _: usize) -> ControlFlow<()> {
        self.meter.guess()
    }
}

/// A job for each candidate that no solution has shown yet: is there one that uses it?
struct Trials<'a> {
    possible: Masks,
    seen: &'a mut Masks,
    waiting: std::ops::Range<usize>,
    meter: Meter<'a>,
}

/// The square and the symbol's mask that a trial is about. Trials that run together are about different squares.
fn subject(trial: usize) -> (usize, u16) {
    (trial % SQUARES, 1 << (trial / SQUARES))
}

impl Jobs for Trials<'_> {
    fn start(&mut self, grids: &mut Grids, lane: usize) -> Option<usize> {
        self.meter.status.ok()?;
        let is_open = |(square, symbol): (usize, u16)| self.possible[square] & !self.seen[square] & symbol != 0;
        let trial = self.waiting.find(|&trial| is_open(subject(trial)))?;
        let (mut masks, (square, symbol)) = (self.possible, subject(trial));
        masks[square] = symbol;
        grids.write_lane(lane, |square| masks[square]);
        Some(trial)
    }

    fn solved(&mut self, _: usize, grids: &Grids, lane: usize) -> ControlFlow<()> {
        self.meter.counters.solutions += 1;
        grids.read_lane(lane, |square, mask| self.seen[square] |= mask);
        ControlFlow::Break(())
    }

    fn guessing(&mut self, trial: usize) -> ControlFlow<()> {
        let (square, symbol) = subject(trial);
        break_if(self.seen[square] & symbol != 0)?;
        self.meter.guess()
    }

    fn exhausted(&mut self, trial: usize) {
        let (square, symbol) = subject(trial);
        self.possible[square] &= !symbol;
    }
}
