//! What stands in a square: its value or its notes, its highlight, and a sign that tells the same without colour.

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::layout::symbol_width;
use super::notes::{Notes, Room};
use super::painter::Painter;
use super::theme::{self, Paint, Theme};
use super::viewport::Viewport;
use crate::game::{Colour, Game, HintMarks, HintRole, HintView, LastKind, SquareView};
use crate::layout::Square;
use crate::marks::LayerLook;
use crate::render::text::{Ink, Point, Size, Tint, middle_text, width};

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
    flag("=", theme::LASTS[0], "last in its unit"),
    flag("$", theme::LASTS[1], "symbol's last place"),
    flag("^", theme::LASTS[2], "only place in unit"),
    flag("&", theme::LASTS[3], "only one candidate"),
    flag("~", theme::BAD, "its unit has no room for a symbol"),
];

/// It stands in the middle of a square that has nothing else to show.
pub const PLACE: Flag = flag("+", theme::GOOD, "pad's symbol fits");

const FOG: Flag = flag("▒", theme::FAINT, "fog");

/// The signs that are on the board now, for a key to them. A hint and a conflict have words of their own.
pub fn signs_in_use(game: &Game) -> impl Iterator<Item = Flag> {
    let (mut signs, is_told) = (Vec::new(), |flag: &Flag| ["!", "?", "*"].contains(&flag.sign));
    for view in game.layout().squares().map(|square| with_layers(game, square)) {
        let has_place = view.could_hold_pad && (view.pencil | view.corner).is_empty();
        signs.extend(
            flag_of(&view)
                .filter(|flag| !is_told(flag))
                .into_iter()
                .chain(has_place.then_some(PLACE))
                .chain(view.fogged.then_some(FOG))
                .map(|flag| flag.sign),
        );
    }
    FLAGS.into_iter().chain([PLACE, FOG]).filter(move |flag| signs.contains(&flag.sign))
}

/// A square's view, with what is wrong with its layers and its borders too.
fn with_layers(game: &Game, square: Square) -> SquareView {
    let mut view = game.view(square);
    for layer in game.unknowns_at(square).map(|unknown| game.view(unknown)) {
        view.mistake |= layer.mistake;
        view.conflict |= layer.conflict;
        view.dead |= layer.dead;
    }
    view
}

fn flag_of(view: &SquareView) -> Option<Flag> {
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
    look: &'a LayerLook,
    size: Size,
    hint: Option<HintView>,
    /// The squares that a lesson points at.
    taught: Vec<Square>,
    symbol_width: i32,
}

pub fn draw_visible(painter: &mut Painter, board: &Viewport, game: &Game) {
    let (symbols, size) = (game.layout().symbols(), board.drawing.geometry.size);
    let taught = game.lesson().filter(|_| game.hint().is_none()).map(|lesson| lesson.squares).unwrap_or_default();
    let squares = SquarePainter {
        board,
        game,
        look: &game.puzzle().variant().value_looks().board,
        size,
        hint: game.hint(),
        taught,
        symbol_width: symbol_width(symbols),
    };
    game.layout().squares().filter(|&square| board.shows(square)).for_each(|square| squares.draw(painter, square));
}

