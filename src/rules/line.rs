//! What the rules of lines share.

use super::{Kind, Setting};
use crate::layout::Square;
use crate::marks::{Mark, Shape, Stroke};

pub const CELLS: Setting =
    Setting::required("cells", Kind::Cells, "the line, in order; a loop ends with its first square");

/// A line without the repeated square that makes it a loop.
pub fn without_closing(squares: &[Square]) -> &[Square] {
    match squares {
        [first, .., last] if first == last => &squares[..squares.len() - 1],
        _ => squares,
    }
}

/// A line's two ends, and the squares between them.
pub fn parts(squares: &[Square]) -> ([Square; 2], &[Square]) {
    let last = squares.len() - 1;
    ([squares[0], squares[last]], squares.get(1..last).unwrap_or_default())
}

/// Each two squares that are `distance` places apart.
pub fn apart(squares: &[Square], distance: usize) -> impl Iterator<Item = [Square; 2]> + '_ {
    squares.iter().zip(squares.iter().skip(distance)).map(|(&earlier, &later)| [earlier, later])
}

pub fn path(squares: &[Square], stroke: Stroke, tag: &str) -> Mark {
    Mark::Path { squares: squares.to_vec(), stroke, tag: tag.to_owned() }
}

/// A fine line with a shape at each end.
pub fn with_ends(squares: &[Square], shape: Shape, tag: &str) -> Vec<Mark> {
    let [first, last] = parts(squares).0.map(|end| Mark::Bulb { squares: vec![end], shape });
    vec![path(squares, Stroke::Thin, tag), first, last]
}

/// Whether the last value differs from those before it.
pub fn last_is_new(values: &[i64]) -> bool {
    values.split_last().is_none_or(|(last, earlier)| !earlier.contains(last))
}
