//! What a caller asks of the generator.

use std::ops::RangeInclusive;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Symmetry;
use crate::logic::{Level, Technique};

/// What to generate. The default is a puzzle of the variant's usual level, from seed 0.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// Met exactly, or there is no puzzle. Without it, the variant's usual level is aimed for.
    pub level: Option<Level>,
    /// Of the givens and the invented clues. Without it, a half turn if the givens are the puzzle's only clues.
    pub symmetry: Option<Symmetry>,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// Leaves no given, or symmetric set of them, that could go. Without a level, any level will do.
    pub minimal: bool,
    /// Adds to the base no more than it needs to have one solution, and to be of the level if there is one.
    /// It adds only givens, unless `clues` names some rules.
    pub finish: bool,
    /// The keys of rules whose clues may be invented, besides those that the variant names.
    pub clues: Vec<String>,
    /// How many givens there may be.
    pub givens: Option<RangeInclusive<usize>>,
    /// A picture of the board, with `.` for a blank and any other character where a given goes.
    pub pattern: Option<String>,
    /// A technique that the explanation must show.
    pub requires: Option<Technique>,
}

impl GenerateOptions {
    /// All but the seed, in words that are the same on every machine.
    pub(super) fn request(&self) -> String {
        let Self { level, symmetry, seed: _, minimal, finish, clues, givens, pattern, requires } = self;
        let givens = givens.as_ref().map(|range| [range.start(), range.end()].map(|&count| count.min(1 << 16)));
        serde_json::json!([level, symmetry, minimal, finish, clues, givens, pattern, requires]).to_string()
    }
}

/// The date in UTC as a number, such as 20260131, so that everyone has the same puzzle on the same day.
pub fn daily_seed(now: SystemTime) -> u64 {
    let mut days = now.duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs() / 86_400);
    let (mut year, mut month): (u64, u64) = (1970, 1);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return year * 10_000 + month * 100 + days + 1;
        }
        days -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}
