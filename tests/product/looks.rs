//! Colours, hidden clues, and kinds of clue that must not pass for each other.

use anydoku::print::{Booklet, PrintOptions, Printable};
use anydoku::{
    Colour, Error, Kind, Layout, Loader, Mark, OutputFormat, Plugin, Post, Puzzle, Rule, SearchOptions, Setting,
    Settings, Shape, Sign, Square, Stroke, Symbol, Violation,
};

use crate::support::Home;

/// A rule that demands nothing, and looks and reads as its settings say.
struct Sample {
    squares: Vec<Square>,
    look: String,
    mark: String,
    text: String,
}

impl Rule for Sample {
    fn post(&self, _: &mut Post<'_>) {}

    fn violations(&self, _: &Layout, _: &[Option<Symbol>]) -> Vec<Violation> {
        Vec::new()
    }

    fn describe(&self, _: &Layout) -> String {
        self.text.clone()
    }

    fn legend(&self, _: &Layout) -> Option<String> {
        Some(self.text.clone())
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let (squares, label) = (self.squares.clone(), self.mark.clone());
        vec![match &*self.look {
            "line" => Mark::Path { squares, stroke: Stroke::Thick, tag: label },
            "thin" => Mark::Path { squares, stroke: Stroke::Thin, tag: label },
            "cage" => Mark::Outline { squares, label },
            "outside" => Mark::Outside { squares, label, arrow: false },
            "circle" => Mark::Bulb { squares, shape: Shape::Ring },
            "dot" => Mark::Dot { squares: [squares[0], squares[1]], sign: Sign::White(label) },
            "chevron" => Mark::Dot { squares: [squares[0], squares[1]], sign: Sign::Greater },
            "corner" => Mark::Corner { squares, label },
            _ => Mark::Shade(squares),
        }]
    }
}

fn load(settings: &Settings<'_>) -> Result<Box<dyn Rule>, Error> {
    Ok(Box::new(Sample {
        squares: settings.cells("cells")?,
        look: settings.required("look")?,
        mark: settings.optional("mark")?.unwrap_or_default(),
        text: settings.optional("text")?.unwrap_or_else(|| "Anything goes.".to_owned()),
    }))
}

const CELLS: Setting = Setting::required("cells", Kind::Cells, "its squares");
const LOOK: Setting = Setting::required("look", Kind::Text, "its sort of mark");
const SETTINGS: &[Setting] = &[
    CELLS,
    LOOK,
    Setting::optional("mark", Kind::Text, "the text on its mark"),
    Setting::optional("text", Kind::Text, "its rule"),
];
const OWN_SETTINGS: &[Setting] = &[
    CELLS,
    LOOK,
    Setting::optional("colour", Kind::Integer, "a number"),
    Setting::optional("color", Kind::Text, "any word"),
    Setting::optional("hidden", Kind::Boolean, "anything"),
];

fn loader() -> Loader {
    let plugin = |key, settings| Plugin::new(key, "Anything goes.", settings, "false", load);
    let loader = Loader::new().with_plugin(plugin("first", SETTINGS)).with_plugin(plugin("second", SETTINGS));
    loader.with_plugin(plugin("own", OWN_SETTINGS))
}

fn try_parse(rules: &str) -> Result<Puzzle, Error> {
    loader().parse(&format!("extends = '6x6'\n[rules]\n{rules}"))
}

fn parse(rules: &str) -> Puzzle {
    try_parse(rules).unwrap()
}

/// The rules after those of rows, columns and boxes.
fn rules(puzzle: &Puzzle) -> Vec<String> {
    puzzle.rules().split_off(3)
}

fn tags(puzzle: &Puzzle) -> Vec<String> {
    puzzle.clues().skip(3).map(|clue| clue.tag.unwrap_or_default()).collect()
}

fn booklet(puzzle: &Puzzle, greyscale: bool) -> Booklet {
    let mut options = PrintOptions::default();
    (options.levels, options.greyscale) = (false, greyscale);
    let mut booklet = Booklet::new(&options);
    booklet.add(Printable::new(puzzle.clone(), &options, &SearchOptions::default())).unwrap();
    booklet
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name("text"));
    elements.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

fn has_hue(svg: &str) -> bool {
    let mut codes = ["fill=\"#", "stroke=\"#"].into_iter().flat_map(|start| svg.split(start).skip(1));
    codes.any(|code| code[..2] != code[2..4] || code[..2] != code[4..6])
}

const LOOKS: [(&str, [&str; 2]); 9] = [
    ("line", ["r1c1 r1c2", "r4c1 r4c2"]),
    ("thin", ["r1c1 r1c2", "r4c1 r4c2"]),
    ("cage", ["r1c1 r1c2", "r4c1 r4c2"]),
    ("outside", ["r1c1-r1c6", "r4c1-r4c6"]),
    ("circle", ["r1c1", "r4c1"]),
    ("dot", ["r1c1 r1c2", "r4c1 r4c2"]),
    ("chevron", ["r1c1 r1c2", "r4c1 r4c2"]),
    ("corner", ["r1c1-r2c2", "r4c1-r5c2"]),
    ("shade", ["r1c1", "r4c1"]),
];

#[test]
fn a_colour_is_a_name_or_a_code() {
    let shown = |text: &str| text.parse::<Colour>().unwrap().to_string();
    assert_eq!(["Red", "gray", "#0A1b2c", "#000000"].map(shown), ["red", "grey", "#0a1b2c", "black"]);
    assert_eq!("#0a1b2c".parse::<Colour>().unwrap().rgb(), [0x0a, 0x1b, 0x2c]);
    assert!(["", "#12345", "#+12345", "#12345g", "#ééé"].iter().all(|text| text.parse::<Colour>().is_err()));
    let error = try_parse("thermo = { cells = 'r1c1 r1c2', colour = 'purpel' }").unwrap_err();
    assert_eq!((error.help(), error.column()), (Some("did you mean `purple`?"), Some(42)));
    let error = try_parse("thermo = { cells = 'r1c1 r1c2', colour = 'red', color = 'red' }").unwrap_err();
    assert!(error.message().contains("not both"));
}

#[test]
fn lines_have_the_colours_that_players_know_unless_they_set_their_own() {
    let cases = [
        ("whisper = 'r1c1 r1c2'", "green"),
        ("whisper = { cells = 'r1c1 r1c2', difference = 2 }", "orange"),
        ("renban = 'r1c1 r1c2'", "purple"),
        ("region-sum = 'r1c3 r1c4'", "blue"),
        ("thermo = 'r1c1 r1c2'", "grey"),
        ("renban = { cells = 'r1c1 r1c2', color = 'gold' }", "gold"),
    ];
    for (rule, colour) in cases {
        let again = loader().parse(&parse(rule).to_toml()).unwrap();
        assert_eq!(again.clues().last().unwrap().colour, colour.parse().ok(), "{rule}");
    }
}

#[test]
fn every_sort_of_mark_prints_in_its_colour_or_in_grey() {
    for (look, [cells, _]) in LOOKS {
        let puzzle = parse(&format!("first = {{ look = '{look}', mark = '5', cells = '{cells}', colour = 'red' }}"));
        for greyscale in [false, true] {
            let booklet = booklet(&puzzle, greyscale);
            let (svg, pdf) = (booklet.svg(), crate::pdf::Pdf::read(&booklet.pdf().bytes));
            assert_eq!(has_hue(&svg), !greyscale, "{look}");
            assert_eq!(pdf.pages()[0].1.to_lowercase().contains(" rg"), !greyscale, "{look}");
            assert_eq!(texts(&svg).join(" ").contains("(red "), !greyscale, "{look}");
        }
    }
}

#[test]
fn the_print_command_has_a_flag_for_greyscale() {
    let home = Home::new();
    home.write("line.toml", "extends = '4x4'\nrules.renban = 'r1c1 r1c2'");
    for (flag, is_coloured) in [("--no-level", true), ("--greyscale", false), ("--grayscale", false)] {
        assert_eq!(home.run(&["print", "line.toml", flag, "-o", "line.svg"], "").status, 0);
        assert_eq!(has_hue(&std::fs::read_to_string(home.path().join("line.svg")).unwrap()), is_coloured);
    }
}

#[test]
fn no_two_kinds_of_line_print_alike() {
    let lines = (1..=6).map(|row| format!("{{ cells = 'r{row}c1-r{row}c4', difference = {} }}", row + 2));
    let puzzle = parse(&format!("whisper = [{}]", lines.collect::<Vec<_>>().join(", ")));
    for greyscale in [false, true] {
        let svg = booklet(&puzzle, greyscale).svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let mut pens = std::collections::HashMap::<_, Vec<_>>::new();
        for path in document.descendants().filter(|node| node.has_tag_name("path")) {
            let pen = [path.attribute("stroke"), path.attribute("stroke-dasharray")];
            pens.entry(path.attribute("d")).or_default().push(pen);
        }
        // A line is drawn over its edge, along the same course.
        let lines = pens.values().filter(|pens| pens.len() > 1);
        assert_eq!(lines.collect::<std::collections::HashSet<_>>().len(), 6);
    }
}

#[test]
fn a_hidden_clue_holds_and_is_given_in_words() {
    let puzzle = parse("thermo = { cells = 'r1c1-r1c6', hidden = true }");
    assert_eq!(puzzle.marks(), parse("").marks());
    assert!(!puzzle.with_givens(&format!("21{}", ".".repeat(34))).unwrap().violations().is_empty());
    assert!((1..=6).all(|column| rules(&puzzle)[0].contains(&format!("r1c{column}"))));
    assert_eq!(loader().parse(&puzzle.to_toml()).unwrap().rules(), puzzle.rules());

    let unplaced = parse("first = { look = 'cage', cells = 'r2c1 r2c2', hidden = true }");
    assert_eq!(rules(&unplaced), ["r2c1 r2c2: Anything goes."]);
    let boxes = parse("boxes = { hidden = true }");
    assert!(boxes.marks().is_empty() && boxes.rules()[2].contains("Not drawn: r1c1 r1c2 r1c3 r2c1 r2c2 r2c3; r1c4"));
}

#[test]
fn a_kinds_own_setting_wins_over_a_shared_one() {
    let puzzle = parse("own = { look = 'cage', cells = 'r1c1', colour = 3, color = 'dark', hidden = true }");
    let clue = puzzle.clues().last().unwrap();
    assert_eq!((clue.colour, clue.marks.len()), (None, 1));
    let schema: serde_json::Value = serde_json::from_str(&loader().schema()).unwrap();
    let kind_of =
        |key: &str| &schema["properties"]["rules"]["properties"][key]["anyOf"][2]["properties"]["colour"]["type"];
    assert_eq!([kind_of("own"), kind_of("cage")], ["integer", "string"]);
}

#[test]
fn two_kinds_with_one_look_are_told_apart_on_screen_on_paper_and_in_words() {
    for (look, cells) in LOOKS {
        let clue = |mark, cells| format!("{{ look = '{look}', mark = '{mark}', cells = '{cells}' }}");
        let puzzle = parse(&format!("first = {}\nsecond = {}", clue(4, cells[0]), clue(5, cells[1])));
        assert_eq!(tags(&puzzle), ["", "S"], "{look}");
        let (rules, screen) = (rules(&puzzle), puzzle.to_string());
        assert!(rules[0].ends_with(" with no S).") && rules[1].ends_with("S)."), "{rules:?}");
        assert_eq!(screen.split('┛').next().unwrap().matches('S').count(), 1, "{screen}");
        let printed = texts(&booklet(&puzzle, true).svg());
        assert!(printed.iter().any(|text| text.len() <= 3 && text.ends_with('S')), "{look}: {printed:?}");
    }
}

#[test]
fn a_line_does_not_pass_for_a_built_in_one_with_its_tag() {
    let puzzle =
        parse("renban = 'r1c1 r1c2'\nfirst = { look = 'thin', mark = 'R', cells = 'r3c1 r3c2', colour = 'red' }");
    assert!(rules(&puzzle)[0].ends_with("(purple lines marked R with no F)."));
    assert_eq!(rules(&puzzle)[1], "Anything goes (red lines marked R/F).");
}

#[test]
fn one_kind_needs_tags_only_where_its_numbers_do_not_tell_its_rules_apart() {
    let with_marks = |marks: [u8; 3]| {
        let clue = |row: usize| {
            format!("{{ look = 'cage', cells = 'r{row}c1', mark = '{}', text = 'Rule {row}.' }}", marks[row - 1])
        };
        parse(&format!("first = [{}, {}, {}]", clue(1), clue(2), clue(3)))
    };
    assert_eq!(tags(&with_marks([1, 2, 3])), ["", "", ""]);
    assert_eq!(rules(&with_marks([1, 2, 3]))[1], "Rule 2 (cages marked 2).");
    assert_eq!(tags(&with_marks([7, 7, 7])), ["", "F", "A"]);
}

#[test]
fn a_sentence_that_says_nothing_of_its_marks_is_followed_by_their_look() {
    let line =
        |text| format!("first = {{ look = 'line', mark = 'PL', cells = 'r1c1', colour = '#ee2222', text = '{text}' }}");
    assert_eq!(rules(&parse(&line("Digits alternate."))), ["Digits alternate (red lines marked PL)."]);
    assert_eq!(rules(&parse(&line("A line marked PL alternates."))), ["A line marked PL alternates."]);
}

#[test]
fn no_built_in_variant_needs_a_tag() {
    for name in Loader::new().variant_names() {
        assert!(Loader::new().variant(&name).unwrap().clues().all(|clue| clue.tag.is_none()), "{name}");
    }
    let mixed = "odd = 'r1c1'\nthermo = 'r2c1 r2c2'\ncage = ['r3c1', { cells = 'r3c2', sum = 2, name = 'Two' }]
        whisper = ['r4c1 r4c2', { cells = 'r5c1 r5c2', difference = 2 }]
        white-dot = ['r6c1 r6c2', { cells = 'r6c3 r6c4', difference = 2 }]";
    assert!(rules(&parse(mixed)).iter().all(|rule| !rule.contains('(')));
}

#[test]
fn a_label_hides_no_rule_unless_it_says_just_what_the_rule_is() {
    let custom =
        |label, test| format!("custom = {{ name = 'cage', label = '{label}', cells = 'r1c1 r1c2', test = '{test}' }}");
    let puzzle = parse(&format!("cage = {{ sum = 7, cells = 'r3c1 r3c2' }}\n{}", custom("7", "a + b != 7")));
    let printed = texts(&booklet(&puzzle, true).svg());
    assert!(["7", "7C"].iter().all(|label| printed.iter().any(|text| text == label)));
    assert!(printed.join(" ").contains("a + b != 7 (cages marked C)."), "{printed:?}");
    assert!(rules(&parse(&custom("6×", "product(cells) == 8")))[0].contains("== 8"));
    assert!(rules(&parse(&custom("6×", "product(cells) == 6")))[0].starts_with("The values in a cage make its number"));
}

#[test]
fn a_link_keeps_the_colour_of_a_cage() {
    let link = parse("cage = { sum = 7, cells = 'r1c1 r1c2', colour = 'red' }").export(OutputFormat::Fpuzzles).unwrap();
    let again: Puzzle = link.text.parse().unwrap();
    assert_eq!((again.clues().last().unwrap().colour, again.description()), ("red".parse().ok(), None));
}

#[test]
fn a_variants_description_travels_with_its_puzzles() {
    const WORDS: &str = "The first corner is the lower.";
    const LINE: &str = "1...............";
    let home = Home::new();
    let rule = "rules.custom = { cells = 'r1c1 r4c4', test = 'a < b' }";
    home.write("corners.toml", format!("description = '{WORDS}'\nextends = '4x4'\n{rule}"));
    home.write("givens.toml", format!("givens = '{LINE}'"));
    home.write("noted.sdk", "#C A note.\n1...\n....\n....\n....\n");
    home.write("child.toml", "extends = 'corners.toml'");
    let output = |arguments: &str, input| home.run(&arguments.split(' ').collect::<Vec<_>>(), input).output;
    for command in [
        "generate --variant corners.toml --seed 1",
        "generate --variant corners.toml --variant diagonal --seed 1",
        &format!("convert {LINE} --variant corners.toml --to toml"),
        "convert givens.toml --variant corners.toml --to toml",
        "convert noted.sdk --variant corners.toml --to toml",
        &format!("play --plain {LINE} --variant corners.toml"),
    ] {
        assert!(output(command, "rules\n").contains(WORDS), "{command}");
    }
    assert!(output("convert noted.sdk --variant corners.toml --to toml", "").contains("A note."));
    output(&format!("print {LINE} --variant corners.toml -o page.svg"), "");
    assert!(std::fs::read_to_string(home.path().join("page.svg")).unwrap().contains(WORDS));
    for command in ["convert child.toml --to toml", &format!("convert {LINE} --variant 4x4 --to toml")] {
        assert!(output(command, "").contains("[rules]") && !output(command, "").contains("description"), "{command}");
    }
}

#[test]
fn an_error_in_toml_names_a_character_that_hides_or_passes_for_another() {
    let cases = [
        ("size\u{a0}= 4", "no-break space (U+00A0)", 5),
        ("size = 4\u{200b}", "zero-width space", 9),
        ("size = 4\n\u{2003}name = 'A'", "unusual space", 1),
        ("name = “A”", "curly quote (U+201C)", 8),
        ("name = \"A”", "curly quote (U+201D)", 10),
        ("name = 'A’\nsize = 4", "curly quote (U+2019)", 10),
        ("rules.anti–king = true", "dash", 11),
        ("size ＝ 4", "full-width", 6),
        ("# It’s\u{a0}fine\nname = \"\\\"“A”\u{a0}\" \u{a0}", "no-break space", 17),
    ];
    for (text, name, column) in cases {
        let error = Loader::new().parse(text).unwrap_err();
        assert!(error.message().contains(name) && error.column() == Some(column), "{text}: {}", error.report());
    }
    for text in ["name = '“A”\u{a0}' size = 4", "# “A”\nsize = ", "\u{feff}size = ", "name = '''\n’\u{a0}\n''' 4"]
    {
        assert!(!Loader::new().parse(text).unwrap_err().message().contains("U+"), "{text}");
    }
}
