//! Formats that hold the squares alone, and so mean rows, columns and the usual boxes.

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::board::Board;
use crate::error::Error;
use crate::formats::factory::COMMON_SIDES;
use crate::formats::text::alphabet::Family;
use crate::layout::{Layout, Position, Square, usual_box};
use crate::puzzle::{Alphabet, Puzzle, Variant};
use crate::rules::Counterpart;
use crate::symbols::Symbols;
use crate::words::{self, join};

/// How a variant differs from plain Sudoku of its size.
struct Differences(Vec<String>);

fn entries(puzzle: &Puzzle) -> Vec<&str> {
    puzzle.givens()[..puzzle.layout().square_count()]
        .iter()
        .map(|&given| puzzle.layout().symbols().entry(given))
        .collect()
}

/// Whether a board is one square grid, with a symbol for each square of a row.
pub fn is_square(layout: &Layout) -> bool {
    let side = layout.symbols().count();
    layout.grids().len() == 1 && [layout.rows(), layout.columns(), layout.square_count()] == [side, side, side * side]
}

/// Each layer, as something that a format loses.
pub fn layers(layout: &Layout) -> impl Iterator<Item = String> {
    layout.layers().iter().map(|layer| format!("the layer `{}`", layer.name()))
}

fn differences(variant: &Variant) -> Differences {
    let (layout, mut lost) = (variant.layout(), Vec::new());
    let usual_size = usual_box(layout.symbols().count());
    // The usual boxes of a prime size are its rows.
    let mut lacking = Vec::from_iter(["rows", "columns"].into_iter().chain((usual_size[0] > 1).then_some("boxes")));
    if !is_square(layout) || layout.rows() < 4 {
        lost.push("the shape of the board".to_owned());
    }
    lost.extend(layers(layout));
    for clue in variant.clues() {
        let (present, name) = match clue.counterpart(layout) {
            Some(Counterpart::Rows) => ("rows", None),
            Some(Counterpart::Columns) => ("columns", None),
            Some(Counterpart::Boxes(size)) => {
                ("boxes", (size != usual_size).then(|| "the size of the boxes".to_owned()))
            }
            _ => ("", Some(format!("`{}`", clue.kind().key))),
        };
        lacking.retain(|&key| key != present);
        lost.extend(name.filter(|name| !lost.contains(name)));
    }
    lost.extend(lacking.iter().map(|key| format!("the lack of `{key}`")));
    Differences(lost)
}

/// Whether a reader would take the givens to be in the symbols that they are.
fn shows_symbols(puzzle: &Puzzle) -> bool {
    let symbols = puzzle.layout().symbols();
    let read = match Family::of(&entries(puzzle), symbols.count()).alphabet(symbols.count()) {
        Some(Alphabet::Characters(characters)) => Symbols::new(characters.chars().map(String::from).collect()),
        Some(Alphabet::Names(names)) => Symbols::new(names),
        _ => Symbols::usual(symbols.count()),
    };
    read.as_ref().is_ok_and(|read| read == symbols)
}

/// What is lost if only the givens and the `carried` rules are written.
pub fn left_behind(puzzle: &Puzzle, carried: &[&str]) -> Vec<String> {
    let differences = puzzle.variant().compiled(|| differences(puzzle.variant()));
    let rules = differences.0.iter().filter(|name| !carried.contains(&name.trim_matches('`'))).cloned();
    let has_usual_symbols = puzzle.variant().definition().symbols.is_none() && puzzle.layout().symbols().count() <= 9;
    let rules = rules.chain(beside_rules(puzzle).map(str::to_owned));
    rules.chain((!has_usual_symbols && !shows_symbols(puzzle)).then(|| "the list of symbols".to_owned())).collect()
}

/// What a puzzle has apart from its rules that a player needs.
fn beside_rules(puzzle: &Puzzle) -> impl Iterator<Item = &'static str> {
    let definition = puzzle.variant().definition();
    let parts = [
        (!definition.drawings.is_empty(), "its drawings"),
        (definition.fog.is_some(), "its fog"),
        (definition.is_unchecked(), "its rules in words"),
    ];
    parts.into_iter().filter_map(|(is_there, name)| is_there.then_some(name))
}

/// The error for a format that would lose these things, if there are any.
pub fn carries(format: &str, lost: Vec<String>) -> Result<(), Error> {
    if lost.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!("{format} cannot carry {}", words::list(lost, "or")))
        .with_help("`--to toml` keeps everything, and `--to grid` writes only the givens"))
}

/// Rows of padded fields, with rule lines between the boxes if the board is tiled with them.
fn table(puzzle: &Puzzle, fields: &[&str], is_padded_right: bool) -> String {
    let layout = puzzle.layout();
    let size = puzzle.variant().clues().iter().find_map(|clue| match clue.counterpart(layout)? {
        Counterpart::Boxes(size) => Some(size),
        _ => None,
    });
    let size = size.filter(|size| is_square(layout) && !size.contains(&1));
    let [height, width] = size.unwrap_or([layout.rows(), layout.columns()]);
    let field = |row, column| layout.square_at(Position::new(row, column)).map_or("", |square| fields[square.index()]);
    let widest = fields.iter().map(|field| field.width()).max().unwrap_or(1);
    let room = |column| {
        if is_padded_right {
            (0..layout.rows()).map(|row| field(row, column).width()).max().unwrap_or(1) + 1
        } else {
            widest
        }
    };
    let rooms: Vec<usize> = (0..layout.columns()).map(room).collect();
    let padded = |row, column: usize| {
        let (text, padding) = (field(row, column), " ".repeat(rooms[column] - field(row, column).width()));
        if is_padded_right { format!("{text}{padding}") } else { format!("{padding}{text}") }
    };
    let stacks = || (0..layout.columns()).step_by(width).map(|left| left..left + width);
    let dashes = stacks().map(|stack| "-".repeat(stack.map(|column| rooms[column] + 1).sum::<usize>() - 1));
    let rule = join(dashes, "-+-") + "\n";
    let row = |row: usize| {
        let text = join(stacks().map(|stack| join(stack.map(|column| padded(row, column)), " ")), " | ");
        format!("{}{}\n", if row > 0 && row.is_multiple_of(height) { &rule } else { "" }, text.trim_end())
    };
    (0..layout.rows()).map(row).collect()
}

