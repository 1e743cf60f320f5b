//! Turns a line of text into glyphs, from the first font that has each character.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use unicode_bidi::ParagraphBidiInfo;
use unicode_width::UnicodeWidthChar;

use super::drawing::Text;
use super::font::{self, Weight};
use super::plane::{Point, point};
use super::typeface::{Face, Font};

/// How much wider than its room a board's text may be before it is made smaller.
const SLACK: f32 = 1.15;

/// Its lengths are for text of size 1.
pub struct Glyph {
    /// An index of [`Typesetter::faces`].
    pub face: usize,
    pub id: u32,
    /// From the start of the line.
    pub start: f32,
    pub advance: f32,
    pub offset: Point,
    /// The bytes of [`Line::text`] that it stands for.
    pub source: Range<usize>,
}

pub struct Line {
    /// With `?` for each character that no font has.
    pub text: String,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// Whether the fonts have every character.
    pub is_whole: bool,
}

pub struct Typesetter<'a> {
    /// The regular ones, and then as many bold ones.
    pub faces: Vec<Face<'a>>,
    lines: [RefCell<HashMap<String, Rc<Line>>>; 2],
    missing: RefCell<BTreeSet<char>>,
}

/// Whether a character only steers the shaping of others, as a joiner does.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}')
}

impl<'a> Typesetter<'a> {
    pub fn new(fonts: &'a [Font]) -> Self {
        let faces = [Weight::Regular, Weight::Bold].into_iter().flat_map(|weight| Face::all(fonts, weight)).collect();
        Self { faces, lines: Default::default(), missing: RefCell::default() }
    }

    fn face_for(&self, character: char, weight: Weight) -> Option<usize> {
        let count = self.faces.len() / 2;
        (weight as usize * count..).take(count).find(|&face| is_invisible(character) || self.faces[face].has(character))
    }

    pub fn has_glyphs(&self, text: &str) -> bool {
        text.chars().all(|character| self.face_for(character, Weight::Regular).is_some())
    }

    /// The characters that have been met and that no font has.
    pub fn missing(&self) -> BTreeSet<char> {
        self.missing.borrow().clone()
    }

    /// The width of text of size 1.
    pub fn width(&self, text: &str, weight: Weight) -> f32 {
        self.line(text, weight).width
    }

    /// Words for a page, which take the room that they need.
    pub fn text(&self, content: &str, at: Point, size: f32, weight: Weight) -> Text {
        Text { weight, measure: Some(self.width(content, weight)), ..Text::new(content, at, size) }
    }

    /// A text's glyphs, the start of its baseline, and the size at which it keeps to its room.
    pub fn set(&self, text: &Text) -> (Rc<Line>, Point, f32) {
        let line = self.line(&text.content, text.weight);
        let size = text.size.min(SLACK * text.width() / line.width);
        let start = text.start_if(line.width * size);
        (line, start, size)
    }

    fn line(&self, text: &str, weight: Weight) -> Rc<Line> {
        let mut lines = self.lines[weight as usize].borrow_mut();
        if let Some(line) = lines.get(text) {
            return Rc::clone(line);
        }
        Rc::clone(lines.entry(text.to_owned()).or_insert(Rc::new(self.shape(text, weight))))
    }

    fn shape(&self, content: &str, weight: Weight) -> Line {
        // For each byte of the text, its face. A `?` keeps the room of what it stands for, which an SVG does show.
        let (mut text, mut faces, mut rooms) = (String::new(), Vec::<usize>::new(), HashMap::new());
        for character in content.chars() {
            let joins = |&face: &usize| {
                is_invisible(character) || (character.width() == Some(0) && self.faces[face].has(character))
            };
            let face = faces.last().copied().filter(joins).or_else(|| self.face_for(character, weight));
            if face.is_none() {
                self.missing.borrow_mut().insert(character);
                rooms.insert(text.len(), font::width(&character.to_string(), weight).max(font::width("?", weight)));
            }
            text.push(if face.is_some() { character } else { '?' });
            faces.resize(text.len(), face.or_else(|| self.face_for('?', weight)).unwrap_or_default());
        }
        let (mut glyphs, mut width) = (Vec::new(), 0.0);
        for (word, is_right_to_left) in words(&text, &faces) {
            let face = faces[word.start];
            let shaped = self.faces[face].shape(&text[word.clone()], is_right_to_left);
            let starts =
                BTreeSet::from_iter(shaped.glyph_infos().iter().map(|info| word.start + info.cluster as usize));
            for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
                let (first, scale) = (word.start + info.cluster as usize, 1.0 / self.faces[face].units_per_em);
                let source = first..starts.range(first + 1..).next().copied().unwrap_or(word.end);
                let advance = rooms.get(&first).copied().unwrap_or(place.x_advance as f32 * scale);
                let offset = point(place.x_offset as f32, -place.y_offset as f32) * scale;
                glyphs.push(Glyph { face, id: info.glyph_id, start: width, advance, offset, source });
                width += advance;
            }
        }
        Line { text, glyphs, width, is_whole: rooms.is_empty() }
    }
}

/// The stretches that have one face and one direction, from left to right, and whether each reads from the right.
/// They end at spaces too, since the script of each is guessed from its first letter.
fn words(text: &str, faces: &[usize]) -> Vec<(Range<usize>, bool)> {
    if text.is_empty() {
        return Vec::new();
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let mut words = Vec::new();
    for run in runs {
        let (first, is_right_to_left, mut start) = (words.len(), levels[run.start].is_rtl(), run.start);
        for end in run.start + 1..=run.end {
            if end == run.end || faces[end] != faces[start] || text.as_bytes()[end - 1] == b' ' {
                words.push((std::mem::replace(&mut start, end)..end, is_right_to_left));
            }
        }
        if is_right_to_left {
            words[first..].reverse();
        }
    }
    words
}
