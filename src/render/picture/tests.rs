use super::drawing::Page;
use super::font::Weight;
use super::plane::{Frame, point};
use super::sheet::Press;
use super::typesetter::Typesetter;
use super::*;
use crate::budget::Stopped;
use crate::logic::Level;
use crate::puzzle::{Loader, Puzzle};
use crate::search::Outcome;
use crate::symbols::Symbol;
use crate::words;

const SMALL: &str = "extends = '4x4'\ngivens = '1..4 ..1. .1.. 4..1'\n";

fn parse(text: &str) -> Puzzle {
    Loader::new().parse(text).unwrap()
}

fn booklet(
    options: &PrintOptions,
    puzzles: &[Puzzle],
    level: Option<Level>,
    outcome: Option<Result<Outcome, Stopped>>,
) -> Booklet {
    let mut booklet = Booklet::new(options);
    let printable = |puzzle: Puzzle| Printable {
        state: BoardState::of_givens(puzzle.givens()),
        puzzle,
        level,
        outcome: outcome.clone(),
        exercise: None,
        warning: None,
    };
    puzzles.iter().for_each(|puzzle| booklet.add(printable(puzzle.clone())).unwrap());
    booklet
}

fn pages_of(booklet: &Booklet) -> Vec<Page> {
    pages::lay_out(&Press::new(&booklet.options, false), &booklet.puzzles)
        .into_iter()
        .map(|sheet| sheet.page(&Default::default()))
        .collect()
}

fn texts(page: &Page) -> impl Iterator<Item = &Text> {
    page.drawing.texts()
}

fn all_words(pages: &[Page]) -> String {
    words::join(pages.iter().flat_map(texts).map(|text| &text.content), " ")
}

#[test]
fn every_variant_fits_its_page_with_no_text_on_other_text() {
    let loader = Loader::new();
    let title = Some("A heading far too long for any page. ".repeat(9));
    for (index, name) in loader.variant_names().into_iter().enumerate() {
        let mut puzzle = loader.variant(&name).unwrap();
        puzzle.about.name = Some(format!("{name} with a title that goes on ").repeat(1 + index % 7));
        puzzle.about.author = Some("W".repeat(index * 9));
        // Each variant takes two of the eight kinds of page, in turn.
        for (paper, turn) in [(Paper::A4, index), (Paper::Letter, index + 2)] {
            let per_page = [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six][turn % 4];
            let options =
                PrintOptions { paper, per_page: Some(per_page), title: title.clone(), ..PrintOptions::default() };
            let puzzles =
                [puzzle.clone(), parse(SMALL), puzzle.clone(), puzzle.clone(), puzzle.clone(), puzzle.clone()];
            for page in pages_of(&booklet(&options, &puzzles, Level::new(7), Some(Ok(Outcome::NoSolution)))) {
                let printable = Frame { corner: point(0.0, 0.0), size: page.size }.grown(-25.0);
                let extent = page.drawing.extent(printable);
                assert!((extent.size - printable.size).length() < 0.01, "{name} on {paper:?} {per_page:?}: {extent:?}");
                let frames: Vec<(Frame, &str)> = texts(&page).map(|text| (text.frame(), &*text.content)).collect();
                for (index, (one, content)) in frames.iter().enumerate() {
                    let is_before =
                        |one: &Frame, other: &Frame| one.end().x <= other.corner.x || one.end().y <= other.corner.y;
                    let clash =
                        frames[..index].iter().find(|(other, _)| !is_before(one, other) && !is_before(other, one));
                    assert_eq!(clash, None, "{name} on {paper:?} {per_page:?}: {content}");
                }
            }
        }
    }
}

#[test]
fn pages_hold_as_many_as_leave_room_to_write() {
    let count = |name: &str, puzzles: usize, per_page| {
        let puzzles = vec![Loader::new().variant(name).unwrap(); puzzles];
        pages_of(&booklet(&PrintOptions { per_page, ..PrintOptions::default() }, &puzzles, None, None)).len()
    };
    assert_eq!([count("4x4", 24, None), count("classic", 12, None), count("samurai", 3, None)], [4, 2, 3]);
    assert_eq!(
        [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six].map(|each| count("samurai", 7, Some(each))),
        [7, 4, 2, 2]
    );
    assert_eq!(count("classic", 0, None), 1);
}

#[test]
fn rules_that_all_on_a_page_share_are_given_once() {
    let rules = "Fill each square with a number from 1 to 4. No symbol repeats in a row, column or box.";
    let times = |puzzles: &[Puzzle]| {
        all_words(&pages_of(&booklet(&PrintOptions::default(), puzzles, None, None))).matches(rules).count()
    };
    assert_eq!(times(&[parse(SMALL), parse(SMALL), parse(SMALL)]), 1);
    assert_eq!(times(&[parse(SMALL), parse(SMALL), parse("extends = '6x6'")]), 2);
}