impl SquarePainter<'_> {
    fn draw(&self, painter: &mut Painter, square: Square) {
        let (mut view, theme, drawing) = (with_layers(self.game, square), painter.theme, &self.board.drawing);
        view.hint = view.hint.or(self.taught.contains(&square).then_some(HintRole::Target));
        let position = self.game.layout().position(square);
        let corner = drawing.geometry.corner(position);
        let (left, right) = (corner, corner.by(self.size.width - 1, 0));
        let flag = flag_of(&view);
        let is_taken = |point| drawing.cells.get(point).is_some_and(|cell| cell.is_claimed);
        let (has_bulb, insets) = (drawing.bulbs[square.index()].is_some(), drawing.insets[square.index()]);
        let centre = |painter: &mut Painter, text: &str, style| {
            self.board.write(painter, drawing.geometry.text_start(position, width(text)), text, style);
        };

        if view.fogged {
            let fog = FOG.sign.repeat(self.size.width as usize);
            (0..self.size.height)
                .for_each(|down| self.board.write(painter, corner.by(0, down), &fog, theme.text(FOG.paint)));
        }
        let HintMarks { pattern, holding, removed, passed } = self.game.hint_marks(square);
        let notes =
            Notes { board: self.board, game: self.game, square, view: &view, pattern, holding, removed, passed };
        let marks = view.pencil | view.corner | pattern | removed;
        // In a low square the colours' letter gives way to marks, if the colours themselves can be seen. At the cursor,
        // where the panel names them, it does so when the marks need its room.
        let needs_room = view.cursor && (view.pencil.len() + view.corner.len()) as i32 >= self.size.width;
        let is_crowded =
            self.size.height == 1 && (needs_room || (theme.has_tints() && !view.selected && !marks.is_empty()));
        let letters = if is_crowded { Vec::new() } else { Vec::from_iter(view.colours.iter().map(Colour::letter)) };
        let mut stressed = Vec::new();
        let promised = self.hint.as_ref().and_then(|hint| hint.placement).filter(|place| place.square == square);
        let promised = promised.map(|place| place.symbol).or(view.last.and_then(|last| last.symbol));
        if let Some(value) = view.value {
            let (look, style) = (self.look.of(value), value_style(theme, &self.game.view(square)));
            let style = if look.shape.is_some() { style.bold() } else { style };
            // A fill needs no sign in its middle.
            if !look.text.is_empty() || look.shape.is_some() || look.fill.is_none() {
                let text = middle_text(look, !self.game.is_solved());
                centre(
                    painter,
                    &text,
                    if view.conflict || view.mistake { style } else { style.patch(theme.of_value(look.colour)) },
                );
            }
        } else if let Some(symbol) = promised {
            centre(
                painter,
                &middle_text(self.look.of(symbol), true),
                theme.text(flag.map_or(theme::WARM, |flag| flag.paint)).italic(),
            );
        } else if !marks.is_empty() {
            let before = has_bulb || flag.is_some() || (is_taken(left) && insets[0] == 0);
            let after = has_bulb || !letters.is_empty() || (is_taken(right) && insets[1] == 0);
            let (taken, has_bulb) =
                ([i32::from(before) + insets[0], i32::from(after) + insets[1]], has_bulb || insets[0] > 0);
            stressed = notes.draw(painter, Room { corner, size: self.size, taken, has_bulb });
        } else if view.could_hold_pad {
            centre(painter, PLACE.sign, theme.text(PLACE.paint));
        } else if drawing.needs_dot(square) && !view.fogged {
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
        // A layer's signs keep their place, and the colours' letters give way.
        let letters = if insets[1] > 0 && theme.has_tints() { Vec::new() } else { letters };
        for (down, &letter) in (0..self.size.height).zip(&letters) {
            // A capital says that there are more colours than letters.
            let has_more = down + 1 == self.size.height && letters.len() > self.size.height as usize;
            let letter = if has_more { letter.to_ascii_uppercase() } else { letter };
            self.board.write(painter, right.by(-inset, down), &letter.to_string(), theme.text(theme::SOFT));
        }
        // The cursor shows whether the tool in hand could change the square.
        let layer = self.game.layer().filter(|layer| layer.covers_board());
        view.given = layer.map_or(view.given && !self.game.is_drawing_borders(), |layer| {
            self.game.view(layer.at(square.index())).given
        });
        self.keep_fill(painter, corner, &view);
        self.highlight(painter, corner, &view);
        for (point, style) in stressed {
            if let Some(position) = self.board.on_screen(point) {
                painter.buffer[position].set_style(style);
            }
        }
    }

    /// A fill must show through a highlight, so it is hatched there. Text on a solid one has the paper's colour.
    fn keep_fill(&self, painter: &mut Painter, corner: Point, view: &SquareView) {
        let (theme, cells) = (painter.theme, &self.board.drawing.cells);
        let Some(Tint::Fill(colour)) = cells.get(corner).map(|cell| cell.tint).filter(|_| theme.has_tints()) else {
            return;
        };
        let is_covered = highlight(theme, view).is_some() || !view.colours.is_empty();
        for point in (0..self.size.width).cartesian_product(0..self.size.height).map(|(x, y)| corner.by(x, y)) {
            let (Some(position), Some(drawn)) = (self.board.on_screen(point), cells.get(point)) else { continue };
            let cell = &mut painter.buffer[position];
            if is_covered && drawn.ink == Ink::Hatch && cell.symbol() == " " {
                cell.set_symbol(if view.cursor { "▒" } else { &drawn.text }).set_style(theme.text(theme::SOFT));
            } else if !is_covered && colour.is_black() {
                cell.set_style(theme.text(theme::ON_SOLID));
            }
        }
    }

    fn highlight(&self, painter: &mut Painter, corner: Point, view: &SquareView) {
        let theme = painter.theme;
        let (highlight, colours) = (highlight(theme, view), Vec::from_iter(view.colours.iter()));
        if highlight.is_none() && colours.is_empty() && !view.in_unit {
            return;
        }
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
                // The colours stand side by side. Under a highlight, a tall square still shows them along its foot.
                let stripe = colours.get(across as usize * colours.len() / self.size.width as usize);
                let is_foot = down > 0 && down + 1 == self.size.height;
                let stripe = stripe.filter(|_| is_foot || !hides_colours(theme, view));
                let drawn = self.board.drawing.cells.get(corner.by(across, down));
                let is_painted = drawn.is_some_and(|cell| matches!(cell.tint, Tint::Band(_)));
                let is_filled = drawn.is_some_and(|cell| matches!(cell.tint, Tint::Fill(_)));
                let Some(style) = stripe.map(|colour| theme.square_colour(colour.index())).or(highlight) else {
                    if !is_painted && !is_filled {
                        painter.buffer[position].bg = theme.shaded(painter.buffer[position].bg);
                    }
                    continue;
                };
                if is_painted && keeps_strokes {
                    continue;
                }
                let cell = painter.buffer[position].set_style(style);
                if view.selected && !view.cursor && theme.has_tints() && down + 1 == self.size.height {
                    cell.modifier.insert(Modifier::UNDERLINED);
                }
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
    modifiers.set(Modifier::UNDERLINED, (view.holds_pad || view.equal.is_some()) && !theme.has_tints());
    style.add_modifier(modifiers)
}

fn hides_colours(theme: Theme, view: &SquareView) -> bool {
    let is_urgent =
        view.conflict || view.mistake || view.dead || matches!(view.hint, Some(HintRole::Target | HintRole::Pattern));
    view.selected || (is_urgent && theme.has_tints())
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
    if !theme.has_tints() {
        let area = (view.hint == Some(HintRole::Area)).then(|| Style::new().underlined());
        return view.selected.then(|| theme.block(theme::TEXT)).or(area);
    }
    let behind = |paint| Some(theme.behind(paint));
    match view.hint {
        _ if view.selected => behind(theme::SELECTED),
        _ if is_wrong => behind(theme::WRONG),
        Some(HintRole::Target | HintRole::Pattern) => behind(theme::HINT_PATTERN),
        Some(_) => behind(theme::HINT_AREA),
        _ if view.holds_pad || (view.equal.is_some() && view.value.is_some()) => behind(theme::SAME),
        _ => flag_of(view).filter(|_| view.last.is_some()).map(|flag| theme.band(flag.paint)),
    }
}
