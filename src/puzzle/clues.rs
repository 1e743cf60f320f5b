//! A puzzle's clues, as a program reads and writes them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::error::Error;
use crate::layout::Square;
use crate::marks::{Colour, Mark};
use crate::rules::Instance;

/// A clue as a file states it: a rule's key, and settings. It is checked when its puzzle is built.
///
/// In JSON it is `{"key": "cage", "settings": {"cells": "r1c1 r1c2", "sum": 7}}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClueDefinition {
    key: String,
    #[serde(default)]
    settings: toml::Table,
}

impl ClueDefinition {
    /// A clue of the rule with this key, with no settings yet.
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), settings: toml::Table::new() }
    }

    /// Sets a setting. It fails for a value that a file cannot hold, such as `None`.
    pub fn with(mut self, name: &str, value: impl Serialize) -> Result<Self, Error> {
        let value =
            toml::Value::try_from(value).map_err(|error| Error::new(format!("cannot set `{name}`: {error}")))?;
        self.settings.insert(name.to_owned(), value);
        Ok(self)
    }

    /// Removes a setting.
    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        self.settings.remove(name);
        self
    }

    /// Its rule's key, such as `cage`.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The names of the settings that it has.
    pub fn setting_names(&self) -> impl Iterator<Item = &str> {
        self.settings.keys().map(String::as_str)
    }

    /// A setting's value, if it has one. It fails if that is not a `T`.
    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        let value = self.settings.get(name).cloned().map(T::deserialize).transpose();
        value.map_err(|error| Error::new(format!("`{name}` does not fit: {}", error.message())))
    }

    pub(super) fn of(instance: &Instance) -> Self {
        Self { key: instance.key.clone(), settings: toml::Table::clone(&instance.settings) }
    }

    pub(super) fn instance(&self) -> Instance {
        Instance { settings: self.settings.clone().into(), ..Instance::new(&self.key) }
    }
}

/// A clue on its board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClueView {
    /// Its key and settings.
    pub definition: ClueDefinition,
    /// What a player calls it: "the cage at r1c1".
    pub title: String,
    /// What it demands, in a sentence.
    pub sentence: String,
    /// Its `cells` in order, then any other square that it constrains, each once.
    pub squares: Vec<Square>,
    /// How it looks. A hidden clue has none.
    pub marks: Vec<Mark>,
    /// The colour of its marks, if they have one.
    pub colour: Option<Colour>,
    /// A letter to show beside its marks, where those of another rule look the same. [`Puzzle::rules`] refers to it.
    pub tag: Option<String>,
}

impl Puzzle {
    /// Its clues, grouped by rule. A rule of the whole board, such as `rows`, is one too.
    pub fn clues(&self) -> impl ExactSizeIterator<Item = ClueView> {
        let looks = self.variant().looks();
        self.variant().clues().iter().enumerate().map(move |(index, clue)| ClueView {
            definition: ClueDefinition::of(clue.instance()),
            title: clue.title().to_owned(),
            sentence: clue.describe(self.layout()),
            squares: clue.squares().to_vec(),
            marks: clue.marks(self.layout()),
            colour: clue.colour(self.layout()),
            tag: looks.tag(index).map(str::to_owned),
        })
    }
}
