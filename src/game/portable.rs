//! A puzzle that can be sent to another process.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::puzzle::{Loader, Puzzle};

/// It is serialised as self-contained TOML, and stays text until a loader is at hand.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(super) enum PortablePuzzle {
    Built(Puzzle),
    Text(String),
}

impl PortablePuzzle {
    pub fn build(&self, loader: &Loader) -> Result<Puzzle, Error> {
        match self {
            Self::Built(puzzle) => Ok(puzzle.clone()),
            Self::Text(text) => loader.parse(text),
        }
    }
}

impl From<String> for PortablePuzzle {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<PortablePuzzle> for String {
    fn from(puzzle: PortablePuzzle) -> Self {
        match puzzle {
            PortablePuzzle::Built(puzzle) => puzzle.to_toml(),
            PortablePuzzle::Text(text) => text,
        }
    }
}
