//! A puzzle that was read, and where it stood.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::factory::Imported;
use crate::error::Error;
use crate::puzzle::{Puzzle, UNCHECKED};
use crate::words::printable_line;

/// A puzzle that is yet to be parsed.
pub type Unparsed = Box<dyn FnOnce() -> Result<Found, Error> + Send>;

/// A puzzle that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Where it stood.
    pub location: Location,
    /// What may have been lost on the way in, or looks like a mistake. Each is one line, safe to print.
    pub warnings: Vec<String>,
    /// What its data set calls it: text, or a number.
    pub(crate) id: Option<Value>,
}

impl Found {
    pub(crate) fn new(imported: Imported, location: Location) -> Self {
        let warnings = imported.warnings.iter().map(|warning| Error::new(warning).message().to_owned()).collect();
        Self { puzzle: imported.puzzle, location, warnings, id: None }
    }

    #[must_use]
    pub(crate) fn with_id(self, id: Option<Value>) -> Self {
        let safe = |id: Value| id.as_str().map(printable_line).map_or(id, Value::from);
        Self { id: id.map(safe), ..self }
    }

    /// The warnings as standard error shows them.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        // A link has no line that says that it is unchecked, so that warning comes with no place.
        self.warnings.iter().map(|warning| match self.is_advice(warning) && warning != UNCHECKED {
            true => format!("warning: {warning}"),
            false => format!("warning: {}: {warning}", self.location),
        })
    }

    /// Whether a warning is of a likely mistake in rules that were read whole. It then has a place of its own.
    pub(crate) fn is_advice(&self, warning: &str) -> bool {
        self.puzzle.variant().warnings().iter().any(|advice| Error::new(advice).message() == warning)
    }
}

/// An input's name and a line of it. It displays as `name:line`.
#[derive(Clone, Debug)]
pub struct Location {
    pub(crate) name: Arc<str>,
    pub(crate) line: Option<usize>,
}

impl Location {
    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable_line(&self.name))?;
        self.line.map_or(Ok(()), |line| write!(formatter, ":{line}"))
    }
}
