//! Constraints that share helpers, seen as one constraint on their squares, since a player never meets a helper.

use std::collections::BTreeMap;
use std::sync::Arc;

use petgraph::unionfind::UnionFind;

use crate::constraint::{Constraint, Contradiction, Propagator, narrow_together};
use crate::graph::{Graph, Posted};
use crate::symbols::SymbolSet;
use crate::variables::{Domains, Variable};

pub fn is_on_squares(graph: &Graph, constraint: &Constraint) -> bool {
    let domains = graph.domains();
    domains.variable_count() == domains.square_count()
        || constraint.variables().iter().all(|&variable| graph.square(variable).is_some())
}

/// One constraint for each group of posted constraints that are connected by variables other than squares.
pub fn all(graph: &Graph) -> Vec<Posted> {
    let hidden = |posted: &Posted| {
        Vec::from_iter(posted.constraint.variables().iter().filter(|&&each| graph.square(each).is_none()).copied())
    };
    let involved = graph.posted().filter(|posted| !is_on_squares(graph, &posted.constraint));
    let mut joined = UnionFind::new(graph.domains().variable_count());
    for variables in involved.clone().map(hidden) {
        variables.iter().for_each(|variable| _ = joined.union(variables[0].index(), variable.index()));
    }
    let mut groups: BTreeMap<usize, Vec<&Posted>> = BTreeMap::new();
    involved.for_each(|posted| groups.entry(joined.find(hidden(posted)[0].index())).or_default().push(posted));
    let project = |group: Vec<&Posted>| {
        let constraints: Vec<Constraint> = group.iter().map(|posted| posted.constraint.clone()).collect();
        let mut squares: Vec<Variable> = constraints.iter().flat_map(|each| each.variables().into_owned()).collect();
        squares.retain(|&variable| graph.square(variable).is_some());
        squares.sort_unstable();
        squares.dedup();
        let projection = Projection { domains: Arc::clone(graph.domains()), squares: squares.clone(), constraints };
        Posted {
            constraint: Constraint::Own { variables: squares, propagator: Arc::new(projection) },
            ..group[0].clone()
        }
    };
    groups.into_values().map(project).collect()
}

/// It narrows the helpers afresh each time, and never guesses at them. So, unlike a rule's own propagator, it can miss
/// that a full filling is broken.
#[derive(Debug)]
struct Projection {
    domains: Arc<Domains>,
    squares: Vec<Variable>,
    constraints: Vec<Constraint>,
}

impl Propagator for Projection {
    fn narrow(&self, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        let mut all = self.domains.start(&[]);
        self.squares.iter().zip(&*candidates).for_each(|(square, &set)| all[square.index()] = set);
        narrow_together(&self.constraints, &self.domains, &mut all, &mut ())?;
        self.squares.iter().zip(candidates).for_each(|(square, set)| *set = all[square.index()]);
        Ok(())
    }
}
