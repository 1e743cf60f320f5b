use super::ambiguity::settling_givens;
use super::contradiction::{conflict, plain_fault};
use super::redundancy::redundancy;
use crate::budget::Budget;
use crate::layout::Square;
use crate::logic::Candidate;
use crate::puzzle::{Loader, Puzzle};
use crate::search::{Outcome, SearchOptions, Solver};

fn puzzle(givens: &str, rules: &str) -> Puzzle {
    Loader::new().parse(&format!("extends = '4x4'\ngivens = '{givens}'\n[rules]\n{rules}")).unwrap()
}

fn solve(puzzle: &Puzzle) -> Outcome {
    Solver::new(puzzle.variant()).solve(&puzzle.start(), &SearchOptions::default()).unwrap()
}

fn squares(givens: &[Candidate]) -> Vec<Square> {
    givens.iter().map(|given| given.square).collect()
}

#[test]
fn settling_givens_leave_one_solution_and_none_can_be_spared() {
    let puzzle = puzzle("1.........4..4..", "");
    let Outcome::Multiple(target, _) = solve(&puzzle) else { panic!() };
    let added = settling_givens(&puzzle, &target, &Budget::unlimited()).unwrap();
    let mut filling = puzzle.givens().to_vec();
    added.iter().for_each(|given| filling[given.square.index()] = Some(given.symbol));
    assert_eq!(puzzle.variant().brute_force(&filling).len(), 1);
    for square in squares(&added) {
        let mut fewer = filling.clone();
        fewer[square.index()] = None;
        assert!(puzzle.variant().brute_force(&fewer).len() > 1);
    }
}

#[test]
fn a_conflict_holds_only_the_parts_at_fault() {
    let puzzle =
        puzzle("1..............2", "cage = [{ cells = 'r3c1 r4c1', sum = 5 }, { cells = 'r1c3 r1c4', sum = 3 }]");
    let conflict = conflict(&puzzle, &Budget::unlimited());
    assert!(conflict.is_minimal);
    assert_eq!(puzzle.layout().names(&squares(&conflict.givens)), "r1c1");
    let titles: Vec<&str> = conflict.clues.iter().map(|&clue| puzzle.variant().clues()[clue].title()).collect();
    assert_eq!(titles, ["the 3 cage at r1c3"]);
    assert_eq!(conflict.rules, ["row 1"]);
}

#[test]
fn a_conflict_that_runs_out_of_time_is_not_called_minimal() {
    let budget = Budget::unlimited().with_timeout(std::time::Duration::ZERO);
    let conflict = conflict(&puzzle("11..............", ""), &budget);
    assert!(!conflict.is_minimal);
    assert_eq!(conflict.givens.len(), 2);
}

#[test]
fn a_plain_fault_names_its_rule() {
    assert_eq!(plain_fault(&puzzle("1..1............", "")).unwrap(), "1 repeats in row 1, at r1c1 and r1c4");
    let impossible = puzzle("................", "cage = { cells = 'r2c1 r2c2', sum = 9 }");
    assert!(plain_fault(&impossible).unwrap().contains("the cage at r2c1"));
    assert_eq!(plain_fault(&puzzle("1...............", "")), None);
}

#[test]
fn redundant_givens_are_those_that_brute_force_can_spare() {
    let puzzle = puzzle("123..4.221....21", "");
    let Outcome::Unique(solution) = solve(&puzzle) else { panic!() };
    let spared = |square: &Square| {
        let mut fewer = puzzle.givens().to_vec();
        fewer[square.index()].take().is_some() && puzzle.variant().brute_force(&fewer).len() == 1
    };
    let expected: Vec<Square> = puzzle.layout().squares().filter(spared).collect();
    assert!(!expected.is_empty());
    assert_eq!(squares(&redundancy(&puzzle, &solution, &Budget::unlimited()).unwrap().givens), expected);
}

#[test]
fn a_dot_whose_absence_is_a_clue_is_not_redundant() {
    let spare_clues = |rules: &str| {
        let puzzle = puzzle("123..4.221....21", rules);
        let Outcome::Unique(solution) = solve(&puzzle) else { panic!() };
        redundancy(&puzzle, &solution, &Budget::unlimited()).unwrap().clues.len()
    };
    let marks =
        "v = ['r1c2 r1c3', 'r2c2 r2c3', 'r3c2 r3c3', 'r4c2 r4c3', 'r2c1 r3c1', 'r2c2 r3c2', 'r2c3 r3c3', 'r2c4 r3c4']";
    assert_eq!(spare_clues(marks), 8);
    assert_eq!(spare_clues(&format!("{marks}\nunmarked.not = ['v']")), 0);
}
