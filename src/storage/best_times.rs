//! Best times. Each win appends a line of JSON, so that two games at once lose nothing.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::logic::Level;
use crate::words::printable_line;

const VERSION: u32 = 1;
const MAX_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestTime {
    pub variant: String,
    /// None for a puzzle that could not be rated.
    pub level: Option<Level>,
    pub time: Duration,
    pub hints: u64,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    variant: String,
    level: Option<Level>,
    milliseconds: u64,
    hints: u64,
}

impl BestTime {
    /// A time without hints beats any time with them.
    pub fn beats(&self, other: &Self) -> bool {
        (self.hints > 0, self.time) < (other.hints > 0, other.time)
    }
}

/// The best for each variant and level, in that order. A line that cannot be read is passed over.
pub fn read(path: &Path) -> Vec<BestTime> {
    let bytes = super::read(path, MAX_BYTES).unwrap_or_default();
    let lines = bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok());
    let mut best = BTreeMap::new();
    for Line { variant, level, milliseconds, hints, .. } in lines.filter(|line| line.format == VERSION) {
        let win =
            BestTime { variant: printable_line(&variant), level, time: Duration::from_millis(milliseconds), hints };
        let known = best.entry((variant, level)).or_insert_with(|| win.clone());
        if win.beats(known) {
            *known = win;
        }
    }
    best.into_values().collect()
}

pub fn add(path: &Path, win: &BestTime) -> io::Result<()> {
    let milliseconds = u64::try_from(win.time.as_millis()).unwrap_or(u64::MAX);
    let line = Line { format: VERSION, variant: win.variant.clone(), level: win.level, milliseconds, hints: win.hints };
    let is_torn = super::read(path, MAX_BYTES).is_ok_and(|bytes| bytes.last().is_some_and(|&last| last != b'\n'));
    let text = format!("{}{}\n", if is_torn { "\n" } else { "" }, serde_json::to_string(&line)?);
    super::make_folder_for(path)?;
    File::options().append(true).create(true).open(path)?.write_all(text.as_bytes())
}
