//! Finds the board among rows that may have rule lines, labels and empty margins round it.

use super::cells;
use crate::error::{Error, Place, Source};
use crate::formats::factory::{COMMON_SIDES, Factory};
use crate::layout::Layout;
use crate::words::counted;

/// The widest empty margin that is taken off a side.
const WIDEST_MARGIN: usize = 3;

pub struct Row {
    pub number: usize,
    pub text: String,
    cells: Vec<String>,
    by_column: Option<Vec<String>>,
}

/// A row, and its entries without any labels or margins.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    pub row: &'a Row,
    pub cells: &'a [String],
}

impl Strip<'_> {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

impl Row {
    pub fn new(number: usize, text: String, factory: &Factory) -> Self {
        let owned = |cells: Vec<&str>| cells.into_iter().map(str::to_owned).collect();
        let (cells, by_column) = (owned(cells::cells(&text, factory)), cells::by_column(&text).map(owned));
        Self { number, text, cells, by_column }
    }

    pub fn width(&self) -> usize {
        self.by_column.as_ref().unwrap_or(&self.cells).len()
    }

    pub fn is_dashed(&self) -> bool {
        filler(&self.cells).is_some_and(|blank| !blank.is_empty())
    }

    pub fn is_labels(&self) -> bool {
        are_labels(self.cells.iter())
    }

    pub fn place(&self, name: &str) -> Place {
        Source::from_line(name, &self.text, self.number).rough_place(0..self.text.len())
    }
}

/// The one blank that fills a row, if the row could as well be a rule line or a spacer.
fn filler(cells: &[String]) -> Option<&str> {
    let first = cells.first().map_or("", String::as_str);
    (first.chars().all(|character| "-_*".contains(character)) && cells.iter().all(|cell| cell == first))
        .then_some(first)
}

/// Whether these count up from the start, as the names of rows or columns do.
fn are_labels<'a>(cells: impl Iterator<Item = &'a String>) -> bool {
    let rank = |cell: &String| match cell.to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => cell.trim_start_matches(|first: char| first.is_ascii_alphabetic()).trim_end_matches(':').parse().ok(),
    };
    let Some(ranks) = cells.filter(|cell| !cell.is_empty()).map(rank).collect::<Option<Vec<usize>>>() else {
        return false;
    };
    // Rows are often lettered with no `I`.
    ranks.len() >= 4 && ranks[0] <= 1 && ranks.windows(2).all(|pair| pair[1] == pair[0] + 1 || pair == [7, 9])
}

/// The width that most strips have.
pub fn usual_width(strips: &[Strip<'_>]) -> usize {
    let widths = || strips.iter().take(32).map(|strip| strip.cells.len());
    widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(0)
}

/// The rows without their rule lines. Unless `keep_fillers`, an empty row must use a blank that others use.
pub fn strips(rows: &[Row], keep_fillers: bool) -> Vec<Strip<'_>> {
    let is_by_column = rows.iter().all(|row| row.by_column.is_some() || row.is_dashed());
    let all = rows
        .iter()
        .map(|row| Strip { row, cells: row.by_column.as_ref().filter(|_| is_by_column).unwrap_or(&row.cells) });
    let solid: Vec<Strip<'_>> = all.clone().filter(|strip| filler(strip.cells).is_none()).collect();
    let width = if solid.is_empty() { usual_width(&all.clone().collect::<Vec<_>>()) } else { usual_width(&solid) };
    // Empty fields in a margin do not show that a blank is written so.
    let is_written =
        solid.iter().take(32).flat_map(|strip| strip.cells).filter(|cell| matches!(cell.as_str(), "." | "0")).count()
            > width;
    let is_used = |blank: &str| solid.iter().take(32).any(|strip| strip.cells.iter().any(|cell| cell == blank));
    let is_blank = |blank: &str| !(blank.is_empty() && is_written) && (keep_fillers || is_used(blank));
    let is_kept =
        |strip: &Strip<'_>| filler(strip.cells).is_none_or(|blank| strip.cells.len() == width && is_blank(blank));
    all.filter(is_kept)
        .map(|strip| match strip.cells.split_at_checked(width) {
            Some((cells, excess)) if excess.iter().all(String::is_empty) => Strip { cells, ..strip },
            _ => strip,
        })
        .collect()
}

/// Whether the first strip may be no row of the grid.
pub fn has_heading(strips: &[Strip<'_>]) -> bool {
    strips.first().is_some_and(|first| first.row.is_labels() || first.cells.len() != usual_width(strips))
}

/// The grids in some rows: one, or several of a size with nothing or an empty row between them.
pub fn grids<'a>(rows: &'a [Row], board: Option<&Layout>, name: &str) -> Result<Vec<Vec<Strip<'a>>>, Error> {
    let found = |keep_fillers| {
        let strips = strips(rows, keep_fillers);
        match board.filter(|board| board.square_count() != board.rows().pow(2) || board.rows() != board.columns()) {
            Some(board) => shaped(&strips, board, name),
            None => squares(&strips, board.map(Layout::rows), name),
        }
    };
    found(false).or_else(|error| found(true).map_err(|_| error))
}

