//! Draws a random solution.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::GenerateError;
use super::plan::Plan;
use crate::budget::{Budget, Stopped};
use crate::constraint::Constraint;
use crate::error::Error;
use crate::graph::{Graph, Posted};
use crate::layout::Square;
use crate::puzzle::Variant;
use crate::rules::Random;
use crate::search::{SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};

/// On a board of no more squares, the solutions are listed and used in turn if they number at most [`MAX_ENUMERATED`].
const MAX_SMALL_BOARD: usize = 25;
const MAX_ENUMERATED: usize = 1000;
/// How often the greedy filling may start again before search takes over.
const GREEDY_TRIES: usize = 12;

pub struct Filler {
    variant: Variant,
    /// Always the general engine, whose choice among solutions is the same everywhere.
    solver: Solver,
    peers: Arc<Peers>,
}

/// For each square, those that must differ from it. Empty unless that is all there is to the rules.
struct Peers(Vec<Vec<u16>>);

impl Peers {
    fn new(variant: &Variant) -> Self {
        let graph = variant.player_graph();
        let is_plain = graph.has_only_units() && variant.layout().layers().is_empty();
        // Greedy filling seldom completes a large board.
        let squares = variant.layout().squares().filter(|_| is_plain && variant.layout().square_count() <= 100);
        Self(squares.map(|square| graph.peers(square.into()).map(|peer| peer.index() as u16).collect()).collect())
    }
}

impl Filler {
    pub fn new(variant: &Variant) -> Self {
        let peers = variant.compiled(|| Peers::new(variant));
        Self { variant: variant.clone(), solver: Solver::general(variant), peers }
    }

    /// One for the variant's solutions that have these regions. Search is far quicker at units than at finding regions.
    pub fn with_regions(variant: &Variant, regions: Vec<Vec<Square>>) -> Self {
        let graph = variant.graph();
        let mut posted: Vec<Posted> = graph.posted().cloned().collect();
        if let Some(place) = posted.iter().position(|posted| matches!(posted.constraint, Constraint::Partition { .. }))
        {
            // It also says which squares that are not neighbours share a region, if a rule asks.
            let is_asked = posted[place].constraint.variables().iter().any(|&variable| graph.is_helper(variable));
            let partition = if is_asked { posted[place].clone() } else { posted.remove(place) };
            let unit = |region: Vec<Square>| Constraint::Distinct(region.into_iter().map(Into::into).collect());
            posted.extend(regions.into_iter().map(|region| Posted { constraint: unit(region), ..partition.clone() }));
        }
        let solver = Solver::for_graph(&Graph::new(Arc::clone(graph.domains()), posted));
        Self { variant: variant.clone(), solver, peers: Arc::new(Peers(Vec::new())) }
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// A solution within `start`, if there is one. No search takes more than `work`.
    pub fn fill(
        &mut self,
        start: &[SymbolSet],
        work: u64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Vec<Symbol>>, Stopped> {
        if !self.peers.0.is_empty()
            && let Some(solution) = (0..GREEDY_TRIES).find_map(|_| self.greedy(start, random))
        {
            return Ok(Some(solution));
        }
        // Search is not random, so it starts from random symbols: fewer after each failure.
        let squares = start.len();
        let mut seeds = squares / 5;
        while seeds > 0 {
            let seeded = self.seeded(start, seeds, random);
            match self.first(&seeded, work.min((squares * squares / 4 + 200) as u64), budget) {
                Ok(None) | Err(Stopped::OutOfWork) => seeds = seeds * 2 / 3,
                found => return found,
            }
        }
        self.first(start, work, budget)
    }

    /// The solution that search meets first, within so much work.
    pub fn first(&mut self, start: &[SymbolSet], work: u64, budget: &Budget) -> Result<Option<Vec<Symbol>>, Stopped> {
        let options = SearchOptions::default().with_budget(budget.clone()).with_work_limit(work);
        self.solver.first(start, &options.deriving_late())
    }

    fn seeded(&self, start: &[SymbolSet], seeds: usize, random: &mut Random) -> Vec<SymbolSet> {
        let mut candidates = start.to_vec();
        for _ in 0..seeds {
            let square = Square::new(random.below(start.len()));
            let peers =
                self.variant.player_graph().peer_set(square.into()).ones().filter_map(|peer| candidates[peer].single());
            if let Some(symbol) = any_of(candidates[square.index()] - peers.collect(), random) {
                candidates[square.index()] = SymbolSet::only(symbol);
            }
        }
        candidates
    }

    /// Fills the square with the fewest candidates at random, again and again, and never goes back.
    fn greedy(&self, start: &[SymbolSet], random: &mut Random) -> Option<Vec<Symbol>> {
        const FILLED: u8 = u8::MAX;
        let mut candidates = start.to_vec();
        let mut counts: Vec<u8> = start.iter().map(|symbols| symbols.len() as u8).collect();
        let mut solution = vec![Symbol::new(0); start.len()];
        for _ in 0..start.len() {
            let fewest = counts.iter().copied().min()?;
            let square = counts.iter().position(|&count| count == fewest)?;
            let symbol = any_of(candidates[square], random)?;
            (solution[square], candidates[square], counts[square]) = (symbol, SymbolSet::EMPTY, FILLED);
            for &peer in &self.peers.0[square] {
                let peer = usize::from(peer);
                counts[peer] -= u8::from(candidates[peer].contains(symbol));
                candidates[peer].remove(symbol);
            }
        }
        Some(solution)
    }
}

fn any_of(symbols: SymbolSet, random: &mut Random) -> Option<Symbol> {
    symbols.single().or_else(|| symbols.iter().nth(random.below(symbols.len())))
}

/// The most work spent on showing that the rules have a solution at all.
pub const MAX_FILLING_WORK: u64 = 5_000_000;

/// The solution that a search found, or an error that says why there can be no puzzle.
pub fn required(found: Result<Option<Vec<Symbol>>, Stopped>) -> Result<Vec<Symbol>, GenerateError> {
    let message = match found {
        Ok(Some(solution)) => return Ok(solution),
        Ok(None) => "these rules have no solution, so there is no puzzle",
        Err(Stopped::OutOfWork) => "no solution of these rules was found, and they may have none",
        Err(stopped) => return Err(stopped.into()),
    };
    Err(GenerateError::Impossible(
        Error::new(message).with_help("`anydoku check` names the rules and givens that clash"),
    ))
}

/// The solution for this index, on a board with so few solutions that random ones would repeat.
pub fn enumerated_solution(plan: &Plan, index: u64) -> Option<Vec<Symbol>> {
    let layout = plan.frame.layout();
    if layout.square_count() > MAX_SMALL_BOARD || !plan.shaping.is_empty() {
        return None;
    }
    let solutions = plan.solutions.get_or_init(|| {
        let (mut all, options) = (Vec::new(), SearchOptions::default().with_work_limit(100_000));
        let ending = Solver::general(&plan.frame).for_each(&layout.start(&plan.givens), &options, |solution| {
            all.push(solution.to_vec());
            if all.len() > MAX_ENUMERATED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        all.sort_unstable();
        if ending.is_ok() && all.len() <= MAX_ENUMERATED {
            Random::new(plan.variant_seed, u64::MAX).shuffled(all)
        } else {
            Vec::new()
        }
    });
    // Each level starts at its own place, so that the sections of a book share no grid.
    let level = plan.goal.level.map_or(0, |level| u64::from(level.number()) - 1);
    let index = index.wrapping_add(level * solutions.len() as u64 * 8 / 25);
    solutions.get(index.checked_rem(solutions.len() as u64)? as usize).cloned()
}
