//! INPUT arguments, and `convert`.

use crate::support::{Home, run};

const SMALL: &str = "1..4..2..3....1.";

#[test]
fn inputs_of_every_kind_are_read_in_order() {
    let home = Home::new();
    home.write("named.toml", "1,,,\n,2,,\n,,3,\n,,,4\n");
    home.write("folder/base.toml", "size = 4\nrules.rows = true");
    home.write("folder/puzzle.txt", "extends = 'base.toml'\ngivens = '4...............'");
    let done = home.run(&["convert", "--to", "line", "named.toml", "-", "4x4", SMALL, "folder/puzzle.txt"], "2x2:o3\n");
    let expected = ["1....2....3....4", "...............3", "................", SMALL, "4..............."];
    assert_eq!((done.status, done.output.lines().collect::<Vec<_>>()), (0, expected.to_vec()), "{}", done.errors);
    assert_eq!(run(&["convert", "--to", "line"], SMALL).output, format!("{SMALL}\n"));
}

#[test]
fn an_argument_that_is_no_puzzle_is_a_missing_file_or_a_misspelt_variant() {
    for (argument, words) in [
        ("missing.toml", "no such file"),
        ("20310301.txt", "no such file"),
        ("2031/03/01", "no such file"),
        ("clasic", "did you mean `classic`"),
        (&SMALL[1..], "15 symbols"),
        (".", "cannot read"),
    ] {
        let done = run(&["convert", "--to", "line", argument, SMALL], "");
        assert_eq!((done.status, done.output), (2, format!("invalid\n{SMALL}\n")));
        assert!(done.errors.contains(words), "{}", done.errors);
    }
}

#[test]
fn a_saved_game_gives_its_rules_and_givens() {
    let home = Home::new();
    home.run(&["play", "--plain", "--variant", "diagonal", ".2.4.4.243212143"], "r1c1 1\nsave game.save\nquit\n");
    let done = home.run(&["convert", "--to", "line", "game.save"], "");
    assert_eq!(done.output, ".2.4.4.243212143\n");
    assert!(done.errors.contains("`diagonals`"), "{}", done.errors);
}

#[test]
fn rules_left_behind_are_named_once_or_refused() {
    let batch = format!("{SMALL}\n").repeat(3);
    let done = run(&["convert", "--to", "line", "--variant", "diagonal"], &batch);
    assert_eq!((done.status, &done.output, done.errors.matches("`diagonals`").count()), (0, &batch, 1));
    let done = run(&["convert", "--to", "csv", "--variant", "diagonal", SMALL], "");
    assert_eq!((done.status, done.output.as_str()), (2, ""));
    assert!(done.errors.contains("cannot carry `diagonals`"), "{}", done.errors);
}

#[test]
fn what_one_command_writes_the_next_reads_with_its_rules() {
    let killer = "extends = '4x4'\ngivens = '1..4..2..3......'\nrules.cage = { sum = 7, cells = 'r4c1 r4c2' }\n";
    let puzzles = format!("{killer}# ---\n{}", killer.replace("sum = 7", "sum = 3"));
    let solutions = run(&["solve", "--format", "line"], &puzzles);
    // The givens leave 2 and 1 in the cage, so a lost cage would solve the first too.
    assert_eq!(solutions.output, "none\n1234342143122143\n");
    for format in ["toml", "json", "fpuzzles", "sudokupad"] {
        let written = run(&["convert", "--to", format], &puzzles).output;
        assert_eq!(run(&["solve", "--format", "line"], &written).output, solutions.output, "{written}");
    }
}
