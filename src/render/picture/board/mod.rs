//! Draws a board: its marks once for each variant, and then what stands in its squares.

mod areas;
mod bulbs;
mod contents;
mod decorations;
mod free_space;
mod groups;
mod lines;
mod notes;
mod outside;
mod scene;
mod shapes;
mod signs;
mod sketch;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod values;

pub use notes::{Cell, Wash};
pub use scene::{Emphasis, Scene};

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use state::{BoardState, Labels};

use super::drawing::{Drawing, Item};
use super::plane::{Frame, Point};
use crate::layout::{Layout, Square};
use crate::marks::{Decoration, StyledMark, ValueLooks};
use crate::puzzle::Variant;
use shapes::centre;
use sketch::{FINE, Sketch};

/// All of a board that does not depend on its givens.
#[derive(Debug)]
pub struct Artwork {
    pub layout: Layout,
    looks: ValueLooks,
    is_in_colour: bool,
    pub drawing: Drawing,
    /// The place among its items of the fine lines between squares.
    pub grid: Range<usize>,
    /// How many of the drawing's first items are tints, which the fills of values cover.
    pub tint_count: usize,
    /// The middle of the box of each unknown that stands under the board.
    boxes: Vec<(Square, Point)>,
    pub extent: Frame,
    /// Sentences that explain signs which only this drawing uses, such as the letters on a split cage.
    pub legend: BTreeSet<&'static str>,
    /// The part of each square that marks leave for candidates.
    free_space: Vec<Frame>,
    /// Whether it has text that needs large squares.
    pub has_small_print: bool,
}

impl Artwork {
    /// A variant's board, which is drawn only once.
    pub fn of(variant: &Variant, is_in_colour: bool) -> Arc<Self> {
        let boards = variant.compiled(<[OnceLock<Arc<Self>>; 2]>::default);
        Arc::clone(boards[usize::from(is_in_colour)].get_or_init(|| {
            let mut marks = variant.looks().marks.clone();
            marks.iter_mut().for_each(|mark| mark.colour = mark.colour.filter(|_| is_in_colour));
            let mut drawings = variant.definition().drawings.clone();
            let paints = drawings.iter_mut().flat_map(|drawing| [&mut drawing.colour, &mut drawing.fill]).flatten();
            paints.filter(|_| !is_in_colour).for_each(|paint| paint.colour = paint.colour.without_hue());
            Arc::new(Self::new(variant.layout(), &marks, &drawings, variant.value_looks(), is_in_colour))
        }))
    }

    pub fn new(
        layout: &Layout,
        marks: &[StyledMark],
        drawings: &[Decoration],
        looks: &ValueLooks,
        is_in_colour: bool,
    ) -> Self {
        let mut sketch = Sketch::new(layout);
        areas::holes(&mut sketch);
        areas::shades(&mut sketch, marks);
        let tint_count = sketch.drawing.items.len();
        decorations::draw(&mut sketch, drawings, false);
        bulbs::tint(&mut sketch, marks);
        lines::broad(&mut sketch, marks);
        bulbs::draw(&mut sketch, marks);
        let under = sketch.drawing.items.len();
        sketch.drawing.stroke(shapes::inner_edges(layout), FINE);
        let grid = under..sketch.drawing.items.len();
        lines::fine(&mut sketch, marks);
        let cages = decorations::cages(&sketch, drawings);
        areas::outlines(&mut sketch, &[marks, &cages].concat());
        let first_outside = sketch.drawing.items.len();
        outside::draw(&mut sketch, marks);
        let outside = first_outside..sketch.drawing.items.len();
        for StyledMark { mark, colour, note, .. } in marks {
            mark.squares().iter().for_each(|&square| sketch.note(square, note.as_deref().unwrap_or(""), *colour));
        }
        sketch.write_notes();
        areas::borders(&mut sketch, marks);
        decorations::draw(&mut sketch, drawings, true);
        // A setter's number often had a white patch behind it, which must not cover the clue that was read from it.
        if drawings.iter().any(|drawing| drawing.is_over) {
            let numbers =
                Vec::from_iter(sketch.drawing.items.extract_if(outside, |item| matches!(item, Item::Text(_))));
            sketch.drawing.items.extend(numbers);
        }
        let first_sign = sketch.drawing.items.len();
        signs::draw(&mut sketch, marks);

        let free_space = free_space::find(&sketch, marks, first_sign);
        let Sketch { mut drawing, legend, .. } = sketch;
        let first = layout.squares().next().map(|square| centre(layout, square)).unwrap_or_default();
        let board = drawing.extent(Frame { corner: first, size: Point::default() });
        let boxes = groups::boxes(&mut drawing, layout, looks, board.end().y);
        let extent = drawing.extent(board).grown(0.06);
        let has_small_print = drawing.items.iter().any(|item| matches!(item, Item::Text(text) if text.size < 0.3));
        Self {
            layout: layout.clone(),
            looks: looks.clone(),
            is_in_colour,
            drawing,
            grid,
            tint_count,
            boxes,
            extent,
            legend,
            free_space,
            has_small_print,
        }
    }
}
