//! Works out a definition's board and symbols, defaults included.

use super::{Alphabet, Definition, Located};
use crate::error::Error;
use crate::layout::{self, Layout, MAX_SIDE, Position, Rectangle};
use crate::symbols::Symbols;

const USUAL_SIDE: usize = 9;
/// The most grids on one board.
const MAX_GRIDS: usize = 256;

pub fn layout(definition: &Definition) -> Result<Layout, Error> {
    let symbols = definition.symbols.as_ref().map(symbols).transpose()?;
    let grids = definition.grids.as_ref().map(grids).transpose()?;
    let [rows, columns] = size(definition, symbols.as_ref(), grids.as_deref().unwrap_or_default())?;
    let board = Rectangle::of_size(rows, columns);
    let grids = grids.unwrap_or_else(|| vec![board]);
    if let Some(grid) = grids.iter().find(|grid| !board.contains(grid.at(grid.rows - 1, grid.columns - 1))) {
        let place = definition.grids.as_ref().and_then(|grids| Some(grids.place.as_ref()?.find(&grid.to_string(), 0)));
        return Err(Error::new(format!("the grid `{grid}` is not on the {rows}×{columns} board"))
            .with_help("a larger `size` makes room")
            .at(place));
    }
    let size_place = definition.size.as_ref().and_then(|size| size.place.clone());
    let symbols = match symbols {
        Some(symbols) => symbols,
        None => Symbols::usual(grids[0].rows.max(grids[0].columns))
            .map_err(|error| error.with_help("set `symbols`").at(size_place))?,
    };
    let shape = definition.shape.as_ref().map(|text| shape(text, rows, columns)).transpose()?;
    let is_square = |position: Position| shape.as_ref().is_none_or(|shape| shape[position.row][position.column] == '#');
    let layout = Layout::new(rows, columns, grids, symbols, is_square);
    if layout.square_count() == 0 {
        return Err(
            Error::new("the board has no squares").at(definition.shape.as_ref().and_then(|shape| shape.place.clone()))
        );
    }
    Ok(layout)
}

fn symbols(alphabet: &Located<Alphabet>) -> Result<Symbols, Error> {
    let symbols = match &alphabet.value {
        Alphabet::Count(count) => Symbols::usual(*count),
        Alphabet::Characters(characters) => Symbols::new(characters.chars().map(String::from).collect()),
        Alphabet::Names(names) => Symbols::new(names.clone()),
    };
    symbols.map_err(|error| error.at(alphabet.place.clone()))
}

fn grids(names: &Located<Vec<String>>) -> Result<Vec<Rectangle>, Error> {
    if !(1..=MAX_GRIDS).contains(&names.value.len()) {
        return Err(Error::new(format!("`grids` must list from 1 to {MAX_GRIDS} rectangles")).at(names.place.clone()));
    }
    let grid = |name: &str| {
        let (one, other) = name.split_once('-').ok_or_else(|| {
            Error::new(format!("`{name}` is not a rectangle")).with_help("write two corners, as in `r1c1-r9c9`")
        })?;
        Ok::<_, Error>(Rectangle::between(one.trim().parse()?, other.trim().parse()?))
    };
    names
        .value
        .iter()
        .map(|name| grid(name).map_err(|error| error.at(names.place.as_ref().map(|place| place.find(name, 0)))))
        .collect()
}

fn size(definition: &Definition, symbols: Option<&Symbols>, grids: &[Rectangle]) -> Result<[usize; 2], Error> {
    let (size, place) = match (&definition.size, &definition.shape) {
        (Some(size), _) => (size.value, size.place.clone()),
        (None, Some(shape)) => {
            let rows = layout::picture_rows(&shape.value);
            ([rows.len(), rows.first().map_or(0, Vec::len)], shape.place.clone())
        }
        (None, None) => {
            let side =
                definition.givens.as_ref().and_then(|givens| side_filled(&givens.value, symbols)).unwrap_or(USUAL_SIDE);
            let hold = |[rows, columns]: [usize; 2], grid: &Rectangle| {
                [rows.max(grid.top + grid.rows), columns.max(grid.left + grid.columns)]
            };
            (grids.iter().fold([side, side], hold), definition.grids.as_ref().and_then(|grids| grids.place.clone()))
        }
    };
    if size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Ok(size);
    }
    Err(Error::new(format!("a board has from 1 to {MAX_SIDE} rows and columns, not {}×{}", size[0], size[1])).at(place))
}

/// The side of the square that the givens fill, if they fill one.
fn side_filled(givens: &str, symbols: Option<&Symbols>) -> Option<usize> {
    let fills = |symbols: &Symbols, side: usize| symbols.entries(givens).count() == side * side;
    let characters = givens.chars().filter(|character| !character.is_whitespace()).count();
    let sides = [givens.split_whitespace().count().isqrt(), characters.isqrt()];
    sides.into_iter().filter(|&side| side > 0).find(|&side| match symbols {
        Some(symbols) => fills(symbols, side),
        None => Symbols::usual(side).is_ok_and(|symbols| fills(&symbols, side)),
    })
}

fn shape(text: &Located<String>, rows: usize, columns: usize) -> Result<Vec<Vec<char>>, Error> {
    let shape = layout::picture(&text.value, rows, columns, text.place.clone())?;
    match shape.iter().flatten().find(|character| !matches!(character, '#' | '.')) {
        Some(character) => {
            let error = Error::new(format!("`{character}` is neither a square nor a hole"))
                .with_help("`#` is a square and `.` a hole");
            Err(error.at(text.place.as_ref().map(|place| place.find(&character.to_string(), 0))))
        }
        None => Ok(shape),
    }
}
