//! Lines whose neighbours are far apart in value.

use super::reading::Reading;
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation, line};
use crate::layout::{Layout, Square};
use crate::marks::{Colour, Mark, Stroke};
use crate::symbols::Symbol;

pub const WHISPER: Plugin = Plugin::new(
    "whisper",
    "Neighbours on a line marked W differ by at least the number after the W.",
    &[
        line::CELLS,
        Setting::optional("difference", Kind::Integer, "the smallest difference between neighbours (N/2, rounded up)"),
    ],
    r#""r1c1 r1c2 r2c3""#,
    |settings| {
        let difference = settings.at_least("difference", 0)?.unwrap_or_else(|| usual_difference(settings.layout()));
        Ok(Box::new(Whisper { squares: settings.cells("cells")?, difference }))
    },
)
.with_reasoning("whisper-gap", 17, "neighbours on a whisper line are far apart in value")
.with_proposer(
    Proposer::lines(10, |canvas| {
        let difference = canvas.number("difference").unwrap_or_else(|| usual_difference(canvas.layout));
        canvas.line(|values| values.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= difference), |_| true)
    })
    .with_size(4, 9),
)
.with_counterpart(|settings| {
    let (squares, value) = (settings.cells("cells").ok()?, settings.optional("difference").ok()?);
    Some(Counterpart::Line { name: "whispers", squares, value })
});

fn usual_difference(layout: &Layout) -> i64 {
    layout.symbols().count().div_ceil(2) as i64
}

struct Whisper {
    squares: Vec<Square>,
    difference: i64,
}

impl Rule for Whisper {
    fn post(&self, post: &mut Post<'_>) {
        post.pairs(line::apart(&self.squares, 1), |one, other| one.max(other) - one.min(other) >= self.difference);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        Reading::new(layout, filling).failing_pairs(
            self.squares.windows(2).map(|pair| [pair[0], pair[1]]),
            |one, other| (one - other).abs() >= self.difference,
            &format!("are neighbours on a whisper line, so they must differ by at least {}", self.difference),
        )
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("Neighbours along {} differ by at least {}.", layout.names(&self.squares), self.difference)
    }

    fn gist(&self, layout: &Layout) -> Option<String> {
        let values = layout.symbols().values();
        // Then no value has partners both above and below it.
        let alternates = self.difference > (values[values.len() - 1] - values[0]) / 2;
        let has_partner = |value: &&i64| values.iter().any(|other| (*other - **value).abs() >= self.difference);
        let lonely = crate::words::list(values.iter().filter(|value| !has_partner(value)), "or");
        let effect = match lonely.is_empty() {
            _ if !alternates => String::new(),
            true => ", so it alternates between low and high".to_owned(),
            false => format!(", so it has no {lonely}, and alternates between low and high"),
        };
        Some(format!("makes neighbours differ by at least {}{effect}", self.difference))
    }

    fn legend(&self, _: &Layout) -> Option<String> {
        Some(format!("Neighbours on a line marked W{0} differ by at least {0}.", self.difference))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![line::path(&self.squares, Stroke::Thick, &format!("W{}", self.difference))]
    }

    fn colour(&self, layout: &Layout) -> Option<Colour> {
        // Dutch whispers are one short of German ones.
        Some(if self.difference == usual_difference(layout) - 1 { Colour::ORANGE } else { Colour::GREEN })
    }
}
