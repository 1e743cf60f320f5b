//! Random puzzles with layers, groups, helpers and found regions, against the violation checks on every filling.

use itertools::Itertools;

use super::cases;
use super::clauses::learnt;
use super::searching::assert_answers;
use crate::budget::Budget;
use crate::layout::{Extent, Layout, Square};
use crate::puzzle::{Loader, Puzzle, Variant};
use crate::rules::{self, Random};
use crate::search::cnf::Formula;
use crate::symbols::Symbol;

/// Each with the names of its layers on the board.
const BOARDS: [(&str, &[&str]); 6] = [
    ("size = [2, 3]\nsymbols = 3\nlayers.shade = {}\n[rules]\nrows = true", &["shade"]),
    (
        "size = 2\nsymbols = 3\nlayers.height.values = [-1, 2, 5]\nlayers.total = { size = 2, values = [1, 2, 3] }\n[rules]",
        &["height"],
    ),
    (
        "size = 2\nlayers.shade = {}\nlayers.secret = { helper = true, values = [1, 2, 3], givens = '2. .1' }\n[rules]",
        &["shade", "secret"],
    ),
    ("size = [1, 4]\nsymbols = 4\nlayers.twin.values = [1, 2, 3, 4]\n[rules]\nrows = true", &["twin"]),
    ("size = [2, 3]\nsymbols = 3\n[rules]\nchaos = true", &[]),
    ("size = [2, 3]\nsymbols = 2\nlayers.shade.givens = '1.. ..0'\n[rules]\nchaos = true", &["shade"]),
];

/// Tests of regions, for three squares.
const REGION_TESTS: [&str; 5] = [
    "a.region == b.region or c > 1",
    "sum(other.region == a.region for other in around(a)) == a - 1 + (b.region != c.region)",
    "distinct(other.region for other in cells) == a",
    "sum(other for other in rows[1] if other.region == c.region) != 2 and b > 0",
    "palindrome([a.region, b.region, c.region]) == (a > 1)",
];

/// The most fillings that are tried for one puzzle.
const MAX_FILLINGS: usize = 800;

/// Replaces some of the matches of a word.
fn sometimes(text: &str, word: &str, random: &mut Random, mut new: impl FnMut(&mut Random) -> String) -> String {
    let mut parts = text.split(word);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + &if random.below(2) == 0 { new(random) } else { word.to_owned() } + part)
}

fn definitions(layers: &[&str], has_regions: bool, random: &mut Random) -> String {
    let text = rules::random_definition(random);
    let (called, own) = text.split_at(text.find("[define.made-up]").unwrap());
    let own = ["cells", "board"].into_iter().fold(own.to_owned(), |own, list| {
        sometimes(&own, list, random, |random| {
            random.pick(layers).map_or(list.to_owned(), |layer| format!("{list}.{layer}"))
        })
    });
    let test = if has_regions { REGION_TESTS[random.below(REGION_TESTS.len())] } else { "[a, b] < [c, b, a]" };
    format!("{called}{own}[define.compared]\ntest = '{test}'\n")
}

/// A clue on the digits, on one layer, or on any mixture of squares.
fn clue(variant: &Variant, layers: &[&str], random: &mut Random) -> rules::Instance {
    let (layout, kinds) = (variant.layout(), variant.registry().kinds());
    let kinds = if random.below(2) == 0 { &kinds[kinds.len() - 3..kinds.len() - 1] } else { &kinds[..kinds.len() - 1] };
    let mut clue = rules::random_clue(kinds[random.below(kinds.len())], layout, random);
    match (random.below(3), random.pick(layers)) {
        (0, Some(layer)) => clue.with("layer", layer),
        (1, _) if clue.settings.contains_key("cells") => {
            let is_cell = |&square: &Square| layout.squares_under(square).len() < 2 || random.below(4) == 0;
            let named = (0..layout.named_count()).map(Square::new).filter(is_cell).collect_vec();
            let mut squares = random.shuffled(named);
            squares.truncate(random.within(2..=4));
            clue.settings_mut().insert("cells".to_owned(), layout.cells_text(&squares).into());
            clue
        }
        _ => clue,
    }
}

