use super::cases;
use super::random::puzzle;
use crate::budget::Budget;
use crate::layout::Symbol;
use crate::search::cnf::Formula;
use crate::search::dimacs;
use crate::search::learning::Learner;

#[test]
fn a_learner_alone_lists_what_brute_force_does() {
    let mut conflicts = 0;
    for seed in 0..cases() {
        let (graph, start, solutions) = puzzle(seed);
        let Ok(formula) = Formula::for_learning(&graph, &start, &Budget::unlimited()) else { continue };
        let (mut learner, mut listed) = (Learner::new(&formula, &start, seed), Vec::new());
        loop {
            let lesson = learner.learn(10_000, &mut listed);
            conflicts += lesson.conflicts;
            if lesson.is_last {
                break;
            }
        }
        let mut listed: Vec<&[Symbol]> = listed.chunks(start.len()).collect();
        listed.sort();
        assert_eq!(listed, solutions, "seed {seed}");
    }
    assert!(conflicts > cases());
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
fn the_models_of_a_dimacs_file_are_the_solutions() {
    let small = (0..cases())
        .map(puzzle)
        .filter(|(graph, _, solutions)| graph.layout().symbols().count() < 5 && solutions.len() < 20);
    let mut tried = 0;
    for (graph, start, solutions) in small {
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
        tried += 1;
    }
    assert!(tried > cases() / 10);
}
