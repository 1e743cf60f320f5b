//! Adds and subtracts units and sums, to see which variables are left over.

use std::ops::Range;

use crate::constraint::Constraint;
use crate::graph::{ConstraintId, ConstraintNode, Derivation, Derived, Graph, Sources};
use crate::layout::SquareMask;
use crate::variables::Variable;

/// A pass gives up after touching this many variables, so that deriving takes milliseconds on any board.
const MOST_STEPS: usize = 3_000_000;

/// Variables, each of weight 1 or -1, whose values have a known total.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Equation {
    pub terms: Vec<(Variable, i64)>,
    pub total: i64,
    pub added: Sources,
    pub subtracted: Sources,
}

impl Equation {
    pub fn posted(id: ConstraintId, mut terms: Vec<(Variable, i64)>, total: i64) -> Self {
        terms.sort_unstable();
        Self { terms, total, added: Sources::from_slice(&[id]), subtracted: Sources::new() }
    }

    /// Its variables of this weight.
    pub fn side(&self, weight: i64) -> Vec<Variable> {
        let mut side = Vec::with_capacity(self.terms.len());
        self.terms.iter().filter(|term| term.1 == weight).for_each(|term| side.push(term.0));
        side
    }

    /// Its variables must all be squares of a small board.
    pub fn mask(&self) -> SquareMask {
        self.terms.iter().map(|term| term.0.as_square()).collect()
    }

    /// Negates it if its first weight is -1, so that it has one form.
    pub fn lead_with_plus(&mut self) {
        if self.terms.first().is_some_and(|term| term.1 < 0) {
            self.terms.iter_mut().for_each(|term| term.1 = -term.1);
            self.total = -self.total;
            std::mem::swap(&mut self.added, &mut self.subtracted);
        }
    }

    pub fn into_derived(self, derivation: Derivation, constraint: Constraint) -> Derived {
        Derived { constraint, derivation, added: self.added, subtracted: self.subtracted }
    }
}

/// The units that hold every symbol.
pub fn full_units(graph: &Graph) -> Vec<Equation> {
    let full = graph.constraints().filter(|node| node.is_full_unit());
    let equation = |node: ConstraintNode<'_>| {
        let variables = node.constraint.variables();
        let total = graph.domains().shared(&variables).values().iter().sum();
        Equation::posted(node.id, variables.iter().map(|&variable| (variable, 1)).collect(), total)
    };
    full.map(equation).filter(|unit| unit.terms.windows(2).all(|pair| pair[0] != pair[1])).collect()
}

/// Every run of units that follow each other in the list and do not overlap, such as rows 2 to 4, shortest first.
pub fn runs(units: &[Equation], graph: &Graph) -> Vec<Range<usize>> {
    let mut latest = vec![0; graph.domains().variable_count()];
    let (mut start, mut longest) = (0, Vec::with_capacity(units.len()));
    for (end, unit) in (1usize..).zip(units) {
        for (variable, _) in &unit.terms {
            start = start.max(std::mem::replace(&mut latest[variable.index()], end));
        }
        longest.push((end - start).min(unit.terms.len()));
    }
    let mut runs = Vec::with_capacity(longest.iter().sum());
    for length in 1..=longest.iter().copied().max().unwrap_or(0) {
        let ends = (1..).zip(&longest).filter(|&(_, &longest)| length <= longest);
        runs.extend(ends.map(|(end, _)| end - length..end));
    }
    runs
}

/// Which of the pieces that reach into a region are taken from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taking {
    /// Those that lie wholly inside.
    Inside,
    /// Those that lie mostly inside.
    Most,
    /// All that overlap no other.
    All,
}

/// Takes pieces away from regions made of units.
pub struct Balance<'a> {
    units: &'a [Equation],
    pieces: &'a [Equation],
    pieces_on: Vec<Vec<usize>>,
    /// Each variable's weight. All are 0 between calls.
    weights: Vec<i64>,
    is_met: Vec<bool>,
    met: Vec<usize>,
    /// The pieces last taken, each with the sign that it was added with.
    taken: Vec<(usize, i64)>,
    left: Vec<(Variable, i64)>,
    steps: usize,
}

