//! The sum between the lowest symbol and the highest.

use itertools::Itertools;

use super::machine::{Machine, MachineInput};
use super::reading::{Reading, blame, missing};
use super::{Counterpart, Kind, Plugin, Post, Proposer, Rule, Setting, Violation};
use crate::bits::bits;
use crate::constraint::{Contradiction, Propagator};
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::words::{join, list};

/// With more symbols than this, the sets that a sandwich can hold are too many to list.
const MAX_LISTED_SYMBOLS: usize = 16;
/// The most sets that a step lists.
const MAX_TOLD: usize = 8;

pub const SANDWICH: Plugin = Plugin::new(
    "sandwich",
    "A plain number outside the board is the sum of the values between the lowest and the highest symbol in its line.",
    &[
        Setting::required("cells", Kind::Cells, "the squares, in order from the clue"),
        Setting::required("sum", Kind::Integer, "what the squares between the lowest and the highest symbol add to"),
    ],
    r#"{ sum = 3, cells = "r1c1-r1c4" }"#,
    |settings| {
        let squares = settings.cells("cells")?;
        Ok(Box::new(Sandwich { all_differ: settings.all_differ(&squares), squares, sum: settings.required("sum")? }))
    },
)
.with_reasoning("sandwich-sum", 24, "the values between the lowest and the highest symbol add to the clue")
.with_proposer(Proposer::scattered(40, |canvas| {
    let line = canvas.row_or_column(false)?;
    let values = canvas.values(line.squares());
    let [lowest, highest] = crusts(canvas.layout.symbols()).map(|crust| {
        let mut places = (0..values.len()).filter(|&place| values[place] == canvas.layout.symbols().value(crust));
        places.next().filter(|_| places.next().is_none())
    });
    let inside = values.get(lowest?.min(highest?) + 1..lowest?.max(highest?))?;
    Some(line.with_number("sum", inside.iter().sum()))
}))
.with_counterpart(|settings| Counterpart::outside("sandwichsum", settings.required("sum").ok()?, settings));

struct Sandwich {
    squares: Vec<Square>,
    sum: i64,
    all_differ: bool,
}

fn crusts(symbols: &Symbols) -> [Symbol; 2] {
    [Symbol::new(0), Symbol::new(symbols.count() - 1)]
}

impl Sandwich {
    fn fillings(&self, symbols: &Symbols) -> Option<Fillings> {
        let is_listed = self.all_differ && (2..=MAX_LISTED_SYMBOLS).contains(&symbols.count());
        is_listed.then(|| Fillings::new(symbols, self.squares.len(), self.sum))
    }
}

