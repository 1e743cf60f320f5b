//! The `print` command.

use std::fs;

use crate::pdf::Pdf;
use crate::support::Home;

const SMALL: &str = "1..4..1..1..4.2.";
const SOLVED: &str = "1234341221434321";

fn svg_texts(home: &Home, name: &str) -> Vec<String> {
    let file = fs::read_to_string(home.path().join(name)).unwrap();
    let document = roxmltree::Document::parse(&file).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

fn pdf_pages(home: &Home, name: &str) -> Vec<String> {
    Pdf::read(&fs::read(home.path().join(name)).unwrap()).texts()
}

fn files(home: &Home) -> Vec<String> {
    let names = fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

#[test]
fn a_pdf_has_the_puzzle_and_then_its_solution() {
    let home = Home::new();
    let run = home.run(&["print", SMALL, "--author", "Ann", "--paper", "letter", "-o", "one.pdf"], "");
    assert_eq!((run.status, &*run.errors, &*run.output), (0, "", ""));
    let [puzzle, solution] = &pdf_pages(&home, "one.pdf")[..] else { panic!("not two pages") };
    let level =
        format!("Level {}", home.run(&["rate", SMALL, "--format", "line"], "").output.split(' ').nth(1).unwrap());
    assert!(puzzle.contains(&level) && puzzle.contains("by Ann") && puzzle.contains("No symbol repeats"), "{puzzle}");
    assert!(puzzle.replace('\n', "").contains(&SMALL.replace('.', "")));
    assert!(solution.replace('\n', "").contains(SOLVED), "{solution}");
    assert!(String::from_utf8_lossy(&fs::read(home.path().join("one.pdf")).unwrap()).contains("[0 0 612 792]"));

    home.run(&["print", SMALL, "--no-solutions", "--no-level", "--no-rules", "-o", "one.pdf"], "");
    assert_eq!(pdf_pages(&home, "one.pdf"), ["Puzzle\n1\n4\n1\n1\n4\n2"]);
}

#[test]
fn a_long_booklet_keeps_its_last_puzzles_rules_and_too_long_a_one_is_refused() {
    let home = Home::new();
    let last = "name = 'Last'\nextends = '4x4'\nrules.cage = { cells = 'r1c1 r1c2', sum = 7 }";
    let arguments = ["print", "--no-level", "--no-solutions", "-o", "long.pdf"];
    assert_eq!(home.run(&arguments, format!("{SMALL}\n").repeat(501) + last).status, 0);
    let page = pdf_pages(&home, "long.pdf").pop().unwrap();
    assert!(page.contains("502. Last") && page.contains("\n7"), "{page}");
    // The last of each is damaged, which only parsing it would show.
    let link = home.run(&["convert", "--to", "fpuzzles", SMALL], "").output;
    let links = link.repeat(5000) + &link[..link.len() - 20];
    for input in ["size = 4\n# ---\n".repeat(5000) + "size = 0", format!("{SMALL}\n{}", &links[link.len()..]), links] {
        let run = home.run(&arguments, input);
        assert!(run.status == 2 && run.errors.starts_with("error: a booklet has 5000 puzzles at most"), "{run:?}");
    }
}

#[test]
fn candidates_are_what_the_givens_leave() {
    let home = Home::new();
    home.run(&["print", "12..............", "--candidates", "--paper", "board", "-o", "marks.svg"], "");
    let expected = "1 2 34 34  34 34 1234 1234  234 134 1234 1234  234 134 1234 1234";
    assert_eq!(svg_texts(&home, "marks.svg").concat(), expected.replace(' ', ""));
}

#[test]
fn a_title_stays_text() {
    let (home, title) = (Home::new(), "</text><b> & \"é\" ) Tj \\ 数");
    assert!(home.run(&["print", SMALL, "--title", title, "-o", "title.svg"], "").errors.contains("cannot show 数,"));
    assert!(svg_texts(&home, "title.svg").iter().any(|text| text == title));

    let run = home.run(&["print", SMALL, "--title", title, "-o", "title.pdf"], "");
    assert!(run.status == 0 && run.errors.contains("cannot show 数,"), "{run:?}");
    assert!(pdf_pages(&home, "title.pdf")[0].lines().any(|line| line == title.replace('数', "?")));

    home.run(&["print", SMALL, "--title", "a\u{1}b\u{ffff}", "-o", "title.svg"], "");
    assert!(svg_texts(&home, "title.svg").iter().any(|text| text == "a\u{fffd}b\u{fffd}"));
}

#[test]
fn svg_pages_go_in_one_file_or_in_a_file_each() {
    let (home, batch) = (Home::new(), format!("{SMALL}\n").repeat(10));
    let run = home.run(&["print", "--per-page", "1", "-o", "all.svg"], &batch);
    assert!(run.errors.contains("10 pages"), "{run:?}");
    assert_eq!(svg_texts(&home, "all.svg").iter().filter(|text| text.starts_with("Puzzle ")).count(), 10);

    home.run(&["print", "--per-page", "4", "--solutions", "-o", "page-%d.svg"], &batch);
    assert_eq!(files(&home), ["all.svg", "page-1.svg", "page-2.svg", "page-3.svg", "page-4.svg"]);
    assert_eq!(svg_texts(&home, "page-4.svg").concat().matches(SOLVED).count(), 10);
}

#[test]
fn a_puzzle_with_no_solution_or_several_says_so() {
    let home = Home::new();
    let run = home.run(&["print", "-o", "bad.pdf"], "11..............\n1...............\n");
    assert_eq!(run.status, 0);
    assert!(run.errors.contains("<stdin>:1: the puzzle has no solution: 1 repeats"), "{run:?}");
    assert!(run.errors.contains("<stdin>:2: the puzzle has several solutions"), "{run:?}");
    let pages = pdf_pages(&home, "bad.pdf");
    assert!(!pages[0].contains("Level") && pages[1].contains("no solution") && pages[1].contains("several solutions"));
}

#[test]
fn out_of_time_is_not_an_answer() {
    let home = Home::new();
    let run = home.run(&["print", "samurai", "--timeout", "0", "-o", "late.pdf"], "");
    assert!(run.status == 3 && run.errors.contains("out of time"), "{run:?}");
    assert_eq!(pdf_pages(&home, "late.pdf")[1], "Samurai\nNot solved: out of time.\nSolution\n2");
}

#[test]
fn a_failure_leaves_the_old_file() {
    let home = Home::new();
    let old = home.write("old.pdf", "the old booklet");
    let too_many = format!("{SMALL}\n").repeat(5001);
    for (input, cause) in
        [(&*format!("{SMALL}\n1..4..1..1..4.2\n"), "nothing was printed"), (&too_many, "5000 puzzles")]
    {
        let run = home.run(&["print", "-o", "old.pdf"], input);
        assert!(run.status == 2 && run.errors.contains(cause), "{run:?}");
    }
    fs::create_dir(home.path().join("page-2.svg")).unwrap();
    let old_page = home.write("page-1.svg", "the old page");
    for (name, cause) in [
        ("old.gif", "`.pdf`, `.svg` or `.png`"),
        ("none/old.pdf", "folder does not exist"),
        ("page-%d.svg", "not a file"),
    ] {
        let run = home.run(&["print", SMALL, "--solutions", "-o", name], "");
        assert!(run.status == 2 && run.errors.contains(cause), "{run:?}");
    }
    assert_eq!([old, old_page].map(|path| fs::read_to_string(path).unwrap()), ["the old booklet", "the old page"]);
    assert_eq!(files(&home), ["old.pdf", "page-1.svg", "page-2.svg"]);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = Home::new();
    let old = home.write("old.pdf", "the old booklet");
    fs::set_permissions(&old, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&old, home.path().join("link.pdf")).unwrap();
    assert_eq!(home.run(&["print", SMALL, "-o", "link.pdf"], "").status, 0);
    assert_eq!(pdf_pages(&home, "old.pdf").len(), 2);
    assert_eq!(old.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn threads_do_not_change_the_file() {
    let (home, batch) = (Home::new(), format!("{SMALL}\n1.3..4.22.4..3.1\n.2343412214343..\n").repeat(50));
    let [one, several] = ["1", "3"].map(|threads| {
        home.run(&["print", "--threads", threads, "-o", "batch.pdf"], &batch);
        fs::read(home.path().join("batch.pdf")).unwrap()
    });
    assert!(one == several);
}

#[test]
fn what_generate_writes_prints_with_its_rules() {
    let home = Home::new();
    let worksheet = home.run(&["generate", "--count", "24", "--variant", "4x4", "--seed", "1"], "").output;
    let run = home.run(&["print", "-o", "worksheet.pdf"], worksheet);
    assert_eq!((run.status, &*run.errors), (0, ""));
    let pages = pdf_pages(&home, "worksheet.pdf");
    assert_eq!(pages.iter().map(|page| page.matches("Level").count()).collect::<Vec<_>>(), [6, 6, 6, 6, 0, 0]);

    let killers =
        home.run(&["generate", "--count", "2", "--variant", "4x4", "--variant", "killer", "--seed", "1"], "").output;
    let run = home.run(&["print", "--no-level", "-o", "killers.svg"], &killers);
    assert_eq!((run.status, &*run.errors), (0, ""));
    let texts = svg_texts(&home, "killers.svg");
    assert!(texts.concat().contains("cage"), "{texts:?}");
    // Cages cover both boards.
    let givens = home.run(&["convert", "--to", "line"], &killers).output;
    let givens: u32 = givens.chars().filter_map(|symbol| symbol.to_digit(10)).sum();
    assert_eq!(texts.iter().filter_map(|text| text.parse::<u32>().ok()).sum::<u32>(), 2 * 4 * (1 + 2 + 3 + 4) + givens);
}

#[test]
fn a_built_in_variants_description_does_not_repeat_its_rules() {
    let home = Home::new();
    let generated = home.run(&["generate", "--variant", "thermo", "--level", "1", "--seed", "1"], "").output;
    for (toml, is_printed) in [(generated.clone(), false), (generated.replace("thermometers.", "thermometers!"), true)]
    {
        assert_eq!(home.run(&["print", "--no-level", "-o", "one.pdf"], toml).status, 0);
        let page = pdf_pages(&home, "one.pdf").swap_remove(0);
        assert_eq!((page.contains("bulb"), page.contains("thermometers")), (true, is_printed), "{page}");
    }
}
