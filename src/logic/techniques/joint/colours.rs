//! Colouring by class. Clues tie the classes of squares together, as an entropic line does every third square, and a unit
//! has room for only so many of each class.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::argument::{Argument, ClassCount, Joint};
use super::facts::{Implication, Memo};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::technique::Technique;
use crate::symbols::SymbolSet;

const MAX_CLUES: usize = 6;

/// That a square holds a symbol of a class.
type Claim = (Square, SymbolSet);

/// What a claim leaves to another square by a condition: all of each class that it leaves any of.
#[derive(Clone, Copy)]
struct Effect {
    square: Square,
    left: SymbolSet,
    condition: usize,
}

/// Claims that stand or fall together, each with the earlier one and the condition that tie it in.
type Colour = Vec<(Claim, Option<(usize, usize)>)>;

struct Colouring<'a> {
    grid: &'a Grid<'a>,
    classes: Vec<SymbolSet>,
    effects: BTreeMap<Claim, Vec<Effect>>,
}

pub fn find(grid: &Grid, implications: &Memo<Implication>, collector: &mut Collector) {
    for partition in grid.network.partitions() {
        let colouring = Colouring::new(grid, partition, implications);
        let mut seen = Vec::new();
        for &claim in colouring.effects.keys() {
            if seen.contains(&claim) {
                continue;
            }
            let colour = colouring.colour(claim);
            seen.extend(colour.iter().map(|member| member.0));
            [false, true].into_iter().for_each(|holds| colouring.count(&colour, holds, collector));
            if !collector.spend(2000 * colour.len()) {
                return;
            }
        }
    }
}

impl<'a> Colouring<'a> {
    fn new(grid: &'a Grid<'a>, partition: &[SymbolSet], implications: &Memo<Implication>) -> Self {
        let domains = &grid.network.domains;
        let rest = partition.iter().fold(domains.of_squares().all(), |rest, &class| rest - class);
        let classes = partition.iter().copied().chain([rest]).collect_vec();
        let spanned = |set: SymbolSet| {
            classes.iter().filter(|&&class| !(class & set).is_empty()).fold(SymbolSet::EMPTY, |all, &class| all | class)
        };
        let mut effects = BTreeMap::<Claim, Vec<Effect>>::new();
        for (condition, known) in
            implications.each().filter(|&(index, _)| grid.network.conditions[index].is_on_board(domains))
        {
            for implied in known.facts.chunk_by(|one, other| one.candidate.square == other.candidate.square) {
                let own = implied[0].candidate.square;
                let is_open =
                    |class: &&SymbolSet| !(grid.at(own) & **class).is_empty() && !(grid.at(own) - **class).is_empty();
                for &class in classes.iter().filter(is_open).filter(|_| implied.len() == grid.at(own).len()) {
                    let implied = implied.iter().filter(|each| class.contains(each.candidate.symbol));
                    for (place, &square) in known.squares.iter().enumerate().filter(|&(_, &square)| square != own) {
                        let left = implied.clone().filter_map(|each| each.left.get(place));
                        let left = spanned(left.fold(SymbolSet::EMPTY, |all, &left| all | left));
                        if !left.is_empty() && !(grid.at(square) - left).is_empty() {
                            effects.entry((own, class)).or_default().push(Effect { square, left, condition });
                        }
                    }
                }
            }
        }
        Self { grid, classes, effects }
    }

    fn effects(&self, claim: Claim) -> &[Effect] {
        self.effects.get(&claim).map_or(&[], Vec::as_slice)
    }

    fn colour(&self, first: Claim) -> Colour {
        let (mut colour, mut followed): (Colour, _) = (vec![(first, None)], 0);
        while let Some(&(claim, _)) = colour.get(followed) {
            for &Effect { square, left, condition } in self.effects(claim) {
                let leads_back = |back: &Effect| (back.square, back.left) == claim && back.condition == condition;
                if self.effects((square, left)).iter().any(leads_back)
                    && colour.iter().all(|known| known.0 != (square, left))
                {
                    colour.push(((square, left), Some((followed, condition))));
                }
            }
            followed += 1;
        }
        colour
    }

