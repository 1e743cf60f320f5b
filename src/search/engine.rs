//! The general engine: it starts with plain depth-first search, and adds costlier methods as a search grows long.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::compiled::Compiled;
use super::lanes::{self, Explorer, OpenNode, Weight};
use super::options::{SearchOptions, Statistics};
use super::worker::SearchMode;
use crate::budget::Stopped;
use crate::symbols::{Symbol, SymbolSet};

/// The most symbols treated as interchangeable, so that their orders can be counted in 64 bits.
const MAX_SYMMETRIC: usize = 20;
/// How many solutions are sought one by one before a count or a list switches to exhaustive search.
const MAX_SOUGHT: usize = 16;
/// The same, when only clause learning has found any.
const MAX_SOUGHT_BY_LEARNING: usize = 2000;

pub type Visit<'a> = &'a mut dyn FnMut(&[Symbol]) -> ControlFlow<()>;

pub struct Engine {
    pub compiled: Arc<Compiled>,
    pub explorer: Box<dyn Explorer>,
    /// The other threads' explorers.
    pub other_explorers: Vec<Box<dyn Explorer>>,
    pub statistics: Statistics,
    /// The candidates that the search starts from.
    pub root: Vec<SymbolSet>,
    /// The symbols that each variable tries first. If it is empty, they try the lowest.
    pub preferred: Vec<SymbolSet>,
    /// The solutions that [`Engine::seek`] has found.
    pub found: HashSet<Vec<Symbol>>,
}

impl Engine {
    pub fn new(compiled: Arc<Compiled>) -> Self {
        let explorer = lanes::explorer(compiled.posted());
        let (other_explorers, statistics, root, preferred, found) = Default::default();
        Self { compiled, explorer, other_explorers, statistics, root, preferred, found }
    }

    /// Readies a search. A variable that `start` does not reach may hold anything.
    pub fn begin(&mut self, start: &[SymbolSet]) {
        self.root.clone_from(&self.compiled.posted().allowed);
        self.root.iter_mut().zip(start).for_each(|(root, &start)| *root &= start);
        self.statistics = Statistics::default();
        self.explorer.reset_heuristic(self.compiled.posted());
        self.preferred.clear();
    }

    /// The length of a solution.
    pub fn answer_count(&self) -> usize {
        self.compiled.graph.domains().answer_count()
    }

    /// Symbols that can be interchanged in any solution to give another.
    pub fn all_symmetric_symbols(&self) -> SymbolSet {
        let tables = self.compiled.posted();
        let alike = tables.symmetric.then(|| interchangeable(tables.all_symbols, &self.root));
        alike.filter(|alike| alike.len() > 1).unwrap_or(SymbolSet::EMPTY)
    }

    /// As many of those as a count can use.
    pub fn symmetric_symbols(&self) -> SymbolSet {
        self.all_symmetric_symbols().iter().take(MAX_SYMMETRIC).collect()
    }

    pub fn root_node(&self, symmetric: SymbolSet) -> OpenNode {
        OpenNode { candidates: self.root.clone(), weight: Weight { symmetric, ..Weight::WHOLE } }
    }

    /// Visits different solutions, using restarts and learning, until `visit` breaks off. That suits a few solutions
    /// only, and it gives up on finding more. It says whether it has visited all that there are.
    pub fn seek(&mut self, options: &SearchOptions, visit: Visit) -> Result<bool, Stopped> {
        let symmetric = self.symmetric_symbols();
        let variables = self.answer_count().max(1);
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        let (mut explored, mut has_twins) = (0, false);
        let nodes = vec![self.root_node(symmetric)];
        let finished = self.run(SearchMode::Seek, nodes, options, &mut |report, statistics| {
            for solution in report.solutions.chunks_exact(variables) {
                let twin = twin(solution, symmetric);
                has_twins |= twin.is_some();
                for solution in [solution.to_vec()].into_iter().chain(twin) {
                    if !found.contains(&solution) {
                        statistics.solutions += 1;
                        let flow = visit(&solution);
                        found.insert(solution);
                        flow?;
                    }
                }
            }
            explored += report.tally.solutions;
            let gives_up = has_twins || found.len() >= if explored > 0 { MAX_SOUGHT } else { MAX_SOUGHT_BY_LEARNING };
            if gives_up { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.found = found;
        finished
    }

    /// Counts up to `limit`.
    pub fn count(&mut self, limit: u128, options: &SearchOptions) -> Result<u128, Stopped> {
        let mut count = 0;
        let finished = self.seek(options, &mut |_| {
            count += 1;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if finished || count >= limit {
            return Ok(count.min(limit));
        }
        self.count_in(vec![self.root_node(self.symmetric_symbols())], limit, options)
    }

    /// Counts up to `limit` in some nodes, by depth-first search alone.
    pub fn count_in(&mut self, nodes: Vec<OpenNode>, limit: u128, options: &SearchOptions) -> Result<u128, Stopped> {
        let mut count = 0;
        self.run(SearchMode::Count, nodes, options, &mut |report, statistics| {
            count += report.tally.solutions;
            statistics.solutions = statistics.solutions.max(count);
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(count.min(limit))
    }

    pub fn for_each(&mut self, options: &SearchOptions, visit: Visit) -> Result<(), Stopped> {
        let mut flow = ControlFlow::Continue(());
        let finished = self.seek(options, &mut |solution| {
            flow = visit(solution);
            flow
        })?;
        if finished || flow.is_break() {
            return Ok(());
        }
        let (mut found, variables) = (std::mem::take(&mut self.found), self.answer_count().max(1));
        self.run(SearchMode::List, vec![self.root_node(SymbolSet::EMPTY)], options, &mut |report, statistics| {
            for solution in report.solutions.chunks_exact(variables) {
                if found.is_empty() || !found.remove(solution) {
                    statistics.solutions += 1;
                    visit(solution)?;
                }
            }
            ControlFlow::Continue(())
        })
        .map(drop)
    }
}

/// A large set of symbols that no variable's candidates tell apart.
pub fn interchangeable(all: SymbolSet, candidates: &[SymbolSet]) -> SymbolSet {
    candidates.iter().fold(all, |alike, &set| std::cmp::max_by_key(alike & set, alike - set, |part| part.len()))
}

/// The solution with two of the interchangeable symbols swapped, if it uses any.
fn twin(solution: &[Symbol], symmetric: SymbolSet) -> Option<Vec<Symbol>> {
    let one = *solution.iter().find(|&&symbol| symmetric.contains(symbol))?;
    let other = (symmetric - SymbolSet::only(one)).lowest()?;
    let swapped =
        |&symbol| [(one, other), (other, one)].iter().find(|swap| swap.0 == symbol).map_or(symbol, |swap| swap.1);
    Some(solution.iter().map(swapped).collect())
}
