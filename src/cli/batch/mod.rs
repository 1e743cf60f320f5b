//! Runs one job on every puzzle of the input, on all threads, and writes the answers in order.

mod output;
pub mod queue;
mod shortcut;
mod tasks;
#[cfg(test)]
mod tests;
mod worker;

use std::time::Instant;

use serde_json::json;

pub use shortcut::Shortcut;

use super::common::{self, Failure, Format, Reporting, Status};
use super::input::Inputs;
use crate::budget::{Budget, Stopped};
use crate::error::Error;
use crate::puzzle::Puzzle;
use output::Output;
use queue::Queue;
use tasks::Tasks;
use worker::Worker;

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

impl Answer {
    pub fn invalid(error: &Error, format: Format) -> Self {
        Self::failed("invalid", common::diagnostic(error), Status::Invalid, format)
    }

    /// An interrupted puzzle gets no verdict.
    pub fn stopped(stopped: Stopped, note: String, format: Format) -> Self {
        let answer = Self::failed("timeout", note, stopped.into(), format);
        if stopped == Stopped::Cancelled { Self { output: String::new(), ..answer } } else { answer }
    }

    fn failed(verdict: &str, note: String, status: Status, format: Format) -> Self {
        let output = if format == Format::Json { json!({ "verdict": verdict }).to_string() } else { verdict.into() };
        Self { output, notes: vec![note], status }
    }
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
        reporting,
        threads: reporting.work.threads(),
        shortcut: shortcut.filter(|_| reporting.format == Format::Line),
        answer: &answer,
    };
    let queue = Queue::new(Tasks::new(inputs.pieces()), Output::new(reporting.format));
    let output = queue.run(batch.threads, |queue| {
        let mut worker = Worker::new(&batch);
        while let Some((ticket, task)) = queue.take(|tasks| tasks.next(worker.appetite())) {
            let done = worker.run(task, &ticket);
            let bytes = done.bytes();
            queue.finish(ticket, done, bytes);
        }
    });
    if reporting.work.stats {
        output.totals.lines(began.elapsed()).iter().for_each(|line| common::note(line));
    }
    output.finish()
}

/// What the threads of a run share.
struct Batch<'a> {
    reporting: &'a Reporting,
    threads: usize,
    shortcut: Option<Shortcut>,
    answer: &'a (dyn Fn(&Job<'_>) -> Result<Answer, Stopped> + Sync),
}
