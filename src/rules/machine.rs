//! Rules that read their squares one by one, and how they become tables and automata.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use crate::constraint::{Automaton, Constraint, Contradiction, Propagator};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet, Symbols};

/// The most steps spent on unfolding one machine. Past it the rule is propagated lazily.
pub const MAX_STEPS: usize = 400_000;
/// The most steps, likewise, for all the clues of a puzzle.
pub const MAX_PUZZLE_STEPS: usize = 6_000_000;
/// With no more tuples than this, a table is quicker than an automaton.
const MAX_TABLE_ROWS: usize = 256;
/// How many steps' worth of unfolded machines a thread remembers.
const REMEMBERED_STEPS: usize = 4_000_000;

/// A state machine over a tuple. Its `Debug` text must tell it from every machine that behaves otherwise.
pub trait Machine: Debug + Send + Sync + 'static {
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    /// The state after one more entry, or `None` if no ending can be accepted.
    fn step(&self, state: &Self::State, entry: Entry) -> Option<Self::State>;

    fn accepts(&self, state: &Self::State) -> bool;

    /// What one step costs, in steps of a machine whose state is a few numbers.
    fn weight(&self) -> usize {
        1
    }
}

/// A symbol at a place in a tuple.
#[derive(Clone, Copy)]
pub struct Entry {
    pub place: usize,
    pub symbol: Symbol,
    pub value: i64,
}

/// Whether the machine accepts these values, each of which is some symbol's.
pub fn run(machine: &impl Machine, symbols: &Symbols, values: &[i64]) -> bool {
    let step =
        |state, (place, &value)| machine.step(&state, Entry { place, symbol: symbols.with_value(value)?, value });
    values.iter().enumerate().try_fold(machine.start(), step).is_some_and(|state| machine.accepts(&state))
}

/// For each place, the moves from each state reached there, as a symbol and a state of the next place.
struct Layers {
    moves: Vec<Vec<Vec<(Symbol, u32)>>>,
    accepting: Vec<bool>,
}

/// Follows every tuple of the candidates, unless that takes more than the steps left.
fn explore<M: Machine>(machine: &M, values: &[i64], candidates: &[SymbolSet], steps: &mut usize) -> Option<Layers> {
    let (mut states, mut moves) = (vec![machine.start()], Vec::new());
    for (place, symbols) in candidates.iter().enumerate() {
        *steps = steps.checked_sub(states.len() * symbols.len() * machine.weight())?;
        let (mut numbers, mut next) = (HashMap::new(), Vec::new());
        let mut follow = |state: &M::State, symbol: Symbol| {
            let reached = machine.step(state, Entry { place, symbol, value: values[symbol.index()] })?;
            let number = numbers.entry(reached).or_insert_with_key(|reached| {
                next.push(reached.clone());
                next.len() as u32 - 1
            });
            Some((symbol, *number))
        };
        moves.push(
            states.iter().map(|state| symbols.iter().filter_map(|symbol| follow(state, symbol)).collect()).collect(),
        );
        states = next;
    }
    Some(Layers { moves, accepting: states.iter().map(|state| machine.accepts(state)).collect() })
}

impl Layers {
    /// The least automaton for the accepted tuples, if there are any. Every move leads to a later state.
    fn minimal(self) -> Option<Automaton> {
        let mut transitions: Vec<Vec<(SymbolSet, u32)>> = vec![Vec::new()];
        let mut merged: Vec<Option<u32>> = self.accepting.iter().map(|accepting| accepting.then_some(0)).collect();
        for layer in self.moves.iter().rev() {
            let mut known = HashMap::new();
            let merge = |moves: &Vec<(Symbol, u32)>| {
                let mut grouped: Vec<(SymbolSet, u32)> = Vec::new();
                for (symbol, next) in moves.iter().filter_map(|&(symbol, next)| Some((symbol, merged[next as usize]?)))
                {
                    match grouped.iter_mut().find(|(_, target)| *target == next) {
                        Some((symbols, _)) => symbols.insert(symbol),
                        None => grouped.push((SymbolSet::only(symbol), next)),
                    }
                }
                (!grouped.is_empty()).then(|| {
                    *known.entry(grouped).or_insert_with_key(|grouped| {
                        transitions.push(grouped.clone());
                        transitions.len() as u32 - 1
                    })
                })
            };
            merged = layer.iter().map(merge).collect();
        }
        // The start was numbered last, and must be state 0.
        let last = merged[0]?;
        transitions.reverse();
        transitions.iter_mut().flatten().for_each(|(_, next)| *next = last - *next);
        Some(Automaton { transitions, accepting: (0..=last).map(|state| state == last).collect() })
    }
}

