//! Removes givens from many puzzles at once. Each puzzle's checks are sequential, so it takes many to fill the lanes.

use std::ops::ControlFlow;

use super::grids::Grids;
use super::lanes::Jobs;
use super::solver::Meter;
use super::{ClassicSolver, Masks};
use crate::budget::{Budget, Stopped};
use crate::layout::Square;
use crate::symbols::Symbol;

/// A puzzle to take givens from.
#[derive(Clone, Debug)]
pub struct Thinning {
    pub solution: Vec<Symbol>,
    /// Must have `solution` as their only solution, and always will.
    pub givens: Vec<Option<Symbol>>,
    /// The groups to try, by their index.
    pub order: Vec<usize>,
}

impl ClassicSolver {
    /// In each puzzle, blanks each group of squares in its turn, unless that lets in a second solution.
    pub fn thin(&mut self, puzzles: &mut [Thinning], groups: &[Vec<Square>], budget: &Budget) -> Result<(), Stopped> {
        let progress = puzzles.iter().map(|puzzle| Progress::new(puzzle, &self.allowed)).collect();
        let waiting = (0..puzzles.len()).collect();
        let meter = Meter::new(budget.into());
        let mut thinner = Thinner { puzzles, progress, waiting, groups, allowed: &self.allowed, meter };
        self.lanes.run(&mut thinner);
        self.counters = thinner.meter.counters;
        thinner.meter.status
    }
}

/// How far one puzzle has come.
struct Progress {
    /// The givens so far.
    masks: Masks,
    /// The place in its order of the group on trial.
    turn: usize,
    /// How many squares of that group are proved to keep their symbol without it.
    proved: usize,
}

impl Progress {
    fn new(puzzle: &Thinning, allowed: &Masks) -> Self {
        let mask = |square: usize| puzzle.givens[square].map_or(allowed[square], |symbol| 1 << symbol.index());
        Self { masks: std::array::from_fn(mask), turn: 0, proved: 0 }
    }
}

/// A job for each puzzle's next question: with the group blank, can its next square hold another symbol?
struct Thinner<'a> {
    puzzles: &'a mut [Thinning],
    progress: Vec<Progress>,
    waiting: std::collections::VecDeque<usize>,
    groups: &'a [Vec<Square>],
    allowed: &'a Masks,
    meter: Meter<'a>,
}

impl Jobs for Thinner<'_> {
    fn start(&mut self, grids: &mut Grids, lane: usize) -> Option<usize> {
        self.meter.status.ok()?;
        loop {
            let job = *self.waiting.front()?;
            let (puzzle, progress) = (&mut self.puzzles[job], &mut self.progress[job]);
            let Some(&group) = puzzle.order.get(progress.turn) else {
                self.waiting.pop_front();
                continue;
            };
            let group = &self.groups[group];
            if let Some((square, later)) = group[progress.proved..].split_first() {
                let mut masks = progress.masks;
                for square in later {
                    masks[square.index()] = self.allowed[square.index()];
                }
                masks[square.index()] = self.allowed[square.index()] & !(1 << puzzle.solution[square.index()].index());
                grids.write_lane(lane, |square| masks[square]);
                return self.waiting.pop_front();
            }
            for square in group {
                puzzle.givens[square.index()] = None;
                progress.masks[square.index()] = self.allowed[square.index()];
            }
            (progress.turn, progress.proved) = (progress.turn + 1, 0);
        }
    }

    fn solved(&mut self, job: usize, _: &Grids, _: usize) -> ControlFlow<()> {
        let progress = &mut self.progress[job];
        (progress.turn, progress.proved) = (progress.turn + 1, 0);
        self.waiting.push_back(job);
        ControlFlow::Break(())
    }

    fn guessing(&mut self, _: usize) -> ControlFlow<()> {
        self.meter.guess()
    }

    fn exhausted(&mut self, job: usize) {
        self.progress[job].proved += 1;
        self.waiting.push_back(job);
    }
}
