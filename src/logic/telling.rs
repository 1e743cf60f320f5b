//! Makes steps for people from deductions.

use itertools::Itertools;

use super::candidate::{Candidate, Truth};
use super::deduction::{Deduction, Pattern};
use super::grid::Grid;
use super::step::{Blocker, Link, Step};
use super::technique::Technique;
use super::techniques::joint::argument::{Argument, Joint};
use super::techniques::proof::ProofLine;
use super::wording::Words;
use super::{premises, uses};
use crate::budget::{Budget, Stopped};
use crate::constraint::Constraint;
use crate::layout::Square;
use crate::puzzle::Variant;

/// The most words that a reader should have to take in at once.
const MAX_WORDS: usize = 100;
/// The most squares of a line whose candidates a step should start from, and the longest line that is taken apart so.
const MAX_STARTS: usize = 3;
const MAX_LINE: usize = 24;

/// Puts each step into words for the position before it, and then applies it to the grid.
/// What goes without saying is done by the step before, or else by the next.
pub fn worded(variant: &Variant, grid: &mut Grid, path: Vec<Deduction>, budget: &Budget) -> Result<Vec<Step>, Stopped> {
    let (mut steps, mut unsaid, count) = (Vec::<Step>::with_capacity(path.len()), Vec::new(), path.len());
    let mut known = Vec::new();
    for (mut deduction, number) in path.into_iter().zip(1..) {
        budget.check()?;
        deduction.remove.retain(|&lost| grid.has(lost));
        deduction.place = deduction.place.filter(|&placed| grid.has(placed));
        if deduction.remove.is_empty() && deduction.place.is_none() {
            continue;
        }
        if deduction.is_routine() && (number < count || !steps.is_empty()) {
            unsaid.extend(deduction.decided(grid.network));
        } else {
            let mut told = step(variant, grid, &deduction, &known);
            while let Some(mut part) =
                plainest_part(grid, &deduction).or_else(|| first_part(variant, grid, &deduction, &told))
            {
                steps.push(step(variant, grid, &part, &known));
                known.extend(Words::new(variant, grid).rule_of(&part).filter(|rule| !known.contains(rule)));
                part.apply(grid);
                deduction.remove.retain(|&lost| grid.has(lost));
                told = step(variant, grid, &deduction, &known);
            }
            steps.push(told);
            known.extend(Words::new(variant, grid).rule_of(&deduction).filter(|rule| !known.contains(rule)));
        }
        if let Some(last) = steps.last_mut() {
            last.also_placed.append(&mut unsaid);
        }
        deduction.apply(grid);
    }
    Ok(steps)
}

fn is_short(text: &str) -> bool {
    text.split_whitespace().count() <= MAX_WORDS
}

/// Whether it can be told briefly enough, if need be a square at a time.
pub fn is_readable(variant: &Variant, grid: &Grid, deduction: &Deduction) -> bool {
    let mut part = deduction.clone();
    part.remove.retain(|lost| lost.square == deduction.remove[0].square);
    is_short(&Words::new(variant, grid).step(&part))
}

/// If a step along a line starts from many of its squares at once, the removals that start from the fewest.
fn plainest_part(grid: &Grid, deduction: &Deduction) -> Option<Deduction> {
    let Pattern::Clue(index) = deduction.pattern else { return None };
    let line = &grid.network.conditions[index];
    let part = |squares: &[Square]| {
        let mut part = deduction.clone();
        part.remove.retain(|lost| squares.contains(&lost.square));
        part
    };
    let starts = |squares: &[Square]| premises::reliance(grid, &part(squares), line).squares.len();
    let squares = deduction.remove.iter().map(|lost| lost.square).unique().collect_vec();
    let is_line = (MAX_STARTS + 1..=MAX_LINE).contains(&line.squares.len())
        && line.constraints.iter().all(|each| matches!(each, Constraint::Pair { .. }));
    if !is_line || deduction.fills(grid.network) || starts(&squares) <= MAX_STARTS {
        return None;
    }
    let mut chosen = Vec::from_iter(squares.iter().copied().min_by_key(|&square| starts(&[square])));
    for &square in &squares {
        if !chosen.contains(&square) && starts(&[&chosen[..], &[square]].concat()) <= MAX_STARTS {
            chosen.push(square);
        }
    }
    (chosen.len() < squares.len()).then(|| part(&chosen))
}

/// If a step from clues is too much to take in at once, as many of its removals as can be. Each part has the whole reason.
fn first_part(variant: &Variant, grid: &Grid, deduction: &Deduction, told: &Step) -> Option<Deduction> {
    let is_divisible = match &deduction.pattern {
        Pattern::Finding(..) => false,
        _ => !deduction.conditions().is_empty() && !deduction.fills(grid.network),
    };
    if !is_divisible || is_short(&told.text) {
        return None;
    }
    let squares = told.remove.iter().map(|lost| lost.square).dedup().collect_vec();
    let counts = std::iter::successors(Some(squares.len()), |count| Some(count * 3 / 4)).skip(1);
    counts.take_while(|&count| count > 0).find_map(|count| {
        let mut part = deduction.clone();
        part.remove.retain(|lost| lost.square < squares[count]);
        is_short(&Words::new(variant, grid).step(&part)).then_some(part)
    })
}

