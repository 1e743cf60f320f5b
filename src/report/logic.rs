//! The verdicts of logic, the result of `rate`, and a generated puzzle with its rating.

use indexmap::IndexMap;
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

use super::verdict::Verdict;
use crate::generate::Generated;
use crate::logic::{Ending, Rated};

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
            let counts = rating.techniques.iter().map(|(technique, count)| (technique.name(), count));
            object.serialize_entry("techniques", &IndexMap::<_, _>::from_iter(counts))?;
        }
        object.end()
    }
}

impl Serialize for Generated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Generated", 10)?;
        object.serialize_field("seed", &self.seed)?;
        object.serialize_field("number", &(u128::from(self.index) + 1))?;
        object.serialize_field("givens", &self.puzzle.layout().line(self.puzzle.givens()))?;
        object.serialize_field("score", &self.rating.score.value())?;
        object.serialize_field("level", &self.rating.level)?;
        object.serialize_field("hardest", self.rating.hardest.name())?;
        object.serialize_field("toml", &self.to_toml())?;
        object.serialize_field("solution", &self.puzzle.layout().line(&self.solution))?;
        let counts = self.rating.techniques.iter().map(|(technique, count)| (technique.name(), count));
        object.serialize_field("techniques", &IndexMap::<_, _>::from_iter(counts))?;
        let number = u128::from(self.index) + 1;
        object.serialize_field("id", &format!("s{}-l{}-{number}", self.seed, self.rating.level))?;
        object.end()
    }
}
