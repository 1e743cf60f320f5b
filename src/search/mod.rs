//! Solving by search: one solution, a proof that it is the only one, counts, and true candidates.

mod candidates;
pub(crate) mod classic;
mod cnf;
mod compiled;
mod engine;
mod estimate;
mod lanes;
mod learning;
mod local;
mod options;
mod pool;
mod restarts;
mod shard;
mod simd;
mod supervisor;
mod team;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use cnf::dimacs;
pub use estimate::Estimate;
pub use options::{EngineKind, SearchOptions, Statistics};
pub use shard::Shard;
pub use simd::SimdLevel;

use crate::budget::Stopped;
use crate::graph::Graph;
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};
use classic::{ClassicSolver, Counters, GuessLimits};
use compiled::Compiled;
use engine::Engine;

/// The fast path never restarts, so after this many guesses the general engine takes over.
const MAX_CLASSIC_GUESSES: u64 = 200_000;
/// About how many of its guesses make a unit of work.
const CLASSIC_GUESSES_PER_UNIT: u64 = 4;

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It has none.
    NoSolution,
    /// It has this one alone.
    Unique(Vec<Symbol>),
    /// It has these two, and perhaps more.
    Multiple(Vec<Symbol>, Vec<Symbol>),
}

/// Searches one variant, from any number of starts. A *start* has the candidates of the squares, and may go on to
/// other variables. A solution has a symbol for each variable of the answer.
pub struct Solver {
    compiled: Arc<Compiled>,
    classic: Option<ClassicSolver>,
    /// Made on first use, since the fast path seldom needs it.
    engine: Option<Engine>,
    /// The counters of the latest search, if the fast path did it.
    classic_statistics: Option<Statistics>,
}

impl Solver {
    /// A solver for a variant. The tables are compiled once and shared, so a second solver is cheap.
    pub fn new(variant: &Variant) -> Self {
        Self::on(variant.compiled(|| Compiled::new(variant.graph())))
    }

    pub(crate) fn for_graph(graph: &Graph) -> Self {
        Self::on(Arc::new(Compiled::new(graph)))
    }

    /// A solver that never takes the fast path, to check and measure that path against.
    pub(crate) fn general(variant: &Variant) -> Self {
        let compiled = variant.compiled(|| Compiled::new(variant.graph()));
        Self { compiled, classic: None, engine: None, classic_statistics: None }
    }

    fn on(compiled: Arc<Compiled>) -> Self {
        let classic = compiled.classic.as_ref().map(ClassicSolver::new);
        Self { compiled, classic, engine: None, classic_statistics: None }
    }

    /// The fast path, if the graph has the shape for it.
    pub(crate) fn classic(&mut self) -> Option<&mut ClassicSolver> {
        self.classic.as_mut()
    }

