//! Values that are drawn by their look, the borders that a solver finds, and the groups of unknowns under the board.

use super::Artwork;
use super::areas::heavy_pen;
use super::groups::BOX;
use super::shapes::{centre, contour};
use super::sketch::ink;
use crate::layout::{JOINED, PARTED, Square};
use crate::marks::{Colour, Emblem, LayerLook, ValueLook};
use crate::render::picture::drawing::{Anchor, BLACK, Drawing, Pen, Text, WHITE};
use crate::render::picture::font::{self, Weight};
use crate::render::picture::plane::{PathSegment, Point, circle, point, polygon, polyline};
use crate::symbols::Symbol;

const CROSS: Pen = Pen::round(0.03, Colour::grey(90));

type Values<'a> = &'a [Option<Symbol>];

fn emblem(shape: Emblem, middle: Point, radius: f32) -> Vec<PathSegment> {
    let round = |corners: usize, start: f32, reach: &dyn Fn(usize) -> f32| {
        polygon((0..corners).map(|corner| {
            let angle = (corner as f32 + start) * std::f32::consts::TAU / corners as f32;
            middle + point(angle.sin(), -angle.cos()) * (radius * reach(corner))
        }))
    };
    match shape {
        Emblem::Circle | Emblem::Disc => circle(middle, radius),
        Emblem::Block => round(4, 0.5, &|_| 1.25),
        Emblem::Diamond => round(4, 0.0, &|_| 1.15),
        Emblem::Star => round(10, 0.0, &|corner| [1.15, 0.48][corner % 2]),
    }
}

fn cross(middle: Point, reach: f32) -> Vec<PathSegment> {
    [reach, -reach]
        .into_iter()
        .flat_map(|down| polyline([middle - point(reach, down), middle + point(reach, down)]))
        .collect()
}

impl Artwork {
    /// The board's own symbols, and each layer that is drawn on it, with the unknown that each has in the first square.
    fn drawn_layers(&self) -> impl Iterator<Item = (usize, &LayerLook)> + Clone {
        let layers = self.looks.on_board(&self.layout).map(|(layer, look)| (layer.range().start, look));
        [(0, &self.looks.board)].into_iter().chain(layers)
    }

    /// A hue as this board is printed.
    pub(super) fn shown(&self, colour: Colour) -> Colour {
        if self.is_in_colour { colour } else { colour.without_hue() }
    }

    /// Whether a square is filled too dark to write on in black.
    pub(super) fn is_solid(&self, values: Values<'_>, square: Square) -> bool {
        self.drawn_layers()
            .any(|(start, look)| values[start + square.index()].is_some_and(|value| look.of(value).is_solid()))
    }

    /// What lies under the grid and the clues: fills, and then lines.
    pub fn underlay(&self, values: Values<'_>) -> Drawing {
        let (layout, mut fills, mut lines) = (&self.layout, Drawing::default(), Drawing::default());
        for (start, looks) in self.drawn_layers() {
            for (index, look) in looks.values.iter().enumerate().filter(|(_, look)| look.is_drawn()) {
                let holds = |square: &Square| values[start + square.index()] == Some(Symbol::new(index));
                let squares: Vec<Square> = layout.squares().filter(holds).collect();
                if let Some(fill) = look.fill.map(|fill| self.shown(fill)) {
                    // Each square by itself, so that a ring of them leaves its hole.
                    let steps = squares.iter().flat_map(|&square| contour(layout, &[square], -0.004)).collect();
                    fills.fill(steps, if look.is_solid() { Colour::grey(28) } else { fill.within(190..=225) });
                }
                let links = squares.iter().flat_map(|&square| {
                    let ends =
                        layout.neighbours(square).filter(move |next| *next > square).filter(holds).chain([square]);
                    ends.flat_map(move |end| polyline([square, end].map(|square| centre(layout, square))))
                });
                if let Some(colour) = look.line {
                    lines.stroke(links.collect(), Pen::round(0.46, self.shown(colour).within(190..=220)));
                }
            }
        }
        fills.items.extend(lines.items);
        fills
    }

