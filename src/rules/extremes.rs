//! Squares that are greater, or less, than those around them.

use super::reading::Reading;
use super::{Canvas, Counterpart, Kind, Plugin, Post, Proposal, Proposer, Rule, Setting, Settings, Violation};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::marks::{Mark, Shape};
use crate::symbols::Symbol;

const CELLS: &[Setting] =
    &[Setting::required("cells", Kind::Cells, "the squares, which are not compared with each other")];

pub const MAXIMUM: Plugin = Plugin::new(
    "maximum",
    "A square with arrowheads pointing out is greater than its neighbours outside its group.",
    CELLS,
    r#""r2c2 r2c3""#,
    |settings| Extreme::load(settings, true),
)
.with_reasoning("extreme-square", 15, "a maximum is greater than the squares beside it")
.with_proposer(Proposer::scattered(12, |canvas| propose(canvas, i64::gt)))
.with_counterpart(|settings| Counterpart::marks("maximum", true, settings));

pub const MINIMUM: Plugin = Plugin::new(
    "minimum",
    "A square with arrowheads pointing in is less than its neighbours outside its group.",
    CELLS,
    r#""r2c2 r2c3""#,
    |settings| Extreme::load(settings, false),
)
.with_reasoning("extreme-square", 15, "a minimum is less than the squares beside it")
.with_proposer(Proposer::scattered(12, |canvas| propose(canvas, i64::lt)))
.with_counterpart(|settings| Counterpart::marks("minimum", true, settings));

fn propose(canvas: &Canvas<'_>, beats: fn(&i64, &i64) -> bool) -> Option<Proposal> {
    canvas.square(|value| canvas.layout.neighbours(canvas.anchor).all(|other| beats(&value, &canvas.value(other))))
}

struct Extreme {
    squares: Vec<Square>,
    /// Each square, with a neighbour outside the group.
    borders: Vec<[Square; 2]>,
    is_maximum: bool,
}

impl Extreme {
    fn load(settings: &Settings<'_>, is_maximum: bool) -> Result<Box<dyn Rule>, Error> {
        let (layout, squares) = (settings.layout(), settings.cells("cells")?);
        let inside = layout.set_of(squares.iter().copied());
        let pairs = squares.iter().flat_map(|&square| layout.neighbours(square).map(move |other| [square, other]));
        let borders = pairs.filter(|[_, other]| !inside.contains(other.index())).collect();
        Ok(Box::new(Self { squares, borders, is_maximum }))
    }

    fn word(&self) -> &'static str {
        if self.is_maximum { "greater" } else { "less" }
    }
}

impl Rule for Extreme {
    fn post(&self, post: &mut Post<'_>) {
        let rising =
            self.borders.iter().map(|&[inner, outer]| if self.is_maximum { [outer, inner] } else { [inner, outer] });
        post.pairs(rising, |lower, higher| lower < higher);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let noun = if self.is_maximum { "maximum" } else { "minimum" };
        Reading::new(layout, filling).failing_pairs(
            self.borders.iter().copied(),
            |inner, outer| if self.is_maximum { inner > outer } else { inner < outer },
            &format!("are a {noun} and its neighbour, so the first must be {}", self.word()),
        )
    }

    fn describe(&self, layout: &Layout) -> String {
        let names = layout.names(&self.squares);
        match self.squares.len() {
            1 => format!("{names} is {} than the squares beside it.", self.word()),
            _ => format!("{names} are each {} than the other squares beside them.", self.word()),
        }
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let shape = if self.is_maximum { Shape::Peak } else { Shape::Pit };
        vec![Mark::Bulb { squares: self.squares.clone(), shape }]
    }
}
