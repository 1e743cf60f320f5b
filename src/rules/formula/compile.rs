//! Chooses primitives for a formula: the strongest that are small enough.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::extract::Formula;
use super::node::{MAX_OPAQUE_OPERANDS, Node, Term};
use super::posting::Posting;
use super::split::Part;
use super::terms::Terms;
use crate::constraint::{Constraint, Relation};
use crate::rules::machine::{MAX_STEPS, Unfolded};
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// Splitting a truth is no tabulating, and gets so many steps for each of its nodes whatever is left of the limit.
const SPLITTING_STEPS: usize = 200;

/// A formula that is written as a machine, as a long walk is, unfolds in so many steps for each of its nodes.
const STEPS_OF_NODE: usize = 30;

/// An `or` is not tabulated whole if it has more wide cases than this. Its machine would follow each set of them.
const MAX_JOINED_CASES: usize = 2;
/// A primitive with more variables than this is left as it is, since it would be large as a machine.
const MAX_MERGED_VARIABLES: usize = 5;

/// The primitives for a formula, and the steps that finding them took. Past `limit`
/// steps, what is left is propagated lazily.
pub fn compile(formula: &Formula, is_joined: bool, limit: usize) -> (Posting, usize) {
    let (terms, truth) = formula.to_terms();
    let posting = Posting::new(&formula.domains);
    // A large formula is most likely several machines written out, and has paid for its size in unrolling.
    let limit = limit + (STEPS_OF_NODE * formula.nodes.len()).min(limit);
    let (known, helpers) = Default::default();
    let mut compiler = Compiler { terms, posting, steps: 0, limit, known, helpers };
    let conjuncts = compiler.terms.conjuncts(truth);
    let variables: Vec<usize> = (0..formula.domains.len()).collect();
    if let Some(constraints) = formula.as_sets(&mut compiler.steps, limit.min(MAX_STEPS)) {
        compiler.posting.constraints = constraints;
    } else if !(is_joined && conjuncts.len() > 1 && compiler.post_together(&conjuncts)) {
        let most = compiler.terms.work + SPLITTING_STEPS * formula.nodes.len();
        let parts =
            compiler.terms.split(&conjuncts, most).unwrap_or_else(|| vec![Part { variables, truths: conjuncts }]);
        parts.iter().for_each(|part| compiler.post_part(part));
    }
    (compiler.posting, compiler.steps)
}

/// A variable, and the symbols that it must hold for a constraint to apply.
pub(super) type Condition = Option<(Variable, SymbolSet)>;

pub(super) struct Compiler {
    /// Its variables are those of the posting.
    pub terms: Terms,
    pub posting: Posting,
    steps: usize,
    limit: usize,
    /// What came of each formula, since a rule of the whole board repeats a few.
    known: FxHashMap<Arc<Formula>, Option<Vec<Constraint>>>,
    /// The helper that equals a term or, if the flag is false, that only implies it.
    pub helpers: FxHashMap<(Term, bool), Term>,
}

impl Compiler {
    fn post_part(&mut self, Part { variables, truths }: &Part) {
        let is_plain = |&truth: &Term| {
            self.terms.as_primitive(truth).is_some()
                || self.terms.only_differ(truth)
                || self.is_excused_primitive(truth)
        };
        // Sums and units have strong propagators, and are large as machines.
        let are_better_apart = variables.len() > MAX_MERGED_VARIABLES && truths.iter().all(is_plain);
        if truths.len() == 1 || are_better_apart || !self.post_together(truths) {
            truths.iter().for_each(|&truth| self.post(truth, None));
        }
    }

    /// Posts some truths as one primitive, if that can be done.
    fn post_together(&mut self, truths: &[Term]) -> bool {
        let (whole, start) = (self.terms.all(truths), self.posting.constraints.len());
        if !self.post_small(whole, None, MAX_STEPS) {
            return false;
        }
        // Peers and derived sums are read from the plain forms.
        if matches!(self.posting.constraints[start], Constraint::Table { .. } | Constraint::Automaton { .. }) {
            for &truth in truths {
                if self.terms.only_differ(truth) || self.is_total(truth) {
                    self.post(truth, None);
                }
            }
        }
        true
    }

    /// Whether a truth is a sum that others can be derived from.
    fn is_total(&self, truth: Term) -> bool {
        let Some(Constraint::Sum { terms, total }) = self.terms.as_primitive(truth) else { return false };
        total.start() == total.end() && (terms.len() > 2 || terms.iter().all(|&(_, weight)| weight == 1))
    }

    /// Posts a truth that must hold under a condition.
    pub fn post(&mut self, truth: Term, condition: Condition) {
        if !self.post_small(truth, condition, MAX_STEPS) {
            self.flatten(truth, condition);
        }
    }

    /// Whether there are steps left for tables and helpers.
    pub fn has_steps(&self) -> bool {
        self.steps < self.limit
    }

