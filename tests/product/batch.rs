//! Batches: order, streaming, and the classic fast path against the general engine.

use std::io::{BufRead, BufReader, Read, Write};

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{Home, Run, run};

/// A full grid: the usual shifted rows, with symbols, bands and lines shuffled.
fn full_grid(random: &mut Random) -> Vec<u8> {
    let mut shuffled = |count: usize| {
        let mut order = Vec::from_iter(0..count);
        order.shuffle(random);
        order
    };
    let mut lines = || {
        Vec::from_iter(
            shuffled(3).into_iter().flat_map(|band| shuffled(3).into_iter().map(move |line| band * 3 + line)),
        )
    };
    let (rows, columns) = (lines(), lines());
    let symbols = shuffled(9);
    let symbol = |row: usize, column: usize| b'1' + symbols[(row * 3 + row / 3 + column) % 9] as u8;
    (0..81).map(|square| symbol(rows[square / 9], columns[square % 9])).collect()
}

/// Puzzles with one solution, many and none, the empty grid, and lines that are no puzzle.
fn mixed_lines(count: usize) -> String {
    let mut random = Random::seed_from_u64(5);
    let mut text = ".".repeat(81) + "\n";
    for _ in 1..count {
        let blanks = random.random_range(0.2..0.7);
        let mut line = full_grid(&mut random);
        line.iter_mut().filter(|_| random.random_bool(blanks)).for_each(|byte| *byte = b'.');
        match random.random_range(0..40) {
            0..8 => line[random.random_range(0..81)] = random.random_range(b'1'..=b'9'),
            8 => line[40] = b'~',
            9 => text += "# a comment\n",
            10 => line.push(b'\r'),
            11 => line.extend(b"  7.2 # a rating"),
            _ => {}
        }
        text += &(String::from_utf8(line).unwrap() + "\n");
    }
    text
}

fn unique_line() -> (String, String) {
    let solution = String::from_utf8(full_grid(&mut Random::seed_from_u64(6))).unwrap();
    (solution.replace('5', "."), solution)
}

fn run_at(level: &str, arguments: &[&str], input: &str) -> Run {
    let home = Home::new();
    home.write("puzzles.txt", input);
    let done = home.command(arguments).arg("puzzles.txt").env("ANYDOKU_SIMD", level).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: done.status.code().unwrap(), output: text(done.stdout), errors: text(done.stderr) }
}

fn levels() -> Vec<&'static str> {
    let runs_here = |level: &&str| run_at(level, &["count"], &unique_line().0).status == 0;
    let levels = Vec::from_iter(["avx512", "avx2", "portable"].into_iter().filter(runs_here));
    assert!(levels.contains(&"portable"));
    levels
}

/// Which of several solutions is shown is not fixed.
fn verdicts(output: &str) -> Vec<&str> {
    output.lines().map(|line| line.rsplit(' ').next().unwrap()).collect()
}

