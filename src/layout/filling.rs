//! What is written in a board's squares. Engines get their alphabets from the graph, and never from here.

use super::Layout;
use crate::error::{Error, Place};
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::words;

impl Layout {
    /// The alphabet.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// A filling on one line: its symbols in reading order, `.` for a blank.
    pub fn line<S: Into<Option<Symbol>> + Copy>(&self, filling: &[S]) -> String {
        let entries: Vec<&str> = filling.iter().map(|&entry| self.symbols.entry(entry.into())).collect();
        entries.join(self.symbols.separator())
    }

    /// Reads a filling written as [`Layout::line`] writes it, with any white space. `place` is where it stood.
    pub(crate) fn filling(&self, text: &str, place: Option<&Place>) -> Result<Vec<Option<Symbol>>, Error> {
        let mut filling = Vec::with_capacity(self.square_count());
        for entry in self.symbols.entries(text) {
            if entry == "." {
                filling.push(None);
                continue;
            }
            let symbol = self.symbols.named(entry);
            if symbol.is_none() {
                let square =
                    self.positions.get(filling.len()).map(|position| format!(", at {position},")).unwrap_or_default();
                let error = Error::new(format!("`{entry}`{square} is neither a symbol nor a blank"));
                let help = format!("the symbols are {}, and a blank is `.`", self.symbols.text(self.symbols.all()));
                return Err(error.with_help(help).at(place.map(|place| place.find(entry, 0))));
            }
            filling.push(symbol);
        }
        if filling.len() != self.square_count() {
            let squares = words::counted(self.square_count(), "square");
            let message = format!(
                "there are {} entries, but the {}×{} board has {squares}",
                filling.len(),
                self.rows,
                self.columns
            );
            return Err(Error::new(message).at(place.cloned()));
        }
        Ok(filling)
    }

    /// What each square may hold before any rule is applied: its entry, or any symbol.
    pub(crate) fn start(&self, filling: &[Option<Symbol>]) -> Vec<SymbolSet> {
        filling.iter().map(|entry| entry.map_or(self.symbols.all(), SymbolSet::only)).collect()
    }
}
