//! The library's results: that they are right, and that the command line prints just those.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anydoku::print::{Booklet, Paper, PrintOptions, Printable, Warning};
use anydoku::{
    Budget, CheckOptions, Ending, ExplainOptions, GenerateOptions, Generator, Importer, Loader, Puzzle, SearchOptions,
    Shard, Stopped, SymbolSet, report,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::support::{Home, run, small_solutions};

const UNIQUE: &str = "12.43..2.14.43.1";
const SEVERAL: &str = "1.........4..4..";
const BROKEN: &str = "11..............";

fn parse(line: &str) -> Puzzle {
    line.parse().unwrap()
}

fn variant(name: &str) -> Puzzle {
    Loader::new().variant(name).unwrap()
}

fn spent() -> SearchOptions {
    SearchOptions::default().with_budget(Budget::unlimited().with_timeout(Duration::ZERO))
}

#[track_caller]
fn assert_prints(command: &str, input: &str, result: impl Serialize) {
    let arguments: Vec<&str> = command.split(' ').chain(["--format", "json", "--threads", "1", input]).collect();
    let (mut printed, result): (Value, _) = (serde_json::from_str(&run(&arguments, "").output).unwrap(), json!(result));
    // These two add what makes a row of a data set.
    if command.starts_with("solve") || command == "rate" {
        assert_eq!(printed["puzzle"], input);
        printed
            .as_object_mut()
            .unwrap()
            .retain(|key, _| result.get(key).is_some() || !["puzzle", "solution"].contains(&&**key));
    }
    assert_eq!(printed.to_string(), result.to_string());
}

#[test]
fn a_serialised_result_is_what_the_command_prints() {
    let search = SearchOptions::default();
    let mut redundant = CheckOptions::default();
    redundant.redundancy = true;
    for line in [UNIQUE, SEVERAL, BROKEN] {
        let puzzle = &parse(line);
        let (first, path) = (puzzle.first_solution(&search).unwrap(), puzzle.explain(&Default::default()).unwrap());
        assert_prints("solve", line, report::Solution::new(puzzle, &puzzle.solve(&search).unwrap()));
        assert_prints("solve --first", line, report::Solution::unproved(puzzle, first.as_deref()));
        assert_prints("count --limit 5", line, report::Count::new(puzzle.count(Some(5), &search).unwrap(), Some(5)));
        assert_prints("count --estimate", line, puzzle.estimate(0.005, &search).unwrap());
        assert_prints("check --redundant", line, puzzle.check(&redundant).unwrap());
        assert_prints("candidates", line, report::Candidates::new(puzzle, &puzzle.candidates(&search).unwrap()));
        assert_prints("explain", line, report::Explanation::new(puzzle, &path, report::Boards::After));
        assert_prints("explain --boards none", line, report::Explanation::new(puzzle, &path, report::Boards::None));
        assert_prints("rate", line, puzzle.rate(&Budget::unlimited()).unwrap());
    }
    let generator = Generator::new(&variant("4x4"), &GenerateOptions::default()).unwrap();
    assert_prints("generate --seed 0", "4x4", generator.puzzle(0, &Budget::unlimited()).unwrap());
    assert_prints("count --timeout 0", "16x16", report::Failure::timeout());
}

/// Scripts depend on these keys, and on their order.
#[test]
fn the_json_keeps_its_shape() {
    let printed = |command: &str, line| run(&[command, "--format", "json", line], "").output.trim_end().to_owned();
    assert_eq!(printed("solve", BROKEN), r#"{"verdict":"none","solution":null,"puzzle":"11.............."}"#);
    assert_eq!(
        printed("rate", SEVERAL),
        r#"{"verdict":"multiple","score":null,"level":null,"puzzle":"1.........4..4.."}"#
    );
    let conflict = r#"{"givens":[["r1c1","1"],["r1c4","1"]],"clues":[],"rules":["row 1"],"minimal":true}"#;
    let expected = format!(r#"{{"verdict":"none","solutions":[],"conflict":{conflict}}}"#);
    assert_eq!(printed("check", "1..1............"), expected);

    let keys = |value: &Value| Vec::from_iter(value.as_object().unwrap().keys().cloned()).join(" ");
    let value = |command, line| serde_json::from_str::<Value>(&printed(command, line)).unwrap();
    assert_eq!(keys(&value("check", SEVERAL)), "verdict solutions differ add");
    assert_eq!(keys(&value("rate", UNIQUE)), "verdict score level level_name hardest techniques puzzle solution");
    assert_eq!(keys(&value("generate", "4x4")), "seed number givens score level hardest toml solution techniques id");
    let path = value("explain", UNIQUE);
    assert_eq!(keys(&path), "solved verdict start steps key_steps end");
    assert_eq!(
        keys(&path["steps"][0]),
        "technique title difficulty text eureka place remove pattern look area nudge uses links blockers candidates"
    );
}

#[test]
fn an_invalid_verdict_has_its_reason_and_place() {
    let (home, text) = (Home::new(), "extends = '4x4'\n\nrules.cage = { name = 'é', cells = 'r1c1 r9c1' }\n");
    home.write("cage.toml", text);
    home.write("lines.txt", format!("{UNIQUE}\n12.43..2.1%.43.1\n"));
    let done = home.run(&["check", "--format", "json", "cage.toml", "lines.txt", "missing.txt"], "");
    let objects: Vec<Value> = done.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let places = objects.iter().map(|object| json!(["verdict", "file", "line", "column"].map(|key| &object[key])));
    let expected = json!([
        ["invalid", "cage.toml", 3, 42],
        ["unique", null, null, null],
        ["invalid", "lines.txt", 2, 11],
        ["invalid", null, null, null],
    ]);
    assert_eq!((done.status, Value::from_iter(places)), (2, expected));
    for (index, word) in [(0, "r9c1"), (2, "%"), (3, "missing.txt")] {
        assert!(objects[index]["reason"].as_str().unwrap().contains(word), "{}", objects[index]);
    }
    let error = Importer::new(&Loader::new()).read(text.as_bytes(), "cage.toml").next().unwrap().unwrap_err();
    assert_eq!(serde_json::to_value(report::Failure::invalid(&error)).unwrap(), objects[0]);
}

#[test]
fn a_first_solution_is_a_solution() {
    let first = |puzzle: Puzzle| Some(puzzle.layout().line(&puzzle.first_solution(&Default::default()).unwrap()?));
    assert!(small_solutions(SEVERAL).contains(&first(parse(SEVERAL)).unwrap()));
    assert_eq!(first(parse(BROKEN)), None);
}

#[test]
fn shards_and_estimates_agree_with_the_list_of_grids() {
    let (empty, search) = (variant("4x4"), SearchOptions::default());
    let count = small_solutions(&".".repeat(16)).len();
    let parts = [1, 2, 3].map(|part| empty.count_shard(Shard::new(part, 3).unwrap(), None, &search).unwrap());
    assert!(parts.iter().all(|&part| part > 0) && parts.iter().sum::<u128>() == count as u128, "{parts:?}");

    let estimate = empty.estimate(0.01, &search).unwrap();
    assert!(estimate.exact().is_none() && estimate.error <= 0.01);
    assert!((10f64.powf(estimate.log10) / count as f64 - 1.0).abs() < 0.04, "{estimate}");
    for line in [UNIQUE, SEVERAL, BROKEN, "1..............."] {
        assert_eq!(parse(line).estimate(0.01, &search).unwrap().exact(), Some(small_solutions(line).len() as u128));
    }
    assert_eq!(variant("16x16").estimate(0.01, &spent()), Err(Stopped::OutOfTime));
}

#[test]
fn combined_variants_have_the_rules_of_each() {
    let is_full =
        |grid: &str, diagonal: [usize; 4]| BTreeSet::from(diagonal.map(|index| grid.as_bytes()[index])).len() == 4;
    let mut grids = small_solutions(&".".repeat(16));
    grids.retain(|grid| is_full(grid, [0, 5, 10, 15]) && is_full(grid, [3, 6, 9, 12]));
    let puzzle = Loader::new().combined(&["4x4", "diagonal"]).unwrap();
    assert_eq!(puzzle.count(None, &SearchOptions::default()), Ok(grids.len() as u128));
}

#[test]
fn a_short_search_has_final_statistics_and_no_progress() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&heard);
    let options = SearchOptions::default()
        .with_progress(|_| panic!("a short search shows no progress"))
        .with_final_statistics(move |seen| shared.lock().unwrap().push(seen.solutions));
    parse(SEVERAL).count(None, &options).unwrap();
    assert_eq!(*heard.lock().unwrap(), [small_solutions(SEVERAL).len() as u128]);
}

#[test]
fn the_statistics_of_check_time_the_reason_too() {
    // Givens that settle an empty board take about twenty times as long to find as two of its solutions.
    let began = std::time::Instant::now();
    let done = run(&["check", "--stats", "--threads", "1", "diagonal"], "");
    let milliseconds = done.errors.split_whitespace().find_map(|word| word.strip_prefix("milliseconds="));
    let share = milliseconds.unwrap().parse::<f64>().unwrap() / began.elapsed().as_millis() as f64;
    assert!(share > 0.2, "{}", done.errors);
}

#[test]
fn an_explanation_displays_as_the_text_that_is_printed() {
    use report::Boards;
    for line in [UNIQUE, SEVERAL, BROKEN] {
        let puzzle = parse(line);
        let path = puzzle.explain(&Default::default()).unwrap();
        for (name, boards) in [("none", Boards::None), ("after", Boards::After), ("marked", Boards::Marked)] {
            let mut report = report::Explanation::new(&puzzle, &path, boards);
            report.ascii = true;
            assert_eq!(run(&["explain", "--ascii", "--boards", name, line], "").output, format!("{report}\n"));
        }
    }
}

#[test]
fn the_source_of_a_variant_is_its_file() {
    let file = std::fs::read_to_string(crate::support::project_file("variants/killer.toml")).unwrap();
    assert_eq!(Loader::new().variant_source("killer").unwrap(), file.replace('\r', ""));
    assert!(Loader::new().variant_source("kiler").unwrap_err().to_string().contains("did you mean `killer`"));
}

#[test]
fn an_invalid_verdict_has_a_safe_file_name_and_a_column_only_where_known() {
    let place = |text: &str| {
        let error = Importer::new(&Loader::new()).read(text.as_bytes(), "a\u{9b}b").find_map(Result::err).unwrap();
        let object = serde_json::to_value(report::Failure::invalid(&error)).unwrap();
        assert_eq!(object["file"], "a\u{fffd}b");
        (object["line"].as_u64().unwrap(), object["column"].as_u64())
    };
    assert_eq!(place("[[1,0,0,0],\n[0,0,0,0],\n[0,77,0,0],\n[0,0,0,0]]"), (1, None));
    assert_eq!(place("[[1,0,0,0],\n[0,0,0,0],\n[0,?,0,0],\n[0,0,0,0]]"), (3, Some(4)));
    assert_eq!(place(&format!("{UNIQUE}\n{UNIQUE}1")), (2, None));
    assert_eq!(place(&format!("{UNIQUE}\n%{}", &UNIQUE[1..])), (2, Some(1)));
    assert_eq!(place("1 . . .\n. . . .\n. . 7 .\n. . . ."), (3, Some(5)));
    assert_eq!(place(&format!("id,puzzle\n1,{}", UNIQUE.replace('4', "%"))), (2, None));
}

#[test]
fn a_work_limit_bounds_an_estimate_and_the_reasons_of_a_check() {
    let limited = |units| SearchOptions::default().with_work_limit(units);
    let loader = Loader::new();
    let file = std::fs::read_to_string(crate::support::project_file("examples/puzzles/killer.toml")).unwrap();
    let killer = loader.parse(&file).unwrap();
    assert_eq!(killer.estimate(0.01, &limited(1_000_000)).unwrap().exact(), Some(1));
    assert_eq!(killer.count(None, &limited(0)), Err(Stopped::OutOfWork));
    assert_eq!(killer.estimate(0.01, &limited(0)).ok().and_then(|estimate| estimate.exact()), None);

    // Two equal givens in a row need no search, but to show that the other parts are spare does.
    let mut clash = killer.to_builder();
    clash.givens.insert("r1c1".parse().unwrap(), "1".into());
    clash.givens.insert("r1c9".parse().unwrap(), "1".into());
    let (clash, mut options) = (clash.build(&loader).unwrap(), CheckOptions::default());
    assert!(!clash.check(&options).unwrap().is_cut_short());
    options.search = limited(0);
    assert!(clash.check(&options).unwrap().is_cut_short());

    // This puzzle's verdict needs no search either, but its spare parts do.
    let file = std::fs::read_to_string(crate::support::project_file("examples/puzzles/thermo.toml")).unwrap();
    let thermo = loader.parse(&file).unwrap();
    options.redundancy = true;
    assert!(thermo.check(&options).unwrap().is_cut_short());
    options.search = SearchOptions::default();
    assert!(!thermo.check(&options).unwrap().is_cut_short());
}

#[test]
fn an_explanation_goes_on_from_pencil_marks() {
    let (puzzle, options) = (parse(".2.4.4.221434321"), ExplainOptions::default());
    let path = |first: &str| {
        puzzle
            .explain_from(&puzzle.parse_pencil_marks(&format!("{first}{}", " .".repeat(15))).unwrap(), &options)
            .unwrap()
    };
    let end = puzzle.layout().pencil_marks_line(&path("34").end());
    assert_eq!(vec![end.replace([' ', '/'], "")], small_solutions("32.4.4.221434321"));
    assert_eq!(puzzle.parse_pencil_marks(&end).unwrap(), path("34").end());
    assert_eq!((path(".").ending, path("24").ending), (Ending::Multiple { count: Some(2) }, Ending::NoSolution));
    assert!(puzzle.parse_pencil_marks("1 2").unwrap_err().message().contains("2 squares"));

    // Marks of the wrong length, with no symbol, or of another board, cannot make it panic.
    let ending = |marks: &[SymbolSet]| puzzle.explain_from(marks, &options).unwrap().ending;
    assert_eq!(ending(&[SymbolSet::EMPTY]), Ending::NoSolution);
    assert_eq!(ending(&[variant("classic").layout().symbols().all(); 81]), ending(&[]));
    assert_eq!(variant("classic").explain_from(&[SymbolSet::EMPTY], &options).unwrap().ending, Ending::NoSolution);
}

#[test]
fn puzzles_made_together_are_those_made_alone() {
    let mut options = GenerateOptions::default();
    options.seed = 3;
    let (generator, budget) = (Generator::new(&variant("classic"), &options).unwrap(), Budget::unlimited());
    let indices = [4, 0, 9];
    let (rated, unrated) =
        (generator.puzzles(&indices, &budget).unwrap(), generator.unrated_puzzles(&indices, &budget).unwrap());
    for (place, index) in indices.into_iter().enumerate() {
        let alone = generator.puzzle(index, &budget).unwrap();
        assert_eq!((rated[place].seed, rated[place].index, rated[place].to_toml()), (3, index, alone.to_toml()));
        assert_eq!(unrated[place].givens(), alone.puzzle.givens());
    }
}

#[test]
fn a_booklet_is_the_file_that_print_writes() {
    let mut options = PrintOptions::default();
    (options.paper, options.solutions, options.candidates) = (Paper::Letter, true, true);
    let (mut booklet, mut warnings) = (Booklet::new(&options), Vec::new());
    for line in [UNIQUE, SEVERAL, BROKEN] {
        let printable = Printable::new(parse(line), &options, &SearchOptions::default());
        warnings.push(printable.warning.clone());
        booklet.add(printable).unwrap();
    }
    assert!(matches!(&warnings[..], [None, Some(Warning::Multiple), Some(Warning::NoSolution(Some(_)))]));
    let home = Home::new();
    for (name, bytes) in [("out.pdf", booklet.pdf().bytes), ("out.svg", booklet.svg().into_bytes())] {
        home.run(
            &["print", "--paper", "letter", "--solutions", "--candidates", "-o", name, UNIQUE, SEVERAL, BROKEN],
            "",
        );
        assert!(std::fs::read(home.path().join(name)).unwrap() == bytes, "{name}");
    }
    let stopped = Printable::new(variant("25x25"), &options, &spent());
    assert_eq!(stopped.warning, Some(Warning::Unsolved(Stopped::OutOfTime)));
}
