//! Scores on Sudoku Explainer's scale, and the seven levels cut from them.

use std::str::FromStr;

use derive_more::{Display, Into};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::words;

/// How hard a step or a puzzle is, from 1.0 to 12.0 in tenths, on Sudoku Explainer's scale.
/// It is serialised as its tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize, Deserialize)]
#[display("{}.{}", _0 / 10, _0 % 10)]
pub struct Score(pub(super) u8);

impl Score {
    pub(super) const LOWEST: Self = Self(10);
    pub(super) const HIGHEST: Self = Self(120);

    /// The score times ten: 42 for 4.2.
    pub fn tenths(self) -> u8 {
        self.0
    }

    /// The score as a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The level that this score falls in.
    pub fn level(self) -> Level {
        Level::ALL.into_iter().find(|level| self <= level.ceiling()).unwrap_or(Level(7))
    }

    /// So many tenths harder, but still easier than a case split.
    pub(super) fn plus(self, tenths: usize) -> Self {
        Self((usize::from(self.0) + tenths).min(usize::from(Self::HIGHEST.0) - 1) as u8)
    }

    /// Raised for a chain of this many statements: by a tenth for exceeding each of 4, 6, 8, 12, 16, 24, 32 and so on.
    pub(super) fn lengthened(self, statements: usize) -> Self {
        let passed = statements.saturating_sub(1).max(3);
        let power = passed.ilog2() as usize;
        self.plus(2 * power + (passed >> (power - 1) & 1) - 3)
    }
}

/// Each level's name and highest score.
const LEVELS: [(&str, Score); 7] = [
    ("beginner", Score(15)),
    ("easy", Score(19)),
    ("medium", Score(25)),
    ("hard", Score(34)),
    ("expert", Score(41)),
    ("master", Score(69)),
    ("extreme", Score::HIGHEST),
];

/// A level of difficulty from 1 to 7. Newspapers print 1 to 4. It displays as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Into, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 7] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The level with this number, from 1 to 7.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=7) { Some(Self(number)) } else { None }
    }

    /// Its number, from 1 to 7.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Its name, such as `easy`.
    pub fn name(self) -> &'static str {
        LEVELS[usize::from(self.0) - 1].0
    }

    /// The highest score at this level.
    pub fn ceiling(self) -> Score {
        LEVELS[usize::from(self.0) - 1].1
    }
}

impl FromStr for Level {
    type Err = Error;

    /// Reads a level's number or name.
    fn from_str(text: &str) -> Result<Self, Error> {
        let is_meant = |level: &Self| text == level.to_string() || text.eq_ignore_ascii_case(level.name());
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            let names = words::list(Self::ALL.map(Self::name), "or");
            Error::new(format!("`{text}` is not a level: give a number from 1 to 7, or {names}"))
        })
    }
}

impl TryFrom<u8> for Level {
    type Error = Error;

    fn try_from(number: u8) -> Result<Self, Error> {
        number.to_string().parse()
    }
}
