//! Each primitive as clauses.

use super::segments::Segments;
use super::{Formula, Literal, Refusal};
use crate::budget::Budget;
use crate::constraint::{Constraint, Relation, sets_with_total};
use crate::graph::Graph;
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::tables::Diagram;

/// More literals than this exclude each other through commanders, not pair by pair.
const MOST_PAIRWISE: usize = 25;
const COMMAND_SIZE: usize = 8;
/// Past this many steps in listing its sets, a sum of distinct squares is encoded as any other sum.
const MOST_SET_STEPS: usize = 5000;

pub struct Encoder<'a> {
    pub formula: Formula,
    graph: &'a Graph,
    symbols: &'a Symbols,
    candidates: &'a [SymbolSet],
    /// For each square and symbol, the literal that says that the one holds the other.
    holds: Vec<Literal>,
    is_standard: bool,
    most_literals: usize,
    most_steps: usize,
    budget: &'a Budget,
}

impl<'a> Encoder<'a> {
    /// In a standard encoding each symbol of each square has a variable, even if the candidates decide it, and
    /// units have none of their own.
    pub fn new(
        graph: &'a Graph,
        candidates: &'a [SymbolSet],
        is_standard: bool,
        limits: [usize; 2],
        budget: &'a Budget,
    ) -> Self {
        let symbols = graph.layout().symbols();
        let mut formula = Formula { variables: 0, meanings: Vec::new(), literals: Vec::new() };
        let mut holds = Vec::new();
        for (square, set) in graph.layout().squares().zip(candidates) {
            for symbol in symbols.iter() {
                let known = match set.contains(symbol) {
                    true => set.single().map(|_| Literal::TRUE),
                    false => Some(Literal::FALSE),
                };
                if known.is_none() || is_standard {
                    formula.meanings.push((square, symbol));
                }
                let variable = Literal::of(formula.meanings.len());
                if let Some(known) = known.filter(|_| is_standard) {
                    formula
                        .literals
                        .extend([if known == Literal::TRUE { variable } else { !variable }, Literal::FALSE]);
                }
                holds.push(known.unwrap_or(variable));
            }
        }
        formula.variables = formula.meanings.len() + 1;
        Self {
            formula,
            graph,
            symbols,
            candidates,
            holds,
            is_standard,
            most_literals: limits[0],
            most_steps: limits[1],
            budget,
        }
    }

    pub fn add_posted(&mut self) -> Result<(), Refusal> {
        let mut segments = Segments::new();
        for square in self.graph.layout().squares() {
            self.exactly_one(self.one_of(square, self.symbols.all()));
            self.room().ok_or(Refusal::TooLarge(None))?;
        }
        for (id, posted) in self.graph.constraints() {
            let added = match &posted.constraint {
                Constraint::Distinct(squares) if !self.is_standard && squares.len() == self.symbols.count() => {
                    self.add_full_unit(squares, self.graph, &mut segments);
                    self.room()
                }
                constraint => self.add(constraint).and(self.room()),
            };
            self.budget.check().map_err(Refusal::Stopped)?;
            added.ok_or(Refusal::TooLarge(Some(id)))?;
        }
        Ok(())
    }

    fn room(&self) -> Option<()> {
        (self.formula.size() <= self.most_literals).then_some(())
    }

    /// None if it is too large.
    pub fn add(&mut self, constraint: &Constraint) -> Option<()> {
        self.room()?;
        match constraint {
            Constraint::Allowed { square, symbols } => {
                self.one_of(*square, self.symbols.all() - *symbols)
                    .into_iter()
                    .for_each(|literal| self.clause([!literal]));
            }
            Constraint::Distinct(squares) => self.add_distinct(squares),
            Constraint::Pair { squares, relation } => self.add_pair(*squares, relation),
            Constraint::Combinations { squares, sets } => self.add_sets(squares, sets),
            Constraint::DistinctSum { squares, total } => {
                let present =
                    squares.iter().fold(SymbolSet::EMPTY, |all, square| all | self.candidates[square.index()]);
                if let Some(sets) = sets_with_total(self.symbols, present, squares.len(), *total, MOST_SET_STEPS) {
                    self.add_sets(squares, &sets);
                } else {
                    self.add_distinct(squares);
                    let terms = squares.iter().map(|&square| (square, 1)).collect();
                    self.add(&Constraint::Sum { terms, total: *total..=*total })?;
                }
            }
            _ => self.add_diagram(&Diagram::within(constraint, self.graph, self.candidates, self.most_steps)?),
        }
        Some(())
    }

    fn holds(&self, square: Square, symbol: Symbol) -> Literal {
        self.holds[square.index() * self.symbols.count() + symbol.index()]
    }

    fn one_of(&self, square: Square, symbols: SymbolSet) -> Vec<Literal> {
        (symbols & self.candidates[square.index()]).iter().map(|symbol| self.holds(square, symbol)).collect()
    }

