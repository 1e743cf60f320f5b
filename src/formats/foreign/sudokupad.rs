//! SudokuPad's links. Its own object states givens, regions and cages; most other rules are only drawn.

use serde_json::Value;

use super::draft::{Draft, on, prose_warning};
use super::json_value::{integer, items, text};
use super::lz::{self, damaged};
use super::{fpuzzles, link};
use crate::error::Error;
use crate::formats::factory::{Factory, Imported};
use crate::layout::Position;
use crate::rules::Instance;
use crate::words;

const SITE: &str = "SudokuPad";
/// A longer ID with a known prefix holds its puzzle.
const LONGEST_SHORT_ID: usize = 20;

pub fn read_id(id: &str, factory: &Factory) -> Result<Imported, Error> {
    let after = |prefixes: &[&str]| {
        prefixes.iter().find_map(|prefix| id.strip_prefix(prefix)).filter(|_| id.len() > LONGEST_SHORT_ID)
    };
    if let Some(data) = after(&["fpuzzles", "fpuz"]) {
        fpuzzles::read(&unpack(data)?, factory)
    } else if let Some(data) = after(&["scl", "ctc"]) {
        read(&unpack(data)?, factory)
    } else if let Some(data) = after(&["scf"]) {
        compact(data, factory)
    } else {
        Err(link::short(SITE, "ask for the full link, whose ID starts with `fpuz` or `scl`, or for the f-puzzles link"))
    }
}

fn unpack(data: &str) -> Result<Value, Error> {
    let text = lz::unpack(data, SITE)?;
    serde_json::from_str(&text).or_else(|_| serde_json::from_str(&unabridged(&text))).map_err(|_| damaged(SITE))
}

/// The JSON for an object with bare keys and words, single quotes, and empty objects left out of lists.
fn unabridged(text: &str) -> String {
    let mut json = String::with_capacity(text.len());
    let (mut characters, mut last) = (text.chars().peekable(), ' ');
    while let Some(character) = characters.next() {
        match character {
            '\'' | '"' => {
                json.push('"');
                while let Some(next) = characters.next().filter(|&next| next != character) {
                    match (next, characters.next_if(|_| next == '\\')) {
                        (_, Some('\'')) => json.push('\''),
                        (_, escaped) => json.extend([next].into_iter().chain(escaped)),
                    }
                }
                json.push('"');
            }
            ',' | ']' if matches!(last, '[' | ',') => json.extend(['{', '}', character]),
            '[' | ']' | '{' | '}' | ',' | ':' => json.push(character),
            _ if character.is_whitespace() => continue,
            _ => {
                let mut word = String::from(character);
                word.extend(std::iter::from_fn(|| characters.next_if(|next| !"[]{},:".contains(*next))));
                let is_literal =
                    word == "null" || word == "true" || word == "false" || word.parse::<serde_json::Number>().is_ok();
                match word.as_str() {
                    _ if characters.peek() == Some(&':') => json += &Value::from(word).to_string(),
                    "t" => json += "true",
                    "f" => json += "false",
                    // Six characters may be a colour, such as 12E456.
                    _ if is_literal && word.len() != 6 => json += &word,
                    _ => json += &Value::from(word).to_string(),
                }
            }
        }
        last = character;
    }
    json
}

/// A key's value, under its whole name or its short one.
fn either<'a>(object: &'a Value, whole: &str, short: &str) -> &'a Value {
    object.get(whole).unwrap_or(&object[short])
}

/// An empty list comes out of the abridged form as one that holds an empty object.
fn filled(list: &Value) -> impl Iterator<Item = &Value> {
    items(list).iter().filter(|item| !item.as_object().is_some_and(|object| object.is_empty()))
}

fn squares(list: &Value) -> Result<Vec<Position>, Error> {
    let square = |pair: &Value| {
        let coordinate = |index: usize| Some(usize::from(u8::try_from(pair[index].as_u64()?).ok()?));
        let position = coordinate(0).zip(coordinate(1)).map(|(row, column)| Position::new(row, column));
        position.ok_or_else(|| Error::new(format!("{pair} is not a square")))
    };
    filled(list).map(square).collect()
}

