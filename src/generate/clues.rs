//! Asks rules for clues that fit a solution.

use std::borrow::Cow;
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::construction::Construction;
use super::draft::{Draft, Invented, InventedClues, listed};
use super::error::{Attempt, GenerateError};
use super::goal::PLAIN_LEVEL;
use crate::constraint::Constraint;
use crate::error::Error;
use crate::layout::Square;
use crate::puzzle::Variant;
use crate::rules::{Canvas, Clue, ClueRequest, Placement, Proposal, Spot, Spots};
use crate::symbols::Symbol;

/// No square has more edges, or ends of rows and columns, than this.
const MAX_CLUES_PER_SQUARE: usize = 4;

/// How many solutions in a row may have no place for a kind of clue before it is given up.
const MAX_BARREN: usize = 12;

/// How often a solution may be changed to suit the images of its clues.
const MAX_WISHES: usize = 12;
/// How often a symmetric tiling is begun again for having cages of one square.
const MAX_RETILINGS: usize = 12;

/// Which way a redrawing should move a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bias {
    Easier,
    Neither,
    Harder,
    /// Cages so large that other clues are needed beside them.
    Hardest,
}

/// Clues being drawn on a solution.
pub(super) struct PlacedClues<'a> {
    pub solution: Cow<'a, [Symbol]>,
    pub clues: InventedClues,
    pub taken: Spots,
    /// How many more times the solution may be changed.
    pub wishes: usize,
}

impl PlacedClues<'_> {
    pub fn add(&mut self, clue: Invented) {
        clue.proposals.iter().for_each(|proposal| self.taken.add(&proposal.spots));
        self.clues.push(Rc::new(clue));
    }
}

