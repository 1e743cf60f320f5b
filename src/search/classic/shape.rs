//! Recognises the classic units in a graph, however they were spelled.

use super::{ALL, Masks, SQUARES};
use crate::constraint::Constraint;
use crate::graph::Graph;
use crate::symbols::Symbols;

/// Proof that a graph says what the 27 classic units say, and beyond that only narrows single squares.
#[derive(Clone, Debug)]
pub struct ClassicShape {
    pub(super) allowed: Masks,
}

impl ClassicShape {
    pub fn of(graph: &Graph) -> Option<Self> {
        let (domains, symbols) = (graph.domains(), graph.domains().only()?);
        if domains.variable_count() != SQUARES || domains.square_count() != SQUARES || symbols.count() != 9 {
            return None;
        }
        let mut allowed = [ALL; SQUARES];
        for node in graph.constraints() {
            match node.constraint {
                Constraint::Allowed { variable, symbols } => allowed[variable.index()] &= symbols.bits() as u16,
                constraint if only_makes_peers(constraint, symbols) => {}
                _ => return None,
            }
        }
        let peers = |square| graph.peer_set(square).ones().fold(0, |peers, peer| peers | 1 << peer);
        graph.variables().all(|square| peers(square) == classic_peers(square.index())).then_some(Self { allowed })
    }
}

/// A bit for each peer.
fn classic_peers(square: usize) -> u128 {
    const ROW: u128 = (1 << 9) - 1;
    const COLUMN: u128 = ((1 << SQUARES) - 1) / ROW;
    const BOX: u128 = 0b111 * (1 | 1 << 9 | 1 << 18);
    let (row, column) = (square / 9, square % 9);
    (ROW << (9 * row) | COLUMN << column | BOX << (row / 3 * 27 + column / 3 * 3)) & !(1 << square)
}

/// Whether a constraint holds whenever its squares, each named once, all differ.
fn only_makes_peers(constraint: &Constraint, symbols: &Symbols) -> bool {
    let Some(squares) = constraint.differing() else { return false };
    if (1..squares.len()).any(|index| squares[..index].contains(&squares[index])) {
        return false;
    }
    let is_full = squares.len() == symbols.count();
    match constraint {
        Constraint::DistinctSum { total, .. } => is_full && *total == symbols.values().iter().sum::<i64>(),
        Constraint::Combinations { sets, .. } => is_full && sets.contains(&symbols.all()),
        other => other.only_differs(),
    }
}
