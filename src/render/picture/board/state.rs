//! A whole board at one moment: its clues, what stands in its squares, and any step on it.

use super::Artwork;
use super::step::Marking;
use crate::layout::Square;
use crate::logic::Step;
use crate::marks::Colour;
use crate::render::picture::drawing::{Anchor, Drawing, Text};
use crate::render::picture::plane::{Frame, Point, point};
use crate::symbols::{Symbol, SymbolSet};

/// The room for the names of rows and columns, and their size.
const LABELS: f32 = 0.5;
const LABEL_SIZE: f32 = 0.27;

/// What a row and a column are called, with `{number}` for the number of each.
pub struct Labels(pub [String; 2]);

impl Default for Labels {
    fn default() -> Self {
        Self(["r{number}", "c{number}"].map(str::to_owned))
    }
}

#[derive(Clone, Debug, Default)]
pub struct BoardState {
    pub givens: Vec<Option<Symbol>>,
    /// The givens, and all that has been placed since.
    pub values: Vec<Option<Symbol>>,
    pub candidates: Option<Vec<SymbolSet>>,
    /// Squares to look at.
    pub area: Vec<Square>,
    pub step: Option<Box<Step>>,
    /// Whether the rows and columns are named.
    pub has_coordinates: bool,
}

impl BoardState {
    pub fn of_givens(givens: &[Option<Symbol>]) -> Self {
        Self { givens: givens.to_vec(), values: givens.to_vec(), ..Self::default() }
    }
}

impl Artwork {
    pub fn extent_of(&self, state: &BoardState) -> Frame {
        let labels = if state.has_coordinates { point(LABELS, LABELS * 0.75) } else { point(0.0, 0.0) };
        self.extent.including(self.extent.corner - labels)
    }

    pub fn draw(&self, names: &[String], labels: &Labels, state: &BoardState) -> Drawing {
        let BoardState { givens, values, candidates, area, step, has_coordinates } = state;
        let marking = step.as_deref().map(|step| Marking::new(self, step, values, candidates.as_deref()));
        // A step draws the candidates of the squares that it marks.
        let mut candidates = candidates.clone();
        for (marking, candidates) in marking.iter().zip(&mut candidates) {
            marking.squares().for_each(|square| candidates[square.index()] = SymbolSet::EMPTY);
        }
        let placed = marking.as_ref().map(Marking::values_after);
        let (tints, marks) = self.drawing.items.split_at(self.tint_count);
        let underlay = self.underlay(placed.as_ref().unwrap_or(values));
        let mut drawing = Drawing { items: [tints, &underlay.items, marks].concat() };
        self.shade_area(&mut drawing, area);
        marking.iter().for_each(|marking| marking.draw_under(&mut drawing));
        let shown = marking.as_ref().map(Marking::values_under);
        drawing
            .items
            .extend(self.contents(names, givens, shown.as_ref().unwrap_or(values), candidates.as_deref()).items);
        marking.iter().for_each(|marking| marking.draw_over(&mut drawing, names));
        if *has_coordinates {
            self.write_coordinates(&mut drawing, labels);
        }
        drawing
    }

    fn write_coordinates(&self, drawing: &mut Drawing, Labels([of_row, of_column]): &Labels) {
        let (corner, colour) = (self.extent.corner, Colour::grey(105));
        let label = |phrase: &str, index: usize, at: Point, size: f32, room: f32| {
            let content = phrase.replace("{number}", &(index + 1).to_string());
            let size = size.min(room / Text::new(&content, at, 1.0).width());
            Text { colour, ..Text::centred(&content, at, size) }
        };
        for row in 0..self.layout.rows() {
            let size = if row < 9 { LABEL_SIZE } else { LABEL_SIZE * 0.9 };
            let text = label(of_row, row, point(corner.x - 0.05, row as f32 + 0.5), size, LABELS - 0.05);
            drawing.write(Text { anchor: Anchor::End, ..text });
        }
        for column in 0..self.layout.columns() {
            drawing.write(label(
                of_column,
                column,
                point(column as f32 + 0.5, corner.y - LABELS * 0.35),
                LABEL_SIZE,
                0.9,
            ));
        }
    }
}
