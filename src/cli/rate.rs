//! The `rate` command.

use super::answer::{Answer, Job, Row, json};
use super::common::{Failure, Format, Status};
use super::input::Inputs;
use super::table::{Columns, TableReporting};
use super::{batch, progress};
use crate::budget::Stopped;
use crate::logic::{Rated, Rating};
use crate::report::Verdict;
use crate::search::SearchOptions;
use crate::words;

const AFTER_HELP: &str = "\
The score is on Sudoku Explainer's scale, from 1.0 to 12.0. The levels are 1 beginner, 2 easy, 3 medium, \
4 hard, 5 expert, 6 master and 7 extreme. Newspapers print 1 to 4.

Examples:
  anydoku rate killer.toml                  its level and score, and the techniques that it needs
  anydoku rate --format line puzzles.txt    SCORE LEVEL and the hardest technique, a line for each puzzle
  anydoku rate --format csv puzzles.csv     a row for each, with its id, its solution and its techniques";

const COLUMNS: Columns = Columns(&["id", "puzzle", "solution", "verdict", "score", "level", "hardest", "techniques"]);

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    reporting: TableReporting,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (reporting, columns) = arguments.reporting.resolve(COLUMNS);
    batch::tabulate(&arguments.inputs, &reporting, columns, None, |job| {
        progress::timed(&reporting.work, || answer(job, reporting.format))
    })
}

fn answer(job: &Job<'_>, format: Format) -> Result<Answer, Stopped> {
    let rated = job.puzzle.rate(&job.budget)?;
    let verdict = Verdict::from(&rated);
    let output = match (format, &rated) {
        (Format::Json, Rated::Unique(_)) => {
            let solution = job.puzzle.first_solution(&SearchOptions::default().with_budget(job.budget.clone()))?;
            json(&Row::new(&rated, job.puzzle, solution.as_deref()))
        }
        (Format::Json, _) => json(&Row::new(&rated, job.puzzle, None)),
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
