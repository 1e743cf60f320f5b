//! Squares that hold the same symbols as others.

use super::reading::Reading;
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation, line};
use crate::layout::{Layout, Square};
use crate::marks::{Colour, Mark, Stroke};
use crate::symbols::Symbol;
use crate::words::counted;

pub const CLONE: Plugin = Plugin::new(
    "clone",
    "Two groups in the same shade hold the same symbols, place by place.",
    &[
        Setting::required("cells", Kind::Cells, "the first group"),
        Setting::required("copy", Kind::Cells, "the second group, with as many squares and in the same order"),
    ],
    r#"{ cells = "r1c1 r1c2", copy = "r3c3 r3c4" }"#,
    |settings| {
        let (original, copy) = (settings.cells("cells")?, settings.cells("copy")?);
        if original.len() != copy.len() {
            let message = format!("`copy` has {}, but `cells` has {}", counted(copy.len(), "square"), original.len());
            return Err(settings.error("copy", message));
        }
        Ok(Box::new(Copies { original, copy }))
    },
)
.with_reasoning("matching-squares", 13, "a clone matches its copy, place by place")
.with_counterpart(|settings| {
    Some(Counterpart::Clone { squares: settings.cells("cells").ok()?, copy: settings.cells("copy").ok()? })
});

pub const PALINDROME: Plugin = Plugin::new(
    "palindrome",
    "A line marked P reads the same both ways.",
    &[line::CELLS],
    r#""r1c2 r2c2 r3c3""#,
    |settings| Ok(Box::new(Palindrome(settings.cells("cells")?))),
)
.with_reasoning("matching-squares", 13, "a palindrome reads the same both ways")
.with_proposer(
    Proposer::lines(8, |canvas| canvas.line(|_| true, |values| values.iter().eq(values.iter().rev()))).with_size(3, 7),
)
.with_counterpart(|settings| Counterpart::line("palindrome", settings));

struct Copies {
    original: Vec<Square>,
    copy: Vec<Square>,
}

impl Rule for Copies {
    fn post(&self, post: &mut Post<'_>) {
        post.pairs(self.original.iter().zip(&self.copy).map(|(&one, &other)| [one, other]), |one, other| one == other);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let pairs = (0..self.copy.len()).map(|place| [self.original[place], self.copy[place]]);
        let demand = "are at the same place in a clone and its copy, so they must be equal";
        Reading::new(layout, filling).failing_pairs(pairs, |one, other| one == other, demand)
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{} must equal {}, place by place.", layout.names(&self.original), layout.names(&self.copy))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![Mark::Shade([self.original.as_slice(), &self.copy].concat())]
    }

    fn legend(&self, layout: &Layout) -> Option<String> {
        Some(self.describe(layout))
    }
}

struct Palindrome(Vec<Square>);

impl Rule for Palindrome {
    fn post(&self, post: &mut Post<'_>) {
        let facing = self.0.iter().zip(self.0.iter().rev()).take(self.0.len() / 2);
        post.pairs(facing.map(|(&one, &other)| [one, other]), |one, other| one == other);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let length = self.0.len();
        let pairs = (0..length / 2).map(|place| [self.0[place], self.0[length - 1 - place]]);
        let demand = "are equally far from the ends of a palindrome, so they must be equal";
        Reading::new(layout, filling).failing_pairs(pairs, |one, other| one == other, demand)
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{} read the same both ways.", layout.names(&self.0))
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some("reads the same both ways".to_owned())
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![line::path(&self.0, Stroke::Thick, "P")]
    }

    fn colour(&self, _: &Layout) -> Option<Colour> {
        Some(Colour::GREY)
    }
}