#[test]
fn words_too_long_for_their_place_are_moved_and_not_cut() {
    let description = words::join((0..3000).map(|number| format!("word{number}")), " ");
    let puzzle = parse(&format!("{SMALL}description = '{description}'"));
    let pages = pages_of(&booklet(&PrintOptions::default(), &[puzzle], None, None));
    assert!(all_words(&pages[..1]).contains("The rules follow"));
    let printed = all_words(&pages[1..]);
    assert_eq!(words::join(printed.split(' ').filter(|word| word.starts_with("word")), " "), description);
    assert!(printed.contains("No symbol repeats"));
}

#[test]
fn only_the_one_solution_is_printed_without_a_remark() {
    let answer: Vec<Symbol> =
        parse("extends = '4x4'\ngivens = '1234 3412 2143 4321'").givens().iter().flatten().copied().collect();
    let cases = [
        (Ok(Outcome::Unique(answer.clone())), "1234341221434321"),
        (Ok(Outcome::Multiple(answer.clone(), answer)), "One of several solutions.1234341221434321"),
        (Ok(Outcome::NoSolution), "This puzzle has no solution.141141"),
        (Err(Stopped::OutOfTime), "Not solved: out of time.141141"),
    ];
    for (outcome, expected) in cases {
        let pages = pages_of(&booklet(&PrintOptions::default(), &[parse(SMALL)], None, Some(outcome)));
        assert_eq!(
            texts(&pages[0]).filter(|text| text.size > 20.0).map(|text| &*text.content).collect::<String>(),
            "141141"
        );
        assert_eq!(
            texts(&pages[1]).map(|text| &*text.content).collect::<String>(),
            format!("Puzzle{expected}Solution2")
        );
    }
}

#[test]
fn symbols_that_the_pdf_lacks_are_printed_as_numbers() {
    let puzzle = parse("extends = '4x4'\nsymbols = '一二三四'\ngivens = '三... .... .... ...一'");
    let booklet = booklet(&PrintOptions::default(), &[puzzle], None, None);
    let printed = all_words(&pages_of(&booklet));
    assert!(printed.starts_with("Puzzle 3 1 Fill each square with a number from 1 to 4."), "{printed}");
    assert!(matches!(&booklet.pdf().warnings[..], [only] if only.contains("symbols of puzzle 1")));
    assert!(booklet.svg().contains("one of 一, 二, 三 and 四"));
}

#[test]
fn the_bundled_font_has_all_of_windows_1252_and_of_the_greek_and_russian_alphabets() {
    let (codes, typesetter) = (Vec::from_iter(b' '..=u8::MAX), Typesetter::new(&[]));
    let western = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&codes).0.replace(char::is_control, "");
    let others = String::from_iter(('α'..='ώ').chain('А'..='я'));
    for text in [&western, &others, "Zażółć Dvořák Şımarık Győr Ștefan Việt e\u{301} ≤ ♠♣♦♥ ●■▲★"]
    {
        [Weight::Regular, Weight::Bold].into_iter().for_each(|weight| _ = typesetter.width(text, weight));
    }
    assert!(typesetter.missing().is_empty() && !typesetter.has_glyphs("数"));
}

#[test]
fn a_board_keeps_room_for_its_usual_symbols_at_their_full_size() {
    let typesetter = Typesetter::new(&[]);
    for symbol in ('0'..='9').chain('A'..='Z').chain("●■▲★".chars()) {
        let text = Text { weight: Weight::Bold, ..Text::new(&symbol.to_string(), point(0.0, 0.0), 1.0) };
        assert_eq!(typesetter.set(&text).2, 1.0, "{symbol}");
    }
}

#[test]
fn wrapping_loses_nothing_and_overflows_nothing() {
    let text = "A few short words, then 数独は楽しいパズルです and averyveryverylongwordindeed.\nA new paragraph.";
    let typesetter = Typesetter::new(&[]);
    for room in [1.0, 2.5, 7.0, 20.0, 99.0] {
        let lines = wrapping::wrap(&typesetter, text, Weight::Bold, room);
        assert!(lines.iter().all(|line| typesetter.width(line, Weight::Bold) <= room.max(1.1) + 1e-4), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    }
}

#[test]
fn alphabets_are_told_briefly() {
    let told = |names: &str| wording::alphabet(&names.split(' ').map(String::from).collect::<Vec<_>>());
    assert_eq!(told("0 1 2 3"), "a number from 0 to 3");
    assert_eq!(told("A B C D"), "a letter from A to D");
    assert_eq!(told("1 2 3 4 5 6 7 8 9 A B C"), "one of 1–9, A, B and C");
    assert_eq!(told("2 3 5 7"), "one of 2, 3, 5 and 7");
}

#[test]
fn letters_are_given_values_where_a_rule_needs_them() {
    let rules = |more: &str| {
        let puzzle = parse(&format!("extends = '4x4'\nsymbols = 'WORD'\n{more}"));
        wording::rules(puzzle.variant(), &Default::default(), true)
    };
    assert!(!rules("").contains("count as"));
    assert!(rules("rules.thermo = 'r1c1 r1c2'").contains("they count as 1 to 4"));
}
