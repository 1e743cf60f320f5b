//! The sum of as many squares as the first one says.

use super::machine::{Machine, MachineInput};
use super::reading::{Reading, blame, missing};
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation};
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::{Symbol, SymbolSet};

/// With more symbols than this, the sets used so far are too many to follow.
const MAX_TRACKED_SYMBOLS: usize = 10;

pub const X_SUM: Plugin = Plugin::new(
    "x-sum",
    "A number outside the board, marked X, is the sum of as many squares from that side as the first of them says.",
    &[
        Setting::required("cells", Kind::Cells, "the squares, in order from the clue"),
        Setting::required("sum", Kind::Integer, "what the first X add to, X being the first value"),
    ],
    r#"{ sum = 6, cells = "r1c1-r1c4" }"#,
    |settings| {
        let squares = settings.cells("cells")?;
        let all_differ = settings.layout().symbols().count() <= MAX_TRACKED_SYMBOLS && settings.all_differ(&squares);
        Ok(Box::new(XSum { squares, prefix: Prefix { sum: settings.required("sum")?, all_differ } }))
    },
)
.with_reasoning("x-sum", 23, "the first value says how many squares add to the clue")
.with_proposer(Proposer::scattered(22, |canvas| {
    let line = canvas.row_or_column(true)?;
    let values = canvas.values(line.squares());
    Some(line.with_number("sum", values.get(..values[0] as usize)?.iter().sum()))
}))
.with_counterpart(|settings| Counterpart::outside("xsum", settings.required("sum").ok()?, settings));

struct XSum {
    squares: Vec<Square>,
    prefix: Prefix,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prefix {
    sum: i64,
    all_differ: bool,
}

impl Machine for Prefix {
    /// The squares still to add, what they must add to, and the symbols that they may not use.
    type State = (i64, i64, SymbolSet);

    fn start(&self) -> Self::State {
        (0, self.sum, SymbolSet::EMPTY)
    }

    fn step(
        &self,
        &(left, owed, used): &Self::State,
        MachineInput { place, symbol, value }: MachineInput,
    ) -> Option<Self::State> {
        let left = if place == 0 { value } else { left };
        match left {
            0 => (owed == 0).then_some((0, 0, SymbolSet::EMPTY)),
            _ if used.contains(symbol) || value > owed => None,
            1 => (owed == value).then_some((0, 0, SymbolSet::EMPTY)),
            _ => Some((left - 1, owed - value, if self.all_differ { used | SymbolSet::only(symbol) } else { used })),
        }
    }

    fn accepts(&self, &(left, ..): &Self::State) -> bool {
        left == 0
    }
}

impl Rule for XSum {
    fn post(&self, post: &mut Post<'_>) {
        post.automaton(&self.squares, self.prefix);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let (reading, first, sum) = (Reading::new(layout, filling), self.squares[0], self.prefix.sum);
        let Some(count) = reading.value(first) else { return Vec::new() };
        let name = format!("the X-sum from {}", reading.shown(first));
        let Some(counted) = self.squares.get(..count as usize) else {
            return blame(&[first], Some(format!("{name} counts more squares than it has")));
        };
        let message = |total| format!("{name} must add to {sum}, but adds to {total}");
        blame(&self.squares[..counted.len().max(1)], missing(&reading.total(counted), &(sum..=sum)).map(message))
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("The first X of {} add to {}, X being the first value.", layout.names(&self.squares), self.prefix.sum)
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some(format!("adds to {} over as many squares as its first value says", self.prefix.sum))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![Mark::Outside { squares: self.squares.clone(), label: format!("X{}", self.prefix.sum), arrow: false }]
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the X-sum from {}", layout.name(self.squares[0])))
    }
}
