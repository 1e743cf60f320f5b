//! The techniques after singles, in the order that they are tried.

use std::cell::OnceCell;

use super::deduction::Finds;
use super::grid::Grid;
use super::score::Score;
use super::technique::Technique;
use super::techniques::chains::{self, Kind};
use super::techniques::clues::{Clues, Look};
use super::techniques::trial::Reach;
use super::techniques::web::Web;
use super::techniques::{almost_locked, fish, forcing, locked, subsets, uniqueness};
use crate::symbols::Symbol;

/// One search. Sizes and lengths count truths.
#[derive(Clone, Copy, Debug)]
pub enum Rung {
    Clues(Look),
    Locked,
    Naked(usize),
    Hidden(usize),
    DirectHidden(usize),
    Fish(usize),
    FinnedFish(usize),
    /// Chains of a kind, from one length to another.
    Chains(Kind, usize, usize),
    Wings(usize),
    AlmostLockedSets,
    UniqueLoops,
    Bug,
    Forcing(Reach),
    CaseSplit,
}

const ANY_LENGTH: usize = 40;

/// In order of the lowest score that each can give.
pub const LADDER: &[Rung] = &[
    Rung::Clues(Look::Allows),
    Rung::Clues(Look::Fillings),
    Rung::Locked,
    Rung::DirectHidden(2),
    Rung::DirectHidden(3),
    Rung::Clues(Look::Needs),
    Rung::Naked(2),
    Rung::Fish(2),
    Rung::Hidden(2),
    Rung::Naked(3),
    Rung::Fish(3),
    Rung::Forcing(Reach::Short),
    Rung::Hidden(3),
    Rung::Chains(Kind::X, 2, 2),
    Rung::Chains(Kind::Xy, 2, 3),
    Rung::FinnedFish(2),
    Rung::Chains(Kind::GroupedX, 2, 2),
    Rung::Wings(2),
    Rung::Chains(Kind::W, 3, 3),
    Rung::UniqueLoops,
    Rung::Naked(4),
    Rung::Fish(4),
    Rung::Hidden(4),
    Rung::Chains(Kind::Colours, 2, ANY_LENGTH),
    Rung::Chains(Kind::X, 3, ANY_LENGTH),
    Rung::Wings(3),
    Rung::Bug,
    Rung::FinnedFish(3),
    Rung::Chains(Kind::GroupedX, 3, 4),
    Rung::FinnedFish(4),
    Rung::Wings(4),
    Rung::Wings(5),
    Rung::Chains(Kind::Xy, 4, ANY_LENGTH),
    Rung::Chains(Kind::Any, 2, ANY_LENGTH),
    Rung::Chains(Kind::Grouped, 2, ANY_LENGTH),
    Rung::Forcing(Reach::OneSymbol),
    Rung::AlmostLockedSets,
    Rung::Forcing(Reach::Static),
    Rung::Forcing(Reach::Dynamic),
    Rung::Forcing(Reach::Locked),
    Rung::Forcing(Reach::Nested),
    Rung::CaseSplit,
];

/// The webs of one position, without and with groups, each made when first needed.
pub type Webs = [OnceCell<Option<Web>>; 2];

impl Rung {
    /// The lowest score that it can give.
    pub fn floor(self) -> Score {
        match self {
            Self::Clues(Look::Allows) => Score::LOWEST,
            Self::Clues(Look::Fillings) => Technique::ClueFillings.floor(),
            Self::Clues(Look::Needs) => Technique::NeededSymbol.floor(),
            Self::Locked => locked::POINTING.1,
            Self::Naked(size) => subsets::NAKED[size - 2].1,
            Self::Hidden(size) => subsets::HIDDEN[size - 2].1,
            Self::DirectHidden(size) => subsets::DIRECT[size - 2].1,
            Self::Fish(size) => fish::PLAIN[size - 2].1,
            Self::FinnedFish(size) => fish::FINNED[size - 2].1,
            Self::Chains(kind, shortest, _) => kind.rated(shortest).1,
            Self::Wings(size) => almost_locked::WINGS[size - 2].1,
            Self::AlmostLockedSets => almost_locked::GENERAL.1,
            Self::UniqueLoops => uniqueness::RECTANGLE.1,
            Self::Bug => uniqueness::BUG.1,
            Self::Forcing(reach) => reach.floor().1,
            Self::CaseSplit => Score::HIGHEST,
        }
    }

    /// Whether it could give a step that is wanted. Cheap rungs that give several techniques are always tried.
    pub fn is_wanted(self, finds: &Finds) -> bool {
        let wants =
            |techniques: &[Technique]| techniques.iter().any(|&technique| finds.wants((technique, self.floor())));
        match self {
            Self::UniqueLoops => wants(&[Technique::UniqueRectangle, Technique::UniqueLoop]),
            Self::Bug => wants(&[Technique::Bug]),
            Self::AlmostLockedSets => wants(&[Technique::AlmostLockedSets]),
            Self::Chains(kind @ (Kind::Any | Kind::Grouped), shortest, _) => finds.wants(kind.rated(shortest)),
            Self::Forcing(reach) => finds.wants(reach.floor()),
            Self::CaseSplit => wants(&[Technique::CaseSplit]),
            _ => finds.is_within_reach(self.floor()),
        }
    }

    /// Whether it is sound, or worth its cost, only if the puzzle has exactly one solution.
    pub fn needs_solution(self) -> bool {
        matches!(self, Self::UniqueLoops | Self::Bug | Self::Forcing(Reach::Locked | Reach::Nested) | Self::CaseSplit)
    }

    /// `solution` is the puzzle's only one, if it is known to have just one.
    pub fn find(self, grid: &Grid, webs: &Webs, clues: &mut Clues, solution: Option<&[Symbol]>, finds: &mut Finds) {
        match self {
            Self::Clues(look) => clues.find(grid, finds, look),
            Self::Locked => locked::find(grid, finds),
            Self::Naked(size) => subsets::naked(grid, finds, size),
            Self::Hidden(size) => subsets::hidden(grid, finds, size, false),
            Self::DirectHidden(size) => subsets::hidden(grid, finds, size, true),
            Self::Fish(size) => fish::find(grid, finds, size, false),
            Self::FinnedFish(size) => fish::find(grid, finds, size, true),
            Self::Chains(kind, _, longest) => {
                let web = webs[usize::from(kind.has_groups())].get_or_init(|| Web::new(grid, kind.has_groups()));
                web.iter().for_each(|web| chains::find(grid, web, finds, kind, longest));
            }
            Self::Wings(size) => almost_locked::wings(grid, finds, size),
            Self::AlmostLockedSets => almost_locked::general(grid, finds),
            Self::UniqueLoops => uniqueness::loops(grid, finds),
            Self::Bug => uniqueness::bug(grid, finds),
            Self::Forcing(reach) => forcing::find(grid, finds, reach, solution),
            Self::CaseSplit => solution.into_iter().for_each(|solution| forcing::case_split(grid, finds, solution)),
        }
    }
}
