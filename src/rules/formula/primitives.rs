//! A rule's primitives as one truth, so that it can stand under `not` and `or`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::node::{Bounds, MAX_OPAQUE_OPERANDS, Node, Opaque, Operator, Term};
use super::posting::Posting;
use super::terms::Terms;
use crate::constraint::{Adjacency, Automaton, Constraint};
use crate::symbols::SymbolSet;
use crate::variables::{Domains, Variable};

/// A longer automaton would make too deep a term.
const MAX_AUTOMATON_LENGTH: usize = 100;
/// An automaton with more moves takes too long to find again from its term.
const MAX_AUTOMATON_MOVES: usize = 1500;

impl Terms {
    /// Whether a posting holds, where `squares` has the value of each of its squares.
    pub fn of_posting(&mut self, posting: Posting, squares: &[Term]) -> Term {
        let is_large = |constraint: &Constraint| matches!(constraint, Constraint::Automaton { variables, .. } if variables.len() > MAX_OPAQUE_OPERANDS);
        // Its machines would only have to be found again.
        let plain = (!posting.constraints.iter().any(is_large)).then(|| self.written_out(&posting, squares)).flatten();
        plain.unwrap_or_else(|| self.add(Node::Opaque(Opaque::Primitives(Arc::new(posting)), squares.into())))
    }

    /// The same with no opaque part, if that can be had.
    pub(super) fn written_out(&mut self, posting: &Posting, squares: &[Term]) -> Option<Term> {
        let is_whole = |(variable, &square): (Variable, &Term)| {
            matches!(self.node(square), Node::Variable(_)) || posting.domains.of(variable).count() == 1
        };
        let are_squares = posting.domains.variables().zip(squares).all(is_whole);
        (posting.helper_count() == 0 && are_squares).then_some(())?;
        let plain = |constraint| self.of_constraint(constraint, &posting.domains, squares);
        let truths: Vec<Term> = posting.constraints.iter().map(plain).collect::<Option<_>>()?;
        Some(self.all(&truths))
    }

    /// Whether the nodes whose truths hold form one group, or there are none.
    pub fn connected(&mut self, neighbours: Arc<Adjacency>, truths: &[Term]) -> Term {
        self.add(Node::Opaque(Opaque::Connected(neighbours), truths.into()))
    }

    /// Whether a square holds one of the symbols. On a board with one symbol, its value is a number.
    fn holds(&mut self, square: Term, symbols: SymbolSet) -> Term {
        match self.node(square).variable() {
            Some(variable) => self.add(Node::Holds(variable, symbols)),
            None => self.number(!symbols.is_empty()),
        }
    }

    fn differ(&mut self, squares: &[Term]) -> Term {
        let count = self.apply(Operator::Distinct, squares);
        self.within(count, Bounds::only(squares.len() as i128))
    }

    fn of_constraint(&mut self, constraint: &Constraint, domains: &Domains, squares: &[Term]) -> Option<Term> {
        let square = |variable: &Variable| squares[variable.index()];
        let own: Vec<Term> = constraint.variables().iter().map(square).collect();
        let ones = |terms: &[Term]| Vec::from_iter(terms.iter().map(|&term| (term, 1)));
        Some(match constraint {
            Constraint::Allowed { symbols, .. } => self.holds(own[0], *symbols),
            Constraint::Distinct(_) => self.differ(&own),
            Constraint::Pair { variables, relation } => {
                let cases = domains
                    .of(variables[0])
                    .iter()
                    .map(|symbol| [SymbolSet::only(symbol), relation.supports(0, symbol)]);
                self.of_rows(&own, cases)
            }
            Constraint::Sum { terms, total } => {
                let mut products = Vec::new();
                for (variable, weight) in terms {
                    let factors = [self.number(*weight), square(variable)];
                    products.push((self.apply(Operator::Multiply, &factors), 1));
                }
                self.sum_within(&products, Bounds::new((*total.start()).into(), (*total.end()).into()))
            }
            Constraint::DistinctSum { total, .. } => {
                let both = [self.differ(&own), self.sum_within(&ones(&own), Bounds::only((*total).into()))];
                self.all(&both)
            }
            Constraint::Combinations { sets, .. } => {
                let both = [self.differ(&own), self.of_rows(&own, sets.iter().map(|&set| vec![set; own.len()]))];
                self.all(&both)
            }
            Constraint::Count { symbols, count, .. } => {
                let holders: Vec<Term> = own.iter().map(|&square| self.holds(square, *symbols)).collect();
                self.sum_within(&ones(&holders), Bounds::new(*count.start() as i128, *count.end() as i128))
            }
            &Constraint::Precedes { is_strict, .. } => {
                self.add(Node::Opaque(Opaque::Precedes { is_strict }, own.into()))
            }
            Constraint::Table { rows, .. } if !own.is_empty() => {
                let rows = rows.chunks_exact(own.len()).map(|row| row.iter().copied().map(SymbolSet::only));
                self.of_rows(&own, rows)
            }
            Constraint::Automaton { automaton, .. }
                if own.len() <= MAX_AUTOMATON_LENGTH
                    && automaton.transitions.iter().map(Vec::len).sum::<usize>() <= MAX_AUTOMATON_MOVES =>
            {
                self.accepts(automaton, 0, &own, &mut FxHashMap::default())
            }
            _ => return None,
        })
    }

    /// Whether, for some row, each square holds one of the symbols at its place in that row.
    fn of_rows(&mut self, squares: &[Term], rows: impl Iterator<Item = impl IntoIterator<Item = SymbolSet>>) -> Term {
        let mut cases = Vec::new();
        for row in rows {
            let truths: Vec<Term> = squares.iter().zip(row).map(|(&square, set)| self.holds(square, set)).collect();
            cases.push(self.all(&truths));
        }
        self.any(&cases)
    }

    fn accepts(
        &mut self,
        automaton: &Automaton,
        state: u32,
        squares: &[Term],
        known: &mut FxHashMap<(u32, usize), Term>,
    ) -> Term {
        let Some((&first, rest)) = squares.split_first() else {
            return self.number(automaton.accepting[state as usize]);
        };
        if let Some(&truth) = known.get(&(state, squares.len())) {
            return truth;
        }
        let mut cases = Vec::new();
        for &(symbols, next) in &automaton.transitions[state as usize] {
            let both = [self.holds(first, symbols), self.accepts(automaton, next, rest, known)];
            cases.push(self.all(&both));
        }
        let truth = self.any(&cases);
        known.insert((state, squares.len()), truth);
        truth
    }
}
