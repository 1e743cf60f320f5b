//! What the solvers of one graph share.

use std::sync::OnceLock;

use super::classic::ClassicShape;
use crate::graph::Graph;
use crate::tables::Tables;

/// A graph's tables, each made on first use.
pub struct Compiled {
    pub graph: Graph,
    pub classic: Option<ClassicShape>,
    posted: OnceLock<Tables>,
    with_derived: OnceLock<Tables>,
}

impl Compiled {
    pub fn new(graph: &Graph) -> Self {
        let classic = ClassicShape::of(graph);
        Self { graph: graph.clone(), classic, posted: OnceLock::new(), with_derived: OnceLock::new() }
    }

    pub fn posted(&self) -> &Tables {
        self.posted.get_or_init(|| Tables::posted(&self.graph))
    }

    pub fn with_derived(&self) -> &Tables {
        self.with_derived.get_or_init(|| Tables::with_derived(&self.graph))
    }
}
