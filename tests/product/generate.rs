//! The `generate` command, and the example puzzles.

use std::collections::{BTreeSet, HashSet};
use std::fs;

use crate::support::{Home, files_under, run};

fn generate(arguments: &str) -> String {
    let done = run(&format!("generate {arguments}").split(' ').collect::<Vec<_>>(), "");
    assert_eq!(done.status, 0, "{done:?}");
    done.output
}

#[test]
fn a_seed_gives_the_same_puzzles_whatever_the_threads_instructions_and_shards() {
    for request in [
        "--minimal --count 140",
        "--level 3 --count 2",
        "--variant 6x6 --variant thermo --count 3",
        "--level 1-3 --count 7",
        "--variant 6x6 --variant killer --level 2 --symmetry rotate-180 --count 3",
    ] {
        let request = format!("--seed 5 --format line {request}");
        let whole = generate(&format!("{request} --threads 3"));
        let home = Home::new();
        let mut portable = home.command(&format!("generate {request} --threads 1").split(' ').collect::<Vec<_>>());
        assert_eq!(portable.env("ANYDOKU_SIMD", "portable").output().unwrap().stdout, whole.as_bytes());
        assert!(generate(&format!("{request} --shard 2/2")).lines().eq(whole.lines().skip(1).step_by(2)));
        assert_eq!(whole.lines().collect::<HashSet<_>>().len(), whole.lines().count());
    }
}

#[test]
fn a_pipe_gets_lines_only_where_they_lose_nothing() {
    for (variants, is_line) in [("4x4", true), ("4x4 --variant diagonal", false), ("4x4 --variant killer", false)] {
        let stream = generate(&format!("--count 2 --seed 1 --variant {variants}"));
        assert_eq!(stream.lines().count() == 2, is_line, "{stream}");
        assert!(!stream.contains("[generate]"));
        assert_eq!(run(&["check", "--format", "line"], stream).output, "unique\nunique\n");
    }
}

#[test]
fn a_folder_gets_a_file_for_each_puzzle_and_loses_none() {
    let home = Home::new();
    let request = ["generate", "--variant", "4x4", "--count", "10", "--seed", "3", "-o", "new/set"];
    assert_eq!((home.run(&request, "").status, home.run(&request, "").status), (0, 0));
    assert_eq!(home.path().join("new/set").read_dir().unwrap().count(), 10);
    assert_eq!(home.run(&["check", "--format", "line", "new/set/4x4-3-10.toml"], "").output, "unique\n");
    let edited = home.write("new/set/4x4-3-02.toml", "# mine");
    assert!(home.run(&request, "").errors.contains("holds another puzzle"));
    assert_eq!(fs::read_to_string(edited).unwrap(), "# mine");
}

#[test]
fn each_kind_of_failure_has_its_status() {
    for (arguments, status, cause) in [
        ("--variant twodoku --symmetry mirror-both", 1, "does not have the symmetry"),
        ("--givens 82", 1, "from 0 to 81 givens"),
        ("--symmetry rotate180", 2, "did you mean `rotate-180`"),
        ("--level 3-1", 2, "the lower level comes first"),
        ("--clues thermometer", 2, "thermo"),
        ("--shard 1/2", 2, "--seed"),
        ("--timeout 0", 3, "out of time"),
    ] {
        let done = run(&format!("generate {arguments}").split(' ').collect::<Vec<_>>(), "");
        assert!(
            done.status == status && done.errors.contains(cause) && done.output.is_empty(),
            "{arguments}: {done:?}"
        );
    }
}

#[test]
fn a_graded_set_rises_and_its_files_sort_in_order() {
    let rated = run(&["rate", "--format", "line"], generate("--variant 4x4 --level 1-3 --count 8 --seed 2")).output;
    assert_eq!(String::from_iter(rated.lines().map(|line| line.split(' ').nth(1).unwrap())), "11122233");
    let home = Home::new();
    home.run(&["generate", "4x4", "--level", "beginner-medium", "--seed", "2", "-o", "set"], "");
    let files =
        home.path().join("set").read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    assert!(BTreeSet::from_iter(files).iter().eq([
        "4x4-2-1-beginner.toml",
        "4x4-2-2-easy.toml",
        "4x4-2-3-medium.toml"
    ]));
}

#[test]
fn regions_are_drawn_on_any_board() {
    for board in ["6x6", "samurai"] {
        let made = generate(&format!("--variant jigsaw --variant {board} --level 1 --seed 1"));
        assert!(made.contains("regions.map") && !made.contains("boxes"), "{made}");
        assert_eq!(run(&["check", "--format", "line"], made).output, "unique\n");
    }
}

#[test]
fn clues_that_cannot_be_symmetric_get_a_note() {
    let done = run(&["generate", "--variant", "4x4", "--variant", "xv", "--symmetry", "rotate-180"], "");
    assert!(done.status == 0 && done.errors.contains("does not shape the `x` clues"), "{done:?}");
}

#[test]
fn every_example_puzzle_has_one_solution() {
    let files = files_under("examples/puzzles", "toml");
    let paths = files.iter().map(|file| file.to_str().unwrap());
    let done = run(&["check", "--format", "line"].into_iter().chain(paths).collect::<Vec<_>>(), "");
    assert!(files.len() > 20 && done.output == "unique\n".repeat(files.len()), "{files:?} {done:?}");
}
