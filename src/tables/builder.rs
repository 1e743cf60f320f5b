//! Chooses the kernels for each primitive.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;

use super::cardinality::{self, Cardinality, Class};
use super::cover::Cover;
use super::diagram::Diagram;
use super::group::{Group, GroupContents};
use super::kernel::{Case, Cases, Kernel};
use super::linear::Linear;
use super::trio::Trio;
use crate::constraint::{Constraint, Relation, merged_terms, sets_with_total};
use crate::graph::Graph;
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::{Domains, Variable};

/// Past this many sets times variables, a sum of distinct variables is cheaper to propagate by bounds.
const MAX_SET_ENTRIES: usize = 400;

/// Past this many steps for one diagram, a constraint keeps its own form.
const MAX_DIAGRAM_STEPS: usize = 100_000;

pub(super) struct Builder<'a> {
    graph: &'a Graph,
    domains: &'a Domains,
    pub allowed: Vec<SymbolSet>,
    pub kernels: Vec<Kernel>,
    /// For a list of variables, in order, the classes that are counted in it.
    counted: BTreeMap<Vec<Variable>, Vec<Class>>,
    steps_left: usize,
    /// For a variable, another domain and each symbol's supports in it, the variables that have that relation to it.
    related: BTreeMap<(Variable, usize, Vec<SymbolSet>), Vec<Variable>>,
    /// For a variable and some of its symbols, what must hold if it has one of them.
    conditional: BTreeMap<(Variable, SymbolSet), Vec<Arc<Constraint>>>,
}

impl<'a> Builder<'a> {
    pub fn new(graph: &'a Graph, allowed: Vec<SymbolSet>, steps_left: usize) -> Self {
        let (kernels, counted, related, conditional) = Default::default();
        Self { graph, domains: graph.domains(), allowed, kernels, counted, steps_left, related, conditional }
    }

    pub fn add(&mut self, constraint: &Constraint) {
        let variables = constraint.variables().into_owned();
        let all = self.domains.shared(&variables).all();
        let repeats =
            merged_terms(&variables.iter().map(|&variable| (variable, 1)).collect::<Vec<_>>()).len() < variables.len();
        if variables.iter().all(|&variable| variable == variables[0]) {
            return self.add_unary(constraint, variables.first().copied());
        }
        match constraint {
            _ if repeats && constraint.differing().is_some() => self.allowed.fill(SymbolSet::EMPTY),
            Constraint::Distinct(_) => self.add_group(variables, GroupContents::Any),
            Constraint::Pair { variables, relation } => self.add_pair(*variables, relation),
            Constraint::Sum { terms, total } => {
                self.add_sum(merged_terms(terms), [*total.start(), *total.end()], constraint)
            }
            Constraint::DistinctSum { total, .. } => {
                if !self.add_distinct_sum(&variables, *total) {
                    self.add_group(variables.clone(), GroupContents::Any);
                    self.add_sum(variables.iter().map(|&variable| (variable, 1)).collect(), [*total; 2], constraint);
                }
            }
            Constraint::Combinations { sets, .. } => self.add_group(variables, GroupContents::OneOf(sets.to_vec())),
            Constraint::Count { symbols, count, .. } if variables.len() <= cardinality::MAX_COUNTED_VARIABLES => {
                self.add_class(Class::within(*symbols & all, count, variables.len()), variables);
            }
            Constraint::Automaton { automaton, .. }
                if self.domains.are_alike(&variables)
                    && let Some(class) = Class::counted_by(automaton, variables.len(), all) =>
            {
                self.add_class(class, variables);
            }
            Constraint::Table { .. } | Constraint::Automaton { .. } => self.add_diagram(constraint),
            Constraint::Precedes { pairs, is_strict } => {
                let pairs = pairs.iter().copied().filter(|pair| pair[0] != pair[1]).collect();
                self.kernels.push(Kernel::Precedes { pairs, is_strict: *is_strict });
            }
            Constraint::Conditional { variable, symbols, constraint } => {
                self.conditional.entry((*variable, *symbols)).or_default().push(Arc::clone(constraint));
            }
            _ => self.add_generic(constraint),
        }
    }

