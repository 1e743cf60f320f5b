//! Squares that all differ, and what they tell the squares around them.

use std::collections::BTreeMap;

use super::Kernel;
use crate::graph::Graph;
use crate::layout::{Square, SymbolSet, Symbols};

/// Which sets of symbols a group may hold.
#[derive(Clone, Debug)]
pub enum Contents {
    /// Every symbol.
    All,
    /// Any set.
    Any,
    OneOf(Vec<SymbolSet>),
}

/// Squares that see the same part of a group. They lose any symbol that the group needs and its other squares lack.
#[derive(Clone, Debug)]
pub struct Watchers {
    pub squares: Vec<Square>,
    pub unseen: Vec<Square>,
}

/// Squares that all differ.
#[derive(Clone, Debug)]
pub struct Group {
    pub squares: Vec<Square>,
    pub contents: Contents,
    pub watchers: Vec<Watchers>,
    /// For each full unit that it overlaps, the rest of that unit. The group needs any symbol that a rest lacks.
    pub rests: Vec<Vec<Square>>,
}

impl Group {
    pub(super) fn new(squares: Vec<Square>, mut contents: Contents, symbols: &Symbols) -> Self {
        match &mut contents {
            Contents::OneOf(sets) => sets.retain(|set| set.len() == squares.len()),
            _ if squares.len() == symbols.count() => contents = Contents::All,
            _ => {}
        }
        Self { squares, contents, watchers: Vec::new(), rests: Vec::new() }
    }

    pub(super) fn cost(&self) -> usize {
        let sets = if let Contents::OneOf(sets) = &self.contents { sets.len() } else { 0 };
        let watched: usize = self.watchers.iter().map(|watchers| watchers.squares.len() + watchers.unseen.len()).sum();
        let rests: usize = self.rests.iter().map(Vec::len).sum();
        20 + 8 * sets + self.squares.len() * (22 + 3 * sets) + 3 * (watched + rests)
    }
}

/// Fills in each group's watchers and rests.
pub(super) fn connect(kernels: &mut [Kernel], graph: &Graph) {
    let mut groups: Vec<&mut Group> = kernels
        .iter_mut()
        .filter_map(|kernel| if let Kernel::Group(group) = kernel { Some(group) } else { None })
        .collect();
    let full = groups.iter().filter(|group| matches!(group.contents, Contents::All));
    let units: Vec<Vec<Square>> = full.map(|group| group.squares.clone()).collect();
    let mut units_on = vec![Vec::new(); graph.layout().square_count()];
    for (index, unit) in units.iter().enumerate() {
        unit.iter().for_each(|square| units_on[square.index()].push(index));
    }
    let mut sights = vec![0u64; graph.layout().square_count()];
    for group in groups.iter_mut().filter(|group| group.squares.len() <= graph.layout().symbols().count()) {
        group.watchers = watchers(&group.squares, graph, &mut sights);
        if matches!(group.contents, Contents::OneOf(_)) {
            let mut met: Vec<usize> =
                group.squares.iter().flat_map(|square| &units_on[square.index()]).copied().collect();
            met.sort_unstable();
            let rest =
                |unit: usize| units[unit].iter().copied().filter(|square| !group.squares.contains(square)).collect();
            group.rests = met.chunk_by(usize::eq).filter(|run| run.len() > 1).map(|run| rest(run[0])).collect();
        }
    }
}

/// `sights` is scratch space, all zero before and after.
fn watchers(squares: &[Square], graph: &Graph, sights: &mut [u64]) -> Vec<Watchers> {
    let peers = || {
        squares
            .iter()
            .enumerate()
            .flat_map(|(index, &square)| graph.peers(square).ones().map(move |peer| (index, peer)))
    };
    peers().for_each(|(index, peer)| sights[peer] |= 1 << index);
    squares.iter().for_each(|square| sights[square.index()] = 0);
    let mut by_sight: BTreeMap<u64, Vec<Square>> = BTreeMap::new();
    for (_, peer) in peers() {
        // To see one square is no more than a hidden single would tell.
        let sight = std::mem::take(&mut sights[peer]);
        if sight.count_ones() > 1 {
            by_sight.entry(sight).or_default().push(Square::new(peer));
        }
    }
    let unseen =
        |sight: u64| (0..squares.len()).filter(|index| sight >> index & 1 == 0).map(|index| squares[index]).collect();
    by_sight.into_iter().map(|(sight, squares)| Watchers { squares, unseen: unseen(sight) }).collect()
}
