//! An instance's settings as its kind reads them, with errors that point at the file.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Value;

use super::instance::Instance;
use super::loading::Loading;
use super::rule::{LoadedRule, with_key};
use super::setting::{Parameter, with_shared};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::words;

/// The settings of one rule instance. Their names and kinds are already checked.
pub struct Settings<'a> {
    instance: &'a Instance,
    layout: &'a Layout,
    pub(super) earlier: &'a [Arc<LoadedRule>],
    /// The steps left to this puzzle for making tables and automata.
    pub(super) allowance: Cell<usize>,
    /// The rest of its puzzle, unless it is loaded on its own.
    pub(super) loading: Option<&'a Loading<'a>>,
    /// The defined kinds whose every possible clue it demands to be shown.
    pub(super) shown_kinds: RefCell<Vec<String>>,
    /// Its `cells`, which both the rule and its clue read.
    cells: OnceCell<Vec<Square>>,
    /// Whether it is laid on a layer, of which the other rules say nothing.
    is_laid: bool,
}

impl<'a> Settings<'a> {
    pub(super) fn new(
        instance: &'a Instance,
        layout: &'a Layout,
        earlier: &'a [Arc<LoadedRule>],
        allowance: usize,
    ) -> Self {
        let (loading, shown_kinds, cells) = Default::default();
        Self { instance, layout, earlier, allowance: Cell::new(allowance), loading, shown_kinds, cells, is_laid: false }
    }

    pub(super) fn within(self, loading: &'a Loading<'a>) -> Self {
        Self { loading: Some(loading), ..self }
    }

    /// The same settings, for a rule that is laid on a layer, and sees the board like this.
    pub(super) fn laid_on<'b>(&'b self, layout: &'b Layout) -> Settings<'b> {
        Settings {
            is_laid: true,
            loading: self.loading,
            ..Settings::new(self.instance, layout, self.earlier, self.allowance.get())
        }
    }

    /// Refuses a setting that is unknown, of the wrong kind, or missing.
    pub(super) fn check(&self, parameters: &[Parameter]) -> Result<(), Error> {
        for (name, value) in self.instance.settings.iter() {
            let Some(parameter) = with_shared(parameters).find(|parameter| parameter.name == *name) else {
                let names = with_shared(parameters).map(|parameter| &*parameter.name);
                let help = format!("it takes {}", words::list(names.clone().map(|name| format!("`{name}`")), "and"));
                let is_global = name == "cells" && parameters.iter().all(|parameter| !parameter.required);
                let help = if is_global {
                    format!("it is a rule of the whole board: write `{} = true`", self.instance.key)
                } else {
                    help
                };
                let error = Error::new(format!("`{}` has no setting `{name}`", self.instance.key)).with_help(help);
                return Err(error.suggesting(name, names).at(self.instance.name_place(name)));
            };
            if !parameter.kind.fits(value) {
                return Err(self.error(name, format!("`{name}` must be {}", parameter.kind.expected())));
            }
        }
        match parameters.iter().find(|parameter| parameter.required && !self.has(&parameter.name)) {
            Some(Parameter { name, meaning, .. }) => {
                Err(self.missing(name).with_help(format!("`{name}` is {meaning}")))
            }
            None => Ok(()),
        }
    }

    /// The board that the rule is for.
    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    /// The instances of another rule, which must come earlier in the registry.
    pub(crate) fn earlier(&self, key: &'a str) -> impl Iterator<Item = &'a Arc<LoadedRule>> + use<'a> {
        with_key(self.earlier, key).iter().filter(|loaded| !loaded.is_laid)
    }

    /// The most of these squares that lie in one unit, as far as the first few rules tell.
    /// A rule may rely on that to post something stronger than it could alone.
    pub(crate) fn most_differing(&self, squares: &[Square]) -> usize {
        const CONSULTED: usize = 8;
        let set = self.layout.set_of(squares.iter().copied());
        let binding = self.earlier.iter().take(CONSULTED).filter(|loaded| loaded.is_binding && !self.is_laid);
        let units = binding.flat_map(|loaded| loaded.rule.regions());
        units.map(|unit| unit.iter().filter(|square| set.contains(square.index())).count()).max().unwrap_or(0)
    }

    /// Whether these squares, none listed twice, lie in one unit.
    pub(crate) fn all_differ(&self, squares: &[Square]) -> bool {
        self.most_differing(squares) == squares.len()
    }

