//! Rules from outside the crate that use helpers, tables and automata, and the graph as a program sees it.

use std::ops::ControlFlow;

use anydoku::play::{Action, Entry, Game, Options};
use anydoku::{
    Budget, Derivation, Ending, ExplainOptions, GenerateOptions, Generator, Kind, Layout, Loader, Machine,
    MachineInput, Origin, Outcome, OutputFormat, Plugin, Post, Proposer, Puzzle, RemovalReason, Rule, SearchOptions,
    Setting, Square, Symbol, Variable, Violation,
};

/// A rule on some squares, from a way to post it and a plain test of their values.
struct Simple {
    squares: Vec<Square>,
    post: fn(&mut Post<'_>, &[Variable]),
    holds: fn(&[i64]) -> bool,
}

impl Rule for Simple {
    fn post(&self, post: &mut Post<'_>) {
        (self.post)(post, &Vec::from_iter(self.squares.iter().map(|&square| square.into())));
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let values: Option<Vec<i64>> =
            self.squares.iter().map(|square| Some(layout.symbols().value(filling[square.index()]?))).collect();
        let is_broken = values.is_some_and(|values| !(self.holds)(&values));
        Vec::from_iter(is_broken.then(|| Violation::new("the rule is broken", self.squares.clone())))
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{} obey the rule.", layout.names(&self.squares))
    }
}

const CELLS: &[Setting] = &[Setting::required("cells", Kind::Cells, "the squares")];

macro_rules! plugin {
    ($key:expr, $post:expr, $holds:expr) => {
        Plugin::new($key, "The squares obey the rule.", CELLS, "'r1c1 r1c2'", |settings| {
            Ok(Box::new(Simple { squares: settings.cells("cells")?, post: $post, holds: $holds }))
        })
    };
}

/// The squares part into two groups with the same sum. Every solution has at least two ways to fill the helpers.
fn post_halves(post: &mut Post<'_>, squares: &[Variable]) {
    let mut signed = Vec::new();
    for &square in squares {
        let helper = post.helper(-4..=4);
        post.table(&[square, helper], (1..=4).flat_map(|value| [[value, value], [value, -value]]));
        signed.push((helper, 1));
    }
    post.linear(signed, 0..=0);
}

fn has_halves(values: &[i64]) -> bool {
    let chosen =
        |mask: u32| (0..values.len()).filter(|place| mask >> place & 1 == 1).map(|place| values[place]).sum::<i64>();
    (0..1 << values.len()).any(|mask| 2 * chosen(mask) == values.iter().sum::<i64>())
}

/// The values after the first add to a multiple of the first.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Multiple;

impl Machine for Multiple {
    type State = (i64, i64);

    fn start(&self) -> (i64, i64) {
        (1, 0)
    }

    fn step(&self, &(divisor, rest): &(i64, i64), input: MachineInput) -> Option<(i64, i64)> {
        Some(if input.place == 0 { (input.value, 0) } else { (divisor, (rest + input.value) % divisor) })
    }

