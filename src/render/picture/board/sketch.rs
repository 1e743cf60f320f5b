//! A board while its marks are being drawn, and the pens that they share.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::shapes::{centre, contour};
use crate::layout::{Layout, Square};
use crate::render::picture::drawing::{Drawing, Grey, Pen, Text, WHITE};
use crate::render::picture::font::{self, Weight};
use crate::render::picture::plane::point;

pub const FINE: Pen = Pen::sharp(0.014, 96);
/// Dark enough to survive a photocopier, and light enough to write on in pencil.
pub const SOLID: Grey = 200;
/// Fine lines are grey, so that a symbol on one stands out.
pub const LINE: Pen = Pen::round(0.04, 110);
const NOTE_SIZE: f32 = 0.25;
const LETTERED: &str = "Squares with the same small letter at the foot belong together.";

pub struct Sketch<'a> {
    pub layout: &'a Layout,
    pub drawing: Drawing,
    pub legend: BTreeSet<&'static str>,
    /// The grey that each square is painted.
    pub ground: Vec<Grey>,
    /// Small text for the top left of squares, and for the bottom right.
    pub notes: BTreeMap<Square, Vec<String>>,
    pub footnotes: BTreeMap<Square, Vec<String>>,
    letters_used: usize,
}

impl<'a> Sketch<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            drawing: Drawing::default(),
            legend: BTreeSet::new(),
            ground: vec![WHITE; layout.square_count()],
            notes: BTreeMap::new(),
            footnotes: BTreeMap::new(),
            letters_used: 0,
        }
    }

    pub fn note(&mut self, square: Square, text: &str) {
        if !text.is_empty() {
            self.notes.entry(square).or_default().push(text.to_owned());
        }
    }

    pub fn write_notes(&mut self) {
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

    /// a to z, then aa, ab and so on.
    pub fn next_letter(&mut self) -> String {
        self.letters_used += 1;
        let places = std::iter::successors(Some(self.letters_used - 1), |rest| (rest / 26).checked_sub(1));
        places.fold(String::new(), |letters, rest| format!("{}{letters}", char::from(b'a' + (rest % 26) as u8)))
    }

    /// Names a group in each of its squares, where its shape alone does not show it.
    pub fn letter(&mut self, squares: &[Square]) {
        let letter = self.next_letter();
        for &square in squares.iter().collect::<HashSet<_>>() {
            self.footnotes.entry(square).or_default().push(letter.clone());
        }
        self.legend.insert(LETTERED);
    }

    pub fn tint(&mut self, squares: &[Square], tint: Grey) {
        self.drawing.fill(contour(self.layout, squares, 0.0), tint);
        squares.iter().for_each(|square| self.ground[square.index()] = tint);
    }
}
