//! Puzzles as people have them: read by their content, and written for other programs.

mod alphabet;
mod feed;
mod line;
mod lines;
mod maker;
mod reader;

use std::fmt;
use std::sync::Arc;

pub use lines::Lines;
pub use maker::{Made, Maker};
pub use reader::Reader;

use crate::error::Error;
use crate::puzzle::{Loader, Puzzle};
use crate::words::printable_line;

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Names or paths of the variants that give the rules to input that carries none.
    pub variants: Vec<String>,
}

/// A piece of an input.
#[non_exhaustive]
pub enum Entry {
    /// One puzzle.
    Puzzle(Found),
    /// Many, not yet parsed, so that several threads can share the work.
    Lines(Lines),
}

impl Entry {
    /// Its puzzles, in order.
    pub fn puzzles(self) -> Vec<Result<Found, Error>> {
        match self {
            Self::Puzzle(found) => vec![Ok(found)],
            Self::Lines(lines) => lines.puzzles(),
        }
    }
}

/// The puzzles of what a [`Reader`] gave.
pub fn puzzles_of(entry: Result<Entry, Error>) -> Vec<Result<Found, Error>> {
    entry.map_or_else(|error| vec![Err(error)], Entry::puzzles)
}

/// A puzzle that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Where it stood.
    pub location: Location,
    /// What may have been lost on the way in. Each is one line, safe to print.
    pub warnings: Vec<String>,
}

impl Found {
    pub(crate) fn new(made: Made, location: Location) -> Self {
        let warnings = made.warnings.iter().map(|warning| Error::new(warning).message().to_owned()).collect();
        Self { puzzle: made.puzzle, location, warnings }
    }

    /// The warnings as standard error shows them.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        self.warnings.iter().map(|warning| format!("warning: {}: {warning}", self.location))
    }
}

/// An input's name and a line of it. It displays as `name:line`.
#[derive(Clone, Debug)]
pub struct Location {
    pub(crate) name: Arc<str>,
    pub(crate) line: Option<usize>,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable_line(&self.name))?;
        self.line.map_or(Ok(()), |line| write!(formatter, ":{line}"))
    }
}

/// The first puzzle in some text of any format, such as a paste. If more follow, a warning says so.
pub fn read(text: &str, loader: &Loader, options: &ReadOptions) -> Result<Found, Error> {
    let mut puzzles = Reader::new(text.as_bytes(), "<text>", loader, options).flat_map(puzzles_of);
    let mut found = puzzles.next().unwrap_or_else(|| Err(Error::new("the text holds no puzzle")))?;
    if puzzles.next().is_some() {
        found.warnings.push("only the first puzzle of the text is used".to_owned());
    }
    Ok(found)
}
