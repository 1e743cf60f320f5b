use super::*;
use crate::puzzle::Loader;

fn picture(toml: &str, options: &TextOptions) -> String {
    let puzzle = Loader::new().parse(toml).unwrap();
    draw_filling(puzzle.variant(), puzzle.givens(), options)
}

#[test]
fn a_plain_grid_has_lines_only_between_regions() {
    let ascii = TextOptions { ascii: true, ..TextOptions::default() };
    let expected =
        "+-----+-----+\n| 1 . | . . |\n| . . | . 2 |\n+-----+-----+\n| . . | . . |\n| . 3 | . . |\n+-----+-----+\n";
    assert_eq!(picture("extends = '4x4'\ngivens = '1......2.....3..'", &ascii), expected);
}
