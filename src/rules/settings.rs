//! An instance's settings as its plugin reads them, with errors that point at the file.

use serde::de::DeserializeOwned;
use toml::Value;

use super::{Clue, Instance, Kind, Plugin};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::words;

/// The most squares in one list of cells, repeats included.
pub const MAX_CELLS: usize = 10_000;

/// The settings of one rule instance. Their names and kinds are already checked.
pub struct Settings<'a> {
    instance: &'a Instance,
    layout: &'a Layout,
    earlier: &'a [Clue],
}

impl<'a> Settings<'a> {
    pub(super) fn checked(
        plugin: &Plugin,
        instance: &'a Instance,
        layout: &'a Layout,
        earlier: &'a [Clue],
    ) -> Result<Self, Error> {
        let settings = Self { instance, layout, earlier };
        for (name, value) in &instance.settings {
            let Some(setting) = plugin.all_settings().find(|setting| setting.name == name) else {
                let names = plugin.all_settings().map(|setting| setting.name);
                let help = format!("it takes {}", words::list(names.clone().map(|name| format!("`{name}`")), "and"));
                let error = Error::new(format!("`{}` has no setting `{name}`", plugin.key)).with_help(help);
                return Err(error.suggesting(name, names).at(instance.name_place(name)));
            };
            if !fits(setting.kind, value) {
                return Err(settings.error(name, format!("`{name}` must be {}", expected(setting.kind))));
            }
        }
        let missing = plugin.settings.iter().find(|setting| setting.required && !settings.has(setting.name));
        match missing {
            Some(setting) => {
                Err(settings.missing(setting.name).with_help(format!("`{}` is {}", setting.name, setting.meaning)))
            }
            None => Ok(settings),
        }
    }

    /// The board that the rule is for.
    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    /// The instances of another rule, which must come earlier in the registry.
    pub(crate) fn earlier(&self, key: &'a str) -> impl Iterator<Item = &'a Clue> + use<'a> {
        self.earlier.iter().filter(move |clue| clue.plugin().key == key)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.instance.settings.contains_key(name)
    }

    /// A setting that may be absent.
    pub fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        let value = self.instance.settings.get(name).cloned().map(Value::try_into).transpose();
        value.map_err(|error: toml::de::Error| self.error(name, format!("`{name}` does not fit: {}", error.message())))
    }

    /// A setting that must be there.
    pub fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        self.optional(name)?.ok_or_else(|| self.missing(name))
    }

    /// The squares that a setting lists, in order, with any repeats. There is at least one.
    pub fn cells(&self, name: &str) -> Result<Vec<Square>, Error> {
        match self.instance.settings.get(name).ok_or_else(|| self.missing(name))? {
            Value::Array(parts) => self.cells_in(name, parts.iter().filter_map(Value::as_str)),
            value => self.cells_in(name, value.as_str()),
        }
    }

    /// The squares in some strings of the setting `name`.
    pub(crate) fn cells_in<'text>(
        &self,
        name: &str,
        texts: impl IntoIterator<Item = &'text str>,
    ) -> Result<Vec<Square>, Error> {
        let mut squares = Vec::new();
        let words = texts
            .into_iter()
            .flat_map(|text| text.split(|character: char| character == ',' || character.is_whitespace()));
        for word in words.filter(|word| !word.is_empty()) {
            squares.extend(self.layout.squares_named(word).map_err(|error| self.locate(error, name, word, 0))?);
            if squares.len() > MAX_CELLS {
                return Err(self.error(name, format!("`{name}` lists more than {MAX_CELLS} squares")));
            }
        }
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
                let position = self.layout.position(square).to_string();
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

    pub(crate) fn instance(&self) -> &Instance {
        self.instance
    }

    fn missing(&self, name: &str) -> Error {
        self.error(name, format!("this `{}` needs `{name}`", self.instance.key))
    }
}

fn fits(kind: Kind, value: &Value) -> bool {
    let list_of = |item| value.as_array().is_some_and(|items| items.iter().all(|value| fits(item, value)));
    match kind {
        Kind::Cells => value.is_str() || list_of(Kind::Text),
        Kind::Groups => list_of(Kind::Text),
        Kind::Integer => value.is_integer(),
        Kind::Integers => list_of(Kind::Integer),
        Kind::Tuples => list_of(Kind::Integers),
        Kind::Boolean => value.is_bool(),
        Kind::Text | Kind::Picture => value.is_str(),
        Kind::Choice(choices) => value.as_str().is_some_and(|word| choices.contains(&word)),
        Kind::Choices(choices) => list_of(Kind::Choice(choices)),
    }
}

fn expected(kind: Kind) -> String {
    let quoted = |choices: &[&str]| words::list(choices.iter().map(|choice| format!("\"{choice}\"")), "or");
    match kind {
        Kind::Cells => "squares, such as \"r1c1 r1c2\"".into(),
        Kind::Groups => "a list of groups of squares, such as [\"r1c1 r1c2\", \"r2c1\"]".into(),
        Kind::Integer => "a whole number".into(),
        Kind::Integers => "a list of whole numbers".into(),
        Kind::Tuples => "a list of lists of whole numbers".into(),
        Kind::Boolean => "true or false".into(),
        Kind::Text | Kind::Picture => "text in quotes".into(),
        Kind::Choice(choices) => quoted(choices),
        Kind::Choices(choices) => format!("a list out of {}", quoted(choices)),
    }
}
