//! Edits to the board itself: givens, regions, fog and size.

use toml_edit::{Array, Value};

use super::clues::own_place;
use super::document::Document;
use crate::error::Error;
use crate::layout::{Layout, Position, Square};
use crate::marks::Mark;
use crate::puzzle::{Loader, Puzzle};
use crate::symbols::Symbol;
use crate::words::join;

const REGION_NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

pub fn give(document: &mut Document, puzzle: &Puzzle, squares: &[Square], symbol: Option<Symbol>) -> Result<(), Error> {
    if symbol.is_some_and(|symbol| !puzzle.layout().symbols().all().contains(symbol)) {
        return Err(Error::new("this puzzle has no such symbol"));
    }
    let mut givens = puzzle.givens().to_vec();
    squares.iter().for_each(|square| givens[square.index()] = symbol);
    set_givens(document, puzzle, &givens);
    Ok(())
}

/// Writes those of the board, and of each layer, that differ from the puzzle's.
pub fn set_givens(document: &mut Document, puzzle: &Puzzle, givens: &[Option<Symbol>]) {
    let (layout, written) = (puzzle.layout(), Puzzle::new(puzzle.variant().clone(), givens.to_vec()).definition());
    let count = layout.square_count();
    if givens[..count] != puzzle.givens()[..count] {
        // With none left, the picture still gives the size, and hides any that are inherited.
        let text = written.givens.map_or_else(|| picture(layout, |_| '.', ' '), |givens| givens.value);
        document.set(&["givens"], Some(text.into()));
    }
    for layer in layout.layers().iter().filter(|layer| givens[layer.range()] != puzzle.givens()[layer.range()]) {
        let table = written.layers.iter().find(|table| table.key == layer.name());
        let text = table.and_then(|table| table.settings.get("givens")?.as_str());
        document.set(&["layers", layer.name(), "givens"], text.map(Value::from));
    }
}

fn picture(layout: &Layout, sign: impl Fn(Square) -> char, hole: char) -> String {
    let at = |row, column| layout.square_at(Position::new(row, column)).map_or(hole, &sign);
    (0..layout.rows()).map(|row| join((0..layout.columns()).map(|column| at(row, column)), " ") + "\n").collect()
}

pub fn region(document: &mut Document, puzzle: &Puzzle, squares: &[Square]) -> Result<(), Error> {
    let layout = puzzle.layout();
    let mut regions = vec![None; layout.square_count()];
    let drawn =
        puzzle.marks().into_iter().filter_map(|mark| if let Mark::Region(all) = mark { Some(all) } else { None });
    for (number, region) in drawn.chain([squares.to_vec()]).enumerate() {
        region.iter().for_each(|square| regions[square.index()] = Some(number));
    }
    let numbers: Vec<usize> = itertools::Itertools::unique(regions.iter().flatten().copied()).collect();
    if numbers.len() > REGION_NAMES.len() {
        return Err(Error::new(format!("a board that is drawn has at most {} regions", REGION_NAMES.len())));
    }
    let name = |square: Square| {
        let place = numbers.iter().position(|&number| Some(number) == regions[square.index()]);
        place.map_or('.', |place| REGION_NAMES.as_bytes()[place].into())
    };
    if puzzle.variant().clues().iter().any(|clue| clue.kind().key == "boxes") {
        document.set(&["rules", "boxes"], Some(false.into()));
    }
    document.set(&["rules", "regions", "map"], Some(picture(layout, name, '.').into()));
    Ok(())
}

pub fn fog(document: &mut Document, puzzle: &Puzzle, squares: &[Square]) {
    let layout = puzzle.layout();
    let mut cover = puzzle.variant().fog().map_or_else(|| layout.set_of([]), |fog| fog.cover.clone());
    let is_new = squares.iter().any(|square| !cover.contains(square.index()));
    squares.iter().for_each(|square| cover.set(square.index(), is_new));
    let covered: Vec<Position> = cover.ones().map(|index| layout.position(Square::new(index))).collect();
    let runs = covered.chunk_by(|one, next| (next.row, next.column) == (one.row, one.column + 1));
    let run = |run: &[Position]| join(run.iter().take(1).chain(run[1..].last()), "-");
    let cells = join(runs.map(run), " ");
    match document.get(&["fog", "cells"]) {
        Some(_) => document.set(&["fog", "cells"], Some(cells.into())),
        None => document.set(&["fog"], (!cells.is_empty()).then(|| cells.into())),
    }
}

/// Gives how many of each sort of thing no longer fit.
pub fn resize(
    document: &mut Document,
    puzzle: &Puzzle,
    [rows, columns]: [usize; 2],
    loader: &Loader,
) -> Result<[(usize, &'static str); 3], Error> {
    let (layout, clues) = (puzzle.layout(), puzzle.variant().clues());
    let fits = |square: &Square| layout.position(*square).row < rows && layout.position(*square).column < columns;
    let (mut lost_clues, mut lost_maps) = (0, 0);
    for (index, clue) in clues.iter().enumerate().rev() {
        let is_map = clue.kind().key == "regions";
        if let Some(place) = own_place(puzzle, index)
            && (is_map || (clue.is_local() && !clue.squares().iter().all(fits)))
        {
            document.remove(&clue.kind().key, place);
            *(if is_map { &mut lost_maps } else { &mut lost_clues }) += 1;
        }
    }
    if lost_maps > 0 {
        document.set(&["rules", "boxes"], Some(true.into()));
    }
    let sides = [rows, columns].map(|side| i64::try_from(side).unwrap_or(i64::MAX));
    document.set(&["size"], Some(if rows == columns { sides[0].into() } else { Array::from_iter(sides).into() }));
    ["givens", "solution"].into_iter().for_each(|key| document.set(&[key], None));

    let empty = loader.parse(&document.to_string()).map_err(|error| crate::error::prefixed("", &error))?;
    let carried = |square| {
        let given = puzzle.givens()[layout.square_at(empty.layout().position(square))?.index()]?;
        empty.layout().symbols().named(layout.symbols().name(given))
    };
    let mut givens: Vec<_> = empty.layout().squares().map(carried).collect();
    let count = |givens: &[Option<Symbol>]| givens.iter().flatten().count();
    let lost_givens = count(&puzzle.givens()[..layout.square_count()]) - count(&givens);
    givens.extend(&empty.givens()[givens.len()..]);
    set_givens(document, &empty, &givens);
    Ok([(lost_givens, "given"), (lost_clues, "clue"), (lost_maps, "region map")])
}
