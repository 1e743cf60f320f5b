//! Invented clues should look as if a setter had placed them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::*;
use crate::generate::draft::Draft;
use crate::generate::rivals::Rivals;
use crate::puzzle::Variant;
use crate::rules::Instance;

/// The puzzle loaded anew without each clue of a rule in turn. There is at least one.
pub fn without_each<'a>(puzzle: &'a Puzzle, key: &str) -> impl Iterator<Item = Puzzle> + use<'a> {
    let rules = &puzzle.variant().definition().rules;
    let places = Vec::from_iter((0..rules.len()).filter(|&place| rules[place].key == key));
    assert!(!places.is_empty(), "there is no {key} in\n{}", puzzle.to_toml());
    places.into_iter().map(|place| {
        let variant = puzzle.variant().with_rules([&rules[..place], &rules[place + 1..]].concat()).unwrap();
        Puzzle::new(variant, puzzle.givens().to_vec())
    })
}

fn is_within(puzzle: &Puzzle, level: u8) -> bool {
    let (reasoner, level) = (Reasoner::new(puzzle.variant()), Level::new(level).unwrap());
    reasoner.rate_up_to(&puzzle.start(), level, &Budget::unlimited()).unwrap().is_some()
}

#[test]
fn lines_are_few_and_long_and_each_rules_out_a_second_solution() {
    for (key, shortest_mean) in [("arrow", 3.5), ("thermo", 5.0), ("renban", 4.5)] {
        let puzzle = make(&format!("extends = '{key}'"), &GenerateOptions::default()).puzzle;
        let lines = puzzle.variant().clues().iter().filter(|clue| clue.kind().key == key);
        let lengths = Vec::from_iter(lines.map(|line| line.squares().len()));
        let mean = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
        assert!((3..=9).contains(&lengths.len()) && mean >= shortest_mean, "{key}: {lengths:?}");
        for fewer in without_each(&puzzle, key) {
            let outcome = Solver::new(fewer.variant()).solve(&fewer.start(), &SearchOptions::default());
            assert!(matches!(outcome, Ok(Outcome::Multiple(..))), "{}", fewer.to_toml());
        }
    }
}

#[test]
fn no_clue_can_go_without_raising_the_level() {
    for (variants, keys) in [
        ("'sandwich'", &["sandwich"][..]),
        ("'greater-than'", &["greater-than"]),
        ("'killer', 'thermo'", &["thermo"]),
        ("'arrow', 'odd-even'", &["arrow", "odd", "even"]),
        ("'anti-knight', 'whisper'", &["whisper"]),
    ] {
        let puzzle = make(&format!("extends = ['6x6', {variants}]"), &at_level(3)).puzzle;
        assert!(is_within(&puzzle, 3));
        for fewer in keys.iter().flat_map(|key| without_each(&puzzle, key)) {
            assert!(!is_within(&fewer, 3), "{}", fewer.to_toml());
        }
    }
}

#[test]
fn a_minimal_puzzle_keeps_its_level_when_its_idle_clues_go() {
    let options = GenerateOptions { minimal: true, ..at_level(4) };
    for index in 0..4 {
        let Generated { puzzle, .. } = attempt("extends = ['6x6', 'greater-than']", &options, index).unwrap();
        assert!(is_within(&puzzle, 4) && !is_within(&puzzle, 3), "{}", puzzle.to_toml());
    }
}

