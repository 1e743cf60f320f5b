//! One thread's part in a search, done a short slice at a time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::cnf::Formula;
use super::compiled::Compiled;
use super::lanes::{self, Explorer, OpenNode, Tally};
use super::learning::Learner;
use super::local::LocalSearch;
use super::options::{EngineKind, SearchOptions, UNIT};
use crate::rules::Random;
use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Tables;

const SHORTEST_SLICE: u64 = 20 * UNIT;
pub const LONGEST_SLICE: u64 = 1000 * UNIT;

const MAX_SMALL_VARIABLES: usize = 200;
/// On a large board, after this much depth-first work the learner gets an equal share, and then a growing one.
const LARGE_TREE_WORK: u64 = 40_000 * UNIT;
/// With only this share of the tree done, the learner gets as much work as the tree. `MIN_TURNS` is its least ratio.
const STALLED: f64 = 0.002;
const MIN_TURNS: f64 = 1.0 / 32.0;
/// While local search has its lead, the tree still gets one part in this many, to refute what it can.
const TREE_SHARE: u64 = 8;
/// Once its lead is spent, local search gets one part in this many of the work.
const LOCAL_SHARE: u64 = 48;
/// Limits on the learners of one team, which keep its memory in bounds.
const MAX_LEARNERS: usize = 4;
const MAX_COPIED_LITERALS: usize = 2_000_000;
/// What it costs to make a literal of a formula and to load it.
const INSTRUCTIONS_PER_LITERAL: u64 = 60;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMode {
    /// A few solutions, each of which may be reported more than once.
    Seek,
    /// Every solution, once.
    List,
    /// The number of solutions.
    Count,
}

/// The result of one slice.
#[derive(Default)]
pub struct Report {
    pub method: EngineKind,
    pub tally: Tally,
    /// End to end.
    pub solutions: Vec<Symbol>,
}

/// What all the workers on one search share.
pub struct Task<'a> {
    pub mode: SearchMode,
    pub compiled: &'a Compiled,
    pub root: &'a [SymbolSet],
    pub options: &'a SearchOptions,
    /// The symbols that each variable should try first, or nothing.
    preferred: &'a [SymbolSet],
    /// For local search, so that each of a series of searches finds other solutions.
    seed: u64,
    /// The root's formula and its narrowed candidates, made on first use. None if it would be too large.
    formula: OnceLock<Option<(Formula, Vec<SymbolSet>)>>,
    /// The greatest share of the tree finished between two restarts, as the bits of an `f64`.
    furthest: AtomicU64,
}

impl<'a> Task<'a> {
    pub fn new(
        mode: SearchMode,
        compiled: &'a Compiled,
        root: &'a [SymbolSet],
        options: &'a SearchOptions,
        preferred: &'a [SymbolSet],
        seed: u64,
    ) -> Self {
        Self { mode, compiled, root, options, preferred, seed, formula: OnceLock::new(), furthest: AtomicU64::new(0) }
    }

    /// Positive floats compare as their bits do.
    pub fn note_done(&self, done: f64) {
        self.furthest.fetch_max(done.abs().to_bits(), Ordering::Relaxed);
    }

    fn furthest(&self) -> f64 {
        f64::from_bits(self.furthest.load(Ordering::Relaxed))
    }

    fn learner(&self, index: usize) -> Option<(Learner, u64)> {
        let make = || {
            let mut boards = [self.root.to_vec()];
            let tables = self.compiled.with_derived();
            if lanes::explorer(tables).propagate(tables, &mut boards) == 0 {
                boards[0].fill(SymbolSet::EMPTY);
            }
            let [candidates] = boards;
            Some((Formula::for_learning(&tables.graph, &candidates, &self.options.budget).ok()?, candidates))
        };
        let (formula, candidates) = self.formula.get_or_init(make).as_ref()?;
        let fits = index < MAX_LEARNERS && index * formula.size() <= MAX_COPIED_LITERALS;
        let work = formula.size() as u64 * INSTRUCTIONS_PER_LITERAL;
        fits.then(|| (Learner::new(formula, candidates, index as u64), work))
    }
}

pub struct Worker<'a> {
    pub task: &'a Task<'a>,
    pub explorer: &'a mut dyn Explorer,
    /// Its place in its team.
    pub index: usize,
    /// Made on first use, if it can be.
    learner: Option<Option<Learner>>,
    local: Option<Option<LocalSearch<'a>>>,
    /// The work that each of the three has done. The tree's is weighted by its [`slowness`], to keep the turns fair.
    explored: u64,
    learnt: u64,
    walked: u64,
}

