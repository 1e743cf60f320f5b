//! Values that must occur among some squares.

use super::reading::{Reading, blame};
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation};
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::Symbol;
use crate::words::{join, list};

pub const QUADRUPLE: Plugin = Plugin::new(
    "quadruple",
    "The values in a ring at a corner all occur in the squares around it.",
    &[
        Setting::required("cells", Kind::Cells, "the squares"),
        Setting::required("values", Kind::Integers, "the values; list one twice if it must appear twice"),
    ],
    r#"{ cells = "r2c2-r3c3", values = [1, 1, 3] }"#,
    |settings| {
        let mut values: Vec<i64> = settings.required("values")?;
        values.sort_unstable();
        Ok(Box::new(Quadruple { squares: settings.cells("cells")?, values }))
    },
)
.with_reasoning("quadruple", 17, "each value in the ring occurs in the squares around it")
.with_proposer(
    Proposer::scattered(14, |canvas| {
        let block = canvas.block()?;
        let mut values = canvas.random.shuffled(canvas.values(block.squares()));
        values.truncate(canvas.random.within(canvas.size[0]..=canvas.size[1]));
        values.sort_unstable();
        Some(block.with("values", values))
    })
    .with_size(3, 4),
)
.with_counterpart(|settings| {
    Some(Counterpart::Quadruple { squares: settings.cells("cells").ok()?, values: settings.required("values").ok()? })
});

struct Quadruple {
    squares: Vec<Square>,
    /// Sorted.
    values: Vec<i64>,
}

impl Rule for Quadruple {
    fn post(&self, post: &mut Post<'_>) {
        let (size, symbols) = (self.squares.len(), post.layout().symbols());
        if self.values.len() > size || self.values.iter().any(|&value| symbols.with_value(value).is_none()) {
            return post.allow(self.squares[0], |_| false);
        }
        for run in self.values.chunk_by(i64::eq) {
            let most = size - (self.values.len() - run.len());
            post.count(&self.squares, |value| value == run[0], run.len()..=most);
        }
        if self.values.first() != self.values.last() {
            post.count(&self.squares, |value| self.values.binary_search(&value).is_ok(), self.values.len()..=size);
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let held = Reading::new(layout, filling).values(&self.squares);
        let mut lacking = self.values.clone();
        for value in &held {
            if let Ok(place) = lacking.binary_search(value) {
                lacking.remove(place);
            }
        }
        let message = (lacking.len() > self.squares.len() - held.len()).then(|| {
            format!("the quadruple at {} has no room left for {}", layout.name(self.squares[0]), list(&lacking, "and"))
        });
        blame(&self.squares, message)
    }

    fn describe(&self, layout: &Layout) -> String {
        let values = if self.values.is_empty() { "any values".to_owned() } else { list(&self.values, "and") };
        format!("{} must include {values}.", layout.names(&self.squares))
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        (!self.values.is_empty()).then(|| format!("includes {}", list(&self.values, "and")))
    }

    fn draw(&self, layout: &Layout) -> Vec<Mark> {
        let symbols = layout.symbols();
        let name = |&value: &i64| {
            symbols.with_value(value).map_or(value.to_string(), |symbol| symbols.name(symbol).to_owned())
        };
        vec![Mark::Corner {
            squares: self.squares.clone(),
            label: join(self.values.iter().map(name), symbols.separator()),
        }]
    }
}
