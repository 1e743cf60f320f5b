//! What follows from several constraints together, as a person would see it.

mod balance;
mod combined;
mod sets;
mod totals;
mod units;

use std::collections::BTreeMap;

use petgraph::graph::DiGraph;

pub use totals::MOST_LEFT;

use super::{Derived, Edge, Graph, Node, Origin, add_constraint};

impl Graph {
    /// This graph and the constraints that follow from its own, the smallest first, each with edges to those that it
    /// comes from. Most puzzles are solved without them, so they are worked out on first use.
    /// They are those that a quick search finds, and not all that follow.
    pub fn with_derived(&self) -> &Self {
        let is_derived = self.constraints().next_back().is_some_and(|last| matches!(last.origin(), Origin::Derived(_)));
        if is_derived { self } else { self.0.with_derived.get_or_init(|| self.extended(self.derived())) }
    }

    /// For a graph with nothing derived yet: the constraints that [`Graph::with_derived`] adds, in order. Searches and
    /// ratings use these, since that graph takes as long again to make.
    pub(crate) fn derived(&self) -> &[Derived] {
        self.0.derived.get_or_init(|| self.derived_within(usize::MAX))
    }

    /// The same without the innies and outies of more than so many units. It is not kept.
    pub(crate) fn derived_within(&self, most_units: usize) -> Vec<Derived> {
        let mut by_domain = BTreeMap::<_, Vec<_>>::new();
        let full = balance::full_units(self);
        let mut derived = units::cliques(self, &full);
        for unit in full {
            by_domain.entry(self.domains().place(unit.terms[0].0)).or_default().push(unit);
        }
        // Units hold the same symbols, and so can be compared, only if they have one domain.
        for mut units in by_domain.into_values() {
            derived.extend(units::leftovers(self, &mut units));
            derived.append(&mut totals::innies_and_outies(self, &units, most_units));
        }
        derived.sort_by_cached_key(|derived| {
            let mut size = 0;
            derived.constraint.for_each_variable(|_| size += 1);
            size
        });
        derived
    }

    fn extended(&self, derived: &[Derived]) -> Self {
        let posted = self.nodes();
        let mut nodes =
            DiGraph::with_capacity(posted.node_count() + derived.len(), posted.edge_count() + 16 * derived.len());
        nodes.clone_from(posted);
        let mut members = Vec::new();
        for Derived { constraint, derivation, added, subtracted } in derived {
            let node = add_constraint(&mut nodes, Node::Derived(constraint.clone(), *derivation), &mut members);
            for (sources, sign) in [(added, Edge::Added), (subtracted, Edge::Subtracted)] {
                // petgraph lists a node's edges from the last added.
                for &source in sources.iter().rev() {
                    nodes.add_edge(node, self.node_index(source), sign);
                }
            }
        }
        Self::of_nodes(self.domains().clone(), nodes)
    }
}
