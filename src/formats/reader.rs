//! Tells an input's format by its content, and reads it a piece at a time.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use super::feed::Feed;
use super::maker::{Made, Maker};
use super::{Entry, Found, Lines, Location, ReadOptions, alphabet, line};
use crate::error::Error;
use crate::puzzle::{Loader, MAX_FILE_BYTES};

/// Reads the puzzles of an input of any length, in bounded memory.
pub struct Reader<R> {
    feed: Feed<R>,
    name: Arc<str>,
    path: Option<PathBuf>,
    maker: Result<Arc<Maker>, Option<Error>>,
    has_given: bool,
}

impl<R: Read> Reader<R> {
    /// `name` is what messages call the input.
    pub fn new(input: R, name: &str, loader: &Loader, options: &ReadOptions) -> Self {
        Self::sharing(input, name, None, Maker::new(loader, &options.variants).map(Arc::new))
    }

    pub(crate) fn sharing(input: R, name: &str, path: Option<PathBuf>, maker: Result<Arc<Maker>, Error>) -> Self {
        let name: Arc<str> = name.into();
        Self { feed: Feed::new(input, Arc::clone(&name)), name, path, maker: maker.map_err(Some), has_given: false }
    }

    fn entry(&mut self, maker: Arc<Maker>) -> Option<Result<Entry, Error>> {
        let (mut rows, mut first) = (Vec::<String>::new(), 0);
        loop {
            let text = alphabet::plain(self.feed.peek(0)?.trim()).into_owned();
            let location = Location { name: Arc::clone(&self.name), line: Some(self.feed.number()) };
            let entries = line::entries(&text);
            if text.is_empty() || text.starts_with('#') || text.contains("---") && entries.len() < 81 {
                self.feed.skip(1);
            } else if text.starts_with('[') || text.contains(" = ") {
                let source = self.feed.document("TOML", MAX_FILE_BYTES, |line| line.trim() == "# ---");
                let made = source.and_then(|source| maker.toml(&source, self.path.as_deref()));
                return Some(made.map(|made| Entry::Puzzle(Found::new(made, location))));
            } else if entries.len() >= 16 {
                let first = self.feed.number();
                let text = self.feed.block(81, |_| true);
                return Some(Ok(Entry::Lines(Lines { text, first, name: location.name, maker })));
            } else {
                rows.extend(entries.iter().map(|&entry| entry.to_owned()));
                self.feed.skip(1);
                first += 1;
                if first == entries.len() {
                    let entries: Vec<&str> = rows.iter().map(String::as_str).collect();
                    let puzzle = maker.givens(&entries, |_| (None, String::new()));
                    return Some(puzzle.map(|puzzle| Entry::Puzzle(Found::new(puzzle.into(), location))));
                }
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let maker = match &mut self.maker {
            Ok(maker) => Arc::clone(maker),
            Err(error) => return error.take().map(Err),
        };
        let entry = self.entry(maker).or_else(|| self.feed.take_fault().map(Err));
        let is_empty = !std::mem::replace(&mut self.has_given, true);
        entry.or_else(|| is_empty.then(|| Err(Error::new(format!("{} holds no puzzle", self.name)))))
    }
}
