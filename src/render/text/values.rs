//! Values that are drawn by their look: fills, shapes, lines through neighbours, and small text at a square's right.

use itertools::Itertools;

use super::filling::{Filling, joins};
use super::looks::{JOIN, LINE, glyphs, hatch, side_text};
use super::{Author, Drawing, Ink, Point, Spacing, Tint, width};
use crate::layout::{Layer, Layout, Square};
use crate::marks::{LayerLook, ValueLook};
use crate::puzzle::Variant;

impl Drawing {
    /// All of a filling but what stands in the middles of the squares.
    pub(super) fn draw_values(&mut self, variant: &Variant, filling: Filling<'_>) {
        let (layout, looks) = (variant.layout(), variant.value_looks());
        for square in layout.squares() {
            let Some(look) = filling.get(square).map(|symbol| looks.board.of(symbol)) else { continue };
            self.tint_value(layout, square, look);
            self.draw_links(layout, square, look, filling);
            let (corner, size) = (self.geometry.corner(layout.position(square)), self.geometry.size);
            for (across, down) in (0..size.width).cartesian_product(0..size.height) {
                let Some(hatch) = hatch(look) else { break };
                self.cells.put(corner.by(across, down), hatch, Ink::Hatch);
                self.cells.attribute([corner.by(across, down)], filling.author(square));
            }
        }
        for (layer, look) in looks.on_board(layout) {
            self.draw_layer(layout, layer, look, filling);
        }
        for [one, other] in joins(layout, filling) {
            let from = layout.position(one);
            let (down, across) = from.offset(layout.position(other));
            self.cells.put(self.geometry.gap(from, (down as i32, across as i32)), JOIN, Ink::Value(None));
        }
        self.attribute_borders(layout, filling);
    }

    fn attribute_borders(&mut self, layout: &Layout, filling: Filling<'_>) {
        let Some((layer, pairs)) = layout.borders() else { return };
        let size = self.geometry.size;
        for (border, pair) in layer.squares().zip(pairs).filter(|&(border, _)| filling.get(border).is_some()) {
            let [one, other] = pair.map(|square| layout.position(square));
            let corner = self.geometry.corner(other);
            let edge = match one.row == other.row {
                true => (0..size.height).map(|down| corner.by(-1, down)).collect_vec(),
                false => (0..size.width).map(|across| corner.by(across, -1)).collect(),
            };
            let shows_it = |point: &Point| {
                self.cells.get(*point).is_some_and(|cell| matches!(cell.ink, Ink::Border | Ink::Value(_)))
            };
            let edge = edge.into_iter().filter(shows_it).collect_vec();
            self.cells.attribute(edge, filling.author(border));
        }
    }

    fn draw_layer(&mut self, layout: &Layout, layer: &Layer, looks: &LayerLook, filling: Filling<'_>) {
        let is_open = filling.is_open(layer.squares());
        for (square, unknown) in layout.squares().zip(layer.squares()) {
            let Some(look) = filling.get(unknown).map(|symbol| looks.of(symbol)) else { continue };
            self.tint_value(layout, square, look);
            let author = filling.author(unknown);
            // A given piece of a line keeps its ends, which tell it from the player's.
            let is_linked = self.draw_links(layout, unknown, look, filling) && author == Author::Player;
            let frames = [
                hatch(look).map(|hatch| ([hatch; 2], Ink::Hatch)),
                look.line.filter(|_| !is_linked).map(|colour| ([LINE; 2], Ink::Mark(Some(colour)))),
                look.shape.map(|shape| (glyphs(shape).1, Ink::Value(look.colour))),
            ];
            for (sides, ink) in frames.into_iter().flatten() {
                self.draw_frame(layout, square, sides, ink, author);
            }
            if is_open || !look.is_bare() {
                let text = side_text(look, self.style.ascii);
                let [_, right] = self.free_ends(layout, square);
                let start = right.by(1 - width(&text), self.geometry.size.height - 1);
                self.cells.write(start, &text, Ink::Value(look.colour));
                self.cells.attribute((0..width(&text)).map(|across| start.by(across, 0)), author);
                self.insets[square.index()][1] += width(&text);
            }
        }
    }

    /// The first and the last column of a square's top row that no bulb or layer has taken.
    fn free_ends(&self, layout: &Layout, square: Square) -> [Point; 2] {
        let (corner, [left, right]) = (self.geometry.corner(layout.position(square)), self.insets[square.index()]);
        let bulb = i32::from(self.bulbs[square.index()].is_some());
        [corner.by(bulb + left, 0), corner.by(self.geometry.size.width - 1 - bulb - right, 0)]
    }

    /// A character at each side of a square's value. A hatch runs the whole height, and takes no room from notes where
    /// a tint stands in for it.
    fn draw_frame(&mut self, layout: &Layout, square: Square, sides: [char; 2], ink: Ink, author: Author) {
        let height = self.geometry.size.height;
        let rows = (0..height).filter(|&down| ink == Ink::Hatch || down == (height - 1) / 2);
        for (down, (end, side)) in rows.cartesian_product(self.free_ends(layout, square).into_iter().zip(sides)) {
            self.cells.put(end.by(0, down), side, ink);
            self.cells.attribute([end.by(0, down)], author);
        }
        let taken = i32::from(ink != Ink::Hatch || !self.style.ruled);
        self.insets[square.index()] = self.insets[square.index()].map(|inset| inset + taken);
    }

    fn tint_value(&mut self, layout: &Layout, square: Square, look: &ValueLook) {
        let (corner, size) = (self.geometry.corner(layout.position(square)), self.geometry.size);
        look.fill.into_iter().for_each(|colour| self.cells.tint(corner, size.width, size.height, Tint::Fill(colour)));
    }

    /// Draws a line from an unknown towards each neighbour with the same value, and says whether any of it shows.
    fn draw_links(&mut self, layout: &Layout, unknown: Square, look: &ValueLook, filling: Filling<'_>) -> bool {
        let Some(colour) = look.line.filter(|_| self.geometry.size.spacing == Spacing::Lattice) else { return false };
        let (position, ink, mut is_shown) = (layout.position(unknown), Ink::Mark(Some(colour)), false);
        for next in layout.neighbours(unknown).filter(|&next| filling.get(next) == filling.get(unknown)) {
            let (down, across) = position.offset(layout.position(next));
            let (middle, gap) =
                (self.geometry.middle(position), self.geometry.gap(position, (down as i32, across as i32)));
            is_shown |= self.cells.get(gap).is_some_and(|cell| !cell.is_claimed);
            self.draw_arm(middle, gap, LINE, ink);
            self.cells.put(gap, LINE, ink);
            if self.style.ruled {
                self.paint_band(middle, gap, 0.8, Some(colour));
            }
        }
        is_shown
    }
}
