//! Books, worksheets, practice sheets and lessons.

use std::fs;

use anydoku::Puzzle;
use anydoku::print::{Diagram, Length, Paper, Phrasebook};

use crate::pdf::Pdf;
use crate::support::{Home, project_file};

const SMALL: &str = "12..3......3..21";
/// Singles stall on it, and then it needs an X-Wing.
const X_WING: &str = ".1....37..8...56..5...3..2.3.......7..2..48......5......7...4368..4.27.....6....9";

fn printed(home: &Home, arguments: &[&str], input: &str) -> Pdf {
    let run = home.run(&[arguments, &["-o", "out.pdf"]].concat(), input);
    assert_eq!((run.status, &*run.errors), (0, ""));
    Pdf::read(&fs::read(home.path().join("out.pdf")).unwrap())
}

/// Each text of an SVG, with its size and its distance from the left.
fn svg_texts(svg: &str) -> Vec<(String, f32, f32)> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let number = |node: roxmltree::Node, name| node.attribute(name).unwrap().parse().unwrap();
    texts.map(|node| (node.text().unwrap().trim().to_owned(), number(node, "font-size"), number(node, "x"))).collect()
}

#[test]
fn fonts_are_embedded_and_titles_read_back_as_they_were_typed() {
    let home = Home::new();
    for title in ["Zażółć gęślą jaźń", "Γρίφοι για έξυπνους", "Судоку для ёжиков", "●■▲★♠", "× ≤"]
    {
        let pdf = printed(&home, &["print", SMALL, "--title", title], "");
        assert!(pdf.texts()[0].lines().any(|line| line == title), "{:?}", pdf.texts());
        let fonts = pdf.dictionaries("/Type/FontDescriptor");
        assert!(fonts.len() >= 2 && fonts.iter().all(|font| font.contains("/FontFile2") && font.contains('+')));
    }
}

#[test]
fn a_font_of_ones_own_comes_first_and_must_be_a_font() {
    let (home, bold) = (Home::new(), project_file("src/render/picture/fonts/DejaVuSansCondensed-Bold.ttf"));
    let pdf = printed(&home, &["print", SMALL, "--font", &bold], "");
    assert!(pdf.dictionaries("/Type/FontDescriptor").iter().all(|font| font.contains("-Bold")));
    home.write("font.ttf", "not a font");
    let run = home.run(&["print", SMALL, "--font", "font.ttf", "-o", "out.pdf"], "");
    assert!(run.status == 2 && run.errors.contains("font.ttf: this is not a TrueType"), "{run:?}");
}

#[test]
fn a_book_has_a_title_page_contents_and_a_section_for_each_level() {
    let (home, puzzles) = (Home::new(), format!("{X_WING}\n.234341221434321\n{X_WING}\n"));
    let flags = ["print", "--paper", "6x9in", "--title", "Winter", "--author", "Ann", "--title-page", "--sections"];
    let pdf = printed(&home, &flags, &puzzles);
    let pages = pdf.texts();
    assert!(pdf.pages().iter().all(|(page, _)| page.contains("[0 0 432 648]")));
    assert_eq!(pages[0], "Winter\nAnn");
    assert_eq!((pages.len(), &*pages[5]), (6, ""), "a blank page completes the last leaf");
    let entries: Vec<&str> = pages[1].lines().skip(1).collect();
    assert!(entries.len() == 6 && entries[0].starts_with("Level 1") && entries[4] == "Solutions", "{entries:?}");
    for entry in entries.chunks(2) {
        let page = &pages[entry[1].parse::<usize>().unwrap() - 1];
        assert!(page.contains(entry[0]) && page.ends_with(&format!("\n{}", entry[1])), "{entry:?}: {page}");
    }
    assert!(pages[2].replace('\n', "").contains("Puzzle 1234341221434321"), "{}", pages[2]);
}

#[test]
fn the_gutter_is_at_the_bound_side() {
    let (home, flags) = (Home::new(), ["--per-page", "1", "--margin", "36pt", "--gutter", "1in", "--name-line"]);
    home.run(&[&["print", SMALL, SMALL, "-o", "%d.svg"], &flags[..]].concat(), "");
    let left = |name| {
        let texts = svg_texts(&fs::read_to_string(home.path().join(name)).unwrap());
        texts.into_iter().find(|(text, ..)| text == "Name").unwrap().2
    };
    assert_eq!(["1.svg", "2.svg"].map(left), [108.0, 36.0]);
    let run = home.run(&["print", SMALL, "--paper", "a5", "--margin", "6cm", "-o", "no.pdf"], "");
    assert!(run.status == 2 && run.errors.contains("the margins leave 28 by 90 mm"), "{run:?}");
}

