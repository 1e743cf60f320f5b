//! Turns the INPUT arguments into puzzles.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal};
use std::iter::once;
use std::path::Path;
use std::sync::Arc;

use super::common;
use crate::error::Error;
use crate::formats::{Entry, Found, Location, Maker, Reader, puzzles_of};
use crate::puzzle::{Loader, Puzzle};

pub type Entries = Box<dyn Iterator<Item = Result<Entry, Error>> + Send>;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Inputs {
    /// A file, `-` for standard input, a variant's name, or the puzzle itself
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<String>,
    /// The rules for input that carries none; repeat it to combine
    #[arg(long = "variant", value_name = "VARIANT")]
    pub variants: Vec<String>,
}

impl Inputs {
    /// Every input in turn, a piece at a time. With none named it is standard input, unless that is a terminal.
    pub fn entries(&self) -> Entries {
        let loader = common::loader();
        let maker = match Maker::new(&loader, &self.variants) {
            Ok(maker) => Arc::new(maker),
            Err(error) => return only(Err(error)),
        };
        if self.inputs.is_empty() && io::stdin().is_terminal() {
            let help = "name a file or a variant, write the puzzle itself, or pipe it in";
            return only(Err(Error::new("there is no INPUT").with_help(help)));
        }
        let inputs = if self.inputs.is_empty() { vec!["-".to_owned()] } else { self.inputs.clone() };
        Box::new(inputs.into_iter().flat_map(move |input| open(input, &loader, &maker)))
    }

    /// Every puzzle, with its place and its warnings.
    pub fn found(&self) -> impl Iterator<Item = Result<Found, Error>> + use<> {
        self.entries().flat_map(puzzles_of)
    }

    /// Every puzzle. Warnings go to standard error.
    pub fn puzzles(&self) -> impl Iterator<Item = Result<Puzzle, Error>> + use<> {
        self.found().map(|found| {
            let found = found?;
            found.notes().for_each(|note| common::note(&note));
            Ok(found.puzzle)
        })
    }
}

fn only(entry: Result<Entry, Error>) -> Entries {
    Box::new(once(entry))
}

fn open(input: String, loader: &Loader, maker: &Arc<Maker>) -> Entries {
    let (path, shared) = (Path::new(&input), Ok(Arc::clone(maker)));
    if input == "-" {
        return Box::new(Reader::sharing(io::stdin(), "<stdin>", None, shared));
    }
    if loader.is_variant(&input) && !path.is_file() {
        let location = Location { name: input.as_str().into(), line: None };
        return only(maker.named(&input).map(|made| Entry::Puzzle(Found::new(made, location))));
    }
    match File::open(path) {
        Ok(file) => Box::new(Reader::sharing(file, &input, Some(path.to_owned()), shared)),
        Err(error) if path.exists() => only(Err(Error::new(format!("cannot read {input}: {error}")))),
        Err(_) => Box::new(Reader::sharing(Cursor::new(input), "<argument>", None, shared)),
    }
}
