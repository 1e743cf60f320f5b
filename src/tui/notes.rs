//! Lays out a square's pencil marks. Corner marks are raised and keep to its edges; centre marks are lowered.

use ratatui::style::{Modifier, Style};

use super::layout::{block_columns, symbol_width};
use super::painter::Painter;
use super::theme::{self, Theme};
use super::viewport::Viewport;
use crate::game::{Game, Preference, SquareView};
use crate::layout::Square;
use crate::render::text::{Ink, Point, RAISED, Size, Spacing, width};
use crate::symbols::{Symbol, SymbolSet, Symbols};

/// The digits, and then the dash of a range.
const LOWERED: [char; 11] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉', '₋'];

#[derive(Clone, Copy)]
enum Piece {
    Mark(Symbol),
    /// All that is inside a run, as in 2-7.
    Range,
    /// The marks that do not fit.
    More,
}

/// A piece with its place, and whether it is of the corner marks.
type Placed = (Point, Piece, bool);

/// The inside of a square.
pub struct Room {
    pub corner: Point,
    pub size: Size,
    /// The columns that signs take at its left, and at its right.
    pub taken: [i32; 2],
    pub has_bulb: bool,
}

pub struct Notes<'a> {
    pub board: &'a Viewport,
    pub game: &'a Game,
    pub square: Square,
    pub view: &'a SquareView,
    /// The candidates that the hint rests on, and those that it removes. They are shown among the centre marks.
    pub pattern: SymbolSet,
    pub removed: SymbolSet,
    pub holding: SymbolSet,
    pub passed: SymbolSet,
}

/// At most so many pieces: the marks, else with each run of four or more as a range, else as many as fit.
fn pieces(marks: SymbolSet, capacity: i32) -> Vec<Piece> {
    let (symbols, capacity) = (Vec::from_iter(marks.iter()), capacity.max(1) as usize);
    let runs = symbols.chunk_by(|one, next| one.index() + 1 == next.index()).flat_map(|run| match *run {
        [first, _, _, .., last] if symbols.len() > capacity => {
            vec![Piece::Mark(first), Piece::Range, Piece::Mark(last)]
        }
        _ => run.iter().copied().map(Piece::Mark).collect(),
    });
    let mut pieces = Vec::from_iter(runs);
    if pieces.len() > capacity {
        pieces.splice(capacity - 1.., [Piece::More]);
    }
    pieces
}

