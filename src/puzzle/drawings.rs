//! The items of `drawings` in a file.

use serde::Deserialize;
use toml::{Table, Value};

use crate::error::Error;
use crate::layout::Position;
use crate::marks::{Decoration, Figure, Paint, Spot};
use crate::words::{join, printable};

/// Each key of an item, with what it holds.
pub const DRAWING_KEYS: &[(&str, &str)] = &[
    ("line", "the points of a line, such as \"r1c1 r1c3 r2.5c3\""),
    ("arrow", "the points of a line with a head at its end"),
    ("circle", "the middle of a circle, or of a pill if `size` is a pair"),
    ("rectangle", "the middle of a rectangle"),
    ("cage", "the squares in a dashed outline"),
    ("text", "text to write `at` a point, or in the corner of a `cage`"),
    ("at", "the middle of `text`"),
    ("size", "in squares: a number, or [width, height]"),
    ("angle", "a turn clockwise, in degrees"),
    ("colour", "of a line, a border or text: a name, \"#rrggbb\", \"#rrggbbaa\" or \"none\""),
    ("color", "the same as `colour`"),
    ("fill", "the colour inside"),
    ("width", "of a line or a border, in squares"),
    ("dashed", "true for a broken line"),
    ("over", "true to lie over the lines of the grid"),
];

#[derive(Deserialize)]
#[serde(untagged, expecting = "`size` must be a number, or [width, height]")]
enum Size {
    Side(f32),
    Sides([f32; 2]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { line = \"r1c1 r1c2\" }")]
pub struct Written {
    line: Option<String>,
    arrow: Option<String>,
    circle: Option<String>,
    rectangle: Option<String>,
    cage: Option<String>,
    text: Option<String>,
    at: Option<String>,
    size: Option<Size>,
    angle: Option<f32>,
    #[serde(alias = "color")]
    colour: Option<String>,
    fill: Option<String>,
    width: Option<f32>,
    dashed: Option<bool>,
    over: Option<bool>,
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| character.is_whitespace() || character == ',').filter(|name| !name.is_empty())
}

impl Written {
    pub fn read(self) -> Result<Decoration, Error> {
        let usual = self.figure()?;
        let paint = |text: &Option<String>, usual| match text.as_deref() {
            None => Ok(usual),
            Some("none") => Ok(None),
            Some(text) => text.parse::<Paint>().map(Some),
        };
        let decoration = Decoration {
            colour: paint(&self.colour, usual.colour)?,
            fill: paint(&self.fill, None)?,
            width: self.width.unwrap_or(usual.width),
            is_dashed: self.dashed.unwrap_or_default(),
            is_over: self.over.unwrap_or(usual.is_over),
            ..usual
        };
        decoration.check().map(|()| decoration)
    }

    fn figure(&self) -> Result<Decoration, Error> {
        let (angle, text) = (self.angle.unwrap_or_default(), printable(self.text.as_deref().unwrap_or_default()));
        let size = |usual| match self.size {
            Some(Size::Sides(sides)) => sides,
            Some(Size::Side(side)) => [side; 2],
            None => [usual; 2],
        };
        let line = |points: &str, has_head| match names(points).map(str::parse).collect::<Result<Vec<Spot>, _>>()? {
            points if points.len() < 2 => Err(Error::new("a line needs two points or more")),
            points => Ok(Decoration::line(points, has_head)),
        };
        let shape =
            |at: &str, is_round| Ok(Decoration::shape(at.parse()?, size(Decoration::SHAPE_SIZE), is_round, angle));
        match (&self.line, &self.arrow, &self.circle, &self.rectangle, &self.cage, &self.at, self.text.is_some()) {
            (Some(points), None, None, None, None, None, false) => line(points, false),
            (None, Some(points), None, None, None, None, false) => line(points, true),
            (None, None, Some(at), None, None, None, false) => shape(at, true),
            (None, None, None, Some(at), None, None, false) => shape(at, false),
            (None, None, None, None, Some(cells), None, _) if names(cells).next().is_some() => {
                let cells = names(cells).map(str::parse).collect::<Result<Vec<Position>, _>>()?;
                Ok(Decoration::new(Figure::Cage { cells, label: text.replace('\n', " ") }))
            }
            (None, None, None, None, None, Some(at), true) => {
                Ok(Decoration::text(at.parse()?, &text, size(Decoration::TEXT_SIZE)[1], angle))
            }
            _ => Err(Error::new("a drawing is one figure")
                .with_help("give one of `line`, `arrow`, `circle`, `rectangle` and `cage`, or `text` with `at`")),
        }
    }
}

/// A decoration as a file has it, without what need not be said.
pub fn written(decoration: &Decoration) -> Table {
    // By way of its shortest decimal form, since an `f32` made wider grows a tail of digits.
    let number = |length: f32| Value::from(length.to_string().parse::<f64>().unwrap_or_default());
    let paint = |paint: Option<Paint>| Value::from(paint.map_or("none".to_owned(), |paint| paint.to_string()));
    let usual = Decoration::new(decoration.figure.clone());
    let mut table = Table::new();
    let mut set = |key: &str, is_said: bool, value: Value| is_said.then(|| table.insert(key.to_owned(), value));
    match &decoration.figure {
        Figure::Line { points, has_head } => {
            set(if *has_head { "arrow" } else { "line" }, true, join(points, " ").into())
        }
        Figure::Shape { at, size, is_round, angle } => {
            set(if *is_round { "circle" } else { "rectangle" }, true, at.to_string().into());
            let sides = if size[0] == size[1] { number(size[0]) } else { size.map(number).to_vec().into() };
            set("size", *size != [Decoration::SHAPE_SIZE; 2], sides);
            set("angle", *angle != 0.0, number(*angle))
        }
        Figure::Text { at, text, size, angle } => {
            set("text", true, text.as_str().into());
            set("at", true, at.to_string().into());
            set("size", *size != Decoration::TEXT_SIZE, number(*size));
            set("angle", *angle != 0.0, number(*angle))
        }
        Figure::Cage { cells, label } => {
            set("cage", true, join(cells, " ").into());
            set("text", !label.is_empty(), label.as_str().into())
        }
    };
    set("colour", decoration.colour != usual.colour, paint(decoration.colour));
    set("fill", decoration.fill.is_some(), paint(decoration.fill));
    set("width", decoration.width != usual.width, number(decoration.width));
    set("dashed", decoration.is_dashed, true.into());
    set("over", decoration.is_over != usual.is_over, decoration.is_over.into());
    table
}