impl<'a> Worker<'a> {
    pub fn new(task: &'a Task<'a>, explorer: &'a mut dyn Explorer, index: usize) -> Self {
        Self { task, explorer, index, learner: None, local: None, explored: 0, learnt: 0, walked: 0 }
    }

    pub fn restart(&mut self, nodes: &[OpenNode]) {
        self.explorer.clear();
        nodes.iter().for_each(|node| self.explorer.push(&node.candidates, node.weight));
    }

    /// Whether it is the learner's turn. Learning is usually slower on a small board of digits alone, or while the tree advances.
    fn should_learn(&self) -> bool {
        let domains = self.task.compiled.graph.domains();
        let (is_large, has_layers) =
            (domains.square_count() > MAX_SMALL_VARIABLES, domains.variable_count() > domains.square_count());
        let (patience, least, most) = match (is_large, has_layers) {
            (true, _) => (4, MIN_TURNS, 32.0),
            (false, true) => (4, 1.0, 1.0),
            (false, false) => (20, MIN_TURNS, 1.0),
        };
        let Some(late) = self.explored.checked_sub(self.task.options.stages.learn.saturating_mul(patience)) else {
            return false;
        };
        // On a large board, refutations near the root overstate progress, so the learner's share also grows with time.
        let overdue = if is_large { late as f64 / LARGE_TREE_WORK as f64 } else { 0.0 };
        let turns = (STALLED / self.task.furthest()).max(overdue * overdue).clamp(least, most);
        self.task.mode == SearchMode::Seek && self.learnt as f64 <= late as f64 * turns
    }

    /// The local search, if it is its turn.
    fn local_turn(&mut self) -> Option<&mut LocalSearch<'a>> {
        let Task { mode, compiled, root, options, seed, preferred, .. } = *self.task;
        let is_large = compiled.graph.domains().square_count() > MAX_SMALL_VARIABLES;
        let late = self.explored.checked_sub(options.stages.local)?;
        if mode != SearchMode::Seek || !is_large && options.stages.local > 0 {
            return None;
        }
        let new = || LocalSearch::new(compiled.posted(), root, preferred, Random::new(seed, self.index as u64));
        let local = self.local.get_or_insert_with(new).as_mut()?;
        let lead = local.lead().min(TREE_SHARE * self.explored);
        (self.walked <= lead + (late + self.learnt) / LOCAL_SHARE).then_some(local)
    }

    pub fn step(&mut self, uses_derived: bool, report: &mut Report) {
        let compiled = self.task.compiled;
        let slice = ((self.explored + self.learnt + self.walked) / 4).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        report.solutions.clear();
        if let Some(local) = self.local_turn() {
            (report.method, report.tally) = (EngineKind::Local, local.search(slice, &mut report.solutions));
            self.walked += report.tally.work;
            return;
        }
        let has_lead = matches!(&self.local, Some(Some(local)) if self.walked < local.lead());
        if !has_lead && self.should_learn() {
            let mut work = 0;
            let make = || self.task.learner(self.index).inspect(|made| work = made.1).map(|made| made.0);
            if let Some(learner) = self.learner.get_or_insert_with(make) {
                (report.method, report.tally) = (EngineKind::Learning, learner.learn(slice, &mut report.solutions));
                report.tally.work += work;
                self.learnt += report.tally.work;
                return;
            }
        }
        let wanted = match self.task.mode {
            SearchMode::Seek => 1,
            SearchMode::List => (1 << 16) / self.task.root.len().max(1) + 1,
            SearchMode::Count => 0,
        };
        let tables = if uses_derived { compiled.with_derived() } else { compiled.posted() };
        report.tally = self.explorer.explore(tables, slice, wanted, &mut report.solutions);
        report.method = EngineKind::Lanes;
        self.explored += report.tally.work * slowness(tables);
    }
}

/// How many times as long the lanes take as their work says. Once any domain has over 16 symbols, a vector is several registers,
/// and the grid's loops are not written out.
fn slowness(tables: &Tables) -> u64 {
    match tables.all_symbols.len() {
        ..=16 => 1,
        17..=32 => 4,
        _ => 8,
    }
}
