//! Tells an input's format by its content, and reads it a piece at a time.

use std::io::Read;
use std::iter::{empty, from_fn, once};
use std::path::Path;
use std::sync::Arc;

use super::factory::{Factory, Imported, described};
use super::foreign::{self, iss, json, xml};
use super::line_buffer::LineBuffer;
use super::lines::LineParser;
use super::text::grid::{self, Grid};
use super::text::header::Column;
use super::text::line_type::{self, LineType};
use super::text::{alphabet, line};
use super::{Found, InputFormat, Lines, Location, Piece, Pieces};
use crate::error::{Error, Place, Source, prefixed};
use crate::puzzle::{About, MAX_FILE_BYTES, SEPARATOR};
use crate::symbols::Symbol;

/// Reads the puzzles of an input of any length, in bounded memory.
///
/// A puzzle that cannot be read gives an error, and reading goes on after it.
pub struct Reader<R> {
    buffer: LineBuffer<R>,
    parser: LineParser,
    /// Whether anything but titles and comments has been met.
    has_puzzles: bool,
    /// Whether the lines ahead are taken to be a puzzle each.
    is_in_lines: bool,
    /// The first title since the last puzzle.
    title: Option<Place>,
    /// What titles and header lines have said of the next puzzle.
    about: About,
    /// The givens of the last grid, which later grids may show in a state of play.
    givens: Vec<Option<Symbol>>,
    /// Whether a `[Puzzle]` section has been met, and whether the present section is another.
    has_sections: bool,
    is_in_other_section: bool,
    /// Whether a Markdown fence is open.
    is_fenced: bool,
}

