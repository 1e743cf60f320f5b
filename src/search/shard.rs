//! Parts of a count that need nothing from each other.

use std::str::FromStr;

use super::engine::Engine;
use super::lanes::{OpenNode, Weight};
use super::options::SearchOptions;
use super::simd::LANES;
use super::supervisor::checkpoint;
use crate::budget::Stopped;
use crate::error::Error;
use crate::symbols::SymbolSet;

/// The most parts that a count can be split into.
const MAX_SHARDS: u32 = 10_000;
/// Each part gets at least about this many nodes, which evens out their sizes.
const NODES_EACH: u32 = 64;

/// Part K of N, written `K/N`. The N parts' counts add up to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{part}/{parts}")]
pub struct Shard {
    part: u32,
    parts: u32,
}

impl Shard {
    /// Part `part`, counted from 1, of at most 10,000.
    pub fn new(part: u32, parts: u32) -> Result<Self, Error> {
        if !(1..=MAX_SHARDS).contains(&parts) {
            return Err(Error::new(format!("there are from 1 to {MAX_SHARDS} shards, not {parts}")));
        }
        if !(1..=parts).contains(&part) {
            return Err(Error::new(format!("the shards run from 1/{parts} to {parts}/{parts}")));
        }
        Ok(Self { part, parts })
    }

    /// K, counted from 1.
    pub fn part(self) -> u32 {
        self.part
    }

    /// N.
    pub fn parts(self) -> u32 {
        self.parts
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
        let (part, parts) = numbers.ok_or_else(|| Error::new("a shard is written K/N, such as 2/8"))?;
        Self::new(part, parts)
    }
}

impl Engine {
    /// Splits the top of the tree in a way that depends on nothing but the puzzle, and assigns the pieces round-robin.
    pub fn shard_nodes(&mut self, shard: Shard, options: &SearchOptions) -> Result<Vec<OpenNode>, Stopped> {
        let smallest = 1.0 / f64::from(NODES_EACH * shard.parts);
        let mut open = vec![self.root_node(self.symmetric_symbols())];
        let (mut pieces, mut ours) = (0, Vec::new());
        while let Some(node) = open.pop() {
            match smallest_domain(&node.candidates[..self.answer_count()]).filter(|_| node.weight.share > smallest) {
                Some(variable) => open.extend(self.children(&node, variable)),
                None => {
                    if pieces % shard.parts + 1 == shard.part {
                        ours.push(node);
                    }
                    pieces += 1;
                }
            }
            checkpoint(&self.statistics, options)?;
        }
        let whole: f64 = ours.iter().map(|node| node.weight.share).sum();
        ours.iter_mut().for_each(|node| node.weight.share /= whole);
        Ok(ours)
    }

    /// A node for each of a variable's symbols that narrowing does not refute.
    fn children(&mut self, node: &OpenNode, variable: usize) -> Vec<OpenNode> {
        let mut left = node.candidates[variable];
        let (mut boards, mut weights) = (Vec::new(), Vec::new());
        while let Some(symbol) = left.lowest() {
            let (weight, covered) = node.weight.trying(symbol);
            left -= covered;
            let mut candidates = node.candidates.clone();
            candidates[variable] = SymbolSet::only(symbol);
            boards.push(candidates);
            weights.push(weight);
        }
        let mut children = Vec::new();
        for (boards, weights) in boards.chunks_mut(LANES).zip(weights.chunks(LANES)) {
            let survivors = self.explorer.propagate(self.compiled.posted(), boards);
            let surviving = (0..boards.len()).filter(|lane| survivors >> lane & 1 == 1);
            children.extend(surviving.map(|lane| (std::mem::take(&mut boards[lane]), weights[lane])));
        }
        let share = node.weight.share / children.len() as f64;
        let child = |(candidates, weight)| OpenNode { candidates, weight: Weight { share, ..weight } };
        children.into_iter().map(child).collect()
    }
}

/// The first of the undecided variables with the fewest candidates.
pub fn smallest_domain(candidates: &[SymbolSet]) -> Option<usize> {
    (0..candidates.len())
        .filter(|&variable| candidates[variable].len() > 1)
        .min_by_key(|&variable| candidates[variable].len())
}
