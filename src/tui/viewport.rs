//! The board on the screen: its picture, which is drawn anew only for another size or a change in a layer, and
//! the window on to it.

use ratatui::layout::{Position as ScreenPosition, Rect};
use ratatui::style::Style;

use super::layout::ScreenLayout;
use super::painter::{Painter, after, row, width};
use super::theme::{self, Theme};
use crate::layout::{Position, Square};
use crate::puzzle::Puzzle;
use crate::render::text::{self, Author, Drawing, Filling, Ink, Point, Size, Spacing};
use crate::symbols::Symbol;
use crate::words;

pub struct Viewport {
    pub drawing: Drawing,
    /// The rules in words, which take too long to work out for every frame.
    pub rules: Vec<String>,
    puzzle: Puzzle,
    /// The values that the picture has, and whether they may yet change.
    drawn: (Vec<Option<Symbol>>, bool),
    theme: Theme,
    /// The part of the screen that shows it.
    area: Rect,
    /// The point of the picture at the top left of that part.
    origin: Point,
    /// The square that was last brought into view. The wheel may since have moved away from it.
    followed: Option<Square>,
}

/// A filling without the values that are only written in the middles of squares.
fn drawn_values(puzzle: &Puzzle, values: &[Option<Symbol>]) -> Vec<Option<Symbol>> {
    let written = if puzzle.variant().value_looks().board.is_pictured() { 0 } else { puzzle.layout().square_count() };
    values.iter().enumerate().map(|(index, value)| value.filter(|_| index >= written)).collect()
}

fn picture(puzzle: &Puzzle, size: Size, theme: Theme, filling: Filling<'_>) -> Drawing {
    let style = text::Style { ascii: theme.ascii, ruled: theme.has_tints() };
    let mut drawing = Drawing::new(puzzle.variant(), size, style, filling);
    for dot in drawing.cells.iter_mut().filter(|cell| matches!(&*cell.text, "○" | "●")) {
        dot.text = theme.with_dots(&dot.text);
        dot.ink = if dot.ink == Ink::Label { Ink::Plain } else { dot.ink };
    }
    drawing
}

impl Viewport {
    pub fn new(puzzle: &Puzzle, size: Size, theme: Theme) -> Self {
        let drawn = (drawn_values(puzzle, puzzle.givens()), false);
        Self {
            drawing: picture(puzzle, size, theme, Filling { values: &drawn.0, givens: &drawn.0, is_in_play: drawn.1 }),
            drawn,
            rules: words::merged(&puzzle.rules()),
            puzzle: puzzle.clone(),
            theme,
            area: Rect::ZERO,
            origin: Point::default(),
            followed: None,
        }
    }

    /// Draws the picture again if the values that it shows have changed.
    pub fn follow(&mut self, filling: Filling<'_>) {
        let values = drawn_values(&self.puzzle, filling.values);
        let is_in_play = filling.is_in_play && values.iter().any(Option::is_some);
        if (&values, is_in_play) != (&self.drawn.0, self.drawn.1) {
            self.drawing = picture(&self.puzzle, self.drawing.geometry.size, self.theme, filling);
            self.drawn = (values, is_in_play);
        }
    }

    pub fn is_for(&self, puzzle: &Puzzle, size: Size, theme: Theme) -> bool {
        self.puzzle.variant().is_same(puzzle.variant()) && self.drawing.geometry.size == size && self.theme == theme
    }

    pub fn scroll(&mut self, across: i32, down: i32) {
        let cells = &self.drawing.cells;
        self.origin.x = (self.origin.x + across).min(cells.width - i32::from(self.area.width)).max(0);
        self.origin.y = (self.origin.y + down).min(cells.height - i32::from(self.area.height)).max(0);
    }

    /// Scrolls just enough to show a square and, where there is room, two more on each side.
    pub fn reveal(&mut self, square: Square) {
        let (geometry, Some(square)) = (&self.drawing.geometry, self.puzzle.layout().base(square)) else { return };
        let corner = geometry.corner(self.puzzle.layout().position(square));
        let shift = |start: i32, side: i32, room: u16| {
            let margin = (2 * side + 4).min((i32::from(room) - side) / 2);
            (start - margin).min(0) + (start + side + margin - i32::from(room)).max(0)
        };
        self.scroll(
            shift(corner.x - self.origin.x, geometry.size.width, self.area.width),
            shift(corner.y - self.origin.y, geometry.size.height, self.area.height),
        );
    }

    /// Keeps the board still under the mouse, when a click has moved the cursor here.
    pub fn stay_at(&mut self, square: Square) {
        self.followed = Some(square);
    }

    pub fn contains(&self, position: ScreenPosition) -> bool {
        self.area.contains(position)
    }

    fn point_at(&self, position: ScreenPosition) -> Option<Point> {
        self.contains(position)
            .then(|| self.origin.by((position.x - self.area.x).into(), (position.y - self.area.y).into()))
    }

    pub fn square_at(&self, position: ScreenPosition) -> Option<Square> {
        self.puzzle.layout().square_at(self.drawing.geometry.position_at(self.point_at(position)?)?)
    }

