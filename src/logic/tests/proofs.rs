//! Each step follows from the candidates before it, and from no clue or unit but those that it names.

use std::collections::BTreeSet;

use super::{CLASSIC, JIGSAW, KILLER, LINES, dug, puzzle, samples};
use crate::constraint::{Constraint, narrow_together};
use crate::logic::{Candidate, ExplainOptions, Progress, Reasoner, Step, Technique};
use crate::puzzle::Variant;
use crate::symbols::SymbolSet;

/// Small puzzles whose clues say much together.
const BOARDS: [&str; 7] = [
    "entropic = ['r1c1 r1c2 r2c3 r2c4 r3c4 r4c4', 'r6c1 r5c1 r5c2 r4c3', 'r3c6 r4c6 r5c6 r6c5']",
    "whisper = ['r1c1 r2c2 r2c3 r3c3 r4c3', 'r6c4 r5c4 r5c5 r5c6']\nwhite-dot = ['r1c5 r1c6', 'r3c5 r3c6', 'r6c1 r6c2']",
    "arrow = [{ circle = 'r1c1', cells = 'r1c2 r2c3' }, { circle = 'r2c4', cells = 'r2c2 r3c1' }, { circle = 'r5c5', cells = 'r4c4 r4c3' }]",
    "region-sum = ['r1c2 r2c2 r3c2 r3c3', 'r2c3 r2c4 r2c5 r3c5 r4c5']\nlittle-killer = { sum = 11, cells = 'r3c1 r4c2 r5c3 r6c4' }",
    "palindrome = ['r1c2 r2c2 r3c3 r3c4', 'r6c1 r5c2 r4c3 r4c4 r3c5']\nx = ['r5c5 r5c6']\nv = ['r1c5 r1c6', 'r6c3 r6c4']",
    "counting-circles = 'r1c1 r1c4 r2c2 r2c6 r3c3 r3c4 r4c1 r4c5 r5c2 r5c6 r6c3 r6c5'",
    "black-dot = ['r1c1 r1c2', 'r1c2 r1c3', 'r4c4 r5c4']\nrenban = ['r3c1 r4c1 r4c2', 'r5c5 r5c6 r6c6']",
];

/// Counting circles with a clue for each digit, which is the form that a tally reads.
const CIRCLES: &str = "extends = '4x4'
rules.regex = [
  { cells = 'r1c2 r1c3 r2c1 r2c3 r2c4 r3c4 r4c1', pattern = '[^2]*((2[^2]*){2})?' },
  { cells = 'r1c2 r1c3 r2c1 r2c3 r2c4 r3c4 r4c1', pattern = '[^3]*((3[^3]*){3})?' },
  { cells = 'r1c2 r1c3 r2c1 r2c3 r2c4 r3c4 r4c1', pattern = '[^4]*((4[^4]*){4})?' },
]";

/// Each name that players have for a special case, and a puzzle whose path has one.
const NAMED: [(&str, &str); 11] = [
    ("remote pair", ".....1..36.2.7.4.......4.56...34.....36...82.....82...91.4.......4.1.5.98..5....."),
    ("Sue de Coq", "...1..8..29..8..6...3..7.1.4..85...3.3.....8.5...12..9.6.2..3...5..3..98..8..5..."),
    ("sashimi X-Wing", "....53..97.4......65.29.8..3.5.....6...6.1...8.....1.2..1.28.73......5.85..36...."),
    ("hidden rectangle", "....3..41..8......39.1.6...93...7....2.4.1.3....2...69...3.5.16......2..54..7...."),
    ("continuous loop", ".....8.164.16.9.7..2.5....96.....7..7...5...4..4.....81....2.5..5.7.46.226.8....."),
    ("ALS-XY-Wing", "5..69.2.......53..1.4....5......84...4.7.3.8...14......1....9.3..91.......2.69..5"),
    ("3D Medusa", "..9.4.62.5....7.3.6..1...7.....7...6..73.81..4...5.....2...6..7.9.4....8.84.9.2.."),
    ("unique rectangle, type 1", "......6..51..6.....32.1...49.6..1.5.3.16.24.8.7.5..2.17...3.18.....5..47..8......"),
    ("unique rectangle, type 2", "..26.....7.6...289.8....4.61..3.6.9.....1.....6.7.5..22.7....5.695...7.4.....96.."),
    ("unique rectangle, type 3", "56...9..3..93.....1.3.4......6..83.1.4.....2.9.51..7......7.2.9.....25..7..6...34"),
    ("unique rectangle, type 4", "47.9.6..1..62......1.5...9...4.79....6.....7....82.4...2...3.5......29..9..1.5.38"),
];

/// Whether some constraints can be met, by plain narrowing and guessing. It guesses in the step's own squares first.
fn can_meet(variant: &Variant, step: &Step, constraints: &[&Constraint], mut candidates: Vec<SymbolSet>) -> bool {
    if narrow_together(constraints.iter().copied(), variant.player_graph().domains(), &mut candidates, &mut ()).is_err()
    {
        return false;
    }
    let squares = step.uses.iter().flat_map(|premise| premise.squares.iter().map(move |&square| (premise, square)));
    let open = squares.filter(|(_, square)| candidates[square.index()].len() > 1);
    let order = |(premise, square): &(&crate::logic::Premise, _)| {
        (!step.squares.contains(square), !premise.is_central, candidates[square.index()].len())
    };
    let Some((_, square)) = open.min_by_key(order) else { return true };
    candidates[square.index()].iter().any(|symbol| {
        let mut guess = candidates.clone();
        guess[square.index()] = SymbolSet::only(symbol);
        can_meet(variant, step, constraints, guess)
    })
}

