//! Flat tables compiled from the graph, for the search to run on.

mod census;
mod diagram;
mod group;
mod linear;

use std::collections::BTreeMap;

pub use census::{Census, Class};
pub use diagram::Diagram;
pub use group::{Contents, Group};
pub use linear::Linear;

use crate::constraint::{Constraint, Relation, merged_terms, sets_with_total};
use crate::graph::Graph;
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet, Symbols};

/// Past this many sets times squares, bounds are the better bargain for a sum of distinct squares.
const MOST_SET_ENTRIES: usize = 400;

/// Past this many steps for one diagram, or for all, a constraint keeps its own form.
const MOST_DIAGRAM_STEPS: usize = 100_000;
const MOST_STEPS: usize = 2_000_000;
/// So that every square, and every symbol of every unit, can be numbered in 16 bits.
const MOST_UNIT_SQUARES: usize = 50_000;

/// One step of narrowing, in the form that is quickest to run.
#[derive(Clone, Debug)]
pub enum Kernel {
    Group(Group),
    /// A square's symbol is kept out of other squares.
    Differ {
        square: Square,
        others: Vec<Square>,
    },
    /// Other squares keep what goes with a square's candidates. Each entry pairs symbols with what goes with them.
    Support {
        square: Square,
        entries: Vec<(SymbolSet, SymbolSet)>,
        others: Vec<Square>,
    },
    Linear(Linear),
    Census(Census),
    /// Each side holds only what the other may.
    Mirror([Vec<Square>; 2]),
    Diagram(Diagram),
    /// Left to [`Constraint::narrow`].
    Plain {
        squares: Vec<Square>,
        constraint: Constraint,
    },
}

impl Kernel {
    fn squares(&self) -> Vec<Square> {
        match self {
            Self::Group(group) => group.squares.clone(),
            Self::Differ { square, others } | Self::Support { square, others, .. } => {
                [&others[..], &[*square]].concat()
            }
            Self::Linear(linear) => linear.parts.iter().flat_map(|part| &part.squares).copied().collect(),
            Self::Census(census) => census.parts.concat(),
            Self::Plain { squares, .. } => squares.clone(),
            Self::Mirror(sides) => sides.concat(),
            Self::Diagram(diagram) => diagram.layers.iter().map(|layer| layer.0).collect(),
        }
    }

    /// Roughly how many vector instructions it takes.
    fn cost(&self) -> usize {
        match self {
            Self::Group(group) => group.cost(),
            Self::Differ { others, .. } => 10 + 3 * others.len(),
            Self::Support { entries, others, .. } => 10 + 5 * entries.len() + 3 * others.len(),
            Self::Linear(linear) => linear.cost(),
            Self::Census(census) => census.cost(),
            Self::Mirror(sides) => 10 + 10 * sides[0].len(),
            Self::Diagram(diagram) => diagram.cost(),
            Self::Plain { squares, .. } => 1000 * squares.len(),
        }
    }
}

/// All that a search needs to know of a graph.
#[derive(Clone, Debug)]
pub struct Tables {
    pub graph: Graph,
    /// What each square may hold before any search.
    pub allowed: Vec<SymbolSet>,
    pub kernels: Vec<Kernel>,
    /// Whether every kernel treats all symbols alike.
    pub symmetric: bool,
    /// The squares of each kernel.
    pub scopes: Vec<Vec<Square>>,
    /// The squares of the units that hold every symbol, end to end.
    pub units: Vec<Square>,
    /// For each square, sets of symbols that its diagrams treat alike, such as the thirds of an entropic line.
    pub alike: Vec<Vec<SymbolSet>>,
    /// How constrained each square seems.
    pub prior: Vec<f32>,
    /// Roughly how many vector instructions one pass over the kernels takes, and one choice of guesses.
    pub cost: u64,
    pub choice_cost: u64,
}

impl Tables {
    /// The posted constraints alone, which are quick to compile.
    pub fn plain(graph: &Graph) -> Self {
        Builder::posted(graph).finish()
    }

    /// The posted constraints, those derived from them, and what groups can tell each other.
    pub fn thorough(graph: &Graph) -> Self {
        let mut builder = Builder::posted(graph);
        for derived in graph.derived() {
            match &derived.constraint {
                Constraint::SameMultiset(sides) => builder.kernels.push(Kernel::Mirror(sides.clone())),
                constraint => builder.add(constraint),
            }
        }
        graph.combined_sums().iter().for_each(|sum| builder.add(sum));
        group::connect(&mut builder.kernels, graph);
        builder.finish()
    }

    pub fn symbols(&self) -> &Symbols {
        self.graph.layout().symbols()
    }
}

