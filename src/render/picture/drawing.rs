//! The vocabulary that boards and pages are drawn in, and all that SVG, PDF and PNG need to know: figures and text.

use super::font::{self, Weight};
use super::plane::{Frame, PathSegment, Point, point};
use crate::marks::Colour;

/// The finest line, in points, that newsprint and photocopiers keep.
const HAIRLINE: f32 = 0.3;

pub const OPAQUE: [u8; 2] = [u8::MAX; 2];
pub const BLACK: Colour = Colour::grey(0);
pub const WHITE: Colour = Colour::grey(255);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub colour: Colour,
    /// Whether ends and corners are round.
    pub round: bool,
    /// The lengths of a dash and a gap. A line starts in the middle of a dash.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub const fn sharp(width: f32, colour: Colour) -> Self {
        Self { width, colour, round: false, dashes: None }
    }

    pub const fn round(width: f32, colour: Colour) -> Self {
        Self { round: true, ..Self::sharp(width, colour) }
    }

    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub steps: Vec<PathSegment>,
    pub fill: Option<Colour>,
    pub pen: Option<Pen>,
    /// Of its fill and of its pen.
    pub opacity: [u8; 2],
}

/// Which part of a text stands at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub content: String,
    /// On the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f32,
    pub weight: Weight,
    pub colour: Colour,
    /// A turn clockwise about its place, in degrees.
    pub angle: f32,
    /// Its width at size 1, if that was measured in a font.
    pub measure: Option<f32>,
}

impl Text {
    pub fn new(content: &str, at: Point, size: f32) -> Self {
        let (content, anchor) = (content.to_owned(), Anchor::Start);
        Self { content, at, anchor, size, weight: Weight::Regular, colour: BLACK, angle: 0.0, measure: None }
    }

    /// With the middle of its capitals and digits at `centre`.
    pub fn centred(content: &str, centre: Point, size: f32) -> Self {
        Self { anchor: Anchor::Middle, ..Self::new(content, centre + point(0.0, size * font::CAP_HEIGHT / 2.0), size) }
    }

    pub fn width(&self) -> f32 {
        self.measure.unwrap_or_else(|| font::width(&self.content, self.weight)) * self.size
    }

    /// Where its baseline begins.
    pub fn start(&self) -> Point {
        self.start_if(self.width())
    }

    /// Where its baseline would begin if it were this wide.
    pub fn start_if(&self, width: f32) -> Point {
        match self.anchor {
            Anchor::Start => self.at,
            Anchor::Middle => self.at - point(width / 2.0, 0.0).rotated(self.angle),
            Anchor::End => self.at - point(width, 0.0).rotated(self.angle),
        }
    }

    /// The middle of its capitals and digits.
    pub fn middle(&self) -> Point {
        self.start() + point(self.width() / 2.0, -self.size * font::CAP_HEIGHT / 2.0).rotated(self.angle)
    }

    /// The room that its capitals and digits take.
    pub fn frame(&self) -> Frame {
        let height = self.size * font::CAP_HEIGHT;
        Frame { corner: self.start() - point(0.0, height), size: point(self.width(), height) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Figure(Figure),
    Text(Text),
}

/// Items, each over those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub items: Vec<Item>,
}

impl Drawing {
    pub fn paint(&mut self, steps: Vec<PathSegment>, fill: Option<Colour>, pen: Option<Pen>) {
        if !steps.is_empty() {
            self.items.push(Item::Figure(Figure { steps, fill, pen, opacity: OPAQUE }));
        }
    }

    pub fn stroke(&mut self, steps: Vec<PathSegment>, pen: Pen) {
        self.paint(steps, None, Some(pen));
    }

    pub fn fill(&mut self, steps: Vec<PathSegment>, colour: Colour) {
        self.paint(steps, Some(colour), None);
    }

    /// Fills a shape so that what lies under it shows through.
    pub fn wash(&mut self, steps: Vec<PathSegment>, colour: Colour, opacity: u8) {
        if !steps.is_empty() {
            self.items.push(Item::Figure(Figure { steps, fill: Some(colour), pen: None, opacity: [opacity, u8::MAX] }));
        }
    }

    pub fn write(&mut self, text: Text) {
        if !text.content.is_empty() {
            self.items.push(Item::Text(text));
        }
    }

    /// Writes text on a patch that hides the lines under it.
    pub fn write_over(&mut self, text: Text, patch: Colour) {
        if !text.content.is_empty() {
            self.fill(text.frame().grown(text.size * 0.14).outline(), patch);
            self.write(text);
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.items.iter().filter_map(|item| if let Item::Text(text) = item { Some(text) } else { None })
    }

    /// `frame`, grown until it holds every item, not counting the widths of pens.
    pub fn extent(&self, frame: Frame) -> Frame {
        self.items.iter().fold(frame, |frame, item| match item {
            Item::Figure(figure) => {
                figure.steps.iter().flat_map(PathSegment::points).copied().fold(frame, Frame::including)
            }
            Item::Text(text) => frame.including(text.frame().corner).including(text.frame().end()),
        })
    }

    /// Adds the items of another drawing, with its origin at `origin` and each of its units `scale` points long.
    pub fn place(&mut self, other: &[Item], origin: Point, scale: f32) {
        let moved = |place: Point| origin + place * scale;
        let scaled = |pen: Pen| Pen {
            width: (pen.width * scale).max(HAIRLINE),
            dashes: pen.dashes.map(|lengths| lengths.map(|length| length * scale)),
            ..pen
        };
        self.items.extend(other.iter().map(|item| match item {
            Item::Figure(figure) => Item::Figure(Figure {
                steps: figure.steps.iter().map(|step| step.map(moved)).collect(),
                pen: figure.pen.map(scaled),
                ..*figure
            }),
            Item::Text(text) => Item::Text(Text { at: moved(text.at), size: text.size * scale, ..text.clone() }),
        }));
    }
}

/// A drawing on paper, measured in points.
#[derive(Clone, Debug)]
pub struct Page {
    pub size: Point,
    pub drawing: Drawing,
    /// The name of the part of the booklet that starts here.
    pub bookmark: Option<String>,
}