/// Whether a line in a run of one-line puzzles is one more, good or bad, and not the start of a grid or of TOML.
fn continues_lines(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let start = &line[..line.len().min(14)];
    let is_frame = matches!(start, [b'+' | b'.' | b'*', b'-', b'-', b'-', ..] | [0xe2, 0x94 | 0x95, ..]);
    let is_row = line.len() < 22
        && line
            .iter()
            .filter(|&&byte| byte != b' ')
            .try_fold(0, |count, byte| matches!(byte, b'0'..=b'9' | b'.').then_some(count + 1))
            == Some(9);
    !(is_frame || is_row || start.iter().any(|byte| matches!(byte, b'|' | b'=')))
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// Whether a line is too short or too long to be a row, so that it is not worth waiting for the rest of a grid.
fn is_no_row(line: &str) -> bool {
    let line = line.trim();
    matches!(line.len(), 3 | 26..) && line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

fn unparsed(parse: impl FnOnce() -> Result<Imported, Error> + Send + 'static, location: Location) -> Piece {
    Piece::Unparsed(Box::new(|| Ok(Found::new(parse()?, location))))
}

/// Adds a hint if the title has many fields, since it may be the grid's first row with a mistake in it.
fn blaming_title(error: Error, about: &About) -> Error {
    match about.name.as_ref().filter(|name| name.matches([',', ';', '\t']).count() > 2) {
        Some(name) => error.with_help(format!("`{name}` is read as a title; if it is a row, mend its entries")),
        None => error,
    }
}

impl<R: Read> Reader<R> {
    /// Messages call the input `name`, and paths in an `extends` are relative to its folder.
    pub fn new(input: R, name: &str, factory: Arc<Factory>, from: Option<InputFormat>) -> Self {
        let parser = LineParser { name: name.into(), factory, from, column: None, has_titles: false };
        Self {
            buffer: LineBuffer::new(input, Arc::clone(&parser.name)),
            parser,
            has_puzzles: false,
            is_in_lines: false,
            title: None,
            about: About::default(),
            givens: Vec::new(),
            has_sections: false,
            is_in_other_section: false,
            is_fenced: false,
        }
    }

    /// Every piece, and last any error of the input as a whole.
    pub fn pieces(self) -> impl Iterator<Item = Result<Piece, Error>> {
        let mut reader = Some(self);
        let next = move || match reader.as_mut()?.step() {
            None => Some(Box::new(once(Err(reader.take()?.final_error()?))) as Pieces),
            pieces => pieces,
        };
        from_fn(next).flatten()
    }

    /// Consumes at least a line, unless the input has ended.
    fn step(&mut self) -> Option<Pieces> {
        let text = self.buffer.peek(0, true)?.into_owned();
        if self.is_in_lines && !text.trim().is_empty() && continues_lines(text.as_bytes()) {
            return Some(self.lines());
        }
        let plain = alphabet::plain(&text);
        let line_type = self.line_type(&plain);
        // A damaged line does not show that the next lines are one-line puzzles too.
        let is_damaged = line_type == LineType::Line && !line::is_whole(&plain, &self.parser.factory);
        self.parser.has_titles |= line_type == LineType::Line && self.title.is_some();
        let pieces = match line_type {
            LineType::Title if self.is_in_lines => return Some(self.lines()),
            LineType::Gap | LineType::Comment | LineType::Title => return Some(self.skip_remark(line_type, &text)),
            LineType::Row | LineType::RowOrLine if self.is_lone_scrap(&plain) => self.one_line(&text, 1),
            LineType::Row | LineType::RowOrLine => return Some(self.grids()),
            LineType::Line if is_damaged => self.one_line(&text, 1),
            LineType::Line => self.lines(),
            LineType::Foreign => self.foreign(&plain),
            LineType::Toml => self.toml(),
            LineType::Json | LineType::Xml => self.collection(line_type),
        };
        (self.has_puzzles, self.is_in_lines) = (true, line_type == LineType::Line && !is_damaged);
        (self.title, self.about) = (None, About::default());
        Some(pieces)
    }

    /// Whether a damaged one-line puzzle has come down a pipe, whose writer may be waiting for the answer.
    fn is_lone_scrap(&mut self, line: &str) -> bool {
        let has_board = self.parser.factory.board().is_some_and(|board| board.columns() == line.trim().len());
        self.parser.from.is_none() && is_no_row(line) && !has_board && self.buffer.peek(1, false).is_none()
    }

    fn line_type(&mut self, line: &str) -> LineType {
        let factory = Arc::clone(&self.parser.factory);
        let line_type = line_type::of(line, &factory);
        match (self.parser.from, line_type) {
            (_, LineType::Comment) => line_type,
            (_, LineType::Gap) if self.parser.from.is_none() || line.trim().is_empty() => line_type,
            (_, LineType::Row | LineType::RowOrLine | LineType::Line) if self.is_in_other_section => LineType::Gap,
            (None | Some(InputFormat::Csv), LineType::RowOrLine) => {
                // After one grid another is likely, so it is worth waiting for more rows.
                let may_wait = !self.givens.is_empty();
                if grid::is_next(&mut self.buffer, &factory, may_wait) { LineType::Row } else { LineType::Line }
            }
            (None, _) => line_type,
            (Some(InputFormat::Toml), _) => LineType::Toml,
            (Some(InputFormat::Json), _) => LineType::Json,
            (Some(InputFormat::Xml), _) => LineType::Xml,
            (Some(InputFormat::Fpuzzles | InputFormat::Sudokupad | InputFormat::Sudokumaker), LineType::Json) => {
                line_type
            }
            (Some(format), _) if foreign::is_line(format) => LineType::Foreign,
            (_, LineType::Title | LineType::Gap) => line_type,
            (Some(InputFormat::Line), _) | (Some(InputFormat::Csv), LineType::Line | LineType::Foreign) => {
                LineType::Line
            }
            (_, LineType::Row | LineType::RowOrLine) => LineType::Row,
            _ => LineType::Title,
        }
    }

    /// Consumes a line that holds no puzzle, and records what it says of the next.
    fn skip_remark(&mut self, line_type: LineType, text: &str) -> Pieces {
        let words = text.trim_matches([' ', '\t', ',', ';', '"']);
        let is_markup = words.starts_with('[') && words.ends_with(']');
        self.is_fenced ^= is_fence(text);
        if line_type == LineType::Comment {
            // The header lines of an .sdk file.
            let value = words.get(2..).map(str::trim).filter(|value| !value.is_empty()).map(str::to_owned);
            match words.get(..2) {
                Some("#A") => self.about.author = value,
                Some("#D") => self.about.name = value,
                Some("#C") => self.about.description = value,
                Some("#S" | "#U") => self.about.source = value,
                _ => {}
            }
        } else if line_type == LineType::Title {
            if is_markup {
                let is_puzzle = words.eq_ignore_ascii_case("[puzzle]");
                self.has_sections |= is_puzzle;
                self.is_in_other_section = self.has_sections && !is_puzzle;
            } else {
                self.about.name = Some(words[..words.floor_char_boundary(200)].to_owned());
            }
            let place = || Source::from_line(&*self.parser.name, text, self.buffer.number()).rough_place(0..text.len());
            self.title.get_or_insert_with(place);
            self.parser.column = Column::of_header(text);
            self.is_in_lines = self.parser.column.is_some_and(|column| column.is_certain);
        }
        self.buffer.skip(1);
        Box::new(empty())
    }

    fn lines(&mut self) -> Pieces {
        self.has_puzzles = true;
        let first = self.buffer.number();
        let text = self.buffer.block(81, continues_lines);
        Box::new(once(Ok(Piece::Lines(Lines { text, first, parser: self.parser.clone() }))))
    }

    /// Consumes `count` lines, which joined are `text`, as one puzzle.
    fn one_line(&mut self, text: &str, count: usize) -> Pieces {
        let (found, id) = (self.parser.parse(text, self.buffer.number()), self.parser.id(text));
        self.buffer.skip(count);
        Box::new(found.map(|found| Ok(Piece::Puzzle(found?.with_id(id)))).into_iter())
    }

    fn foreign(&mut self, first: &str) -> Pieces {
        let (mut lines, mut count) = (vec![first.trim().to_owned()], 1);
        let is_forced = self.parser.from == Some(InputFormat::Iss);
        if lines[0].starts_with('.') && (is_forced || foreign::format_of(&lines[0]) == Some(InputFormat::Iss)) {
            let mut more = |ahead| Some(self.buffer.peek(ahead, is_forced)?.trim().to_owned());
            let belongs = |line: &String| line.starts_with('#') || iss::continues(iss::uncommented(line));
            lines.extend((1..iss::MAX_LINES).map_while(&mut more).take_while(belongs));
            while lines.pop_if(|line| line.starts_with('#')).is_some() {}
            count = lines.len();
            lines =
                lines.iter().map(|line| iss::uncommented(line).to_owned()).filter(|line| !line.is_empty()).collect();
        }
        match if is_forced { Ok(true) } else { iss::are_one(&lines) } {
            // A line in a known format is never skipped as a remark, so it gives a puzzle or an error.
            Ok(true) if foreign::format_of(&lines[0]).is_some() => {
                let (parser, number) = (self.parser.clone(), self.buffer.number());
                self.buffer.skip(count);
                let parse = move || parser.parse(&lines.concat(), number).unwrap_or_else(|| Err(line::unknown()));
                Box::new(once(Ok(Piece::Unparsed(Box::new(parse)))))
            }
            Ok(true) => self.one_line(&lines.concat(), count),
            Ok(false) => self.lines(),
            Err(error) => {
                let place = Source::from_line(&*self.parser.name, first, self.buffer.number()).rough_place(0..1);
                self.buffer.skip(count);
                Box::new(once(Err(error.at(place))))
            }
        }
    }

    fn toml(&mut self) -> Pieces {
        let location = self.parser.location(self.buffer.number());
        let (is_fenced, mut is_closed) = (self.is_fenced, false);
        let source = self.buffer.document("TOML", MAX_FILE_BYTES, |line| {
            is_closed = is_fenced && is_fence(line);
            is_closed || line.trim_end() == SEPARATOR
        });
        let source = source.map(|source| match source.text().trim_end().rsplit_once('\n').filter(|_| is_closed) {
            Some((text, _)) => Source::from_line(source.name(), text, location.line.unwrap_or(1)),
            None => source,
        });
        self.is_fenced &= !is_closed;
        // Words before a fence are a message's, and no part of the file.
        self.title.take_if(|_| is_fenced);
        let factory = Arc::clone(&self.parser.factory);
        let piece = source.and_then(|source| match self.title.take() {
            // It may be a key that lacks its `=`, and a rule must not be lost.
            Some(title) => Err(Error::new("this is not valid TOML: a key needs `=` and a value")
                .with_help("a comment starts with `#`")
                .at(title)),
            None => Ok(unparsed(move || factory.toml(&source, Some(Path::new(source.name()))), location)),
        });
        Box::new(once(piece))
    }

    /// A JSON value or an XML file, which may hold many puzzles.
    fn collection(&mut self, line_type: LineType) -> Pieces {
        let (first, parser) = (self.buffer.number(), self.parser.clone());
        let factory = Arc::clone(&self.parser.factory);
        let pieces = if line_type == LineType::Json {
            let source = self.buffer.document("JSON", foreign::MAX_JSON_BYTES, json::end_finder());
            let piece = |parse| Ok(Piece::Unparsed(parse));
            let location = parser.location(first);
            source.and_then(|source| Ok::<Pieces, _>(Box::new(json::read(&source, factory, location)?.map(piece))))
        } else {
            let source = self.buffer.document("XML", xml::MAX_XML_BYTES, xml::is_end);
            let found = move |(ahead, imported): xml::PlacedPuzzle| {
                Ok(Piece::Puzzle(Found::new(imported?, parser.location(first + ahead))))
            };
            source.and_then(|source| {
                Ok::<Pieces, _>(Box::new(xml::read(&source, first, &factory)?.into_iter().map(found)))
            })
        };
        pieces.unwrap_or_else(|error| Box::new(once(Err(error))))
    }

    fn grids(&mut self) -> Pieces {
        let factory = Arc::clone(&self.parser.factory);
        let mut grids = grid::read(&mut self.buffer, &factory, self.parser.from);
        if grids.is_empty() {
            return Box::new(empty());
        }
        // Simple Sudoku copies the givens, perhaps the state of play, and then the pencil marks.
        if grids.len() == 1 && self.about.name.is_none() && self.is_later_state(&grids[0]) {
            if grids[0].has_marks {
                self.givens.clear();
                return Box::new(empty());
            }
            let next = self.next_grids(&factory);
            if matches!(&next[..], [marks] if marks.has_marks && self.is_later_state(marks)) {
                self.givens.clear();
                return Box::new(empty());
            }
            grids.extend(next);
        }
        let plain = grids.last().filter(|grid| !grid.has_marks).and_then(|grid| grid.puzzle.as_ref().ok());
        self.givens = plain.map(|puzzle| puzzle.givens().to_vec()).unwrap_or_default();
        (self.has_puzzles, self.is_in_lines, self.title, self.parser.column) = (true, false, None, None);
        let (mut about, parser) = (std::mem::take(&mut self.about), self.parser.clone());
        // Where a sheet holds more than one bare grid, an empty row may be a spacer that hides the loss of a row.
        let may_have_spacers = about.name.is_some() || grids.len() > 1;
        Box::new(grids.into_iter().map(move |grid| {
            let about = std::mem::take(&mut about);
            let puzzle = grid.puzzle.map_err(|error| blaming_title(error, &about))?;
            let warning = grid.empty_edge.filter(|_| may_have_spacers || grid.has_margins).map(|line| {
                format!("line {line} is read as an empty row of the grid; if it is only a margin, a row is missing")
            });
            let (factory, location) = (Arc::clone(&factory), parser.location(grid.line));
            let place = format!("{location}: ");
            let parse = move || {
                let marked = grid.candidates.map(|sets| factory.candidates(puzzle.variant(), &sets));
                let puzzle = marked.unwrap_or(Ok(puzzle)).map_err(|error| prefixed(&place, &error))?;
                Ok(Imported { puzzle: described(puzzle, &about), warnings: Vec::from_iter(warning) })
            };
            Ok(unparsed(parse, location))
        }))
    }

    /// The grids that follow after nothing but gaps, if they have begun to arrive.
    fn next_grids(&mut self, factory: &Factory) -> Vec<Grid> {
        loop {
            match self.buffer.peek(0, false).map(|line| line_type::of(&alphabet::plain(&line), factory)) {
                Some(LineType::Gap) => self.buffer.skip(1),
                Some(LineType::Row) => return grid::read(&mut self.buffer, factory, self.parser.from),
                _ => return Vec::new(),
            }
        }
    }

    /// Whether a grid has all the givens of the last one, and so may be that puzzle in play.
    fn is_later_state(&self, grid: &Grid) -> bool {
        let Ok(puzzle) = &grid.puzzle else { return false };
        let agrees = self.givens.iter().zip(puzzle.givens()).all(|(old, new)| old.is_none() || old == new);
        agrees && self.givens.len() == puzzle.givens().len() && self.givens.iter().any(Option::is_some)
    }

    /// The error, if any, for an input that has ended: a failed read, or no puzzle at all.
    fn final_error(mut self) -> Option<Error> {
        let error = match self.title {
            _ if self.has_puzzles => None,
            Some(title) if self.parser.from.is_none() && !self.is_in_lines => Some(line::unknown().at(title)),
            title => {
                let forced = if self.parser.from.is_some() { " in the format that `--from` names" } else { "" };
                Some(Error::new(format!("{} holds no puzzle{forced}", self.parser.name)).at(title))
            }
        };
        self.buffer.take_error().or(error)
    }
}
