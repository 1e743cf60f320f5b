//! Explanations, hints and ratings.

use std::time::Duration;

use super::{CLASSIC, JIGSAW, KILLER, LINES, Sample, puzzle, samples};
use crate::budget::{Budget, Stopped};
use crate::layout::Square;
use crate::logic::walk::Purpose;
use crate::logic::{Ending, ExplainOptions, Level, Rated, Reasoner, Repertoire, Score, Step, Technique};
use crate::puzzle::Variant;
use crate::symbols::SymbolSet;

/// Whether a reader who has followed the path so far can see that this single is one.
fn is_plain_single(variant: &Variant, candidates: &[SymbolSet], step: &Step) -> bool {
    let placed = step.place.unwrap();
    let places =
        |unit: &[Square]| unit.iter().filter(|square| candidates[square.index()].contains(placed.symbol)).count();
    match step.technique {
        Technique::NakedSingle => candidates[placed.square.index()] == SymbolSet::only(placed.symbol),
        _ => {
            step.squares.contains(&placed.square)
                && step.squares.len() == variant.layout().symbols().count()
                && places(&step.squares) == 1
        }
    }
}

#[test]
fn a_pruned_path_still_proves_each_placement() {
    let (mut walked, mut worded) = (0, 0);
    for rules in [CLASSIC, JIGSAW, KILLER, LINES] {
        let (variant, samples) = samples(rules);
        let (reasoner, budget) = (Reasoner::new(&variant), Budget::unlimited());
        for Sample { start, solution, .. } in samples {
            let path = reasoner.explain(&start, &ExplainOptions::default()).unwrap();
            let mut candidates = path.start.clone();
            for step in &path.steps {
                assert!(step.technique.family() != "singles" || is_plain_single(&variant, &candidates, step));
                assert!(step.remove.iter().all(|lost| candidates[lost.square.index()].contains(lost.symbol)));
                if matches!(step.technique, Technique::NakedPair | Technique::XyWing | Technique::XyChain) {
                    assert!(step.squares.iter().all(|square| candidates[square.index()].len() <= 2), "{}", step.text);
                }
                step.apply(&mut candidates);
            }
            assert_eq!(path.ending, Ending::Solved);
            assert_eq!(candidates, solution.into_iter().map(SymbolSet::only).collect::<Vec<_>>());
            let mut walk = reasoner.walk(&start, (Repertoire::default(), Purpose::Teaching), &budget);
            while walk.advance(|_, _| walked += 1).unwrap() {}
            worded += path.steps.len();
        }
    }
    assert!(worded < walked, "nothing was pruned");
}

