//! Classic puzzles in bulk, beside tdoku and Schoku.
//!
//! `--peer tdoku=COMMAND` is run with a file, and must look for a second solution to each line of it.
//! `--peer 'wasm=node web/scripts/timed.mjs'` adds our own WebAssembly module.
//! `--peer schoku=COMMAND` is run with that file and another for its solutions.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::support::{Bench, Outcome, anydoku, geometric_mean, peak_megabytes, time, unstarted};

const SETS: [&str; 6] = ["easy", "17-clue", "top95", "top1465", "hardest-11plus", "hardest-1106"];
const LINE_BYTES: usize = 82;
/// A set is repeated until it is a second's work, or has this many puzzles.
const MAX_PUZZLES: usize = 2_000_000;
const PIPED_PUZZLES: usize = 10_000_000;

/// Makes the command that solves a file.
type Program<'a> = &'a dyn Fn(&Path) -> Option<Command>;

pub fn run(bench: &Bench) -> Outcome {
    let Some(corpus) = bench.corpus("classic") else {
        println!("Skipped: it needs --corpus.");
        return Ok(());
    };
    let folder = tempfile::tempdir()?;
    let sets = Sets { corpus, repeated: folder.path().join("puzzles.txt") };
    speed(bench, &sets, &folder.path().join("solutions.txt"))?;
    if bench.wants("threads") {
        threads(&sets)?;
    }
    if bench.wants("memory") {
        memory(&sets)?;
    }
    Ok(())
}

fn solver(file: &Path, threads: &str) -> Command {
    let mut command = anydoku(&["solve", "--format", "line", "--threads", threads]);
    command.arg(file);
    command
}

fn with(mut command: Command, change: impl FnOnce(&mut Command) -> &mut Command) -> Command {
    change(&mut command);
    command
}

/// The seconds that some commands take side by side, their output thrown away.
fn seconds(commands: impl IntoIterator<Item = Command>) -> Outcome<f64> {
    let start = Instant::now();
    let running = commands
        .into_iter()
        .map(|mut command| command.stdout(Stdio::null()).spawn().map_err(|error| unstarted(&command, &error)));
    for mut child in running.collect::<Result<Vec<_>, _>>()? {
        let status = child.wait()?;
        if !status.success() {
            return Err(format!("a timed command ended with {status}").into());
        }
    }
    Ok(start.elapsed().as_secs_f64())
}

fn best_of(runs: usize, mut measure: impl FnMut() -> Outcome<f64>) -> Outcome<f64> {
    (0..runs).try_fold(f64::INFINITY, |best, _| Ok(best.min(measure()?)))
}

/// Each copy has its own order of digits, rows and columns, so that no branch predictor meets a puzzle twice.
fn shuffled_copies(text: &[u8], copies: usize) -> Vec<u8> {
    let (mut random, mut all) = (Xoshiro256PlusPlus::seed_from_u64(0), Vec::with_capacity(text.len() * copies));
    for _ in 0..copies {
        let [rows, columns] = [(); 2].map(|()| {
            let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
            bands.shuffle(&mut random);
            bands.iter_mut().for_each(|band| band.shuffle(&mut random));
            bands.concat()
        });
        let mut digits = *b"123456789";
        digits.shuffle(&mut random);
        let renamed =
            |byte: u8| byte.checked_sub(b'1').and_then(|digit| digits.get(usize::from(digit))).map_or(byte, |&new| new);
        for line in text.chunks_exact(LINE_BYTES) {
            all.extend(rows.iter().flat_map(|row| columns.iter().map(move |column| renamed(line[9 * row + column]))));
            all.push(b'\n');
        }
    }
    all
}

struct Sets {
    corpus: PathBuf,
    repeated: PathBuf,
}

impl Sets {
    fn file(&self, set: &str, extension: &str) -> PathBuf {
        self.corpus.join(format!("{set}.{extension}"))
    }

    /// Writes enough copies of a set to keep the program busy for a second, and returns the number of puzzles.
    fn repeat(&self, set: &str, program: Program<'_>) -> Outcome<usize> {
        let text = fs::read(self.file(set, "txt"))?;
        let (puzzles, mut copies) = (text.len() / LINE_BYTES, 1);
        loop {
            fs::write(&self.repeated, shuffled_copies(&text, copies))?;
            let taken = seconds(program(&self.repeated))?;
            let wanted = ((copies as f64 / taken).ceil() as usize).min(MAX_PUZZLES / puzzles);
            // Node takes over a tenth of a second to start, so a shorter run says little about the pace.
            if taken > 0.5 || wanted <= copies {
                fs::write(&self.repeated, shuffled_copies(&text, wanted))?;
                return Ok(wanted * puzzles);
            }
            copies = wanted.min(copies * 8);
        }
    }

