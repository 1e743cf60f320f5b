//! No technique loses a solution, and each one fires.

use std::collections::BTreeSet;

use super::{CLASSIC, JIGSAW, KILLER, LINES, Sample, dug, puzzle, samples};
use crate::logic::{Reasoner, Technique};

fn assert_all_fire(rules: &str, wanted: impl Iterator<Item = Technique>) {
    let (variant, samples) = samples(rules);
    let audit = |sample: Sample| Reasoner::new(&variant).audit(&sample.start, &[sample.solution]).unwrap();
    let fired: BTreeSet<Technique> = samples.into_iter().flat_map(audit).collect();
    assert_eq!(wanted.filter(|technique| !fired.contains(technique)).collect::<Vec<_>>(), [], "these never fired");
}

fn of_units() -> impl Iterator<Item = Technique> {
    Technique::ALL.iter().copied().filter(|technique| technique.family() != "clues")
}

#[test]
fn every_technique_of_units_fires_on_classic() {
    // In classic, what sees all the places for a symbol lies in a unit with them.
    assert_all_fire(CLASSIC, of_units().filter(|&technique| technique != Technique::CommonPeers));
}

#[test]
fn every_technique_of_units_fires_on_a_jigsaw() {
    assert_all_fire(JIGSAW, of_units().filter(|&technique| technique != Technique::Bug).chain([Technique::Leftovers]));
    let map = "AAAABB\nAACBBB\nCCCCBD\nECDDDD\nEEEDFF\nEEFFFF";
    let grave = puzzle(&format!("extends = '6x6'\nrules.boxes = false\nrules.regions.map = '''{map}'''"));
    let grave = grave.with_givens("..1........6...3....5......2...4....").unwrap();
    let all = grave.variant().brute_force(grave.givens());
    assert!(Reasoner::new(grave.variant()).audit(&grave.start(), &all).unwrap().contains(&Technique::Bug));
}

#[test]
fn every_technique_of_clues_fires() {
    use Technique::{CageCombinations, Clue, ClueFillings, InniesAndOuties, NeededSymbol, WhatIf};
    assert_all_fire(KILLER, [CageCombinations, InniesAndOuties, NeededSymbol, WhatIf].into_iter());
    assert_all_fire(LINES, [Clue, ClueFillings, NeededSymbol, WhatIf].into_iter());
}

#[test]
fn chains_hold_on_overlapping_grids() {
    let rules = "extends = '6x6'\nsize = [10, 9]\ngrids = ['r1c1-r6c6', 'r5c4-r10c9']";
    assert_all_fire(rules, [Technique::Skyscraper, Technique::AlternatingChain, Technique::ForcingChain].into_iter());
}

#[test]
fn no_step_loses_any_solution_of_a_small_puzzle() {
    let boards = [
        "extends = '4x4'",
        "extends = '4x4'\nrules.diagonals = true",
        "extends = '4x4'\nrules.anti-knight = true",
        "extends = '4x4'\nrules.x-sum = [{ sum = 6, cells = 'r4c2-r1c2' }]\nrules.odd = 'r1c1'",
        "extends = '4x4'\nsymbols = '0123'\nrules.sum = [{ sum = 5, cells = 'r1c1 r2c3 r2c3 r4c4' }]",
        "extends = '4x4'\nrules.greater-than = ['r1c1 r1c2']\nrules.cage = [{ sum = 6, cells = 'r2c2 r2c3 r3c3' }]",
        // No unit here is as large as the alphabet, so none is a truth.
        "size = 3\nsymbols = 5\nrules = { rows = true, columns = true, anti-king = true }",
        "size = 5\nrules = { rows = true, columns = true, non-consecutive = true }",
        "size = 5\nrules = { rows = true, columns = true, renban = ['r1c1 r2c2 r2c3'], palindrome = ['r4c1 r3c3 r5c5'] }",
    ];
    let mut beyond_singles = 0;
    for rules in boards {
        let puzzle = puzzle(rules);
        for seed in 0..10 {
            let filling = dug(puzzle.variant(), seed, 1 + u128::from(seed % 5) * 3);
            let (start, all) = (puzzle.layout().start(&filling), puzzle.variant().brute_force(&filling));
            let checked =
                Reasoner::new(puzzle.variant()).audit(&start, &all).unwrap_or_else(|fault| panic!("{rules}: {fault}"));
            beyond_singles +=
                checked.iter().filter(|technique| all.len() > 1 && technique.family() != "singles").count();
        }
    }
    assert!(beyond_singles > 500, "only {beyond_singles} steps were put to the test");
}

#[test]
fn a_rectangle_is_not_deadly_where_another_rule_tells_its_fillings_apart() {
    // Each rule pins the rectangle at r1c1, r1c3, r2c1 and r2c3.
    for rule in ["diagonals = true", "greater-than = ['r1c3 r1c1']", "sum = [{ sum = 2, cells = 'r1c1 r2c3' }]"] {
        let puzzle = puzzle(&format!("extends = '4x4'\ngivens = '.2.4.4.243212143'\nrules.{rule}"));
        let all = puzzle.variant().brute_force(puzzle.givens());
        assert_eq!(all.len(), 1);
        let checked = Reasoner::new(puzzle.variant()).audit(&puzzle.start(), &all).unwrap();
        assert!(checked.iter().all(|technique| technique.family() != "uniqueness"), "{rule}");
    }
}

#[test]
fn a_failed_filling_of_a_clue_leaves_its_filled_squares_alone() {
    let puzzle =
        puzzle("extends = '6x6'\nrules.x-sum = [{ sum = 11, cells = 'r6c3-r1c3' }, { sum = 14, cells = 'r2c1-r2c6' }]");
    for seed in 0..6 {
        let filling = dug(puzzle.variant(), seed, 2);
        let (start, all) = (puzzle.layout().start(&filling), puzzle.variant().brute_force(&filling));
        assert!(!Reasoner::new(puzzle.variant()).audit(&start, &all).unwrap().is_empty());
    }
}
