//! A weighted sum, restated on symbol indexes with numbers that fit 16 bits.

use crate::graph::Graph;
use crate::symbols::Symbols;
use crate::variables::Variable;

/// No total of indexes, and no bound on one, passes this.
const MAX_TOTAL: i128 = (1 << 15) - 1;

/// Variables of one weight that all differ.
#[derive(Clone, Debug)]
pub struct Part {
    pub variables: Vec<Variable>,
    /// The size of their domain.
    pub symbol_count: u32,
    pub weight: u16,
    /// Whether it is subtracted.
    pub negative: bool,
}

/// A sum in which each variable counts by how far it stands from an end of its domain.
#[derive(Clone, Debug)]
pub struct Linear {
    pub parts: Vec<Part>,
    /// How many variables they have.
    pub size: usize,
    /// The slack: the variables' greatest total distance from the ends that make the sum least, and from those that
    /// make it greatest.
    pub room: [u16; 2],
}

impl Linear {
    /// None if some domain's values are not evenly spaced, or the numbers are too large, or the total is out of reach.
    pub(super) fn new(terms: &[(Variable, i64)], total: [i64; 2], graph: &Graph) -> Option<Self> {
        let steps: Vec<i64> = terms.iter().map(|term| step(graph.domain(term.0))).collect::<Option<_>>()?;
        // Totals are counted in the largest unit that every step is a multiple of.
        let unit = (1..=*steps.iter().min()?).rfind(|unit| steps.iter().all(|step| step % unit == 0))?;
        let (mut least, mut width, mut left) = (0, 0, Vec::with_capacity(terms.len()));
        for (&(variable, weight), step) in terms.iter().zip(steps) {
            let (values, weight) = (graph.domain(variable).values(), i128::from(weight));
            let (last, scaled) = (values.len() - 1, weight * i128::from(step / unit));
            least += weight * i128::from(values[if weight < 0 { last } else { 0 }]);
            width += scaled.abs() * last as i128;
            left.push((scaled, variable));
        }
        let unit = i128::from(unit);
        let above = (i128::from(total[1]) - least).div_euclid(unit).min(width);
        let below = (least + width * unit - i128::from(total[0])).div_euclid(unit).min(width);
        if width > MAX_TOTAL {
            return None;
        }
        let room = [above.try_into().ok()?, below.try_into().ok()?];
        let mut parts = Vec::new();
        left.sort_unstable();
        for run in left.chunk_by(|one, other| one.0 == other.0) {
            let (weight, negative) = (run[0].0.unsigned_abs().try_into().ok()?, run[0].0 < 0);
            for variables in graph.differing_parts(run.iter().map(|&(_, variable)| variable).collect()) {
                let symbol_count = graph.domains().shared(&variables).count() as u32;
                parts.push(Part { variables, symbol_count, weight, negative });
            }
        }
        Some(Self { parts, size: terms.len(), room })
    }

    pub(super) fn cost(&self) -> usize {
        self.parts.iter().map(|part| 55 + 38 * part.variables.len()).sum()
    }
}

/// The distance between each value and the next, if it is always the same.
fn step(symbols: &Symbols) -> Option<i64> {
    let mut steps = symbols.values().windows(2).map(|pair| pair[1] - pair[0]);
    let first = steps.next().unwrap_or(1);
    steps.all(|step| step == first).then_some(first)
}