impl Construction<'_> {
    pub(super) fn placed_clues<'a>(&self, solution: &'a [Symbol], clues: InventedClues) -> PlacedClues<'a> {
        let frame = self.filler.variant();
        let mut taken = Spots::clone(&frame.compiled(|| Spots::of(&frame.marks(), frame.layout())));
        clues.iter().flat_map(|clue| &clue.proposals).for_each(|proposal| taken.add(&proposal.spots));
        PlacedClues { solution: solution.into(), clues, taken, wishes: 0 }
    }

    /// A clue at a square, and on just the `traced` squares if there are any.
    pub(super) fn proposal(
        &mut self,
        placed: &PlacedClues<'_>,
        request: &ClueRequest,
        size: [usize; 2],
        anchor: Square,
        traced: Option<&[Square]>,
    ) -> Option<Proposal> {
        // A defined kind's test is interpreted.
        self.effort += if request.kind.program.is_some() { 100 } else { 1 };
        let frame = self.filler.variant();
        let PlacedClues { solution, taken, clues, .. } = placed;
        let is_sibling = |clue: &&Rc<Invented>| self.plan.invented[clue.request].key == request.key;
        let siblings = clues.iter().take_while(|_| request.is_interlocked()).filter(is_sibling);
        let others: Vec<Vec<Square>> = siblings.map(|clue| clue.proposals[0].cells().to_vec()).collect();
        let mut canvas = Canvas {
            layout: frame.layout(),
            solution,
            loaded: frame.loaded_rules(),
            taken,
            random: &mut self.random,
            anchor,
            size,
            settings: &request.settings,
            others: &others,
            traced,
            mirrors: &self.plan.mirrors,
        };
        request.propose(&mut canvas)
    }

    /// Adds a clue of an invented rule at a square, with its images, unless that makes more than `most`.
    /// Says how many it added.
    fn draw(
        &mut self,
        placed: &mut PlacedClues<'_>,
        place: usize,
        anchor: Square,
        size: [usize; 2],
        most: usize,
    ) -> usize {
        let clue = if self.plan.is_mirrored(place) {
            self.mirrored(placed, place, anchor, size, most)
        } else {
            let proposal = self.proposal(placed, &self.plan.invented[place], size, anchor, None);
            proposal.map(|proposal| Invented { request: place, proposals: [proposal].into() })
        };
        let count = clue.as_ref().map_or(0, |clue| clue.proposals.len());
        clue.into_iter().for_each(|clue| placed.add(clue));
        count
    }

    /// Covers the remaining squares with the tiling rules. Going in reading order leaves few squares stranded.
    fn tile(&mut self, placed: &mut PlacedClues<'_>, bias: Bias) {
        let tilings = (0..self.plan.invented.len()).filter(|&place| self.plan.is_tiling(place)).collect_vec();
        for square in self.plan.frame.layout().squares() {
            if !placed.taken.contains(Spot::Outline(square))
                && let Some(place) = self.random.pick(&tilings)
            {
                let [fewest, most] = self.plan.invented[place].proposing.size;
                let size = match bias {
                    Bias::Easier => [fewest, fewest.midpoint(most)],
                    Bias::Neither => [fewest, most],
                    Bias::Harder => [fewest.midpoint(most), most],
                    Bias::Hardest => [most, most],
                };
                self.draw(placed, place, square, size, usize::MAX);
            }
        }
    }

    /// The frame on a newly invented board.
    pub(super) fn reshaped_frame(&mut self) -> Attempt<Variant> {
        let (frame, placed) = (&self.plan.frame, self.placed_clues(&[], Vec::new()));
        let mut rules = frame.definition().rules.clone();
        for request in &self.plan.shaping {
            rules.extend(
                self.proposal(&placed, request, request.proposing.size, Square::new(0), None)
                    .map(|shape| shape.instance(&request.key, frame.layout())),
            );
        }
        Ok(frame.with_rules(rules)?)
    }

    /// A draft with every given and a full set of clues, unless those break some rule.
    pub(super) fn full_draft(&mut self, solution: Vec<Symbol>) -> Attempt<Option<Draft>> {
        if self.plan.invented.is_empty() {
            return Ok(Some(Draft::full(self.filler.variant(), solution)));
        }
        let is_mixed = (0..self.plan.invented.len()).any(|place| !self.plan.is_tiling(place));
        let bias = match self.ceiling {
            _ if self.plan.needs_givens() || self.plan.frame.layout().symbols().count() > 16 => Bias::Easier,
            _ if self.setbacks > 0 => Bias::Hardest,
            Some(ceiling) if is_mixed && ceiling >= PLAIN_LEVEL => Bias::Hardest,
            Some(ceiling) if ceiling > PLAIN_LEVEL => Bias::Harder,
            _ => Bias::Neither,
        };
        let PlacedClues { solution, clues, .. } = self.invent(&solution, bias);
        let is_missing = |&(place, request): &(usize, &ClueRequest)| {
            let may_never_fit = request.may_never_fit() || self.plan.is_mirrored(place);
            may_never_fit && request.count != Some(0) && clues.iter().all(|clue| clue.request != place)
        };
        if let Some((place, request)) = self.plan.invented.iter().enumerate().find(is_missing) {
            self.budget.check()?;
            self.barren += 1;
            let error = || fits_nowhere(request, self.filler.variant(), self.plan.is_mirrored(place));
            return if self.barren < MAX_BARREN { Ok(None) } else { Err(error()) };
        }
        self.barren = 0;
        let draft = self.with_clues(&Draft::full(self.filler.variant(), solution.into_owned()), clues)?;
        Ok((!draft.variant.is_broken_by(&draft.givens)).then_some(draft))
    }

    /// A full set of clues. Under a symmetry they may be on another solution.
    pub(super) fn invent<'a>(&mut self, solution: &'a [Symbol], bias: Bias) -> PlacedClues<'a> {
        let (plan, mut placed) = (self.plan, self.placed_clues(solution, Vec::new()));
        let scattered = (0..plan.invented.len()).filter(|&place| !plan.is_tiling(place));
        let (mirrored, plain): (Vec<usize>, _) = scattered.partition(|&place| plan.is_mirrored(place));
        placed.wishes = if plan.has_pattern { 0 } else { MAX_WISHES };
        self.scatter(&mut placed, &mirrored);
        placed.wishes = 0;
        self.scatter(&mut placed, &plain);
        let before = placed.clues.len();
        self.tile(&mut placed, bias);
        for _ in (0..MAX_RETILINGS).take_while(|_| !plan.mirrors.is_empty()) {
            if lone_squares(&placed.clues[before..]) <= 1 {
                break;
            }
            placed.clues.truncate(before);
            placed.taken = self.placed_clues(&[], placed.clues.clone()).taken;
            self.tile(&mut placed, bias);
        }
        placed
    }

    /// Draws the clues of some rules at random squares. The rules take turns, so that the first does not use up the room.
    fn scatter(&mut self, placed: &mut PlacedClues<'_>, places: &[usize]) {
        let (squares, invented) = (self.plan.frame.layout().squares(), &self.plan.invented);
        // Kinds of line share the room, or the one that fits most easily would take it all.
        let shares = 25 + 75 * invented.iter().filter(|request| request.proposing.is_line).count();
        let usual = |request: &ClueRequest| match request.proposing.placement {
            Placement::Scattered(density) if request.proposing.is_line => (density * squares.len()).div_ceil(shares),
            Placement::Scattered(density) => (density * squares.len()).div_ceil(100),
            _ => 0,
        };
        let mut wanted = invented.iter().map(|request| request.count.unwrap_or_else(|| usual(request))).collect_vec();
        // Long lines look set by hand, so short ones are drawn only if there would be too few.
        let mut long_lines = vec![0; invented.len()];
        for round in (0..=MAX_CLUES_PER_SQUARE).take_while(|_| !places.is_empty()) {
            for (turn, anchor) in self.random.shuffled(squares.clone()).into_iter().enumerate() {
                for &place in places.iter().cycle().skip(turn % places.len()).take(places.len()) {
                    let (request, [fewest, most]) = (&invented[place], invented[place].proposing.size);
                    let has_enough = round > 0 && request.count.is_none() && long_lines[place] > wanted[place];
                    if wanted[place] == 0 || has_enough {
                        continue;
                    }
                    let is_long = round == 0 && request.proposing.is_line;
                    let size = [if is_long { (fewest + most).div_ceil(2) } else { fewest }, most];
                    let room = request.count.map_or(usize::MAX, |_| wanted[place]);
                    let count = self.draw(placed, place, anchor, size, room);
                    wanted[place] = wanted[place].saturating_sub(count);
                    long_lines[place] += if request.proposing.is_line { count } else { 0 };
                }
            }
        }
    }

    /// The frame with some clues, and with the rules that waited for them if it `is_whole`. What it shares with the
    /// `base` draft, or else with the frame, is not loaded again.
    pub(super) fn variant_with(
        &mut self,
        base: Option<&Draft>,
        clues: &[Rc<Invented>],
        is_whole: bool,
    ) -> Attempt<Variant> {
        self.budget.check()?;
        let (plan, frame) = (self.plan, self.filler.variant());
        let (base, before) = base.map_or((frame, Vec::new()), |draft| (&draft.variant, listed(&draft.clues)));
        let first = frame.definition().rules.len();
        let (mut rules, mut places) = (base.definition().rules[..first].to_vec(), Vec::from_iter((0..first).map(Some)));
        let before: FxHashMap<_, _> =
            before.into_iter().map(|(_, proposal)| ptr::from_ref(proposal)).zip(first..).collect();
        for (owner, proposal) in listed(clues) {
            let (request, place) =
                (&plan.invented[clues[owner].request], before.get(&ptr::from_ref(proposal)).copied());
            let known = place.map(|place| base.definition().rules[place].clone());
            rules.push(known.unwrap_or_else(|| proposal.instance(&request.key, frame.layout())));
            places.push(place);
        }
        rules.extend(plan.deferred.iter().filter(|_| is_whole).cloned());
        if plan.invented.iter().any(ClueRequest::is_interlocked) {
            places.clear();
        }
        let variant = base.revised(rules, &places)?;
        let is_new = |clue: &&Clue| base.clues().iter().all(|old| !Arc::ptr_eq(old.loaded(), clue.loaded()));
        let loading = |clue: &Clue| if clue.kind().program.is_some() { 100 } else { 5 };
        self.effort += variant.clues().iter().filter(is_new).map(loading).sum::<u64>() + compiling_effort(&variant);
        Ok(variant)
    }

    pub(super) fn with_clues(&mut self, draft: &Draft, clues: InventedClues) -> Attempt<Draft> {
        Ok(Draft { variant: self.variant_with(Some(draft), &clues, true)?, clues, rating: None, ..draft.clone() })
    }

    /// For each rule in a draft's definition, the place of the invented clue that it is, if it is one.
    pub(super) fn owners(&self, draft: &Draft) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.filler.variant().definition().rules.len()];
        owners.extend(listed(&draft.clues).into_iter().map(|(owner, _)| Some(owner)));
        owners.resize(draft.variant.definition().rules.len(), None);
        owners
    }

    pub(super) fn without_clues(&mut self, draft: &Draft, gone: &[Rc<Invented>]) -> Attempt<Draft> {
        let stays = |clue: &&Rc<Invented>| !gone.iter().any(|gone| Rc::ptr_eq(gone, clue));
        self.with_clues(draft, draft.clues.iter().filter(stays).cloned().collect())
    }

    /// A draft with other clues of one rule around each of some squares, if there can be any.
    pub(super) fn redraw(&mut self, draft: &Draft, anchors: &[Square], bias: Bias) -> Attempt<Option<Draft>> {
        let mut changed = None::<InventedClues>;
        for &anchor in anchors {
            changed =
                self.reinvent(&draft.solution, changed.as_ref().unwrap_or(&draft.clues), anchor, bias).or(changed);
        }
        changed.map(|clues| self.with_clues(draft, clues)).transpose()
    }

    /// The clues for [`Self::redraw`].
    pub(super) fn reinvent(
        &mut self,
        solution: &[Symbol],
        clues: &[Rc<Invented>],
        anchor: Square,
        bias: Bias,
    ) -> Option<InventedClues> {
        self.effort += clues.len() as u64 / 4 + 1;
        let adjustable = (0..self.plan.invented.len()).filter(|&place| self.plan.is_adjustable(place)).collect_vec();
        let place = self.random.pick(&adjustable)?;
        let is_tiling = self.plan.is_tiling(place);
        let mut cleared = self.random.shuffled(self.plan.frame.layout().neighbours(anchor));
        cleared.truncate(if is_tiling { 2 } else { 0 });
        cleared.extend((is_tiling || bias != Bias::Easier).then_some(anchor));
        let cleared = self.plan.frame.layout().set_of(cleared);
        let is_cleared = |proposal: &Proposal| proposal.squares().iter().any(|at| cleared.contains(at.index()));
        let mut kept = Vec::with_capacity(clues.len() + 2);
        kept.extend(
            clues.iter().filter(|clue| clue.request != place || !clue.proposals.iter().any(is_cleared)).cloned(),
        );
        let mut placed = self.placed_clues(solution, kept);
        if is_tiling {
            self.tile(&mut placed, bias);
            if lone_squares(&placed.clues) > lone_squares(clues).max(1) {
                return None;
            }
        } else if self.draw(&mut placed, place, anchor, self.plan.invented[place].proposing.size, usize::MAX) == 0 {
            return None;
        }
        Some(placed.clues)
    }
}

