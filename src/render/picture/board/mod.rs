//! Draws a board: its marks once for each variant, and then what stands in its squares.

mod areas;
mod bulbs;
mod contents;
mod lines;
mod outside;
mod shapes;
mod signs;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{Drawing, Grey, Item, Pen, Text, WHITE};
use super::font::{self, Weight};
use super::plane::{Frame, Point, point};
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use shapes::centre;

const FINE: Pen = Pen::sharp(0.014, 96);
/// Dark enough to survive a photocopier, and light enough to write on in pencil.
const SOLID: Grey = 200;
/// Fine lines are grey, so that a symbol on one stands out.
const LINE: Pen = Pen::round(0.04, 110);
const NOTE_SIZE: f32 = 0.25;

/// All of a board that does not depend on its givens.
#[derive(Debug)]
pub struct Artwork {
    pub layout: Layout,
    pub drawing: Drawing,
    pub extent: Frame,
    /// Sentences on the devices that this drawing needed, and no rule speaks of.
    pub legend: BTreeSet<&'static str>,
    /// The part of each square that marks leave for candidates.
    clear: Vec<Frame>,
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

impl Artwork {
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
        areas::holes(&mut canvas);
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
        let first_sign = canvas.drawing.items.len();
        signs::draw(&mut canvas, marks);

        let clear = contents::clear_parts(&canvas, marks, first_sign);
        let Canvas { drawing, legend, .. } = canvas;
        let first = layout.squares().next().map(|square| centre(layout, square)).unwrap_or_default();
        let extent = drawing.extent(Frame { corner: first, size: Point::default() }).grown(0.06);
        let has_small_print = drawing.items.iter().any(|item| matches!(item, Item::Text(text) if text.size < 0.3));
        Self { layout: layout.clone(), drawing, extent, legend, clear, has_small_print }
    }
}
