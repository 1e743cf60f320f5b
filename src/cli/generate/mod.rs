//! The `generate` command.

mod output;
mod run;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use indicatif::ProgressBar;

use self::output::{Form, Writer, refused};
use self::run::{Run, WHOLE_PUZZLE};
use super::common::{self, Failure, Status, Work};
use super::input::{Inputs, read_text};
use super::table::Columns;
use super::{interrupt, pool, progress};
use crate::error::Error;
use crate::formats::OutputFormat;
use crate::generate::{GenerateOptions, Generator, Symmetry, daily_seed};
use crate::logic::{Level, Technique};
use crate::puzzle::Puzzle;
use crate::search::Shard;
use crate::words::counted;

const EXAMPLES: &str = "Examples:
  anydoku generate --level 4 --symmetry rotate-90
  anydoku generate --variant 4x4 --level 1-3 --count 12
  anydoku generate --variant killer --variant thermo -o puzzles --count 10
  anydoku generate --minimal --count 1000000 --seed 7 --shard 2/8 > part-2.txt
  anydoku generate --level 1-7 --count 7000 --format csv > data.csv
  anydoku generate --requires x-wing
  anydoku generate --finish draft.toml --level 3 --clues thermo > finished.toml";

/// Of a table. The last is left out where the givens say everything.
const COLUMNS: &[&str] = &["id", "puzzle", "solution", "score", "level", "hardest", "techniques", WHOLE_PUZZLE];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A variant, or a file whose rules, clues and givens every puzzle keeps [default: classic]
    #[arg(value_name = "INPUT")]
    input: Option<String>,
    /// The variant; repeat it to combine
    #[arg(long = "variant", value_name = "VARIANT")]
    variants: Vec<String>,
    /// How many puzzles in all [default: one of each level]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// 1 to 7, a name from beginner to extreme, or a range such as 1-3 for a graded set [default: near the variant's
    /// usual level]
    #[arg(long, alias = "difficulty", value_parser = levels)]
    level: Option<RangeInclusive<Level>>,
    /// Of the givens and clues: none, rotate-180, rotate-90, mirror-left-right, mirror-up-down, mirror-both, diagonal,
    /// anti-diagonal, diagonal-both or eight-way
    #[arg(long)]
    symmetry: Option<Symmetry>,
    /// The same seed gives the same puzzles on every machine [default: a new one]
    #[arg(long, value_name = "N", group = "fixed_seed")]
    seed: Option<u64>,
    /// Use today's date, in UTC, as the seed
    #[arg(long, group = "fixed_seed")]
    daily: bool,
    /// Make only every Nth puzzle of the run, starting with the Kth
    #[arg(long, value_name = "K/N", requires = "fixed_seed")]
    shard: Option<Shard>,
    /// Leave no given that could be spared
    #[arg(long)]
    minimal: bool,
    /// Add to INPUT only what it needs to have one solution, and to be of the level if one is given
    #[arg(long, requires = "input")]
    finish: bool,
    /// Rules whose clues may be invented too, such as thermo,arrow; with --finish, they take the place of givens
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    clues: Vec<String>,
    /// How many givens: 24, 22-26, or 30- for at least 30
    #[arg(long, value_name = "RANGE", value_parser = range)]
    givens: Option<RangeInclusive<usize>>,
    /// A file or text with `.` for each blank, and any other character where a given goes
    #[arg(long, value_name = "PICTURE", conflicts_with_all = ["minimal", "finish", "givens"], allow_hyphen_values = true)]
    pattern: Option<String>,
    /// A technique that `explain` must show, such as x-wing
    #[arg(long, value_name = "TECHNIQUE")]
    requires: Option<Technique>,
    /// Write a TOML file for each puzzle into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// How to write the puzzles [default: text to a terminal; else lines if they lose nothing, or TOML]
    #[arg(long, value_enum)]
    format: Option<Form>,
    #[command(flatten)]
    work: Work,
}

fn levels(text: &str) -> Result<RangeInclusive<Level>, Error> {
    let (lowest, highest) = text.split_once(['-', '–']).or_else(|| text.split_once("..")).unwrap_or((text, text));
    let levels = lowest.parse()?..=highest.parse()?;
    if levels.is_empty() { Err(Error::new("the lower level comes first, as in 1-3")) } else { Ok(levels) }
}

fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (fewest, most) = text.split_once('-').or_else(|| text.split_once("..")).unwrap_or((text, text));
    let most = if most.is_empty() { Ok(usize::MAX) } else { most.parse() };
    let range = fewest.parse().ok().zip(most.ok()).map(|(fewest, most)| fewest..=most);
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "it must be a number or a range, such as 24 or 22-26".to_owned())
}

