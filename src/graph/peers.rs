//! Who sees whom: two variables are peers if one constraint has a `Differs` edge to each.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use smallvec::SmallVec;

use super::{Edge, Graph};
use crate::variables::{Variable, VariableSet};

impl Graph {
    /// The variables that some one constraint keeps from holding the same symbol as this one, in order.
    pub fn peers(&self, variable: Variable) -> impl Iterator<Item = Variable> {
        self.peer_sets().get(variable.index()).into_iter().flat_map(VariableSet::ones).map(Variable::new)
    }

    /// The same as a set, for quick tests.
    #[inline]
    pub(crate) fn peer_set(&self, variable: Variable) -> &VariableSet {
        &self.peer_sets()[variable.index()]
    }

    #[inline]
    fn peer_sets(&self) -> &[VariableSet] {
        self.0.peers.get_or_init(|| {
            let (nodes, count) = (self.nodes(), self.domains().variable_count());
            let mut peers = vec![VariableSet::with_capacity(count); count];
            let (mut members, mut group) = (Vec::new(), VariableSet::with_capacity(count));
            for constraint in (count..nodes.node_count()).map(NodeIndex::new) {
                let edges = nodes.edges(constraint).filter(|edge| *edge.weight() == Edge::Differs);
                members.extend(edges.map(|edge| edge.target().index()));
                members.iter().for_each(|&member| group.insert(member));
                members.iter().for_each(|&member| peers[member].union_with(&group));
                members.drain(..).for_each(|member| group.remove(member));
            }
            peers.iter_mut().enumerate().for_each(|(variable, peers)| peers.remove(variable));
            peers
        })
    }

    #[inline]
    pub(crate) fn sees(&self, one: Variable, other: Variable) -> bool {
        self.peer_set(one).contains(other.index())
    }

    /// Whether each of these variables is a peer of all the others.
    pub(crate) fn all_differ(&self, variables: &[Variable]) -> bool {
        (1..variables.len()).all(|index| self.sees_all(variables[index], &variables[..index]))
    }

    fn sees_all(&self, variable: Variable, others: &[Variable]) -> bool {
        others.iter().all(|&other| self.sees(variable, other))
    }

    /// Splits variables into parts whose members all differ, greedily taking the largest part that it finds.
    pub(crate) fn differing_parts(&self, mut variables: Vec<Variable>) -> Vec<Vec<Variable>> {
        const MOST_SEEDS: usize = 24;
        let mut parts = Vec::new();
        while !variables.is_empty() {
            let grown = |seed: usize| {
                let mut part = SmallVec::<[Variable; 16]>::from_slice(&[variables[seed]]);
                for &variable in variables[seed..].iter().chain(&variables[..seed]) {
                    if self.sees_all(variable, &part) {
                        part.push(variable);
                    }
                }
                part
            };
            let seeds = if variables.len() > MOST_SEEDS { 1 } else { variables.len() };
            let part = (0..seeds).rev().map(grown).max_by_key(SmallVec::len).unwrap_or_default();
            for member in &part {
                variables.iter().position(|variable| variable == member).map(|index| variables.remove(index));
            }
            parts.push(part.into_vec());
        }
        parts
    }
}
