//! Solutions by plain checks that share no code with the engines.

use std::sync::Arc;

use crate::constraint::{Constraint, Contradiction, Propagator};
use crate::graph::{Graph, Posted};
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::{Domains, Variable};

/// Whether a primitive holds, once all its variables are filled.
pub fn holds(constraint: &Constraint, domains: &Domains, filling: &[Symbol]) -> bool {
    let read = |variables: &[Variable]| -> Vec<Symbol> {
        variables.iter().map(|variable| filling[variable.index()]).collect()
    };
    let held = read(&constraint.variables());
    let set: SymbolSet = held.iter().copied().collect();
    let differ = set.len() == held.len();
    let values = constraint
        .variables()
        .iter()
        .zip(&held)
        .map(|(&variable, &symbol)| domains.of(variable).value(symbol))
        .collect::<Vec<_>>();
    match constraint {
        Constraint::Allowed { symbols, .. } => symbols.contains(held[0]),
        Constraint::Distinct(_) => differ,
        Constraint::Pair { relation, .. } => relation.supports(0, held[0]).contains(held[1]),
        Constraint::Sum { terms, total } => {
            total.contains(&terms.iter().zip(values).map(|(term, value)| term.1 * value).sum())
        }
        Constraint::DistinctSum { total, .. } => differ && values.iter().sum::<i64>() == *total,
        Constraint::Combinations { sets, .. } => differ && sets.contains(&set),
        Constraint::Count { symbols, count, .. } => {
            count.contains(&held.iter().filter(|&&symbol| symbols.contains(symbol)).count())
        }
        Constraint::SameMultiset(sides) => {
            let mut sides = [read(&sides[0]), read(&sides[1])];
            sides.iter_mut().for_each(|side| side.sort());
            sides[0] == sides[1]
        }
        Constraint::Table { rows, .. } => rows.chunks(held.len()).any(|row| row == held),
        Constraint::Automaton { automaton, .. } => {
            let step = |state: usize, symbol: &Symbol| {
                automaton.transitions[state].iter().find(|edge| edge.0.contains(*symbol)).map(|edge| edge.1 as usize)
            };
            held.iter().try_fold(0, step).is_some_and(|state| automaton.accepting[state])
        }
        Constraint::Precedes { is_strict, .. } => {
            let [one, other] = [0, 1].map(|side| Vec::from_iter(values[side..].iter().step_by(2)));
            one < other || !is_strict && one == other
        }
        Constraint::Conditional { symbols, constraint, .. } => {
            !symbols.contains(held[0]) || holds(constraint, domains, filling)
        }
        Constraint::Connected { connectivity, .. } => {
            let mut left: Vec<usize> =
                (0..held.len()).filter(|&node| connectivity.symbols[node].contains(held[node])).collect();
            let mut edge = Vec::from_iter(left.pop());
            while let Some(node) = edge.pop() {
                edge.extend(left.extract_if(.., |other| connectivity.neighbours[node].contains(&(*other as u32))));
            }
            left.is_empty()
        }
        Constraint::Partition { .. } => unreachable!("whole puzzles test it"),
        Constraint::Own { .. } => held.iter().map(|symbol| symbol.index()).sum::<usize>() % 3 != 0,
    }
}

#[derive(Debug)]
pub struct IndexesAvoidThrees;

impl Propagator for IndexesAvoidThrees {
    fn narrow(&self, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        let total: Option<usize> = candidates.iter().map(|set| set.single().map(Symbol::index)).sum();
        if total.is_some_and(|total| total % 3 == 0) { Err(Contradiction) } else { Ok(()) }
    }
}

pub fn graph_of(domains: &Domains, constraints: Vec<Constraint>) -> Graph {
    let posted = |(clue, constraint)| Posted { constraint, clue, name: "a clue".into() };
    Graph::new(Arc::new(domains.clone()), constraints.into_iter().enumerate().map(posted).collect())
}

/// Every filling, helpers included, in order, unless there are more than `most` or they take too long to list.
pub fn brute_force(graph: &Graph, start: &[SymbolSet], most: usize) -> Option<Vec<Vec<Symbol>>> {
    let mut due = vec![Vec::new(); start.len()];
    for posted in graph.constraints() {
        due[posted.constraint.variables().iter().max().map_or(0, |variable| variable.index())].push(posted.constraint);
    }
    let (mut solutions, mut open) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..20_000 {
        let Some(filling) = open.pop() else {
            solutions.reverse();
            return Some(solutions).filter(|solutions| solutions.len() <= most);
        };
        let Some(candidates) = start.get(filling.len()) else {
            solutions.push(filling);
            continue;
        };
        for symbol in candidates.iter() {
            let longer = [&filling[..], &[symbol]].concat();
            if due[filling.len()].iter().all(|constraint| holds(constraint, graph.domains(), &longer)) {
                open.push(longer);
            }
        }
    }
    None
}

/// What each variable holds in some of these fillings.
pub fn union(fillings: &[Vec<Symbol>], variables: usize) -> Vec<SymbolSet> {
    (0..variables).map(|variable| fillings.iter().map(|filling| filling[variable]).collect()).collect()
}
