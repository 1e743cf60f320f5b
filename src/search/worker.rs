//! One thread's part in a search, done a short slice at a time.

use super::lanes::{Explorer, Node, Tally};
use super::options::{Stages, UNIT};
use crate::layout::{Symbol, SymbolSet};
use crate::tables::Tables;

const SHORTEST_SLICE: u64 = 50 * UNIT;
const LONGEST_SLICE: u64 = 1000 * UNIT;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A few solutions, each of which may be reported more than once.
    Seek,
    /// Every solution, once.
    List,
    /// The number of solutions.
    Count,
}

/// What one slice came to.
#[derive(Default)]
pub struct Report {
    pub tally: Tally,
    pub conflicts: u64,
    /// End to end.
    pub solutions: Vec<Symbol>,
    /// Whether every solution has now been reported.
    pub is_last: bool,
}

pub struct Worker<'a> {
    pub aim: Aim,
    pub explorer: &'a mut dyn Explorer,
    pub root: &'a [SymbolSet],
    pub stages: Stages,
    /// Its place in its team.
    pub index: usize,
    explored: u64,
}

impl<'a> Worker<'a> {
    pub fn new(aim: Aim, explorer: &'a mut dyn Explorer, root: &'a [SymbolSet], stages: Stages, index: usize) -> Self {
        Self { aim, explorer, root, stages, index, explored: 0 }
    }

    pub fn restart(&mut self, nodes: &[Node]) {
        self.explorer.clear();
        nodes.iter().for_each(|node| self.explorer.push(&node.candidates, node.stake));
    }

    pub fn step(&mut self, tables: &Tables, report: &mut Report) {
        report.solutions.clear();
        let slice = (self.explored / 4).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        let wanted = match self.aim {
            Aim::Seek => 1,
            Aim::List => (1 << 16) / self.root.len().max(1) + 1,
            Aim::Count => 0,
        };
        report.tally = self.explorer.explore(tables, slice, wanted, &mut report.solutions);
        self.explored += report.tally.work;
    }
}
