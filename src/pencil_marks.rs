//! A position as text: each square's candidates, with spaces between squares and `/` between rows.

use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::puzzle::Puzzle;
use crate::symbols::SymbolSet;
use crate::words;

impl Layout {
    /// Each square's candidates on one line, with spaces between squares and `/` between rows.
    pub fn pencil_marks_line(&self, marks: &[SymbolSet]) -> String {
        let text = |square: Square| self.symbols().text(marks.get(square.index()).copied().unwrap_or_default());
        words::join(self.squares_by_row().map(|row| words::join(row.into_iter().map(text), " ")), " / ")
    }
}

impl Puzzle {
    /// Reads what [`Layout::pencil_marks_line`] writes, for [`Puzzle::explain_from`]. A `.` is a square with no marks
    /// yet, and borders are skipped.
    pub fn parse_pencil_marks(&self, text: &str) -> Result<Vec<SymbolSet>, Error> {
        let (layout, symbols) = (self.layout(), self.layout().symbols());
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
        layout.squares().zip(self.start()).zip(entries).map(narrowed).collect()
    }
}
