//! Any primitive as a layered decision diagram, with equal nodes merged.

use std::cell::RefCell;
use std::num::NonZero;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use lru::LruCache;
use rustc_hash::FxHashMap;

use super::blocks::{self, Block};
use crate::constraint::{Automaton, Constraint, Layers, Limits};
use crate::graph::Graph;
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::Variable;

/// Dropping rows in which peers are equal makes a table stronger but less regular, so only small ones lose them.
const MAX_FILTERED_ROWS: usize = 256;
/// A call of a rule's own propagator, or a search for a group, counts as this many steps.
const OWN_STEPS: usize = 100;

const CACHED_DIAGRAMS: NonZero<usize> = NonZero::new(64).unwrap();
/// A larger diagram is not kept.
const MAX_CACHED_STEPS: usize = 20_000;

/// The edges of one layer that carry the same symbols.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub symbols: SymbolSet,
    /// Each goes from a node of this layer to a node of the next.
    pub edges: Vec<[u32; 2]>,
    /// The same edges.
    pub blocks: Vec<Block>,
}

/// A multi-valued decision diagram. A filling fits if it labels a path from the last node to node 0.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub layers: Vec<(Variable, Arc<[Bundle]>)>,
    pub nodes: usize,
    /// How many groups its blocks join. Node 0 is alone in the first, and the last node in the last.
    pub groups: usize,
}

impl Diagram {
    /// The fillings from these candidates that satisfy the constraint, perhaps less some in which peers are equal.
    /// None if to find them takes more than so many steps.
    pub fn within(constraint: &Constraint, graph: &Graph, candidates: &[SymbolSet], most_steps: usize) -> Option<Self> {
        let (variables, domains) = (constraint.variables(), graph.domains());
        let most_steps = most_steps
            / if matches!(
                constraint,
                Constraint::Own { .. } | Constraint::Connected { .. } | Constraint::Partition { .. }
            ) {
                OWN_STEPS
            } else {
                1
            };
        let limits = &mut Limits { tries: usize::MAX, edges: most_steps };
        let sets: &[SymbolSet] = &Vec::from_iter(variables.iter().map(|variable| candidates[variable.index()]));
        let repeats_a_peer = |row: &[Symbol], symbol: Symbol| {
            let peers = graph.peer_set(variables[row.len()]);
            row.iter().zip(&*variables).any(|(&held, variable)| held == symbol && peers.contains(variable.index()))
        };
        let layers = match constraint {
            Constraint::Automaton { automaton, .. } => {
                return Self::of_automaton(automaton, &variables, sets, most_steps);
            }
            Constraint::Sum { terms, total } => {
                let worth = |depth: usize, symbol| {
                    i128::from(terms[depth].1) * i128::from(domains.of(terms[depth].0).value(symbol))
                };
                add_up(sets, worth, (*total.start()).into()..=(*total.end()).into(), limits)?
            }
            Constraint::Count { symbols, count, .. } => add_up(
                sets,
                |_, symbol| symbols.contains(symbol).into(),
                *count.start() as i128..=*count.end() as i128,
                limits,
            )?,
            Constraint::Table { rows, .. } => {
                let mut rows: Vec<&[Symbol]> = rows.chunks_exact(variables.len().max(1)).collect();
                if rows.len() <= MAX_FILTERED_ROWS {
                    rows.retain(|row| (1..row.len()).all(|depth| !repeats_a_peer(&row[..depth], row[depth])));
                }
                rows.sort_unstable();
                let step = |depth: usize, run: &Range<usize>, symbol| {
                    let after = |passed: &dyn Fn(Symbol) -> bool| {
                        run.start + rows[run.clone()].partition_point(|row| passed(row[depth]))
                    };
                    Some(after(&|held| held < symbol)..after(&|held| held <= symbol)).filter(|run| !run.is_empty())
                };
                Layers::unfold(sets, 0..rows.len(), step, |_| true, limits)?
            }
            Constraint::Distinct(_) | Constraint::DistinctSum { .. } | Constraint::Combinations { .. } => {
                let step =
                    |_, &used: &SymbolSet, symbol| (!used.contains(symbol)).then(|| used | SymbolSet::only(symbol));
                let is_listed = |used: &SymbolSet| match constraint {
                    Constraint::Combinations { sets, .. } => sets.contains(used),
                    Constraint::DistinctSum { total, .. } => {
                        used.iter().map(|symbol| domains.shared(&variables).value(symbol)).sum::<i64>() == *total
                    }
                    _ => true,
                };
                Layers::unfold(sets, SymbolSet::EMPTY, step, is_listed, limits)?
            }
            _ => {
                let mut board = candidates.to_vec();
                let mut fits = |row: &[Symbol]| {
                    variables.iter().for_each(|variable| board[variable.index()] = candidates[variable.index()]);
                    for (variable, &held) in variables.iter().zip(row) {
                        board[variable.index()] &= SymbolSet::only(held);
                    }
                    constraint.narrow(domains, &mut board).is_ok()
                };
                let is_possible = fits(&[]);
                let step = |_, row: &Vec<Symbol>, symbol| {
                    (!repeats_a_peer(row, symbol)).then(|| [&row[..], &[symbol]].concat()).filter(|row| fits(row))
                };
                Layers::unfold(sets, Vec::new(), step, |_| is_possible, limits)?
            }
        };
        (!variables.is_empty() || layers.accepts_any()).then(|| Self::of(&variables, layers))
    }

