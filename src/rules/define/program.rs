//! The part of a definition that says what a clue demands.

use std::sync::Arc;

use toml::Value;

use crate::error::Error;
use crate::rules::entry::Entry;
use crate::rules::language::{Declared, Expression, Parser, Program, Text, Walk, is_name};
use crate::rules::{Instance, Kind};

/// The most settings, numbers of a walk and `let`s in one definition.
const MAX_NAMES: usize = 64;

/// The program, and for each of its tests any `message`.
pub fn read<'a>(definition: &'a Instance, parser: &mut Parser<'_>) -> Result<(Program, Vec<Option<Entry<'a>>>), Error> {
    let entry = |name| Entry::of(definition, name);
    let items = |name| entry(name).map(|entry| entry.items()).unwrap_or_default();
    let fields = |name, example| entry(name).map_or(Ok(Vec::new()), |entry| entry.fields(example));
    let settings = settings(&items("settings"), &fields("defaults", "{ total = 10 }")?, parser)?;
    for entry in fields("let", "{ half = \"len(cells) / 2\" }")? {
        let name = new_name(entry.name, parser).map_err(|error| entry.name_error(error))?;
        parser.lets.push((name, text(&entry)?));
    }
    let (start, steps) = (fields("start", "{ run = 0 }")?, fields("step", "{ run = \"run + a\" }")?);
    let walk = walk(&start, &items("guard"), &steps, parser)?;
    let (mut tests, mut messages) = (Vec::new(), Vec::new());
    for item in items("test") {
        let (test, message) = test(item)?;
        let test = parser.parse(&text(&test)?)?;
        if test.form.is_quantity() {
            let warning = test.span.error("this test is a number, and holds whenever that is not 0");
            parser.warnings.push(warning.with_help("compare it with something, as in `sum(cells) == 10`"));
        }
        tests.push(test);
        messages.push(message);
    }
    if tests.is_empty() && walk.as_ref().is_none_or(|walk| walk.guards.is_empty()) {
        let error = Error::new(format!("the definition of `{}` needs a `test`", definition.key));
        return Err(error.with_help("for example, test = \"sum(cells) == 10\"").at(definition.key_place()));
    }
    parser.given.truncate(1 + settings.len());
    Ok((Program { settings, walk, tests, uses: parser.uses.clone(), ..Program::default() }, messages))
}

/// An expression's text. A number, `true` or `false` needs no quotes.
pub fn text(entry: &Entry<'_>) -> Result<Arc<Text>, Error> {
    let text = match entry.value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        &Value::Boolean(truth) => u8::from(truth).to_string(),
        _ => return Err(entry.must_be("an expression in quotes")),
    };
    Ok(Arc::new(Text { text, place: entry.place() }))
}

/// A name as expressions write it, or why it will not do.
fn new_name(written: &str, parser: &Parser<'_>) -> Result<String, String> {
    let name = written.replace('-', "_");
    if !is_name(&name) {
        Err(format!(
            "`{written}` cannot be a name: it must start with a letter, and not be a word such as `in` or `for`"
        ))
    } else if parser.given.iter().chain(parser.lets.iter().map(|(known, _)| known)).any(|known| *known == name) {
        Err(format!("the name `{written}` is taken already"))
    } else if parser.given.len() + parser.lets.len() > MAX_NAMES {
        Err(format!("a definition has at most {MAX_NAMES} names"))
    } else {
        Ok(name)
    }
}

fn settings(listed: &[Entry<'_>], defaults: &[Entry<'_>], parser: &mut Parser<'_>) -> Result<Vec<Declared>, Error> {
    let mut settings: Vec<Declared> = Vec::new();
    for entry in listed {
        let name = entry.value.as_str().ok_or_else(|| entry.must_be("a list of names, such as [\"total\"]"))?;
        if name != "cells" {
            parser.given.push(new_name(name, parser).map_err(|error| entry.error(error))?);
            settings.push(Declared { name: name.to_owned(), default: None });
        }
    }
    for entry in defaults {
        entry.check(Kind::Value)?;
        // Squares in a default tie the kind, and any that calls it, to their places.
        parser.uses.places |= has_squares(entry.value);
        let default = Some(entry.value.clone());
        if let Some(listed) = settings.iter_mut().find(|setting| setting.name == entry.name) {
            listed.default = default;
        } else {
            parser.given.push(new_name(entry.name, parser).map_err(|error| entry.name_error(error))?);
            settings.push(Declared { name: entry.name.to_owned(), default });
        }
    }
    Ok(settings)
}

fn has_squares(value: &Value) -> bool {
    value.is_str() || value.as_array().is_some_and(|items| items.iter().any(has_squares))
}

/// It leaves its numbers among the parser's given values, for the tests.
fn walk(
    start: &[Entry<'_>],
    guards: &[Entry<'_>],
    steps: &[Entry<'_>],
    parser: &mut Parser<'_>,
) -> Result<Option<Walk>, Error> {
    let parsed = |entries: &[Entry<'_>], parser: &mut Parser<'_>| -> Result<Vec<Expression>, Error> {
        entries.iter().map(|entry| parser.parse(&text(entry)?)).collect()
    };
    let first = parsed(start, parser)?;
    for entry in start {
        parser.given.push(new_name(entry.name, parser).map_err(|error| entry.name_error(error))?);
    }
    parser.given.push("a".to_owned());
    let place = |step: &Entry<'_>| {
        start.iter().position(|number| number.name == step.name).ok_or_else(|| {
            let error = step.name_error(format!("`start` does not name `{}`", step.name));
            let help = format!("give it a first value, as in start = {{ {} = 0 }}", step.name);
            error.with_help(help).suggesting(step.name, start.iter().map(|number| number.name))
        })
    };
    let places: Vec<usize> = steps.iter().map(place).collect::<Result<_, _>>()?;
    let before = parser.uses.cells;
    let (guards, steps) = (parsed(guards, parser)?, parsed(steps, parser)?);
    let reads_cells = parser.uses.cells > before || parser.uses.letters > 0 || parser.uses.others;
    parser.given.pop();
    let span = steps.iter().chain(&guards).chain(&first).next().map(|expression| expression.span.clone());
    Ok(span.map(|span| Walk {
        span,
        start: first,
        reads_cells,
        guards,
        steps: places.into_iter().zip(steps).collect(),
    }))
}

/// An item of `test`: an expression, or a table of one and its message.
fn test(item: Entry<'_>) -> Result<(Entry<'_>, Option<Entry<'_>>), Error> {
    const KEYS: [&str; 2] = ["test", "message"];
    let Ok(fields) = item.fields("") else { return Ok((item, None)) };
    if let Some(extra) = fields.iter().find(|field| !KEYS.contains(&field.name)) {
        return Err(extra.unknown("a test", KEYS.into_iter()));
    }
    let [test, message] = KEYS.map(|key| fields.iter().find(|field| field.name == key).cloned());
    Ok((test.ok_or_else(|| item.error("this table needs a `test`"))?, message))
}
