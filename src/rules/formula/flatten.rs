//! Breaks up a truth that is too large for one primitive, with helper variables for its parts.

use std::sync::Arc;

use itertools::Itertools;

use super::compile::{Compiler, Condition};
use super::node::{Bounds, Node, Opaque, Operator, Term};
use crate::constraint::{Connectivity, Constraint, Layers, Limits};
use crate::rules::machine::Unfolded;
use crate::symbols::{MAX_SYMBOLS, SymbolSet, Symbols};
use crate::variables::Variable;

/// The most helpers of one clue. Past it, its parts are propagated lazily.
const MAX_HELPERS: usize = 2000;
/// The most terms that are made to differ two by two.
const MAX_DIFFERING: usize = 100;
/// The most steps spent on tabulating a part of a part. There can be many, and most that fail would fail anyway.
const PART_STEPS: usize = 20_000;
/// The same for a case of an `or` that must hold, which is often a whole rule.
const CASE_STEPS: usize = 200_000;

impl Compiler {
    pub(super) fn flatten(&mut self, truth: Term, condition: Condition) {
        match self.terms.node(truth).clone() {
            Node::Opaque(Opaque::Primitives(posting), operands)
                if let Some(variables) = self.plain_variables(&operands) =>
            {
                let constraints: Vec<_> =
                    posting.placed(variables.into_iter(), |domain| self.add_helper(domain).0).collect();
                constraints.into_iter().for_each(|constraint| self.add(constraint, condition));
            }
            Node::Opaque(Opaque::Connected(neighbours), truths) if let Some(nodes) = self.literals(&truths) => {
                let (variables, symbols) = nodes.into_iter().unzip();
                let connectivity = Arc::new(Connectivity { symbols, neighbours });
                self.add(Constraint::Connected { variables, connectivity }, condition);
            }
            Node::Opaque(Opaque::Precedes { is_strict }, operands)
                if let Some(variables) = self.named_variables(&operands) =>
            {
                let constraint = self.precedence(variables, is_strict);
                self.add(constraint, condition);
            }
            _ if !self.can_add_helpers() => self.post_lazily(truth, condition),
            Node::Chain { decisive: false, operands } => {
                operands.iter().for_each(|&operand| self.post_piece(operand, condition));
            }
            Node::Chain { decisive: true, operands } => self.post_any(&operands, condition),
            Node::Not(inner) if let Node::Within(term, Bounds { least, most }) = *self.terms.node(inner) => {
                let term = self.shallow(term);
                let sides = [Bounds::new(i128::MIN, least - 1), Bounds::new(most + 1, i128::MAX)];
                let sides = sides.map(|side| self.terms.within(term, side));
                self.post_any(&sides, condition);
            }
            Node::Within(term, count)
                if let Node::Apply(Operator::Distinct, operands) = self.terms.node(term).clone()
                    && count == Bounds::only(operands.len() as i128)
                    && operands.len() <= MAX_DIFFERING =>
            {
                let names: Vec<Term> = operands.iter().map(|&operand| self.name(operand)).collect();
                for (&one, &other) in names.iter().tuple_combinations() {
                    let equality = self.terms.equal(one, other);
                    let difference = self.terms.not(equality);
                    self.post_whole(difference, condition);
                }
            }
            Node::Within(term, bounds) => {
                let term = self.shallow(term);
                let truth = self.terms.within(term, bounds);
                self.post_whole(truth, condition);
            }
            _ => self.post_lazily(truth, condition),
        }
    }

    fn can_add_helpers(&self) -> bool {
        self.has_steps() && self.posting.helper_count() < MAX_HELPERS
    }

    fn plain_variables(&self, terms: &[Term]) -> Option<Vec<Variable>> {
        let plain = |&term: &Term| match *self.terms.node(term) {
            Node::Variable(variable) => Some(Variable::new(variable)),
            _ => None,
        };
        terms.iter().map(plain).collect()
    }