struct Builder<'a> {
    graph: &'a Graph,
    symbols: &'a Symbols,
    allowed: Vec<SymbolSet>,
    kernels: Vec<Kernel>,
    /// For a list of squares, in order, the classes that are counted in it.
    counted: BTreeMap<Vec<Square>, Vec<Class>>,
    steps_left: usize,
    /// For a square and what goes with each of its symbols, the squares related to it in that way.
    related: BTreeMap<(Square, Vec<SymbolSet>), Vec<Square>>,
}

impl<'a> Builder<'a> {
    fn posted(graph: &'a Graph) -> Self {
        let symbols = graph.layout().symbols();
        let allowed = vec![symbols.all(); graph.layout().square_count()];
        let mut builder = Self {
            graph,
            symbols,
            allowed,
            kernels: Vec::new(),
            counted: BTreeMap::new(),
            steps_left: MOST_STEPS,
            related: BTreeMap::new(),
        };
        graph.constraints().for_each(|(_, posted)| builder.add(&posted.constraint));
        builder
    }

    fn add(&mut self, constraint: &Constraint) {
        let squares = constraint.squares();
        let repeats =
            merged_terms(&squares.iter().map(|&square| (square, 1)).collect::<Vec<_>>()).len() < squares.len();
        if squares.iter().all(|&square| square == squares[0]) {
            return self.add_unary(constraint, squares.first().copied());
        }
        match constraint {
            _ if repeats && constraint.differing().is_some() => self.allowed.fill(SymbolSet::EMPTY),
            Constraint::Distinct(_) => self.add_group(squares, Contents::Any),
            Constraint::Pair { squares, relation } => self.add_pair(*squares, relation),
            Constraint::Sum { terms, total } => {
                self.add_sum(merged_terms(terms), [*total.start(), *total.end()], constraint)
            }
            Constraint::DistinctSum { total, .. } => {
                if !self.add_distinct_sum(&squares, *total) {
                    self.add_group(squares.clone(), Contents::Any);
                    self.add_sum(squares.iter().map(|&square| (square, 1)).collect(), [*total; 2], constraint);
                }
            }
            Constraint::Combinations { sets, .. } => self.add_group(squares, Contents::OneOf(sets.to_vec())),
            Constraint::Count { symbols, count, .. } if squares.len() <= census::MOST_SQUARES => {
                self.add_class(Class::within(*symbols & self.symbols.all(), count, squares.len()), squares);
            }
            Constraint::Automaton { automaton, .. }
                if let Some(class) = Class::counted_by(automaton, squares.len(), self.symbols.all()) =>
            {
                self.add_class(class, squares);
            }
            Constraint::Table { .. } | Constraint::Automaton { .. } => self.add_diagram(constraint),
            _ => self.add_plain(constraint),
        }
    }

    /// A constraint on one square, or on none, is settled here and now.
    fn add_unary(&mut self, constraint: &Constraint, square: Option<Square>) {
        let Some(square) = square else {
            if constraint.narrow(self.symbols, &mut self.allowed).is_err() {
                self.allowed.fill(SymbolSet::EMPTY);
            }
            return;
        };
        let before = self.allowed[square.index()];
        let fits = |&symbol: &Symbol| {
            self.allowed[square.index()] = SymbolSet::only(symbol);
            constraint.narrow(self.symbols, &mut self.allowed).is_ok()
        };
        let kept = before.iter().filter(fits).collect();
        self.allowed[square.index()] = kept;
    }

    fn add_class(&mut self, class: Class, mut squares: Vec<Square>) {
        squares.sort_unstable();
        self.counted.entry(squares).or_default().push(class);
    }

    fn add_diagram(&mut self, constraint: &Constraint) {
        match Diagram::within(constraint, self.graph, &self.allowed, self.steps_left.min(MOST_DIAGRAM_STEPS)) {
            Some(diagram) => {
                self.steps_left = self.steps_left.saturating_sub(diagram.cost());
                self.kernels.push(Kernel::Diagram(diagram));
            }
            None => {
                self.steps_left = self.steps_left.saturating_sub(MOST_DIAGRAM_STEPS);
                self.add_plain(constraint);
            }
        }
    }

    fn add_plain(&mut self, constraint: &Constraint) {
        self.kernels.push(Kernel::Plain { squares: constraint.squares(), constraint: constraint.clone() });
    }

    fn add_group(&mut self, squares: Vec<Square>, contents: Contents) {
        self.kernels.push(Kernel::Group(Group::new(squares, contents, self.symbols)));
    }