#[test]
fn clues_and_regions_have_the_symmetry_asked_for() {
    type Image = fn(Position, usize) -> Position;
    let half_turn: Image = |at, last| Position::new(last - at.row, last - at.column);
    let quarter_turn: Image = |at, last| Position::new(at.column, last - at.row);
    let mirror: Image = |at, last| Position::new(at.row, last - at.column);
    let diagonal: Image = |at, _| Position::new(at.column, at.row);
    for (variants, symmetry, image) in [
        ("'killer'", Symmetry::Rotate180, half_turn),
        ("'killer'", Symmetry::Diagonal, diagonal),
        ("'kenken'", Symmetry::Rotate90, quarter_turn),
        ("'thermo'", Symmetry::Rotate90, quarter_turn),
        ("'jigsaw'", Symmetry::Rotate180, half_turn),
        ("'6x6', 'arrow', 'quadruple'", Symmetry::MirrorLeftRight, mirror),
        ("'6x6', 'x-sum', 'odd-even'", Symmetry::Rotate180, half_turn),
        ("'6x6', 'greater-than'", Symmetry::MirrorLeftRight, mirror),
        ("'6x6', 'parity-line'", Symmetry::Rotate180, half_turn),
    ] {
        let options = GenerateOptions { symmetry: Some(symmetry), ..GenerateOptions::default() };
        let puzzle = make(&format!("extends = [{variants}]"), &options).puzzle;
        let (layout, marks) = (puzzle.layout(), puzzle.variant().marks());
        let places = |mark: &Mark| BTreeSet::from_iter(mark.squares().iter().map(|&square| layout.position(square)));
        let shapes = BTreeSet::from_iter(
            marks.iter().filter(|mark| variants == "'jigsaw'" || !matches!(mark, Mark::Region(_))).map(places),
        );
        let images = shapes.iter().map(|shape| shape.iter().map(|&at| image(at, layout.rows() - 1)).collect());
        assert!(shapes.len() > 1 && shapes == images.collect(), "{}", puzzle.to_toml());
        let outcome = Solver::new(puzzle.variant()).solve(&puzzle.start(), &SearchOptions::default());
        assert!(matches!(outcome, Ok(Outcome::Unique(_))), "{}", puzzle.to_toml());
    }
}

#[test]
fn rivals_are_other_solutions_of_the_units() {
    for name in ["classic", "diagonal", "jigsaw", "twodoku"] {
        let made = attempt(&format!("extends = '{name}'"), &at_level(1), 0).unwrap();
        let rivals = crate::generate::rivals::rivals(made.puzzle.variant(), &made.solution);
        assert!(rivals.len() > 3, "{name}");
        for rival in rivals {
            let mut filling = Vec::from_iter(made.solution.iter().copied().map(Some));
            assert!(rival.iter().all(|&(square, symbol)| filling[square.index()].replace(symbol) != Some(symbol)));
            assert_eq!(made.puzzle.variant().violations(&filling), []);
        }
    }
}

#[test]
fn a_rival_solves_a_draft_only_when_it_breaks_none_of_its_rules() {
    let (mut verdicts, frame) = (BTreeSet::new(), Loader::new().parse("extends = 'classic'").unwrap());
    for (name, key) in [("thermo", "thermo"), ("sandwich", "sandwich"), ("killer", "cage")] {
        let made = attempt(&format!("extends = '{name}'"), &at_level(3), 0).unwrap();
        let mut draft = Draft::full(made.puzzle.variant(), made.solution.to_vec());
        // One set of rivals serves throughout, as it does in the generator.
        let (mut rivals, mut puzzle) = (Rivals::new(frame.variant(), &draft), made.puzzle);
        draft.givens = puzzle.givens().to_vec();
        loop {
            draft.variant = puzzle.variant().clone();
            let expected = rivals.all.iter().any(|rival| {
                let mut filling = Vec::from_iter(draft.solution.iter().copied().map(Some));
                rival.iter().for_each(|&(square, symbol)| filling[square.index()] = Some(symbol));
                rival.iter().all(|(square, _)| draft.givens[square.index()].is_none())
                    && draft.variant.violations(&filling).is_empty()
            });
            assert_eq!(rivals.any_solves(&draft), expected, "{}", puzzle.to_toml());
            verdicts.insert(expected);
            if draft.variant.definition().rules.iter().all(|rule| rule.key != key) {
                break;
            }
            let fewer = without_each(&puzzle, key).next().unwrap();
            puzzle = fewer;
        }
    }
    assert_eq!(verdicts.len(), 2);
}

