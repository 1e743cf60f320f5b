//! One step at a time, from a player's own values and marks.

use super::{CLASSIC, KILLER, LINES, puzzle, samples};
use crate::layout::Square;
use crate::logic::{Advice, Candidate, ExplainOptions, Progress, Reasoner, Repertoire, Step, Technique};
use crate::puzzle::Puzzle;
use crate::symbols::{Symbol, SymbolSet};

#[test]
fn single_steps_solve_a_puzzle_and_never_repeat_what_is_struck_out() {
    for rules in [CLASSIC, KILLER, LINES] {
        let (variant, samples) = samples(rules);
        let (reasoner, options) = (Reasoner::new(&variant), ExplainOptions::default());
        for sample in samples.into_iter().take(2) {
            let (mut values, mut marks) = (sample.givens.clone(), sample.start.clone());
            while let Advice::Step(step) =
                reasoner.next_step(&sample.start, Progress::new(&values, &marks), &options).unwrap()
            {
                assert!(
                    step.remove.iter().all(|lost| marks[lost.square.index()].contains(lost.symbol)),
                    "{}",
                    step.text
                );
                assert!(step.placed().all(|placed| values[placed.square.index()].replace(placed.symbol).is_none()));
                step.apply(&mut marks);
            }
            assert_eq!(values, Vec::from_iter(sample.solution.into_iter().map(Some)));
            assert_eq!(reasoner.next_step(&sample.start, Progress::new(&values, &[]), &options), Ok(Advice::Solved));
        }
    }
}

fn advice(puzzle: &Puzzle, values: &[Option<Symbol>], marks: &[SymbolSet]) -> Advice {
    puzzle.next_step(Progress::new(values, marks), &ExplainOptions::default()).unwrap()
}

fn first_step(rules: &str) -> Step {
    let Advice::Step(step) = advice(&puzzle(rules), &[], &[]) else { panic!("no step in {rules}") };
    *step
}

#[test]
fn values_and_marks_are_checked_first() {
    let (unique, loose) = (puzzle("extends = '4x4'\ngivens = '..34341221434321'"), puzzle("extends = '4x4'"));
    let [one, two] = [0, 1].map(Symbol::new);
    let wrong = |index, symbol| Advice::WrongValue(Candidate::new(Square::new(index), symbol));
    assert_eq!(advice(&unique, &[None, Some(one)], &[]), wrong(1, one));
    assert_eq!(advice(&unique, &[], &[SymbolSet::EMPTY, SymbolSet::only(one)]), Advice::MissingMark(Square::new(1)));
    assert!(matches!(advice(&unique, &[], &[SymbolSet::only(one)]), Advice::Step(_)));
    // With many solutions, only what no solution has is wrong.
    assert_eq!(advice(&loose, &[Some(two)], &[]), Advice::Stalled);
    assert_eq!(advice(&loose, &[Some(two), Some(two)], &[]), wrong(1, two));
}

#[test]
fn a_hidden_single_names_what_blocks_each_other_square_and_can_be_stored() {
    let step = first_step("extends = '4x4'\ngivens = '1.........4..4..'");
    let blocked = Vec::from_iter(step.blockers.iter().map(|each| (each.placed.square.index(), each.blocked.index())));
    assert_eq!(blocked, [(13, 1), (13, 5)]);
    assert_eq!(serde_json::from_str::<Step>(&serde_json::to_string(&step).unwrap()).unwrap(), step);
}

#[test]
fn innies_point_at_the_unit_to_add_up() {
    let step = first_step(
        "extends = '4x4'\nrules.sum = { sum = 7, cells = 'r1c1 r1c2 r2c1' }\ngivens = '.... .... .... ....'",
    );
    let sample = puzzle(
        "extends = '6x6'\nrules.cage = [{ sum = 7, cells = 'r1c1 r2c1' }, { sum = 11, cells = 'r1c2 r1c3 r2c2' }]",
    );
    let Advice::Step(innie) = advice(&sample, &[], &[]) else { panic!() };
    for (step, size) in [(step, 4), (*innie, 6)] {
        assert_eq!(
            (step.technique, &step.look[..], step.area.len()),
            (Technique::InniesAndOuties, "Look at box 1.", size)
        );
    }
}

#[test]
fn a_sandwich_says_what_is_left_outside() {
    let sample = puzzle("extends = 'classic'\nrules.sandwich = { sum = 33, cells = 'r1c1-r1c9' }");
    let steps = sample.steps_on_offer(Progress::new(&[], &[]), &ExplainOptions::default()).unwrap();
    assert!(steps[0].text.contains("35 - 33 leaves only 2 outside"), "{}", steps[0].text);
}

#[test]
fn every_other_name_stands_for_a_technique_or_a_family() {
    for (alias, meant) in crate::logic::ALIASES {
        assert_eq!(alias.parse::<Repertoire>().unwrap(), meant.parse().unwrap());
    }
    assert_eq!("Y-Wing".parse::<Technique>().unwrap(), Technique::XyWing);
}

#[test]
fn a_clue_with_one_empty_square_fills_it_in_one_step() {
    let step = first_step(&format!(
        "extends = 'classic'\ngivens = '2{}'\nrules.cage = {{ sum = 9, cells = 'r1c1 r1c2' }}",
        ".".repeat(80)
    ));
    assert_eq!(step.text, "r1c1 is 2, so by the 9 cage at r1c1, r1c2 is 7.");
    assert_eq!((step.place, &step.remove[..]), (Some(Candidate::new(Square::new(1), Symbol::new(6))), &[][..]));
}

#[test]
fn a_pair_with_one_empty_square_gives_the_other_as_its_reason() {
    let step = first_step(&format!("extends = 'classic'\ngivens = '2{}'\nrules.x = 'r1c1 r1c2'", ".".repeat(80)));
    assert_eq!(step.text, "The X between r1c1 and r1c2 makes them add to 10. r1c1 is 2. So r1c2 is 8.");
}
