//! Puzzles and lessons that are printed together, and the files that they make.

use std::sync::{Arc, OnceLock};

use super::board::{Artwork, BoardState, Labels};
use super::booklet_puzzle::{BookletPuzzle, Illustration, Printable, Solution, Warning};
use super::drawing::Page;
use super::options::PrintOptions;
use super::paper::Paper;
use super::phrasebook::Phrasebook;
use super::sheet::{Press, Sheet};
use super::{lesson, pages, pdf, png, svg, svg_outlines, wording};
use crate::error::Error;
use crate::logic::Explanation;
use crate::puzzle::Puzzle;
use crate::words::{self, counted, printable_line};

/// The most puzzles in one booklet.
const MAX_PUZZLES: usize = 5000;
/// The most squares in one booklet. One with candidates counts once for each symbol.
const MAX_SQUARES: usize = 4_000_000;
const MOST_NAMED: usize = 20;

/// Puzzles to be printed together.
#[derive(Debug)]
pub struct Booklet {
    pub(super) options: PrintOptions,
    pub(super) puzzles: Vec<BookletPuzzle>,
    squares: usize,
}

/// A variant's rules in words: in grey, and in colour.
#[derive(Default)]
struct Rules([OnceLock<String>; 2]);

/// A PDF file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pdf {
    /// The whole file. It is empty if a font was too damaged to embed, and then a warning says so.
    pub bytes: Vec<u8>,
    /// What its fonts could not show, and what a phrasebook left in English. Each is one line.
    pub warnings: Vec<String>,
}

impl Booklet {
    /// One with no puzzles yet.
    pub fn new(options: &PrintOptions) -> Self {
        let mut options = options.clone();
        for text in [&mut options.title, &mut options.subtitle, &mut options.author] {
            *text = tidied(text.as_deref());
        }
        Self { options, puzzles: Vec::new(), squares: 0 }
    }

    /// Adds a puzzle after the others. It fails if the booklet is full, or its options [do not fit](PrintOptions::check).
    pub fn add(&mut self, printable: Printable) -> Result<(), Error> {
        let Printable { puzzle, level, state, outcome, exercise, warning } = printable;
        if matches!(warning, Some(Warning::Unneeded(_) | Warning::Unsearched(_))) {
            return Ok(());
        }
        let solution = outcome.map(|outcome| Solution::new(&state, outcome));
        let mut entry = BookletPuzzle { level, solution, ..self.entry(&puzzle, state) };
        if let Some((task, step)) = exercise {
            // The task comes first, and the description of the whole puzzle no longer applies.
            let rules = entry.words.lines().next().filter(|_| self.options.rules);
            entry.words = words::join([&*task].into_iter().chain(rules), "\n");
            let captions = vec![lesson::caption(None, &step)];
            let state = BoardState { step: Some(Box::new(step)), ..entry.state.clone() };
            entry.steps.extend(self.options.solutions.then_some(Illustration { state, captions }));
        }
        self.push(Self::squares_of(&puzzle, entry.state.candidates.is_some()), entry)
    }

    /// Adds an illustrated lesson: the puzzle on a page of its own, and then each step of its path beside a picture.
    pub fn add_lesson(&mut self, puzzle: &Puzzle, path: &Explanation) -> Result<(), Error> {
        let steps = lesson::illustrations(puzzle, path, self.options.paper != Paper::Board);
        let (values, squares) = (path.first_values(puzzle), Self::squares_of(puzzle, false) * steps.len());
        let state = BoardState { values, has_coordinates: true, ..BoardState::of_givens(puzzle.givens()) };
        let entry = self.entry(puzzle, state);
        let words = format!("{}\n{}", entry.words, lesson::key(&path.steps));
        self.push(squares, BookletPuzzle { words, steps, is_lesson: true, ..entry })
    }

    fn entry(&self, puzzle: &Puzzle, state: BoardState) -> BookletPuzzle {
        let (variant, in_colour) = (puzzle.variant(), !self.options.greyscale);
        let (board, known): (_, Arc<Rules>) = (Artwork::of(variant, in_colour), variant.compiled(Rules::default));
        let rules = known.0[usize::from(in_colour)].get_or_init(|| wording::rules(variant, &board.legend, in_colour));
        let words = [wording::for_puzzle(puzzle, rules)].into_iter().chain(wording::description(puzzle));
        BookletPuzzle {
            name: tidied(puzzle.name()),
            author: tidied(puzzle.about.author.as_deref()),
            words: if self.options.rules { words::join(words, "\n") } else { String::new() },
            board,
            state,
            level: None,
            solution: None,
            steps: Vec::new(),
            is_lesson: false,
        }
    }

    fn push(&mut self, squares: usize, entry: BookletPuzzle) -> Result<(), Error> {
        self.options.check()?;
        Self::check_size(self.puzzles.len() + 1, self.squares + squares)?;
        self.squares += squares;
        self.puzzles.push(entry);
        Ok(())
    }

    /// Whether it has no puzzle.
    pub fn is_empty(&self) -> bool {
        self.puzzles.is_empty()
    }

    /// What a puzzle counts for against [`MAX_SQUARES`].
    pub(crate) fn squares_of(puzzle: &Puzzle, with_candidates: bool) -> usize {
        puzzle.layout().answer_count() * if with_candidates { puzzle.layout().symbols().count() } else { 1 }
    }

