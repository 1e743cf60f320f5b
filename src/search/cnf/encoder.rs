//! Each primitive as clauses.

use std::collections::BTreeMap;
use std::sync::Arc;

use smallvec::SmallVec;

use super::formula::{Formula, Literal};
use super::segments;
use crate::budget::Budget;
use crate::constraint::{Constraint, Relation, sets_with_total};
use crate::error::Error;
use crate::graph::Graph;
use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Diagram;
use crate::variables::{Domains, Variable};

/// The most literals in a DIMACS file, and the most steps spent in listing the fillings of one rule for it.
const MAX_DIMACS_LITERALS: usize = 12_000_000;
const MAX_DIMACS_STEPS: usize = 1_000_000;
/// The same for clause learning, which is skipped if the formula is too large. It consults a rule that is too large.
const MAX_LEARNING_LITERALS: usize = 4_000_000;
const MAX_LEARNING_STEPS: usize = 20_000;
/// More literals than this exclude each other through commanders, not pair by pair.
const MAX_PAIRWISE: usize = 25;
const COMMAND_SIZE: usize = 8;
/// Past this many steps in listing its sets, a sum of distinct variables is encoded as any other sum.
const MAX_SET_STEPS: usize = 5000;

type Edges = SmallVec<[Literal; 4]>;

pub struct Encoder<'a> {
    pub formula: Formula,
    graph: &'a Graph,
    domains: &'a Domains,
    candidates: &'a [SymbolSet],
    /// For each variable and symbol, the literal that says that the one holds the other.
    holds: Vec<Literal>,
    /// The entries that each variable has in `holds`.
    stride: usize,
    /// The literals of each overlap of full units met so far, one for each symbol.
    segments: BTreeMap<Vec<Variable>, Vec<Literal>>,
    is_standard: bool,
}

impl<'a> Encoder<'a> {
    /// In the standard encoding, for DIMACS, each symbol of each domain has a literal, even if the candidates decide
    /// it, and units have none of their own.
    pub fn new(graph: &'a Graph, candidates: &'a [SymbolSet], is_standard: bool) -> Self {
        let (domains, stride) = (graph.domains(), graph.domains().widest());
        let mut formula = Formula {
            variables: 0,
            meanings: Vec::new(),
            unencoded: Vec::new(),
            domains: Arc::clone(domains),
            literals: Vec::new(),
        };
        let mut holds = Vec::new();
        for (variable, set) in domains.variables().zip(candidates) {
            for symbol in domains.of(variable).iter() {
                let known = match set.contains(symbol) {
                    true => set.single().map(|_| Literal::TRUE),
                    false => Some(Literal::FALSE),
                };
                if known.is_none() || is_standard {
                    formula.meanings.push((variable, symbol));
                }
                let literal = Literal::of(formula.meanings.len());
                if let Some(known) = known.filter(|_| is_standard) {
                    formula.literals.extend([if known == Literal::TRUE { literal } else { !literal }, Literal::FALSE]);
                }
                holds.push(known.unwrap_or(literal));
            }
            holds.resize(stride * (variable.index() + 1), Literal::FALSE);
        }
        formula.variables = formula.meanings.len() + 1;
        Self { formula, graph, domains, candidates, holds, stride, segments: BTreeMap::new(), is_standard }
    }

    pub fn add_posted(&mut self, budget: &Budget) -> Result<(), Error> {
        for variable in self.domains.variables() {
            self.exactly_one(self.outside(variable, SymbolSet::EMPTY));
            self.room().ok_or_else(|| Error::new("the board is too large to write as clauses"))?;
        }
        for node in self.graph.constraints() {
            let added = match node.constraint {
                Constraint::Distinct(variables) if !self.is_standard && node.is_full_unit() => {
                    self.add_full_unit(variables);
                    self.room()
                }
                constraint if !self.is_standard => {
                    let shortened = self.graph.shortened(constraint, self.candidates);
                    let constraint = shortened.as_ref().unwrap_or(constraint);
                    if self.add(constraint).is_none() {
                        self.formula.unencoded.push(constraint.clone());
                    }
                    self.room()
                }
                constraint => self.add(constraint).and(self.room()),
            };
            budget.check().map_err(|stopped| Error::new(stopped.to_string()))?;
            let too_large = || format!("with {}, the puzzle is too large to write as clauses", node.name());
            added.ok_or_else(|| Error::new(too_large()))?;
        }
        Ok(())
    }

