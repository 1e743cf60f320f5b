//! Units that no rule names, and the law of leftovers.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::balance::{Balance, Equation, Taking, runs};
use crate::constraint::Constraint;
use crate::graph::{Derivation, Derived, Graph};
use crate::variables::{Variable, VariableSet};

/// The most small groups that are tried as the seed of a clique.
const MOST_SEEDS: usize = 5000;

/// Grows each group of differing variables, greedily, and keeps those that reach the size of their domain.
pub fn cliques(graph: &Graph, full: &[Equation]) -> Vec<Derived> {
    let mut found = BTreeSet::new();
    let seeds = graph.constraints().filter_map(|node| node.constraint.differing());
    let (mut derived, mut clique, mut common) = (Vec::new(), Vec::new(), VariableSet::new());
    let can_grow = |seed: &&[Variable]| seed.len() > 1 && !graph.domains().is_full(seed) && graph.all_differ(seed);
    for seed in seeds.filter(can_grow).take(MOST_SEEDS) {
        let size = graph.domains().shared(seed).count();
        clique.clear();
        clique.extend(seed);
        common.clone_from(graph.peer_set(seed[0]));
        seed.iter().for_each(|&variable| common.intersect_with(graph.peer_set(variable)));
        while let Some(variable) = common.minimum().map(Variable::new).filter(|_| clique.len() < size) {
            common.intersect_with(graph.peer_set(variable));
            clique.push(variable);
        }
        clique.sort_unstable();
        let is_posted = || full.iter().any(|unit| unit.terms.iter().map(|term| &term.0).eq(&clique));
        if clique.len() == size && !is_posted() && found.insert(clique.clone()) {
            derived.push(Equation::default().into_derived(Derivation::Clique, Constraint::Distinct(clique.clone())));
        }
    }
    derived
}

/// Each full unit holds each symbol once. So where units are taken from as many others, what is left on the two
/// sides holds the same symbols, and where they are taken from one more and nothing sticks out, a unit is left.
/// Such units are added to `full`, which has some already, all of one domain.
pub fn leftovers(graph: &Graph, full: &mut Vec<Equation>) -> Vec<Derived> {
    // The puzzles of one file, or of one generator, differ in their clues but seldom in their units.
    thread_local!(static LATEST: RefCell<Leftovers> = RefCell::default());
    LATEST.with_borrow_mut(|latest| {
        if latest.full[..latest.posted_count] != full[..] {
            let (mut all, posted_count) = (full.clone(), full.len());
            *latest = Leftovers { derived: weighed(graph, &mut all), full: all, posted_count };
        }
        full.extend_from_slice(&latest.full[latest.posted_count..]);
        latest.derived.clone()
    })
}

#[derive(Default)]
struct Leftovers {
    /// The posted units, then those that follow.
    full: Vec<Equation>,
    posted_count: usize,
    derived: Vec<Derived>,
}

fn weighed(graph: &Graph, full: &mut Vec<Equation>) -> Vec<Derived> {
    let size = full[0].terms.len();
    let regions = runs(full, graph);
    let mut known: BTreeSet<_> = full.iter().map(|unit| unit.terms.clone()).collect();
    let mut derived = Vec::new();
    // Windoku's last hidden unit follows from the others.
    for _ in 0..2 {
        let mut balance = Balance::new(full, full, graph);
        let mut found = Vec::new();
        for region in
            regions.iter().map(|run| Vec::from_iter(run.clone())).filter(|region| 2 * region.len() <= size + 1)
        {
            if balance.is_out_of_steps() {
                break;
            }
            if balance.weigh(&region, Taking::Most).is_none_or(|left| left == 0 || left >= 2 * size) {
                continue;
            }
            let mut left = balance.equation(&region);
            left.lead_with_plus();
            let sides = [left.side(1), left.side(-1)];
            if sides[0].len() == sides[1].len() && known.insert(left.terms.clone()) {
                derived.push(left.into_derived(Derivation::Leftovers, Constraint::SameMultiset(sides)));
            } else if sides[0].len() == size && sides[1].is_empty() && known.insert(left.terms.clone()) {
                derived.push(left.clone().into_derived(Derivation::LeftoverUnit, Constraint::Distinct(left.side(1))));
                found.push(left);
            }
        }
        if found.is_empty() {
            break;
        }
        full.extend(found);
    }
    derived
}