/// Every way to fill the blanks, helpers included.
fn fillings(layout: &Layout, givens: &[Option<Symbol>]) -> impl Iterator<Item = Vec<Option<Symbol>>> + Clone {
    let is_variable = |&square: &Square| layout.layer_of(square).is_none_or(|layer| layer.extent != Extent::Regions);
    let options = |square| match layout.entry(givens, square) {
        None => layout.symbols_of(square).iter().map(Some).collect(),
        given => vec![given],
    };
    (0..layout.named_count()).map(Square::new).filter(is_variable).map(options).multi_cartesian_product()
}

fn random_puzzle(seed: u64) -> Puzzle {
    let (random, (board, layers)) = (&mut Random::new(seed, 0), BOARDS[seed as usize % BOARDS.len()]);
    let mut load =
        || Loader::new().parse(&format!("{board}\n{}", definitions(layers, board.contains("chaos"), random))).ok();
    let board = (0..).find_map(|_| load()).unwrap();
    let (layout, mut variant, mut givens) = (board.layout(), board.variant().clone(), board.givens().to_vec());
    let planted = (0..20).find_map(|_| {
        let mut start = board.start();
        let square = random.below(start.len());
        start[square] = start[square].iter().nth(random.below(2)).into_iter().collect();
        crate::search::Solver::new(&variant).first(&start, &Default::default()).unwrap()
    });
    let planted: Vec<Option<Symbol>> = planted.unwrap().into_iter().map(Some).collect();
    for _ in 0..random.within(1..=3) {
        let must_fit = random.below(12) > 0;
        let mut attempts = (0..12).filter_map(|_| {
            variant.with_rules([variant.definition().rules.clone(), vec![clue(&variant, layers, random)]].concat()).ok()
        });
        variant = attempts.find(|wider| !must_fit || wider.violations(&planted).is_empty()).unwrap_or(variant.clone());
    }
    while fillings(layout, &givens).size_hint().0 > MAX_FILLINGS {
        let square = random.below(givens.len());
        givens[square] = planted[square];
    }
    Puzzle::new(variant, givens)
}

#[test]
fn every_answer_on_layers_equals_brute_force_with_each_feature_on_and_off() {
    let mut verdicts = [0; 3];
    for seed in 0..cases() / 2 {
        let made = random_puzzle(seed);
        // By way of its file, which must lose nothing.
        let puzzle = Loader::new().parse(&made.to_toml()).unwrap();
        let (layout, text) = (made.layout(), made.to_toml());
        let fitting = fillings(layout, made.givens()).filter(|filling| made.variant().violations(filling).is_empty());
        let answer =
            |filling: Vec<Option<Symbol>>| filling.into_iter().flatten().take(layout.answer_count()).collect_vec();
        let solutions = fitting.map(answer).dedup().collect_vec();
        verdicts[solutions.len().min(2)] += 1;
        let start = puzzle.graph().domains().start(puzzle.givens());
        let formula = Formula::for_learning(puzzle.graph(), &start, &Budget::unlimited()).unwrap();
        assert!(learnt(&formula, &start).0 == solutions, "seed {seed}: the learner disagrees on\n{text}");
        println!("{text}");
        assert_answers(puzzle.graph(), &puzzle.start(), &solutions, seed);
        for solution in solutions.iter().take(3) {
            let filling = solution.iter().copied().map(Some).collect_vec();
            assert_eq!(puzzle.with_givens(&layout.line(solution)).unwrap().givens(), filling, "{text}");
            let (mut part, random) = (filling, &mut Random::new(seed, 1));
            part.iter_mut().filter(|_| random.below(3) == 0).for_each(|entry| *entry = None);
            assert_eq!(puzzle.variant().violations(&part), [], "seed {seed}: {} on\n{text}", layout.line(&part));
        }
    }
    assert!(verdicts.iter().all(|&puzzles| puzzles > cases() / 200), "{verdicts:?}");
}
