//! Candidates, kept move by move from the graph.
//!
//! Each constraint narrows from the placed values alone, and never from another constraint's result. So
//! nothing is deduced for the player, and erasing a value gives back exactly what it took.

use crate::constraint::Constraint;
use crate::graph::{ConstraintId, Graph};
use crate::layout::{Square, SquareSet};
use crate::symbols::{Symbol, SymbolSet};

#[derive(Clone, Debug)]
pub struct Candidates {
    sets: Vec<SymbolSet>,
    /// For each square, what each of its constraints allows it, in order of constraint.
    allowed: Vec<Vec<(ConstraintId, SymbolSet)>>,
}

impl Candidates {
    pub fn new(graph: &Graph, values: &[Option<Symbol>]) -> Self {
        let mut candidates = Self { sets: graph.domains().start(values), allowed: vec![Vec::new(); values.len()] };
        candidates.ask(graph, values, graph.constraints().map(|node| node.id));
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
        let mut touched = Vec::new();
        for square in graph.variables().filter(|square| old[square.index()] != values[square.index()]) {
            self.sets[square.index()] = values[square.index()].map_or(graph.domain(square).all(), SymbolSet::only);
            touched.extend(graph.constraints_on(square).map(|node| node.id));
        }
        touched.sort_unstable();
        touched.dedup();
        self.ask(graph, values, touched);
    }

    fn ask(&mut self, graph: &Graph, values: &[Option<Symbol>], ids: impl IntoIterator<Item = ConstraintId>) {
        let start = graph.domains().start(values);
        let (mut narrowed, mut stale) = (start.clone(), SquareSet::with_capacity(values.len()));
        for id in ids {
            let constraint = graph.constraint(id).constraint;
            let variables = constraint.variables();
            // A constraint that is broken already would leave nothing, so one mistake would wipe out pencil marks.
            let is_narrowed = !matches!(constraint, Constraint::Distinct(_))
                && constraint.narrow(graph.domains(), &mut narrowed).is_ok();
            let differing = constraint.differing().unwrap_or_default();
            let taken: SymbolSet = differing.iter().filter_map(|square| values[square.index()]).collect();
            for index in variables.iter().map(|variable| variable.index()) {
                let allowed = if is_narrowed { narrowed[index] } else { start[index] } - taken;
                let answers = &mut self.allowed[index];
                match answers.binary_search_by_key(&id, |&(known, _)| known) {
                    Ok(place) => answers[place].1 = allowed,
                    Err(place) => answers.insert(place, (id, allowed)),
                }
                stale.insert(index);
            }
            variables.iter().for_each(|variable| narrowed[variable.index()] = start[variable.index()]);
        }
        for index in stale.ones().filter(|&index| values[index].is_none()) {
            self.sets[index] = self.allowed[index].iter().fold(start[index], |set, &(_, allowed)| set & allowed);
        }
    }
}
