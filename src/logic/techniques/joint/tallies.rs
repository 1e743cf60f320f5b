//! Squares in which clues say how often each symbol may occur, as counting circles do. The counts must add up to the number
//! of squares, and no symbol repeats in a unit.

use itertools::Itertools;
use petgraph::algo::ford_fulkerson;
use petgraph::graph::DiGraph;

use super::argument::{Argument, Joint};
use crate::constraint::Constraint;
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::filler::Filler;
use crate::logic::grid::Grid;
use crate::logic::network::{Network, UnitShape};
use crate::logic::technique::Technique;
use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Class;

const MAX_SQUARES: usize = 64;
/// The most choices of counts that are weighed, and the most that a step lists as cases.
const MAX_WEIGHED: usize = 4096;
const MAX_CASES: usize = 4;

pub struct Tally {
    conditions: Vec<usize>,
    /// For each symbol, how often it may occur.
    counts: Vec<Vec<usize>>,
}

/// The runs of conditions that count different symbols in the same squares.
pub fn all(network: &Network) -> Vec<Tally> {
    let symbols = network.domains.of_squares();
    let posted = network.conditions.iter().enumerate().take_while(|(_, condition)| !condition.is_derived());
    let constraints =
        posted.flat_map(|(index, condition)| condition.constraints.iter().map(move |each| (index, condition, each)));
    let counters = constraints.filter_map(|(index, condition, constraint)| {
        let Constraint::Automaton { variables, automaton } = constraint else { return None };
        let is_plain = variables.len() == condition.squares.len() && variables.len() <= MAX_SQUARES;
        let class = (is_plain && condition.is_on_board(&network.domains))
            .then(|| Class::counted_by(automaton, variables.len(), symbols.all()))??;
        Some((
            index,
            class.symbols.single()?,
            class.counts.iter().flat_map(|run| usize::from(run[0])..=run[1].into()).collect_vec(),
        ))
    });
    let squares = |index: usize| &network.conditions[index].squares;
    let tally = |run: &[(usize, Symbol, Vec<usize>)]| {
        let counts = |symbol| {
            let any = || (0..=squares(run[0].0).len()).collect();
            run.iter().find(|each| each.1 == symbol).map_or_else(any, |each| each.2.clone())
        };
        (run.len() + 1 >= symbols.count()).then(|| Tally {
            conditions: run.iter().map(|each| each.0).dedup().collect(),
            counts: symbols.iter().map(counts).collect(),
        })
    };
    counters.collect_vec().chunk_by(|one, other| squares(one.0) == squares(other.0)).filter_map(tally).collect()
}

/// The empty squares of a tally, with candidates that a test may change.
#[derive(Clone)]
struct Squares<'a> {
    network: &'a Network,
    open: Vec<(Square, SymbolSet)>,
}

pub fn find(grid: &Grid, tallies: &[Tally], collector: &mut Collector) {
    let network = grid.network;
    for Tally { conditions, counts } in tallies {
        let condition = &network.conditions[conditions[0]];
        let squares =
            Squares { network, open: grid.empty_in(condition).map(|square| (square, grid.at(square))).collect() };
        let placed = |symbol| {
            condition.squares.iter().filter(|&&each| grid.is_filled(each) && grid.at(each).contains(symbol)).count()
        };
        let more = counts.iter().zip(network.symbols()).map(|(counts, symbol)| {
            counts
                .iter()
                .filter_map(|count| count.checked_sub(placed(symbol)))
                .filter(|&more| squares.has_room(symbol, more))
                .collect_vec()
        });
        let choices = more.multi_cartesian_product().take(MAX_WEIGHED + 1).collect_vec();
        if choices.len() > MAX_WEIGHED {
            continue;
        }
        let mut clues = Vec::new();
        let cases = choices.iter().filter(|case| case.iter().sum::<usize>() == squares.open.len() && squares.fit(case));
        let cases = cases.filter(|case| {
            let unfillable = squares.unfillable(grid, case, conditions, &clues);
            clues.extend(unfillable.filter(|index| !clues.contains(index)));
            unfillable.is_none()
        });
        let cases = cases.collect_vec();
        if cases.is_empty() || !collector.spend(20_000 * cases.len() + 50 * choices.len()) {
            continue;
        }
        let range =
            |symbol: Symbol| cases.iter().map(|case| case[symbol.index()]).minmax().into_option().unwrap_or_default();
        let on_board = grid.all().into_iter().filter(|each| each.square.index() < network.domains.square_count());
        let is_plainly_false = |&each: &Candidate| {
            let (least, most) = range(each.symbol);
            (most == 0 && condition.squares.contains(&each.square)) || !squares.with(each).has_room(each.symbol, least)
        };
        let mut remove = on_board.clone().filter(is_plainly_false).collect_vec();
        let is_by_cases = remove.is_empty() && cases.len() <= MAX_CASES;
        if is_by_cases && collector.spend(5_000_000) {
            remove.extend(on_board.filter(|&each| !cases.iter().any(|case| squares.with(each).fit(case))));
        }
        let totals = |case: &&Vec<usize>| {
            case.iter().zip(network.symbols()).map(|(more, symbol)| more + placed(symbol)).collect()
        };
        let argument = Argument::Tally { cases: cases.iter().map(totals).collect(), is_by_cases, clues: clues.len() };
        let joint = Joint { conditions: [&conditions[..], &clues].concat(), units: Vec::new(), argument };
        let kind = (Technique::Tally, Technique::Tally.floor().plus(if is_by_cases { 14 } else { 0 }));
        let read = clues.iter().flat_map(|&index| grid.empty_in(&network.conditions[index]));
        let truths = squares.open.iter().map(|each| each.0).chain(read).map(Truth::Square).collect();
        collector.offer(Deduction::removing(kind, remove, truths, Pattern::Joint(joint.into())));
    }
}

