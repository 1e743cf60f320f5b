//! Layers, found regions and groups, as text and on paper.

use anydoku::{Loader, SearchOptions};

use crate::support::{Home, project_file, run};

const CHAOS: &str = "size = 4\ngivens = '1234 3412 2143 4321'\n[rules]\nchaos = true\n";

fn shown(toml: &str) -> String {
    Loader::new().parse(toml).unwrap().to_string()
}

/// A row of two squares, with a layer.
fn pair(layer: &str) -> String {
    format!("size = [1, 2]\nsymbols = 9\ngivens = '12'\n[layers.extra]\n{layer}")
}

fn svg(toml: &str, flags: &[&str]) -> Vec<String> {
    let home = Home::new();
    home.run(&[&["print", "-", "--paper", "board", "--solutions", "-o", "%d.svg"], flags].concat(), toml);
    ["1.svg", "2.svg"].map(|name| std::fs::read_to_string(home.path().join(name)).unwrap()).into()
}

#[test]
fn a_solution_tells_a_layers_givens_from_the_rest() {
    let shading = "extends = '4x4'\ngivens = '1234 3412 2143 4321'\n[layers.shade]\nlook = { fill = 'grey' }\n";
    let rule = "[define.all]\ntest = 'all(shade)'\nlook = false\n[rules]\nall = true";
    let [none, one] =
        ["", "givens = '1... .... .... ....'\n"].map(|givens| svg(&format!("{shading}{givens}{rule}"), &[]));
    let figures = |page: &String| page.matches("<path").count();
    // The puzzle gains the shaded square alone, and the solution, where all are shaded, its folded corner.
    assert_eq!([0, 1].map(|page| figures(&one[page]) - figures(&none[page])), [1, 1]);
}

#[test]
fn each_look_is_told_without_colour() {
    let cases = [
        ("look = { fill = 'grey' }\ngivens = '10'", "┃▒1▒  2 ┃", "▒▒ extra 1"),
        ("look = { fill = 'black' }\nstates = ['off', 'on']\ngivens = '0.'", "┃ 1°  2 ┃", "° off"),
        ("look = { shape = 'circle' }\nvalues = [1, 2]\ngivens = '12'", "┃ 1  (2)┃", "( ) extra 2"),
        ("look = [{ shape = 'star' }, false]\nvalues = [1, -1]\ngivens = '1 -1'", "┃★1★  2 ┃", "★ ★ extra 1"),
        ("look = { line = 'red' }\ngivens = '11'", "┃ 1■■■2 ┃", "■■ extra 1"),
        ("look = { line = 'red' }\ngivens = '01'", "┃ 1  ■2■┃", "■■ extra 1"),
        ("values = [3, 7]\ngivens = '7.'", "┃ 1⁷  2 ┃", "⁷ extra"),
        ("look = [{ fill = 'red' }, { fill = 'blue' }]\ngivens = '01'", "┃▒ 1⁰▒ ▒ 2¹▒┃", "▒▒⁰ extra 0"),
        ("look = false\ngivens = '1.'", "┃ 1 2 ┃", "extra: 1 ."),
        ("size = [2, 2]\nvalues = [1, 10]\ngivens = '1 10 . 1'", "┃ 1 2 ┃", "extra:  1 10\n        .  1"),
    ];
    for (layer, row, key) in cases {
        let text = shown(&pair(layer));
        assert!(text.contains(row) && text.contains(key), "{layer}\n{text}");
        let plain = run(&["play", "--ascii", "-"], pair(layer)).output;
        assert!(
            plain.lines().take(3).all(str::is_ascii)
                && plain.lines().nth(2).is_some_and(|line| line.starts_with("r1 |")),
            "{plain}"
        );
    }
}

