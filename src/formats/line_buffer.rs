//! Splits an input into lines, with look-ahead, in bounded memory.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};

use crate::encoding::{SIGNATURE_BYTES, Transcoder, decode_line};
use crate::error::{Error, Source, reason};

/// The longest line.
pub const MAX_LINE_BYTES: usize = 4 << 20;
/// The most look-ahead.
const MAX_AHEAD_BYTES: usize = 2 * MAX_LINE_BYTES;
/// Reads start small, so that a short file costs little and is still shared among threads.
const FIRST_CHUNK_BYTES: usize = 8 << 10;
const MAX_CHUNK_BYTES: usize = 256 << 10;

/// How many blocks are kept for reuse.
const POOL_SIZE: usize = 8;

/// Whole lines. Their memory is reused, since allocating it takes as long as solving the easy puzzles in it.
pub struct Block {
    pub bytes: Vec<u8>,
    pool: SyncSender<Vec<u8>>,
}

impl Drop for Block {
    fn drop(&mut self) {
        let _ = self.pool.try_send(std::mem::take(&mut self.bytes));
    }
}

pub struct LineBuffer<R> {
    input: R,
    name: Arc<str>,
    /// The input, with any UTF-16 made UTF-8. The bytes before `start` are consumed.
    buffer: Vec<u8>,
    start: usize,
    /// Where each peeked line ends, counted from the buffer's start.
    ends: VecDeque<usize>,
    number: usize,
    /// How many bytes the next read asks for.
    chunk: usize,
    /// Absent until the first bytes have arrived.
    transcoder: Option<Transcoder>,
    /// Whether the last read came back short, so that the next may have to wait.
    is_drained: bool,
    is_ended: bool,
    error: Option<Error>,
    pool: (SyncSender<Vec<u8>>, Receiver<Vec<u8>>),
}

/// The number of line feeds. Counting in `u8` lets the compiler use vector instructions.
pub fn line_feeds(bytes: &[u8]) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().fold(0_u8, |count, &byte| count + u8::from(byte == b'\n'));
    bytes.chunks(192).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

impl<R: Read> LineBuffer<R> {
    pub fn new(input: R, name: Arc<str>) -> Self {
        Self {
            input,
            name,
            buffer: Vec::new(),
            start: 0,
            ends: VecDeque::new(),
            number: 1,
            chunk: FIRST_CHUNK_BYTES,
            transcoder: None,
            is_drained: false,
            is_ended: false,
            error: None,
            pool: mpsc::sync_channel(POOL_SIZE),
        }
    }

    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// The number of the next line, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Why the lines ended early, if they did.
    pub fn take_error(&mut self) -> Option<Error> {
        self.error.take()
    }

