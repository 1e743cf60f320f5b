//! Cuts the input into tasks of the size that each thread asks for.

use std::iter::Fuse;
use std::ops::Range;
use std::sync::Arc;

use crate::error::Error;
use crate::formats::{Found, Lines, Piece, Pieces, Unparsed, line_feeds};

pub enum Task {
    /// A puzzle that came with no other.
    One(Unparsed),
    Many(Chunk),
}

/// Some whole lines of a block.
pub struct Chunk {
    pub lines: Arc<Lines>,
    range: Range<usize>,
    /// The number of its first line in the input.
    pub first_line: usize,
}

impl Chunk {
    pub fn text(&self) -> &[u8] {
        &self.lines.text()[self.range.clone()]
    }

    /// Each with its line.
    pub fn puzzles(&self) -> impl Iterator<Item = (&[u8], Result<Found, Error>)> {
        let lines = self.text().split_inclusive(|&byte| byte == b'\n').zip(self.first_line..);
        lines.filter_map(|(line, number)| Some((line, self.lines.parse(line, number)?)))
    }

    /// Keeps the lines that begin in the first so many bytes, and returns the others.
    fn split_off(&mut self, bytes: usize) -> Option<Self> {
        let text = self.text();
        let length = bytes + text.get(bytes - 1..)?.iter().position(|&byte| byte == b'\n')?;
        text.get(length)?;
        let first_line = self.first_line + line_feeds(&text[..length]);
        let range = self.range.start + length..self.range.end;
        self.range.end = range.start;
        Some(Self { lines: Arc::clone(&self.lines), range, first_line })
    }
}

pub struct Tasks {
    pieces: Fuse<Pieces>,
    /// What is left of the latest block.
    rest: Option<Chunk>,
}

impl Tasks {
    pub fn new(pieces: Pieces) -> Self {
        Self { pieces: pieces.fuse(), rest: None }
    }

    /// The next task, of about so many bytes, from 1 up. It waits for input only if none is at hand.
    pub fn next(&mut self, bytes: usize) -> Option<Task> {
        let mut chunk = match self.rest.take() {
            Some(rest) => rest,
            None => match self.read()? {
                Task::Many(chunk) => chunk,
                one => return Some(one),
            },
        };
        self.rest = chunk.split_off(bytes);
        Some(Task::Many(chunk))
    }

    fn read(&mut self) -> Option<Task> {
        let lines = match self.pieces.next()? {
            Ok(Piece::Lines(lines)) => lines,
            Ok(Piece::Unparsed(parse)) => return Some(Task::One(parse)),
            Ok(Piece::Puzzle(found)) => return Some(Task::One(Box::new(|| Ok(found)))),
            Err(error) => return Some(Task::One(Box::new(|| Err(error)))),
        };
        let chunk = Chunk { range: 0..lines.text().len(), first_line: lines.first_line(), lines: Arc::new(lines) };
        let only = match <[_; 1]>::try_from(Vec::from_iter(chunk.puzzles().take(2))) {
            Ok([(line, Ok(found))]) => Some(found.with_id(chunk.lines.id(line))),
            _ => None,
        };
        Some(only.map_or(Task::Many(chunk), |only| Task::One(Box::new(|| Ok(only)))))
    }
}
