//! A puzzle on one line, perhaps with an id before it and a comment after.

use std::ops::Range;

use super::alphabet::{Family, is_blank};
use super::cells::{self, characters};
use crate::error::{Error, Place};
use crate::formats::factory::Factory;
use crate::layout::LAYER_SEPARATOR;
use crate::puzzle::Puzzle;
use crate::symbols::{Symbol, SymbolSet};

/// The squares of the smallest usual board.
const SHORTEST: usize = 16;
/// The longest text that is split into entries: the largest board, with a separator after each long symbol.
pub const MAX_TEXT_BYTES: usize = 128 << 10;
/// The length of a Sukaku, which has a place for each candidate.
const SUKAKU: usize = 729;

/// The word of a line that holds its puzzle, if that is packed.
pub fn packed<'a>(line: &'a str, factory: &Factory) -> Option<&'a str> {
    let is_puzzle = |word: &&str| {
        let plain = word.bytes().filter(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'_' | b'*' | b'x')).count();
        let is_whole = factory.fills(word.chars().count());
        let is_lettered = || is_whole || !word.bytes().any(|byte| byte.is_ascii_lowercase());
        (4 * plain >= 3 * word.len() || is_lettered()) && !cells::is_candidates(word, 35) && !word.contains("e+")
    };
    let words = cells::words(line).flat_map(|word| word.split([':', '=']));
    let words = words
        .map(|word| word.split_once('#').map(|(before, _)| before).filter(|before| before.len() == 81).unwrap_or(word));
    let mut words = words.filter(|word| word.len() >= SHORTEST).filter(is_puzzle);
    let first = words.next()?;
    // A second word is a solution or a comment, unless the first is a hash or a long number.
    let is_id = first.len() < 25 || (first.len() < 65 && first.bytes().any(|byte| matches!(byte, b'a'..=b'f')));
    Some(words.next().filter(|second| is_id && second.len() > first.len()).unwrap_or(first))
}

/// The part of a line that has the digits, and what follows the first ` / `, if `--variant` has layers.
pub fn split_layers<'a>(line: &'a str, factory: &Factory) -> (&'a str, Option<&'a str>) {
    let parts = factory.has_layers().then(|| line.split_once(LAYER_SEPARATOR)).flatten();
    parts.map_or((line, None), |(digits, layers)| (digits, Some(layers)))
}

/// The entries of a line that is a whole puzzle.
pub fn entries<'a>(line: &'a str, factory: &Factory) -> Vec<&'a str> {
    let line = split_layers(line, factory).0;
    let is_in_bands =
        |word: &str| !factory.fills(word.chars().count()) && cells::words(line).all(|other| other.len() == word.len());
    match packed(line, factory) {
        Some(word) if !is_in_bands(word) => characters(word).collect(),
        _ => cells::cells(line, factory),
    }
}

/// Whether a line has as many entries as a puzzle.
pub fn is_whole(line: &str, factory: &Factory) -> bool {
    line.len() <= MAX_TEXT_BYTES && (factory.fills(entries(line, factory).len()) || position(line, factory).is_some())
}

/// `place` gives the place of some bytes of `line`.
pub fn read(line: &str, factory: &Factory, place: &dyn Fn(Range<usize>) -> Place) -> Result<Puzzle, Error> {
    if line.len() > MAX_TEXT_BYTES {
        return Err(Error::new("this line is too long to be a puzzle"));
    }
    if let Some(marks) = position(line, factory) {
        return from_marks(&marks, factory, &|entry| place(span(line, entry)));
    }
    let entries = entries(line, factory);
    if is_sukaku(&entries) && factory.fills(81) {
        return sukaku(&entries.concat(), factory);
    }
    if !factory.fills(entries.len()) && line.contains("E+") {
        let help = "import the column as text, or write blanks as `.`";
        return Err(Error::new("a spreadsheet has rounded this puzzle as if it were a number").with_help(help));
    }
    if !factory.fills(entries.len()) && !cells::look_like_squares(line, &entries, factory) {
        return Err(unknown());
    }
    let puzzle = factory.located_givens(&entries, |index| {
        let span = span(line, entries[index]);
        let words = format!(", character {} of the line", line[..span.start].chars().count() + 1);
        (Some(place(span)), words)
    })?;
    let Some(layers) = split_layers(line, factory).1 else { return Ok(puzzle) };
    let layers = layers.split('#').next().unwrap_or_default().trim_end().trim_end_matches(" multiple");
    puzzle.with_layer_givens(layers, &place(span(line, layers)))
}