fn lone_squares(clues: &[Rc<Invented>]) -> usize {
    clues.iter().flat_map(|clue| &clue.proposals).filter(|proposal| proposal.squares().len() == 1).count()
}

/// That of making a variant's graph, and what logic and search compile from it.
fn compiling_effort(variant: &Variant) -> u64 {
    let (squares, constraints) =
        (variant.layout().answer_count() as u64, variant.graph().posted().map(|posted| &posted.constraint));
    let costs = constraints.clone().map(|constraint| constraint.cost(constraint.variables().len()) as u64);
    let sums =
        constraints.filter(|constraint| matches!(constraint, Constraint::DistinctSum { .. } | Constraint::Sum { .. }));
    // Innies and outies are sought in every run of units.
    2 * squares + costs.sum::<u64>() / 60 + sums.count() as u64 * squares.min(700).pow(3) / 150_000
}

fn fits_nowhere(request: &ClueRequest, frame: &Variant, is_mirrored: bool) -> GenerateError {
    let error = Error::new(format!("no `{}` could be invented on any of {MAX_BARREN} solutions", request.key));
    if is_mirrored {
        return GenerateError::Impossible(error.with_help("its clues may not fit that symmetry: try a lesser one"));
    }
    let load = |sample| frame.with_rules([&frame.definition().rules[..], &[sample]].concat()).err();
    GenerateError::Impossible(error.with_help(request.advice(load)))
}
