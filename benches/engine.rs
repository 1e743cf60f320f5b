//! The general engine: hard variants beside ISS, large grids beside SAT solvers, threads, and the estimate.
//!
//! The peer `iss` reads a puzzle in its own notation from each line of standard input, and at once writes a line
//! with its solving time in milliseconds, the number of solutions up to two, and its guesses. The peers `minisat` and
//! `cadical` take a DIMACS file. `time` is GNU time, for peak memory. `wasm` is `node web/scripts/timed.mjs`.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Bench, Outcome, PROGRAM, anydoku, geometric_mean, percentile, race, time, unstarted};

/// A puzzle that took ISS this many milliseconds, in the corpus's own table, is hard.
pub const HARD: f64 = 50.0;
const LARGE_SECONDS: u64 = 10;
/// For each engine, the first givens of a grid that takes it some seconds to count.
pub const LONG_COUNTS: [(&str, &str); 2] =
    [("general", "1234567894567891237891234562143"), ("auto", "123456789456789123789123456214")];
const SOLVE: [&str; 5] = ["solve", "--format", "line", "--threads", "1"];

pub fn run(bench: &Bench) -> Outcome {
    type Measurement = fn(&Bench) -> Outcome;
    let measurements: [(&str, Measurement); 7] = [
        ("hard", hard),
        ("rest", rest),
        ("16x16", sixteen),
        ("25x25", twenty_five),
        ("sparse", sparse),
        ("threads", threads),
        ("estimate", estimate),
    ];
    measurements.iter().filter(|(name, _)| bench.wants(name)).try_for_each(|(_, measure)| measure(bench))
}

/// The least of a few timings, or just one if it is long, and the output.
fn best(command: &mut Command) -> Outcome<(f64, String)> {
    let (mut least, output) = time(command)?;
    for _ in 0..if least < 0.1 { 4 } else { 0 } {
        least = least.min(time(command)?.0);
    }
    Ok((least, output))
}

pub fn prove_unique(path: &Path) -> Outcome<f64> {
    let (seconds, output) = best(anydoku(&SOLVE).arg(path))?;
    let is_unique = output.lines().all(|line| !["none", "multiple", "invalid"].iter().any(|word| line.ends_with(word)));
    if is_unique && !output.is_empty() {
        Ok(1e3 * seconds)
    } else {
        Err(format!("{}: {output}", path.display()).into())
    }
}

/// The file and the ISS notation of each hard puzzle.
pub fn hard_puzzles(bench: &Bench) -> Outcome<Vec<(String, String)>> {
    let Some(table) = bench.corpus("iss.tsv") else { return Ok(Vec::new()) };
    let row = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [file, notation, milliseconds, ..] if milliseconds.parse().is_ok_and(|taken: f64| taken >= HARD) => {
            Some((file.to_owned(), notation.to_owned()))
        }
        _ => None,
    };
    Ok(fs::read_to_string(table)?.lines().filter_map(row).collect())
}

fn hard(bench: &Bench) -> Outcome {
    let (Some(folder), Some(mut iss)) = (bench.corpus("variants"), bench.peer("iss")) else { return Ok(()) };
    let puzzles = hard_puzzles(bench)?;
    let mut iss = iss.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(|error| unstarted(&iss, &error))?;
    let (mut input, output) = iss.stdin.take().zip(iss.stdout.take()).ok_or("no pipe")?;
    let mut answers = BufReader::new(output).lines();
    println!("| puzzle | ISS ms | ISS guesses | ms | guesses | conflicts | ratio |\n|---|--:|--:|--:|--:|--:|--:|");
    let (mut ratios, mut their_times) = (Vec::new(), Vec::new());
    for (file, notation) in &puzzles {
        let mut their_guesses = String::new();
        let theirs = || {
            writeln!(input, "{notation}")?;
            let line = answers.next().ok_or("ISS did not answer for every puzzle")??;
            let [milliseconds, "1", guesses, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(format!("ISS did not find {file} unique: {line}").into());
            };
            guesses.clone_into(&mut their_guesses);
            Ok(milliseconds.parse()?)
        };
        let [their_time, ours] = race(theirs, || prove_unique(&folder.join(file)))?;
        let statistics = String::from_utf8(anydoku(&SOLVE).arg("--stats").arg(folder.join(file)).output()?.stderr)?;
        let counter = |name| statistics.split_whitespace().find_map(|word| word.strip_prefix(name)).unwrap_or("");
        let (guesses, conflicts, ratio) = (counter("guesses="), counter("conflicts="), their_time / ours);
        println!("| {file} | {their_time} | {their_guesses} | {ours:.1} | {guesses} | {conflicts} | {ratio:.1} |");
        ratios.push(ratio);
        their_times.push(their_time);
    }
    drop(input);
    iss.wait()?;
    if ratios.is_empty() {
        return Err("the corpus lists no hard puzzles".into());
    }
    let (mean, worst) = (geometric_mean(&ratios), percentile(&ratios, 0.0));
    println!("\nOver ISS on {} puzzles: geometric mean {mean:.1}×, worst {worst:.1}×.\n", ratios.len());
    let files = Vec::from_iter(puzzles.iter().map(|(file, _)| folder.join(file)));
    bench.peer("wasm").map_or(Ok(()), |wasm| webassembly(wasm, &files, &their_times))
}

