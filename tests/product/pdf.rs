//! Reads back what a PDF of ours shows, by way of each font's own table of characters.

use std::collections::HashMap;
use std::io::Read;

use flate2::read::ZlibDecoder;

/// Each object's dictionary and stream, by its number. Bytes are kept as Latin-1.
pub struct Pdf(HashMap<String, (String, String)>);

fn latin(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// The number of the object that comes after `key`.
fn reference<'a>(dictionary: &'a str, key: &str) -> &'a str {
    dictionary.split_once(key).unwrap().1.split_whitespace().next().unwrap()
}

/// The bytes of all the strings in one line of operators, in either of the forms that they take.
fn string_bytes(line: &str) -> Vec<u8> {
    let (mut rest, mut bytes, mut depth) = (line.chars().map(|character| character as u8), Vec::new(), 0);
    let number = |digits: Vec<u8>, radix| u8::from_str_radix(&latin(&digits), radix).unwrap();
    while let Some(byte) = rest.next() {
        match (byte, depth) {
            (b'<', 0) => {
                let digits = Vec::from_iter(rest.by_ref().take_while(|&byte| byte != b'>'));
                bytes.extend(digits.chunks(2).map(|pair| number(pair.to_vec(), 16)));
            }
            (b'(', 0) | (b')', 1) => depth = 1 - depth,
            (_, 0) => {}
            (b'\\', _) => bytes.push(match rest.next().unwrap() {
                first @ b'0'..=b'7' => number(vec![first, rest.next().unwrap(), rest.next().unwrap()], 8),
                letter => b"ntrbf".iter().position(|&own| own == letter).map_or(letter, |at| b"\n\t\r\x08\x0c"[at]),
            }),
            _ => {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                bytes.push(byte);
            }
        }
    }
    bytes
}

impl Pdf {
    pub fn read(bytes: &[u8]) -> Self {
        let file = latin(bytes);
        assert!(file.starts_with("%PDF-") && file.trim_end().ends_with("%%EOF"));
        let object = |text: &str| {
            let (before, body) = text.split_once(" 0 obj\n")?;
            let (dictionary, packed) = body.split_once("\nstream\n").unwrap_or((body, ""));
            let (packed, mut stream) = (Vec::from_iter(packed.chars().map(|character| character as u8)), Vec::new());
            if dictionary.contains("/FlateDecode") {
                ZlibDecoder::new(&packed[..]).read_to_end(&mut stream).unwrap();
            }
            Some((before.lines().last()?.to_owned(), (dictionary.to_owned(), latin(&stream))))
        };
        Self(file.split("\nendobj\n").filter_map(object).collect())
    }

    pub fn dictionaries(&self, kind: &str) -> Vec<&str> {
        self.0.values().map(|(dictionary, _)| &**dictionary).filter(|text| text.contains(kind)).collect()
    }

    /// Each page's dictionary, and its operators.
    pub fn pages(&self) -> Vec<(&str, &str)> {
        let kids = self.dictionaries("/Type/Pages")[0].split_once("/Kids[").unwrap().1.split_once(']').unwrap().0;
        let pages = kids.split_whitespace().step_by(3).map(|number| &*self.0[number].0);
        pages.map(|page| (page, &*self.0[reference(page, "/Contents")].1)).collect()
    }

    /// The text of each page, with a line for each piece.
    pub fn texts(&self) -> Vec<String> {
        let piece = |page: &str, line: &str| {
            let font = line.strip_prefix("BT 0 Tr")?.split(' ').next()?;
            let font = &self.0[reference(&self.0[reference(page, "/Resources")].0, &format!("{font} "))].0;
            let table = self.0[reference(font, "/ToUnicode")].1.split_once("beginbfchar")?.1;
            let character = |code: &[u8]| {
                let entry = table.split_once(&format!("\n<{:02X}{:02X}> <", code[0], code[1])).unwrap().1;
                char::from_u32(u32::from_str_radix(&entry[..4], 16).unwrap()).unwrap()
            };
            Some(String::from_iter(string_bytes(line).chunks(2).map(character)))
        };
        let text = |(page, operators): (&str, &str)| {
            Vec::from_iter(operators.split('\n').filter_map(|line| piece(page, line))).join("\n")
        };
        self.pages().into_iter().map(text).collect()
    }
}