    /// The fast path's answer, unless there is no such path or it runs out of work that the options would allow.
    fn try_classic<T>(
        &mut self,
        start: &[SymbolSet],
        options: &SearchOptions,
        most_guesses: u64,
        search: impl FnOnce(&mut ClassicSolver, GuessLimits<'_>) -> Result<T, Stopped>,
    ) -> Option<Result<T, Stopped>> {
        let classic =
            self.classic.as_mut().filter(|_| start.len() == self.compiled.graph.domains().variable_count())?;
        let allowed = options.work_limit.map_or(u64::MAX, |units| units.saturating_mul(CLASSIC_GUESSES_PER_UNIT));
        let result = search(classic, GuessLimits { budget: &options.budget, guesses: allowed.min(most_guesses) });
        self.classic_statistics = Some(classic_statistics(classic.counters(), 0.0));
        let gave_up =
            matches!(result, Err(Stopped::OutOfWork)) && allowed > classic.counters().guesses.max(MAX_CLASSIC_GUESSES);
        (!gave_up).then_some(result)
    }

    fn begin(&mut self, start: &[SymbolSet]) -> &mut Engine {
        self.classic_statistics = None;
        let engine = self.engine.get_or_insert_with(|| Engine::new(Arc::clone(&self.compiled)));
        engine.begin(start);
        engine
    }

    fn find(&mut self, start: &[SymbolSet], most: usize, options: &SearchOptions) -> Result<Vec<Vec<Symbol>>, Stopped> {
        let mut found: Vec<Vec<Symbol>> = Vec::new();
        let mut keep = |solution: &[Symbol]| {
            if found.iter().all(|known| known != solution) {
                found.push(solution.to_vec());
            }
            if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        self.try_classic(start, options, MAX_CLASSIC_GUESSES, |classic, limits| {
            classic.for_each(start, limits, &mut keep)
        })
        .unwrap_or_else(|| self.begin(start).seek(options, &mut keep).map(drop))?;
        Ok(found)
    }

    /// Finds a solution, and either a second or the proof that there is none.
    pub fn solve(&mut self, start: &[SymbolSet], options: &SearchOptions) -> Result<Outcome, Stopped> {
        let mut found = self.find(start, 2, options)?.into_iter();
        Ok(match (found.next(), found.next()) {
            (Some(one), Some(other)) => Outcome::Multiple(one, other),
            (Some(only), None) => Outcome::Unique(only),
            (None, _) => Outcome::NoSolution,
        })
    }

    /// Finds a solution, if there is one.
    pub fn first(&mut self, start: &[SymbolSet], options: &SearchOptions) -> Result<Option<Vec<Symbol>>, Stopped> {
        Ok(self.find(start, 1, options)?.pop())
    }

    /// Counts the solutions, and stops if it reaches the limit.
    pub fn count(
        &mut self,
        start: &[SymbolSet],
        limit: Option<u128>,
        options: &SearchOptions,
    ) -> Result<u128, Stopped> {
        let limit = limit.unwrap_or(u128::MAX);
        let (mut latest, all) = (0.0, SymbolSet::lowest_few(self.compiled.graph.domains().widest()));
        let mut watch = |counters: Counters, done| {
            latest = done;
            options.progress.iter().for_each(|watch| watch(&classic_statistics(counters, done)));
            let is_stuck = counters.guesses > MAX_CLASSIC_GUESSES && counters.solutions < counters.guesses / 1000;
            // The general engine is slower for each solution, but need not list every order of unused symbols.
            let is_wasteful = counters.guesses > MAX_CLASSIC_GUESSES && engine::interchangeable(all, start).len() > 2;
            if is_stuck || is_wasteful { Err(Stopped::OutOfWork) } else { Ok(()) }
        };
        let count = self.try_classic(start, options, u64::MAX, |classic, limits| {
            classic.count_with(start, limit.try_into().unwrap_or(u64::MAX), options.threads, limits, &mut watch)
        });
        self.classic_statistics.iter_mut().for_each(|statistics| statistics.done = latest);
        count.map_or_else(|| self.begin(start).count(limit, options), |count| count.map(u128::from))
    }

    /// Counts one part of the solutions. The parts add up to the whole when the same version counts them all.
    pub fn count_shard(
        &mut self,
        start: &[SymbolSet],
        shard: Shard,
        limit: Option<u128>,
        options: &SearchOptions,
    ) -> Result<u128, Stopped> {
        let engine = self.begin(start);
        let nodes = engine.shard_nodes(shard, options)?;
        engine.count_in(nodes, limit.unwrap_or(u128::MAX), options)
    }

    /// Estimates the number of solutions by sampling, until the standard error is within `error` (0.01 for 1%) or the
    /// options stop it. With few solutions or none it may never get there, so give it a budget.
    pub fn estimate(&mut self, start: &[SymbolSet], error: f64, options: &SearchOptions) -> Result<Estimate, Stopped> {
        self.begin(start).estimate(error, options)
    }

    /// Visits each solution once, in no set order, until `visit` breaks off.
    pub fn for_each(
        &mut self,
        start: &[SymbolSet],
        options: &SearchOptions,
        mut visit: impl FnMut(&[Symbol]) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.begin(start).for_each(options, &mut visit)
    }

    /// The true candidates: the symbols that each variable of the answer holds in some solution, if there is any.
    pub fn candidates(&mut self, start: &[SymbolSet], options: &SearchOptions) -> Result<Vec<SymbolSet>, Stopped> {
        self.try_classic(start, options, MAX_CLASSIC_GUESSES, |classic, limits| classic.candidates(start, limits))
            .unwrap_or_else(|| self.begin(start).true_candidates(options))
    }

    /// The counters of the latest search, whether it ended or was stopped.
    pub fn statistics(&self) -> Statistics {
        self.classic_statistics.or(self.engine.as_ref().map(|engine| engine.statistics)).unwrap_or_default()
    }
}

fn classic_statistics(counters: Counters, done: f64) -> Statistics {
    let (solutions, guesses) = (counters.solutions.into(), counters.guesses);
    Statistics { engine: EngineKind::Classic, solutions, guesses, done, ..Statistics::default() }
}
