//! Splits one line into the entries of squares.

use super::alphabet::{could_be_symbol, is_blank, usual_rank};
use crate::formats::factory::Factory;

/// The fewest squares in a row that is not packed.
const FEWEST_FIELDS: usize = 4;

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let separates =
        |character| matches!(character, ' ' | '\t' | ',' | ';' | '|' | '!' | '/' | '"' | '\'' | '[' | ']' | '>');
    line.split(separates).filter(|word| !word.is_empty())
}

/// A line's entries, as slices of it.
pub fn cells<'a>(line: &'a str, factory: &Factory) -> Vec<&'a str> {
    // A `#` with no space after it may flag a field of pencil marks.
    let line = line.split_once(" # ").or_else(|| line.split_once("\t# ")).map_or(line, |(before, _)| before);
    if let Some(fields) = delimited(line) {
        return fields;
    }
    let words: Vec<&str> = words(line).collect();
    if let Some(numbers) = words
        .iter()
        .map(|word| whole_part(word))
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| numbers.len() >= FEWEST_FIELDS)
    {
        return numbers;
    }
    let is_group = |word: &&&str| word.len() > 2 && !is_candidates(word, words.len()) && !factory.is_symbol(word);
    let is_packed = words.len() < FEWEST_FIELDS || 2 * words.iter().filter(is_group).count() > words.len();
    let has_long_symbols = factory.board().is_some_and(|board| !board.symbols().separator().is_empty());
    if is_packed && !has_long_symbols { words.into_iter().flat_map(characters).collect() } else { words }
}

/// The fields of a spreadsheet's or a table's row, where an empty one is a blank.
fn delimited(line: &str) -> Option<Vec<&str>> {
    let delimiter = ['|', '\t', ';', ','].into_iter().max_by_key(|&delimiter| line.matches(delimiter).count())?;
    let framed = line.trim().strip_prefix("| ").and_then(|inside| inside.strip_suffix(" |"));
    let fields: Vec<&str> = framed.filter(|_| delimiter == '|').unwrap_or(line).split(delimiter).map(field).collect();
    let filled = || fields.iter().filter(|field| !field.is_empty());
    let is_table = match delimiter {
        '|' => filled().all(|field| field.len() == 1 || (field.len() == 2 && fields.len() > 9)),
        _ => filled().count() >= FEWEST_FIELDS || filled().map(|field| field.len()).min().unwrap_or(0) < 3,
    };
    let is_spaced = filled().any(|field| field.contains([' ', '|']));
    (fields.len() >= FEWEST_FIELDS && is_table && !is_spaced).then_some(fields)
}

/// A field without its quotes. Data frames write `5.0` for `5` and `NaN` for a blank, which is undone.
fn field(text: &str) -> &str {
    let text = text.trim_matches([' ', '\t', '"', '\'', '[', ']']);
    let is_missing = ["nan", "null", "none", "na", "n/a"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_missing { &text[..0] } else { whole_part(text).unwrap_or(text) }
}

/// The `5` of `5.0` or `5.00e+00`.
fn whole_part(text: &str) -> Option<&str> {
    let whole = &text[..text.find(['.', 'e', 'E'])?];
    (text.parse() == Ok(f64::from(whole.parse::<u8>().ok()?))).then_some(whole)
}

/// The entries of a fully framed row in which a blank may be a space, found by their columns.
pub fn by_column(line: &str) -> Option<Vec<&str>> {
    let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let boxes: Vec<&str> = inside.split('|').collect();
    let width = boxes[0].len();
    let is_plain = inside.bytes().all(|byte| matches!(byte, b' ' | b'|' | b'1'..=b'9' | b'A'..=b'Z'));
    if !is_plain || boxes.iter().any(|text| text.len() != width) {
        return None;
    }
    let is_box = |squares: usize| squares > 1 && squares.abs_diff(boxes.len()) <= 2;
    let is_spaced = width % 2 == 1 && boxes.iter().all(|text| text.bytes().step_by(2).all(|byte| byte == b' '));
    let (first, step) = if is_spaced && is_box(width / 2) { (1, 2) } else { is_box(width).then_some((0, 1))? };
    Some(boxes.iter().flat_map(|text| characters(text).skip(first).step_by(step).map(str::trim)).collect())
}

/// The ranks in a field of pencil marks, without the flags that forum posts add.
pub fn candidates(field: &str, count: usize) -> impl Iterator<Item = Option<usize>> {
    let is_flag = move |character: &char| match character {
        '.' | '_' => false,
        _ => character.is_ascii_punctuation() || (count <= 9 && character.is_ascii_alphabetic()),
    };
    let rank = move |character| usual_rank(character).filter(|&rank| rank <= count);
    field.chars().filter(move |character| !is_flag(character)).map(rank)
}

/// Whether a field is a run of different symbols out of `count`.
pub fn is_candidates(field: &str, count: usize) -> bool {
    let add = |seen: u64, rank: Option<usize>| Some(seen | 1 << rank?).filter(|&more| more != seen);
    candidates(field, count).try_fold(0, add).is_some_and(|seen| seen != 0)
}

/// Whether entries are mostly symbols and blanks. A damaged row still is, and a title is not.
pub fn look_like_squares(line: &str, entries: &[&str], factory: &Factory) -> bool {
    let is_small = |byte: &u8| byte.is_ascii_lowercase() && *byte != b'x';
    let has_word =
        line.as_bytes().windows(3).any(|three| three[0].is_ascii_uppercase() && three[1..].iter().all(is_small));
    let lengths = || words(line).map(str::len);
    let has_words = (lengths().min() != lengths().max() || (lengths().count() > 1 && lengths().min() > Some(6)))
        && 2 * line.bytes().filter(is_small).count() > line.len();
    let count = entries.len();
    let is_entry = |entry: &&&str| {
        let is_number = entry.bytes().all(|byte| byte.is_ascii_digit());
        let is_usual = is_blank(entry) || is_number || could_be_symbol(entry, count);
        let is_marks = || entry.len() > 1 && is_candidates(entry, count) && !is_name(entry);
        factory.is_symbol(entry) || (!has_word && !has_words && (is_usual || is_marks()))
    };
    let filled = || entries.iter().filter(|entry| !entry.is_empty());
    4 * filled().filter(is_entry).count() >= 3 * filled().count()
}

/// Whether this is a column's name, such as `c1` or `col1`.
fn is_name(entry: &str) -> bool {
    entry.starts_with(|first: char| first.is_ascii_lowercase() && first != 'u')
}
