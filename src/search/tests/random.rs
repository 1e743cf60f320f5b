//! Small random puzzles. Half have more variables than their squares, with domains of their own, and helpers.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::brute_force::{IndexesAvoidThrees, brute_force, graph_of, holds};
use crate::constraint::{Automaton, Connectivity, Constraint, Relation};
use crate::graph::Graph;
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::variables::{Domains, Variable};

/// Makes primitives, most of which a planted filling satisfies, so that puzzles often have solutions.
pub struct Maker {
    random: Xoshiro256PlusPlus,
    /// The rows and columns of its squares.
    size: (usize, usize),
    pub domains: Domains,
    planted: Vec<Symbol>,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let shapes =
            [(4, 4, 4), (4, 4, 4), (4, 4, 4), (5, 5, 5), (3, 3, 3), (3, 4, 4), (2, 4, 6), (2, 3, 9), (1, 3, 1)];
        let wide = [(2, 3, 16), (2, 3, 17), (2, 2, 32), (2, 2, 33), (2, 2, 64), (2, 2, 2)];
        let is_mixed = seed % 2 == 1;
        let mixed = [(3, 3, 3), (2, 2, 2), (2, 2, 4), (1, 3, 9), (1, 2, 20)];
        let (rows, columns, count) =
            *if is_mixed { mixed.to_vec() } else { [&shapes[..], &wide].concat() }.choose(&mut random).unwrap();
        let value = *[|index| index + 1, |index| index, |index| 3 * index + 2, |index| index * index + 1]
            .map(|value: fn(usize) -> usize| value)
            .choose(&mut random)
            .unwrap();
        let symbols = Symbols::new((0..count).map(|index| value(index).to_string()).collect()).unwrap();
        let mut order: Vec<Symbol> = symbols.iter().collect();
        order.shuffle(&mut random);
        let shift = |row: usize| if rows == 4 { [0, 2, 1, 3][row] } else { row };
        let mut planted: Vec<Symbol> =
            (0..rows * columns).map(|index| order[(index % columns + shift(index / columns)) % count]).collect();
        let others =
            [vec![0, 1], vec![0, 1], vec![-2, 0, 2], vec![1, 2, 4], vec![5], (3..21).collect(), (-40..0).collect()];
        let mut some_domains = |most: u32| {
            let count = if is_mixed { random.random_range(most / 3..=most) } else { 0 };
            let values =
                (0..count).map(|_| others[..random.random_range(1..=7_u32) as usize].choose(&mut random).unwrap());
            Vec::from_iter(values.map(|values| Symbols::of_values(values.iter().copied()).unwrap()))
        };
        let mut domains = Domains::new(rows * columns, &symbols, some_domains(2));
        // Some helpers share the squares' domain, which leaves the symbols interchangeable if all do.
        for helper in some_domains(4) {
            domains.add_helper(if seed % 6 == 1 { symbols.clone() } else { helper });
        }
        let others = domains.variables().skip(planted.len());
        planted
            .extend(others.map(|other| Symbol::new(random.random_range(0..domains.of(other).count() as u32) as usize)));
        Self { random, size: (rows, columns), domains, planted }
    }

    /// A number from 0 to `most`.
    pub fn up_to(&mut self, most: usize) -> usize {
        self.random.random_range(0..=most as u32) as usize
    }

    fn symbol(&mut self, variable: Variable) -> Symbol {
        Symbol::new(self.up_to(self.domains.of(variable).count() - 1))
    }

    fn set(&mut self, variable: Variable, most: usize) -> SymbolSet {
        (0..self.up_to(most)).map(|_| self.symbol(variable)).collect()
    }

    /// Any variables, or only those with the same domain as one.
    fn variables(&mut self, count: usize, like: Option<Variable>) -> Vec<Variable> {
        let fits = |&variable: &Variable| like.is_none_or(|like| self.domains.are_alike(&[like, variable]));
        let mut all: Vec<Variable> = self.domains.variables().filter(fits).collect();
        all.shuffle(&mut self.random);
        let may_repeat = self.up_to(7) == 0;
        (0..count).map(|index| all[if may_repeat { self.up_to(all.len() - 1) } else { index % all.len() }]).collect()
    }

    fn total(&self, variables: &[Variable]) -> i64 {
        variables.iter().map(|&variable| self.domains.of(variable).value(self.planted[variable.index()])).sum()
    }

    /// Candidates that hold the planted filling, with few enough to try them all.
    pub fn start(&mut self) -> Vec<SymbolSet> {
        let openness = if self.domains.widest() > 6 { self.up_to(1) } else { [1, 4, 20, 1000][self.up_to(3)] };
        let variables = self.domains.variables();
        let candidates = |variable: Variable| match self.up_to(openness + 1) {
            0 | 1 => self.set(variable, 5) | SymbolSet::only(self.planted[variable.index()]),
            _ => self.domains.of(variable).all(),
        };
        variables.map(candidates).collect()
    }

    pub fn primitive(&mut self) -> Constraint {
        let (kind, size, like) = (self.up_to(17), 1 + self.up_to(4), self.variables(1, None)[0]);
        let compares_symbols = matches!(kind, 0 | 1 | 6..=9);
        let variables = self.variables(size, Some(like).filter(|_| compares_symbols));
        let held: Vec<Symbol> = variables.iter().map(|variable| self.planted[variable.index()]).collect();
        let symbols = self.domains.of(like).clone();
        match kind {
            0 => Constraint::Allowed { variable: variables[0], symbols: self.set(like, 9) },
            1 => Constraint::Distinct(variables),
            2 | 3 => {
                let tests: [fn(i64, i64) -> bool; 5] = [
                    |one, other| one < other,
                    |one, other| one != other,
                    |one, other| one == other,
                    |one, other| (one - other).abs() != 1,
                    |one, other| (one + 2 * other) % 3 != 0,
                ];
                let (variables, test): ([Variable; 2], _) =
                    (self.variables(2, None).try_into().unwrap(), tests[self.up_to(4)]);
                let relation = Arc::new(Relation::new(variables.map(|variable| self.domains.of(variable)), test));
                Constraint::Pair { variables, relation }
            }
            4 | 5 => {
                let weights = [1, -1, 1, -1, 2, -3, 10, 0, 700, -100_000];
                let most = [0, 3, 6, 9][self.up_to(3)];
                let terms: Vec<_> = variables.iter().map(|&variable| (variable, weights[self.up_to(most)])).collect();
                let total: i64 = terms.iter().map(|&(variable, weight)| weight * self.total(&[variable])).sum();
                let (least, most) = [(0, 0), (0, 0), (0, 0), (-1, 2), (1, 1), (-9999, 0)][self.up_to(5)];
                Constraint::Sum { terms, total: total + least..=total + most }
            }
            6 => Constraint::DistinctSum { total: self.total(&variables), variables },
            7 => {
                let mut sets: Vec<SymbolSet> = (0..20).map(|_| self.set(like, size + 2)).collect();
                sets.push(held.iter().copied().collect());
                sets.retain(|set| set.len() == size);
                Constraint::Combinations { variables, sets: sets.into() }
            }
            8 => {
                let least = self.up_to(2);
                Constraint::Count {
                    variables,
                    symbols: self.set(like, symbols.count()),
                    count: least..=least + self.up_to(2),
                }
            }
            9 => Constraint::SameMultiset([self.variables(size, Some(like)), variables]),
            10 => {
                let rows: Vec<Symbol> =
                    (0..size * self.up_to(60)).map(|index| self.symbol(variables[index % size])).chain(held).collect();
                Constraint::Table { variables, rows: rows.into() }
            }
            11 => {
                let mut transitions =
                    vec![vec![(SymbolSet::EMPTY, 0), (SymbolSet::EMPTY, 1), (SymbolSet::EMPTY, 2)]; 3];
                for edges in &mut transitions {
                    for symbol in SymbolSet::lowest_few(self.domains.widest()).iter() {
                        edges.get_mut(self.up_to(3)).into_iter().for_each(|edge| edge.0.insert(symbol));
                    }
                }
                let accepting = (0..3).map(|_| self.up_to(3) > 0).collect();
                Constraint::Automaton { variables, automaton: Arc::new(Automaton { transitions, accepting }) }
            }
            12 => {
                // It counts some symbols, up to three of them.
                let counted = self.set(like, 2);
                let edges = |state: u32| vec![(symbols.all() - counted, state), (counted, (state + 1).min(3))];
                let accepting = (0..4).map(|_| self.up_to(2) > 0).collect();
                let automaton = Arc::new(Automaton { transitions: (0..4).map(edges).collect(), accepting });
                Constraint::Automaton { variables, automaton }
            }
            13 => Constraint::Own { variables, propagator: Arc::new(IndexesAvoidThrees), extra_cost: 0 },
            14 => {
                // A ladder with some rungs and rails missing.
                let variables = self.variables(size + 4, None);
                let mut neighbours = vec![Vec::new(); variables.len()];
                for (one, other) in (1..variables.len()).flat_map(|node| [(node - 1, node), (node / 2, node)]) {
                    if self.up_to(5) > 0 {
                        neighbours[one].push(other as u32);
                        neighbours[other].push(one as u32);
                    }
                }
                let symbols = variables.iter().map(|&variable| self.set(variable, 4)).collect();
                Constraint::Connected {
                    variables,
                    connectivity: Arc::new(Connectivity { symbols, neighbours: neighbours.into() }),
                }
            }
            15 => {
                let pairs = self.variables(2 * size.min(3), Some(like)).as_chunks().0.to_vec();
                Constraint::Precedes { pairs, is_strict: self.up_to(1) == 0 }
            }
            _ => Constraint::Conditional {
                variable: like,
                symbols: self.set(like, 4),
                constraint: self.primitive().into(),
            },
        }
    }

    /// Rows and columns, often regions and cages, and some other primitives.
    pub fn graph(&mut self) -> Graph {
        let (rows, columns) = self.size;
        let (first, squares) = (Variable::new(0), self.domains.variables().take(rows * columns));
        let mut constraints = Vec::new();
        let mut partition = |part_of: &dyn Fn(usize) -> usize, parts: usize| {
            let part = |part| (0..rows * columns).filter(|&index| part_of(index) == part).map(Variable::new).collect();
            constraints.extend((0..parts).map(part).map(Constraint::Distinct));
        };
        partition(&|index| index / columns, rows);
        partition(&|index| index % columns, columns);
        if rows == 4 && self.up_to(1) == 0 {
            partition(&|index| index / 8 * 2 + index % 4 / 2, 4);
        } else if rows == self.domains.of(first).count() && rows == columns && self.up_to(1) == 0 {
            // Rows that trade variables with the same planted symbol are a jigsaw with a solution.
            let mut regions: Vec<usize> = (0..rows * columns).map(|index| index / columns).collect();
            for _ in 0..3 {
                let (one, row) = (self.up_to(regions.len() - 1), self.up_to(rows - 1));
                let other = (row * columns..).find(|&other| self.planted[other] == self.planted[one]).unwrap();
                regions.swap(one, other);
            }
            partition(&|index| regions[index], rows);
        }
        if self.up_to(2) == 0 {
            let mut left: Vec<Variable> = squares.collect();
            left.sort_by_key(|variable| (variable.index() / columns / 2, variable.index() % columns));
            while !left.is_empty() {
                let variables = left.split_off(left.len().saturating_sub(1 + self.up_to(3)));
                let total = self.total(&variables);
                let differ =
                    variables.iter().map(|variable| self.planted[variable.index()]).collect::<SymbolSet>().len();
                if self.up_to(3) > 0 {
                    constraints.push(if differ == variables.len() {
                        Constraint::DistinctSum { variables, total }
                    } else {
                        Constraint::Sum {
                            terms: variables.iter().map(|&variable| (variable, 1)).collect(),
                            total: total..=total,
                        }
                    });
                }
            }
        }
        if self.up_to(3) == 0 {
            let variables = self.variables(6, Some(first));
            for symbol in self.domains.of(first).iter().take(4) {
                let count = variables.iter().filter(|variable| self.planted[variable.index()] == symbol).count();
                let count = count.saturating_sub(self.up_to(1))..=count + self.up_to(1);
                constraints.push(Constraint::Count {
                    variables: variables.clone(),
                    symbols: SymbolSet::only(symbol),
                    count,
                });
            }
        }
        for _ in 0..self.up_to(5) + 2 * (self.planted.len() - rows * columns) {
            let primitive = self.primitive();
            if holds(&primitive, &self.domains, &self.planted) || self.up_to(3) == 0 {
                constraints.push(primitive);
            }
        }
        graph_of(&self.domains, constraints)
    }
}

/// A random puzzle and all its fillings, helpers included.
pub fn puzzle(seed: u64) -> (Graph, Vec<SymbolSet>, Vec<Vec<Symbol>>) {
    let attempt = |attempt: u64| {
        let mut maker = Maker::new(seed ^ attempt << 40);
        let (graph, start) = (maker.graph(), maker.start());
        brute_force(&graph, &start, 2000).map(|solutions| (graph, start, solutions))
    };
    (0..).find_map(attempt).unwrap()
}

/// The different answers among fillings that are in order.
pub fn answers(graph: &Graph, fillings: &[Vec<Symbol>]) -> Vec<Vec<Symbol>> {
    let mut answers = Vec::from_iter(fillings.iter().map(|filling| filling[..graph.domains().answer_count()].to_vec()));
    answers.dedup();
    answers
}