pub fn grid(puzzle: &Puzzle) -> String {
    table(puzzle, &entries(puzzle), false)
}

pub fn pencil_marks(puzzle: &Puzzle) -> Result<String, Error> {
    let (layout, symbols) = (puzzle.layout(), puzzle.layout().symbols());
    let mut lost = left_behind(puzzle, &["candidates"]);
    if lost.is_empty() && (symbols.count() > 35 || Symbols::usual(symbols.count())? != *symbols) {
        lost.push("the list of symbols".to_owned());
    }
    carries("a grid of pencil marks", lost)?;
    let mut candidates = Board::new(puzzle.clone()).candidates().to_vec();
    // The board keeps a given even where a rule forbids it.
    for clue in puzzle.variant().clues() {
        let Some(Counterpart::Candidates { squares, values }) = clue.counterpart(layout) else { continue };
        for square in squares {
            candidates[square.index()] &= symbols.matching(|value| values.contains(&value));
        }
    }
    if let Some(square) = layout.squares().find(|square| candidates[square.index()].is_empty()) {
        let position = layout.position(square);
        return Err(Error::new(format!("{position} has no candidates, which pencil marks cannot show")));
    }
    let fields: Vec<String> = candidates.into_iter().map(|set| symbols.text(set)).collect();
    Ok(table(puzzle, &fields.iter().map(String::as_str).collect::<Vec<_>>(), true))
}

pub fn csv(puzzle: &Puzzle) -> String {
    let side = puzzle.layout().columns();
    // At other sizes, an empty first row and column would be read as a margin.
    let blank = if COMMON_SIDES.contains(&side) { "" } else { "." };
    let row = |row: &[&str]| join(row.iter().map(|&entry| if entry == "." { blank } else { entry }), ",") + "\n";
    entries(puzzle).chunks(side).map(row).collect()
}

/// Numbers with 0 for a blank, unless some symbol is 0 or no number.
pub fn json(puzzle: &Puzzle) -> String {
    let symbols = puzzle.layout().symbols();
    let are_numbers = symbols.iter().all(|symbol| symbols.name(symbol).parse().is_ok_and(|value: u16| value > 0));
    let value =
        |entry: &str| if are_numbers { Value::from(entry.parse::<u16>().unwrap_or(0)) } else { Value::from(entry) };
    let rows: Value =
        entries(puzzle).chunks(symbols.count()).map(|row| row.iter().copied().map(value).collect::<Value>()).collect();
    format!("{rows}\n")
}

pub fn sdk(puzzle: &Puzzle) -> Result<String, Error> {
    let (mut lost, symbols) = (left_behind(puzzle, &[]), puzzle.layout().symbols());
    if lost.is_empty() && symbols.text(symbols.all()) != "123456789" {
        lost.push("symbols other than 1 to 9".to_owned());
    }
    carries("an .sdk file", lost)?;
    let about = &puzzle.about;
    let headers = [('A', &about.author), ('D', &about.name), ('C', &about.description), ('S', &about.source)];
    let headers = headers
        .into_iter()
        .filter_map(|(letter, text)| Some(format!("#{letter}{}\n", text.as_ref()?.replace('\n', " "))));
    Ok(headers.chain(entries(puzzle).chunks(9).map(|row| row.concat() + "\n")).collect())
}

/// The line, and a warning if it cannot hold the marks as they are. It lists only the candidates that are struck out.
pub fn hodoku(puzzle: &Puzzle) -> Result<(String, Vec<String>), Error> {
    let (layout, symbols) = (puzzle.layout(), puzzle.layout().symbols());
    let size = (symbols.text(symbols.all()) != "123456789").then(|| "other symbols than 1 to 9".to_owned());
    carries("HoDoKu", left_behind(puzzle, &[]).into_iter().chain(size).collect())?;
    let entry = |square: Square| puzzle.entries.get(square.index()).copied().unwrap_or_default();
    let values = layout.squares().map(|square| puzzle.givens()[square.index()].or(entry(square).value));
    let board = Board::new(Puzzle::new(puzzle.variant().clone(), values.collect()));
    let written = |square: Square| {
        format!(
            "{}{}",
            if entry(square).value.is_some() { "+" } else { "" },
            symbols.entry(board.values()[square.index()])
        )
    };
    let struck = |square: Square| {
        let (Position { row, column }, marks) = (layout.position(square), entry(square).centre);
        let struck = (board.candidates()[square.index()] - marks).iter().filter(move |_| !marks.is_empty());
        struck.map(move |symbol| format!("{}{}{}", symbols.name(symbol), row + 1, column + 1))
    };
    let line = format!(
        ":0000:x:{}:{}::\n",
        join(layout.squares().map(written), ""),
        join(board.empty_squares().flat_map(struck), " ")
    );
    let has_corners = puzzle.entries.iter().any(|entry| !entry.corner.is_empty());
    Ok((line, Vec::from_iter(has_corners.then(|| "the corner marks are left behind".to_owned()))))
}
