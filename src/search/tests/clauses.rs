use std::sync::Arc;

use super::cases;
use super::random::{graph_of, puzzle};
use crate::budget::Budget;
use crate::constraint::{Constraint, Relation};
use crate::layout::{Layout, Rectangle};
use crate::search::cnf::Formula;
use crate::search::dimacs;
use crate::search::learning::Learner;
use crate::symbols::{Symbol, SymbolSet, Symbols};

/// The solutions that a learner lists, in order, and the conflicts that it meets.
fn learnt(formula: &Formula, start: &[SymbolSet]) -> (Vec<Vec<Symbol>>, u64) {
    let (mut learner, mut listed, mut conflicts) = (Learner::new(formula, start, 0), Vec::new(), 0);
    loop {
        let lesson = learner.learn(10_000, &mut listed);
        conflicts += lesson.conflicts;
        if lesson.is_last {
            let mut solutions: Vec<_> = listed.chunks(start.len()).map(<[_]>::to_vec).collect();
            solutions.sort();
            return (solutions, conflicts);
        }
    }
}

#[test]
fn a_learner_keeps_count_through_restarts_and_reductions() {
    let layout = Layout::new(1, 10, vec![Rectangle::of_size(1, 10)], Symbols::usual(10).unwrap(), |_| true);
    let mut constraints = vec![Constraint::Distinct(layout.squares().collect())];
    for apart in 1..10 {
        let relation = Arc::new(Relation::new(layout.symbols(), |one, other| (one - other).abs() != apart as i64));
        let pairs = layout.pairs_apart(0, apart).into_iter();
        constraints.extend(pairs.map(|squares| Constraint::Pair { squares, relation: Arc::clone(&relation) }));
    }
    let start = vec![layout.symbols().all(); 10];
    let formula = Formula::for_learning(&graph_of(&layout, constraints), &start, &Budget::unlimited()).unwrap();
    let (mut solutions, conflicts) = learnt(&formula, &start);
    assert_eq!(solutions.len(), 724, "the ways to place ten queens");
    solutions.dedup();
    assert!(solutions.len() == 724 && conflicts > 2000, "{conflicts}");
}

/// Lists the true variables of every model, by unit propagation and splitting.
fn models(mut clauses: Vec<Vec<i64>>, mut chosen: Vec<i64>, variables: i64, found: &mut Vec<Vec<i64>>) {
    let mut next = chosen.last().copied();
    while let Some(literal) = next {
        clauses.retain(|clause| !clause.contains(&literal));
        clauses.iter_mut().for_each(|clause| clause.retain(|&other| other != -literal));
        next = clauses.iter().find(|clause| clause.len() == 1).map(|clause| clause[0]);
        chosen.extend(next);
    }
    if clauses.iter().any(Vec::is_empty) {
        return;
    }
    match (1..=variables).find(|&variable| !chosen.contains(&variable) && !chosen.contains(&-variable)) {
        Some(variable) => {
            for literal in [variable, -variable] {
                models(clauses.clone(), [&chosen[..], &[literal]].concat(), variables, found);
            }
        }
        None => found.push(chosen.into_iter().filter(|&literal| literal > 0).collect()),
    }
}

#[test]
fn a_learner_alone_and_the_models_of_a_dimacs_file_give_what_brute_force_does() {
    let (mut learners, mut files) = (0, 0);
    for seed in 0..cases() {
        let (graph, start, solutions) = puzzle(seed);
        if let Ok(formula) = Formula::for_learning(&graph, &start, &Budget::unlimited()) {
            assert_eq!(learnt(&formula, &start).0, solutions, "seed {seed}");
            learners += 1;
        }
        if graph.layout().symbols().count() >= 5 || solutions.len() >= 20 {
            continue;
        }
        let text = dimacs(&graph, &start, &Budget::unlimited()).unwrap();
        let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<i64>>();
        let mut lines = text.lines().filter(|line| !line.starts_with('c'));
        let header = numbers(lines.next().unwrap());
        let clauses: Vec<Vec<i64>> = lines.map(|line| numbers(line.strip_suffix('0').unwrap())).collect();
        assert_eq!(clauses.len() as i64, header[1]);
        let mut found = Vec::new();
        models(clauses, Vec::new(), header[0], &mut found);
        let symbols = graph.layout().symbols().count();
        let read = |mut model: Vec<i64>| -> Vec<Symbol> {
            model.sort_unstable();
            model.iter().take(start.len()).map(|&variable| Symbol::new((variable as usize - 1) % symbols)).collect()
        };
        let mut read: Vec<_> = found.into_iter().map(read).collect();
        read.sort();
        assert_eq!(read, solutions, "{text}");
        files += 1;
    }
    assert!(learners > cases() / 2 && files > cases() / 10);
}
