//! The save format: a version line, the puzzle with its rules, then a line of JSON for each record.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::play::{Play, Progress, Record};
use crate::board::{Board, Colour, Command, Contents, History};
use crate::error::{Error, Source};
use crate::layout::Square;
use crate::logic::Level;
use crate::puzzle::{Loader, Puzzle};
use crate::symbols::{Symbol, SymbolSet};
use crate::words::printable_line;

const SIGNATURE: &str = "anydoku save ";
const VERSION: u32 = 1;
/// The largest save that is read: about a million moves.
pub const MAX_SAVE_BYTES: usize = 32 << 20;
/// The longest name of a snapshot, in characters.
pub const MAX_NAME_LENGTH: usize = 80;

/// What a game is called, and where it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    pub title: String,
    /// The name under which its time is ranked.
    pub variant: String,
    /// The variants that give more puzzles like it.
    pub recipe: Vec<String>,
    /// Whether the player typed it in, so that it may exist nowhere else.
    pub typed: bool,
}

#[derive(Serialize, Deserialize)]
struct Opening {
    #[serde(flatten)]
    heading: Heading,
    puzzle: String,
}

/// A [`Record`] as it is written. This is the stored format, so its names stay as they are.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Written {
    /// Square, value, marks and colour. A value or colour counts from 1, and 0 is none.
    Move(Vec<(u16, u8, u64, u8)>),
    Undo(usize),
    Redo,
    Bookmark,
    Snapshot(String),
    Edit(bool),
    Hint,
    Check,
    Slip,
    Level(Level),
    Won,
    Clock,
}

impl From<Record> for Written {
    fn from(record: Record) -> Self {
        let number = |index: Option<usize>| index.map_or(0, |index| index as u8 + 1);
        let change = |(square, Contents { value, pencil, colour }): (Square, Contents)| {
            (square.index() as u16, number(value.map(Symbol::index)), pencil.bits(), number(colour.map(Colour::index)))
        };
        match record {
            Record::Board(Command::Move(changes)) => Self::Move(changes.into_iter().map(change).collect()),
            Record::Board(Command::Undo(count)) => Self::Undo(count),
            Record::Board(Command::Redo) => Self::Redo,
            Record::Board(Command::Bookmark) => Self::Bookmark,
            Record::Board(Command::Snapshot(name)) => Self::Snapshot(name),
            Record::Editing(is_editing) => Self::Edit(is_editing),
            Record::Hint => Self::Hint,
            Record::Check => Self::Check,
            Record::Slip => Self::Slip,
            Record::Rated(level) => Self::Level(level),
            Record::Won => Self::Won,
            Record::Clock => Self::Clock,
        }
    }
}

impl Written {
    /// None if it could not have been written for this puzzle.
    fn checked(self, puzzle: &Puzzle, is_editing: bool) -> Option<Record> {
        let symbols = puzzle.layout().symbols();
        let change = |&(square, value, marks, colour): &(u16, u8, u64, u8)| {
            let index = |number: u8| usize::from(number).checked_sub(1);
            let given = puzzle.givens().get(usize::from(square))?.filter(|_| !is_editing);
            let contents = Contents {
                value: index(value).map(Symbol::new),
                pencil: SymbolSet::from_bits(marks),
                colour: index(colour).map_or(Some(None), |index| Colour::ALL.get(index).copied().map(Some))?,
            };
            let is_known = usize::from(value) <= symbols.count() && (contents.pencil - symbols.all()).is_empty();
            (is_known && (given.is_none() || given == contents.value)).then_some((Square::new(square.into()), contents))
        };
        Some(match self {
            Self::Move(changes) if changes.is_sorted_by(|one, other| one.0 < other.0) => {
                Record::Board(Command::Move(changes.iter().map(change).collect::<Option<_>>()?))
            }
            Self::Snapshot(name) if name.chars().count() <= MAX_NAME_LENGTH => {
                Record::Board(Command::Snapshot(printable_line(&name)))
            }
            Self::Move(_) | Self::Snapshot(_) => return None,
            Self::Undo(count) => Record::Board(Command::Undo(count)),
            Self::Redo => Record::Board(Command::Redo),
            Self::Bookmark => Record::Board(Command::Bookmark),
            Self::Edit(is_editing) => Record::Editing(is_editing),
            Self::Hint => Record::Hint,
            Self::Check => Record::Check,
            Self::Slip => Record::Slip,
            Self::Level(level) => Record::Rated(level),
            Self::Won => Record::Won,
            Self::Clock => Record::Clock,
        })
    }
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("text and numbers can always be written") + "\n"
}

