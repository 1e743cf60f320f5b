//! A state machine unfolded over a list of variables, with a layer of states for each, and its minimal form.

use std::collections::HashMap;
use std::hash::Hash;

use rustc_hash::FxBuildHasher;

use crate::symbols::{Symbol, SymbolSet};

/// How much more an unfolding may do before it gives up.
pub struct Limits {
    /// Symbols tried in a state.
    pub tries: usize,
    /// Those of them that lead to another state.
    pub edges: usize,
}

/// The symbols that lead out of one state, and the number of the state that they lead to.
pub type Edges = Vec<(SymbolSet, u32)>;

pub struct Layers {
    /// For each variable, the edges of each state before it. States are numbered from 0 within each layer.
    edges: Vec<Vec<Edges>>,
    /// For each state after the last variable, whether it is accepted.
    accepting: Vec<bool>,
}

impl Layers {
    /// Follows every filling of the candidates. `step` gets a place in the list, the state before it and its symbol.
    pub fn unfold<State: Hash + Eq>(
        candidates: &[SymbolSet],
        start: State,
        mut step: impl FnMut(usize, &State, Symbol) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
        limits: &mut Limits,
    ) -> Option<Self> {
        let (mut states, mut layers) = (vec![start], Vec::new());
        for (place, set) in candidates.iter().enumerate() {
            limits.tries = limits.tries.checked_sub(states.len() * set.len())?;
            let (mut reached, mut layer) = (HashMap::with_hasher(FxBuildHasher), Vec::new());
            for state in &states {
                let edge = |symbol| {
                    let next = reached.len() as u32;
                    Some((SymbolSet::only(symbol), *reached.entry(step(place, state, symbol)?).or_insert(next)))
                };
                let edges: Edges = set.iter().filter_map(edge).collect();
                limits.edges = limits.edges.checked_sub(edges.len())?;
                layer.push(edges);
            }
            layers.push(layer);
            let mut reached: Vec<(State, u32)> = reached.into_iter().collect();
            reached.sort_unstable_by_key(|&(_, number)| number);
            states = reached.into_iter().map(|(state, _)| state).collect();
        }
        Some(Self { edges: layers, accepting: states.iter().map(accepts).collect() })
    }

    /// Whether any filling is accepted.
    pub fn accepts_any(&self) -> bool {
        self.accepting.contains(&true)
    }

    /// For each variable from the last to the first, the symbols that some accepted filling gives it.
    pub fn used_backwards(&self) -> impl Iterator<Item = SymbolSet> {
        self.edges.iter().rev().scan(self.accepting.clone(), |alive, layer| {
            let onward = |edges: &Edges| {
                let edges = edges.iter().filter(|&&(_, next)| alive[next as usize]);
                edges.fold(SymbolSet::EMPTY, |all, &(symbols, _)| all | symbols)
            };
            let supports: Vec<SymbolSet> = layer.iter().map(onward).collect();
            *alive = supports.iter().map(|support| !support.is_empty()).collect();
            Some(supports.into_iter().fold(SymbolSet::EMPTY, |all, support| all | support))
        })
    }

    /// The layers from the last to the first, without dead ends, and with states that have the same future merged.
    /// The accepting state is number 0, and the others are numbered on from 1 in the order listed.
    pub fn minimal_backwards(self) -> Vec<Vec<Edges>> {
        let mut numbers: Vec<Option<u32>> = self.accepting.iter().map(|accepts| accepts.then_some(0)).collect();
        let (mut count, mut minimal) = (0, Vec::new());
        for layer in self.edges.into_iter().rev() {
            let (mut known, mut states) = (HashMap::with_hasher(FxBuildHasher), Vec::new());
            let number = |edges: Edges| {
                let onward = edges.into_iter().filter_map(|(symbols, next)| Some((symbols, numbers[next as usize]?)));
                let mut onward: Edges = onward.collect();
                onward.sort_unstable_by_key(|&(_, next)| next);
                onward.dedup_by(|later, earlier| (later.1 == earlier.1).then(|| earlier.0 |= later.0).is_some());
                let add = |onward: &Edges| {
                    states.push(onward.clone());
                    count += 1;
                    count
                };
                (!onward.is_empty()).then(|| *known.entry(onward).or_insert_with_key(add))
            };
            numbers = layer.into_iter().map(number).collect();
            minimal.push(states);
        }
        minimal
    }
}
