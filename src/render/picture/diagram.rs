//! A position as a picture, with a step on it.

use super::board::{Artwork, BoardState, Labels, Scene};
use super::drawing::{Drawing, WHITE};
use super::plane::{Frame, Point};
use super::svg;
use super::theme::Theme;
use crate::board::Board;
use crate::layout::Square;
use crate::logic::{Ending, Explanation, Step, Technique};
use crate::puzzle::Puzzle;
use crate::render::shading::{Shading, under};
use crate::symbols::{Symbol, SymbolSet};
use crate::words::printable_line;

/// The side of a square in the SVG.
const UNIT: f32 = 100.0;
/// As many as a solver would pencil in.
const FEW_CANDIDATES: usize = 4;

/// A board at one moment, with a step on it: its units and clues shaded, its candidates ringed and struck, its links
/// as arrows, and for a hidden single the lines from the symbols that block the other squares.
///
/// It needs no font, so a program that draws only these does not carry the code that [`Booklet`](super::Booklet) needs.
///
/// ```
/// use anydoku::print::Diagram;
///
/// let puzzle: anydoku::Puzzle = "1.........4..4..".parse()?;
/// let path = puzzle.explain(&Default::default())?;
/// let pictures: Vec<String> = Diagram::of_path(&puzzle, &path).map(|diagram| diagram.svg()).collect();
/// assert_eq!(pictures.len(), path.steps.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    puzzle: Puzzle,
    pub(super) state: BoardState,
    is_in_colour: bool,
}

