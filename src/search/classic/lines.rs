//! Many puzzles at once, straight from text to text.

use std::ops::{ControlFlow, Range};

use super::grids::Grids;
use super::lanes::Jobs;
use super::solver::{Meter, break_if};
use super::{ALL, ClassicSolver, Masks, SQUARES};
use crate::budget::Budget;

/// A puzzle that needs more guesses than this, about a millisecond's worth, is left for a call with a budget.
const MAX_GUESSES: u32 = 4096;

/// The mask of a byte that is neither a symbol nor a blank.
const FOREIGN: u16 = 1 << 15;

/// The candidates that each byte stands for.
const MASKS: [u16; 256] = {
    let mut masks = [FOREIGN; 256];
    (masks[b'.' as usize], masks[b'0' as usize]) = (ALL, ALL);
    let mut index = 0;
    while index < 9 {
        masks[b'1' as usize + index] = 1 << index;
        index += 1;
    }
    masks
};

/// The digit for each mask of one symbol.
const DIGITS: [u8; ALL as usize + 1] = {
    let mut digits = [0; ALL as usize + 1];
    let mut index = 0;
    while index < 9 {
        digits[1 << index] = b'1' + index as u8;
        index += 1;
    }
    digits
};

/// A line of text, and what was found about it.
pub struct Line {
    /// Where it is in the text, without its line ending.
    pub range: Range<usize>,
    /// Its solutions up to the limit. `None` if it is not just 81 digits and dots, or was not finished.
    pub count: Option<u32>,
    /// The first solution found.
    pub solution: [u8; SQUARES],
    guesses: u32,
}

impl ClassicSolver {
    /// Counts the solutions, up to `limit`, of the puzzle on each line of `text`, and refills `lines` with them.
    /// The digits `1` to `9` stand for the symbols in order, and `.` and `0` for blanks.
    pub fn solve_lines(&mut self, text: &[u8], limit: u32, budget: &Budget, lines: &mut Vec<Line>) {
        lines.clear();
        let meter = Meter::new(budget.into());
        let mut reading = Reading { text, offset: 0, allowed: &self.allowed, limit, lines, meter };
        self.lanes.run(&mut reading);
        self.counters = reading.meter.counters;
    }
}

/// A job for each plain line, numbered as the lines are.
struct Reading<'a> {
    text: &'a [u8],
    offset: usize,
    allowed: &'a Masks,
    limit: u32,
    lines: &'a mut Vec<Line>,
    meter: Meter<'a>,
}

impl Reading<'_> {
    /// Puts the next line in the lane if it is a plain puzzle, and returns the length of its line ending.
    #[inline]
    fn load(&self, grids: &mut Grids, lane: usize) -> Option<usize> {
        self.meter.status.ok()?;
        let (bytes, rest) = self.text[self.offset..].split_first_chunk::<SQUARES>()?;
        let ending = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => return None,
        };
        let (allowed, mut all) = (self.allowed, 0);
        grids.write_lane(lane, |square| {
            let mask = MASKS[usize::from(bytes[square])];
            all |= mask;
            mask & allowed[square]
        });
        (all & FOREIGN == 0).then_some(ending)
    }

    fn add_line(&mut self, length: usize, ending: usize, count: Option<u32>) {
        self.lines.push(Line { range: self.offset..self.offset + length, count, solution: [0; SQUARES], guesses: 0 });
        self.offset += length + ending;
    }
}

impl Jobs for Reading<'_> {
    #[inline]
    fn start(&mut self, grids: &mut Grids, lane: usize) -> Option<usize> {
        while self.offset < self.text.len() {
            if let Some(ending) = self.load(grids, lane) {
                self.add_line(SQUARES, ending, Some(0));
                return Some(self.lines.len() - 1);
            }
            let line = self.text[self.offset..].split(|&byte| byte == b'\n').next().unwrap_or_default();
            let length = line.strip_suffix(b"\r").unwrap_or(line).len();
            self.add_line(length, line.len() - length + 1, None);
        }
        None
    }

    #[inline]
    fn solved(&mut self, job: usize, grids: &Grids, lane: usize) -> ControlFlow<()> {
        let line = &mut self.lines[job];
        let count = line.count.get_or_insert(0);
        if *count == 0 {
            grids.read_lane(lane, |square, mask| line.solution[square] = DIGITS[usize::from(mask & ALL)]);
        }
        *count = self.limit.min(*count + 1);
        break_if(*count == self.limit)
    }

    #[inline]
    fn guessing(&mut self, job: usize) -> ControlFlow<()> {
        let line = &mut self.lines[job];
        if line.guesses == MAX_GUESSES || self.meter.guess().is_break() {
            line.count = None;
            return ControlFlow::Break(());
        }
        line.guesses += 1;
        ControlFlow::Continue(())
    }
}
