//! The verdicts of logic, the result of `rate`, and a generated puzzle with its rating.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::verdict::Verdict;
use crate::generate::Generated;
use crate::logic::{Ending, Level, Rated, Rating};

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
