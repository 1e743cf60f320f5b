//! What stands in the squares: givens, answers and candidates.

use super::shapes::centre;
use super::{Artwork, Canvas};
use crate::layout::Position;
use crate::marks::{Mark, Shape};
use crate::render::picture::drawing::{Drawing, Item, Text};
use crate::render::picture::font::{self, Coverage, Weight};
use crate::render::picture::plane::{Frame, Point, Step, point};
use crate::symbols::{Symbol, SymbolSet};

const VALUE_SIZE: f32 = 0.6;
const CANDIDATE_SIZE: f32 = 0.25;
/// Candidates have fixed places, as on a keypad, unless that would make them smaller than this.
const SMALLEST_ON_KEYPAD: f32 = 0.2;

impl Artwork {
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
        let has_keypad = Keypad::new(names.len(), point(0.86, 0.86), widest).size >= SMALLEST_ON_KEYPAD;
        let mut drawing = Drawing::default();
        for square in self.layout.squares() {
            let middle = centre(&self.layout, square) + point(0.0, 0.01);
            let value = |symbol: Symbol| Text::centred(&names[symbol.index()], middle, VALUE_SIZE.min(0.74 / widest));
            if let Some(given) = givens[square.index()] {
                drawing.write(Text { weight: Weight::Bold, ..value(given) });
            } else if let Some(answers) = answers {
                drawing.write(value(answers[square.index()]));
            } else if let Some(candidates) = candidates {
                let (set, area) = (candidates[square.index()], self.clear[square.index()]);
                let keypad = Keypad::new(if has_keypad { names.len() } else { set.len() }, area.size, widest);
                for (rank, symbol) in set.iter().enumerate() {
                    let place = area.corner + keypad.middle(if has_keypad { symbol.index() } else { rank });
                    drawing.write(Text { grey: 32, ..Text::centred(&names[symbol.index()], place, keypad.size) });
                }
            }
        }
        drawing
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

/// The part of each square that is clear of outlines, small text, rims, and the items from `first_sign` on.
pub fn clear_parts(canvas: &Canvas<'_>, marks: &[Mark], first_sign: usize) -> Vec<Frame> {
    let layout = canvas.layout;
    let side = if marks.iter().any(|mark| matches!(mark, Mark::Outline { .. })) { 0.37 } else { 0.43 };
    let mut sides = vec![side; layout.square_count()];
    for mark in marks {
        if let Mark::Bulb { squares, shape: Shape::Ring | Shape::Diamond | Shape::Peak | Shape::Pit } = mark {
            squares.iter().for_each(|square| sides[square.index()] = 0.29);
        }
    }
    let part = |(square, side): (_, f32)| {
        let top = if canvas.notes.is_empty() { side } else { 0.21 };
        let bottom = if canvas.footnotes.contains_key(&square) { 0.17 } else { side };
        Frame { corner: centre(layout, square) - point(side, top), size: point(2.0 * side, top + bottom) }
    };
    let mut clear: Vec<Frame> = layout.squares().zip(sides).map(part).collect();
    for item in &canvas.drawing.items[first_sign..] {
        let Item::Figure(figure) = item else { continue };
        let mut points = figure.steps.iter().flat_map(Step::points).copied();
        let Some(corner) = points.next().filter(|_| figure.fill.is_some()) else { continue };
        let sign = points.fold(Frame { corner, size: Point::default() }, Frame::including);
        let [first, last] = [sign.corner, sign.end()].map(|at| Position::new(at.y as usize, at.x as usize));
        for square in first.towards(last).filter_map(|position| layout.square_at(position)) {
            clear[square.index()] = without(clear[square.index()], sign);
        }
    }
    clear
}

/// The squarest part of `frame` that `other` leaves, unless that is too small to write in.
fn without(frame: Frame, other: Frame) -> Frame {
    let (corner, end) = (frame.corner, frame.end());
    let parts = [
        (corner, point(end.x.min(other.corner.x), end.y)),
        (corner, point(end.x, end.y.min(other.corner.y))),
        (point(corner.x.max(other.end().x), corner.y), end),
        (point(corner.x, corner.y.max(other.end().y)), end),
    ];
    // Digits are taller than they are wide, so height is worth more.
    let merit = |part: &Frame| (part.size.x * 1.4).min(part.size.y) + 0.01 * part.size.x * part.size.y;
    let parts = parts.into_iter().map(|(corner, end)| Frame { corner, size: end - corner });
    parts.max_by(|one, other| merit(one).total_cmp(&merit(other))).filter(|part| merit(part) > 0.4).unwrap_or(frame)
}