fn webassembly(mut wasm: Command, files: &[PathBuf], their_times: &[f64]) -> Outcome {
    let (answers, mut ratios) = (time(wasm.arg("variants").args(files))?.1, Vec::new());
    let mut answers = answers.lines();
    println!("| puzzle | ISS ms | WebAssembly ms | ratio |\n|---|--:|--:|--:|");
    for (file, theirs) in files.iter().zip(their_times) {
        let name = file.file_name().unwrap_or_default().display();
        let Some((ours, "unique")) = answers.next().and_then(|line| line.split_once(' ')) else {
            return Err(format!("the WebAssembly module did not find {name} unique").into());
        };
        let ratio = theirs / ours.parse::<f64>()?;
        println!("| {name} | {theirs} | {ours} | {ratio:.1} |");
        ratios.push(ratio);
    }
    let (mean, worst) = (geometric_mean(&ratios), percentile(&ratios, 0.0));
    println!("\nWebAssembly over ISS: geometric mean {mean:.1}×, worst {worst:.2}×.\n");
    Ok(())
}

fn rest(bench: &Bench) -> Outcome {
    let Some(folder) = bench.corpus("variants") else { return Ok(()) };
    let (hard, mut timings) = (hard_puzzles(bench)?, Vec::new());
    for entry in fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        if hard.iter().all(|(file, _)| *file != name) {
            timings.push((prove_unique(&path)?, name));
        }
    }
    timings.sort_by(|one, other| other.0.total_cmp(&one.0));
    let times: Vec<f64> = timings.iter().map(|timing| timing.0).collect();
    let (median, quick) = (percentile(&times, 0.5), times.iter().filter(|&&time| time < 5.0).count());
    let slowest: Vec<String> = timings.iter().take(8).map(|(time, name)| format!("{name} {time:.1}")).collect();
    println!("| other variants | median ms | under 5 ms | slowest, in ms |\n|--:|--:|--:|---|");
    println!("| {} | {median:.1} | {quick} | {} |\n", times.len(), slowest.join(", "));
    Ok(())
}

fn sparse(_: &Bench) -> Outcome {
    let first = "solve --first";
    let works = [
        ("49×49", first, "extends = 'classic'\nsize = 49"),
        ("64×64", first, "extends = 'classic'\nsize = 64"),
        ("25×25 with disjoint groups", first, "extends = '25x25'\nrules.disjoint-groups = true"),
        ("25×25 with an X-sum", first, "extends = '25x25'\nrules.x-sum = { sum = 150, cells = 'r2c1-r2c25' }"),
        ("25×25", "candidates", "extends = '25x25'"),
        ("25×25", "check", "extends = '25x25'"),
    ];
    println!("| empty board | command | ms |\n|---|---|--:|");
    for (name, command, text) in works {
        let mut file = tempfile::Builder::new().suffix(".toml").tempfile()?;
        writeln!(file, "{text}")?;
        let (seconds, output) = best(anydoku(&[]).args(command.split(' ')).args(["--threads", "1"]).arg(file.path()))?;
        if output.lines().count() < 25 {
            return Err(format!("`{command}` gave no board for {name}: {output}").into());
        }
        println!("| {name} | `{command}` | {:.0} |", 1e3 * seconds);
    }
    println!();
    Ok(())
}

