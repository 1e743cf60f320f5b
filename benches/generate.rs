//! Generating, on one thread: speed beside peers, and how long one puzzle can take.
//!
//! Peers: `sudoku` takes a count and prints that many minimal puzzles, `solo` is Simon Tatham's, and `qqwing`.

use crate::support::{Bench, Outcome, anydoku, percentile, race, time};

/// A name, our arguments and count, then the peer with its arguments (`N` is its count) and its count.
const RACES: &[(&str, &str, usize, &str, &str, usize)] = &[
    ("classic, minimal", "--minimal", 20_000, "sudoku", "N", 4000),
    ("classic, level 1", "--level 1", 2000, "solo", "--generate N 3x3dt#1", 300),
    ("classic, level 2", "--level 2", 2000, "solo", "--generate N 3x3db#1", 300),
    ("classic, level 3", "--level 3", 500, "solo", "--generate N 3x3db#1", 100),
    ("classic, level 4", "--level 4", 300, "solo", "--generate N 3x3di#1", 30),
    ("classic, level 5", "--level 5", 100, "solo", "--generate N 3x3da#1", 10),
    ("classic, level 6", "--level 6", 100, "solo", "--generate N 3x3de#1", 10),
    ("classic, level 7", "--level 7", 50, "solo", "--generate N 3x3du#1", 10),
    ("classic, level 1", "--level 1", 500, "qqwing", "--generate N --symmetry rotate180 --difficulty simple", 10),
    ("classic, level 3", "--level 3", 500, "qqwing", "--generate N --symmetry rotate180 --difficulty easy", 30),
    ("classic, level 4", "--level 4", 300, "qqwing", "--generate N --symmetry rotate180 --difficulty intermediate", 30),
    ("classic, level 6", "--level 6", 100, "qqwing", "--generate N --symmetry rotate180 --difficulty expert", 30),
    // Solo's usual killers rate at level 3, and ours are of level 4 by default. A line would leave the cages out.
    ("killer, level 1", "--variant killer --level 1 --format toml", 1000, "solo", "--generate N 3x3ka#1", 500),
    ("killer, level 2", "--variant killer --level 2 --format toml", 1000, "solo", "--generate N 3x3ka#1", 500),
    ("killer, level 3", "--variant killer --level 3 --format toml", 2000, "solo", "--generate N 3x3ka#1", 1000),
    ("killer", "--variant killer --format toml", 2000, "solo", "--generate N 3x3ka#1", 1000),
    (
        "killer with diagonals",
        "--variant killer --variant diagonal --format toml",
        500,
        "solo",
        "--generate N 3x3xka#1",
        200,
    ),
    ("killer with a jigsaw", "--variant killer --variant jigsaw --format toml", 200, "solo", "--generate N 9jka#1", 20),
    ("jigsaw", "--variant jigsaw", 100, "solo", "--generate N 9jdb#1", 10),
    ("diagonal", "--variant diagonal", 200, "solo", "--generate N 3x3xdb#1", 50),
    ("16x16", "--variant 16x16", 30, "solo", "--generate N 4x4db#1", 5),
];

/// Solo's grades of killer, and how many of each to time. Its "extreme" takes some ten seconds a puzzle, and is left out.
const SOLO_KILLERS: [(&str, usize); 5] =
    [("3x3ka", 1000), ("3x3kadb", 300), ("3x3kadi", 150), ("3x3kada", 100), ("3x3kadu", 150)];
/// The levels above that of Solo's usual killer, and how many of ours to time.
const HARD_KILLERS: [(u8, usize); 4] = [(4, 2000), (5, 60), (6, 15), (7, 6)];

const SYMMETRIES: [&str; 10] = [
    "none",
    "rotate-180",
    "rotate-90",
    "mirror-left-right",
    "mirror-up-down",
    "mirror-both",
    "diagonal",
    "anti-diagonal",
    "diagonal-both",
    "eight-way",
];
const LAYERED: [&str; 5] = ["yin-yang", "doublers", "chaos", "japanese-sums", "loop"];
const LARGE: [&str; 3] = ["samurai", "16x16", "25x25"];

/// The milliseconds that one run of `generate` takes.
fn generate(arguments: &str, count: usize, seed: usize) -> Outcome<f64> {
    let format = if arguments.contains("--format") { "" } else { " --format line" };
    let words = format!("generate --threads 1 --count {count} --seed {seed} {arguments}{format}");
    let (seconds, output) = time(&mut anydoku(&words.split(' ').collect::<Vec<_>>()))?;
    let made = if format.is_empty() { output.matches("[rules]").count() } else { output.lines().count() };
    if made != count {
        return Err(format!("`{words}` did not make its puzzles").into());
    }
    Ok(seconds * 1e3)
}

/// The built-in variants whose boards have 81 squares.
fn nine_by_nine() -> Outcome<Vec<String>> {
    let mut names = Vec::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/variants"))? {
        let name = file?.file_name().to_string_lossy().replace(".toml", "");
        let (_, line) = time(&mut anydoku(&["convert", "--to", "line", &name]))?;
        names.extend((line.trim().len() == 81).then_some(name));
    }
    names.sort();
    Ok(names)
}

