//! Many puzzles at once, straight from text to text.

use std::io::BufRead;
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
    /// Its solutions up to the limit. `None` if it has no plain puzzle, or was not finished.
    pub count: Option<u32>,
    /// The first solution found.
    pub solution: [u8; SQUARES],
    guesses: u32,
}

/// Finds the puzzle in a line that holds more than that, if it is sure where it is.
type Extract<'a> = &'a dyn Fn(&[u8]) -> Option<&[u8]>;

impl ClassicSolver {
    /// Counts the solutions, up to `limit`, of the puzzle on each line of `text`, and refills `lines` with them.
    /// A plain puzzle is 81 bytes: `1` to `9` for the symbols in order, and `.` or `0` for a blank.
    pub fn solve_lines(
        &mut self,
        text: &[u8],
        extract: Extract<'_>,
        limit: u32,
        budget: &Budget,
        lines: &mut Vec<Line>,
    ) {
        lines.clear();
        let meter = Meter::new(budget.into());
        let mut jobs = LineJobs { text, offset: 0, extract, allowed: &self.allowed, limit, lines, meter };
        self.lanes.run(&mut jobs);
        self.counters = jobs.meter.counters;
    }
}

/// A job for each plain line, numbered as the lines are.
struct LineJobs<'a> {
    text: &'a [u8],
    offset: usize,
    extract: Extract<'a>,
    allowed: &'a Masks,
    limit: u32,
    lines: &'a mut Vec<Line>,
    meter: Meter<'a>,
}

impl LineJobs<'_> {
    /// Puts the bytes in the lane, and says whether they are a plain puzzle.
    fn load(&self, bytes: &[u8], grids: &mut Grids, lane: usize) -> bool {
        let (Ok(bytes), Ok(())) = (<&[u8; SQUARES]>::try_from(bytes), self.meter.status) else { return false };
        let (allowed, mut all) = (self.allowed, 0);
        grids.write_lane(lane, |square| {
            let mask = MASKS[usize::from(bytes[square])];
            all |= mask;
            mask & allowed[square]
        });
        all & FOREIGN == 0
    }

    /// Moves on to the next line, and says whether its puzzle is now in the lane.
    fn next_line(&mut self, grids: &mut Grids, lane: usize) -> bool {
        let rest = &self.text[self.offset..];
        // Most lines are a bare puzzle, so their end need not be searched for.
        let (length, with_ending, is_loaded) =
            if rest.get(SQUARES) == Some(&b'\n') && self.load(&rest[..SQUARES], grids, lane) {
                (SQUARES, SQUARES + 1, true)
            } else {
                let with_ending = { rest }.skip_until(b'\n').unwrap_or(rest.len());
                let line = &rest[..with_ending];
                let line = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
                let puzzle = if line.len() == SQUARES { Some(line) } else { (self.extract)(line) };
                (line.len(), with_ending, puzzle.is_some_and(|puzzle| self.load(puzzle, grids, lane)))
            };
        let range = self.offset..self.offset + length;
        self.lines.push(Line { range, count: is_loaded.then_some(0), solution: [0; SQUARES], guesses: 0 });
        self.offset += with_ending;
        is_loaded
    }
}

impl Jobs for LineJobs<'_> {
    #[inline]
    fn start(&mut self, grids: &mut Grids, lane: usize) -> Option<usize> {
        while self.offset < self.text.len() {
            if self.next_line(grids, lane) {
                return Some(self.lines.len() - 1);
            }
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
