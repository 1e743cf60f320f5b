//! What is wrong with some input, and where.

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::words::{self, printable, printable_line};

/// A text that errors can point into: a whole file, or some of its lines.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    first_line: usize,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::from_line(name, text, 1)
    }

    /// Part of a file, starting at line `first_line`, counted from 1.
    pub fn from_line(name: impl Into<String>, text: impl Into<String>, first_line: usize) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), first_line })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The place of these bytes, moved to the nearest whole characters.
    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end.clamp(start, self.text.len()));
        Place { source: Arc::clone(self), span: start..end, is_exact: true }
    }

    /// The place of the line or the puzzle that holds a fault, where no more is known. It has no column.
    pub fn rough_place(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place { is_exact: false, ..self.place(span) }
    }
}

/// A stretch of a [`Source`].
#[derive(Clone)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
    is_exact: bool,
}

impl Place {
    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    pub fn file(&self) -> &str {
        &self.source.name
    }

    pub fn line(&self) -> usize {
        self.source.first_line + self.source.text[..self.span.start].matches('\n').count()
    }

    /// Where `needle` stands inside this place after `skip` earlier matches, else the whole place.
    pub fn find(&self, needle: &str, skip: usize) -> Place {
        let text = self.text();
        let stands_alone = |&(start, _): &(usize, &str)| {
            needle.chars().count() == 1 || !text[start + needle.len()..].starts_with(|next: char| next.is_ascii_digit())
        };
        match text.match_indices(needle).filter(stands_alone).nth(skip) {
            Some((start, _)) if !needle.is_empty() => self.part(start..start + needle.len()),
            _ => self.clone(),
        }
    }

    /// These bytes of this place's text.
    pub fn part(&self, span: Range<usize>) -> Place {
        self.source.place(self.span.start + span.start..self.span.start + span.end)
    }

    /// Where some bytes of a TOML string's value stand, if this is the place of that string.
    pub fn in_string(&self, span: Range<usize>) -> Place {
        let text = self.text();
        let quotes = if text.starts_with("\"\"\"") || text.starts_with("'''") { 3 } else { 1 };
        let Some(body) = text.get(quotes..).filter(|_| text.starts_with(['"', '\''])) else { return self.clone() };
        // A line break just after three quotes is no part of the value.
        let mut rest = ["\r\n", "\n"].iter().find_map(|end| body.strip_prefix(end)).unwrap_or(body);
        let (mut read, mut ends) = (0, [None; 2]);
        while let Some(next) = rest.chars().next() {
            let escape = rest.strip_prefix('\\').filter(|_| text.starts_with('"'));
            let coded = |digits: usize| {
                let code = rest.get(2..2 + digits).and_then(|code| u32::from_str_radix(code, 16).ok());
                (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
            };
            let (written, meant) = match escape.and_then(|escape| escape.chars().next()) {
                None => (next.len_utf8(), next.len_utf8()),
                Some('x') => coded(2),
                Some('u') => coded(4),
                Some('U') => coded(8),
                Some(blank) if blank.is_whitespace() => (rest.len() - rest[1..].trim_start().len(), 0),
                Some(_) => (2, 1),
            };
            let here = Some(text.len() - rest.len());
            ends =
                [ends[0].or(here.filter(|_| read + meant > span.start)), ends[1].or(here.filter(|_| read >= span.end))];
            (rest, read) = (rest.get(written..).unwrap_or_default(), read + meant);
        }
        ends[0].zip(ends[1]).map_or_else(|| self.clone(), |(start, end)| self.part(start..end.max(start + 1)))
    }

    /// The lines around this place, safe to print and of bounded size, and its span in them.
    fn excerpt(&self) -> (String, Range<usize>) {
        const CONTEXT: usize = 300;
        let text = &self.source.text;
        let Range { start, end } = self.span;
        let end = text.floor_char_boundary(end.min(start + 4 * CONTEXT));
        let before = &text[text.floor_char_boundary(start.saturating_sub(CONTEXT))..start];
        let after = &text[end..text.floor_char_boundary(end + CONTEXT)];
        let before = printable(before.rsplit('\n').next().unwrap_or_default());
        let after = printable(after.split('\n').next().unwrap_or_default());
        let inside = printable(&text[start..end]);
        (format!("{before}{inside}{after}"), before.len()..before.len() + inside.len())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", printable_line(&self.source.name), self.line())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Input that cannot be used. It displays as one line; [`Error::report`] adds the offending text.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{}{}",
    .0.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default(),
    .0.message,
    .0.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default())]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    help: Option<String>,
    place: Option<Place>,
    clue: Option<usize>,
}

