//! A puzzle with a line for each row: givens, pencil marks, or a spreadsheet's cells.

use std::io::Read;

use super::alphabet::{self, Family, could_be_symbol, is_blank};
use super::line_type::{self, LineType};
use super::square::{self, Row, Strip};
use super::{cells, line};
use crate::error::Error;
use crate::formats::InputFormat;
use crate::formats::feed::Feed;
use crate::formats::maker::Maker;
use crate::puzzle::Puzzle;
use crate::symbols::{Symbol, SymbolSet};

/// The most rows held at once. Grids that follow on with no gap are cut after a whole one, well before it.
const MAX_ROWS: usize = 2 * ENOUGH_ROWS;
const ENOUGH_ROWS: usize = 700;

/// A grid that was read, and the number of its first line.
pub struct Grid {
    pub line: usize,
    pub puzzle: Result<Puzzle, Error>,
    pub has_marks: bool,
    /// The marks, which are yet to be made rules of the puzzle.
    pub candidates: Option<Vec<SymbolSet>>,
    /// The line of a first or last row that has only empty fields, as a margin would.
    pub empty_edge: Option<usize>,
    /// Whether empty or labelled columns were taken off its sides.
    pub has_margins: bool,
}

impl Grid {
    fn new(first: &Row, puzzle: Result<Puzzle, Error>) -> Self {
        Self { line: first.number, puzzle, has_marks: false, candidates: None, empty_edge: None, has_margins: false }
    }
}

/// The rows that follow with no gap, or with an empty line after each. `held` came before them.
fn paragraph(feed: &mut Feed<impl Read>, held: &[Row], maker: &Maker) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    // How many rows are as wide as the last, which tells whether a slow pipe owes more.
    let (mut width, mut count) = (0, 0_usize);
    let counts = |index, row: &Row, width| row.width() == width && !row.is_dashed() && (index > 0 || !row.is_labels());
    let (mut ahead, mut follows_row) = (0, false);
    while held.len() + rows.len() < MAX_ROWS {
        if rows.len() >= ENOUGH_ROWS
            && width > 0
            && square::strips(&rows, false).len().is_multiple_of(width * (width + 1))
        {
            break;
        }
        let is_whole = count > 0 && count.is_multiple_of(width);
        let number = feed.number() + ahead;
        let Some(text) = feed.peek(ahead, !is_whole).map(|line| alphabet::plain(&line).into_owned()) else { break };
        let is_double_spaced = rows.len() == 1 || 2 * (ahead - rows.len()) >= rows.len();
        ahead += 1;
        if std::mem::take(&mut follows_row) && is_double_spaced && text.trim_matches(' ').is_empty() {
            continue;
        }
        let row = match line_type::of(&text, maker) {
            // The next grid's number.
            LineType::Row if is_whole && text.trim().len() < 4 => break,
            LineType::Row | LineType::RowOrLine => Row::new(number, text, maker),
            // Amid a grid, it is a row that has been spoilt.
            LineType::Title if !is_whole && count > 1 && cells::cells(&text, maker).len() == width => {
                Row::new(number, text, maker)
            }
            _ => break,
        };
        if row.width() != width && !row.is_dashed() {
            width = row.width();
            count = held.iter().chain(&rows).enumerate().filter(|&(index, other)| counts(index, other, width)).count();
        }
        count += usize::from(counts(held.len() + rows.len(), &row, width));
        rows.push(row);
        follows_row = true;
    }
    rows
}

/// Uses up the rows of the next grid, with the gaps between its bands.
fn gather(feed: &mut Feed<impl Read>, maker: &Maker) -> Vec<Row> {
    let mut rows = Vec::new();
    loop {
        let held = rows.len();
        let more = paragraph(feed, &rows, maker);
        rows.extend(more);
        let strips = square::strips(&rows, false);
        let height = maker.board().map_or_else(|| square::usual_width(&strips), |board| board.rows());
        let most = height + usize::from(square::has_heading(&strips));
        // A grid that lacks a row must not take a band from the next, nor one with a row too many leave it one.
        let before = square::strips(&rows[..held], false).len();
        if before > 0 && strips.len() > most && strips.len() - most >= most.saturating_sub(before) {
            rows.truncate(held);
            return rows;
        }
        feed.skip(rows[held..].last().map_or(0, |last| last.number + 1 - feed.number()));
        let is_full = !strips.is_empty() && strips.len() >= most.max(4);
        if rows.len() == held || is_full || square::grids(&rows, maker.board(), "").is_ok() {
            return rows;
        }
        let is_gap =
            |line: &str| matches!(line_type::of(&alphabet::plain(line), maker), LineType::Gap | LineType::Comment);
        while feed.peek(0, true).is_some_and(|line| is_gap(&line)) {
            feed.skip(1);
        }
    }
}

