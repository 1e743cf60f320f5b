//! Puzzles on paper: make a [`Printable`] of each, add them to a [`Booklet`], and write that as PDF, SVG or PNG.
//! A [`Diagram`] is one board alone, with a step on it.

pub use crate::render::picture::{
    Booklet, Diagram, Font, Length, Paper, Pdf, PerPage, Phrasebook, PrintOptions, Printable, Warning,
};

use crate::board::Board;
use crate::budget::Budget;
use crate::game::{Exercise, practice_task};
use crate::logic::{Rated, Technique};
use crate::puzzle::Puzzle;
use crate::render::picture::BoardState;
use crate::rules::Counterpart;
use crate::search::{Outcome, SearchOptions};
use crate::symbols::SymbolSet;

impl Printable {
    /// Works out what the options ask for, within the budget of `search`.
    ///
    /// A puzzle that was read from a grid of candidates is printed as that position.
    pub fn new(puzzle: Puzzle, options: &PrintOptions, search: &SearchOptions) -> Self {
        Self::with_marks(puzzle, &[], options, search)
    }

    /// The same for a position on the way: a set of pencil marks for each square, as [`Puzzle::explain_from`] takes
    /// them. A square with one mark holds that symbol.
    pub fn with_marks(puzzle: Puzzle, marks: &[SymbolSet], options: &PrintOptions, search: &SearchOptions) -> Self {
        let is_pencilled = options.candidates || options.practice.is_some() || !marks.is_empty();
        let (plain, mut start) = without_candidate_rules(&puzzle, is_pencilled);
        start.iter_mut().zip(marks).for_each(|(start, &marks)| *start &= marks);
        let mut state = BoardState::of_givens(puzzle.givens());
        for ((value, marks), start) in state.values.iter_mut().zip(marks).zip(&start) {
            *value = value.or(marks.single().and(start.single()));
        }
        if is_pencilled || plain.is_some() {
            let board = Board::new(Puzzle::new(puzzle.variant().clone(), state.values.clone()));
            // Marks are printed as they are. Only a square that has none gets what the values leave it.
            let all = puzzle.layout().symbols().all();
            let shown = |(&own, &left): (&SymbolSet, _)| if own == all || own.len() == 1 { own & left } else { own };
            state.candidates = Some(start.iter().zip(board.candidates()).map(shown).collect());
        }
        let mut printable = Self { puzzle, level: None, state, outcome: None, exercise: None, warning: None };
        if options.solutions && options.practice.is_none() {
            printable.solve(search);
        }
        if (options.levels || options.sections) && options.paper != Paper::Board && printable.warning.is_none() {
            printable.rate(&options.rating_time.into_iter().fold(search.budget.clone(), Budget::with_timeout));
        }
        printable.puzzle = plain.unwrap_or(printable.puzzle);
        options.practice.into_iter().for_each(|technique| printable.practise(technique, &start, &search.budget));
        printable
    }

    fn no_solution(&self) -> Option<Warning> {
        Some(Warning::NoSolution(self.puzzle.plain_fault()))
    }

    fn solve(&mut self, search: &SearchOptions) {
        let outcome = self.puzzle.solve(search);
        self.warning = match outcome {
            Ok(Outcome::Unique(_)) => None,
            Ok(Outcome::NoSolution) => self.no_solution(),
            Ok(Outcome::Multiple(..)) => Some(Warning::Multiple),
            Err(stopped) => Some(Warning::Unsolved(stopped)),
        };
        self.outcome = Some(outcome);
    }

    fn rate(&mut self, budget: &Budget) {
        match self.puzzle.rate(budget) {
            Ok(Rated::Unique(rating)) => self.level = Some(rating.level),
            Ok(Rated::NoSolution) => self.warning = self.no_solution(),
            Ok(Rated::Multiple) => self.warning = Some(Warning::Multiple),
            Err(stopped) => self.warning = Some(Warning::Unrated(stopped)),
        }
    }

    /// Moves on to the position at which a technique applies.
    fn practise(&mut self, technique: Technique, start: &[SymbolSet], budget: &Budget) {
        match Exercise::find(&self.puzzle, start, technique, budget) {
            Ok(Some(Exercise { puzzle, marks, step, taken })) => {
                // The path's own step is the better example, but it may rest on the candidates.
                let step = if marks.is_some() { taken } else { step };
                let task = if step.place.is_some() { "fill the square" } else { "cross out what it rules out" };
                self.exercise = Some((practice_task(technique, task), step));
                (self.state.values, self.state.candidates) = (puzzle.givens().to_vec(), marks);
                self.state.has_coordinates = true;
            }
            Ok(None) => self.warning = Some(Warning::Unneeded(technique)),
            Err(stopped) => self.warning = Some(Warning::Unsearched(stopped)),
        }
    }
}

/// A grid of candidates is read as a rule for each square. Where most empty squares have one, or if the candidates are
/// to be pencilled in anyway, this gives the puzzle without those rules. It always gives what each square could hold.
fn without_candidate_rules(puzzle: &Puzzle, is_pencilled: bool) -> (Option<Puzzle>, Vec<SymbolSet>) {
    let (variant, layout, mut start) = (puzzle.variant(), puzzle.layout(), puzzle.start());
    let mut count = 0;
    for counterpart in variant.clues().iter().filter_map(|clue| clue.counterpart(layout)) {
        let Counterpart::Candidates { squares, values } = counterpart else { continue };
        let allowed = layout.symbols().matching(|value| values.contains(&value));
        squares.iter().for_each(|square| start[square.index()] &= allowed);
        count += usize::from(squares.len() == 1);
    }
    let empty = puzzle.givens().iter().filter(|given| given.is_none()).count();
    let mut rules = variant.definition().rules.clone();
    rules.retain(|rule| rule.key != "candidates");
    let is_wanted = count > 0 && (is_pencilled || 2 * count > empty) && rules.len() < variant.definition().rules.len();
    // It fails only if another rule refers to these, and then they must stay.
    let plain = is_wanted.then(|| variant.with_rules(rules).ok()).flatten().map(|variant| {
        let mut plain = Puzzle::new(variant, puzzle.givens().to_vec());
        plain.about = puzzle.about.clone();
        plain
    });
    (plain, start)
}
