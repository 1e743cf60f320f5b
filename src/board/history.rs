//! Moves as data, so that undo, redo, bookmarks and saving are each written once, for any board.

use super::Contents;
use crate::layout::Square;
use crate::symbols::Symbol;

/// The most named snapshots in one game. Each holds a whole board.
const MAX_SNAPSHOTS: usize = 500;

/// One step of undo: squares, each with its new contents.
pub type Move = Vec<(Square, Contents)>;

/// All that can happen to a [`History`]. Replaying the same commands rebuilds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Move),
    /// Takes back this many moves.
    Undo(usize),
    Redo,
    Bookmark,
    Snapshot(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    contents: Vec<Contents>,
    /// Each holds the contents that are not on the board: the old ones if it is done, else the new.
    moves: Vec<Move>,
    done: usize,
    /// Values of `done`, rising.
    bookmarks: Vec<usize>,
    snapshots: Vec<(String, Vec<Contents>)>,
}

impl History {
    pub fn new(values: &[Option<Symbol>]) -> Self {
        let contents = values.iter().map(|&value| Contents { value, ..Contents::default() }).collect();
        Self { contents, moves: Vec::new(), done: 0, bookmarks: Vec::new(), snapshots: Vec::new() }
    }

    pub fn contents(&self) -> &[Contents] {
        &self.contents
    }

    pub fn values(&self) -> Vec<Option<Symbol>> {
        self.contents.iter().map(|contents| contents.value).collect()
    }

    /// The moves that stand, oldest first, each with the contents that it replaced.
    pub fn past(&self) -> &[Move] {
        &self.moves[..self.done]
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.moves.len()
    }

    pub fn bookmark_count(&self) -> usize {
        self.bookmarks.len()
    }

    /// The latest bookmark before the present: its number from 1, and how many moves back it is.
    pub fn last_bookmark(&self) -> Option<(usize, usize)> {
        let number = self.bookmarks.partition_point(|&bookmark| bookmark < self.done);
        Some((number, self.done - self.bookmarks[number.checked_sub(1)?]))
    }

    pub fn snapshot_names(&self) -> impl Iterator<Item = &str> {
        self.snapshots.iter().map(|(name, _)| name.as_str())
    }

    pub fn snapshot(&self, name: &str) -> Option<&[Contents]> {
        self.snapshots.iter().find(|(known, _)| known == name).map(|(_, contents)| contents.as_slice())
    }

    /// Whether there was anything to do. A move must name each square at most once.
    pub fn apply(&mut self, command: &Command) -> bool {
        match command {
            Command::Move(changes) if !changes.is_empty() => {
                self.moves.truncate(self.done);
                self.bookmarks.truncate(self.bookmarks.partition_point(|&bookmark| bookmark <= self.done));
                self.moves.push(changes.clone());
                return self.apply(&Command::Redo);
            }
            &Command::Undo(count) if (1..=self.done).contains(&count) => {
                (self.done - count..self.done).rev().for_each(|index| self.exchange(index));
                self.done -= count;
            }
            Command::Redo if self.can_redo() => {
                self.exchange(self.done);
                self.done += 1;
            }
            Command::Bookmark => match self.bookmarks.binary_search(&self.done) {
                Ok(_) => return false,
                Err(index) => self.bookmarks.insert(index, self.done),
            },
            Command::Snapshot(name) if self.snapshots.len() < MAX_SNAPSHOTS || self.snapshot(name).is_some() => {
                self.snapshots.retain(|(known, _)| known != name);
                self.snapshots.push((name.clone(), self.contents.clone()));
            }
            _ => return false,
        }
        true
    }

    fn exchange(&mut self, index: usize) {
        for (square, contents) in &mut self.moves[index] {
            std::mem::swap(contents, &mut self.contents[square.index()]);
        }
    }
}
