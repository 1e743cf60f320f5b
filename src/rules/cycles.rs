//! Lines whose values cycle through some classes.

use std::collections::{BTreeSet, HashMap};

use super::machine::{Machine, MachineInput, run};
use super::reading::Reading;
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation, line};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::marks::{Colour, Mark, Stroke};
use crate::symbols::Symbol;

/// With a longer period the orders of the classes are too many to list, and pairs alone state the rule.
const MAX_LISTED_PERIOD: usize = 4;

pub const ENTROPIC: Plugin = Plugin::new(
    "entropic",
    "Any three squares in a row on a line marked E hold a low, a middle and a high value.",
    &[line::CELLS],
    r#""r1c1 r1c2 r2c3 r3c3""#,
    |settings| {
        let count = settings.layout().symbols().count();
        if !count.is_multiple_of(3) {
            return Err(Error::new(format!("`entropic` divides the symbols into thirds, but there are {count}")));
        }
        Ok(Box::new(Cycle { squares: settings.cells("cells")?, classes: Classes::Thirds { each: count / 3 } }))
    },
)
.with_reasoning("line-classes", 19, "any three in a row on an entropic line are a low, a middle and a high value")
.with_proposer(
    Proposer::lines(9, |canvas| {
        let symbols = canvas.layout.symbols();
        let classes = symbols.count().is_multiple_of(3).then_some(Classes::Thirds { each: symbols.count() / 3 })?;
        canvas.line(|values| run(&classes, symbols, values), |_| true)
    })
    .with_size(5, 9),
)
.with_counterpart(|settings| Counterpart::line("entropicline", settings));

pub const MODULAR: Plugin = Plugin::new(
    "modular",
    "On a line marked M and a number, that many squares in a row leave different remainders when divided by it.",
    &[line::CELLS, Setting::optional("modulus", Kind::Integer, "what the values are divided by (3)")],
    r#""r1c1 r1c2 r2c3 r3c3""#,
    |settings| {
        let modulus = settings.at_least("modulus", 1)?.unwrap_or(3);
        Ok(Box::new(Cycle { squares: settings.cells("cells")?, classes: Classes::Remainders { modulus } }))
    },
)
.with_reasoning("line-classes", 19, "squares near each other on a modular line leave different remainders")
.with_proposer(
    Proposer::lines(9, |canvas| {
        let modulus = canvas.number("modulus").unwrap_or(3).max(1);
        canvas.line(|values| run(&Classes::Remainders { modulus }, canvas.layout.symbols(), values), |_| true)
    })
    .with_size(5, 9),
)
.with_counterpart(|settings| {
    Counterpart::line("modularline", settings).filter(|_| matches!(settings.optional("modulus"), Ok(None | Some(3))))
});

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Classes {
    Thirds { each: usize },
    Remainders { modulus: i64 },
}

impl Classes {
    /// Squares fewer than this many places apart are of different classes.
    fn period(self) -> usize {
        match self {
            Self::Thirds { .. } => 3,
            Self::Remainders { modulus } => usize::try_from(modulus).unwrap_or(usize::MAX),
        }
    }

    fn class(self, symbol: Symbol, value: i64) -> i64 {
        match self {
            Self::Thirds { each } => (symbol.index() / each) as i64,
            Self::Remainders { modulus } => value % modulus,
        }
    }
}

impl Machine for Classes {
    /// The classes that the next square must avoid, oldest first.
    type State = Vec<i64>;

    fn start(&self) -> Vec<i64> {
        Vec::new()
    }

    fn step(&self, recent: &Vec<i64>, input: MachineInput) -> Option<Vec<i64>> {
        let class = self.class(input.symbol, input.value);
        let expired = usize::from(recent.len() + 1 == self.period());
        (!recent.contains(&class)).then(|| recent.iter().copied().chain([class]).skip(expired).collect())
    }

    fn accepts(&self, _: &Vec<i64>) -> bool {
        true
    }
}

struct Cycle {
    squares: Vec<Square>,
    classes: Classes,
}

impl Rule for Cycle {
    fn post(&self, post: &mut Post<'_>) {
        let (symbols, period) = (post.layout().symbols(), self.classes.period());
        let class = |value| symbols.with_value(value).map(|symbol| self.classes.class(symbol, value));
        let reach = period.min(self.squares.len());
        if reach > symbols.values().iter().map(|&value| class(value)).collect::<BTreeSet<_>>().len() {
            return post.allow(self.squares[0], |_| false);
        }
        let near = (1..reach).flat_map(|distance| line::apart(&self.squares, distance));
        post.pairs(near, |one, other| class(one) != class(other));
        // A full period uses up every class, so the next square repeats the first.
        post.pairs(line::apart(&self.squares, period), |one, other| class(one) == class(other));
        if (3..=MAX_LISTED_PERIOD).contains(&reach) {
            post.automaton(&self.squares[..reach], self.classes);
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let reading = Reading::new(layout, filling);
        let mut last_seen = HashMap::new();
        let mut violations = Vec::new();
        for (place, &square) in self.squares.iter().enumerate() {
            let Some(symbol) = filling[square.index()] else { continue };
            let (class, fault) = match self.classes {
                Classes::Thirds { .. } => {
                    ((3 * symbol.index() / layout.symbols().count()) as i64, "an entropic line to be in the same third")
                }
                Classes::Remainders { modulus } => {
                    (layout.symbols().value(symbol).rem_euclid(modulus), "a modular line to leave the same remainder")
                }
            };
            if let Some(before) = last_seen.insert(class, place).filter(|before| place - before < self.classes.period())
            {
                let pair = [self.squares[before], square];
                violations.push(Violation::new(format!("{} are too near on {fault}", reading.all_shown(&pair)), pair));
            }
        }
        violations
    }

    fn describe(&self, layout: &Layout) -> String {
        let names = layout.names(&self.squares);
        match self.classes {
            Classes::Thirds { .. } => {
                format!("Any three in a row along {names} come from different thirds of the symbols.")
            }
            Classes::Remainders { modulus } => {
                format!("Any {modulus} in a row along {names} leave different remainders when divided by {modulus}.")
            }
        }
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some(match self.classes {
            Classes::Thirds { .. } => {
                "has a low, a middle and a high value in any three squares running, so every third square is alike"
                    .to_owned()
            }
            Classes::Remainders { modulus: 2 } => "alternates between odd and even".to_owned(),
            Classes::Remainders { modulus } => {
                format!("has each remainder on dividing by {modulus} once in any {modulus} squares running")
            }
        })
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let tag = match self.classes {
            Classes::Thirds { .. } => "E".to_owned(),
            Classes::Remainders { modulus } => format!("M{modulus}"),
        };
        vec![line::path(&self.squares, Stroke::Thick, &tag)]
    }

    fn colour(&self, _: &Layout) -> Option<Colour> {
        Some(if matches!(self.classes, Classes::Thirds { .. }) { Colour::PEACH } else { Colour::TEAL })
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        let noun = if matches!(self.classes, Classes::Thirds { .. }) { "entropic" } else { "modular" };
        Some(format!("the {noun} line at {}", layout.name(self.squares[0])))
    }
}
