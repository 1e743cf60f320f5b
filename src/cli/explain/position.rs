//! A position as text: each square's candidates, with spaces between squares and `/` between rows.

use std::io::Read;
use std::path::Path;

use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::puzzle::{MAX_FILE_BYTES, Puzzle};
use crate::symbols::SymbolSet;
use crate::words;

/// The text of `--marks`, which may name a file.
pub fn text_of(argument: &str) -> Result<String, Error> {
    if argument.contains(char::is_whitespace) && !Path::new(argument).exists() {
        return Ok(argument.to_owned());
    }
    let mut text = String::new();
    let read =
        std::fs::File::open(argument).and_then(|file| file.take(MAX_FILE_BYTES as u64).read_to_string(&mut text));
    read.map_err(|error| Error::cannot("read the pencil marks in", format!("`{argument}`"), &error))?;
    Ok(text)
}

pub fn line(layout: &Layout, candidates: &[SymbolSet]) -> String {
    let text = |square: Square| layout.symbols().text(candidates[square.index()]);
    words::join(layout.squares_by_row().map(|row| words::join(row.into_iter().map(text), " ")), " / ")
}

/// The puzzle's start, narrowed to the marks. A `.` is a square with no marks yet, and borders are skipped.
pub fn read(puzzle: &Puzzle, text: &str) -> Result<Vec<SymbolSet>, Error> {
    let (layout, symbols) = (puzzle.layout(), puzzle.layout().symbols());
    let is_border = |character: char| "/|+-".contains(character) && symbols.named(&character.to_string()).is_none();
    let entries = text.split(|character: char| character.is_whitespace() || is_border(character));
    let entries: Vec<&str> = entries.filter(|entry| !entry.is_empty()).collect();
    if entries.len() != layout.square_count() {
        let message = format!("the pencil marks cover {}", words::counted(entries.len(), "square"));
        return Err(Error::new(format!("{message}, but the board has {}", layout.square_count()))
            .with_help("give each square's candidates, or `.`, with spaces between squares"));
    }
    let narrowed = |((square, start), entry): ((Square, SymbolSet), &str)| {
        let (position, spaced) = (layout.position(square), entry.replace(',', " "));
        let symbol = |name| {
            symbols
                .named(name)
                .ok_or_else(|| Error::new(format!("the pencil mark `{name}`, at {position}, is not a symbol")))
        };
        let marks =
            if entry == "." { start } else { symbols.entries(&spaced).map(symbol).collect::<Result<_, _>>()? };
        if (start & marks).is_empty() {
            return Err(Error::new(format!("the pencil marks `{entry}`, at {position}, leave out its given")));
        }
        Ok(start & marks)
    };
    layout.squares().zip(puzzle.start()).zip(entries).map(narrowed).collect()
}
