//! Cuts an expression into words and signs.

use std::sync::Arc;

use super::text::{Span, Text};
use crate::error::Error;

/// The longest expression, in bytes.
const MAX_LENGTH: usize = 20_000;

pub const KEYWORDS: [&str; 11] = ["and", "or", "not", "for", "while", "in", "if", "else", "is", "true", "false"];

pub struct Tokens {
    text: Arc<Text>,
    /// The last is empty.
    bounds: Vec<(usize, usize)>,
    pub next: usize,
}

impl Tokens {
    pub fn new(text: &Arc<Text>) -> Result<Self, Error> {
        let whole = &text.text;
        if whole.len() > MAX_LENGTH {
            return Err(Error::new(format!("a `test` has at most {MAX_LENGTH} bytes")).at(text.place.clone()));
        }
        let (mut bounds, mut end) = (Vec::new(), 0);
        loop {
            let rest = whole[end..].trim_start();
            let start = whole.len() - rest.len();
            let length = match rest.chars().next() {
                None => 0,
                // A comment runs to the end of its line.
                Some('#') => {
                    end = start + rest.find('\n').unwrap_or(rest.len());
                    continue;
                }
                Some(quote @ ('"' | '\'')) => rest[1..].find(quote).map_or(1, |inside| inside + 2),
                _ if ["==", "!=", "<=", ">=", "&&", "||", "**", "//"].iter().any(|sign| rest.starts_with(sign)) => 2,
                Some(first) => rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()).max(first.len_utf8()),
            };
            end = start + length;
            bounds.push((start, end));
            if length == 0 {
                return Ok(Self { text: Arc::clone(text), bounds, next: 0 });
            }
        }
    }

    /// The token so many after the next. It is empty at the end.
    pub fn ahead(&self, distance: usize) -> &str {
        self.bounds.get(self.next + distance).map_or("", |&(start, end)| &self.text.text[start..end])
    }

    pub fn peek(&self) -> &str {
        self.ahead(0)
    }

    pub fn span(&self) -> Span {
        let (start, end) = self.bounds[self.next.min(self.bounds.len() - 1)];
        Span { text: Arc::clone(&self.text), start, end }
    }

    /// From the token at `first` to the last that was taken.
    pub fn span_from(&self, first: usize) -> Span {
        Span { text: Arc::clone(&self.text), start: self.bounds[first].0, end: self.bounds[self.next - 1].1 }
    }

    pub fn take(&mut self, spellings: &[&str]) -> bool {
        let is_next = spellings.contains(&self.peek());
        self.next += usize::from(is_next);
        is_next
    }

    /// Takes these tokens if they all come next.
    pub fn take_all(&mut self, tokens: &[&str]) -> bool {
        let are_next = tokens.iter().enumerate().all(|(distance, token)| self.ahead(distance) == *token);
        self.next += if are_next { tokens.len() } else { 0 };
        are_next
    }

    pub fn take_name(&mut self) -> Result<Span, Error> {
        if !is_name(self.peek()) {
            return Err(self.expected("a name"));
        }
        self.next += 1;
        Ok(self.span_from(self.next - 1))
    }

    pub fn require(&mut self, token: &str) -> Result<(), Error> {
        if self.take(&[token]) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// How far ahead the `for` of the item that starts here is, if it has one.
    pub fn distance_to_for(&self) -> Option<usize> {
        let mut depth = 0;
        for distance in 0.. {
            match self.ahead(distance) {
                "for" if depth == 0 => return Some(distance),
                "(" | "[" => depth += 1,
                ")" | "]" if depth > 0 => depth -= 1,
                "," if depth > 0 => {}
                ")" | "]" | "," | "" => break,
                _ => {}
            }
        }
        None
    }

    pub fn expected(&self, what: &str) -> Error {
        let help = match self.peek() {
            "=" if self.ahead(1) == ">" => "write “if P then Q” as `not P or Q`",
            "=" => return self.span().error("`=` is not an operator").with_help("write `==` to compare"),
            "&" | "AND" => "write `and`",
            "|" | "OR" => "write `or`",
            "^" | "**" => "there are no powers: write `a * a`. For one or the other, write `!=` between two tests",
            "//" | "÷" => "write `/`, which rounds down",
            "×" | "x" => "write `*` to multiply",
            "mod" => "write `%` for a remainder",
            "−" | "–" => "write `-`, the sign on the keyboard",
            "≠" | "≤" | "≥" => "write `!=`, `<=` or `>=`",
            "?" | "then" => "write a choice as `X if TEST else Y`",
            ":" => "write `slice(list, first, last)` for a part of a list",
            "{" => "write a list as `[1, 2]`, and a setting by its name alone",
            "." => "numbers are whole",
            "for" => "a `for` follows one expression, as in `all(a < b for a, b in windows(cells, 2))`",
            "" if what == "`else`" => "a filter goes after its `for`, as in `sum(c for c in cells if c > 5)`",
            _ => "",
        };
        let found = if self.peek().is_empty() { "the end".to_owned() } else { format!("`{}`", self.peek()) };
        let error = self.span().error(format!("expected {what}, but found {found}"));
        if help.is_empty() { error } else { error.with_help(help) }
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && word.chars().all(is_in_word)
        && !KEYWORDS.contains(&word)
}
