//! Whole boards with boxes: the grid kernel, local search, and cages with constraints inside.

use itertools::Itertools;

use super::brute_force::holds;
use crate::constraint::Constraint;
use crate::graph::Graph;
use crate::puzzle::{Loader, Puzzle};
use crate::rules::Random;
use crate::search::options::Stages;
use crate::search::{Outcome, SearchOptions, SimdLevel, Solver, lanes};
use crate::symbols::{Symbol, SymbolSet};
use crate::tables::{Kernel, Tables};
use crate::variables::Variable;

fn board([height, width]: [usize; 2], rules: &str) -> Puzzle {
    let text = format!(
        "size = {}\n[rules]\nrows = true\ncolumns = true\nboxes.size = [{height}, {width}]\n{rules}",
        height * width
    );
    Loader::new().parse(&text).unwrap()
}

/// How many ways there are to decide the squares from one on, so that no two peers are equal.
fn completions(graph: &Graph, board: &mut [SymbolSet], first: usize) -> u128 {
    let Some(square) = (first..board.len()).find(|&square| board[square].len() > 1) else { return 1 };
    let (set, mut count) = (board[square], 0);
    for only in set.iter().map(SymbolSet::only) {
        if graph.peer_set(Variable::new(square)).ones().all(|peer| board[peer] != only) {
            board[square] = only;
            count += completions(graph, board, square + 1);
        }
    }
    board[square] = set;
    count
}

#[test]
fn a_grid_of_any_box_counts_as_brute_force_does_and_takes_one_course_at_every_level() {
    let mut guesses = 0;
    for size @ [height, width] in [[2, 2], [2, 3], [3, 2], [3, 3], [2, 5], [4, 4], [6, 3], [5, 7]] {
        let (puzzle, side, mut random) = (board(size, ""), height * width, Random::new(1, 0));
        let graph = puzzle.variant().graph();
        assert!(matches!(Tables::posted(graph).kernels[..], [Kernel::Grid(_)]), "{size:?}");
        let planted =
            |square: usize| Symbol::new((square / side % height * width + square / side / height + square) % side);
        let mut start: Vec<SymbolSet> = (0..side * side).map(|square| SymbolSet::only(planted(square))).collect();
        // Freeing a few symbols in the last rows leaves several solutions, and few enough to list.
        let free: SymbolSet =
            random.shuffled(0..side).into_iter().take(side.min(3)).chain([0, width]).map(Symbol::new).collect();
        let open = start.iter_mut().skip(side * (side - height)).filter(|set| !(**set & free).is_empty());
        open.take(12).for_each(|set| *set = free);
        let expected = completions(graph, &mut start.clone(), 0);
        let course = |level| {
            let mut solver = Solver::general(puzzle.variant());
            let engine = solver.begin(&start);
            engine.explorer = lanes::explorer_at(level, engine.compiled.posted());
            assert_eq!(solver.count(&start, None, &SearchOptions::default()), Ok(expected), "{size:?}");
            (solver.statistics().guesses, solver.statistics().work)
        };
        guesses += SimdLevel::available().map(course).all_equal_value().unwrap().0;
    }
    assert!(guesses > 0, "no guess was needed");
}

#[test]
fn a_sparse_large_board_is_filled_with_little_work() {
    let clues = "anti-knight = true\ncage = [{ cells = 'r1c1-r1c4', sum = 11 }]\nthermo = ['r9c1-r9c9']";
    for (size, rules) in [([5, 5], "disjoint-groups = true"), ([5, 5], clues), ([6, 6], "")] {
        let (puzzle, options) = (board(size, rules), SearchOptions::default().with_work_limit(200_000));
        let Ok(Outcome::Multiple(one, other)) = puzzle.solve(&options) else { panic!("{size:?} {rules}") };
        let graph = puzzle.variant().graph();
        for solution in [&one, &other] {
            assert!(graph.constraints().all(|node| holds(node.constraint, graph.domains(), solution)), "{rules}");
        }
        assert_ne!(one, other);
    }
}

#[test]
fn a_cage_keeps_just_the_sets_that_pass_the_tests_inside_it() {
    let cage = "cells = 'r1c1 r1c2 r2c1 r2c2'";
    let test = "all(x != 5 for x in cells) and all(x + y != 5 for x in cells for y in cells if x is not y)";
    let puzzle = board([3, 3], &format!("cage = [{{ {cage} }}]\ncustom = [{{ {cage}, test = '{test}' }}]"));
    let [Constraint::Combinations { sets, .. }] = &puzzle.variant().graph().feasible_sets()[..] else { panic!() };
    let passes =
        |digits: &Vec<usize>| digits.iter().all(|&digit| digit != 5 && !digits.iter().any(|other| digit + other == 5));
    let expected = (1..=9).combinations(4).filter(passes);
    let set = |digits: Vec<usize>| digits.into_iter().map(|digit| Symbol::new(digit - 1)).collect::<SymbolSet>();
    assert_eq!(sets.to_vec(), expected.map(set).collect_vec());
}

#[test]
fn a_layer_with_more_symbols_than_the_board_is_searched_beside_the_grid() {
    let cages = "cage = [{ cells = 'r1c1 r1c2', sum = 3 }]\n[layers.wide]\nsize = 1\nvalues = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]";
    let (puzzle, options) = (board([3, 3], cages), SearchOptions::default());
    assert_eq!(puzzle.count(Some(5000), &options), Ok(5000));
}

#[test]
fn a_long_sum_still_holds_when_the_units_leave_one_square_of_it_or_none() {
    let givens = "extends = '6x6'\ngivens = '123456 456123 214365 ...... ...... ......'\n";
    let count = |rules: &str, derive| {
        let stages = Stages { derive, ..Stages::default() };
        let puzzle = Loader::new().parse(&format!("{givens}[rules]\n{rules}")).unwrap();
        puzzle.count(None, &SearchOptions { stages, ..SearchOptions::default() }).unwrap()
    };
    let (all, with_five) = (count("", u64::MAX), count("custom = { cells = 'r6c1', test = 'a == 5' }", u64::MAX));
    assert!(0 < with_five && with_five < all);
    for (cells, sum, expected) in [("r6c2-r6c6", 58, with_five), ("r6c1-r6c6", 63, all), ("r6c1-r6c6", 62, 0)] {
        let rules = format!("sum = {{ sum = {sum}, cells = 'r4c1-r4c6 r5c1-r5c6 {cells}' }}");
        assert_eq!([count(&rules, 0), count(&rules, u64::MAX)], [expected; 2], "{rules}");
    }
}

#[test]
fn local_search_leaves_the_tree_time_to_refute_a_large_board() {
    let crowded = ["r1c1", "r1c12", "r1c24"].map(|square| format!("{{ cells = '{square}', test = 'a <= 2' }}"));
    let puzzle = board([6, 6], &format!("custom = [{}]", crowded.join(", ")));
    let stages = Stages { local: 0, ..Stages::default() };
    let options = SearchOptions { stages, ..SearchOptions::default().with_work_limit(10_000) };
    assert_eq!(puzzle.solve(&options), Ok(Outcome::NoSolution));
}
