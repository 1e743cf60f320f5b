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

#[test]
fn a_file_reads_the_same_as_input_as_a_variant_and_through_extends() {
    // Short runs of accented letters are what a guess at the language would get wrong.
    let text = "size = 4\r\nsymbols = 'àéîõ'\r\ngivens = 'àéîõ............'\r\nrules.rows = true\r\n";
    let marked = format!("\u{feff}{text}");
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let savings: [Vec<u8>; 10] = [
        text.replace("\r\n", "\r").into(),
        text.replace("\r\n", "\r\r\n").into(),
        wide(&marked.replace("\r\n", "\r"), u16::to_le_bytes),
        text.into(),
        marked.clone().into(),
        text.chars().map(|character| character as u8).collect(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(text, u16::to_le_bytes),
        wide(text, u16::to_be_bytes),
    ];
    for saving in savings {
        let home = Home::new();
        home.write("base.toml", &saving);
        home.write("child.toml", "extends = 'base.toml'");
        for arguments in [&["base.toml"][..], &["child.toml"], &["--variant", "base.toml", "àéîõ............"]] {
            let done = home.run(&[&["convert", "--to", "line"], arguments].concat(), "");
            assert_eq!(done.output, "àéîõ............\n", "{arguments:?} {saving:?} {}", done.errors);
        }
    }
}

#[test]
fn blanks_in_windows_1252_are_blanks() {
    for blank in [0xb7, 0x95, 0x97] {
        let line: Vec<u8> = SMALL.bytes().map(|byte| if byte == b'.' { blank } else { byte }).collect();
        assert_eq!(run(&["convert", "--to", "line"], line).output, format!("{SMALL}\n"));
    }
}
