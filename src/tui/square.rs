//! What stands in a square: its value or pencil marks, its highlight, and a sign that tells the same without colour.

use ratatui::style::{Modifier, Style};

use super::layout::{block_columns, symbol_width};
use super::painter::Painter;
use super::theme::{self, Paint, Theme};
use super::viewport::Viewport;
use crate::game::{Game, HintRole, HintView, LastKind, SquareView};
use crate::layout::Square;
use crate::logic::Candidate;
use crate::render::text::{Point, Size, Spacing, Tint, width};
use crate::symbols::{Symbol, SymbolSet, Symbols};

const SMALL_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A sign at the left of a square.
#[derive(Clone, Copy)]
pub struct Flag {
    pub sign: &'static str,
    pub paint: Paint,
    pub meaning: &'static str,
}

const fn flag(sign: &'static str, paint: Paint, meaning: &'static str) -> Flag {
    Flag { sign, paint, meaning }
}

/// In order of urgency.
pub const FLAGS: [Flag; 10] = [
    flag("×", theme::BAD, "a mistake"),
    flag("!", theme::BAD, "breaks a rule"),
    flag("#", theme::BAD, "nothing can go here"),
    flag("?", theme::WARM, "the hint's square"),
    flag("*", theme::WARM, "part of the hint"),
    flag("=", theme::LASTS[0], "a unit's last empty square"),
    flag("$", theme::LASTS[1], "a symbol's last place"),
    flag("^", theme::LASTS[2], "a symbol's only place in a unit"),
    flag("&", theme::LASTS[3], "only one symbol fits"),
    flag("~", theme::BAD, "its unit has no room for a symbol"),
];

pub fn flag_of(view: &SquareView) -> Option<Flag> {
    let is_last = |kind| view.last.is_some_and(|last| last.kind == kind);
    let raised: [bool; FLAGS.len()] = [
        view.mistake,
        view.conflict,
        view.dead,
        view.hint == Some(HintRole::Target),
        view.hint == Some(HintRole::Pattern),
        is_last(LastKind::Square),
        is_last(LastKind::Symbol),
        is_last(LastKind::OnlyPlace),
        is_last(LastKind::OnlySymbol),
        view.starved,
    ];
    raised.iter().position(|&is_raised| is_raised).map(|index| FLAGS[index])
}

struct SquarePainter<'a> {
    board: &'a Viewport,
    game: &'a Game,
    symbols: &'a Symbols,
    size: Size,
    hint: Option<HintView>,
    symbol_width: i32,
}

pub fn draw_visible(painter: &mut Painter, board: &Viewport, game: &Game) {
    let (symbols, size) = (game.layout().symbols(), board.drawing.geometry.size);
    let squares = SquarePainter { board, game, symbols, size, hint: game.hint(), symbol_width: symbol_width(symbols) };
    game.layout().squares().filter(|&square| board.shows(square)).for_each(|square| squares.draw(painter, square));
}

