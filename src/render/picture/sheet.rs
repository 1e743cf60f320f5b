//! A page that is laid out. Drawings of boards are large, so each is made only when its page is written.

use std::rc::Rc;

use super::board::{Artwork, BoardState, Labels};
use super::drawing::{Anchor, Drawing, Item, Page, Pen, Text};
use super::font::Weight;
use super::options::PrintOptions;
use super::phrasebook::Translator;
use super::plane::{Point, point, polyline};
use super::typesetter::Typesetter;
use super::wrapping::wrap_within;
use crate::marks::Colour;

/// From one baseline to the next, as a share of the text's size.
pub const LEADING: f32 = 1.3;

/// All that laying out a page needs.
pub struct Press<'a> {
    pub options: &'a PrintOptions,
    pub typesetter: Typesetter<'a>,
    pub translator: Translator<'a>,
    /// Whether the format can show characters that the fonts lack, as SVG can.
    pub shows_any_script: bool,
}

impl<'a> Press<'a> {
    pub fn new(options: &'a PrintOptions, shows_any_script: bool) -> Self {
        let (typesetter, translator) = (Typesetter::new(&options.fonts), Translator::new(&options.phrasebook));
        Self { options, typesetter, translator, shows_any_script }
    }

    pub fn can_show(&self, text: &str) -> bool {
        self.shows_any_script || self.typesetter.has_glyphs(text)
    }

    /// Text broken into `most` lines at most, each no wider than `width`.
    pub fn paragraph(&self, text: &str, weight: Weight, size: f32, width: f32, most: usize) -> Paragraph {
        let lines = wrap_within(&self.typesetter, text, weight, width / size, most);
        let lines = lines.iter().map(|line| self.typesetter.text(line, point(0.0, size * 0.9), size, weight));
        Paragraph { lines: lines.collect(), size }
    }
}

/// Lines of text at one size, each placed as if it were the first.
pub struct Paragraph {
    pub lines: Vec<Text>,
    pub size: f32,
}

impl Paragraph {
    pub fn height(&self) -> f32 {
        self.size * LEADING * self.lines.len() as f32
    }

    pub fn width(&self) -> f32 {
        self.lines.iter().map(Text::width).fold(0.0, f32::max)
    }
}

/// A board with what stands on it.
#[derive(Clone)]
pub struct Board<'a> {
    pub artwork: &'a Artwork,
    pub state: &'a BoardState,
    pub names: Rc<[String]>,
}

impl Board<'_> {
    /// In squares.
    pub fn size(&self) -> Point {
        self.artwork.extent_of(self.state).size
    }
}

enum Part<'a> {
    Item(Item),
    /// With its top left corner, and the side of a square.
    Board(Board<'a>, Point, f32),
}

#[derive(Default)]
pub struct Sheet<'a> {
    pub size: Point,
    /// How far to the right all of it is moved, for the binding.
    pub shift: f32,
    pub bookmark: Option<String>,
    parts: Vec<Part<'a>>,
}

impl<'a> Sheet<'a> {
    /// Writes a line of a [`Paragraph`], with its top at `at`.
    pub fn write_line(&mut self, line: &Text, at: Point, anchor: Anchor) {
        self.parts.push(Part::Item(Item::Text(Text { at: line.at + at, anchor, ..line.clone() })));
    }

    pub fn write(&mut self, paragraph: &Paragraph, at: Point, anchor: Anchor) {
        for (index, line) in paragraph.lines.iter().enumerate() {
            self.write_line(line, at + point(0.0, paragraph.size * LEADING * index as f32), anchor);
        }
    }

    /// A fine line across.
    pub fn rule(&mut self, from: Point, length: f32, grey: u8) {
        let mut drawing = Drawing::default();
        drawing.stroke(polyline([from, from + point(length, 0.0)]), Pen::sharp(0.5, Colour::grey(grey)));
        self.parts.extend(drawing.items.into_iter().map(Part::Item));
    }

    pub fn place(&mut self, board: Board<'a>, corner: Point, scale: f32) {
        self.parts.push(Part::Board(board, corner, scale));
    }

    pub fn has_coordinates(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Board(board, ..) if board.state.has_coordinates))
    }

    pub fn page(self, labels: &Labels) -> Page {
        let (mut drawing, origin) = (Drawing::default(), point(self.shift, 0.0));
        for part in self.parts {
            match part {
                Part::Item(item) => drawing.place(&[item], origin, 1.0),
                Part::Board(Board { artwork, state, names }, corner, scale) => {
                    let corner = origin + corner - artwork.extent_of(state).corner * scale;
                    drawing.place(&artwork.draw(&names, labels, state).items, corner, scale);
                }
            }
        }
        Page { size: self.size, drawing, bookmark: self.bookmark }
    }
}
