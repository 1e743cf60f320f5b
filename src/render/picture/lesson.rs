//! A solving path as pictures with captions.

use super::board::BoardState;
use super::booklet_puzzle::{Caption, Illustration};
use super::diagram::Diagram;
use crate::logic::{Ending, Explanation, Level, MAX_SMALL_BOARD, Step};
use crate::puzzle::Puzzle;
use crate::words::{self, capitalised};

/// The most routine steps in a row that share a picture. On a small board, none do.
const MAX_SHARING: usize = 8;

/// What the marks on the pictures mean, for those that some step has.
pub fn key(steps: &[Step]) -> String {
    let has = |test: fn(&Step) -> bool| steps.iter().any(test);
    let sentences = [
        (has(|_| true), "Each picture shows the board before a step, and shades what the step uses."),
        (has(|step| step.place.is_some()), "A frame marks what the step places."),
        (
            has(|step| !step.blockers.is_empty()),
            "A large ring marks a symbol that is in the way, and a cross marks a square that it rules out.",
        ),
        (
            has(|step| !step.remove.is_empty()),
            "Small figures are candidates, shown where they are few or the step needs them. \
             The step rests on those in rings, and rules out those that are struck through.",
        ),
        (
            has(|step| !step.links.is_empty()),
            "A solid arrow reads “if not this, then that”, and a dashed one “if this, then not that”.",
        ),
    ];
    words::join(sentences.into_iter().filter(|&(is_needed, _)| is_needed).map(|(_, sentence)| sentence), " ")
}

pub fn caption(number: Option<usize>, step: &Step) -> Caption {
    Caption { number, title: capitalised(&step.title), text: step.text.clone() }
}

/// A picture for each step, and one of the end. If `may_share`, routine steps in a row share pictures.
pub fn illustrations(puzzle: &Puzzle, path: &Explanation, may_share: bool) -> Vec<Illustration> {
    let may_share = may_share && puzzle.layout().square_count() > MAX_SMALL_BOARD;
    let (mut pictures, mut shown, mut is_open) = (Vec::<Illustration>::new(), Vec::new(), false);
    for ((diagram, step), number) in Diagram::of_path(puzzle, path).zip(&path.steps).zip(1..) {
        // The first single of each kind is shown in full.
        let is_last_of_clue =
            step.place.is_some() && step.also_placed.is_empty() && step.difficulty <= Level::ALL[0].ceiling();
        let is_single = step.technique.is_single() || is_last_of_clue;
        let is_routine = is_single && shown.contains(&step.technique);
        shown.extend((is_single && !is_routine).then_some(step.technique));
        let (state, mut caption) = (diagram.state, caption(Some(number), step));
        if step.is_for_children(puzzle.layout()) {
            caption.title = step.look.trim_end_matches('.').to_owned();
        }
        match pictures.last_mut().filter(|last| may_share && last.captions.len() < MAX_SHARING) {
            Some(last) if is_open && is_routine => {
                last.captions.push(caption);
                last.state.candidates = None;
                last.state.step.iter_mut().for_each(|first| join_singles(first, step));
            }
            Some(last) if last.state.step.iter().any(|first| are_alike_and_apart(first, step)) => {
                last.captions.push(caption);
                join_clues(&mut last.state, &state, step);
            }
            _ => pictures.push(Illustration { state, captions: vec![caption] }),
        }
        is_open = is_routine;
    }
    pictures.push(end(puzzle, path));
    pictures
}

/// Makes `first` place what both do, and show nothing else.
fn join_singles(first: &mut Step, next: &Step) {
    first.also_placed.extend(next.placed());
    (first.uses, first.blockers, first.squares, first.pattern, first.remove) = Default::default();
}

/// Whether two steps do the same with clues that have no square in common, so that one picture shows both plainly.
fn are_alike_and_apart(first: &Step, next: &Step) -> bool {
    let is_brief =
        |step: &Step| step.place.is_none() && step.links.is_empty() && step.difficulty <= Level::ALL[2].ceiling();
    let keeps_to_clues = |step: &Step| {
        let central = || step.uses.iter().filter(|premise| premise.is_central);
        let is_inside = |square| central().any(|premise| premise.squares.contains(square));
        central().all(|premise| !premise.is_unit) && step.remove.iter().all(|lost| is_inside(&lost.square))
    };
    let are_apart = first.squares.iter().all(|square| !next.squares.contains(square));
    first.title == next.title
        && are_apart
        && [first, next].into_iter().all(|step| is_brief(step) && keeps_to_clues(step))
}

fn join_clues(first: &mut BoardState, next: &BoardState, step: &Step) {
    let (Some(joined), Some(candidates), Some(own)) = (&mut first.step, &mut first.candidates, &next.candidates) else {
        return;
    };
    step.squares.iter().for_each(|square| candidates[square.index()] = own[square.index()]);
    joined.uses.extend_from_slice(&step.uses);
    joined.squares.extend(&step.squares);
    joined.pattern.extend(&step.pattern);
    joined.remove.extend(&step.remove);
}

fn end(puzzle: &Puzzle, path: &Explanation) -> Illustration {
    let mut values = path.first_values(puzzle);
    for placed in path.steps.iter().flat_map(Step::placed) {
        values.get_mut(placed.square.index()).into_iter().for_each(|value| *value = Some(placed.symbol));
    }
    let (title, text) = match path.ending {
        Ending::Solved => ("Solved", ""),
        Ending::Stalled => ("Logic stalls here", "The puzzle has one solution, but these techniques do not reach it."),
        Ending::Multiple { .. } => ("Logic stalls here", "The puzzle has several solutions."),
        Ending::NoSolution => ("No solution", "This puzzle has no solution."),
    };
    let state = Diagram::new(puzzle).with_values(&values).with_candidates(&path.end()).with_coordinates().state;
    Illustration { state, captions: vec![Caption { number: None, title: title.to_owned(), text: text.to_owned() }] }
}