impl Rule for Sandwich {
    fn post(&self, post: &mut Post<'_>) {
        let symbols = post.layout().symbols();
        if let Some(fillings) = self.fillings(symbols) {
            post.propagator(&self.squares, fillings);
        } else {
            post.automaton(&self.squares, RunningSum { crusts: crusts(symbols).into_iter().collect(), sum: self.sum });
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let name = format!("the sandwich from {}", layout.name(self.squares[0]));
        let blanks = self.squares.iter().any(|square| filling[square.index()].is_none());
        let mut places = Vec::new();
        for crust in crusts(layout.symbols()) {
            let holds = |place: &usize| filling[self.squares[*place].index()] == Some(crust);
            match (0..self.squares.len()).filter(holds).collect::<Vec<_>>()[..] {
                [place] => places.push(place),
                [] if blanks => {}
                _ => {
                    let message = format!("{name} needs exactly one {}", layout.symbols().name(crust));
                    return blame(&self.squares, Some(message));
                }
            }
        }
        let [one, other] = places[..] else { return Vec::new() };
        let whole = &self.squares[one.min(other)..=one.max(other)];
        let total = Reading::new(layout, filling).total(whole.get(1..whole.len() - 1).unwrap_or_default());
        let message = |total| format!("{name} must add to {}, but adds to {total}", self.sum);
        blame(whole, missing(&total, &(self.sum..=self.sum)).map(message))
    }

    fn describe(&self, layout: &Layout) -> String {
        let [lowest, highest] = crusts(layout.symbols()).map(|crust| layout.symbols().name(crust));
        format!("Along {}, the values between {lowest} and {highest} add to {}.", layout.names(&self.squares), self.sum)
    }

    fn gist(&self, layout: &Layout) -> Option<String> {
        let [lowest, highest] = crusts(layout.symbols()).map(|crust| layout.symbols().name(crust));
        Some(match self.sum {
            0 => format!("has nothing between {lowest} and {highest}"),
            sum => format!("adds to {sum} between {lowest} and {highest}"),
        })
    }

    fn argument(&self, layout: &Layout, candidates: &[SymbolSet]) -> Option<String> {
        let (symbols, length) = (layout.symbols(), self.squares.len());
        let fillings = self.fillings(symbols).filter(|_| length == symbols.count())?;
        let ways = fillings.ways(&self.squares.iter().map(|square| candidates[square.index()]).collect_vec());
        let sets = ways.iter().map(|way| way.0).sorted_by_key(|set| set.len()).unique().collect_vec();
        let sum = |set: SymbolSet| match set.is_empty() {
            true => "nothing".to_owned(),
            false => join(set.iter().map(|symbol| symbols.name(symbol)), "+"),
        };
        let all: i64 = fillings.others.iter().map(|symbol| symbols.value(symbol)).sum();
        let sizes = list(sets.iter().map(|set| set.len()).dedup(), "or");
        let filling = match sets.len() {
            _ if self.sum == 0 => String::new(),
            1..=MAX_TOLD if 2 * self.sum > all => {
                let outside = list(sets.iter().map(|&set| sum(fillings.others - set)), "or");
                format!("All but those two add to {all}, and {all} - {} leaves only {outside} outside. ", self.sum)
            }
            1..=MAX_TOLD => format!("That can only be {}. ", list(sets.iter().map(|&set| sum(set)), "or")),
            _ => format!("That takes {sizes} squares. "),
        };
        let ends = ways.iter().map(|&(set, first)| [first, first + set.len() + 1]).sorted().dedup();
        let pair = |ends: [usize; 2]| layout.names(&ends.map(|place| self.squares[place]));
        let [lowest, highest] = crusts(symbols).map(|crust| symbols.name(crust));
        let crusts = format!("The {lowest} and the {highest}");
        Some(match ends.map(pair).collect_vec() {
            ends if ends.len() <= MAX_TOLD / 2 => format!("{filling}{crusts} fit only in {}.", ends.join(", or ")),
            _ => format!("{filling}{crusts} have {sizes} squares between them."),
        })
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![Mark::Outside { squares: self.squares.clone(), label: self.sum.to_string(), arrow: false }]
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the {} sandwich from {}", self.sum, layout.name(self.squares[0])))
    }
}

/// The rule as a machine, which works even where symbols may repeat.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RunningSum {
    crusts: SymbolSet,
    sum: i64,
}

impl Machine for RunningSum {
    /// The crusts met, and the sum between them so far.
    type State = (SymbolSet, i64);

    fn start(&self) -> Self::State {
        (SymbolSet::EMPTY, 0)
    }

    fn step(&self, &(met, sum): &Self::State, MachineInput { symbol, value, .. }: MachineInput) -> Option<Self::State> {
        if self.crusts.contains(symbol) {
            let now = met | SymbolSet::only(symbol);
            (now != met && (now != self.crusts || sum == self.sum)).then_some((now, sum))
        } else if met.is_empty() || met == self.crusts {
            Some((met, sum))
        } else {
            (sum + value <= self.sum).then_some((met, sum + value))
        }
    }

    fn accepts(&self, &(met, _): &Self::State) -> bool {
        met == self.crusts
    }
}

/// The rule on squares that all differ, where what is inside the sandwich cannot be outside it too.
#[derive(Debug)]
struct Fillings {
    crusts: [SymbolSet; 2],
    /// Every symbol but the crusts.
    others: SymbolSet,
    /// For each size, the sets that add to the sum.
    sets: Vec<Vec<SymbolSet>>,
}

