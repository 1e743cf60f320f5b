//! What `check` finds out about one puzzle, and how it says so.

use std::time::Duration;

use serde_json::{Value, json};

use crate::budget::{Budget, Stopped};
use crate::check::{self, Conflict, Redundancy};
use crate::layout::Square;
use crate::puzzle::Puzzle;
use crate::render::text::{self, TextOptions};
use crate::search::Outcome;
use crate::symbols::Symbol;
use crate::words::{capitalised, counted, list};

/// How long the reasons may take without `--timeout`. They can cost far more than the verdict.
const TIME_FOR_REASONS: Duration = Duration::from_secs(10);
const OUT_OF_TIME: &str = "A longer --timeout gives it more time.";

pub struct Findings<'a> {
    puzzle: &'a Puzzle,
    outcome: Outcome,
    reasons: Option<Result<Reasons, Stopped>>,
}

enum Reasons {
    Conflict(Conflict),
    Settling(Vec<(Square, Symbol)>),
    Redundancy(Redundancy),
}

impl<'a> Findings<'a> {
    pub fn new(puzzle: &'a Puzzle, outcome: Outcome) -> Self {
        Self { puzzle, outcome, reasons: None }
    }

    pub fn find_reasons(&mut self, budget: &Budget, has_timeout: bool, wants_redundancy: bool) {
        let puzzle = self.puzzle;
        let bounded = if has_timeout { budget.clone() } else { budget.clone().with_timeout(TIME_FOR_REASONS) };
        self.reasons = match &self.outcome {
            Outcome::NoSolution => Some(Ok(Reasons::Conflict(check::conflict(puzzle, &bounded)))),
            Outcome::Unique(solution) => {
                wants_redundancy.then(|| check::redundancy(puzzle, solution, budget).map(Reasons::Redundancy))
            }
            Outcome::Multiple(one, _) => {
                let meant = puzzle.solution.as_ref().filter(|_| self.stated_fault().is_none());
                let target: Vec<Symbol> =
                    meant.and_then(|meant| meant.iter().copied().collect()).unwrap_or_else(|| one.clone());
                let squares = check::settling_givens(puzzle, &target, &bounded);
                Some(squares.map(|squares| {
                    Reasons::Settling(squares.into_iter().map(|square| (square, target[square.index()])).collect())
                }))
            }
        };
    }

    pub fn is_unique(&self) -> bool {
        matches!(self.outcome, Outcome::Unique(_))
    }

    pub fn word(&self) -> &'static str {
        match self.outcome {
            Outcome::NoSolution => "none",
            Outcome::Unique(_) => "unique",
            Outcome::Multiple(..) => "multiple",
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let fault = matches!(self.outcome, Outcome::NoSolution).then(|| check::plain_fault(self.puzzle)).flatten();
        fault
            .into_iter()
            .chain(self.stated_fault().map(|fault| format!("warning: the file's `solution` is wrong: {fault}")))
            .collect()
    }

    /// What is wrong with the solution that the file states, if it states one.
    fn stated_fault(&self) -> Option<String> {
        let (stated, layout) = (self.puzzle.solution.as_ref()?, self.puzzle.layout());
        let known = |square: Square| match &self.outcome {
            Outcome::Unique(solution) => Some(solution[square.index()]),
            _ => self.puzzle.givens()[square.index()],
        };
        let wrong = |&square: &Square| {
            stated[square.index()].is_none()
                || known(square).is_some_and(|symbol| stated[square.index()] != Some(symbol))
        };
        match layout.squares().find(wrong) {
            Some(square) => {
                let real =
                    known(square).map(|symbol| format!(", not {}", layout.symbols().name(symbol))).unwrap_or_default();
                Some(format!(
                    "it has {} at {}{real}",
                    layout.symbols().entry(stated[square.index()]),
                    layout.position(square)
                ))
            }
            None => self.puzzle.variant().violations(stated).into_iter().next().map(|violation| violation.message),
        }
    }

    fn differing(&self, one: &[Symbol], other: &[Symbol]) -> Vec<Square> {
        self.puzzle.layout().squares().filter(|square| one[square.index()] != other[square.index()]).collect()
    }

    fn givens(&self, squares: &[Square]) -> Vec<(Square, Symbol)> {
        squares.iter().filter_map(|&square| Some((square, self.puzzle.givens()[square.index()]?))).collect()
    }

    pub fn text(&self) -> String {
        let layout = self.puzzle.layout();
        let name = self.puzzle.name().map(|name| format!("{name}: ")).unwrap_or_default();
        let mut lines = match &self.outcome {
            Outcome::NoSolution => vec![capitalised(&format!("{name}valid, but it has no solution."))],
            Outcome::Unique(_) => vec![capitalised(&format!("{name}valid, with one solution."))],
            Outcome::Multiple(one, other) => {
                let differing = self.differing(one, other);
                vec![
                    capitalised(&format!(
                        "{name}valid, but it has several solutions. Here are two, with * where they differ."
                    )),
                    self.board(one, &differing),
                    self.board(other, &differing),
                    format!("They differ in {}: {}.", counted(differing.len(), "square"), layout.names(&differing)),
                ]
            }
        };
        if self.puzzle.solution.is_some() && self.stated_fault().is_none() {
            lines.push(format!(
                "The file's `solution` is {}.",
                if self.is_unique() { "that one" } else { "one of them" }
            ));
        }
        lines.extend(self.reasons_text());
        lines.join("\n")
    }