    /// Looks for a unit that shows that the colour holds, or that it does not.
    fn count(&self, colour: &Colour, holds: bool, collector: &mut Collector) {
        let grid = self.grid;
        // What the other case would leave to each square, with the member and any condition that are the cause.
        let mut changes: Vec<(Square, SymbolSet, usize, Option<usize>)> = Vec::new();
        for (member, &((square, class), _)) in colour.iter().enumerate() {
            changes.push((square, if holds { grid.at(square) - class } else { class }, member, None));
        }
        for (member, &(claim, _)) in colour.iter().enumerate().filter(|_| !holds) {
            for effect in self.effects(claim) {
                if !changes.iter().any(|known| known.0 == effect.square && (known.1 - effect.left).is_empty()) {
                    changes.push((effect.square, effect.left, member, Some(effect.condition)));
                }
            }
        }
        let left = |square: Square| {
            changes.iter().filter(|change| change.0 == square).fold(grid.at(square), |left, change| left & change.1)
        };
        let units = changes.iter().flat_map(|change| grid.network.memberships(change.0)).map(|member| member.unit);
        for unit in units.sorted_unstable().dedup().filter(|&unit| grid.network.is_full(unit)) {
            let empty = grid.network.units[unit]
                .squares_at(grid.empty_places[unit])
                .map(|each| (each, left(each)))
                .collect_vec();
            let fault = |&class: &SymbolSet| {
                let within = empty.iter().filter(|each| (each.1 - class).is_empty());
                let room = within.clone().fold(SymbolSet::EMPTY, |all, each| all | each.1);
                let (places, needed) =
                    (empty.iter().filter(|each| !(each.1 & class).is_empty()), grid.missing(unit) & class);
                if within.clone().count() > room.len() {
                    return Some((room, within.map(|each| each.0).collect_vec()));
                }
                (places.clone().count() < needed.len()).then(|| (needed, places.map(|each| each.0).collect_vec()))
            };
            let Some((symbols, squares)) = self.classes.iter().find_map(fault).filter(|fault| !fault.0.is_empty())
            else {
                continue;
            };
            let is_crowded = squares.len() > symbols.len();
            let matters = |square: Square| match is_crowded {
                true => squares.contains(&square),
                false => {
                    empty.iter().any(|each| each.0 == square && (each.1 & symbols).is_empty())
                        && !(grid.at(square) & symbols).is_empty()
                }
            };
            let causes = changes.iter().filter(|change| matters(change.0)).collect_vec();
            let Some(first) = causes.first() else { continue };
            let members = causes.iter().map(|cause| colour[cause.2].0).unique().collect_vec();
            let mut conditions = self.ties(colour[first.2].0, &members);
            conditions.extend(causes.iter().filter_map(|cause| cause.3));
            let conditions = conditions.into_iter().unique().collect_vec();
            let others = causes.iter().filter(|cause| cause.3.is_some());
            let lost = others.flat_map(|cause| Candidate::each(cause.0, grid.at(cause.0) - cause.1)).unique().collect();
            if (1..=MAX_CLUES).contains(&conditions.len()) {
                collector.offer_if_readable(
                    grid,
                    self.step(conditions, unit, ClassCount { tied: members, holds, lost, symbols, squares }),
                );
            }
        }
    }

    /// The conditions that tie some claims of one colour to the first.
    fn ties(&self, first: Claim, members: &[Claim]) -> Vec<usize> {
        let colour = self.colour(first);
        let ties = colour.iter().filter(|known| members.contains(&known.0)).map(|known| known.1);
        ties.flat_map(|tie| std::iter::successors(tie, |tie| colour[tie.0].1)).map(|tie| tie.1).collect()
    }

    fn step(&self, conditions: Vec<usize>, unit: usize, count: ClassCount) -> Deduction {
        let grid = self.grid;
        let lost = |&(square, class): &Claim| {
            Candidate::each(square, if count.holds { grid.at(square) - class } else { grid.at(square) & class })
        };
        let remove = count.tied.iter().flat_map(lost).unique().collect();
        let read = conditions.iter().flat_map(|&index| grid.empty_in(&grid.network.conditions[index]));
        let mut truths = read.map(Truth::Square).collect_vec();
        match count.squares.len() > count.symbols.len() {
            true => truths.extend(count.squares.iter().copied().map(Truth::Square)),
            false => truths.extend(count.symbols.iter().map(|symbol| Truth::Unit(unit, symbol))),
        }
        let kind = (Technique::Classes, Technique::Classes.floor().plus(2 * (conditions.len() - 1)));
        let pattern =
            Pattern::Joint(Joint { conditions, units: vec![unit], argument: Argument::Classes(count) }.into());
        Deduction::removing(kind, remove, truths.into_iter().unique().collect(), pattern)
    }
}
