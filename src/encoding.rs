//! Bytes become text here, for every file that people write: UTF-8, UTF-16 or Windows-1252.
//!
//! No other encoding is guessed at. A statistical detector takes a puzzle for prose, and so reads a row such as
//! `··3·2·6··` as Chinese, and the symbols `àéîõü` as Russian.

use std::borrow::Cow;

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How many bytes tell whether an input is UTF-16.
pub const SIGNATURE_BYTES: usize = 4;

/// A whole file as text, with a line feed for each line end.
pub fn decode(mut bytes: Vec<u8>) -> String {
    let mut transcoder = Transcoder::new(&bytes);
    transcoder.convert(&mut bytes, 0, true);
    transcoder.normalise_line_ends(&mut bytes);
    Vec::from_iter(bytes.split(|&byte| byte == b'\n').map(decode_line)).join("\n")
}

/// A line from a [`Transcoder`], without its end. Each is decoded by itself, since files are often joined.
pub fn decode_line(line: &[u8]) -> Cow<'_, str> {
    let line = &line[..line.iter().rposition(|byte| !matches!(byte, b'\r' | b'\n')).map_or(0, |last| last + 1)];
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
}

/// Turns UTF-16 into UTF-8 as it arrives, so that any input can be split into lines as bytes.
pub struct Transcoder {
    decoder: Option<Decoder>,
    /// Whether lines end with a lone carriage return. The first line end decides.
    ends_with_return: Option<bool>,
}

impl Transcoder {
    /// One for the input that starts with these bytes.
    pub fn new(start: &[u8]) -> Self {
        let encoding = match start {
            [1..128, 0, 1..128, 0, ..] => UTF_16LE,
            [0, 1..128, 0, 1..128, ..] => UTF_16BE,
            _ => Encoding::for_bom(start).map_or(UTF_8, |(encoding, _)| encoding),
        };
        Self { decoder: (encoding != UTF_8).then(|| encoding.new_decoder()), ends_with_return: None }
    }

    /// Converts the bytes from `start` on, which have just arrived.
    pub fn convert(&mut self, bytes: &mut Vec<u8>, start: usize, is_last: bool) {
        let Some(decoder) = &mut self.decoder else { return };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len() - start).unwrap_or_default());
        let _ = decoder.decode_to_string(&bytes[start..], &mut text, is_last);
        bytes.splice(start.., text.into_bytes());
    }

    /// Turns carriage returns in converted bytes into line feeds, if they alone end this input's lines.
    pub fn normalise_line_ends(&mut self, bytes: &mut [u8]) {
        if self.ends_with_return.is_none() {
            let mut from_end = bytes.iter().skip_while(|byte| !matches!(byte, b'\r' | b'\n'));
            self.ends_with_return = from_end.find(|&&byte| byte != b'\r').map(|&byte| byte != b'\n');
        }
        if self.ends_with_return == Some(true) {
            bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
    }
}
