//! What a game adds to a board: entries, pencil marks, colours, pen lines, fog, and the signs of the helps.

use super::groups::BOX;
use super::shapes::{centre, contour};
use super::sketch::{FINE, Sketch, ink};
use super::{Artwork, areas};
use crate::board::{self, Contents, PEN_LINES, PEN_SIDES};
use crate::layout::Square;
use crate::marks::{Colour, StyledMark};
use crate::render::picture::drawing::{Drawing, Pen, Text, WHITE};
use crate::render::picture::font::{self, Weight};
use crate::render::picture::plane::{Frame, Point, point, polygon, polyline};
use crate::symbols::{Symbol, SymbolSet};

pub const SELECTION: Colour = Colour::hex(0x2f6fe4);
pub const FAULT: Colour = Colour::hex(0xd02424);
pub const ENTRY: Colour = Colour::hex(0x1d58cc);
const FOG: Colour = Colour::hex(0xaab0ba);
const FAINT: Colour = Colour::grey(110);
const PEN: Pen = Pen::round(0.09, Colour::hex(0x12915f));
/// How far the patch behind a pencil mark reaches beyond it.
const PATCH: f32 = 0.035;
/// In the order of [`board::Colour::ALL`].
const TINTS: [u32; 8] = [0xf0484d, 0xff9324, 0xf7d51d, 0x3fc059, 0x2fd0e0, 0x4a7df5, 0xb45cf0, 0x969696];
/// The places of corner marks, in the order that they are taken.
const CORNERS: [(f32, f32); 8] =
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (0.5, 0.0), (0.5, 1.0), (0.0, 0.5), (1.0, 0.5)];

/// A square, or an unknown of a layer, in play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub contents: Contents,
    pub is_given: bool,
    pub is_fogged: bool,
    pub wash: Option<Wash>,
    /// What says the same as its wash, to those who cannot tell the colour.
    pub sign: Option<char>,
    /// A value that a help suggests.
    pub suggestion: Option<Symbol>,
    /// The mark to stress.
    pub stressed: Option<Symbol>,
}

/// The tint of a help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wash {
    Unit,
    Equal,
    Selected,
    Hint,
    Fault,
    Coloured(board::Colour),
}

impl Artwork {
    /// Where a square is, or an unknown that has a box of its own.
    pub fn place(&self, square: Square) -> Option<Frame> {
        let boxed = || self.boxes.iter().find(|(unknown, _)| *unknown == square).map(|&(_, middle)| (middle, BOX));
        let on_board = self.layout.layer_of(square).is_none().then(|| (centre(&self.layout, square), 1.0));
        on_board.or_else(boxed).map(|(middle, side)| Frame { corner: middle, size: Point::default() }.grown(side / 2.0))
    }
}

fn tint(colour: board::Colour) -> Colour {
    Colour::hex(TINTS[colour.index()])
}

/// It hides the clues, but not the grid.
pub fn fog(board: &Artwork, marks: &[StyledMark], cells: &[Cell]) -> Drawing {
    let (layout, mut sketch) = (&board.layout, Sketch::new(&board.layout));
    let fogged = layout.squares().filter(|square| cells[square.index()].is_fogged);
    let steps: Vec<_> = fogged.flat_map(|square| contour(layout, &[square], 0.0)).collect();
    if !steps.is_empty() {
        sketch.drawing.paint(steps, Some(FOG), Some(FINE));
        areas::borders(&mut sketch, marks);
    }
    sketch.drawing
}

pub fn mist(board: &Artwork, squares: impl Iterator<Item = Square>) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.wash(squares.filter_map(|square| board.place(square)).flat_map(Frame::outline).collect(), FOG, 110);
    drawing
}

/// The player's colours, side by side in a square, and over them the tints of the helps.
pub fn washes(board: &Artwork, cells: &[Cell]) -> Drawing {
    let mut drawing = Drawing::default();
    for (square, cell) in board.layout.answer().zip(cells) {
        let Some(frame) = board.place(square) else { continue };
        let (colours, corner) = (cell.contents.colours.iter(), frame.corner);
        let width = 1.0 / colours.clone().count().max(1) as f32;
        for (rank, colour) in colours.enumerate() {
            let [left, right] = [rank, rank + 1].map(|edge| edge as f32 * width);
            let stripe = [point(left, 0.0), point(right, 0.0), point(right, 1.0), point(left, 1.0)];
            drawing.wash(polygon(stripe.map(|at| corner + at)), tint(colour), 105);
        }
        let (colour, opacity) = match cell.wash {
            None => continue,
            Some(Wash::Unit) => (Colour::hex(0x6482b4), 24),
            Some(Wash::Equal) => (SELECTION, 58),
            Some(Wash::Selected) => (SELECTION, 30),
            Some(Wash::Hint) => (Colour::hex(0xe8a400), 64),
            Some(Wash::Fault) => (FAULT, 44),
            Some(Wash::Coloured(colour)) => (tint(colour), 60),
        };
        drawing.wash(frame.outline(), colour, opacity);
    }
    drawing
}

pub fn lines(board: &Artwork, cells: &[Cell]) -> Drawing {
    let mut steps = Vec::new();
    for (square, cell) in board.layout.squares().zip(cells) {
        let middle = centre(&board.layout, square);
        for (bit, &(down, right)) in PEN_LINES.iter().chain(&PEN_SIDES).enumerate() {
            let way = point(right as f32, down as f32);
            let ends = match bit < PEN_LINES.len() {
                true => [middle, middle + way],
                false => [-0.5, 0.5].map(|along| middle + way * 0.5 + way.turned() * along),
            };
            if cell.contents.lines >> bit & 1 == 1 {
                steps.extend(polyline(ends));
            }
        }
    }
    let mut drawing = Drawing::default();
    drawing.stroke(steps, PEN);
    drawing
}

