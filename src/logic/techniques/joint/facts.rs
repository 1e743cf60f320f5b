//! What each clue implies by itself, kept until one of its squares changes.

use itertools::Itertools;

use super::tallies::Tally;
use crate::layout::Square;
use crate::logic::candidate::Candidate;
use crate::logic::deduction::Collector;
use crate::logic::filler::{Filler, Filling};
use crate::logic::grid::Grid;
use crate::logic::techniques::what_if::Narrowings;
use crate::symbols::SymbolSet;

/// The most empty squares of a clue that is examined.
const MAX_SQUARES: usize = 30;
/// The most squares of a clue, or of its part in one unit, whose fillings are listed, and the most fillings of each.
const MAX_LISTED_SQUARES: usize = 6;
const MAX_FILLINGS: usize = 40;
const MAX_PART_FILLINGS: usize = 400;
const MAX_IMPLYING_WORK: usize = 2_000_000;

/// Facts about one condition's empty squares.
pub struct Known<T> {
    /// When they were found, by the grid's clock.
    pub clock: u32,
    pub squares: Vec<Square>,
    pub facts: Vec<T>,
}

/// One kind of fact, for each posted condition that has any.
pub struct Memo<T>(Vec<Option<Known<T>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Memo<T> {
    pub fn each(&self) -> impl Iterator<Item = (usize, &Known<T>)> + Clone {
        self.0.iter().enumerate().filter_map(|(index, known)| Some((index, known.as_ref()?)))
    }

    pub fn of(&self, index: usize) -> Option<&Known<T>> {
        self.0.get(index)?.as_ref()
    }

    fn refresh(
        &mut self,
        grid: &Grid,
        collector: &mut Collector,
        find: impl Fn(&mut Filler, &[Square]) -> Vec<T>,
    ) -> &Self {
        let (conditions, mut candidates) = (&grid.network.conditions, grid.candidates.clone());
        self.0.resize_with(conditions.partition_point(|condition| !condition.is_derived()), || None);
        for (index, (known, condition)) in self.0.iter_mut().zip(conditions).enumerate() {
            known.take_if(|known| known.squares.iter().any(|square| grid.changed_at[square.index()] > known.clock));
            if known.is_some() || condition.is_stepwise || !collector.spend(condition.squares.len()) {
                continue;
            }
            let squares = grid.empty_in(condition).collect_vec();
            if (2..=MAX_SQUARES).contains(&squares.len()) {
                let mut filler = Filler::new(grid.network, index, &mut candidates);
                let facts = find(&mut filler, &squares);
                collector.spend(2 * filler.work);
                *known = Some(Known { clock: grid.clock, squares, facts });
            }
        }
        self
    }
}

/// What a candidate leaves to each empty square of a clue. If the clue rules it out, there is nothing.
pub struct Implication {
    pub candidate: Candidate,
    pub left: Vec<SymbolSet>,
}

impl Known<Implication> {
    /// The candidates of its other squares that hold if this one does.
    pub fn forced_by(&self, one: Candidate) -> impl Iterator<Item = Candidate> {
        let found = self.facts.binary_search_by_key(&one, |each| each.candidate).ok();
        let left = self.squares.iter().zip(found.map_or(&[][..], |found| &self.facts[found].left));
        left.filter_map(move |(&square, left)| {
            Some(Candidate::new(square, left.single().filter(|_| square != one.square)?))
        })
    }

    /// Whether the first candidate rules out the second.
    pub fn excludes(&self, one: Candidate, other: Candidate) -> bool {
        let found = self.facts.binary_search_by_key(&one, |each| each.candidate).ok();
        let left = found.zip(self.squares.binary_search(&other.square).ok());
        left.and_then(|(one, place)| self.facts[one].left.get(place)).is_some_and(|left| !left.contains(other.symbol))
    }
}

/// The squares that a clue has in one full unit, and the ways to fill them.
pub struct Part {
    pub unit: usize,
    pub squares: Vec<Square>,
    pub fillings: Vec<Filling>,
    /// The sets of symbols that those hold.
    pub sets: Vec<SymbolSet>,
}

#[derive(Default)]
pub struct Facts {
    fillings: Memo<Filling>,
    implications: Memo<Implication>,
    needs: Memo<SymbolSet>,
    parts: Memo<Part>,
    pub(super) tallies: Option<Vec<Tally>>,
    pub narrowings: Narrowings,
}

impl Facts {
    /// All the ways to fill a clue, if they are few.
    pub(super) fn fillings(&mut self, grid: &Grid, collector: &mut Collector) -> &Memo<Filling> {
        self.fillings.refresh(grid, collector, |filler, squares| {
            let is_listed = squares.len() <= MAX_LISTED_SQUARES && filler.condition.is_on_board(&grid.network.domains);
            is_listed.then(|| filler.fillings(squares, MAX_FILLINGS)).flatten().unwrap_or_default()
        })
    }

    /// In order of candidate.
    pub(super) fn implications(&mut self, grid: &Grid, collector: &mut Collector) -> &Memo<Implication> {
        self.implications.refresh(grid, collector, |filler, squares| {
            let left = |filler: &mut Filler| {
                if filler.propagate() { squares.iter().map(|&square| filler.at(square)).collect() } else { Vec::new() }
            };
            let candidates = squares.iter().flat_map(|&square| Candidate::each(square, grid.at(square)));
            let implied = |candidate| {
                (filler.work < MAX_IMPLYING_WORK).then(|| Implication { candidate, left: filler.with(candidate, left) })
            };
            candidates.map_while(implied).collect()
        })
    }

    /// The sets of one symbol, two symbols or a class, of which a clue must hold at least one.
    pub(super) fn needs(&mut self, grid: &Grid, collector: &mut Collector) -> &Memo<SymbolSet> {
        self.needs.refresh(grid, collector, |filler, squares| {
            let (mut needs, mut witnesses) = (Vec::<SymbolSet>::new(), Vec::<SymbolSet>::new());
            let held = |filler: &Filler| squares.iter().fold(SymbolSet::EMPTY, |all, &square| all | filler.at(square));
            let pool = Some(held(filler)).filter(|_| filler.condition.is_on_board(&grid.network.domains));
            let ones = pool.unwrap_or_default().iter().map(SymbolSet::only);
            let twos = ones.clone().tuple_combinations().map(|(one, other)| one | other);
            let classes = grid.network.partitions().iter().flatten().filter_map(|&class| Some(class & pool?));
            for set in ones.chain(twos).chain(classes) {
                let is_implied = needs.iter().any(|&need| (need - set).is_empty())
                    || squares.iter().any(|&square| (filler.at(square) - set).is_empty());
                if set.is_empty() || is_implied || witnesses.iter().any(|&witness| (witness & set).is_empty()) {
                    continue;
                }
                match filler.without(set, squares, |filler| filler.may_fill().then(|| held(filler))) {
                    Some(witness) => witnesses.push(witness),
                    None => needs.push(set),
                }
            }
            needs
        })
    }

    pub(super) fn parts(&mut self, grid: &Grid, collector: &mut Collector) -> &Memo<Part> {
        let network = grid.network;
        self.parts.refresh(grid, collector, |filler, squares| {
            let is_on_board = filler.condition.is_on_board(&network.domains);
            let members = squares
                .iter()
                .flat_map(|&square| network.memberships(square).iter().map(move |each| (each.unit, square)));
            let members =
                members.filter(|&(unit, _)| is_on_board && network.is_full(unit)).sorted_unstable().collect_vec();
            let part = |members: &[(usize, Square)]| {
                let squares = members.iter().map(|member| member.1).collect_vec();
                let is_listed = (2..=MAX_LISTED_SQUARES).contains(&squares.len());
                let fillings = is_listed.then(|| filler.fillings(&squares, MAX_PART_FILLINGS))??;
                let sets = fillings
                    .iter()
                    .map(|filling| filling.iter().copied().collect())
                    .sorted_unstable()
                    .dedup()
                    .collect();
                Some(Part { unit: members[0].0, squares, fillings, sets })
            };
            members.chunk_by(|one, other| one.0 == other.0).filter_map(part).collect()
        })
    }
}
