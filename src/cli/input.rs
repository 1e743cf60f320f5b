//! Turns the INPUT arguments into puzzles.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::iter::once;
use std::path::Path;

use super::choices::input_formats;
use super::common;
use super::interrupt::Awaited;
use crate::error::Error;
use crate::formats::{Found, Imported, Importer, InputFormat, Location, Piece, Pieces, puzzles_of, without_verdict};
use crate::puzzle::{Loader, MAX_FILE_BYTES, Puzzle};
use crate::{encoding, game};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Inputs {
    /// A file, `-` for standard input, a variant's name, or the puzzle itself
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<String>,
    /// The rules to use if the input does not include any; repeat it to combine variants
    #[arg(long = "variant", value_name = "VARIANT")]
    pub variants: Vec<String>,
    /// The input's format, if it is not recognised correctly: toml, line, grid, pencil-marks, sdx, csv, json, xml,
    /// sukaku, hodoku, solo, sudokuwiki, fpuzzles, sudokupad, sudokumaker or iss
    #[arg(long, value_parser = input_formats(), value_name = "FORMAT", hide_possible_values = true, ignore_case = true)]
    pub from: Option<InputFormat>,
    #[command(flatten)]
    pub reading: Reading,
    /// Whether the command uses the entries of a saved game.
    #[arg(skip)]
    pub keeps_position: bool,
}

// How rules are read from drawings. A doc comment here would become the description of each command.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Reading {
    /// Treat drawings as a rule, such as `green=whisper` or `thermo`; you can repeat it
    #[arg(long = "read", value_name = "[COLOUR=]RULE")]
    bindings: Vec<String>,
    /// Do not guess rules from a published puzzle's drawings and text
    #[arg(long)]
    no_guess: bool,
}

impl Inputs {
    /// Every input in turn, a piece at a time. With none named it is standard input, unless that is a terminal.
    pub fn pieces(&self) -> Pieces {
        let loader = common::loader();
        let Reading { bindings, no_guess } = &self.reading;
        let importer = Importer::new(&loader).with_variants(&self.variants);
        let importer = match importer.and_then(|importer| importer.with_reading(!no_guess, bindings)) {
            Ok(importer) => importer.with_format(self.from),
            Err(error) => return only(Err(error)),
        };
        importer.factory().warnings().iter().for_each(|warning| common::note(&format!("warning: {warning}")));
        if self.inputs.is_empty() && io::stdin().is_terminal() {
            let help = "name a file or a variant, write the puzzle itself, or pipe it in";
            return only(Err(Error::new("there is no INPUT").with_help(help)));
        }
        let inputs = if self.inputs.is_empty() { vec!["-".to_owned()] } else { self.inputs.clone() };
        let opener = Opener { loader, importer, from: self.from, keeps_position: self.keeps_position };
        Box::new(inputs.into_iter().flat_map(move |input| opener.open(input).unwrap_or_else(|error| only(Err(error)))))
    }

    /// Every puzzle, with its place and its warnings.
    pub fn found(&self) -> impl Iterator<Item = Result<Found, Error>> + use<> {
        self.pieces().flat_map(puzzles_of)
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

/// The text of a file that a flag names.
pub fn read_text(path: &str) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(encoding::decode(bytes))
}

/// The text of `--marks`, which may name a file, without the verdict that `explain` writes before a position.
pub fn marks_text(argument: &str) -> Result<String, Error> {
    let text = match argument.contains(char::is_whitespace) && !Path::new(argument).exists() {
        true => argument.to_owned(),
        false => read_text(argument)
            .map_err(|error| Error::cannot("read the pencil marks in", format!("`{argument}`"), &error))?,
    };
    Ok(without_verdict(&text).to_owned())
}

fn only(piece: Result<Piece, Error>) -> Pieces {
    Box::new(once(piece))
}

struct Opener {
    loader: Loader,
    importer: Importer,
    from: Option<InputFormat>,
    keeps_position: bool,
}

fn whole(imported: Imported, name: &str) -> Pieces {
    only(Ok(Piece::Puzzle(Found::new(imported, Location { name: name.into(), line: None }))))
}

impl Opener {
    fn open(&self, input: String) -> Result<Pieces, Error> {
        let path = Path::new(&input);
        if input == "-" {
            return self.stream(io::stdin(), "<stdin>");
        }
        if self.loader.is_variant(&input) && !path.is_file() {
            return Ok(whole(self.importer.factory().named(&input)?, &input));
        }
        match File::open(path) {
            Ok(file) => self.stream(file, &input),
            Err(error) if path.exists() || error.kind() == io::ErrorKind::PermissionDenied => {
                Err(Error::cannot("read", &input, &error))
            }
            Err(_) if self.importer.is_name(&input) && self.from.is_none_or(|_| input.len() < 40) => {
                let error =
                    Error::new(format!("there is no such file or variant as `{input}`, and it is not a puzzle"));
                Err(error.suggesting(&input, self.loader.variant_names().iter().map(String::as_str)))
            }
            Err(_) => self.stream(Cursor::new(input), "<argument>"),
        }
    }

    fn stream(&self, input: impl Read + Send + 'static, name: &str) -> Result<Pieces, Error> {
        let mut input = BufReader::new(Awaited(input));
        if !game::is_save(input.fill_buf().map_err(|error| Error::cannot("read", name, &error))?) {
            return Ok(Box::new(self.importer.pieces(input, name)));
        }
        let mut bytes = Vec::new();
        input
            .take(game::MAX_SAVE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Error::cannot("read", name, &error))?;
        let play = game::Playthrough::read(&bytes, name, &self.loader)?;
        let warning = "this is a saved game: only its givens are read, and not the values entered in it";
        let warnings = (!self.keeps_position && play.values() != play.puzzle().givens()).then(|| warning.to_owned());
        Ok(whole(self.importer.factory().with_own_rules(play.position(), Vec::from_iter(warnings)), name))
    }
}
