//! Candidates, kept move by move from the graph.
//!
//! Each constraint is asked alone what the placed values leave, and none hears another's answer. So
//! nothing is deduced for the player, and erasing a value gives back exactly what it took.

use crate::constraint::Constraint;
use crate::graph::{ConstraintId, Graph};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};

#[derive(Clone, Debug)]
pub struct Candidates {
    sets: Vec<SymbolSet>,
    /// For each square, what each of its constraints allows it, in order of constraint.
    allowed: Vec<Vec<(ConstraintId, SymbolSet)>>,
}

impl Candidates {
    pub fn new(graph: &Graph, values: &[Option<Symbol>]) -> Self {
        let mut candidates = Self { sets: graph.layout().start(values), allowed: vec![Vec::new(); values.len()] };
        candidates.ask(graph, values, graph.constraints().map(|(id, _)| id));
        candidates
    }

    pub fn sets(&self) -> &[SymbolSet] {
        &self.sets
    }

    /// The first constraint that keeps a symbol from a square.
    pub fn excluder(&self, square: Square, symbol: Symbol) -> Option<ConstraintId> {
        self.allowed[square.index()].iter().find(|(_, allowed)| !allowed.contains(symbol)).map(|&(id, _)| id)
    }

    pub fn update(&mut self, graph: &Graph, old: &[Option<Symbol>], values: &[Option<Symbol>]) {
        let layout = graph.layout();
        let mut touched = Vec::new();
        for square in layout.squares().filter(|square| old[square.index()] != values[square.index()]) {
            self.sets[square.index()] = values[square.index()].map_or(layout.symbols().all(), SymbolSet::only);
            touched.extend(graph.constraints_on(square).map(|(id, _)| id));
        }
        touched.sort_unstable();
        touched.dedup();
        self.ask(graph, values, touched);
    }

    fn ask(&mut self, graph: &Graph, values: &[Option<Symbol>], ids: impl IntoIterator<Item = ConstraintId>) {
        let layout = graph.layout();
        let start = layout.start(values);
        let (mut narrowed, mut stale) = (start.clone(), layout.set_of([]));
        for id in ids {
            let constraint = &graph.constraint(id).constraint;
            let squares = constraint.squares();
            // A constraint that is broken already would leave nothing, and so wipe out pencil marks over a slip.
            let is_narrowed = !matches!(constraint, Constraint::Distinct(_))
                && constraint.narrow(layout.symbols(), &mut narrowed).is_ok();
            let taken: SymbolSet =
                constraint.differing().unwrap_or_default().iter().filter_map(|square| values[square.index()]).collect();
            for index in squares.iter().map(|square| square.index()) {
                let allowed = if is_narrowed { narrowed[index] } else { start[index] } - taken;
                let answers = &mut self.allowed[index];
                match answers.binary_search_by_key(&id, |&(known, _)| known) {
                    Ok(place) => answers[place].1 = allowed,
                    Err(place) => answers.insert(place, (id, allowed)),
                }
                stale.insert(index);
            }
            squares.iter().for_each(|square| narrowed[square.index()] = start[square.index()]);
        }
        for index in stale.ones().filter(|&index| values[index].is_none()) {
            self.sets[index] = self.allowed[index].iter().fold(start[index], |set, &(_, allowed)| set & allowed);
        }
    }
}
