//! Runs a search to its end: alone at first, then with derived constraints, restarts and threads.

use std::ops::ControlFlow;

use super::engine::Engine;
use super::lanes::{self, OpenNode};
use super::options::{EngineKind, SearchOptions, Statistics, UNIT};
use super::restarts::Restarts;
use super::team;
use super::worker::{Report, SearchMode, Task, Worker};
use crate::budget::Stopped;

impl Engine {
    /// Explores some nodes, and says whether it finished them before `take` broke off.
    pub fn run(
        &mut self,
        mode: SearchMode,
        nodes: Vec<OpenNode>,
        options: &SearchOptions,
        take: &mut dyn FnMut(&Report, &mut Statistics) -> ControlFlow<()>,
    ) -> Result<bool, Stopped> {
        options.budget.check()?;
        let Self { compiled, explorer, other_explorers, statistics, root, preferred, .. } = self;
        explorer.prefer(preferred);
        let began = statistics.work;
        let task = Task::new(mode, compiled, root, options, preferred, began);
        statistics.done = 0.0;
        let mut supervisor = Supervisor { task: &task, statistics, take, restarts: Restarts::default() };
        let mut worker = Worker::new(&task, explorer.as_mut(), 0);
        worker.restart(&nodes);
        let mut report = Report::default();
        while options.threads < 2 || supervisor.statistics.work - began < options.stages.threads {
            match supervisor.run_slice(&mut worker, &mut report) {
                ControlFlow::Break(result) => return result,
                ControlFlow::Continue(true) => supervisor.restart(std::slice::from_mut(&mut worker), &nodes),
                ControlFlow::Continue(false) => {}
            }
        }
        other_explorers.resize_with(options.threads - 1, || lanes::explorer(compiled.posted()));
        let mut workers = vec![worker];
        for other in other_explorers {
            other.clear();
            other.reset_heuristic(compiled.posted());
            workers.push(Worker::new(&task, other.as_mut(), workers.len()));
        }
        loop {
            let mut restarts = false;
            let uses_derived = supervisor.uses_derived(&mut workers[0]);
            let mut supervise = |report: &Report| {
                restarts |= supervisor.receive(report)?;
                ControlFlow::Continue(restarts)
            };
            if let ControlFlow::Break(result) = team::run(&mut workers, uses_derived, &mut supervise) {
                return result;
            }
            if restarts {
                supervisor.restart(&mut workers, &nodes);
            } else if workers[0].explorer.is_finished() {
                return Ok(true);
            } else if let ControlFlow::Break(result) = supervisor.run_slice(&mut workers[0], &mut report) {
                return result;
            }
        }
    }
}

/// Takes in the workers' reports.
struct Supervisor<'a> {
    task: &'a Task<'a>,
    statistics: &'a mut Statistics,
    take: &'a mut dyn FnMut(&Report, &mut Statistics) -> ControlFlow<()>,
    restarts: Restarts,
}

/// The end of a search, or else whether to restart it.
type NextStep = ControlFlow<Result<bool, Stopped>, bool>;

impl Supervisor<'_> {
    /// Takes up the derived constraints once they are due, and says whether they are in use.
    fn uses_derived(&mut self, worker: &mut Worker) -> bool {
        if !self.statistics.has_derived && self.statistics.work >= self.task.options.stages.derive {
            self.statistics.has_derived = true;
            self.statistics.engine = self.statistics.engine.max(EngineKind::Derived);
            // The failure weights were learnt from other kernels, so they start again.
            worker.explorer.reset_heuristic(self.task.compiled.with_derived());
        }
        self.statistics.has_derived
    }

    /// Has a worker do one slice, on this thread.
    fn run_slice(&mut self, worker: &mut Worker, report: &mut Report) -> NextStep {
        let uses_derived = self.uses_derived(worker);
        worker.step(uses_derived, report);
        report.tally.is_last |= worker.explorer.is_finished();
        self.receive(report)
    }

    fn receive(&mut self, report: &Report) -> NextStep {
        let statistics = &mut *self.statistics;
        statistics.guesses += report.tally.guesses;
        statistics.work += report.tally.work;
        statistics.done += report.tally.share;
        self.task.note_done(statistics.done);
        statistics.conflicts += report.tally.conflicts;
        statistics.engine = statistics.engine.max(report.method);
        (self.take)(report, statistics).map_break(|()| Ok(false))?;
        if report.tally.is_last {
            return ControlFlow::Break(Ok(true));
        }
        if let Err(stopped) = checkpoint(statistics, self.task.options) {
            return ControlFlow::Break(Err(stopped));
        }
        let is_due = self.restarts.is_due(report.tally.work, report.method == EngineKind::Lanes, statistics.done);
        ControlFlow::Continue(is_due && self.task.mode == SearchMode::Seek)
    }

    /// Drops the open nodes, and gives the first worker those that the search began with.
    fn restart(&mut self, workers: &mut [Worker], nodes: &[OpenNode]) {
        self.statistics.done = 0.0;
        for worker in workers {
            worker.restart(if worker.index == 0 { nodes } else { &[] });
        }
    }
}

/// Between two slices of work: reports progress, and checks the limits.
pub fn checkpoint(statistics: &Statistics, options: &SearchOptions) -> Result<(), Stopped> {
    if let Some(watch) = &options.progress {
        watch(statistics);
    }
    if options.work_limit.is_some_and(|limit| statistics.work / UNIT >= limit) {
        return Err(Stopped::OutOfWork);
    }
    options.budget.check()
}
