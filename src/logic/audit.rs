//! Checks every step that every technique can find against a puzzle's known solutions, for tests.

use super::deduction::{Collector, Deduction};
use super::finders::{FINDERS, LinkGraphs};
use super::techniques::clues::Clues;
use super::walk::Purpose;
use super::wording::Words;
use super::{Reasoner, Repertoire, Score, Technique};
use crate::budget::Budget;
use crate::symbols::{Symbol, SymbolSet};

/// Keeps the costly techniques quick enough to try in every position.
const WORK: usize = 100_000;

impl Reasoner {
    /// Walks the path, and wherever it takes more than a single, runs every technique, needed or not.
    /// `solutions` must be all that the puzzle has. Returns the technique of each step checked, or the fault:
    /// a step that loses a solution, or a path that ends solved if and only if it should not.
    pub fn audit(&self, start: &[SymbolSet], solutions: &[Vec<Symbol>]) -> Result<Vec<Technique>, String> {
        let budget = Budget::unlimited();
        let mut walk = self.walk(start, (Repertoire::default(), Purpose::Teaching), &budget);
        let only = if let [only] = solutions { Some(&only[..]) } else { None };
        let mut checked = Vec::new();
        loop {
            let grid = walk.grid.clone();
            let mut steps: Vec<Deduction> = Vec::new();
            let has_moved = walk.advance(|step, _| steps.push(step)).map_err(|stopped| stopped.to_string())?;
            if !grid.broken && grid.empty_count > 0 && steps.iter().all(|step| step.place.is_none()) {
                let graphs = LinkGraphs::default();
                for finder in FINDERS.iter().filter(|finder| only.is_some() || !finder.needs_solution()) {
                    let mut collector = Collector::new(Repertoire::default(), Score::HIGHEST, &budget);
                    (collector.work_left, collector.taught) = (WORK, Some(Score::LOWEST));
                    // A forcing chain that knew the solution would never try, and so never lose, a true candidate.
                    let solution = only.filter(|_| finder.plainest().1 == Score::HIGHEST);
                    finder.find(
                        &grid,
                        &graphs,
                        (&mut Clues::new(&grid), &mut Default::default()),
                        solution,
                        &mut collector,
                    );
                    steps.append(&mut collector.steps);
                }
            }
            for step in &steps {
                let keeps = |solution: &Vec<Symbol>| {
                    step.place.is_none_or(|placed| solution[placed.square.index()] == placed.symbol)
                        && step.remove.iter().all(|lost| solution[lost.square.index()] != lost.symbol)
                };
                if !solutions.iter().all(keeps) {
                    let text = Words::new(&self.variant, &grid).step(step);
                    return Err(format!("{} loses a solution: {text}", step.technique));
                }
                if step.difficulty < step.technique.floor() {
                    return Err(format!("{} is rated below its floor", step.technique));
                }
                checked.push(step.technique);
            }
            if !has_moved {
                break;
            }
        }
        if walk.is_solved() != only.is_some() || (walk.is_broken() && !solutions.is_empty()) {
            return Err(format!("the path ends wrongly for a puzzle with {} solutions", solutions.len()));
        }
        Ok(checked)
    }
}
