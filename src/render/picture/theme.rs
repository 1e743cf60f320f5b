//! Light and dark screens. A board is drawn as for paper, and then recoloured.

use super::drawing::{Figure, Item, Pen, Text};
use super::plane::{Frame, PathSegment, Point};
use crate::marks::Colour;

const DARK_PAPER: Colour = Colour::hex(0x1c2027);
const DARK_INK: Colour = Colour::hex(0xdfe3ea);
/// The widest figure that passes for a dot, in squares.
const DOT: f32 = 0.42;

/// What a [`Scene`](super::Scene) is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// White, as paper is.
    #[default]
    Light,
    /// Nearly black. Hues stay, and so do white and black dots, since the rules name them.
    Dark,
}

impl Theme {
    pub(super) fn colour(self, colour: Colour) -> Colour {
        if self == Self::Light {
            return colour;
        }
        let level = colour.without_hue().rgb()[0];
        let grey = DARK_INK.towards(DARK_PAPER, f32::from(level) / 255.0).rgb();
        Colour::new(std::array::from_fn(|part| {
            (i16::from(grey[part]) + i16::from(colour.rgb()[part]) - i16::from(level)).clamp(0, 255) as u8
        }))
    }

    pub(super) fn recoloured(self, items: &[Item]) -> Vec<Item> {
        let mut dots: Vec<Frame> = Vec::new();
        let recolour = |item: &Item| match item {
            Item::Figure(figure) => {
                let dot = dot(figure);
                dots.extend(dot);
                Item::Figure(Figure {
                    fill: figure.fill.map(|fill| if dot.is_some() { fill } else { self.colour(fill) }),
                    pen: figure.pen.map(|pen| Pen { colour: self.colour(pen.colour), ..pen }),
                    ..figure.clone()
                })
            }
            Item::Text(text) if dots.iter().any(|dot| holds(dot, text.middle())) => item.clone(),
            Item::Text(text) => Item::Text(Text { colour: self.colour(text.colour), ..text.clone() }),
        };
        items.iter().map(recolour).collect()
    }
}

/// Where a figure lies, if it is a small white or black disc with a rim.
fn dot(figure: &Figure) -> Option<Frame> {
    let fill = figure.fill.filter(|fill| fill.is_grey() && figure.pen.is_some_and(|pen| pen.colour.is_black()))?;
    let is_round = figure.steps.iter().any(|step| step.points().len() > 1);
    let mut points = figure.steps.iter().flat_map(PathSegment::points).copied();
    let frame = Frame { corner: points.next()?, size: Point::default() };
    let frame = points.fold(frame, Frame::including);
    (is_round && (fill.is_black() || fill.rgb()[0] > 240) && frame.size.x.max(frame.size.y) <= DOT).then_some(frame)
}

fn holds(frame: &Frame, at: Point) -> bool {
    (frame.corner.x..frame.end().x).contains(&at.x) && (frame.corner.y..frame.end().y).contains(&at.y)
}
