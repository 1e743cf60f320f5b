//! A board on a screen, as layers of SVG.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::Serialize;

use super::notes::{self, Cell, Wash};
use super::shapes::contour;
use super::step::Marking;
use super::{Artwork, BoardState, Labels};
use crate::layout::Square;
use crate::logic::Step;
use crate::marks::Colour;
use crate::puzzle::Puzzle;
use crate::render::picture::drawing::{Drawing, Item, Pen, WHITE};
use crate::render::picture::plane::{Frame, point};
use crate::render::picture::svg;
use crate::render::picture::theme::Theme;

/// The side of a square.
const UNIT: f32 = 100.0;

/// A board as a screen shows it. A square is 100 units wide, and the board's top left corner is the origin.
///
/// ```
/// use anydoku::play::{Emphasis, Theme};
/// use anydoku::print::Diagram;
///
/// let puzzle: anydoku::Puzzle = "12.43..2.14.43.1".parse()?;
/// let square = puzzle.layout().square_named("r1c3")?;
/// let scene = Diagram::new(&puzzle).scene(Theme::Dark).with(&[square], Emphasis::Selected);
/// assert_eq!(scene.places[square.index()], Some([200.0, 0.0, 100.0, 100.0]));
/// assert!(scene.svg().starts_with("<svg"));
/// # Ok::<(), anydoku::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// The left, top, width and height of all that is drawn, as a `viewBox` has them.
    pub frame: [f32; 4],
    /// SVG elements, each layer over the one before. A move changes few of them, so only those need be drawn again.
    /// A puzzle's text in them is escaped.
    pub layers: Vec<String>,
    /// The frame of each square, and then of each unknown of the layers that has a box of its own.
    pub places: Vec<Option<[f32; 4]>>,
    #[serde(skip)]
    board: Arc<Artwork>,
    #[serde(skip)]
    theme: Theme,
}

/// Why some squares are outlined. Each has a line of its own, so that none rests on colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emphasis {
    /// They are chosen.
    Selected,
    /// Something is wrong there.
    Fault,
    /// They are worth a look.
    Noted,
}

/// For each theme, the parts of a variant's board that lie under the fills of values, and over them.
#[derive(Default)]
struct FixedLayers([OnceLock<[String; 2]>; 2]);

/// The text of each square as it was last drawn in play, with all that it depends on. A move changes few squares, and
/// writing the pencil marks of all the others again would take most of a frame.
#[derive(Default)]
struct LastWriting(Mutex<Vec<(Option<WritingKey>, String)>>);

/// A square's contents, whether it is filled with a dark colour, and the theme.
type WritingKey = (Cell, bool, Theme);

impl Scene {
    pub(crate) fn of_state(puzzle: &Puzzle, state: &BoardState, theme: Theme) -> Self {
        let board = Artwork::of(puzzle.variant(), true);
        let names = board.symbol_names(|_| true);
        let mut drawing = board.draw(&names, &Labels::default(), state);
        // As in a game, a value that is not given has a colour of its own.
        let widest = Artwork::widest(&names);
        let entry = |square: Square| Some(board.value_text(&names, widest, square, state.values[square.index()]?));
        let entries: Vec<Item> = board.layout.squares().filter_map(entry).map(Item::Text).collect();
        for item in drawing.items.iter_mut().filter(|item| entries.contains(item)) {
            if let Item::Text(text) = item {
                text.colour = notes::ENTRY;
            }
        }
        let layers = vec![written(&[paper(&board).items, drawing.items].concat(), theme)];
        Self::new(board.extent_of(state), layers, board, theme)
    }

