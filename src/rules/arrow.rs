//! Arrows that add to their circles.

use super::reading::{Reading, blame, missing};
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation, line};
use crate::layout::{Layout, MAX_CELLS, Square};
use crate::marks::{Mark, Shape, Stroke};
use crate::symbols::{MAX_VALUE, Symbol};

pub const ARROW: Plugin = Plugin::new(
    "arrow",
    "The values along an arrow add to the number in its circle.",
    &[
        Setting::required("circle", Kind::Cells, "one or more squares, read as a decimal number"),
        Setting::required("cells", Kind::Cells, "the arrow, without the circle"),
    ],
    r#"{ circle = "r1c1", cells = "r1c2 r2c3" }"#,
    |settings| Ok(Box::new(Arrow { circle: settings.cells("circle")?, shaft: settings.cells("cells")? })),
)
.with_reasoning("arrow-sum", 18, "the values along an arrow add to its circle")
.with_proposer(
    Proposer::lines(13, |canvas| {
        let shortfall = |values: &[i64]| values[0] - values[1..].iter().sum::<i64>();
        let line = canvas.line(|values| shortfall(values) >= 0, |values| values.len() > 1 && shortfall(values) == 0)?;
        Some(line.with_head("circle"))
    })
    .with_size(3, 5),
)
.with_counterpart(|settings| {
    Some(Counterpart::Arrow { circle: settings.cells("circle").ok()?, shaft: settings.cells("cells").ok()? })
});

struct Arrow {
    circle: Vec<Square>,
    shaft: Vec<Square>,
}

impl Rule for Arrow {
    fn post(&self, post: &mut Post<'_>) {
        let mut terms: Vec<(Square, i64)> = self.shaft.iter().map(|&square| (square, 1)).collect();
        let mut weight = 1;
        for &square in self.circle.iter().rev() {
            if weight > MAX_VALUE * MAX_CELLS as i64 {
                // No arrow adds to so much, and the weights would soon overflow.
                post.allow(square, |value| value == 0);
            } else {
                terms.push((square, -weight));
                weight *= 10;
            }
        }
        post.sum(terms, 0..=0);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let reading = Reading::new(layout, filling);
        let fold = |so_far: i64, next| so_far.saturating_mul(10).saturating_add(next);
        let bounds = self.circle.iter().map(|&square| reading.bounds(square));
        let circle = bounds.clone().map(|(least, _)| least).fold(0, fold)..=bounds.map(|(_, most)| most).fold(0, fold);
        let shaft = reading.total(&self.shaft);
        let message = missing(&shaft, &circle).zip(missing(&circle, &shaft)).map(|(shaft, circle)| {
            format!("the arrow from {} adds to {shaft}, but its circle is {circle}", layout.name(self.circle[0]))
        });
        blame(&[self.circle.as_slice(), &self.shaft].concat(), message)
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{} must add to the number in {}.", layout.names(&self.shaft), layout.names(&self.circle))
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some(format!("adds to its {}", if self.circle.len() > 1 { "pill" } else { "circle" }))
    }

    fn draw(&self, layout: &Layout) -> Vec<Mark> {
        let tail = layout.position(self.shaft[0]);
        let nearest = self.circle.iter().copied().min_by_key(|&square| layout.position(square).distance(tail));
        let squares: Vec<Square> = nearest.into_iter().chain(self.shaft.iter().copied()).collect();
        vec![line::path(&squares, Stroke::Arrow, ""), Mark::Bulb { squares: self.circle.clone(), shape: Shape::Ring }]
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the arrow from {}", layout.name(self.circle[0])))
    }
}
