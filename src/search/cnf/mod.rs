//! A graph as Boolean clauses, for clause learning here and for SAT solvers elsewhere.

mod encoder;
mod segments;

use std::fmt::Write;
use std::ops::Not;

use crate::budget::{Budget, Stopped};
use crate::constraint::Constraint;
use crate::error::Error;
use crate::graph::{ConstraintId, Graph};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};
use encoder::Encoder;

/// The most literals in a DIMACS file, and the most steps spent in listing the fillings of one rule for it.
const MAX_DIMACS_LITERALS: usize = 12_000_000;
const MAX_DIMACS_STEPS: usize = 1_000_000;
/// The same for clause learning, which can do without.
const MOST_LEARNING_LITERALS: usize = 4_000_000;
const MOST_LEARNING_STEPS: usize = 20_000;
/// A longer derived sum costs a learner more than it tells.
const MOST_DERIVED_TERMS: usize = 4;

/// A variable or its negation: twice the variable's index, plus 1 if negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(pub u32);

impl Literal {
    /// Variable 0 is always true, and is in no clause.
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why there is no formula.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    /// It grew too large at this constraint, or before any.
    TooLarge(Option<ConstraintId>),
    Stopped(Stopped),
}

/// Clauses whose models match the solutions one to one.
pub struct Formula {
    /// How many variables there are. The first few, after variable 0, are the `meanings`.
    pub variables: usize,
    pub meanings: Vec<(Square, Symbol)>,
    /// The clauses, each ended by [`Literal::FALSE`].
    literals: Vec<Literal>,
}

impl Formula {
    /// A formula with variables for the candidates of undecided squares only, and with derived constraints.
    pub fn for_learning(graph: &Graph, candidates: &[SymbolSet], budget: &Budget) -> Result<Self, Refusal> {
        let mut encoder = Encoder::new(graph, candidates, false, [MOST_LEARNING_LITERALS, MOST_LEARNING_STEPS], budget);
        encoder.add_posted()?;
        for derived in graph.derived() {
            match &derived.constraint {
                Constraint::SameMultiset(sides) => encoder.add_mirror(sides),
                Constraint::Sum { terms, .. } if terms.len() > MOST_DERIVED_TERMS => {}
                constraint => encoder.add(constraint).unwrap_or_default(),
            }
        }
        Ok(encoder.formula)
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Literal]> + Clone {
        self.literals.split_inclusive(|&literal| literal == Literal::FALSE).map(|clause| &clause[..clause.len() - 1])
    }

    pub fn size(&self) -> usize {
        self.literals.len()
    }
}

/// A puzzle in DIMACS CNF. The variable for the `k`th symbol in the `s`th square, both from 0, is `s × N + k + 1`.
pub fn dimacs(graph: &Graph, start: &[SymbolSet], budget: &Budget) -> Result<String, Error> {
    let mut encoder = Encoder::new(graph, start, true, [MAX_DIMACS_LITERALS, MAX_DIMACS_STEPS], budget);
    encoder.add_posted().map_err(|refusal| match refusal {
        Refusal::TooLarge(Some(id)) => Error::new(format!(
            "with {}, the puzzle is too large to write as clauses",
            graph.constraint(id).origin.name
        )),
        Refusal::TooLarge(None) => Error::new("the board is too large to write as clauses"),
        Refusal::Stopped(stopped) => Error::new(stopped.to_string()),
    })?;
    let (formula, layout) = (encoder.formula, graph.layout());
    let (squares, symbols) = (layout.square_count(), layout.symbols().count());
    let mut text = format!(
        "c {squares} squares in reading order, and {symbols} symbols in order of value, both counted from 0.\n\
         c Variable {symbols} * square + symbol + 1 says that the square holds the symbol. Those decide any others.\n\
         p cnf {} {}\n",
        formula.variables - 1,
        formula.clauses().count()
    );
    for clause in formula.clauses() {
        for literal in clause {
            // Writing to a string cannot fail.
            let _ = write!(text, "{}{} ", if literal.is_negated() { "-" } else { "" }, literal.variable());
        }
        text.push_str("0\n");
    }
    Ok(text)
}