impl Arguments {
    fn base(&self) -> Result<Puzzle, Error> {
        let Some(input) = &self.input else {
            let base = common::loader().combined_to_generate(&self.variants)?;
            base.variant().warnings().iter().for_each(|warning| common::note(&format!("warning: {warning}")));
            return Ok(base);
        };
        let mut puzzles =
            Inputs { inputs: vec![input.clone()], variants: self.variants.clone(), ..Inputs::default() }.puzzles();
        match (puzzles.next(), puzzles.next()) {
            (Some(base), None) | (Some(base @ Err(_)), _) => base,
            _ => Err(Error::new(format!(
                "`generate` starts from one puzzle or variant, and {input} does not hold exactly one"
            ))),
        }
    }

    fn options(&self) -> Result<GenerateOptions, Error> {
        let now = SystemTime::now();
        // Short enough to type in again.
        let fresh = || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), now) % 1_000_000_000_000;
        Ok(GenerateOptions {
            level: None,
            symmetry: self.symmetry,
            seed: self.seed.unwrap_or_else(|| if self.daily { daily_seed(now) } else { fresh() }),
            minimal: self.minimal,
            finish: self.finish,
            clues: self.clues.clone(),
            givens: self.givens.clone(),
            pattern: self.pattern.as_deref().map(picture).transpose()?,
            requires: self.requires,
        })
    }
}

/// The text of a file, or the argument itself if it names none.
fn picture(argument: &str) -> Result<String, Error> {
    const MAX_BYTES: u64 = 1 << 20;
    match fs::metadata(argument) {
        Ok(file) if file.is_file() && file.len() <= MAX_BYTES => {
            read_text(argument).map_err(|error| Error::cannot("read", argument, &error))
        }
        Ok(_) => Err(Error::new(format!("{argument} is not a small text file"))),
        Err(_) if argument.len() < 16 || argument.contains(['/', '\\']) => {
            Err(Error::new(format!("there is no file {argument}")))
        }
        Err(_) => Ok(argument.to_owned()),
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (began, base, options) = (Instant::now(), arguments.base()?, arguments.options()?);
    let levels: Vec<Option<Level>> = match &arguments.level {
        Some(range) => Level::ALL.into_iter().filter(|level| range.contains(level)).map(Some).collect(),
        None => vec![None],
    };
    let count = arguments.count.unwrap_or(levels.len() as u64);
    let generator = |&level: &Option<Level>| {
        let generator = Generator::new(&base, &GenerateOptions { level, ..options.clone() })?;
        Ok(if count > 1 { generator.for_batch() } else { generator })
    };
    let generators: Vec<Generator> = match levels.iter().map(generator).collect() {
        Ok(generators) => generators,
        Err(error) => return refused(error),
    };
    let generator = &generators[0];
    generator.notes().for_each(|note| common::note(&format!("note: {note}")));
    let fits_a_line = generator.keeps_rules() && base.export(OutputFormat::Line)?.warnings.is_empty();
    let usual = if fits_a_line { Form::Line } else { Form::Toml };
    let form = arguments
        .format
        .or_else(|| arguments.output.is_none().then(|| if io::stdout().is_terminal() { Form::Text } else { usual }));
    if form == Some(Form::Line) && !generator.keeps_rules() && arguments.output.is_none() {
        common::note("note: a line holds the givens alone, and leaves out the clues; `--format toml` keeps them");
    }
    if let Some(folder) = &arguments.output {
        fs::create_dir_all(folder).map_err(|error| Error::cannot("make the folder", folder.display(), &error))?;
    }
    let (first, stride) = arguments.shard.map_or((0, 1), |shard| (shard.part() - 1, shard.parts()));
    let indices = (u64::from(first)..count).step_by(stride as usize);
    let total = count.saturating_sub(first.into()).div_ceil(stride.into());
    // A bar would get in the way of puzzles that go to the terminal too.
    let wants_bar = total > 1 && (form.is_none() || !io::stdout().is_terminal());
    let bar = wants_bar.then(|| progress::bar(total, "{human_pos} of {human_len} puzzles, about {eta} left")).flatten();
    let bar = bar.unwrap_or_else(ProgressBar::hidden);
    let mut writer = Writer { form, bar, written: 0, ending: Ok(Status::Success) };
    let columns = Columns(&COLUMNS[..COLUMNS.len() - usize::from(fits_a_line)]);
    if form == Some(Form::Csv) {
        writeln!(io::stdout(), "{}", columns.header())?;
    }
    let (folder, has_level) = (arguments.output.as_deref(), arguments.level.is_some());
    let run = Run { generators, form, columns, folder, has_level, count };
    interrupt::catch()?;
    let threads = total.clamp(1, arguments.work.threads() as u64) as usize;
    pool::run(threads, indices, |result| writer.write(result), |queue| run.work(queue, &arguments.work));
    let Writer { bar, written, ending, .. } = writer;
    bar.finish_and_clear();
    let puzzles = counted(written, "puzzle");
    if let Some(folder) = arguments.output.as_ref().filter(|_| written > 0) {
        common::note(&format!("wrote {puzzles} to {}", folder.display()));
    }
    if arguments.work.stats {
        let milliseconds = began.elapsed().as_secs_f64() * 1e3;
        common::note(&format!("puzzles={written} seed={} milliseconds={milliseconds:.3}", options.seed));
    }
    ending
}
