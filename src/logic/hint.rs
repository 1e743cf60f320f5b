//! A hint: the way to the next placement, in stages that give away more and more.

use super::candidate::{Candidate, Truth};
use super::deduction::Deduction;
use super::grid::Grid;
use super::pruning::pruned;
use super::step::Step;
use super::technique::Technique;
use super::telling::worded;
use super::walk::Walk;
use super::wording::Words;
use crate::budget::{Budget, Stopped};
use crate::layout::Square;
use crate::puzzle::Variant;

/// The way to the next placement. Show `look`, then `nudge`, then `steps`, and `reasons` on request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where to look: "Look at row 3."
    pub look: String,
    /// The squares of the board that `look` speaks of.
    pub area: Vec<Square>,
    /// The technique of the first step.
    pub technique: Technique,
    /// What to look for, in a sentence.
    pub nudge: String,
    /// The symbol that the last step places, which may be in a layer.
    pub placement: Candidate,
    /// The steps that the placement needs, and no others.
    pub steps: Vec<Step>,
    /// Why each other place for the symbol, or each other symbol for the square, is impossible.
    pub reasons: Vec<String>,
}

pub fn find(variant: &Variant, mut walk: Walk, budget: &Budget) -> Result<Option<Hint>, Stopped> {
    let mut start = walk.grid.clone();
    let mut path: Vec<Deduction> = Vec::new();
    while path.last().is_none_or(|step| !step.fills(start.network) || step.is_routine()) {
        if !walk.advance(|step, _| path.push(step))? {
            // Borders that go without saying are a hint only when nothing else is left.
            path.truncate(usize::from(path.first().is_some_and(Deduction::is_routine)));
            break;
        }
    }
    let path = if path.len() > 1 { pruned(&start, path, false) } else { path };
    let (first, Some(last)) = (path.iter().position(|step| !step.is_routine()).unwrap_or(0), path.last()) else {
        return Ok(None);
    };
    let truth = last.truths.first().copied().filter(|_| last.place.is_some() && last.condition().is_none());
    let steps = worded(variant, &mut start.clone(), path.clone(), budget)?;
    let Some(placement) = steps.last().and_then(|step| step.place) else { return Ok(None) };
    path[..first].iter().for_each(|routine| _ = routine.clone().apply(&mut start));
    let words = Words::new(variant, &start);
    let Step { look, area, technique, nudge, .. } = steps[0].clone();
    let reasons = match truth {
        Some(truth) => reasons(&words, &start, &steps, truth, placement),
        None => steps.last().map(|step| step.text.clone()).into_iter().collect(),
    };
    Ok(Some(Hint { look, area, technique, nudge, placement, steps, reasons }))
}

fn reasons(words: &Words, start: &Grid, steps: &[Step], truth: Truth, placement: Candidate) -> Vec<String> {
    let reason = |other: Candidate| {
        let because = match steps.iter().zip(1..).find(|(step, _)| step.remove.contains(&other)) {
            Some((step, number)) => format!("step {number} ({}) rules it out", step.title),
            None if start.has(other) => "a search finds no solution with it".to_owned(),
            None => words.excluded(other),
        };
        format!("{}: {because}.", words.denial(&[other]))
    };
    start.alternatives(truth, placement).into_iter().map(reason).collect()
}