#[test]
fn hints_alone_solve_a_puzzle_and_account_for_every_alternative() {
    for rules in [CLASSIC, KILLER, LINES] {
        let (variant, samples) = samples(rules);
        let reasoner = Reasoner::new(&variant);
        for Sample { givens: mut filling, solution, .. } in samples.into_iter().take(4) {
            while let Some(hint) = reasoner.hint(&filling, &Budget::unlimited()).unwrap() {
                let last = hint.steps.last().unwrap();
                let alternatives = match last.technique {
                    Technique::NakedSingle => variant.layout().symbols().count(),
                    _ => last.squares.iter().filter(|square| filling[square.index()].is_none()).count(),
                };
                assert_eq!(hint.reasons.len(), alternatives - 1);
                assert!(
                    hint.reasons.iter().all(|reason| !reason.contains("not a candidate") && !reason.contains("search"))
                );
                assert_eq!(last.place, Some(hint.placement));
                assert_eq!(filling[hint.placement.square.index()].replace(hint.placement.symbol), None);
            }
            assert_eq!(filling, solution.into_iter().map(Some).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_hint_gives_away_more_at_each_stage() {
    let puzzle = puzzle("extends = '4x4'\ngivens = '1.........4..4..'");
    let hint = Reasoner::new(puzzle.variant()).hint(puzzle.givens(), &Budget::unlimited()).unwrap().unwrap();
    assert_eq!(hint.look, "Look at box 1.");
    assert_eq!(hint.nudge, "One of the missing digits fits in only one square there.");
    assert_eq!(
        hint.steps[0].text,
        "Box 1 needs its 4. It cannot go in r1c2 or r2c2, because column 2 already has its 4. So r2c1 is 4."
    );
    assert_eq!(
        hint.reasons,
        [
            "r1c2 cannot be 4: 4 is already in column 2, at r4c2.",
            "r2c2 cannot be 4: 4 is already in column 2, at r4c2."
        ]
    );
}

#[test]
fn a_ceiling_changes_no_rating_and_lets_no_harder_puzzle_through() {
    let budget = Budget::unlimited();
    for rules in [CLASSIC, JIGSAW, KILLER, LINES] {
        let (variant, samples) = samples(rules);
        let reasoner = Reasoner::new(&variant);
        for Sample { start, .. } in samples {
            let rating = reasoner.rate(&start, &budget).unwrap().rating().unwrap();
            for ceiling in Level::ALL {
                let expected = (rating.level <= ceiling).then(|| rating.clone());
                assert_eq!(reasoner.rate_up_to(&start, ceiling, &budget).unwrap(), expected);
            }
        }
    }
}

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    let budget = Budget::unlimited();
    for rules in [CLASSIC, KILLER, LINES] {
        let (variant, samples) = samples(rules);
        let (reasoner, layout) = (Reasoner::new(&variant), variant.layout());
        for Sample { start, solution, .. } in samples {
            // The puzzle is minimal, so it needs each of its givens.
            let mut loose = start.clone();
            *loose.iter_mut().find(|set| set.len() == 1).unwrap() = layout.symbols().all();
            assert_eq!(reasoner.rate(&loose, &budget), Ok(Rated::Multiple));
            let (mut wrong, blank) = (start.clone(), start.iter().rposition(|set| set.len() > 1).unwrap());
            wrong[blank].remove(solution[blank]);
            assert_eq!(reasoner.rate(&wrong, &budget), Ok(Rated::NoSolution));
            for start in [loose, wrong] {
                assert_eq!(reasoner.rate_up_to(&start, Level::ALL[6], &budget), Ok(None));
            }
        }
    }
}

#[test]
fn a_full_board_that_breaks_a_clue_has_no_solution() {
    let puzzle = puzzle("extends = '4x4'\ngivens = '123434122143432.'\nrules.greater-than = ['r4c4 r4c3']");
    assert_eq!(Reasoner::new(puzzle.variant()).rate(&puzzle.start(), &Budget::unlimited()), Ok(Rated::NoSolution));
}

#[test]
fn a_score_from_singles_does_not_depend_on_how_the_board_is_turned() {
    let (variant, samples) = samples(CLASSIC);
    let rate = |start: &[SymbolSet]| {
        let rating = Reasoner::new(&variant).rate_up_to(start, Level::ALL[2], &Budget::unlimited());
        rating.unwrap().map(|rating| rating.score)
    };
    let mut scores = Vec::new();
    for Sample { start, .. } in samples {
        let turned: Vec<SymbolSet> = (0..81).map(|index| start[(8 - index % 9) * 9 + index / 9]).collect();
        assert_eq!(rate(&start), rate(&turned));
        scores.extend(rate(&start).filter(|score| !scores.contains(score)));
    }
    assert!(scores.len() >= 3, "singles gave only {scores:?}");
}

#[test]
fn a_repertoire_limits_the_path_and_a_case_split_completes_it() {
    let (variant, samples) = samples(CLASSIC);
    let reasoner = Reasoner::new(&variant);
    let explain = |start: &[SymbolSet], list: &str| {
        reasoner.explain(start, &ExplainOptions::default().with_repertoire(list.parse().unwrap())).unwrap()
    };
    let is_hard = |start: &Vec<SymbolSet>| explain(start, "4").ending == Ending::Stalled;
    let start = samples.into_iter().map(|sample| sample.start).find(is_hard).unwrap();
    assert!(explain(&start, "4").steps.iter().all(|step| step.difficulty.level().number() <= 4));
    assert!(explain(&start, "singles").steps.iter().all(|step| step.technique.family() == "singles"));
    let path = explain(&start, "Singles, case-split");
    assert_eq!(path.ending, Ending::Solved);
    assert!(path.steps.iter().any(|step| step.technique == Technique::CaseSplit));
}

#[test]
fn out_of_time_is_no_answer() {
    let puzzle = puzzle(CLASSIC);
    let (reasoner, budget) = (Reasoner::new(puzzle.variant()), Budget::unlimited().with_timeout(Duration::ZERO));
    assert_eq!(reasoner.rate(&puzzle.start(), &budget), Err(Stopped::OutOfTime));
    assert_eq!(reasoner.hint(puzzle.givens(), &budget), Err(Stopped::OutOfTime));
    assert_eq!(
        reasoner.explain(&puzzle.start(), &ExplainOptions::default().with_budget(budget)),
        Err(Stopped::OutOfTime)
    );
}

#[test]
fn a_chain_gains_a_tenth_at_each_mark() {
    let marks = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];
    for statements in 0..=128 {
        let passed = marks.iter().filter(|&&mark| statements > mark).count();
        assert_eq!(Score(70).lengthened(statements), Score(70).plus(passed));
    }
}

#[test]
fn leftovers_are_sought_between_irregular_regions_only() {
    let has_conditions = |name| {
        let puzzle = crate::puzzle::Loader::new().variant(name).unwrap();
        !crate::logic::condition::all(puzzle.variant(), Score::HIGHEST).is_empty()
    };
    assert_eq!(["classic", "jigsaw"].map(has_conditions), [false, true]);
}
