//! Small random puzzles, and their solutions by plain checks that share no code with the engine.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::constraint::{Automaton, Constraint, Contradiction, Propagator, Relation};
use crate::graph::{Graph, Origin, Posted};
use crate::layout::{Layout, Rectangle, Square};
use crate::symbols::{Symbol, SymbolSet, Symbols};

/// Whether a primitive holds, once all its squares are filled.
pub fn holds(constraint: &Constraint, symbols: &Symbols, filling: &[Symbol]) -> bool {
    let read = |squares: &[Square]| -> Vec<Symbol> { squares.iter().map(|square| filling[square.index()]).collect() };
    let held = read(&constraint.squares());
    let set: SymbolSet = held.iter().copied().collect();
    let differ = set.len() == held.len();
    let value = |symbol: &Symbol| symbols.value(*symbol);
    match constraint {
        Constraint::Allowed { symbols, .. } => symbols.contains(held[0]),
        Constraint::Distinct(_) => differ,
        Constraint::Pair { relation, .. } => relation.supports(0, held[0]).contains(held[1]),
        Constraint::Sum { terms, total } => {
            total.contains(&terms.iter().zip(&held).map(|(term, symbol)| term.1 * value(symbol)).sum())
        }
        Constraint::DistinctSum { total, .. } => differ && held.iter().map(value).sum::<i64>() == *total,
        Constraint::Combinations { sets, .. } => differ && sets.contains(&set),
        Constraint::Count { symbols, count, .. } => {
            count.contains(&held.iter().filter(|&&symbol| symbols.contains(symbol)).count())
        }
        Constraint::SameMultiset(sides) => {
            let mut sides = [read(&sides[0]), read(&sides[1])];
            sides.iter_mut().for_each(|side| side.sort());
            sides[0] == sides[1]
        }
        Constraint::Table { rows, .. } => rows.chunks(held.len()).any(|row| row == held),
        Constraint::Automaton { automaton, .. } => {
            let step = |state: usize, symbol: &Symbol| {
                automaton.transitions[state].iter().find(|edge| edge.0.contains(*symbol)).map(|edge| edge.1 as usize)
            };
            held.iter().try_fold(0, step).is_some_and(|state| automaton.accepting[state])
        }
        Constraint::Own { .. } => held.iter().map(|symbol| symbol.index()).sum::<usize>() % 3 != 0,
    }
}

#[derive(Debug)]
struct IndexesAvoidThrees;

impl Propagator for IndexesAvoidThrees {
    fn narrow(&self, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        let total: Option<usize> = candidates.iter().map(|set| set.single().map(Symbol::index)).sum();
        if total.is_some_and(|total| total % 3 == 0) { Err(Contradiction) } else { Ok(()) }
    }
}

pub fn graph_of(layout: &Layout, constraints: Vec<Constraint>) -> Graph {
    let posted = |(clue, constraint)| Posted { constraint, origin: Origin { clue, name: "a clue".into() } };
    Graph::new(Arc::new(layout.clone()), constraints.into_iter().enumerate().map(posted))
}

/// Every solution, in order, unless there are more than `most` or they take too long to list.
pub fn brute_force(graph: &Graph, start: &[SymbolSet], most: usize) -> Option<Vec<Vec<Symbol>>> {
    let mut due = vec![Vec::new(); start.len()];
    for (_, posted) in graph.constraints() {
        due[posted.constraint.squares().iter().max().map_or(0, |square| square.index())].push(&posted.constraint);
    }
    let (mut solutions, mut open) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..20_000 {
        let Some(filling) = open.pop() else {
            solutions.reverse();
            return Some(solutions).filter(|solutions| solutions.len() <= most);
        };
        let Some(candidates) = start.get(filling.len()) else {
            solutions.push(filling);
            continue;
        };
        for symbol in candidates.iter() {
            let longer = [&filling[..], &[symbol]].concat();
            if due[filling.len()].iter().all(|constraint| holds(constraint, graph.layout().symbols(), &longer)) {
                open.push(longer);
            }
        }
    }
    None
}

