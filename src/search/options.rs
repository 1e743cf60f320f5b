//! What a caller asks of a search, and the statistics that it reports.

use std::sync::Arc;

use crate::budget::Budget;

const MAX_THREADS: usize = 1024;

type Watcher = Arc<dyn Fn(&Statistics) + Send + Sync>;

/// How a search may run. The default is one thread, with no limit.
#[derive(Clone, Default, derive_more::Debug)]
pub struct SearchOptions {
    pub(crate) budget: Budget,
    pub(super) threads: usize,
    pub(crate) work_limit: Option<u64>,
    #[debug(skip)]
    pub(super) progress: Option<Watcher>,
    #[debug(skip)]
    pub(crate) final_statistics: Option<Watcher>,
    #[debug(skip)]
    pub(crate) skips_fast_path: bool,
    #[debug(skip)]
    pub(super) stages: Stages,
}

impl SearchOptions {
    /// Stops when the budget is spent.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Lets a long search use this many threads, up to 1024. It changes no verdict and no count.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.min(MAX_THREADS);
        self
    }

    /// Stops after this much work, where a unit takes about a microsecond. Unlike a deadline, on one thread it
    /// falls at the same point on every machine.
    #[must_use]
    pub fn with_work_limit(mut self, units: u64) -> Self {
        self.work_limit = Some(units);
        self
    }

    /// Uses the general engine even for plain 9×9 Sudoku, to check or measure the fast path against it.
    #[must_use]
    pub fn without_fast_path(mut self) -> Self {
        self.skips_fast_path = true;
        self
    }

    /// For a search that is likely to be easy, and the only one on its graph. It derives nothing until it has itself
    /// taken about as long as deriving does.
    pub(crate) fn deriving_late(mut self) -> Self {
        self.stages.derive = 5 * Stages::default().derive;
        self
    }

    /// Calls `watch` many times a second during a long search, on the thread that began it.
    #[must_use]
    pub fn with_progress(mut self, watch: impl Fn(&Statistics) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(watch));
        self
    }

    /// Calls `report` once as the search ends or is stopped, however short it was.
    #[must_use]
    pub fn with_final_statistics(mut self, report: impl Fn(&Statistics) + Send + Sync + 'static) -> Self {
        self.final_statistics = Some(Arc::new(report));
        self
    }
}

/// The work after which a search starts each costlier method. Tests move these to turn each on or off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stages {
    pub derive: u64,
    pub threads: u64,
    pub learn: u64,
    /// This one is for large boards alone, unless it is 0.
    pub local: u64,
}

/// Vector instructions in a unit of work.
pub(super) const UNIT: u64 = 8000;

impl Default for Stages {
    fn default() -> Self {
        Self { derive: 60 * UNIT, threads: 2000 * UNIT, learn: 1000 * UNIT, local: 500 * UNIT }
    }
}

/// The costliest method that a search used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[non_exhaustive]
pub enum EngineKind {
    /// The fast path for plain 9×9 Sudoku.
    #[display("classic")]
    Classic,
    /// Depth-first search on the posted constraints.
    #[default]
    #[display("lanes")]
    Lanes,
    /// The same, with derived constraints.
    #[display("lanes+derived")]
    Derived,
    /// Local search, beside that.
    #[display("lanes+local")]
    Local,
    /// Clause learning, beside those.
    #[display("lanes+learning")]
    Learning,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// The costliest method that it used.
    pub(crate) engine: EngineKind,
    pub(super) has_derived: bool,
    /// The solutions met so far.
    pub solutions: u128,
    /// The branches that depth-first search made.
    pub guesses: u64,
    /// The conflicts that clause learning met.
    pub conflicts: u64,
    /// An estimate of the part that is done, from 0 to 1. A search for a few solutions may start again, which resets this.
    pub done: f64,
    /// In vector instructions, roughly.
    pub(crate) work: u64,
}

impl Statistics {
    /// The work done, as [`SearchOptions::with_work_limit`] counts it.
    pub(crate) fn work_units(&self) -> u64 {
        self.work / UNIT
    }
}