    /// The line `ahead` lines after the next. Unless `may_wait`, it is `None` if a slow pipe has not begun to send it.
    pub fn peek(&mut self, ahead: usize, may_wait: bool) -> Option<Cow<'_, str>> {
        self.find(ahead, may_wait).then(|| self.line(ahead))
    }

    /// Consumes peeked lines.
    pub fn skip(&mut self, count: usize) {
        self.number += count;
        self.start = self.ends.drain(..count).next_back().unwrap_or(self.start);
    }

    /// Consumes lines up to the first that `is_last` accepts. Past `limit` bytes, it fails and ends the input.
    pub fn document(
        &mut self,
        kind: &str,
        limit: usize,
        mut is_last: impl FnMut(&str) -> bool,
    ) -> Result<Arc<Source>, Error> {
        let (mut text, first) = (String::new(), self.number);
        loop {
            let Some(line) = self.peek(0, true) else {
                self.error.take().map_or(Ok(()), Err)?;
                break;
            };
            let is_done = is_last(&line);
            text.extend([&line, "\n"]);
            self.skip(1);
            if text.len() > limit {
                self.stop();
                let (name, megabytes) = (&self.name, limit >> 20);
                return Err(Error::new(format!(
                    "{name}:{first}: this {kind} is larger than the limit of {megabytes} MB"
                )));
            }
            if is_done {
                break;
            }
        }
        Ok(Source::from_line(&*self.name, text, first))
    }

    /// Reads no further.
    fn stop(&mut self) {
        self.is_ended = true;
        self.ends.clear();
        self.buffer.truncate(self.start);
    }

    /// Consumes the next line, which was peeked, and the whole lines after it for as long as `belongs` accepts them.
    /// If all have one length, of at least `trusted_length`, they are taken without that test, for speed.
    pub fn block(&mut self, trusted_length: usize, mut belongs: impl FnMut(&[u8]) -> bool) -> Block {
        let waiting = &self.buffer[self.start..];
        let first = self.ends[0] - self.start;
        let whole = waiting.iter().rposition(|&byte| byte == b'\n').map_or(first, |last| first.max(last + 1));
        let (mut length, mut count) = (whole, line_feeds(&waiting[..whole]));
        let is_uniform = first > trusted_length && whole == count * first;
        if !(is_uniform && waiting[..whole].chunks_exact(first).all(|line| line[first - 1] == b'\n')) {
            let lines = waiting[first..whole].split_inclusive(|&byte| byte == b'\n');
            let taken = lines.take_while(|line| belongs(line));
            (length, count) = taken.fold((first, 1), |(length, count), line| (length + line.len(), count + 1));
        }
        self.number += count;
        self.ends.clear();
        let mut bytes = self.pool.1.try_recv().unwrap_or_default();
        bytes.clear();
        if self.start == 0 && length == whole {
            bytes.extend(self.buffer.drain(length..));
            std::mem::swap(&mut self.buffer, &mut bytes);
        } else {
            bytes.extend(&self.buffer[self.start..self.start + length]);
            self.start += length;
        }
        Block { bytes, pool: self.pool.0.clone() }
    }

    fn line(&self, ahead: usize) -> Cow<'_, str> {
        let start = ahead.checked_sub(1).map_or(self.start, |before| self.ends[before]);
        decode_line(&self.buffer[start..self.ends[ahead]])
    }

    /// Reads until the line `ahead` lines after the next is whole, and tells whether there is one.
    fn find(&mut self, ahead: usize, may_wait: bool) -> bool {
        let mut searched = 0;
        while self.ends.len() <= ahead {
            let start = self.ends.back().copied().unwrap_or(self.start);
            let rest = &self.buffer[start..];
            if let Some(end) = rest[searched..].iter().position(|&byte| byte == b'\n') {
                self.ends.push_back(start + searched + end + 1);
                searched = 0;
            } else if rest.len() > MAX_LINE_BYTES {
                let (number, megabytes) = (self.number + self.ends.len(), MAX_LINE_BYTES >> 20);
                self.fail(format!("{}:{number}: this line is longer than the limit of {megabytes} MB", self.name));
                return false;
            } else if self.is_ended {
                if rest.is_empty() {
                    return false;
                }
                searched = rest.len();
                self.buffer.push(b'\n');
            } else if (self.is_drained && !may_wait && rest.is_empty()) || start - self.start > MAX_AHEAD_BYTES {
                return false;
            } else {
                // A carriage return at the end may yet turn out to end a line.
                searched = rest.len().saturating_sub(1);
                self.fill();
                searched = searched.min(self.buffer.len() - self.ends.back().copied().unwrap_or(self.start));
            }
        }
        true
    }

    /// Ends the input after its last whole line.
    fn fail(&mut self, message: String) {
        self.error = Some(Error::new(message));
        self.is_ended = true;
        self.buffer.truncate(self.ends.back().copied().unwrap_or(self.start));
    }

    fn fill(&mut self) {
        self.buffer.drain(..self.start);
        self.ends.iter_mut().for_each(|end| *end -= self.start);
        self.start = 0;
        let old = self.buffer.len();
        self.read();
        let is_first = self.transcoder.is_none();
        // A short first line on a pipe must not wait for the next.
        while is_first && self.buffer.len() < SIGNATURE_BYTES && !self.buffer.contains(&b'\n') && !self.is_ended {
            self.read();
        }
        let transcoder = self.transcoder.get_or_insert_with(|| Transcoder::new(&self.buffer));
        let arrived = old.min(self.buffer.len());
        transcoder.convert(&mut self.buffer, arrived, self.is_ended);
        if is_first && is_binary(&self.buffer) {
            return self.fail(format!("{} is not text", self.name));
        }
        transcoder.normalise_line_ends(self.buffer.get_mut(old.saturating_sub(1)..).unwrap_or_default());
    }

    fn read(&mut self) {
        let old = self.buffer.len();
        self.buffer.resize(old + self.chunk, 0);
        let read = loop {
            match self.input.read(&mut self.buffer[old..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        match read {
            Ok(count) => {
                self.buffer.truncate(old + count);
                (self.is_drained, self.is_ended) = (count < self.chunk, count == 0);
                self.chunk = (2 * count).clamp(self.chunk, MAX_CHUNK_BYTES);
            }
            Err(error) => self.fail(format!("cannot read {}: {}", self.name, reason(&error))),
        }
    }
}

/// Whether the first line has control codes that no text has. A code on a later line spoils only that line.
fn is_binary(start: &[u8]) -> bool {
    let is_code = |byte: &u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    let start = &start[..start.len().min(1024)];
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    first_line.iter().any(is_code) || (str::from_utf8(first_line).is_err() && start.iter().any(is_code))
}
