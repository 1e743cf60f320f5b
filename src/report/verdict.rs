//! The word that sums up a result, and the report of a puzzle that got none.

use std::fmt;

use serde::Serialize;

use crate::error::Error;
use crate::search::Outcome;
use crate::words::printable_line;

/// A result in one word. It displays as it serialises, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// There is no solution.
    None,
    /// There is exactly one.
    Unique,
    /// There are several.
    Multiple,
    /// There is one, and no other was sought.
    Solved,
    /// The input could not be read.
    Invalid,
    /// The time ran out.
    Timeout,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl From<&Outcome> for Verdict {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::NoSolution => Self::None,
            Outcome::Unique(_) => Self::Unique,
            Outcome::Multiple(..) => Self::Multiple,
        }
    }
}

/// What stands for the result of a puzzle that could not be read, or that ran out of time.
#[derive(Clone, Debug, Serialize)]
pub struct Failure<'a> {
    /// `Invalid` or `Timeout`.
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

impl<'a> Failure<'a> {
    /// The verdict `invalid`, with the error's reason, and with its help and its place as far as it has them.
    pub fn invalid(error: &'a Error) -> Self {
        let (file, line, column) = (error.file().map(printable_line), error.line(), error.column());
        Self { verdict: Verdict::Invalid, reason: Some(error.message()), help: error.help(), file, line, column }
    }

    /// The verdict `timeout`.
    pub fn timeout() -> Self {
        Self { verdict: Verdict::Timeout, reason: None, help: None, file: None, line: None, column: None }
    }
}
