//! JSON: lists of rows, objects that hold one, and the objects of anydoku, f-puzzles and SudokuPad.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{fpuzzles, sudokumaker, sudokupad};
use crate::error::{Error, Source, prefixed};
use crate::formats::factory::{Factory, Imported, described};
use crate::formats::text::header::{ID_NAMES, PUZZLE_NAMES};
use crate::formats::text::{cells, line};
use crate::formats::{Found, Location, Unparsed};
use crate::puzzle::{About, Puzzle, check_punctuation};
use crate::words;

/// A test of each line in turn, for whether a value ends on it.
pub fn end_finder() -> impl FnMut(&str) -> bool {
    let mut depth = 0_isize;
    move |line| {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for byte in line.bytes() {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                b'[' | b'{' if !is_quoted => depth += 1,
                b']' | b'}' if !is_quoted => depth -= 1,
                _ => {}
            }
        }
        depth <= 0
    }
}

/// Each puzzle in one JSON value, yet to be parsed.
pub fn read(
    source: &Arc<Source>,
    factory: Arc<Factory>,
    location: Location,
) -> Result<impl Iterator<Item = Unparsed> + use<>, Error> {
    let text = source.text().trim_end().trim_end_matches([';', ',']);
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        invalid(&error).at(source.place(offset..offset + 1))
    })?;
    let spans: Vec<_> = members(text, &factory).into_iter().map(|member| line::span(text, member)).collect();
    let (count, source) = (spans.len(), Arc::clone(source));
    Ok(spans.into_iter().zip(1..).map(move |(span, number)| -> Unparsed {
        let (source, factory, location) = (Arc::clone(&source), Arc::clone(&factory), location.clone());
        Box::new(move || {
            let found = |value: Value| Ok(Found::new(puzzle(&value, &factory)?, location).with_id(id(&value)));
            let error = match parse(&source.text()[span]).and_then(found) {
                Err(error) if count > 1 => prefixed(&format!("puzzle {number} of the list: "), &error),
                Err(error) => error,
                found => return found,
            };
            Err(error.at(source.rough_place(0..1)))
        })
    }))
}

/// One puzzle, in a field of a table.
pub fn read_field(text: &str, factory: &Factory) -> Result<Imported, Error> {
    puzzle(&parse(text)?, factory)
}

fn id(value: &Value) -> Option<Value> {
    let entry = |name: &&str| value.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    ID_NAMES.iter().filter_map(entry).map(|(_, id)| id).find(|id| id.is_string() || id.is_number()).cloned()
}

fn invalid(error: &serde_json::Error) -> Error {
    Error::new(format!("this is not valid JSON: {}", error.to_string().split(" at line ").next().unwrap_or_default()))
}

fn parse(text: &str) -> Result<Value, Error> {
    check_punctuation(text, "JSON")?;
    serde_json::from_str(text).map_err(|error| invalid(&error))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Collection<'a> {
    #[serde(borrow)]
    puzzles: &'a RawValue,
}

/// The puzzles of a list of them, else the value itself. They stay text, which takes far less memory.
fn members<'a>(text: &'a str, factory: &Factory) -> Vec<&'a str> {
    let is_puzzle = |item: &Value, count: usize| {
        let is_whole = |length: usize| length != count && factory.fills(length);
        match item {
            Value::Object(_) => true,
            Value::Array(parts) => {
                parts.iter().any(Value::is_array)
                    || (is_whole(parts.len()) && count.abs_diff(parts.len()) > 1)
                    || parts.len() == 81
            }
            Value::String(text) => {
                text.len() > 64 || (is_whole(text.len()) && count.abs_diff(text.len()) > 1 && !text.contains(' '))
            }
            _ => false,
        }
    };
    let collection = serde_json::from_str::<Collection>(text).ok().filter(|_| text.trim_start().starts_with('{'));
    let text = collection.map_or(text, |collection| collection.puzzles.get());
    let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
    match items.first().map(|first| parse(first.get())) {
        Some(Ok(first)) if is_puzzle(&first, items.len()) => items.into_iter().map(RawValue::get).collect(),
        _ => vec![text],
    }
}