/// All the text of one square, which is white if the square `is_solid`.
pub fn writing(board: &Artwork, square: Square, cell: &Cell, is_solid: bool) -> Drawing {
    let (middle, contents, mut drawing) = (centre(&board.layout, square), cell.contents, Drawing::default());
    let large = |symbol, size| {
        let text = &board.looks.board.of(symbol).text;
        Text::centred(text, middle + point(0.0, 0.01), font::fitted(text, size, 0.72))
    };
    if let Some(value) = contents.value {
        let colour = match () {
            () if is_solid => WHITE,
            () if cell.is_given => ink(board.looks.board.of(value).colour),
            () if cell.wash == Some(Wash::Fault) => FAULT,
            () => ENTRY,
        };
        let weight = if cell.is_given { Weight::Bold } else { Weight::Regular };
        drawing.write(Text { colour, weight, ..large(value, 0.64) });
    } else if let Some(suggestion) = cell.suggestion {
        drawing.write(Text { colour: FAINT, ..large(suggestion, 0.45) });
    } else {
        pencil(&mut drawing, board, square, contents, if is_solid { WHITE } else { ENTRY });
    }
    let colour = if cell.wash == Some(Wash::Fault) { FAULT } else { Colour::grey(70) };
    let small = |text: &str, at, size| Text { colour, weight: Weight::Bold, ..Text::centred(text, middle + at, size) };
    // A long row of centre marks takes the sign's usual place.
    let is_crowded = contents.value.is_none() && contents.centre.len() > 2;
    let (at, size) = if is_crowded { (point(0.38, -0.37), 0.22) } else { (point(-0.34, 0.0), 0.28) };
    drawing.write(small(&String::from_iter(cell.sign), at, size));
    let letters: String = contents.colours.iter().map(board::Colour::letter).collect();
    drawing.write(small(&letters, point(0.0, 0.38), 0.15));
    drawing
}

fn pencil(drawing: &mut Drawing, board: &Artwork, square: Square, contents: Contents, colour: Colour) {
    for (symbol, text) in pencil_marks(board, square, contents) {
        if let Some(patch) = contents.mark_colours.get(symbol) {
            drawing.wash(text.frame().grown(PATCH).outline(), tint(patch), 70);
        }
        drawing.write(Text { colour, ..text });
    }
}

/// A patch behind each stressed mark. They are kept apart from the marks, since they change whenever the cursor moves.
pub fn stresses<'a>(board: &Artwork, cells: impl Iterator<Item = (Square, &'a Cell)>) -> Drawing {
    let (mut steps, mut drawing) = (Vec::new(), Drawing::default());
    for (square, cell) in cells.filter(|(_, cell)| cell.contents.value.is_none() && cell.suggestion.is_none()) {
        let Some(stressed) = cell.stressed.filter(|&symbol| cell.contents.marks().contains(symbol)) else { continue };
        let marks = pencil_marks(board, square, cell.contents).into_iter().filter(|&(symbol, _)| symbol == stressed);
        steps.extend(marks.flat_map(|(_, text)| text.frame().grown(PATCH).outline()));
    }
    if !steps.is_empty() {
        drawing.wash(steps, SELECTION, 90);
    }
    drawing
}

fn pencil_marks(board: &Artwork, square: Square, contents: Contents) -> Vec<(Symbol, Text)> {
    let (symbols, area, mut texts) = (board.layout.symbols(), board.free_space[square.index()], Vec::new());
    let mut mark = |symbol, at, size| texts.push((symbol, Text::centred(symbols.name(symbol), at, size)));
    // Corner marks beyond the eighth have no place, and join those in the middle.
    let crowded: SymbolSet = contents.corner.iter().skip(CORNERS.len()).collect();
    let inner = area.grown(-0.125);
    for (symbol, (across, down)) in contents.corner.iter().zip(CORNERS) {
        mark(symbol, inner.corner + point(inner.size.x * across, inner.size.y * down), 0.25);
    }
    let marks: Vec<Symbol> = (contents.centre | crowded).iter().collect();
    let gap = if symbols.separator().is_empty() { 0.02 } else { 0.3 };
    let width = |symbol: &Symbol| font::width(symbols.name(*symbol), Weight::Regular) + gap;
    let count = if marks.len() <= 5 { 1 } else { (marks.len() / 2).isqrt().max(2) };
    let rows: Vec<&[Symbol]> = marks.chunks(marks.len().div_ceil(count).max(1)).collect();
    let widths: Vec<f32> = rows.iter().map(|row| row.iter().map(width).sum()).collect();
    let (mut middle, mut height) = (centre(&board.layout, square) + point(0.0, 0.02), 0.8 / count as f32);
    // They must fit between the rows of corner marks, and the sums of cages push the upper row down.
    if !contents.corner.is_empty() {
        middle.y = inner.corner.y + inner.size.y / 2.0;
        height = ((inner.size.y - 0.13) / count as f32).max(0.17).min(height);
    }
    let size = (0.76 / widths.iter().copied().fold(0.1, f32::max)).min(height).min(0.29);
    for (rank, (row, whole)) in rows.iter().zip(widths).enumerate() {
        let down = (rank as f32 - (rows.len() - 1) as f32 / 2.0) * size * 0.98;
        let mut at = middle + point(-whole * size / 2.0, down);
        for symbol in *row {
            mark(*symbol, at + point(width(symbol) * size / 2.0, 0.0), size);
            at = at + point(width(symbol) * size, 0.0);
        }
    }
    texts
}
