//! Full units encoded through their overlaps, such as where a row crosses a box.
//!
//! A variable that says "the symbol is somewhere in this overlap" serves both units. So unit propagation finds
//! locked candidates, and a learnt clause can name the overlap in place of each of its squares.

use std::collections::BTreeMap;

use super::Literal;
use super::encoder::Encoder;
use crate::graph::Graph;
use crate::layout::Square;

/// The literals of each overlap met so far, one for each symbol.
pub type Segments = BTreeMap<Vec<Square>, Vec<Literal>>;

/// The most ways in which one unit is cut up: a box is cut by rows and by columns.
const MOST_CUTS: usize = 2;

impl Encoder<'_> {
    pub(super) fn add_full_unit(&mut self, squares: &[Square], graph: &Graph, segments: &mut Segments) {
        for cut in cuts(squares, graph) {
            for part in &cut {
                if !segments.contains_key(part) {
                    let literals =
                        graph.layout().symbols().iter().map(|symbol| self.one_or_none(self.places(part, symbol)));
                    segments.insert(part.clone(), literals.collect());
                }
            }
            let parts: Vec<&Vec<Literal>> = cut.iter().map(|part| &segments[part]).collect();
            for symbol in graph.layout().symbols().iter() {
                let literals = parts.iter().map(|part| part[symbol.index()]);
                self.exactly_one(literals.filter(|&literal| literal != Literal::FALSE).collect());
            }
        }
    }
}

/// Ways to cut a unit into parts, each of which it shares with another full unit or is a single square.
fn cuts(squares: &[Square], graph: &Graph) -> Vec<Vec<Vec<Square>>> {
    let mut shared: BTreeMap<_, Vec<Square>> = BTreeMap::new();
    for &square in squares {
        for (id, posted) in graph.constraints_on(square) {
            if posted.constraint.differing().is_some_and(|others| others.len() == squares.len()) {
                shared.entry(id).or_default().push(square);
            }
        }
    }
    let mut overlaps: Vec<Vec<Square>> =
        shared.into_values().filter(|part| (2..squares.len()).contains(&part.len())).collect();
    let mut cuts = Vec::new();
    while cuts.is_empty() || (cuts.len() < MOST_CUTS && !overlaps.is_empty()) {
        let mut left = squares.to_vec();
        let takes = |part: &mut Vec<Square>| {
            let is_free = part.iter().all(|square| left.contains(square));
            left.retain(|square| !is_free || !part.contains(square));
            is_free
        };
        let mut cut: Vec<Vec<Square>> = overlaps.extract_if(.., takes).collect();
        cut.iter_mut().for_each(|part| part.sort_unstable());
        cut.extend(left.into_iter().map(|square| vec![square]));
        cuts.push(cut);
    }
    cuts
}