#[test]
fn every_level_and_thread_count_agrees_with_the_general_engine() {
    let (input, levels) = (mixed_lines(200), levels());
    for (command, thread_counts) in [(&["solve"][..], &["1", "5"][..]), (&["count", "--limit", "50"], &["5"])] {
        let with = |more: &[&'static str]| [command, &["--format", "line"], more].concat();
        let general = run_at("portable", &with(&["--engine", "general", "--threads", "1"]), &input);
        let expected = verdicts(&general.output);
        assert_eq!(expected.len(), 200);
        for word in if command[0] == "solve" { ["none", "multiple", "invalid"] } else { ["0", "1", "50+"] } {
            assert!(expected.iter().filter(|&&verdict| verdict == word).count() >= 2, "too few are {word}");
        }
        for level in &levels {
            for threads in thread_counts {
                let fast = run_at(level, &with(&["--threads", threads]), &input);
                assert_eq!(verdicts(&fast.output), expected, "{level}, {threads} threads");
                assert_eq!((fast.status, &fast.errors), (general.status, &general.errors));
            }
        }
    }
}

#[test]
fn check_and_first_say_the_same_as_solve() {
    let input = mixed_lines(200);
    let lines = |command: &[&str]| run(&[command, &["--format", "line"]].concat(), &input).output;
    let (solved, checked, first) = (lines(&["solve"]), lines(&["check"]), lines(&["solve", "--first"]));
    assert_eq!((checked.lines().count(), first.lines().count()), (200, 200));
    for ((solved, checked), first) in verdicts(&solved).into_iter().zip(checked.lines()).zip(first.lines()) {
        assert_eq!(checked, if solved.len() == 81 { "unique" } else { solved });
        assert!(if solved == "multiple" { first.len() == 81 } else { first == solved }, "{first} and {solved}");
    }
}

#[test]
fn a_fault_deep_in_a_large_input_is_named_by_its_line() {
    let (puzzle, solution) = unique_line();
    let many = format!("{puzzle}\n").repeat(20_000);
    let broken = format!("11{}", ".".repeat(79));
    let run = run(&["solve", "--format", "line", "--threads", "3"], format!("{many}{broken}\n{many}"));
    let solutions = format!("{solution}\n").repeat(20_000);
    assert!(run.output == format!("{solutions}none\n{solutions}"));
    assert!(run.errors.starts_with("<stdin>:20001: ") && run.errors.contains("r1c2"), "{}", run.errors);
    assert_eq!(run.status, 1);
}

#[test]
fn a_table_of_puzzles_and_solutions_takes_the_shortcut() {
    let (puzzle, solution) = unique_line();
    let table = format!("puzzle,solution\n{}", format!("{puzzle},{solution}\n").repeat(100));
    let run = run(&["solve", "--format", "line", "--stats"], table);
    assert_eq!(run.output, format!("{solution}\n").repeat(100));
    assert!(
        run.errors.starts_with("engine=classic simd=") && run.errors.contains("puzzles=100 guesses"),
        "{}",
        run.errors
    );
}

#[test]
fn a_puzzle_that_runs_out_of_time_keeps_its_place() {
    let input = format!("{0}\n{1}\n{0}\n", unique_line().0, ".".repeat(81));
    let run = run(&["count", "--format", "line", "--timeout", "0.2", "--threads", "2"], input);
    assert_eq!((run.output.as_str(), run.status), ("1\ntimeout\n1\n", 3));
    assert!(run.errors.starts_with("<stdin>:2: out of time"), "{}", run.errors);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let (puzzle, solution) = unique_line();
    for threads in ["1", "4"] {
        let home = Home::new();
        let mut child = home.command(&["solve", "--format", "line", "--threads", threads]).spawn().unwrap();
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for count in [1, 1, 30, 1] {
            input.write_all(format!("{puzzle}\n").repeat(count).as_bytes()).unwrap();
            assert!(output.by_ref().take(count).all(|line| line.unwrap() == solution));
        }
        drop(input);
        assert!(output.next().is_none() && child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let home = Home::new();
    home.write("puzzles.txt", format!("{}\n", unique_line().0).repeat(50_000));
    let mut child = home.command(&["solve", "--format", "line", "--threads", "3", "puzzles.txt"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
}

#[test]
fn the_graph_chooses_the_engine_and_the_switch_its_level() {
    let (puzzle, _) = unique_line();
    for level in levels() {
        let run = run_at(level, &["solve", "--format", "line", "--stats"], &format!("{puzzle}\n{puzzle}\n"));
        assert!(run.errors.contains(&format!("engine=classic simd={level} puzzles=2")), "{}", run.errors);
    }
    let refused = run_at("mmx", &["solve"], &puzzle);
    assert!(refused.status == 2 && refused.errors.contains("ANYDOKU_SIMD"), "{}", refused.errors);

    let map = ["aaabbbccc\n", "dddeeefff\n", "ggghhhiii\n"].map(|row| row.repeat(3)).concat();
    let letters = format!(
        "size = 9\nsymbols = \"ABCDEFGHI\"\n[rules]\nrows = true\ncolumns = true\nregions.map = \"\"\"\n{map}\"\"\"\n"
    );
    assert!(run(&["solve", "--first", "--stats"], &letters).errors.contains("engine=classic"));
    let diagonal = run(&["solve", "--first", "--stats", "--variant", "diagonal"], ".".repeat(81));
    assert!(diagonal.errors.contains("engine=") && !diagonal.errors.contains("engine=classic"));
}
