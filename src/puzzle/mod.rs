//! From TOML text to a puzzle that engines can work on, and back.

mod builder;
mod clues;
mod definition;
mod drawings;
mod entered;
mod file;
mod file_source;
mod fog;
mod geometry;
mod layers;
mod likeness;
mod loader;
mod looks;
mod schema;
mod sight;
mod stray;
#[cfg(test)]
mod tests;
mod value_looks;
mod variant;
mod write;

pub use builder::PuzzleBuilder;
pub use clues::{ClueDefinition, ClueView};
pub use definition::{About, Alphabet, Definition, Located};
pub use entered::Entered;
pub use file::{FORMAT_VERSION, MAX_FILE_BYTES, SEPARATOR, TOP_LEVEL_KEYS, check_punctuation};
pub use file_source::FileSource;
pub use fog::{FogDefinition, LiftDefinition};
pub use layers::LAYER_KEYS;
pub use loader::Loader;
pub use variant::{UNCHECKED, Variant};

use crate::error::{Error, Place};
use crate::layout::Layout;
use crate::symbols::{Symbol, SymbolSet};

/// A variant with its givens.
#[derive(Clone, Debug)]
pub struct Puzzle {
    variant: Variant,
    givens: Vec<Option<Symbol>>,
    /// What the file claims, which is never used to solve.
    pub(crate) solution: Option<Vec<Option<Symbol>>>,
    pub(crate) about: About,
    /// For each square, if it came half solved. Only a game, and a format that holds a position, take them.
    pub(crate) entries: Vec<Entered>,
}

impl Puzzle {
    /// `givens` has an entry for each square, and may go on to the layers.
    pub(crate) fn new(variant: Variant, mut givens: Vec<Option<Symbol>>) -> Self {
        debug_assert!((variant.layout().square_count()..=variant.layout().answer_count()).contains(&givens.len()));
        givens.resize(variant.layout().answer_count(), None);
        Self { variant, givens, solution: None, about: About::default(), entries: Vec::new() }
    }

    /// A definition's givens, solution and text, on a variant that has its rules.
    pub(crate) fn on(variant: Variant, definition: &Definition) -> Result<Self, Error> {
        let layout = variant.layout();
        let filling = |text: &Option<Located<String>>, key| {
            let mut filling = text.as_ref().map(|text| layout.filling(&text.value, text.place.as_ref())).transpose()?;
            layers::fill(layout, definition, key, &mut filling).map(|()| filling)
        };
        let givens = filling(&definition.givens, "givens")?.unwrap_or_else(|| vec![None; layout.answer_count()]);
        let solution = filling(&definition.solution, "solution")?;
        Ok(Self { variant, givens, solution, about: definition.about.printable(), entries: Vec::new() })
    }

    /// The same rules with other givens: a symbol or `.` for each square, in reading order, and any layers after ` / `.
    /// The compiled rules are shared, so this is the quick way through a batch.
    /// It is another puzzle, so it has no name, author, source, description or claimed solution.
    pub fn with_givens(&self, givens: &str) -> Result<Self, Error> {
        Ok(Self::new(self.variant.clone(), self.layout().filling(givens, None)?))
    }

    /// It half solved. What is written on a given is dropped.
    pub(crate) fn with_entries(self, entries: Vec<Entered>) -> Self {
        let all = self.layout().symbols().all();
        let kept = |(entry, given): (Entered, &Option<Symbol>)| match given {
            Some(_) => Entered::default(),
            None => Entered {
                value: entry.value.filter(|&value| all.contains(value)),
                centre: entry.centre & all,
                corner: entry.corner & all,
            },
        };
        let entries: Vec<Entered> =
            entries.into_iter().zip(&self.givens).take(self.layout().square_count()).map(kept).collect();
        let is_position =
            entries.len() >= self.layout().square_count() && entries.iter().any(|entry| *entry != Entered::default());
        Self { entries: if is_position { entries } else { Vec::new() }, ..self }
    }

    /// It with the givens of its layers, as a line has them after the digits.
    pub(crate) fn with_layer_givens(mut self, text: &str, place: &Place) -> Result<Self, Error> {
        self.variant.layout().fill_layers(&mut self.givens, text, Some(place))?;
        Ok(self)
    }

    pub(crate) fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Its squares and symbols.
    pub fn layout(&self) -> &Layout {
        self.variant.layout()
    }

    /// The given, if any, of each square, and then of each unknown of its layers.
    pub fn givens(&self) -> &[Option<Symbol>] {
        &self.givens
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.about.name.as_deref()
    }

    /// Who set it.
    pub fn author(&self) -> Option<&str> {
        self.about.author.as_deref()
    }

    /// Where it was published.
    pub fn source(&self) -> Option<&str> {
        self.about.source.as_deref()
    }

    /// What its setter says of it, perhaps on several lines.
    pub fn description(&self) -> Option<&str> {
        self.about.description.as_deref()
    }

    /// The solution that its file states. It may be wrong or have blanks, and is never used to solve.
    pub fn claimed_solution(&self) -> Option<&[Option<Symbol>]> {
        self.solution.as_deref()
    }

    /// Whether its description has a rule that no clue states. A solution to the other rules may then be wrong.
    pub fn has_unchecked_rules(&self) -> bool {
        self.variant.definition().is_unchecked()
    }

    /// The candidates that engines start from: each square's given, or every symbol.
    pub(crate) fn start(&self) -> Vec<SymbolSet> {
        self.layout().start(&self.givens)
    }

    /// The whole puzzle as plain data that depends on no other file.
    pub(crate) fn definition(&self) -> Definition {
        let layout = self.layout();
        let mut definition = Definition { about: self.about.clone(), ..self.variant.definition().clone() };
        let picture = |filling: &[Option<Symbol>]| Located::from(write::filling(layout, filling));
        definition.givens =
            self.givens[..layout.square_count()].iter().any(Option::is_some).then(|| picture(&self.givens));
        let is_stated = |solution: &&[Option<Symbol>]| {
            solution.iter().position(Option::is_some).is_none_or(|first| first < layout.square_count())
        };
        definition.solution = self.solution.as_deref().filter(is_stated).map(picture);
        for (key, filling) in [("givens", Some(&self.givens)), ("solution", self.solution.as_ref())] {
            for (layer, filling) in itertools::iproduct!(layout.layers(), filling) {
                if filling[layer.range()].iter().any(Option::is_some) {
                    definition.set_in_layer(layer.name(), key, write::layer_filling(layout, layer, filling));
                }
            }
        }
        definition
    }

    /// The puzzle as a TOML file that depends on no other.
    pub fn to_toml(&self) -> String {
        self.definition().to_toml()
    }
}