/// Makes primitives, most of which a planted filling satisfies, so that puzzles often have solutions.
pub struct Maker {
    random: Xoshiro256PlusPlus,
    pub layout: Layout,
    planted: Vec<Symbol>,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let shapes =
            [(4, 4, 4), (4, 4, 4), (4, 4, 4), (5, 5, 5), (3, 3, 3), (3, 4, 4), (2, 4, 6), (2, 3, 9), (1, 3, 1)];
        let wide = [(2, 3, 16), (2, 3, 17), (2, 2, 32), (2, 2, 33), (2, 2, 64), (2, 2, 2)];
        let (rows, columns, count) = *[&shapes[..], &wide].concat().choose(&mut random).unwrap();
        let value = *[|index| index + 1, |index| index, |index| 3 * index + 2, |index| index * index + 1]
            .map(|value: fn(usize) -> usize| value)
            .choose(&mut random)
            .unwrap();
        let symbols = Symbols::new((0..count).map(|index| value(index).to_string()).collect()).unwrap();
        let layout = Layout::new(rows, columns, vec![Rectangle::of_size(rows, columns)], symbols, |_| true);
        let mut order: Vec<Symbol> = layout.symbols().iter().collect();
        order.shuffle(&mut random);
        let shift = |row: usize| if rows == 4 { [0, 2, 1, 3][row] } else { row };
        let planted =
            (0..rows * columns).map(|index| order[(index % columns + shift(index / columns)) % count]).collect();
        Self { random, layout, planted }
    }

    /// A number from 0 to `most`.
    pub fn up_to(&mut self, most: usize) -> usize {
        self.random.random_range(0..=most as u32) as usize
    }

    fn symbol(&mut self) -> Symbol {
        Symbol::new(self.up_to(self.layout.symbols().count() - 1))
    }

    fn set(&mut self, most: usize) -> SymbolSet {
        (0..self.up_to(most)).map(|_| self.symbol()).collect()
    }

    fn squares(&mut self, count: usize) -> Vec<Square> {
        let mut all: Vec<Square> = self.layout.squares().collect();
        all.shuffle(&mut self.random);
        let may_repeat = self.up_to(7) == 0;
        (0..count).map(|index| all[if may_repeat { self.up_to(all.len() - 1) } else { index % all.len() }]).collect()
    }

    fn total(&self, squares: &[Square]) -> i64 {
        squares.iter().map(|square| self.layout.symbols().value(self.planted[square.index()])).sum()
    }

    /// Candidates that hold the planted filling, with few enough to try them all.
    pub fn start(&mut self) -> Vec<SymbolSet> {
        let all = self.layout.symbols().all();
        let openness = if all.len() > 6 { self.up_to(1) } else { [1, 4, 20, 1000][self.up_to(3)] };
        (0..self.planted.len())
            .map(|index| match self.up_to(openness + 1) {
                0 | 1 => self.set(5) | SymbolSet::only(self.planted[index]),
                _ => all,
            })
            .collect()
    }

    pub fn primitive(&mut self) -> Constraint {
        let size = 1 + self.up_to(4);
        let squares = self.squares(size);
        let held: Vec<Symbol> = squares.iter().map(|square| self.planted[square.index()]).collect();
        let symbols = self.layout.symbols().clone();
        match self.up_to(13) {
            0 => Constraint::Allowed { square: squares[0], symbols: self.set(9) },
            1 => Constraint::Distinct(squares),
            2 | 3 => {
                let tests: [fn(i64, i64) -> bool; 5] = [
                    |one, other| one < other,
                    |one, other| one != other,
                    |one, other| one == other,
                    |one, other| (one - other).abs() != 1,
                    |one, other| (one + 2 * other) % 3 != 0,
                ];
                let relation = Arc::new(Relation::new(&symbols, tests[self.up_to(4)]));
                Constraint::Pair { squares: self.squares(2).try_into().unwrap(), relation }
            }
            4 | 5 => {
                let weights = [1, -1, 1, -1, 2, -3, 10, 0, 700, -100_000];
                let most = [0, 3, 6, 9][self.up_to(3)];
                let terms: Vec<_> = squares.iter().map(|&square| (square, weights[self.up_to(most)])).collect();
                let total: i64 = terms.iter().map(|&(square, weight)| weight * self.total(&[square])).sum();
                let (least, most) = [(0, 0), (0, 0), (0, 0), (-1, 2), (1, 1), (-9999, 0)][self.up_to(5)];
                Constraint::Sum { terms, total: total + least..=total + most }
            }
            6 => Constraint::DistinctSum { total: self.total(&squares), squares },
            7 => {
                let mut sets: Vec<SymbolSet> = (0..20).map(|_| self.set(size + 2)).collect();
                sets.push(held.iter().copied().collect());
                sets.retain(|set| set.len() == size);
                Constraint::Combinations { squares, sets: sets.into() }
            }
            8 => {
                let least = self.up_to(2);
                Constraint::Count { squares, symbols: self.set(symbols.count()), count: least..=least + self.up_to(2) }
            }
            9 => Constraint::SameMultiset([self.squares(size), squares]),
            10 => {
                let rows: Vec<Symbol> = (0..size * self.up_to(60)).map(|_| self.symbol()).chain(held).collect();
                Constraint::Table { squares, rows: rows.into() }
            }
            11 => {
                let mut transitions =
                    vec![vec![(SymbolSet::EMPTY, 0), (SymbolSet::EMPTY, 1), (SymbolSet::EMPTY, 2)]; 3];
                for edges in &mut transitions {
                    for symbol in symbols.iter() {
                        edges.get_mut(self.up_to(3)).into_iter().for_each(|edge| edge.0.insert(symbol));
                    }
                }
                let accepting = (0..3).map(|_| self.up_to(3) > 0).collect();
                Constraint::Automaton { squares, automaton: Arc::new(Automaton { transitions, accepting }) }
            }
            12 => {
                // It counts some symbols, up to three of them.
                let counted = self.set(2);
                let edges = |state: u32| vec![(symbols.all() - counted, state), (counted, (state + 1).min(3))];
                let accepting = (0..4).map(|_| self.up_to(2) > 0).collect();
                let automaton = Arc::new(Automaton { transitions: (0..4).map(edges).collect(), accepting });
                Constraint::Automaton { squares, automaton }
            }
            _ => Constraint::Own { squares, propagator: Arc::new(IndexesAvoidThrees) },
        }
    }

    /// Rows and columns, often regions and cages, and some other primitives.
    pub fn graph(&mut self) -> Graph {
        let (rows, columns) = (self.layout.rows(), self.layout.columns());
        let mut constraints = Vec::new();
        let mut partition = |part_of: &dyn Fn(usize) -> usize, parts: usize| {
            let part = |part| (0..rows * columns).filter(|&index| part_of(index) == part).map(Square::new).collect();
            constraints.extend((0..parts).map(part).map(Constraint::Distinct));
        };
        partition(&|index| index / columns, rows);
        partition(&|index| index % columns, columns);
        if rows == 4 && self.up_to(1) == 0 {
            partition(&|index| index / 8 * 2 + index % 4 / 2, 4);
        } else if rows == self.layout.symbols().count() && rows == columns && self.up_to(1) == 0 {
            // Rows that trade squares with the same planted symbol are a jigsaw with a solution.
            let mut regions: Vec<usize> = (0..rows * columns).map(|index| index / columns).collect();
            for _ in 0..3 {
                let (one, row) = (self.up_to(regions.len() - 1), self.up_to(rows - 1));
                let other = (row * columns..).find(|&other| self.planted[other] == self.planted[one]).unwrap();
                regions.swap(one, other);
            }
            partition(&|index| regions[index], rows);
        }
        if self.up_to(2) == 0 {
            let mut left: Vec<Square> = self.layout.squares().collect();
            left.sort_by_key(|square| (square.index() / columns / 2, square.index() % columns));
            while !left.is_empty() {
                let squares = left.split_off(left.len().saturating_sub(1 + self.up_to(3)));
                let total = self.total(&squares);
                let differ = squares.iter().map(|square| self.planted[square.index()]).collect::<SymbolSet>().len();
                if self.up_to(3) > 0 {
                    constraints.push(if differ == squares.len() {
                        Constraint::DistinctSum { squares, total }
                    } else {
                        Constraint::Sum {
                            terms: squares.iter().map(|&square| (square, 1)).collect(),
                            total: total..=total,
                        }
                    });
                }
            }
        }
        if self.up_to(3) == 0 {
            let squares = self.squares(6);
            for symbol in self.layout.symbols().iter().take(4) {
                let count = squares.iter().filter(|square| self.planted[square.index()] == symbol).count();
                let count = count.saturating_sub(self.up_to(1))..=count + self.up_to(1);
                constraints.push(Constraint::Count {
                    squares: squares.clone(),
                    symbols: SymbolSet::only(symbol),
                    count,
                });
            }
        }
        for _ in 0..self.up_to(5) {
            let primitive = self.primitive();
            if holds(&primitive, self.layout.symbols(), &self.planted) || self.up_to(3) == 0 {
                constraints.push(primitive);
            }
        }
        graph_of(&self.layout, constraints)
    }
}

/// A random puzzle and all its solutions.
pub fn puzzle(seed: u64) -> (Graph, Vec<SymbolSet>, Vec<Vec<Symbol>>) {
    let attempt = |attempt: u64| {
        let mut maker = Maker::new(seed ^ attempt << 40);
        let (graph, start) = (maker.graph(), maker.start());
        brute_force(&graph, &start, 2000).map(|solutions| (graph, start, solutions))
    };
    (0..).find_map(attempt).unwrap()
}

/// What each square holds in some of these fillings.
pub fn union(fillings: &[Vec<Symbol>], squares: usize) -> Vec<SymbolSet> {
    (0..squares).map(|square| fillings.iter().map(|filling| filling[square]).collect()).collect()
}
