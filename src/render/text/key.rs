//! The key under a board: what each kind of mark stands for, and in words the clues that marks cannot tell.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::marks::{brackets, dot_text};
use super::width;
use crate::marks::{Mark, Sign, Stroke};
use crate::puzzle::Variant;
use crate::rules::Clue;
use crate::words::{capitalised, join, printable_line};

const KEY_WIDTH: i32 = 78;
/// The label of a clue that can only be given in words.
const NO_LABEL: char = '?';

/// The clues of a variant, sorted by what they look like.
pub struct Legend {
    /// A sample of each look, and the name of the rule that has it.
    entries: Vec<(String, String)>,
    /// Each clue's colour number: one for each kind of line, or one for each line if all are of one kind.
    hues: Vec<u8>,
    /// The clues that look like those of another rule, or like nothing.
    pub lookalikes: Vec<usize>,
}

impl Legend {
    pub fn of(variant: &Variant) -> Arc<Self> {
        variant.compiled(|| Self::new(variant))
    }

    fn new(variant: &Variant) -> Self {
        let clues = variant.clues();
        let mut legend = Self { entries: Vec::new(), hues: vec![0; clues.len()], lookalikes: Vec::new() };
        let is_line = |mark: &Mark| matches!(mark, Mark::Path { stroke, .. } if *stroke != Stroke::Dashed);
        let mut looks: IndexMap<String, (bool, Vec<usize>)> = IndexMap::new();
        for (index, clue) in clues.iter().enumerate() {
            let marks = clue.marks(variant.layout());
            let (_, alike) = looks.entry(look(&marks)).or_insert((marks.iter().any(is_line), Vec::new()));
            alike.push(index);
        }
        let is_one_kind = looks.values().filter(|(has_line, _)| *has_line).count() == 1;
        let mut last_hue = 0u8;
        for (look, (has_line, alike)) in looks {
            let first = &clues[alike[0]];
            let is_one_rule = alike.iter().all(|&index| clues[index].kind().key == first.kind().key);
            for (turn, &index) in alike.iter().enumerate().filter(|_| has_line) {
                last_hue = last_hue.wrapping_add((turn == 0 || is_one_kind).into());
                legend.hues[index] = last_hue;
            }
            if look.is_empty() || look.contains(NO_LABEL) || !is_one_rule {
                legend.lookalikes.extend(alike.iter().filter(|&&index| clues[index].is_local() || !look.is_empty()));
            } else {
                let name = alike.iter().map(|&index| given_name(&clues[index])).all_equal_value().ok().flatten();
                legend.entries.push((look, name.unwrap_or_else(|| first.kind().key.replace('-', " "))));
            }
        }
        legend
    }

    pub fn hue(&self, clue: usize) -> u8 {
        self.hues[clue]
    }
}

fn given_name(clue: &Clue) -> Option<String> {
    clue.instance().settings.get("name")?.as_str().map(printable_line)
}

/// A small sample of a clue's marks, without what changes from one clue to the next.
fn look(marks: &[Mark]) -> String {
    let letters = |label: &str| label.replace(|character: char| character.is_ascii_digit(), "");
    let mut samples = BTreeSet::new();
    for mark in marks {
        let sample = match mark {
            Mark::Region(_) => return String::new(),
            Mark::Shade(_) => "░░".to_owned(),
            Mark::Outline { label, .. } => format!("╭─{}╮", letters(label)),
            Mark::Path { stroke: Stroke::Thick, tag, .. } => format!("═{tag}═"),
            Mark::Path { stroke: Stroke::Thin, tag, .. } => format!("─{tag}─"),
            Mark::Path { stroke: Stroke::Arrow, tag, .. } => format!("─{tag}▶"),
            Mark::Path { tag, .. } => format!("╲{tag}"),
            Mark::Bulb { shape, .. } => format!("{} {}", brackets(*shape)[0], brackets(*shape)[1]),
            Mark::Dot { sign: Sign::White(_), .. } => "○".to_owned(),
            Mark::Dot { sign: Sign::Black(_), .. } => "●".to_owned(),
            Mark::Dot { sign, .. } => dot_text(sign, (0, 1)),
            Mark::Corner { .. } => "(n)".to_owned(),
            Mark::Outside { label, arrow, .. } => {
                format!("{}n{}", letters(label), if *arrow { "↘" } else { " outside:" })
            }
        };
        samples.insert((!matches!(mark, Mark::Bulb { .. }), sample));
    }
    samples.into_iter().map(|(_, sample)| sample).collect()
}

/// A sample of each kind of mark, and the rule that it stands for.
pub fn legend(variant: &Variant) -> Vec<String> {
    Legend::of(variant).entries.iter().map(|(sample, name)| format!("{sample} {name}")).collect()
}

/// A clue in words, with its squares.
fn in_words(variant: &Variant, clue: usize) -> String {
    let (layout, clue) = (variant.layout(), &variant.clues()[clue]);
    let sentence = capitalised(&clue.describe(layout));
    let words: HashSet<&str> = sentence.split(|character: char| !character.is_alphanumeric()).collect();
    let is_named = |&square| words.contains(&*layout.position(square).to_string());
    if !clue.is_local() || clue.squares().iter().all(is_named) {
        return sentence;
    }
    format!("{}: {sentence}", layout.cells_text(clue.squares()))
}

/// The lines that go under a board: the legend, its grids, and the `unclear` clues in words.
pub fn key(variant: &Variant, unclear: &BTreeSet<usize>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in legend(variant) {
        match lines.last_mut() {
            Some(line) if width(line) + width(&entry) + 3 <= KEY_WIDTH => *line += &format!("   {entry}"),
            _ => lines.push(entry),
        }
    }
    if let grids @ [_, _, ..] = variant.layout().grids() {
        lines.push(format!("Grids: {}", join(grids, " ")));
    }
    lines.extend(unclear.iter().map(|&clue| in_words(variant, clue)));
    lines
}
