//! A variant's graph as the techniques read it: units, peers, binary constraints and other conditions.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::candidate::Candidate;
use super::classes::{self, Partition};
use super::condition::{self, Condition};
use super::score::Score;
use crate::bits::{bits, insert};
use crate::constraint::{Constraint, Relation};
use crate::graph::ConstraintId;
use crate::layout::{Layout, Position, Square};
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::{Domains, Variable};

/// How a unit lies on the board, which decides only how easy it is to scan and what patterns are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitShape {
    Row,
    Column,
    Region,
    Scattered,
}

pub struct Unit {
    pub squares: Vec<Square>,
    pub constraint: ConstraintId,
    pub shape: UnitShape,
    /// Whether it must hold every symbol. A smaller unit only keeps its squares different.
    pub is_full: bool,
    /// For each unit that crosses it in two squares or more, a mask of the places that they share.
    pub crossings: Vec<u64>,
}

impl Unit {
    /// The squares at the places in a mask.
    pub fn squares_at(&self, places: u64) -> impl Iterator<Item = Square> + Clone {
        bits(places).map(|place| self.squares[place])
    }
}

/// A unit that a square is in, and the square's bit in that unit's masks of places.
#[derive(Clone, Copy)]
pub struct Membership {
    pub unit: usize,
    pub bit: u64,
}

/// One direction of a binary constraint, as seen from one of its two squares.
pub struct BinaryArc {
    pub other: Square,
    /// The condition that it is part of.
    pub condition: usize,
    relation: Arc<Relation>,
    side: usize,
}

impl BinaryArc {
    /// What the other square may hold when this one holds `symbol`.
    pub fn allows(&self, symbol: Symbol) -> SymbolSet {
        self.relation.supports(self.side, symbol)
    }
}

#[derive(Default)]
struct Links {
    memberships: SmallVec<[Membership; 4]>,
    arcs: Vec<BinaryArc>,
    /// Its part of [`Network::conditions_by_square`].
    conditions: Range<usize>,
    /// Whether some constraint on it could be broken by swapping two symbols, which rules out uniqueness arguments.
    is_pinned: bool,
    is_in_full_unit: bool,
    is_two_valued: bool,
}

pub struct Network {
    pub domains: Arc<Domains>,
    /// That of the largest domain. To a technique, each unknown of a layer is one more square.
    pub symbol_count: usize,
    /// How many words a set of squares takes.
    pub words: usize,
    /// What each square may hold whatever the others do.
    pub allowed: Vec<SymbolSet>,
    /// The full ones first.
    pub units: Vec<Unit>,
    full_count: usize,
    /// The full units of these shapes.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    /// The posted ones first, then the derived.
    pub conditions: Vec<Condition>,
    pub has_arcs: bool,
    /// Whether there is more to it than regular units.
    pub has_clues: bool,
    partitions: OnceLock<Vec<Partition>>,
    /// The unknown of each border, and the squares beside it, if the solver finds the regions.
    pub borders: Vec<(Square, [Square; 2])>,
    links: Vec<Links>,
    /// The numbers of each square's conditions, end to end.
    conditions_by_square: Vec<usize>,
    /// For each square its peers, and for each full unit its squares, `words` words apiece.
    peers: Vec<u64>,
    members: Vec<u64>,
    positions: Vec<Position>,
}

impl Network {
    /// One that serves for steps up to a score.
    pub fn new(variant: &Variant, ceiling: Score) -> Self {
        let (graph, layout) = (variant.player_graph(), variant.layout());
        let units = units(variant);
        let lines =
            |shape| (0..units.len()).filter(|&unit| units[unit].is_full && units[unit].shape == shape).collect();
        let conditions = condition::all(variant, ceiling);
        let unlinked = |square| Links { is_two_valued: condition::is_two_valued(layout, square), ..Links::default() };
        let words = layout.answer_count().div_ceil(64);
        let borders =
            layout.borders().into_iter().flat_map(|(layer, pairs)| layer.squares().zip(pairs.iter().copied()));
        let mut network = Self {
            domains: Arc::clone(graph.domains()),
            symbol_count: graph.domains().widest(),
            words,
            allowed: layout.answer().map(|square| layout.symbols_of(square).all()).collect(),
            full_count: units.partition_point(|unit| unit.is_full),
            rows: lines(UnitShape::Row),
            columns: lines(UnitShape::Column),
            units,
            has_clues: !conditions.is_empty() || !graph.has_only_units(),
            partitions: OnceLock::new(),
            conditions,
            has_arcs: false,
            borders: borders.collect(),
            links: layout.answer().map(unlinked).collect(),
            conditions_by_square: Vec::new(),
            peers: vec![0; layout.answer_count() * words],
            members: Vec::new(),
            positions: layout.answer().map(|square| layout.position(square)).collect(),
        };
        for square in layout.answer() {
            // The bit set's blocks are `usize`, which has only 32 bits on some machines.
            for (index, &block) in graph.peer_set(square.into()).as_slice().iter().enumerate() {
                let first = index * usize::BITS as usize;
                network.peers[square.index() * words + first / 64] |= (block as u64) << (first % 64);
            }
        }
        for node in graph.constraints() {
            match node.constraint {
                Constraint::Allowed { variable, symbols } => network.allowed[variable.index()] &= *symbols,
                Constraint::Distinct(unit)
                | Constraint::DistinctSum { variables: unit, .. }
                | Constraint::Combinations { variables: unit, .. }
                    if !unit.iter().any(|square| network.links[square.index()].is_two_valued) => {}
                other => other.for_each_variable(|square| network.links[square.index()].is_pinned = true),
            }
        }
        network.drop_two_valued_peers();
        network.link_units();
        network.link_conditions();
        network
    }