fn puzzle(value: &Value, factory: &Factory) -> Result<Imported, Error> {
    let Value::Object(object) = value else { return givens(value, factory).map(Imported::from) };
    let has_cells = |key: &str| value[key][0][0].is_object();
    if has_cells("grid") {
        fpuzzles::read(value, factory)
    } else if has_cells("cells") || has_cells("ce") {
        sudokupad::read(value, factory)
    } else if value["puzzle"]["constraints"].is_array() {
        sudokumaker::read(value, factory)
    } else if value["rules"].is_object() || object.contains_key("extends") {
        let text =
            toml::to_string(value).map_err(|error| Error::new(format!("this object has no TOML form: {error}")))?;
        // Its lines are not those of the input.
        factory.toml(&Source::new("this object", text), None).map_err(|error| prefixed("", &error))
    } else if let Some(text) = value["toml"].as_str() {
        factory.toml(&Source::new("its `toml`", text), None).map_err(|error| prefixed("", &error))
    } else {
        generic_object(object, factory)
    }
}

/// An object of no known program, with a grid under some usual name.
fn generic_object(object: &Map<String, Value>, factory: &Factory) -> Result<Imported, Error> {
    let entry = |name: &str| object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    let (key, grid) = PUZZLE_NAMES
        .iter()
        .filter_map(|name| entry(name))
        .find(|(_, grid)| grid.is_array() || grid.is_string())
        .ok_or_else(|| {
            Error::new("this JSON object holds no puzzle")
                .with_help("put the grid under `puzzle`, `givens`, `board` or `grid`")
        })?;
    let text = |name: &str| Some(entry(name)?.1.as_str()?.to_owned());
    let about = About {
        name: text("name").or(text("title")),
        author: text("author"),
        source: text("source"),
        description: None,
    };
    let may_be_rule = |(other, value): &(&String, &Value)| {
        let is_about_rules = ["rules", "variant", "type"].contains(&other.as_str());
        *other != key
            && !other.starts_with("solution")
            && *other != "techniques"
            && (value.is_array() || value.is_object() || **value == true || is_about_rules)
    };
    let unread: Vec<String> = object.iter().filter(may_be_rule).map(|(key, _)| format!("`{key}`")).collect();
    let warning = (!unread.is_empty())
        .then(|| format!("only the givens are read, so any rule in {} is lost", words::list(unread, "and")));
    Ok(Imported { puzzle: described(givens(grid, factory)?, &about), warnings: warning.into_iter().collect() })
}

fn entry(value: &Value) -> Result<String, Error> {
    match value {
        Value::Null => Ok(".".to_owned()),
        Value::String(text) => Ok(text.trim().to_owned()),
        Value::Number(number) => Ok(number.as_f64().unwrap_or_default().to_string()),
        _ => Err(Error::new(format!("`{value}` is neither a symbol nor a blank"))),
    }
}

fn givens(value: &Value, factory: &Factory) -> Result<Puzzle, Error> {
    let items = match value {
        Value::Array(items) => items,
        Value::String(text) => {
            let text = text.replace('\n', " ");
            let source = Source::new("", &text);
            return line::read(&text, factory, &|span| source.place(span)).map_err(|error| prefixed("", &error));
        }
        _ => return Err(Error::new(format!("`{value}` is not a puzzle"))),
    };
    let are_rows = items
        .iter()
        .any(|item| item.is_array() || item.as_str().is_some_and(|text| text.len() > 3 && !factory.is_symbol(text)));
    let row = |item: &Value| match item {
        Value::Array(entries) => entries.iter().map(entry).collect(),
        Value::String(text) if are_rows && text.len() < line::MAX_TEXT_BYTES => {
            Ok(cells::cells(text, factory).into_iter().map(str::to_owned).collect())
        }
        _ => Ok(vec![entry(item)?]),
    };
    let rows: Vec<Vec<String>> = items.iter().map(row).collect::<Result<_, Error>>()?;
    let width = |number: usize| match factory.board() {
        Some(board) => board.squares().filter(|&square| board.position(square).row == number).count(),
        None => rows.len(),
    };
    if let Some((number, row)) = rows.iter().enumerate().find(|(number, row)| are_rows && row.len() != width(*number)) {
        let (found, needed) = (words::counted(row.len(), "square"), width(number));
        return Err(Error::new(format!("row {} of {} has {found}, and needs {needed}", number + 1, rows.len())));
    }
    factory.givens(&rows.iter().flatten().map(String::as_str).collect::<Vec<_>>())
}
