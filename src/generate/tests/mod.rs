//! Puzzles are judged by plain backtracking over the primitives, or by search where the generator used logic.

mod clues;

use std::collections::HashSet;
use std::time::{Duration, UNIX_EPOCH};

use super::*;
use crate::layout::{Position, Square};
use crate::logic::{Level, Technique};
use crate::marks::Mark;
use crate::puzzle::Loader;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::SymbolSet;

fn attempt(text: &str, options: &GenerateOptions, index: u64) -> Result<Generated, GenerateError> {
    Generator::new(&Loader::new().parse(text).unwrap(), options)?.puzzle(index, &Budget::unlimited())
}

/// The puzzle as it is read back from its file.
fn make(text: &str, options: &GenerateOptions) -> Generated {
    let made = attempt(text, options, 0).unwrap_or_else(|error| panic!("{text}: {error}"));
    Generated { puzzle: Loader::new().parse(&made.puzzle.to_toml()).unwrap(), ..made }
}

/// Up to two, with nothing of the engines but each primitive's narrowing.
fn solutions(puzzle: &Puzzle, mut candidates: Vec<SymbolSet>) -> usize {
    let (domains, squares) = (puzzle.graph().domains(), puzzle.givens().len());
    candidates.extend(domains.variables().skip(candidates.len()).map(|helper| domains.of(helper).all()));
    let mut before = Vec::new();
    while before != candidates {
        before.clone_from(&candidates);
        let mut constraints = puzzle.variant().graph().constraints();
        if constraints.any(|node| node.constraint.narrow(domains, &mut candidates).is_err()) {
            return 0;
        }
    }
    let open = (0..candidates.len()).filter(|&square| candidates[square].len() > 1);
    let Some(square) = open.min_by_key(|&square| (square >= squares, candidates[square].len())) else { return 1 };
    // Fillings that differ only in helpers are one solution.
    let most = if square < squares { 2 } else { 1 };
    before[square].iter().fold(0, |found, symbol| {
        candidates[square] = SymbolSet::only(symbol);
        if found < most { (found + solutions(puzzle, candidates.clone())).min(most) } else { found }
    })
}

fn given_squares(puzzle: &Puzzle) -> Vec<Square> {
    puzzle.layout().squares().filter(|square| puzzle.givens()[square.index()].is_some()).collect()
}

fn assert_none_can_go(puzzle: &Puzzle, squares: &[Square]) {
    assert_eq!(solutions(puzzle, puzzle.start()), 1);
    for square in squares {
        let mut start = puzzle.start();
        start[square.index()] = puzzle.layout().symbols().all();
        assert_eq!(solutions(puzzle, start), 2, "{square:?} can go from\n{}", puzzle.to_toml());
    }
}

fn at_level(level: u8) -> GenerateOptions {
    GenerateOptions { level: Level::new(level), ..GenerateOptions::default() }
}

#[test]
fn every_built_in_variant_generates() {
    for name in Loader::new().variant_names() {
        // Layers are slow to generate on a full board.
        let has_layers = !Loader::new().parse(&format!("extends = '{name}'")).unwrap().layout().layers().is_empty();
        let board = if has_layers { "'6x6', " } else { "" };
        // Up to level 3 the generator trusts logic alone, so search is another route.
        let text = format!("extends = [{board}'{name}']\n[generate]\nlevel = 2\ngivens = 999");
        let Generated { puzzle, rating, .. } = make(&text, &GenerateOptions::default());
        let outcome = Solver::new(puzzle.variant()).solve(&puzzle.start(), &SearchOptions::default());
        let Ok(Outcome::Unique(solution)) = outcome else { panic!("{name} is not unique") };
        assert_eq!(puzzle.variant().violations(&solution.into_iter().map(Some).collect::<Vec<_>>()), [], "{name}");
        assert!(rating.level.number() <= 2 && given_squares(&puzzle).len() * 3 < puzzle.givens().len() * 2, "{name}");
    }
}

