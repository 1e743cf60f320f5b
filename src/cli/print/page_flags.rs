//! The flags that say how pages look, which `print` and `explain -o` share.

use std::path::PathBuf;

use crate::cli::input::read_text;
use crate::error::{Error, prefixed};
use crate::print::{Font, Length, Paper, Phrasebook, PrintOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Pages")]
pub struct PageFlags {
    /// a3, a4, a5, letter, legal, a size such as 6x9in or 170x240mm, or board to print only the boards [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Paper>,
    /// The white space around each page, such as 0.5in [default: 15mm]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,
    /// Extra white space on the side where the book is bound
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,
    /// A heading for every page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The author, for puzzles that do not name one
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Leave out the page numbers
    #[arg(long)]
    no_page_numbers: bool,
    /// Leave out the description and the rules
    #[arg(long)]
    no_rules: bool,
    /// Use only black, white and grey
    #[arg(long, alias = "grayscale")]
    greyscale: bool,
    /// A .ttf or .otf font to use where it has the characters; repeat it to add a bold font or another script
    #[arg(long = "font", value_name = "FILE")]
    fonts: Vec<PathBuf>,
    /// A TOML file that translates or replaces the printed phrases
    #[arg(long, value_name = "FILE")]
    words: Option<String>,
    /// Instead of printing, list the phrases that would be printed, in the form that --words reads
    #[arg(long)]
    pub list_words: bool,
    /// The resolution of a PNG, in dots per inch
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u16).range(10..=2400))]
    pub dpi: u16,
}

impl PageFlags {
    pub fn options(&self) -> Result<PrintOptions, Error> {
        let font = |path: &PathBuf| {
            let bytes = std::fs::read(path).map_err(|error| Error::cannot("read the font", path.display(), &error))?;
            Font::new(&bytes).map_err(|error| prefixed(&format!("{}: ", path.display()), &error))
        };
        let phrasebook = |path: &String| {
            Phrasebook::parse(&read_text(path).map_err(|error| Error::cannot("read the words in", path, &error))?, path)
        };
        let usual = PrintOptions::default();
        Ok(PrintOptions {
            paper: self.paper.unwrap_or(usual.paper),
            margin: self.margin.unwrap_or(usual.margin),
            gutter: self.gutter.unwrap_or(usual.gutter),
            title: self.title.clone(),
            author: self.author.clone(),
            page_numbers: !self.no_page_numbers,
            rules: !self.no_rules,
            greyscale: self.greyscale,
            fonts: self.fonts.iter().map(font).collect::<Result<_, _>>()?,
            phrasebook: self.words.as_ref().map(phrasebook).transpose()?.unwrap_or_default(),
            ..usual
        })
    }

    /// The files that these flags read.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.fonts.iter().cloned().chain(self.words.iter().map(PathBuf::from))
    }
}
