//! Flat tables compiled from the graph, for the search to run on.

mod blocks;
mod builder;
mod cardinality;
mod cover;
mod diagram;
mod grid;
mod group;
mod kernel;
mod linear;
mod trio;

use itertools::Itertools;

pub use cardinality::{Cardinality, Class};
pub use cover::Cover;
pub use diagram::Diagram;
pub use grid::{Grid, MAX_BOX_SIDE};
pub use group::{CommonPeers, Group, GroupContents};
pub use kernel::{Cases, Kernel};
pub use linear::Linear;
pub use trio::{Shift, Trio};

use crate::constraint::Constraint;
use crate::graph::Graph;
use crate::symbols::SymbolSet;
use crate::variables::{Domains, MAX_VARIABLES, Variable};
use builder::Builder;

/// Past this many steps for all diagrams, a constraint keeps its own form.
const MAX_STEPS: usize = 2_000_000;
/// So that every variable, and every symbol of every unit, can be numbered in 16 bits.
const MAX_UNIT_VARIABLES: usize = 65_000 - MAX_VARIABLES;

/// All that a search needs to know of a graph.
#[derive(Clone, Debug)]
pub struct Tables {
    pub graph: Graph,
    /// What each variable may hold before any search.
    pub allowed: Vec<SymbolSet>,
    pub kernels: Vec<Kernel>,
    /// The kernels from this one on follow from the others, so a sweep may leave them out.
    pub first_optional: usize,
    /// Those that work on one lane at a time.
    pub slow_kernels: Vec<Kernel>,
    /// Every symbol of the largest domain.
    pub all_symbols: SymbolSet,
    /// Whether there is one domain, and every kernel treats all symbols alike.
    pub symmetric: bool,
    /// The scopes of the kernels, and then of the slow ones.
    pub scopes: Vec<Vec<Variable>>,
    /// The full units of squares, end to end, and the size of each.
    pub units: Vec<Variable>,
    pub unit_size: usize,
    /// The side of a square box, if the first units are the rows, columns and boxes of the first squares.
    pub leading_box_side: Option<usize>,
    /// For each variable, sets of symbols that its kernels treat alike, such as the thirds of an entropic line.
    pub alike: Vec<Vec<SymbolSet>>,
    /// How constrained each variable seems.
    pub prior: Vec<f32>,
    /// Roughly how many vector instructions one pass over the kernels takes, and one choice of guesses among
    /// variables and units.
    pub cost: u64,
    pub choice_cost: u64,
}

impl Tables {
    /// The posted constraints alone, which are quick to compile.
    pub fn posted(graph: &Graph) -> Self {
        let mut builder = Builder::new(graph, graph.domains().start(&[]), MAX_STEPS);
        graph.constraints().for_each(|node| builder.add(node.constraint));
        let kernels = builder.take_kernels();
        Self::of(graph, builder.allowed, kernels, Vec::new())
    }

    /// The posted constraints, those derived from them, and the locked candidates between groups.
    pub fn with_derived(graph: &Graph) -> Self {
        let mut builder = Builder::new(graph, graph.domains().start(&[]), MAX_STEPS);
        let (limits, rest): (Vec<_>, Vec<_>) =
            graph.constraints().partition(|node| matches!(node.constraint, Constraint::Allowed { .. }));
        limits.iter().for_each(|node| builder.add(node.constraint));
        let enforced = builder.allowed.clone();
        for node in rest {
            builder.add(graph.shortened(node.constraint, &builder.allowed).as_ref().unwrap_or(node.constraint));
        }
        let mut posted = builder.take_kernels();
        for derived in graph.derived() {
            match &derived.constraint {
                Constraint::SameMultiset(sides) => builder.kernels.push(Kernel::SameSymbols(sides.clone())),
                constraint => builder.add(constraint),
            }
        }
        graph.combined_sums().iter().chain(&graph.feasible_sets()).for_each(|constraint| builder.add(constraint));
        let mut derived = builder.take_kernels();
        // A search under way has not started from `allowed`, which may be all that is left of a shortened sum.
        let narrowed = graph.variables().zip(&builder.allowed).filter(|&(own, set)| *set != enforced[own.index()]);
        posted.extend(narrowed.map(|(variable, &symbols)| Kernel::Keep { variable, symbols }));
        let kernels = posted.iter_mut().chain(&mut derived);
        let groups = kernels.filter_map(|kernel| if let Kernel::Group(group) = kernel { Some(group) } else { None });
        group::connect(groups, graph);
        Self::of(graph, builder.allowed, posted, derived)
    }

