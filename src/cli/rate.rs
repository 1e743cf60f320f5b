//! The `rate` command.

use super::answer::{Answer, Job, json};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::{batch, progress};
use crate::budget::Stopped;
use crate::logic::{Rated, Rating};
use crate::report::Verdict;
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
    batch::run(&arguments.inputs, &arguments.reporting, None, |job| {
        progress::timed(&arguments.reporting.work, || answer(job, arguments.reporting.format))
    })
}

fn answer(job: &Job<'_>, format: Format) -> Result<Answer, Stopped> {
    let rated = job.puzzle.rate(&job.budget)?;
    let verdict = Verdict::from(&rated);
    let output = match (format, &rated) {
        (Format::Json, _) => json(&rated),
        (Format::Line, Rated::Unique(Rating { score, level, hardest, .. })) => format!("{score} {level} {hardest}"),
        (Format::Line, _) => verdict.to_string(),
        (Format::Text, Rated::Unique(rating)) => sentences(rating),
        (Format::Text, Rated::NoSolution) => "There is no solution, and so no rating.".to_owned(),
        (Format::Text, Rated::Multiple) => "There are several solutions, and so no rating.".to_owned(),
    };
    Ok(Answer::new(job.puzzle, verdict, output))
}

fn sentences(Rating { score, level, hardest, techniques }: &Rating) -> String {
    let summary = format!("Level {level} ({}), score {score}.", level.name());
    if techniques.is_empty() {
        return format!("{summary} It is already full.");
    }
    let used = words::join(techniques.iter().map(|(technique, _)| technique.title()), ", ");
    format!("{summary}\nHardest step: {}.\nTechniques: {used}.", hardest.title())
}
