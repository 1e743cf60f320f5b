//! The units and pairs of a graph, by variable.

use crate::constraint::{Constraint, Relation};
use crate::graph::Graph;
use crate::variables::{Variable, VariableSet};

pub struct Unit<'a> {
    pub variables: &'a [Variable],
    /// Whether it must hold every symbol.
    pub is_full: bool,
}

/// A pair, as one of its variables sees it.
pub struct Partner<'a> {
    pub other: Variable,
    pub relation: &'a Relation,
    pub own_side: usize,
}

pub struct Links<'a> {
    pub units: Vec<Unit<'a>>,
    /// For each variable, the numbers of its units.
    pub units_of: Vec<Vec<usize>>,
    pub partners_of: Vec<Vec<Partner<'a>>>,
    /// The variables of every other constraint that has more than one.
    pub pinned: Vec<Variable>,
    /// The size of the largest domain.
    pub symbols: usize,
}

impl<'a> Links<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let (domains, mut units) = (graph.domains(), Vec::new());
        let mut units_of: Vec<Vec<_>> = domains.variables().map(|_| Vec::new()).collect();
        let mut partners_of: Vec<Vec<_>> = domains.variables().map(|_| Vec::new()).collect();
        let mut pinned = VariableSet::with_capacity(domains.variable_count());
        for node in graph.constraints() {
            match node.constraint {
                Constraint::Allowed { .. } => {}
                Constraint::Distinct(variables) => {
                    variables.iter().for_each(|variable| units_of[variable.index()].push(units.len()));
                    units.push(Unit { variables, is_full: node.is_full_unit() });
                }
                Constraint::Pair { variables, relation } if variables[0] != variables[1] => {
                    for own_side in 0..2 {
                        let partner = Partner { other: variables[1 - own_side], relation, own_side };
                        partners_of[variables[own_side].index()].push(partner);
                    }
                }
                constraint => constraint.for_each_variable(|variable| pinned.insert(variable.index())),
            }
        }
        let pinned = pinned.ones().map(Variable::new).collect();
        Self { units, units_of, partners_of, pinned, symbols: domains.widest() }
    }

    /// How many needs a symbol in this variable meets: its own, and one of each full unit.
    pub fn worth(&self, variable: usize) -> i32 {
        1 + self.units_of[variable].iter().filter(|&&unit| self.units[unit].is_full).count() as i32
    }
}
