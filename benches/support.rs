//! What the benchmark's parts share: arguments, peers and timing.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_anydoku");

#[derive(clap::Parser)]
pub struct Bench {
    /// The parts to run [default: all]
    pub parts: Vec<String>,
    /// A folder of puzzles with known answers; measurements that need it are skipped without it
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// A peer to time in the same run, as NAME=COMMAND
    #[arg(long)]
    peer: Vec<String>,
    /// Only the measurements whose names hold this text
    #[arg(long, default_value = "")]
    only: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Bench {
    /// A file or folder of the corpus, if there is one.
    pub fn corpus(&self, name: &str) -> Option<PathBuf> {
        Some(self.corpus.as_ref()?.join(name))
    }

    /// A peer's command, split at spaces, if it was given.
    pub fn peer(&self, name: &str) -> Option<Command> {
        let mut words =
            self.peer.iter().find_map(|peer| peer.strip_prefix(name)?.strip_prefix('='))?.split_whitespace();
        let mut command = Command::new(words.next()?);
        command.args(words);
        Some(command)
    }

    pub fn wants(&self, measurement: &str) -> bool {
        measurement.contains(&self.only)
    }
}

pub fn anydoku(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments);
    command
}

pub fn unstarted(command: &Command, error: &std::io::Error) -> String {
    format!("cannot run {}: {error}", command.get_program().display())
}

/// The seconds that a whole process takes, and what it prints.
pub fn time(command: &mut Command) -> Outcome<(f64, String)> {
    let start = Instant::now();
    let done = command.stderr(Stdio::null()).output().map_err(|error| unstarted(command, &error))?;
    Ok((start.elapsed().as_secs_f64(), String::from_utf8(done.stdout)?))
}

/// The least of three timings of each of two things, taken in turns so that a busy spell slows both.
pub fn race(mut one: impl FnMut() -> Outcome<f64>, mut other: impl FnMut() -> Outcome<f64>) -> Outcome<[f64; 2]> {
    (0..3).try_fold([f64::INFINITY; 2], |least, _| Ok([least[0].min(one()?), least[1].min(other()?)]))
}

/// The value that this share of the values do not pass.
pub fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * share).ceil() as usize).clamp(1, sorted.len()) - 1]
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The most memory that a running process has held, where the system reports that.
pub fn peak_megabytes(child: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kilobytes: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())?;
    Some(kilobytes / 1024.0)
}