impl SquarePainter<'_> {
    fn draw(&self, painter: &mut Painter, square: Square) {
        let (view, theme, drawing) = (self.game.view(square), painter.theme, &self.board.drawing);
        let position = self.game.layout().position(square);
        let corner = drawing.geometry.corner(position);
        let (left, right) = (corner, corner.by(self.size.width - 1, 0));
        let flag = flag_of(&view);
        let is_taken = |point| drawing.cells.get(point).is_some_and(|cell| cell.is_claimed);
        let has_bulb = drawing.bulbs[square.index()].is_some();
        let centre = |painter: &mut Painter, text: &str, style| {
            self.board.write(painter, drawing.geometry.text_start(position, width(text)), text, style);
        };

        let marks = view.pencil | self.hinted(square, |hint| &hint.pattern) | self.hinted(square, |hint| &hint.remove);
        let promised = self.hint.as_ref().and_then(|hint| hint.placement).filter(|place| place.square == square);
        let promised = promised.map(|place| place.symbol).or(view.last.and_then(|last| last.symbol));
        if let Some(value) = view.value {
            centre(painter, self.symbols.name(value), value_style(theme, &view));
        } else if let Some(symbol) = promised {
            centre(
                painter,
                self.symbols.name(symbol),
                theme.text(flag.map_or(theme::WARM, |flag| flag.paint)).italic(),
            );
        } else if !marks.is_empty() {
            let before = has_bulb || flag.is_some() || is_taken(left);
            let after = has_bulb || view.colour.is_some() || is_taken(right);
            self.draw_marks(painter, square, corner, marks, [before, after]);
        } else if view.could_hold_pad {
            centre(painter, "+", theme.text(theme::GOOD));
        } else if drawing.needs_dot(square) {
            centre(painter, "·", theme.text(theme::FAINT));
        }

        // In a low square, a sign stands inside the bulb if that leaves room for the value.
        let inset = i32::from(has_bulb && self.size.height == 1 && self.size.width >= self.symbol_width + 4);
        let inset = if marks.is_empty() || view.value.is_some() { inset } else { 0 };
        if let Some(flag) = flag {
            let style = if view.last.is_some_and(|last| last.stressed) {
                theme.block(flag.paint)
            } else {
                theme.strong(flag.paint)
            };
            self.board.write(painter, left.by(inset, 0), flag.sign, style);
        }
        if let Some(colour) = view.colour {
            self.board.write(painter, right.by(-inset, 0), &colour.letter().to_string(), theme.text(theme::SOFT));
        }
        self.highlight(painter, corner, &view);
    }

    fn hinted(&self, square: Square, part: impl Fn(&HintView) -> &Vec<Candidate>) -> SymbolSet {
        let candidates = self.hint.iter().flat_map(part);
        candidates.filter(|candidate| candidate.square == square).map(|candidate| candidate.symbol).collect()
    }

    /// Each mark in a place of its own if the square has room for that, or else one after another.
    fn draw_marks(&self, painter: &mut Painter, square: Square, corner: Point, marks: SymbolSet, taken: [bool; 2]) {
        let theme = painter.theme;
        let (pattern, removed) = (self.hinted(square, |hint| &hint.pattern), self.hinted(square, |hint| &hint.remove));
        let is_small = |symbol| !theme.ascii && self.symbols.name(symbol).bytes().all(|byte| byte.is_ascii_digit());
        // With no gap between squares, columns alternate in colour so that their marks can be told apart.
        let is_odd = self.size.spacing != Spacing::Lattice && self.game.layout().position(square).column % 2 == 1;
        let plain = theme.text(if is_odd { theme::TEAL } else { theme::SOFT });
        let is_lit = self.game.view(square).could_hold_pad;
        let write = |painter: &mut Painter, point: Point, symbol: Symbol| {
            let style = match () {
                () if removed.contains(symbol) => theme.strong(theme::BAD).crossed_out(),
                () if pattern.contains(symbol) => theme.strong(theme::WARM).underlined(),
                () if is_lit && symbol == self.game.pad() => theme.strong(theme::GOOD),
                () => plain,
            };
            let name = self.symbols.name(symbol);
            if is_small(symbol) {
                let small: String = name.bytes().map(|digit| SMALL_DIGITS[usize::from(digit - b'0')]).collect();
                self.board.write(painter, point, &small, style);
            } else {
                self.board.write(painter, point, name, style.italic());
            }
        };

        let columns = block_columns(self.symbols);
        let (pitch, rows) = (self.symbol_width + 1, self.symbols.count().div_ceil(columns) as i32);
        let spare = Point { x: self.size.width - (columns as i32 * pitch - 1), y: self.size.height - rows };
        if spare.x >= 2 && spare.y >= 0 && self.size.height > 1 {
            let start = corner.by(spare.x / 2, spare.y / 2);
            for symbol in marks.iter() {
                write(
                    painter,
                    start.by((symbol.index() % columns) as i32 * pitch, (symbol.index() / columns) as i32),
                    symbol,
                );
            }
            return;
        }

        let [before, after] = taken.map(|is_taken| i32::from(is_taken || self.size.height > 1));
        let (room, parting) = (self.size.width - before - after, i32::from(!self.symbols.separator().is_empty()));
        let pitch = self.symbol_width + parting;
        let per_row = ((room + parting) / pitch).max(1);
        let capacity = per_row * self.size.height;
        // Where they do not all fit, those that the hint speaks of come first.
        let urgent = [removed, pattern].into_iter().find(|set| !set.is_empty() && marks.len() as i32 > capacity);
        let marks = urgent.unwrap_or(marks);
        let is_small = marks.iter().all(is_small);
        let entries = if marks.len() as i32 > capacity { with_ranges(marks) } else { marks.iter().map(Some).collect() };
        let count = entries.len() as i32;
        let used = (count.min(per_row) * pitch - parting).min(room);
        // A lone mark of full size is not centred, where it would look like a value.
        let start = corner.by(before + if is_small { (room - used) / 2 } else { 0 }, 0);
        let place = |index: i32| start.by(index % per_row * pitch, index / per_row);
        let shown = if count > capacity { capacity - 1 } else { count };
        if self.size.height == 1 {
            // A line still shows in the gaps between squares.
            self.board.write(painter, corner.by(before, 0), &" ".repeat(room as usize), Style::new());
        }
        for (index, entry) in (0..shown).zip(entries) {
            match entry {
                Some(symbol) => write(painter, place(index), symbol),
                None => self.board.write(painter, place(index), if is_small { "⁻" } else { "-" }, plain),
            }
        }
        if shown < count {
            self.board.write(painter, place(shown), "…", plain);
        }
    }

    fn highlight(&self, painter: &mut Painter, corner: Point, view: &SquareView) {
        let theme = painter.theme;
        let Some(style) = highlight(theme, view) else { return };
        // The cursor's ends tell it from a selection, and a given from a square that can be changed.
        let ends = match () {
            () if view.cursor && view.given => Some(["░", "░"]),
            () if view.cursor && !theme.has_tints() => Some(["▸", "◂"]),
            () => None,
        };
        let keeps_strokes = self.size.height > 1 && !view.selected && theme.has_tints();
        for down in 0..self.size.height {
            for across in 0..self.size.width {
                let Some(position) = self.board.on_screen(corner.by(across, down)) else { continue };
                let drawn = self.board.drawing.cells.get(corner.by(across, down));
                let is_painted = drawn.is_some_and(|cell| matches!(cell.tint, Tint::Band(_)));
                if is_painted && keeps_strokes {
                    continue;
                }
                let cell = painter.buffer[position].set_style(style);
                if matches!(cell.symbol(), "▀" | "▄") && self.board.drawing.style.ruled && !keeps_strokes {
                    cell.set_symbol(" ");
                }
                let is_end = across == 0 || across + 1 == self.size.width;
                if let Some(ends) = ends.filter(|_| is_end && cell.symbol() == " ") {
                    cell.set_symbol(ends[usize::from(across > 0)]);
                }
            }
        }
    }
}

