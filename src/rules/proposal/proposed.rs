//! A clue that a rule has invented.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::spot::Spot;
use crate::layout::{Layout, Square};
use crate::rules::Instance;

/// Many clues are drawn for each that is kept, so their short lists stay off the heap.
pub(in crate::rules) type Squares = SmallVec<[Square; 8]>;

/// A clue that fits a solution. The canvas makes one from a shape, and the rule adds its settings.
#[derive(Clone, Debug)]
pub struct Proposal {
    squares: Squares,
    pub(crate) spots: SmallVec<[Spot; 4]>,
    settings: SmallVec<[(Cow<'static, str>, toml::Value); 1]>,
    /// A setting that takes the first square, which `cells` then leaves out.
    head: Option<Cow<'static, str>>,
}

impl Proposal {
    pub(in crate::rules) fn new(squares: impl Into<Squares>, spots: impl IntoIterator<Item = Spot>) -> Self {
        Self { squares: squares.into(), spots: spots.into_iter().collect(), settings: SmallVec::new(), head: None }
    }

    /// Its squares in order, which become its `cells`.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Its squares, without a first one that a setting takes.
    pub(crate) fn cells(&self) -> &[Square] {
        &self.squares[usize::from(self.head.is_some())..]
    }

    /// Adds a setting that is a number.
    #[must_use]
    pub fn with_number(self, name: &'static str, number: i64) -> Self {
        self.with(name, number)
    }

    /// Adds a setting that is text.
    #[must_use]
    pub fn with_text(self, name: &'static str, text: &str) -> Self {
        self.with(name, text)
    }

    pub(in crate::rules) fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<toml::Value>) -> Self {
        self.settings.push((name.into(), value.into()));
        self
    }

    pub(in crate::rules) fn with_head(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { head: Some(name.into()), ..self }
    }

    /// Adds these settings, in place of any of the same names.
    pub(in crate::rules) fn with_all(self, settings: &toml::Table) -> Self {
        settings.iter().fold(self, |proposal, (name, value)| proposal.with(name.clone(), value.clone()))
    }

    pub(crate) fn instance(&self, key: &str, layout: &Layout) -> Instance {
        let mut instance =
            self.settings.iter().fold(Instance::new(key), |instance, (name, value)| instance.with(name, value.clone()));
        let squares = self.cells();
        if let Some(name) = &self.head {
            instance = instance.with(name, layout.cells_text(&self.squares[..1]));
        }
        let [first, .., last] = *squares else {
            return if squares.is_empty() { instance } else { instance.with("cells", layout.cells_text(squares)) };
        };
        let (first, last) = (layout.position(first), layout.position(last));
        let is_range =
            squares.len() > 3 && first.towards(last).eq(squares.iter().map(|&square| layout.position(square)));
        instance.with("cells", if is_range { format!("{first}-{last}") } else { layout.cells_text(squares) })
    }
}
