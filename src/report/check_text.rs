//! The result of `check`, in sentences.

use std::fmt;

use crate::check::{Check, Reason};
use crate::layout::Square;
use crate::logic::Candidate;
use crate::puzzle::Puzzle;
use crate::render::text::{self, TextOptions};
use crate::search::Outcome;
use crate::symbols::Symbol;
use crate::words::{capitalised, counted, list};

impl fmt::Display for Check {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzle, is_unique) = (&self.puzzle, matches!(self.outcome, Outcome::Unique(_)));
        let name = puzzle.name().map(|name| format!("{name}: ")).unwrap_or_default();
        let opening = |rest: &str| capitalised(&format!("{name}valid, {rest}"));
        let mut lines = match &self.outcome {
            Outcome::NoSolution if puzzle.givens().iter().any(Option::is_some) && !puzzle.violations().is_empty() => {
                vec![capitalised(&format!("{name}its givens break a rule, so it has no solution."))]
            }
            Outcome::NoSolution => vec![opening("but it has no solution.")],
            Outcome::Unique(_) => vec![opening("with one solution.")],
            Outcome::Multiple(one, other) => {
                let differing = self.differing_squares();
                let names = puzzle.layout().names(&differing);
                let has_layers = differing.iter().any(|&square| puzzle.layout().layer_of(square).is_some());
                let count = counted(differing.len(), if has_layers { "place" } else { "square" });
                vec![
                    opening("but it has several solutions. Here are two, with * where they differ."),
                    board(puzzle, one, &differing),
                    board(puzzle, other, &differing),
                    format!("They differ in {count}: {names}."),
                ]
            }
        };
        if puzzle.claimed_solution().is_some() && self.claimed_solution_fault.is_none() {
            lines.push(format!("The file's `solution` is {}.", if is_unique { "that one" } else { "one of them" }));
        }
        match &self.reason {
            None => {}
            Some(Ok(reason)) => lines.extend(reason_lines(puzzle, reason)),
            Some(Err(_)) => {
                let sought = if is_unique { "what could go" } else { "givens that would make it unique" };
                lines.push(format!("The search for {sought} did not finish."));
            }
        }
        formatter.write_str(&lines.join("\n"))
    }
}

fn board(puzzle: &Puzzle, solution: &[Symbol], starred: &[Square]) -> String {
    let layout = puzzle.layout();
    // A layer that is drawn on the board has its stars in the squares under it.
    let places = |&square: &Square| match puzzle.variant().value_looks().at(layout, square).is_apart {
        true => vec![square],
        false => layout.squares_under(square),
    };
    let starred = layout.set_of(starred.iter().flat_map(places));
    let star = |square: Square| if starred.contains(square.index()) { "*" } else { "" };
    let content = |(square, &symbol)| format!("{}{}", star(square), layout.symbols_of(square).name(symbol));
    let contents: Vec<String> = layout.answer().zip(solution).map(content).collect();
    let values: Vec<_> = solution.iter().copied().map(Some).collect();
    text::draw(puzzle.variant(), &contents, &values, &TextOptions::NUMBERED).trim_end().to_owned()
}

fn reason_lines(puzzle: &Puzzle, reason: &Reason) -> Vec<String> {
    match reason {
        Reason::MissingGivens(givens) => vec![format!("To make it unique, give {}.", givens_text(puzzle, givens))],
        Reason::Redundancy(spare) if spare.givens.is_empty() && spare.clues.is_empty() => {
            vec!["Every given and clue is needed.".to_owned()]
        }
        Reason::Redundancy(spare) => {
            let heading = "Any one of these could go, though perhaps not two together:";
            listing(puzzle, heading, &spare.givens, &spare.clues)
        }
        Reason::Conflict(conflict) => {
            let heading = match conflict.is_minimal {
                true => "These cannot all hold, and each is needed for that:",
                false => "These cannot all hold, though fewer may be enough.",
            };
            let mut lines = listing(puzzle, heading, &conflict.givens, &conflict.clues);
            lines.extend((!conflict.rules.is_empty()).then(|| format!("  {}", list(&conflict.rules, "and"))));
            lines
        }
    }
}

/// The heading, a line for the givens, and a line for each clue.
fn listing(puzzle: &Puzzle, heading: &str, givens: &[Candidate], clues: &[usize]) -> Vec<String> {
    let givens = (!givens.is_empty()).then(|| format!("  given: {}", givens_text(puzzle, givens)));
    let clues = clues.iter().filter_map(|&index| puzzle.variant().clues().get(index)).map(|clue| {
        let place = clue.instance().place().map(|place| format!(" ({place})")).unwrap_or_default();
        format!("  {}{place}: {}", clue.title(), clue.describe(puzzle.layout()))
    });
    [heading.to_owned()].into_iter().chain(givens).chain(clues).collect()
}

fn givens_text(puzzle: &Puzzle, givens: &[Candidate]) -> String {
    let layout = puzzle.layout();
    let text = |&Candidate { square, symbol }: &Candidate| match layout.squares_under(square)[..] {
        [_, _] => layout.border_text(square, symbol),
        _ => format!("{} = {}", layout.name(square), layout.symbols_of(square).name(symbol)),
    };
    list(givens.iter().map(text), "and")
}