/// The generator rates drafts whose clues were never loaded together, and at low levels derives nothing.
#[test]
fn its_short_cuts_change_no_rating() {
    for variant in ["killer", "jigsaw", "arrow", "little-killer", "kropki", "ten-line"] {
        for level in 1..=4 {
            let Generated { puzzle, rating, .. } = make(&format!("extends = '{variant}'"), &at_level(level));
            assert_eq!(puzzle.rate(&Budget::unlimited()).unwrap().rating(), Some(rating), "{}", puzzle.to_toml());
        }
    }
}

#[test]
fn its_ratings_hold_where_the_boxes_are_renbans() {
    let boxes = (0..9).map(|place| (place / 3 * 3 + 1, place % 3 * 3 + 1));
    let mut lines = boxes.map(|(top, left)| {
        format!("'{}'", (0..9).map(|place| format!("r{}c{}", top + place / 3, left + place % 3)).join(" "))
    });
    let rules = format!("rows = true\ncolumns = true\nrenban = [{}]", lines.join(", "));
    let frame = Loader::new().parse(&format!("size = 9\n[rules]\n{rules}\n[generate]\ncage = true")).unwrap();
    let (generator, budget) = (Generator::new(&frame, &at_level(3)).unwrap(), Budget::unlimited());
    for index in 0..60 {
        let Generated { puzzle, rating, .. } = generator.puzzle(index, &budget).unwrap();
        assert_eq!(puzzle.rate(&budget).unwrap().rating(), Some(rating), "{}", puzzle.to_toml());
    }
}

#[test]
fn a_revised_variant_is_the_same_as_one_loaded_afresh() {
    let text = "extends = '6x6'\n[rules]\ncage = [{ sum = 3, cells = 'r1c1 r1c2' }, { sum = 9, cells = 'r3c1 r3c2' }]\n\
        thermo = ['r2c1-r2c4', 'r5c1-r5c3']\nskyscraper = { count = 2, cells = 'r6c1-r6c6' }";
    let loaded = |text: &str| Loader::new().parse(text).unwrap().variant().clone();
    let base = loaded(text);
    for changed in [
        text.replace("'r2c1-r2c4', ", ""),
        text.replace("sum = 3, cells = 'r1c1 r1c2'", "sum = 8, cells = 'r4c4 r4c5'"),
        format!("{text}\nsandwich = {{ sum = 5, cells = 'r6c1-r6c6' }}"),
    ] {
        let fresh = loaded(&changed);
        let (before, rules) = (&base.definition().rules, &fresh.definition().rules);
        let place =
            |rule: &Instance| before.iter().position(|old| old.key == rule.key && old.settings == rule.settings);
        let revised = base.revised(rules.clone(), &Vec::from_iter(rules.iter().map(place))).unwrap();
        let facts = |variant: &Variant| {
            let origins = Vec::from_iter(variant.graph().constraints().map(|node| node.origin()));
            format!("{variant:?} {:?} {origins:?} {:?} {:?}", variant.graph(), variant.marks(), variant.sentences())
        };
        assert_eq!(facts(&revised), facts(&fresh));
    }
}

#[test]
fn a_rating_that_is_given_up_is_never_a_wrong_one() {
    let Generated { puzzle, rating, .. } = make("extends = 'classic'", &at_level(6));
    let (reasoner, budget) = (Reasoner::new(puzzle.variant()), Budget::unlimited());
    let reach = |patience| reasoner.reach(&puzzle.start(), rating.level, patience, &budget).unwrap();
    let work = reach(usize::MAX).work;
    assert_eq!(reach(work).rating.as_ref(), Some(&rating));
    assert!([0, work / 2, work - 1].into_iter().all(|patience| reach(patience).rating.is_none()));
}
