//! The forms that constraints take in a search.

use super::cardinality::Cardinality;
use super::cover::Cover;
use super::diagram::Diagram;
use super::grid::Grid;
use super::group::{CommonPeers, Group, GroupContents};
use super::linear::Linear;
use super::trio::Trio;
use crate::constraint::Constraint;
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// One step of narrowing, in the form that is quickest to run.
#[derive(Clone, Debug)]
pub enum Kernel {
    Grid(Grid),
    /// The common peers of a unit of a grid.
    CommonPeers {
        unit: Vec<Variable>,
        symbols: SymbolSet,
        peers: Vec<CommonPeers>,
    },
    Group(Group),
    /// A variable keeps only some symbols.
    Keep {
        variable: Variable,
        symbols: SymbolSet,
    },
    /// A variable's symbol is kept out of other variables.
    Differ {
        variable: Variable,
        others: Vec<Variable>,
    },
    /// Other variables keep only the supports of a variable's candidates. Each entry pairs symbols with their supports.
    Support {
        variable: Variable,
        entries: Vec<(SymbolSet, SymbolSet)>,
        others: Vec<Variable>,
    },
    Linear(Linear),
    Trio(Trio),
    Cardinality(Cardinality),
    Cover(Cover),
    /// Each side keeps only the symbols that the other side may hold.
    SameSymbols([Vec<Variable>; 2]),
    Diagram(Diagram),
    Precedes {
        pairs: Vec<[Variable; 2]>,
        is_strict: bool,
    },
    Cases(Cases),
    /// Left to [`Constraint::narrow`].
    Generic {
        variables: Vec<Variable>,
        constraint: Constraint,
        /// Roughly how many vector instructions take as long as one lane does.
        lane_cost: u64,
    },
}

impl Kernel {
    pub(super) fn generic(constraint: &Constraint) -> Self {
        let variables = constraint.variables().into_owned();
        let cost = constraint.cost(variables.len());
        let cost = if matches!(constraint, Constraint::Partition { .. }) { cost / 4 } else { cost };
        Self::Generic { variables, constraint: constraint.clone(), lane_cost: 10 * cost as u64 }
    }

    /// The variables to blame for each way in which it can fail, in the order in which it tests them.
    pub(super) fn scopes(&self) -> Vec<Vec<Variable>> {
        vec![match self {
            Self::Grid(grid) => return grid.lines.iter().cloned().chain(grid.units().map(<[_]>::to_vec)).collect(),
            Self::CommonPeers { unit, .. } => unit.clone(),
            Self::Group(group) => group.variables.clone(),
            Self::Keep { variable, .. } => vec![*variable],
            Self::Differ { variable, others } | Self::Support { variable, others, .. } => {
                [&others[..], &[*variable]].concat()
            }
            Self::Linear(linear) => linear.parts.iter().flat_map(|part| &part.variables).copied().collect(),
            Self::Trio(trio) => trio.variables.to_vec(),
            Self::Cardinality(cardinality) => cardinality.parts.concat(),
            Self::Cover(cover) => cover.variables.clone(),
            Self::Generic { variables, .. } => variables.clone(),
            Self::SameSymbols(sides) => sides.concat(),
            Self::Diagram(diagram) => diagram.layers.iter().map(|layer| layer.0).collect(),
            Self::Precedes { pairs, .. } => pairs.concat(),
            Self::Cases(cases) => [&cases.others[..], &[cases.variable]].concat(),
        }]
    }

    /// Whether it treats all of so many symbols alike.
    pub(super) fn is_symmetric(&self, symbols: usize) -> bool {
        match self {
            Self::Group(group) => !matches!(group.contents, GroupContents::OneOf(_)),
            Self::Support { entries, .. } => {
                entries.len() == symbols && entries.iter().all(|(held, supported)| held == supported)
            }
            Self::Grid(_) | Self::CommonPeers { .. } | Self::Differ { .. } | Self::SameSymbols(_) => true,
            _ => false,
        }
    }

    /// Roughly how many vector instructions it takes.
    pub fn cost(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.cost(),
            Self::CommonPeers { unit, peers, .. } => 10 + CommonPeers::cost(peers, unit.len()),
            Self::Group(group) => group.cost(),
            Self::Keep { .. } => 10,
            Self::Differ { others, .. } => 10 + 3 * others.len(),
            Self::Support { entries, others, .. } => 10 + 5 * entries.len() + 3 * others.len(),
            Self::Linear(linear) => linear.cost(),
            Self::Trio(trio) => trio.cost(),
            Self::Cardinality(cardinality) => cardinality.cost(),
            Self::Cover(cover) => cover.cost(),
            Self::SameSymbols(sides) => 10 + 10 * sides[0].len(),
            Self::Diagram(diagram) => diagram.cost(),
            Self::Precedes { pairs, .. } => 10 + 35 * pairs.len(),
            Self::Cases(cases) => cases.cost(),
            // The lanes in which it runs are counted as it does.
            Self::Generic { .. } => 20,
        }
    }
}

/// The constraints that hold under conditions on one variable.
///
/// Each case is tried on its own. One that fails is ruled out, and a variable keeps what some case leaves it, which is known
/// as constructive disjunction.
#[derive(Clone, Debug)]
pub struct Cases {
    pub variable: Variable,
    /// Their symbols are disjoint.
    pub cases: Vec<Case>,
    /// The other variables of all the cases, each once.
    pub others: Vec<Variable>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub symbols: SymbolSet,
    pub kernels: Vec<Kernel>,
    /// Each of its variables by its place in `others`, with what it may hold in this case.
    pub allowed: Vec<(usize, SymbolSet)>,
}

impl Cases {
    fn cost(&self) -> usize {
        let of_case = |case: &Case| 20 + 12 * case.allowed.len() + case.kernels.iter().map(Kernel::cost).sum::<usize>();
        30 + 10 * self.others.len() + self.cases.iter().map(of_case).sum::<usize>()
    }
}