    /// A variable that equals each term, which may be a new helper.
    fn named_variables(&mut self, terms: &[Term]) -> Option<Vec<Variable>> {
        let variable = |&term: &Term| match self.terms.value(term) {
            Some(number) if self.can_add_helpers() => {
                Some(self.add_helper(&Symbols::of_values([number.try_into().ok()?]).ok()?).0)
            }
            _ => {
                let name = self.name(term);
                self.plain_variables(&[name])?.pop()
            }
        };
        terms.iter().map(variable).collect()
    }

    /// Compares two lists, whose items come by turns. Items of different domains need a machine.
    fn precedence(&self, variables: Vec<Variable>, is_strict: bool) -> Constraint {
        let domains = &self.posting.domains;
        if domains.are_alike(&variables) {
            return Constraint::Precedes { pairs: variables.as_chunks().0.to_vec(), is_strict };
        }
        // A state says whether the first list is known to be less, or else has the item that waits for its partner.
        let step = |place: usize, &state: &Result<(), Option<i64>>, symbol| {
            let value = domains.of(variables[place]).value(symbol);
            match state {
                Err(None) => Some(Err(Some(value))),
                Err(Some(first)) if first >= value => (first == value).then_some(Err(None)),
                _ => Some(Ok(())),
            }
        };
        let sets = variables.iter().map(|&variable| domains.of(variable).all()).collect_vec();
        let limits = &mut Limits { tries: usize::MAX, edges: usize::MAX };
        let layers = Layers::unfold(&sets, Err(None), step, |state| state.is_ok() || !is_strict, limits);
        layers.map_or(Unfolded::Nothing, Unfolded::of).on(variables)
    }

    fn add_helper(&mut self, domain: &Symbols) -> (Variable, Term) {
        (self.posting.domains.add_helper(domain.clone()), self.terms.add_variable(domain))
    }

    fn post_piece(&mut self, truth: Term, condition: Condition) {
        if !self.post_small(truth, condition, PART_STEPS) {
            self.flatten(truth, condition);
        }
    }

    /// Posts a truth that is not to be broken up further.
    fn post_whole(&mut self, truth: Term, condition: Condition) {
        if !self.post_small(truth, condition, 5 * PART_STEPS) {
            self.post_lazily(truth, condition);
        }
    }

    fn literal(&self, truth: Term) -> Option<(Variable, SymbolSet)> {
        let Node::Holds(variable, symbols) = *self.terms.node(truth) else { return None };
        Some((Variable::new(variable), symbols))
    }

    /// Each truth as symbols of a variable, which may be a new helper. One that is known borrows another's variable.
    fn literals(&mut self, truths: &[Term]) -> Option<Vec<(Variable, SymbolSet)>> {
        let mut literals = Vec::with_capacity(truths.len());
        for &truth in truths {
            let name = if self.is_leaf(truth) { truth } else { self.name(truth) };
            let truth = self.terms.truth(name);
            literals.push(if truth <= Term::TRUE { Err(truth) } else { Ok(self.literal(truth)?) });
        }
        let (any, _) = *literals.iter().flatten().next()?;
        let known =
            |truth| (any, if truth == Term::TRUE { self.posting.domains.of(any).all() } else { SymbolSet::EMPTY });
        Some(literals.into_iter().map(|literal| literal.unwrap_or_else(known)).collect())
    }

    /// A helper chooses one of the cases, and each holds if it is chosen.
    fn post_any(&mut self, cases: &[Term], condition: Condition) {
        if let [one, other] = *cases
            && let Some((excuse, demand)) =
                [(one, other), (other, one)].into_iter().find(|pair| self.literal(pair.0).is_some())
        {
            let (premise, start) = (self.terms.not(excuse), self.posting.constraints.len());
            let premise = self.literal(premise);
            self.post_piece(demand, premise);
            // What defines a helper holds anyway, and the rest only under the outer condition too.
            for constraint in self.posting.constraints.split_off(start) {
                let is_demanded = matches!(constraint, Constraint::Conditional { variable, symbols, .. } if Some((variable, symbols)) == premise);
                self.add(constraint, condition.filter(|_| is_demanded));
            }
            return;
        }
        let is_chosen = self.chooser(cases, condition.is_some());
        self.post_whole(is_chosen, condition);
    }

