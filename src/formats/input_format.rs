//! The formats that are read.

/// A format that puzzles are read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// anydoku's own.
    Toml,
    /// A puzzle on each line, as in .sdm.
    Line,
    /// A row on each line, as in .sdk and .ss.
    Grid,
    /// A grid of candidates, which are rules of the puzzle.
    PencilMarks,
    /// A grid whose candidates are the player's notes.
    Sdx,
    /// A spreadsheet, with a square or a puzzle in each cell.
    Csv,
    /// Lists of rows, or an object.
    Json,
    /// OpenSudoku collections and KSudoku shapes.
    Xml,
    /// 729 characters, one for each candidate.
    Sukaku,
    /// HoDoKu's library lines.
    Hodoku,
    /// Game IDs of Simon Tatham's Solo.
    Solo,
    /// SudokuWiki's links and packed strings.
    Sudokuwiki,
    /// f-puzzles links and JSON.
    Fpuzzles,
    /// SudokuPad links and JSON.
    Sudokupad,
    /// Links and strings of Interactive Sudoku Solver.
    Iss,
}

/// Each format, in the order of its declaration, with its names and its summary.
const FORMATS: &[(InputFormat, &[&str], &str)] = &[
    (InputFormat::Toml, &["toml"], "anydoku's own"),
    (InputFormat::Line, &["line", "sdm"], "A puzzle on each line, as in .sdm"),
    (InputFormat::Grid, &["grid", "sdk", "ss"], "A row on each line, as in .sdk and .ss"),
    (InputFormat::PencilMarks, &["pencil-marks"], "A grid of candidates, which are rules of the puzzle"),
    (InputFormat::Sdx, &["sdx"], "A grid whose candidates are the player's notes"),
    (InputFormat::Csv, &["csv", "tsv"], "A spreadsheet, with a square or a puzzle in each cell"),
    (InputFormat::Json, &["json"], "Lists of rows, or an object"),
    (InputFormat::Xml, &["xml", "opensudoku", "ksudoku"], "OpenSudoku collections and KSudoku shapes"),
    (InputFormat::Sukaku, &["sukaku"], "729 characters, one for each candidate"),
    (InputFormat::Hodoku, &["hodoku"], "HoDoKu's library lines"),
    (InputFormat::Solo, &["solo"], "Game IDs of Simon Tatham's Solo"),
    (InputFormat::Sudokuwiki, &["sudokuwiki"], "SudokuWiki's links and packed strings"),
    (InputFormat::Fpuzzles, &["fpuzzles"], "f-puzzles links and JSON"),
    (InputFormat::Sudokupad, &["sudokupad"], "SudokuPad links and JSON"),
    (InputFormat::Iss, &["iss"], "Links and strings of Interactive Sudoku Solver"),
];

impl InputFormat {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().map(|&(format, ..)| format)
    }

    /// What `--from` calls it, then any aliases.
    pub fn names(self) -> &'static [&'static str] {
        FORMATS[self as usize].1
    }

    /// What it is, in a few words for a menu.
    pub fn summary(self) -> &'static str {
        FORMATS[self as usize].2
    }
}
