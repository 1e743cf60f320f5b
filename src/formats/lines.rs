//! Blocks of text with a puzzle on each line, left unparsed for worker threads.

use std::sync::Arc;

use serde_json::Value;

use super::factory::{Factory, Imported};
use super::line_buffer::Block;
use super::text::alphabet::{self, Family};
use super::text::header::Column;
use super::text::line_type::{self, LineType};
use super::text::{cells, line};
use super::{Found, InputFormat, Location, foreign};
use crate::encoding::decode_line;
use crate::error::{Error, Source};
use crate::puzzle::Variant;
use crate::words::printable_line;

/// Whole lines of an input, each a puzzle, a comment or empty.
pub struct Lines {
    pub(super) text: Block,
    pub(super) first: usize,
    pub(super) parser: LineParser,
}

/// Parses the one-line puzzles of one input.
#[derive(Clone)]
pub struct LineParser {
    pub name: Arc<str>,
    pub factory: Arc<Factory>,
    pub from: Option<InputFormat>,
    pub column: Option<Column>,
    /// Whether the first puzzle had a title, so that words on later lines are titles too.
    pub has_titles: bool,
}

/// Whether a line is a comment, or holds nothing but separators.
fn holds_nothing(text: &str) -> bool {
    let trimmed = text.trim_matches([' ', '\t', ',', ';', '\u{1a}']);
    trimmed.is_empty() || line_type::is_comment(trimmed)
}

impl LineParser {
    pub fn location(&self, number: usize) -> Location {
        Location { name: Arc::clone(&self.name), line: Some(number) }
    }

    /// See [`Lines::plain_part`].
    fn plain_part<'a>(&self, line: &'a [u8]) -> Option<&'a [u8]> {
        const LONGEST_ID: usize = 15;
        let separates = |byte: &u8| self.column.map_or(b",; \t".contains(byte), |column| *byte == column.delimiter);
        let id = line
            .iter()
            .take(LONGEST_ID + 1)
            .position(|byte| !byte.is_ascii_alphanumeric())
            .filter(|&end| separates(&line[end]));
        let (puzzle, rest) = line[id.map_or(0, |end| end + 1)..].split_at_checked(81)?;
        // In a map of regions, unlike a solution, the first square is like the next or the one below.
        let may_be_map = rest.len() > 81 && (rest[1] == rest[2] || rest[1] == rest[10]);
        let is_in_column = self.column.is_none_or(|column| column.index == usize::from(id.is_some()));
        (is_in_column && rest.first().is_none_or(separates) && rest.len() < 200 && !may_be_map).then_some(puzzle)
    }

    /// The puzzle on a line. A comment, a title or an empty line has none.
    pub fn parse(&self, text: &str, number: usize) -> Option<Result<Found, Error>> {
        let json = self.column.filter(|column| column.is_json).and_then(|column| column.field(text));
        if let Some(json) = json.filter(|field| field.starts_with(['{', '['])) {
            let place = || Source::from_line(&*self.name, text, number).rough_place(0..text.floor_char_boundary(100));
            let imported = foreign::json::read_field(&json, &self.factory).map_err(|error| error.at(place()));
            return Some(imported.map(|imported| Found::new(imported, self.location(number))));
        }
        let text = alphabet::plain(text);
        if holds_nothing(&text) {
            return None;
        }
        let field = self.column.and_then(|column| column.field(&text));
        let shown = field.as_deref().unwrap_or(&text);
        let source = || Source::from_line(&*self.name, shown, number);
        let place = |span| if field.is_some() { source().rough_place(span) } else { source().place(span) };
        let forced = self.from.filter(|format| foreign::is_line(*format));
        let is_plain =
            |part: &&[u8]| part.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.')) && self.factory.fills(81);
        let plain = self.plain_part(text.as_bytes()).filter(is_plain).and_then(|part| str::from_utf8(part).ok());
        let imported =
            match (forced.or_else(|| plain.map_or_else(|| foreign::format_of(shown.trim()), |_| None)), plain) {
                (None, Some(plain)) => {
                    self.factory.givens(&Vec::from_iter(cells::characters(plain))).map(Imported::from)
                }
                (Some(format), _) => foreign::read_line(format, shown.trim(), &self.factory),
                (None, None) => line::read(shown, &self.factory, &place).map(Imported::from),
            };
        match imported {
            Ok(imported) => Some(Ok(Found::new(imported, self.location(number)))),
            Err(_) if self.is_remark(&text) => None,
            Err(error) => Some(Err(error.at(source().rough_place(0..shown.floor_char_boundary(100))))),
        }
    }

    /// The field that the header calls an id, or with no header, what stands before the puzzle.
    pub fn id(&self, text: &str) -> Option<Value> {
        let text = text.trim_end();
        let id = match self.column {
            Some(column) => column.id(text)?,
            None if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') => return None,
            None if foreign::format_of(text.trim()).is_some() => return None,
            None => {
                let before = &text[..line::span(text, line::packed(text, &self.factory)?).start];
                let id = before.trim_matches([' ', '\t', ',', ';', ':', '=', '|', '"']);
                // The bands of a puzzle can be words of their own.
                (line::entries(text, &self.factory).len() <= text.len() - before.len()).then(|| id.to_owned())?
            }
        };
        Some(printable_line(&id)).filter(|id| !id.is_empty()).map(Value::from)
    }

    /// Whether a line that is no puzzle is skipped, and is not an error.
    fn is_remark(&self, text: &str) -> bool {
        match line_type::of(text, &self.factory) {
            LineType::Gap | LineType::Comment => true,
            LineType::Title if self.column.is_some() => Column::of_header(text).is_some(),
            // A remark such as `Difficulty: easy` is no attempt at a puzzle.
            LineType::Title => self.has_titles || (text.starts_with(char::is_uppercase) && text.contains(": ")),
            LineType::Row => text.trim().bytes().all(|byte| byte == b'-'),
            _ => false,
        }
    }
}

