//! A weighted sum, restated on symbol indexes with numbers that fit 16 bits.

use crate::graph::Graph;
use crate::layout::Square;
use crate::symbols::Symbols;

/// No total of indexes, and no bound on one, passes this.
const MOST_TOTAL: i128 = (1 << 15) - 1;

/// Squares of one weight that all differ.
#[derive(Clone, Debug)]
pub struct Part {
    pub squares: Vec<Square>,
    pub weight: u16,
    /// Whether it is subtracted.
    pub negative: bool,
}

/// A sum in which each square counts by how far it stands from an end of the alphabet.
#[derive(Clone, Debug)]
pub struct Linear {
    pub parts: Vec<Part>,
    /// The most that the squares may stand, in all, from the ends that make the sum least, and from those that
    /// make it greatest.
    pub room: [u16; 2],
}

impl Linear {
    /// None if the values are not evenly spaced, or the numbers are too large, or the total is out of reach.
    pub(super) fn new(terms: &[(Square, i64)], total: [i64; 2], graph: &Graph) -> Option<Self> {
        let symbols = graph.layout().symbols();
        let step = i128::from(step(symbols)?);
        let (first, last) = (i128::from(symbols.values()[0]), symbols.count() as i128 - 1);
        let weights = || terms.iter().map(|&(_, weight)| i128::from(weight));
        let least: i128 = weights().map(|weight| weight * if weight < 0 { first + last * step } else { first }).sum();
        let width: i128 = weights().map(|weight| weight.abs() * last).sum();
        let above = (i128::from(total[1]) - least).div_euclid(step).min(width);
        let below = (least + width * step - i128::from(total[0])).div_euclid(step).min(width);
        if width > MOST_TOTAL {
            return None;
        }
        let room = [above.try_into().ok()?, below.try_into().ok()?];
        let mut parts = Vec::new();
        let mut left = terms.to_vec();
        left.sort_unstable_by_key(|&(square, weight)| (weight, square));
        for run in left.chunk_by(|one, other| one.1 == other.1) {
            let (weight, negative) = (run[0].1.unsigned_abs().try_into().ok()?, run[0].1 < 0);
            let squares = run.iter().map(|&(square, _)| square).collect();
            parts.extend(graph.differing_parts(squares).into_iter().map(|squares| Part { squares, weight, negative }));
        }
        Some(Self { parts, room })
    }

    pub(super) fn cost(&self) -> usize {
        self.parts.iter().map(|part| 50 + 45 * part.squares.len()).sum()
    }
}

/// The distance between each value and the next, if it is always the same.
fn step(symbols: &Symbols) -> Option<i64> {
    let mut steps = symbols.values().windows(2).map(|pair| pair[1] - pair[0]);
    let first = steps.next()?;
    steps.all(|step| step == first).then_some(first)
}
