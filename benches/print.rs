//! Booklets of 500 puzzles, from input to finished file.

use std::fs;

use crate::support::{Bench, Outcome, anydoku, percentile, time};

const PUZZLES: usize = 500;
const RUNS: usize = 3;
/// Puzzles with clues are slow to make, so a few are made and repeated. Each copy is read, solved and rated anew.
const MADE_WITH_CLUES: usize = 20;

/// The variant, the file, and any flags.
const BOOKLETS: &[(&str, &str, &[&str])] = &[
    ("classic", "booklet.pdf", &[]),
    ("classic", "booklet.pdf", &["--no-level", "--no-solutions"]),
    ("classic", "booklet.pdf", &["--candidates", "--per-page", "1"]),
    ("classic", "booklet.pdf", &["--paper", "6x9in", "--title", "Book", "--title-page", "--sections"]),
    ("classic", "booklet.svg", &["--solutions"]),
    ("killer", "booklet.pdf", &[]),
    ("killer", "booklet.pdf", &["--no-level", "--no-solutions"]),
];

pub fn run(bench: &Bench) -> Outcome {
    let folder = tempfile::tempdir()?;
    println!("| {PUZZLES} puzzles | file | flags | seconds | seconds on one thread | megabytes |");
    println!("|---|---|---|--:|--:|--:|");
    for &(variant, file, flags) in BOOKLETS.iter().filter(|(variant, ..)| bench.wants(variant)) {
        let (input, output) = (folder.path().join(variant), folder.path().join(file));
        if !input.exists() {
            fs::write(&input, puzzles(variant)?)?;
        }
        let median = |threads: &[&str]| -> Outcome<f64> {
            let once = |_| {
                let mut command = anydoku(&["print"]);
                let (seconds, _) = time(command.arg(&input).args(flags).args(threads).arg("-o").arg(&output))?;
                Ok(seconds)
            };
            Ok(percentile(&(0..RUNS).map(once).collect::<Outcome<Vec<f64>>>()?, 0.5))
        };
        let (seconds, on_one_thread) = (median(&[])?, median(&["--threads", "1"])?);
        let bytes = fs::read(&output)?;
        fs::remove_file(&output)?;
        // A PDF's text is compressed, so its pages are counted. None holds more than six puzzles.
        let text = String::from_utf8_lossy(&bytes);
        let has_last = [format!("Puzzle {PUZZLES}"), format!("{PUZZLES}. ")].iter().any(|title| text.contains(title));
        if !has_last && text.matches("/Type/Page/").count() < PUZZLES / 6 {
            return Err(format!("the {variant} booklet lacks some puzzles").into());
        }
        let (flags, megabytes) = (flags.join(" "), bytes.len() as f64 / 1e6);
        println!("| {variant} | {file} | {flags} | {seconds:.2} | {on_one_thread:.2} | {megabytes:.1} |");
    }
    Ok(())
}

fn puzzles(variant: &str) -> Outcome<String> {
    let generate = |count: usize| {
        time(&mut anydoku(&["generate", "--variant", variant, "--seed", "1", "--count", &count.to_string()]))
    };
    let (_, few) = generate(MADE_WITH_CLUES)?;
    let are_lines = few.lines().count() == MADE_WITH_CLUES;
    Ok(if are_lines { generate(PUZZLES)?.1 } else { vec![few; PUZZLES / MADE_WITH_CLUES].join("\n# ---\n") })
}
