//! What the solvers of one graph share.

use std::sync::OnceLock;

use super::classic::ClassicShape;
use crate::graph::Graph;
use crate::tables::Tables;

/// A graph's tables, each made on first use.
pub struct Compiled {
    pub graph: Graph,
    pub classic: Option<ClassicShape>,
    plain: OnceLock<Tables>,
    thorough: OnceLock<Tables>,
}

impl Compiled {
    pub fn new(graph: &Graph) -> Self {
        Self {
            graph: graph.clone(),
            classic: ClassicShape::of(graph),
            plain: OnceLock::new(),
            thorough: OnceLock::new(),
        }
    }

    pub fn plain(&self) -> &Tables {
        self.plain.get_or_init(|| Tables::plain(&self.graph))
    }

    pub fn thorough(&self) -> &Tables {
        self.thorough.get_or_init(|| Tables::thorough(&self.graph))
    }
}
