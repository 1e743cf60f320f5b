//! `solve` and `count`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::{Home, run};

const TEACHING_GRID: &str = "1.........4..4..";
const UNIQUE: &str = "12.43..2.14.43.1";
const CLASHING: &str = "11..............";

fn line(arguments: &[&str]) -> (String, i32) {
    let done = run(&[arguments, &["--format", "line"]].concat(), "");
    (done.output.trim_end().to_owned(), done.status)
}

/// Whether sixteen digits fill a 4×4.
fn is_filled(grid: &str) -> bool {
    let units = |square: usize| [square / 4, 4 + square % 4, 8 + square / 8 * 2 + square % 4 / 2];
    let placed = grid.chars().enumerate().flat_map(|(square, digit)| units(square).map(|unit| (unit, digit)));
    grid.len() == 16 && placed.filter(|(_, digit)| ('1'..='4').contains(digit)).collect::<BTreeSet<_>>().len() == 48
}

#[test]
fn each_verdict_has_its_line_and_status() {
    assert_eq!(line(&["solve", UNIQUE]), ("1234341221434321".to_owned(), 0));
    assert_eq!(line(&["solve", CLASHING]), ("none".to_owned(), 1));
    let (several, status) = line(&["solve", TEACHING_GRID]);
    assert!(several.strip_suffix(" multiple").is_some_and(is_filled) && status == 1, "{several}");
    let (first, status) = line(&["solve", "--first", TEACHING_GRID]);
    assert!(is_filled(&first) && status == 0, "{first}");
}

#[test]
fn json_gives_the_verdict_and_the_count() {
    let parsed = |arguments: &[&str]| -> Value {
        serde_json::from_str(&run(&[arguments, &["--format", "json"]].concat(), "").output).unwrap()
    };
    assert_eq!(
        parsed(&["solve", UNIQUE]),
        json!({ "verdict": "unique", "solution": "1234341221434321", "puzzle": UNIQUE })
    );
    assert_eq!(parsed(&["solve", CLASHING]), json!({ "verdict": "none", "solution": null, "puzzle": CLASHING }));
    assert_eq!(parsed(&["count", TEACHING_GRID]), json!({ "count": 6, "exact": true }));
    assert_eq!(parsed(&["count", "--limit", "6", TEACHING_GRID]), json!({ "count": 6, "exact": false }));
}

#[test]
fn a_broken_rule_and_an_impossible_clue_are_named() {
    let home = Home::new();
    home.write("cage.toml", "extends = \"classic\"\n[rules]\ncage = [{ sum = 2, cells = \"r1c1 r1c2\" }]\n");
    for command in ["solve", "count"] {
        assert!(home.run(&[command, CLASHING], "").errors.contains("r1c2"));
        assert!(home.run(&[command, "cage.toml"], "").errors.contains("cage"));
    }
}

#[test]
fn known_counts_come_out_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        let count = |input: &[&str]| line(&[&["count", "--threads", threads], input].concat());
        assert_eq!(count(&["4x4"]), ("288".to_owned(), 0));
        assert_eq!(count(&["--variant", "diagonal", "................"]).0, "48");
        assert_eq!(count(&["--limit", "100", "4x4"]).0, "100+");
        assert_eq!(count(&["--variant", "latin-square", &".".repeat(25)]).0, "161280");
        assert_eq!(count(&[CLASHING]), ("0".to_owned(), 0));
    }
}

#[test]
fn a_count_passes_32_bits() {
    let home = Home::new();
    home.write("row.toml", "size = [1, 20]\n[rules]\nrows = true\n");
    let orders: u128 = (1..=20).product();
    assert_eq!(home.run(&["count", "--format", "line", "row.toml"], "").output, format!("{orders}\n"));
}

#[test]
fn shards_add_up_to_the_count() {
    let part = |shard| {
        line(&["count", "--shard", shard, "--variant", "latin-square", &".".repeat(25)]).0.parse::<u64>().unwrap()
    };
    let parts = ["1/3", "2/3", "3/3"].map(part);
    assert!(parts.iter().sum::<u64>() == 161_280 && !parts.contains(&0), "{parts:?}");
    for bad in ["0/3", "4/3", "1/0", "1/10001", "half"] {
        assert_eq!(line(&["count", "--shard", bad, "4x4"]), (String::new(), 2));
    }
}

#[test]
fn all_lists_each_solution_once() {
    let (listed, status) = line(&["solve", "--all", "4x4"]);
    assert!(listed.lines().all(is_filled) && status == 0);
    assert_eq!((listed.lines().count(), listed.lines().collect::<BTreeSet<_>>().len()), (288, 288));
    assert_eq!(line(&["solve", "--all", "--limit", "20", "classic"]).0.lines().count(), 20);
}

#[test]
fn an_endless_list_ends_quietly_with_its_reader() {
    let home = Home::new();
    let mut child = home.command(&["solve", "--all", "--format", "line", "classic"]).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(500).count(), 500);
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
}

#[test]
fn a_count_that_is_stopped_says_how_far_it_got() {
    for variant in ["classic", "diagonal"] {
        let done = run(&["count", "--format", "line", "--timeout", "0.2", variant], "");
        assert_eq!((done.output.as_str(), done.status), ("timeout\n", 3));
        assert!(done.errors.contains("so far"), "{}", done.errors);
    }
}

#[cfg(unix)]
#[test]
fn one_ctrl_c_ends_a_run_whose_input_stays_open() {
    use std::io::Write;
    use std::time::Duration;
    // The first has another puzzle ahead, and the second a thread that waits for one.
    for (command, puzzles) in [("solve --all --threads 1", 2), ("count --threads 2", 1)] {
        let home = Home::new();
        let arguments = Vec::from_iter(command.split(' ').chain(["--format", "line", "--timeout", "20"]));
        let mut child = home.command(&arguments).stdout(std::process::Stdio::null()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(format!("{:.<81}\n", "").repeat(puzzles).as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(300));
        assert!(std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
        let has_ended = (0..1000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            child.try_wait().unwrap().is_some()
        });
        drop(input);
        let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert!(has_ended && errors.lines().count() <= 1, "{command}: {errors}");
    }
}

#[test]
fn the_estimate_is_within_its_error_of_the_count() {
    let done = run(&["count", "--estimate", "--timeout", "600", "--format", "json", "4x4"], "");
    let estimate: Value = serde_json::from_str(&done.output).unwrap();
    let (count, error) = (10f64.powf(estimate["log10"].as_f64().unwrap()), estimate["error"].as_f64().unwrap());
    assert!(error <= 0.005 && (count / 288.0 - 1.0).abs() < 0.02, "{estimate}");
}

#[test]
fn an_estimate_of_few_solutions_or_none_is_exact() {
    let done = run(&["count", "--estimate", "--format", "line", "-"], "11..............\n1.........4..4..\n");
    assert_eq!(done.output, "0.00e0 0.0%\n6.00e0 0.0%\n");
}

#[test]
fn stats_name_the_engine() {
    let engine = |choice| run(&["solve", "--first", "--stats", "--engine", choice, "classic"], "").errors;
    assert!(engine("auto").contains("engine=classic"));
    assert!(engine("general").contains("engine=lanes"));
}
