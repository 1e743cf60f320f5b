//! A step as people get it: its words, its effect, and what a picture of it shows.

use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use super::score::Score;
use super::technique::Technique;
use crate::constraint::Removal;
use crate::layout::{Layout, Square};
use crate::symbols::SymbolSet;

/// On a board of up to this many squares, singles are told for a child. With clues, it must have half as many.
pub const MAX_SMALL_BOARD: usize = 36;

/// One step of a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The way of reasoning.
    pub technique: Technique,
    /// What a player calls it. A rule may have its own name for a step, such as "thermometer bounds".
    pub title: String,
    /// How hard it is to see.
    pub difficulty: Score,
    /// The reason and the conclusion. A forcing chain takes several lines.
    pub text: String,
    /// The symbol that it places, if any. Of several, it is the first.
    pub place: Option<Candidate>,
    /// What else it places. One step can decide several unknowns of a layer that has two values, and draws the borders
    /// that then go without saying.
    pub also_placed: Vec<Candidate>,
    /// The candidates that it rules out.
    pub remove: Vec<Candidate>,
    /// The candidates that the placed symbol's peers lose.
    pub cleared: Vec<Candidate>,
    /// The squares to look at. Some may be unknowns of layers.
    pub squares: Vec<Square>,
    /// The candidates that make up its pattern.
    pub pattern: Vec<Candidate>,
    /// For a step that one clue or derived constraint takes with no trial of its fillings, why each candidate goes.
    /// It is not serialised.
    #[serde(skip)]
    pub reasons: Vec<Removal>,
    /// Where to look first, without the answer: "Look at box 1."
    pub look: String,
    /// The squares of the board that `look` speaks of.
    pub area: Vec<Square>,
    /// What to look for there, without the answer.
    pub nudge: String,
    /// The units and clues that it uses, the central ones first. With the candidates before it, they prove it.
    pub uses: Vec<Premise>,
    /// The links of its chain, in order, if it is one.
    pub links: Vec<Link>,
    /// For a single, the placed symbols that leave it no other choice.
    pub blockers: Vec<Blocker>,
}

impl Step {
    /// All that it places.
    pub fn placed(&self) -> impl Iterator<Item = Candidate> {
        self.place.iter().chain(&self.also_placed).copied()
    }

    /// Whether it goes without its name and score, as a single on a small board does.
    pub(crate) fn is_for_children(&self, layout: &Layout) -> bool {
        self.technique.is_single() && layout.square_count() <= MAX_SMALL_BOARD
    }

    /// Changes the candidates from those before this step to those after it.
    pub fn apply(&self, candidates: &mut [SymbolSet]) {
        for lost in self.remove.iter().chain(&self.cleared) {
            candidates.get_mut(lost.square.index()).into_iter().for_each(|set| set.remove(lost.symbol));
        }
        for placed in self.placed() {
            candidates.get_mut(placed.square.index()).into_iter().for_each(|set| *set = SymbolSet::only(placed.symbol));
        }
    }
}

/// A unit or a clue that a step uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Premise {
    /// What a player calls it: "row 3", "the cage at r1c1".
    pub name: String,
    /// Its squares, in reading order. Some may be unknowns of layers.
    pub squares: Vec<Square>,
    /// The place in [`Puzzle::clues`](crate::Puzzle::clues) of the clue that it is, or is a part of.
    pub clue: usize,
    /// Whether it only keeps its squares different, as a row or a box does.
    pub is_unit: bool,
    /// Whether the reasoning is about it, so that a picture should shade it. The others only say which squares see
    /// each other.
    pub is_central: bool,
}

/// A link of a chain. Each end is a candidate, or a group of them that holds if any one does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The end that the chain comes from.
    pub from: Vec<Candidate>,
    /// The end that it goes to.
    pub to: Vec<Candidate>,
    /// Of a strong link, at least one end holds. Of a weak one, at most one does.
    pub is_strong: bool,
}

/// A placed symbol that keeps the same symbol out of an empty square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blocker {
    /// The symbol, and where it stands.
    pub placed: Candidate,
    /// The square that sees it.
    pub blocked: Square,
}