impl Fillings {
    fn new(symbols: &Symbols, length: usize, sum: i64) -> Self {
        let crusts = crusts(symbols).map(SymbolSet::only);
        let others = symbols.all() - crusts[0] - crusts[1];
        let mut sets = vec![Vec::new(); length.saturating_sub(1)];
        for set in (0..1 << others.len()).map(|bits: u64| SymbolSet::from_bits(bits << 1)) {
            if set.len() < sets.len() && set.iter().map(|symbol| symbols.value(symbol)).sum::<i64>() == sum {
                sets[set.len()].push(set);
            }
        }
        Self { crusts, others, sets }
    }

    /// Each set that might lie inside, with each place for the crust before it.
    fn ways(&self, candidates: &[SymbolSet]) -> Vec<(SymbolSet, usize)> {
        let ways = self
            .sets
            .iter()
            .flatten()
            .flat_map(|&set| (0..candidates.len() - set.len() - 1).map(move |first| (set, first)));
        let fits = |&(set, first): &(SymbolSet, usize)| {
            let kept = |place: usize| match place.checked_sub(first) {
                Some(along) if along == 0 || along == set.len() + 1 => self.crusts[0] | self.crusts[1],
                Some(along) if along <= set.len() => set,
                _ => self.others - set,
            };
            self.narrow(&mut candidates.iter().enumerate().map(|(place, &held)| held & kept(place)).collect_vec())
                .is_ok()
        };
        ways.filter(fits).collect()
    }
}

fn union<'a>(candidates: impl IntoIterator<Item = &'a SymbolSet>) -> SymbolSet {
    candidates.into_iter().fold(SymbolSet::EMPTY, |all, &symbols| all | symbols)
}

/// Whether each of some squares could take a symbol from a set.
fn all_meet<'a>(candidates: impl IntoIterator<Item = &'a SymbolSet>, set: SymbolSet) -> bool {
    candidates.into_iter().all(|&symbols| !(symbols & set).is_empty())
}

impl Propagator for Fillings {
    fn narrow(&self, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        let mut kept = [SymbolSet::EMPTY; MAX_LISTED_SYMBOLS];
        // For each crust, a bit for each place that could take it.
        let [lowest, highest] = self.crusts.map(|crust| {
            candidates.iter().rev().fold(0, |places, &symbols| places << 1 | u32::from(!(symbols & crust).is_empty()))
        });
        for (size, sets) in self.sets.iter().enumerate().filter(|(_, sets)| !sets.is_empty()) {
            let openings = [lowest & highest >> (size + 1), highest & lowest >> (size + 1)];
            for first in bits((openings[0] | openings[1]).into()) {
                let last = first + size + 1;
                let (between, around) =
                    (&candidates[first + 1..last], candidates[..first].iter().chain(&candidates[last + 1..]));
                let (pool, outer_pool) = (union(between), union(around.clone()));
                let (mut inside, mut outside, mut fits) = (SymbolSet::EMPTY, SymbolSet::EMPTY, false);
                for &set in sets.iter().filter(|&&set| (set - pool).is_empty()) {
                    let rest = self.others - set;
                    if (outer_pool & rest).len() + size + 2 >= candidates.len()
                        && all_meet(between, set)
                        && all_meet(around.clone(), rest)
                    {
                        (inside, outside, fits) = (inside | set, outside | rest, true);
                    }
                }
                if !fits {
                    continue;
                }
                kept[..first].iter_mut().for_each(|kept| *kept |= outside);
                kept[first + 1..last].iter_mut().for_each(|kept| *kept |= inside);
                kept[last + 1..].iter_mut().for_each(|kept| *kept |= outside);
                for order in (0..2).filter(|&order| openings[order] >> first & 1 == 1) {
                    kept[first] |= self.crusts[order];
                    kept[last] |= self.crusts[1 - order];
                }
            }
        }
        for (symbols, kept) in candidates.iter_mut().zip(kept) {
            *symbols &= kept;
            if symbols.is_empty() {
                return Err(Contradiction);
            }
        }
        Ok(())
    }
}
