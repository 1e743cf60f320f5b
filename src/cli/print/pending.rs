//! Reads every puzzle before any is solved, since a booklet with a gap must not replace a whole one.

use crate::cli::common;
use crate::cli::input::Inputs;
use crate::error::Error;
use crate::formats::{Found, Importer, Location, Piece, puzzles_of};
use crate::print::Booklet;

/// Later puzzles wait as text, since a killer's compiled rules take a hundred times the memory.
const MAX_COMPILED: usize = 500;
const MAX_ERRORS: usize = 20;

/// A puzzle that waits for its turn.
pub enum PendingPuzzle {
    Compiled(Box<Found>),
    Text(String, Location),
}

impl PendingPuzzle {
    pub fn compile(self, importer: &Importer) -> Result<Found, Error> {
        match self {
            Self::Compiled(found) => Ok(*found),
            Self::Text(toml, location) => {
                let read = importer.read(toml.as_bytes(), &location.to_string()).next();
                let found = read.unwrap_or_else(|| Err(Error::new("the text holds no puzzle")))?;
                Ok(Found { location, ..found })
            }
        }
    }
}

pub fn read_all(inputs: &Inputs, with_candidates: bool) -> Result<Vec<PendingPuzzle>, Error> {
    // Counting ahead refuses an input with too many puzzles before time is spent on compiling them.
    let (mut pieces, mut ahead, mut least, mut compiled) = (inputs.pieces().peekable(), Vec::new(), 0, 0);
    while let Some(Ok(piece)) = pieces.next_if(|piece| piece.is_ok() && compiled < MAX_COMPILED) {
        let count = piece.least_count();
        least += count;
        Booklet::check_size(least, 0)?;
        // A block with no puzzle in it counts too, so that endless comments cannot fill the memory.
        compiled += usize::from(count == 0 || matches!(piece, Piece::Puzzle(_)));
        ahead.push(Ok(piece));
    }

    let (mut puzzles, mut squares, mut errors) = (Vec::new(), 0, 0);
    for found in ahead.into_iter().chain(pieces).flat_map(puzzles_of) {
        match found {
            Ok(found) => {
                found.notes().for_each(|note| common::note(&note));
                squares += Booklet::squares_of(&found.puzzle, with_candidates);
                puzzles.push(match puzzles.len() {
                    ..MAX_COMPILED => PendingPuzzle::Compiled(Box::new(found)),
                    _ => PendingPuzzle::Text(found.puzzle.to_toml(), found.location),
                });
                Booklet::check_size(puzzles.len(), squares)?;
            }
            Err(error) => {
                common::note(&common::diagnostic(&error));
                errors += 1;
                if errors == MAX_ERRORS {
                    break;
                }
            }
        }
    }
    match (errors, puzzles.len()) {
        (0, 0) => Err(Error::new("there is no puzzle to print")),
        (0, _) => Ok(puzzles),
        _ => Err(Error::new("nothing was printed, since some input could not be read")),
    }
}
