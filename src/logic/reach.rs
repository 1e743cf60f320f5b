//! How far the steps of a level get, for the generator.

use std::sync::{Arc, OnceLock};

use super::network::Network;
use super::walk::Purpose;
use super::{Level, Rating, Reasoner, Repertoire, rating};
use crate::budget::{Budget, Stopped};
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

/// For each of the lower levels, a variant's network without the derived constraints that only harder steps use.
#[derive(Default)]
struct LesserNetworks([OnceLock<Arc<Network>>; 4]);

impl Reasoner {
    /// What [`Self::reach`] gives, without the cost of preparing for steps above the ceiling.
    pub fn reach_within(
        variant: &Variant,
        start: &[SymbolSet],
        ceiling: Level,
        patience: usize,
        budget: &Budget,
    ) -> Result<Reach, Stopped> {
        let lesser = variant.compiled(LesserNetworks::default);
        let reasoner = match lesser.0.get(usize::from(ceiling.number()) - 1) {
            Some(network) => {
                let network = network.get_or_init(|| Arc::new(Network::new(variant, ceiling.ceiling())));
                Self { variant: variant.clone(), network: Arc::clone(network) }
            }
            None => Self::new(variant),
        };
        reasoner.reach(start, ceiling, patience, budget)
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
