//! The key under a board: what each kind of mark stands for, and in words the clues that marks cannot tell.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::signs::brackets;
use super::width;
use crate::marks::{Mark, Sign, Stroke};
use crate::puzzle::Variant;
use crate::rules::Clue;
use crate::words::{capitalised, join, printable_line};

const KEY_WIDTH: i32 = 78;

/// The clues of a variant, sorted by what they look like.
pub struct Kinds {
    /// A sample of each look, and the name of the rule that first has it.
    entries: Vec<(String, String)>,
    /// For each clue, a number that it shares with those that look the same.
    hues: Vec<u8>,
    /// The clues that look like those of another rule.
    pub lookalikes: Vec<usize>,
}

impl Kinds {
    pub fn of(variant: &Variant) -> Arc<Self> {
        variant.compiled(|| Self::new(variant))
    }

    fn new(variant: &Variant) -> Self {
        let mut kinds = Self { entries: Vec::new(), hues: Vec::new(), lookalikes: Vec::new() };
        let (mut known, mut next_hue) = (HashMap::new(), 0u8);
        for (index, clue) in variant.clues().iter().enumerate() {
            let marks = clue.marks(variant.layout());
            let (look, name) = (look(&marks), name(clue));
            let (hue, first_name) = known.entry(look.clone()).or_insert_with(|| {
                kinds.entries.extend((!look.is_empty()).then(|| (look.clone(), name.clone())));
                let has_line = marks.iter().any(|mark| matches!(mark, Mark::Path { .. }));
                next_hue = next_hue.wrapping_add(has_line.into());
                (if has_line { next_hue } else { 0 }, name.clone())
            });
            kinds.hues.push(*hue);
            if *first_name != name && !look.is_empty() && clue.is_local() {
                kinds.lookalikes.push(index);
            }
        }
        kinds
    }

    pub fn hue(&self, clue: usize) -> u8 {
        self.hues[clue]
    }
}

fn name(clue: &Clue) -> String {
    let given = clue.instance().settings.get("name").and_then(|name| name.as_str());
    given.map_or_else(|| clue.plugin().key.replace('-', " "), printable_line)
}

/// A small sample of a clue's marks, without what changes from one clue to the next.
fn look(marks: &[Mark]) -> String {
    let mut samples: Vec<(bool, String)> = Vec::new();
    for mark in marks {
        let sample = match mark {
            Mark::Region(_) => continue,
            Mark::Shade(_) => "░░".to_owned(),
            Mark::Outline { .. } => "╭─╮".to_owned(),
            Mark::Path { stroke: Stroke::Thick, tag, .. } => format!("═{tag}═"),
            Mark::Path { stroke: Stroke::Thin, tag, .. } => format!("─{tag}─"),
            Mark::Path { stroke: Stroke::Arrow, tag, .. } => format!("─{tag}→"),
            Mark::Path { tag, .. } => format!("╲{tag}"),
            Mark::Bulb { shape, .. } => format!("{} {}", brackets(*shape)[0], brackets(*shape)[1]),
            Mark::Dot { sign: Sign::White(_), .. } => "○".to_owned(),
            Mark::Dot { sign: Sign::Black(_), .. } => "●".to_owned(),
            Mark::Dot { sign: Sign::Text(text), .. } => text.clone(),
            Mark::Dot { .. } => ">".to_owned(),
            Mark::Corner { .. } => "(n)".to_owned(),
            Mark::Outside { label, arrow, .. } => {
                let letters: String = label.chars().filter(|character| !character.is_ascii_digit()).collect();
                format!("{letters}n{}", if *arrow { "↘" } else { " outside:" })
            }
        };
        let sample = (!matches!(mark, Mark::Bulb { .. }), sample);
        if !samples.contains(&sample) {
            samples.push(sample);
        }
    }
    samples.sort();
    samples.into_iter().map(|(_, sample)| sample).collect()
}

/// A sample of each kind of mark, and the rule that it stands for.
pub fn legend(variant: &Variant) -> Vec<String> {
    Kinds::of(variant).entries.iter().map(|(sample, name)| format!("{sample} {name}")).collect()
}

/// A clue in words, with its squares.
pub fn in_words(variant: &Variant, clue: usize) -> String {
    let (layout, clue) = (variant.layout(), &variant.clues()[clue]);
    let sentence = capitalised(&clue.describe(layout));
    let is_named = |&square| sentence.contains(&layout.position(square).to_string());
    if !clue.is_local() || clue.squares().iter().all(is_named) {
        return sentence;
    }
    format!("{}: {sentence}", layout.cells_text(clue.squares()))
}

pub fn lines(variant: &Variant, unclear: &BTreeSet<usize>) -> Vec<String> {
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