    /// Posts a truth with no helper, if it is a primitive or can be tabulated in so many steps.
    pub fn post_small(&mut self, truth: Term, condition: Condition, most_steps: usize) -> bool {
        let primitive = self.terms.as_primitive(truth);
        // A sum of two is a pair, and stays a sum as well only if other sums can be derived from it.
        let is_pair = primitive.as_ref().is_some_and(|primitive| primitive.variables().len() == 2);
        if let Some(primitive) = primitive.filter(|_| !is_pair || (condition.is_none() && self.is_total(truth))) {
            self.add(primitive, condition);
            if !is_pair {
                return true;
            }
        }
        match self.terms.node(truth) {
            Node::Number(0) => self.add(Constraint::never(&[]), condition),
            Node::Number(_) => {}
            // Its states could not be merged.
            Node::Opaque(..) => return false,
            _ if condition.is_none() && self.is_excused_primitive(truth) => return false,
            _ if self.has_many_cases(truth) => return false,
            _ => {
                let before = self.terms.work;
                let ordered = if self.keeps_order(truth) { self.posting.domains.answer_count() } else { 0 };
                let (formula, variables) = self.terms.extract(truth, ordered);
                self.steps += (self.terms.work - before) / 4;
                let Some(constraints) = self.tabulated(formula, most_steps) else { return false };
                for constraint in constraints {
                    self.add(constraint.renamed(&|own| Variable::new(variables[own.index()])), condition);
                }
            }
        }
        true
    }

    /// Whether a truth says that a long primitive holds unless one variable has some symbols.
    fn is_excused_primitive(&self, truth: Term) -> bool {
        let Node::Chain { decisive: true, operands } = self.terms.node(truth) else { return false };
        let is_long =
            |demand| self.terms.as_primitive(demand).is_some_and(|own| own.variables().len() > MAX_MERGED_VARIABLES);
        let is_excused = |excuse, demand| matches!(self.terms.node(excuse), Node::Holds(..)) && is_long(demand);
        matches!(operands[..], [one, other] if is_excused(one, other) || is_excused(other, one))
    }

    /// Whether a truth is an `or` of many wide cases, or an `and` of one.
    fn has_many_cases(&self, truth: Term) -> bool {
        let is_wide = |run: &&[Term]| {
            let facts = self.terms.facts(run[0]);
            let is_deep = facts.last - facts.first >= 3 && facts.depth > 3;
            is_deep && matches!(self.terms.node(run[0]), Node::Chain { decisive: false, .. })
        };
        match self.terms.node(truth) {
            Node::Chain { decisive: true, operands } => {
                self.terms.told_apart(operands).into_iter().filter(is_wide).count() > MAX_JOINED_CASES
            }
            Node::Chain { decisive: false, operands } => operands.iter().any(|&operand| self.has_many_cases(operand)),
            _ => false,
        }
    }

    /// Whether a truth has all the squares, or a long run of them. Their order is then the one chosen for the whole formula.
    fn keeps_order(&mut self, truth: Term) -> bool {
        const LONG_RUN: usize = 20;
        let (count, facts) = (self.posting.domains.answer_count(), self.terms.facts(truth));
        let run = (facts.last - facts.first) as usize + 1;
        (facts.last as usize) < count && run >= count.min(LONG_RUN) && self.terms.variables(truth).len() == run
    }

    fn tabulated(&mut self, formula: Arc<Formula>, most_steps: usize) -> Option<Vec<Constraint>> {
        if let Some(known) = self.known.get(&formula) {
            return known.clone();
        }
        if formula
            .nodes
            .iter()
            .any(|node| matches!(node, Node::Opaque(_, operands) if operands.len() > MAX_OPAQUE_OPERANDS))
            && formula.domains.len() > MAX_OPAQUE_OPERANDS
        {
            return None;
        }
        let limit = self.limit.min(self.steps + most_steps.max(STEPS_OF_NODE * formula.nodes.len()));
        let constraints = formula.as_sets(&mut self.steps, limit).or_else(|| {
            let variables: Vec<Variable> = (0..formula.domains.len()).map(Variable::new).collect();
            if let [one, other] = variables[..] {
                return Some(vec![Constraint::Pair { variables: [one, other], relation: self.relation(&formula)? }]);
            }
            let layers = self.has_steps().then(|| formula.unfold(&mut self.steps, limit))??;
            Some(vec![Unfolded::of(layers).on(variables)])
        });
        self.known.insert(formula, constraints.clone());
        constraints
    }

    fn relation(&mut self, formula: &Formula) -> Option<Arc<Relation>> {
        let [one, other] = [&formula.domains[0], &formula.domains[1]];
        // A small relation costs no more than the unrolling that led to it, so it needs no steps.
        let cost = formula.nodes.len() * one.count() * other.count() / 4;
        (cost < 1000 || self.steps + cost <= self.limit).then(|| self.steps += cost)?;
        let scratch = &mut Vec::new();
        let mut supports = |first| {
            let holds = |&second: &_| formula.bounds(&[first, second].map(SymbolSet::only), scratch).most != 0;
            other.iter().filter(holds).collect()
        };
        Some(Arc::new(Relation::of_supports([one, other], one.iter().map(&mut supports).collect())))
    }

    /// The last resort.
    pub fn post_lazily(&mut self, truth: Term, condition: Condition) {
        let (formula, variables) = self.terms.extract(truth, 0);
        let (variables, extra_cost) = (variables.into_iter().map(Variable::new).collect(), 10 * formula.nodes.len());
        self.add(Constraint::Own { variables, propagator: formula, extra_cost }, condition);
    }

    pub fn add(&mut self, constraint: Constraint, condition: Condition) {
        self.posting.constraints.push(match condition {
            Some((variable, symbols)) => {
                Constraint::Conditional { variable, symbols, constraint: Arc::new(constraint) }
            }
            None => constraint,
        });
    }
}