pub fn run(bench: &Bench) -> Outcome {
    println!("| work | ms a puzzle | peer | its ms a puzzle | ratio |\n|---|--:|---|--:|--:|");
    for &(name, ours, count, peer, theirs, their_count) in RACES.iter().filter(|race| bench.wants(race.0)) {
        let each = || Ok(generate(ours, count, 1)? / count as f64);
        let Some(mut command) = bench.peer(peer) else {
            println!("| {name} | {:.3} | | | |", each()?);
            continue;
        };
        command.args(theirs.replace('N', &their_count.to_string()).split(' '));
        let [each, theirs] = race(each, || {
            let (seconds, output) = time(&mut command)?;
            if output.lines().count() < their_count {
                return Err(format!("{peer} did not make its puzzles").into());
            }
            Ok(seconds * 1e3 / their_count as f64)
        })?;
        println!("| {name} | {each:.3} | {peer} | {theirs:.3} | {:.1}× |", theirs / each);
    }
    if bench.wants("hard killers") {
        hard_killers(bench)?;
    }

    let requests =
        (1..=7).flat_map(|level| SYMMETRIES.map(|symmetry| format!("--level {level} --symmetry {symmetry}")));
    let of = |name: &str| format!("--variant {name}");
    let mut groups = vec![
        ("classic, every level and symmetry", requests.collect::<Vec<_>>(), 6),
        ("every 9×9 variant", nine_by_nine()?.iter().map(|name| of(name)).collect(), 10),
    ];
    groups.extend(LAYERED.map(|name| (name, vec![of(name) + " --format toml"], 21)));
    groups.push(("killer with thermometers", vec!["--variant killer --variant thermo --format toml".to_owned()], 21));
    groups.push(("kenken", vec!["--variant kenken --format toml".to_owned()], 21));
    groups.push(("25x25 killer", vec!["--variant 25x25 --variant killer --format toml".to_owned()], 3));
    groups.extend(LARGE.map(|name| (name, vec![of(name)], 7)));
    println!(
        "\n| one puzzle, in a new process | runs | median ms | 99th percentile ms | slowest |\n|---|--:|--:|--:|---|"
    );
    for (name, requests, seeds) in groups.into_iter().filter(|group| bench.wants(group.0)) {
        let (mut times, mut slowest) = (Vec::new(), (0.0, ""));
        for (seed, request) in requests.iter().cycle().take(seeds * requests.len()).enumerate() {
            let milliseconds = generate(request, 1, seed)?;
            times.push(milliseconds);
            if milliseconds > slowest.0 {
                slowest = (milliseconds, request);
            }
        }
        let [median, tail] = [0.5, 0.99].map(|share| percentile(&times, share));
        println!("| {name} | {} | {median:.1} | {tail:.1} | {:.0} ms, `{}` |", times.len(), slowest.0, slowest.1);
    }
    if bench.wants("every level") { every_level() } else { Ok(()) }
}

/// Solo's grades say little of how hard its killers are, so these are compared by the level at which they rate.
fn hard_killers(bench: &Bench) -> Outcome {
    let mut batches = Vec::new();
    for (grade, count) in SOLO_KILLERS {
        let Some(mut solo) = bench.peer("solo") else { return Ok(()) };
        let (seconds, puzzles) = time(solo.args(["--generate", &count.to_string(), &format!("{grade}#1")]))?;
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, puzzles)?;
        let ratings = time(anydoku(&["rate", "--format", "line"]).arg(file.path()))?.1;
        let levels = Vec::from_iter(ratings.lines().filter_map(|line| line.split(' ').nth(1)?.parse::<u8>().ok()));
        if levels.len() != count {
            return Err(format!("not all of Solo's {grade} were rated").into());
        }
        batches.push((grade, seconds * 1e3, levels));
    }
    println!("\n| Solo's grade | killers | ms each | how many of levels 1 to 7 |\n|---|--:|--:|---|");
    for (grade, milliseconds, levels) in &batches {
        let tally = Vec::from_iter((1..=7).map(|level| levels.iter().filter(|&&rated| rated == level).count()));
        println!("| {grade} | {} | {:.1} | {tally:?} |", levels.len(), milliseconds / levels.len() as f64);
    }
    println!("\n| killer | ms a puzzle | Solo's ms for one as hard, at its best grade | ratio |\n|---|--:|--:|--:|");
    for (level, count) in HARD_KILLERS {
        let each = generate(&format!("--variant killer --level {level} --format toml"), count, 1)? / count as f64;
        let paces = batches.iter().filter_map(|(_, milliseconds, levels)| {
            let hard = levels.iter().filter(|&&rated| rated >= level).count();
            (hard > 0).then(|| milliseconds / hard as f64)
        });
        let all = batches.iter().map(|batch| batch.1).sum::<f64>();
        match paces.min_by(f64::total_cmp) {
            Some(theirs) => println!("| level {level} | {each:.1} | {theirs:.0} | {:.1}× |", theirs / each),
            None => println!("| level {level} | {each:.1} | none in {all:.0} | |"),
        }
    }
    Ok(())
}

/// How long it takes to get a puzzle or a refusal, of every 9×9 variant at every level.
fn every_level() -> Outcome {
    println!("\n| every 9×9 variant | made | refused | median ms | slowest |\n|---|--:|--:|--:|---|");
    let names = nine_by_nine()?;
    for level in 1..=7 {
        let (mut runs, level) = (Vec::new(), level.to_string());
        for name in &names {
            let request = ["generate", "--seed", "1", "--format", "toml", "--level", &level, "--variant", name];
            let (seconds, output) = time(&mut anydoku(&request))?;
            runs.push((seconds * 1e3, name, output.contains("[rules]")));
        }
        runs.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (made, (median, ..), (most, slowest, _)) =
            (runs.iter().filter(|run| run.2).count(), runs[runs.len() / 2], runs[runs.len() - 1]);
        println!("| level {level} | {made} | {} | {median:.0} | {most:.0} ms, `{slowest}` |", runs.len() - made);
    }
    Ok(())
}