#[test]
fn sizes_are_read_in_any_unit() {
    let sized = Paper::Sized(Length::millimetres(152.4), Length::millimetres(228.6));
    for text in ["6x9in", "6in x 9in", "152.4×228.6MM", "15.24cmx648pt"] {
        assert_eq!(text.parse::<Paper>().unwrap(), sized, "{text}");
    }
    assert!(["6x9", "a9", "-6x9in", "nanxinfin", "6x900in", ""].iter().all(|text| text.parse::<Paper>().is_err()));
}

#[test]
fn every_printed_word_can_be_replaced() {
    let (home, book) = (Home::new(), ["print", "--name-line", "--sections", "--title-page", "--title", "Ж"]);
    for (flags, input) in [(&book[..], format!("{SMALL}\n11..............\n")), (&["explain"], SMALL.to_owned())] {
        let listed = home.run(&[flags, &["--list-words"]].concat(), &input).output;
        let mut file: toml::Table = listed.parse().unwrap();
        file["words"].as_table_mut().unwrap().iter_mut().for_each(|(_, words)| *words = "ж".into());
        home.write("words.toml", file.to_string());
        let run = home.run(&[flags, &["--words", "words.toml", "-o", "out.pdf"]].concat(), &input);
        let text = Pdf::read(&fs::read(home.path().join("out.pdf")).unwrap()).texts().concat();
        assert!(text.contains('ж') && !text.contains(|letter: char| letter.is_ascii_alphabetic()), "{text}");
        assert!(!run.errors.contains("in English"), "{run:?}");
    }
}

#[test]
fn a_pdf_names_its_author_if_it_has_one() {
    let home = Home::new();
    for flags in [&["--author", "Ada"][..], &[]] {
        home.run(&[&["print", SMALL, "-o", "out.pdf"], flags].concat(), "");
        let file = fs::read(home.path().join("out.pdf")).unwrap();
        let properties = String::from_utf8_lossy(&file).replace(' ', "");
        assert_eq!(properties.contains("/Author(Ada)"), !flags.is_empty());
    }
}

#[test]
fn a_stored_file_of_words_is_read_and_what_it_lacks_is_reported() {
    let (home, words) = (Home::new(), project_file("tests/fixtures/words-1.toml"));
    let run = home.run(&["print", SMALL, SMALL, "--words", &words, "-o", "out.pdf"], "");
    let text = Pdf::read(&fs::read(home.path().join("out.pdf")).unwrap()).texts().concat();
    assert!(text.contains("Zadanie 2") && text.contains("Rozwiązania") && run.errors.contains("in English"), "{text}");
    for (text, cause, line) in [
        ("[words]\n'by {author}' = 'von {Autor}'", "has no `{Autor}`", 2),
        ("version = 2\n[words]", "later version", 1),
        ("Solutions = 'Lösungen'", "unknown field", 1),
    ] {
        let error = Phrasebook::parse(text, "words.toml").unwrap_err();
        assert!(error.message().contains(cause) && error.line() == Some(line), "{error:?}");
    }
}