    /// Draws what lies over them: shapes, small text, borders, and the values of groups.
    pub fn overlay(&self, drawing: &mut Drawing, values: Values<'_>, givens: Values<'_>) {
        let layout = &self.layout;
        // The right end of the next small text in each square.
        let mut ends = vec![0.42; layout.square_count()];
        for (start, looks) in self.drawn_layers().filter(|&(start, looks)| start > 0 || looks.is_pictured()) {
            let is_open = values[start..][..layout.square_count()].contains(&None);
            for square in layout.squares() {
                let Some(look) = values[start + square.index()].map(|value| looks.of(value)) else { continue };
                let (middle, end) = (centre(layout, square), &mut ends[square.index()]);
                let colour = if self.is_solid(values, square) {
                    WHITE
                } else {
                    ink(look.colour.map(|colour| self.shown(colour)))
                };
                self.draw_shape(drawing, look, middle, start == 0 && look.text.is_empty(), colour);
                if start == 0 && look.is_bare() && is_open {
                    drawing.stroke(cross(middle, 0.17), CROSS);
                } else if look.is_bare() && is_open {
                    drawing.stroke(circle(middle + point(*end - 0.09, -0.33), 0.075), Pen { colour, ..CROSS });
                    *end -= 0.22;
                } else if start > 0 && !look.text.is_empty() {
                    let text = Text {
                        anchor: Anchor::End,
                        colour,
                        ..Text::new(&look.text, middle + point(*end, -0.23), 0.26)
                    };
                    *end -= text.width() + 0.06;
                    drawing.write(text);
                }
            }
        }
        self.draw_borders(drawing, values, 1.0);
        for &(unknown, middle) in &self.boxes {
            let name = values[unknown.index()].map_or("", |value| layout.symbols_of(unknown).name(value));
            let weight = if givens[unknown.index()].is_some() { Weight::Bold } else { Weight::Regular };
            drawing.write(Text { weight, ..Text::centred(name, middle, font::fitted(name, 0.42, BOX * 0.8)) });
        }
    }

    /// Tells the drawn values that were given from those that were found: a square has a folded corner, and an edge is
    /// twice as heavy. Digits need neither, since they are bold, and nor does a layer that is given whole.
    pub fn flag_givens(&self, drawing: &mut Drawing, values: Values<'_>, givens: Values<'_>) {
        let layout = &self.layout;
        let layers = self.drawn_layers().filter(|&(start, looks)| start > 0 || looks.is_pictured());
        let layers = layers.map(|(start, _)| &givens[start..][..layout.square_count()]);
        let open: Vec<_> = layers.filter(|givens| givens.contains(&None)).collect();
        for square in layout.squares().filter(|square| open.iter().any(|givens| givens[square.index()].is_some())) {
            let corner = centre(layout, square) + point(-0.5, 0.5);
            let colour = if self.is_solid(values, square) { WHITE } else { Colour::grey(60) };
            drawing.fill(polygon([corner, corner + point(0.24, 0.0), corner - point(0.0, 0.24)]), colour);
        }
        if layout.borders().is_some_and(|(layer, _)| givens[layer.range()].contains(&None)) {
            self.draw_borders(drawing, givens, 2.0);
        }
    }

    /// Whether some value that is drawn by its look was not given.
    pub fn has_drawn_entries(&self, values: Values<'_>, givens: Values<'_>) -> bool {
        let start = if self.looks.board.is_pictured() { 0 } else { self.layout.square_count() };
        values.iter().zip(givens).skip(start).any(|(value, given)| value.is_some() && given.is_none())
    }

    /// A shape that is alone in its square is solid. One that is written on lets the writing show.
    fn draw_shape(&self, drawing: &mut Drawing, look: &ValueLook, middle: Point, is_alone: bool, colour: Colour) {
        let Some(shape) = look.shape else { return };
        let is_open = matches!(shape, Emblem::Circle | Emblem::Diamond);
        let pale = look.colour.map_or(Colour::grey(205), |colour| self.shown(colour).within(200..=225));
        let fill = (!is_open).then_some(if is_alone { colour } else { pale });
        let pen = (is_open || is_alone).then_some(Pen::round(0.035, colour));
        drawing.paint(emblem(shape, middle, if is_alone { 0.33 } else { 0.39 }), fill, pen);
    }

    /// A heavy line where two regions part. Until all are known, a short stroke ties squares that share one.
    fn draw_borders(&self, drawing: &mut Drawing, values: Values<'_>, weight: f32) {
        let Some((layer, pairs)) = self.layout.borders() else { return };
        let heavy = heavy_pen(&self.layout);
        let strokes = |wanted: Symbol, reach: &dyn Fn(Point) -> Point| {
            let known = pairs.iter().zip(&values[layer.range()]).filter(|(_, value)| **value == Some(wanted));
            let ends = known.map(|(pair, _)| pair.map(|square| centre(&self.layout, square)));
            ends.flat_map(|[from, to]| polyline([-1.0, 1.0].map(|way| from.towards(to, 0.5) + reach(to - from) * way)))
                .collect()
        };
        drawing.stroke(
            strokes(PARTED, &|step| step.turned() * (0.5 + heavy.width / 2.0)),
            Pen { width: heavy.width * weight, ..heavy },
        );
        if values[layer.range()].contains(&None) {
            drawing.stroke(strokes(JOINED, &|step| step * 0.13), Pen::round(0.04 * weight, BLACK));
        }
    }
}
