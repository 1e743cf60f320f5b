use std::fs;

use super::*;

impl Variant {
    /// Every solution, in order, by the rules' own checks, which share no code with what they post.
    pub fn brute_force(&self, givens: &[Option<Symbol>]) -> Vec<Vec<Symbol>> {
        if !self.violations(givens).is_empty() {
            return Vec::new();
        }
        let Some(blank) = givens.iter().position(Option::is_none) else {
            return vec![givens.iter().flatten().copied().collect()];
        };
        let with = |symbol| self.brute_force(&[&givens[..blank], &[Some(symbol)], &givens[blank + 1..]].concat());
        self.layout().symbols().iter().flat_map(with).collect()
    }
}

fn parse(text: &str) -> Puzzle {
    Loader::new().parse(text).unwrap_or_else(|error| panic!("{}", error.report()))
}

fn unit_sizes(puzzle: &Puzzle) -> Vec<usize> {
    puzzle.variant().graph().units().map(|unit| unit.variables().len()).collect()
}

fn keys(puzzle: &Puzzle) -> Vec<&str> {
    puzzle.variant().clues().iter().map(|clue| &*clue.kind().key).collect()
}

/// The text that an error underlines.
fn underlined(error: &Error) -> String {
    let report = error.report();
    let lines: Vec<&str> = report.lines().collect();
    let marks = lines.iter().position(|line| line.contains('^')).unwrap_or_else(|| panic!("{report}"));
    lines[marks - 1]
        .chars()
        .zip(lines[marks].chars())
        .filter(|&(_, mark)| mark == '^')
        .map(|(character, _)| character)
        .collect()
}

fn folder(files: &[(&str, &str)]) -> (tempfile::TempDir, Loader) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let loader = Loader::new().with_folder(folder.path());
    (folder, loader)
}

#[test]
fn every_file_in_variants_is_built_in_and_loads() {
    let loader = Loader::new();
    let on_disk = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/variants")).unwrap().count();
    assert_eq!(loader.variant_names().len(), on_disk);
    for name in loader.variant_names() {
        assert!(loader.variant(&name).unwrap().name().is_some(), "{name}");
    }
}

#[test]
fn peers_and_units_come_from_the_rules() {
    let classic = parse("extends = 'classic'");
    assert_eq!(unit_sizes(&classic), [9; 27]);
    assert!(classic.layout().squares().all(|square| classic.variant().graph().peers(square.into()).count() == 20));
    let samurai = parse("extends = 'samurai'");
    assert_eq!((samurai.layout().square_count(), unit_sizes(&samurai).len()), (369, 131));
}

#[test]
fn a_hole_does_not_split_a_row() {
    let puzzle = parse("shape = '''\n#.#\n###'''\n[rules]\nrows = true");
    assert_eq!(unit_sizes(&puzzle), [2, 3]);
}

#[test]
fn size_and_symbols_have_defaults() {
    let described = |text: &str| {
        let puzzle = parse(text);
        let symbols = puzzle.layout().symbols();
        (puzzle.layout().rows(), symbols.text(symbols.all()))
    };
    assert_eq!(described(""), (9, "123456789".into()));
    assert_eq!(described("givens = '1... .... .... ....'"), (4, "1234".into()));
    assert_eq!(described("size = [2, 12]"), (2, "123456789ABC".into()));
    assert_eq!(described("symbols = ['10', '5']\ngivens = '10 . . 5'"), (2, "5,10".into()));
    assert!(described("size = 36").1.ends_with("YZ0"));
    assert!(described("size = 64").1.ends_with("63,64"));
}

#[test]
fn a_value_is_the_numeral_or_else_the_position() {
    assert_eq!(parse("size = 2\nsymbols = '720'").layout().symbols().values(), [0, 2, 7]);
    assert_eq!(parse("size = 2\nsymbols = '72A'").layout().symbols().values(), [1, 2, 3]);
}

#[test]
fn under_extends_a_list_adds_false_removes_and_a_table_replaces() {
    let base = "name = 'Base'\nextends = '4x4'\n[rules]\nunit = 'r1c1 r2c3'\ndiagonals = true";
    let (_folder, loader) = folder(&[("base.toml", base)]);
    let extended = |rules: &str| loader.parse(&format!("extends = 'base'\n[rules]\n{rules}")).unwrap();
    assert_eq!(
        keys(&extended("unit = ['r1c2 r2c4']\nboxes = false")),
        ["rows", "columns", "diagonals", "unit", "unit"]
    );
    assert_eq!(unit_sizes(&extended("unit = 'r1c2 r2c4 r3c1'\ndiagonals.which = 'main'"))[12..], [4, 3]);
    assert_eq!(extended("").name(), None);
}

#[test]
fn an_overlay_fits_any_size() {
    assert_eq!(unit_sizes(&parse("extends = 'diagonal'\nsize = 6")), [6; 20]);
    assert_eq!(unit_sizes(&parse("extends = ['4x4', 'diagonal']")), [4; 14]);
}

#[test]
fn a_shared_base_does_not_undo_the_first_of_two_variants() {
    let (_folder, loader) = folder(&[
        ("latin.toml", "extends = '4x4'\nrules.boxes = false"),
        ("knight.toml", "extends = '4x4'\nrules.anti-knight = true"),
    ]);
    assert_eq!(keys(&loader.parse("extends = ['latin', 'knight']").unwrap()), ["rows", "columns", "anti-knight"]);
    assert_eq!(keys(&loader.parse("extends = ['latin', '4x4']").unwrap()), ["rows", "columns", "boxes"]);
}

