//! A puzzle as plain data, before it is checked against its board.

use serde::Deserialize;

use super::fog::FogDefinition;
use crate::error::Place;
use crate::marks::Decoration;
use crate::rules::Instance;
use crate::words::{printable, printable_line};

/// A value, and where it was written if it came from a file.
#[derive(Clone, Debug)]
pub struct Located<T> {
    pub value: T,
    pub place: Option<Place>,
}

impl<T> From<T> for Located<T> {
    fn from(value: T) -> Self {
        Self { value, place: None }
    }
}

/// Text about a puzzle. Once built into a puzzle it is safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub source: Option<String>,
    pub description: Option<String>,
}

impl About {
    pub fn printable(&self) -> Self {
        let line = |text: &Option<String>| text.as_deref().map(printable_line);
        let description = self.description.as_deref().map(|text| printable(text.trim()).into_owned());
        Self { name: line(&self.name), author: line(&self.author), source: line(&self.source), description }
    }
}

/// The ways to write `symbols`.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Alphabet {
    Count(usize),
    Characters(String),
    Names(Vec<String>),
}

impl Alphabet {
    /// The shortest way to write these symbols.
    pub fn of_names(names: Vec<String>) -> Self {
        let are_characters = names.iter().all(|name| name.chars().count() == 1);
        if are_characters { Self::Characters(names.concat()) } else { Self::Names(names) }
    }
}

/// The top-level keys of the format, with all that `extends` names merged in.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub about: About,
    /// Rows and columns.
    pub size: Option<Located<[usize; 2]>>,
    pub symbols: Option<Located<Alphabet>>,
    pub grids: Option<Located<Vec<String>>>,
    pub shape: Option<Located<String>>,
    pub givens: Option<Located<String>>,
    pub solution: Option<Located<String>>,
    /// How its symbols are drawn, as the one setting of a table.
    pub look: Option<Instance>,
    /// The tables under `[layers]`.
    pub layers: Vec<Instance>,
    /// The tables under `[define]`, but for those of built-in variants, which every puzzle knows.
    pub defined: Vec<Instance>,
    pub rules: Vec<Instance>,
    pub generate: Option<Instance>,
    pub drawings: Vec<Decoration>,
    pub fog: Option<Located<FogDefinition>>,
    /// Whether the description has a rule that `rules` lacks.
    pub unchecked: Option<Located<bool>>,
}

impl Definition {
    pub fn is_unchecked(&self) -> bool {
        self.unchecked.as_ref().is_some_and(|unchecked| unchecked.value)
    }

    /// A copy with other rules, which is quicker than copying its own too.
    pub fn with_rules(&self, rules: Vec<Instance>) -> Self {
        Self {
            about: self.about.clone(),
            size: self.size.clone(),
            symbols: self.symbols.clone(),
            grids: self.grids.clone(),
            shape: self.shape.clone(),
            givens: self.givens.clone(),
            solution: self.solution.clone(),
            look: self.look.clone(),
            layers: self.layers.clone(),
            defined: self.defined.clone(),
            rules,
            generate: self.generate.clone(),
            drawings: self.drawings.clone(),
            fog: self.fog.clone(),
            unchecked: self.unchecked.clone(),
        }
    }

    /// Rows, columns and boxes, at whatever size the givens have.
    pub fn standard() -> Self {
        Self { rules: ["rows", "columns", "boxes"].map(Instance::new).into(), ..Self::default() }
    }
}
