//! Draws a clue together with its images under a symmetry.
//!
//! The image of a cage is nearly always a true clue too, but that of a thermometer seldom is. So, as a setter would, it
//! draws the lines first, and looks for another solution that suits them all.

use std::rc::Rc;

use itertools::Itertools;

use super::clues::PlacedClues;
use super::construction::Construction;
use super::draft::Invented;
use super::grid::Filler;
use crate::layout::Square;
use crate::rules::{Mirror, Proposal};

/// How many cages are tried at one square before it is left on its own.
const CAGE_ATTEMPTS: usize = 8;
/// The most work for each search for a solution that suits some images.
const WISH_WORK: u64 = 1000;

impl Construction<'_> {
    /// A clue at a square and its images, if they fit and are at most `most`. It may change the solution.
    pub(super) fn mirrored(
        &mut self,
        placed: &mut PlacedClues<'_>,
        place: usize,
        anchor: Square,
        size: [usize; 2],
        most: usize,
    ) -> Option<Invented> {
        let request = &self.plan.invented[place];
        if self.plan.is_tiling(place) {
            let mut sizes = std::iter::repeat_n(Some(size), CAGE_ATTEMPTS).chain([None]);
            return sizes.find_map(|size| {
                let grown = size.and_then(|size| self.proposal(placed, request, size, anchor, None));
                let shape =
                    closed(grown.map_or_else(|| vec![anchor], |cage| cage.squares().to_vec()), &self.plan.mirrors);
                let fits = size.is_none() || (2..=request.proposing.size[1] + 1).contains(&shape.len());
                let first = fits.then(|| self.traced(placed, place, &shape))??;
                Some(self.with_images(placed, place, first)?.0)
            });
        }
        let first = self.proposal(placed, request, size, anchor, None)?;
        let (clue, is_true) =
            self.with_images(placed, place, first).filter(|(clue, _)| clue.proposals.len() <= most)?;
        if !is_true {
            placed.wishes -= 1;
            let wished = Rc::new(Invented { request: place, proposals: clue.proposals.clone() });
            // If the budget has ended or a clue does not load, the next step says so.
            let variant = self.variant_with(None, &[&placed.clues[..], &[wished]].concat(), false).ok()?;
            let start = variant.layout().start(&self.plan.givens);
            self.effort += 3 * WISH_WORK;
            placed.solution =
                Filler::new(&variant).fill(&start, WISH_WORK, &mut self.random, self.budget).ok()??.into();
        }
        Some(clue)
    }

    /// The rule's clue on just these squares, if it has one there.
    fn traced(&mut self, placed: &PlacedClues<'_>, place: usize, shape: &[Square]) -> Option<Proposal> {
        let request = &self.plan.invented[place];
        let proposal = self.proposal(placed, request, request.proposing.size, *shape.first()?, Some(shape))?;
        proposal.squares().iter().sorted().eq(shape.iter().sorted()).then_some(proposal)
    }

    /// A clue with its images, if they keep clear of each other, and whether they are all true of the solution.
    fn with_images(&mut self, placed: &PlacedClues<'_>, place: usize, first: Proposal) -> Option<(Invented, bool)> {
        let (mut clue, mut are_true) = (Invented { request: place, proposals: [first].into() }, true);
        for mirror in &self.plan.mirrors {
            let shape = image(clue.proposals[0].squares(), mirror);
            let true_image = self.traced(placed, place, &shape);
            let is_true = true_image.is_some();
            let image = true_image.or_else(|| self.wished(placed, place, &shape, mirror))?;
            let meets = |other: &&Proposal| other.spots.iter().any(|spot| image.spots.contains(spot));
            match clue.proposals.iter().find(meets) {
                None => {
                    are_true &= is_true;
                    clue.proposals.push(image);
                }
                // A line may be its own image backwards only if it reads the same from both ends.
                Some(same) if same.spots.iter().sorted().eq(image.spots.iter().sorted()) => {
                    (is_true || same.squares() == image.squares()).then_some(())?;
                }
                Some(_) => return None,
            }
        }
        Some((clue, are_true))
    }

    /// The clue that an image would be if the solution were mirrored with it.
    fn wished(
        &mut self,
        placed: &PlacedClues<'_>,
        place: usize,
        shape: &[Square],
        mirror: &Mirror,
    ) -> Option<Proposal> {
        let mut solution = (placed.wishes > 0).then(|| placed.solution.to_vec())?;
        mirror.iter().zip(&*placed.solution).for_each(|(square, &symbol)| solution[square.index()] = symbol);
        self.traced(&self.placed_clues(&solution, placed.clues.clone()), place, shape)
    }
}

fn image(squares: &[Square], mirror: &Mirror) -> Vec<Square> {
    squares.iter().map(|square| mirror[square.index()]).collect()
}

/// A cage joined with those of its images that overlap it.
fn closed(mut cage: Vec<Square>, mirrors: &[Mirror]) -> Vec<Square> {
    let overlaps = |cage: &[Square], image: &[Square]| !image.iter().map(|square| cage.contains(square)).all_equal();
    while let Some(image) = mirrors.iter().map(|mirror| image(&cage, mirror)).find(|image| overlaps(&cage, image)) {
        cage = cage.into_iter().chain(image).unique().collect();
    }
    cage
}