impl<'a> Balance<'a> {
    pub fn new(units: &'a [Equation], pieces: &'a [Equation], graph: &Graph) -> Self {
        let variables = graph.domains().variable_count();
        let mut pieces_on = vec![Vec::new(); variables];
        for (index, piece) in pieces.iter().enumerate() {
            piece.terms.iter().for_each(|(variable, _)| pieces_on[variable.index()].push(index));
        }
        let (weights, is_met) = (vec![0; variables], vec![false; pieces.len()]);
        Self { units, pieces, pieces_on, weights, is_met, met: vec![], taken: vec![], left: vec![], steps: 0 }
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.steps > MOST_STEPS
    }

    /// How many variables are left when pieces are taken from the region. None if no piece is taken, or a variable
    /// is left with a weight other than 1 or -1.
    pub fn weigh(&mut self, region: &[usize], taking: Taking) -> Option<usize> {
        let Self { units, pieces, weights, met, taken, left, .. } = self;
        met.clear();
        taken.clear();
        left.clear();
        for (variable, _) in region.iter().flat_map(|&unit| &units[unit].terms) {
            weights[variable.index()] += 1;
            let new = self.pieces_on[variable.index()]
                .iter()
                .filter(|&&piece| !std::mem::replace(&mut self.is_met[piece], true));
            met.extend(new);
            self.steps += 1 + self.pieces_on[variable.index()].len();
        }
        let are_units = std::ptr::eq(*units, *pieces);
        let own = |piece: usize| are_units && region.contains(&piece);
        let passes: &[Taking] =
            if taking == Taking::Inside || are_units { &[taking] } else { &[Taking::Inside, taking] };
        for &pass in passes {
            for &piece in met.iter().filter(|&&piece| !own(piece)) {
                let terms = &pieces[piece].terms;
                self.steps += terms.len();
                let (mut agreeing, mut opposing) = (0, 0);
                for &(variable, weight) in terms {
                    agreeing += usize::from(weights[variable.index()] * weight > 0);
                    opposing += usize::from(weights[variable.index()] * weight < 0);
                }
                let (cancelled, doubled) = (agreeing.max(opposing), agreeing.min(opposing));
                let wanted = match pass {
                    Taking::Inside => cancelled == terms.len(),
                    Taking::Most => 2 * cancelled > terms.len(),
                    Taking::All => cancelled > 0,
                };
                if wanted && doubled == 0 && std::mem::take(&mut self.is_met[piece]) {
                    let sign = if agreeing > 0 { -1 } else { 1 };
                    terms.iter().for_each(|&(variable, weight)| weights[variable.index()] += sign * weight);
                    taken.push((piece, sign));
                }
            }
        }
        met.iter().for_each(|&piece| self.is_met[piece] = false);
        let used = region.iter().map(|&unit| &units[unit]).chain(taken.iter().map(|&(piece, _)| &pieces[piece]));
        for &(variable, _) in used.flat_map(|equation| &equation.terms) {
            let weight = std::mem::take(&mut weights[variable.index()]);
            if weight != 0 {
                left.push((variable, weight));
            }
        }
        (!taken.is_empty() && left.iter().all(|term| term.1.abs() == 1)).then_some(left.len())
    }

    /// What the last call of [`Balance::weigh`] left of this region.
    pub fn equation(&self, region: &[usize]) -> Equation {
        let mut equation = Equation { terms: self.left.clone(), ..Equation::default() };
        equation.terms.sort_unstable();
        let added = region.iter().map(|&unit| (&self.units[unit], 1));
        for (part, sign) in added.chain(self.taken.iter().map(|&(piece, sign)| (&self.pieces[piece], sign))) {
            let (added, subtracted) =
                if sign > 0 { (&part.added, &part.subtracted) } else { (&part.subtracted, &part.added) };
            equation.total += sign * part.total;
            equation.added.extend_from_slice(added);
            equation.subtracted.extend_from_slice(subtracted);
        }
        equation
    }
}