    /// A player does not cross a shade out of its peers, so what makes those differ is a clue like any other.
    fn drop_two_valued_peers(&mut self) {
        for square in (0..self.links.len()).filter(|&square| self.links[square].is_two_valued) {
            self.peers[square * self.words..][..self.words].fill(0);
            self.peers.chunks_mut(self.words).for_each(|peers| peers[square / 64] &= !(1 << (square % 64)));
        }
    }

    fn link_units(&mut self) {
        for (index, unit) in self.units.iter().enumerate() {
            for (place, square) in unit.squares.iter().enumerate() {
                self.links[square.index()].memberships.push(Membership { unit: index, bit: 1 << place });
                self.links[square.index()].is_in_full_unit |= unit.is_full;
            }
        }
        self.members = vec![0; self.full_count * self.words];
        for (unit, words) in self.units.iter().zip(self.members.chunks_mut(self.words.max(1))) {
            unit.squares.iter().for_each(|square| insert(words, square.index()));
        }
        let mut shared = vec![0_u64; self.units.len()];
        for unit in &mut self.units[..self.full_count] {
            let all = u64::MAX >> (64 - unit.squares.len());
            let others = unit.squares.iter().map(|square| &self.links[square.index()].memberships);
            for (place, others) in others.clone().enumerate() {
                others.iter().for_each(|other| shared[other.unit] |= 1 << place);
            }
            let masks = others.flatten().map(|other| std::mem::take(&mut shared[other.unit]));
            unit.crossings = masks.filter(|&mask| mask != 0 && !mask.is_power_of_two() && mask != all).collect();
            unit.crossings.sort_unstable();
            unit.crossings.dedup();
        }
    }

    fn link_conditions(&mut self) {
        for condition in &self.conditions {
            condition.squares.iter().for_each(|square| self.links[square.index()].conditions.end += 1);
        }
        let mut end = 0;
        for links in &mut self.links {
            (links.conditions, end) = (end..end, end + links.conditions.len());
        }
        self.conditions_by_square = vec![0; end];
        for (index, condition) in self.conditions.iter().enumerate() {
            for square in &condition.squares {
                let own = &mut self.links[square.index()].conditions;
                self.conditions_by_square[own.end] = index;
                own.end += 1;
            }
            for constraint in condition.constraints.iter() {
                let Constraint::Pair { variables, relation } = constraint else { continue };
                let squares = variables.map(Variable::as_square);
                for side in (0..2).filter(|_| squares[0] != squares[1]) {
                    let arc =
                        BinaryArc { other: squares[1 - side], condition: index, relation: Arc::clone(relation), side };
                    self.links[squares[side].index()].arcs.push(arc);
                    self.has_arcs = true;
                }
            }
        }
    }

    /// Whether some clue says more than which squares differ.
    pub fn has_posted_conditions(&self) -> bool {
        self.conditions.first().is_some_and(|first| !first.is_derived())
    }