    fn room(&self) -> Option<()> {
        let most = if self.is_standard { MAX_DIMACS_LITERALS } else { MAX_LEARNING_LITERALS };
        (self.formula.size() <= most).then_some(())
    }

    /// None if it is too large.
    pub fn add(&mut self, constraint: &Constraint) -> Option<()> {
        self.room()?;
        let most_steps = if self.is_standard { MAX_DIMACS_STEPS } else { MAX_LEARNING_STEPS };
        match constraint {
            Constraint::Allowed { variable, symbols } => {
                self.outside(*variable, *symbols).into_iter().for_each(|literal| self.clause([!literal]));
            }
            Constraint::Distinct(variables) => self.add_distinct(variables),
            Constraint::Pair { variables, relation } => self.add_pair(*variables, relation),
            Constraint::Combinations { variables, sets } => self.add_sets(variables, sets),
            Constraint::DistinctSum { variables, total } => {
                let present =
                    variables.iter().fold(SymbolSet::EMPTY, |all, variable| all | self.candidates[variable.index()]);
                if let Some(sets) =
                    sets_with_total(self.domains.shared(variables), present, variables.len(), *total, MAX_SET_STEPS)
                {
                    self.add_sets(variables, &sets);
                } else {
                    self.add_distinct(variables);
                    let terms = variables.iter().map(|&variable| (variable, 1)).collect();
                    self.add(&Constraint::Sum { terms, total: *total..=*total })?;
                }
            }
            // Learning consults it, which is quick, and gives short clauses.
            Constraint::Partition { .. } if !self.is_standard => return None,
            _ => self.add_where(Literal::TRUE, constraint, most_steps)?,
        }
        Some(())
    }

    fn holds(&self, variable: Variable, symbol: Symbol) -> Literal {
        self.holds[variable.index() * self.stride + symbol.index()]
    }

    fn one_of(&self, variable: Variable, symbols: SymbolSet) -> Vec<Literal> {
        (symbols & self.candidates[variable.index()]).iter().map(|symbol| self.holds(variable, symbol)).collect()
    }

    /// The literals of a variable's other candidates.
    fn outside(&self, variable: Variable, symbols: SymbolSet) -> Vec<Literal> {
        self.one_of(variable, self.candidates[variable.index()] - symbols)
    }

    fn places(&self, variables: &[Variable], symbol: Symbol) -> Vec<Literal> {
        let literals = variables.iter().map(|&variable| self.holds(variable, symbol));
        literals.filter(|&literal| literal != Literal::FALSE).collect()
    }

    fn fresh(&mut self) -> Literal {
        self.formula.variables += 1;
        Literal::of(self.formula.variables - 1)
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let start = self.formula.literals.len();
        for literal in literals.into_iter().filter(|&literal| literal != Literal::FALSE) {
            if literal == Literal::TRUE {
                return self.formula.literals.truncate(start);
            }
            self.formula.literals.push(literal);
        }
        self.formula.literals.push(Literal::FALSE);
    }

    fn implies(&mut self, premise: Literal, one_of: impl IntoIterator<Item = Literal>) {
        self.clause([!premise].into_iter().chain(one_of));
    }

    fn at_most_one(&mut self, literals: &[Literal]) {
        if literals.len() <= MAX_PAIRWISE {
            for (index, &one) in literals.iter().enumerate() {
                literals[..index].iter().for_each(|&other| self.clause([!other, !one]));
            }
            return;
        }
        let commanders: Vec<Literal> =
            literals.chunks(COMMAND_SIZE).map(|command| self.one_or_none(command.to_vec())).collect();
        self.at_most_one(&commanders);
    }

