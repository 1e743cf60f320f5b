//! Runs one job on every puzzle of the input, on all threads, and writes the answers in order.

mod output;
mod queue;
mod shortcut;
mod tasks;
#[cfg(test)]
mod tests;
mod worker;

use std::thread::{Builder, Scope};
use std::time::Instant;

pub use shortcut::Shortcut;

use super::common::{self, Failure, Format, Reporting, Status};
use super::input::Inputs;
use crate::budget::{Budget, Stopped};
use crate::puzzle::Puzzle;
use output::Output;
use queue::Queue;
use tasks::Tasks;
use worker::Worker;

/// As much as the first thread has, so that no answer depends on which thread works it out.
const STACK_BYTES: usize = 8 << 20;

/// One puzzle to answer.
pub struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub budget: Budget,
    /// How many threads this puzzle may use.
    pub threads: usize,
    /// Whether it seems to be the only puzzle, and so may show its progress.
    pub alone: bool,
}

/// What a command says of one puzzle.
#[derive(Default)]
pub struct Answer {
    /// For standard output, with no final line feed.
    pub output: String,
    /// Lines for standard error.
    pub notes: Vec<String>,
    pub status: Status,
}

/// Input that cannot be read, and a job that was stopped, are reported here, and the batch goes on.
pub fn run(
    inputs: &Inputs,
    reporting: &Reporting,
    answer: impl Fn(&Job<'_>) -> Result<Answer, Stopped> + Sync,
) -> Result<Status, Failure> {
    run_with(inputs, reporting, None, answer)
}

/// As [`run`], where `answer` says in line format just what the shortcut does.
pub fn run_with(
    inputs: &Inputs,
    reporting: &Reporting,
    shortcut: Option<Shortcut>,
    answer: impl Fn(&Job<'_>) -> Result<Answer, Stopped> + Sync,
) -> Result<Status, Failure> {
    let began = Instant::now();
    let batch = Batch {
        queue: Queue::new(Tasks::new(inputs.entries()), Output::new(reporting.format)),
        reporting,
        threads: reporting.work.threads(),
        shortcut: shortcut.filter(|_| reporting.format == Format::Line),
        answer: &answer,
    };
    std::thread::scope(|scope| batch.work(scope, batch.threads - 1));
    let output = batch.queue.into_sink();
    if reporting.work.stats {
        output.totals.lines(began.elapsed()).iter().for_each(|line| common::note(line));
    }
    output.finish()
}

/// What the threads of a run share.
struct Batch<'a> {
    queue: Queue<Tasks, Output>,
    reporting: &'a Reporting,
    threads: usize,
    shortcut: Option<Shortcut>,
    answer: &'a (dyn Fn(&Job<'_>) -> Result<Answer, Stopped> + Sync),
}

impl Batch<'_> {
    /// Each thread starts the next once it has a task, so a small input starts few.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut spare_threads: usize) {
        let _guard = self.queue.halt_on_panic();
        let mut worker = Worker::new(self);
        while let Some((ticket, task)) = self.queue.take(|tasks| tasks.next(worker.appetite())) {
            if let Some(spare_threads) = std::mem::take(&mut spare_threads).checked_sub(1) {
                // If the system has no more threads to give, those that there are do the work.
                drop(
                    Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || self.work(scope, spare_threads)),
                );
            }
            let done = worker.run(task, &ticket);
            let bytes = done.bytes();
            self.queue.finish(ticket, done, bytes);
        }
    }
}