/// Messages quote input, which can be of any length and hold escape codes.
fn sanitised(text: &str) -> String {
    const LONGEST: usize = 600;
    let end = text.floor_char_boundary(LONGEST);
    printable_line(&text[..end]) + if end < text.len() { "…" } else { "" }
}

/// The system's words, without its number or the name of a temporary file.
pub fn reason(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_owned()
}

/// The error with some words before its cause, and no place.
pub fn prefixed(words: &str, error: &Error) -> Error {
    error.help().into_iter().fold(Error::new(format!("{words}{}", error.message())), Error::with_help)
}

impl Error {
    /// An error with this cause.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self(Box::new(Details { message: sanitised(message.as_ref()), help: None, place: None, clue: None }))
    }

    /// "cannot read NAME: ", and the system's reason.
    pub(crate) fn cannot(verb: &str, name: impl fmt::Display, error: &io::Error) -> Self {
        Self::new(format!("cannot {verb} {name}: {}", reason(error)))
    }

    /// Adds a likely fix.
    #[must_use]
    pub fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(sanitised(help.as_ref()));
        self
    }

    /// Suggests the known word nearest to a misspelt one, if any is near.
    #[must_use]
    pub(crate) fn suggesting<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match words::nearest(word, known) {
            Some(meant) => self.with_help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    /// Gives the error a place, unless it has one.
    #[must_use]
    pub(crate) fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        self.0.place = self.0.place.or(place.into());
        self
    }

    /// The error with some words after its cause.
    pub(crate) fn adding(self, words: &str) -> Self {
        Self(Box::new(Details { message: sanitised(&format!("{}{words}", self.message())), ..*self.0 }))
    }

    /// Blames one of a builder's clues, which has no place.
    pub(crate) fn in_clue(self, index: usize) -> Self {
        Self(Box::new(Details { message: format!("clues[{index}]: {}", self.message()), clue: Some(index), ..*self.0 }))
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A likely fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the input, such as a file's path.
    pub fn file(&self) -> Option<&str> {
        self.0.place.as_ref().map(Place::file)
    }

    /// The line of the input, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(Place::line)
    }

    /// The character of that line where the fault starts, counted from 1, if that is known.
    pub fn column(&self) -> Option<usize> {
        let Place { source, span, .. } = self.0.place.as_ref().filter(|place| place.is_exact)?;
        Some(1 + source.text[..span.start].chars().rev().take_while(|&character| character != '\n').count())
    }

    /// The bytes at fault, in the text that [`Error::file`] names, if that was read whole.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.place.as_ref().filter(|place| place.source.first_line == 1).map(|place| place.span.clone())
    }

    /// The index of the faulty clue in a [`PuzzleBuilder`](crate::PuzzleBuilder) that failed to build.
    pub fn clue(&self) -> Option<usize> {
        self.0.clue
    }

    /// The cause, the file and line with the offending text underlined, and the fix.
    pub fn report(&self) -> String {
        self.render(false)
    }

    pub(crate) fn render(&self, colour: bool) -> String {
        let shown =
            self.0.place.as_ref().map(|place| (place.excerpt(), place.line(), printable_line(&place.source.name)));
        let snippet = shown.as_ref().map(|((text, span), line, name)| {
            Snippet::source(text.as_str())
                .line_start(*line)
                .path(name.as_str())
                .annotation(AnnotationKind::Primary.span(span.clone()))
        });
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let report = renderer.render(&[Level::ERROR.primary_title(self.message()).elements(snippet)]);
        match self.help() {
            Some(help) => {
                format!("{report}\n{}", renderer.render(&[Group::with_title(Level::HELP.secondary_title(help))]))
            }
            None => report,
        }
    }
}
