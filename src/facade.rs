//! What a program does with a puzzle, a call each.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use crate::budget::{Budget, Stopped};
use crate::error::Error;
use crate::formats::{self, Found};
use crate::logic::{ExplainOptions, Explanation, Hint, Rated, Reasoner};
use crate::marks::Mark;
use crate::puzzle::{Loader, Puzzle};
use crate::render::text::{self, TextOptions};
use crate::rules::Violation;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};

impl Loader {
    /// The first puzzle in text of any format that the program reads, with warnings of what may have been lost.
    ///
    /// ```
    /// let found = anydoku::Loader::new().import("My puzzle\n1 . . .\n. . . .\n. . 4 .\n. 4 . .")?;
    /// assert_eq!(found.puzzle.layout().line(found.puzzle.givens()), "1.........4..4..");
    /// # Ok::<(), anydoku::Error>(())
    /// ```
    pub fn import(&self, text: &str) -> Result<Found, Error> {
        formats::read(text, self)
    }
}

/// [`Loader::import`] with the built-in rules and variants. A warning is an error here, so that no rule is lost unseen.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Loader::new().import(text)?;
        match found.warnings.first() {
            Some(warning) => Err(Error::new(warning).with_help("`Loader::import` reads it all the same")),
            None => Ok(found.puzzle),
        }
    }
}

/// The board, with its givens and clues, for people to read.
impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&text::draw_filling(self.variant(), self.givens(), &TextOptions::default()))
    }
}

impl Puzzle {
    /// Finds a solution, and either a second or the proof that there is none.
    ///
    /// ```
    /// use anydoku::{Outcome, Puzzle, SearchOptions};
    ///
    /// let puzzle: Puzzle = "12.43..2.14.43.1".parse()?;
    /// let Outcome::Unique(solution) = puzzle.solve(&SearchOptions::default())? else { panic!() };
    /// assert_eq!(puzzle.layout().line(&solution), "1234341221434321");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, options: &SearchOptions) -> Result<Outcome, Stopped> {
        Solver::new(self.variant()).solve(&self.start(), options)
    }

    /// Counts the solutions, and stops if it reaches `limit`.
    ///
    /// ```
    /// let empty = anydoku::Loader::new().variant("4x4")?;
    /// assert_eq!(empty.count(None, &Default::default())?, 288);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, limit: Option<u128>, options: &SearchOptions) -> Result<u128, Stopped> {
        Solver::new(self.variant()).count(&self.start(), limit, options)
    }

    /// Visits each solution once, in no set order, until `visit` breaks off.
    pub fn for_each_solution(
        &self,
        options: &SearchOptions,
        visit: impl FnMut(&[Symbol]) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        Solver::new(self.variant()).for_each(&self.start(), options, visit)
    }

    /// For each square, the symbols that it holds in some solution. With no solution, all are empty.
    pub fn candidates(&self, options: &SearchOptions) -> Result<Vec<SymbolSet>, Stopped> {
        Solver::new(self.variant()).candidates(&self.start(), options)
    }

    /// The way that a person would solve it, step by step.
    pub fn explain(&self, options: &ExplainOptions) -> Result<Explanation, Stopped> {
        Reasoner::new(self.variant()).explain(&self.start(), options)
    }

    /// How hard it is. The same puzzle always gets the same rating.
    pub fn rate(&self, budget: &Budget) -> Result<Rated, Stopped> {
        Reasoner::new(self.variant()).rate(&self.start(), budget)
    }

    /// The way to the next placement. There is none if the board is full or plainly broken, or if logic stalls.
    /// For a game in progress, give the [line](crate::Layout::line) of its values to [`Puzzle::with_givens`] first.
    ///
    /// ```
    /// let puzzle: anydoku::Puzzle = ".234341221434321".parse()?;
    /// let hint = puzzle.hint(&anydoku::Budget::unlimited())?.unwrap();
    /// assert_eq!(puzzle.layout().position(hint.placement.square).to_string(), "r1c1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, budget: &Budget) -> Result<Option<Hint>, Stopped> {
        Reasoner::new(self.variant()).hint(self.givens(), budget)
    }

    /// Each way in which the givens break a rule.
    pub fn violations(&self) -> Vec<Violation> {
        self.variant().violations(self.givens())
    }

    /// Its regions and clues as a picture, for a front end to draw.
    pub fn marks(&self) -> Vec<Mark> {
        self.variant().marks()
    }

    /// Its rules, in sentences for a player.
    pub fn rules(&self) -> Vec<String> {
        self.variant().sentences()
    }
}
