//! Variables that must hold a symbol of each of some classes, as a 2×2 does in global entropy. That is much quicker to
//! narrow than the counts or the diagram that say the same. With four or more classes it can remove less than they do.

use std::collections::BTreeSet;

use super::cardinality::Class;
use super::diagram::Diagram;
use crate::symbols::SymbolSet;
use crate::variables::{Domains, Variable};

/// The most variables and nodes of a diagram that is tested for being a cover.
const MAX_VARIABLES: usize = 6;
const MAX_NODES: usize = 64;

#[derive(Clone, Debug)]
pub struct Cover {
    pub variables: Vec<Variable>,
    /// Every symbol of their domain is in just one.
    pub classes: Vec<SymbolSet>,
    /// The symbols of the classes that must be held.
    pub needed: SymbolSet,
    /// The lowest symbol of each class.
    pub leaders: SymbolSet,
}

impl Cover {
    fn new(variables: &[Variable], mut classes: Vec<SymbolSet>, all: SymbolSet) -> Self {
        let needed = classes.iter().fold(SymbolSet::EMPTY, |needed, &class| needed | class);
        classes.extend((needed != all).then_some(all - needed));
        let leaders = classes.iter().filter_map(|class| class.lowest()).collect();
        Self { variables: variables.to_vec(), classes, needed, leaders }
    }

    /// There is one if the classes share no symbol, and each need only occur.
    pub(super) fn of_counts(variables: &[Variable], classes: &[Class], domains: &Domains) -> Option<Self> {
        let mut met = SymbolSet::EMPTY;
        let only_occurs = |class: &Class| {
            let is_apart = (met & class.symbols).is_empty();
            met |= class.symbols;
            is_apart && !class.symbols.is_empty() && class.counts == [[1, variables.len() as u16]]
        };
        let symbols = || classes.iter().map(|class| class.symbols).collect();
        classes.iter().all(only_occurs).then(|| Self::new(variables, symbols(), domains.shared(variables).all()))
    }

    /// There is one if it allows just the same fillings.
    pub(super) fn of_diagram(diagram: &Diagram, domains: &Domains) -> Option<Self> {
        let variables = Vec::from_iter(diagram.layers.iter().map(|layer| layer.0));
        if !(1..=MAX_VARIABLES).contains(&variables.len())
            || diagram.nodes > MAX_NODES
            || !domains.are_alike(&variables)
        {
            return None;
        }
        let all = domains.shared(&variables).all();
        let mut classes = vec![all];
        diagram.bundles().for_each(|bundle| classes = split(&classes, bundle.symbols));
        if classes.len() > variables.len() + 1 {
            return None;
        }
        // Each node that a filling leads to, or none if it fails, with the classes that the filling holds.
        let mut reached = BTreeSet::from([(Some(diagram.nodes as u32 - 1), SymbolSet::EMPTY)]);
        for (_, bundles) in &diagram.layers {
            let after = |node: Option<u32>, class: SymbolSet| {
                let bundles = bundles.iter().filter(|bundle| !(bundle.symbols & class).is_empty());
                bundles.flat_map(|bundle| &bundle.edges).find(|edge| Some(edge[0]) == node).map(|edge| edge[1])
            };
            let onward = |(node, held)| classes.iter().map(move |&class| (after(node, class), held | class));
            reached = reached.into_iter().flat_map(onward).collect();
        }
        let needed = reached.iter().filter(|end| end.0.is_some()).map(|end| end.1).reduce(|one, other| one & other)?;
        let is_same = reached.iter().all(|&(node, held)| node.is_some() == (needed - held).is_empty());
        classes.retain(|&class| !(class & needed).is_empty());
        is_same.then(|| Self::new(&variables, classes, all))
    }

    pub(super) fn cost(&self) -> usize {
        30 + self.variables.len() * (20 + 3 * self.classes.len())
    }
}

/// Each class's part among some symbols, and the rest of it.
pub(super) fn split(classes: &[SymbolSet], symbols: SymbolSet) -> Vec<SymbolSet> {
    classes.iter().flat_map(|&class| [class & symbols, class - symbols]).filter(|part| !part.is_empty()).collect()
}
