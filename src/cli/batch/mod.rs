//! Runs one job on every puzzle of the input, and writes the answers in order.

use std::io::{self, Write};

use serde_json::json;

use super::common::{self, Failure, Format, Reporting, Status};
use super::input::Inputs;
use crate::budget::{Budget, Stopped};
use crate::puzzle::Puzzle;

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

/// A question that can be answered for plain classic lines without making a puzzle of each.
#[derive(Clone, Copy)]
pub enum Shortcut {
    Solve,
    First,
    Check,
    Count { limit: Option<u64> },
}

/// As [`run`], where `answer` says in line format just what the shortcut does.
pub fn run_with(
    inputs: &Inputs,
    reporting: &Reporting,
    _: Option<Shortcut>,
    answer: impl Fn(&Job<'_>) -> Result<Answer, Stopped> + Sync,
) -> Result<Status, Failure> {
    let failed = |word: &str, note: String, status| Answer {
        output: if reporting.format == Format::Json { json!({ "verdict": word }).to_string() } else { word.to_owned() },
        notes: vec![note],
        status,
    };
    let mut status = Status::Success;
    for puzzle in inputs.puzzles() {
        let answer = match &puzzle {
            Ok(puzzle) => {
                answer(&Job { puzzle, budget: reporting.work.budget(), threads: reporting.work.threads(), alone: true })
                    .unwrap_or_else(|stopped| failed("timeout", stopped.to_string(), stopped.into()))
            }
            Err(error) => failed("invalid", common::diagnostic(error), Status::Invalid),
        };
        answer.notes.iter().for_each(|note| common::note(note));
        writeln!(io::stdout(), "{}", answer.output)?;
        status = status.max(answer.status);
    }
    Ok(status)
}
