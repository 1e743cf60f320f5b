//! The results of `explain` and `rate`, and a generated puzzle with its rating.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::names::{Pairs, pairs};
use super::verdict::Verdict;
use crate::generate::Generated;
use crate::logic::{self, Ending, Level, Rated, Rating};
use crate::puzzle::Puzzle;

/// What `explain` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation<'a> {
    solved: bool,
    verdict: Verdict,
    start: String,
    steps: Vec<Step<'a>>,
    end: String,
}

#[derive(Clone, Debug, Serialize)]
struct Step<'a> {
    technique: &'static str,
    title: &'a str,
    difficulty: f64,
    text: &'a str,
    place: Pairs<'a>,
    remove: Pairs<'a>,
    pattern: Pairs<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<String>,
}

impl<'a> Explanation<'a> {
    /// From [`Puzzle::explain`]. With `boards`, each step also has the candidates after it.
    pub fn new(puzzle: &'a Puzzle, path: &'a logic::Explanation, boards: bool) -> Self {
        let (layout, mut candidates) = (puzzle.layout(), path.start.clone());
        let step = |step: &'a logic::Step| {
            step.apply(&mut candidates);
            Step {
                technique: step.technique.name(),
                title: &step.title,
                difficulty: step.difficulty.value(),
                text: &step.text,
                place: pairs(layout, step.place.as_slice()),
                remove: pairs(layout, &step.remove),
                pattern: pairs(layout, &step.pattern),
                candidates: boards.then(|| layout.pencil_marks_line(&candidates)),
            }
        };
        let steps = path.steps.iter().map(step).collect();
        let (start, end) = (layout.pencil_marks_line(&path.start), layout.pencil_marks_line(&candidates));
        Self { solved: path.ending == Ending::Solved, verdict: path.ending.into(), start, steps, end }
    }
}

impl From<Ending> for Verdict {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Solved | Ending::Stalled => Self::Unique,
            Ending::Multiple { .. } => Self::Multiple,
            Ending::NoSolution => Self::None,
        }
    }
}

impl From<&Rated> for Verdict {
    fn from(rated: &Rated) -> Self {
        match rated {
            Rated::Unique(_) => Self::Unique,
            Rated::Multiple => Self::Multiple,
            Rated::NoSolution => Self::None,
        }
    }
}

/// Without a rating, `score` and `level` are null and the later keys are left out.
impl Serialize for Rated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rating = if let Self::Unique(rating) = self { Some(rating) } else { None };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("verdict", &Verdict::from(self))?;
        object.serialize_entry("score", &rating.map(|rating| rating.score.value()))?;
        object.serialize_entry("level", &rating.map(|rating| rating.level))?;
        if let Some(rating) = rating {
            object.serialize_entry("level_name", rating.level.name())?;
            object.serialize_entry("hardest", rating.hardest.name())?;
            object.serialize_entry("techniques", &TechniqueCounts(rating))?;
        }
        object.end()
    }
}

struct TechniqueCounts<'a>(&'a Rating);

impl Serialize for TechniqueCounts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.techniques.iter().map(|(technique, count)| (technique.name(), count)))
    }
}

impl Serialize for Generated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            seed: u64,
            number: u128,
            givens: String,
            score: f64,
            level: Level,
            hardest: &'static str,
            toml: String,
        }
        let fields = Fields {
            seed: self.seed,
            number: u128::from(self.index) + 1,
            givens: self.puzzle.layout().line(self.puzzle.givens()),
            score: self.rating.score.value(),
            level: self.rating.level,
            hardest: self.rating.hardest.name(),
            toml: self.to_toml(),
        };
        fields.serialize(serializer)
    }
}