/// The symbols of a set, with `None` for all inside a run of four or more, as in 2-7.
fn with_ranges(marks: SymbolSet) -> Vec<Option<Symbol>> {
    let symbols: Vec<Symbol> = marks.iter().collect();
    let runs = symbols.chunk_by(|one, next| one.index() + 1 == next.index());
    let shortened = runs.flat_map(|run| match *run {
        [first, _, _, .., last] => vec![Some(first), None, Some(last)],
        _ => run.iter().copied().map(Some).collect(),
    });
    shortened.collect()
}

fn value_style(theme: Theme, view: &SquareView) -> Style {
    let is_wrong = view.conflict || view.mistake;
    let style = theme.text(if is_wrong {
        theme::BAD
    } else if view.given {
        theme::TEXT
    } else {
        theme::ACCENT
    });
    let mut modifiers = Modifier::empty();
    modifiers.set(Modifier::BOLD, view.given);
    modifiers.set(Modifier::UNDERLINED, view.holds_pad && !theme.has_tints());
    style.add_modifier(modifiers)
}

fn highlight(theme: Theme, view: &SquareView) -> Option<Style> {
    let is_wrong = view.conflict || view.mistake || view.dead;
    if view.cursor {
        let paint = if is_wrong {
            theme::BAD
        } else if view.given {
            theme::SOFT
        } else {
            theme::ACCENT
        };
        return Some(theme.block(paint));
    }
    let square_colour = view.colour.map(|colour| theme.square_colour(colour.index()));
    if !theme.has_tints() {
        let area = (view.hint == Some(HintRole::Area)).then(|| Style::new().underlined());
        return view.selected.then(|| theme.block(theme::TEXT)).or(square_colour).or(area);
    }
    let behind = |paint| Some(theme.behind(paint));
    match view.hint {
        _ if view.selected => Some(theme.behind(theme::SELECTED).underlined()),
        _ if is_wrong => behind(theme::WRONG),
        Some(HintRole::Target | HintRole::Pattern) => behind(theme::HINT_PATTERN),
        _ if square_colour.is_some() => square_colour,
        Some(_) => behind(theme::HINT_AREA),
        _ if view.holds_pad => behind(theme::SAME),
        _ => flag_of(view).filter(|_| view.last.is_some()).map(|flag| theme.band(flag.paint)),
    }
}