    fn add_pair(&mut self, squares: [Square; 2], relation: &Relation) {
        let differ = self.graph.peers(squares[0]).contains(squares[1].index());
        for side in 0..2 {
            let own = |symbol| if differ { SymbolSet::only(symbol) } else { SymbolSet::EMPTY };
            let supports = self.symbols.iter().map(|symbol| relation.supports(side, symbol) - own(symbol)).collect();
            self.related.entry((squares[side], supports)).or_default().push(squares[1 - side]);
        }
    }

    /// Adds the sets that have this total, if they are few.
    fn add_distinct_sum(&mut self, squares: &[Square], total: i64) -> bool {
        let sets = sets_with_total(self.symbols, self.symbols.all(), squares.len(), total, 10 * MOST_SET_ENTRIES);
        let sets = sets.filter(|sets| sets.len() * squares.len() <= MOST_SET_ENTRIES);
        sets.map(|sets| self.add_group(squares.to_vec(), Contents::OneOf(sets))).is_some()
    }

    fn add_sum(&mut self, terms: Vec<(Square, i64)>, total: [i64; 2], constraint: &Constraint) {
        if let [(first, first_weight), (second, second_weight)] = terms[..]
            && first != second
        {
            let worth = |weight, value| i128::from(weight) * i128::from(value);
            let wanted = i128::from(total[0])..=i128::from(total[1]);
            let test = |one, other| wanted.contains(&(worth(first_weight, one) + worth(second_weight, other)));
            return self.add_pair([first, second], &Relation::new(self.symbols, test));
        }
        let squares: Vec<Square> = terms.iter().map(|&(square, _)| square).collect();
        let plain = total[0] == total[1] && !terms.is_empty() && terms.iter().all(|&(_, weight)| weight == 1);
        if plain && self.graph.all_differ(&squares) && self.add_distinct_sum(&squares, total[0]) {
            return;
        }
        match Linear::new(&terms, total, self.graph) {
            Some(linear) => self.kernels.push(Kernel::Linear(linear)),
            None => self.add_plain(constraint),
        }
    }

    fn finish(self) -> Tables {
        let Self { graph, symbols, allowed, kernels: others, related, counted, .. } = self;
        let mut kernels: Vec<Kernel> = related
            .into_iter()
            .map(|((square, supports), others)| relate(square, &supports, others, symbols))
            .collect();
        kernels.extend(others);
        let censuses = counted.into_iter().flat_map(|(squares, classes)| Census::of(&squares, classes, graph));
        kernels.extend(censuses.map(Kernel::Census));
        let symmetric = kernels.iter().all(|kernel| match kernel {
            Kernel::Group(group) => !matches!(group.contents, Contents::OneOf(_)),
            Kernel::Support { entries, .. } => {
                entries.len() == symbols.count() && entries.iter().all(|(held, supported)| held == supported)
            }
            Kernel::Differ { .. } | Kernel::Mirror(_) => true,
            _ => false,
        });
        let cost = kernels.iter().map(Kernel::cost).sum::<usize>() + 30 * allowed.len() + 500;
        let scopes: Vec<Vec<Square>> = kernels.iter().map(Kernel::squares).collect();
        let mut prior = vec![0.0; allowed.len()];
        for scope in &scopes {
            scope.iter().for_each(|square| prior[square.index()] += 1.0 / scope.len() as f32);
        }
        let alike = diagram::alike(&kernels, graph);
        let full = kernels.iter().filter_map(|kernel| match kernel {
            Kernel::Group(Group { squares, contents: Contents::All, .. }) => Some(squares),
            _ => None,
        });
        let units: Vec<Square> = full.take(MOST_UNIT_SQUARES / symbols.count()).flatten().copied().collect();
        let choice_cost =
            (symbols.count() * (6 * allowed.len() + 2 * units.len()) + 10 * (units.len() + allowed.len())) as u64;
        Tables {
            graph: graph.clone(),
            allowed,
            kernels,
            symmetric,
            scopes,
            units,
            prior,
            alike,
            cost: cost as u64,
            choice_cost,
        }
    }
}

fn relate(square: Square, supports: &[SymbolSet], others: Vec<Square>, symbols: &Symbols) -> Kernel {
    let each = || symbols.iter().map(SymbolSet::only).zip(supports);
    if each().all(|(held, &supported)| supported == symbols.all() - held) {
        return Kernel::Differ { square, others };
    }
    let mut entries: Vec<(SymbolSet, SymbolSet)> = Vec::new();
    for (held, &supported) in each().filter(|(_, supported)| !supported.is_empty()) {
        match entries.iter_mut().find(|entry| entry.1 == supported) {
            Some(entry) => entry.0 |= held,
            None => entries.push((held, supported)),
        }
    }
    Kernel::Support { square, entries, others }
}
