//! All that is known of how often symbols occur in one list of variables.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::constraint::{Automaton, Constraint};
use crate::graph::{Graph, Origin};
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// The most variables whose counts fit a lane, and the most states at one place when testing if an automaton counts.
pub const MAX_COUNTED_VARIABLES: usize = 1000;
const MAX_STATES: usize = 256;

const MAX_PARTITIONS: usize = 3;

/// Some symbols, and how many variables may hold one of them: a number in one of the ranges.
#[derive(Clone, Debug)]
pub struct Class {
    pub symbols: SymbolSet,
    pub counts: Vec<[u16; 2]>,
}

impl Class {
    pub(super) fn new(symbols: SymbolSet, counts: impl Iterator<Item = usize>) -> Self {
        let counts: Vec<u16> = counts.map(|count| count as u16).collect();
        let counts = counts.chunk_by(|one, next| one + 1 == *next).map(|run| [run[0], run[run.len() - 1]]).collect();
        Self { symbols, counts }
    }

    pub(super) fn within(symbols: SymbolSet, count: &RangeInclusive<usize>, variables: usize) -> Self {
        Self::new(symbols, (0..=variables).filter(|number| count.contains(number)))
    }

    /// The class that an automaton counts, if on words of this length that is all that it does.
    pub fn counted_by(automaton: &Automaton, length: usize, all: SymbolSet) -> Option<Self> {
        let states = automaton.accepting.len();
        if states == 0 || length >= u128::BITS as usize {
            return None;
        }
        let sets = || {
            automaton.transitions.iter().flatten().map(|edge| edge.0 & all).filter(|&set| set != all && !set.is_empty())
        };
        let some = sets().next()?;
        let symbols = std::cmp::min_by_key(some, all - some, |set| set.len());
        if sets().any(|set| set != symbols && set != all - symbols) {
            return None;
        }
        // For each state, and last for having failed, a bit for each count with which it can be reached.
        let mut reached = BTreeMap::from([(0, 1u128)]);
        for _ in 0..length {
            for (state, counts) in std::mem::take(&mut reached) {
                for (set, step) in [(all - symbols, 0), (symbols, 1)] {
                    let edge =
                        automaton.transitions.get(state).into_iter().flatten().find(|edge| !(edge.0 & set).is_empty());
                    *reached.entry(edge.map_or(states, |edge| edge.1 as usize)).or_default() |= counts << step;
                }
            }
            if reached.len() > MAX_STATES {
                return None;
            }
        }
        let mut verdicts = [0; 2];
        for (state, counts) in reached {
            verdicts[usize::from(automaton.accepting.get(state) == Some(&true))] |= counts;
        }
        (verdicts[0] & verdicts[1] == 0)
            .then(|| Self::new(symbols, (0..=length).filter(|count| verdicts[1] >> count & 1 == 1)))
    }
}

/// A global cardinality constraint: classes that share no symbol, over the same variables.
#[derive(Clone, Debug)]
pub struct Cardinality {
    /// The variables, in parts that all differ.
    pub parts: Vec<Vec<Variable>>,
    pub classes: Vec<Class>,
    /// The least and the most that the counts add up to.
    pub total: [u16; 2],
}

impl Cardinality {
    /// Gathers classes into as few constraints as is easy. The variables are in order.
    pub(super) fn of(variables: &[Variable], mut classes: Vec<Class>, graph: &Graph) -> Vec<Self> {
        let partitions = partitions(variables, graph);
        let mut cardinalities = Vec::new();
        while !classes.is_empty() {
            let mut covered = SymbolSet::EMPTY;
            let joins =
                |class: &mut Class| (covered & class.symbols).is_empty().then(|| covered |= class.symbols).is_some();
            let classes: Vec<Class> = classes.extract_if(..classes.len().min(u64::BITS as usize), joins).collect();
            let fewest = if covered == graph.domains().shared(variables).all() { variables.len() } else { 0 };
            let total = [fewest as u16, variables.len() as u16];
            for parts in &partitions {
                cardinalities.push(Self { parts: parts.clone(), classes: classes.clone(), total });
            }
        }
        cardinalities
    }

    pub(super) fn cost(&self) -> usize {
        self.classes.len() * (60 + 12 * self.parts.len() + 20 * usize::from(self.total[1]))
    }
}

/// Ways to split variables into parts that all differ. A long list is split by each rule whose units tile it, such as
/// the rows, since each such split bounds a count in its own way.
fn partitions(variables: &[Variable], graph: &Graph) -> Vec<Vec<Vec<Variable>>> {
    let mut by_clue: BTreeMap<usize, BTreeMap<_, Vec<Variable>>> = BTreeMap::new();
    for &variable in variables.iter().filter(|_| variables.len() > 2 * graph.domains().shared(variables).count()) {
        let mut latest = None;
        for node in graph.constraints_on(variable) {
            if let (Constraint::Distinct(_), Origin::Clue(clue)) = (node.constraint, node.origin())
                && latest.replace(clue) != Some(clue)
            {
                by_clue.entry(clue).or_default().entry(node.id).or_default().push(variable);
            }
        }
    }
    let tiles = |parts: &Vec<Vec<Variable>>| {
        let mut tiled = parts.concat();
        tiled.sort_unstable();
        tiled == variables && parts.iter().all(|part| graph.all_differ(part))
    };
    let splits = by_clue.into_values().map(|parts| parts.into_values().collect());
    let partitions: Vec<_> = splits.filter(tiles).take(MAX_PARTITIONS).collect();
    if partitions.is_empty() { vec![graph.differing_parts(variables.to_vec())] } else { partitions }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::symbols::Symbol;

    #[test]
    fn a_count_is_found_in_an_automaton_with_states_for_each_place() {
        let (length, wanted, all, counted) = (40, 9, SymbolSet::from_bits(0x1ff), SymbolSet::only(Symbol::new(8)));
        let state = |place: u32, count: u32| place * (wanted + 1) + count;
        let states = || (0..=length).flat_map(|place| (0..=wanted).map(move |count| (place, count)));
        let edges = |(place, count): (u32, u32)| {
            let both = [(all - counted, state(place + 1, count)), (counted, state(place + 1, count + 1))];
            both[..if place == length { 0 } else { 1 + usize::from(count < wanted) }].to_vec()
        };
        let accepting = states().map(|(place, count)| place == length && count % wanted == 0).collect();
        let automaton = Automaton { transitions: states().map(edges).collect(), accepting };
        let class = Class::counted_by(&automaton, length as usize, all).unwrap();
        assert_eq!((class.symbols, class.counts), (counted, vec![[0, 0], [9, 9]]));
    }
}
