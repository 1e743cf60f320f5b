//! A puzzle that is being set: its TOML, edited without disturbing the rest of the file.
//!
//! ```
//! use anydoku::draft::{Draft, Edit};
//!
//! let mut draft = Draft::new(&anydoku::Loader::new(), "extends = \"4x4\" # a start\n");
//! let layout = draft.puzzle().map_err(Clone::clone)?.layout();
//! let cells = vec![layout.square_named("r1c1")?, layout.square_named("r1c2")?];
//! draft.apply(&Edit::Draw("cage".into(), vec![cells], vec![("sum".into(), "3".into())]))?;
//! assert!(draft.text().contains("# a start") && draft.text().contains("sum = 3"));
//! # Ok::<(), anydoku::Error>(())
//! ```

mod board;
mod clues;
mod completion;
mod document;
#[cfg(test)]
mod tests;
mod tool;

pub use completion::{Completion, Completions};
pub use tool::{ClueTool, Field, Gesture};

use serde::Deserialize;

use crate::error::{Error, Source};
use crate::layout::Square;
use crate::puzzle::{Loader, Puzzle};
use crate::symbols::Symbol;
use crate::words::counted;
use document::Document;

/// The text of a TOML file, and the puzzle in it.
#[derive(Clone, Debug)]
pub struct Draft {
    loader: Loader,
    text: String,
    puzzle: Result<Puzzle, Error>,
}

/// A change to a draft. A clue goes by its place in [`Puzzle::clues`], and a setting's value is text as a person types it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Edit {
    /// Gives these squares a symbol, or takes their givens away.
    Give(Vec<Square>, Option<Symbol>),
    /// Replaces all the givens, those of layers too, with a [line](crate::Layout::line).
    Givens(String),
    /// Adds a clue: its key, the squares of each of its tool's [strokes](ClueTool::strokes), and its settings.
    Draw(String, Vec<Vec<Square>>, Vec<(String, String)>),
    /// Changes a setting of a clue. Empty text takes it away.
    Set(usize, String, String),
    /// Takes a clue away, or switches off a rule of the whole board.
    Remove(usize),
    /// Makes these squares one region, and takes them out of any other. Regions replace the boxes.
    Region(Vec<Square>),
    /// Covers these squares with fog, or uncovers them if all are covered.
    Fog(Vec<Square>),
    /// Sets the rows and columns. What no longer fits is taken away.
    Resize(usize, usize),
    /// Sets `name`, `author`, `source` or `description`. Empty text takes it away.
    About(String, String),
}

impl Draft {
    /// What errors call its file.
    pub const NAME: &str = clues::FILE_NAME;

    /// Any text will do, whether or not it loads.
    pub fn new(loader: &Loader, text: &str) -> Self {
        let puzzle = loader.read(&Source::new(Self::NAME, text), None).and_then(|definition| loader.build(&definition));
        Self { loader: loader.clone(), text: text.to_owned(), puzzle }
    }

    /// The file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The puzzle, or what is wrong with the text. [`Error::span`] says where.
    pub fn puzzle(&self) -> Result<&Puzzle, &Error> {
        self.puzzle.as_ref()
    }

    /// Makes a change, and says in a sentence what else it took away, if anything.
    /// It fails, and changes nothing, if the text does not load before it or would not after.
    pub fn apply(&mut self, edit: &Edit) -> Result<Option<String>, Error> {
        let puzzle = self.puzzle.as_ref().map_err(Error::clone)?;
        let (mut document, mut note) = (Document::parse(&self.text)?, None);
        let on_board = |squares: &[Square]| match squares.iter().all(|at| at.index() < puzzle.layout().square_count()) {
            true if !squares.is_empty() => Ok(()),
            _ => Err(Error::new("choose some squares of the board")),
        };
        match edit {
            Edit::Give(squares, symbol) => {
                on_board(squares).and_then(|()| board::give(&mut document, puzzle, squares, *symbol))?;
            }
            Edit::Givens(line) => board::set_givens(&mut document, puzzle, puzzle.with_givens(line)?.givens()),
            Edit::Draw(key, strokes, settings) => {
                strokes.iter().try_for_each(|squares| on_board(squares))?;
                clues::draw(&mut document, puzzle, &tool::named(puzzle, key)?, strokes, settings)?;
            }
            Edit::Set(clue, name, text) => clues::set(&mut document, puzzle, *clue, name, text)?,
            Edit::Remove(clue) => clues::remove(&mut document, puzzle, *clue)?,
            Edit::Region(squares) => on_board(squares).and_then(|()| board::region(&mut document, puzzle, squares))?,
            Edit::Fog(squares) => on_board(squares).map(|()| board::fog(&mut document, puzzle, squares))?,
            &Edit::Resize(rows, columns) => {
                let lost = board::resize(&mut document, puzzle, [rows, columns], &self.loader)?;
                let lost = lost.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun));
                let lost = crate::words::list(lost, "and");
                note = (!lost.is_empty()).then(|| format!("The new size has no room for {lost}."));
            }
            Edit::About(key, text) if ["name", "author", "source", "description"].contains(&key.as_str()) => {
                document.set(&[key], (!text.is_empty()).then(|| text.as_str().into()));
            }
            Edit::About(key, _) => return Err(Error::new(format!("`{key}` is no text about a puzzle"))),
        }
        let mut changed = Self::new(&self.loader, &document.to_string());
        // A rule that the file has stopped naming may still come from a variant that it extends.
        if let (Edit::Remove(clue), Ok(after)) = (edit, &changed.puzzle)
            && clues::switch_off(&mut document, puzzle, after, *clue)
        {
            changed = Self::new(&self.loader, &document.to_string());
        }
        // The place would be in a text that nobody has seen.
        changed.puzzle().map_err(|error| crate::error::prefixed("", error))?;
        *self = changed;
        Ok(note)
    }

    /// A tool for each kind of clue that the puzzle can have, those that it defines first.
    pub fn tools(&self) -> Vec<ClueTool> {
        self.puzzle.iter().flat_map(tool::all).collect()
    }

    /// What could be typed at this byte of some text, which need not load. It knows the kinds of this draft.
    pub fn completions(&self, text: &str, offset: usize) -> Completions {
        let registry = self.puzzle.as_ref().map_or(self.loader.registry(), |puzzle| puzzle.variant().registry());
        completion::at(&text[..text.floor_char_boundary(offset)], registry, &self.loader)
    }
}
