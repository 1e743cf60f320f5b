//! Any primitive as a layered decision diagram, with equal nodes merged.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use super::Kernel;
use crate::constraint::Constraint;
use crate::graph::Graph;
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};

/// Dropping rows in which peers are equal makes a table stronger but less regular, so only small ones lose them.
const MOST_FILTERED_ROWS: usize = 256;
/// A call of a rule's own propagator counts as this many steps.
const OWN_STEPS: usize = 100;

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
    /// The fillings from these candidates that satisfy the constraint, perhaps less some in which peers are equal.
    /// None if to find them takes more than so many steps.
    pub fn within(constraint: &Constraint, graph: &Graph, candidates: &[SymbolSet], most_steps: usize) -> Option<Self> {
        let squares = constraint.squares();
        let symbols = graph.layout().symbols();
        let most_steps = most_steps / if matches!(constraint, Constraint::Own { .. }) { OWN_STEPS } else { 1 };
        let walk = Walk { sets: squares.iter().map(|square| candidates[square.index()]).collect(), most_steps };
        let repeats_a_peer = |row: &[Symbol], symbol: Symbol| {
            let peers = graph.peers(squares[row.len()]);
            row.iter().zip(&squares).any(|(&held, square)| held == symbol && peers.contains(square.index()))
        };
        let (layers, accepting) = match constraint {
            Constraint::Automaton { automaton, .. } => {
                automaton.accepting.first()?;
                let step = |_, &state: &u32, symbol| {
                    automaton.transitions[state as usize].iter().find(|edge| edge.0.contains(symbol)).map(|edge| edge.1)
                };
                walk.unfold(0, step, |&state| automaton.accepting[state as usize])?
            }
            Constraint::Sum { terms, total } => {
                let worth = |depth: usize, symbol| i128::from(terms[depth].1) * i128::from(symbols.value(symbol));
                walk.add_up(worth, (*total.start()).into()..=(*total.end()).into())?
            }
            Constraint::Count { symbols, count, .. } => {
                walk.add_up(|_, symbol| symbols.contains(symbol).into(), *count.start() as i128..=*count.end() as i128)?
            }
            Constraint::Table { rows, .. } => {
                let mut rows: Vec<&[Symbol]> = rows.chunks_exact(squares.len().max(1)).collect();
                if rows.len() <= MOST_FILTERED_ROWS {
                    rows.retain(|row| (1..row.len()).all(|depth| !repeats_a_peer(&row[..depth], row[depth])));
                }
                rows.sort_unstable();
                let step = |depth: usize, run: &Range<usize>, symbol| {
                    let after = |passed: &dyn Fn(Symbol) -> bool| {
                        run.start + rows[run.clone()].partition_point(|row| passed(row[depth]))
                    };
                    Some(after(&|held| held < symbol)..after(&|held| held <= symbol)).filter(|run| !run.is_empty())
                };
                walk.unfold(0..rows.len(), step, |_| true)?
            }
            _ => {
                let mut board = candidates.to_vec();
                let mut fits = |row: &[Symbol]| {
                    squares.iter().for_each(|square| board[square.index()] = candidates[square.index()]);
                    squares.iter().zip(row).for_each(|(square, &held)| board[square.index()] &= SymbolSet::only(held));
                    constraint.narrow(symbols, &mut board).is_ok()
                };
                let is_possible = fits(&[]);
                let step = |_, row: &Vec<Symbol>, symbol| {
                    (!repeats_a_peer(row, symbol)).then(|| [&row[..], &[symbol]].concat()).filter(|row| fits(row))
                };
                walk.unfold(Vec::new(), step, |_| is_possible)?
            }
        };
        (!squares.is_empty() || accepting == [true]).then(|| Self::merged(&squares, layers, &accepting))
    }

    fn merged(squares: &[Square], layers: Vec<Layer>, accepting: &[bool]) -> Self {
        let mut names: Vec<Option<u32>> = accepting.iter().map(|accepts| accepts.then_some(0)).collect();
        let mut nodes = 1;
        let mut merged = Vec::new();
        for (&square, layer) in squares.iter().zip(layers).rev() {
            let mut known: QuickMap<Vec<(u32, SymbolSet)>> = QuickMap::default();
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

/// The candidates of each layer, and how many edges may be found in all.
struct Walk {
    sets: Vec<SymbolSet>,
    most_steps: usize,
}

impl Walk {
    /// The layers of states that `step` reaches, and which states of the last are accepted.
    fn unfold<State: Hash + Eq>(
        &self,
        start: State,
        mut step: impl FnMut(usize, &State, Symbol) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Option<(Vec<Layer>, Vec<bool>)> {
        let (mut states, mut layers, mut steps_left) = (vec![start], Vec::new(), self.most_steps);
        for (depth, set) in self.sets.iter().enumerate() {
            let mut reached = QuickMap::default();
            let mut layer = Layer::new();
            for state in &states {
                let edge = |symbol| {
                    let next = reached.len() as u32;
                    Some((SymbolSet::only(symbol), *reached.entry(step(depth, state, symbol)?).or_insert(next)))
                };
                let edges: Vec<_> = set.iter().filter_map(edge).collect();
                steps_left = steps_left.checked_sub(edges.len())?;
                layer.push(edges);
            }
            layers.push(layer);
            let mut reached: Vec<(State, u32)> = reached.into_iter().collect();
            reached.sort_unstable_by_key(|entry| entry.1);
            states = reached.into_iter().map(|entry| entry.0).collect();
        }
        Some((layers, states.iter().map(accepts).collect()))
    }

    /// The same, where a state is the total so far.
    fn add_up(
        &self,
        worth: impl Fn(usize, Symbol) -> i128,
        total: RangeInclusive<i128>,
    ) -> Option<(Vec<Layer>, Vec<bool>)> {
        // The totals after each layer from which the rest can still make up the difference.
        let mut hopeful = vec![total.clone(); self.sets.len()];
        for depth in (1..self.sets.len()).rev() {
            let worths = self.sets[depth].iter().map(|symbol| worth(depth, symbol));
            let (least, most) = (worths.clone().min().unwrap_or(0), worths.max().unwrap_or(0));
            hopeful[depth - 1] = hopeful[depth].start() - most..=hopeful[depth].end() - least;
        }
        let step =
            |depth, sum: &i128, symbol| Some(sum + worth(depth, symbol)).filter(|sum| hopeful[depth].contains(sum));
        self.unfold(0, step, |sum| total.contains(sum))
    }
}

/// Numbers things by a hash that is several times quicker than the standard one. Their count is capped.
type QuickMap<Key> = HashMap<Key, u32, BuildHasherDefault<Multiplier>>;

#[derive(Default)]
struct Multiplier(u64);

impl Hasher for Multiplier {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        }
    }
}

/// For each square, the sets of two or more symbols that none of its diagrams tells apart.
pub(super) fn alike(kernels: &[Kernel], graph: &Graph) -> Vec<Vec<SymbolSet>> {
    let mut alike: Vec<Option<Vec<SymbolSet>>> = vec![None; graph.layout().square_count()];
    for kernel in kernels {
        let Kernel::Diagram(diagram) = kernel else { continue };
        for (square, bundles) in &diagram.layers {
            let sets = alike[square.index()].get_or_insert_with(|| vec![graph.layout().symbols().all()]);
            for bundle in bundles {
                let halves = sets.iter().flat_map(|&set| [set & bundle.symbols, set - bundle.symbols]);
                *sets = halves.filter(|set| set.len() > 1).collect();
            }
        }
    }
    alike.into_iter().map(Option::unwrap_or_default).collect()
}
