use std::io::{self, Read};

use super::*;

/// With rule lines between its bands, and `edge` on both sides of each row.
fn boxed(puzzle: &str, gap: &str, edge: &str, rule: &str) -> String {
    let row = |number: usize, entries: Vec<String>| {
        let boxes: Vec<String> = entries.chunks(3).map(|three| format!("{gap}{}{gap}", three.join(gap))).collect();
        let is_band = number.is_multiple_of(3) && (number > 0 || !edge.is_empty());
        format!("{}{edge}{}{edge}", if is_band { format!("{rule}\n") } else { String::new() }, boxes.join("|"))
    };
    rows(puzzle, row) + if edge.is_empty() { "" } else { rule } + "\n"
}

fn layouts(puzzle: &str) -> Vec<String> {
    let frame = "+-------+-------+-------+";
    let mut layouts = vec![
        format!("{puzzle}\n"),
        format!("0a1b2c3d4e5f {puzzle}  3.4\n"),
        format!("17;{puzzle};ED=7.2/1.2/1.2\n"),
        format!("\"{puzzle}\"\t# see https://example.org/puzzles/1234567890123456789\n"),
        format!("{}\n", joined(puzzle, " ", ".").replace('\n', " ")),
        format!("{}\n", joined(puzzle, "", ".").trim().replace('\n', "/")),
        format!("{}\n", joined(puzzle, ",", "0").trim().replace('\n', ",")),
        boxed(puzzle, " ", "|", frame),
        boxed(puzzle, " ", "|", &"-".repeat(25)),
        boxed(puzzle, " ", "|", frame).replace('.', " "),
        boxed(puzzle, "", "|", "+---+---+---+").replace('.', " "),
        boxed(puzzle, " ", "", "-------|-------|-------"),
        boxed(puzzle, " ", "", ""),
        boxed(puzzle, "", "", "-----------"),
        boxed(puzzle, "", "", "---|---|---"),
        boxed(puzzle, "", "|", "*-----------*"),
        boxed(puzzle, " ", "|", "├───────┼───────┼───────┤").replace('|', "│").replace('.', "·"),
        rows(puzzle, |_, entries| entries.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join(" ")),
        rows(puzzle, |_, entries| format!("\t\t\t{}  ", entries.concat())),
        rows(puzzle, |_, entries| format!("{}\n", entries.join(" "))),
        rows(puzzle, |_, entries| format!("[{}],", entries.join(", ").replace('.', "0"))),
        rows(puzzle, |_, entries| format!("\"{}\"", entries.join("\";\"").replace('.', ""))),
        rows(puzzle, |_, entries| format!("{},", entries.join(",").replace('.', "0"))),
        rows(puzzle, |_, entries| format!("| {} |", entries.join(" | ").replace('.', " "))),
        rows(&puzzle.replace('.', "0"), |_, entries| entries.join(".000000000000000000e+00 ") + ".0e+00"),
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            rows(puzzle, |number, entries| format!("{number},{}", entries.join(",").replace('.', "")))
        ),
        format!(
            "    1 2 3 4 5 6 7 8 9\n{}",
            rows(puzzle, |number, entries| format!("{} | {}", &"ABCDEFGHJ"[number..=number], entries.join(" ")))
        ),
        format!("A,B,C,D,E,F,G,H,I\n{}", joined(puzzle, ",", "0")),
        format!(
            "Sudoku,,,,,,,,,\n,,,,,,,,,\n{}",
            rows(puzzle, |_, entries| format!(",{}", entries.join(",").replace('.', "")))
        ),
        format!("[{}]\n", rows(&puzzle.replace('.', "0"), |_, entries| format!("[{}]", entries.join(" "))).trim()),
        joined(puzzle, "", "．")
            .chars()
            .map(|character| {
                character.to_digit(10).and_then(|digit| char::from_u32(0xff10 + digit)).unwrap_or(character)
            })
            .collect(),
        joined(puzzle, "", ".").replace("...", "…"),
        rows(puzzle, |_, entries| format!("> {}", entries.concat())),
    ];
    for blank in [".", "0", "-", "_", "*", "x"] {
        layouts.extend([puzzle.replace('.', blank) + "\n", joined(puzzle, "", blank), joined(puzzle, " ", blank)]);
    }
    for separator in [",", ";", "\t", ", "] {
        layouts.extend([joined(puzzle, separator, ""), joined(puzzle, separator, "0")]);
    }
    layouts
}

