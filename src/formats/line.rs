//! A puzzle on one line.

use std::ops::Range;

use super::alphabet;
use super::maker::{Made, Maker};
use crate::error::{Error, Place};

pub fn entries(line: &str) -> Vec<&str> {
    let words: Vec<&str> = line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty()).collect();
    match words.iter().rev().max_by_key(|word| word.len()) {
        Some(word) if word.len() >= 16 => word.split_inclusive(|_| true).collect(),
        _ if words.len() > 81 => words,
        _ => words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect(),
    }
}

pub fn read(line: &str, maker: &Maker, _: &dyn Fn(&str, Range<usize>) -> Place) -> Option<Result<Made, Error>> {
    let line = alphabet::plain(line.trim());
    if line.is_empty() || line.starts_with('#') {
        return None;
    }
    Some(maker.givens(&entries(&line), |_| (None, String::new())).map(Made::from))
}
