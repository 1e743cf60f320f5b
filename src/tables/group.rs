//! All-different constraints, and what they remove from variables outside them.

use std::collections::BTreeMap;

use crate::graph::Graph;
use crate::symbols::SymbolSet;
use crate::variables::{Domains, Variable};

/// Which sets of symbols a group may hold.
#[derive(Clone, Debug)]
pub enum GroupContents {
    /// Every symbol.
    All(SymbolSet),
    /// Any set.
    Any,
    OneOf(Vec<SymbolSet>),
}

/// Variables that see the same part of a group. They lose any symbol that the group needs and its other variables lack.
#[derive(Clone, Debug)]
pub struct CommonPeers {
    pub variables: Vec<Variable>,
    pub unseen: Vec<Variable>,
}

impl CommonPeers {
    pub(super) fn cost(&self) -> usize {
        3 * (self.variables.len() + self.unseen.len())
    }
}

/// Variables that all differ.
#[derive(Clone, Debug)]
pub struct Group {
    pub variables: Vec<Variable>,
    pub contents: GroupContents,
    pub common_peers: Vec<CommonPeers>,
}

impl Group {
    pub(super) fn new(variables: Vec<Variable>, mut contents: GroupContents, domains: &Domains) -> Self {
        match &mut contents {
            GroupContents::OneOf(sets) => sets.retain(|set| set.len() == variables.len()),
            _ if domains.is_full(&variables) => contents = GroupContents::All(domains.shared(&variables).all()),
            _ => {}
        }
        Self { variables, contents, common_peers: Vec::new() }
    }

    pub(super) fn cost(&self) -> usize {
        let sets = if let GroupContents::OneOf(sets) = &self.contents { sets.len() } else { 0 };
        let common_peers: usize = self.common_peers.iter().map(CommonPeers::cost).sum();
        20 + 9 * sets + self.variables.len() * (22 + 4 * sets) + common_peers
    }
}

/// Fills in each group's common peers.
pub(super) fn connect<'a>(groups: impl Iterator<Item = &'a mut Group>, graph: &Graph) {
    let mut seen_masks = vec![0; graph.domains().variable_count()];
    for group in groups.filter(|group| group.variables.len() <= graph.domains().shared(&group.variables).count()) {
        // Seeing one variable gives no more than a hidden single, and seeing a small part of a cage seldom prunes.
        let fewest_seen = match group.contents {
            GroupContents::All(_) => 2,
            _ => group.variables.len().saturating_sub(2).max(2),
        };
        group.common_peers = common_peers(&group.variables, fewest_seen, graph, &mut seen_masks);
    }
}

/// `seen_masks` is scratch space, all zero before and after.
fn common_peers(variables: &[Variable], fewest_seen: usize, graph: &Graph, seen_masks: &mut [u64]) -> Vec<CommonPeers> {
    let peers_of = |index: usize| graph.peer_set(variables[index]).ones().map(move |peer| (index, peer));
    let peers = || (0..variables.len()).flat_map(peers_of);
    peers().for_each(|(index, peer)| seen_masks[peer] |= 1 << index);
    variables.iter().for_each(|variable| seen_masks[variable.index()] = 0);
    let mut by_seen: BTreeMap<u64, Vec<Variable>> = BTreeMap::new();
    for (_, peer) in peers() {
        let seen = std::mem::take(&mut seen_masks[peer]);
        if seen.count_ones() as usize >= fewest_seen {
            by_seen.entry(seen).or_default().push(Variable::new(peer));
        }
    }
    let unseen =
        |seen: u64| (0..variables.len()).filter(|index| seen >> index & 1 == 0).map(|index| variables[index]).collect();
    by_seen.into_iter().map(|(seen, variables)| CommonPeers { variables, unseen: unseen(seen) }).collect()
}