impl Squares<'_> {
    /// What is left to them if a candidate holds.
    fn with(&self, held: Candidate) -> Self {
        let left = |&(square, set): &(Square, SymbolSet)| {
            (
                square,
                set.iter()
                    .filter(|&symbol| !self.network.clash_plainly(held, Candidate::new(square, symbol)))
                    .collect(),
            )
        };
        Self { network: self.network, open: self.open.iter().map(left).collect() }
    }

    /// A clue, other than the tally's `own`, that cannot be filled if these squares hold only the symbols that have a
    /// count. One that is `known` is taken if it will do.
    fn unfillable(&self, grid: &Grid, counts: &[usize], own: &[usize], known: &[usize]) -> Option<usize> {
        let network = self.network;
        let absent: SymbolSet = counts.iter().positions(|&count| count == 0).map(Symbol::new).collect();
        let squares = self.open.iter().map(|each| each.0).collect_vec();
        let near = squares.iter().flat_map(|&square| network.conditions_on(square));
        let mut candidates = grid.candidates.clone();
        known.iter().chain(near).copied().find(|&index| {
            let condition = &network.conditions[index];
            let inside = grid.empty_in(condition).filter(|square| squares.contains(square)).collect_vec();
            (inside.len() > 1 && !own.contains(&index) && !condition.is_derived() && !condition.is_stepwise)
                && !Filler::new(network, index, &mut candidates).without(absent, &inside, Filler::propagate)
        })
    }

    /// Whether so many of them, no two of which see each other, can hold a symbol.
    fn has_room(&self, symbol: Symbol, count: usize) -> bool {
        fn picks(network: &Network, places: &[Square], count: usize, tries: &mut usize) -> bool {
            *tries += 1;
            let rows = places.iter().map(|&place| network.memberships(place).first().map(|member| member.unit));
            let rest = |first: usize| {
                places[first + 1..].iter().copied().filter(|&other| !network.sees(places[first], other)).collect_vec()
            };
            // Past its limit it says yes, which is sound.
            count == 0
                || *tries > MAX_WEIGHED
                || (rows.dedup_by(|one, other| one.is_some() && one == other).count() >= count
                    && (0..places.len()).any(|first| picks(network, &rest(first), count - 1, tries)))
        }
        let places = self.open.iter().filter(|each| each.1.contains(symbol)).map(|each| each.0).collect_vec();
        picks(self.network, &places, count, &mut 0)
    }

    /// Whether they can hold each symbol so many times, as far as the rows show, and the columns, and the regions.
    fn fit(&self, counts: &[usize]) -> bool {
        counts.iter().enumerate().all(|(symbol, &count)| self.has_room(Symbol::new(symbol), count))
            && [UnitShape::Region, UnitShape::Row, UnitShape::Column]
                .into_iter()
                .all(|shape| self.shared_out(counts, shape))
    }

    /// A flow from the symbols to the squares, which lets each symbol into a unit of this shape once.
    fn shared_out(&self, counts: &[usize], shape: UnitShape) -> bool {
        let (network, mut graph) = (self.network, DiGraph::<(), u32>::new());
        let [source, sink] = [(); 2].map(|()| graph.add_node(()));
        let squares = self.open.iter().map(|&(square, set)| {
            let node = graph.add_node(());
            graph.add_edge(node, sink, 1);
            let unit = network.memberships(square).iter().find(|member| network.units[member.unit].shape == shape);
            (unit.map(|member| member.unit).ok_or(square), set, node)
        });
        let squares = squares.sorted_by_key(|each| each.0).collect_vec();
        for (symbol, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let all = graph.add_node(());
            graph.add_edge(source, all, count as u32);
            for unit in squares.chunk_by(|one, other| one.0 == other.0) {
                let once = graph.add_node(());
                graph.add_edge(all, once, 1);
                unit.iter()
                    .filter(|each| each.1.contains(Symbol::new(symbol)))
                    .for_each(|each| _ = graph.add_edge(once, each.2, 1));
            }
        }
        ford_fulkerson(&graph, source, sink).0 as usize == self.open.len()
    }
}
