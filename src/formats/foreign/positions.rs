//! Positions in a solve, of which only the givens are the puzzle: HoDoKu's lines and SudokuWiki's strings.

use crate::error::Error;
use crate::formats::factory::Factory;
use crate::formats::text::cells::characters;
use crate::puzzle::Puzzle;

pub fn is_hodoku(line: &str) -> bool {
    line.split(':')
        .nth(3)
        .is_some_and(|grid| grid.len() > 30 && grid.contains(|character: char| character.is_ascii_digit()))
}

/// `:technique:digits:grid:…`, where `+5` in the grid is the player's.
pub fn hodoku(line: &str, factory: &Factory) -> Result<Puzzle, Error> {
    let grid = line.split(':').nth(3).filter(|grid| grid.len() < 1000);
    let grid = grid.ok_or_else(|| Error::new("a HoDoKu line is `:technique:digits:grid:…`"))?;
    let (mut characters, mut entries) = (characters(grid), Vec::new());
    while let Some(character) = characters.next() {
        entries.push(if character == "+" { characters.next().map_or("+", |_| ".") } else { character });
    }
    factory.givens(&entries)
}

/// Whether 162 characters are a packed string, and not two puzzles that lack a line end.
pub fn is_sudokuwiki(line: &str) -> bool {
    line.chars().all(|character| character.is_digit(32)) && line.contains(char::is_alphabetic)
}

/// 81 digits, or two characters for each square.
pub fn sudokuwiki(data: &str, factory: &Factory) -> Result<Puzzle, Error> {
    let (pairs, radix) = match data.strip_prefix("S9B") {
        Some(pairs) => (pairs, 36),
        None if data.len() > 120 => (data, 32),
        None => return factory.givens(&characters(data).collect::<Vec<_>>()),
    };
    let damaged = || {
        Error::new("this SudokuWiki string is cut short or damaged")
            .with_help("it has two characters for each of 81 squares")
    };
    let given = |index: usize| {
        let code = usize::from_str_radix(pairs.get(2 * index..2 * index + 2)?, radix).ok()?;
        match code {
            _ if radix == 36 => Some(if code <= 9 { code } else { 0 }),
            _ if code % 2 == 0 => Some(0),
            _ => (code - 1).is_power_of_two().then(|| (code - 1).ilog2() as usize),
        }
    };
    factory.values(&(0..81).map(given).collect::<Option<Vec<_>>>().filter(|_| pairs.len() == 162).ok_or_else(damaged)?)
}