/// `known` has the rules that earlier steps have stated.
pub fn step(variant: &Variant, grid: &Grid, deduction: &Deduction, known: &[String]) -> Step {
    let (words, network) = (Words::new(variant, grid).knowing(known), grid.network);
    let cleared = deduction.place.iter().flat_map(|placed| grid.seen_by(placed.symbol, [placed.square].into_iter()));
    let (squares, pattern) = highlights(&words, grid, deduction);
    let mut remove = deduction.remove.clone();
    let is_filled = |square| network.is_two_valued(square) || deduction.place.is_some_and(|own| own.square == square);
    remove.retain(|lost| !is_filled(lost.square));
    remove.sort_unstable();
    let reasons = match deduction.pattern {
        Pattern::Clue(index) => network.conditions[index].reasons(&network.domains, &grid.candidates),
        _ => Vec::new(),
    };
    let mut placed = deduction.place.into_iter().chain(deduction.decided(network));
    let uses = uses::of(&words, variant, grid, deduction);
    let (look, area) = words.look(deduction, &squares);
    Step {
        technique: deduction.technique,
        title: words.title(deduction),
        difficulty: deduction.difficulty,
        text: words.step(deduction),
        place: placed.next(),
        also_placed: placed.collect(),
        remove,
        cleared: cleared.collect(),
        squares,
        pattern,
        reasons,
        look,
        area,
        nudge: words.nudge(deduction),
        uses,
        links: links(deduction),
        blockers: blockers(grid, deduction),
    }
}

/// The nodes of a step's chain, two for each strong link.
fn nodes(step: &Deduction) -> Vec<Vec<Candidate>> {
    match &step.pattern {
        Pattern::Chain(nodes) => nodes.clone(),
        Pattern::Joint(joint) if let Joint { argument: Argument::Chain(chain), .. } = &**joint => {
            chain.links.iter().flat_map(|link| link.ends.clone()).filter(|end| !end.is_empty()).collect()
        }
        _ => Vec::new(),
    }
}

fn links(step: &Deduction) -> Vec<Link> {
    let link = |(index, ends): (usize, &[Vec<Candidate>])| Link {
        from: ends[0].clone(),
        to: ends[1].clone(),
        is_strong: index % 2 == 0,
    };
    nodes(step).windows(2).enumerate().map(link).collect()
}

/// As few placed symbols as will do, since each one that blocks several squares is one line less to follow.
fn blockers(grid: &Grid, step: &Deduction) -> Vec<Blocker> {
    let (network, mut blockers) = (grid.network, Vec::new());
    let (Some(placed), Pattern::Plain, &[truth]) = (step.place, &step.pattern, &step.truths[..]) else {
        return blockers;
    };
    let mut open = grid.alternatives(truth, placed);
    let filled = (0..grid.filled.len()).map(Square::new).filter(|&square| grid.is_filled(square));
    let filled: Vec<Candidate> = filled.flat_map(|square| Candidate::each(square, grid.at(square))).collect();
    let blocks =
        |one: Candidate, other: Candidate| one.symbol == other.symbol && network.sees(one.square, other.square);
    loop {
        let counts = filled.iter().rev().map(|&each| (open.iter().filter(|&&other| blocks(each, other)).count(), each));
        let Some((1.., placed)) = counts.max_by_key(|&(count, _)| count) else { return blockers };
        let blocked = open.extract_if(.., |&mut other| blocks(placed, other));
        blockers.extend(blocked.map(|other| Blocker { placed, blocked: other.square }));
    }
}

fn highlights(words: &Words, grid: &Grid, step: &Deduction) -> (Vec<Square>, Vec<Candidate>) {
    let mut pattern: Vec<Candidate> = match &step.pattern {
        Pattern::Refutation(proof) => {
            let forced =
                |line: &ProofLine| if let ProofLine::Forced(candidate, _) = line { Some(*candidate) } else { None };
            proof.lines.iter().filter_map(forced).collect()
        }
        Pattern::Joint(joint) if matches!(joint.argument, Argument::Chain(_)) => nodes(step).concat(),
        Pattern::Deadly { extras, .. } if step.technique == Technique::Bug => extras.clone(),
        _ => step.truths.iter().flat_map(|&truth| grid.members(truth)).collect(),
    };
    let looked_at = words.squares_of(step);
    let is_shown = |candidate: &Candidate| looked_at.as_ref().is_none_or(|squares| squares.contains(&candidate.square));
    pattern.retain(|candidate| !step.remove.contains(candidate) && is_shown(candidate));
    pattern.sort_unstable();
    pattern.dedup();
    let mut squares = looked_at.unwrap_or_else(|| match (&step.pattern, &step.truths[..]) {
        (_, &[Truth::Unit(unit, _)]) => grid.network.units[unit].squares.clone(),
        (Pattern::Refutation(proof), _) => pattern.iter().chain([&proof.supposed]).map(|each| each.square).collect(),
        _ => pattern.iter().map(|candidate| candidate.square).collect(),
    });
    squares.sort_unstable();
    squares.dedup();
    (squares, pattern)
}