#[test]
fn every_rule_that_proposes_gets_its_clues_into_a_puzzle() {
    for plugin in Loader::new().registry().kinds().iter().filter(|plugin| plugin.proposing.is_some()) {
        let boxes = if plugin.key == "regions" { "[rules]\nboxes = false" } else { "" };
        // Each rank clue speaks of the whole board, and is slow to compile.
        let board = if plugin.key == "full-rank" { "4x4" } else { "6x6" };
        let puzzle = make(
            &format!("extends = '{board}'\n{boxes}\n[generate]\n{} = true", plugin.key),
            &GenerateOptions::default(),
        )
        .puzzle;
        assert!(puzzle.variant().clues().iter().any(|clue| clue.kind().key == plugin.key), "{}", plugin.key);
        assert_eq!(solutions(&puzzle, puzzle.start()), 1, "{}", puzzle.to_toml());
    }
}

#[test]
fn mixed_clues_are_connected_and_do_not_tangle() {
    let text =
        "extends = 'jigsaw'\n[generate]\ncage = true\nthermo = { count = 3, size = [4, 4] }\narrow = true\nlevel = 2";
    let puzzle = make(text, &GenerateOptions::default()).puzzle;
    let (layout, mut cage_draft, mut lined) = (puzzle.layout(), Vec::new(), HashSet::new());
    let is_connected = |squares: &[Square]| {
        let mut reached = vec![squares[0]];
        for _ in squares {
            reached = squares
                .iter()
                .copied()
                .filter(|square| {
                    reached.contains(square) || layout.neighbours(*square).any(|next| reached.contains(&next))
                })
                .collect();
        }
        reached.len() == squares.len()
    };
    for mark in puzzle.variant().marks() {
        match mark {
            Mark::Region(squares) => assert!(squares.len() == 9 && is_connected(&squares)),
            Mark::Outline { squares, .. } => {
                assert!(is_connected(&squares));
                cage_draft.extend(squares);
            }
            Mark::Path { squares, .. } => {
                // In half squares, so that two slanted steps that cross meet at one point.
                let places: Vec<Position> = squares.iter().map(|&square| layout.position(square)).collect();
                let steps = places.windows(2).map(|step| (step[0].row + step[1].row, step[0].column + step[1].column));
                assert!(
                    places
                        .iter()
                        .map(|place| (2 * place.row, 2 * place.column))
                        .chain(steps)
                        .all(|point| lined.insert(point))
                );
            }
            _ => {}
        }
    }
    cage_draft.sort_unstable();
    assert!(cage_draft.into_iter().eq(layout.squares()));
    let thermos = puzzle.variant().clues().iter().filter(|clue| clue.kind().key == "thermo");
    assert_eq!(thermos.map(|clue| clue.squares().len()).collect::<Vec<_>>(), [4; 3]);
}

#[test]
fn forecasts_lead_to_killers_of_the_level_with_no_givens() {
    let (base, budget) = (Loader::new().variant("killer").unwrap(), Budget::unlimited());
    for (level, index) in [3, 4].into_iter().cycle().zip(0..8) {
        let plan = Plan::new(&base, &at_level(level)).unwrap();
        let mut construction = Construction::new(&plan, index, 0, &budget);
        let solution =
            construction.filler.fill(&base.start(), 1000, &mut construction.random, &budget).unwrap().unwrap();
        let draft = construction.cage_draft(&solution).unwrap().unwrap();
        let puzzle = Loader::new().parse(&Puzzle::new(draft.variant, draft.givens).to_toml()).unwrap();
        let outcome = Solver::new(puzzle.variant()).solve(&puzzle.start(), &SearchOptions::default());
        assert!(matches!(outcome, Ok(Outcome::Unique(found)) if found == solution));
        let rated = Reasoner::new(puzzle.variant()).rate(&puzzle.start(), &budget).unwrap().rating();
        assert_eq!((rated.map(|rating| rating.level.number()), given_squares(&puzzle).len()), (Some(level), 0));
    }
}

#[test]
fn each_level_is_met_exactly() {
    for level in 1..=7 {
        let Generated { puzzle, rating, .. } = make("extends = 'classic'", &at_level(level));
        let rated = Reasoner::new(puzzle.variant()).rate(&puzzle.start(), &Budget::unlimited()).unwrap().rating();
        assert_eq!((rating.level.number(), rated), (level, Some(rating)));
        assert_eq!(solutions(&puzzle, puzzle.start()), 1);
    }
}

