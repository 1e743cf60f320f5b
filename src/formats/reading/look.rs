//! What the clues of a kind look like, which is found by drawing its own example.

use toml::{Table, Value};

use crate::marks::{Colour, Mark, Shape, Sign, Stroke};
use crate::puzzle::{Definition, Loader};
use crate::rules::{Instance, RuleKind};

/// In the order in which they take their marks: a line with a bulb is no plain line, nor its bulb a disc.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// From a circle, whose squares are a setting.
    Arrow(String),
    FromBulb,
    Between {
        has_diamonds: bool,
    },
    Diagonal,
    Line,
    Cage,
    Dot,
    Letter(String),
    Chevron,
    Corner,
    Outside {
        has_arrow: bool,
    },
    Circles {
        are_filled: bool,
    },
    Blocks,
    /// Each group of shaded squares is a clue, or else all of one colour are.
    Shade {
        is_group: bool,
    },
    /// A rule of the whole board.
    Unseen,
}

#[derive(Clone, Debug)]
pub struct Look {
    pub form: Form,
    pub colour: Option<Colour>,
    /// The setting that a clue's label gives, and whether that is a list of digits.
    pub number: Option<(String, bool)>,
    /// What a label has beside its number.
    pub letters: String,
    /// The settings that every clue needs, apart from its squares.
    pub required: Vec<String>,
}

impl Look {
    /// There is none for a kind whose example does not load, or is drawn in no way that can be read.
    pub fn of(kind: &RuleKind, defined: &[Instance], loader: &Loader) -> Option<Self> {
        let required = kind.parameters.iter().filter(|own| own.required && own.name != "cells");
        let required = required.map(|own| own.name.to_string()).collect();
        let mut look = Self { form: Form::Unseen, colour: None, number: None, letters: String::new(), required };
        if kind.parameters.iter().all(|own| own.name != "cells") {
            return Some(if kind.key == "diagonals" { Self { form: Form::Diagonal, ..look } } else { look });
        }
        let example = kind.example_instance()?;
        let rules = vec![Instance::new("boxes"), example.clone()];
        let puzzle = loader.build(&Definition { defined: defined.to_vec(), rules, ..Definition::default() }).ok()?;
        let (layout, clue) = (puzzle.layout(), puzzle.variant().clues().iter().find(|clue| clue.is_local())?);
        let marks = clue.marks(layout);
        let has =
            |wanted| marks.iter().filter(|mark| matches!(mark, Mark::Bulb { shape, .. } if *shape == wanted)).count();
        let circle = example.settings.iter().find(|(name, value)| *name != "cells" && value.is_str());
        look.colour = clue.colour(layout);
        let (form, label) = match marks.iter().find(|mark| matches!(mark, Mark::Path { .. })).or(marks.first())? {
            Mark::Path { stroke: Stroke::Arrow, .. } => (Form::Arrow(circle?.0.clone()), ""),
            Mark::Path { .. } => match (has(Shape::Disc), has(Shape::Ring), has(Shape::Diamond)) {
                (0, 0, 0) => (Form::Line, ""),
                (_, _, 2) => (Form::Between { has_diamonds: true }, ""),
                (2, ..) | (_, 2, _) => (Form::Between { has_diamonds: false }, ""),
                _ => (Form::FromBulb, ""),
            },
            Mark::Outline { label, .. } => (Form::Cage, label.as_str()),
            Mark::Dot { sign: Sign::Greater, .. } => (Form::Chevron, ""),
            Mark::Dot { sign: Sign::Text(text), .. } => (Form::Letter(text.to_lowercase()), ""),
            Mark::Dot { sign: sign @ (Sign::White(label) | Sign::Black(label)), .. } => {
                look.colour.get_or_insert(Colour::grey(if matches!(sign, Sign::White(_)) { 255 } else { 0 }));
                (Form::Dot, label.as_str())
            }
            Mark::Corner { label, .. } => (Form::Corner, label.as_str()),
            Mark::Outside { label, arrow, .. } => (Form::Outside { has_arrow: *arrow }, label.as_str()),
            Mark::Bulb { shape: shape @ (Shape::Disc | Shape::Ring), .. } => {
                (Form::Circles { are_filled: *shape == Shape::Disc }, "")
            }
            Mark::Bulb { shape: Shape::Block | Shape::Diamond, .. } => (Form::Blocks, ""),
            Mark::Bulb { .. } => (Form::Shade { is_group: false }, ""),
            Mark::Shade(_) => (Form::Shade { is_group: true }, ""),
            Mark::Region(_) => return None,
        };
        let number = kind.parameters.iter().find(|own| own.name != "cells" && own.kind.is_numeric());
        let is_list = |name: &str| example.settings.get(name).is_some_and(Value::is_array);
        look.number = number.map(|own| (own.name.to_string(), is_list(&own.name)));
        look.letters = label.replace(|character: char| character.is_ascii_digit() || character == ' ', "");
        Some(Self { form, ..look })
    }

    /// The settings that a label stands for, unless it says something else.
    pub fn settings(&self, label: &str) -> Option<Table> {
        let rest = label.replace(|character| self.letters.contains(character), "");
        if rest.trim().is_empty() {
            return Some(Table::new());
        }
        let (name, is_list) = self.number.as_ref()?;
        let digits = rest.chars().filter(|character| !matches!(character, ' ' | ',')).map(|digit| digit.to_digit(10));
        let value = match is_list {
            true => Value::from(digits.collect::<Option<Vec<_>>>()?),
            false => Value::from(rest.trim().parse::<u32>().ok()?),
        };
        Some(Table::from_iter([(name.clone(), value)]))
    }
}