pub fn read(puzzle: &Value, factory: &Factory) -> Result<Imported, Error> {
    let rows = items(either(puzzle, "cells", "ce"));
    let side = rows.len();
    let regions = filled(either(puzzle, "regions", "re")).map(squares).collect::<Result<Vec<_>, _>>()?;
    let mut draft = Draft::new(side, side)?;
    let is_region =
        |cells: &Vec<Position>| cells.len() == side && cells.iter().all(|&position| draft.board.contains(position));
    if rows.iter().any(|row| items(row).len() != side) || !regions.iter().all(is_region) {
        return Err(Error::new(
            "this SudokuPad board is not one square grid with regions of a row's size, so its rules cannot be told",
        )
        .with_help("its f-puzzles link may state them"));
    }
    let mut labels = vec![None; side * side];
    for (number, cells) in regions.iter().enumerate() {
        if cells.iter().any(|position| labels[position.row * side + position.column].is_some()) {
            draft.add(on("unit", cells))?;
        } else {
            cells.iter().for_each(|position| labels[position.row * side + position.column] = Some(number));
        }
    }
    let boxes = draft.add_regions(&labels)?;
    for (position, cell) in draft.board.positions().zip(rows.iter().flat_map(items)) {
        let value = either(cell, "value", "v");
        match (integer(value), text(value)) {
            (Some(value), _) => draft.give(position, &[value])?,
            (None, Some(text)) => return Err(Error::new(format!("the given `{text}` at {position} is not a number"))),
            (None, None) => {}
        }
    }
    let mut lost: Vec<String> = [("lines", "l"), ("arrows", "a"), ("overlays", "o"), ("underlays", "u")]
        .into_iter()
        .filter(|(whole, short)| filled(either(puzzle, whole, short)).next().is_some())
        .map(|(whole, _)| format!("`{whole}`"))
        .collect();
    let is_drawn = !lost.is_empty();
    let mut facts = puzzle["metadata"].as_object().cloned().unwrap_or_default();
    for cage in filled(either(puzzle, "cages", "ca")) {
        let (cells, value) = (squares(either(cage, "cells", "ce"))?, either(cage, "value", "v"));
        match (value.as_str().and_then(|text| text.split_once(": ")), integer(value).or(integer(&cage["sum"]))) {
            (Some((name, fact)), _) => drop(facts.insert(name.to_owned(), fact.into())),
            _ if cells.is_empty() => {}
            (_, None) if cage["hidden"] == true && cage["unique"] != true => {}
            _ if cage["style"] == "extraregion" || cage["type"] == "disjoint" => draft.add(on("unit", &cells))?,
            (_, Some(sum)) => {
                draft.add(on(if cage["unique"] == false { "sum" } else { "cage" }, &cells).with("sum", sum))?
            }
            _ if cage["unique"] == true && text(value).is_none() => draft.add(on("cage", &cells))?,
            _ => lost.push("a cage with no sum".to_owned()),
        }
    }
    let stated = facts
        .iter()
        .filter(|(_, value)| **value == true)
        .map(|(name, _)| name.as_str())
        .filter(|name| name.starts_with("anti"));
    for name in items(&puzzle["global"]).iter().filter_map(Value::as_str).chain(stated) {
        match (name, boxes) {
            ("antiknight", _) if !draft.has("anti-knight") => draft.add(Instance::new("anti-knight"))?,
            ("antiking", _) if !draft.has("anti-king") => draft.add(Instance::new("anti-king"))?,
            // Its groups are among the cages.
            ("antiknight" | "antiking" | "disjoint", _) => {}
            // A dot between two squares exempts them, and dots are only drawings here.
            ("nonconsecutive", _) if !is_drawn => draft.add(Instance::new("non-consecutive"))?,
            _ => lost.push(format!("the rule `{name}`")),
        }
    }
    lost.dedup();
    if !lost.is_empty() {
        draft
            .warnings
            .push(format!("SudokuPad only draws most rules, and these are left out: {}", words::list(lost, "and")));
    }
    let facts = Value::Object(facts);
    draft.about.name = text(either(&facts, "title", "t")).or(text(either(puzzle, "title", "t")));
    (draft.about.author, draft.about.description) = (text(&facts["author"]), text(&facts["rules"]));
    let rules = facts["rules"].as_str().map_or_else(|| words::join(items(&facts["rules"]), " "), str::to_owned);
    draft.warnings.extend(prose_warning(&rules));
    draft.set_solution(
        facts["solution"].as_str().unwrap_or_default().chars().map(|digit| digit.to_digit(10).map(i64::from)),
    );
    draft.finish(factory)
}

/// A 9×9 in which each character is a digit and the run of blanks after it; then a letter for each rule.
fn compact(data: &str, factory: &Factory) -> Result<Imported, Error> {
    let mut draft = Draft::new(9, 9)?;
    draft.add_boxes("boxes", [3, 3])?;
    let (mut characters, mut index) = (data.chars(), 0);
    while let Some(character) = characters.clone().next().filter(|&character| index < 81 && character != '*') {
        let code = character.to_digit(36).ok_or_else(|| damaged(SITE))? + if character.is_lowercase() { 26 } else { 0 };
        if !code.is_multiple_of(10) {
            draft.give(Position::new(index / 9, index % 9), &[i64::from(code % 10)])?;
        }
        index += 1 + code as usize / 10;
        characters.next();
    }
    while let Some(letter) = characters.next() {
        match letter {
            '*' => {}
            'x' => draft.add_diagonals(true, true)?,
            'w' => draft.add_windows([3, 3])?,
            't' | 'a' => {
                // Text ends at a star, and a star in it is doubled.
                let mut next = || {
                    characters.next().filter(|&next| {
                        next != '*' || (characters.as_str().starts_with('*') && characters.next().is_some())
                    })
                };
                let text = Some(std::iter::from_fn(&mut next).collect());
                *if letter == 't' { &mut draft.about.name } else { &mut draft.about.author } = text;
            }
            _ => return Err(damaged(SITE)),
        }
    }
    draft.finish(factory)
}
