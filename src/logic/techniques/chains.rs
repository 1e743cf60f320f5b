//! Alternating chains: if the first node is false the last is true, so what clashes with both is false.
//!
//! One breadth-first search finds them all, shortest first. Wings and the like are names for short ones.

use super::link_graph::{LinkGraph, StrongLink};
use crate::bits::{bits, contains, insert, ones};
use crate::logic::candidate::Truth;
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::network::UnitShape;
use crate::logic::score::Score;
use crate::logic::technique::Technique;

/// The links that a chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainType {
    /// One symbol, with every link strong.
    Colours,
    /// One symbol.
    X,
    GroupedX,
    /// Squares with two candidates.
    Xy,
    /// A square with two candidates at each end, and a unit between them.
    W,
    Any,
    Grouped,
}

impl ChainType {
    pub fn has_groups(self) -> bool {
        matches!(self, Self::GroupedX | Self::Grouped)
    }

    fn has_one_symbol(self) -> bool {
        matches!(self, Self::Colours | Self::X | Self::GroupedX)
    }

    /// Whether this may be the chain's strong link number `length`.
    fn allows(self, link: &StrongLink, length: usize) -> bool {
        let in_square = matches!(link.truth, Truth::Square(_));
        match self {
            Self::Colours | Self::X | Self::GroupedX => !in_square,
            Self::Xy => in_square,
            Self::W => in_square != (length == 2),
            Self::Any | Self::Grouped => true,
        }
    }

    /// The plainest name and lowest score for a chain of this kind with so many strong links.
    pub fn rated(self, length: usize) -> (Technique, Score) {
        let long = |base| Score(base).lengthened(2 * length);
        match (self, length) {
            (Self::Colours, ..=3) => Technique::Colouring.plain(),
            (Self::Colours, 4) => (Technique::Colouring, Score(58)),
            (Self::Colours, _) => (Technique::Colouring, long(65)),
            (Self::X, ..=2) => Technique::Skyscraper.plain(),
            (Self::X, 3) => Technique::XChain.plain(),
            (Self::X, 4) => (Technique::XChain, Score(59)),
            (Self::X, _) => (Technique::XChain, long(66)),
            (Self::GroupedX, ..=2) => Technique::EmptyRectangle.plain(),
            (Self::GroupedX, 3) => (Technique::GroupedChain, Score(57)),
            (Self::GroupedX, 4) => (Technique::GroupedChain, Score(61)),
            (Self::Xy, ..=3) => Technique::XyWing.plain(),
            (Self::Xy, _) => (Technique::XyChain, Score(65).lengthened(2 * length - 2)),
            (Self::W, _) => Technique::WWing.plain(),
            (Self::Any, _) => (Technique::AlternatingChain, long(70)),
            (Self::GroupedX | Self::Grouped, _) => (Technique::GroupedChain, long(74)),
        }
    }

    /// The name and score of a chain that has been found, if it is of this kind.
    fn name(self, grid: &Grid, graph: &LinkGraph, links: &[StrongLink]) -> Option<(Technique, Score)> {
        let (start, end) = (links.first()?.from, links.last()?.to);
        let shape = |link: &StrongLink| match link.truth {
            Truth::Unit(unit, _) => Some(grid.network.units[unit].shape),
            Truth::Square(_) => None,
        };
        let is_line = |link| matches!(shape(link), Some(UnitShape::Row | UnitShape::Column));
        // A wing passes one symbol from square to square, where a clue might link two different ones.
        let keeps_symbol = |pair: &[StrongLink]| graph.symbol(pair[0].to) == graph.symbol(pair[1].from);
        let is_plain = graph.symbol(start) == graph.symbol(end) && links.windows(2).all(keeps_symbol);
        Some(match (self, links) {
            (Self::X, [one, other]) if !is_line(one) || !is_line(other) => Technique::TurbotFish.plain(),
            (Self::X, [one, other]) if shape(one) != shape(other) => Technique::Kite.plain(),
            (Self::GroupedX, [_, _]) if !links.iter().any(|link| link.is_grouped && !is_line(link)) => {
                (Technique::GroupedChain, Technique::EmptyRectangle.floor())
            }
            (Self::W | Self::Xy, [_, _, _]) if is_plain => self.rated(3),
            (Self::W, _) => return None,
            // A short chain through a clue scores low, since players of variants learn it early.
            (Self::Xy, [_, _] | [_, _, _]) => Technique::XyChain.plain(),
            // Sudoku Explainer rates an open chain like any other, and only a loop lower.
            (Self::Xy, _) if !contains(graph.rivals(start), end) => {
                (Technique::XyChain, Self::Any.rated(links.len()).1)
            }
            _ => self.rated(links.len()),
        })
    }
}

/// Offers the shortest chain of a kind for each removal, among those with at most `longest` strong links.
pub fn find(grid: &Grid, graph: &LinkGraph, collector: &mut Collector, kind: ChainType, longest: usize) {
    let mut search = Search::new(graph, kind, longest);
    let changed = grid.symbols_changed_since(if kind.has_one_symbol() { collector.exhausted_at } else { 0 });
    let starts: Vec<usize> = ones(&search.useful).collect();
    for start in starts {
        if changed.contains(graph.symbol(start)) {
            let work = search.from(start, grid, collector, longest);
            if !collector.spend(work * (graph.words + 2)) {
                return;
            }
        }
    }
}

