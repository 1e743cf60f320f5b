//! Thermometers.

use super::reading::Reading;
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation, line};
use crate::layout::{Layout, Square};
use crate::marks::{Colour, Mark, Shape, Stroke};
use crate::symbols::Symbol;

pub const THERMO: Plugin = Plugin::new(
    "thermo",
    "Values rise along a thermometer from its bulb.",
    &[
        Setting::required("cells", Kind::Cells, "the line, from the bulb"),
        Setting::optional("slow", Kind::Boolean, "whether values may stay the same (false)"),
    ],
    r#""r1c1 r1c2 r2c3""#,
    |settings| {
        Ok(Box::new(Thermo { squares: settings.cells("cells")?, slow: settings.optional("slow")?.unwrap_or(false) }))
    },
)
.with_reasoning("thermometer-bounds", 14, "values rise from the bulb, so each must leave room for the rest")
.with_proposer(
    Proposer::lines(10, |canvas| {
        let is_slow = canvas.settings.get("slow") == Some(&true.into());
        canvas.line(|values| values.is_sorted_by(if is_slow { i64::le } else { i64::lt }), |_| true)
    })
    .with_size(4, 7),
)
.with_counterpart(|settings| {
    let is_slow = settings.optional("slow").ok()? == Some(true);
    Counterpart::line(if is_slow { "slowthermometer" } else { "thermometer" }, settings)
});

struct Thermo {
    squares: Vec<Square>,
    slow: bool,
}

impl Thermo {
    fn verb(&self) -> &'static str {
        if self.slow { "never fall" } else { "rise" }
    }
}

impl Rule for Thermo {
    fn post(&self, post: &mut Post<'_>) {
        post.pairs(line::apart(&self.squares, 1), |lower, higher| lower < higher || (self.slow && lower == higher));
        if !self.slow && self.squares.len() > 2 {
            post.distinct(&self.squares);
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let reading = Reading::new(layout, filling);
        let rule = format!("values {} along the thermometer at {}", self.verb(), layout.name(self.squares[0]));
        let rise = usize::from(!self.slow);
        // The lowest symbol that the next square can hold, and the last filled square.
        let (mut floor, mut below) = (0, None);
        let mut violations = Vec::new();
        for &square in &self.squares {
            if let Some(symbol) = filling[square.index()] {
                if symbol.index() < floor {
                    let after = below.map(|below| format!(" to follow {}", reading.shown(below))).unwrap_or_default();
                    let message = format!("{} is too low{after}: {rule}", reading.shown(square));
                    violations.push(Violation::new(message, below.into_iter().chain([square]).collect::<Vec<_>>()));
                }
                (floor, below) = (symbol.index(), Some(square));
            }
            floor += rise;
        }
        if floor - rise >= layout.symbols().count() {
            violations.push(match below {
                Some(below) => {
                    Violation::new(format!("{} leaves no room for the rest: {rule}", reading.shown(below)), [below])
                }
                None => {
                    Violation::new(format!("{rule}, which has more squares than there are symbols"), &self.squares[..])
                }
            });
        }
        violations
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("Values {} along {}.", self.verb(), layout.names(&self.squares))
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some(if self.slow { "never falls from its bulb" } else { "rises at each step from its bulb" }.to_owned())
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let bulb = Mark::Bulb { squares: vec![self.squares[0]], shape: Shape::Disc };
        vec![line::path(&self.squares, Stroke::Thick, if self.slow { "S" } else { "" }), bulb]
    }

    fn colour(&self, _: &Layout) -> Option<Colour> {
        Some(Colour::GREY)
    }

    fn legend(&self, _: &Layout) -> Option<String> {
        self.slow
            .then(|| "Along a thermometer marked S, values never fall from the bulb, and may stay the same.".to_owned())
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the thermometer at {}", layout.name(self.squares[0])))
    }
}
