//! What stands in the squares: givens, answers and candidates.

use super::Artwork;
use super::shapes::centre;
use super::sketch::ink;
use crate::layout::Square;
use crate::marks::Colour;
use crate::render::picture::drawing::{Drawing, Text, WHITE};
use crate::render::picture::font::{self, Weight};
use crate::render::picture::plane::{Point, point};
use crate::symbols::{Symbol, SymbolSet};

const VALUE_SIZE: f32 = 0.6;
const CANDIDATE_SIZE: f32 = 0.25;
/// Candidates have fixed places, as on a keypad, unless that would make them smaller than this.
const SMALLEST_ON_KEYPAD: f32 = 0.2;

impl Artwork {
    pub fn can_name_symbols(&self, has_glyphs: impl Fn(&str) -> bool) -> bool {
        let symbols = self.layout.symbols();
        symbols.iter().all(|symbol| has_glyphs(symbols.name(symbol)))
    }

    /// How each symbol is written: by name, or by value if a row of `?` would be all that showed.
    pub fn symbol_names(&self, has_glyphs: impl Fn(&str) -> bool) -> Vec<String> {
        let (symbols, by_name) = (self.layout.symbols(), self.can_name_symbols(has_glyphs));
        let name = |symbol| if by_name { symbols.name(symbol).to_owned() } else { symbols.value(symbol).to_string() };
        symbols.iter().map(name).collect()
    }

    pub(super) fn widest(names: &[String]) -> f32 {
        names.iter().map(|name| font::width(name, Weight::Bold)).fold(0.0, f32::max)
    }

    /// The givens in bold, and in other squares their `values` or else the candidates, if there are any.
    pub fn contents(
        &self,
        names: &[String],
        givens: &[Option<Symbol>],
        values: &[Option<Symbol>],
        candidates: Option<&[SymbolSet]>,
    ) -> Drawing {
        let (widest, mut drawing) = (Self::widest(names), Drawing::default());
        self.overlay(&mut drawing, values, givens);
        if self.has_drawn_entries(values, givens) {
            self.flag_givens(&mut drawing, values, givens);
        }
        for square in self.layout.squares() {
            if let Some(symbol) = values[square.index()] {
                let weight = if givens[square.index()].is_some() { Weight::Bold } else { Weight::Regular };
                let hue = self.looks.board.of(symbol).colour.filter(|_| self.is_in_colour);
                let colour = if self.is_solid(values, square) { WHITE } else { ink(hue) };
                drawing.write(Text { weight, colour, ..self.value_text(names, widest, square, symbol) });
            } else if let Some(candidates) = candidates {
                let places = self.candidate_places(square, candidates[square.index()], names.len(), widest);
                for (symbol, place, size) in places {
                    drawing
                        .write(Text { colour: Colour::grey(48), ..Text::centred(&names[symbol.index()], place, size) });
                }
            }
        }
        drawing
    }

    pub(super) fn value_text(&self, names: &[String], widest: f32, square: Square, symbol: Symbol) -> Text {
        let (look, middle) = (self.looks.board.of(symbol), centre(&self.layout, square) + point(0.0, 0.01));
        match look.text == self.layout.symbols().name(symbol) {
            true => Text::centred(&names[symbol.index()], middle, VALUE_SIZE.min(0.74 / widest)),
            false => Text::centred(&look.text, middle, font::fitted(&look.text, VALUE_SIZE, 0.7)),
        }
    }

    /// The middle and the size of each of a square's candidates, out of `count` symbols. A lone one is as small as any.
    pub(super) fn candidate_places(
        &self,
        square: Square,
        set: SymbolSet,
        count: usize,
        widest: f32,
    ) -> impl Iterator<Item = (Symbol, Point, f32)> {
        let has_keypad = Keypad::new(count, point(0.86, 0.86), widest).size >= SMALLEST_ON_KEYPAD;
        let area = self.free_space[square.index()];
        let keypad = Keypad::new(if has_keypad { count } else { set.len() }, area.size, widest);
        set.iter().enumerate().map(move |(rank, symbol)| {
            (symbol, area.corner + keypad.middle(if has_keypad { symbol.index() } else { rank }), keypad.size)
        })
    }
}

/// An area cut up for candidates.
struct Keypad {
    columns: usize,
    room: Point,
    /// Of their text.
    size: f32,
}

impl Keypad {
    /// As many rows as columns, unless another cut makes the text much larger.
    fn new(count: usize, area: Point, widest: f32) -> Self {
        let cut = |columns: usize| {
            let room = point(area.x / columns as f32, area.y / count.max(1).div_ceil(columns) as f32);
            Self { columns, room, size: (room.x * 0.85 / widest).min(room.y).min(CANDIDATE_SIZE) }
        };
        let squarest = cut(count.saturating_sub(1).isqrt() + 1);
        let largest = (1..=count).map(cut).max_by(|one, other| one.size.total_cmp(&other.size));
        largest.filter(|largest| largest.size > squarest.size * 1.4).unwrap_or(squarest)
    }

    fn middle(&self, index: usize) -> Point {
        point(((index % self.columns) as f32 + 0.5) * self.room.x, ((index / self.columns) as f32 + 0.5) * self.room.y)
    }
}