    fn exactly_one(&mut self, literals: Vec<Literal>) {
        self.at_most_one(&literals);
        self.clause(literals);
    }

    /// Lets at most one hold, and returns a literal that says whether one does.
    fn one_or_none(&mut self, literals: Vec<Literal>) -> Literal {
        if literals.len() < 2 {
            return literals.first().copied().unwrap_or(Literal::FALSE);
        }
        let commander = self.fresh();
        self.at_most_one(&literals);
        literals.iter().for_each(|&literal| self.implies(literal, [commander]));
        self.implies(commander, literals);
        commander
    }

    fn add_distinct(&mut self, variables: &[Variable]) {
        let symbols = self.domains.shared(variables);
        if variables.len() > symbols.count() {
            return self.clause([]);
        }
        for symbol in symbols.iter() {
            let places = self.places(variables, symbol);
            self.at_most_one(&places);
            if self.domains.is_full(variables) {
                self.clause(places);
            }
        }
    }

    fn add_full_unit(&mut self, variables: &[Variable]) {
        let symbols = self.domains.shared(variables);
        for cut in segments::cuts(variables, self.graph) {
            for part in &cut {
                if !self.segments.contains_key(part) {
                    let literals = symbols.iter().map(|symbol| self.one_or_none(self.places(part, symbol))).collect();
                    self.segments.insert(part.clone(), literals);
                }
            }
            for symbol in symbols.iter() {
                let literals = cut.iter().map(|part| self.segments[part][symbol.index()]);
                self.exactly_one(literals.filter(|&literal| literal != Literal::FALSE).collect());
            }
        }
    }

    /// Each symbol needs a partner. Where it rules out at most two, listing those takes fewer literals.
    fn add_pair(&mut self, variables: [Variable; 2], relation: &Relation) {
        for side in 0..2 {
            for symbol in self.candidates[variables[side].index()].iter() {
                let (held, partners) = (self.holds(variables[side], symbol), relation.supports(side, symbol));
                let excluded = self.outside(variables[1 - side], partners);
                if excluded.len() <= 2 {
                    excluded.into_iter().for_each(|other| self.clause([!held, !other]));
                } else {
                    self.implies(held, self.one_of(variables[1 - side], partners));
                }
            }
        }
    }

    fn add_sets(&mut self, variables: &[Variable], sets: &[SymbolSet]) {
        self.add_distinct(variables);
        let mut sets: Vec<SymbolSet> = sets.iter().copied().filter(|set| set.len() == variables.len()).collect();
        sets.sort_unstable();
        sets.dedup();
        let chosen: Vec<(SymbolSet, Literal)> = sets.into_iter().map(|set| (set, self.fresh())).collect();
        self.clause(chosen.iter().map(|choice| choice.1));
        for symbol in self.domains.shared(variables).iter() {
            let (used, places) = (self.fresh(), self.places(variables, symbol));
            places.iter().for_each(|&place| self.implies(place, [used]));
            self.implies(used, places);
            self.implies(used, chosen.iter().filter(|choice| choice.0.contains(symbol)).map(|choice| choice.1));
            for &(set, literal) in &chosen {
                self.implies(literal, [if set.contains(symbol) { used } else { !used }]);
            }
        }
    }

    /// Each side holds only symbols that the other does.
    pub fn add_same_symbols(&mut self, sides: &[Vec<Variable>; 2]) {
        for (side, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            if self.room().is_none() {
                return;
            }
            for symbol in self.domains.shared(side).iter() {
                let places = self.places(other, symbol);
                self.places(side, symbol).into_iter().for_each(|place| self.implies(place, places.iter().copied()));
            }
        }
    }

