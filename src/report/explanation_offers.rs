//! The steps on offer in one position.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::explanation_step::Step;
use super::explanation_text::told;
use crate::logic;
use crate::puzzle::Puzzle;
use crate::words::join;

/// What `explain --offers` prints. It displays as the text, and serialises as the JSON.
#[derive(Clone, Debug)]
pub struct Offers<'a> {
    puzzle: &'a Puzzle,
    steps: &'a [logic::Step],
    /// Whether the text is in Eureka notation.
    pub eureka: bool,
}

impl<'a> Offers<'a> {
    /// From [`Puzzle::steps_on_offer`].
    pub fn new(puzzle: &'a Puzzle, steps: &'a [logic::Step]) -> Self {
        Self { puzzle, steps, eureka: false }
    }
}

impl fmt::Display for Offers<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.steps.iter().map(|step| format!("- {}", told(self.puzzle.layout(), step, self.eureka)));
        formatter.write_str(&if self.steps.is_empty() { "No step is on offer.".to_owned() } else { join(lines, "\n") })
    }
}

impl Serialize for Offers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let steps = self.steps.iter().map(|step| Step::new(self.puzzle.layout(), step, None));
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("steps", &Vec::from_iter(steps))?;
        object.end()
    }
}
