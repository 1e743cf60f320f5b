//! Variables that all differ, and what they tell the variables around them.

use std::collections::BTreeMap;

use crate::graph::Graph;
use crate::symbols::SymbolSet;
use crate::variables::{Domains, Variable};

/// Which sets of symbols a group may hold.
#[derive(Clone, Debug)]
pub enum Contents {
    /// Every symbol.
    All(SymbolSet),
    /// Any set.
    Any,
    OneOf(Vec<SymbolSet>),
}

/// Variables that see the same part of a group. They lose any symbol that the group needs and its other variables lack.
#[derive(Clone, Debug)]
pub struct Watchers {
    pub variables: Vec<Variable>,
    pub unseen: Vec<Variable>,
}

/// Variables that all differ.
#[derive(Clone, Debug)]
pub struct Group {
    pub variables: Vec<Variable>,
    pub contents: Contents,
    pub watchers: Vec<Watchers>,
}

impl Group {
    pub(super) fn new(variables: Vec<Variable>, mut contents: Contents, domains: &Domains) -> Self {
        match &mut contents {
            Contents::OneOf(sets) => sets.retain(|set| set.len() == variables.len()),
            _ if domains.is_full(&variables) => contents = Contents::All(domains.shared(&variables).all()),
            _ => {}
        }
        Self { variables, contents, watchers: Vec::new() }
    }

    pub(super) fn cost(&self) -> usize {
        let sets = if let Contents::OneOf(sets) = &self.contents { sets.len() } else { 0 };
        let watched: usize =
            self.watchers.iter().map(|watchers| watchers.variables.len() + watchers.unseen.len()).sum();
        20 + 9 * sets + self.variables.len() * (22 + 4 * sets) + 3 * watched
    }
}

/// Fills in each group's watchers.
pub(super) fn connect<'a>(groups: impl Iterator<Item = &'a mut Group>, graph: &Graph) {
    let mut sights = vec![0; graph.domains().variable_count()];
    for group in groups.filter(|group| group.variables.len() <= graph.domains().shared(&group.variables).count()) {
        // To see one variable tells no more than a hidden single, and to see a small part of a cage seldom tells much.
        let fewest_seen = match group.contents {
            Contents::All(_) => 2,
            _ => group.variables.len().saturating_sub(2).max(2),
        };
        group.watchers = watchers(&group.variables, fewest_seen, graph, &mut sights);
    }
}

/// `sights` is scratch space, all zero before and after.
fn watchers(variables: &[Variable], fewest_seen: usize, graph: &Graph, sights: &mut [u64]) -> Vec<Watchers> {
    let peers = || {
        variables
            .iter()
            .enumerate()
            .flat_map(|(index, &variable)| graph.peer_set(variable).ones().map(move |peer| (index, peer)))
    };
    peers().for_each(|(index, peer)| sights[peer] |= 1 << index);
    variables.iter().for_each(|variable| sights[variable.index()] = 0);
    let mut by_sight: BTreeMap<u64, Vec<Variable>> = BTreeMap::new();
    for (_, peer) in peers() {
        let sight = std::mem::take(&mut sights[peer]);
        if sight.count_ones() as usize >= fewest_seen {
            by_sight.entry(sight).or_default().push(Variable::new(peer));
        }
    }
    let unseen = |sight: u64| {
        (0..variables.len()).filter(|index| sight >> index & 1 == 0).map(|index| variables[index]).collect()
    };
    by_sight.into_iter().map(|(sight, variables)| Watchers { variables, unseen: unseen(sight) }).collect()
}