impl Lines {
    /// The lines as they came. Each ends with `\n`, perhaps after `\r`.
    pub(crate) fn text(&self) -> &[u8] {
        &self.text.bytes
    }

    /// The number of the first line in its input, from 1.
    pub(crate) fn first_line(&self) -> usize {
        self.first
    }

    /// The rules of a plain line: 81 bytes, each `1`-`9` for a symbol or `.` or `0` for a blank.
    /// There are none if the variant or the format gives such a line another meaning.
    pub(crate) fn variant(&self) -> Option<Variant> {
        let is_plain = !self.parser.from.is_some_and(foreign::is_line);
        let variant = self.parser.factory.variant(81, Family::Usual).ok().filter(|_| is_plain)?;
        let symbols = variant.layout().symbols();
        (symbols.text(symbols.all()) == "123456789").then_some(variant)
    }

    /// The 81 bytes where a plain puzzle would stand in a line, between any id and any solution or comment.
    /// The caller must check that they are plain. `line` has no line end.
    pub(crate) fn plain_part<'a>(&self, line: &'a [u8]) -> Option<&'a [u8]> {
        self.parser.plain_part(line)
    }

    /// The puzzle on one of the lines, with or without its end. A comment or an empty line has none.
    pub(crate) fn parse(&self, line: &[u8], number: usize) -> Option<Result<Found, Error>> {
        self.parser.parse(&decode_line(line), number)
    }

    /// The id on one of the lines, if it has one.
    pub(crate) fn id(&self, line: &[u8]) -> Option<Value> {
        self.parser.id(&decode_line(line))
    }

    pub(super) fn least_count(&self) -> usize {
        let lines = self.text().split_inclusive(|&byte| byte == b'\n').map(decode_line);
        let is_puzzle = |text: &str| !holds_nothing(text) && !self.parser.is_remark(text);
        lines.filter(|line| is_puzzle(&alphabet::plain(line))).count()
    }

    /// Every puzzle, in order, each parsed as it is asked for.
    pub fn puzzles(self) -> impl Iterator<Item = Result<Found, Error>> + Send {
        let (mut start, mut number) = (0, self.first);
        let next = move || {
            let line = self.text()[start..].split_inclusive(|&byte| byte == b'\n').next()?;
            (start, number) = (start + line.len(), number + 1);
            Some(self.parse(line, number - 1))
        };
        std::iter::from_fn(next).flatten()
    }
}