    pub(crate) fn check_size(puzzles: usize, squares: usize) -> Result<(), Error> {
        let limit = match (puzzles > MAX_PUZZLES, squares > MAX_SQUARES) {
            (true, _) => format!("{MAX_PUZZLES} puzzles"),
            (_, true) => format!("{MAX_SQUARES} squares, or candidates,"),
            _ => return Ok(()),
        };
        Err(Error::new(format!("a booklet has {limit} at most")).with_help("print it in parts"))
    }

    /// As a PDF, with its fonts embedded.
    pub fn pdf(&self) -> Pdf {
        let press = Press::new(&self.options, false);
        match pdf::write(self.title(), self.options.author.as_deref(), self.pages(&press), &press.typesetter) {
            Ok(bytes) => Pdf { bytes, warnings: self.warnings_of(&press) },
            Err(error) => Pdf { bytes: Vec::new(), warnings: vec![error.message().to_owned()] },
        }
    }

    /// As one SVG picture, with each page below the one before.
    pub fn svg(&self) -> String {
        let press = Press::new(&self.options, true);
        self.write_svg(&press, self.pages(&press))
    }

    /// As an SVG picture for each page.
    pub fn svg_pages(&self) -> impl ExactSizeIterator<Item = String> + Send {
        // A press cannot go to another thread, so the pages are all made here.
        Vec::from_iter(self.svg_pages_on_demand()).into_iter()
    }

    /// The same, with only one page in memory at a time.
    pub(crate) fn svg_pages_on_demand(&self) -> impl ExactSizeIterator<Item = String> {
        let press = Press::new(&self.options, true);
        self.pages(&press).map(move |page| self.write_svg(&press, [page].into_iter()))
    }

    /// As a PNG file for each page. One fails if it would have no pixels, or more than 150 million.
    pub fn png_pages(&self, dots_per_inch: u16) -> impl ExactSizeIterator<Item = Result<Vec<u8>, Error>> {
        let press = Press::new(&self.options, false);
        self.pages(&press).map(move |page| png::write(&page, dots_per_inch, &press.typesetter))
    }

    /// What the fonts cannot show in a PDF or a PNG, and what a phrasebook leaves in English. Each is one line.
    pub fn warnings(&self) -> Vec<String> {
        self.rehearsed(false, |press| self.warnings_of(press))
    }

    /// The same for an SVG, whose viewer may have the glyphs.
    pub(crate) fn svg_warnings(&self) -> Vec<String> {
        self.rehearsed(true, |press| self.warnings_of(press))
    }

    /// Every phrase that it prints, each with the words that it now has. It is a start for a translation.
    pub fn phrases(&self) -> Phrasebook {
        self.rehearsed(true, |press| press.translator.used())
    }

    /// Sets every page without writing it, to see what the press meets.
    fn rehearsed<T>(&self, shows_any_script: bool, read: impl FnOnce(&Press<'_>) -> T) -> T {
        let press = Press::new(&self.options, shows_any_script);
        for page in self.pages(&press) {
            page.drawing.texts().for_each(|text| _ = press.typesetter.set(text));
        }
        read(&press)
    }

    fn pages(&self, press: &Press<'_>) -> impl ExactSizeIterator<Item = Page> + use<'_> {
        let (sheets, mut labels) = (pages::lay_out(press, &self.puzzles), Labels::default());
        if sheets.iter().any(Sheet::has_coordinates) {
            labels = Labels(labels.0.map(|english| press.translator.phrase(&english)));
        }
        sheets.into_iter().map(move |sheet| sheet.page(&labels))
    }

    /// A board alone goes into another document, and has only short texts, so it keeps them as plain text.
    fn write_svg(&self, press: &Press<'_>, pages: impl Iterator<Item = Page>) -> String {
        match self.options.paper == Paper::Board && self.options.fonts.is_empty() {
            true => svg::file(&svg::pages(self.title(), pages, &mut |text| svg::text(text).into())),
            false => svg_outlines::write(self.title(), pages, &press.typesetter),
        }
    }

    fn warnings_of(&self, press: &Press<'_>) -> Vec<String> {
        let (missing, untranslated, mut warnings) =
            (press.typesetter.missing(), press.translator.untranslated(), Vec::new());
        if !missing.is_empty() {
            let mut named = words::join(missing.iter().take(MOST_NAMED), " ");
            named += if missing.len() > MOST_NAMED { " and more" } else { "" };
            let result =
                if press.shows_any_script { "the viewer's own fonts are used" } else { "`?` is printed instead" };
            warnings.push(format!("the font cannot show {named}, so {result}; choose another font with `--font`"));
        }
        if let Some(index) =
            self.puzzles.iter().position(|puzzle| !puzzle.board.can_name_symbols(|name| press.can_show(name)))
        {
            let place = index + 1;
            warnings.push(format!(
                "the font cannot show the symbols of puzzle {place}, so numbers are printed instead; choose another font with `--font`"
            ));
        }
        if let Some(first) = untranslated.first() {
            let count = counted(untranslated.len(), "phrase");
            warnings.push(format!(
                "the words file leaves {count} in English, such as “{first}”; `--list-words` lists them all"
            ));
        }
        warnings
    }

    fn title(&self) -> &str {
        let only_name = if let [only] = &self.puzzles[..] { only.name.as_deref() } else { None };
        self.options.title.as_deref().or(only_name).unwrap_or("Puzzles")
    }
}

fn tidied(text: Option<&str>) -> Option<String> {
    text.map(printable_line).filter(|text| !text.is_empty())
}
