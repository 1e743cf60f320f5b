//! What-ifs that use all that a player knows: a clue's fillings and needs, locked candidates and subsets.
//!
//! It supposes a candidate, and applies every rule at once, round by round. From a failure it works back, keeping only
//! the lines that it cannot do without, and offers the proof if few are left.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::proof::{Failure, Proof, ProofLine};
use super::{Choices, for_each_choice};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::filler::Filler;
use crate::logic::grid::Grid;
use crate::logic::score::Score;
use crate::logic::technique::Technique;
use crate::symbols::{Symbol, SymbolSet};

pub const THOROUGH: (Technique, Score) = (Technique::WhatIf, Score(75));
const MAX_LINES: usize = 10;
const MAX_ROUNDS: usize = 10;
/// The most open squares of a clue whose fillings are tried, and the most empty ones of a derived sum that is used.
const MAX_TRIED: usize = 9;
const MAX_DERIVED: usize = 6;
const MAX_SUBSET: usize = 4;
/// How many failures of one trial are traced, and how many proofs are enough to choose from.
const MAX_TRACED: usize = 4;
const ENOUGH: usize = 12;
/// After this much work, an explanation makes do with the proofs that it has, if it has any.
const PATIENCE: usize = 15_000_000;
const MAX_REMEMBERED: usize = 100_000;

#[derive(Clone)]
enum Rule {
    Supposed,
    Single(Candidate, Truth),
    Locked(Truth),
    Subset(usize, Vec<Truth>),
    Clue(usize),
    Needs(usize, Symbol),
    Fails(Failure),
}

/// What a condition rules out and the symbols that it needs, unless it cannot be met.
type Narrowed = Option<Rc<(Vec<Candidate>, SymbolSet)>>;

/// What each condition does with some candidates. Trials meet the same ones again, in position after position.
#[derive(Default)]
pub struct Narrowings(FxHashMap<(usize, Vec<SymbolSet>), Narrowed>);

struct Trial<'a> {
    grid: &'a Grid<'a>,
    candidates: Vec<SymbolSet>,
    lines: Vec<Rule>,
    /// For each candidate, the line that struck it.
    struck_by: Vec<Option<usize>>,
    is_placed: Vec<bool>,
    known: &'a mut Narrowings,
    work: usize,
}

/// The what-if that a proof makes, if it is short enough to be one.
pub fn step(grid: &Grid, proof: Proof) -> Option<Deduction> {
    let lines = Some(proof.told_lines()).filter(|&lines| lines <= MAX_LINES && proof.suppositions().len() == 1)?;
    let kind = (THOROUGH.0, THOROUGH.1.plus(lines.saturating_sub(4)));
    Some(Deduction::removing(kind, vec![proof.supposed], proof.premises(grid), Pattern::Refutation(proof)))
}

/// A known solution only saves time: its own candidates cannot fail, so they are not tried.
pub fn find(grid: &Grid, known: &mut Narrowings, collector: &mut Collector, solution: Option<&[Symbol]>) {
    if !grid.network.has_posted_conditions() {
        return;
    }
    let (candidates, lines, struck_by, is_placed) = Default::default();
    let mut trial = Trial { grid, candidates, lines, struck_by, is_placed, known, work: 0 };
    let granted = collector.work_left;
    let open = grid.all().into_iter().filter(|each| solution.is_none_or(|all| all[each.square.index()] != each.symbol));
    for candidate in open.sorted_by_key(|each| grid.at(each.square).len()) {
        let failures = trial.suppose(candidate).into_iter().take(MAX_TRACED);
        let proofs = failures.filter_map(|failure| trial.traced(candidate, failure));
        let shortest = proofs.min_by_key(|proof| (proof.told_lines(), proof.size));
        if let Some(step) = shortest.and_then(|proof| step(grid, proof)) {
            collector.offer_if_readable(grid, step);
        }
        let may_go_on = collector.spend(std::mem::take(&mut trial.work));
        let is_impatient = collector.taught.is_some() && granted - collector.work_left > PATIENCE;
        if !may_go_on || collector.steps.len() >= if is_impatient { 1 } else { ENOUGH } {
            return;
        }
    }
}

