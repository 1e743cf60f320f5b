//! One puzzle to answer, and what a command says of it.

use serde::Serialize;

use super::common::{self, Format, Status};
use crate::budget::{Budget, Stopped};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::report::{Failure, Verdict};
use crate::symbols::Symbol;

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
    /// An answer with the verdict's exit status, and with the plain fault of a puzzle that has no solution.
    pub fn new(puzzle: &Puzzle, verdict: Verdict, output: String) -> Self {
        let fault = if verdict == Verdict::None { puzzle.plain_fault() } else { None };
        let status =
            if matches!(verdict, Verdict::None | Verdict::Multiple) { Status::Negative } else { Status::Success };
        Self { output, notes: Vec::from_iter(fault), status }
    }

    pub fn invalid(error: &Error, format: Format) -> Self {
        Self::failed(&Failure::invalid(error), common::diagnostic(error), Status::Invalid, format)
    }

    /// An interrupted puzzle gets no verdict.
    pub fn stopped(stopped: Stopped, note: String, format: Format) -> Self {
        let answer = Self::failed(&Failure::timeout(), note, stopped.into(), format);
        if stopped == Stopped::Cancelled { Self { output: String::new(), ..answer } } else { answer }
    }

    fn failed(failure: &Failure<'_>, note: String, status: Status, format: Format) -> Self {
        let output = if format == Format::Json { json(failure) } else { failure.verdict.to_string() };
        Self { output, notes: vec![note], status }
    }
}

/// A result with the puzzle's givens after it, and its solution if the result lacks that, for a data set.
#[derive(Serialize)]
pub struct Row<T> {
    #[serde(flatten)]
    result: T,
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
}

impl<T> Row<T> {
    pub fn new(result: T, puzzle: &Puzzle, solution: Option<&[Symbol]>) -> Self {
        let layout = puzzle.layout();
        Self { result, puzzle: layout.line(puzzle.givens()), solution: solution.map(|solution| layout.line(solution)) }
    }
}

/// A result of the library, on one line.
pub fn json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("results have only text for keys")
}
