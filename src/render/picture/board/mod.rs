//! Draws a board: its marks once for each variant, and then what stands in its squares.

mod areas;
mod bulbs;
mod lines;
mod outside;
mod shapes;
mod signs;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{BLACK, Drawing, Frame, Grey, Item, Pen, Point, Text, WHITE, point};
use super::font::{self, Coverage, Weight};
use crate::layout::{Layout, Square, Symbol, SymbolSet};
use crate::marks::Mark;
use shapes::centre;

const FINE: Pen = Pen::sharp(0.014, 96);
const HEAVY: Pen = Pen::sharp(0.066, BLACK);
/// Dark enough to survive a photocopier, and light enough to write on in pencil.
const SOLID: Grey = 200;
/// Fine lines are grey, so that a symbol on one stands out.
const LINE: Pen = Pen::round(0.04, 110);
const VALUE_SIZE: f32 = 0.6;
const NOTE_SIZE: f32 = 0.25;

/// All of a board that does not depend on its givens.
#[derive(Debug)]
pub struct Board {
    pub layout: Layout,
    pub drawing: Drawing,
    pub extent: Frame,
    /// Sentences on the devices that this drawing needed, and no rule speaks of.
    pub legend: BTreeSet<&'static str>,
    /// The part of a square, from its middle, that small text leaves for candidates.
    clear: Frame,
    /// Whether it has text that needs large squares.
    pub has_small_print: bool,
}

/// A board being drawn.
struct Canvas<'a> {
    layout: &'a Layout,
    drawing: Drawing,
    legend: BTreeSet<&'static str>,
    /// The grey that each square is painted.
    ground: Vec<Grey>,
    /// Small text for the top left of squares, and for the bottom right.
    notes: BTreeMap<Square, Vec<String>>,
    footnotes: BTreeMap<Square, Vec<String>>,
    letters_used: usize,
}

impl Canvas<'_> {
    fn centre(&self, square: Square) -> Point {
        centre(self.layout, square)
    }

    fn note(&mut self, square: Square, text: &str) {
        if !text.is_empty() {
            self.notes.entry(square).or_default().push(text.to_owned());
        }
    }

    fn write_notes(&mut self) {
        for (notes, is_top) in [(&self.notes, true), (&self.footnotes, false)] {
            for (&square, texts) in notes {
                let content = texts.join(if is_top { " | " } else { " " });
                let size =
                    if is_top { font::fitted(&content, NOTE_SIZE, 0.84) } else { font::fitted(&content, 0.2, 0.68) };
                let width = font::width(&content, Weight::Regular) * size;
                let place =
                    if is_top { point(-0.42, -0.415 + size * font::CAP_HEIGHT) } else { point(0.35 - width, 0.335) };
                let text = Text::new(&content, centre(self.layout, square) + place, size);
                self.drawing.write_over(text, self.ground[square.index()]);
            }
        }
    }
}

impl Board {
    pub fn new(layout: &Layout, marks: &[Mark]) -> Self {
        let mut canvas = Canvas {
            layout,
            drawing: Drawing::default(),
            legend: BTreeSet::new(),
            ground: vec![WHITE; layout.square_count()],
            notes: BTreeMap::new(),
            footnotes: BTreeMap::new(),
            letters_used: 0,
        };
        areas::shades(&mut canvas, marks);
        bulbs::tint(&mut canvas, marks);
        lines::broad(&mut canvas, marks);
        bulbs::draw(&mut canvas, marks);
        canvas.drawing.stroke(shapes::inner_edges(layout), FINE);
        lines::fine(&mut canvas, marks);
        areas::outlines(&mut canvas, marks);
        outside::draw(&mut canvas, marks);
        canvas.write_notes();
        areas::borders(&mut canvas, marks);
        signs::draw(&mut canvas, marks);

        let Canvas { drawing, legend, notes, footnotes, .. } = canvas;
        let is_edged = !notes.is_empty() || marks.iter().any(|mark| matches!(mark, Mark::Outline { .. }));
        let side = if is_edged { 0.37 } else { 0.43 };
        let top = if notes.is_empty() { side } else { 0.21 };
        let bottom = if footnotes.is_empty() { side } else { 0.17 };
        let clear = Frame { corner: point(-side, -top), size: point(2.0 * side, top + bottom) };
        let first = layout.squares().next().map(|square| centre(layout, square)).unwrap_or_default();
        let extent = drawing.extent(Frame { corner: first, size: Point::default() }).grown(HEAVY.width);
        let has_small_print = drawing.items.iter().any(|item| matches!(item, Item::Text(text) if text.size < 0.3));
        Self { layout: layout.clone(), drawing, extent, legend, clear, has_small_print }
    }

    pub fn can_name_symbols(&self, coverage: Coverage) -> bool {
        let symbols = self.layout.symbols();
        symbols.iter().all(|symbol| coverage(symbols.name(symbol)))
    }

    /// How each symbol is written: by name, or by value if a row of `?` would be all that showed.
    pub fn symbol_names(&self, coverage: Coverage) -> Vec<String> {
        let (symbols, by_name) = (self.layout.symbols(), self.can_name_symbols(coverage));
        let name = |symbol| if by_name { symbols.name(symbol).to_owned() } else { symbols.value(symbol).to_string() };
        symbols.iter().map(name).collect()
    }

    /// The givens in bold, and in other squares the answer or else the candidates, if there are any.
    pub fn contents(
        &self,
        names: &[String],
        givens: &[Option<Symbol>],
        answers: Option<&[Symbol]>,
        candidates: Option<&[SymbolSet]>,
    ) -> Drawing {
        let widest = names.iter().map(|name| font::width(name, Weight::Bold)).fold(0.0, f32::max);
        let size = VALUE_SIZE.min(0.74 / widest);
        // Each candidate has a place of its own, as on a keypad.
        let area = self.clear;
        let room =
            |columns: usize| point(area.size.x / columns as f32, area.size.y / names.len().div_ceil(columns) as f32);
        let small = |columns: usize| (room(columns).x * 0.85 / widest).min(room(columns).y).min(0.25);
        let squarest = (names.len() as f32).sqrt().ceil() as usize;
        let merit = |columns: usize| small(columns) * if columns == squarest { 1.3 } else { 1.0 };
        let columns = (1..=names.len()).max_by(|&one, &other| merit(one).total_cmp(&merit(other))).unwrap_or(1);

        let mut drawing = Drawing::default();
        for square in self.layout.squares() {
            let middle = centre(&self.layout, square);
            let value = |symbol: Symbol| Text::centred(&names[symbol.index()], middle + point(0.0, 0.01), size);
            if let Some(given) = givens[square.index()] {
                drawing.write(Text { weight: Weight::Bold, ..value(given) });
            } else if let Some(answers) = answers {
                drawing.write(value(answers[square.index()]));
            } else if let Some(candidates) = candidates {
                for index in candidates[square.index()].iter().map(Symbol::index) {
                    let (column, row) = ((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
                    let place = middle + area.corner + point(column * room(columns).x, row * room(columns).y);
                    drawing.write(Text { grey: 48, ..Text::centred(&names[index], place, small(columns)) });
                }
            }
        }
        drawing
    }
}