impl Notes<'_> {
    fn symbols(&self) -> &Symbols {
        self.game.layout().symbols()
    }

    fn is_small(&self, theme: Theme) -> bool {
        let is_number = |symbol| self.symbols().name(symbol).bytes().all(|byte| byte.is_ascii_digit());
        !theme.ascii && (self.view.pencil | self.view.corner | self.pattern | self.removed).iter().all(is_number)
    }

    /// The columns from one mark to the next, and how many of them are space.
    fn pitch(&self) -> (i32, i32) {
        let parting = i32::from(!self.symbols().separator().is_empty());
        (symbol_width(self.symbols()) + parting, parting)
    }

    /// The centre marks. Where they do not all fit, those that the hint speaks of come first.
    fn centre(&self, capacity: i32) -> Vec<Piece> {
        let all = self.view.pencil | self.pattern | self.removed;
        let urgent =
            [self.removed, self.pattern].into_iter().find(|set| !set.is_empty() && all.len() as i32 > capacity);
        pieces(urgent.unwrap_or(all), capacity)
    }

    /// Each centre mark in a place of its own, if the options ask for that and there is room.
    fn in_block(&self, room: &Room) -> Option<Vec<Placed>> {
        let (columns, pitch) = (block_columns(self.symbols()), symbol_width(self.symbols()) + 1);
        let rows = self.symbols().count().div_ceil(columns) as i32;
        let spare = Point { x: room.size.width - (columns as i32 * pitch - 1), y: room.size.height - rows };
        let start = room.corner.by(spare.x / 2, spare.y / 2);
        let place = |index: usize| start.by((index % columns) as i32 * pitch, (index / columns) as i32);
        let marks = (self.view.pencil | self.pattern | self.removed).iter();
        let is_wanted = self.game.options().is_on(Preference::PencilBlock) && self.view.corner.is_empty();
        (is_wanted && spare.x >= 2 && spare.y >= 0)
            .then(|| marks.map(|symbol| (place(symbol.index()), Piece::Mark(symbol), false)).collect())
    }

    /// Corner marks along the top and the foot, from the corners inwards, and centre marks in the rows between.
    fn in_rows(&self, room: &Room) -> Vec<Placed> {
        let ((pitch, parting), Size { width, height, .. }) = (self.pitch(), room.size);
        let per_row = ((width - 2 + parting) / pitch).max(1);
        let corners = pieces(self.view.corner, 2 * per_row);
        let mut slots =
            Vec::from_iter([0, height - 1].into_iter().flat_map(|y| (0..per_row).map(move |index| (y, index))));
        slots.sort_by_key(|&(y, index)| (index != 0 && index != per_row - 1, index != per_row / 2, y));
        slots.truncate(corners.len());
        slots.sort_unstable();
        let x = |index| if index > 0 && index == per_row - 1 { width - 1 - pitch + parting } else { 1 + index * pitch };
        let corners = slots.iter().zip(corners).map(|(&(y, index), piece)| (room.corner.by(x(index), y), piece, true));
        let mut placed = Vec::from_iter(corners);

        let rows = if placed.is_empty() { height } else { height - 2 };
        let has_ends = rows == 1 && !room.has_bulb && self.view.colours.iter().count() < 2;
        let per_row = if has_ends { (width + parting) / pitch } else { per_row };
        let centre = self.centre(per_row * rows);
        let used = centre.len().div_ceil(per_row as usize).max(1);
        for (down, row) in (0..).zip(centre.chunks(centre.len().div_ceil(used).max(1))) {
            let start =
                room.corner.by((width - row.len() as i32 * pitch + parting) / 2, (height - used as i32) / 2 + down);
            placed.extend((0..).zip(row).map(|(index, &piece)| (start.by(index * pitch, 0), piece, false)));
        }
        placed
    }

    /// In a low square: the corner marks from the left, then the centre marks.
    fn in_line(&self, room: &Room, is_small: bool) -> Vec<Placed> {
        let ((pitch, parting), [before, after]) = (self.pitch(), room.taken);
        let columns = room.size.width - before - after;
        let capacity = ((columns + parting) / pitch).max(1);
        let for_centre = (self.centre(capacity).len() as i32).min(capacity / 2);
        let corners = pieces(self.view.corner, capacity - for_centre);
        let left = capacity - corners.len() as i32;
        let centre = if left > 0 { self.centre(left) } else { Vec::new() };
        let spare = (columns + parting - centre.len() as i32 * pitch).max(0);
        // A mark of full size is not centred, where it would look like a value.
        let start = if is_small {
            (spare / 2).max((corners.len() as i32 * pitch + 1).min(spare) * i32::from(left < capacity))
        } else {
            spare
        };
        let run = |start: i32, pieces: Vec<Piece>, is_corner| {
            (0..)
                .zip(pieces)
                .map(move |(index, piece)| (room.corner.by(before + start + index * pitch, 0), piece, is_corner))
        };
        run(0, corners, true).chain(run(start, centre, false)).collect()
    }

    /// Gives the styles of the marks that must still stand out once the square is highlighted.
    pub fn draw(&self, painter: &mut Painter, room: Room) -> Vec<(Point, Style)> {
        let (theme, cells, is_small) = (painter.theme, &self.board.drawing.cells, self.is_small(painter.theme));
        let is_low = room.size.height == 1;
        let mut placed = if is_low {
            self.in_line(&room, is_small)
        } else {
            self.in_block(&room).unwrap_or_else(|| self.in_rows(&room))
        };
        // A lone mark of full size must not stand where a value would.
        let middle = room.corner.by(room.size.width / 2, room.size.height / 2);
        if let [(point, _, false)] = &mut placed[..]
            && !(is_small || is_low)
            && point.y == middle.y
        {
            point.y = room.corner.y + room.size.height - 1;
            point.x = room.corner.x + room.size.width - 1 - symbol_width(self.symbols());
        }
        let line_at = |point| cells.get(point).filter(|cell| matches!(cell.ink, Ink::Mark(_)) && !cell.text.is_empty());
        // A line runs on through the rest of a low square. Anything else there could be taken for a mark.
        let [before, after] = room.taken;
        for point in (before..room.size.width - after).map(|across| room.corner.by(across, 0)).filter(|_| is_low) {
            if line_at(point).is_none_or(|cell| cell.text == "•") {
                self.board.write(painter, point, " ", Style::new());
            }
        }
        let mut stressed = Vec::new();
        for (point, piece, is_corner) in placed {
            let small = if is_corner { RAISED } else { LOWERED };
            let text: String = match piece {
                Piece::Mark(symbol) if is_small => {
                    self.symbols().name(symbol).bytes().map(|digit| small[usize::from(digit - b'0')]).collect()
                }
                Piece::Mark(symbol) => self.symbols().name(symbol).to_owned(),
                Piece::Range => if is_small { small[10] } else { '-' }.into(),
                Piece::More => "…".to_owned(),
            };
            let mut style = self.style(theme, piece, is_corner, room.size);
            style = if is_small { style } else { style.italic() };
            style = if is_corner && is_low && !is_small { style.underlined() } else { style };
            // A mark that covers a line has the line's colour behind it.
            if let Some(cell) = line_at(point).filter(|_| theme.has_tints()) {
                style = style.patch(theme.under_line(cell.colour()));
            }
            self.board.write(painter, point, &text, style);
            if let Piece::Mark(symbol) = piece
                && let Some(colour) = self.view.mark_colour(symbol)
            {
                let style = theme.strong(theme::TEXT).patch(theme.square_colour(colour.index()));
                let style = if self.view.cursor && !theme.has_tints() {
                    style
                } else {
                    style.remove_modifier(Modifier::REVERSED)
                };
                stressed.extend((0..width(&text)).map(|across| (point.by(across, 0), style)));
            }
        }
        stressed
    }

    fn style(&self, theme: Theme, piece: Piece, is_corner: bool, size: Size) -> Style {
        // With no gap between squares, columns alternate in colour so that their marks can be told apart.
        let is_odd = size.spacing != Spacing::Lattice && self.game.layout().position(self.square).column % 2 == 1;
        match piece {
            Piece::Mark(symbol) if self.removed.contains(symbol) => theme.strong(theme::BAD).crossed_out(),
            Piece::Mark(symbol) if self.holding.contains(symbol) => theme.strong(theme::GOOD).underlined(),
            Piece::Mark(symbol) if self.passed.contains(symbol) => theme.text(theme::FAINT).crossed_out(),
            Piece::Mark(symbol) if self.pattern.contains(symbol) => theme.strong(theme::WARM).underlined(),
            Piece::Mark(symbol) if self.view.equal == Some(symbol) => {
                theme.strong(theme::TEXT).patch(theme.behind(theme::SAME))
            }
            Piece::Mark(symbol) if self.view.could_hold_pad && symbol == self.game.pad() => theme.strong(theme::GOOD),
            _ if is_corner => theme.text(theme::VIOLET),
            _ => theme.text(if is_odd { theme::TEAL } else { theme::SOFT }),
        }
    }
}
