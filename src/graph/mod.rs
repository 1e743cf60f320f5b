//! The constraint graph, from which peers, legality and every engine's tables come.

mod derive;
mod node;
mod peers;
mod projection;
mod shortened;

use std::fmt;
use std::sync::{Arc, OnceLock};

use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

pub use derive::MOST_LEFT;
pub use node::{ConstraintId, Derivation, Derived, Edge, Node, Origin, Posted, Sources};

use crate::constraint::Constraint;
use crate::layout::Square;
use crate::symbols::Symbols;
use crate::variables::{Domains, Variable, VariableSet};

/// A puzzle's rules as the engines see them. Variables and constraints are nodes, and an edge joins each constraint
/// to each of its variables. Givens are not in it. It is cheap to clone.
///
/// ```
/// let puzzle = anydoku::Loader::new().parse("extends = '4x4'\nrules.cage = { sum = 6, cells = 'r1c1-r1c3' }")?;
/// let (graph, corner) = (puzzle.graph(), puzzle.layout().square_named("r1c4")?.into());
/// assert_eq!((graph.variables().len(), graph.units().count(), graph.peers(corner).count()), (16, 13, 7));
///
/// // Row 1 less the cage gives the corner's value.
/// let innie = graph.with_derived().constraints_on(corner).find(|node| node.variables() == [corner]).unwrap();
/// assert!(innie.added().map(|node| node.name()).eq(["row 1"]));
/// # Ok::<(), anydoku::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph(Arc<Shared>);

struct Shared {
    domains: Arc<Domains>,
    /// The variables come first, in their own order, then the posted constraints, then any derived ones.
    nodes: DiGraph<Node, Edge>,
    /// An index of `nodes`, and other forms of the graph, each made on first use.
    peers: OnceLock<Vec<VariableSet>>,
    derived: OnceLock<Vec<Derived>>,
    with_derived: OnceLock<Graph>,
    on_answer: OnceLock<Graph>,
}

impl Graph {
    pub(crate) fn new(domains: Arc<Domains>, constraints: Vec<Posted>) -> Self {
        let node_count = domains.variable_count() + constraints.len();
        let mut nodes = DiGraph::with_capacity(node_count, 4 * node_count);
        for variable in domains.variables() {
            nodes.add_node(Node::Variable(variable));
        }
        let mut members = Vec::new();
        for posted in constraints {
            add_constraint(&mut nodes, Node::Posted(posted), &mut members);
        }
        Self::of_nodes(domains, nodes)
    }

    fn of_nodes(domains: Arc<Domains>, nodes: DiGraph<Node, Edge>) -> Self {
        let (peers, derived, with_derived, on_answer) = Default::default();
        Self(Arc::new(Shared { domains, nodes, peers, derived, with_derived, on_answer }))
    }

    pub(crate) fn domains(&self) -> &Arc<Domains> {
        &self.0.domains
    }

    /// The petgraph graph itself.
    pub(crate) fn nodes(&self) -> &DiGraph<Node, Edge> {
        &self.0.nodes
    }

    /// Every variable: the squares in reading order, those of the layers, and then any that the rules have added.
    pub fn variables(&self) -> impl DoubleEndedIterator<Item = Variable> + ExactSizeIterator + Clone + use<> {
        self.0.domains.variables()
    }

    /// The symbols that a variable can hold, before any rule is applied.
    pub fn domain(&self, variable: Variable) -> &Symbols {
        self.0.domains.of(variable)
    }

    /// The square of the board that a variable is, if it is one.
    pub fn square(&self, variable: Variable) -> Option<Square> {
        (variable.index() < self.0.domains.square_count()).then(|| variable.as_square())
    }

    /// Whether a variable is no part of the answer. Fillings that differ only in helpers are one solution.
    pub fn is_helper(&self, variable: Variable) -> bool {
        variable.index() >= self.0.domains.answer_count()
    }

    fn node_index(&self, id: ConstraintId) -> NodeIndex {
        NodeIndex::new(self.0.domains.variable_count() + id.0 as usize)
    }

