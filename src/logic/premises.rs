//! Singles out what a step from a clue rests on, by trying to do without each.

use itertools::Itertools;

use super::candidate::{Candidate, Truth};
use super::condition::Condition;
use super::deduction::{Deduction, Pattern};
use super::filler::Filler;
use super::grid::Grid;
use super::network::Network;
use super::techniques::finding::{self, Finding};
use super::techniques::joint::argument::{Argument, Clash};
use crate::constraint::{Removal, RemovalReason};
use crate::layout::Square;
use crate::symbols::SymbolSet;

/// The squares for which `holds` fails once they are `loosened`, along with those before them that it can do without.
fn needed(
    start: &[SymbolSet],
    squares: impl Iterator<Item = Square>,
    loosened: impl Fn(Square) -> SymbolSet,
    holds: impl Fn(&[SymbolSet]) -> bool,
) -> Vec<Square> {
    let mut candidates = start.to_vec();
    let is_needed = |&square: &Square| {
        let index = square.index();
        candidates[index] = loosened(square);
        let is_needed = candidates[index] != start[index] && !holds(&candidates);
        if is_needed {
            candidates[index] = start[index];
        }
        is_needed
    };
    squares.filter(is_needed).collect()
}

/// A few squares whose candidates are enough for a condition to rule some out or, if there are none, to fail.
pub fn squares_that_matter(
    network: &Network,
    condition: &Condition,
    start: &[SymbolSet],
    lost: &[Candidate],
) -> Vec<Square> {
    let holds = |candidates: &[SymbolSet]| {
        let mut left = candidates.to_vec();
        let is_gone = |left: &[SymbolSet], lost: &Candidate| !left[lost.square.index()].contains(lost.symbol);
        condition.narrow_step(&network.domains, &mut left).is_err()
            || (!lost.is_empty() && lost.iter().all(|lost| is_gone(&left, lost)))
    };
    let squares =
        needed(start, condition.squares.iter().copied(), |square| network.domains.of(square.into()).all(), holds);
    if squares.is_empty() { lost.iter().map(|lost| lost.square).dedup().collect() } else { squares }
}

/// The truths of a step from a stepwise condition: the squares whose pencil marks it needs.
pub fn truths(grid: &Grid, step: &Deduction, condition: &Condition) -> Vec<Truth> {
    let others =
        |placed: Candidate| Candidate::each(placed.square, grid.at(placed.square) - SymbolSet::only(placed.symbol));
    let lost: Vec<Candidate> = step.remove.iter().copied().chain(step.place.into_iter().flat_map(others)).collect();
    let is_alike = |removal: &Removal| match (&step.pattern, &removal.reason) {
        (Pattern::Finding(_, Finding::Region { need, .. }), RemovalReason::Region { need: other, .. }) => need == other,
        _ => true,
    };
    let holds = |candidates: &[SymbolSet]| {
        let removals = finding::removals(grid, condition, candidates).unwrap_or_default();
        let removals = removals.iter().filter(|removal| is_alike(removal));
        let takes = |lost: &Candidate, removal: &Removal| {
            removal.variable.as_square() == lost.square && removal.symbols.contains(lost.symbol)
        };
        lost.iter().all(|lost| removals.clone().any(|removal| takes(lost, removal)))
    };
    let pencilled = grid.empty_in(condition).filter(|square| grid.pencilled[square.index()]);
    let squares = match step.pattern {
        Pattern::Finding(_, Finding::Routine) => Vec::new(),
        _ => needed(&grid.candidates, pencilled, |square| grid.unpencilled(square), holds),
    };
    squares.into_iter().map(Truth::Square).collect()
}

