//! Edits to the clues: drawing one, changing a setting, and taking one away.

use toml_edit::{Array, InlineTable, Value};

use super::document::Document;
use super::tool::{ClueTool, Gesture};
use crate::error::Error;
use crate::layout::{Layout, Position, Square};
use crate::puzzle::Puzzle;
use crate::rules::{Clue, Kind, RuleKind, with_shared};

/// The name by which the draft's own clues are told from those that it inherits.
pub const FILE_NAME: &str = "puzzle.toml";

pub fn draw(
    document: &mut Document,
    puzzle: &Puzzle,
    tool: &ClueTool,
    strokes: &[Vec<Square>],
    settings: &[(String, String)],
) -> Result<(), Error> {
    let (layout, (_, kind)) = (puzzle.layout(), puzzle.variant().registry().find(&tool.key)?);
    let mut instance = InlineTable::new();
    for (name, text) in settings {
        if let Some(value) = value(kind, name, text, layout) {
            instance.insert(name, value);
        }
    }
    if tool.gesture == Gesture::Switch {
        document.set(&["rules", &tool.key], Some(if instance.is_empty() { true.into() } else { instance.into() }));
        return Ok(());
    }
    if strokes.len() != tool.strokes.len() {
        return Err(Error::new(format!("`{}` is drawn in {} strokes", tool.key, tool.strokes.len())));
    }
    let mut first = completed(layout, tool.gesture, &strokes[0])?;
    if let Some(head) = &tool.head {
        if first.len() < 2 {
            return Err(Error::new("drag from the circle along the line"));
        }
        instance.insert(head, layout.cells_text(&[first.remove(0)]).into());
    }
    let firsts = if tool.gesture == Gesture::Pair { first.windows(2).collect() } else { vec![&first[..]] };
    for first in firsts {
        let mut instance = instance.clone();
        let all = [first].into_iter().chain(strokes[1..].iter().map(Vec::as_slice));
        for (name, cells) in tool.strokes.iter().zip(all.map(|squares| layout.cells_text(squares))) {
            if tool.strokes.iter().filter(|other| *other == name).count() == 1 {
                instance.insert(name, cells.into());
            } else if let Value::Array(groups) = instance.entry(name).or_insert(Array::new().into()) {
                groups.push(cells);
            }
        }
        document.add(&tool.key, instance);
    }
    Ok(())
}

/// All the squares that a stroke stands for.
fn completed(layout: &Layout, gesture: Gesture, stroke: &[Square]) -> Result<Vec<Square>, Error> {
    match (gesture, stroke) {
        (Gesture::Line | Gesture::Pair, [_]) => Err(Error::new("drag over at least two squares")),
        (Gesture::Corner, &[first, ..]) if stroke.len() < 4 => {
            let positions = || stroke.iter().map(|&square| layout.position(square));
            let start = positions().fold(layout.position(first), |start, at| {
                Position::new(start.row.min(at.row), start.column.min(at.column))
            });
            let block = start.towards(Position::new(start.row + 1, start.column + 1));
            let block: Option<Vec<Square>> = block.map(|at| layout.square_at(at)).collect();
            block.ok_or_else(|| Error::new("choose a corner where four squares meet"))
        }
        (Gesture::Outside | Gesture::Diagonal, [_]) => {
            Err(Error::new("drag from a square at the edge, the way that the clue looks"))
        }
        (Gesture::Outside | Gesture::Diagonal, &[first, second, ..]) => {
            let (down, right) = layout.position(first).offset(layout.position(second));
            let next = |&square: &Square| layout.step(square, down, right).filter(|&next| next != square);
            Ok(std::iter::successors(Some(first), next).collect())
        }
        _ => Ok(stroke.to_vec()),
    }
}

/// The value that a person means by some text, if any.
fn value(kind: &RuleKind, name: &str, text: &str, layout: &Layout) -> Option<Value> {
    let text = Some(text.trim()).filter(|text| !text.is_empty())?;
    let holds = with_shared(&kind.parameters).find(|setting| setting.name == name).map(|setting| setting.kind);
    let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let has_small_values = layout.symbols().iter().all(|symbol| (0..10).contains(&layout.symbols().value(symbol)));
    let numbers: Option<Array> = match &words[..] {
        [digits] if holds == Some(Kind::Integers) && has_small_values => {
            digits.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect()
        }
        [_] if holds != Some(Kind::Integers) => None,
        _ => words.iter().map(|word| word.parse::<i64>().ok()).collect(),
    };
    Some(match (holds, numbers) {
        (Some(Kind::Text | Kind::Picture | Kind::Choice(_)), _) => text.into(),
        (Some(Kind::Rules | Kind::Choices(_)), _) if !text.starts_with('[') => Array::from_iter(words).into(),
        (_, Some(numbers)) => numbers.into(),
        _ => text.parse().unwrap_or_else(|_| text.into()),
    })
}

fn is_own(clue: &Clue) -> bool {
    clue.instance().place().is_some_and(|place| place.file() == FILE_NAME)
}

/// A clue's place among those of its rule in the draft's own file.
pub fn own_place(puzzle: &Puzzle, index: usize) -> Option<usize> {
    let clues = puzzle.variant().clues();
    let key = &clues.get(index).filter(|clue| is_own(clue))?.kind().key;
    Some(clues[..index].iter().filter(|clue| clue.kind().key == *key && is_own(clue)).count())
}

fn clue_at(puzzle: &Puzzle, index: usize) -> Result<&Clue, Error> {
    puzzle.variant().clues().get(index).ok_or_else(|| Error::new("this puzzle has no such clue"))
}

fn inherited(clue: &Clue) -> Error {
    Error::new(format!("{} comes from a variant that this file extends", clue.title()))
        .with_help(format!("`{} = false` under `[rules]` takes away all of its kind", clue.kind().key))
}

pub fn set(document: &mut Document, puzzle: &Puzzle, index: usize, name: &str, text: &str) -> Result<(), Error> {
    let clue = clue_at(puzzle, index)?;
    let place = own_place(puzzle, index).ok_or_else(|| inherited(clue))?;
    document.change(&clue.kind().key, place, name, value(clue.kind(), name, text, puzzle.layout()));
    Ok(())
}

pub fn remove(document: &mut Document, puzzle: &Puzzle, index: usize) -> Result<(), Error> {
    let clue = clue_at(puzzle, index)?;
    match own_place(puzzle, index) {
        Some(place) => document.remove(&clue.kind().key, place),
        None if clue.is_local() => return Err(inherited(clue)),
        None => {}
    }
    Ok(())
}

/// Writes `false` for a rule of the whole board that was removed, if it is still there. Whether it did.
pub fn switch_off(document: &mut Document, before: &Puzzle, after: &Puzzle, index: usize) -> bool {
    let clue = &before.variant().clues()[index];
    let mut left = after.variant().clues().iter().filter(|other| other.kind().key == clue.kind().key).peekable();
    let is_inherited = !clue.is_local() && left.peek().is_some() && !left.any(is_own);
    if is_inherited {
        document.set(&["rules", &clue.kind().key], Some(false.into()));
    }
    is_inherited
}
