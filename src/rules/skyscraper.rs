//! How many values are seen from one end of a line, if greater ones hide lesser.

use super::machine::{Machine, MachineInput};
use super::reading::{blame, missing};
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation};
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::Symbol;

pub const SKYSCRAPER: Plugin = Plugin::new(
    "skyscraper",
    "A plain number outside the board counts the values in its line that are greater than all before them, reading from that side.",
    &[
        Setting::required("cells", Kind::Cells, "the squares, in order from the clue"),
        Setting::required("count", Kind::Integer, "how many are greater than all before them"),
    ],
    r#"{ count = 2, cells = "r1c1-r1c4" }"#,
    |settings| {
        let squares = settings.cells("cells")?;
        let view = Visibility { count: settings.required("count")?, all_differ: settings.all_differ(&squares) };
        Ok(Box::new(Skyscraper { squares, view, beside_sandwiches: settings.earlier("sandwich").next().is_some() }))
    },
)
.with_reasoning("skyline", 22, "the clue counts the values that are greater than all before them")
.with_proposer(Proposer::scattered(100, |canvas| {
    let line = canvas.row_or_column(true)?;
    let values = canvas.values(line.squares());
    let seen = (0..values.len()).filter(|&place| values[..place].iter().all(|&earlier| earlier < values[place]));
    Some(line.with_number("count", seen.count() as i64))
}))
.with_counterpart(|settings| Counterpart::outside("skyscraper", settings.required("count").ok()?, settings));

struct Skyscraper {
    squares: Vec<Square>,
    view: Visibility,
    /// If so, a bare number would not tell which rule it is of.
    beside_sandwiches: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visibility {
    count: i64,
    all_differ: bool,
}

impl Machine for Visibility {
    /// The tallest so far, and how many were seen.
    type State = (Option<Symbol>, i64);

    fn start(&self) -> Self::State {
        (None, 0)
    }

    fn step(
        &self,
        &(tallest, seen): &Self::State,
        MachineInput { place, symbol, .. }: MachineInput,
    ) -> Option<Self::State> {
        match tallest {
            // If all differ, a hidden square needs an unused symbol below the tallest.
            Some(tallest) if symbol <= tallest => {
                (!self.all_differ || (symbol < tallest && place <= tallest.index())).then_some((Some(tallest), seen))
            }
            _ => (seen < self.count).then_some((Some(symbol), seen + 1)),
        }
    }

    fn accepts(&self, &(_, seen): &Self::State) -> bool {
        seen == self.count
    }
}

impl Rule for Skyscraper {
    fn post(&self, post: &mut Post<'_>) {
        post.automaton(&self.squares, self.view);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let top = layout.symbols().iter().next_back();
        let (mut tallest, mut surely, mut perhaps) = (None, 0, 0);
        for entry in self.squares.iter().map(|square| filling[square.index()]) {
            if tallest == top {
                break;
            }
            // After a blank, which may hide anything, no square is sure to be seen.
            if entry.is_some() && entry > tallest && perhaps == 0 {
                surely += 1;
            } else if entry.is_none() || entry > tallest {
                perhaps += 1;
            }
            tallest = tallest.max(entry);
        }
        let count = self.view.count;
        let message =
            |seen| format!("the skyscraper clue at {} must see {count}, but sees {seen}", layout.name(self.squares[0]));
        blame(&self.squares, missing(&(surely.max(1)..=surely + perhaps), &(count..=count)).map(message))
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("Exactly {} of {} must be greater than all before them.", self.view.count, layout.names(&self.squares))
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some(format!(
            "sees {}, each of which hides the smaller ones behind it",
            crate::words::counted(self.view.count, "value")
        ))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let label = format!("{}{}", if self.beside_sandwiches { "#" } else { "" }, self.view.count);
        vec![Mark::Outside { squares: self.squares.clone(), label, arrow: false }]
    }

    fn legend(&self, _: &Layout) -> Option<String> {
        self.beside_sandwiches.then(|| SKYSCRAPER.summary.replace("A plain number", "A number marked #"))
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the skyscraper clue {} at {}", self.view.count, layout.name(self.squares[0])))
    }
}
