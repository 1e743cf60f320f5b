//! How far the steps of a level get, for the generator.

use std::sync::Arc;

use super::network::Network;
use super::walk::Purpose;
use super::{Level, Rating, Reasoner, Repertoire, Technique, rating};
use crate::budget::{Budget, Stopped};
use crate::constraint::Constraint;
use crate::graph::Posted;
use crate::layout::Square;
use crate::puzzle::Variant;
use crate::symbols::SymbolSet;

pub struct Reach {
    /// What [`Reasoner::rate`] gives, if the puzzle has one solution and is no harder than the ceiling.
    pub rating: Option<Rating>,
    /// The squares that the steps leave empty.
    pub empty: Vec<Square>,
    /// In units of a few nanoseconds, and the same on every machine.
    pub work: usize,
}

/// A variant's network without the constraints that follow from others.
struct Underived(Arc<Network>);

impl Reasoner {
    /// One that serves only up to a level. The lowest levels use nothing derived, which is most of the work of making one.
    pub fn up_to(variant: &Variant, ceiling: Level) -> Self {
        let is_sum =
            |posted: &Posted| matches!(posted.constraint, Constraint::Sum { .. } | Constraint::DistinctSum { .. });
        let has_sums = variant.player_graph().posted().any(is_sum);
        if ceiling >= if has_sums { Technique::InniesAndOuties } else { Technique::Leftovers }.level() {
            return Self::new(variant);
        }
        let underived = variant.compiled(|| Underived(Arc::new(Network::deriving(variant, false))));
        Self { variant: variant.clone(), network: Arc::clone(&underived.0) }
    }

    /// It tries no technique above `ceiling`, and so is quick to turn a puzzle down. It gives up, with no rating, once
    /// it has done more work than `patience`.
    pub fn reach(
        &self,
        start: &[SymbolSet],
        ceiling: Level,
        patience: usize,
        budget: &Budget,
    ) -> Result<Reach, Stopped> {
        let mut walk = self.walk(start, (Repertoire::up_to(ceiling), Purpose::Rating), budget);
        walk.patience = patience;
        let rating = rating::rate(&mut walk)?.filter(|rating| rating.level <= ceiling && walk.work_done() <= patience);
        Ok(Reach { rating, empty: walk.grid.empty_squares().collect(), work: walk.work_done() })
    }
}