    /// Clues of one form share an automaton, and tables are made twice, so a thread keeps its latest diagrams.
    fn of_automaton(
        automaton: &Arc<Automaton>,
        variables: &[Variable],
        sets: &[SymbolSet],
        most_steps: usize,
    ) -> Option<Self> {
        /// The automaton is kept, so that its address stays its own. Last is the steps that the diagram took.
        type Cache = LruCache<(*const Automaton, Vec<SymbolSet>), (Arc<Automaton>, Diagram, usize)>;
        thread_local!(static CACHE: RefCell<Cache> = RefCell::new(LruCache::new(CACHED_DIAGRAMS)));
        let key = (Arc::as_ptr(automaton), sets.to_vec());
        if let Some((_, mut diagram, steps)) = CACHE.with_borrow_mut(|cache| cache.get(&key).cloned()) {
            diagram.layers.iter_mut().zip(variables).for_each(|(layer, &variable)| layer.0 = variable);
            return (steps <= most_steps).then_some(diagram);
        }
        automaton.accepting.first()?;
        let step = |_, &state: &u32, symbol| {
            automaton.transitions[state as usize].iter().find(|edge| edge.0.contains(symbol)).map(|edge| edge.1)
        };
        let limits = &mut Limits { tries: usize::MAX, edges: most_steps };
        let layers = Layers::unfold(sets, 0, step, |&state| automaton.accepting[state as usize], limits)?;
        let diagram = (!variables.is_empty() || layers.accepts_any()).then(|| Self::of(variables, layers))?;
        let steps = most_steps - limits.edges;
        if steps <= MAX_CACHED_STEPS {
            CACHE.with_borrow_mut(|cache| cache.put(key, (Arc::clone(automaton), diagram.clone(), steps)));
        }
        Some(diagram)
    }

    fn of(variables: &[Variable], unfolded: Layers) -> Self {
        let (mut nodes, mut groups, mut seats, mut layers) = (1, 1, vec![(0, 0)], Vec::new());
        for (&variable, states) in variables.iter().rev().zip(unfolded.minimal_backwards()) {
            let mut bundles: FxHashMap<SymbolSet, Vec<[u32; 2]>> = FxHashMap::default();
            for edges in &states {
                for &(symbols, next) in edges {
                    bundles.entry(symbols).or_default().push([nodes, next]);
                }
                nodes += 1;
            }
            seats.extend(blocks::seats(states.len() as u32, &mut groups));
            let bundle =
                |(symbols, edges): (_, Vec<_>)| Bundle { symbols, blocks: blocks::blocks(&edges, &seats), edges };
            let mut bundles: Vec<Bundle> = bundles.into_iter().map(bundle).collect();
            bundles.sort_unstable_by_key(|bundle| bundle.symbols);
            layers.push((variable, bundles.into()));
        }
        layers.reverse();
        Self { layers, nodes: nodes as usize, groups: groups as usize }
    }

    pub fn bundles(&self) -> impl Iterator<Item = &Bundle> {
        self.layers.iter().flat_map(|(_, bundles)| bundles.iter())
    }

    /// About how many steps it took to make.
    pub(super) fn size(&self) -> usize {
        2 * self.nodes + self.bundles().map(|bundle| 15 + 12 * bundle.edges.len()).sum::<usize>()
    }

    pub(super) fn cost(&self) -> usize {
        2 * self.groups + self.bundles().map(|bundle| 15 + 14 * bundle.blocks.len()).sum::<usize>()
    }
}

/// Unfolds a sum, where a state is the total so far.
fn add_up(
    sets: &[SymbolSet],
    worth: impl Fn(usize, Symbol) -> i128,
    total: RangeInclusive<i128>,
    limits: &mut Limits,
) -> Option<Layers> {
    // The totals after each layer from which the rest can still make up the difference.
    let mut feasible = vec![total.clone(); sets.len()];
    for depth in (1..sets.len()).rev() {
        let worths = sets[depth].iter().map(|symbol| worth(depth, symbol));
        let (least, most) = (worths.clone().min().unwrap_or(0), worths.max().unwrap_or(0));
        feasible[depth - 1] = feasible[depth].start() - most..=feasible[depth].end() - least;
    }
    let step = |depth, sum: &i128, symbol| Some(sum + worth(depth, symbol)).filter(|sum| feasible[depth].contains(sum));
    Layers::unfold(sets, 0, step, |sum| total.contains(sum), limits)
}
