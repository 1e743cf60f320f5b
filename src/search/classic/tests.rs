//! Every level against a plain backtracking search that shares nothing with it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::budget::{Budget, Stopped};
use crate::constraint::{Constraint, Relation};
use crate::graph::{Graph, Posted};
use crate::layout::Square;
use crate::search::SimdLevel;
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::variables::{Domains, Variable};

const ANY: SymbolSet = SymbolSet::lowest_few(9);

fn symbols() -> Symbols {
    Symbols::usual(9).unwrap()
}

fn units() -> Vec<Vec<Variable>> {
    let unit_of: [fn(usize) -> usize; 3] =
        [|square| square / 9, |square| square % 9, |square| square / 27 * 3 + square % 9 / 3];
    let unit =
        |kind: usize, number| (0..81).filter(|&square| unit_of[kind](square) == number).map(Variable::new).collect();
    (0..27).map(|index| unit(index / 9, index % 9)).collect()
}

fn shape(constraints: impl IntoIterator<Item = Constraint>) -> Option<ClassicShape> {
    let domains = Domains::new(81, &symbols(), []);
    let post = |constraint| Posted { constraint, clue: 0, name: "a test's rule".into() };
    ClassicShape::of(&Graph::new(Arc::new(domains), constraints.into_iter().map(post).collect()))
}

fn classic_with(extra: impl IntoIterator<Item = Constraint>) -> Option<ClassicShape> {
    shape(units().into_iter().map(Constraint::Distinct).chain(extra))
}

fn solvers() -> Vec<ClassicSolver> {
    let shape = classic_with([]).unwrap();
    SimdLevel::available().map(|level| ClassicSolver::at_level(&shape, level)).collect()
}

/// Up to `limit` solutions, by trying the symbols of the square that has the fewest.
fn plain_solutions(start: &[SymbolSet], limit: usize) -> Vec<Vec<Symbol>> {
    fn extend(candidates: &[SymbolSet], open: &[usize], limit: usize, found: &mut Vec<Vec<Symbol>>) {
        let Some(&square) = open.iter().min_by_key(|&&square| candidates[square].len()) else {
            return found.push(candidates.iter().map(|set| set.single().unwrap()).collect());
        };
        let open: Vec<usize> = open.iter().copied().filter(|&other| other != square).collect();
        for symbol in candidates[square].iter() {
            let mut next = candidates.to_vec();
            next[square] = SymbolSet::only(symbol);
            for &other in &open {
                let same_box = other / 27 == square / 27 && other % 9 / 3 == square % 9 / 3;
                if other / 9 == square / 9 || other % 9 == square % 9 || same_box {
                    next[other].remove(symbol);
                }
            }
            if found.len() < limit {
                extend(&next, &open, limit, found);
            }
        }
    }
    let mut found = Vec::new();
    extend(start, &Vec::from_iter(0..81), limit, &mut found);
    found
}

fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.shuffle(random);
    order
}

fn full_grid(random: &mut Random) -> Vec<Symbol> {
    let mut start = vec![ANY; 81];
    for unit in [18, 22, 26] {
        for (square, index) in units()[unit].iter().zip(shuffled(9, random)) {
            start[square.index()] = SymbolSet::only(Symbol::new(index));
        }
    }
    plain_solutions(&start, 1).remove(0)
}

/// Some givens of a grid, of which one may be wrong.
fn random_givens(random: &mut Random) -> Vec<SymbolSet> {
    let (grid, order) = (full_grid(random), shuffled(81, random));
    let count = if random.random_bool(0.8) { random.random_range(26..40) } else { random.random_range(40..=81) };
    let mut start = vec![ANY; 81];
    for &square in &order[..count] {
        start[square] = SymbolSet::only(grid[square]);
    }
    if random.random_bool(0.3) {
        start[order[0]] = SymbolSet::only(Symbol::new(random.random_range(0..9)));
    }
    start
}

