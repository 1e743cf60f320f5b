//! Squares that all differ, and what they tell the squares around them.

use std::collections::BTreeMap;

use super::Kernel;
use crate::graph::Graph;
use crate::layout::Square;
use crate::symbols::{SymbolSet, Symbols};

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
}

impl Group {
    pub(super) fn new(squares: Vec<Square>, mut contents: Contents, symbols: &Symbols) -> Self {
        match &mut contents {
            Contents::OneOf(sets) => sets.retain(|set| set.len() == squares.len()),
            _ if squares.len() == symbols.count() => contents = Contents::All,
            _ => {}
        }
        Self { squares, contents, watchers: Vec::new() }
    }

    pub(super) fn cost(&self) -> usize {
        let sets = if let Contents::OneOf(sets) = &self.contents { sets.len() } else { 0 };
        let watched: usize = self.watchers.iter().map(|watchers| watchers.squares.len() + watchers.unseen.len()).sum();
        20 + 9 * sets + self.squares.len() * (22 + 4 * sets) + 3 * watched
    }
}

/// Fills in each group's watchers.
pub(super) fn connect(kernels: &mut [Kernel], graph: &Graph) {
    let mut sights = vec![0; graph.layout().square_count()];
    for kernel in kernels {
        if let Kernel::Group(group) = kernel
            && group.squares.len() <= graph.layout().symbols().count()
        {
            // To see one square tells no more than a hidden single, and to see a small part of a cage seldom tells much.
            let fewest_seen = match group.contents {
                Contents::All => 2,
                _ => group.squares.len().saturating_sub(2).max(2),
            };
            group.watchers = watchers(&group.squares, fewest_seen, graph, &mut sights);
        }
    }
}

/// `sights` is scratch space, all zero before and after.
fn watchers(squares: &[Square], fewest_seen: usize, graph: &Graph, sights: &mut [u64]) -> Vec<Watchers> {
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
        let sight = std::mem::take(&mut sights[peer]);
        if sight.count_ones() as usize >= fewest_seen {
            by_sight.entry(sight).or_default().push(Square::new(peer));
        }
    }
    let unseen =
        |sight: u64| (0..squares.len()).filter(|index| sight >> index & 1 == 0).map(|index| squares[index]).collect();
    by_sight.into_iter().map(|(sight, squares)| Watchers { squares, unseen: unseen(sight) }).collect()
}
