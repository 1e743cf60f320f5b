//! Points, frames and the steps that trace a shape.

use std::ops::{Add, Mul, Neg, Sub};

/// A place or a displacement, with `y` running down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

/// A length as files give it: finer than any printer, and short to write.
pub fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

impl Point {
    pub fn rounded(self) -> Self {
        point(rounded(self.x), rounded(self.y))
    }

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

    /// Turned clockwise by some degrees.
    pub fn rotated(self, angle: f32) -> Self {
        let (sine, cosine) = angle.to_radians().sin_cos();
        self * cosine + self.turned() * sine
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

    pub fn outline(self) -> Vec<PathSegment> {
        let (corner, end) = (self.corner, self.end());
        polygon([corner, point(end.x, corner.y), end, point(corner.x, end.y)])
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { corner: self.corner - point(margin, margin), size: self.size + point(margin, margin) * 2.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathSegment {
    Move(Point),
    Line(Point),
    /// Two control points, then the end.
    Curve([Point; 3]),
    Close,
}

impl PathSegment {
    /// The curve from `start` to `end` that has a single control point.
    pub fn curve_by(start: Point, control: Point, end: Point) -> Self {
        Self::Curve([start.towards(control, 2.0 / 3.0), end.towards(control, 2.0 / 3.0), end])
    }

    /// Its command in SVG.
    pub fn letter(&self) -> char {
        match self {
            Self::Move(_) => 'M',
            Self::Line(_) => 'L',
            Self::Curve(_) => 'C',
            Self::Close => 'Z',
        }
    }

    pub fn points(&self) -> &[Point] {
        match self {
            Self::Move(to) | Self::Line(to) => std::slice::from_ref(to),
            Self::Curve(points) => points,
            Self::Close => &[],
        }
    }

    pub fn map(self, change: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(to) => Self::Move(change(to)),
            Self::Line(to) => Self::Line(change(to)),
            Self::Curve(points) => Self::Curve(points.map(change)),
            Self::Close => Self::Close,
        }
    }
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> Vec<PathSegment> {
    points
        .into_iter()
        .enumerate()
        .map(|(index, to)| if index == 0 { PathSegment::Move(to) } else { PathSegment::Line(to) })
        .collect()
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> Vec<PathSegment> {
    let mut steps = polyline(points);
    steps.push(PathSegment::Close);
    steps
}

pub fn circle(centre: Point, radius: f32) -> Vec<PathSegment> {
    pill(centre, centre, radius)
}

/// All that lies within `radius` of the line between two points.
pub fn pill(from: Point, to: Point, radius: f32) -> Vec<PathSegment> {
    /// Where a cubic curve's controls make it a quarter circle.
    const ROUNDNESS: f32 = 0.5523;
    let along = if from == to { point(radius, 0.0) } else { (to - from).unit() * radius };
    let quarter = |centre: Point, start: Point| {
        let end = start.turned();
        PathSegment::Curve([centre + start + end * ROUNDNESS, centre + end + start * ROUNDNESS, centre + end])
    };
    let side = along.turned();
    let mut steps = vec![PathSegment::Move(to - side), quarter(to, -side), quarter(to, along)];
    steps.extend((from != to).then_some(PathSegment::Line(from + side)));
    steps.extend([quarter(from, side), quarter(from, -along), PathSegment::Close]);
    steps
}

/// The two barbs of an arrow whose tip is at `tip`.
pub fn arrowhead(tip: Point, direction: Point, length: f32) -> Vec<PathSegment> {
    let back = -direction.unit() * length;
    polyline([tip + back + back.turned() * 0.75, tip, tip + back - back.turned() * 0.75])
}
