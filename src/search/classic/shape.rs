//! Recognises the classic units in a graph, however they were spelled.

use super::{ALL, Masks, SQUARES};
use crate::constraint::Constraint;
use crate::graph::Graph;
use crate::symbols::Symbols;
use crate::variables::Variable;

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
        let has_classic_peers = |square: Variable| {
            graph.peer_set(square).ones().eq((0..SQUARES).filter(|&other| are_peers(square.index(), other)))
        };
        if !graph.variables().all(has_classic_peers) {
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
        Some(Self { allowed })
    }
}

fn are_peers(one: usize, other: usize) -> bool {
    let units = |square: usize| [square / 9, square % 9, square / 27 * 3 + square % 9 / 3];
    one != other && units(one).into_iter().zip(units(other)).any(|(unit, other_unit)| unit == other_unit)
}

/// Whether a constraint holds whenever its squares, each named once, all differ.
fn only_makes_peers(constraint: &Constraint, symbols: &Symbols) -> bool {
    let Some(squares) = constraint.differing() else { return false };
    if (1..squares.len()).any(|index| squares[..index].contains(&squares[index])) {
        return false;
    }
    let is_full = squares.len() == symbols.count();
    match constraint {
        Constraint::Distinct(_) => true,
        Constraint::Pair { relation, .. } => relation.only_differs(),
        Constraint::DistinctSum { total, .. } => is_full && *total == symbols.values().iter().sum::<i64>(),
        Constraint::Combinations { sets, .. } => is_full && sets.contains(&symbols.all()),
        _ => false,
    }
}
