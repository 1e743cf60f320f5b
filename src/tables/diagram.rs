//! Tables and automata as layered decision diagrams, with equal nodes merged.

use std::collections::{BTreeMap, HashMap};

use crate::constraint::{Automaton, Constraint};
use crate::layout::{Square, Symbol, SymbolSet};

/// Past this many edges before merging, a constraint keeps its own form.
const MOST_EDGES: usize = 200_000;

/// The edges of one layer that carry the same symbols.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub symbols: SymbolSet,
    /// Each goes from a node of this layer to a node of the next.
    pub edges: Vec<[u32; 2]>,
}

/// A filling fits if it spells a path from the last node to node 0.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub layers: Vec<(Square, Vec<Bundle>)>,
    pub nodes: usize,
}

/// For each node of a layer, its symbols and where they lead in the next.
type Layer = Vec<Vec<(SymbolSet, u32)>>;

impl Diagram {
    /// None if it is neither a table nor an automaton, or is too large.
    pub fn of(constraint: &Constraint) -> Option<Self> {
        let (layers, accepting) = match constraint {
            Constraint::Table { squares, rows } => trie(rows, squares.len())?,
            Constraint::Automaton { squares, automaton } => unrolled(automaton, squares.len())?,
            _ => return None,
        };
        Some(Self::merged(&constraint.squares(), layers, &accepting))
    }

    fn merged(squares: &[Square], layers: Vec<Layer>, accepting: &[bool]) -> Self {
        let mut names: Vec<Option<u32>> = accepting.iter().map(|accepts| accepts.then_some(0)).collect();
        let mut nodes = 1;
        let mut merged = Vec::new();
        for (&square, layer) in squares.iter().zip(layers).rev() {
            let mut known: HashMap<Vec<(u32, SymbolSet)>, u32> = HashMap::new();
            let mut bundles: BTreeMap<SymbolSet, Vec<[u32; 2]>> = BTreeMap::new();
            let name = |edges: Vec<(SymbolSet, u32)>| {
                let mut onward: Vec<_> =
                    edges.iter().filter_map(|&(symbols, next)| Some((names[next as usize]?, symbols))).collect();
                onward.sort_unstable();
                onward.dedup_by(|later, earlier| (later.0 == earlier.0).then(|| earlier.1 |= later.1).is_some());
                let add = |onward: &Vec<(u32, SymbolSet)>| {
                    onward.iter().for_each(|&(next, symbols)| bundles.entry(symbols).or_default().push([nodes, next]));
                    nodes += 1;
                    nodes - 1
                };
                (!onward.is_empty()).then(|| *known.entry(onward).or_insert_with_key(add))
            };
            names = layer.into_iter().map(name).collect();
            merged.push((square, bundles.into_iter().map(|(symbols, edges)| Bundle { symbols, edges }).collect()));
        }
        merged.reverse();
        Self { layers: merged, nodes: nodes as usize }
    }

    pub fn bundles(&self) -> impl Iterator<Item = &Bundle> {
        self.layers.iter().flat_map(|(_, bundles)| bundles)
    }

    pub(super) fn cost(&self) -> usize {
        2 * self.nodes + self.bundles().map(|bundle| 15 + 12 * bundle.edges.len()).sum::<usize>()
    }
}

fn trie(rows: &[Symbol], width: usize) -> Option<(Vec<Layer>, Vec<bool>)> {
    let mut sorted: Vec<&[Symbol]> = rows.chunks_exact(width).collect();
    sorted.sort_unstable();
    let mut layers: Vec<Layer> = vec![Vec::new(); width];
    layers[0].push(Vec::new());
    let mut previous: &[Symbol] = &[];
    let mut edges = 0;
    for row in sorted {
        let shared = row.iter().zip(previous).take_while(|(one, other)| one == other).count();
        for (depth, &symbol) in row.iter().enumerate().skip(shared) {
            let next = layers.get_mut(depth + 1).map_or(0, |layer| {
                layer.push(Vec::new());
                layer.len() - 1
            });
            layers[depth].last_mut()?.push((SymbolSet::only(symbol), next as u32));
        }
        previous = row;
        edges += width - shared;
        if edges > MOST_EDGES {
            return None;
        }
    }
    Some((layers, vec![true]))
}

fn unrolled(automaton: &Automaton, length: usize) -> Option<(Vec<Layer>, Vec<bool>)> {
    automaton.accepting.first()?;
    let mut states = vec![0];
    let mut layers = Vec::new();
    let mut edges = 0;
    for _ in 0..length {
        let leaving = || states.iter().map(|&state: &u32| &automaton.transitions[state as usize]);
        let mut reached: Vec<u32> = leaving().flatten().map(|&(_, next)| next).collect();
        edges += reached.len();
        if edges > MOST_EDGES {
            return None;
        }
        reached.sort_unstable();
        reached.dedup();
        let renamed =
            |&(symbols, next): &(SymbolSet, u32)| (symbols, reached.partition_point(|&state| state < next) as u32);
        layers.push(leaving().map(|edges| edges.iter().map(renamed).collect()).collect());
        states = reached;
    }
    Some((layers, states.iter().map(|&state| automaton.accepting[state as usize]).collect()))
}