/// A position without the verdict that `explain` writes before it.
pub fn without_verdict(line: &str) -> &str {
    ["solved ", "stalled ", "multiple "].iter().find_map(|verdict| line.strip_prefix(verdict)).unwrap_or(line)
}

/// Each square's candidates, if the line is a position as `explain` writes it, with ` / ` between rows.
fn position<'a>(line: &'a str, factory: &Factory) -> Option<Vec<&'a str>> {
    let marks = Some(without_verdict(line)).filter(|marks| marks.contains(" / ") && !factory.has_layers())?;
    let entries: Vec<&str> = marks.split_whitespace().filter(|&entry| entry != "/").collect();
    let is_run = |entry: &&str| entry.len() > 1 && !factory.is_symbol(entry) && cells::is_candidates(entry, 9);
    // With no verdict, blanks or large numbers are more likely a puzzle's givens.
    let is_plain = || entries.len() <= 81 && entries.iter().any(is_run) && !entries.iter().any(|entry| is_blank(entry));
    (factory.fills(entries.len()) && (marks.len() < line.len() || is_plain())).then_some(entries)
}

fn from_marks(marks: &[&str], factory: &Factory, place: &dyn Fn(&str) -> Place) -> Result<Puzzle, Error> {
    let variant = factory.variant(marks.len(), Family::Usual)?;
    let symbols = variant.layout().symbols();
    let set = |entry: &&str| {
        let set: Option<SymbolSet> =
            symbols.entries(&entry.replace(',', " ")).map(|name| symbols.named(name)).collect();
        set.ok_or_else(|| Error::new(format!("`{entry}` is not a run of candidates")).at(place(entry)))
    };
    factory.candidates(&variant, &marks.iter().map(set).collect::<Result<Vec<_>, _>>()?)
}

pub fn unknown() -> Error {
    Error::new("this is not a puzzle in any known format").with_help("a comment starts with `#`")
}

/// Where a slice of `text` lies in it.
pub fn span(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

/// A 27×27 has as many entries, but it has letters.
fn is_sukaku(entries: &[&str]) -> bool {
    let is_plain = |entry: &&str| matches!(entry.as_bytes(), [b'0'..=b'9' | b'.']);
    entries.len() == SUKAKU && entries.iter().filter(|entry| !is_plain(entry)).count() < 9
}

/// A line with nine places for each square, each of which holds its digit or a blank.
pub fn sukaku(text: &str, factory: &Factory) -> Result<Puzzle, Error> {
    let entries: Vec<&str> = characters(text.trim()).take(SUKAKU + 1).collect();
    if entries.len() != SUKAKU {
        return Err(Error::new(format!(
            "this has {} characters, and a Sukaku needs {SUKAKU}",
            text.trim().chars().count()
        )));
    }
    let variant = factory.variant(81, Family::Usual)?;
    let mut candidates = vec![SymbolSet::EMPTY; 81];
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| !is_blank(entry)) {
        let (number, digit) = (index + 1, index % 9 + 1);
        if entry.parse() != Ok(digit) || digit > variant.layout().symbols().count() {
            return Err(Error::new(format!("character {number} of a Sukaku is `{digit}` or a blank, not `{entry}`")));
        }
        candidates[index / 9].insert(Symbol::new(digit - 1));
    }
    factory.candidates(&variant, &candidates)
}
