//! Puzzles as people have them: read by their content, and written for other programs.

mod feed;
mod foreign;
mod lines;
mod maker;
mod reader;
#[cfg(test)]
mod tests;
mod text;
mod write;

use std::fmt;
use std::sync::Arc;

pub use feed::line_feeds;
pub use lines::Lines;
pub use maker::{Imported, Maker};
pub use reader::{Reader, SEPARATOR};
pub use write::{OutputFormat, write};

use crate::error::Error;
use crate::puzzle::{Loader, Puzzle};
use crate::words::printable_line;

/// The formats that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum InputFormat {
    /// anydoku's own
    Toml,
    /// A puzzle on each line, as in .sdm
    #[cfg_attr(feature = "cli", value(alias = "sdm"))]
    Line,
    /// A row on each line, as in .sdk and .ss
    #[cfg_attr(feature = "cli", value(alias = "sdk", alias = "ss"))]
    Grid,
    /// A grid of candidates, which are rules of the puzzle
    PencilMarks,
    /// A grid whose candidates are the player's notes
    Sdx,
    /// A spreadsheet, with a square or a puzzle in each cell
    #[cfg_attr(feature = "cli", value(alias = "tsv"))]
    Csv,
    /// Lists of rows, or an object
    Json,
    /// OpenSudoku collections and KSudoku shapes
    #[cfg_attr(feature = "cli", value(alias = "opensudoku", alias = "ksudoku"))]
    Xml,
    /// 729 characters, one for each candidate
    Sukaku,
    /// HoDoKu's library lines
    Hodoku,
    /// Game IDs of Simon Tatham's Solo
    Solo,
    /// SudokuWiki's links and packed strings
    Sudokuwiki,
    /// f-puzzles links and JSON
    Fpuzzles,
    /// SudokuPad links and JSON
    Sudokupad,
    /// Links and strings of Interactive Sudoku Solver
    Iss,
}

/// A piece of an input.
pub enum Piece {
    /// One puzzle.
    Puzzle(Found),
    /// One that is not yet parsed, so that several threads can share the work.
    Unparsed(Unparsed),
    /// Many, likewise.
    Lines(Lines),
}

impl Piece {
    /// How many puzzles, good or damaged, it surely holds. It parses none.
    pub fn least_count(&self) -> usize {
        if let Self::Lines(lines) = self { lines.least_count() } else { 1 }
    }
}

pub type Pieces = Box<dyn Iterator<Item = Result<Piece, Error>> + Send>;
pub type Unparsed = Box<dyn FnOnce() -> Result<Found, Error> + Send>;

/// The puzzles of what a [`Reader`] gave, in order.
pub fn puzzles_of(piece: Result<Piece, Error>) -> impl Iterator<Item = Result<Found, Error>> + Send {
    let (one, many) = match piece {
        Ok(Piece::Lines(lines)) => (None, Some(lines.puzzles())),
        Ok(Piece::Puzzle(found)) => (Some(Ok(found)), None),
        Ok(Piece::Unparsed(parse)) => (Some(parse()), None),
        Err(error) => (Some(Err(error)), None),
    };
    one.into_iter().chain(many.into_iter().flatten())
}

/// The error with some words before its cause, and no place.
pub fn prefixed(words: &str, error: &Error) -> Error {
    error.help().into_iter().fold(Error::new(format!("{words}{}", error.message())), Error::with_help)
}

/// Whether some text is more likely a name than a puzzle, even a damaged one.
pub fn is_name(text: &str, maker: &Maker) -> bool {
    use text::kind::{self, Kind};
    let is_extension = |end: &str| (2..=10).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase());
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    match kind::of(&text::alphabet::plain(text), maker) {
        _ if text.contains('\n') || text.contains("://") => false,
        Kind::Title | Kind::Comment | Kind::Gap => true,
        Kind::Row => has_extension || text.contains(['/', '\\']),
        Kind::Line | Kind::RowOrLine => has_extension && !text::line::is_whole(text, maker),
        _ => false,
    }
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
    pub(crate) fn new(imported: Imported, location: Location) -> Self {
        let warnings = imported.warnings.iter().map(|warning| Error::new(warning).message().to_owned()).collect();
        Self { puzzle: imported.puzzle, location, warnings }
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
pub fn read(text: &str, loader: &Loader) -> Result<Found, Error> {
    let mut puzzles = Reader::new(text.as_bytes(), "<text>", loader).flat_map(puzzles_of);
    let mut found = puzzles.next().unwrap_or_else(|| Err(Error::new("the text holds no puzzle")))?;
    if puzzles.next().is_some() {
        found.warnings.push("only the first puzzle of the text is used".to_owned());
    }
    Ok(found)
}
