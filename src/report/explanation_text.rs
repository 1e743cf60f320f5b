//! The result of `explain`, in sentences and boards.

use std::fmt;

use super::explanation::{Boards, Explanation};
use super::explanation_notation::eureka;
use crate::budget::{Budget, Stopped};
use crate::layout::{Layout, Square};
use crate::logic::{Candidate, Ending, MAX_SMALL_BOARD, Step};
use crate::render::text::{TextOptions, draw};
use crate::symbols::SymbolSet;
use crate::words;

/// The brackets and colour of the pattern, of what is ruled out, and of what is placed.
const MARKS: [(char, char, &str); 3] = [('[', ']', "36"), ('(', ')', "31"), ('<', '>', "1;32")];
const LEGEND: &str = "On each board, [ ] marks the pattern, ( ) what it rules out, and < > what it places.";
/// The brackets pass through the drawing as these private characters, since borders and clues use the real ones.
const PLACEHOLDERS: [[char; 2]; 3] = [['\u{e000}', '\u{e001}'], ['\u{e002}', '\u{e003}'], ['\u{e004}', '\u{e005}']];

const OPENING: &str =
    "Each empty square shows what could go in it. If only one thing could, it has a ? until it is written in.";
/// The most singles that share a line.
const MAX_GROUPED: usize = 6;

struct Position {
    candidates: Vec<SymbolSet>,
    filled: Vec<bool>,
}

impl Position {
    fn apply(&mut self, step: &Step) {
        step.apply(&mut self.candidates);
        step.placed().for_each(|placed| self.filled[placed.square.index()] = true);
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(&Budget::unlimited()).map_err(|_| fmt::Error)?)
    }
}