#[test]
fn givens_have_the_symmetry_asked_for() {
    type Image = fn(usize, usize) -> (usize, usize);
    let (across, down, main, anti): (Image, Image, Image, Image) = (
        |row, column| (row, 5 - column),
        |row, column| (5 - row, column),
        |row, column| (column, row),
        |row, column| (5 - column, 5 - row),
    );
    let images: [&[Image]; 10] = [
        &[],
        &[|row, column| (5 - row, 5 - column)],
        &[|row, column| (column, 5 - row)],
        &[across],
        &[down],
        &[across, down],
        &[main],
        &[anti],
        &[main, anti],
        &[across, main],
    ];
    for (symmetry, images) in Symmetry::ALL.iter().copied().zip(images) {
        let puzzle =
            make("extends = '6x6'", &GenerateOptions { symmetry: Some(symmetry), ..GenerateOptions::default() }).puzzle;
        let places: HashSet<_> =
            given_squares(&puzzle).iter().map(|square| (square.index() / 6, square.index() % 6)).collect();
        assert!(
            images.iter().all(|image| places.iter().all(|&(row, column)| places.contains(&image(row, column)))),
            "{symmetry}"
        );
        assert_eq!(symmetry.name().parse::<Symmetry>().ok(), Some(symmetry));
    }
}

#[test]
fn a_minimal_puzzle_can_spare_no_given() {
    for text in ["extends = 'classic'", "extends = ['6x6', 'diagonal']", "extends = ['6x6', 'thermo']"] {
        let puzzle = make(text, &GenerateOptions { minimal: true, ..GenerateOptions::default() }).puzzle;
        assert_none_can_go(&puzzle, &given_squares(&puzzle));
    }
}

#[test]
fn finishing_keeps_the_setters_work_and_adds_only_what_is_needed() {
    let text = format!("extends = ['6x6', 'killer']\ngivens = '.2{}'\n[rules]\nthermo = 'r2c1-r2c4'", ".".repeat(34));
    let puzzle = make(&text, &GenerateOptions { finish: true, ..GenerateOptions::default() }).puzzle;
    assert_eq!(puzzle.variant().clues().len(), 4);
    assert_eq!(&puzzle.layout().line(puzzle.givens())[1..2], "2");
    assert_none_can_go(
        &puzzle,
        &given_squares(&puzzle).into_iter().filter(|square| square.index() != 1).collect::<Vec<_>>(),
    );
}

#[test]
fn a_setters_own_map_is_not_redrawn() {
    let map = (1..=9).map(|row| format!("{}\n", row.to_string().repeat(9))).collect::<String>();
    let puzzle = make(&format!("extends = 'jigsaw'\n[rules]\nregions.map = '''\n{map}'''"), &at_level(1)).puzzle;
    assert!(puzzle.to_toml().contains(&map));
}

#[test]
fn givens_follow_a_range_or_a_picture() {
    for range in [22..=23, 40..=40] {
        let puzzle =
            make("extends = 'classic'", &GenerateOptions { givens: Some(range.clone()), ..GenerateOptions::default() })
                .puzzle;
        assert!(range.contains(&given_squares(&puzzle).len()) && solutions(&puzzle, puzzle.start()) == 1);
    }
    let picture = "x....x .x..x. ..xx.. ..xx.. .x..x. x....x".replace(' ', "\n");
    let puzzle =
        make("extends = '6x6'", &GenerateOptions { pattern: Some(picture.clone()), ..GenerateOptions::default() })
            .puzzle;
    assert_eq!(puzzle.layout().line(puzzle.givens()).replace(char::is_numeric, "x"), picture.replace('\n', ""));
    assert_eq!(solutions(&puzzle, puzzle.start()), 1);
}

#[test]
fn a_required_technique_is_in_the_explanation() {
    for (variant, technique, count) in [
        ("classic", Technique::NakedPair, 12),
        ("classic", Technique::Pointing, 12),
        ("classic", Technique::XWing, 1),
        ("diagonal", Technique::Pointing, 3),
    ] {
        let options = GenerateOptions { requires: Some(technique), ..GenerateOptions::default() };
        for index in 0..count {
            let puzzle = attempt(&format!("extends = '{variant}'"), &options, index).unwrap().puzzle;
            let explanation = Reasoner::new(puzzle.variant()).explain(&puzzle.start(), &Default::default()).unwrap();
            assert!(explanation.steps.iter().any(|step| step.technique == technique), "{}", puzzle.to_toml());
        }
    }
}