#[test]
fn a_look_that_cannot_be_drawn_is_an_error_at_its_place() {
    let cases = [
        ("look = { fil = 'grey' }", ":5:10", "no key `fil`"),
        ("look = { fill = 'gery' }", ":5:17", "`gery` is not a colour"),
        ("look = [false, { shape = 'stra' }]", ":5:26", "\"star\""),
        ("look = [{ fill = 'grey' }]", ":5:8", "each of the 2 values"),
        ("look = { colour = 'red' }", ":5:8", "draws nothing"),
        ("look = { text = 'long' }", ":5:17", "up to 3 characters"),
        ("look = { fill = 'grey' }\nsize = 2", ":5:1", "take no `look`"),
        ("look = 3\nhelper = true", ":5:8", "must be a table"),
    ];
    let board = ("size = 4\n\n\n\nlook = { shape = 'blob' }".to_owned(), ":5:18", "`shape` must be");
    for (text, place, cause) in
        cases.map(|(layer, place, cause)| (pair(layer), place, cause)).into_iter().chain([board])
    {
        let error = run(&["solve", "-"], &text).errors;
        assert!(error.contains(place) && error.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn the_examples_are_drawn_as_their_players_know_them_and_keep_their_looks() {
    for (name, sign) in [("star-battle", "★"), ("binairo", "●"), ("nonogram", "███"), ("hitori", "█")] {
        let path = project_file(&format!("examples/puzzles/{name}.toml"));
        let puzzle = Loader::new().variant(&path).unwrap();
        let solution = puzzle.first_solution(&SearchOptions::default()).unwrap().unwrap();
        let line = puzzle.layout().line(&solution);
        let ones = line.rsplit(' ').next().unwrap().matches('1').count();
        let text = run(&["solve", "-"], puzzle.to_toml()).output;
        let board: String = text.lines().filter(|line| line.contains('┃')).collect();
        assert_eq!(board.matches(sign).count(), if name == "hitori" { 2 * ones } else { ones }, "{text}");
    }
    let runs = "size = 3\nsymbols = '01'\n[define.runs]\nsettings = ['runs']\nlook = { outside = '{runs}' }
        test = 'sum(cells) <= sum(runs)'\n[rules]
        runs = [{ runs = [1, 2], cells = 'r1c1-r3c1' }, { runs = [3, 4], cells = 'r1c1-r1c3' }]";
    assert!(shown(runs).starts_with("     1\n     2\n   ┏━━━━━━━━━━━┓\n3 4┃"), "{}", shown(runs));
}

#[test]
fn found_regions_can_be_read_back_from_their_walls() {
    let lines = run(&["solve", "--all", "--format", "line", "-"], CHAOS).output;
    assert!(lines.lines().count() > 3);
    for regions in lines.lines().filter_map(|line| line.split(" / ").nth(1)) {
        let text = shown(&format!("{CHAOS}[layers.region]\ngivens = '{regions}'"));
        let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        let differ = |one: usize, other: usize| regions.as_bytes()[one] != regions.as_bytes()[other];
        for (line, place) in (0..4).flat_map(|line| (1..4).map(move |place| (line, place))) {
            assert_eq!(rows[2 * line + 1][4 * place] == '┃', differ(4 * line + place, 4 * line + place - 1), "{text}");
            assert_eq!(rows[2 * place][4 * line + 2] == '━', differ(4 * place + line, 4 * place + line - 4), "{text}");
        }
    }
    assert!(shown(&format!("{CHAOS}[layers.region]\ngivens = 'r1c1=r1c2 r1c2|r1c3'")).contains("┃ 1 + 2 ┃ 3   4 ┃"));
}

#[test]
fn check_and_candidates_tell_of_every_layer() {
    let toml =
        pair("look = { fill = 'grey' }\ngivens = '1.'\n[layers.total]\nsize = 2\nvalues = [1, 2, 3]\ngivens = '.2'");
    assert_eq!(run(&["candidates", "--format", "line", "-"], &toml).output, "1 2 / 1 01 / 123 2\n");
    let text = run(&["candidates", "-"], &toml).output;
    assert!(text.contains("┃▒1▒  2 ┃") && text.contains("total: 123   2"), "{text}");
    let text = run(&["check", "-"], toml.replace(".2", "12")).output;
    assert_eq!(text.matches("*2").count(), 2, "{text}");
    assert!(text.contains("They differ in 1 place: r1c2.extra.") && !text.contains("*1"), "{text}");
    let text = run(&["check", "-"], toml.replace("1.", "11")).output;
    assert_eq!(text.matches("total: *").count(), 2, "{text}");
    let text = run(&["check", "-"], CHAOS).output;
    assert!(text.lines().last().is_some_and(|line| line.contains("give r") && !line.contains(" = ")), "{text}");
}

#[test]
fn a_printed_puzzle_has_its_given_layers_and_its_solution_all() {
    let shaded = "size = [1, 3]\nsymbols = 9\ngivens = '123'
        [layers.shade]\nlook = { fill = '#d8b0ff' }\ngivens = '1..'\n[layers.total]\nsize = 1\nvalues = [77]
        [define.all-shaded]\ntest = 'all(board.shade)'\n[rules]\nall-shaded = true";
    let filled = |page: &String| {
        let path = page.split("<path").find(|path| path.contains("#d8b0ff"));
        path.map_or(0, |path| path.split("/>").next().unwrap().matches('M').count())
    };
    let pages = svg(shaded, &[]);
    assert_eq!(pages.iter().map(filled).collect::<Vec<_>>(), [1, 3]);
    assert!(pages.iter().all(|page| page.contains("total")));
    let has_total = |page: &String| page.split(['<', '>']).any(|text| text.trim() == "77");
    assert_eq!(pages.iter().map(has_total).collect::<Vec<_>>(), [false, true]);
    assert_eq!(svg(shaded, &["--greyscale"]).iter().map(filled).sum::<usize>(), 0);

    // Four of the eight borders round the corners are given, and in the solution each of those is drawn again, heavier.
    let strokes = |toml: &str| svg(toml, &[]).iter().map(|page| page.matches('M').count()).collect::<Vec<_>>();
    let bare = strokes(CHAOS)[0];
    let given = strokes(&format!("{CHAOS}[layers.region]\ngivens = 'r1c2|r1c3 r2c1|r3c1 r3c2|r3c3 r2c4|r3c4'"));
    assert_eq!(given, [bare + 4, bare + 8 + 4]);
}

#[test]
fn the_boards_of_an_explanation_give_a_layer_its_own_values() {
    let group = "size = [1, 2]\nsymbols = 2\ngivens = '12'\nlayers.total = { size = 1, values = [3, 4, 5] }
        rules.custom = { cells = 'r1c1 r1c2 total', test = 'a + b == c' }";
    let told = run(&["explain", "-", "--boards", "marked"], group).output;
    assert!(["total: 345\n", "total: 3\n"].iter().all(|listing| told.contains(listing)), "{told}");

    // One step decides both squares.
    let shades = pair("[define.both]\ntest = 'sum(extra) == 2'\n[rules]\nboth = true");
    let told = run(&["explain", "-", "--boards", "marked"], &shades).output;
    assert_eq!(told.lines().find(|line| line.starts_with("extra:")), Some("extra: 0<1> 0<1>"), "{told}");
}

#[test]
fn a_page_says_which_numbers_a_layer_takes() {
    let home = Home::new();
    let toml =
        "size = [1, 2]\nsymbols = 2\ngivens = '12'\nlayers.total = { size = 1, values = [3, 4, 5], givens = '4' }
        layers.height = { values = [2, 7], givens = '27' }\nlayers.shade = { look = { fill = 'grey' }, givens = '10' }";
    home.run(&["print", "-", "--no-solutions", "-o", "page.svg"], toml);
    let page = std::fs::read_to_string(home.path().join("page.svg")).unwrap();
    let texts = page.split('>').filter_map(|part| part.split('<').next());
    let text = Vec::from_iter(texts.flat_map(str::split_whitespace)).join(" ");
    assert!(
        text.contains("“total” takes a number from 3 to 5.") && text.contains("“height” is one of 2 and 7."),
        "{text}"
    );
    assert!(!text.contains("“shade”"), "{text}");
}

#[test]
fn a_conflict_names_an_undecided_shade_by_its_square() {
    let home = Home::new();
    std::fs::write(home.path().join("loop.toml"), "extends = ['6x6', 'loop']").unwrap();
    let told = home.run(&["play", "loop.toml"], "r1c1 on the loop\nr1c2 off the loop\n").output;
    assert!(told.contains("r1c1 (on the loop), r1c2 (off the loop) and r2c1 break the loop rule"), "{told}");
}
