//! Answers plain classic lines from text to text, with no allocation for each puzzle.

use std::io::Write;

use super::output::Answers;
use super::tasks::Chunk;
use crate::cli::answer::Answer;
use crate::cli::common::{Status, Work};
use crate::error::Error;
use crate::formats::Found;
use crate::puzzle::Variant;
use crate::search::Solver;
use crate::search::classic::Line;

/// A question that can be answered for plain classic lines without making a puzzle of each.
#[derive(Clone, Copy)]
pub enum Shortcut {
    Solve,
    First,
    Check,
    Count { limit: Option<u64> },
}

impl Shortcut {
    /// How many solutions settle the question. The fast path gives up long before it could reach `u32::MAX`.
    fn limit(self) -> u32 {
        match self {
            Self::First => 1,
            Self::Solve | Self::Check => 2,
            Self::Count { limit } => limit.and_then(|limit| limit.try_into().ok()).unwrap_or(u32::MAX),
        }
    }

    /// Writes the line for a puzzle that has `count` solutions, from 1 up.
    fn write(self, count: u32, solution: &[u8], text: &mut Vec<u8>) -> Status {
        match self {
            Self::Solve | Self::First => {
                text.extend_from_slice(solution);
                text.extend_from_slice(if count == 1 { b"\n" } else { b" multiple\n" });
            }
            Self::Check => text.extend_from_slice(if count == 1 { b"unique\n" } else { b"multiple\n" }),
            Self::Count { .. } => {
                let more = if count == self.limit() { "+" } else { "" };
                writeln!(text, "{count}{more}").expect("a vector takes any write");
                return Status::Success;
            }
        }
        if count == 1 { Status::Success } else { Status::Negative }
    }
}

/// What one thread keeps from task to task.
#[derive(Default)]
pub struct ShortcutSolver {
    solver: Option<(Variant, Solver)>,
    lines: Vec<Line>,
}

impl ShortcutSolver {
    /// `None` unless the lines' rules fit the fast path. Lines that it does not settle go to `answer`,
    /// and so do those with no solution, which need a reason.
    pub fn run(
        &mut self,
        shortcut: Shortcut,
        chunk: &Chunk,
        answer: impl Fn(Result<Found, Error>) -> Answer,
    ) -> Option<Answers> {
        let variant = chunk.lines.variant()?;
        self.solver.take_if(|(known, _)| !known.is_same(&variant));
        let solver = self.solver.get_or_insert_with(|| (variant.clone(), Solver::new(&variant))).1.classic()?;
        // The fast path gives up on a slow line, so only Ctrl-C can stop it, and not `--timeout`.
        let budget = Work::default().budget();
        solver.solve_lines(
            chunk.text(),
            &|line| chunk.lines.plain_part(line),
            shortcut.limit(),
            &budget,
            &mut self.lines,
        );

        let mut answers = Answers::default();
        answers.totals.shortcut_guesses = solver.counters().guesses;
        let (mut text, mut status) = (Vec::with_capacity(chunk.text().len()), Status::Success);
        for (line, number) in self.lines.iter().zip(chunk.first_line..) {
            if let Some(count @ 1..) = line.count {
                status = status.max(shortcut.write(count, &line.solution, &mut text));
                answers.totals.shortcut_puzzles += 1;
            } else if let Some(found) = chunk.lines.parse(&chunk.text()[line.range.clone()], number) {
                answers.push_lines(text.clone(), status);
                text.clear();
                answers.push(answer(found));
                if answers.is_interrupted() {
                    break;
                }
            }
        }
        answers.push_lines(text, status);
        Some(answers)
    }
}
