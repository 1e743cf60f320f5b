//! Killer cages.

use super::line::last_is_new;
use super::reading::{Reading, blame, missing};
use super::units::{repeats, too_large};
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation};
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::Symbol;

pub const CAGE: Plugin = Plugin::new(
    "cage",
    "No symbol repeats in an outlined cage, and its values add to the number in its corner.",
    &[
        Setting::required("cells", Kind::Cells, "the squares"),
        Setting::optional("sum", Kind::Integer, "what they add to (anything)"),
    ],
    r#"{ sum = 7, cells = "r1c1 r1c2 r2c1" }"#,
    |settings| {
        let (layout, squares) = (settings.layout(), settings.distinct_cells("cells")?);
        if squares.len() > layout.symbols().count() {
            let error = too_large("this cage", &squares, layout).with_help("in a `sum`, values may repeat");
            return Err(error.at(settings.instance().value_place("cells")));
        }
        Ok(Box::new(Cage { squares, sum: settings.optional("sum")? }))
    },
)
.with_reasoning("cage-combination", 17, "a cage's values differ and add to its sum")
.with_proposer(Proposer::tiling(|canvas| {
    let cage = canvas.group(last_is_new)?;
    let sum = cage.squares().iter().map(|&square| canvas.value(square)).sum();
    Some(cage.with_number("sum", sum))
}))
.with_counterpart(|settings| Counterpart::group("killercage", settings.optional("sum").ok()?, settings));

struct Cage {
    squares: Vec<Square>,
    sum: Option<i64>,
}

impl Rule for Cage {
    fn post(&self, post: &mut Post<'_>) {
        match self.sum {
            Some(sum) => post.distinct_sum(&self.squares, sum),
            None => post.distinct(&self.squares),
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let name = format!("the cage at {}", layout.name(self.squares[0]));
        let repeats = repeats(&name, &self.squares, layout, filling);
        let Some(sum) = self.sum.filter(|_| repeats.is_empty()) else { return repeats };
        let held = Reading::new(layout, filling).values(&self.squares);
        let unused = layout.symbols().values().iter().filter(|value| !held.contains(value));
        let (so_far, blanks) = (held.iter().sum::<i64>(), self.squares.len() - held.len());
        let total = so_far + unused.clone().take(blanks).sum::<i64>()..=so_far + unused.rev().take(blanks).sum::<i64>();
        let message = match missing(&total, &(sum..=sum)) {
            Some(total) => Some(format!("{name} must add to {sum}, but adds to {total}")),
            None if blanks == 1 && held.contains(&(sum - so_far)) => {
                Some(format!("{name} needs a second {} to add to {sum}", sum - so_far))
            }
            None => None,
        };
        blame(&self.squares, message)
    }

    fn describe(&self, layout: &Layout) -> String {
        let names = layout.names(&self.squares);
        match self.sum {
            Some(sum) if self.squares.len() == 1 => format!("{names} is {sum}."),
            Some(sum) => format!("{names} differ, and add to {sum}."),
            None => format!("No symbol repeats among {names}."),
        }
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        self.sum.map(|sum| format!("adds to {sum}"))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let label = self.sum.map(|sum| sum.to_string()).unwrap_or_default();
        vec![Mark::Outline { squares: self.squares.clone(), label }]
    }

    fn legend(&self, _: &Layout) -> Option<String> {
        self.sum.is_none().then(|| "No symbol repeats in an outlined cage with no number.".to_owned())
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the {} cage at {}", self.sum?, layout.name(self.squares[0])))
    }
}
