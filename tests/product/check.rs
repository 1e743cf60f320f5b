//! `Puzzle::check` and its reasons, against a list of every 4×4 grid.

use std::time::Duration;

use anydoku::{Budget, Candidate, Check, CheckOptions, Conflict, Loader, Outcome, Puzzle, Reason, Redundancy, Stopped};

use crate::support::{run, small_solutions};

const UNIQUE: &str = "123..4.221....21";

fn puzzle(givens: &str, rest: &str) -> Puzzle {
    Loader::new().parse(&format!("extends = '4x4'\ngivens = '{givens}'\n{rest}")).unwrap()
}

fn check(puzzle: &Puzzle) -> Check {
    let mut options = CheckOptions::default();
    options.redundancy = true;
    puzzle.check(&options).unwrap()
}

fn conflict(check: Check) -> Conflict {
    let Some(Ok(Reason::Conflict(conflict))) = check.reason else { panic!("{check}") };
    conflict
}

fn redundancy(puzzle: &Puzzle) -> Redundancy {
    let Some(Ok(Reason::Redundancy(redundancy))) = check(puzzle).reason else { panic!("{puzzle}") };
    redundancy
}

fn with_entry(line: &str, index: usize, entry: &str) -> String {
    format!("{}{entry}{}", &line[..index], &line[index + 1..])
}

fn with_givens(line: &str, givens: &[Candidate]) -> String {
    let add = |line: String, given: &Candidate| {
        with_entry(&line, given.square.index(), &(given.symbol.index() + 1).to_string())
    };
    givens.iter().fold(line.to_owned(), add)
}

#[test]
fn missing_givens_lead_to_the_stated_solution_and_none_is_spare() {
    let line = "1.........4..4..";
    for stated in small_solutions(line) {
        let check = check(&puzzle(line, &format!("solution = '{stated}'")));
        assert_eq!(check.claimed_solution_fault, None);
        let Some(Ok(Reason::MissingGivens(givens))) = &check.reason else { panic!("{check}") };
        let whole = with_givens(line, givens);
        assert_eq!(small_solutions(&whole), [stated]);
        for given in givens {
            assert!(small_solutions(&with_entry(&whole, given.square.index(), ".")).len() > 1);
        }
    }
}

#[test]
fn two_solutions_differ_just_where_it_says() {
    let line = ".2.4.4.221434321";
    assert_eq!(small_solutions(line), ["1234341221434321", "3214143221434321"]);
    let check = check(&puzzle(line, ""));
    assert_eq!(Vec::from_iter(check.differing_squares().iter().map(|square| square.index())), [0, 2, 4, 6]);
    assert!(check.to_string().contains("They differ in 4 squares: r1c1, r1c3, r2c1 and r2c3."), "{check}");
}

#[test]
fn a_conflict_holds_only_the_parts_at_fault() {
    let cages = "rules.cage = [{ cells = 'r3c1 r4c1', sum = 5 }, { cells = 'r1c3 r1c4', sum = 3 }]";
    let puzzle = puzzle("1..............2", cages);
    let conflict = conflict(check(&puzzle));
    assert!(conflict.is_minimal);
    assert_eq!(with_givens(&".".repeat(16), &conflict.givens), "1...............");
    let titles: Vec<String> = conflict.clues.iter().map(|&index| puzzle.clues().nth(index).unwrap().title).collect();
    assert_eq!(titles, ["the 3 cage at r1c3"]);
    assert_eq!(conflict.rules, ["row 1"]);
}

#[test]
fn a_reason_that_runs_out_of_time_leaves_the_verdict_standing() {
    let mut options = CheckOptions::default();
    options.explain_time = Some(Duration::ZERO);
    let none = puzzle("11..............", "").check(&options).unwrap();
    assert!(none.outcome == Outcome::NoSolution && none.is_cut_short());
    let conflict = conflict(none);
    assert_eq!((conflict.is_minimal, conflict.givens.len()), (false, 2));

    let several = puzzle("1...............", "").check(&options).unwrap();
    assert!(matches!(several.outcome, Outcome::Multiple(..)) && several.is_cut_short());
    assert_eq!(several.reason, Some(Err(Stopped::OutOfTime)));
    assert_eq!(serde_json::to_value(&several).unwrap()["unfinished"], true);
}

#[test]
fn a_spent_budget_gives_no_verdict() {
    let mut options = CheckOptions::default();
    options.search = options.search.with_budget(Budget::unlimited().with_timeout(Duration::ZERO));
    assert_eq!(Loader::new().variant("25x25").unwrap().check(&options).err(), Some(Stopped::OutOfTime));
}

#[test]
fn a_wrong_stated_solution_is_named_by_its_first_wrong_square() {
    let check = check(&puzzle(UNIQUE, "solution = '1234341221433421'"));
    assert_eq!(small_solutions(UNIQUE), ["1234341221434321"]);
    assert_eq!(check.claimed_solution_fault.unwrap(), "it has 3 at r4c1, not 4");
}

#[test]
fn a_plain_fault_names_its_rule() {
    assert_eq!(puzzle("1..1............", "").plain_fault().unwrap(), "1 repeats in row 1, at r1c1 and r1c4");
    let impossible = puzzle("................", "rules.cage = { cells = 'r2c1 r2c2', sum = 9 }");
    assert!(impossible.plain_fault().unwrap().contains("the cage at r2c1"));
    assert_eq!(puzzle("1...............", "").plain_fault(), None);
}

#[test]
fn redundant_givens_are_those_that_leave_one_grid() {
    let is_spare = |&index: &usize| {
        UNIQUE.as_bytes()[index] != b'.' && small_solutions(&with_entry(UNIQUE, index, ".")).len() == 1
    };
    let expected: Vec<usize> = (0..16).filter(is_spare).collect();
    assert!(!expected.is_empty());
    assert_eq!(
        Vec::from_iter(redundancy(&puzzle(UNIQUE, "")).givens.iter().map(|given| given.square.index())),
        expected
    );
}

#[test]
fn a_dot_whose_absence_is_a_clue_is_not_redundant() {
    let marks = "rules.v = ['r1c2 r1c3', 'r2c2 r2c3', 'r3c2 r3c3', 'r4c2 r4c3', 'r2c1 r3c1', 'r2c2 r3c2', 'r2c3 r3c3', 'r2c4 r3c4']";
    assert_eq!(redundancy(&puzzle(UNIQUE, marks)).clues.len(), 8);
    assert_eq!(redundancy(&puzzle(UNIQUE, &format!("{marks}\nrules.unmarked.not = ['v']"))).clues.len(), 0);
}

#[test]
fn clashing_givens_are_not_called_valid() {
    let output = crate::support::run(&["check", "11.............."], "").output;
    assert!(output.starts_with("Its givens break a rule, so it has no solution."), "{output}");
}

#[test]
fn a_large_board_that_is_far_from_unique_gets_no_list_of_givens() {
    let checked = run(&["check", "25x25"], "");
    assert_eq!(checked.status, 1);
    assert!(
        checked.output.trim_end().ends_with("did not finish. A longer --timeout gives it more time."),
        "{}",
        checked.output
    );
}