impl Explanation<'_> {
    /// What it displays as, within a budget, since drawing a large board for every step is slow.
    pub fn text(&self, budget: &Budget) -> Result<String, Stopped> {
        let (path, layout, mut paragraphs) = (self.path, self.puzzle.layout(), Vec::new());
        if path.ending == Ending::NoSolution {
            return Ok("There is no solution.".to_owned());
        }
        let (mut position, key) =
            (Position { candidates: path.start.clone(), filled: path.filled.clone() }, path.key_steps());
        if self.boards != Boards::None && !self.summary {
            paragraphs.push(format!("{OPENING}\n{}", self.board(&position, None)));
        }
        paragraphs.extend((self.boards == Boards::Marked).then(|| LEGEND.to_owned()));
        let is_grouped = self.boards == Boards::None && !self.summary && layout.square_count() > MAX_SMALL_BOARD;
        let (runs, mut number) = (
            path.steps.chunk_by(|one, other| is_grouped && one.technique.is_single() && other.technique.is_single()),
            0,
        );
        for run in runs.flat_map(|run| run.chunks(MAX_GROUPED)) {
            budget.check()?;
            let (step, is_shown) = (&run[0], !self.summary || key.contains(&number));
            let mut paragraph = match run {
                [_] => format!("{}. {}", number + 1, told(layout, step, self.eureka)),
                _ => {
                    let each =
                        run.iter().map(|step| if self.eureka { eureka(layout, step) } else { step.text.clone() });
                    format!("{}-{}. Singles: {}", number + 1, number + run.len(), words::join(each, " "))
                }
            };
            if is_shown && self.boards == Boards::Marked {
                paragraph += &format!("\n{}", self.board(&position, Some(step)));
            }
            run.iter().for_each(|step| position.apply(step));
            if is_shown && self.boards == Boards::After {
                paragraph += &format!("{}\n{}", self.cleared(step), self.board(&position, None));
            }
            paragraphs.extend(is_shown.then_some(paragraph));
            number += run.len();
        }
        let mut ending = self.ending();
        if !self.summary && path.steps.len() > MAX_GROUPED && key.len() > 1 {
            ending += &format!(" The key steps are {}.", words::list(key.iter().map(|index| index + 1), "and"));
        }
        if self.boards != Boards::After && !self.summary {
            ending += &format!("\n{}", self.board(&position, None));
        }
        paragraphs.push(ending);
        Ok(paragraphs.join(if self.boards == Boards::None { "\n" } else { "\n\n" }))
    }

    fn cleared(&self, step: &Step) -> String {
        let (layout, Some(first)) = (self.puzzle.layout(), step.cleared.first()) else { return String::new() };
        let squares: Vec<Square> = step.cleared.iter().map(|cleared| cleared.square).collect();
        format!(" Cross {} out of {}.", layout.symbols_of(first.square).name(first.symbol), layout.names(&squares))
    }

    fn board(&self, Position { candidates, filled }: &Position, step: Option<&Step>) -> String {
        let layout = self.puzzle.layout();
        let placed = Vec::from_iter(step.into_iter().flat_map(Step::placed));
        let marked: [&[Candidate]; 3] = step.map_or([&[]; 3], |step| [&step.pattern, &step.remove, &placed]);
        let mut sets = vec![[SymbolSet::EMPTY; 3]; candidates.len()];
        for (kind, marked) in marked.iter().enumerate() {
            marked.iter().for_each(|candidate| sets[candidate.square.index()][kind].insert(candidate.symbol));
        }
        let content = |(square, [pattern, removed, placed]): (Square, [SymbolSet; 3])| {
            let (all, symbols) = (candidates[square.index()], layout.symbols_of(square));
            let mut text = symbols.text(all - pattern - removed - placed);
            for (set, [open, close]) in [pattern - placed, removed, placed].into_iter().zip(PLACEHOLDERS) {
                text.extend((!set.is_empty()).then(|| format!("{open}{}{close}", symbols.text(set))));
            }
            if all.len() == 1 && !filled[square.index()] && text == symbols.text(all) {
                text.push('?');
            }
            text
        };
        let contents: Vec<String> = layout.answer().zip(sets).map(content).collect();
        let options = TextOptions { ascii: self.ascii, ..TextOptions::NUMBERED };
        let values: Vec<_> =
            candidates.iter().zip(filled).map(|(set, &is_filled)| set.single().filter(|_| is_filled)).collect();
        let mut board = draw(self.puzzle.variant(), &contents, &values, &options).trim_end().to_owned();
        for ([opening, closing], (open, close, colour)) in
            PLACEHOLDERS.into_iter().zip(MARKS).filter(|_| step.is_some())
        {
            let (on, off) = if self.colour { (format!("\x1b[{colour}m"), "\x1b[0m") } else { (String::new(), "") };
            board = board.replace(opening, &format!("{on}{open}")).replace(closing, &format!("{close}{off}"));
        }
        board
    }

    fn ending(&self) -> String {
        let (path, stalls) = (self.path, "Logic stalls here");
        match (path.ending, path.steps.iter().rev().max_by_key(|step| step.difficulty)) {
            (Ending::Multiple { count: Some(count) }, _) => format!("{stalls}: the puzzle has {count} solutions."),
            (Ending::Multiple { count: None }, _) => format!("{stalls}: the puzzle has several solutions."),
            (Ending::Stalled, _) => {
                format!("{stalls}. The puzzle has one solution, but these techniques do not reach it.")
            }
            (_, Some(hardest)) => {
                let steps = words::counted(path.steps.len(), "step");
                match hardest.is_for_children(self.puzzle.layout()) {
                    true => format!("Solved in {steps}."),
                    false => format!("Solved in {steps}. The hardest: {} ({}).", hardest.title, hardest.difficulty),
                }
            }
            (_, None) => "It is already solved.".to_owned(),
        }
    }
}

/// A step with its title and score, in words or in notation.
pub fn told(layout: &Layout, step: &Step, in_eureka: bool) -> String {
    let text = if in_eureka { eureka(layout, step) } else { step.text.replace('\n', "\n   ") };
    match step.is_for_children(layout) && !in_eureka {
        true => text,
        false => format!("{} ({}): {text}", words::capitalised(&step.title), step.difficulty),
    }
}
