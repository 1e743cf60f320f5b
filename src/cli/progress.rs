//! What a long search shows on standard error: a progress bar while it runs, and its counters after.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::answer::{Answer, Job};
use super::common::{Format, Work};
use super::interrupt;
use crate::budget::Stopped;
use crate::search::SimdLevel;
use crate::search::{EngineKind, SearchOptions, Statistics};
use crate::words::counted;

/// A search that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);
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

/// Watches one puzzle's search. Its bar is cleared when its options are dropped.
pub struct Progress {
    pub options: SearchOptions,
    began: Instant,
    /// The final counters, and the time that they took. None until a search has ended.
    ended: Arc<Mutex<Option<(Statistics, Duration)>>>,
}

impl Progress {
    pub fn new(job: &Job<'_>, engine: EngineChoice) -> Self {
        let (began, alone, shown) = (Instant::now(), job.alone, OnceLock::new());
        let ended = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&ended);
        let keep = move |statistics: &Statistics| {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some((*statistics, began.elapsed()));
        };
        let watch = move |statistics: &Statistics| {
            let elapsed = began.elapsed();
            // Ctrl-C is caught only once a search is long enough to be worth a report. Until then it ends the program.
            static CAUGHT: Once = Once::new();
            if elapsed > BAR_DELAY / 10 {
                CAUGHT.call_once(|| drop(interrupt::catch()));
            }
            if alone
                && elapsed > BAR_DELAY
                && let Some(bar) = shown.get_or_init(|| bar(STEPS, "{wide_msg}"))
            {
                bar.set_position((statistics.done * STEPS as f64) as u64);
                bar.set_message(how_far(statistics, elapsed));
            }
        };
        let options = SearchOptions::default().with_budget(job.budget.clone()).with_threads(job.threads);
        let options = if engine == EngineChoice::General { options.without_fast_path() } else { options };
        Self { options: options.with_progress(watch).with_final_statistics(keep), began, ended }
    }

    fn ended(&self) -> MutexGuard<'_, Option<(Statistics, Duration)>> {
        self.ended.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts the time since the search ended as part of it.
    pub fn include_time_since(&self) {
        self.ended().iter_mut().for_each(|(_, elapsed)| *elapsed = self.began.elapsed());
    }

    /// The line that `--stats` asks for.
    pub fn statistics(&self, work: &Work) -> Option<String> {
        self.ended().filter(|_| work.stats).map(|(Statistics { engine, guesses, conflicts, .. }, elapsed)| {
            let milliseconds = elapsed.as_secs_f64() * 1e3;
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
        let (statistics, elapsed) = self.ended().unwrap_or_default();
        let note = format!("{stopped}: {}", how_far(&statistics, elapsed));
        Answer::stopped(stopped, note, format)
    }
}

/// Adds what `--stats` says of one puzzle that logic has worked on.
pub fn timed(work: &Work, answer: impl FnOnce() -> Result<Answer, Stopped>) -> Result<Answer, Stopped> {
    let began = work.stats.then(Instant::now);
    let mut answer = answer()?;
    let line = |began: Instant| format!("engine=logic milliseconds={:.3}", began.elapsed().as_secs_f64() * 1e3);
    answer.notes.extend(began.map(line));
    Ok(answer)
}

/// A bar of so many steps, followed by `label`, which is a template. There is none unless standard error is a terminal.
pub fn bar(steps: u64, label: &str) -> Option<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("[{{bar:20}}] {label}")).ok()?.progress_chars("=> ");
    io::stderr().is_terminal().then(|| ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear))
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