/// Runs a SAT solver until the deadline, and returns the true variables if it finds a model.
fn satisfy(bench: &Bench, peer: &str, formula: &str, deadline: Duration) -> Outcome<Option<(f64, Option<Vec<u32>>)>> {
    let folder = tempfile::tempdir()?;
    let [input, log, model] = ["puzzle.cnf", "log", "model"].map(|name| folder.path().join(name));
    fs::write(&input, formula)?;
    let mut command = bench.peer(peer).ok_or("no such peer")?;
    command.arg(&input).args((peer == "minisat").then_some(&model)).stdout(File::create(&log)?).stderr(Stdio::null());
    let (began, mut child) = (Instant::now(), command.spawn()?);
    while child.try_wait()?.is_none() {
        if began.elapsed() > deadline {
            child.kill()?;
            return Ok(child.wait().map(|_| None)?);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let (mut seconds, log) = (began.elapsed().as_secs_f64(), fs::read_to_string(log)?);
    let figure = |label: &str| -> Option<f64> {
        log.lines().find_map(|line| line.split_once(label))?.1.split_whitespace().find_map(|word| word.parse().ok())
    };
    // MiniSat tells its own time, and the part of it spent reading.
    if let (Some(whole), Some(reading)) = (figure("CPU time"), figure("Parse time")) {
        seconds = (whole - reading).max(0.0);
    }
    let model = fs::read_to_string(model)
        .unwrap_or_else(|_| log.lines().filter(|line| line.starts_with("v ")).collect::<Vec<_>>().join(" "));
    let truths = model.split_whitespace().filter_map(|word| word.parse().ok()).filter(|&variable| variable > 0);
    Ok(Some((seconds, (!log.contains("UNSATISFIABLE")).then(|| truths.collect()))))
}

/// The seconds that a SAT solver takes to find a solution and then to find or refute another, unless it runs out of time.
fn settle(bench: &Bench, peer: &str, puzzle: &str) -> Outcome<Option<f64>> {
    let (_, formula) = time(&mut anydoku(&["convert", "--to", "dimacs", puzzle]))?;
    let deadline = Duration::from_secs(LARGE_SECONDS);
    let Some((first, model)) = satisfy(bench, peer, &formula, deadline)? else { return Ok(None) };
    let forbidding: String =
        model.ok_or("a peer found no solution")?.iter().map(|variable| format!("-{variable} ")).collect();
    let header = formula.lines().find(|line| line.starts_with("p cnf")).ok_or("no DIMACS header")?;
    let (start, clauses) = header.rsplit_once(' ').ok_or("no count of clauses")?;
    let formula =
        formula.replacen(header, &format!("{start} {}", clauses.parse::<u64>()? + 1), 1) + &forbidding + "0\n";
    let second = satisfy(bench, peer, &formula, deadline.saturating_sub(Duration::from_secs_f64(first)))?;
    Ok(second.map(|(second, _)| first + second))
}

fn sixteen(bench: &Bench) -> Outcome {
    let Some(file) = bench.corpus("large/16x16-top44.txt").filter(|_| bench.peer("minisat").is_some()) else {
        return Ok(());
    };
    let puzzles = fs::read_to_string(&file)?;
    let count = puzzles.lines().count() as f64;
    let mut theirs = 0.0;
    for puzzle in puzzles.lines() {
        theirs += 1e3 * settle(bench, "minisat", puzzle)?.ok_or("MiniSat ran out of time")? / count;
    }
    let ours = prove_unique(&file)? / count;
    println!("| 16×16 puzzles | MiniSat, mean ms | mean ms | ratio |\n|--:|--:|--:|--:|");
    println!("| {count} | {theirs:.1} | {ours:.1} | {:.1} |\n", theirs / ours);
    Ok(())
}

fn twenty_five(bench: &Bench) -> Outcome {
    let Some(file) = bench.corpus("large/25x25-gecode.txt").filter(|_| bench.peer("cadical").is_some()) else {
        return Ok(());
    };
    println!("| 25×25 puzzle | CaDiCaL s | s | peak MB |\n|--:|--:|--:|--:|");
    let mut settled = [0; 2];
    for (number, puzzle) in (1..).zip(fs::read_to_string(file)?.lines()) {
        let memory = tempfile::NamedTempFile::new()?;
        let mut command = bench.peer("time").map_or_else(
            || anydoku(&[]),
            |mut command| {
                command.args(["-q", "-f", "%M", "-o"]).arg(memory.path()).arg(PROGRAM);
                command
            },
        );
        let (seconds, output) = time(command.args(SOLVE).args(["--timeout", &LARGE_SECONDS.to_string(), puzzle]))?;
        let peak = fs::read_to_string(memory.path())?
            .trim()
            .parse()
            .map_or(String::new(), |kilobytes: u64| (kilobytes / 1024).to_string());
        let times = [settle(bench, "cadical", puzzle)?, (output.len() > puzzle.len()).then_some(seconds)];
        settled.iter_mut().zip(times).for_each(|(settled, time)| *settled += u32::from(time.is_some()));
        let [theirs, ours] = times.map(|time| time.map_or("out of time".to_owned(), |seconds| format!("{seconds:.2}")));
        println!("| {number} | {theirs} | {ours} | {peak} |");
    }
    println!("| settled in {LARGE_SECONDS} s | {} | {} | |\n", settled[0], settled[1]);
    Ok(())
}

fn threads(_: &Bench) -> Outcome {
    println!("| count | solutions | one thread, s | two threads, s | ratio |\n|---|--:|--:|--:|--:|");
    for (engine, givens) in LONG_COUNTS {
        let puzzle = format!("{givens:.<81}");
        let first = OnceCell::new();
        let count = |threads| {
            let arguments = ["count", "--format", "line", "--engine", engine, "--threads", threads, &puzzle];
            let (seconds, solutions) = time(&mut anydoku(&arguments))?;
            if *first.get_or_init(|| solutions.clone()) == solutions {
                Ok(seconds)
            } else {
                Err("counts differ".into())
            }
        };
        let [one, two] = race(|| count("1"), || count("2"))?;
        let solutions = first.into_inner().unwrap_or_default();
        println!("| `--engine {engine}` | {} | {one:.2} | {two:.2} | {:.2} |", solutions.trim(), one / two);
    }
    Ok(())
}

fn estimate(_: &Bench) -> Outcome {
    let (seconds, figure) =
        time(&mut anydoku(&["count", "--estimate", "--format", "line", "--threads", "1", "classic"]))?;
    println!("\n| empty classic grid | true count | estimate and its error | s |\n|---|--:|--:|--:|");
    println!("| one thread | 6.67e21 | {} | {seconds:.1} |", figure.trim());
    Ok(())
}
