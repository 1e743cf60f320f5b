//! The one-line killers and jigsaws of the forums, which Interactive Sudoku Solver also takes.

use itertools::Itertools;

use super::draft::Draft;
use crate::error::Error;
use crate::formats::factory::{Factory, Imported};
use crate::layout::Position;

/// Each sign that points at another square of the same cage, with its step down and to the right.
const POINTERS: &[(u8, [isize; 2])] = &[
    (b'<', [0, -1]),
    (b'>', [0, 1]),
    (b'^', [-1, 0]),
    (b'v', [1, 0]),
    (b'`', [-1, -1]),
    (b'\'', [-1, 1]),
    (b',', [1, -1]),
    (b'.', [1, 1]),
];

pub fn is_one(line: &str) -> bool {
    is_long_killer(line) || is_short_killer(line) || jigsaw_halves(line).is_some()
}

pub fn read(line: &str, factory: &Factory) -> Result<Imported, Error> {
    if let Some((givens, map)) = jigsaw_halves(line) {
        return jigsaw(givens, map)?.finish(factory);
    }
    let mut draft = Draft::new(9, 9)?;
    draft.add_boxes("boxes", [3, 3])?;
    let has_diagonals = line.starts_with("3x3:d");
    draft.add_diagonals(has_diagonals, has_diagonals)?;
    let cages = if is_long_killer(line) { long_killer(line) } else { short_killer(line.as_bytes()) };
    let cages = cages.ok_or_else(|| Error::new("this killer does not give a cage for each of 81 squares"))?;
    // A sum of 0 is for squares in no cage.
    draft.add_cages(cages.into_iter().map(|(cage, sum)| (sum > 0).then_some((cage, sum))))?;
    draft.finish(factory)
}

fn is_long_killer(line: &str) -> bool {
    line.starts_with("3x3::k:") || line.starts_with("3x3:d:k:")
}

/// A number for each square: 256 times its cage's sum, and the cage's number.
fn long_killer(line: &str) -> Option<Vec<(usize, i64)>> {
    let cage = |field: &str| field.parse().ok().map(|code: u16| (usize::from(code % 256), i64::from(code / 256)));
    line.split_terminator(':').skip(3).take(82).map(cage).collect::<Option<Vec<_>>>().filter(|cages| cages.len() == 81)
}

fn is_short_killer(line: &str) -> bool {
    line.len() == 81 && line.bytes().filter(|byte| b"<^`".contains(byte)).count() > 9 && line.as_bytes()[0] != b'<'
}

/// A cage's sum on one of its squares, as a digit or a letter, and on each other a pointer towards it.
fn short_killer(signs: &[u8]) -> Option<Vec<(usize, i64)>> {
    let cage = |mut index: usize| {
        for _ in 0..signs.len() {
            let Some((_, [down, right])) = POINTERS.iter().find(|(sign, _)| *sign == signs[index]) else {
                let sign = char::from(signs[index]);
                return Some((index, i64::from(sign.to_digit(36)? + if sign.is_lowercase() { 26 } else { 0 })));
            };
            index = index.checked_add_signed(9 * down + right).filter(|&next| next < signs.len())?;
        }
        None
    };
    (0..signs.len()).map(cage).collect()
}

/// The givens, then a map of regions. A solution in place of the map would have no square like its neighbour.
fn jigsaw_halves(line: &str) -> Option<(&str, &str)> {
    let side = (line.len() / 2).isqrt();
    if !(4..=26).contains(&side) || !line.is_ascii() {
        return None;
    }
    let (givens, map) = line.split_at(side * side);
    let map = Some(map.trim_start_matches([' ', '\t', ',', ';'])).filter(|map| map.len() == givens.len())?;
    let sizes = map.bytes().counts();
    let pairs = map.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
    (sizes.values().all(|&size| size == side) && pairs > side).then_some((givens, map))
}

fn jigsaw(givens: &str, map: &str) -> Result<Draft, Error> {
    let side = givens.len().isqrt();
    let mut draft = Draft::new(side, side)?;
    draft.add_regions(&map.bytes().map(|name| Some(usize::from(name))).collect::<Vec<_>>())?;
    // Past nine values, they are letters from `A`.
    let offset = if side > 9 && !givens.contains(|given| matches!(given, '1'..='9')) { 9 } else { 0 };
    for (index, given) in givens.char_indices().filter(|(_, given)| !matches!(given, '.' | '0')) {
        let value =
            given.to_digit(36).ok_or_else(|| Error::new(format!("`{given}` is neither a symbol nor a blank")))?;
        draft.give(Position::new(index / side, index % side), &[i64::from(value) - offset])?;
    }
    Ok(draft)
}