    fn reasons_text(&self) -> Vec<String> {
        let layout = self.puzzle.layout();
        let entries = |entries: &[(Square, Symbol)]| {
            list(
                entries.iter().map(|&(square, symbol)| {
                    format!("{} = {}", layout.position(square), layout.symbols().name(symbol))
                }),
                "and",
            )
        };
        let parts = |givens: &[Square], clues: &[usize]| {
            let givens = (!givens.is_empty()).then(|| format!("  given: {}", entries(&self.givens(givens))));
            let clues = clues.iter().map(|&index| &self.puzzle.variant().clues()[index]).map(|clue| {
                let place = clue.instance().place().map(|place| format!(" ({place})")).unwrap_or_default();
                format!("  {}{place}: {}", clue.title(), clue.describe(layout))
            });
            givens.into_iter().chain(clues).collect::<Vec<_>>()
        };
        match &self.reasons {
            None => Vec::new(),
            Some(Err(_)) if self.is_unique() => {
                vec![format!("The search for what could go did not finish. {OUT_OF_TIME}")]
            }
            Some(Err(_)) => {
                vec![format!("The search for givens that would make it unique did not finish. {OUT_OF_TIME}")]
            }
            Some(Ok(Reasons::Settling(givens))) => vec![format!("To make it unique, give {}.", entries(givens))],
            Some(Ok(Reasons::Redundancy(spare))) if spare.givens.is_empty() && spare.clues.is_empty() => {
                vec!["Every given and clue is needed.".to_owned()]
            }
            Some(Ok(Reasons::Redundancy(spare))) => [
                vec!["Any one of these could go, though perhaps not two together:".to_owned()],
                parts(&spare.givens, &spare.clues),
            ]
            .concat(),
            Some(Ok(Reasons::Conflict(conflict))) => {
                let mut lines = vec![match conflict.is_minimal {
                    true => "These cannot all hold, and each is needed for that:".to_owned(),
                    false => format!("These cannot all hold, though fewer may be enough. {OUT_OF_TIME}"),
                }];
                lines.extend(parts(&conflict.givens, &conflict.clues));
                lines.extend((!conflict.rules.is_empty()).then(|| format!("  {}", list(&conflict.rules, "and"))));
                lines
            }
        }
    }

    fn board(&self, solution: &[Symbol], starred: &[Square]) -> String {
        let layout = self.puzzle.layout();
        let star = |square| if starred.contains(&square) { "*" } else { "" };
        let content = |square: Square| format!("{}{}", star(square), layout.symbols().name(solution[square.index()]));
        let contents: Vec<String> = layout.squares().map(content).collect();
        text::draw(self.puzzle.variant(), &contents, &TextOptions::NUMBERED).trim_end().to_owned()
    }

    pub fn json(&self) -> Value {
        let layout = self.puzzle.layout();
        let name = |square: Square| layout.position(square).to_string();
        let entries = |entries: &[(Square, Symbol)]| -> Value {
            entries.iter().map(|&(square, symbol)| json!([name(square), layout.symbols().name(symbol)])).collect()
        };
        let clues = |indices: &[usize]| -> Value {
            let clues = indices.iter().map(|&index| &self.puzzle.variant().clues()[index]);
            clues.map(|clue| json!({ "rule": clue.plugin().key, "title": clue.title(), "line": clue.instance().place().map(|place| place.line()) })).collect()
        };
        let mut object = json!({ "verdict": self.word() });
        match &self.outcome {
            Outcome::NoSolution => object["solutions"] = json!([]),
            Outcome::Unique(solution) => object["solutions"] = json!([layout.line(solution)]),
            Outcome::Multiple(one, other) => {
                object["solutions"] = json!([layout.line(one), layout.line(other)]);
                object["differ"] = self.differing(one, other).into_iter().map(name).collect();
            }
        }
        if self.puzzle.solution.is_some() {
            object["stated_solution_fits"] = self.stated_fault().is_none().into();
        }
        match &self.reasons {
            None => {}
            Some(Err(_)) => object["unfinished"] = true.into(),
            Some(Ok(Reasons::Settling(givens))) => object["add"] = entries(givens),
            Some(Ok(Reasons::Redundancy(spare))) => {
                object["redundant"] =
                    json!({ "givens": entries(&self.givens(&spare.givens)), "clues": clues(&spare.clues) });
            }
            Some(Ok(Reasons::Conflict(conflict))) => {
                let rules: Vec<&str> = conflict.rules.iter().map(AsRef::as_ref).collect();
                object["conflict"] = json!({
                    "givens": entries(&self.givens(&conflict.givens)),
                    "clues": clues(&conflict.clues),
                    "rules": rules,
                    "minimal": conflict.is_minimal,
                });
            }
        }
        object
    }
}