/// Gives a byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn every_layout_gives_the_same_puzzle_however_it_is_saved() {
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let mut misread = Vec::new();
    for layout in layouts(PUZZLE) {
        let savings: [Vec<u8>; 9] = [
            layout.clone().into(),
            layout.trim_end_matches('\n').into(),
            format!("\u{feff}{}", layout.replace('\n', "\r\n")).into(),
            layout.replace('\n', "\r").into(),
            wide(&layout.replace('\n', "\r\n"), u16::to_le_bytes),
            wide(&layout, u16::to_be_bytes),
            format!("\n\n# a comment\n{layout}\n \n").into(),
            format!("Sudoku 1482, très difficile\n=====\n2031-03-01\n\n{layout}").into(),
            format!("[code]\n{layout}[/code]\n").into(),
        ];
        let trickled = |saving: &Vec<u8>| -> Vec<_> {
            let reader = Importer::new(&Loader::new()).read(Trickle(saving), "pipe");
            reader.map(line).collect()
        };
        let readings = savings
            .iter()
            .map(|saving| (saving, lines(saving)))
            .chain(savings[2..5].iter().map(|saving| (saving, trickled(saving))));
        misread.extend(
            readings
                .filter(|(_, read)| *read != [PUZZLE])
                .map(|(saving, read)| format!("{}{read:?}", String::from_utf8_lossy(saving)))
                .next(),
        );
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn every_layout_can_be_a_batch() {
    for (first, second) in layouts(PUZZLE).into_iter().zip(layouts(OTHER)) {
        for batch in [format!("{first}\n{second}"), format!("Grid 01\n{first}Grid 02\n{second}")] {
            assert_eq!(lines(&batch), [PUZZLE, OTHER], "{batch}");
        }
    }
    let [first, second] = [PUZZLE, OTHER].map(|puzzle| joined(puzzle, "", "0"));
    for batch in [
        format!("{first}{second}"),
        format!("1.\n{first}2.\n{second}"),
        format!("{PUZZLE}\n{second}"),
        format!("{PUZZLE}\nGivens: 28\n{OTHER}#hard"),
        format!("{PUZZLE}\ngivens = '{OTHER}'\nextends = 'classic'"),
    ] {
        assert_eq!(lines(&batch), [PUZZLE, OTHER], "{batch}");
    }
    assert_eq!(
        lines([PUZZLE, OTHER, PUZZLE].map(|puzzle| joined(puzzle, ",", "")).join(",,,,,,,,\n")),
        [PUZZLE, OTHER, PUZZLE]
    );
    assert_eq!(lines(format!("{PUZZLE}\n{}{PUZZLE}", boxed(OTHER, " ", "|", "+---+"))), [PUZZLE, OTHER, PUZZLE]);
}

#[test]
fn a_grid_that_has_lost_or_gained_a_row_or_a_square_is_never_another_puzzle_unannounced() {
    let pairs = layouts(OTHER).into_iter().zip(layouts(PUZZLE));
    for (first, second) in pairs.filter(|(first, _)| first.lines().count() > 1) {
        let all: Vec<&str> = first.lines().collect();
        for index in 0..all.len() {
            let shorter = all[index].replacen(['3', '4'], "", 1);
            let changes = [vec![], vec![all[index]; 2], vec![shorter.as_str()]];
            // Where a blank is nothing at all, to take a digit out is to make another puzzle.
            let has_empty_blanks =
                !first.contains(['.', '0', '·', '．', '_', '*', 'x']) || first.contains([',', ';', '\t']);
            for change in &changes[..if has_empty_blanks { 2 } else { 3 }] {
                let text = format!("{}\n\n{second}", [&all[..index], change, &all[index + 1..]].concat().join("\n"));
                let mut read = found_with(&text, &[], None).into_iter().flatten();
                let is_right = |found: &Found| [PUZZLE, OTHER].contains(&givens(&found.puzzle).as_str());
                assert!(read.all(|found| is_right(&found) || !found.warnings.is_empty()), "{text}");
            }
        }
    }
}

#[test]
fn near_misses_name_their_cause_and_place() {
    assert_refused(&PUZZLE[1..], &["test:1", "80 symbols", "9×9 needs 81"]);
    for id in ["7", "1000200030004000"] {
        assert_refused(format!("{id} {}", &PUZZLE[1..]), &["80 symbols"]);
    }
    assert_refused(format!("\n{PUZZLE}5"), &["test:2", "82 symbols"]);
    assert_refused(format!("{}O{}", &PUZZLE[..41], &PUZZLE[42..]), &["`O`", "character 42", "r5c6", "`0`"]);
    assert_refused(joined(PUZZLE, " ", ".").replacen(". 4 . 8 ", "4 . 8 ", 1), &["test:4", "8 squares", "have 9"]);
    assert_refused(joined(PUZZLE, ",", "").replacen('8', "#REF!", 1), &["test:4", "`#REF!`", "r4c4"]);
    assert_refused(joined(PUZZLE, ",", "").replacen('2', "#DIV/0!", 1), &["`#DIV/0!"]);
    assert_refused(&joined(PUZZLE, "", ".")[..80], &["8 rows of 9"]);
    assert_refused(format!(",,,,,,,,\n{}", joined(&format!("{}.........", &OTHER[..72]), ",", "")), &["in doubt"]);
    assert_refused(format!(",,,,,,,,\n{}", &joined(PUZZLE, ",", "0")[18..]), &["8 rows of 9"]);
    assert_refused(joined(PUZZLE, "", ".").replace('\n', "\n\n").repeat(2).split_off(11), &["17 rows of 9"]);
    assert_refused(joined(PUZZLE, ",", "").replacen('4', "#DIV/0!", 1).replacen('6', "six", 1), &["read as a title"]);
    assert_refused("puzzle,solution\n2.04E+80,2.34E+80", &["test:2", "spreadsheet"]);
    assert_refused("puzzle,solution\n", &["holds no puzzle"]);
    assert_refused("", &["holds no puzzle"]);
    assert_refused("Dear all,\nsee you on Monday", &["test:1", "not a puzzle"]);
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0", &["not text"]);
    assert_refused("extends: diagonal\nsize = 4", &["test:1", "not valid TOML"]);
}

#[test]
fn each_bad_line_of_a_batch_has_its_own_error() {
    let read =
        found_with(format!("123\n{PUZZLE}\nnonsense\n{}\n\n{}\n{OTHER}", &PUZZLE[..9], &PUZZLE[..30]), &[], None);
    let places: Vec<_> =
        read.iter().map(|found| found.as_ref().map(|found| found.location.line()).map_err(Error::line)).collect();
    assert_eq!(places, [Err(Some(1)), Ok(Some(2)), Err(Some(3)), Err(Some(4)), Err(Some(6)), Ok(Some(7))]);
}

#[test]
fn line_numbers_hold_across_blocks_and_the_rules_are_compiled_once() {
    let text = format!("{PUZZLE}\n").repeat(400) + "# a comment\n" + &format!("{OTHER} 1.2\r\n").repeat(400);
    let read: Vec<Found> = found_with(text, &["diagonal"], None).into_iter().flatten().collect();
    assert!(read.iter().map(|found| found.location.line().unwrap()).eq((1..=400).chain(402..=801)));
    assert!(read.iter().all(|found| share_rules(&found.puzzle, &read[0].puzzle)));
}

#[test]
fn a_header_picks_the_column() {
    let solved = "1".repeat(81);
    assert_eq!(lines(format!("quizzes,solutions\n{PUZZLE},{solved}\n{OTHER},{solved}")), [PUZZLE, OTHER]);
    assert_eq!(
        lines(format!("id;Solution;note;Puzzle\n1;{solved};\"a; b\";\"{PUZZLE}\"\n2;{solved};;{OTHER}")),
        [PUZZLE, OTHER]
    );
    assert_eq!(lines(format!("solution,puzzle\n{solved},{PUZZLE}")), [PUZZLE]);
    assert_refused(format!("id,puzzle,solution\n1,,{solved}"), &["test:2"]);
}

/// A valid grid in these symbols, with some squares left blank.
fn large(symbols: &[&str], blank: Option<&'static str>) -> Vec<Vec<String>> {
    let (side, band) = (symbols.len(), symbols.len().isqrt());
    let entry = |row: usize, column: usize| {
        blank
            .filter(|_| row == 0 || (row * 7 + column * 3).is_multiple_of(4))
            .unwrap_or(symbols[(row * band + row / band + column) % side])
            .to_owned()
    };
    (0..side).map(|row| (0..side).map(|column| entry(row, column)).collect()).collect()
}

#[test]
fn large_grids_keep_the_alphabet_they_came_in() {
    let numerals = |count: usize| join(1..=count, " ");
    let spaced = |characters: &str| join(characters.chars(), " ");
    let cases = [
        (spaced("123456789ABCDEFG"), Some(".")),
        (spaced("123456789ABCDEFG"), Some("0")),
        (spaced("0123456789ABCDEF"), Some(".")),
        (spaced("0123456789ABCDEF"), None),
        (spaced("ABCDEFGHIJKLMNOP"), Some("-")),
        (spaced("123456789ABCDEFGHIJKLMNOP"), Some("x")),
        (spaced("ABCDEFGHIJKLMNOPQRSTUVWXY"), Some(".")),
        (spaced("ABCDEFGHI"), Some(".")),
        (numerals(16), Some("0")),
        (numerals(25), Some(".")),
    ];
    for (symbols, blank) in cases {
        let symbols: Vec<&str> = symbols.split(' ').collect();
        let (grid, is_long) = (large(&symbols, blank), symbols.last().unwrap().len() > 1);
        let expected = large(&symbols, blank.map(|_| ".")).concat().join(if is_long { " " } else { "" });
        for separator in ["", " ", ","].into_iter().skip(usize::from(is_long)) {
            let rows: Vec<String> = grid.iter().map(|row| row.join(separator)).collect();
            for text in [rows.join("\n"), rows.join(separator), rows.join("\n").to_lowercase()] {
                let puzzle = one(&text).puzzle;
                let names = puzzle.layout().symbols();
                assert_eq!(givens(&puzzle), expected, "{text}");
                assert!(names.iter().map(|symbol| names.name(symbol)).eq(symbols.iter().copied()), "{text}");
            }
        }
    }
}

#[test]
fn sixteen_small_puzzles_are_not_one_large_one() {
    let text = "1..4..2..3....1.\n".repeat(16);
    assert_eq!(lines(&text), vec!["1..4..2..3....1."; 16]);
    assert_eq!(lines_with(&text, &[], Some(InputFormat::Grid)), [text.replace('\n', "")]);
    assert_eq!(lines(text.replacen('4', "5", 1)).iter().filter(|line| line.contains("`5`")).count(), 1);
}

fn marks(entered: &str) -> String {
    let field = |(index, entry): (usize, String)| {
        if entry == "." { format!("{:<8}", ["*129", "38", entered][index % 3]) } else { format!("{entry:<8}") }
    };
    rows(PUZZLE, |_, entries| format!("| {}|", entries.into_iter().enumerate().map(field).collect::<String>()))
}

#[test]
fn candidates_are_rules_unless_they_are_a_players() {
    let limited = one(marks("#57")).puzzle;
    assert_eq!(givens(&limited), PUZZLE);
    assert!(limited.to_toml().contains(r#"{ cells = "r1c2", values = [3, 8] }"#));
    assert_eq!(limited.clues().len(), 3 + PUZZLE.matches('.').count());

    let places = |entry: char| {
        (1..=9).map(move |digit| {
            if entry.to_digit(10).map_or(digit % 2 == 0, |given| given == digit) {
                digit.to_string()
            } else {
                ".".into()
            }
        })
    };
    let sukaku = one(PUZZLE.chars().flat_map(places).collect::<String>()).puzzle;
    assert_eq!(givens(&sukaku), PUZZLE);
    assert!(sukaku.to_toml().contains(r#"{ cells = "r1c2", values = [2, 4, 6, 8] }"#));

    let state = joined(&PUZZLE.replacen('.', "3", 1), "", ".");
    let plain = joined(PUZZLE, "", ".");
    for played in [
        marks("u7"),
        format!("{plain}\n{}", marks("57")),
        format!("{plain}\n{state}\n{}", marks("57").replacen("38", "3 ", 1)),
        format!("[Puzzle]\n{plain}[State]\n{state}"),
    ] {
        assert_means(&played, &format!("extends = 'classic'\ngivens = '{PUZZLE}'"));
    }
    assert_eq!(lines(format!("{plain}\n{state}")).len(), 2);
}

#[test]
fn titles_and_headers_say_what_a_puzzle_is() {
    let puzzle = one(format!("#AAda\n#DMonday\n#B01-02-2031\n{}", joined(PUZZLE, "", "."))).puzzle;
    assert_eq!((puzzle.author(), puzzle.name()), (Some("Ada"), Some("Monday")));
    assert_eq!(one(format!("```csv\nsep=;\n{}```", joined(PUZZLE, ";", ""))).puzzle.name(), None);
    assert_eq!(
        one([b"Caf\xe9 \x1b[2J\n", joined(PUZZLE, "", ".").as_bytes()].concat()).puzzle.name(),
        Some("Café \u{fffd}[2J")
    );
}

#[test]
fn a_variant_gives_rules_to_input_that_has_none_and_no_other() {
    let small = "1..4..2..3....1.";
    for input in [
        small.to_owned(),
        joined(small, ",", ""),
        format!("givens = '{small}'"),
        "[1,0,0,4,0,0,2,0,0,3,0,0,0,0,1,0]".to_owned(),
    ] {
        let found = found_with(&input, &["diagonal"], None).remove(0).unwrap();
        assert_eq!(
            rules(&found.puzzle),
            rules(&Loader::new().parse("extends = ['4x4', 'diagonal']").unwrap()),
            "{input}"
        );
        assert_eq!((givens(&found.puzzle).as_str(), found.warnings.len()), (small, 0));
    }
    for input in ["extends = '4x4'", "2x2:p", ".Shape~4x4"] {
        let found = found_with(input, &["diagonal"], None).remove(0).unwrap();
        assert_eq!(found.puzzle.clues().len(), 3);
        assert!(found.warnings[0].contains("`--variant diagonal` is not applied"));
    }
    assert!(lines_with(small, &["6x6"], None)[0].contains("16 symbols, and a 6×6 needs 36"));
    assert!(lines_with(small, &["diagonl"], None)[0].contains("did you mean `diagonal`"));
}

#[test]
fn a_stream_of_toml_shares_its_rules_and_goes_on_after_a_bad_puzzle() {
    let puzzle = |givens: &str| format!("extends = 'diagonal'\ngivens = '{givens}'\n# ---\n");
    let read = found_with([PUZZLE, "1 2 x", OTHER, "1..4..2..3....1."].map(puzzle).concat(), &[], None);
    let [Ok(first), Err(error), Ok(third), Ok(small)] = &read[..] else { panic!("{read:?}") };
    assert_eq!((error.line(), givens(&third.puzzle).as_str(), small.puzzle.layout().rows()), (Some(5), OTHER, 4));
    assert!(share_rules(&first.puzzle, &third.puzzle));
}

/// A pipe that has delivered some text, and must not be asked for more.
struct Stalled<'a>(Option<&'a [u8]>);

impl Read for Stalled<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.take().expect("the reader waited").read(buffer)
    }
}

#[test]
fn a_whole_puzzle_is_given_without_waiting_for_more() {
    let small =
        ["1..4..2..3....1.\n", "2x2:p\n", ".Shape~4x4\n", "size = 4\n# ---\n", "{\"grid\":\n\"1..4..2..3....1.\"}\n"];
    for text in [format!("{PUZZLE}\n"), joined(PUZZLE, "", "."), boxed(PUZZLE, " ", "", "---+---")]
        .into_iter()
        .chain(small.map(String::from))
    {
        let mut reader = Importer::new(&Loader::new()).read(Stalled(Some(text.as_bytes())), "pipe");
        assert!(reader.next().unwrap().is_ok(), "{text}");
    }
}
