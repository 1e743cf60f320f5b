//! All-different constraints, and what they remove from variables outside them.

use smallvec::SmallVec;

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

/// Two variables, or one twice, that see the same part of a group. They lose any symbol that the group needs and has no
/// place for out of their sight. They go in twos so that the loop over them has no inner loop of varying length.
#[derive(Clone, Copy, Debug)]
pub struct CommonPeers {
    pub variables: [Variable; 2],
    /// A bit for each variable of the group that they do not see.
    pub unseen: u64,
}

impl CommonPeers {
    /// Pairs up variables, each with what it does not see. Those that see the same must be adjacent.
    pub(super) fn paired(peers: &[(u64, Variable)]) -> Vec<Self> {
        let twos = peers.chunk_by(|one, other| one.0 == other.0).flat_map(|alike| alike.chunks(2));
        twos.map(|two| Self { variables: [two[0].1, two[two.len() - 1].1], unseen: two[0].0 }).collect()
    }

    /// For a group of so many variables.
    pub(super) fn cost(all: &[Self], size: usize) -> usize {
        if all.is_empty() { 0 } else { 4 * size + all.len() * (8 + size) }
    }
}

/// Variables that all differ.
#[derive(Clone, Debug)]
pub struct Group {
    pub variables: Vec<Variable>,
    pub contents: GroupContents,
    pub common_peers: Vec<CommonPeers>,
    /// If it holds one of some sets, what it leaves of each full unit that it shares several variables with. It must hold
    /// any symbol that has no place there.
    pub rests_of_units: Vec<Vec<Variable>>,
}

impl Group {
    pub(super) fn new(variables: Vec<Variable>, mut contents: GroupContents, domains: &Domains) -> Self {
        match &mut contents {
            GroupContents::OneOf(sets) => sets.retain(|set| set.len() == variables.len()),
            _ if domains.is_full(&variables) => contents = GroupContents::All(domains.shared(&variables).all()),
            _ => {}
        }
        Self { variables, contents, common_peers: Vec::new(), rests_of_units: Vec::new() }
    }

    pub(super) fn cost(&self) -> usize {
        let sets = if let GroupContents::OneOf(sets) = &self.contents { sets.len() } else { 0 };
        20 + 9 * sets
            + self.variables.len() * (22 + 6 * sets)
            + self.rests_of_units.iter().map(|rest| 4 + 2 * rest.len()).sum::<usize>()
            + CommonPeers::cost(&self.common_peers, self.variables.len())
    }
}

/// Fills in each group's common peers, and the rests of its units.
pub(super) fn connect<'a>(groups: impl Iterator<Item = &'a mut Group>, graph: &Graph) {
    let mut seen_masks = vec![0; graph.domains().variable_count()];
    let units = Units::of(graph);
    for group in groups.filter(|group| group.variables.len() <= graph.domains().shared(&group.variables).count()) {
        // Seeing one variable gives no more than a hidden single, and seeing a small part of a cage seldom prunes.
        let fewest_seen = match group.contents {
            GroupContents::All(_) => 2,
            _ => group.variables.len().saturating_sub(2).max(2),
        };
        group.common_peers = common_peers(&group.variables, fewest_seen, graph, &mut seen_masks);
        if matches!(group.contents, GroupContents::OneOf(_)) {
            group.rests_of_units = units.rests(&group.variables);
        }
    }
}

/// A unit that shares fewer variables than this with a group seldom has all its places for a symbol there.
const FEWEST_SHARED: usize = 2;

/// The full units of a graph, and for each variable the numbers of those that have it.
struct Units<'a> {
    units: Vec<&'a [Variable]>,
    on: Vec<SmallVec<[usize; 4]>>,
}

impl<'a> Units<'a> {
    fn of(graph: &'a Graph) -> Self {
        let full = graph.constraints().filter(|node| node.is_full_unit());
        let units = Vec::from_iter(full.filter_map(|node| node.constraint.differing()));
        let mut on = vec![SmallVec::new(); graph.domains().variable_count()];
        for (number, unit) in units.iter().enumerate() {
            unit.iter().for_each(|variable| on[variable.index()].push(number));
        }
        Self { units, on }
    }

    fn rests(&self, group: &[Variable]) -> Vec<Vec<Variable>> {
        let mut met = Vec::with_capacity(4 * group.len());
        group.iter().for_each(|own| met.extend_from_slice(&self.on[own.index()]));
        met.sort_unstable();
        let shared = met.chunk_by(usize::eq).filter(|shares| shares.len() >= FEWEST_SHARED);
        let rest = |unit: &[Variable]| {
            let mut rest = unit.to_vec();
            rest.retain(|variable| !group.contains(variable));
            rest
        };
        shared.map(|shares| rest(self.units[shares[0]])).collect()
    }
}

/// `seen_masks` is scratch space, all zero before and after.
fn common_peers(variables: &[Variable], fewest_seen: usize, graph: &Graph, seen_masks: &mut [u64]) -> Vec<CommonPeers> {
    let mut peers = Vec::new();
    for (index, &variable) in variables.iter().enumerate() {
        for peer in graph.peer_set(variable).ones() {
            peers.extend((seen_masks[peer] == 0).then_some((0, Variable::new(peer))));
            seen_masks[peer] |= 1 << index;
        }
    }
    variables.iter().for_each(|variable| seen_masks[variable.index()] = 0);
    peers.retain_mut(|(unseen, peer)| {
        let seen = std::mem::take(&mut seen_masks[peer.index()]);
        *unseen = !seen & SymbolSet::lowest_few(variables.len()).bits();
        seen.count_ones() as usize >= fewest_seen
    });
    peers.sort_unstable();
    CommonPeers::paired(&peers)
}