/// The first two lines.
pub fn opening(heading: &Heading, puzzle: &Puzzle) -> String {
    format!("{SIGNATURE}{VERSION}\n{}", json_line(&Opening { heading: heading.clone(), puzzle: puzzle.to_toml() }))
}

pub fn line(elapsed: Duration, record: Record) -> String {
    json_line(&(u64::try_from(elapsed.as_millis()).unwrap_or(u64::MAX), Written::from(record)))
}

/// Whether a file that starts with these bytes is a saved game.
pub fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE.as_bytes())
}

/// Whether a later release wrote this save, which is then not damaged.
pub fn is_newer_save(bytes: &[u8]) -> bool {
    version(bytes).is_some_and(|version| version > VERSION)
}

fn version(bytes: &[u8]) -> Option<u32> {
    let line = bytes.strip_prefix(SIGNATURE.as_bytes())?.split(|&byte| byte == b'\n').next()?;
    str::from_utf8(line).ok()?.trim().parse().ok()
}

/// The rules and givens of a saved game. `name` is what errors call the file.
pub fn puzzle_of_save(bytes: &[u8], name: &str, loader: &Loader) -> Result<Puzzle, Error> {
    Ok(read(bytes, name, loader)?.board.puzzle().clone())
}

/// Replays a save. A last line that was cut short is dropped, and any other fault is an error.
pub fn read(bytes: &[u8], name: &str, loader: &Loader) -> Result<Play, Error> {
    let fault = |number: usize, line: &[u8], message: &str| {
        let shown = String::from_utf8_lossy(&line[..line.len().min(100)]);
        let source = Source::from_line(name, shown.trim_end(), number);
        Error::new(message).at(source.place(0..source.text().len()))
    };
    if bytes.len() > MAX_SAVE_BYTES {
        return Err(Error::new(format!("{name} is above the limit of {} MB for a saved game", MAX_SAVE_BYTES >> 20)));
    }
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let (first, second) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    match version(first) {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            let message = format!("the game was saved in format {newer}, and this release reads format {VERSION}");
            return Err(fault(1, first, &message).with_help("a newer anydoku can open it"));
        }
        _ => return Err(fault(1, first, "this is not a saved game")),
    }
    let Opening { heading, puzzle } =
        serde_json::from_slice(second).map_err(|_| fault(2, second, "the saved puzzle is damaged"))?;
    let heading =
        Heading { title: printable_line(&heading.title), variant: printable_line(&heading.variant), ..heading };
    let puzzle = loader
        .parse(&puzzle)
        .map_err(|error| fault(2, second, &format!("the saved puzzle cannot be used: {}", error.message())))?;

    // The candidates are worked out once, at the end.
    let (mut history, mut draft, mut progress) = (History::new(puzzle.givens()), None, Progress::default());
    let mut length = first.len() + second.len();
    for (number, line) in (3..).zip(lines) {
        let damaged = || fault(number, line, "this line of the saved game is damaged");
        let (time, written): (u64, Written) = match serde_json::from_slice(line) {
            Ok(parsed) => parsed,
            Err(_) if !line.ends_with(b"\n") || bytes[length..].trim_ascii().is_empty() => break,
            Err(_) => return Err(damaged()),
        };
        match written.checked(&puzzle, draft.is_some()).ok_or_else(damaged)? {
            Record::Board(command) if !draft.as_mut().unwrap_or(&mut history).apply(&command) => return Err(damaged()),
            Record::Editing(is_editing) => draft = is_editing.then(|| History::new(puzzle.givens())),
            record => progress.note(&record),
        }
        progress.elapsed = Duration::from_millis(time);
        length += line.len();
    }
    let mut log = String::from_utf8_lossy(&bytes[..length]).into_owned();
    if !log.ends_with('\n') {
        log.push('\n');
    }
    let draft = draft.map(|draft| Play::draft_of(&puzzle, draft));
    Ok(Play { heading, logged: progress.elapsed, progress, board: Board::with_history(puzzle, history), draft, log })
}
