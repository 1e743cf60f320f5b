//! Writes generated puzzles in order, to standard output and to files.

use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use crate::cli::common::{self, Failure, Status};
use crate::error::Error;
use crate::formats::OutputFormat;
use crate::generate::GenerateError;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// The board, for people
    Text,
    /// The givens alone, on one line
    Line,
    /// Whole puzzles, with a line `# ---` between them
    Toml,
    /// One JSON object a line
    Json,
    /// A header, and a row for each puzzle with its solution, score and techniques
    Csv,
}

/// One puzzle, ready to be written.
pub struct Written {
    pub output: String,
    pub file: Option<(PathBuf, String)>,
}

/// What became of some puzzles of a run.
pub enum Outcome {
    Made(Vec<Written>),
    /// The puzzle with this index was not found, though others can be.
    Missed(u64, Error),
    Failed(GenerateError),
}

pub struct Writer {
    pub form: Option<Form>,
    pub bar: ProgressBar,
    pub written: u64,
    pub ending: Result<Status, Failure>,
}

impl Writer {
    fn put(&mut self, puzzles: Vec<Written>) -> Result<(), Failure> {
        let mut text = String::new();
        for Written { output, file } in puzzles {
            if let Some((path, content)) = file {
                save(&path, &content)?;
            }
            match self.form.filter(|_| self.written > 0) {
                Some(Form::Toml) => text += &format!("\n{}", OutputFormat::Toml.separator()),
                Some(Form::Text) => text += "\n",
                _ => {}
            }
            text += &output;
            self.written += 1;
        }
        self.bar.set_position(self.written);
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    pub fn write(&mut self, outcomes: Vec<Outcome>) -> ControlFlow<()> {
        for outcome in outcomes {
            let ending = match outcome {
                Outcome::Made(puzzles) => self.put(puzzles).err().map(Err),
                Outcome::Missed(index, error) => {
                    let note = format!("puzzle {} is left out: {}", index + 1, error.message());
                    self.bar.suspend(|| common::note(&note));
                    self.ending = Ok(Status::Negative);
                    None
                }
                Outcome::Failed(error) => Some(self.bar.suspend(|| refused(error))),
            };
            if let Some(ending) = ending {
                self.ending = ending;
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

/// Ends the command with the status that the error calls for.
pub fn refused(error: GenerateError) -> Result<Status, Failure> {
    match error {
        GenerateError::Invalid(error) => Err(error.into()),
        GenerateError::Stopped(stopped) => Err(stopped.into()),
        GenerateError::Impossible(error) => {
            common::note(&common::diagnostic(&error));
            Ok(Status::Negative)
        }
    }
}

/// Writes a whole file or none, and never over one with other content.
fn save(path: &Path, content: &str) -> Result<(), Error> {
    if path.is_file() && fs::read(path).is_ok_and(|known| known == content.as_bytes()) {
        return Ok(());
    }
    let write = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(content.as_bytes())?;
        file.persist_noclobber(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Error::new(format!("{} holds another puzzle, and is left as it is", path.display()))
                .with_help("choose another folder or another seed")
        }
        _ => Error::cannot("write", path.display(), &error),
    })
}
