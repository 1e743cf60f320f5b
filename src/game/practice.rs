//! Finds the position in a puzzle at which a technique applies.

use itertools::Itertools;

use super::lesson::{Effect, Lesson};
use super::syllabus::SYLLABUS;
use crate::board::Board;
use crate::budget::{Budget, Stopped};
use crate::logic::{ExplainOptions, Reasoner, Step, Technique};
use crate::puzzle::Puzzle;
use crate::symbols::SymbolSet;
use crate::words::capitalised;

/// The most further steps that are looked for, of a technique that removes candidates.
const MAX_OTHER_STEPS: usize = 12;

/// A position at which a technique applies.
pub struct Exercise {
    /// All that was placed on the way is given.
    pub puzzle: Puzzle,
    /// The candidates that earlier steps left, unless the technique needs none.
    pub marks: Option<Vec<SymbolSet>>,
    /// The plainest step of the technique there, and the one that the path takes.
    pub step: Step,
    pub taken: Step,
}

/// Singles are found from the values alone, and marks would give them away.
fn needs_marks(technique: Technique) -> bool {
    technique.family() != Technique::NakedSingle.family()
}

/// A step of the technique, from a puzzle's givens and these marks. An empty set says nothing.
pub fn step(
    puzzle: &Puzzle,
    marks: &[SymbolSet],
    technique: Technique,
    budget: &Budget,
) -> Result<Option<Step>, Stopped> {
    let mut start = puzzle.start();
    for (start, &marks) in start.iter_mut().zip(marks).filter(|(_, marks)| needs_marks(technique) && !marks.is_empty())
    {
        *start &= marks;
    }
    Reasoner::new(puzzle.variant()).step(&start, technique, budget)
}

impl Exercise {
    /// The first position on the path from some pencil marks whose next step is of this technique.
    pub fn find(
        puzzle: &Puzzle,
        marks: &[SymbolSet],
        technique: Technique,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let path = puzzle.explain_from(marks, &ExplainOptions::default().with_budget(budget.clone()))?;
        let (mut values, mut marks) = (path.first_values(puzzle), path.start);
        for taken in path.steps {
            if taken.technique == technique {
                let puzzle = Puzzle::new(puzzle.variant().clone(), values.clone());
                if let Some(step) = step(&puzzle, &marks, technique, budget)? {
                    return Ok(Some(Self { puzzle, marks: needs_marks(technique).then_some(marks), step, taken }));
                }
            }
            taken.apply(&mut marks);
            taken.placed().for_each(|placed| values[placed.square.index()] = Some(placed.symbol));
        }
        Ok(None)
    }

    /// With the other steps of the technique that the player may find instead.
    pub(super) fn lesson(&self, budget: &Budget) -> Lesson {
        let (technique, step) = (self.step.technique, Effect::of(&self.step));
        let mut others = match &self.marks {
            Some(marks) => further_removals(&self.puzzle, marks.clone(), self.step.clone(), budget),
            None => singles(&self.puzzle, technique),
        };
        others.retain(|other| *other != step);
        Lesson::Practice { technique, step, others }
    }
}

/// The technique's name and idea, and what to do about it.
pub fn practice_task(technique: Technique, task: &str) -> String {
    let idea = SYLLABUS.practice.get(&technique).map(|topic| format!(" {}", topic.idea)).unwrap_or_default();
    format!("{}.{idea} Find it here, and {task}.", capitalised(technique.title()))
}

/// Every single of this kind that the givens show.
fn singles(puzzle: &Puzzle, technique: Technique) -> Vec<Effect> {
    let (board, reasoner) = (Board::new(puzzle.clone()), Reasoner::new(puzzle.variant()));
    let finder = reasoner.singles(board.values(), board.candidates());
    let found: Vec<_> = if technique == Technique::NakedSingle {
        finder.naked().map(|single| (single.square, single.symbol)).collect()
    } else {
        let hidden = finder.hidden().filter(|(unit, ..)| {
            let empty = unit.iter().filter(|square| board.values()[square.index()].is_none());
            technique == Technique::HiddenSingle || empty.count() == 1
        });
        hidden.filter_map(|(_, square, symbols)| Some((square, symbols.single()?))).unique().collect()
    };
    found.into_iter().map(|place| Effect { place: Some(place), remove: Vec::new() }).collect()
}

/// What the technique removes after this step, as far as there is time to look.
fn further_removals(puzzle: &Puzzle, mut marks: Vec<SymbolSet>, first: Step, budget: &Budget) -> Vec<Effect> {
    let next = |taken: &Step| {
        taken.apply(&mut marks);
        step(puzzle, &marks, taken.technique, budget).ok()?
    };
    let steps = std::iter::successors(Some(first), next).take_while(|step| step.place.is_none());
    steps.skip(1).take(MAX_OTHER_STEPS).map(|step| Effect::of(&step)).collect()
}