    /// A truth of one variable that implies one of the cases. Nothing makes it hold when it could. It is known to hold
    /// unless it `may_choose_none`.
    fn chooser(&mut self, cases: &[Term], may_choose_none: bool) -> Term {
        let any = self.terms.any(cases);
        if let Some(&known) = self.helpers.get(&(any, false)) {
            return known;
        }
        let mut chunks = self.terms.told_apart(cases);
        if !(2..MAX_SYMBOLS).contains(&chunks.len()) {
            chunks = cases.chunks(cases.len().div_ceil(MAX_SYMBOLS - 1).max(1)).collect();
        }
        let Ok(domain) = Symbols::of_values(i64::from(!may_choose_none)..=chunks.len() as i64) else { return any };
        let (variable, helper) = self.add_helper(&domain);
        let is_chosen = self.terms.truth(helper);
        self.helpers.insert((any, false), is_chosen);
        for (symbol, chunk) in domain.iter().skip(may_choose_none.into()).zip(chunks) {
            let case = self.terms.any(chunk);
            self.post_case(
                case,
                Some((variable, SymbolSet::only(symbol))),
                if may_choose_none { PART_STEPS } else { CASE_STEPS },
            );
        }
        is_chosen
    }

    /// Posts apart those parts of a case that share few variables.
    fn post_case(&mut self, case: Term, condition: Condition, most_steps: usize) {
        let parts = match self.terms.node(case).clone() {
            Node::Chain { decisive: false, operands } => self.terms.split(&operands, self.terms.work + PART_STEPS),
            _ => None,
        };
        let truths = parts.map_or(vec![case], |parts| parts.iter().map(|part| self.terms.all(&part.truths)).collect());
        for truth in truths {
            if !self.post_small(truth, condition, most_steps) {
                self.flatten(truth, condition);
            }
        }
    }

    fn is_leaf(&self, term: Term) -> bool {
        self.terms.node(term).operands().next().is_none()
    }

    /// A term with a helper in the place of each operand that can have one.
    fn shallow(&mut self, term: Term) -> Term {
        let node = self.terms.node(term).clone();
        // The sum primitive takes variables alone, where a machine can look their values up.
        let keeps_leaves = !matches!(node, Node::Linear(..));
        let mut names = Vec::new();
        for operand in node.operands() {
            names.push((operand, if keeps_leaves && self.is_leaf(operand) { operand } else { self.name(operand) }));
        }
        names.sort_unstable();
        self.terms.rebuilt(&node, |_, operand| names[names.partition_point(|&(own, _)| own < operand)].1)
    }

    /// A helper that equals a term. If that has too many values, the term itself, made shallow.
    fn name(&mut self, term: Term) -> Term {
        if matches!(self.terms.node(term), Node::Number(_) | Node::Variable(_)) || !self.can_add_helpers() {
            return term;
        }
        if let Some(&known) = self.helpers.get(&(term, true)) {
            return known;
        }
        let Bounds { least, most } = self.terms.bounds(term);
        let is_narrow =
            most.saturating_sub(least) < MAX_SYMBOLS as i128 && Bounds::WORD.covers(Bounds::new(least, most));
        let values =
            if is_narrow { Some((least as i64..=most as i64).collect()) } else { self.terms.reach(term, PART_STEPS) };
        let domain = values.and_then(|values: Vec<i64>| Symbols::of_values(values).ok());
        let name = match domain {
            Some(domain) => {
                let helper = self.add_helper(&domain).1;
                self.define(helper, term);
                helper
            }
            None => self.shallow(term),
        };
        self.helpers.insert((term, true), name);
        name
    }

    fn define(&mut self, helper: Term, term: Term) {
        let equality = self.terms.equal(helper, term);
        if self.post_small(equality, None, PART_STEPS) {
            return;
        }
        if matches!(self.terms.node(term), Node::Within(..) | Node::Not(_) | Node::Opaque(..)) {
            let [is_on, negation] = [self.terms.truth(helper), self.terms.not(term)];
            let is_off = self.terms.not(is_on);
            self.flatten(term, self.literal(is_on));
            return self.flatten(negation, self.literal(is_off));
        }
        let shallow = self.shallow(term);
        let equality = self.terms.equal(helper, shallow);
        self.post_whole(equality, None);
    }
}
