use std::sync::Arc;

use super::brute_force::graph_of;
use super::cases;
use super::random::{answers, puzzle};
use crate::budget::Budget;
use crate::constraint::{Constraint, Relation};
use crate::search::cnf::Formula;
use crate::search::dimacs;
use crate::search::learning::Learner;
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::variables::{Domains, Variable};

/// The solutions that a learner lists, in order, and the conflicts that it meets.
pub fn learnt(formula: &Formula, start: &[SymbolSet]) -> (Vec<Vec<Symbol>>, u64) {
    let (mut learner, mut listed, mut conflicts) = (Learner::new(formula, start, 0), Vec::new(), 0);
    loop {
        let tally = learner.learn(10_000, &mut listed);
        conflicts += tally.conflicts;
        if tally.is_last {
            let mut solutions: Vec<_> = listed.chunks(formula.domains.answer_count()).map(<[_]>::to_vec).collect();
            solutions.sort();
            return (solutions, conflicts);
        }
    }
}

#[test]
fn a_learner_keeps_count_through_restarts_and_reductions() {
    let symbols = &Symbols::usual(10).unwrap();
    let domains = Domains::new(10, symbols, []);
    let mut constraints = vec![Constraint::Distinct(domains.variables().collect())];
    for apart in 1..10 {
        let relation = Arc::new(Relation::new([symbols; 2], |one, other| (one - other).abs() != apart as i64));
        let pairs = (apart..10).map(|later| [later - apart, later].map(Variable::new));
        constraints.extend(pairs.map(|variables| Constraint::Pair { variables, relation: Arc::clone(&relation) }));
    }
    let start = domains.start(&[]);
    let formula = Formula::for_learning(&graph_of(&domains, constraints), &start, &Budget::unlimited()).unwrap();
    let (mut solutions, conflicts) = learnt(&formula, &start);
    assert_eq!(solutions.len(), 724, "the ways to place ten queens");
    solutions.dedup();
    assert!(solutions.len() == 724 && conflicts > 2000, "{conflicts}");
}

#[test]
fn a_learner_lists_the_same_answers_when_no_constraint_has_clauses() {
    let mut conflicts = 0;
    for seed in 0..cases() {
        let (graph, start, fillings) = puzzle(seed);
        let mut formula =
            Formula::for_learning(&graph_of(graph.domains(), Vec::new()), &start, &Budget::unlimited()).unwrap();
        formula.unencoded = graph.constraints().map(|node| node.constraint.clone()).collect();
        let (listed, met) = learnt(&formula, &start);
        assert_eq!(listed, answers(&graph, &fillings), "seed {seed}");
        conflicts += met;
    }
    assert!(conflicts > 0);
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
        let (graph, start, fillings) = puzzle(seed);
        if let Ok(formula) = Formula::for_learning(&graph, &start, &Budget::unlimited()) {
            assert_eq!(learnt(&formula, &start).0, answers(&graph, &fillings), "seed {seed}");
            learners += 1;
        }
        if graph.domains().widest() >= 5 || fillings.len() >= 20 {
            continue;
        }
        // A wide constraint that only a propagator states has too many fillings to list.
        let Ok(text) = dimacs(&graph, &start, &Budget::unlimited()) else { continue };
        let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<i64>>();
        let mut lines = text.lines().filter(|line| !line.starts_with('c'));
        let header = numbers(lines.next().unwrap());
        let clauses: Vec<Vec<i64>> = lines.map(|line| numbers(line.strip_suffix('0').unwrap())).collect();
        assert_eq!(clauses.len() as i64, header[1]);
        let mut found = Vec::new();
        models(clauses, Vec::new(), header[0], &mut found);
        let meanings: Vec<Symbol> = graph.variables().flat_map(|variable| graph.domain(variable).iter()).collect();
        let read = |mut model: Vec<i64>| -> Vec<Symbol> {
            model.sort_unstable();
            model.iter().take(start.len()).map(|&variable| meanings[variable as usize - 1]).collect()
        };
        let mut read: Vec<_> = found.into_iter().map(read).collect();
        read.sort();
        assert_eq!(read, fillings, "{text}");
        let answer = graph.variables().filter(|&variable| !graph.is_helper(variable));
        let shown = crate::words::join(1..=answer.map(|variable| graph.domain(variable).count()).sum(), " ");
        assert!(!graph.domains().has_helpers() || text.contains(&format!("c p show {shown} 0\n")), "{text}");
        files += 1;
    }
    assert!(learners > cases() / 2 && files > cases() / 10);
}