impl Trial<'_> {
    fn has(&self, candidate: Candidate) -> bool {
        self.candidates[candidate.square.index()].contains(candidate.symbol)
    }

    fn left(&self, truth: Truth) -> impl Iterator<Item = Candidate> {
        self.grid.members(truth).filter(|&member| self.has(member))
    }

    fn seen_by(&self, symbol: Symbol, squares: impl Iterator<Item = Square>) -> Vec<Candidate> {
        self.grid.seen_by(symbol, squares.collect_vec().into_iter()).filter(|&rival| self.has(rival)).collect()
    }

    /// The ways in which it first fails, if it soon does.
    fn suppose(&mut self, supposed: Candidate) -> Vec<Failure> {
        let (grid, network) = (self.grid, self.grid.network);
        (self.candidates, self.is_placed) = (grid.candidates.clone(), grid.filled.clone());
        (self.lines, self.struck_by) = (Vec::new(), vec![None; network.candidate_count()]);
        self.work += network.candidate_count();
        self.is_placed[supposed.square.index()] = true;
        let mut found = vec![(Rule::Supposed, self.lost_to(supposed))];
        for _ in 0..MAX_ROUNDS {
            let mut changed = Vec::new();
            for (rule, lost) in found.drain(..) {
                for lost in lost.into_iter().filter(|&lost| self.has(lost)).collect_vec() {
                    self.candidates[lost.square.index()].remove(lost.symbol);
                    self.struck_by[network.number(lost)] = Some(self.lines.len());
                    changed.push(lost);
                }
                self.lines.push(rule);
            }
            let failures = self.round(&changed, &mut found);
            if !failures.is_empty() || found.is_empty() {
                return failures;
            }
        }
        Vec::new()
    }

    fn lost_to(&self, Candidate { square, symbol }: Candidate) -> Vec<Candidate> {
        let others = Candidate::each(square, self.candidates[square.index()] - SymbolSet::only(symbol));
        others.chain(self.seen_by(symbol, [square].into_iter())).collect()
    }

    /// Finds all that follows at once from some removals, and any failures.
    fn round(&mut self, changed: &[Candidate], found: &mut Vec<(Rule, Vec<Candidate>)>) -> Vec<Failure> {
        let network = self.grid.network;
        let units = |square: Square| {
            network.memberships(square).iter().map(|each| each.unit).filter(|&unit| network.is_full(unit))
        };
        let truths = changed.iter().flat_map(|lost| {
            units(lost.square).map(|unit| Truth::Unit(unit, lost.symbol)).chain([Truth::Square(lost.square)])
        });
        let (mut failures, mut locked) = (Vec::new(), Vec::new());
        for truth in truths.sorted_unstable().dedup() {
            self.work += 40;
            match (self.left(truth).at_most_one().ok(), truth) {
                (Some(None), _) => failures.push(Failure::Empty(truth)),
                (Some(Some(last)), _) if !std::mem::replace(&mut self.is_placed[last.square.index()], true) => {
                    found.push((Rule::Single(last, truth), self.lost_to(last)));
                }
                (None, Truth::Unit(..)) => locked.push(Rule::Locked(truth)),
                _ => {}
            }
        }
        let squares = changed.iter().map(|lost| lost.square).sorted_unstable().dedup().collect_vec();
        for index in squares.iter().flat_map(|&square| network.conditions_on(square)).copied().sorted_unstable().dedup()
        {
            let condition = &network.conditions[index];
            if condition.is_derived() && self.grid.empty_in(condition).count() > MAX_DERIVED {
                continue;
            }
            match self.narrow(index) {
                Some(narrowed) => {
                    found.push((Rule::Clue(index), narrowed.0.clone()));
                    locked.extend(narrowed.1.iter().map(|symbol| Rule::Needs(index, symbol)));
                }
                None => failures.push(Failure::Broken(index)),
            }
        }
        for unit in squares.iter().flat_map(|&square| units(square)).sorted_unstable().dedup() {
            locked.extend(self.subsets(unit));
        }
        found.extend(locked.into_iter().map(|rule| (rule.clone(), self.lost_by(&rule))));
        found.retain(|(_, lost)| !lost.is_empty());
        failures
    }

    fn narrow(&mut self, index: usize) -> Narrowed {
        let (grid, condition) = (self.grid, &self.grid.network.conditions[index]);
        let key = (index, condition.squares.iter().map(|square| self.candidates[square.index()]).collect_vec());
        self.work += 40 + 4 * key.1.len();
        if let Some(known) = self.known.0.get(&key) {
            return known.clone();
        }
        let mut filler = Filler::new(grid.network, index, &mut self.candidates);
        let narrowed = filler.attempt(|filler| {
            let before = grid.empty_in(condition).flat_map(|each| Candidate::each(each, filler.at(each))).collect_vec();
            filler.propagate().then_some(())?;
            let open = grid.empty_in(condition).filter(|&square| filler.at(square).len() > 1).collect_vec();
            let is_tried = (2..=MAX_TRIED).contains(&open.len()) && condition.is_on_board(&grid.network.domains);
            let has_peers = open.iter().tuple_combinations().any(|(&one, &other)| grid.network.sees(one, other));
            if is_tried && has_peers && !condition.is_distinct {
                filler.attempt(Filler::may_fill).then_some(())?;
                filler
                    .unsupported(&open, &mut Vec::new())
                    .into_iter()
                    .for_each(|lost| filler.candidates[lost.square.index()].remove(lost.symbol));
            }
            let lost = before.into_iter().filter(|each| !filler.at(each.square).contains(each.symbol)).collect();
            let held = |filler: &Filler| open.iter().fold(SymbolSet::EMPTY, |all, &square| all | filler.at(square));
            let suspects =
                filler.attempt(|filler| (is_tried && filler.may_fill()).then(|| held(filler))).unwrap_or_default();
            let needed =
                suspects.iter().filter(|&symbol| !filler.without(SymbolSet::only(symbol), &open, Filler::may_fill));
            Some(Rc::new((lost, needed.collect())))
        });
        self.work += filler.work;
        if self.known.0.len() >= MAX_REMEMBERED {
            self.known.0.clear();
        }
        self.known.0.insert(key, narrowed.clone());
        narrowed
    }

    fn subsets(&mut self, unit: usize) -> Vec<Rule> {
        let (grid, mut rules, mut choices) = (self.grid, Vec::new(), Choices::new());
        let squares =
            grid.network.units[unit].squares.iter().enumerate().filter(|(_, each)| !self.is_placed[each.index()]);
        let squares = squares.map(|(place, &square)| (place, square, self.candidates[square.index()])).collect_vec();
        let naked = squares.iter().map(|&(_, square, set)| (Truth::Square(square), set.bits())).collect_vec();
        let places =
            |symbol| squares.iter().filter(|each| each.2.contains(symbol)).map(|each| 1_u64 << each.0).sum::<u64>();
        let hidden = grid.missing(unit).iter().map(|symbol| (Truth::Unit(unit, symbol), places(symbol))).collect_vec();
        for (truths, size) in [naked, hidden].iter().cartesian_product(2..=MAX_SUBSET.min(squares.len() / 2)) {
            choices.refill(size, truths.iter().copied().filter(|truth| truth.1.count_ones() > 1));
            let mut add = |chosen, _| rules.push(Rule::Subset(unit, choices.chosen(chosen).collect()));
            self.work += 30 + for_each_choice(&choices.masks, size, size, &mut add);
        }
        rules
    }

    /// What a pattern rules out now. A clue's need is taken on trust.
    fn lost_by(&self, rule: &Rule) -> Vec<Candidate> {
        let grid = self.grid;
        match rule {
            &Rule::Locked(truth @ Truth::Unit(_, symbol)) => {
                self.seen_by(symbol, self.left(truth).map(|each| each.square))
            }
            &Rule::Needs(index, symbol) => self.seen_by(symbol, self.holders(index, symbol).into_iter()),
            Rule::Subset(unit, truths) => {
                let members = truths.iter().flat_map(|&truth| self.left(truth)).collect_vec();
                let symbols: SymbolSet = members.iter().map(|member| member.symbol).collect();
                let squares = members.iter().map(|member| member.square).sorted_unstable().dedup().collect_vec();
                let is_naked = matches!(truths[0], Truth::Square(_));
                let all = grid.network.units[*unit].squares_at(grid.empty_places[*unit]);
                let all = all.flat_map(|square| self.left(Truth::Square(square)));
                let falls = |each: &Candidate| {
                    symbols.contains(each.symbol) == is_naked && squares.contains(&each.square) != is_naked
                };
                all.filter(|each| symbols.len().max(squares.len()) <= truths.len() && falls(each)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn holders(&self, index: usize, symbol: Symbol) -> Vec<Square> {
        let squares = self.grid.empty_in(&self.grid.network.conditions[index]);
        squares.filter(|square| self.candidates[square.index()].contains(symbol)).collect()
    }

    /// Whether a rule, among the candidates as they are now, rules out all of `goal`, or fails if it is a failure.
    fn shows(&mut self, rule: &Rule, goal: &[Candidate]) -> bool {
        self.work += 100;
        let (index, holders) = match *rule {
            Rule::Supposed => return true,
            Rule::Single(last, truth) => return self.left(truth).all(|member| member == last),
            Rule::Fails(Failure::Empty(truth)) => return self.left(truth).next().is_none(),
            Rule::Clue(index) | Rule::Fails(Failure::Broken(index)) => (index, Vec::new()),
            _ if !goal.iter().all(|lost| self.lost_by(rule).contains(lost)) => return false,
            Rule::Needs(index, symbol) => (index, self.holders(index, symbol)),
            _ => return true,
        };
        let mut filler = Filler::new(self.grid.network, index, &mut self.candidates);
        let may_fill = |filler: &mut Filler| filler.propagate() && filler.may_fill();
        let shows = match *rule {
            Rule::Clue(_) => goal.iter().all(|&lost| !filler.with(lost, may_fill)),
            Rule::Needs(_, symbol) => !filler.without(SymbolSet::only(symbol), &holders, may_fill),
            _ => !filler.attempt(may_fill),
        };
        self.work += filler.work;
        shows
    }

    fn truths(&self, rule: &Rule) -> Vec<Truth> {
        match *rule {
            Rule::Supposed => Vec::new(),
            Rule::Single(_, truth) | Rule::Locked(truth) | Rule::Fails(Failure::Empty(truth)) => vec![truth],
            Rule::Subset(_, ref truths) => truths.clone(),
            Rule::Clue(index) | Rule::Needs(index, _) | Rule::Fails(Failure::Broken(index)) => {
                self.grid.empty_in(&self.grid.network.conditions[index]).map(Truth::Square).collect()
            }
        }
    }

    /// The lines that a failure needs, if they are few.
    fn traced(&mut self, supposed: Candidate, failure: Failure) -> Option<Proof> {
        let (grid, mut proof) = (self.grid, Proof { supposed, lines: Vec::new(), failure, size: 0 });
        let mut goals = BTreeMap::from([(self.lines.len(), Vec::<Candidate>::new())]);
        while let Some((line, goal)) = goals.pop_last() {
            let rule = self.lines.get(line).cloned().unwrap_or(Rule::Fails(failure));
            self.candidates.copy_from_slice(&grid.candidates);
            let read = self.truths(&rule).into_iter().flat_map(|truth| grid.members(truth));
            let struck = read
                .filter_map(|each| Some((self.struck_by[grid.network.number(each)].filter(|&by| by < line)?, each)));
            // It tries first to do without the latest lines that nothing needs yet.
            let struck =
                struck.sorted_by_key(|&(by, each)| (by == 0 || goals.contains_key(&by), usize::MAX - by, each));
            let struck = struck.dedup().collect_vec();
            struck.iter().for_each(|(_, each)| self.candidates[each.square.index()].remove(each.symbol));
            // Another line of its round may have left a subset or a need with nothing to stand on.
            if matches!(rule, Rule::Locked(_) | Rule::Subset(..) | Rule::Needs(..)) && !self.shows(&rule, &goal) {
                return None;
            }
            for group in struck.chunk_by(|one, other| one.0 == other.0 && one.1.square == other.1.square) {
                group.iter().for_each(|(_, each)| self.candidates[each.square.index()].insert(each.symbol));
                if !self.shows(&rule, &goal) {
                    group.iter().for_each(|(_, each)| self.candidates[each.square.index()].remove(each.symbol));
                    goals.entry(group[0].0).or_default().extend(group.iter().map(|each| each.1));
                }
            }
            let goal = goal.into_iter().sorted_unstable().dedup().collect_vec();
            proof.size += goal.len();
            let line = match rule {
                Rule::Supposed | Rule::Fails(_) => continue,
                Rule::Single(last, truth) => ProofLine::Forced(last, truth),
                Rule::Locked(truth) => ProofLine::Locked(truth, goal),
                Rule::Subset(unit, truths) => {
                    let members = truths.iter().flat_map(|&truth| self.left(truth)).collect();
                    ProofLine::Subset { unit, truths, members, lost: goal }
                }
                Rule::Clue(index) => ProofLine::Narrowed(index, goal),
                Rule::Needs(index, _) => ProofLine::Needed(index, goal),
            };
            proof.lines.insert(0, line);
            if proof.told_lines() > MAX_LINES + 1 {
                return None;
            }
        }
        (proof.told_lines() <= MAX_LINES).then_some(proof)
    }
}
