//! The settings of a clue that has been loaded, and so is known to be well formed.

use toml::Value;

use crate::layout::{Layout, Square, usual_box};
use crate::rules::Clue;

fn setting<'a>(clue: &'a Clue, name: &str) -> Option<&'a Value> {
    clue.instance().settings.get(name)
}

/// The items of a list, or the one value.
fn items<'a>(clue: &'a Clue, name: &str) -> &'a [Value] {
    setting(clue, name).map_or(&[], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
}

pub fn integers(clue: &Clue, name: &str) -> Vec<i64> {
    items(clue, name).iter().filter_map(Value::as_integer).collect()
}

pub fn integer(clue: &Clue, name: &str) -> Option<i64> {
    setting(clue, name)?.as_integer()
}

pub fn texts<'a>(clue: &'a Clue, name: &str) -> Vec<&'a str> {
    items(clue, name).iter().filter_map(Value::as_str).collect()
}

pub fn is_true(clue: &Clue, name: &str) -> bool {
    setting(clue, name) == Some(&Value::Boolean(true))
}

/// In order, with any repeats.
pub fn squares(clue: &Clue, name: &str, layout: &Layout) -> Vec<Square> {
    let names = texts(clue, name)
        .into_iter()
        .flat_map(|text| text.split(|character: char| character == ',' || character.is_whitespace()));
    names.filter_map(|name| layout.squares_named(name).ok()).flatten().collect()
}

/// The height and width of the boxes of `boxes` or `disjoint-groups`.
pub fn box_size(clue: &Clue, layout: &Layout) -> [usize; 2] {
    match integers(clue, "size")[..] {
        [rows, columns] => [rows as usize, columns as usize],
        _ => usual_size(layout),
    }
}

pub fn usual_size(layout: &Layout) -> [usize; 2] {
    usual_box(layout.symbols().count())
}