    /// A constraint on one variable, or on none, is applied to `allowed` at once, and needs no kernel.
    fn add_unary(&mut self, constraint: &Constraint, variable: Option<Variable>) {
        let Some(variable) = variable else {
            if constraint.narrow(self.domains, &mut self.allowed).is_err() {
                self.allowed.fill(SymbolSet::EMPTY);
            }
            return;
        };
        let before = self.allowed[variable.index()];
        let fits = |&symbol: &Symbol| {
            self.allowed[variable.index()] = SymbolSet::only(symbol);
            constraint.narrow(self.domains, &mut self.allowed).is_ok()
        };
        let kept = before.iter().filter(fits).collect();
        self.allowed[variable.index()] = kept;
    }

    fn add_class(&mut self, class: Class, mut variables: Vec<Variable>) {
        variables.sort_unstable();
        self.counted.entry(variables).or_default().push(class);
    }

    fn add_diagram(&mut self, constraint: &Constraint) {
        match Diagram::within(constraint, self.graph, &self.allowed, self.steps_left.min(MAX_DIAGRAM_STEPS)) {
            Some(diagram) => {
                self.steps_left = self.steps_left.saturating_sub(diagram.size());
                let cover = Cover::of_diagram(&diagram, self.domains);
                self.kernels.push(cover.map_or(Kernel::Diagram(diagram), Kernel::Cover));
            }
            None => {
                self.steps_left = self.steps_left.saturating_sub(MAX_DIAGRAM_STEPS);
                self.add_generic(constraint);
            }
        }
    }

    fn add_generic(&mut self, constraint: &Constraint) {
        self.kernels.push(Kernel::generic(constraint));
    }

    fn add_group(&mut self, variables: Vec<Variable>, contents: GroupContents) {
        self.kernels.push(Kernel::Group(Group::new(variables, contents, self.domains)));
    }

    fn add_pair(&mut self, variables: [Variable; 2], relation: &Relation) {
        let differ = self.graph.sees(variables[0], variables[1]);
        for side in 0..2 {
            let own = |symbol| if differ { SymbolSet::only(symbol) } else { SymbolSet::EMPTY };
            let symbols = self.domains.of(variables[side]);
            let supports = symbols.iter().map(|symbol| relation.supports(side, symbol) - own(symbol)).collect();
            let domain = self.domains.place(variables[1 - side]);
            self.related.entry((variables[side], domain, supports)).or_default().push(variables[1 - side]);
        }
    }

    /// Adds the sets that have this total, if they are few.
    fn add_distinct_sum(&mut self, variables: &[Variable], total: i64) -> bool {
        let symbols = self.domains.shared(variables);
        let sets = sets_with_total(symbols, symbols.all(), variables.len(), total, 10 * MAX_SET_ENTRIES);
        let sets = sets.filter(|sets| sets.len() * variables.len() <= MAX_SET_ENTRIES);
        sets.map(|sets| self.add_group(variables.to_vec(), GroupContents::OneOf(sets))).is_some()
    }

