//! Squares that add to a number, with repeats allowed.

use super::reading::{Reading, blame, missing};
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Settings, Violation};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::Symbol;

const TOTAL: Setting = Setting::required("sum", Kind::Integer, "what they add to");

pub const SUM: Plugin = Plugin::new(
    "sum",
    "The values in an outline marked with a number and + add to that number, and may repeat.",
    &[Setting::required("cells", Kind::Cells, "the squares; one listed twice counts twice"), TOTAL],
    r#"{ sum = 7, cells = "r1c2 r2c2 r2c3" }"#,
    |settings| Sum::load(settings, false),
)
.with_reasoning("sum-bounds", 18, "the values add to the sum");

pub const LITTLE_KILLER: Plugin = Plugin::new(
    "little-killer",
    "The values along the arrow of a number outside the board add to that number, and may repeat.",
    &[Setting::required("cells", Kind::Cells, "the squares, in order from the clue"), TOTAL],
    r#"{ sum = 7, cells = "r1c2 r2c3 r3c4" }"#,
    |settings| Sum::load(settings, true),
)
.with_reasoning("sum-bounds", 18, "the values along the arrow add to its number")
.with_proposer(Proposer::scattered(16, |canvas| {
    let diagonal = canvas.diagonal()?;
    let sum = canvas.values(diagonal.squares()).iter().sum();
    Some(diagonal.with_number("sum", sum))
}))
.with_counterpart(|settings| {
    Some(Counterpart::LittleKiller { squares: settings.cells("cells").ok()?, sum: settings.required("sum").ok()? })
});

struct Sum {
    squares: Vec<Square>,
    sum: i64,
    is_outside: bool,
}

impl Sum {
    fn load(settings: &Settings<'_>, is_outside: bool) -> Result<Box<dyn Rule>, Error> {
        Ok(Box::new(Self { squares: settings.cells("cells")?, sum: settings.required("sum")?, is_outside }))
    }
}

impl Rule for Sum {
    fn post(&self, post: &mut Post<'_>) {
        post.total(&self.squares, self.sum);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let total = Reading::new(layout, filling).total(&self.squares);
        let noun = if self.is_outside { "little killer" } else { "sum" };
        let message = |total| {
            format!("the {noun} at {} must add to {}, but adds to {total}", layout.name(self.squares[0]), self.sum)
        };
        blame(&self.squares, missing(&total, &(self.sum..=self.sum)).map(message))
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{} must add to {}.", layout.names(&self.squares), self.sum)
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some(format!("adds to {}", self.sum))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let squares = self.squares.clone();
        vec![if self.is_outside {
            Mark::Outside { squares, label: self.sum.to_string(), arrow: true }
        } else {
            Mark::Outline { squares, label: format!("{}+", self.sum) }
        }]
    }
}
