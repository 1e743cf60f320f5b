//! The techniques after singles, in the order that they are tried.

use std::cell::OnceCell;

use super::deduction::Collector;
use super::grid::Grid;
use super::score::Score;
use super::technique::Technique;
use super::techniques::chains::{self, ChainType};
use super::techniques::clues::{ClueCheck, Clues};
use super::techniques::joint::{Facts, JointFinder};
use super::techniques::link_graph::LinkGraph;
use super::techniques::trial::Strength;
use super::techniques::{almost_locked, fish, forcing, locked, subsets, uniqueness, what_if};
use crate::symbols::Symbol;

/// A search for the steps of one technique, or a few alike. Sizes and lengths count truths.
#[derive(Clone, Copy, Debug)]
pub enum Finder {
    Clues(ClueCheck),
    Joint(JointFinder),
    Locked,
    Naked(usize),
    Hidden(usize),
    DirectHidden(usize),
    Fish(usize),
    FinnedFish(usize),
    /// Chains of a kind, from one length to another.
    Chains(ChainType, usize, usize),
    Wings(usize),
    AlmostLockedSets,
    SetWings,
    UniqueLoops,
    HiddenRectangles,
    Bug,
    WhatIf,
    Forcing(Strength),
    CaseSplit,
}

const ANY_LENGTH: usize = 40;

/// In order of the lowest score that each can give.
pub const FINDERS: &[Finder] = &[
    Finder::Clues(ClueCheck::Allows),
    Finder::Clues(ClueCheck::Fillings),
    Finder::Locked,
    Finder::DirectHidden(2),
    Finder::DirectHidden(3),
    Finder::Clues(ClueCheck::Needs),
    Finder::Naked(2),
    Finder::Fish(2),
    Finder::Hidden(2),
    Finder::Joint(JointFinder::Cases),
    Finder::Joint(JointFinder::Classes),
    Finder::Joint(JointFinder::Shares),
    Finder::Naked(3),
    Finder::Joint(JointFinder::Equal),
    Finder::Joint(JointFinder::Totals(1, 3)),
    Finder::Joint(JointFinder::Tallies),
    Finder::Fish(3),
    Finder::Forcing(Strength::Short),
    Finder::Joint(JointFinder::Chains(1, 2)),
    Finder::Hidden(3),
    Finder::Chains(ChainType::X, 2, 2),
    Finder::Chains(ChainType::Xy, 2, 3),
    Finder::FinnedFish(2),
    Finder::Chains(ChainType::GroupedX, 2, 2),
    Finder::Wings(2),
    Finder::Chains(ChainType::W, 3, 3),
    Finder::UniqueLoops,
    Finder::Joint(JointFinder::Totals(4, 10)),
    Finder::HiddenRectangles,
    Finder::Joint(JointFinder::Chains(3, 5)),
    Finder::Naked(4),
    Finder::Fish(4),
    Finder::Hidden(4),
    Finder::Chains(ChainType::Colours, 2, ANY_LENGTH),
    Finder::Chains(ChainType::X, 3, ANY_LENGTH),
    Finder::Wings(3),
    Finder::Bug,
    Finder::FinnedFish(3),
    Finder::Chains(ChainType::GroupedX, 3, 4),
    Finder::FinnedFish(4),
    Finder::Wings(4),
    Finder::Wings(5),
    Finder::Chains(ChainType::Xy, 4, ANY_LENGTH),
    Finder::Chains(ChainType::Any, 2, ANY_LENGTH),
    Finder::Chains(ChainType::Grouped, 2, ANY_LENGTH),
    Finder::WhatIf,
    Finder::Forcing(Strength::OneSymbol),
    Finder::AlmostLockedSets,
    Finder::SetWings,
    Finder::Forcing(Strength::Static),
    Finder::Forcing(Strength::Dynamic),
    Finder::Forcing(Strength::Locked),
    Finder::Forcing(Strength::Nested),
    Finder::CaseSplit,
];

/// The link graphs of one position, without and with groups, each made when first needed.
pub type LinkGraphs = [OnceCell<Option<LinkGraph>>; 2];

