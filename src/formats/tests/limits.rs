use std::io::{self, Read};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn first_error(input: impl Read) -> String {
    let mut reader = Reader::new(input, "test", &Loader::new()).flat_map(puzzles_of);
    reader.next().unwrap().unwrap_err().to_string()
}

/// The same text for ever.
struct Endless(String);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.as_bytes().read(buffer)
    }
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    assert!(first_error(io::repeat(b'1')).contains("line is longer than the limit"));
    assert!(first_error(io::repeat(0)).contains("not text"));
    for (start, kind) in [("name = 'a'\n", "TOML"), ("[[\n", "JSON"), ("<opensudoku>\n", "XML")] {
        let error = first_error(start.as_bytes().chain(Endless(" ".repeat(4000) + "\n")));
        assert!(error.contains(&format!("{kind} is larger than the limit")), "{error}");
    }
}

#[test]
fn endless_puzzles_are_read_as_they_come() {
    for text in [format!("{PUZZLE}\n"), joined(PUZZLE, "", "."), format!("givens = '{PUZZLE}'\n# ---\n")] {
        let reader = Reader::new(Endless(text), "test", &Loader::new());
        assert_eq!(
            reader
                .flat_map(puzzles_of)
                .take(300)
                .filter(|found| givens(&found.as_ref().unwrap().puzzle) == PUZZLE)
                .count(),
            300
        );
    }
}

#[test]
fn deep_nesting_and_expansion_are_refused() {
    assert_refused("[".repeat(10_000) + &"]".repeat(10_000), &["recursion limit"]);
    let crowded = format!("[{}1]", "1,".repeat(250_000));
    assert_refused(&crowded, &["JSON has more than the limit"]);
    assert_refused(format!("size = {crowded}"), &["TOML has more than the limit"]);
    assert_refused("<a b='/>'><!-- </a> -->".repeat(10_000), &["nests deeper"]);
    assert_refused("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>", &["entities"]);
    assert_refused(format!(".WhiteDot{}", "~R1C1~R1C2".repeat(400)), &["the rules hold more than the limit"]);

    // Each code names the phrase that it is about to define, so each is a character longer than the last.
    let codes = [(0, 2), (u32::from(b'a'), 8)].into_iter().chain((4_u32..3000).map(|code| (code, code.ilog2() + 1)));
    let bits: Vec<u32> = codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)).collect();
    let alphabet: Vec<char> = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let data: String =
        bits.chunks_exact(6).map(|six| alphabet[six.iter().fold(0, |value, &bit| value * 2 + bit as usize)]).collect();
    assert_refused(format!("https://www.f-puzzles.com/?load={data}"), &["unpacks to more than the limit"]);
}

#[test]
fn damaged_input_gives_safe_errors_and_no_panic() {
    let killer = Loader::new().parse("extends = '4x4'\nrules.cage = { sum = 3, cells = 'r1c1 r1c2' }").unwrap();
    let link = write(&killer, OutputFormat::Fpuzzles).unwrap().text;
    let object = String::from_utf16(
        &lz_str::decompress_from_base64(&format!("{}=", link.split_once('=').unwrap().1.trim())).unwrap(),
    )
    .unwrap();
    let samples = [
        joined("1..4..2..3....1.", ",", ""),
        "+-----+-----+\n| 1   |   4 |\n|     | 2   |\n|   3 |     |\n|     | 1   |\n".to_owned(),
        "1 23 23 4\n34 u4 2 13\n24 3 4 2\n24 24 1 23".to_owned(),
        format!("puzzle,solution\n{PUZZLE},\"1\"\n:0000:x:{PUZZLE}::"),
        "2x2k:a2n,l____________,10c10c10c10c".to_owned(),
        ".Shape~4x4~0-3.~R1C2_2.Jigsaw~0001201122312333.XSum~C2~~3.Pair~CAI~~R1C1~R4C4.Regex~MS4qMg~R1C1.Windoku.PillArrow~2~R1C1~R1C2~R2C2".to_owned(),
        "<ksudoku-graph><graph order='4' sizeX='4' sizeY='5'><sudokugroups at='1'/><clique>1 2</clique></graph></ksudoku-graph>".to_owned(),
        "https://sudokupad.app/scfCt*xtA**title*aand%20author".to_owned(),
        "j<<<<<<<<".repeat(9),
        object,
        link,
    ];
    let pieces =
        ["", "0", "9", "999", "-1", "\n", " ", ",", "|", ".", "~", "é", "数", "\u{1b}", "\"", "[", "x", ":", "\r"];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(9);
    for sample in samples.iter().cycle().take(1100) {
        let mut text = sample.clone();
        for _ in 0..random.random_range(1..4) {
            let start = text.floor_char_boundary(random.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + random.random_range(0..3));
            text.replace_range(start..end, pieces[random.random_range(0..pieces.len())]);
        }
        let read = found_with(&text, &[], None);
        assert!(!read.is_empty(), "{text}");
        assert!(
            read.iter().filter_map(|found| found.as_ref().err()).all(|error| !error.report().contains('\u{1b}')),
            "{text}"
        );
    }
}
