//! Knuth's estimate of a count: a random path down the tree stands for as many solutions as the product of its
//! choices, or for none if it fails, and the mean over many paths is the count.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::engine::Engine;
use super::lanes::{self, Weight};
use super::options::{EngineKind, SearchOptions, UNIT};
use super::shard::smallest_domain;
use super::simd::LANES;
use super::supervisor::checkpoint;
use super::worker::LONGEST_SLICE;
use crate::budget::Stopped;
use crate::symbols::SymbolSet;
use crate::tables::Tables;

/// The paths are taken in this many streams, each with its own seed, so that threads do not change the figure.
const STREAMS: u64 = 64;
/// Fewer solutions than this say too little about the error to stop for.
const MIN_HITS: u64 = 1000;

/// An estimate of the number of solutions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The count's logarithm to base 10, since a count can pass any float. Minus infinity for an exact count of 0.
    pub log10: f64,
    /// The standard error, as a part of the count.
    pub error: f64,
    /// How many random paths were taken.
    pub samples: u64,
    /// How many of them ended in a solution.
    pub hits: u64,
}

/// Sums over paths, in units of ten to the power of `scale`.
#[derive(Clone, Copy, Default)]
struct Moments {
    samples: u64,
    hits: u64,
    scale: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Moments {
    fn add(&mut self, other: Self) {
        let scale = self.scale.max(other.scale);
        let (ours, theirs) = (10f64.powf(self.scale - scale), 10f64.powf(other.scale - scale));
        *self = Self {
            samples: self.samples + other.samples,
            hits: self.hits + other.hits,
            scale,
            sum: self.sum * ours + other.sum * theirs,
            sum_of_squares: self.sum_of_squares * ours * ours + other.sum_of_squares * theirs * theirs,
        };
    }

    fn estimate(&self) -> Estimate {
        let samples = self.samples as f64;
        let variance = self.sum_of_squares / (self.sum * self.sum) - 1.0 / samples;
        let error = if self.hits == 0 { f64::INFINITY } else { variance.max(0.0).sqrt() };
        Estimate { log10: (self.sum / samples).log10() + self.scale, error, samples: self.samples, hits: self.hits }
    }
}

impl Engine {
    /// Samples until the standard error is within `error`, or until it is stopped, which is a failure only if no path
    /// was finished.
    pub fn estimate(&mut self, error: f64, options: &SearchOptions) -> Result<Estimate, Stopped> {
        let (tables, root, statistics) = (self.compiled.with_derived(), &self.root, &mut self.statistics);
        statistics.engine = EngineKind::Derived;
        let mut moments = Moments::default();
        let threads = (options.threads as u64).clamp(1, STREAMS);
        for round in 0.. {
            let streams = |thread: u64| -> Vec<(u64, Moments, u64)> {
                let mut explorer = lanes::explorer(tables);
                let sample = |stream| {
                    let (moments, work) = descend(explorer.as_mut(), tables, root, round * STREAMS + stream, options);
                    (stream, moments, work)
                };
                (thread..STREAMS).step_by(threads as usize).map(sample).collect()
            };
            let mut results: Vec<_> = std::thread::scope(|scope| {
                let spawn = |thread| (thread, std::thread::Builder::new().spawn_scoped(scope, move || streams(thread)));
                let handles: Vec<_> = (1..threads).map(spawn).collect();
                // Where a thread cannot be started, as in a browser, this one takes its streams.
                let theirs = handles.into_iter().flat_map(|(thread, handle)| match handle {
                    Ok(handle) => handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                    Err(_) => streams(thread),
                });
                streams(0).into_iter().chain(theirs).collect()
            });
            results.sort_unstable_by_key(|result| result.0);
            for (_, more, work) in results {
                moments.add(more);
                statistics.work += work;
            }
            let estimate = moments.estimate();
            statistics.done = (error / estimate.error).powi(2).min(moments.hits as f64 / MIN_HITS as f64).min(1.0);
            if moments.hits >= MIN_HITS && estimate.error <= error {
                break;
            }
            match checkpoint(statistics, options) {
                Err(stopped) if moments.samples == 0 => return Err(stopped),
                Err(_) => break,
                Ok(()) => {}
            }
        }
        Ok(moments.estimate())
    }
}

/// Takes a path in each lane, and also returns the work. Paths cut short would skew the mean, so then all are dropped.
fn descend(
    explorer: &mut dyn lanes::Explorer,
    tables: &Tables,
    root: &[SymbolSet],
    seed: u64,
    options: &SearchOptions,
) -> (Moments, u64) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut moments, mut work) = (Moments { samples: LANES as u64, ..Moments::default() }, 0);
    let mut boards = vec![root.to_vec(); LANES];
    let mut scales = vec![0.0; LANES];
    while !boards.is_empty() {
        if options.budget.check().is_err() {
            return (Moments::default(), work);
        }
        let survivors = explorer.propagate(tables, &mut boards);
        work += 4 * tables.cost;
        for lane in (0..boards.len()).rev() {
            let survives = survivors >> lane & 1 == 1;
            let answer = &boards[lane][..tables.domains().answer_count()];
            if let Some(variable) = smallest_domain(answer).filter(|_| survives) {
                let choices = boards[lane][variable];
                scales[lane] += (choices.len() as f64).log10();
                boards[lane][variable] =
                    choices.iter().skip(random.random_range(0..choices.len() as u32) as usize).take(1).collect();
                continue;
            }
            let (board, scale) = (boards.swap_remove(lane), scales.swap_remove(lane));
            let mut is_solution = survives && smallest_domain(&board).is_none();
            if survives && !is_solution {
                // Only helpers are undecided, and one way to fill them is enough.
                explorer.push(&board, Weight::WHOLE);
                while !explorer.is_finished() {
                    if options.budget.check().is_err() || options.work_limit.is_some_and(|limit| work / UNIT >= limit) {
                        return (Moments::default(), work);
                    }
                    let tally = explorer.explore(tables, LONGEST_SLICE, 0, &mut Vec::new());
                    (is_solution, work) = (tally.solutions > 0, work + tally.work);
                }
            }
            if is_solution {
                moments.add(Moments { samples: 0, hits: 1, scale, sum: 1.0, sum_of_squares: 1.0 });
            }
        }
    }
    (moments, work)
}