    /// Takes steps from the puzzle's allowance, if it has so many.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.allowance.get().checked_sub(steps).map(|left| self.allowance.set(left)).is_some()
    }

    /// Which of these settings the instance has. It must have exactly one.
    pub(crate) fn one_of(&self, names: &[&'static str]) -> Result<&'static str, Error> {
        let message = || {
            let choices = words::list(names.iter().map(|name| format!("`{name}`")), "and");
            format!("a `{}` takes exactly one of {choices}", self.instance.key)
        };
        match names.iter().filter(|name| self.has(name)).collect::<Vec<_>>()[..] {
            [name] => Ok(name),
            [] => Err(Error::new(message()).at(self.instance.place())),
            [_, extra, ..] => Err(Error::new(message()).at(self.instance.name_place(extra))),
        }
    }

    /// A whole number that may be absent, and may not be below `least`.
    pub(crate) fn at_least(&self, name: &str, least: i64) -> Result<Option<i64>, Error> {
        match self.optional(name)? {
            Some(number) if number < least => Err(self.error(name, format!("`{name}` must be at least {least}"))),
            number => Ok(number),
        }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// An instance has few settings, so to look at each is quicker than to hash the name.
    fn value(&self, name: &str) -> Option<&'a Value> {
        self.instance.settings.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// A setting that may be absent.
    pub fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        let value = self.value(name).cloned().map(Value::try_into).transpose();
        value.map_err(|error: toml::de::Error| self.error(name, format!("`{name}` does not fit: {}", error.message())))
    }

    /// A setting that must be there.
    pub fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        self.optional(name)?.ok_or_else(|| self.missing(name))
    }

    /// The squares that a setting lists, in order, with any repeats. There is at least one.
    pub fn cells(&self, name: &str) -> Result<Vec<Square>, Error> {
        let memory = (name == "cells").then_some(&self.cells);
        if let Some(known) = memory.and_then(OnceCell::get) {
            return Ok(known.clone());
        }
        let squares = match self.value(name).ok_or_else(|| self.missing(name))? {
            Value::Array(parts) => self.cells_in(name, parts.iter().filter_map(Value::as_str)),
            value => self.cells_in(name, value.as_str()),
        }?;
        memory.map(|memory| memory.set(squares.clone()));
        Ok(squares)
    }

    /// The first string of a setting, if that is a list with two or more that each name several squares.
    pub(super) fn joined_groups(&self, name: &str) -> Option<&'a str> {
        let texts = self.value(name)?.as_array()?.iter().filter_map(Value::as_str);
        let is_group = |text: &&str| self.cells_in(name, [*text]).is_ok_and(|squares| squares.len() > 1);
        texts.clone().filter(is_group).nth(1).and(texts.into_iter().next())
    }

    /// The squares in some strings of the setting `name`.
    pub(crate) fn cells_in<'text>(
        &self,
        name: &str,
        texts: impl IntoIterator<Item = &'text str>,
    ) -> Result<Vec<Square>, Error> {
        let squares = self.layout.squares_listed(texts).map_err(|(error, word)| self.locate(error, name, word, 0))?;
        if squares.is_empty() {
            return Err(self.error(name, format!("`{name}` names no square")));
        }
        Ok(squares)
    }

    /// [`Settings::cells`], where none may be listed twice.
    pub fn distinct_cells(&self, name: &str) -> Result<Vec<Square>, Error> {
        let squares = self.cells(name)?;
        let mut seen = self.layout.set_of([]);
        match squares.iter().find(|square| seen.put(square.index())) {
            Some(&square) => {
                let position = self.layout.name(square).to_string();
                let error = Error::new(format!("`{position}` is in this `{}` twice", self.instance.key));
                Err(self.locate(error, name, &position, 1))
            }
            None => Ok(squares),
        }
    }

    /// The character that a picture has at each square.
    pub(crate) fn picture(&self, name: &str) -> Result<Vec<char>, Error> {
        let text: String = self.required(name)?;
        let rows =
            crate::layout::picture(&text, self.layout.rows(), self.layout.columns(), self.instance.value_place(name))?;
        let positions = self.layout.squares().map(|square| self.layout.position(square));
        Ok(positions.map(|position| rows[position.row][position.column]).collect())
    }

    /// An error that underlines a setting's value, or the whole instance if it has no such setting.
    pub fn error(&self, name: &str, message: impl AsRef<str>) -> Error {
        Error::new(message).at(self.instance.value_place(name))
    }

    /// Underlines `needle` in a setting's value, after `skip` earlier matches.
    pub(crate) fn locate(&self, error: Error, name: &str, needle: &str, skip: usize) -> Error {
        error.at(self.instance.value_place(name).map(|place| place.find(needle, skip)))
    }

    /// Underlines some bytes of a setting's text.
    pub(crate) fn inside(&self, error: Error, name: &str, span: Range<usize>) -> Error {
        error.at(self.instance.value_place(name).map(|place| place.in_string(span)))
    }

    /// Notes that something which loads is likely to be a mistake.
    pub(super) fn warn(&self, warning: Error) {
        self.loading.into_iter().for_each(|loading| loading.warnings.borrow_mut().push(warning.clone()));
    }

    pub(crate) fn instance(&self) -> &Instance {
        self.instance
    }

    fn missing(&self, name: &str) -> Error {
        self.error(name, format!("this `{}` needs `{name}`", self.instance.key))
    }
}
