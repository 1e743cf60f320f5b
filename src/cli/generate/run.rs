//! What each thread of a run does: makes puzzles, and puts them in the form asked for.

use serde_json::json;

use super::output::{Writer, Written};
use super::{Arguments, Form};
use crate::budget::Budget;
use crate::cli::batch::queue::Queue;
use crate::generate::{GenerateError, Generated, Generator, Made};
use crate::puzzle::{Definition, Puzzle};
use crate::render::text::{TextOptions, draw_filling};
use crate::words::counted;

type Indices = std::iter::StepBy<std::ops::Range<u64>>;

pub struct Run<'a> {
    pub arguments: &'a Arguments,
    pub generator: Generator,
    /// Of standard output, if anything goes there.
    pub form: Option<Form>,
    pub seed: u64,
}

impl Run<'_> {
    pub fn work(&self, queue: &Queue<Indices, Writer>) {
        let appetite = self.generator.appetite();
        let cut =
            |indices: &mut Indices| Some(indices.take(appetite).collect::<Vec<u64>>()).filter(|cut| !cut.is_empty());
        while let Some((ticket, indices)) = queue.take(cut) {
            let budget = self.arguments.work.budget();
            let made = budget.check().map_err(Into::into).and_then(|()| self.generator.several(&indices, &budget));
            let done: Result<Vec<Written>, _> = made.and_then(|made| {
                made.into_iter().zip(indices).map(|(made, index)| self.written(made, index, &budget)).collect()
            });
            let bytes = |written: &Written| {
                100 + written.output.len() + written.file.as_ref().map_or(0, |(_, text)| text.len())
            };
            let bytes = done.iter().flatten().map(bytes).sum();
            queue.finish(ticket, done, bytes);
        }
    }

    fn needs_ratings(&self) -> bool {
        self.form != Some(Form::Line) || self.arguments.output.is_some()
    }

    fn written(&self, made: Made, index: u64, budget: &Budget) -> Result<Written, GenerateError> {
        let line = made.puzzle.layout().line(made.puzzle.givens());
        if !self.needs_ratings() {
            return Ok(Written { output: line + "\n", file: None });
        }
        let Generated { puzzle, rating } = self.generator.rated(made, index, budget)?;
        let toml = || Definition { generate: None, ..puzzle.definition() }.to_toml();
        let output = match self.form {
            None => String::new(),
            Some(Form::Line) => line + "\n",
            Some(Form::Toml) => toml(),
            Some(Form::Json) => {
                let (score, level, hardest) = (rating.score.value(), rating.level, rating.hardest.name());
                let fields = json!({
                    "seed": self.seed, "number": index + 1, "givens": line, "score": score, "level": level,
                    "hardest": hardest, "toml": toml(),
                });
                format!("{fields}\n")
            }
            Some(Form::Text) => {
                let (name, level) = (puzzle.name().unwrap_or("Sudoku"), rating.level);
                let givens = counted(puzzle.givens().iter().flatten().count(), "given");
                let board = draw_filling(puzzle.variant(), puzzle.givens(), &TextOptions::default());
                format!(
                    "{name}, level {level} ({}), rated {}, {givens}; seed {}, puzzle {}\n{board}",
                    level.name(),
                    rating.score,
                    self.seed,
                    index + 1
                )
            }
        };
        let file = self.arguments.output.as_ref().map(|folder| (folder.join(self.file_name(&puzzle, index)), toml()));
        Ok(Written { output, file })
    }

    /// With the seed in it, so that a second run adds to a folder, and in order when sorted.
    fn file_name(&self, puzzle: &Puzzle, index: u64) -> String {
        let name = puzzle.name().unwrap_or("sudoku").to_lowercase().replace('×', "x");
        let words: Vec<&str> =
            name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let mut stem = if words.is_empty() { "puzzle".to_owned() } else { words.join("-") };
        stem.truncate(60);
        let level = self.arguments.level.map(|level| format!("-{}", level.name())).unwrap_or_default();
        format!(
            "{stem}{level}-{}-{:0width$}.toml",
            self.seed,
            index + 1,
            width = self.arguments.count.to_string().len()
        )
    }
}