    /// A game, with any step that a hint shows. `cells` has one for each square, and then for each unknown of the layers.
    pub(crate) fn in_play(puzzle: &Puzzle, cells: &[Cell], step: Option<&Step>, theme: Theme) -> Self {
        let (variant, board) = (puzzle.variant(), Artwork::of(puzzle.variant(), true));
        let values: Vec<_> = cells.iter().map(|cell| cell.contents.value).collect();
        let marks: Vec<_> = cells.iter().map(|cell| cell.contents.centre).collect();
        let marking = step.map(|step| Marking::new(&board, step, &values, Some(&marks)));
        let marked = board.layout.set_of(marking.iter().flat_map(Marking::squares));
        let shown = marking.as_ref().map_or_else(|| values.clone(), Marking::values_under);

        let fixed = variant.compiled(FixedLayers::default);
        let [under, over] = fixed.0[theme as usize].get_or_init(|| {
            let (tints, rest) = board.drawing.items.split_at(board.tint_count);
            [written(&[&paper(&board).items, tints].concat(), theme), written(rest, theme)]
        });
        let (mut washes, mut overlay) = (notes::washes(&board, cells), notes::lines(&board, cells));
        board.overlay(&mut overlay, &shown, puzzle.givens());
        board.flag_givens(&mut overlay, &shown, puzzle.givens());
        if let Some(marking) = &marking {
            marking.draw_under(&mut washes);
            marking.draw_over(&mut overlay, &board.symbol_names(|_| true));
        }
        // A step draws the squares that it marks.
        let unmarked = board.layout.squares().zip(cells).filter(|(square, _)| !marked.contains(square.index()));
        let stresses = notes::stresses(&board, unmarked);
        let changing = [notes::fog(&board, &variant.looks().marks, cells), washes, overlay, stresses];
        let mut layers = vec![under.clone(), written(&board.underlay(&shown).items, theme), over.clone()];
        layers.extend(changing.map(|drawing| written(&drawing.items, theme)));

        let last = variant.compiled(LastWriting::default);
        let mut last = last.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.resize(board.layout.square_count(), Default::default());
        for (square, (drawn, text)) in board.layout.squares().zip(last.iter_mut()) {
            let (cell, is_solid) = (cells[square.index()], board.is_solid(&values, square));
            // Of all that the cursor changes, the text shows only a fault.
            let cell = Cell { wash: cell.wash.filter(|&wash| wash == Wash::Fault), stressed: None, ..cell };
            let wanted = (!marked.contains(square.index())).then_some((cell, is_solid, theme));
            if *drawn != wanted {
                let write = |_| written(&notes::writing(&board, square, &cell, is_solid).items, theme);
                (*drawn, *text) = (wanted, wanted.map(write).unwrap_or_default());
            }
            layers.push(text.clone());
        }
        Self::new(board.extent, layers, Arc::clone(&board), theme)
    }

    fn new(extent: Frame, layers: Vec<String>, board: Arc<Artwork>, theme: Theme) -> Self {
        let places = board.layout.answer().map(|square| board.place(square).map(scaled)).collect();
        Self { frame: scaled(extent), layers, places, board, theme }
    }

    /// It with an outline round some squares, as one more layer. An unknown of a layer is outlined where it stands.
    #[must_use]
    pub fn with(mut self, squares: &[Square], emphasis: Emphasis) -> Self {
        let (board, layout) = (&self.board, &self.board.layout);
        let pen = match emphasis {
            Emphasis::Selected => Pen::sharp(0.075, notes::SELECTION),
            Emphasis::Fault => Pen::sharp(0.06, notes::FAULT).dashed(0.2, 0.08),
            Emphasis::Noted => Pen::round(0.075, Colour::hex(0xc27400)).dashed(0.001, 0.14),
        };
        let squares = squares.iter().copied().filter(|square| square.index() < layout.answer_count());
        let (apart, on_board): (Vec<_>, Vec<_>) =
            squares.partition(|&square| board.boxes.iter().any(|&(unknown, _)| unknown == square));
        let mut under: Vec<Square> = on_board.into_iter().flat_map(|square| layout.squares_under(square)).collect();
        under.sort_unstable();
        under.dedup();
        let mut steps = contour(layout, &under, 0.045);
        steps.extend(apart.into_iter().filter_map(|square| board.place(square)).flat_map(Frame::outline));
        let mut drawing = Drawing::default();
        drawing.stroke(steps, pen);
        self.push(&drawing);
        self
    }

    /// It with a mist over the squares that a puzzle's fog covers at the start, so that a setter sees what lies there.
    #[must_use]
    pub fn with_mist(mut self, puzzle: &Puzzle) -> Self {
        let covered = puzzle.variant().fog().into_iter().flat_map(|fog| fog.cover.ones()).map(Square::new);
        self.push(&notes::mist(&self.board, covered));
        self
    }

    /// As one picture, with nothing behind the board.
    pub fn svg(&self) -> String {
        let ([left, top, width, height], layers) = (self.frame, self.layers.concat());
        let start = format!("xmlns=\"http://www.w3.org/2000/svg\" font-family=\"{}\"", svg::FONTS);
        format!("<svg {start} viewBox=\"{left} {top} {width} {height}\">{layers}</svg>")
    }

    fn push(&mut self, drawing: &Drawing) {
        self.layers.push(written(&drawing.items, self.theme));
    }
}

fn paper(board: &Artwork) -> Drawing {
    let mut paper = Drawing::default();
    paper.fill(contour(&board.layout, &Vec::from_iter(board.layout.squares()), 0.0), WHITE);
    paper
}

fn scaled(Frame { corner, size }: Frame) -> [f32; 4] {
    [corner.x, corner.y, size.x, size.y].map(|length| (length * UNIT).round())
}

fn written(items: &[Item], theme: Theme) -> String {
    let mut placed = Drawing::default();
    placed.place(&theme.recoloured(items), point(0.0, 0.0), UNIT);
    svg::elements(&placed.items)
}