    fn constraint_at(&self, node: NodeIndex) -> ConstraintNode<'_> {
        let constraint = self.0.nodes[node].constraint().expect("only constraints follow the variables");
        let id = ConstraintId((node.index() - self.0.domains.variable_count()) as u32);
        ConstraintNode { id, constraint, graph: self }
    }

    pub(crate) fn constraint(&self, id: ConstraintId) -> ConstraintNode<'_> {
        self.constraint_at(self.node_index(id))
    }

    /// Every constraint, in the order of posting.
    pub fn constraints(&self) -> impl DoubleEndedIterator<Item = ConstraintNode<'_>> + ExactSizeIterator + Clone {
        (self.0.domains.variable_count()..self.0.nodes.node_count())
            .map(|node| self.constraint_at(NodeIndex::new(node)))
    }

    /// The constraints that clues have posted, in order.
    pub(crate) fn posted(&self) -> impl Iterator<Item = &Posted> + Clone {
        self.0.nodes.raw_nodes().iter().filter_map(|node| node.weight.posted())
    }

    /// The constraints that a variable is in, the last posted first.
    pub fn constraints_on(&self, variable: Variable) -> impl Iterator<Item = ConstraintNode<'_>> + Clone {
        let node = (variable.index() < self.0.domains.variable_count()).then(|| NodeIndex::new(variable.index()));
        self.0.nodes.neighbors_directed(node.unwrap_or(NodeIndex::end()), Incoming).map(|node| self.constraint_at(node))
    }

    /// The units: constraints whose variables all differ, such as rows and cages, but not relations of two squares.
    pub fn units(&self) -> impl Iterator<Item = ConstraintNode<'_>> + Clone {
        self.constraints().filter(|node| node.unit().is_some())
    }

    /// Whether units are all that the rules post.
    pub(crate) fn has_only_units(&self) -> bool {
        self.constraints().all(|node| matches!(node.constraint, Constraint::Distinct(_)))
    }
}

/// Adds a constraint, with an edge to each of its variables. `members` is scratch space.
fn add_constraint(nodes: &mut DiGraph<Node, Edge>, node: Node, members: &mut Vec<Variable>) -> NodeIndex {
    let constraint = node.constraint().expect("it is a constraint's node");
    let edge = if constraint.differing().is_some() { Edge::Differs } else { Edge::Constrains };
    members.clear();
    constraint.for_each_variable(|variable| members.push(variable));
    members.sort_unstable();
    members.dedup();
    let added = nodes.add_node(node);
    for member in members {
        nodes.add_edge(added, NodeIndex::new(member.index()), edge);
    }
    added
}

impl fmt::Debug for Graph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.constraints()).finish()
    }
}

/// One constraint of a [`Graph`].
#[derive(Clone, Copy)]
pub struct ConstraintNode<'a> {
    pub(crate) id: ConstraintId,
    pub(crate) constraint: &'a Constraint,
    graph: &'a Graph,
}

impl<'a> ConstraintNode<'a> {
    fn node(self) -> &'a Node {
        &self.graph.0.nodes[self.graph.node_index(self.id)]
    }

    /// What a player calls it: "row 3", "the cage at r1c1", "the innies".
    pub fn name(self) -> &'a str {
        match self.node() {
            Node::Posted(posted) => &posted.name,
            Node::Derived(_, derivation) => derivation.name(),
            Node::Variable(_) => unreachable!("it is a constraint's node"),
        }
    }

    /// Where it came from.
    pub fn origin(self) -> Origin {
        match self.node() {
            Node::Posted(posted) => Origin::Clue(posted.clue),
            Node::Derived(_, derivation) => Origin::Derived(*derivation),
            Node::Variable(_) => unreachable!("it is a constraint's node"),
        }
    }

    /// Its variables in order, with any repeats.
    pub fn variables(self) -> Vec<Variable> {
        self.constraint.variables().into_owned()
    }

    /// Those of them that are squares.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.variables().into_iter().filter_map(|variable| self.graph.square(variable))
    }

    /// Its variables, if it is a unit.
    pub(crate) fn unit(self) -> Option<&'a [Variable]> {
        self.constraint.differing().filter(|_| !matches!(self.constraint, Constraint::Pair { .. }))
    }

    /// Whether it is a unit with a variable for each symbol of their domain. Only such a unit must hold every symbol.
    pub fn is_full_unit(self) -> bool {
        self.unit().is_some_and(|unit| self.graph.0.domains.is_full(unit))
    }

    /// For a derived constraint, the posted ones that were added together to get it.
    pub fn added(self) -> impl Iterator<Item = Self> + Clone {
        self.sources_by(|edge| edge == Edge::Added)
    }

    /// For a derived constraint, the posted ones that were taken from those.
    pub fn subtracted(self) -> impl Iterator<Item = Self> + Clone {
        self.sources_by(|edge| edge == Edge::Subtracted)
    }

    pub(crate) fn sources(self) -> impl Iterator<Item = Self> + Clone {
        self.sources_by(|edge| matches!(edge, Edge::Added | Edge::Subtracted))
    }

    fn sources_by(self, wanted: impl Fn(Edge) -> bool + Clone) -> impl Iterator<Item = Self> + Clone {
        let edges = self.graph.0.nodes.edges(self.graph.node_index(self.id));
        edges.filter(move |edge| wanted(*edge.weight())).map(move |edge| self.graph.constraint_at(edge.target()))
    }
}

impl fmt::Debug for ConstraintNode<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ConstraintNode").field(&self.name()).field(&self.constraint.variables()).finish()
    }
}
