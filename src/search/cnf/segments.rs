//! Full units encoded through their overlaps, such as where a row crosses a box.
//!
//! A literal that says "the symbol is somewhere in this overlap" serves both units. So unit propagation finds
//! locked candidates, and a learnt clause can name the overlap in place of each of its variables.

use std::collections::BTreeMap;

use crate::graph::Graph;
use crate::variables::Variable;

/// The most ways in which one unit is cut up: a box is cut by rows and by columns.
const MAX_CUTS: usize = 2;

/// Ways to cut a unit into parts, each of which it shares with another full unit or is a single variable.
pub fn cuts(variables: &[Variable], graph: &Graph) -> Vec<Vec<Vec<Variable>>> {
    let mut shared: BTreeMap<_, Vec<Variable>> = BTreeMap::new();
    for &variable in variables {
        for node in graph.constraints_on(variable) {
            if node.constraint.differing().is_some_and(|others| others.len() == variables.len()) {
                shared.entry(node.id).or_default().push(variable);
            }
        }
    }
    let mut overlaps: Vec<Vec<Variable>> =
        shared.into_values().filter(|part| (2..variables.len()).contains(&part.len())).collect();
    let mut cuts = Vec::new();
    while cuts.is_empty() || (cuts.len() < MAX_CUTS && !overlaps.is_empty()) {
        let mut left = variables.to_vec();
        let takes = |part: &mut Vec<Variable>| {
            let is_free = part.iter().all(|variable| left.contains(variable));
            left.retain(|variable| !is_free || !part.contains(variable));
            is_free
        };
        let mut cut: Vec<Vec<Variable>> = overlaps.extract_if(.., takes).collect();
        cut.iter_mut().for_each(|part| part.sort_unstable());
        cut.extend(left.into_iter().map(|variable| vec![variable]));
        cuts.push(cut);
    }
    cuts
}