/// Givens, some of whose other squares have lost candidates.
fn random_start(random: &mut Random) -> Vec<SymbolSet> {
    let mut start = random_givens(random);
    for _ in 0..random.random_range(0..8) {
        start[random.random_range(0..81)].remove(Symbol::new(random.random_range(0..9)));
    }
    start
}

fn listed(solver: &mut ClassicSolver, start: &[SymbolSet], limit: usize) -> Vec<Vec<Symbol>> {
    let mut found = Vec::new();
    let visit = |solution: &[Symbol]| {
        found.push(solution.to_vec());
        if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    solver.for_each(start, (&Budget::unlimited()).into(), visit).unwrap();
    found
}

fn count(solver: &mut ClassicSolver, start: &[SymbolSet], limit: u64, limits: GuessLimits<'_>) -> Result<u64, Stopped> {
    solver.count_with(start, limit, 1, limits, &mut |_, _| Ok(()))
}

fn text(start: &[SymbolSet]) -> String {
    start.iter().map(|set| set.single().map_or('.', |symbol| char::from(b'1' + symbol.index() as u8))).collect()
}

#[test]
fn lists_and_counts_what_plain_search_does() {
    const LIMIT: usize = 300;
    let (mut random, mut solvers, budget) = (Random::seed_from_u64(1), solvers(), Budget::unlimited());
    let mut kinds = [0; 3];
    for _ in 0..120 {
        let start = random_start(&mut random);
        let mut expected = plain_solutions(&start, LIMIT);
        expected.sort();
        kinds[expected.len().min(2)] += 1;
        let in_order = listed(&mut solvers[0], &start, LIMIT);
        for solver in &mut solvers {
            assert_eq!(count(solver, &start, LIMIT as u64, (&budget).into()), Ok(expected.len() as u64));
            assert_eq!(listed(solver, &start, LIMIT), in_order, "the order depends on the level or on earlier calls");
        }
        let mut found = in_order;
        found.sort();
        assert!(expected.len() == LIMIT || found == expected, "{start:?}");
    }
    assert!(kinds.iter().all(|&count| count >= 8), "{kinds:?}");
}

#[test]
fn a_repeated_given_fails_without_a_guess() {
    for solver in &mut solvers() {
        for other in [1, 5, 9, 10, 45] {
            let mut start = vec![ANY; 81];
            start[0] = SymbolSet::only(Symbol::new(4));
            start[other] = start[0];
            assert_eq!(count(solver, &start, 2, GuessLimits { budget: &Budget::unlimited(), guesses: 0 }), Ok(0));
        }
    }
}

#[test]
fn the_empty_grid_has_many_solutions_all_different() {
    for solver in &mut solvers() {
        let mut found = listed(solver, &[ANY; 81], 500);
        let fills = |solution: &[Symbol], unit: &[Variable]| {
            unit.iter().map(|square| solution[square.index()]).collect::<SymbolSet>() == ANY
        };
        assert!(units().iter().all(|unit| found.iter().all(|solution| fills(solution, unit))));
        found.sort();
        found.dedup();
        assert_eq!(found.len(), 500);
    }
}

#[test]
fn limits_stop_an_endless_count_and_leave_the_solver_usable() {
    let solver = &mut solvers()[0];
    let brief = Budget::unlimited().with_timeout(Duration::from_millis(5));
    assert_eq!(count(solver, &[ANY; 81], u64::MAX, (&brief).into()), Err(Stopped::OutOfTime));
    let limits = GuessLimits { budget: &Budget::unlimited(), guesses: 1000 };
    assert_eq!(count(solver, &[ANY; 81], u64::MAX, limits), Err(Stopped::OutOfWork));
    assert!((1000..1020).contains(&solver.counters().guesses));
    assert_eq!(count(solver, &[ANY; 81], 3, limits), Ok(3));
}

#[test]
fn a_long_count_is_the_same_on_any_number_of_threads() {
    let (solver, budget) = (&mut solvers()[0], Budget::unlimited());
    let grid = full_grid(&mut Random::seed_from_u64(7));
    let start = Vec::from_iter((0..81).map(|square| if square < 40 { SymbolSet::only(grid[square]) } else { ANY }));
    let expected = plain_solutions(&start, usize::MAX).len() as u64;
    assert!(expected > 1000, "{expected} would be counted in a few shifts");
    for threads in [1, 2, 5] {
        let mut headway = Vec::new();
        let mut watch = |counters: Counters, done| {
            headway.push((counters.solutions, done));
            Ok(())
        };
        assert_eq!(solver.count_with(&start, u64::MAX, threads, (&budget).into(), &mut watch), Ok(expected));
        let is_near = |&(found, done): &(u64, f64)| (found as f64 / expected as f64 - done).abs() < 0.3;
        assert!(threads > 1 || (!headway.is_empty() && headway.iter().all(is_near)), "{headway:?}");
        assert_eq!(solver.count_with(&start, 900, threads, (&budget).into(), &mut |_, _| Ok(())), Ok(900));
        let stopped =
            solver.count_with(&start, u64::MAX, threads, (&budget).into(), &mut |_, _| Err(Stopped::Cancelled));
        assert_eq!(stopped, Err(Stopped::Cancelled));
    }
}

#[test]
fn true_candidates_are_those_that_some_solution_uses() {
    let (mut random, budget) = (Random::seed_from_u64(2), Budget::unlimited());
    let mut with_many = 0;
    for _ in 0..40 {
        let start = random_givens(&mut random);
        let solutions = plain_solutions(&start, 4000);
        if solutions.len() == 4000 {
            continue;
        }
        with_many += usize::from(solutions.len() > 256);
        let used = |square: usize| solutions.iter().map(|solution| solution[square]).collect();
        for solver in &mut solvers() {
            assert_eq!(solver.candidates(&start, (&budget).into()), Ok((0..81).map(used).collect()));
        }
    }
    assert!(with_many >= 3, "{with_many}");
}

#[test]
fn lines_are_answered_in_place_and_odd_ones_are_left() {
    let mut random = Random::seed_from_u64(3);
    let mut expected = Vec::new();
    for _ in 0..200 {
        let start = random_givens(&mut random);
        let line = text(&start);
        expected.push(match random.random_range(0..12) {
            0 => (String::new(), None),
            1 => (line[1..].to_owned(), None),
            2 => (format!("{line} a remark"), None),
            3 => (format!("x{}", &line[1..]), None),
            4 => (line.replace('.', "0"), Some(plain_solutions(&start, 3))),
            5 => (format!("{line},known"), Some(plain_solutions(&start, 3))),
            _ => (line, Some(plain_solutions(&start, 3))),
        });
    }
    let ending = |number: usize| if number.is_multiple_of(7) { "\r\n" } else { "\n" };
    let input: String =
        expected.iter().enumerate().map(|(number, (line, _))| format!("{line}{}", ending(number))).collect();
    let (budget, mut lines) = (Budget::unlimited(), Vec::new());
    for solver in &mut solvers() {
        solver.solve_lines(input.as_bytes(), &|line| line.strip_suffix(b",known"), 3, &budget, &mut lines);
        assert_eq!(lines.len(), expected.len());
        for (line, (written, solutions)) in lines.iter().zip(&expected) {
            assert_eq!(&input[line.range.clone()], written);
            assert_eq!(line.count, solutions.as_ref().map(|solutions| solutions.len() as u32));
            if let Some([solution]) = solutions.as_deref() {
                assert_eq!(line.solution.map(|byte| Symbol::new(usize::from(byte - b'1'))), solution[..]);
            }
        }
        solver.solve_lines(&[b'.'; 81], &|_| None, u32::MAX, &budget, &mut lines);
        assert_eq!(lines[0].count, None, "an endless count is left for a call with a budget");
    }
}

#[test]
fn thinning_gives_what_the_plain_loop_does() {
    let (mut random, budget) = (Random::seed_from_u64(4), Budget::unlimited());
    let singly: Vec<_> = (0..81).map(|square| vec![Square::new(square)]).collect();
    let in_pairs: Vec<_> = (0..40).map(|square| vec![Square::new(square), Square::new(80 - square)]).collect();
    for groups in [singly, in_pairs] {
        let full = |_| {
            let solution = full_grid(&mut random);
            let givens = solution.iter().copied().map(Some).collect();
            Thinning { solution, givens, order: shuffled(groups.len(), &mut random) }
        };
        let puzzles: Vec<Thinning> = (0..20).map(full).collect();
        let thinned = |puzzle: &Thinning| {
            puzzle.order.iter().fold(puzzle.givens.clone(), |givens, &group| {
                let mut fewer = givens.clone();
                groups[group].iter().for_each(|square| fewer[square.index()] = None);
                let start: Vec<_> = fewer.iter().map(|given| given.map_or(ANY, SymbolSet::only)).collect();
                if plain_solutions(&start, 2).len() == 1 { fewer } else { givens }
            })
        };
        let expected: Vec<_> = puzzles.iter().map(thinned).collect();
        for solver in &mut solvers() {
            let mut puzzles = puzzles.clone();
            solver.thin(&mut puzzles, &groups, &budget).unwrap();
            assert_eq!(Vec::from_iter(puzzles.into_iter().map(|puzzle| puzzle.givens)), expected);
        }
    }
}

#[test]
fn the_shape_is_recognised_however_it_is_spelled() {
    let differ = Arc::new(Relation::new([&symbols(); 2], |one, other| one != other));
    let pairs = units().into_iter().flat_map(|unit| {
        (0..9)
            .flat_map(|last| (0..last).map(move |first| (first, last)))
            .map(move |(first, last)| [unit[first], unit[last]])
    });
    assert!(shape(pairs.map(|squares| Constraint::Pair { variables: squares, relation: differ.clone() })).is_some());
    assert!(
        shape(units().into_iter().rev().map(|squares| Constraint::DistinctSum { variables: squares, total: 45 }))
            .is_some()
    );
    assert!(classic_with([Constraint::Distinct(units()[3][2..5].to_vec())]).is_some());
}

#[test]
fn any_further_rule_on_several_squares_is_refused() {
    let squares = |indexes: &[usize]| Vec::from_iter(indexes.iter().copied().map(Variable::new));
    let less = Arc::new(Relation::new([&symbols(); 2], |one, other| one < other));
    assert!(shape(units().into_iter().skip(1).map(Constraint::Distinct)).is_none());
    for extra in [
        Constraint::Distinct(squares(&[0, 80])),
        Constraint::Distinct(squares(&[0, 1, 0])),
        Constraint::Pair { variables: [Variable::new(0), Variable::new(1)], relation: less },
        Constraint::DistinctSum { variables: squares(&[0, 1]), total: 5 },
        Constraint::DistinctSum { variables: units().remove(0), total: 44 },
        Constraint::Sum { terms: vec![(Variable::new(0), 1), (Variable::new(80), 1)], total: 3..=3 },
    ] {
        assert!(classic_with([extra.clone()]).is_none(), "{extra:?}");
    }
}

#[test]
fn rules_on_single_squares_are_kept() {
    let symbols = SymbolSet::only(Symbol::new(6));
    let shape = classic_with([Constraint::Allowed { variable: Variable::new(40), symbols }]).unwrap();
    let found = listed(&mut ClassicSolver::new(&shape), &[ANY; 81], 50);
    assert!(found.len() == 50 && found.iter().all(|solution| solution[40] == Symbol::new(6)));
}
