//! What a program does with a puzzle, a call each.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use crate::budget::{Budget, Stopped};
use crate::check::{Check, CheckOptions};
use crate::error::Error;
use crate::formats::{self, Found};
use crate::generate::{GenerateError, Generated, Generator};
use crate::graph::Graph;
use crate::logic::{Advice, ExplainOptions, Explanation, Hint, Progress, Rated, Reasoner, Step};
use crate::marks::Mark;
use crate::puzzle::{Definition, Loader, Puzzle};
use crate::render::text::{self, TextOptions};
use crate::rules::Violation;
use crate::search::{Estimate, Outcome, SearchOptions, Shard, Solver};
use crate::symbols::{Symbol, SymbolSet};

/// Sampling can miss a few solutions, so an estimate counts up to this many instead, if that takes little work.
const FEW_SOLUTIONS: u128 = 100;
const LITTLE_WORK: u64 = 100_000;
/// About this much text is solved at once, so that its results stay in the processor's cache.
const BATCH_BYTES: usize = 1 << 17;

impl Loader {
    /// The first puzzle in text of any [`InputFormat`](crate::InputFormat), with warnings of what may have been lost.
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

/// [`Loader::import`] with the built-in rules and variants. A warning that a rule may be lost is an error here.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Loader::new().import(text)?;
        match found.warnings.iter().find(|warning| !found.is_advice(warning)) {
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
    /// Runs one search from the givens, and reports its final statistics if the options ask for them.
    fn search<T>(&self, options: &SearchOptions, run: impl FnOnce(&mut Solver, &[SymbolSet]) -> T) -> T {
        let variant = self.variant();
        let mut solver = if options.skips_fast_path { Solver::general(variant) } else { Solver::new(variant) };
        let result = run(&mut solver, &self.start());
        if let Some(report) = &options.final_statistics {
            let mut statistics = solver.statistics();
            // Rounding can take the sum of the parts just past 1.
            statistics.done = statistics.done.min(1.0);
            report(&statistics);
        }
        result
    }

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
        self.search(options, |solver, start| solver.solve(start, options))
    }

