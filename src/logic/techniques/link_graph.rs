//! The links between the candidates of one position, laid out for the search for chains.

use std::ops::Range;

use crate::bits::{insert, ones};
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::grid::{Grid, is_single};
use crate::symbols::Symbol;

/// The most candidates that a position may have for chains to be sought in it. Memory is quadratic in it.
const MAX_CHAIN_CANDIDATES: usize = 6000;

/// A strong link: two nodes that make up a truth between them, so that if one is false the other is true.
#[derive(Clone, Copy)]
pub struct StrongLink {
    pub from: usize,
    pub to: usize,
    pub truth: Truth,
    /// Whether either node is a group.
    pub is_grouped: bool,
}

/// A node is a candidate or, after all those, a group: some places for one symbol where two units cross.
pub struct LinkGraph {
    pub candidates: Vec<Candidate>,
    /// Each is a range of `grouped`, which lists candidates.
    groups: Vec<Range<usize>>,
    grouped: Vec<usize>,
    pub words: usize,
    /// For each node, its weak links: the nodes that are false if it is true.
    rivals: Vec<u64>,
    /// In order of `from`.
    strong: Vec<StrongLink>,
    strong_from: Vec<Range<usize>>,
    /// For each symbol, its nodes.
    of_symbol: Vec<u64>,
}

impl LinkGraph {
    pub fn new(grid: &Grid, with_groups: bool) -> Option<Self> {
        let candidates = grid.all();
        if candidates.len() > MAX_CHAIN_CANDIDATES {
            return None;
        }
        let mut nodes = vec![0_u16; grid.filled.len() * grid.network.symbol_count];
        for (node, &candidate) in candidates.iter().enumerate() {
            nodes[grid.network.number(candidate)] = node as u16;
        }
        let node = |candidate| usize::from(nodes[grid.network.number(candidate)]);
        let (groups, grouped, rivals, strong_from, of_symbol) = Default::default();
        let strong = Vec::with_capacity(2 * candidates.len());
        let mut graph = Self { candidates, groups, grouped, words: 0, rivals, strong, strong_from, of_symbol };
        graph.find_strong_links(grid, with_groups, node);
        graph.find_rivals(grid, node);
        Some(graph)
    }

    fn find_strong_links(&mut self, grid: &Grid, with_groups: bool, node: impl Fn(Candidate) -> usize) {
        for square in grid.empty_squares().filter(|&square| grid.at(square).len() == 2) {
            let first = Candidate::each(square, grid.at(square)).map(&node).next().unwrap_or_default();
            self.join(first, first + 1, Truth::Square(square));
        }
        for (index, unit) in grid.network.full_units() {
            for symbol in grid.missing(index).iter() {
                let places = grid.places(index, symbol);
                let split = |graph: &mut Self, part: u64| {
                    let [one, other] = [part, places & !part].map(|subset| {
                        graph.node_of(unit.squares_at(subset).map(|square| node(Candidate::new(square, symbol))))
                    });
                    graph.join(one, other, Truth::Unit(index, symbol));
                };
                let but_first = places & places.wrapping_sub(1);
                if is_single(but_first) {
                    split(self, but_first);
                } else if with_groups && but_first != 0 && self.groups.len() < MAX_CHAIN_CANDIDATES {
                    let is_node =
                        |subset: u64| is_single(subset) || unit.crossings.iter().any(|mask| subset & !mask == 0);
                    let parts = unit.crossings.iter().map(|mask| places & mask);
                    for part in parts.filter(|&part| part.count_ones() > 1 && part != places) {
                        if is_node(places & !part) {
                            split(self, part);
                        }
                    }
                }
            }
        }
        self.sort_strong_links();
    }

    /// A counting sort, which also gives each node's range.
    fn sort_strong_links(&mut self) {
        self.strong_from = vec![0..0; self.len()];
        self.strong.iter().for_each(|link| self.strong_from[link.from].end += 1);
        let mut start = 0;
        for range in &mut self.strong_from {
            (*range, start) = (start..start, start + range.end);
        }
        for link in self.strong.clone() {
            let range = &mut self.strong_from[link.from];
            self.strong[range.end] = link;
            range.end += 1;
        }
    }

    fn node_of(&mut self, mut members: impl Iterator<Item = usize> + Clone) -> usize {
        if members.clone().nth(1).is_none() {
            return members.next().unwrap_or_default();
        }
        let start = self.grouped.len();
        self.grouped.extend(members);
        self.groups.push(start..self.grouped.len());
        self.len() - 1
    }

    fn join(&mut self, one: usize, other: usize, truth: Truth) {
        let is_grouped = one.max(other) >= self.candidates.len();
        self.strong.extend([(one, other), (other, one)].map(|(from, to)| StrongLink { from, to, truth, is_grouped }));
    }

    fn find_rivals(&mut self, grid: &Grid, node: impl Fn(Candidate) -> usize) {
        let words = self.len().div_ceil(64);
        let mut rivals = vec![0; self.len() * words];
        for (row, &candidate) in rivals.chunks_mut(words.max(1)).zip(&self.candidates) {
            grid.rivals(candidate).for_each(|rival| insert(row, node(rival)));
        }
        // A first pass links groups to candidates, both ways, so that a second can link groups to groups.
        for is_first_pass in [true, false] {
            for (group, members) in (self.candidates.len()..).zip(&self.groups) {
                let (above, row) = rivals.split_at_mut(group * words);
                for (word, common) in row[..words].iter_mut().enumerate() {
                    *common = self.grouped[members.clone()]
                        .iter()
                        .fold(u64::MAX, |common, member| common & above[member * words + word]);
                }
                if is_first_pass {
                    let singles = ones(&row[..words]).filter(|&rival| rival < self.candidates.len());
                    singles.for_each(|rival| insert(&mut above[rival * words..], group));
                }
            }
        }
        self.of_symbol = vec![0; grid.network.symbol_count * words];
        for node in 0..self.len() {
            let start = self.symbol(node).index() * words;
            insert(&mut self.of_symbol[start..], node);
        }
        (self.words, self.rivals) = (words, rivals);
    }

    pub fn len(&self) -> usize {
        self.candidates.len() + self.groups.len()
    }

    pub fn rivals(&self, node: usize) -> &[u64] {
        &self.rivals[node * self.words..][..self.words]
    }

    pub fn strong_links(&self) -> &[StrongLink] {
        &self.strong
    }

    pub fn strong_from(&self, node: usize) -> &[StrongLink] {
        &self.strong[self.strong_from[node].clone()]
    }

    pub fn of_symbol(&self, symbol: Symbol) -> &[u64] {
        &self.of_symbol[symbol.index() * self.words..][..self.words]
    }

    pub fn symbol(&self, node: usize) -> Symbol {
        let first =
            node.checked_sub(self.candidates.len()).map_or(node, |group| self.grouped[self.groups[group].start]);
        self.candidates[first].symbol
    }

    pub fn members(&self, node: usize) -> Vec<Candidate> {
        match node.checked_sub(self.candidates.len()) {
            Some(group) => {
                self.grouped[self.groups[group].clone()].iter().map(|&member| self.candidates[member]).collect()
            }
            None => vec![self.candidates[node]],
        }
    }
}
