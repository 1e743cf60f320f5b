//! The result of `explain`, as data.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::explanation_step::Step;
use super::verdict::Verdict;
use crate::logic::{self, Ending};
use crate::puzzle::Puzzle;

/// What `explain` prints. It displays as the text, and serialises as the JSON.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) path: &'a logic::Explanation,
    pub(super) boards: Boards,
    /// Whether the text's boards are drawn with ASCII characters alone.
    pub ascii: bool,
    /// Whether the marks on them are coloured with a terminal's escape codes.
    pub colour: bool,
    /// Whether the text has only the key steps.
    pub summary: bool,
    /// Whether the text is in Eureka notation.
    pub eureka: bool,
}

/// Which board goes with each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boards {
    /// The steps alone.
    None,
    /// The candidates after the step.
    After,
    /// The candidates before the step, with its pattern and conclusions marked. In JSON it is the same as `After`.
    Marked,
}

impl<'a> Explanation<'a> {
    /// From [`Puzzle::explain`] or [`Puzzle::explain_from`].
    pub fn new(puzzle: &'a Puzzle, path: &'a logic::Explanation, boards: Boards) -> Self {
        Self { puzzle, path, boards, ascii: false, colour: false, summary: false, eureka: false }
    }
}

impl<'a> Serialize for Explanation<'a> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (layout, path, mut candidates) = (self.puzzle.layout(), self.path, self.path.start.clone());
        let step = |step: &'a logic::Step| {
            step.apply(&mut candidates);
            let candidates = (self.boards != Boards::None).then(|| layout.pencil_marks_line(&candidates));
            Step::new(layout, step, candidates)
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("solved", &(path.ending == Ending::Solved))?;
        object.serialize_entry("verdict", &Verdict::from(path.ending))?;
        object.serialize_entry("start", &layout.pencil_marks_line(&path.start))?;
        object.serialize_entry("steps", &Vec::from_iter(path.steps.iter().map(step)))?;
        object.serialize_entry("key_steps", &path.key_steps())?;
        object.serialize_entry("end", &layout.pencil_marks_line(&candidates))?;
        object.end()
    }
}
