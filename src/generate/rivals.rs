//! Finds the fillings that differ from a solution in a few squares, and still repeat no symbol among peers.
//!
//! Solvers call such squares a deadly pattern: unless one of them is given, only a clue can tell the two fillings apart.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::draft::Draft;
use crate::layout::{Position, Square};
use crate::puzzle::Variant;
use crate::rules::{Clue, LoadedRule};
use crate::symbols::Symbol;

/// The most squares in which a rival differs. A larger one would leave too little room for givens.
const MAX_CHANGED: usize = 10;
/// How far apart two rows, or two columns, may be to trade symbols.
const MAX_APART: isize = 4;

/// The squares that change, each with its new symbol.
pub type Rival = Vec<(Square, Symbol)>;

/// The rivals of one solution.
pub struct Rivals {
    solution: Rc<[Symbol]>,
    pub all: Vec<Rival>,
    /// For each, the last clue that was seen to rule it out. Most drafts still have that clue.
    refuters: Vec<Option<Arc<LoadedRule>>>,
}

impl Rivals {
    pub fn new(frame: &Variant, draft: &Draft) -> Self {
        let all = rivals(frame, &draft.solution);
        Self { solution: Rc::clone(&draft.solution), refuters: vec![None; all.len()], all }
    }

    pub fn are_of(&self, draft: &Draft) -> bool {
        Rc::ptr_eq(&self.solution, &draft.solution)
    }

    /// Whether one of them agrees with all of a draft's givens and clues.
    pub fn any_solves(&mut self, draft: &Draft) -> bool {
        let (clues, layout) = (draft.variant.clues(), draft.variant.layout());
        let present: FxHashSet<_> = clues.iter().map(|clue| Arc::as_ptr(clue.loaded())).collect();
        self.all.iter().zip(&mut self.refuters).any(|(rival, refuter)| {
            if refuter.as_ref().is_some_and(|known| present.contains(&Arc::as_ptr(known)))
                || rival.iter().any(|(square, _)| draft.givens[square.index()].is_some())
            {
                return false;
            }
            let mut filling = Vec::from_iter(self.solution.iter().copied().map(Some));
            rival.iter().for_each(|&(square, symbol)| filling[square.index()] = Some(symbol));
            let refutes = |clue: &&Clue| {
                rival.iter().any(|(square, _)| clue.squares().contains(square))
                    && !clue.rule().violations(layout, &filling).is_empty()
            };
            // From the end, because the units come first and refute no rival.
            *refuter = clues.iter().rev().find(refutes).map(|clue| Arc::clone(clue.loaded()));
            refuter.is_none()
        })
    }
}

/// Those in which two symbols change places, or parts of two rows or columns do. The smallest come first.
pub fn rivals(frame: &Variant, solution: &[Symbol]) -> Vec<Rival> {
    let layout = frame.layout();
    let mut holders = vec![Vec::new(); layout.symbols().count()];
    layout.squares().for_each(|square| holders[solution[square.index()].index()].push(square));
    let (board, mut rivals) = (Board { frame, solution, holders: &holders }, Vec::new());
    for (one, other) in (0..holders.len()).map(Symbol::new).tuple_combinations() {
        let trade = |square: Square| Some(if solution[square.index()] == one { other } else { one });
        rivals.extend(board.trades(holders[one.index()].iter().copied(), trade));
    }
    for (down, right) in [(1, 0), (0, 1)] {
        let line_of = |square: Square| {
            let Position { row, column } = layout.position(square);
            (if down == 1 { row } else { column }) as isize
        };
        let lines = layout.squares().into_group_map_by(|&square| line_of(square));
        for ((&line, squares), apart) in lines.iter().cartesian_product(1..=MAX_APART) {
            if !lines.contains_key(&(line + apart)) {
                continue;
            }
            let trade = |square: Square| {
                let beyond = Some(line_of(square) - line).filter(|&beyond| beyond == 0 || beyond == apart)?;
                let across = apart - 2 * beyond;
                Some(solution[layout.step(square, down * across, right * across)?.index()])
            };
            rivals.extend(board.trades(squares.iter().copied(), trade));
        }
    }
    rivals.sort_unstable_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    rivals.dedup();
    rivals
}

/// The squares that a search for rivals has come to.
type Met = SmallVec<[Square; 64]>;

struct Board<'a> {
    frame: &'a Variant,
    solution: &'a [Symbol],
    /// The squares of each symbol.
    holders: &'a [Vec<Square>],
}

impl Board<'_> {
    /// The rivals that begin at some squares. `trade` gives the new symbol of a square that may change.
    fn trades(&self, firsts: impl Iterator<Item = Square>, trade: impl Fn(Square) -> Option<Symbol>) -> Vec<Rival> {
        let (mut rivals, mut met) = (Vec::new(), Met::new());
        for first in firsts {
            if !met.contains(&first) {
                let before = met.len();
                met.push(first);
                rivals.extend(self.spread(&mut met, before, &trade));
            }
        }
        rivals
    }

    /// Changes the squares of `met` from a place on, and adds to them each peer that must then change too.
    fn spread(&self, met: &mut Met, from: usize, trade: impl Fn(Square) -> Option<Symbol>) -> Option<Rival> {
        let (graph, mut rival) = (self.frame.graph(), SmallVec::<[(Square, Symbol); MAX_CHANGED]>::new());
        while let Some(&square) = met.get(from + rival.len()) {
            let symbol = trade(square).filter(|&symbol| symbol != self.solution[square.index()])?;
            let peers = graph.peer_set(square.into());
            if rival.len() == MAX_CHANGED
                || rival.iter().any(|&(other, new)| new == symbol && peers.contains(other.index()))
            {
                return None;
            }
            rival.push((square, symbol));
            for &peer in &self.holders[symbol.index()] {
                if peers.contains(peer.index()) && !met[from..].contains(&peer) {
                    met.push(peer);
                }
            }
        }
        rival.sort_unstable();
        Some(rival.into_vec())
    }
}
