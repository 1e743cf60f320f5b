//! Lines of consecutive values, and lines with none.

use super::line::{self, without_closing};
use super::reading::{Reading, blame};
use super::units::repeats;
use super::{Counterpart, Plugin, Post, Proposer, Rule, Settings, Violation};
use crate::layout::{Layout, Square};
use crate::marks::{Colour, Mark, Stroke};
use crate::symbols::{Symbol, SymbolSet, Symbols};

/// A nabner line with more sets of symbols than this is stated in pairs.
const MAX_SETS: usize = 512;

pub const RENBAN: Plugin = Plugin::new(
    "renban",
    "A line marked R holds consecutive values, none repeated, in any order.",
    &[line::CELLS],
    r#""r1c1 r1c2 r2c3""#,
    |settings| Ok(Box::new(Renban(settings.cells("cells")?))),
)
.with_reasoning("renban-range", 18, "a renban line holds consecutive values, none repeated")
.with_proposer(Proposer::lines(14, |canvas| {
    let longest = canvas.size[1];
    let span = |values: &[i64]| {
        values.iter().max().zip(values.iter().min()).map_or(0, |(high, low)| (high - low) as usize + 1)
    };
    canvas.line(|values| line::last_is_new(values) && span(values) <= longest, |values| span(values) == values.len())
}))
.with_counterpart(|settings| open_line("renban", settings));

pub const NABNER: Plugin = Plugin::new(
    "nabner",
    "No two values on a line marked N are equal or consecutive.",
    &[line::CELLS],
    r#""r1c1 r2c2""#,
    |settings| Ok(Box::new(Nabner(settings.cells("cells")?))),
)
.with_reasoning("nabner-gap", 19, "no two values on a nabner line are equal or consecutive")
.with_proposer(
    Proposer::lines(14, |canvas| {
        let is_spaced = |values: &[i64]| {
            values.split_last().is_none_or(|(last, earlier)| earlier.iter().all(|value| (value - last).abs() > 1))
        };
        canvas.line(is_spaced, |_| true)
    })
    .with_size(3, 5),
)
.with_counterpart(|settings| open_line("nabner", settings));

/// Other programs would count the square that closes a loop twice.
fn open_line(name: &'static str, settings: &Settings<'_>) -> Option<Counterpart> {
    let squares = settings.cells("cells").ok()?;
    let is_loop = squares.first() == squares.last();
    Some(Counterpart::Line { name, squares: squares[usize::from(is_loop)..].to_vec(), value: None })
}

struct Renban(Vec<Square>);

impl Rule for Renban {
    fn post(&self, post: &mut Post<'_>) {
        let (squares, symbols) = (without_closing(&self.0), post.layout().symbols());
        let run = |&low: &i64| symbols.matching(|value| (low..low + squares.len() as i64).contains(&value));
        post.combinations(squares, symbols.values().iter().map(run));
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let squares = without_closing(&self.0);
        let name = format!("the renban line at {}", layout.position(squares[0]));
        let mut violations = repeats(&name, squares, layout, filling);
        let values = Reading::new(layout, filling).values(squares);
        if let Some((low, high)) = values.iter().min().zip(values.iter().max())
            && high - low >= squares.len() as i64
        {
            let message =
                format!("{name} holds {low} and {high}, too far apart for {} consecutive values", squares.len());
            violations.extend(blame(squares, Some(message)));
        }
        violations
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{} hold consecutive values, none repeated, in any order.", layout.names(without_closing(&self.0)))
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some(format!("holds a run of {} consecutive values", without_closing(&self.0).len()))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![line::path(&self.0, Stroke::Thick, "R")]
    }

    fn colour(&self, _: &Layout) -> Option<Colour> {
        Some(Colour::PURPLE)
    }
}

struct Nabner(Vec<Square>);

/// Every set of `size` symbols with no two values consecutive, unless there are too many.
fn spaced_sets(symbols: &Symbols, size: usize) -> Option<Vec<SymbolSet>> {
    let mut sets = vec![SymbolSet::EMPTY];
    for _ in 0..size.min(symbols.count() + 1) {
        let grown = sets.iter().flat_map(|&set| {
            let floor = set.highest().map_or(0, |highest| symbols.value(highest) + 2);
            symbols.matching(|value| value >= floor).iter().map(move |symbol| set | SymbolSet::only(symbol))
        });
        sets = grown.collect();
        if sets.len() > MAX_SETS {
            return None;
        }
    }
    Some(sets)
}

impl Rule for Nabner {
    fn post(&self, post: &mut Post<'_>) {
        let (squares, symbols) = (without_closing(&self.0), post.layout().symbols());
        if let Some(sets) = spaced_sets(symbols, squares.len()) {
            return post.combinations(squares, sets);
        }
        post.distinct(squares);
        if squares.len() <= symbols.count() {
            let pairs = (1..squares.len()).flat_map(|distance| line::apart(squares, distance));
            post.pairs(pairs, |one, other| one.abs_diff(other) > 1);
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let reading = Reading::new(layout, filling);
        let mut filled = without_closing(&self.0).to_vec();
        filled.retain(|&square| reading.value(square).is_some());
        filled.sort_by_key(|&square| reading.value(square));
        let demand = "are on one nabner line, so they must be neither equal nor consecutive";
        reading.failing_pairs(line::apart(&filled, 1), |lower, higher| higher >= lower + 2, demand)
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("No two of {} are equal or consecutive.", layout.names(without_closing(&self.0)))
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some("has no two values that are equal or consecutive".to_owned())
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![line::path(&self.0, Stroke::Thick, "N")]
    }

    fn colour(&self, _: &Layout) -> Option<Colour> {
        Some(Colour::YELLOW)
    }
}