    /// The unknown of the edge that is there, if the player finds the regions.
    pub fn border_at(&self, position: ScreenPosition) -> Option<Square> {
        let (layout, [one, other]) = (self.puzzle.layout(), self.drawing.geometry.sides_at(self.point_at(position)?)?);
        layout.border(layout.square_at(one)?, layout.square_at(other)?)
    }

    /// Where a point of the picture is on the screen, if it is in view.
    pub fn on_screen(&self, point: Point) -> Option<ScreenPosition> {
        let x = u16::try_from(point.x - self.origin.x).ok().filter(|&x| x < self.area.width)?;
        let y = u16::try_from(point.y - self.origin.y).ok().filter(|&y| y < self.area.height)?;
        Some(ScreenPosition::new(self.area.x + x, self.area.y + y))
    }

    /// Writes text at a point of the picture, if all of it is in view.
    pub fn write(&self, painter: &mut Painter, point: Point, text: &str, style: Style) {
        if let (Some(start), Some(_)) = (self.on_screen(point), self.on_screen(point.by(text::width(text) - 1, 0))) {
            // Text on the edge of a painted stroke gets the stroke's colour as its background, so that it leaves no gap.
            let cell = &mut painter.buffer[start];
            if matches!(cell.symbol(), "▀" | "▄") && self.drawing.style.ruled {
                cell.bg = cell.fg;
            }
            painter.buffer.set_string(start.x, start.y, text, style);
        }
    }

    pub fn draw_picture(&mut self, painter: &mut Painter, area: Rect) {
        self.area = area;
        for position in area.positions() {
            let point = self.origin.by((position.x - area.x).into(), (position.y - area.y).into());
            let Some(cell) = self.drawing.cells.get(point) else { continue };
            let target = &mut painter.buffer[position];
            let style = self.theme.drawn(cell);
            let is_cut = !cell.text.is_ascii() && position.x + width(&cell.text) > area.right();
            // A tint stands in for a hatch, except that a given fill has both.
            let is_tinted = cell.ink == Ink::Hatch && self.theme.has_tints();
            if cell.text.is_empty() || is_cut || is_tinted && cell.author != Some(Author::Setter) {
                target.bg = style.bg.unwrap_or(target.bg);
            } else {
                target.set_symbol(if is_tinted && !self.theme.ascii { "▒" } else { &cell.text }).set_style(style);
            }
        }
    }

    /// The board without the contents of its squares, scrolled to the cursor if that has moved.
    pub fn draw(&mut self, painter: &mut Painter, fit: &ScreenLayout, cursor: Square) {
        if self.area != fit.board || self.followed != Some(cursor) {
            (self.area, self.followed) = (fit.board, Some(cursor));
            self.reveal(cursor);
        }
        self.draw_picture(painter, fit.board);
        let layout = self.puzzle.layout();
        self.draw_names(painter, fit, layout.base(cursor).map(|square| layout.position(square)));
    }

    /// Whether some of a square is in view.
    pub fn shows(&self, square: Square) -> bool {
        let geometry = &self.drawing.geometry;
        let corner = geometry.corner(self.puzzle.layout().position(square));
        let far = corner.by(geometry.size.width - 1, geometry.size.height - 1);
        let corners = [corner, far, Point { x: corner.x, y: far.y }, Point { x: far.x, y: corner.y }];
        corners.into_iter().any(|point| self.on_screen(point).is_some())
    }

    /// The names of rows and columns, which stay in view, and arrows where there is more of the board.
    fn draw_names(&self, painter: &mut Painter, fit: &ScreenLayout, cursor: Option<Position>) {
        let (layout, geometry) = (self.puzzle.layout(), &self.drawing.geometry);
        let style = |is_here| if is_here { self.theme.strong(theme::ACCENT) } else { self.theme.text(theme::FAINT) };
        let letter = if geometry.size.spacing == Spacing::Lattice { "c" } else { "" };
        for column in 0..layout.columns() {
            let name = format!("{letter}{}", column + 1);
            let start = geometry.middle_x(column) - i32::from(width(&name) / 2) - self.origin.x;
            if let Some(start) = u16::try_from(start).ok().filter(|start| start + width(&name) < fit.board.width) {
                painter.text(
                    after(fit.column_names, start),
                    &name,
                    style(cursor.is_some_and(|at| at.column == column)),
                );
            }
        }
        for index in 0..layout.rows() {
            if let Ok(line) = u16::try_from(geometry.middle_y(index) - self.origin.y) {
                painter.text(
                    row(fit.row_names, line),
                    &format!("r{}", index + 1),
                    style(cursor.is_some_and(|at| at.row == index)),
                );
            }
        }
        let (cells, area) = (&self.drawing.cells, fit.board);
        let edge = after(fit.row_names, fit.row_names.width - 1);
        let arrows = [
            (self.origin.x > 0, Rect { y: fit.column_names.y, height: fit.column_names.height, ..edge }, "◀"),
            (self.origin.x + i32::from(area.width) < cells.width, after(fit.column_names, area.width - 1), "▶"),
            (self.origin.y > 0, row(edge, 0), "▲"),
            (self.origin.y + i32::from(area.height) < cells.height, row(edge, area.height - 1), "▼"),
        ];
        for (_, place, arrow) in arrows.into_iter().filter(|(is_more, ..)| *is_more) {
            painter.text(place, arrow, self.theme.strong(theme::WARM));
        }
    }
}
