//! Asks rules for clues that fit a solution.

use std::collections::HashSet;
use std::rc::Rc;

use super::workshop::{Attempt, Draft, Workshop};

use crate::layout::{Square, Symbol};
use crate::puzzle::Variant;
use crate::rules::{Canvas, Habit, Instance, Proposal, Spot, Wish};

/// No square has more edges, or ends of rows and columns, than this.
const CLUES_AT_A_SQUARE: usize = 4;

pub struct Invented {
    /// Its place among the plan's invented rules.
    pub wish: usize,
    proposal: Proposal,
    instance: Instance,
}

/// Which way a redrawing should move a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Easier,
    Neither,
    Harder,
}

/// Clues being drawn on a solution.
struct Sketch<'a> {
    solution: &'a [Symbol],
    clues: Vec<Rc<Invented>>,
    taken: HashSet<Spot>,
}

impl Workshop<'_> {
    fn sketch<'a>(&self, solution: &'a [Symbol], clues: Vec<Rc<Invented>>) -> Sketch<'a> {
        let frame = self.filler.variant();
        let own = frame.marks().into_iter().flat_map(|mark| Spot::of(&mark, frame.layout()));
        let taken = own.chain(clues.iter().flat_map(|clue| clue.proposal.spots.iter().copied())).collect();
        Sketch { solution, clues, taken }
    }

    fn proposal(&mut self, sketch: &Sketch<'_>, wish: Wish, anchor: Square) -> Option<Proposal> {
        let (frame, size) = (self.filler.variant(), wish.proposer.size);
        let Sketch { solution, taken, .. } = sketch;
        let mut canvas = Canvas {
            layout: frame.layout(),
            solution,
            clues: frame.clues(),
            taken,
            random: &mut self.random,
            anchor,
            size,
        };
        (wish.proposer.propose)(&mut canvas)
    }

    /// Adds a clue of an invented rule at a square, and says whether one fitted.
    fn draw(&mut self, sketch: &mut Sketch<'_>, place: usize, anchor: Square, aim: Aim) -> bool {
        let mut wish = self.plan.invented[place];
        let [fewest, most] = wish.proposer.size;
        match (wish.proposer.habit, aim) {
            (Habit::Tiling, Aim::Easier) => wish.proposer.size = [fewest, fewest.midpoint(most)],
            (Habit::Tiling, Aim::Harder) => wish.proposer.size = [most, most],
            _ => {}
        }
        let Some(proposal) = self.proposal(sketch, wish, anchor) else { return false };
        sketch.taken.extend(&proposal.spots);
        let instance = proposal.instance(wish.key, self.plan.frame.layout());
        sketch.clues.push(Rc::new(Invented { wish: place, proposal, instance }));
        true
    }

    pub(super) fn is_tiling(&self, place: usize) -> bool {
        let wish = self.plan.invented[place];
        wish.proposer.habit == Habit::Tiling && wish.count.is_none()
    }

    /// Covers what is still bare with the tiling rules. Going in reading order leaves few squares stranded.
    fn tile(&mut self, sketch: &mut Sketch<'_>, aim: Aim) {
        let tilings: Vec<usize> = (0..self.plan.invented.len()).filter(|&place| self.is_tiling(place)).collect();
        for square in self.plan.frame.layout().squares() {
            if let Some(place) = self.random.pick(&tilings) {
                self.draw(sketch, place, square, aim);
            }
        }
    }

    /// The frame on a newly invented board.
    pub(super) fn shaped(&mut self) -> Attempt<Variant> {
        let (frame, sketch) = (&self.plan.frame, self.sketch(&[], Vec::new()));
        let mut rules = frame.definition().rules.clone();
        for &wish in &self.plan.shaping {
            rules.extend(
                self.proposal(&sketch, wish, Square::new(0)).map(|shape| shape.instance(wish.key, frame.layout())),
            );
        }
        Ok(frame.with_rules(rules)?)
    }

    /// A draft with every given and a full set of clues, unless those break some rule.
    pub(super) fn furnished(&mut self, solution: Vec<Symbol>) -> Attempt<Option<Draft>> {
        let (draft, invented) = (Draft::full(self.filler.variant(), solution), &self.plan.invented);
        if invented.is_empty() {
            return Ok(Some(draft));
        }
        let squares = self.plan.frame.layout().squares();
        let mut sketch = self.sketch(&draft.solution, Vec::new());
        let scattered: Vec<usize> = (0..invented.len()).filter(|&place| !self.is_tiling(place)).collect();
        let usual = |wish: Wish| match wish.proposer.habit {
            Habit::Scattered(density) => (density * squares.len()).div_ceil(100),
            _ => 0,
        };
        let mut wanted: Vec<usize> = invented.iter().map(|&wish| wish.count.unwrap_or_else(|| usual(wish))).collect();
        // The rules take turns, so that the first does not use up the room.
        for (turn, anchor) in (0..CLUES_AT_A_SQUARE)
            .flat_map(|_| self.random.shuffled(squares.clone()))
            .collect::<Vec<_>>()
            .into_iter()
            .enumerate()
        {
            for &place in scattered.iter().cycle().skip(turn % scattered.len().max(1)).take(scattered.len()) {
                if wanted[place] > 0 && self.draw(&mut sketch, place, anchor, Aim::Neither) {
                    wanted[place] -= 1;
                }
            }
        }
        self.tile(&mut sketch, Aim::Neither);
        let draft = self.with_clues(&draft, sketch.clues)?;
        Ok(draft.variant.violations(&draft.givens).is_empty().then_some(draft))
    }

    pub(super) fn with_clues(&mut self, draft: &Draft, mut clues: Vec<Rc<Invented>>) -> Attempt<Draft> {
        self.budget.check()?;
        clues.sort_by(|one, other| (one.wish, one.proposal.squares()).cmp(&(other.wish, other.proposal.squares())));
        let frame = self.filler.variant();
        let invented = clues.iter().map(|clue| &clue.instance);
        let variant = frame.with_rules(
            frame.definition().rules.iter().chain(invented).chain(&self.plan.deferred).cloned().collect(),
        )?;
        self.effort += 10 * draft.givens.len() as u64;
        Ok(Draft { variant, clues, rating: None, ..draft.clone() })
    }

    /// Whether the generator chooses how many clues of an invented rule there are.
    pub(super) fn is_adjustable(&self, place: usize) -> bool {
        self.plan.invented[place].count.is_none()
    }

    /// A draft with other clues of one rule around a square, if there can be.
    pub(super) fn redraw(&mut self, draft: &Draft, anchor: Square, aim: Aim) -> Attempt<Option<Draft>> {
        self.effort += draft.givens.len() as u64;
        let adjustable: Vec<usize> = (0..self.plan.invented.len()).filter(|&place| self.is_adjustable(place)).collect();
        let Some(place) = self.random.pick(&adjustable) else { return Ok(None) };
        let is_tiling = self.is_tiling(place);
        let mut cleared = self.random.shuffled(self.plan.frame.layout().neighbours(anchor));
        cleared.truncate(if is_tiling { 2 } else { 0 });
        cleared.extend((is_tiling || aim != Aim::Easier).then_some(anchor));
        let stays = |clue: &&Rc<Invented>| {
            clue.wish != place || !clue.proposal.squares().iter().any(|square| cleared.contains(square))
        };
        let mut sketch = self.sketch(&draft.solution, draft.clues.iter().filter(stays).cloned().collect());
        if is_tiling {
            self.tile(&mut sketch, aim);
            let singles =
                |clues: &[Rc<Invented>]| clues.iter().filter(|clue| clue.proposal.squares().len() == 1).count();
            if singles(&sketch.clues) > singles(&draft.clues).max(1) {
                return Ok(None);
            }
        } else if !self.draw(&mut sketch, place, anchor, aim) {
            return Ok(None);
        }
        self.with_clues(draft, sketch.clues).map(Some)
    }
}