    /// [`Puzzle::solve`] for each line of `text`, read as the [givens](Puzzle::with_givens) of a puzzle with these rules.
    /// `visit` gets the results in order. Classic puzzles are solved sixteen at a time, which is several times quicker.
    ///
    /// ```
    /// use anydoku::Outcome;
    ///
    /// let (classic, mut results) = (anydoku::Loader::new().variant("classic")?, Vec::new());
    /// let full = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    /// let lines = [full.replacen('1', ".", 3), ".".repeat(81), full.replacen('1', "2", 1), "12".into()];
    /// classic.solve_lines(&lines.join("\n"), &Default::default(), |result| results.push(result))?;
    /// let [Ok(Outcome::Unique(solution)), Ok(Outcome::Multiple(..)), Ok(Outcome::NoSolution), Err(_)] = &results[..] else {
    ///     panic!("{results:?}")
    /// };
    /// assert_eq!(classic.layout().line(solution), full);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_lines(
        &self,
        mut text: &str,
        options: &SearchOptions,
        mut visit: impl FnMut(Result<Outcome, Error>),
    ) -> Result<(), Stopped> {
        let alone = |line: &str| match self.with_givens(line) {
            Ok(puzzle) => puzzle.solve(options).map(Ok),
            Err(error) => Ok(Err(error)),
        };
        let (symbols, mut solver, mut lines) = (self.layout().symbols(), Solver::new(self.variant()), Vec::new());
        let is_plain = !options.skips_fast_path && symbols.text(symbols.all()) == "123456789";
        let Some(classic) = solver.classic().filter(|_| is_plain) else {
            return text.lines().try_for_each(|line| alone(line).map(&mut visit));
        };
        while !text.is_empty() {
            let end = text.bytes().skip(BATCH_BYTES).position(|byte| byte == b'\n');
            let batch;
            (batch, text) = text.split_at(end.map_or(text.len(), |end| BATCH_BYTES + end + 1));
            classic.solve_lines(batch.as_bytes(), &|_| None, 2, &options.budget, &mut lines);
            for line in &lines {
                let symbol = |digit: &u8| Symbol::new(usize::from(digit - b'1'));
                visit(match line.count {
                    Some(1) => Ok(Outcome::Unique(line.solution.iter().map(symbol).collect())),
                    _ => alone(&batch[line.range.clone()])?,
                });
            }
        }
        Ok(())
    }

    /// Finds a solution, if there is one, and does not look for a second.
    pub fn first_solution(&self, options: &SearchOptions) -> Result<Option<Vec<Symbol>>, Stopped> {
        self.search(options, |solver, start| solver.first(start, options))
    }

    /// Says whether it has one solution, and if not, why.
    pub fn check(&self, options: &CheckOptions) -> Result<Check, Stopped> {
        Ok(Check::new(self, self.solve(&options.search)?, options))
    }

    /// Counts the solutions, and stops if it reaches `limit`.
    ///
    /// ```
    /// let empty = anydoku::Loader::new().variant("4x4")?;
    /// assert_eq!(empty.count(None, &Default::default())?, 288);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, limit: Option<u128>, options: &SearchOptions) -> Result<u128, Stopped> {
        self.search(options, |solver, start| solver.count(start, limit, options))
    }

    /// Counts one part of the solutions. The parts add up to the whole when the same version counts them all.
    pub fn count_shard(&self, shard: Shard, limit: Option<u128>, options: &SearchOptions) -> Result<u128, Stopped> {
        self.search(options, |solver, start| solver.count_shard(start, shard, limit, options))
    }

    /// Estimates the number of solutions by sampling, until the standard error is within `error` (0.01 for 1%).
    ///
    /// Give it a budget, since it may never get there. When that ends, the estimate so far is returned with its own
    /// error, unless no sample has met a solution.
    pub fn estimate(&self, error: f64, options: &SearchOptions) -> Result<Estimate, Stopped> {
        let work = options.work_limit.unwrap_or(u64::MAX).min(LITTLE_WORK);
        let brief = options.clone().with_threads(1).with_work_limit(work);
        self.search(options, |solver, start| {
            if let Ok(count @ ..FEW_SOLUTIONS) = solver.count(start, Some(FEW_SOLUTIONS), &brief) {
                return Ok(Estimate { log10: (count as f64).log10(), error: 0.0, samples: 0, hits: 0 });
            }
            let estimate = solver.estimate(start, error, options)?;
            if estimate.hits > 0 { Ok(estimate) } else { options.budget.check().and(Err(Stopped::OutOfWork)) }
        })
    }

    /// Visits each solution once, in no set order, until `visit` breaks off.
    pub fn for_each_solution(
        &self,
        options: &SearchOptions,
        visit: impl FnMut(&[Symbol]) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.search(options, |solver, start| solver.for_each(start, options, visit))
    }

    /// For each square, the symbols that it holds in some solution. With no solution, all are empty.
    pub fn candidates(&self, options: &SearchOptions) -> Result<Vec<SymbolSet>, Stopped> {
        self.search(options, |solver, start| solver.candidates(start, options))
    }

    /// The way that a person would solve it, step by step.
    pub fn explain(&self, options: &ExplainOptions) -> Result<Explanation, Stopped> {
        Reasoner::new(self.variant()).explain(&self.start(), options)
    }

    /// The way on from pencil marks, a set for each square. Squares past the end of `marks` have none yet.
    /// Marks that leave out the solution give a path that ends in [`Ending::NoSolution`](crate::Ending::NoSolution).
    pub fn explain_from(&self, marks: &[SymbolSet], options: &ExplainOptions) -> Result<Explanation, Stopped> {
        let mut start = self.start();
        start.iter_mut().zip(marks).for_each(|(start, &marks)| *start &= marks);
        Reasoner::new(self.variant()).explain(&start, options)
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

    /// One step from where a player is: the first on the way to a placement. It skips what their pencil marks have
    /// struck out already. It checks their values and marks first, and says so if one is wrong.
    ///
    /// ```
    /// use anydoku::{Advice, Progress, Puzzle, SymbolSet};
    ///
    /// let puzzle: Puzzle = "..34341221434321".parse()?;
    /// let Advice::Step(step) = puzzle.next_step(Progress::new(&[], &[]), &Default::default())? else { panic!() };
    /// assert_eq!(step.look, "Look at column 1.");
    ///
    /// let marks = [SymbolSet::only(puzzle.layout().symbols().named("2").unwrap())];
    /// let advice = puzzle.next_step(Progress::new(&[], &marks), &Default::default())?;
    /// assert_eq!(advice, Advice::MissingMark(puzzle.layout().square_named("r1c1")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_step(&self, progress: Progress<'_>, options: &ExplainOptions) -> Result<Advice, Stopped> {
        Reasoner::new(self.variant()).next_step(&self.start(), progress, options)
    }

    /// The steps that a player could take at once, easiest first. One that does nothing beyond those before it is left
    /// out, and so are suppositions unless there is nothing else. The values and marks are not checked.
    pub fn steps_on_offer(&self, progress: Progress<'_>, options: &ExplainOptions) -> Result<Vec<Step>, Stopped> {
        Reasoner::new(self.variant()).steps_on_offer(&self.start(), progress, options)
    }

    /// Its variables and constraints, as the engines see them.
    pub fn graph(&self) -> &Graph {
        self.variant().graph()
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

impl Outcome {
    /// The only solution, or the first of two.
    pub fn solution(&self) -> Option<&[Symbol]> {
        match self {
            Self::NoSolution => None,
            Self::Unique(solution) | Self::Multiple(solution, _) => Some(solution),
        }
    }
}

impl Estimate {
    /// The count, if the solutions were so few that they were counted and not sampled.
    pub fn exact(&self) -> Option<u128> {
        (self.samples == 0).then(|| 10f64.powf(self.log10).round() as u128)
    }
}

impl Generator {
    /// The puzzles with these numbers. Plain 9×9s are made faster together, [`Generator::batch_size`] at a time.
    pub fn puzzles(&self, indices: &[u64], budget: &Budget) -> Result<Vec<Generated>, GenerateError> {
        let made = self.several(indices, budget)?.into_iter().zip(indices);
        made.map(|(made, &index)| self.rated(made, index, budget)).collect()
    }

    /// The same puzzles with no rating and no name, since rating can cost more than making.
    pub fn unrated_puzzles(&self, indices: &[u64], budget: &Budget) -> Result<Vec<Puzzle>, GenerateError> {
        Ok(self.several(indices, budget)?.into_iter().map(|made| made.puzzle).collect())
    }
}

impl Generated {
    /// The puzzle as a TOML file, without the `[generate]` table that made it.
    pub fn to_toml(&self) -> String {
        Definition { generate: None, ..self.puzzle.definition() }.to_toml()
    }
}
