//! Blocks of text with a puzzle on each line, left unparsed for worker threads.

use std::sync::Arc;

use super::alphabet::Family;
use super::feed::decoded;
use super::maker::Maker;
use super::{Found, Location, line};
use crate::error::{Error, Source};
use crate::puzzle::Variant;

/// Whole lines of an input, each a puzzle, a comment or empty.
pub struct Lines {
    pub(super) text: Vec<u8>,
    pub(super) first: usize,
    pub(super) name: Arc<str>,
    pub(super) maker: Arc<Maker>,
}

impl Lines {
    /// The lines as they came. Each ends with `\n`, perhaps after `\r`.
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// The number of the first line in its input, from 1.
    pub(crate) fn first_line(&self) -> usize {
        self.first
    }

    /// The rules of any line that is 81 bytes out of `1`-`9`, `.` and `0`, if such a line is a puzzle here
    /// in which `1`-`9` are the symbols, in order, and the other two are blanks.
    pub(crate) fn variant(&self) -> Option<Variant> {
        let variant = self.maker.variant(81, Family::Usual).ok()?;
        let symbols = variant.layout().symbols();
        (symbols.text(symbols.all()) == "123456789").then_some(variant)
    }

    /// Where the line with this number is.
    pub(crate) fn location(&self, number: usize) -> Location {
        Location { name: Arc::clone(&self.name), line: Some(number) }
    }

    /// The puzzle on one of the lines, with or without its end. A comment or an empty line has none.
    pub(crate) fn parse(&self, line: &[u8], number: usize) -> Option<Result<Found, Error>> {
        let text = decoded(line);
        let place = |text: &str, span| Source::from_line(&*self.name, text, number).place(span);
        let made = line::read(&text, &self.maker, &place)?.map_err(|error| error.at(place(&text, 0..text.len())));
        Some(made.map(|made| Found::new(made, self.location(number))))
    }

    /// Every puzzle, in order.
    pub fn puzzles(&self) -> Vec<Result<Found, Error>> {
        let lines = self.text.split_inclusive(|&byte| byte == b'\n').zip(self.first..);
        lines.filter_map(|(line, number)| self.parse(line, number)).collect()
    }
}
