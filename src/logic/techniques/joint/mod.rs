//! Techniques that join what clues imply with each other and with the units. They read only the primitives, so they hold
//! for any rule.

pub mod argument;
mod assignment;
pub mod bounds;
mod cases;
mod chains;
mod colours;
mod equal;
mod facts;
mod shares;
mod tallies;
mod totals;

use crate::logic::deduction::Collector;
use crate::logic::grid::Grid;
use crate::logic::score::Score;
use crate::logic::technique::Technique;
pub use facts::Facts;

/// A search for one kind of step.
#[derive(Clone, Copy, Debug)]
pub enum JointFinder {
    Cases,
    Shares,
    Classes,
    Equal,
    Tallies,
    /// Sums of from one number of clues to another.
    Totals(usize, usize),
    /// Chains, from one number of strong links to another.
    Chains(usize, usize),
}

impl JointFinder {
    pub fn plainest(self) -> (Technique, Score) {
        match self {
            Self::Cases => Technique::ClueCases.plain(),
            Self::Shares => Technique::ClueSubset.plain(),
            Self::Classes => Technique::Classes.plain(),
            Self::Equal => Technique::EqualSquares.plain(),
            Self::Tallies => Technique::Tally.plain(),
            Self::Totals(fewest, _) => totals::rated(fewest),
            Self::Chains(shortest, _) => chains::rated(shortest),
        }
    }

    pub fn find(self, grid: &Grid, facts: &mut Facts, collector: &mut Collector) {
        match self {
            _ if !grid.network.has_clues => {}
            Self::Cases => cases::find(grid, facts.fillings(grid, collector), collector),
            Self::Shares => shares::find(grid, facts.parts(grid, collector), collector),
            Self::Classes if grid.network.partitions().is_empty() => {}
            Self::Classes => colours::find(grid, facts.implications(grid, collector), collector),
            Self::Equal => equal::find(grid, collector),
            Self::Tallies => {
                tallies::find(grid, facts.tallies.get_or_insert_with(|| tallies::all(grid.network)), collector)
            }
            Self::Totals(_, most) => totals::find(grid, collector, most),
            Self::Chains(_, longest) => {
                let needs: Vec<_> = facts.needs(grid, collector).each().collect();
                let needs =
                    needs.into_iter().flat_map(|(index, known)| known.facts.iter().map(move |&set| (index, set)));
                chains::find(grid, &Vec::from_iter(needs), facts.implications(grid, collector), collector, longest);
            }
        }
    }
}
