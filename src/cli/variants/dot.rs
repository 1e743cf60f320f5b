//! The constraint graph in Graphviz's DOT.

use petgraph::dot::{Config, Dot};

use crate::graph::{Graph, Node};

pub fn write(graph: &Graph) -> String {
    let label = |node: &Node| match node {
        Node::Square(square) => graph.layout().position(*square).to_string(),
        // Graphviz reads HTML entities even in a plain label. petgraph escapes the rest.
        Node::Constraint(posted) => posted.origin.name.replace('&', "&amp;"),
    };
    let labelled = graph.nodes().map(|_, node| label(node), |_, ()| "");
    let shape = |_, (index, _)| match graph.nodes()[index] {
        Node::Square(_) => String::new(),
        Node::Constraint(_) => "shape = box ".to_owned(),
    };
    Dot::with_attr_getters(&labelled, &[Config::EdgeNoLabel], &|_, _| String::new(), &shape).to_string()
}