    fn of(graph: &Graph, allowed: Vec<SymbolSet>, mut posted: Vec<Kernel>, mut derived: Vec<Kernel>) -> Self {
        let domains = graph.domains();
        let is_slow = |kernel: &mut Kernel| matches!(kernel, Kernel::Generic { .. });
        let slow_kernels: Vec<Kernel> = posted.extract_if(.., is_slow).chain(derived.extract_if(.., is_slow)).collect();
        let full = posted.iter().chain(&derived).filter_map(|kernel| match kernel {
            Kernel::Group(Group { variables, contents: GroupContents::All(_), .. }) => Some(variables),
            _ => None,
        });
        let full = full.filter(|unit| unit.iter().all(|&variable| graph.square(variable).is_some()));
        let unit_size = domains.of_squares().count();
        let units: Vec<Variable> = full.take(MAX_UNIT_VARIABLES / unit_size).flatten().copied().collect();
        let [mut kernels, further_peers] = with_grids(posted);
        let first_optional = kernels.len();
        kernels.extend(derived);
        let mut scopes: Vec<Vec<Variable>> = kernels.iter().flat_map(Kernel::scopes).collect();
        let mut prior = vec![0.0; allowed.len()];
        for scope in scopes.iter().chain(&slow_kernels.iter().flat_map(Kernel::scopes).collect_vec()) {
            scope.iter().for_each(|variable| prior[variable.index()] += 1.0 / scope.len() as f32);
        }
        scopes.extend(further_peers.iter().chain(&slow_kernels).flat_map(Kernel::scopes));
        kernels.extend(further_peers);
        let leading_box_side = kernels.iter().find_map(|kernel| match kernel {
            Kernel::Grid(grid) => grid.leads(&units),
            _ => None,
        });
        let unit_steps = if leading_box_side.is_some() { units.len() } else { 2 * units.len() };
        Self {
            graph: graph.clone(),
            all_symbols: SymbolSet::lowest_few(domains.widest()),
            symmetric: domains.only().is_some()
                && kernels.iter().chain(&slow_kernels).all(|kernel| kernel.is_symmetric(unit_size)),
            alike: alike(&kernels, domains),
            cost: (kernels.iter().map(Kernel::cost).sum::<usize>() + 20 * allowed.len() + 500) as u64,
            choice_cost: (domains.widest() * (6 * allowed.len() + unit_steps) + 10 * (units.len() + allowed.len()))
                as u64,
            allowed,
            kernels,
            first_optional,
            slow_kernels,
            scopes,
            units,
            unit_size,
            leading_box_side,
            prior,
        }
    }

    pub fn domains(&self) -> &Domains {
        self.graph.domains()
    }
}

/// The same kernels, with each grid in place of its units, and apart from them the common peers of those units.
fn with_grids(kernels: Vec<Kernel>) -> [Vec<Kernel>; 2] {
    let groups = kernels.iter().filter_map(|kernel| if let Kernel::Group(group) = kernel { Some(group) } else { None });
    let (grids, owners) = Grid::among(&Vec::from_iter(groups));
    let (mut owners, mut kept, mut further) = (owners.into_iter(), Vec::new(), Vec::new());
    let first = kernels.iter().position(|kernel| matches!(kernel, Kernel::Group(_))).unwrap_or(0);
    for kernel in kernels {
        match kernel {
            Kernel::Group(unit) if let Some(Some(grid)) = owners.next() => {
                let (peers, symbols) = (grids[grid].further_peers(&unit), grids[grid].symbols);
                further.extend((!peers.is_empty()).then_some(Kernel::CommonPeers {
                    unit: unit.variables,
                    symbols,
                    peers,
                }));
            }
            kernel => kept.push(kernel),
        }
    }
    kept.splice(first..first, grids.into_iter().map(Kernel::Grid));
    [kept, further]
}

/// For each variable, the sets of two or more symbols that none of its diagrams tells apart, nor any cover that
/// needs every class.
fn alike(kernels: &[Kernel], domains: &Domains) -> Vec<Vec<SymbolSet>> {
    let mut alike: Vec<Option<Vec<SymbolSet>>> = vec![None; domains.variable_count()];
    let mut split = |variable: Variable, symbols: SymbolSet| {
        let sets = alike[variable.index()].get_or_insert_with(|| vec![domains.of(variable).all()]);
        *sets = cover::split(sets, symbols);
        sets.retain(|set| set.len() > 1);
    };
    for kernel in kernels {
        match kernel {
            Kernel::Diagram(diagram) => diagram.layers.iter().for_each(|(variable, bundles)| {
                bundles.iter().for_each(|bundle| split(*variable, bundle.symbols));
            }),
            // Guessing at the symbols that a quadruple does not name would tell little.
            Kernel::Cover(Cover { variables, classes, needed, .. }) if *needed == domains.shared(variables).all() => {
                variables.iter().cartesian_product(classes).for_each(|(&variable, &class)| split(variable, class));
            }
            _ => {}
        }
    }
    alike.into_iter().map(Option::unwrap_or_default).collect()
}
