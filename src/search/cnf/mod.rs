//! A graph as Boolean clauses, for clause learning here and for SAT solvers elsewhere.

mod encoder;
mod formula;
mod segments;

use std::fmt::Write;

pub use formula::{Formula, Literal};

use crate::budget::Budget;
use crate::constraint::Constraint;
use crate::error::Error;
use crate::graph::Graph;
use crate::symbols::SymbolSet;
use crate::words;
use encoder::Encoder;

/// A longer derived sum slows the learner more than it prunes.
const MAX_DERIVED_TERMS: usize = 4;

impl Formula {
    /// A formula with Boolean variables for undecided candidates only, and with derived constraints.
    pub fn for_learning(graph: &Graph, candidates: &[SymbolSet], budget: &Budget) -> Result<Self, Error> {
        let mut encoder = Encoder::new(graph, candidates, false);
        encoder.add_posted(budget)?;
        for derived in graph.derived() {
            match &derived.constraint {
                Constraint::SameMultiset(sides) => encoder.add_same_symbols(sides),
                Constraint::Sum { terms, .. } if terms.len() > MAX_DERIVED_TERMS => {}
                constraint => encoder.add(constraint).unwrap_or_default(),
            }
        }
        Ok(encoder.formula)
    }
}

/// A puzzle in DIMACS CNF. The variable for the `k`th symbol in the `s`th square, both from 0, is `s × N + k + 1`.
pub fn dimacs(graph: &Graph, start: &[SymbolSet], budget: &Budget) -> Result<String, Error> {
    let mut candidates = graph.domains().start(&[]);
    candidates.iter_mut().zip(start).for_each(|(set, &start)| *set &= start);
    let mut encoder = Encoder::new(graph, &candidates, true);
    encoder.add_posted(budget)?;
    let formula = encoder.formula;
    let (squares, symbols) = (graph.domains().square_count(), graph.domains().of_squares().count());
    let mut text = format!(
        "c {squares} squares in reading order, and {symbols} symbols in order of value, both counted from 0.\n\
         c Variable {symbols} * square + symbol + 1 says that the square holds the symbol."
    );
    if graph.domains().variable_count() == squares {
        text += " Those decide any others.\n";
    } else {
        // Model counters count the different values of the variables on a `show` line.
        let shown = formula.meanings.iter().take_while(|meaning| !graph.is_helper(meaning.0)).count();
        text += &format!("\nc Count models by the answer alone.\nc p show {} 0\n", words::join(1..=shown, " "));
    }
    text += &format!("p cnf {} {}\n", formula.variables - 1, formula.clauses().count());
    for clause in formula.clauses() {
        for literal in clause {
            // Writing to a string cannot fail.
            let _ = write!(text, "{}{} ", if literal.is_negated() { "-" } else { "" }, literal.variable());
        }
        text.push_str("0\n");
    }
    Ok(text)
}