#[test]
fn a_png_has_the_size_and_the_ink_of_its_page() {
    let home = Home::new();
    assert_eq!(home.run(&["print", SMALL, "--paper", "4x6in", "--dpi", "50", "-o", "one.png"], "").status, 0);
    let file = std::io::Cursor::new(fs::read(home.path().join("one.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; 200 * 300 * 3];
    reader.next_frame(&mut pixels).unwrap();
    assert_eq!(reader.info().size(), (200, 300));
    assert!(pixels[..200 * 20 * 3].iter().all(|&part| part == 255) && pixels.iter().any(|&part| part < 60));
    let run = home.run(&["print", SMALL, "--solutions", "-o", "two.png"], "");
    assert!(run.status == 2 && run.errors.contains("put `%d` in the name"), "{run:?}");
}

#[test]
fn a_circle_is_as_wide_as_it_is_tall() {
    let (home, toml) = (Home::new(), "size = 1\nsymbols = '●'\ngivens = '●'");
    assert_eq!(home.run(&["print", "--paper", "board", "--dpi", "400", "-o", "one.png"], toml).status, 0);
    let file = std::io::Cursor::new(fs::read(home.path().join("one.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let (side, mut pixels) = (reader.info().width as usize, vec![0; reader.output_buffer_size().unwrap()]);
    reader.next_frame(&mut pixels).unwrap();
    // The frame of the board is left out.
    let inside = side / 8..side * 7 / 8;
    let is_ink = |x: usize, y: usize| pixels[(y * side + x) * 3] < 128;
    let width = inside.clone().filter(|&x| inside.clone().any(|y| is_ink(x, y))).count();
    let height = inside.clone().filter(|&y| inside.clone().any(|x| is_ink(x, y))).count();
    assert!(width > 50 && width.abs_diff(height) <= 2, "{width} by {height}");
}

#[test]
fn an_input_is_never_replaced() {
    let home = Home::new();
    let input = home.write("1.svg", SMALL);
    for arguments in
        [["print", "1.svg", "-o", "./1.svg"], ["print", "1.svg", "-o", "%d.svg"], ["explain", "1.svg", "-o", "1.svg"]]
    {
        let run = home.run(&arguments, "");
        assert!(run.status == 2 && run.errors.contains("is an input"), "{run:?}");
    }
    assert_eq!(fs::read_to_string(input).unwrap(), SMALL);
}

#[test]
fn the_position_that_explain_writes_is_printed_once() {
    let home = Home::new();
    let line = home.run(&["explain", X_WING, "--techniques", "singles", "--format", "line"], "").output;
    let (bare, marks) = (line.strip_prefix("stalled ").unwrap(), line.replace(|each: char| !each.is_ascii_digit(), ""));
    for flags in [&[&*line][..], &[bare], &[&line, "--candidates"], &[X_WING, "--marks", &line]] {
        let run = home.run(&[&["print", "--paper", "board", "-o", "out.svg"], flags].concat(), "");
        let texts = svg_texts(&fs::read_to_string(home.path().join("out.svg")).unwrap());
        assert_eq!((run.status, String::from_iter(texts.into_iter().map(|(text, ..)| text))), (0, marks.clone()));
    }
}

#[test]
fn a_practice_sheet_has_the_position_and_then_the_step() {
    let home = Home::new();
    let pages = printed(&home, &["print", X_WING, "--practise", "x-wing"], "").texts();
    assert!(pages.len() == 2 && pages[0].contains("X-Wing. ") && pages[1].contains("Solution"), "{pages:?}");
    assert!(pages.iter().all(|page| page.lines().filter(|line| line.len() == 1).count() > 81));
    let run = home.run(&["print", SMALL, "--practise", "x-wing", "-o", "none.pdf"], "");
    assert!(run.status == 1 && run.errors.contains("left out") && !home.path().join("none.pdf").exists(), "{run:?}");
}

#[test]
fn a_lesson_has_every_word_of_every_step() {
    let path = X_WING.parse::<Puzzle>().unwrap().explain(&Default::default()).unwrap();
    let text =
        printed(&Home::new(), &["explain", X_WING, "--no-page-numbers"], "").texts().join(" ").replace('\n', " ");
    let mut rest = &*text;
    for step in &path.steps {
        rest = rest.split_once(&step.text.replace('\n', " ")).unwrap_or_else(|| panic!("{}", step.text)).1;
    }
}

#[test]
fn a_lesson_for_a_child_says_where_to_look_and_names_no_technique() {
    let text = printed(&Home::new(), &["explain", "12......3.4..4.."], "").texts().join(" ");
    assert!(text.contains("Look at box 3") && !text.contains("single"), "{text}");
}

#[test]
fn a_diagram_draws_as_values_only_those_that_were_placed() {
    let puzzle: Puzzle = X_WING.parse().unwrap();
    let (path, givens) = (puzzle.explain(&Default::default()).unwrap(), puzzle.givens().iter().flatten().count());
    let large = |diagram: Diagram| svg_texts(&diagram.svg()).iter().filter(|(_, size, _)| *size > 40.0).count();
    let mut placed = givens;
    for (diagram, step) in Diagram::of_path(&puzzle, &path).zip(&path.steps) {
        placed += step.placed().count();
        assert_eq!(large(diagram), placed, "{}", step.text);
    }
    assert_eq!(large(Diagram::new(&puzzle).with_candidates(&path.end())), givens);

    // What belongs to another puzzle is left out.
    let small: Puzzle = SMALL.parse().unwrap();
    let strange =
        Diagram::new(&small).with_values(puzzle.givens()).with_candidates(&[puzzle.layout().symbols().all(); 81]);
    path.steps.iter().for_each(|step| assert!(large(strange.clone().with_area(&step.area).with_step(step)) <= 16));
}