impl Finder {
    /// The technique and score of its easiest step.
    pub fn plainest(self) -> (Technique, Score) {
        match self {
            Self::Clues(ClueCheck::Allows) => Technique::Clue.plain(),
            Self::Clues(ClueCheck::Fillings) => Technique::ClueFillings.plain(),
            Self::Clues(ClueCheck::Needs) => Technique::NeededSymbol.plain(),
            Self::Joint(finder) => finder.plainest(),
            Self::Locked => Technique::Pointing.plain(),
            Self::Naked(size) => subsets::NAKED[size - 2],
            Self::Hidden(size) => subsets::HIDDEN[size - 2],
            Self::DirectHidden(size) => subsets::DIRECT[size - 2],
            Self::Fish(size) => fish::PLAIN[size - 2],
            Self::FinnedFish(size) => fish::FINNED[size - 2],
            Self::Chains(kind, shortest, _) => kind.rated(shortest),
            Self::Wings(size) => almost_locked::WINGS[size - 2],
            Self::AlmostLockedSets => almost_locked::GENERAL,
            Self::UniqueLoops => Technique::UniqueRectangle.plain(),
            Self::SetWings => almost_locked::SET_WING,
            Self::HiddenRectangles => uniqueness::HIDDEN_RECTANGLE,
            Self::Bug => Technique::Bug.plain(),
            Self::WhatIf => what_if::THOROUGH,
            Self::Forcing(strength) => strength.floor(),
            Self::CaseSplit => Technique::CaseSplit.plain(),
        }
    }

    /// Whether it could give a step that is wanted. Cheap finders that give several techniques are always tried.
    pub fn is_wanted(self, collector: &Collector) -> bool {
        let plainest @ (_, floor) = self.plainest();
        match self {
            // Sudoku Explainer has neither, so a rating does without them.
            Self::SetWings | Self::HiddenRectangles => collector.taught.is_some() && collector.wants(plainest),
            Self::UniqueLoops => collector.wants(plainest) || collector.wants((Technique::UniqueLoop, floor)),
            Self::Joint(_) | Self::Bug | Self::AlmostLockedSets | Self::WhatIf | Self::Forcing(_) | Self::CaseSplit => {
                collector.wants(plainest)
            }
            Self::Chains(ChainType::Any | ChainType::Grouped, ..) => collector.wants(plainest),
            _ => collector.is_within_reach(floor),
        }
    }

    /// Whether its suppositions may run to any length.
    pub fn is_forcing(self) -> bool {
        self.supposes() && self.plainest().0 != Technique::WhatIf
    }

    /// Whether it supposes a candidate, or searches.
    pub fn supposes(self) -> bool {
        matches!(self, Self::WhatIf | Self::Forcing(_) | Self::CaseSplit)
    }

    /// Whether it is sound, or worth its cost, only if the puzzle has exactly one solution.
    pub fn needs_solution(self) -> bool {
        matches!(
            self,
            Self::UniqueLoops
                | Self::HiddenRectangles
                | Self::Bug
                | Self::Forcing(Strength::Locked | Strength::Nested)
                | Self::CaseSplit
        )
    }

    /// `solution` is the puzzle's only one, if it is known to have just one.
    pub fn find(
        self,
        grid: &Grid,
        graphs: &LinkGraphs,
        (clues, facts): (&mut Clues, &mut Facts),
        solution: Option<&[Symbol]>,
        collector: &mut Collector,
    ) {
        match self {
            Self::Clues(check) => clues.find(grid, collector, check),
            Self::Joint(finder) => finder.find(grid, facts, collector),
            Self::Locked => locked::find(grid, collector),
            Self::Naked(size) => subsets::naked(grid, collector, size),
            Self::Hidden(size) => subsets::hidden(grid, collector, size, false),
            Self::DirectHidden(size) => subsets::hidden(grid, collector, size, true),
            Self::Fish(size) => fish::find(grid, collector, size, false),
            Self::FinnedFish(size) => fish::find(grid, collector, size, true),
            Self::Chains(kind, _, longest) => {
                let graph =
                    graphs[usize::from(kind.has_groups())].get_or_init(|| LinkGraph::new(grid, kind.has_groups()));
                graph.iter().for_each(|graph| chains::find(grid, graph, collector, kind, longest));
            }
            Self::Wings(size) => almost_locked::wings(grid, collector, size),
            Self::AlmostLockedSets => almost_locked::general(grid, collector),
            Self::UniqueLoops => uniqueness::loops(grid, collector),
            Self::SetWings => almost_locked::set_wings(grid, collector),
            Self::HiddenRectangles => uniqueness::hidden_rectangles(grid, collector),
            Self::Bug => uniqueness::bug(grid, collector),
            Self::WhatIf => what_if::find(grid, &mut facts.narrowings, collector, solution),
            Self::Forcing(strength) => forcing::find(grid, collector, strength, solution),
            Self::CaseSplit => solution.into_iter().for_each(|solution| forcing::case_split(grid, collector, solution)),
        }
    }
}