    /// Microseconds a puzzle, if the program was given. Its time for a single puzzle is taken off, as its start-up.
    fn pace(&self, set: &str, program: Program<'_>) -> Outcome<Option<f64>> {
        if program(&self.repeated).is_none() {
            return Ok(None);
        }
        fs::write(&self.repeated, &fs::read(self.file(set, "txt"))?[..LINE_BYTES])?;
        let start_up = best_of(5, || seconds(program(&self.repeated)))?;
        let puzzles = self.repeat(set, program)?;
        Ok(Some((best_of(3, || seconds(program(&self.repeated)))? - start_up) * 1e6 / puzzles as f64))
    }
}

fn speed(bench: &Bench, sets: &Sets, peer_output: &Path) -> Outcome {
    let programs: [(&str, Program<'_>); 6] = [
        ("anydoku", &|file| Some(solver(file, "1"))),
        ("portable level", &|file| Some(with(solver(file, "1"), |command| command.env("ANYDOKU_SIMD", "portable")))),
        ("general engine", &|file| Some(with(solver(file, "1"), |command| command.args(["--engine", "general"])))),
        ("WebAssembly", &|file| Some(with(bench.peer("wasm")?, |command| command.arg("lines").arg(file)))),
        ("tdoku", &|file| Some(with(bench.peer("tdoku")?, |command| command.arg(file)))),
        ("Schoku", &|file| Some(with(bench.peer("schoku")?, |command| command.args([file, peer_output])))),
    ];
    let ([native, wasm, tdoku, schoku], names) = ([0, 3, 4, 5], programs.map(|program| program.0).join(" | "));
    println!("Microseconds a puzzle: whole process less start-up, one thread, proving uniqueness.\n");
    println!("| set | {names} | over tdoku | over Schoku | WebAssembly over tdoku |\n|---|{}", "--:|".repeat(9));
    let show = |figure: Option<f64>, digits: usize, unit: &str| {
        figure.map_or("–".to_owned(), |figure| format!("{figure:.digits$}{unit}"))
    };
    let mut ratios = [Vec::new(), Vec::new(), Vec::new()];
    for set in SETS.into_iter().filter(|set| bench.wants(set)) {
        let solutions = fs::read_to_string(sets.file(set, "solutions"))?;
        for mut command in [native, wasm].into_iter().filter_map(|own| programs[own].1(&sets.file(set, "txt"))) {
            if time(&mut command)?.1 != solutions {
                return Err(format!("the solutions of {set} are wrong").into());
            }
        }
        let paces = programs.iter().map(|program| sets.pace(set, program.1)).collect::<Outcome<Vec<_>>>()?;
        let mut cells = Vec::from_iter(paces.iter().map(|&pace| show(pace, 2, "")));
        for (ratios, [own, peer]) in ratios.iter_mut().zip([[native, tdoku], [native, schoku], [wasm, tdoku]]) {
            let ratio = paces[peer].zip(paces[own]).map(|(peer, own)| peer / own);
            ratios.extend(ratio);
            cells.push(show(ratio, 1, "×"));
        }
        println!("| {set} | {} |", cells.join(" | "));
    }
    let means = ratios.map(|ratios| show((!ratios.is_empty()).then(|| geometric_mean(&ratios)), 1, "×"));
    println!("| geometric mean | | | | | | | {} |", means.join(" | "));
    Ok(())
}

/// Two separate processes show what the machine can give, which is less than double if its threads share a core.
fn threads(sets: &Sets) -> Outcome {
    println!("\n| set | two threads over one | two processes over one |\n|---|--:|--:|");
    for set in ["17-clue", "hardest-11plus"] {
        sets.repeat(set, &|file| Some(solver(file, "1")))?;
        let best = |threads: &[&str]| best_of(3, || seconds(threads.iter().map(|count| solver(&sets.repeated, count))));
        let one = best(&["1"])?;
        println!("| {set} | {:.2}× | {:.2}× |", one / best(&["2"])?, 2.0 * one / best(&["1", "1"])?);
    }
    Ok(())
}

fn memory(sets: &Sets) -> Outcome {
    let text = fs::read(sets.file("easy", "txt"))?;
    let mut child = anydoku(&["solve", "--format", "line"]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    let mut pipe = child.stdin.take().ok_or("no pipe")?;
    (0..PIPED_PUZZLES.div_ceil(text.len() / LINE_BYTES)).try_for_each(|_| pipe.write_all(&text))?;
    let peak = peak_megabytes(&child);
    drop(pipe);
    child.wait()?;
    match peak {
        Some(megabytes) => println!("\nTen million puzzles from a pipe: {megabytes:.1} MB at most."),
        None => println!("\nThis system does not report peak memory."),
    }
    Ok(())
}
