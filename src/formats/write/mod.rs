//! Puzzles as other programs and people take them. What a format cannot carry is named, never dropped in silence.

mod dot;
mod fpuzzles;
mod link;
mod plain;
mod sudokupad;

use super::format_enum::format_enum;
use crate::budget::Budget;
use crate::error::Error;
use crate::puzzle::{Puzzle, SEPARATOR};
use crate::{search, words};

format_enum! {
    /// A format that puzzles are written in.
    OutputFormat {
        Line ["line", "sdm"] "The givens on one line",
        Grid ["grid"] "The givens, a row on each line",
        PencilMarks ["pencil-marks"] "The candidates that the givens leave in each square",
        Csv ["csv"] "A cell for each square, for spreadsheets",
        Json ["json"] "A list of rows, or with other rules an object that has the keys of the TOML",
        Sdk ["sdk"] "SudoCue's 9×9 files",
        Hodoku ["hodoku"] "A line of HoDoKu's, which can hold a position",
        Toml ["toml"] "anydoku's own format, which keeps everything",
        Fpuzzles ["fpuzzles"] "A link to f-puzzles",
        Sudokupad ["sudokupad"] "A link to SudokuPad",
        Dimacs ["dimacs", "cnf"] "A formula for SAT solvers, in DIMACS CNF",
    }
}

impl OutputFormat {
    /// The text that stands between two puzzles of one output.
    pub fn separator(self) -> String {
        match self {
            Self::Line | Self::Json | Self::Hodoku | Self::Fpuzzles | Self::Sudokupad => String::new(),
            Self::Grid | Self::PencilMarks | Self::Csv | Self::Sdk | Self::Dimacs => "\n".to_owned(),
            Self::Toml => format!("{SEPARATOR}\n"),
        }
    }
}

/// A puzzle in some format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// It ends with a line feed.
    pub text: String,
    /// What was left behind. Only a line and a grid leave rules behind: the other formats refuse.
    pub warnings: Vec<String>,
}

impl Puzzle {
    /// Writes it in a format. The error names the rules that the format cannot carry.
    ///
    /// ```
    /// let puzzle: anydoku::Puzzle = "1..4..2..3....1.".parse()?;
    /// assert_eq!(puzzle.export(anydoku::OutputFormat::Csv)?.text, "1,,,4\n,,2,\n,3,,\n,,1,\n");
    /// # Ok::<(), anydoku::Error>(())
    /// ```
    pub fn export(&self, format: OutputFormat) -> Result<Exported, Error> {
        if self.entries.is_empty() {
            self.written(format)
        } else {
            self.clone().with_entries(Vec::new()).written(format)
        }
    }

    /// [`Puzzle::export`], with the entries and marks that it came with.
    pub(crate) fn export_position(&self, format: OutputFormat) -> Result<Exported, Error> {
        match format {
            OutputFormat::Hodoku | OutputFormat::Fpuzzles => {
                self.written(format).map_err(|error| error.with_help("only a saved game holds this puzzle's position"))
            }
            _ => Err(Error::new(format!("`{format}` cannot hold a position")).with_help("`hodoku` and `fpuzzles` can")),
        }
    }

    fn written(&self, format: OutputFormat) -> Result<Exported, Error> {
        let with_warnings = |(text, warnings)| Exported { text, warnings };
        let lost = || plain::left_behind(self, &[]);
        let text = match format {
            OutputFormat::Line => self.layout().line(self.givens()) + "\n",
            OutputFormat::Grid => plain::grid(self),
            OutputFormat::PencilMarks => plain::pencil_marks(self)?,
            OutputFormat::Csv => plain::carries("CSV", lost()).map(|()| plain::csv(self))?,
            OutputFormat::Json if lost().is_empty() => plain::json(self),
            OutputFormat::Json => json_object(self)?,
            OutputFormat::Sdk => plain::sdk(self)?,
            OutputFormat::Toml => self.to_toml(),
            // The formula's size has a limit, which bounds the time too.
            OutputFormat::Dimacs => search::dimacs(self.variant().graph(), &self.start(), &Budget::unlimited())?,
            OutputFormat::Hodoku => return plain::hodoku(self).map(with_warnings),
            OutputFormat::Fpuzzles => return link::to_fpuzzles(self).map(with_warnings),
            OutputFormat::Sudokupad => return Ok(with_warnings(link::to_sudokupad(self))),
        };
        let lost = if matches!(format, OutputFormat::Line | OutputFormat::Grid) { lost() } else { Vec::new() };
        let warning = (!lost.is_empty())
            .then(|| format!("only the givens are written, which leaves behind {}", words::list(lost, "and")));
        Ok(Exported { text, warnings: Vec::from_iter(warning) })
    }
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
