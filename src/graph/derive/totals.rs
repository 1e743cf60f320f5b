//! Innies and outies: a region of full units has a known total, and so has what its cages leave of it.

use std::collections::BTreeSet;

use super::balance::{Balance, Equation, Taking, runs};
use super::{Derivation, Derived};
use crate::constraint::{Constraint, merged_terms};
use crate::graph::Graph;
use crate::layout::MAX_VALUE;

/// A longer sum seldom tells anything.
const MOST_LEFT: usize = 7;
const MOST_IN_DIFFERENCE: usize = 5;

pub fn innies_and_outies(graph: &Graph, units: &[Equation]) -> Vec<Derived> {
    let sums = &exact_sums(graph);
    if sums.is_empty() {
        return Vec::new();
    }
    let mut balance = Balance::new(units, sums, graph);
    let mut known: BTreeSet<_> = sums.iter().chain(units).map(|sum| (sum.terms.clone(), sum.total)).collect();
    let mut derived = Vec::new();
    for region in runs(units, graph).into_iter().map(Vec::from_iter) {
        for taking in [Taking::Inside, Taking::Most, Taking::All] {
            if balance.is_tired() || balance.weigh(&region, taking).is_none_or(|left| left > MOST_LEFT) {
                continue;
            }
            let mut left = balance.equation(&region);
            let kind = match (left.side(1).len(), left.side(-1).len()) {
                (0, 0) if left.total == 0 => continue,
                (_, 0) => Derivation::Innies,
                (0, _) => Derivation::Outies,
                _ => Derivation::Difference,
            };
            if kind == Derivation::Difference && left.terms.len() > MOST_IN_DIFFERENCE {
                continue;
            }
            if left.terms.first().is_some_and(|term| term.1 < 0) {
                left.negate();
            }
            if known.insert((left.terms.clone(), left.total)) {
                let constraint = if kind != Derivation::Difference && graph.all_differ(&left.side(1)) {
                    Constraint::DistinctSum { squares: left.side(1), total: left.total }
                } else {
                    Constraint::Sum { terms: left.terms.clone(), total: left.total..=left.total }
                };
                derived.push(left.into_derived(kind, constraint));
            }
        }
    }
    derived
}

/// The posted sums with one total, and weights of 1 and -1 only.
pub fn exact_sums(graph: &Graph) -> Vec<Equation> {
    let sums = graph.constraints().filter_map(|(id, posted)| {
        let (terms, total) = match &posted.constraint {
            Constraint::DistinctSum { squares, total } => (squares.iter().map(|&square| (square, 1)).collect(), *total),
            Constraint::Sum { terms, total } if total.start() == total.end() => (terms.clone(), *total.start()),
            _ => return None,
        };
        Some(Equation::posted(id, merged_terms(&terms), total))
    });
    // A total out of reach could overflow, and the clue refutes the puzzle without help.
    let within_reach = |sum: &Equation| sum.total.unsigned_abs() <= MAX_VALUE.unsigned_abs() * sum.terms.len() as u64;
    sums.filter(|sum| within_reach(sum) && sum.terms.iter().all(|term| term.1.unsigned_abs() == 1)).collect()
}