impl Diagram {
    /// The puzzle with its givens alone.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), state: BoardState::of_givens(puzzle.givens()), is_in_colour: true }
    }

    /// A picture of each step of a path, on the position before it, with the rows and columns named.
    /// Candidates are shown where the step needs them.
    pub fn of_path<'a>(puzzle: &'a Puzzle, path: &'a Explanation) -> impl Iterator<Item = Self> + 'a {
        let (mut values, mut candidates) = (path.first_values(puzzle), path.start.clone());
        path.steps.iter().map(move |step| {
            let diagram = Self::new(puzzle).with_values(&values).with_coordinates();
            let diagram = diagram.with_candidates_for(step, &candidates).with_step(step);
            step.apply(&mut candidates);
            for placed in step.placed() {
                values.get_mut(placed.square.index()).into_iter().for_each(|value| *value = Some(placed.symbol));
            }
            diagram
        })
    }

    /// With these values beside the givens. The list may stop short.
    #[must_use]
    pub fn with_values(mut self, values: &[Option<Symbol>]) -> Self {
        let layout = self.puzzle.layout();
        for (square, value) in layout.answer().zip(values) {
            let value = value.filter(|&symbol| layout.symbols_of(square).all().contains(symbol));
            self.state.values[square.index()] = self.state.givens[square.index()].or(value);
        }
        self
    }

    /// With these candidates in its empty squares. The list may stop short. A lone candidate is never drawn as a value.
    #[must_use]
    pub fn with_candidates(mut self, candidates: &[SymbolSet]) -> Self {
        let layout = self.puzzle.layout();
        let set = |square: Square| candidates.get(square.index()).map(|&set| set & layout.symbols_of(square).all());
        self.state.candidates = Some(layout.answer().map(|square| set(square).unwrap_or_default()).collect());
        self
    }

    /// With some squares shaded, such as the [area](Step::area) that a hint points at first.
    #[must_use]
    pub fn with_area(mut self, squares: &[Square]) -> Self {
        self.state.area = squares.to_vec();
        self
    }

    /// With a step that can be taken in this position.
    #[must_use]
    pub fn with_step(mut self, step: &Step) -> Self {
        self.state.step = Some(Box::new(step.clone()));
        self
    }

    /// With its rows and columns named, as steps name them.
    #[must_use]
    pub fn with_coordinates(mut self) -> Self {
        self.state.has_coordinates = true;
        self
    }

    /// In black, white and grey alone.
    #[must_use]
    pub fn in_greyscale(self) -> Self {
        Self { is_in_colour: false, ..self }
    }

    /// As an `<svg>` element that takes the size that it is given. A square is 100 units wide, and the board's top left
    /// corner is the origin.
    pub fn svg(&self) -> String {
        let board = Artwork::of(self.puzzle.variant(), self.is_in_colour);
        let (extent, mut drawing) = (board.extent_of(&self.state), Drawing::default());
        let frame = Frame { corner: extent.corner * UNIT, size: extent.size * UNIT };
        drawing.fill(frame.outline(), WHITE);
        drawing.place(
            &board.draw(&board.symbol_names(|_| true), &Labels::default(), &self.state).items,
            Point::default(),
            UNIT,
        );
        let title = self.state.step.as_ref().map(|step| &*step.title).or(self.puzzle.name()).unwrap_or("Puzzle");
        svg::picture(&printable_line(title), frame, &drawing.items)
    }

    /// As a screen shows it, in colour.
    pub fn scene(&self, theme: Theme) -> Scene {
        Scene::of_state(&self.puzzle, &self.state, theme)
    }

    /// Leaves out the candidates that would only crowd the step: all of them if it rests on placed symbols alone, and
    /// else those of other squares that still have many.
    fn with_candidates_for(self, step: &Step, candidates: &[SymbolSet]) -> Self {
        if self.rests_on_values(step) {
            return self;
        }
        let (layout, Shading { units, focus }) = (self.puzzle.layout(), Shading::of(step, self.puzzle.layout()));
        let marked = step.remove.iter().chain(&step.pattern).map(|each| each.square);
        let used = layout.set_of(
            [units.concat(), focus, under(layout, &step.squares), under(layout, &Vec::from_iter(marked))].concat(),
        );
        let few = FEW_CANDIDATES.min(layout.symbols().count().saturating_sub(1));
        let is_told = |(square, set): (Square, &SymbolSet)| set.len() <= few || used.contains(square.index());
        let sets = self.puzzle.layout().squares().zip(candidates);
        let sets = Vec::from_iter(sets.map(|each| if is_told(each) { *each.1 } else { SymbolSet::EMPTY }));
        self.with_candidates(&sets)
    }

    fn rests_on_values(&self, step: &Step) -> bool {
        let Some(placed) = step.place.filter(|_| step.technique.family() == Technique::NakedSingle.family()) else {
            return false;
        };
        if step.technique == Technique::NakedSingle {
            let blocked: SymbolSet = step.blockers.iter().map(|blocker| blocker.placed.symbol).collect();
            return blocked.len() + 1 == self.puzzle.layout().symbols().count();
        }
        let is_filled = |square: &Square| self.state.values.get(square.index()).is_some_and(Option::is_some);
        let is_blocked = |square: &Square| step.blockers.iter().any(|blocker| blocker.blocked == *square);
        step.squares.iter().all(|square| *square == placed.square || is_filled(square) || is_blocked(square))
    }
}

impl Explanation {
    /// The values before the first step: the givens, and the lone pencil marks that the path took for values.
    pub(crate) fn first_values(&self, puzzle: &Puzzle) -> Vec<Option<Symbol>> {
        let mut values = Vec::from_iter(self.start.iter().map(|set| set.single()));
        values.resize(puzzle.givens().len(), None);
        for placed in self.steps.iter().flat_map(Step::placed) {
            values.get_mut(placed.square.index()).into_iter().for_each(|value| *value = None);
        }
        // Where the path stalls, a square that the givens leave with one candidate may not have been filled.
        if self.ending != Ending::Solved {
            let board = Board::new(puzzle.clone());
            let lone = values.iter_mut().zip(board.candidates()).filter(|(_, set)| set.len() == 1);
            lone.for_each(|(value, _)| *value = None);
        }
        values.iter().zip(puzzle.givens()).map(|(value, given)| given.or(*value)).collect()
    }
}
