//! What one thread does with a task.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::output::Answers;
use super::shortcut::{Shortcut, ShortcutSolver};
use super::tasks::{Chunk, Task};
use crate::budget::Stopped;
use crate::cli::answer::{Answer, Job};
use crate::cli::common::{Format, Reporting};
use crate::cli::pool::Ticket;
use crate::cli::table::Columns;
use crate::error::Error;
use crate::formats::Found;

/// Tasks are sized to take this long: enough to hide the locks, and little enough to share the work evenly.
const TASK_TIME: Duration = Duration::from_millis(4);

/// The most text in a task that takes no shortcut, since quick puzzles may be followed by slow ones.
const MAX_PLAIN_TASK_BYTES: usize = 4 << 10;
/// The most text in the tasks of all threads together, so that memory does not grow with their number.
const MAX_SHORTCUT_BYTES: usize = 1 << 20;

/// What the threads of a run share.
pub struct Batch<'a> {
    pub reporting: &'a Reporting,
    pub columns: Option<Columns>,
    pub threads: usize,
    pub shortcut: Option<Shortcut>,
    pub answer: &'a (dyn Fn(&Job<'_>) -> Result<Answer, Stopped> + Sync),
}

pub struct Worker<'a> {
    batch: &'a Batch<'a>,
    solver: ShortcutSolver,
    task_bytes: usize,
}

impl<'a> Worker<'a> {
    pub fn new(batch: &'a Batch<'a>) -> Self {
        Self { batch, solver: ShortcutSolver::default(), task_bytes: 1 }
    }

    /// How many bytes of puzzles it wants next.
    pub fn task_bytes(&self) -> usize {
        self.task_bytes
    }

    pub fn run(&mut self, task: Task, ticket: &Ticket) -> Answers {
        match task {
            Task::One(parse) => {
                let threads = if ticket.was_first_in_line { self.batch.threads } else { 1 };
                let mut answers = Answers::default();
                let found = parse();
                let id = found.as_ref().ok().and_then(|found| found.id.clone());
                answers.push(self.batch.row(self.batch.answer(found, threads, ticket.number == 0), || id));
                answers
            }
            Task::Many(chunk) => self.run_many(&chunk),
        }
    }

    fn run_many(&mut self, chunk: &Chunk) -> Answers {
        let (began, batch) = (Instant::now(), self.batch);
        let answer = |found| batch.answer(found, 1, false);
        let (answers, most) = match batch.shortcut.and_then(|shortcut| self.solver.run(shortcut, chunk, answer)) {
            Some(answers) => (answers, MAX_SHORTCUT_BYTES.div_ceil(batch.threads)),
            None => {
                let mut answers = Answers::default();
                for (line, found) in chunk.puzzles() {
                    answers.push(batch.row(answer(found), || chunk.lines.id(line)));
                    if answers.is_interrupted() {
                        break;
                    }
                }
                (answers, MAX_PLAIN_TASK_BYTES)
            }
        };
        let bytes = chunk.text().len();
        let fitting = bytes as f64 * TASK_TIME.div_duration_f64(began.elapsed());
        self.task_bytes = (fitting as usize).clamp(1, most.min(8 * self.task_bytes.max(bytes)));
        answers
    }
}

impl Batch<'_> {
    /// An answer in JSON gains the input's id, and becomes a row if there is a table.
    fn row(&self, mut answer: Answer, id: impl FnOnce() -> Option<Value>) -> Answer {
        if self.reporting.format != Format::Json || !answer.output.ends_with('}') {
            return answer;
        }
        if let Some(id) = id() {
            answer.output.insert_str(answer.output.len() - 1, &format!(r#","id":{id}"#));
        }
        if let Some(columns) = self.columns {
            answer.output = columns.row(&serde_json::from_str(&answer.output).expect("the answer is JSON"));
        }
        answer
    }

    fn answer(&self, found: Result<Found, Error>, threads: usize, alone: bool) -> Answer {
        let format = self.reporting.format;
        let found = match found {
            Ok(found) => found,
            Err(error) => return Answer::invalid(&error, format),
        };
        let job = Job { puzzle: &found.puzzle, budget: self.reporting.work.budget(), threads, alone };
        let answer =
            (self.answer)(&job).unwrap_or_else(|stopped| Answer::stopped(stopped, stopped.to_string(), format));
        let placed = answer.notes.iter().map(|note| format!("{}: {note}", found.location));
        Answer { notes: found.notes().chain(placed).collect(), ..answer }
    }
}
