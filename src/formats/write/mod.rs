//! Puzzles as other programs and people take them. What a format cannot carry is named, never dropped in silence.

mod fpuzzles;
mod plain;
mod settings;

use crate::budget::Budget;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::{search, words};

/// The formats that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum OutputFormat {
    /// The givens on one line
    #[cfg_attr(feature = "cli", value(alias = "sdm"))]
    Line,
    /// The givens, a row on each line
    Grid,
    /// The candidates that the givens leave in each square
    PencilMarks,
    /// A cell for each square, for spreadsheets
    Csv,
    /// A list of rows, or with other rules an object that has the keys of the TOML
    Json,
    /// SudoCue's 9×9 files
    Sdk,
    /// anydoku's own, which carries everything
    Toml,
    /// A link to f-puzzles
    Fpuzzles,
    /// A link to SudokuPad
    Sudokupad,
    /// A formula for SAT solvers, in DIMACS CNF
    #[cfg_attr(feature = "cli", value(alias = "cnf"))]
    Dimacs,
}

impl OutputFormat {
    /// The text that stands between two puzzles of one output.
    pub fn separator(self) -> String {
        match self {
            Self::Line | Self::Json | Self::Fpuzzles | Self::Sudokupad => String::new(),
            Self::Grid | Self::PencilMarks | Self::Csv | Self::Sdk | Self::Dimacs => "\n".to_owned(),
            Self::Toml => format!("{}\n", super::SEPARATOR),
        }
    }
}

/// A puzzle in some format.
#[derive(Clone, Debug)]
pub struct Written {
    /// It ends with a line feed.
    pub text: String,
    /// What was left behind. Only a line and a grid leave anything: the other formats refuse.
    pub warning: Option<String>,
}

/// Writes a puzzle, or names the rules that the format cannot carry.
pub fn write(puzzle: &Puzzle, format: OutputFormat) -> Result<Written, Error> {
    let lost = || plain::left_behind(puzzle, &[]);
    let text = match format {
        OutputFormat::Line => puzzle.layout().line(puzzle.givens()) + "\n",
        OutputFormat::Grid => plain::grid(puzzle),
        OutputFormat::PencilMarks => plain::pencil_marks(puzzle)?,
        OutputFormat::Csv => carries("CSV", lost()).map(|()| plain::csv(puzzle))?,
        OutputFormat::Json if lost().is_empty() => plain::json(puzzle),
        OutputFormat::Json => json_object(puzzle)?,
        OutputFormat::Sdk => plain::sdk(puzzle)?,
        OutputFormat::Toml => puzzle.to_toml(),
        // The formula's size has a limit, which bounds the time too.
        OutputFormat::Dimacs => search::dimacs(puzzle.variant().graph(), &puzzle.start(), &Budget::unlimited())?,
        OutputFormat::Fpuzzles => format!("https://www.f-puzzles.com/?load={}\n", fpuzzles::data(puzzle, "f-puzzles")?),
        // Some hosts make one slash of two in a path.
        OutputFormat::Sudokupad => {
            format!("https://sudokupad.app/fpuzzles{}\n", fpuzzles::data(puzzle, "SudokuPad")?.replace('/', "%2F"))
        }
    };
    let lost = if matches!(format, OutputFormat::Line | OutputFormat::Grid) { lost() } else { Vec::new() };
    let warning = (!lost.is_empty())
        .then(|| format!("only the givens are written, which leaves behind {}", words::list(lost, "and")));
    Ok(Written { text, warning })
}

/// The error for a format that would lose these things, if there are any.
fn carries(format: &str, lost: Vec<String>) -> Result<(), Error> {
    if lost.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!("{format} cannot carry {}", words::list(lost, "or")))
        .with_help("`--to toml` carries everything, and `--to grid` writes the givens alone"))
}

fn json_object(puzzle: &Puzzle) -> Result<String, Error> {
    let table: toml::Table = puzzle.to_toml().parse().map_err(|error: toml::de::Error| Error::new(error.message()))?;
    let json = serde_json::to_string(&table).map_err(|error| Error::new(error.to_string()))?;
    // JSON leaves as they are some characters that a terminal obeys.
    let escaped = |character| match words::is_unprintable(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    Ok(json.chars().map(escaped).chain(["\n".to_owned()]).collect())
}
