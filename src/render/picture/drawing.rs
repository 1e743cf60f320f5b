//! The vocabulary that boards and pages are drawn in, and all that SVG and PDF need to know: figures and text, in greys.

use std::ops::{Add, Mul, Neg, Sub};

use super::font::{self, Weight};

/// The finest line, in points, that newsprint and photocopiers keep.
const HAIRLINE: f32 = 0.3;

/// A place or a displacement, with `y` running down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// The same direction at length 1, or nothing at all if it has no direction.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        point(-self.y, self.x)
    }

    /// The point that share of the way to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub corner: Point,
    pub size: Point,
}

impl Frame {
    pub fn end(self) -> Point {
        self.corner + self.size
    }

    /// The smallest frame that holds this one and a point.
    pub fn including(self, other: Point) -> Self {
        let corner = point(self.corner.x.min(other.x), self.corner.y.min(other.y));
        Self { corner, size: point(self.end().x.max(other.x), self.end().y.max(other.y)) - corner }
    }

    pub fn outline(self) -> Vec<Step> {
        let (corner, end) = (self.corner, self.end());
        polygon([corner, point(end.x, corner.y), end, point(corner.x, end.y)])
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { corner: self.corner - point(margin, margin), size: self.size + point(margin, margin) * 2.0 }
    }
}

/// From 0, which is black, to 255.
pub type Grey = u8;
pub const BLACK: Grey = 0;
pub const WHITE: Grey = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Move(Point),
    Line(Point),
    /// Two control points, then the end.
    Curve([Point; 3]),
    Close,
}

impl Step {
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Move(to) | Self::Line(to) => std::slice::from_ref(to),
            Self::Curve(points) => points,
            Self::Close => &[],
        }
    }

    fn map(self, change: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(to) => Self::Move(change(to)),
            Self::Line(to) => Self::Line(change(to)),
            Self::Curve(points) => Self::Curve(points.map(change)),
            Self::Close => Self::Close,
        }
    }
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> Vec<Step> {
    points.into_iter().enumerate().map(|(index, to)| if index == 0 { Step::Move(to) } else { Step::Line(to) }).collect()
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> Vec<Step> {
    let mut steps = polyline(points);
    steps.push(Step::Close);
    steps
}

pub fn circle(centre: Point, radius: f32) -> Vec<Step> {
    pill(centre, centre, radius)
}

/// All that lies within `radius` of the line between two points.
pub fn pill(from: Point, to: Point, radius: f32) -> Vec<Step> {
    /// Where a cubic curve's controls make it a quarter circle.
    const ROUNDNESS: f32 = 0.5523;
    let along = if from == to { point(radius, 0.0) } else { (to - from).unit() * radius };
    let quarter = |centre: Point, start: Point| {
        let end = start.turned();
        Step::Curve([centre + start + end * ROUNDNESS, centre + end + start * ROUNDNESS, centre + end])
    };
    let side = along.turned();
    let mut steps = vec![Step::Move(to - side), quarter(to, -side), quarter(to, along)];
    steps.extend((from != to).then_some(Step::Line(from + side)));
    steps.extend([quarter(from, side), quarter(from, -along), Step::Close]);
    steps
}

/// The two barbs of an arrow whose tip is at `tip`.
pub fn arrowhead(tip: Point, direction: Point, length: f32) -> Vec<Step> {
    let back = -direction.unit() * length;
    polyline([tip + back + back.turned() * 0.75, tip, tip + back - back.turned() * 0.75])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub grey: Grey,
    /// Whether ends and corners are round.
    pub round: bool,
    /// The lengths of a dash and a gap. A line starts in the middle of a dash.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub const fn sharp(width: f32, grey: Grey) -> Self {
        Self { width, grey, round: false, dashes: None }
    }

    pub const fn round(width: f32, grey: Grey) -> Self {
        Self { round: true, ..Self::sharp(width, grey) }
    }

    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub steps: Vec<Step>,
    pub fill: Option<Grey>,
    pub pen: Option<Pen>,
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
    pub grey: Grey,
}

impl Text {
    pub fn new(content: &str, at: Point, size: f32) -> Self {
        Self { content: content.to_owned(), at, anchor: Anchor::Start, size, weight: Weight::Regular, grey: BLACK }
    }

    /// With the middle of its capitals and digits at `centre`.
    pub fn centred(content: &str, centre: Point, size: f32) -> Self {
        Self { anchor: Anchor::Middle, ..Self::new(content, centre + point(0.0, size * font::CAP_HEIGHT / 2.0), size) }
    }

    pub fn width(&self) -> f32 {
        font::width(&self.content, self.weight) * self.size
    }

    /// Where its baseline begins.
    pub fn start(&self) -> Point {
        match self.anchor {
            Anchor::Start => self.at,
            Anchor::Middle => self.at - point(self.width() / 2.0, 0.0),
            Anchor::End => self.at - point(self.width(), 0.0),
        }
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
    pub fn paint(&mut self, steps: Vec<Step>, fill: Option<Grey>, pen: Option<Pen>) {
        if !steps.is_empty() {
            self.items.push(Item::Figure(Figure { steps, fill, pen }));
        }
    }

    pub fn stroke(&mut self, steps: Vec<Step>, pen: Pen) {
        self.paint(steps, None, Some(pen));
    }

    pub fn fill(&mut self, steps: Vec<Step>, grey: Grey) {
        self.paint(steps, Some(grey), None);
    }

    pub fn write(&mut self, text: Text) {
        if !text.content.is_empty() {
            self.items.push(Item::Text(text));
        }
    }

    /// Writes text on a patch that hides the lines under it.
    pub fn write_over(&mut self, text: Text, patch: Grey) {
        if !text.content.is_empty() {
            self.fill(text.frame().grown(text.size * 0.14).outline(), patch);
            self.write(text);
        }
    }

    /// `frame`, grown until it holds every item, not counting the widths of pens.
    pub fn extent(&self, frame: Frame) -> Frame {
        self.items.iter().fold(frame, |frame, item| match item {
            Item::Figure(figure) => figure.steps.iter().flat_map(Step::points).copied().fold(frame, Frame::including),
            Item::Text(text) => frame.including(text.frame().corner).including(text.frame().end()),
        })
    }

    /// Adds another drawing to a page, with its origin at `origin` and each of its units `scale` points long.
    pub fn place(&mut self, other: &Drawing, origin: Point, scale: f32) {
        let moved = |place: Point| origin + place * scale;
        let scaled = |pen: Pen| Pen {
            width: (pen.width * scale).max(HAIRLINE),
            dashes: pen.dashes.map(|lengths| lengths.map(|length| length * scale)),
            ..pen
        };
        self.items.extend(other.items.iter().map(|item| match item {
            Item::Figure(figure) => Item::Figure(Figure {
                steps: figure.steps.iter().map(|step| step.map(moved)).collect(),
                fill: figure.fill,
                pen: figure.pen.map(scaled),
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
}

/// A length as files give it: finer than any printer, and short to write.
pub fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