/// Whether a step from clues would still rule out `lost` among these candidates, if some pairs of squares did not see each
/// other. Of a chain, it checks the links through clues. The candidates are left as they were.
pub fn follows(
    network: &Network,
    step: &Deduction,
    candidates: &mut [SymbolSet],
    lost: &[Candidate],
    overlooked: &[[Square; 2]],
) -> bool {
    if let Pattern::Joint(joint) = &step.pattern {
        let Argument::Chain(chain) = &joint.argument else { return false };
        return chain.clashes().all(|&Clash { condition, cause, effect, forces }| {
            !Filler::new(network, condition, candidates).with(cause, |filler| match forces {
                true => filler.without(SymbolSet::only(effect.symbol), &[effect.square], Filler::propagate),
                false => filler.with(effect, Filler::propagate),
            })
        });
    }
    let Some(index) = step.condition() else { return false };
    let mut filler = Filler::new(network, index, candidates);
    filler.overlooked = overlooked;
    match step.pattern {
        Pattern::Fillings(_) => {
            lost.iter().all(|&lost| !filler.with(lost, |filler| filler.propagate() && filler.may_fill()))
        }
        Pattern::Needs(_, symbol) => {
            let is_open = |square: &Square| {
                filler.at(*square) != SymbolSet::only(symbol)
                    || lost.iter().all(|lost| network.sees(lost.square, *square))
            };
            let squares = filler.condition.squares.iter().copied().filter(|&square| filler.at(square).contains(symbol));
            let places = squares.filter(is_open).collect_vec();
            places.iter().all(|&place| lost.iter().all(|lost| network.sees(lost.square, place)))
                && !filler.without(SymbolSet::only(symbol), &places, Filler::may_fill)
        }
        _ => filler
            .attempt(|filler| filler.narrow() && lost.iter().all(|lost| !filler.at(lost.square).contains(lost.symbol))),
    }
}

/// What a step from one clue cannot do without.
pub struct Reliance {
    /// Squares, each with the symbols that it must not hold.
    pub squares: Vec<(Square, SymbolSet)>,
    /// The pairs of its squares that must differ, although the clue does not say so.
    pub differing: Vec<[Square; 2]>,
}

/// The most squares for which it is worth finding which symbols matter, and the most pairs that are each tried.
const MAX_DETAILED: usize = 5;
const MAX_PAIRS: usize = 40;

pub fn reliance(grid: &Grid, step: &Deduction, condition: &Condition) -> Reliance {
    let (network, mut candidates) = (grid.network, grid.candidates.clone());
    let mut loosens = |square: Square, more: SymbolSet| {
        let before = candidates[square.index()];
        candidates[square.index()] |= more;
        let holds = (more - before).is_empty() || follows(network, step, &mut candidates, &step.remove, &[]);
        if !holds {
            candidates[square.index()] = before;
        }
        holds
    };
    let all = |square: Square| network.domains.of(square.into()).all();
    // The squares with the fewest candidates make the plainest reasons, so they are given up last.
    let order = condition.squares.iter().copied().sorted_by_key(|&square| usize::MAX - grid.at(square).len());
    let squares = order.filter(|&square| !loosens(square, all(square))).sorted_unstable().collect_vec();
    let barred = |&square: &Square| {
        let is_detailed = squares.len() <= MAX_DETAILED && !grid.is_filled(square);
        (
            square,
            (all(square) - grid.at(square))
                .iter()
                .filter(|&each| !is_detailed || !loosens(square, SymbolSet::only(each)))
                .collect(),
        )
    };
    let squares = squares.iter().map(barred).collect();
    let pairs = condition.squares.iter().tuple_combinations().map(|(&one, &other)| [one, other]);
    let minds_peers = !condition.is_distinct && !matches!(step.pattern, Pattern::Clue(_));
    let mut differing = pairs.filter(|&[one, other]| minds_peers && network.sees(one, other)).collect_vec();
    let (mut overlooked, are_few) = (Vec::new(), differing.len() <= MAX_PAIRS);
    differing.retain(|&pair| {
        overlooked.push(pair);
        !(are_few && follows(network, step, &mut candidates, &step.remove, &overlooked)) && overlooked.pop().is_some()
    });
    Reliance { squares, differing }
}
