//! A new rule without Rust: a scope, and a test or a list of tuples.

mod kenken;
mod listed;
mod scope;

use self::listed::Listed;
use self::scope::{Form, Scope};
use super::demand::Demand;
use super::language::Parser;
use super::reading::Reading;
use super::{Kind, Plugin, Post, Proposer, Rule, Setting, Settings, Violation, line};
use crate::error::{Error, Place};
use crate::layout::{Layout, Square};
use crate::marks::{Mark, Stroke};
use crate::symbols::Symbol;
use crate::words::join;

pub const CUSTOM: Plugin = Plugin::new(
    "custom",
    "Some groups of squares must each pass a test of your own.",
    &[
        Setting::optional("cells", Kind::Cells, "the one group of squares to test"),
        Setting::optional("window", Kind::Integer, "with `cells`, test every run of this many squares along the list"),
        Setting::optional(
            "moves",
            Kind::Tuples,
            "test every two squares that are this many rows and columns apart, in both orders",
        ),
        Setting::optional(
            "pattern",
            Kind::Tuples,
            "test the squares at these offsets, in order, everywhere that they fit on the board",
        ),
        Setting::optional("test", Kind::Text, "an expression over `a`, `b`, … and `cells` that must be true"),
        Setting::optional("allow", Kind::Tuples, "instead of `test`, the only lists of values that are allowed"),
        Setting::optional("forbid", Kind::Tuples, "instead of `test`, the lists of values that are forbidden"),
    ],
    r#"{ cells = "r1c1 r1c2 r2c1", test = "product(cells) == 12" }"#,
    |settings| Ok(Box::new(Custom::load(settings)?)),
)
.with_reasoning("rule-combination", 17, "only some combinations of values pass its test")
.with_proposer(Proposer::tiling(kenken::propose))
.reading_layers();

struct Custom {
    scope: Scope,
    test: Test,
    /// The label of an arithmetic cage.
    arithmetic: Option<String>,
}

enum Test {
    Expression { text: String, demand: Demand },
    Listed(Listed),
}

impl Custom {
    fn load(settings: &Settings<'_>) -> Result<Self, Error> {
        let scope = Scope::load(settings)?;
        let test = match settings.one_of(&["test", "allow", "forbid"])? {
            "test" => {
                let text: String = settings.required("test")?;
                Test::Expression { demand: demand(&text, &scope, settings)?, text: join(text.split_whitespace(), " ") }
            }
            name => Test::Listed(Listed::load(settings, name, scope.arity)?),
        };
        let arithmetic = kenken::label(settings);
        warn_of_joined_lines(settings);
        if arithmetic.is_none() {
            warn_of_inventing(settings);
        }
        Ok(Self { scope, test, arithmetic })
    }

    fn demand(&self) -> String {
        match &self.test {
            Test::Expression { text, .. } => format!("must satisfy {text}"),
            Test::Listed(listed) => listed.demand(),
        }
    }
}

fn demand(text: &str, scope: &Scope, settings: &Settings<'_>) -> Result<Demand, Error> {
    let loading =
        settings.loading.ok_or_else(|| settings.error("test", "a `test` can be read only as part of a puzzle"))?;
    let mut parser = Parser::new(loading.kinds);
    parser.letters = scope.arity;
    let mut program = parser.program(text.to_owned(), settings.instance().value_place("test"))?;
    parser.warnings.into_iter().for_each(|warning| settings.warn(warning));
    if matches!(scope.form, Form::Moves(_)) {
        program = program.both_ways(true);
    }
    Demand::new(program, Vec::new(), scope.tuples.clone(), settings)
}

/// A list of strings has always been one list of squares, though it looks like several lines.
fn warn_of_joined_lines(settings: &Settings<'_>) {
    if let Some(line) = settings.joined_groups("cells").filter(|_| settings.has("window")) {
        let warning =
            settings.error("cells", "these strings are joined into one line, and `window` slides across the joins");
        settings.warn(warning.with_help(format!(
            "for separate lines, give each a `custom` of its own, or put the test in `[define.my-line]` and write \
             `my-line = [\"{line}\", …]` under `[rules]`"
        )));
    }
}

fn warn_of_inventing(settings: &Settings<'_>) {
    let table = settings.loading.and_then(|loading| loading.generate);
    if let Some(table) = table.filter(|table| table.settings.get("custom").is_some_and(|value| *value != false.into()))
    {
        let file = |place: Option<Place>| place.map(|place| place.file().to_owned());
        if file(table.name_place("custom")) == file(settings.instance().place()) {
            let warning =
                Error::new("`[generate] custom` invents arithmetic cages, and not clues like this file's own")
                    .with_help("put the test in `[define.my-clue]`, and write `my-clue = true` under `[generate]`");
            settings.warn(warning.at(table.name_place("custom")));
        }
    }
}

impl Rule for Custom {
    fn post(&self, post: &mut Post<'_>) {
        let (Scope { form, arity, tuples }, listed) = match &self.test {
            Test::Expression { demand, .. } => return demand.post(post, true),
            Test::Listed(listed) => (&self.scope, listed),
        };
        match arity {
            1 => tuples.iter().for_each(|tuple| post.allow(tuple[0], |value| listed.passes(&[value]))),
            2 => post.pairs(tuples.iter().map(|pair| [pair[0], pair[1]]), |one, other| {
                listed.passes(&[one, other]) && (!matches!(form, Form::Moves(_)) || listed.passes(&[other, one]))
            }),
            _ => post.automata(listed.clone(), tuples),
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let reading = Reading::new(layout, filling);
        let is_broken = |tuple: &[Square]| match &self.test {
            Test::Expression { demand, .. } => !demand.breaches(tuple, layout, filling).is_empty(),
            Test::Listed(listed) => {
                let mut values: Vec<Option<i64>> = tuple.iter().map(|&square| reading.value(square)).collect();
                let fails = !listed.might_pass(&values);
                values.reverse();
                fails || (matches!(self.scope.form, Form::Moves(_)) && !listed.might_pass(&values))
            }
        };
        let either_way = if matches!(self.scope.form, Form::Moves(_)) { ", both ways round" } else { "" };
        let violation = |tuple: &Vec<Square>| {
            Violation::new(format!("{} {}{either_way}", reading.all_shown(tuple), self.demand()), tuple.as_slice())
        };
        self.scope.tuples.iter().filter(|tuple| is_broken(tuple)).map(violation).collect()
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{}, the values {}.", self.scope.words(layout), self.demand())
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        match &self.scope.form {
            Form::Cells => {
                let label = self.arithmetic.as_deref().unwrap_or("?").to_owned();
                vec![Mark::Outline { squares: self.scope.tuples[0].clone(), label }]
            }
            Form::Window(squares) => vec![line::path(squares, Stroke::Thin, "?")],
            Form::Moves(_) | Form::Pattern(_) => Vec::new(),
        }
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        match &self.scope.form {
            Form::Cells => Some(format!("the rule at {}", layout.name(self.scope.tuples[0][0]))),
            Form::Window(squares) => Some(format!("the line at {}", layout.name(squares[0]))),
            Form::Moves(_) | Form::Pattern(_) => None,
        }
    }

    fn legend(&self, layout: &Layout) -> Option<String> {
        Some(if self.arithmetic.is_some() { kenken::LEGEND.to_owned() } else { self.describe(layout) })
    }
}
