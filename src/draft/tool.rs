//! How each kind of clue is drawn by hand, which is found from its settings and the picture of its own example.

use serde::Serialize;

use crate::error::Error;
use crate::layout::Square;
use crate::marks::Mark;
use crate::puzzle::{ClueView, Definition, Puzzle, Variant};
use crate::rules::{Instance, Kind, RuleKind};
use crate::words::{capitalised, join};

/// How to draw one kind of clue.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClueTool {
    /// Its key under `[rules]`.
    pub key: String,
    /// Its name, for a button.
    pub title: String,
    /// Its rule, in a sentence.
    pub summary: String,
    /// What its first stroke is.
    pub gesture: Gesture,
    /// The setting that each stroke gives. A clone takes two, and a rule of the whole board none.
    pub strokes: Vec<String>,
    /// The setting that the first square of the first stroke gives, such as an arrow's circle.
    pub head: Option<String>,
    /// Its other settings.
    pub fields: Vec<Field>,
    /// A small board with its example.
    #[serde(skip)]
    pub example: Option<Puzzle>,
}

/// What the squares of a stroke stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Gesture {
    /// A line through them, in order.
    Line,
    /// A group, or a shape in each.
    Area,
    /// A clue between each two.
    Pair,
    /// The four squares round a corner. Any that have the block's top row and left column will do.
    Corner,
    /// A clue that stands before the first, and looks through the second to the far edge.
    Outside,
    /// The same, along a diagonal.
    Diagonal,
    /// There are none: it is a rule of the whole board.
    Switch,
}

/// A setting that is typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its key.
    pub name: String,
    /// What it means, with any default in brackets.
    pub meaning: String,
    /// Whether every clue must have it.
    pub is_required: bool,
    /// Whether it takes a number, or several.
    pub is_numeric: bool,
    /// All that it can be, if those are few.
    pub choices: Vec<String>,
    /// Its value in the kind's example, as it would be typed, or nothing.
    pub example: String,
}

impl Field {
    /// Its value in a clue, as it would be typed, or nothing.
    pub fn text_in(&self, clue: &ClueView) -> String {
        clue.definition.setting(&self.name).ok().flatten().as_ref().map(typed).unwrap_or_default()
    }
}

fn typed(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Array(items) if items.len() > 1 && items.iter().all(toml::Value::is_integer) => join(items, " "),
        other => other.to_string(),
    }
}

pub fn all(puzzle: &Puzzle) -> Vec<ClueTool> {
    let variant = puzzle.variant();
    let mut kinds = variant.registry().kinds();
    kinds.sort_by_key(|kind| variant.definition().defined.iter().all(|own| own.key != kind.key));
    // A map is drawn region by region, and no field could hold one.
    kinds.retain(|kind| kind.parameters.iter().all(|setting| setting.kind != Kind::Picture));
    kinds.into_iter().map(|kind| tool(variant, kind)).collect()
}

pub fn named(puzzle: &Puzzle, key: &str) -> Result<ClueTool, Error> {
    Ok(tool(puzzle.variant(), puzzle.variant().registry().find(key)?.1))
}

fn tool(variant: &Variant, kind: &RuleKind) -> ClueTool {
    let instance = kind.example_instance().unwrap_or_else(|| Instance::new(&*kind.key));
    let mut strokes: Vec<String> = Vec::new();
    for setting in &kind.parameters {
        let has_squares = |value: &toml::Value| value.as_str().is_some_and(|text| text.starts_with(['r', 'R']));
        let count = match (setting.kind, instance.settings.get(&*setting.name)) {
            (Kind::Cells, _) => 1,
            (Kind::Groups, _) => 2,
            (Kind::Value, Some(value)) => usize::from(has_squares(value)),
            _ => 0,
        };
        strokes.extend(std::iter::repeat_n(setting.name.to_string(), count));
    }
    strokes.sort_by_key(|name| name != "cells");
    let example = (!strokes.is_empty()).then(|| example(variant, &instance)).flatten();
    let clue = example.iter().flat_map(|puzzle| puzzle.clues()).find(|clue| clue.definition.key() == kind.key);
    let marks = clue.map(|clue| clue.marks).unwrap_or_default();
    let path = marks.iter().find(|mark| matches!(mark, Mark::Path { .. }));
    let is_slanted = |squares: &[Square]| match (&example, squares) {
        (Some(puzzle), &[first, second, ..]) => {
            let (down, right) = puzzle.layout().position(first).offset(puzzle.layout().position(second));
            down != 0 && right != 0
        }
        _ => false,
    };
    let gesture = match marks.iter().find(|mark| matches!(mark, Mark::Outside { .. })).or(path).or(marks.first()) {
        _ if strokes.is_empty() => Gesture::Switch,
        Some(Mark::Outside { squares, .. }) if is_slanted(squares) => Gesture::Diagonal,
        Some(Mark::Outside { .. }) => Gesture::Outside,
        Some(Mark::Path { .. }) => Gesture::Line,
        Some(Mark::Dot { .. }) if marks.len() == 1 => Gesture::Pair,
        Some(Mark::Dot { .. }) => Gesture::Line,
        Some(Mark::Corner { squares, .. }) if squares.len() == 4 => Gesture::Corner,
        _ => Gesture::Area,
    };
    let start = example.as_ref().zip(path).map(|(puzzle, path)| puzzle.layout().cells_text(&path.squares()[..1]));
    let starts_line = |name: &String| instance.settings.get(name).and_then(toml::Value::as_str) == start.as_deref();
    let head = strokes.iter().skip(1).position(starts_line).filter(|_| start.is_some());
    let head = head.map(|place| strokes.remove(place + 1));

    let is_typed = |name: &str| !strokes.iter().chain(&head).any(|drawn| drawn == name);
    let fields = kind.parameters.iter().filter(|setting| is_typed(&setting.name)).map(|setting| Field {
        name: setting.name.to_string(),
        meaning: setting.meaning.to_string(),
        is_required: setting.required,
        is_numeric: setting.kind.is_numeric(),
        choices: match setting.kind {
            Kind::Boolean => vec!["true".into(), "false".into()],
            Kind::Choice(choices) => choices.iter().map(|&choice| choice.into()).collect(),
            _ => Vec::new(),
        },
        example: instance.settings.get(&*setting.name).map(typed).unwrap_or_default(),
    });
    let (key, summary, fields) = (kind.key.to_string(), kind.summary.to_string(), fields.collect());
    ClueTool {
        title: capitalised(&key.replace(['-', '_'], " ")),
        key,
        summary,
        gesture,
        strokes,
        head,
        fields,
        example,
    }
}

/// On the smallest board that takes it, with the puzzle's own kinds and layers.
fn example(variant: &Variant, instance: &Instance) -> Option<Puzzle> {
    let (own, registry) = (variant.definition(), variant.registry());
    let finds_regions = own.rules.iter().find(|rule| registry.finds_regions(&rule.key));
    let is_defined = own.defined.iter().any(|kind| kind.key == instance.key);
    let regions = finds_regions.filter(|_| is_defined).cloned().unwrap_or_else(|| Instance::new("boxes"));
    let (defined, layers) = if is_defined { (own.defined.clone(), own.layers.clone()) } else { Default::default() };
    let definition = Definition { defined, layers, rules: vec![regions, instance.clone()], ..Definition::default() };
    [4, 6, 9].into_iter().find_map(|side| {
        let definition = Definition { size: Some([side, side].into()), ..definition.clone() };
        Puzzle::on(Variant::build(&definition, registry.clone().into(), |error, _| error).ok()?, &definition).ok()
    })
}