    fn add_sum(&mut self, terms: Vec<(Variable, i64)>, total: [i64; 2], constraint: &Constraint) {
        if let [(first, first_weight), (second, second_weight)] = terms[..]
            && first != second
        {
            let worth = |weight, value| i128::from(weight) * i128::from(value);
            let wanted = i128::from(total[0])..=i128::from(total[1]);
            let test = |one, other| wanted.contains(&(worth(first_weight, one) + worth(second_weight, other)));
            return self
                .add_pair([first, second], &Relation::new([self.domains.of(first), self.domains.of(second)], test));
        }
        let variables: Vec<Variable> = terms.iter().map(|&(variable, _)| variable).collect();
        let plain = total[0] == total[1] && !terms.is_empty() && terms.iter().all(|&(_, weight)| weight == 1);
        if plain && self.graph.all_differ(&variables) && self.add_distinct_sum(&variables, total[0]) {
            return;
        }
        if total[0] == total[1]
            && let Some(trio) = Trio::new(&terms, total[0], self.graph)
        {
            return self.kernels.push(Kernel::Trio(trio));
        }
        match Linear::new(&terms, total, self.graph) {
            Some(linear) => self.kernels.push(Kernel::Linear(linear)),
            None => self.add_generic(constraint),
        }
    }

    /// Adds a case to the last kernel if that is about other symbols of the same variable, and else to a new one.
    fn add_case(&mut self, variable: Variable, symbols: SymbolSet, constraints: &[Arc<Constraint>]) {
        let mut inner = Self::new(self.graph, self.allowed.clone(), self.steps_left);
        inner.allowed[variable.index()] &= symbols;
        constraints.iter().for_each(|constraint| inner.add(constraint));
        let kernels = inner.take_kernels();
        self.steps_left = inner.steps_left;
        self.allowed[variable.index()] -= symbols - inner.allowed[variable.index()];
        let is_apart = |cases: &Cases| {
            cases.variable == variable && cases.cases.iter().all(|case| (case.symbols & symbols).is_empty())
        };
        if !matches!(self.kernels.last(), Some(Kernel::Cases(cases)) if is_apart(cases)) {
            self.kernels.push(Kernel::Cases(Cases { variable, cases: Vec::new(), others: Vec::new() }));
        }
        let Some(Kernel::Cases(cases)) = self.kernels.last_mut() else { return };
        let own = constraints.iter().flat_map(|constraint| constraint.variables().into_owned());
        let mut others: IndexSet<Variable> = cases.others.drain(..).collect();
        let allowed = own
            .filter(|&own| own != variable)
            .unique()
            .map(|own| (others.insert_full(own).0, inner.allowed[own.index()]));
        cases.cases.push(Case { symbols, kernels, allowed: allowed.collect() });
        cases.others.extend(others);
    }

    pub fn take_kernels(&mut self) -> Vec<Kernel> {
        for ((variable, symbols), constraints) in std::mem::take(&mut self.conditional) {
            self.add_case(variable, symbols, &constraints);
        }
        let (related, counted) =
            (std::mem::take(&mut self.related).into_iter(), std::mem::take(&mut self.counted).into_iter());
        let pairs = related.map(|((variable, _, supports), to)| relate(variable, &supports, to, self.domains));
        let counts =
            counted.flat_map(|(variables, classes)| match Cover::of_counts(&variables, &classes, self.domains) {
                Some(cover) => vec![Kernel::Cover(cover)],
                None => Cardinality::of(&variables, classes, self.graph).into_iter().map(Kernel::Cardinality).collect(),
            });
        pairs.chain(std::mem::take(&mut self.kernels)).chain(counts).collect()
    }
}

fn relate(variable: Variable, supports: &[SymbolSet], others: Vec<Variable>, domains: &Domains) -> Kernel {
    let symbols = domains.of(variable);
    let each = || symbols.iter().map(SymbolSet::only).zip(supports);
    if domains.are_alike(&[variable, others[0]]) && each().all(|(held, &supported)| supported == symbols.all() - held) {
        return Kernel::Differ { variable, others };
    }
    let mut entries: Vec<(SymbolSet, SymbolSet)> = Vec::new();
    for (held, &supported) in each().filter(|(_, supported)| !supported.is_empty()) {
        match entries.iter_mut().find(|entry| entry.1 == supported) {
            Some(entry) => entry.0 |= held,
            None => entries.push((held, supported)),
        }
    }
    Kernel::Support { variable, entries, others }
}