    pub(super) fn places(&self, squares: &[Square], symbol: Symbol) -> Vec<Literal> {
        squares.iter().map(|&square| self.holds(square, symbol)).filter(|&literal| literal != Literal::FALSE).collect()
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
        if literals.len() <= MOST_PAIRWISE {
            for (index, &one) in literals.iter().enumerate() {
                literals[..index].iter().for_each(|&other| self.clause([!other, !one]));
            }
            return;
        }
        let commanders: Vec<Literal> =
            literals.chunks(COMMAND_SIZE).map(|command| self.one_or_none(command.to_vec())).collect();
        self.at_most_one(&commanders);
    }

    pub(super) fn exactly_one(&mut self, literals: Vec<Literal>) {
        self.at_most_one(&literals);
        self.clause(literals);
    }

    /// Lets at most one hold, and returns a literal that says whether one does.
    pub(super) fn one_or_none(&mut self, literals: Vec<Literal>) -> Literal {
        if literals.len() < 2 {
            return literals.first().copied().unwrap_or(Literal::FALSE);
        }
        let commander = self.fresh();
        self.at_most_one(&literals);
        literals.iter().for_each(|&literal| self.implies(literal, [commander]));
        self.implies(commander, literals);
        commander
    }

    fn add_distinct(&mut self, squares: &[Square]) {
        if squares.len() > self.symbols.count() {
            return self.clause([]);
        }
        for symbol in self.symbols.iter() {
            let places = self.places(squares, symbol);
            self.at_most_one(&places);
            if squares.len() == self.symbols.count() {
                self.clause(places);
            }
        }
    }

    /// Each symbol needs a partner. Where it shuns at most two, to say that is shorter and as strong as it matters.
    fn add_pair(&mut self, squares: [Square; 2], relation: &Relation) {
        for side in 0..2 {
            for symbol in self.candidates[squares[side].index()].iter() {
                let (held, partners) = (self.holds(squares[side], symbol), relation.supports(side, symbol));
                let shunned = self.one_of(squares[1 - side], self.symbols.all() - partners);
                if shunned.len() <= 2 {
                    shunned.into_iter().for_each(|other| self.clause([!held, !other]));
                } else {
                    self.implies(held, self.one_of(squares[1 - side], partners));
                }
            }
        }
    }

    fn add_sets(&mut self, squares: &[Square], sets: &[SymbolSet]) {
        self.add_distinct(squares);
        let mut sets: Vec<SymbolSet> = sets.iter().copied().filter(|set| set.len() == squares.len()).collect();
        sets.sort_unstable();
        sets.dedup();
        let chosen: Vec<(SymbolSet, Literal)> = sets.into_iter().map(|set| (set, self.fresh())).collect();
        self.clause(chosen.iter().map(|choice| choice.1));
        for symbol in self.symbols.iter() {
            let (used, places) = (self.fresh(), self.places(squares, symbol));
            places.iter().for_each(|&place| self.implies(place, [used]));
            self.implies(used, places);
            self.implies(used, chosen.iter().filter(|choice| choice.0.contains(symbol)).map(|choice| choice.1));
            for &(set, literal) in &chosen {
                self.implies(literal, [if set.contains(symbol) { used } else { !used }]);
            }
        }
    }

    /// Each side holds only symbols that the other does.
    pub fn add_mirror(&mut self, sides: &[Vec<Square>; 2]) {
        for (side, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            for symbol in self.symbols.iter().filter(|_| self.formula.size() <= self.most_literals).collect::<Vec<_>>()
            {
                let places = self.places(other, symbol);
                self.places(side, symbol).into_iter().for_each(|place| self.implies(place, places.iter().copied()));
            }
        }
    }

    /// A variable for each node and edge says that the path takes it.
    fn add_diagram(&mut self, diagram: &Diagram) {
        if diagram.layers.iter().any(|(_, bundles)| bundles.is_empty()) {
            return self.clause([]);
        }
        let is_end = |node| node == 0 || node == diagram.nodes - 1;
        let nodes: Vec<Literal> =
            (0..diagram.nodes).map(|node| if is_end(node) { Literal::TRUE } else { self.fresh() }).collect();
        let mut touching = vec![[Vec::new(), Vec::new()]; diagram.nodes];
        for (square, bundles) in &diagram.layers {
            let mut carrying = vec![Vec::new(); self.symbols.count()];
            for bundle in bundles {
                for ends in &bundle.edges {
                    let edge = self.fresh();
                    self.implies(edge, self.one_of(*square, bundle.symbols));
                    bundle.symbols.iter().for_each(|symbol| carrying[symbol.index()].push(edge));
                    for (end, &node) in ends.iter().enumerate() {
                        self.implies(edge, [nodes[node as usize]]);
                        touching[node as usize][end].push(edge);
                    }
                }
            }
            self.symbols
                .iter()
                .zip(carrying)
                .for_each(|(symbol, edges)| self.implies(self.holds(*square, symbol), edges));
        }
        for (&node, sides) in nodes.iter().zip(touching) {
            sides.into_iter().filter(|edges| !edges.is_empty()).for_each(|edges| self.implies(node, edges));
        }
    }
}
