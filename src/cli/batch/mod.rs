//! Runs one job on every puzzle of the input, on all threads, and writes the answers in order.

mod output;
mod shortcut;
mod tasks;
mod worker;

use std::io::{self, Write};
use std::time::Instant;

pub use shortcut::Shortcut;

use super::answer::{Answer, Job};
use super::common::{self, Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::pool;
use super::table::Columns;
use crate::budget::Stopped;
use output::Output;
use tasks::Tasks;
use worker::{Batch, Worker};

/// Input that cannot be read, and a job that was stopped, are reported here, and the batch goes on.
/// The shortcut serves the line format only, and must give the same lines as `answer`.
pub fn run(
    inputs: &Inputs,
    reporting: &Reporting,
    shortcut: Option<Shortcut>,
    answer: impl Fn(&Job<'_>) -> Result<Answer, Stopped> + Sync,
) -> Result<Status, Failure> {
    tabulate(inputs, reporting, None, shortcut, answer)
}

/// The same, but if there are columns, answers in JSON are written as the rows of a table.
pub fn tabulate(
    inputs: &Inputs,
    reporting: &Reporting,
    columns: Option<Columns>,
    shortcut: Option<Shortcut>,
    answer: impl Fn(&Job<'_>) -> Result<Answer, Stopped> + Sync,
) -> Result<Status, Failure> {
    columns.iter().try_for_each(|columns| writeln!(io::stdout(), "{}", columns.header()))?;
    let began = Instant::now();
    let batch = Batch {
        reporting,
        columns,
        threads: reporting.work.threads(),
        shortcut: shortcut.filter(|_| reporting.format == Format::Line),
        answer: &answer,
    };
    let mut output = Output::new(reporting.format);
    let sink = |answers| output.write(answers);
    pool::run(batch.threads, Tasks::new(inputs.pieces()), sink, |queue| {
        let mut worker = Worker::new(&batch);
        while let Some((ticket, task)) = queue.take(|tasks| tasks.next(worker.task_bytes())) {
            let answers = worker.run(task, &ticket);
            let bytes = answers.bytes();
            queue.finish(ticket, answers, bytes);
        }
    });
    if reporting.work.stats {
        output.totals.lines(began.elapsed()).iter().for_each(|line| common::note(line));
    }
    output.finish()
}