struct Search<'a> {
    graph: &'a LinkGraph,
    kind: ChainType,
    /// The lowest score for each length, from 1.
    floors: Vec<Score>,
    /// The nodes that have a strong link of use to this kind.
    useful: Vec<u64>,
    /// The nodes not yet shown false, and those shown true.
    unreached: Vec<u64>,
    shown_true: Vec<u64>,
    /// The nodes that clash with both ends of a chain.
    eliminated: Vec<u64>,
    /// For a false node the true one before it, and for a true node the link that led there.
    falsified_by: Vec<usize>,
    proved_by: Vec<Option<&'a StrongLink>>,
    /// The false nodes, in the order reached.
    queue: Vec<usize>,
    /// For each candidate, the lowest score and length of a chain that has been offered against it.
    best: Vec<(Score, usize)>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a LinkGraph, kind: ChainType, longest: usize) -> Self {
        let mut useful = vec![0; graph.words];
        let links = graph.strong_links().iter().filter(|link| kind.allows(link, 1) || kind.allows(link, 2));
        links.for_each(|link| insert(&mut useful, link.from));
        Self {
            graph,
            kind,
            floors: (1..=longest).map(|length| kind.rated(length).1).collect(),
            unreached: useful.clone(),
            useful,
            shown_true: vec![0; graph.words],
            eliminated: vec![0; graph.words],
            falsified_by: vec![0; graph.len()],
            proved_by: vec![None; graph.len()],
            queue: Vec::with_capacity(graph.len()),
            best: vec![(Score::HIGHEST, 0); graph.candidates.len()],
        }
    }

    /// Returns the number of nodes visited.
    fn from(&mut self, start: usize, grid: &Grid, collector: &mut Collector, longest: usize) -> usize {
        let graph = self.graph;
        let mask = if self.kind.has_one_symbol() { graph.of_symbol(graph.symbol(start)) } else { &self.useful };
        for ((unreached, useful), mask) in self.unreached.iter_mut().zip(&self.useful).zip(mask) {
            *unreached = useful & mask;
        }
        self.unreached[start / 64] &= !(1 << (start % 64));
        self.shown_true.fill(0);
        self.queue.clear();
        self.queue.push(start);
        let mut done = 0;
        for length in 1..=longest {
            let layer = done..self.queue.len();
            let floor = self.floors[length - 1];
            if layer.is_empty() || !collector.is_within_reach(floor) {
                break;
            }
            done = layer.end;
            for index in layer {
                for link in graph.strong_from(self.queue[index]) {
                    if !self.kind.allows(link, length) || contains(&self.shown_true, link.to) {
                        continue;
                    }
                    insert(&mut self.shown_true, link.to);
                    self.proved_by[link.to] = Some(link);
                    if length > 1 {
                        self.conclude([start, link.to], (floor, length), grid, collector);
                    }
                    if length < longest {
                        self.falsify_rivals(link.to);
                    }
                }
            }
        }
        self.queue.len()
    }

    fn falsify_rivals(&mut self, node: usize) {
        let graph = self.graph;
        for (word, (unreached, rivals)) in self.unreached.iter_mut().zip(graph.rivals(node)).enumerate() {
            for rival in bits(*unreached & rivals).map(|bit| word * 64 + bit) {
                if self.kind != ChainType::Colours || graph.strong_from(node).iter().any(|link| link.to == rival) {
                    *unreached &= !(1 << (rival % 64));
                    self.falsified_by[rival] = node;
                    self.queue.push(rival);
                }
            }
        }
    }

    fn conclude(&mut self, [start, end]: [usize; 2], at_best: (Score, usize), grid: &Grid, collector: &mut Collector) {
        let graph = self.graph;
        let mut common = graph.rivals(start).iter().zip(graph.rivals(end)).map(|(one, other)| one & other);
        if common.clone().fold(0, |any, word| any | word) == 0 {
            return;
        }
        self.eliminated.fill_with(|| common.next().unwrap_or(0));
        let eliminated = ones(&self.eliminated).take_while(|&node| node < graph.candidates.len());
        if eliminated.clone().all(|node| self.best[node] <= at_best) {
            return;
        }
        let before = |link: &&StrongLink| (link.from != start).then(|| self.proved_by[self.falsified_by[link.from]])?;
        let mut links: Vec<StrongLink> = std::iter::successors(self.proved_by[end], before).copied().collect();
        links.reverse();
        let Some(kind) = self.kind.name(grid, graph, &links).filter(|&kind| collector.wants(kind)) else { return };
        eliminated.clone().for_each(|node| self.best[node] = self.best[node].min((kind.1, links.len())));
        let nodes = links.iter().flat_map(|link| [graph.members(link.from), graph.members(link.to)]).collect();
        let truths = links.iter().map(|link| link.truth).collect();
        let mut remove: Vec<_> = eliminated.map(|node| graph.candidates[node]).collect();
        // In a loop, one end of each weak link holds too. A rating keeps to what Sudoku Explainer's chains remove.
        if collector.taught.is_some() && kind.0.family() == "chains" && contains(graph.rivals(start), end) {
            for pair in links.windows(2) {
                let common = ones(graph.rivals(pair[0].to)).filter(|&node| contains(graph.rivals(pair[1].from), node));
                remove.extend(common.filter_map(|node| graph.candidates.get(node)));
            }
            remove.sort_unstable();
            remove.dedup();
        }
        collector.offer(Deduction::removing(kind, remove, truths, Pattern::Chain(nodes)));
    }
}
