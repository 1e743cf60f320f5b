//! The board's geometry: which squares exist, where they are, and what they are called.

mod borders;
mod filling;
mod layer;
mod layers;
mod picture;
mod position;
mod square;

pub use borders::{JOINED, PARTED};
pub use filling::LAYER_SEPARATOR;
pub use layer::{Extent, Layer, REGION};
pub use picture::{picture, picture_rows};
pub use position::{Position, Rectangle, usual_box};
pub use square::{Square, SquareMask, SquareSet};

use crate::error::Error;
use crate::symbols::Symbols;
use crate::words;

/// The most rows, or columns, of a board.
pub const MAX_SIDE: usize = 100;

/// The most squares in one list of cells, repeats included.
pub const MAX_CELLS: usize = 10_000;

/// The squares of a board, its symbols, and any [layers](Layer).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    rows: usize,
    columns: usize,
    grids: Vec<Rectangle>,
    symbols: Symbols,
    positions: Vec<Position>,
    /// Row by row over the whole board, `None` for a hole.
    squares: Vec<Option<Square>>,
    layers: Vec<Layer>,
}

impl Layout {
    /// A board whose squares are the places inside some grid that `is_square` accepts.
    pub(crate) fn new(
        rows: usize,
        columns: usize,
        grids: Vec<Rectangle>,
        symbols: Symbols,
        is_square: impl Fn(Position) -> bool,
    ) -> Self {
        let exists = |&position: &Position| grids.iter().any(|grid| grid.contains(position)) && is_square(position);
        let positions: Vec<Position> = Rectangle::of_size(rows, columns).positions().filter(exists).collect();
        let mut squares = vec![None; rows * columns];
        for (index, position) in positions.iter().enumerate() {
            squares[position.row * columns + position.column] = Some(Square::new(index));
        }
        Self { rows, columns, grids, symbols, positions, squares, layers: Vec::new() }
    }

    /// The height of the board.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width of the board.
    pub fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn grids(&self) -> &[Rectangle] {
        &self.grids
    }

