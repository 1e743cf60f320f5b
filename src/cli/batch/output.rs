//! Finished answers, and their way to standard output and standard error.

use std::io::{self, BufWriter, Stdout, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use crate::cli::answer::Answer;
use crate::cli::common::{self, Failure, Format, Status};
use crate::search::SimdLevel;

/// The answers of one task.
#[derive(Default)]
pub struct Answers {
    parts: Vec<Part>,
    status: Status,
    pub totals: Totals,
}

enum Part {
    One(Answer),
    /// The answers to many puzzles, a line each.
    Lines(Vec<u8>),
}

impl Answers {
    pub fn push(&mut self, answer: Answer) {
        self.status = self.status.max(answer.status);
        self.totals.other_puzzles += 1;
        self.parts.push(Part::One(answer));
    }

    pub fn push_lines(&mut self, text: Vec<u8>, status: Status) {
        self.status = self.status.max(status);
        self.parts.push(Part::Lines(text));
    }

    pub fn is_interrupted(&self) -> bool {
        self.status == Status::Interrupted
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let held = |part: &Part| match part {
            Part::One(answer) => answer.output.capacity() + answer.notes.iter().map(String::capacity).sum::<usize>(),
            Part::Lines(text) => text.capacity(),
        };
        size_of::<Self>() + self.parts.capacity() * size_of::<Part>() + self.parts.iter().map(held).sum::<usize>()
    }
}

/// What `--stats` says of a whole run. Puzzles that take no shortcut also report one by one.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub shortcut_puzzles: u64,
    pub shortcut_guesses: u64,
    other_puzzles: u64,
}

impl Totals {
    pub fn lines(self, elapsed: Duration) -> Vec<String> {
        let Self { shortcut_puzzles, shortcut_guesses, other_puzzles } = self;
        let (puzzles, level) = (shortcut_puzzles + other_puzzles, SimdLevel::current().name());
        let classic = format!("engine=classic simd={level} puzzles={shortcut_puzzles} guesses={shortcut_guesses}");
        let all = format!("total: puzzles={puzzles} milliseconds={:.3}", elapsed.as_secs_f64() * 1e3);
        (shortcut_puzzles > 0).then_some(classic).into_iter().chain((puzzles > 1).then_some(all)).collect()
    }
}

pub struct Output {
    stdout: BufWriter<Stdout>,
    format: Format,
    /// Whether the latest answer had several lines, if there was one.
    was_multiline: Option<bool>,
    status: Status,
    failure: Option<io::Error>,
    pub totals: Totals,
}

impl Output {
    pub fn new(format: Format) -> Self {
        let stdout = BufWriter::new(io::stdout());
        Self { stdout, format, was_multiline: None, status: Status::Success, failure: None, totals: Totals::default() }
    }

    pub fn finish(self) -> Result<Status, Failure> {
        self.failure.map_or(Ok(self.status), |error| Err(error.into()))
    }

    fn write_answer(&mut self, answer: &Answer) -> io::Result<()> {
        if !answer.output.is_empty() {
            let is_multiline = self.format == Format::Text && answer.output.contains('\n');
            let needs_gap =
                self.was_multiline.replace(is_multiline).is_some_and(|was_multiline| was_multiline || is_multiline);
            writeln!(self.stdout, "{}{}", if needs_gap { "\n" } else { "" }, answer.output)?;
        }
        if !answer.notes.is_empty() {
            // So that in a terminal each note stands under its answer.
            self.stdout.flush()?;
            common::note(&answer.notes.join("\n"));
        }
        Ok(())
    }

    pub fn write(&mut self, answers: Answers) -> ControlFlow<()> {
        let written = answers.parts.iter().try_for_each(|part| match part {
            Part::One(answer) => self.write_answer(answer),
            Part::Lines(text) => self.stdout.write_all(text),
        });
        self.failure = written.and_then(|()| self.stdout.flush()).err();
        self.status = self.status.max(answers.status);
        self.totals.shortcut_puzzles += answers.totals.shortcut_puzzles;
        self.totals.shortcut_guesses += answers.totals.shortcut_guesses;
        self.totals.other_puzzles += answers.totals.other_puzzles;
        if self.failure.is_some() || answers.is_interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