#[test]
fn a_users_variant_wins_but_cannot_change_a_built_in_one() {
    let (_folder, loader) = folder(&[("classic.toml", "extends = 'classic'\nrules.anti-king = true")]);
    assert!(keys(&loader.variant("classic").unwrap()).contains(&"anti-king"));
    assert!(!keys(&loader.variant("samurai").unwrap()).contains(&"anti-king"));
}

#[test]
fn extends_refuses_circles_long_chains_and_folders() {
    let chain: Vec<_> =
        (0..20).map(|link| (format!("link{link}.toml"), format!("extends = 'link{}'", link + 1))).collect();
    let mut files =
        vec![("one.toml", "extends = 'two.toml'"), ("two.toml", "extends = 'one.toml'"), ("dot.toml", "extends = '.'")];
    files.extend(chain.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let (_folder, loader) = folder(&files);
    let circle = loader.variant("one").unwrap_err();
    assert!(["circle", "one.toml", "two.toml"].iter().all(|word| circle.message().contains(word)), "{circle}");
    assert!(loader.variant("link0").unwrap_err().message().contains("16 deep"));
    assert!(loader.variant("dot").unwrap_err().message().contains("not a regular file"));
}

#[test]
fn a_mistake_is_underlined_with_its_cause_and_fix() {
    let cases = [
        ("[rules]\nanti-night = true", 3, "anti-night", "did you mean `anti-knight`?"),
        ("[rules]\nboxs = false", 3, "boxs", "did you mean `boxes`?"),
        ("[rules]\nunit = 'r1c1 r5c2'", 3, "r5c2", "not on the 4×4 board"),
        ("[rules]\nunit = 'r1c1 r2c2 r1c1'", 3, "r1c1", "twice"),
        ("[rules]\nunit = { cels = 'r1c1' }", 3, "cels", "did you mean `cells`?"),
        ("[rules]\nunit = true", 3, "true", "needs `cells`"),
        ("[rules]\ndiagonals.which = 'up'", 3, "'up'", "\"both\", \"main\" or \"anti\""),
        (
            "[rules]\nregions.map = '''\nAAAA\nABBB\nCCCC\nDDDD'''",
            5,
            "A",
            "region `A` has 5 squares, but there are only 4",
        ),
        ("[rules]\nregions.map = '''\nAAAA\nBBB\nCCCC\nDDDD'''", 5, "BBB", "row 2 of the picture has 3"),
        ("[rules]\nboxes.size = [3, 1]", 3, "[3, 1]", "do not tile"),
        ("[rules]\ngivens = '1'", 3, "givens", "move it above"),
        ("given = '1'", 2, "given", "did you mean `givens`?"),
        ("givens = '1..O............'", 2, "O", "at r1c4"),
        ("givens = '1..'", 2, "'1..'", "3 entries"),
        ("size = 101", 2, "101", "from 1 to 100"),
        ("size = 'big'", 2, "'big'", "a number, or [rows, columns]"),
        ("symbols = 65", 2, "65", "from 1 to 64"),
        ("symbols = 'ABCA'", 2, "'ABCA'", "twice"),
        ("grids = ['r1c1-r5c5']", 2, "r1c1-r5c5", "not on the 4×4 board"),
        ("colour = 1\nformat = 2", 3, "2", "format 2"),
    ];
    for (text, line, offending, words) in cases {
        let error = Loader::new().parse(&format!("extends = '4x4'\n{text}")).unwrap_err();
        assert_eq!((error.line(), underlined(&error).as_str()), (Some(line), offending), "{}", error.report());
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn too_many_instances_are_refused_in_one_file_or_over_several() {
    let rules = |count| format!("rules.odd = [{}]", "'r1c1',".repeat(count));
    let (_folder, loader) = folder(&[("base.toml", &rules(10_001))]);
    for text in [rules(20_001), format!("extends = 'base'\n{}", rules(10_000))] {
        assert!(loader.parse(&text).unwrap_err().message().contains("at most 20000"));
    }
}

#[test]
fn escape_codes_are_neither_kept_nor_quoted() {
    let puzzle = parse("name = \"a\\u001b[2Jb\"\nsize = 2\nrules.unit = { cells = 'r1c1', name = \"\\u009b1m\" }");
    assert_eq!(puzzle.name(), Some("a\u{fffd}[2Jb"));
    assert!(!puzzle.to_toml().contains(['\u{1b}', '\u{9b}']));
    let error = Loader::new().parse("\"\\u001b[31m\" = 1 # \u{9b}").unwrap_err();
    assert!(!error.report().contains(['\u{1b}', '\u{9b}']));
}

#[test]
fn written_toml_stands_alone_and_reads_back_the_same() {
    let loader = Loader::new();
    let awkward =
        parse("description = \"a \\\"\\\"\\\" \\\\\\n# ---\\nb\"\nsymbols = ['10', '5']\ngivens = '10 . . 5'");
    for puzzle in loader.variant_names().iter().map(|name| loader.variant(name).unwrap()).chain([awkward]) {
        let text = puzzle.to_toml();
        assert!(!text.contains("extends") && !text.lines().any(|line| line == "# ---"), "{text}");
        let again = parse(&text);
        assert_eq!((again.layout(), again.givens(), &again.about), (puzzle.layout(), puzzle.givens(), &puzzle.about));
        assert_eq!((again.variant().marks(), unit_sizes(&again)), (puzzle.variant().marks(), unit_sizes(&puzzle)));
    }
}
