//! Depth-first search in every lane, keeping the lanes full.
//!
//! A lane that has finished its job starts the next. When no job waits, it takes an untried branch from another
//! lane, so one hard puzzle fills the vector as well as sixteen easy ones do.

use std::ops::ControlFlow;

use super::grids::Grids;
use super::kernel::{Advance, Kernel};
use super::{Masks, SQUARES};
use crate::search::simd::{LANES, LaneSet, SimdLevel};

/// A supply of searches. `Break` drops the rest of a job.
pub trait Jobs {
    /// Puts a waiting job's candidates in the lane, and gives it a number that no running job has.
    fn start(&mut self, grids: &mut Grids, lane: usize) -> Option<usize>;

    /// Takes the solution that is in the lane.
    fn solved(&mut self, job: usize, grids: &Grids, lane: usize) -> ControlFlow<()>;

    /// Is asked before each guess.
    fn guessing(&mut self, job: usize) -> ControlFlow<()>;

    /// Is told that every branch of a job has been tried.
    fn exhausted(&mut self, _job: usize) {}

    /// Whether to break off after this round. The caller must then call [`Lanes::give_up`].
    fn pause(&self) -> bool {
        false
    }
}

/// The working memory of a search. It allocates only when it goes deeper than ever before.
#[derive(Clone)]
pub struct Lanes {
    level: SimdLevel,
    advance: Advance,
    grids: Box<Grids>,
    busy: u16,
    jobs: [usize; LANES],
    /// How many guesses lie between each lane's job and the branch that it is on.
    depths: [u16; LANES],
    /// Each lane's untried branches, all of its own job, with their depths.
    untried: [Vec<(Masks, u16)>; LANES],
    /// The lanes that have an untried branch.
    lending: u16,
}

impl Lanes {
    pub fn new(level: SimdLevel) -> Self {
        let (advance, (grids, jobs, depths, untried)) = (level.run(Kernel), Default::default());
        Self { level, advance, grids, busy: 0, jobs, depths, untried, lending: 0 }
    }

    pub fn level(&self) -> SimdLevel {
        self.level
    }

    /// Runs until no job is running or waiting.
    pub fn run(&mut self, jobs: &mut impl Jobs) {
        loop {
            self.fill(jobs);
            if self.busy == 0 {
                return;
            }
            let report = (self.advance)(&mut self.grids, LaneSet(self.busy));
            for lane in report.solved {
                if self.busy >> lane & 1 == 1 && jobs.solved(self.jobs[lane], &self.grids, lane).is_break() {
                    self.drop_job(self.jobs[lane]);
                }
            }
            for lane in report.stuck {
                if self.busy >> lane & 1 == 1 {
                    self.guess(lane, jobs);
                }
            }
            for lane in LaneSet((report.solved.0 | report.failed.0) & self.busy) {
                self.backtrack(lane, jobs);
            }
            if jobs.pause() {
                return;
            }
        }
    }

    /// Hands over every open branch, with its job and its depth.
    pub fn give_up(&mut self, mut take: impl FnMut(usize, u16, Masks)) {
        for lane in LaneSet(self.busy) {
            let mut current = [0; SQUARES];
            self.grids.read_lane(lane, |square, mask| current[square] = mask);
            for (masks, depth) in self.untried[lane].drain(..).chain([(current, self.depths[lane])]) {
                take(self.jobs[lane], depth, masks);
            }
        }
        (self.busy, self.lending) = (0, 0);
    }

    #[inline]
    fn fill(&mut self, jobs: &mut impl Jobs) {
        for lane in LaneSet(!self.busy) {
            if let Some(job) = jobs.start(&mut self.grids, lane) {
                (self.jobs[lane], self.depths[lane]) = (job, 0);
            } else if let Some(lender) = LaneSet(self.lending).next() {
                self.resume(lane, lender);
            } else {
                return;
            }
            self.busy |= 1 << lane;
        }
    }

    #[inline]
    fn guess(&mut self, lane: usize, jobs: &mut impl Jobs) {
        if jobs.guessing(self.jobs[lane]).is_break() {
            return self.drop_job(self.jobs[lane]);
        }
        self.depths[lane] += 1;
        let (rest, _) = self.untried[lane].push_mut(([0; SQUARES], self.depths[lane]));
        self.grids.guess(lane, rest);
        self.lending |= 1 << lane;
    }

    #[inline]
    fn backtrack(&mut self, lane: usize, jobs: &mut impl Jobs) {
        if self.lending >> lane & 1 == 1 {
            return self.resume(lane, lane);
        }
        self.busy &= !(1 << lane);
        if self.lanes_of(self.jobs[lane]).0 == 0 {
            jobs.exhausted(self.jobs[lane]);
        }
    }

    /// Moves the lender's latest untried branch into a lane.
    #[inline]
    fn resume(&mut self, lane: usize, lender: usize) {
        let untried = &mut self.untried[lender];
        if let Some((masks, depth)) = untried.last() {
            self.depths[lane] = *depth;
            self.grids.write_lane(lane, |square| masks[square]);
        }
        untried.pop();
        self.lending &= !(u16::from(untried.is_empty()) << lender);
        self.jobs[lane] = self.jobs[lender];
    }

    #[inline]
    fn lanes_of(&self, job: usize) -> LaneSet {
        LaneSet((0..LANES).fold(0, |lanes, lane| lanes | u16::from(self.jobs[lane] == job) << lane) & self.busy)
    }

    fn drop_job(&mut self, job: usize) {
        let lanes = self.lanes_of(job);
        lanes.for_each(|lane| self.untried[lane].clear());
        self.busy &= !lanes.0;
        self.lending &= !lanes.0;
    }
}