/// Reads from a line that is a row. Rule lines alone give nothing.
pub fn read(feed: &mut Feed<impl Read>, maker: &Maker, from: Option<InputFormat>) -> Vec<Grid> {
    let rows = gather(feed, maker);
    let name = feed.name();
    let error = match square::grids(&rows, maker.board(), name) {
        Ok(grids) => return grids.iter().map(|strips| grid(strips, maker, from, name)).collect(),
        Err(error) => error,
    };
    let strips = square::strips(&rows, false);
    if strips.len() > 2 || (from.is_some() && !strips.is_empty()) {
        return vec![Grid::new(strips[0].row, Err(error))];
    }
    // So few rows are more likely lines that were cut short, each of which is owed its own answer.
    let as_line = |Strip { row, .. }: Strip<'_>| {
        let place = row.place(name);
        let puzzle = line::read(&row.text, maker, &|span| place.part(span)).map_err(|error| error.at(place));
        Grid::new(row, puzzle)
    };
    strips.into_iter().map(as_line).collect()
}

/// Whether the next line, which has as many entries as a small puzzle, starts a large grid instead.
pub fn is_next(feed: &mut Feed<impl Read>, maker: &Maker, may_wait: bool) -> bool {
    let (mut width, mut rows, mut large) = (None, 0, 0);
    for ahead in 0..4 * crate::symbols::MAX_SYMBOLS {
        let Some(text) = feed.peek(ahead, may_wait || large > 0).map(|line| alphabet::plain(&line).into_owned()) else {
            break;
        };
        let entries = match line_type::of(&text, maker) {
            LineType::Row | LineType::RowOrLine => cells::cells(&text, maker),
            LineType::Gap => continue,
            _ => break,
        };
        let width = *width.get_or_insert(entries.len());
        let is_large = |entry: &&str| !is_blank(entry) && !could_be_symbol(entry, width.isqrt());
        large += usize::from(entries.iter().any(is_large));
        rows += 1;
        // One such line is a slip of the hand.
        if large > 1 || rows == width {
            break;
        }
    }
    large > 1
}

fn grid(strips: &[Strip<'_>], maker: &Maker, from: Option<InputFormat>, name: &str) -> Grid {
    let entries: Vec<&str> = strips.iter().flat_map(|strip| strip.cells).map(String::as_str).collect();
    let side = maker.board().map_or(strips.len(), |board| board.symbols().count());
    let locate = |index: usize| {
        let mut owners = strips.iter().flat_map(|strip| strip.cells.iter().map(move |_| strip.row));
        (owners.nth(index).map(|row| row.place(name).find(entries[index], 0)), String::new())
    };
    let is_entered = |entry: &str| matches!(entry.as_bytes(), [b'u' | b'U', b'1'..=b'9']);
    let is_run = |entry: &&str| entry.len() > 1 && !could_be_symbol(entry, side) && !maker.is_symbol(entry);
    let runs = entries.iter().copied().filter(is_run).filter(|entry| cells::is_candidates(entry, side)).count();
    let is_progress = from == Some(InputFormat::Sdx) || (side <= 9 && entries.iter().any(|entry| is_entered(entry)));
    // A run among blanks is more likely two symbols that lack a space.
    let has_marks =
        from == Some(InputFormat::PencilMarks) || (runs > 0 && !entries.iter().any(|entry| is_blank(entry)));
    let mut candidates = None;
    let puzzle = if is_progress {
        let is_players = |entry: &str| is_entered(entry) || (entry.len() > 1 && cells::is_candidates(entry, side));
        maker.located_givens(
            &entries.iter().map(|&entry| if is_players(entry) { "." } else { entry }).collect::<Vec<_>>(),
            locate,
        )
    } else if has_marks {
        maker.variant(entries.len(), Family::Usual).and_then(|variant| {
            let marks = |(index, &entry): (usize, &&str)| match cells::is_candidates(entry, side) {
                true => Ok(cells::candidates(entry, side).flatten().map(|rank| Symbol::new(rank - 1)).collect()),
                false if is_blank(entry) => Ok(variant.layout().symbols().all()),
                false => Err(Error::new(format!("`{entry}` is not a run of candidates")).at(locate(index).0)),
            };
            let sets = candidates.insert(entries.iter().enumerate().map(marks).collect::<Result<Vec<SymbolSet>, _>>()?);
            Ok(Puzzle::new(variant, sets.iter().map(|set| set.single()).collect()))
        })
    } else {
        maker.located_givens(&entries, locate)
    };
    let first = strips[0].row;
    let mut edges = [strips[0], strips[strips.len() - 1]].into_iter();
    Grid {
        has_marks,
        candidates,
        empty_edge: edges.find(Strip::is_empty).map(|edge| edge.row.number),
        has_margins: first.width() > strips[0].cells.len(),
        ..Grid::new(first, puzzle.map_err(|error| error.at(first.place(name))))
    }
}
