//! What a long search shows on standard error: a progress bar while it runs, and its counters after.

use std::io::{self, IsTerminal};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::batch::{Answer, Job};
use super::common::{Format, Work};
use super::interrupt;
use crate::budget::Stopped;
use crate::search::classic::SimdLevel;
use crate::search::{EngineKind, SearchOptions, Solver, Statistics};
use crate::words::counted;

/// A search that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const STEPS: u64 = 1000;

/// Which engine to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineChoice {
    /// The quickest that fits the rules
    #[default]
    Auto,
    /// The general engine, even for plain 9×9 Sudoku
    General,
}

/// One puzzle's search. Its bar goes when it does.
pub struct Search {
    pub solver: Solver,
    pub options: SearchOptions,
    began: Instant,
}

impl Search {
    pub fn new(job: &Job<'_>, engine: EngineChoice) -> Self {
        let began = Instant::now();
        let solver = match engine {
            EngineChoice::Auto => Solver::new(job.puzzle.variant()),
            EngineChoice::General => Solver::general(job.puzzle.variant()),
        };
        let (alone, bar) = (job.alone, OnceLock::new());
        let watch = move |statistics: &Statistics| {
            // Only in a long search, so that Ctrl-C ends a wait for input at once. If it cannot be caught, it ends this too.
            static CAUGHT: Once = Once::new();
            if began.elapsed() > PATIENCE / 10 {
                CAUGHT.call_once(|| drop(interrupt::catch()));
            }
            if alone
                && began.elapsed() > PATIENCE
                && let Some(bar) = bar.get_or_init(new_bar)
            {
                bar.set_position((statistics.done * STEPS as f64) as u64);
                bar.set_message(how_far(statistics, began.elapsed()));
            }
        };
        let options = SearchOptions::default().with_budget(job.budget.clone()).with_threads(job.threads);
        Self { solver, options: options.with_progress(watch), began }
    }

    /// The line that `--stats` asks for.
    pub fn statistics(&self, work: &Work) -> Option<String> {
        let Statistics { engine, guesses, conflicts, .. } = self.solver.statistics();
        work.stats.then(|| {
            let milliseconds = self.began.elapsed().as_secs_f64() * 1e3;
            let simd = if engine == EngineKind::Classic {
                format!(" simd={}", SimdLevel::current().name())
            } else {
                String::new()
            };
            format!("engine={engine}{simd} milliseconds={milliseconds:.3} guesses={guesses} conflicts={conflicts}")
        })
    }

    /// Says how far it had got.
    pub fn stopped(&self, stopped: Stopped, format: Format) -> Answer {
        let note = format!("{stopped}: {}", how_far(&self.solver.statistics(), self.began.elapsed()));
        Answer::stopped(stopped, note, format)
    }
}

fn new_bar() -> Option<ProgressBar> {
    let style = ProgressStyle::with_template("[{bar:20}] {wide_msg}").ok()?.progress_chars("=> ");
    io::stderr().is_terminal().then(|| ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear))
}

fn how_far(statistics: &Statistics, elapsed: Duration) -> String {
    const CENTURY: f64 = 3.2e9;
    let found = format!("{} so far", counted(statistics.solutions, "solution"));
    match statistics.engine {
        // The tree's progress says nothing of when learning will end it.
        EngineKind::Learning if statistics.done < 0.01 => format!("{found}, after {} conflicts", statistics.conflicts),
        _ if statistics.done <= 0.0 => found,
        _ => {
            let left = elapsed.as_secs_f64() * (1.0 - statistics.done).max(0.0) / statistics.done;
            let left = if left < CENTURY {
                format!("about {}", HumanDuration(Duration::from_secs_f64(left)))
            } else {
                "over a century".to_owned()
            };
            format!("{found}, {:.1}% searched, {left} left", 100.0 * statistics.done)
        }
    }
}