    fn accepts(&self, &(_, rest): &(i64, i64)) -> bool {
        rest == 0
    }
}

fn post_threes_or_fives(post: &mut Post<'_>, squares: &[Variable]) {
    let divisor = post.helper([3, 5]);
    post.automaton(&[&[divisor], squares].concat(), Multiple);
}

fn adds_to_threes_or_fives(values: &[i64]) -> bool {
    [3, 5].iter().any(|divisor| values.iter().sum::<i64>() % divisor == 0)
}

/// A 1 in the first square needs three helpers of two values to differ, which no narrowing shows to be impossible.
fn post_not_one(post: &mut Post<'_>, squares: &[Variable]) {
    let helpers = [(); 3].map(|()| post.helper([0, 1]));
    let rows = (1..=4).flat_map(|value| [[value, 0, 0], [value, 0, 1], [value, 1, 0], [value, 1, 1]]);
    for (one, other) in [(0, 1), (1, 2), (2, 0)] {
        post.table(
            &[squares[0], helpers[one], helpers[other]],
            rows.clone().filter(|row| row[0] > 1 || row[1] != row[2]),
        );
    }
}

fn loader() -> Loader {
    let halves = plugin!("halves", post_halves, has_halves)
        .with_reasoning("equal-halves", 19, "the squares part into two equal sums")
        .with_proposer(Proposer::scattered(20, |canvas| canvas.line(|_| true, has_halves)).with_size(3, 4));
    Loader::new()
        .with_plugin(plugin!("not-one", post_not_one, |values| values[0] != 1))
        .with_plugin(halves)
        .with_plugin(plugin!("multiple", post_threes_or_fives, adds_to_threes_or_fives))
}

fn solutions(puzzle: &Puzzle) -> Vec<Vec<Symbol>> {
    let mut all = Vec::new();
    let visit = |solution: &[Symbol]| {
        all.push(solution.to_vec());
        ControlFlow::Continue(())
    };
    puzzle.for_each_solution(&SearchOptions::default(), visit).unwrap();
    all.sort();
    all
}

const MIXED: &str = "extends = '4x4'
    [rules]
    halves = ['r1c1 r2c2 r3c3 r4c4 r1c2', 'r2c1 r3c1 r3c2']
    not-one = 'r4c4'
    multiple = ['r1c3 r2c3 r4c1', 'r4c2 r4c3']";

#[test]
fn helpers_do_not_multiply_solutions() {
    let puzzle = loader().parse(MIXED).unwrap();
    let mut expected = solutions(&loader().variant("4x4").unwrap());
    expected.retain(|grid| puzzle.with_givens(&puzzle.layout().line(grid)).unwrap().violations().is_empty());
    assert!((2..100).contains(&expected.len()), "{}", expected.len());
    assert_eq!(solutions(&puzzle), expected);
    assert_eq!(puzzle.count(None, &SearchOptions::default()), Ok(expected.len() as u128));

    let helpers: Vec<Variable> = puzzle.graph().variables().filter(|&each| puzzle.graph().is_helper(each)).collect();
    assert_eq!(helpers.len(), 3 + 5 + 3 + 2);
    assert_eq!(puzzle.graph().domain(helpers[12]).text(puzzle.graph().domain(helpers[12]).all()), "35");
    assert_eq!(puzzle.graph().square(helpers[0]), None);
}

#[test]
fn a_rule_with_helpers_is_explained_soundly_in_its_own_words() {
    let (empty, mut titles) = (loader().parse(MIXED).unwrap(), Vec::new());
    for grid in solutions(&loader().variant("4x4").unwrap()).iter().step_by(7) {
        for given in [3, 6, 16] {
            let line = empty.layout().line(&grid[..given]) + &".".repeat(16 - given);
            let puzzle = empty.with_givens(&line).unwrap();
            let (all, path) = (solutions(&puzzle), puzzle.explain(&ExplainOptions::default()).unwrap());
            assert_eq!(
                (path.ending == Ending::Solved, path.ending == Ending::NoSolution),
                (all.len() == 1, all.is_empty())
            );
            assert_eq!(puzzle.rate(&Budget::unlimited()).unwrap().rating().is_some(), all.len() == 1, "{line}");
            let left = path.end();
            assert!(all.iter().all(|solution| solution.iter().zip(&left).all(|(&symbol, set)| set.contains(symbol))));
            titles.extend(path.steps.into_iter().map(|step| step.title));
        }
    }
    assert!(titles.iter().any(|title| title == "equal halves"));
}

#[test]
fn a_rule_with_helpers_is_generated_and_played() {
    let base = loader().parse("extends = '4x4'\ngenerate = { halves = true }").unwrap();
    let generator = Generator::new(&base, &GenerateOptions::default()).unwrap();
    let puzzle = generator.puzzle(0, &Budget::unlimited()).unwrap().puzzle;
    assert!(puzzle.graph().variables().len() > 16);
    let Ok(Outcome::Unique(solution)) = puzzle.solve(&SearchOptions::default()) else { panic!("{puzzle}") };

    let mut game = Game::new(loader(), Options::default());
    game.apply(Action::Open(puzzle.clone()));
    for square in puzzle.layout().squares().filter(|square| puzzle.givens()[square.index()].is_none()) {
        for job in game.jobs().cloned().collect::<Vec<_>>() {
            game.apply(Action::Finish(job.run(&Budget::unlimited())));
        }
        assert!(game.problems().is_empty() && game.candidates()[square.index()].contains(solution[square.index()]));
        game.apply(Action::Write(vec![square], Entry::Value(Some(solution[square.index()]))));
    }
    assert!(game.is_solved());
}

#[test]
fn a_puzzle_that_only_a_search_of_its_helpers_refutes_has_no_solution() {
    let puzzle = loader().parse("extends = '4x4'\ngivens = '.234341221434321'\nrules.not-one = 'r1c1'").unwrap();
    assert_eq!(puzzle.solve(&SearchOptions::default()), Ok(Outcome::NoSolution));
    assert_eq!(puzzle.rate(&Budget::unlimited()), Ok(anydoku::Rated::NoSolution));
}

#[test]
fn the_game_takes_constraints_that_share_helpers_together() {
    let text = "size = [1, 3]\nsymbols = 4\ngivens = '12.'\nrules.halves = 'r1c1-r1c3'";
    let mut game = Game::new(loader(), Options::default());
    game.apply(Action::Open(loader().parse(text).unwrap()));
    assert_eq!(game.layout().symbols().text(game.candidates()[2]), "13");
}

#[test]
fn cages_from_a_plugin_are_generated_as_the_built_in_ones_are() {
    struct Cage(Vec<Square>, i64);

    impl Rule for Cage {
        fn post(&self, post: &mut Post<'_>) {
            post.distinct_sum(&self.0, self.1);
        }

        fn violations(&self, _: &Layout, _: &[Option<Symbol>]) -> Vec<Violation> {
            Vec::new()
        }

        fn describe(&self, _: &Layout) -> String {
            String::new()
        }
    }

    const SETTINGS: &[Setting] = &[CELLS[0], Setting::required("sum", Kind::Integer, "the total")];
    let own = Plugin::new("cage", "", SETTINGS, "", |it| Ok(Box::new(Cage(it.cells("cells")?, it.required("sum")?))));
    let own = own.with_proposer(Proposer::tiling(|canvas| {
        let cage = canvas.group(|values| !values[..values.len() - 1].contains(&values[values.len() - 1]))?;
        let sum = canvas.values(cage.squares()).iter().sum();
        Some(cage.with_number("sum", sum))
    }));
    let made = |loader: Loader| {
        let generator = Generator::new(&loader.variant("killer").unwrap(), &GenerateOptions::default()).unwrap();
        generator.puzzle(0, &Budget::unlimited()).unwrap().puzzle.to_toml()
    };
    assert_eq!(made(Loader::new().with_plugin(own)), made(Loader::new()));
}

#[test]
fn a_misused_helper_or_table_is_refused_at_its_line() {
    let refusal = |plugin: Plugin| {
        let error = Loader::new().with_plugin(plugin).parse("extends = '4x4'\nrules.own = 'r1c1 r1c2'").unwrap_err();
        assert_eq!(error.line(), Some(2));
        error.message().to_owned()
    };
    assert!(refusal(plugin!("own", |post, _| _ = post.helper([]), |_| true)).contains("from 1 to 64 values"));
    assert!(refusal(plugin!("own", |post, _| _ = post.helper(0..), |_| true)).contains("the value 10000"));
    assert!(refusal(plugin!("own", |post, squares| post.table(squares, [[1]]), |_| true)).contains("a row of 1"));
    let many = plugin!("own", |post, _| (0..20_000).for_each(|_| _ = post.helper([0])), |_| true);
    assert!(refusal(many).contains("limit"));
    fn post_foreign(post: &mut Post<'_>, _: &[Variable]) {
        post.linear(Loader::new().variant("classic").unwrap().graph().variables().map(|each| (each, 1)), 0..=99);
    }
    assert!(refusal(plugin!("own", post_foreign, |_| true)).contains("neither a square"));
}

#[test]
fn a_plugin_under_a_built_in_key_is_not_exported_as_that_rule() {
    let text = "extends = '4x4'\nrules.thermo = 'r1c1 r1c2 r1c3'";
    assert!(Loader::new().parse(text).unwrap().export(OutputFormat::Fpuzzles).is_ok());
    let own = Loader::new().with_plugin(plugin!("thermo", post_halves, has_halves)).parse(text).unwrap();
    assert!(own.export(OutputFormat::Fpuzzles).unwrap_err().message().contains("`thermo`"));
}

#[test]
fn a_derived_constraint_names_those_that_it_comes_from() {
    let puzzle = Loader::new().parse("extends = '4x4'\nrules.cage = { sum = 6, cells = 'r1c1-r1c3' }").unwrap();
    let (graph, last) = (puzzle.graph(), Variable::from(puzzle.layout().square_named("r1c4").unwrap()));
    assert!(graph.constraints().all(|node| matches!(node.origin(), Origin::Clue(_))));
    let innie = graph.with_derived().constraints_on(last).find(|node| node.variables() == [last]).unwrap();
    assert_eq!(innie.origin(), Origin::Derived(Derivation::Innies));
    assert!(innie.added().map(|node| node.name()).eq(["row 1"]));
    let Origin::Clue(cage) = innie.subtracted().next().unwrap().origin() else { panic!("it is posted") };
    assert_eq!(puzzle.clues().nth(cage).unwrap().title, "the 6 cage at r1c1");
}

#[test]
fn a_step_from_a_clue_gives_its_reasons_as_data() {
    let puzzle = Loader::new().parse("extends = '4x4'\nrules.cage = { sum = 3, cells = 'r1c1 r1c2' }").unwrap();
    let (symbols, path) = (puzzle.layout().symbols(), puzzle.explain(&ExplainOptions::default()).unwrap());
    let [first, _] = &path.steps[0].reasons[..] else { panic!("{:?}", path.steps[0]) };
    let RemovalReason::Combinations { left: sets, .. } = &first.reason else { panic!("{first:?}") };
    assert_eq!((first.variable.index(), symbols.text(first.symbols)), (0, "34".to_owned()));
    assert!(sets.iter().map(|&set| symbols.text(set)).eq(["12"]));
}
