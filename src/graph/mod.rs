//! The constraint graph, from which peers, legality and every engine's tables come.

mod derive;

use std::sync::{Arc, OnceLock};

use petgraph::graph::{NodeIndex, UnGraph};

pub use derive::{Derivation, Derived, MOST_LEFT};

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

/// Squares and constraints are nodes, and an edge joins each constraint to each of its squares. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Graph(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    layout: Arc<Layout>,
    /// The squares come first, in their own order.
    nodes: UnGraph<Node, ()>,
    peers: Vec<SquareSet>,
    derived: OnceLock<Vec<Derived>>,
}

impl Graph {
    pub fn new(layout: Arc<Layout>, constraints: impl IntoIterator<Item = Posted>) -> Self {
        let mut nodes = UnGraph::default();
        for square in layout.squares() {
            nodes.add_node(Node::Square(square));
        }
        let mut peers = vec![layout.set_of([]); layout.square_count()];
        for posted in constraints {
            let mut squares = posted.constraint.squares();
            squares.sort_unstable();
            squares.dedup();
            if posted.constraint.differing().is_some() {
                for &square in &squares {
                    peers[square.index()]
                        .extend(squares.iter().filter(|&&peer| peer != square).map(|peer| peer.index()));
                }
            }
            let node = nodes.add_node(Node::Constraint(posted));
            for square in squares {
                nodes.add_edge(node, NodeIndex::new(square.index()), ());
            }
        }
        Self(Arc::new(Shared { layout, nodes, peers, derived: OnceLock::new() }))
    }

    pub fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// The petgraph graph itself.
    pub fn nodes(&self) -> &UnGraph<Node, ()> {
        &self.0.nodes
    }

    fn entry(&self, node: NodeIndex) -> Option<(ConstraintId, &Posted)> {
        match &self.0.nodes[node] {
            Node::Constraint(posted) => {
                Some((ConstraintId((node.index() - self.0.layout.square_count()) as u32), posted))
            }
            Node::Square(_) => None,
        }
    }

    /// Every constraint, in the order of posting.
    pub fn constraints(&self) -> impl Iterator<Item = (ConstraintId, &Posted)> + Clone {
        self.0.nodes.node_indices().filter_map(|node| self.entry(node))
    }

    pub fn constraint(&self, id: ConstraintId) -> &Posted {
        let node = NodeIndex::new(self.0.layout.square_count() + id.0 as usize);
        self.entry(node).expect("only constraints follow the squares").1
    }

    /// The constraints that a square is in, the last posted first.
    pub fn constraints_on(&self, square: Square) -> impl Iterator<Item = (ConstraintId, &Posted)> + Clone {
        self.0.nodes.neighbors(NodeIndex::new(square.index())).filter_map(|node| self.entry(node))
    }

    /// The squares that some one constraint keeps from holding the same symbol as this one.
    pub fn peers(&self, square: Square) -> &SquareSet {
        &self.0.peers[square.index()]
    }

    /// The units: posted sets of squares that all differ. Only one as large as the alphabet must hold every symbol.
    pub fn units(&self) -> impl Iterator<Item = (ConstraintId, &[Square])> + Clone {
        let groups = self.constraints().filter(|(_, posted)| !matches!(posted.constraint, Constraint::Pair { .. }));
        groups.filter_map(|(id, posted)| Some((id, posted.constraint.differing()?)))
    }

    /// Whether units are all that the rules post.
    pub fn has_only_units(&self) -> bool {
        self.constraints().all(|(_, posted)| matches!(posted.constraint, Constraint::Distinct(_)))
    }

    /// Constraints that follow from the posted ones, the smallest first. They are worked out on first use.
    pub fn derived(&self) -> &[Derived] {
        self.0.derived.get_or_init(|| derive::all(self))
    }

    /// Whether each of these squares is a peer of all the others.
    pub fn all_differ(&self, squares: &[Square]) -> bool {
        (1..squares.len()).all(|index| self.sees_all(squares[index], &squares[..index]))
    }

    fn sees_all(&self, square: Square, others: &[Square]) -> bool {
        others.iter().all(|other| self.peers(square).contains(other.index()))
    }

    /// Splits squares into parts whose members all differ, greedily taking the largest part that it finds.
    pub fn differing_parts(&self, mut squares: Vec<Square>) -> Vec<Vec<Square>> {
        const MOST_SEEDS: usize = 24;
        let mut parts = Vec::new();
        while !squares.is_empty() {
            let grown = |seed: usize| {
                let mut part = vec![squares[seed]];
                for &square in squares[seed..].iter().chain(&squares[..seed]) {
                    if self.sees_all(square, &part) {
                        part.push(square);
                    }
                }
                part
            };
            let seeds = if squares.len() > MOST_SEEDS { 1 } else { squares.len() };
            let part = (0..seeds).rev().map(grown).max_by_key(Vec::len).unwrap_or_default();
            for member in &part {
                squares.iter().position(|square| square == member).map(|index| squares.remove(index));
            }
            parts.push(part);
        }
        parts
    }
}
