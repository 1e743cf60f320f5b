//! Many puzzles at once, straight from text to text.

use std::ops::{ControlFlow, Range};

use super::grids::Grids;
use super::lanes::Jobs;
use super::solver::break_if;
use super::{ALL, ClassicSolver, Counters, Masks, SQUARES};
use crate::layout::Symbols;

/// A puzzle that needs more guesses than this, about a millisecond's worth, is left for a call with a budget.
const MAX_GUESSES: u32 = 4096;

/// The mask of a byte that is neither a symbol nor a blank.
const FOREIGN: u16 = 1 << 15;

/// Nine symbols that are each written as one byte.
pub struct Alphabet {
    masks: [u16; 256],
    /// The byte for each mask of one symbol.
    bytes: [u8; ALL as usize + 1],
}

impl Alphabet {
    /// `None` if a symbol is longer than a byte. A symbol that is among the `blanks` is read as the symbol.
    pub fn new(symbols: &Symbols, blanks: &[u8]) -> Option<Self> {
        let mut alphabet = Self { masks: [FOREIGN; 256], bytes: [0; ALL as usize + 1] };
        for &blank in blanks {
            alphabet.masks[usize::from(blank)] = ALL;
        }
        for symbol in symbols.iter() {
            let &[byte] = symbols.name(symbol).as_bytes() else { return None };
            *alphabet.bytes.get_mut(1 << symbol.index())? = byte;
            alphabet.masks[usize::from(byte)] = 1 << symbol.index();
        }
        Some(alphabet)
    }
}

/// A line of text, and what was found about it.
pub struct Line {
    /// Where it is in the text, without its line ending.
    pub range: Range<usize>,
    /// Its solutions up to the limit. `None` if it is not just 81 symbols and blanks, or took too long.
    pub count: Option<u32>,
    /// The first solution found.
    pub solution: [u8; SQUARES],
    guesses: u32,
}

impl ClassicSolver {
    /// Counts the solutions, up to `limit`, of the puzzle on each line of `text`, and refills `lines` with them.
    pub fn solve_lines(&mut self, text: &[u8], alphabet: &Alphabet, limit: u32, lines: &mut Vec<Line>) {
        lines.clear();
        self.lanes.run(&mut Reading { text, offset: 0, alphabet, allowed: &self.allowed, limit, lines });
        self.counters = Counters {
            guesses: lines.iter().map(|line| u64::from(line.guesses)).sum(),
            solutions: lines.iter().filter_map(|line| line.count).map(u64::from).sum(),
        };
    }
}

/// A job for each plain line, numbered as the lines are.
struct Reading<'a> {
    text: &'a [u8],
    offset: usize,
    alphabet: &'a Alphabet,
    allowed: &'a Masks,
    limit: u32,
    lines: &'a mut Vec<Line>,
}

impl Reading<'_> {
    /// Puts the next line in the lane if it is a plain puzzle, and returns the length of its line ending.
    #[inline]
    fn load(&self, grids: &mut Grids, lane: usize) -> Option<usize> {
        let (bytes, rest) = self.text[self.offset..].split_first_chunk::<SQUARES>()?;
        let ending = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => return None,
        };
        let mut all = 0;
        let masks = bytes.iter().map(|&byte| self.alphabet.masks[usize::from(byte)]).inspect(|mask| all |= mask);
        grids.set_lane(lane, masks.zip(self.allowed).map(|(mask, allowed)| mask & allowed));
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
            for (byte, mask) in line.solution.iter_mut().zip(grids.lane(lane)) {
                *byte = self.alphabet.bytes[usize::from(mask & ALL)];
            }
        }
        *count = self.limit.min(*count + 1);
        break_if(*count == self.limit)
    }

    #[inline]
    fn guessing(&mut self, job: usize) -> ControlFlow<()> {
        let line = &mut self.lines[job];
        if line.guesses == MAX_GUESSES {
            line.count = None;
            return ControlFlow::Break(());
        }
        line.guesses += 1;
        ControlFlow::Continue(())
    }
}