#[test]
fn requests_from_one_seed_share_no_grid() {
    let turned = GenerateOptions { symmetry: Some(Symmetry::Rotate90), ..at_level(1) };
    let minimal = GenerateOptions { minimal: true, ..GenerateOptions::default() };
    let classics = [at_level(1), at_level(2), at_level(3), turned, minimal].map(|options| ("classic", options));
    let small = [1, 2, 3].map(|level| ("4x4", at_level(level)));
    let mut grids = HashSet::new();
    for (variant, options) in
        classics.into_iter().chain(small).chain([("killer", at_level(1)), ("thermo", at_level(1))])
    {
        for index in 0..4 {
            let Generated { puzzle, solution, .. } =
                attempt(&format!("extends = '{variant}'"), &options, index).unwrap();
            let outcome = Solver::new(puzzle.variant()).solve(&puzzle.start(), &SearchOptions::default());
            assert_eq!(outcome, Ok(Outcome::Unique(solution.clone())));
            assert!(grids.insert(solution), "{variant} {options:?} {index}");
        }
    }
}

#[test]
fn the_smallest_board_has_three_grades() {
    let givens = |level| {
        let count = |index| given_squares(&attempt("extends = '4x4'", &at_level(level), index).unwrap().puzzle).len();
        (0..10).map(count).sum::<usize>()
    };
    assert!(givens(1) > givens(2) && givens(2) > givens(3));
}

#[test]
fn a_draft_is_finished_to_a_level_or_with_clues() {
    let text = "extends = '6x6'\n[rules]\nthermo = 'r2c1-r2c4'\nwhisper = 'r4c2-r4c5'";
    let finish = |options| make(text, &GenerateOptions { finish: true, ..options }).puzzle;
    let level = |puzzle: &Puzzle| puzzle.rate(&Budget::unlimited()).unwrap().rating().unwrap().level.number();
    assert_eq!([1, 2, 3].map(|wanted| level(&finish(at_level(wanted)))), [1, 2, 3]);

    let caged = finish(GenerateOptions { clues: vec!["cage".to_owned()], ..GenerateOptions::default() });
    let count = |key: &str| caged.variant().clues().iter().filter(|clue| clue.kind().key == key).count();
    assert_eq!((count("thermo"), count("whisper"), given_squares(&caged).len()), (1, 1, 0));
    assert_eq!(solutions(&caged, caged.start()), 1);
    assert!(clues::without_each(&caged, "cage").all(|fewer| solutions(&fewer, fewer.start()) == 2));
}

#[test]
fn a_class_gets_different_puzzles_on_the_smallest_board() {
    let generator = Generator::new(&Loader::new().variant("4x4").unwrap(), &GenerateOptions::default()).unwrap();
    let puzzle = |index| generator.puzzle(index, &Budget::unlimited()).unwrap().puzzle.givens().to_vec();
    assert_eq!((0..288).map(puzzle).collect::<HashSet<_>>().len(), 288);
}

#[test]
fn the_impossible_is_refused_with_a_reason() {
    let turned = GenerateOptions { symmetry: Some(Symmetry::Rotate90), ..GenerateOptions::default() };
    let cases = [
        ("size = 2\n[rules]\nrows = true\ncolumns = true", at_level(7), "the nearest was of level 1"),
        ("extends = 'twodoku'", turned, "it has none, rotate-180, diagonal"),
        ("extends = ['4x4', 'anti-king']", at_level(1), "no solution"),
    ];
    for (text, options, expected) in cases {
        let error = attempt(text, &options, 0).unwrap_err();
        assert!(matches!(error, GenerateError::Impossible(_)) && error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn the_daily_seed_is_the_date() {
    for (seconds, date) in
        [(0, 19_700_101), (951_868_799, 20_000_229), (1_798_761_600, 20_270_101), (4_107_542_400, 21_000_301)]
    {
        assert_eq!(daily_seed(UNIX_EPOCH + Duration::from_secs(seconds)), date);
    }
}
