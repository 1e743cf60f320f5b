//! The `rate` command.

use std::time::Instant;

use serde_json::json;

use super::batch::{self, Answer, Job};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use crate::budget::Stopped;
use crate::check;
use crate::logic::{Rated, Rating, Reasoner};
use crate::words;

const AFTER_HELP: &str = "\
The score is on Sudoku Explainer's scale, from 1.0 to 12.0. The levels are 1 beginner, 2 easy, 3 medium, \
4 hard, 5 expert, 6 master and 7 extreme. Newspapers print 1 to 4.

Examples:
  anydoku rate killer.toml                  its level and score, and the techniques that it needs
  anydoku rate --format line puzzles.txt    SCORE LEVEL and the hardest technique, a line for each puzzle";

/// Say how hard puzzles are for a person
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    batch::run(&arguments.inputs, &arguments.reporting, |job| {
        timed(&arguments.reporting, || answer(job, arguments.reporting.format))
    })
}

/// Adds what `--stats` says of one puzzle that logic has worked on.
pub fn timed(reporting: &Reporting, answer: impl FnOnce() -> Result<Answer, Stopped>) -> Result<Answer, Stopped> {
    let began = reporting.work.stats.then(Instant::now);
    let mut answer = answer()?;
    answer
        .notes
        .extend(began.map(|began| format!("engine=logic milliseconds={:.3}", began.elapsed().as_secs_f64() * 1e3)));
    Ok(answer)
}

fn answer(job: &Job<'_>, format: Format) -> Result<Answer, Stopped> {
    let (verdict, sentence) = match Reasoner::new(job.puzzle.variant()).rate(&job.puzzle.start(), &job.budget)? {
        Rated::Unique(rating) => return Ok(Answer { output: shown(&rating, format), ..Answer::default() }),
        Rated::NoSolution => ("none", "There is no solution, and so no rating."),
        Rated::Multiple => ("multiple", "There are several solutions, and so no rating."),
    };
    let output = match format {
        Format::Text => sentence.to_owned(),
        Format::Line => verdict.to_owned(),
        Format::Json => json!({ "verdict": verdict, "score": null, "level": null }).to_string(),
    };
    Ok(Answer { output, notes: Vec::from_iter(check::plain_fault(job.puzzle)), status: Status::Negative })
}

fn shown(Rating { score, level, hardest, techniques }: &Rating, format: Format) -> String {
    match format {
        Format::Line => format!("{score} {level} {hardest}"),
        Format::Text => {
            let summary = format!("Level {level} ({}), score {score}.", level.name());
            if techniques.is_empty() {
                return format!("{summary} It is already full.");
            }
            let used = words::join(techniques.iter().map(|(technique, _)| technique.title()), ", ");
            format!("{summary}\nHardest step: {}.\nTechniques: {used}.", hardest.title())
        }
        Format::Json => {
            let counts = techniques.iter().map(|&(technique, count)| (technique.name().to_owned(), json!(count)));
            json!({
                "verdict": "unique",
                "score": score.value(),
                "level": level,
                "level_name": level.name(),
                "hardest": hardest.name(),
                "techniques": counts.collect::<serde_json::Map<_, _>>(),
            })
            .to_string()
        }
    }
}
