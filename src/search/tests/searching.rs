use std::ops::ControlFlow;

use super::brute_force::{holds, union};
use super::cases;
use super::random::{answers, puzzle};
use crate::graph::Graph;
use crate::search::options::Stages;
use crate::search::{Outcome, SearchOptions, Shard, SimdLevel, Solver, lanes};
use crate::symbols::{Symbol, SymbolSet};

/// Each of four bits turns a stage on from the start, or off for good.
fn options(features: u64) -> SearchOptions {
    let stage = |bit: u64| if features >> bit & 1 == 1 { 0 } else { u64::MAX };
    let stages = Stages { derive: stage(0), threads: stage(1), learn: stage(2), local: stage(3) };
    SearchOptions { stages, ..SearchOptions::default().with_threads(3) }
}

/// Holds each kind of search to the solutions, which are in order.
pub fn assert_answers(graph: &Graph, start: &[SymbolSet], solutions: &[Vec<Symbol>], seed: u64) {
    let mut solver = Solver::for_graph(graph);
    let levels: Vec<SimdLevel> = SimdLevel::available().collect();
    let engine = solver.begin(start);
    engine.explorer = lanes::explorer_at(levels[seed as usize % levels.len()], engine.compiled.posted());
    let total = solutions.len() as u128;
    for features in (0..8).map(|features| features | ((features + seed) % 2) << 3) {
        assert_eq!(solver.count(start, None, &options(features)), Ok(total), "seed {seed}, features {features}");
    }
    let options = &options(seed % 16);
    assert_eq!(solver.count(start, Some(20), options), Ok(total.min(20)), "seed {seed}");
    let parts = 1 + (seed % 5) as u32;
    let shard = |part| solver.count_shard(start, Shard::new(part, parts).unwrap(), None, options).unwrap();
    assert_eq!((1..=parts).map(shard).sum::<u128>(), total, "seed {seed}");
    match solver.solve(start, options).unwrap() {
        Outcome::NoSolution => assert_eq!(total, 0, "seed {seed}"),
        Outcome::Unique(only) => assert_eq!(solutions, [only], "seed {seed}"),
        Outcome::Multiple(one, other) => {
            assert!(one != other && solutions.contains(&one) && solutions.contains(&other), "seed {seed}");
        }
    }
    let first = solver.first(start, options).unwrap();
    assert!(first.map_or(total == 0, |first| solutions.contains(&first)), "seed {seed}");
    let mut listed = Vec::new();
    let list = |solution: &[_]| {
        listed.push(solution.to_vec());
        ControlFlow::Continue(())
    };
    solver.for_each(start, options, list).unwrap();
    listed.sort();
    assert_eq!(listed, solutions, "seed {seed}");
    assert_eq!(solver.candidates(start, options), Ok(union(solutions, graph.domains().answer_count())), "seed {seed}");
    if seed % 8 == 1 && total > 0 {
        let estimate = 10_f64.powf(solver.estimate(start, 0.03, &SearchOptions::default()).unwrap().log10);
        assert!((0.8..1.25).contains(&(estimate / total as f64)), "seed {seed}: {estimate} for {total}");
    }
}

#[test]
fn every_answer_equals_brute_force_with_each_feature_on_and_off() {
    let (mut verdicts, mut multiplied) = ([0; 3], 0);
    for seed in 0..cases() {
        let (graph, start, fillings) = puzzle(seed);
        let solutions = answers(&graph, &fillings);
        multiplied += u64::from(fillings.len() > solutions.len());
        verdicts[solutions.len().min(2)] += 1;
        for derived in graph
            .derived()
            .iter()
            .map(|derived| derived.constraint.clone())
            .chain(graph.combined_sums())
            .chain(graph.feasible_sets())
        {
            let fits = |solution: &Vec<_>| holds(&derived, graph.domains(), solution);
            assert!(fillings.iter().all(fits), "seed {seed}: a solution breaks {derived:?}");
        }
        assert_answers(&graph, &start, &solutions, seed);
    }
    assert!(verdicts.iter().all(|&puzzles| puzzles > cases() / 20), "{verdicts:?}");
    assert!(multiplied > cases() / 20, "helpers had a choice in only {multiplied} puzzles");
}