    /// The ways in which the clues sort the board's symbols into classes.
    pub fn partitions(&self) -> &[Partition] {
        self.partitions.get_or_init(|| classes::find(&self.conditions, &self.domains))
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone + use<> {
        (0..self.symbol_count).map(Symbol::new)
    }

    pub fn full_units(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units[..self.full_count].iter().enumerate()
    }

    pub fn is_full(&self, unit: usize) -> bool {
        unit < self.full_count
    }

    /// The index in a list with an entry for each unit and symbol.
    pub fn slot(&self, unit: usize, symbol: Symbol) -> usize {
        unit * self.symbol_count + symbol.index()
    }

    /// The index in a list with an entry for each square and symbol.
    pub fn number(&self, candidate: Candidate) -> usize {
        candidate.square.index() * self.symbol_count + candidate.symbol.index()
    }

    pub fn candidate_count(&self) -> usize {
        self.links.len() * self.symbol_count
    }

    pub fn memberships(&self, square: Square) -> &[Membership] {
        &self.links[square.index()].memberships
    }

    pub fn arcs(&self, square: Square) -> &[BinaryArc] {
        &self.links[square.index()].arcs
    }

    pub fn conditions_on(&self, square: Square) -> &[usize] {
        &self.conditions_by_square[self.links[square.index()].conditions.clone()]
    }

    pub fn is_swappable(&self, square: Square) -> bool {
        !self.links[square.index()].is_pinned
    }

    /// Whether it has only two symbols, as a shade does, so that any removal decides it.
    pub fn is_two_valued(&self, square: Square) -> bool {
        self.links[square.index()].is_two_valued
    }

    /// Whether a player would scan this square's units for hidden singles before counting its own candidates.
    pub fn is_scannable(&self, square: Square) -> bool {
        self.links[square.index()].is_in_full_unit
            && self.allowed[square.index()] == self.domains.of(square.into()).all()
    }

    /// A bit for the line through a square that crosses units of this shape. Lines 64 apart share one.
    pub fn crossing_line(&self, square: Square, shape: UnitShape) -> u64 {
        let Position { row, column } = self.positions[square.index()];
        1 << (if shape == UnitShape::Row { column } else { row } % 64)
    }

    pub fn peer_words(&self, square: Square) -> &[u64] {
        &self.peers[square.index() * self.words..][..self.words]
    }

    /// The squares of a full unit.
    pub fn member_words(&self, unit: usize) -> &[u64] {
        &self.members[unit * self.words..][..self.words]
    }

    pub fn peer_word(&self, square: Square, word: usize) -> u64 {
        self.peers[square.index() * self.words + word]
    }

    pub fn sees(&self, one: Square, other: Square) -> bool {
        self.peer_word(one, other.index() / 64) >> (other.index() % 64) & 1 == 1
    }

    pub fn all_see_each_other(&self, squares: &[Square]) -> bool {
        squares.iter().enumerate().all(|(index, &one)| squares[..index].iter().all(|&other| self.sees(one, other)))
    }

    /// Whether two candidates cannot both hold, whatever the clues say: they share a square, or repeat a symbol.
    pub fn clash_plainly(&self, one: Candidate, other: Candidate) -> bool {
        if one.square == other.square {
            return one.symbol != other.symbol;
        }
        one.symbol == other.symbol && self.sees(one.square, other.square)
    }

    /// Whether two candidates cannot both hold.
    pub fn clash(&self, one: Candidate, other: Candidate) -> bool {
        self.clash_plainly(one, other) || self.arc_against(one, other).is_some()
    }

    /// The conditions whose binary constraints set two groups against each other, where no unit does.
    pub fn arcs_between(&self, ones: &[Candidate], others: &[Candidate]) -> Vec<usize> {
        let pairs = ones.iter().cartesian_product(others).filter(|&(&one, &other)| {
            let mut units = self.memberships(one.square).iter().map(|member| &self.units[member.unit]);
            one.symbol != other.symbol || !units.any(|unit| unit.squares.contains(&other.square))
        });
        pairs.filter_map(|(&one, &other)| Some(self.arc_against(one, other)?.condition)).unique().collect()
    }

    /// A binary constraint that forbids the two candidates together.
    pub fn arc_against(&self, one: Candidate, other: Candidate) -> Option<&BinaryArc> {
        self.arcs(one.square)
            .iter()
            .find(|arc| arc.other == other.square && !arc.allows(one.symbol).contains(other.symbol))
    }
}

fn units(variant: &Variant) -> Vec<Unit> {
    let (graph, layout) = (variant.player_graph(), variant.layout());
    let mut seen = FxHashSet::<SmallVec<[Square; 16]>>::default();
    let mut units = Vec::new();
    for node in graph.units() {
        let mut squares: Vec<Square> = node.constraint.variables().iter().map(|square| square.as_square()).collect();
        squares.sort_unstable();
        let is_full = node.is_full_unit();
        if condition::can_be_unit(layout, &squares) && (is_full || squares.len() > 1) && seen.insert(squares[..].into())
        {
            let shape = shape(layout, &squares);
            units.push(Unit { squares, constraint: node.id, shape, is_full, crossings: Vec::new() });
        }
    }
    units.sort_by_key(|unit| !unit.is_full);
    units
}

fn shape(layout: &Layout, squares: &[Square]) -> UnitShape {
    let first = layout.position(squares[0]);
    let mut positions = squares.iter().map(|&square| layout.position(square));
    if positions.clone().all(|position| position.row == first.row) {
        UnitShape::Row
    } else if positions.all(|position| position.column == first.column) {
        UnitShape::Column
    } else if layout.neighbours(squares[0]).any(|neighbour| squares.contains(&neighbour)) {
        UnitShape::Region
    } else {
        UnitShape::Scattered
    }
}
