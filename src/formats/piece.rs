//! An input in pieces, whose parsing threads can share.

use super::found::{Found, Unparsed};
use super::lines::Lines;
use crate::error::Error;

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

/// The puzzles of a piece, in order.
pub fn puzzles_of(piece: Result<Piece, Error>) -> impl Iterator<Item = Result<Found, Error>> + Send {
    let (one, many) = match piece {
        Ok(Piece::Lines(lines)) => (None, Some(lines.puzzles())),
        Ok(Piece::Puzzle(found)) => (Some(Ok(found)), None),
        Ok(Piece::Unparsed(parse)) => (Some(parse()), None),
        Err(error) => (Some(Err(error)), None),
    };
    one.into_iter().chain(many.into_iter().flatten())
}
