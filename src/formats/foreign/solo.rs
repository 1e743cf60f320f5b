//! Game IDs of Solo, in Simon Tatham's Portable Puzzle Collection.

use petgraph::unionfind::UnionFind;

use super::draft::Draft;
use crate::error::Error;
use crate::formats::factory::{Factory, Imported};

/// The number that some text starts with, and the rest.
fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.find(|character: char| !character.is_ascii_digit()).unwrap_or(text.len()));
    Some((digits.parse::<u16>().ok()?.into(), rest))
}

pub fn is_id(line: &str) -> bool {
    let Some((parameters, rest)) = line.split_once([':', '#']) else { return false };
    let is_sized = number(parameters).is_some_and(|(_, rest)| rest.starts_with(['x', 'j', 'X', 'J']));
    let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_,".contains(&byte));
    is_sized
        && parameters.len() < 20
        && is_word(parameters)
        && !rest.is_empty()
        && is_word(rest.trim_end_matches([',', ';', '\t']))
}

pub fn read(id: &str, factory: &Factory) -> Result<Imported, Error> {
    let id = id.trim_end_matches([',', ';', '\t']).to_ascii_lowercase();
    let Some((parameters, description)) = id.split_once(':') else {
        let error = Error::new("this is not a Solo game ID, though it may be a random seed, which holds no puzzle");
        return Err(error.with_help("in Solo, copy the ID from Game, Specific: it has a `:`"));
    };
    let unsized_id = || Error::new(format!("`{parameters}` gives no size, as `3x3` or `9j` would"));
    let (height, rest) = number(parameters).ok_or_else(unsized_id)?;
    let (width, flags) =
        rest.strip_prefix('x').and_then(number).map_or((None, rest), |(width, flags)| (Some(width), flags));
    let is_jigsaw = flags.contains('j') || width == Some(1);
    let side = height * width.unwrap_or(if is_jigsaw { 1 } else { height });
    let mut draft = Draft::new(side, side)?;

    let mut parts = description.split(',');
    let mut part = |name: &str| parts.next().ok_or_else(|| Error::new(format!("this Solo game ID lacks its {name}")));
    for (position, value) in draft.board.positions().zip(numbers(part("givens")?, side, "givens")?) {
        if value > 0 {
            draft.give(position, &[value])?;
        }
    }
    if is_jigsaw {
        let regions = blocks(part("regions")?, side, "regions")?;
        draft.add_regions(&regions.into_iter().map(Some).collect::<Vec<_>>())?;
    } else {
        draft.add_boxes("boxes", [height, side / height])?;
    }
    draft.add_diagonals(flags.contains('x'), flags.contains('x'))?;
    if flags.contains('k') {
        let (labels, sums) = (blocks(part("cages")?, side, "cages")?, numbers(part("sums")?, side, "sums")?);
        draft.add_cages(labels.into_iter().zip(sums).map(Some))?;
    }
    match parts.next() {
        Some(_) => Err(Error::new(format!("this Solo game ID has more parts than `{parameters}` calls for"))),
        None => draft.finish(factory),
    }
}

fn damaged(name: &str, side: usize) -> Error {
    Error::new(format!("the {name} of this Solo game ID are damaged, or do not fill a {side}×{side} grid"))
}

/// A number for each square, 0 where a letter skips it.
fn numbers(mut text: &str, side: usize, name: &str) -> Result<Vec<i64>, Error> {
    let mut numbers = Vec::new();
    while let Some(first) = text.bytes().next().filter(|_| numbers.len() <= side * side) {
        match first {
            b'_' => text = &text[1..],
            b'a'..=b'z' => {
                numbers.extend((b'a'..=first).map(|_| 0));
                text = &text[1..];
            }
            _ => {
                let (value, rest) = number(text).ok_or_else(|| damaged(name, side))?;
                numbers.push(value as i64);
                text = rest;
            }
        }
    }
    if numbers.len() == side * side { Ok(numbers) } else { Err(damaged(name, side)) }
}

/// A label for each square, the same for those that no wall parts.
fn blocks(text: &str, side: usize, name: &str) -> Result<Vec<usize>, Error> {
    let across = (0..side).flat_map(|row| (1..side).map(move |column| (row * side + column - 1, row * side + column)));
    let down = (0..side).flat_map(|column| (1..side).map(move |row| ((row - 1) * side + column, row * side + column)));
    let edges: Vec<(usize, usize)> = across.chain(down).collect();
    // Solo writes `z` for 25 open edges and reads it as 26, so use the reading that fills the grid exactly.
    let walls = |longest: u8| {
        let mut walls = Vec::new();
        for byte in text.bytes().take(edges.len() + 2) {
            let open = match byte {
                b'_' => 0,
                b'a'..=b'y' => byte - b'a' + 1,
                b'z' => longest,
                _ => return None,
            };
            walls.extend((0..open).map(|_| false).chain((byte != b'z').then_some(true)));
        }
        (walls.len() == edges.len() + 1).then_some(walls)
    };
    let walls = walls(25).or_else(|| walls(26)).ok_or_else(|| damaged(name, side))?;
    let mut blocks = UnionFind::new(side * side);
    for (&(one, other), _) in edges.iter().zip(walls).filter(|(_, is_wall)| !is_wall) {
        blocks.union(one, other);
    }
    Ok(blocks.into_labeling())
}