    /// How many squares there are.
    pub fn square_count(&self) -> usize {
        self.positions.len()
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Square> + ExactSizeIterator + Clone + use<> {
        (0..self.square_count()).map(Square::new)
    }

    /// Where a square is. A position displays as the square's name, such as `r1c4`.
    /// A square that only a larger layout has is off the board, and has no neighbours. An unknown of a layer is
    /// where the square under it is, and has a [name](Layout::name) of its own.
    pub fn position(&self, square: Square) -> Position {
        let position = self.positions.get(square.index()).copied();
        position.or_else(|| self.position_in_layer(square)).unwrap_or(Position::new(MAX_SIDE, MAX_SIDE))
    }

    /// The square at a position, unless that is a hole or off the board.
    pub fn square_at(&self, position: Position) -> Option<Square> {
        let on_board = position.row < self.rows && position.column < self.columns;
        on_board.then(|| self.squares[position.row * self.columns + position.column])?
    }

    /// The square so many rows down and columns to the right, in the same layer, if there is one.
    pub fn step(&self, square: Square, rows: isize, columns: isize) -> Option<Square> {
        let from = self.position(square);
        let to = Position::new(from.row.checked_add_signed(rows)?, from.column.checked_add_signed(columns)?);
        self.layer_of(square).map_or_else(|| self.square_at(to), |layer| self.layer_square_at(layer, to))
    }

    /// The squares that share an edge with this one, in reading order.
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(rows, columns)| self.step(square, rows, columns))
    }

    /// Whether these squares, in order, are all that this step meets from one edge to another.
    pub(crate) fn is_crossed_by(&self, squares: &[Square], (rows, columns): (isize, isize)) -> bool {
        let first = squares.first().copied().filter(|&first| self.step(first, -rows, -columns).is_none());
        let met = std::iter::successors(first, |&square| self.step(square, rows, columns));
        first.is_some() && met.eq(squares.iter().copied())
    }

    /// The first square in reading order of each piece of these that is joined by edges.
    pub(crate) fn piece_corners(&self, squares: &[Square]) -> Vec<Square> {
        let (mut left, mut corners) = (self.set_of(squares.iter().copied()), Vec::new());
        while let Some(first) = left.minimum().map(Square::new) {
            corners.push(first);
            let mut reached = vec![first];
            while let Some(square) = reached.pop() {
                if left.contains(square.index()) {
                    left.remove(square.index());
                    reached.extend(self.neighbours(square));
                }
            }
        }
        corners
    }

    /// Whether these squares are in several pieces.
    pub(crate) fn is_split(&self, squares: &[Square]) -> bool {
        self.piece_corners(squares).len() > 1
    }

    /// The squares of each row that has any.
    pub(crate) fn squares_by_row(&self) -> impl Iterator<Item = Vec<Square>> {
        let rows = self.squares.chunks(self.columns).map(|row| Vec::from_iter(row.iter().flatten().copied()));
        rows.filter(|row| !row.is_empty())
    }

    /// Each pair of squares that far apart, under sign changes and the swap of the two distances, once.
    pub(crate) fn pairs_apart(&self, rows: isize, columns: isize) -> Vec<[Square; 2]> {
        let turned = [(rows, columns), (columns, rows)];
        let mut moves: Vec<_> =
            turned.iter().flat_map(|&(down, right)| [(down.abs(), right.abs()), (down.abs(), -right.abs())]).collect();
        moves.sort_unstable();
        moves.dedup();
        let from = |first| moves.iter().filter_map(move |&(down, right)| Some([first, self.step(first, down, right)?]));
        self.squares().flat_map(from).filter(|[first, second]| first < second).collect()
    }

    /// The square with this name, such as `r1c4`, or `r1c4.shade` in a layer.
    pub fn square_named(&self, name: &str) -> Result<Square, Error> {
        match self.unknowns_named(name).transpose()?.as_deref() {
            Some(&[only]) => Ok(only),
            _ => self.plain_square_named(name),
        }
    }

    fn plain_square_named(&self, name: &str) -> Result<Square, Error> {
        let position = self.position_named(name)?;
        self.square_at(position).ok_or_else(|| Error::new(format!("`{name}` is a hole, not a square")))
    }

    /// The squares that one name stands for: `r1c4`, the rectangle `r1c1-r2c3` without its holes, or those in a layer.
    pub(crate) fn squares_named(&self, name: &str) -> Result<Vec<Square>, Error> {
        self.unknowns_named(name).unwrap_or_else(|| self.plain_squares_named(name))
    }

    fn plain_squares_named(&self, name: &str) -> Result<Vec<Square>, Error> {
        let Some((first, last)) = name.split_once('-') else {
            return Ok(vec![self.plain_square_named(name)?]);
        };
        let positions = self.position_named(first)?.towards(self.position_named(last)?);
        Ok(positions.filter_map(|position| self.square_at(position)).collect())
    }

    /// The squares that some strings of cells list, in order. An error comes with the word at fault.
    pub(crate) fn squares_listed<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<Square>, (Error, &'a str)> {
        let mut squares = Vec::new();
        let words = texts.into_iter().flat_map(|text| text.split(|next: char| next == ',' || next.is_whitespace()));
        for word in words.filter(|word| !word.is_empty()) {
            // Most words are one square of a board with no layers, which needs no list of its own.
            if self.layers.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                squares.push(self.plain_square_named(word).map_err(|error| (error, word))?);
            } else {
                squares.extend(self.squares_named(word).map_err(|error| (error, word))?);
            }
            if squares.len() > MAX_CELLS {
                return Err((Error::new(format!("this lists more than {MAX_CELLS} squares")), ""));
            }
        }
        Ok(squares)
    }

    fn position_named(&self, name: &str) -> Result<Position, Error> {
        let position: Position = name.parse()?;
        if position.row < self.rows && position.column < self.columns {
            return Ok(position);
        }
        let last = Position::new(self.rows - 1, self.columns - 1);
        Err(Error::new(format!("`{name}` is not on the {}×{} board", self.rows, self.columns))
            .with_help(format!("the board runs from r1c1 to {last}")))
    }

    /// "r1c1 r1c2", as the TOML format writes cells.
    pub(crate) fn cells_text(&self, squares: &[Square]) -> String {
        words::join(squares.iter().map(|&square| self.name(square)), " ")
    }

    /// "r1c1, r1c2 and r1c3".
    pub fn names(&self, squares: &[Square]) -> String {
        words::list(squares.iter().map(|&square| self.name(square)), "and")
    }

    /// These squares as a set.
    pub(crate) fn set_of(&self, squares: impl IntoIterator<Item = Square>) -> SquareSet {
        let mut set = SquareSet::with_capacity(self.named_count());
        set.extend(squares.into_iter().map(Square::index));
        set
    }
}
