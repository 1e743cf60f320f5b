//! Ratings beside SukakuExplainer's (`--peer sukaku=COMMAND`, its `serate`), and the times to explain and to hint.

use std::path::Path;
use std::time::Instant;

use crate::support::{Bench, Outcome, anydoku, percentile, time};

/// Each band of published scores, with how many of its puzzles the peer is timed on.
const BANDS: [(f64, f64, usize); 3] = [(1.0, 4.9, 444), (5.0, 6.9, 74), (7.0, 8.9, 8)];
/// We go through a band this often, so that the time is long enough to measure.
const REPEATS: usize = 10;

type Table = Vec<(String, f64)>;

pub fn run(bench: &Bench) -> Outcome {
    let (Some(explainer), Some(human)) = (bench.corpus("rated/explainer.tsv"), bench.corpus("rated/human.tsv")) else {
        println!("Skipped: it needs `--corpus`.");
        return Ok(());
    };
    let (explainer, human) = (table(&explainer, 1)?, table(&human, 2)?);
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("puzzles.txt");
    if bench.wants("speed") {
        speed(bench, &explainer, &file)?;
    }
    if bench.wants("agreement") {
        println!("| agreement with | puzzles | rank correlation |\n|---|--:|--:|");
        for (name, table) in [("Sudoku Explainer's scores", &explainer), ("people's solving times", &human)] {
            let (puzzles, theirs): (Vec<&str>, Vec<f64>) =
                table.iter().map(|(puzzle, value)| (&puzzle[..], value)).unzip();
            println!("| {name} | {} | {:.3} |", puzzles.len(), rank_correlation(&rate(&puzzles, &file)?.1, &theirs));
        }
        println!();
    }
    if bench.wants("explain") {
        explain(&explainer, &file)?;
    }
    if let Some(folder) = bench.corpus("variants").filter(|_| bench.wants("hint")) {
        first_hints(&folder)?;
    }
    Ok(())
}

/// The puzzles in the first column of a TSV file, each with the number in another.
fn table(path: &Path, column: usize) -> Outcome<Table> {
    let row = |line: &str| Some((line.split('\t').next()?.to_owned(), line.split('\t').nth(column)?.parse().ok()?));
    Ok(std::fs::read_to_string(path)?.lines().filter_map(row).collect())
}

/// The seconds that one thread takes, and the scores.
fn rate(puzzles: &[&str], file: &Path) -> Outcome<(f64, Vec<f64>)> {
    std::fs::write(file, puzzles.join("\n"))?;
    let (seconds, output) = time(anydoku(&["rate", "--format", "line", "--threads", "1"]).arg(file))?;
    let scores: Vec<f64> = output.lines().filter_map(|line| line.split(' ').next()?.parse().ok()).collect();
    if scores.len() == puzzles.len() { Ok((seconds, scores)) } else { Err("some puzzle got no rating".into()) }
}

fn speed(bench: &Bench, explainer: &Table, file: &Path) -> Outcome {
    println!("| published score | puzzles | ratings a second | SukakuExplainer | ratio |\n|---|--:|--:|--:|--:|");
    for (lowest, highest, wanted) in BANDS {
        let band = explainer.iter().filter(|(_, score)| (lowest..=highest).contains(score));
        let band: Vec<&str> = band.map(|(puzzle, _)| &puzzle[..]).collect();
        let gap = band.len().div_ceil(wanted).max(1);
        let sample: Vec<&str> = band.into_iter().skip(gap / 2).step_by(gap).collect();
        let ours = (REPEATS * sample.len()) as f64 / rate(&sample.repeat(REPEATS), file)?.0;
        let theirs = peer_seconds(bench, &sample, file)?.map(|seconds| sample.len() as f64 / seconds);
        let beside = theirs.map_or(" | ".to_owned(), |theirs| format!("{theirs:.1} | {:.0}×", ours / theirs));
        println!("| {lowest:.1} to {highest:.1} | {} | {ours:.0} | {beside} |", sample.len());
    }
    println!();
    Ok(())
}

/// The peer's time for some puzzles, less the time that its virtual machine takes to start.
fn peer_seconds(bench: &Bench, puzzles: &[&str], file: &Path) -> Outcome<Option<f64>> {
    let mut seconds = Vec::new();
    for puzzles in [&[], puzzles] {
        let Some(mut peer) = bench.peer("sukaku") else { return Ok(None) };
        std::fs::write(file, puzzles.iter().flat_map(|puzzle| [puzzle, "\n"]).collect::<String>())?;
        let (taken, output) = time(peer.args(["--threads=1", "--format=%r", &format!("--input={}", file.display())]))?;
        if output.lines().count() != puzzles.len() {
            return Err("SukakuExplainer did not rate every puzzle".into());
        }
        seconds.push(taken);
    }
    Ok(Some(seconds[1] - seconds[0]))
}

/// A hint is one stretch of a path, so the whole path's time shows what the slowest hint can come to.
fn explain(explainer: &Table, file: &Path) -> Outcome {
    let puzzles: Vec<&str> =
        explainer.iter().filter(|(_, score)| *score < 7.5).map(|(puzzle, _)| &puzzle[..]).collect();
    let mut times = Vec::new();
    for (puzzle, _) in
        puzzles.iter().zip(rate(&puzzles, file)?.1).filter(|(_, score)| (4.2..7.0).contains(score)).step_by(4)
    {
        times.push(1000.0 * time(&mut anydoku(&["explain", "--threads", "1", puzzle]))?.0);
    }
    println!("| whole path in words, start-up included | puzzles | median | slowest |\n|---|--:|--:|--:|");
    println!("| level 6 | {} | {:.1} ms | {:.1} ms |", times.len(), percentile(&times, 0.5), percentile(&times, 1.0));
    Ok(())
}

/// The time from a loaded puzzle to its first hint, over the puzzles that were set for people.
fn first_hints(folder: &Path) -> Outcome {
    let mut times = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let text = std::fs::read_to_string(entry?.path())?;
        let source = text.lines().find(|line| line.starts_with("source")).unwrap_or_default();
        if ["youtube", "sudokupad", "logic-masters"].iter().any(|site| source.contains(site)) {
            let puzzle = anydoku::Loader::new().parse(&text)?;
            let start = Instant::now();
            puzzle.next_step(anydoku::Progress::new(&[], &[]), &Default::default())?;
            times.push(1000.0 * start.elapsed().as_secs_f64());
        }
    }
    println!("\n| first hint | puzzles | median | slowest |\n|---|--:|--:|--:|");
    println!(
        "| set for people | {} | {:.1} ms | {:.1} ms |",
        times.len(),
        percentile(&times, 0.5),
        percentile(&times, 1.0)
    );
    Ok(())
}

/// Spearman's, with ties given their mean rank.
fn rank_correlation(one: &[f64], other: &[f64]) -> f64 {
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        values.iter().map(|value| values.iter().map(|each| f64::from(value.total_cmp(each) as i8)).sum()).collect()
    };
    let product = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
    let (one, other) = (centred_ranks(one), centred_ranks(other));
    product(&one, &other) / (product(&one, &one) * product(&other, &other)).sqrt()
}
