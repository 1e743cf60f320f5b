//! What is written in a board's squares and layers. Engines get their alphabets from the graph, and never from here.

use super::layer::Layer;
use super::{Layout, Square};
use crate::error::{Error, Place};
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::words;

/// What stands before each layer on a line.
pub const LAYER_SEPARATOR: &str = " / ";

impl Layout {
    /// The alphabet.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// What a filling has in a square. A helper has only its givens.
    #[inline]
    pub(crate) fn entry(&self, filling: &[Option<Symbol>], square: Square) -> Option<Symbol> {
        let fixed = || self.layer_of(square).and_then(|layer| *layer.fixed.get(layer.place(square))?);
        filling.get(square.index()).copied().unwrap_or_else(fixed)
    }

    /// A filling on one line: its symbols in reading order, `.` for a blank. Each layer follows after ` / `, unless all are
    /// blank.
    pub fn line<S: Into<Option<Symbol>> + Copy>(&self, filling: &[S]) -> String {
        let (digits, layers) = filling.split_at(if self.layers.is_empty() {
            filling.len()
        } else {
            self.square_count().min(filling.len())
        });
        let mut line = on_one_line(&self.symbols, digits.iter().map(|&entry| entry.into()));
        if layers.iter().any(|&entry| entry.into().is_some()) {
            let filling: Vec<Option<Symbol>> = filling.iter().map(|&entry| entry.into()).collect();
            self.layers().iter().for_each(|layer| line.extend([LAYER_SEPARATOR, &self.layer_line(layer, &filling)]));
        }
        line
    }

    pub(crate) fn layer_line(&self, layer: &Layer, filling: &[Option<Symbol>]) -> String {
        if !layer.is_borders() {
            return on_one_line(&layer.symbols, layer.squares().map(|square| self.entry(filling, square)));
        }
        match (self.region_names(filling), self.known_borders(filling)) {
            (Some(names), _) => names.join(if names.iter().all(|name| name.len() == 1) { "" } else { " " }),
            (None, known) if known.is_empty() => ".".repeat(self.square_count()),
            (None, known) => known.join(" "),
        }
    }

    /// Reads a filling written as [`Layout::line`] writes it, with any white space. `place` is where it stood.
    pub(crate) fn filling(&self, text: &str, place: Option<&Place>) -> Result<Vec<Option<Symbol>>, Error> {
        let has_layers = !self.layers().is_empty() && self.symbols.named("/").is_none();
        let (digits, layers) =
            text.split_once('/').filter(|_| has_layers).map_or((text, None), |(digits, layers)| (digits, Some(layers)));
        let mut filling = self.entries(self.squares(), &self.symbols, digits, place)?;
        if filling.len() != self.square_count() {
            return Err(self.wrong_count(filling.len()).at(place.cloned()));
        }
        filling.resize(self.answer_count(), None);
        layers.map(|layers| self.fill_layers(&mut filling, layers, place)).transpose()?;
        Ok(filling)
    }

    /// Reads the first few layers into a filling, from text that has a `/` between each two.
    pub(crate) fn fill_layers(
        &self,
        filling: &mut [Option<Symbol>],
        text: &str,
        place: Option<&Place>,
    ) -> Result<(), Error> {
        let mut parts = text.split('/');
        for (layer, part) in self.layers().iter().zip(&mut parts) {
            filling[layer.range()].copy_from_slice(&self.layer_filling(layer, part, place)?);
        }
        if parts.next().is_some() {
            let layers = words::counted(self.layers().len(), "layer");
            return Err(Error::new(format!("there is a `/` too many: this puzzle has {layers}")).at(place.cloned()));
        }
        Ok(())
    }

    /// Reads an entry for each unknown of one layer.
    pub(crate) fn layer_filling(
        &self,
        layer: &Layer,
        text: &str,
        place: Option<&Place>,
    ) -> Result<Vec<Option<Symbol>>, Error> {
        if layer.is_borders() {
            return self.read_borders(text).map_err(|(error, word)| error.at(place.map(|place| place.find(word, 0))));
        }
        let filling = self.entries(layer.squares(), &layer.symbols, text, place)?;
        if filling.len() != layer.range.len() {
            let message =
                format!("there are {} entries, but `{}` has {}", filling.len(), layer.name, layer.range.len());
            return Err(Error::new(message).at(place.cloned()));
        }
        Ok(filling)
    }

    fn entries(
        &self,
        mut squares: impl Iterator<Item = Square>,
        symbols: &Symbols,
        text: &str,
        place: Option<&Place>,
    ) -> Result<Vec<Option<Symbol>>, Error> {
        let mut filling = Vec::with_capacity(self.answer_count());
        for entry in symbols.entries(text) {
            let symbol = if entry == "." { None } else { symbols.named(entry) };
            if symbol.is_none() && entry != "." {
                let square =
                    squares.nth(filling.len()).map(|square| format!(", at {},", self.name(square))).unwrap_or_default();
                let error = Error::new(format!("`{entry}`{square} is neither a symbol nor a blank"));
                let help = format!("the symbols are {}, and a blank is `.`", symbols.text(symbols.all()));
                return Err(error.with_help(help).at(place.map(|place| place.find(entry, 0))));
            }
            filling.push(symbol);
        }
        Ok(filling)
    }

    pub(super) fn wrong_count(&self, count: usize) -> Error {
        let squares = words::counted(self.square_count(), "square");
        Error::new(format!("there are {count} entries, but the {}×{} board has {squares}", self.rows, self.columns))
    }

    /// What each square of a filling may hold before any rule is applied: its entry, or any symbol.
    pub(crate) fn start(&self, filling: &[Option<Symbol>]) -> Vec<SymbolSet> {
        let start = |(index, entry): (usize, &Option<Symbol>)| {
            entry.map_or_else(|| self.symbols_of(Square::new(index)).all(), SymbolSet::only)
        };
        filling.iter().enumerate().map(start).collect()
    }
}

fn on_one_line(symbols: &Symbols, entries: impl Iterator<Item = Option<Symbol>>) -> String {
    let (mut line, separator) = (String::with_capacity(entries.size_hint().0), symbols.separator());
    for (place, entry) in entries.enumerate() {
        if place > 0 && !separator.is_empty() {
            line.push_str(separator);
        }
        line.push_str(symbols.entry(entry));
    }
    line
}
