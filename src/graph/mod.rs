//! The constraint graph, from which peers, legality and every engine's tables come.

use std::sync::Arc;

use petgraph::graph::{NodeIndex, UnGraph};

use crate::constraint::Constraint;
use crate::layout::{Layout, Square, SquareSet};

/// A constraint's place in its graph, in the order of posting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub u32);

/// Where a constraint came from, which gives messages and hints their words.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The place of its clue among the variant's clues.
    pub clue: usize,
    /// What a player calls it: "row 3", "the cage at r1c1", "the knight's-move rule".
    pub name: Arc<str>,
}

/// A constraint and where it came from.
#[derive(Clone, Debug)]
pub struct Posted {
    pub constraint: Constraint,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Node {
    Square(Square),
    Constraint(Posted),
}

/// Squares and constraints are nodes, and an edge joins each constraint to each of its squares.
#[derive(Clone, Debug)]
pub struct Graph {
    layout: Arc<Layout>,
    /// The squares come first, in their own order.
    nodes: UnGraph<Node, ()>,
    peers: Vec<SquareSet>,
}

impl Graph {
    pub fn new(layout: Arc<Layout>, constraints: impl IntoIterator<Item = Posted>) -> Self {
        let mut nodes = UnGraph::default();
        for square in layout.squares() {
            nodes.add_node(Node::Square(square));
        }
        for posted in constraints {
            let mut squares = posted.constraint.squares();
            squares.sort_unstable();
            squares.dedup();
            let node = nodes.add_node(Node::Constraint(posted));
            for square in squares {
                nodes.add_edge(node, NodeIndex::new(square.index()), ());
            }
        }
        let mut graph = Self { layout, nodes, peers: Vec::new() };
        graph.peers = graph.layout.squares().map(|square| graph.find_peers(square)).collect();
        graph
    }

    fn find_peers(&self, square: Square) -> SquareSet {
        let groups = self.constraints_on(square).filter_map(|(_, posted)| posted.constraint.differing());
        self.layout.set_of(groups.flatten().copied().filter(|&peer| peer != square))
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The petgraph graph itself.
    pub fn nodes(&self) -> &UnGraph<Node, ()> {
        &self.nodes
    }

    fn entry(&self, node: NodeIndex) -> Option<(ConstraintId, &Posted)> {
        match &self.nodes[node] {
            Node::Constraint(posted) => {
                Some((ConstraintId((node.index() - self.layout.square_count()) as u32), posted))
            }
            Node::Square(_) => None,
        }
    }

    /// Every constraint, in the order of posting.
    pub fn constraints(&self) -> impl Iterator<Item = (ConstraintId, &Posted)> + Clone {
        self.nodes.node_indices().filter_map(|node| self.entry(node))
    }

    pub fn constraint(&self, id: ConstraintId) -> &Posted {
        let node = NodeIndex::new(self.layout.square_count() + id.0 as usize);
        self.entry(node).expect("only constraints follow the squares").1
    }

    /// The constraints that a square is in, the last posted first.
    pub fn constraints_on(&self, square: Square) -> impl Iterator<Item = (ConstraintId, &Posted)> + Clone {
        self.nodes.neighbors(NodeIndex::new(square.index())).filter_map(|node| self.entry(node))
    }

    /// The squares that some one constraint keeps from holding the same symbol as this one.
    pub fn peers(&self, square: Square) -> &SquareSet {
        &self.peers[square.index()]
    }

    /// The units: posted sets of squares that all differ. Only one as large as the alphabet must hold every symbol.
    pub fn units(&self) -> impl Iterator<Item = (ConstraintId, &[Square])> + Clone {
        let groups = self.constraints().filter(|(_, posted)| !matches!(posted.constraint, Constraint::Pair { .. }));
        groups.filter_map(|(id, posted)| Some((id, posted.constraint.differing()?)))
    }
}
