//! The few ways to fill one clue, or two together, and what none of them leaves room for.

use itertools::Itertools;

use super::argument::{Argument, Joint};
use super::facts::{Known, Memo};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::filler::Filling;
use crate::logic::grid::Grid;
use crate::logic::technique::Technique;

const MAX_CASES: usize = 4;
/// Each square beyond these adds a tenth to the score.
const FEW_SQUARES: usize = 5;

pub fn find(grid: &Grid, fillings: &Memo<Filling>, collector: &mut Collector) {
    let listed = fillings.each().filter(|(_, known)| !known.facts.is_empty()).collect_vec();
    for (place, &(index, one)) in listed.iter().enumerate() {
        if one.facts.len() <= MAX_CASES {
            offer(
                grid,
                collector,
                vec![index],
                one.facts.iter().map(|each| placed(&one.squares, each).collect()).collect(),
            );
        }
        for &(earlier, other) in &listed[..place] {
            let meets = |(&one, &other): (&Square, &Square)| {
                one == other || (grid.network.sees(one, other) && !(grid.at(one) & grid.at(other)).is_empty())
            };
            if one.squares.iter().cartesian_product(&other.squares).any(meets) {
                collector.spend(10 * one.facts.len() * other.facts.len());
                let cases = together(grid, [other, one]).take(MAX_CASES + 1).collect_vec();
                offer(grid, collector, vec![earlier, index], cases);
            }
        }
        if !collector.spend(10 * place) {
            return;
        }
    }
}

fn placed<'a>(squares: &'a [Square], filling: &'a Filling) -> impl Iterator<Item = Candidate> + Clone + 'a {
    squares.iter().zip(filling).map(|(&square, &symbol)| Candidate::new(square, symbol))
}

/// The ways to fill both.
fn together<'a>(grid: &'a Grid, [one, other]: [&'a Known<Filling>; 2]) -> impl Iterator<Item = Vec<Candidate>> + 'a {
    one.facts.iter().cartesian_product(&other.facts).filter_map(move |(first, second)| {
        let (first, second) = (placed(&one.squares, first), placed(&other.squares, second));
        let clashes = first.clone().any(|one| second.clone().any(|other| grid.network.clash_plainly(one, other)));
        (!clashes).then(|| first.chain(second).sorted_unstable().dedup().collect())
    })
}

fn offer(grid: &Grid, collector: &mut Collector, conditions: Vec<usize>, cases: Vec<Vec<Candidate>>) {
    let Some((first, rest)) = cases.split_first().filter(|_| cases.len() <= MAX_CASES) else { return };
    let falls =
        |&rival: &Candidate, case: &[Candidate]| case.iter().any(|&held| grid.network.clash_plainly(held, rival));
    let rivals = first.iter().flat_map(|&held| grid.rivals(held)).filter(|rival| falls(rival, first));
    let squares = first.iter().map(|held| held.square).collect_vec();
    // What every case places will be crossed out of its peers when it is written in.
    let sure = first.iter().copied().filter(|held| rest.iter().all(|case| case.contains(held))).collect_vec();
    let is_news = |rival: &Candidate| squares.contains(&rival.square) || !falls(rival, &sure);
    let lost = rivals.filter(|rival| rest.iter().all(|case| falls(rival, case)) && is_news(rival));
    let remove = lost.sorted_unstable().dedup().collect();
    let truths = squares.iter().copied().map(Truth::Square).collect();
    let fillings = cases.iter().map(|case| case.iter().map(|held| held.symbol).collect()).collect();
    let extra = 2 * (conditions.len() - 1) + squares.len().saturating_sub(FEW_SQUARES);
    let kind = (Technique::ClueCases, Technique::ClueCases.floor().plus(extra));
    let joint = Joint { conditions, units: Vec::new(), argument: Argument::Cases { squares, fillings } };
    collector.offer(Deduction::removing(kind, remove, truths, Pattern::Joint(joint.into())));
}
