//! What all commands share: flags, exit statuses, colour and standard error.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;

use super::interrupt;
use crate::budget::{Budget, Stopped};
use crate::error::Error;
use crate::puzzle::Loader;
use crate::render::text::TextOptions;
use crate::storage::Folders;

/// How a run ends. The greatest of a batch's statuses is the run's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Success,
    /// No solution, several, or a request that cannot be met.
    Negative,
    OutOfTime,
    Invalid,
    Interrupted,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Success => 0,
            Status::Negative => 1,
            Status::Invalid => 2,
            Status::OutOfTime => 3,
            Status::Interrupted => interrupt::EXIT_STATUS,
        })
    }
}

impl From<Stopped> for Status {
    fn from(stopped: Stopped) -> Self {
        if stopped == Stopped::Cancelled { Self::Interrupted } else { Self::OutOfTime }
    }
}

/// What ends a command early.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] Error),
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Failure {
    /// Tells the user, unless the reader of our output has simply gone.
    pub fn report(self) -> Status {
        let (error, status) = match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return Status::Success,
            Self::Output(error) => (Error::cannot("write", "the output", &error), Status::Invalid),
            Self::Input(error) => (error, Status::Invalid),
            Self::Stopped(stopped) => (Error::new(stopped.to_string()), stopped.into()),
        };
        note(&diagnostic(&error));
        status
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Text for people to read
    #[default]
    Text,
    /// One line for each puzzle
    Line,
    /// One JSON object on each line
    Json,
}

// Flags for commands that report on each puzzle of a batch.
#[derive(Clone, Debug, clap::Args)]
pub struct Reporting {
    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub work: Work,
}

// Flags for commands that may work long.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Work {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Report time and search counters on standard error
    #[arg(long)]
    pub stats: bool,
}

impl Work {
    pub fn threads(&self) -> usize {
        const MAX_THREADS: usize = 1024;
        static CORES: LazyLock<Option<NonZeroUsize>> = LazyLock::new(|| std::thread::available_parallelism().ok());
        self.threads.or_else(|| *CORES).map_or(1, NonZeroUsize::get).min(MAX_THREADS)
    }

    /// The budget for one puzzle, starting now.
    pub fn budget(&self) -> Budget {
        let budget = Budget::unlimited().with_cancel_flag(interrupt::flag());
        match self.timeout {
            Some(time) => budget.with_timeout(time),
            None => budget,
        }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "it must be a number of seconds, such as 2.5".to_owned())
}

/// The folder of the user's own variants.
pub fn variants_folder() -> Option<PathBuf> {
    Some(Folders::usual()?.variants())
}

/// A loader that knows the user's variants.
pub fn loader() -> Loader {
    variants_folder().into_iter().fold(Loader::new(), Loader::with_folder)
}

/// Whether to write colour to this stream.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// How to draw a board on standard output.
pub fn board_options(coordinates: bool) -> TextOptions {
    TextOptions { ascii: false, coordinates, colour: wants_colour(&io::stdout()) }
}

/// An error as standard error shows it.
pub fn diagnostic(error: &Error) -> String {
    error.render(wants_colour(&io::stderr()))
}

/// Writes a line to standard error. If that is closed there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}
