//! The save format: a version line, the puzzle with its rules, then a line of JSON for each record.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::bounds::Held;
use super::heading::Heading;
use crate::board::{Colour, Command, Contents};
use crate::layout::Square;
use crate::logic::Level;
use crate::puzzle::Puzzle;
use crate::symbols::{Symbol, SymbolSet};
use crate::words::printable_line;

const SIGNATURE: &str = "anydoku save ";
pub const VERSION: u32 = 2;
/// The largest save that is read: about a million moves.
pub const MAX_SAVE_BYTES: usize = 32 << 20;
/// The longest name of a snapshot, in characters.
pub const MAX_NAME_LENGTH: usize = 80;

/// A change to a game, and a line of its save.
#[derive(Clone, Debug)]
pub enum Record {
    /// For the draft in edit mode, else for the board.
    Board(Command),
    Editing(bool),
    /// The moves so far set the board up, and were not the player's.
    Ready,
    /// This and the next two cost points.
    Hint,
    Check,
    /// An entry that broke a rule.
    Slip,
    Rated(Level),
    /// A search has found that the rest can be completed round the present values.
    Proved,
    Won,
    /// Only the time has changed.
    Clock,
}

#[derive(Serialize, Deserialize)]
pub struct Opening {
    #[serde(flatten)]
    pub heading: Heading,
    pub puzzle: String,
}

/// A [`Record`] as it is written. This is the stored format, so its names stay as they are.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredRecord {
    Move(Vec<StoredChange>),
    Undo(usize),
    Redo,
    Bookmark,
    Snapshot(String),
    Edit(bool),
    Ready,
    Hint,
    Check,
    Slip,
    Level(Level),
    Proved,
    Won,
    Clock,
}

/// Square, value, centre marks, first colour, and any other notes. A value or colour counts from 1, and 0 is none.
#[derive(Serialize, Deserialize)]
pub struct StoredChange(u16, u8, u64, u8, #[serde(default, skip_serializing_if = "is_default")] StoredNotes);

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct StoredNotes {
    #[serde(skip_serializing_if = "is_default")]
    corner: u64,
    /// Those after the first.
    #[serde(skip_serializing_if = "is_default")]
    colours: Vec<u8>,
    /// A symbol and its colour.
    #[serde(skip_serializing_if = "is_default")]
    mark_colours: Vec<(u8, u8)>,
    #[serde(skip_serializing_if = "is_default")]
    lines: u8,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl StoredChange {
    fn new((square, Contents { value, centre, corner, mark_colours, colours, lines }): (Square, Contents)) -> Self {
        let number = |index: usize| index as u8 + 1;
        let mut colours = colours.iter().map(|colour| number(colour.index()));
        let first = colours.next().unwrap_or(0);
        let mark_colours = mark_colours.iter().map(|(symbol, colour)| (number(symbol.index()), number(colour.index())));
        let notes = StoredNotes {
            corner: corner.bits(),
            colours: colours.collect(),
            mark_colours: mark_colours.collect(),
            lines,
        };
        Self(square.index() as u16, value.map_or(0, |symbol| number(symbol.index())), centre.bits(), first, notes)
    }

    fn checked(&self, puzzle: &Puzzle, is_editing: bool) -> Option<(Square, Contents)> {
        let &Self(square, value, centre, first, ref notes) = self;
        let (square, layout) = (Square::new(square.into()), puzzle.layout());
        let symbol = |number: u8| Some(Symbol::new(number.checked_sub(1)?.into())).filter(|it| it.fits(square, layout));
        let colour = |&number: &u8| Colour::ALL.get(usize::from(number).checked_sub(1)?).copied();
        let mut contents = Contents {
            value: if value == 0 { None } else { Some(symbol(value)?) },
            centre: SymbolSet::from_bits(centre),
            corner: SymbolSet::from_bits(notes.corner),
            lines: notes.lines,
            colours: (first != 0)
                .then_some(&first)
                .into_iter()
                .chain(&notes.colours)
                .map(colour)
                .collect::<Option<_>>()?,
            ..Contents::default()
        };
        for (mark, number) in &notes.mark_colours {
            contents.mark_colours.set(SymbolSet::only(symbol(*mark)?), Some(colour(number)?));
        }
        let is_fogged = puzzle.variant().fog().is_some_and(|fog| fog.cover.contains(square.index()));
        let given = puzzle.givens().get(square.index())?.filter(|_| !is_editing && !is_fogged);
        let is_possible = contents.marks().fits(square, layout) && (given.is_none() || given == contents.value);
        is_possible.then_some((square, contents.tidied()))
    }
}

impl From<Record> for StoredRecord {
    fn from(record: Record) -> Self {
        match record {
            Record::Board(Command::Move(changes)) => Self::Move(changes.into_iter().map(StoredChange::new).collect()),
            Record::Board(Command::Undo(count)) => Self::Undo(count),
            Record::Board(Command::Redo) => Self::Redo,
            Record::Board(Command::Bookmark) => Self::Bookmark,
            Record::Board(Command::Snapshot(name)) => Self::Snapshot(name),
            Record::Editing(is_editing) => Self::Edit(is_editing),
            Record::Ready => Self::Ready,
            Record::Hint => Self::Hint,
            Record::Check => Self::Check,
            Record::Slip => Self::Slip,
            Record::Rated(level) => Self::Level(level),
            Record::Proved => Self::Proved,
            Record::Won => Self::Won,
            Record::Clock => Self::Clock,
        }
    }
}

impl StoredRecord {
    /// None if it could not have been written for this puzzle.
    pub fn checked(self, puzzle: &Puzzle, is_editing: bool) -> Option<Record> {
        let change = |change: &StoredChange| change.checked(puzzle, is_editing);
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
            Self::Ready => Record::Ready,
            Self::Hint => Record::Hint,
            Self::Check => Record::Check,
            Self::Slip => Record::Slip,
            Self::Level(level) => Record::Rated(level),
            Self::Proved => Record::Proved,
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
    json_line(&(u64::try_from(elapsed.as_millis()).unwrap_or(u64::MAX), StoredRecord::from(record)))
}

/// Whether a file that starts with these bytes is a saved game.
pub fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE.as_bytes())
}

/// Whether a later release wrote this save, which is then not damaged.
pub fn is_newer_save(bytes: &[u8]) -> bool {
    version(bytes).is_some_and(|version| version > VERSION)
}

pub fn version(bytes: &[u8]) -> Option<u32> {
    let line = bytes.strip_prefix(SIGNATURE.as_bytes())?.split(|&byte| byte == b'\n').next()?;
    str::from_utf8(line).ok()?.trim().parse().ok()
}