/// Rows for a board that is oblong or has holes. They have an entry for each square, and none for a hole.
fn shaped<'a>(strips: &[Strip<'a>], board: &Layout, name: &str) -> Result<Vec<Vec<Strip<'a>>>, Error> {
    let widths: Vec<usize> = board.squares_by_row().map(|row| row.len()).collect();
    if let Some((strip, width)) =
        strips.iter().zip(widths.iter().cycle()).find(|(strip, width)| strip.cells.len() != **width)
    {
        let message = format!("this row has {}, where the board has {width}", counted(strip.cells.len(), "square"));
        return Err(Error::new(message).at(strip.row.place(name)));
    }
    if strips.is_empty() || !strips.len().is_multiple_of(widths.len()) {
        let message = format!("this grid has {}, where the board has {}", counted(strips.len(), "row"), widths.len());
        return Err(Error::new(message).at(strips.first().map(|strip| strip.row.place(name))));
    }
    Ok(strips.chunks(widths.len()).map(<[_]>::to_vec).collect())
}

fn squares<'a>(strips: &[Strip<'a>], side: Option<usize>, name: &str) -> Result<Vec<Vec<Strip<'a>>>, Error> {
    let (width, count) = (usual_width(strips), strips.len());
    let place = || strips.first().map(|strip| strip.row.place(name));
    let ragged = strips.iter().find(|strip| strip.cells.len() != width);
    let is_square = ragged.is_none() && count == width && width >= side.unwrap_or(4).min(4);
    if is_square && side.map_or(COMMON_SIDES.contains(&width), |side| side == width) {
        return Ok(vec![strips.to_vec()]);
    }
    let nearest = COMMON_SIDES.into_iter().rfind(|&common| common <= width.min(count));
    // An empty outer column is more likely a margin, or a separator that ends each row, than part of a rare size.
    let is_open_ended = [<[String]>::first, <[String]>::last]
        .iter()
        .any(|end| strips.iter().all(|strip| end(strip.cells).is_some_and(String::is_empty)));
    let is_labelled = strips.first().is_some_and(|first| first.row.is_labels() && first.cells[0].is_empty());
    let sides = side.or(nearest).into_iter().chain((!is_open_ended && !is_labelled).then_some(width));
    let mut inside = sides.flat_map(|side| within_margins(strips, side));
    if let Some(first) = inside.next() {
        let differs = |other: &Vec<Strip<'_>>| {
            other.len() == first.len() && other.iter().zip(&first).any(|(one, other)| one.cells != other.cells)
        };
        if inside.any(|other| differs(&other)) {
            let side = first.len();
            let message = format!(
                "in these {count} rows of {width}, the empty margins leave the place of a {side}×{side} grid in doubt"
            );
            return Err(Error::new(message).with_help("write blanks as `0`, or delete the margins").at(place()));
        }
        return Ok(vec![first]);
    }
    if let Some(strip) = ragged {
        let message =
            format!("this row has {}, where the other rows have {width}", counted(strip.cells.len(), "square"));
        return Err(Error::new(message).at(strip.row.place(name)));
    }
    let is_parted = strips.iter().skip(width).step_by(width + 1).all(|strip| filler(strip.cells).is_some());
    let period = match width {
        4.. if count > 2 * width && is_parted && matches!(count % (width + 1), rest if rest == 0 || rest == width) => {
            width + 1
        }
        4.. if count > width && count.is_multiple_of(width) => width,
        _ => {
            let error = Error::new(format!(
                "this grid has {} of {}",
                counted(count, "row"),
                counted(width - usize::from(is_open_ended && count == width && width > 0), "square")
            ));
            return Err(error.with_help("a grid is square, unless `--variant` gives its board").at(place()));
        }
    };
    Ok(strips.chunks(period).map(|chunk| chunk[..width].to_vec()).collect())
}

/// Each way to leave a square of this side by taking off labels, a heading and empty margins.
fn within_margins<'a>(strips: &[Strip<'a>], side: usize) -> Vec<Vec<Strip<'a>>> {
    let width = usual_width(strips);
    let (Some(spare_rows), Some(spare_columns)) = (strips.len().checked_sub(side), width.checked_sub(side)) else {
        return Vec::new();
    };
    if side < 4 || spare_rows.max(spare_columns) > 2 * WIDEST_MARGIN {
        return Vec::new();
    }
    let is_heading = |strip: &Strip<'_>| strip.is_empty() || strip.row.is_labels() || strip.cells.len() != width;
    let mut found = Vec::new();
    for top in 0..=spare_rows {
        let rows = &strips[top..top + side];
        let is_even = rows.iter().all(|strip| strip.cells.len() == width);
        if !(is_even && strips[..top].iter().all(is_heading) && strips[top + side..].iter().all(Strip::is_empty)) {
            continue;
        }
        let column = |index: usize| rows.iter().map(move |strip| &strip.cells[index]);
        let is_void = |index| column(index).all(String::is_empty);
        let is_labels = |index| column(index).all(|cell| !cell.is_empty()) && are_labels(column(index));
        let is_margin = |index| is_void(index) || is_labels(index);
        let lefts = (0..=spare_columns).filter(|&left| (0..left).all(is_margin) && (left + side..width).all(is_void));
        // A column that counts up is labels, if it can be.
        let lefts = lefts.filter(|&left| left == spare_columns || !is_labels(left));
        let cut =
            |left: usize| rows.iter().map(|strip| Strip { cells: &strip.cells[left..left + side], ..*strip }).collect();
        found.extend(lefts.map(cut));
    }
    found
}