/// A machine's tuples of one length, in a form that engines know.
#[derive(Clone)]
pub enum Unfolded {
    Nothing,
    Table(Arc<[Symbol]>),
    Automaton(Arc<Automaton>),
}

/// The steps that some machines took in all, and for each what came of it and what it cost.
type Memory = (usize, HashMap<String, (Option<Unfolded>, usize)>);

impl Unfolded {
    /// `None` if that takes more than [`MAX_STEPS`], or than the puzzle's `allowance`, which pays for it.
    pub fn new(machine: &impl Machine, symbols: &Symbols, length: usize, allowance: &mut usize) -> Option<Self> {
        // A generator, or a batch, loads the same few clues over and over.
        thread_local! {
            static REMEMBERED: RefCell<Memory> = RefCell::default();
        }
        if *allowance < MAX_STEPS {
            return None;
        }
        let key = format!("{machine:?} {length} {:?}", symbols.values());
        let (unfolded, cost) = REMEMBERED.with_borrow_mut(|(total, known)| {
            if *total > REMEMBERED_STEPS {
                (*total, *known) = Default::default();
            }
            let unfold = |key: &String| {
                let mut steps = MAX_STEPS;
                let layers = explore(machine, symbols.values(), &vec![symbols.all(); length], &mut steps);
                *total += MAX_STEPS - steps + key.len();
                (layers.map(|layers| Self::of(layers.minimal())), MAX_STEPS - steps)
            };
            known.entry(key).or_insert_with_key(unfold).clone()
        });
        *allowance -= cost;
        unfolded
    }

    fn of(automaton: Option<Automaton>) -> Self {
        let Some(automaton) = automaton else { return Self::Nothing };
        let mut endings = vec![1_usize; automaton.transitions.len()];
        for (state, moves) in automaton.transitions.iter().enumerate().rev().skip(1) {
            let counts = moves.iter().map(|&(symbols, next)| symbols.len() * endings[next as usize]);
            endings[state] = counts.sum::<usize>().min(MAX_TABLE_ROWS + 1);
        }
        if endings[0] > MAX_TABLE_ROWS {
            return Self::Automaton(Arc::new(automaton));
        }
        let mut rows = Vec::new();
        for row in 0..endings[0] {
            let (mut state, mut rank) = (0, row);
            while !automaton.accepting[state] {
                let moves = automaton.transitions[state].iter();
                for (symbol, next) in
                    moves.flat_map(|&(symbols, next)| symbols.iter().map(move |symbol| (symbol, next)))
                {
                    if rank < endings[next as usize] {
                        rows.push(symbol);
                        state = next as usize;
                        break;
                    }
                    rank -= endings[next as usize];
                }
            }
        }
        Self::Table(rows.into())
    }

    pub fn on(&self, squares: Vec<Square>) -> Constraint {
        match self {
            Self::Nothing => Constraint::Allowed { square: squares[0], symbols: SymbolSet::EMPTY },
            Self::Table(rows) => Constraint::Table { squares, rows: Arc::clone(rows) },
            Self::Automaton(automaton) => Constraint::Automaton { squares, automaton: Arc::clone(automaton) },
        }
    }
}

/// Runs a machine over the candidates of the moment, once they are few enough.
#[derive(Debug)]
pub struct Lazy<M> {
    pub machine: M,
    pub values: Vec<i64>,
}

impl<M: Machine> Propagator for Lazy<M> {
    fn narrow(&self, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        // This always covers a full tuple, and one with a single blank.
        let mut steps = (2000 + candidates.len() * self.values.len()) * self.machine.weight();
        let Some(layers) = explore(&self.machine, &self.values, candidates, &mut steps) else { return Ok(()) };
        let mut alive = layers.accepting;
        for (layer, symbols) in layers.moves.iter().zip(candidates).rev() {
            let useful = |moves: &Vec<(Symbol, u32)>| {
                moves.iter().filter(|&&(_, next)| alive[next as usize]).map(|&(symbol, _)| symbol).collect()
            };
            let supports: Vec<SymbolSet> = layer.iter().map(useful).collect();
            *symbols = supports.iter().fold(SymbolSet::EMPTY, |all, &some| all | some);
            if symbols.is_empty() {
                return Err(Contradiction);
            }
            alive = supports.iter().map(|support| !support.is_empty()).collect();
        }
        Ok(())
    }
}