fn is_proved(variant: &Variant, step: &Step, before: &[SymbolSet]) -> bool {
    let is_named = |posted: &&crate::graph::Posted| {
        let mut named = step.uses.iter().filter(|premise| premise.clue == posted.clue);
        named
            .any(|premise| posted.constraint.variables().iter().all(|each| premise.squares.contains(&each.as_square())))
    };
    let constraints = Vec::from_iter(variant.player_graph().posted().filter(is_named).map(|posted| &posted.constraint));
    let others = |placed: Candidate| (placed.square, before[placed.square.index()] - SymbolSet::only(placed.symbol));
    let denied =
        step.remove.iter().map(|lost| (lost.square, SymbolSet::only(lost.symbol))).chain(step.place.map(others));
    denied.into_iter().all(|(square, symbols)| {
        let mut candidates = before.to_vec();
        candidates[square.index()] &= symbols;
        symbols.is_empty() || !can_meet(variant, step, &constraints, candidates)
    })
}

/// Proves the steps of a path and, if asked, those on offer in its first positions that have no single. Uniqueness and a
/// search rest on the whole puzzle.
fn prove(variant: &Variant, start: &[SymbolSet], offers: usize, proved: &mut BTreeSet<Technique>) {
    let (reasoner, options) = (Reasoner::new(variant), ExplainOptions::default());
    let path = reasoner.explain(start, &options).unwrap();
    let (mut candidates, mut values, mut offered) = (path.start.clone(), vec![None; start.len()], 0);
    for step in &path.steps {
        let mut steps = vec![step.clone()];
        if offered < offers && step.difficulty.tenths() >= 26 {
            offered += 1;
            let all = reasoner.steps_on_offer(start, Progress::new(&values, &candidates), &options).unwrap();
            let mut counts = [0; Technique::ALL.len()];
            steps.extend(all.into_iter().filter(|step| {
                counts[step.technique as usize] += 1;
                counts[step.technique as usize] <= 3
            }));
        }
        for step in steps.iter().filter(|step| !["uniqueness", "search"].contains(&step.technique.family())) {
            assert!(is_proved(variant, step, &candidates), "{}\nfrom {:#?}", step.text, step.uses);
            proved.insert(step.technique);
        }
        step.apply(&mut candidates);
        step.placed().for_each(|placed| values[placed.square.index()] = Some(placed.symbol));
    }
}

#[test]
fn each_step_from_clues_follows_from_what_it_names() {
    let mut proved = BTreeSet::new();
    let boards = BOARDS.map(|rules| format!("extends = '6x6'\n[rules]\n{rules}"));
    for rules in boards.iter().map(String::as_str).chain([KILLER, LINES, CIRCLES]) {
        let variant = puzzle(rules).variant().clone();
        for seed in 0..2 {
            prove(&variant, &variant.layout().start(&dug(&variant, seed, 1 + u128::from(seed) * 4)), 2, &mut proved);
        }
    }
    let wanted = Technique::ALL.iter().filter(|technique| technique.family() == "clues");
    let unproved = wanted.filter(|technique| {
        ![Technique::Leftovers, Technique::WhatIf].contains(technique) && !proved.contains(technique)
    });
    assert_eq!(Vec::from_iter(unproved), [] as [&Technique; 0]);
}

#[test]
fn each_step_on_units_follows_from_what_it_names() {
    let mut proved = BTreeSet::new();
    for (variant, samples) in [CLASSIC, JIGSAW].map(samples) {
        samples.iter().take(4).for_each(|sample| prove(&variant, &sample.start, 1, &mut proved));
    }
    assert!(proved.len() > 15, "only {proved:?}");
}

#[test]
fn a_step_does_not_follow_without_what_it_names() {
    let sample = puzzle("extends = '4x4'\ngivens = '1.........4..4..'");
    let path = sample.explain(&ExplainOptions::default()).unwrap();
    let mut step = path.steps[0].clone();
    assert!(is_proved(sample.variant(), &step, &path.start));
    step.uses.clear();
    assert!(!is_proved(sample.variant(), &step, &path.start));
}

#[test]
fn special_cases_have_their_names_and_follow_from_what_they_name() {
    let classic = puzzle(CLASSIC);
    for (title, givens) in NAMED {
        let path = classic.with_givens(givens).unwrap().explain(&ExplainOptions::default()).unwrap();
        let place = path.steps.iter().position(|step| step.title == title).unwrap_or_else(|| panic!("no {title}"));
        let (mut before, step) = (path.start.clone(), &path.steps[place]);
        path.steps[..place].iter().for_each(|earlier| earlier.apply(&mut before));
        assert!(
            step.technique.family() == "uniqueness" || is_proved(classic.variant(), step, &before),
            "{}",
            step.text
        );
    }
}

#[test]
fn each_step_on_a_board_of_two_symbols_fills_squares_and_follows_from_what_it_names() {
    let stars = puzzle(include_str!("../../../examples/puzzles/star-battle.toml"));
    prove(stars.variant(), &stars.start(), 0, &mut BTreeSet::new());
    let path = stars.explain(&ExplainOptions::default()).unwrap();
    assert!(path.steps.iter().all(|step| step.place.is_some() && !step.technique.is_single()));
    assert!(path.steps.iter().any(|step| step.text.ends_with("is a star.")));
}
