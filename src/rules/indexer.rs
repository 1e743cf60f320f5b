//! Squares whose values say where a value stands in their row or column.

use std::collections::{BTreeMap, HashMap};

use super::reading::Reading;
use super::{Counterpart, Kind, Plugin, Post, Rule, Setting, Violation};
use crate::layout::{Layout, Position, Square};
use crate::marks::{Colour, Mark};
use crate::symbols::Symbol;

pub const INDEXER: Plugin = Plugin::new(
    "indexer",
    "An indexer's value says where the number of its column stands in its row, or the number of its row in its column.",
    &[
        Setting::required("cells", Kind::Cells, "the squares"),
        Setting::optional(
            "along",
            Kind::Choice(&["row", "column"]),
            "with `row`, a V in column C means that column V of that row holds C; with `column`, the same with rows and columns swapped (`row`)",
        ),
    ],
    r#""r1c1-r4c1""#,
    |settings| {
        let layout = settings.layout();
        let along_row = settings.optional::<String>("along")?.as_deref() != Some("column");
        let mut indexer = Indexer { squares: settings.cells("cells")?, along_row, in_unit: Vec::new() };
        let mut known = HashMap::new();
        let in_unit = indexer.squares.iter().map(|&square| {
            let values = layout.symbols().values().iter();
            let targets: Vec<Square> = values.filter_map(|&value| indexer.target(layout, square, value)).collect();
            *known.entry(targets).or_insert_with_key(|targets| settings.all_differ(targets))
        });
        indexer.in_unit = in_unit.collect();
        Ok(Box::new(indexer))
    },
)
.with_reasoning("indexing", 20, "an indexer's value says where its own row or column number stands")
.with_counterpart(|settings| {
    let along_row = settings.optional::<String>("along").ok()?.as_deref() != Some("column");
    Counterpart::group(if along_row { "columnindexer" } else { "rowindexer" }, None, settings)
});

struct Indexer {
    squares: Vec<Square>,
    along_row: bool,
    /// For each square, whether all that it can point at lie in one unit.
    in_unit: Vec<bool>,
}

impl Indexer {
    /// The square that this one points at when it holds `value`.
    fn target(&self, layout: &Layout, square: Square, value: i64) -> Option<Square> {
        let (from, place) = (layout.position(square), usize::try_from(value - 1).ok()?);
        layout.square_at(if self.along_row {
            Position { column: place, ..from }
        } else {
            Position { row: place, ..from }
        })
    }

    /// What its target must hold.
    fn number(&self, layout: &Layout, square: Square) -> i64 {
        let position = layout.position(square);
        1 + if self.along_row { position.column } else { position.row } as i64
    }
}

impl Rule for Indexer {
    fn post(&self, post: &mut Post<'_>) {
        let layout = post.layout();
        let mut alike: BTreeMap<_, Vec<[Square; 2]>> = BTreeMap::new();
        for (&square, &in_unit) in self.squares.iter().zip(&self.in_unit) {
            if layout.symbols().values().iter().any(|&value| self.target(layout, square, value).is_none()) {
                post.allow(square, |value| self.target(layout, square, value).is_some());
            }
            for &value in layout.symbols().values() {
                let pair = self.target(layout, square, value).map(|target| [square, target]);
                alike.entry((value, self.number(layout, square), in_unit)).or_default().extend(pair);
            }
        }
        // A unit holds the number only once, so within one the implication also works in reverse.
        for ((value, number, in_unit), pairs) in alike {
            post.pairs(pairs, |own, target| if own == value { target == number } else { !in_unit || target != number });
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let reading = Reading::new(layout, filling);
        let violation = |&square: &Square| {
            let Some(target) = self.target(layout, square, reading.value(square)?) else {
                let message = format!("the indexer {} points at no square", reading.shown(square));
                return Some(Violation::new(message, [square]));
            };
            let number = self.number(layout, square);
            (!reading.options(target).contains(&number)).then(|| {
                let message = format!(
                    "the indexer {} points at {}, which must be {number}",
                    reading.shown(square),
                    reading.shown(target)
                );
                Violation::new(message, [square, target])
            })
        };
        self.squares.iter().filter_map(violation).collect()
    }

    fn describe(&self, layout: &Layout) -> String {
        let (line, across) = if self.along_row { ("row", "column") } else { ("column", "row") };
        format!(
            "If a shaded indexer in {across} K holds V, then {across} V of its {line} holds K. The indexers are {}.",
            layout.names(&self.squares)
        )
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        let (line, across) = if self.along_row { ("row", "column") } else { ("column", "row") };
        Some(format!("says that if an indexer in {across} K holds V, then {across} V of its {line} holds K"))
    }

    fn title(&self, _: &Layout) -> Option<String> {
        (self.squares.len() > 1).then(|| "the indexing rule".to_owned())
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![Mark::Shade(self.squares.clone())]
    }

    fn colour(&self, _: &Layout) -> Option<Colour> {
        Some(if self.along_row { Colour::RED } else { Colour::GREEN })
    }

    fn legend(&self, layout: &Layout) -> Option<String> {
        Some(self.describe(layout))
    }
}
