//! What each thread of a run does: makes puzzles, and puts them in the form asked for.

use std::path::Path;

use super::output::{Form, Outcome, Written};
use crate::budget::Budget;
use crate::cli::answer::json;
use crate::cli::common::Work;
use crate::cli::pool::Queue;
use crate::cli::table::Columns;
use crate::error::Error;
use crate::formats::OutputFormat;
use crate::generate::{GenerateError, Generated, Generator};
use crate::puzzle::Puzzle;
use crate::words::counted;

/// The column of a table that holds a puzzle with its rules and clues.
pub const WHOLE_PUZZLE: &str = "puzzle_json";

type Indices = std::iter::StepBy<std::ops::Range<u64>>;

pub struct Run<'a> {
    /// One for each level of a graded set, which share the puzzles evenly.
    pub generators: Vec<Generator>,
    /// Of standard output, if anything goes there.
    pub form: Option<Form>,
    pub columns: Columns,
    pub folder: Option<&'a Path>,
    /// Whether a level was asked for, which the files' names then have.
    pub has_level: bool,
    pub count: u64,
}

impl Run<'_> {
    pub fn work(&self, queue: &Queue<'_, Indices, Vec<Outcome>>, work: &Work) {
        let size = self.generators.iter().map(Generator::batch_size).min().unwrap_or(1);
        let cut = |indices: &mut Indices| Some(indices.take(size).collect::<Vec<u64>>()).filter(|cut| !cut.is_empty());
        while let Some((ticket, indices)) = queue.take(cut) {
            let sections = indices.chunk_by(|&one, &other| self.section(one) == self.section(other));
            let outcomes: Vec<Outcome> = sections.flat_map(|indices| self.outcomes(indices, work)).collect();
            let bytes = |written: &Written| {
                100 + written.output.len() + written.file.as_ref().map_or(0, |(_, text)| text.len())
            };
            let bytes =
                |outcome: &Outcome| if let Outcome::Made(made) = outcome { made.iter().map(bytes).sum() } else { 0 };
            let bytes = outcomes.iter().map(bytes).sum();
            queue.finish(ticket, outcomes, bytes);
        }
    }

    /// The place of the generator that makes a puzzle.
    fn section(&self, index: u64) -> usize {
        (u128::from(index) * self.generators.len() as u128 / u128::from(self.count)) as usize
    }

    /// For puzzles of one section.
    fn outcomes(&self, indices: &[u64], work: &Work) -> Vec<Outcome> {
        let generator = &self.generators[self.section(indices[0])];
        match self.make(generator, indices, &work.budget()) {
            Ok(made) => vec![Outcome::Made(made)],
            Err(GenerateError::Impossible(error)) if generator.misses_by_chance() => match indices {
                &[index] => vec![Outcome::Missed(index, error)],
                _ => indices.chunks(1).flat_map(|index| self.outcomes(index, work)).collect(),
            },
            Err(error) => vec![Outcome::Failed(error)],
        }
    }

    fn make(&self, generator: &Generator, indices: &[u64], budget: &Budget) -> Result<Vec<Written>, GenerateError> {
        budget.check()?;
        if self.form == Some(Form::Line) && self.folder.is_none() {
            let puzzles = generator.unrated_puzzles(indices, budget)?;
            return Ok(puzzles.iter().map(|puzzle| Written { output: line(puzzle), file: None }).collect());
        }
        generator.puzzles(indices, budget)?.iter().map(|generated| Ok(self.written(generated)?)).collect()
    }

    fn written(&self, generated: &Generated) -> Result<Written, Error> {
        let Generated { puzzle, rating, seed, index, .. } = generated;
        let output = match self.form {
            None => String::new(),
            Some(Form::Line) => line(puzzle),
            Some(Form::Toml) => generated.to_toml(),
            Some(Form::Json) => json(generated) + "\n",
            Some(Form::Csv) => {
                let mut object = serde_json::json!(generated);
                object["puzzle"] = object["givens"].take();
                if self.columns.0.contains(&WHOLE_PUZZLE) {
                    object[WHOLE_PUZZLE] = puzzle.export(OutputFormat::Json)?.text.trim_end().into();
                }
                self.columns.row(&object) + "\n"
            }
            Some(Form::Text) => {
                let (name, level, score) = (puzzle.name().unwrap_or("Sudoku"), rating.level, rating.score);
                let givens =
                    counted(puzzle.givens()[..puzzle.layout().square_count()].iter().flatten().count(), "given");
                let heading = format!("{name}, level {level} ({}), rated {score}, {givens}", level.name());
                format!("{heading}; seed {seed}, puzzle {}\n{puzzle}", index + 1)
            }
        };
        Ok(Written {
            output,
            file: self.folder.map(|folder| (folder.join(self.file_name(generated)), generated.to_toml())),
        })
    }

    /// With the seed in it, so that a second run adds to a folder, and in order when sorted.
    fn file_name(&self, Generated { puzzle, rating, seed, index, .. }: &Generated) -> String {
        let name = puzzle.name().unwrap_or("sudoku").to_lowercase().replace('×', "x");
        let words: Vec<&str> =
            name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let mut stem = if words.is_empty() { "puzzle".to_owned() } else { words.join("-") };
        stem.truncate(60);
        let (number, level) = (format!("{:01$}", index + 1, self.count.to_string().len()), rating.level.name());
        match self.generators.len() {
            2.. => format!("{stem}-{seed}-{number}-{level}.toml"),
            _ if self.has_level => format!("{stem}-{level}-{seed}-{number}.toml"),
            _ => format!("{stem}-{seed}-{number}.toml"),
        }
    }
}

fn line(puzzle: &Puzzle) -> String {
    puzzle.layout().line(puzzle.givens()) + "\n"
}
