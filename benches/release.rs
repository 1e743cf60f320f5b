//! The same work by this build and by an earlier release: how long each takes, and whether they print the same.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::engine::{LONG_COUNTS, hard_puzzles};
use crate::support::{Bench, Outcome, anydoku, time};

/// The two take turns, and the best time of each counts.
const ROUNDS: usize = 7;
/// The file that `print` writes, which counts as its output.
const BOOKLET: &str = "booklet.pdf";

/// A name, and the commands that are timed together.
type Work = (String, Vec<Vec<String>>);

const GENERATED: [(&str, usize); 16] = [
    ("--minimal --format line", 10_000),
    ("--level 1", 4000),
    ("--level 4", 600),
    ("--level 7", 100),
    ("--variant killer", 400),
    ("--variant killer --level 3", 400),
    ("--variant killer --level 5", 10),
    ("--variant jigsaw", 200),
    ("--variant 16x16", 40),
    ("--variant samurai", 20),
    ("--variant thermo", 30),
    ("--variant sandwich", 20),
    ("--variant x-sum", 10),
    ("--variant skyscraper", 20),
    ("--variant kenken", 60),
    ("--variant greater-than", 6),
];

pub fn run(bench: &Bench) -> Outcome {
    if bench.peer("release").is_none() {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    println!("| work | this build, s | the release, s | ratio | output |\n|---|--:|--:|--:|---|");
    let works = [own_work(folder.path())?, corpus_work(bench, folder.path())?].concat();
    for (name, commands) in works.iter().filter(|(name, _)| bench.wants(name)) {
        let (mut seconds, mut is_same) = ([0.0; 2], true);
        for arguments in commands {
            let (mut least, mut outputs) = ([f64::INFINITY; 2], [Vec::new(), Vec::new()]);
            for turn in 0..2 * ROUNDS {
                let mut program: Command =
                    if turn % 2 == 0 { anydoku(&[]) } else { bench.peer("release").ok_or("no peer")? };
                let (taken, output) = time(program.args(arguments))?;
                let booklet = folder.path().join(BOOKLET);
                let output = fs::read(&booklet).unwrap_or(output.into_bytes());
                _ = fs::remove_file(booklet);
                (least[turn % 2], outputs[turn % 2]) = (least[turn % 2].min(taken), output);
            }
            if outputs[1].is_empty() {
                return Err(format!("`{}` printed nothing", arguments.join(" ")).into());
            }
            seconds = [seconds[0] + least[0], seconds[1] + least[1]];
            is_same &= outputs[0] == outputs[1];
        }
        let ([ours, theirs], output) = (seconds, if is_same { "same" } else { "differs" });
        println!("| {name} | {ours:.3} | {theirs:.3} | {:.2} | {output} |", ours / theirs);
    }
    Ok(())
}

/// A command on one thread, with a file or a puzzle as its last argument if there is one.
fn command(words: &str, last: Option<&Path>) -> Vec<String> {
    let words = words.split(' ').chain(["--threads", "1"]).map(String::from);
    words.chain(last.map(|path| path.display().to_string())).collect()
}

fn own_work(folder: &Path) -> Outcome<Vec<Work>> {
    let mut works = vec![("start-up".to_owned(), vec![command("solve 12.43..2.14.43.1", None); 30])];
    for (flags, count) in GENERATED {
        works.push((
            format!("generate {flags}"),
            vec![command(&format!("generate --seed 1 --count {count} {flags}"), None)],
        ));
    }
    for (engine, givens) in LONG_COUNTS {
        let count = command(&format!("count --limit 2000000 --engine {engine} {givens:.<81}"), None);
        works.push((format!("count --engine {engine}"), vec![count]));
    }
    works.push(("count --estimate".into(), vec![command("count --estimate 6x6", None)]));
    let output = vec!["--output".to_owned(), folder.join(BOOKLET).display().to_string()];
    for (variant, count) in [("classic", 500), ("killer", 100)] {
        let file = folder.join(variant);
        let generate = command(&format!("generate --seed 1 --count {count} --variant {variant} --format toml"), None);
        fs::write(&file, time(anydoku(&[]).args(generate))?.1)?;
        works.push((format!("print {variant}"), vec![[command("print", Some(&file)), output.clone()].concat()]));
    }
    Ok(works)
}

fn corpus_work(bench: &Bench, folder: &Path) -> Outcome<Vec<Work>> {
    let Some(corpus) = bench.corpus("") else { return Ok(Vec::new()) };
    let mut works = Vec::new();
    let sets = [("easy", "line", 2_000_000), ("top1465", "line", 150_000), ("17-clue", "json", 50_000)];
    for (set, format, count) in sets {
        let (lines, file) = (fs::read_to_string(corpus.join(format!("classic/{set}.txt")))?, folder.join(set));
        fs::write(&file, Vec::from_iter(lines.lines().cycle().take(count)).join("\n"))?;
        let words = format!("solve --format {format}");
        works.push((format!("{words}, {set}"), vec![command(&words, Some(&file))]));
    }
    let table = fs::read_to_string(corpus.join("rated/explainer.tsv"))?;
    let rated = folder.join("rated");
    fs::write(&rated, Vec::from_iter(table.lines().step_by(4).filter_map(|row| row.split('\t').next())).join("\n"))?;
    for (name, words, file) in [
        ("solve --engine general", "solve --format line --engine general", corpus.join("classic/17-clue.txt")),
        ("solve 16x16", "solve --format line", corpus.join("large/16x16-top44.txt")),
        ("solve 25x25", "solve --format line", corpus.join("large/25x25-random55.txt")),
        ("rate classic", "rate --format line", rated.clone()),
        ("explain classic", "explain", rated),
    ] {
        works.push((name.into(), vec![command(words, Some(&file))]));
    }
    let hard = Vec::from_iter(hard_puzzles(bench)?.into_iter().map(|(file, _)| corpus.join("variants").join(file)));
    let mut others =
        fs::read_dir(corpus.join("variants"))?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    others.retain(|path| !hard.contains(path));
    others.sort();
    let each = |words: &str, files: &[std::path::PathBuf], step| {
        files.iter().step_by(step).map(|file| command(words, Some(file))).collect()
    };
    works.push(("solve hard variants".into(), each("solve --format line", &hard, 1)));
    works.push(("solve other variants".into(), each("solve --format line", &others, 1)));
    works.push(("explain other variants".into(), each("explain", &others, 5)));
    Ok(works)
}