    /// Adds a constraint that must hold if a literal does.
    fn add_where(&mut self, premise: Literal, constraint: &Constraint, most_steps: usize) -> Option<()> {
        if let Constraint::Precedes { pairs, is_strict } = constraint {
            self.add_precedence(premise, pairs, *is_strict);
            return Some(());
        }
        let Constraint::Conditional { variable, symbols, constraint } = constraint else {
            let diagram = Diagram::within(constraint, self.graph, self.candidates, most_steps)?;
            self.add_diagram(premise, &diagram);
            return Some(());
        };
        let (inside, outside) = (self.one_of(*variable, *symbols), self.outside(*variable, *symbols));
        let both = match (&inside[..], &outside[..]) {
            ([], _) => return Some(()),
            (_, []) => premise,
            (&[only], _) if premise == Literal::TRUE => only,
            _ => {
                let both = self.fresh();
                self.implies(both, [premise]);
                inside.iter().for_each(|&literal| self.clause([!premise, !literal, both]));
                self.implies(both, inside);
                both
            }
        };
        self.add_where(both, constraint, most_steps)
    }

    /// A literal for each place says that the premise holds, and that the lists are equal before there.
    fn add_precedence(&mut self, premise: Literal, pairs: &[[Variable; 2]], is_strict: bool) {
        let mut is_tied = premise;
        for &[one, other] in pairs.iter().filter(|pair| pair[0] != pair[1]) {
            let stays_tied = self.fresh();
            self.implies(stays_tied, [is_tied]);
            for symbol in self.domains.of(one).iter() {
                let (below, [first, second]) =
                    (SymbolSet::lowest_few(symbol.index()), [one, other].map(|own| self.holds(own, symbol)));
                self.clause([!is_tied, !first].into_iter().chain(self.outside(other, below)));
                self.clause([!is_tied, !second, first].into_iter().chain(self.one_of(one, below)));
                self.clause([!is_tied, !first, !second, stays_tied]);
                self.clause([!stays_tied, !first, second]);
            }
            is_tied = stays_tied;
        }
        if is_strict {
            self.clause([!is_tied]);
        }
    }

    /// A literal for each node and edge says that the path takes it. There is a path exactly if the premise holds.
    fn add_diagram(&mut self, premise: Literal, diagram: &Diagram) {
        if diagram.layers.iter().any(|(_, bundles)| bundles.is_empty()) {
            return self.clause([!premise]);
        }
        let is_end = |node| node == 0 || node == diagram.nodes - 1;
        let nodes: Vec<Literal> =
            (0..diagram.nodes).map(|node| if is_end(node) { premise } else { self.fresh() }).collect();
        let mut entries = vec![0; diagram.nodes];
        diagram.bundles().flat_map(|bundle| &bundle.edges).for_each(|edge| entries[edge[1] as usize] += 1);
        let (mut touching, mut carrying) =
            (vec![[Edges::new(), Edges::new()]; diagram.nodes], vec![Vec::new(); self.stride]);
        for (variable, bundles) in &diagram.layers {
            for bundle in bundles.iter() {
                let symbols = self.one_of(*variable, bundle.symbols);
                for ends in &bundle.edges {
                    // The only edge into a node is taken just when that is.
                    let is_alone = entries[ends[1] as usize] == 1;
                    let edge = if is_alone { nodes[ends[1] as usize] } else { self.fresh() };
                    self.implies(edge, symbols.iter().copied());
                    bundle.symbols.iter().for_each(|symbol| carrying[symbol.index()].push(edge));
                    for (end, &node) in ends.iter().enumerate().take(2 - usize::from(is_alone)) {
                        self.implies(edge, [nodes[node as usize]]);
                        touching[node as usize][end].push(edge);
                    }
                }
            }
            for (symbol, edges) in self.domains.of(*variable).iter().zip(&mut carrying) {
                self.implies(self.holds(*variable, symbol), edges.drain(..).chain([!premise]));
            }
        }
        for (&node, sides) in nodes.iter().zip(touching) {
            sides.into_iter().filter(|edges| !edges.is_empty()).for_each(|edges| self.implies(node, edges));
        }
    }
}
