//! Invents the clues of a defined kind: a shape from its look, and then settings that make its test true.

use std::sync::Arc;

use toml::Value;

use super::fitting::{Fitting, Slot};
use super::look::{Figure, Look};
use super::program;
use crate::error::Error;
use crate::layout::Square;
use crate::rules::entry::Entry;
use crate::rules::language::{Constant, Parser, Program};
use crate::rules::{Canvas, Placement, Proposal, Proposing, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Line,
    Cage,
    Square,
    /// Squares anywhere, which are all one clue.
    Scatter,
    Pair,
    Block,
    Row,
    Diagonal,
}

const SHAPES: &[(&str, Shape)] = &[
    ("line", Shape::Line),
    ("cage", Shape::Cage),
    ("square", Shape::Square),
    ("scatter", Shape::Scatter),
    ("pair", Shape::Pair),
    ("block", Shape::Block),
    ("row", Shape::Row),
    ("diagonal", Shape::Diagonal),
];
const KEYS: [&str; 6] = ["shape", "size", "density", "cover", "test", "longest"];
/// How many cages are grown from one square, in the search for one that is a true clue.
const CAGE_ATTEMPTS: usize = 30;
/// How often scattered squares try to take in some more.
const SCATTER_ATTEMPTS: usize = 150;
/// No square has more edges than four.
const MAX_DENSITY: usize = 400;
const MAX_LONGEST: usize = 16;

struct Inventor {
    shape: Shape,
    /// The kind's program, and any test that only invented clues must pass.
    programs: Vec<Arc<Program>>,
    /// For each setting, the numbers that it may be given.
    ranges: Vec<Option<[i64; 2]>>,
    /// The most numbers in a list whose order matters. Other lists are short sets.
    longest: Option<usize>,
    head: Option<usize>,
    covers: bool,
}

/// `None` if the kind's clues cannot be invented.
pub fn read(
    entry: Option<Entry<'_>>,
    look: &Look,
    program: &Arc<Program>,
    parser: &mut Parser<'_>,
) -> Result<Option<Proposing>, Error> {
    let fields = match entry {
        Some(entry) if *entry.value == Value::Boolean(false) => return Ok(None),
        Some(entry) if !entry.value.is_bool() => entry.fields("{ shape = \"line\", size = [3, 6] }")?,
        _ => Vec::new(),
    };
    let names = program.settings.iter().map(|setting| &*setting.name);
    let (mut programs, mut ranges) = (vec![Arc::clone(program)], vec![None; program.settings.len()]);
    let (mut shape, mut size, mut density, mut covers) = (usual_shape(look, program), None, None, None);
    let mut longest = None;
    for field in &fields {
        match (field.name, names.clone().position(|name| name == field.name)) {
            ("shape", _) => shape = field.choice(SHAPES)?,
            ("size", _) => size = Some(field.size()?),
            ("density", _) if field.natural()? == 0 => return Err(field.must_be("at least 1")),
            ("density", _) => density = Some(field.natural()?.min(MAX_DENSITY)),
            ("cover", _) => covers = Some(field.switch()?),
            ("test", _) => {
                let tests =
                    field.items().iter().map(|test| parser.parse(&program::text(test)?)).collect::<Result<_, _>>()?;
                programs.push(Arc::new(Program { tests, uses: parser.uses.clone(), ..Program::default() }));
            }
            ("longest", None) if (1..=MAX_LONGEST).contains(&field.natural()?) => longest = Some(field.natural()?),
            ("longest", None) => return Err(field.must_be(&format!("a number from 1 to {MAX_LONGEST}"))),
            (_, Some(place)) => {
                ranges[place] =
                    Some(field.range().ok_or_else(|| field.must_be("the least and the most, such as [5, 12]"))?);
            }
            (_, None) => return Err(field.unknown("`generate`", KEYS.into_iter().chain(names))),
        }
    }
    if let Some(cover) =
        fields.iter().find(|field| field.name == "cover" && covers == Some(true) && shape != Shape::Cage)
    {
        return Err(cover.name_error("only cages can cover the board"));
    }
    if !program.has_cells() || look.parts.iter().any(|part| part.on.is_some()) {
        return Ok(None);
    }
    // Any cage can be given a number, and then cages cover the board, as in Killer.
    let has_number = program.settings.iter().any(|setting| setting.default.is_none());
    let covers = covers.unwrap_or(shape == Shape::Cage && has_number && density.is_none());
    let (usual_density, usual_size) = match shape {
        Shape::Line => (11, [3, 6]),
        Shape::Cage => (12, [2, 4]),
        Shape::Square | Shape::Block => (12, [1, 1]),
        Shape::Scatter => (1, [8, 20]),
        Shape::Pair => (25, [2, 2]),
        Shape::Row | Shape::Diagonal => (18, [1, 1]),
    };
    let head = look.head().filter(|_| shape == Shape::Line);
    let exact = Some([program.uses.letters + usize::from(head.is_some()); 2])
        .filter(|_| program.uses.cells == 0 && program.walk.is_none());
    let inventor = Inventor { shape, programs, ranges, longest, head, covers };
    Ok(Some(Proposing {
        propose: Arc::new(move |canvas| inventor.propose(canvas)),
        placement: if covers { Placement::Tiling } else { Placement::Scattered(density.unwrap_or(usual_density)) },
        size: size.or(exact).unwrap_or(usual_size),
        is_line: shape == Shape::Line,
        count: (shape == Shape::Scatter).then_some(1),
    }))
}

fn usual_shape(look: &Look, program: &Program) -> Shape {
    let is_single = program.is_about_each_square();
    // Shapes and shades often adorn another figure.
    let main = look
        .parts
        .iter()
        .map(|part| part.figure)
        .min_by_key(|figure| matches!(figure, Figure::Shape(_) | Figure::Shade));
    match main {
        Some(Figure::Line { .. }) => Shape::Line,
        Some(Figure::Dot { .. } | Figure::Edge) => Shape::Pair,
        Some(Figure::Outside { arrow: false }) => Shape::Row,
        Some(Figure::Outside { arrow: true }) => Shape::Diagonal,
        _ if is_single => Shape::Square,
        Some(Figure::Corner) => Shape::Block,
        Some(Figure::Shape(_)) => Shape::Scatter,
        Some(Figure::Cage | Figure::Shade) | None => Shape::Cage,
    }
}

impl Inventor {
    fn propose(&self, canvas: &mut Canvas<'_>) -> Option<Proposal> {
        let program = &self.programs[0];
        let slot = |place: usize| {
            let (setting, range) = (&program.settings[place], self.ranges[place]);
            let fixed = canvas.settings.get(&setting.name).or(setting.default.as_ref().filter(|_| range.is_none()));
            Some(match fixed {
                _ if self.head == Some(place) => Slot::Head,
                Some(value) => Slot::Fixed(Constant::of_toml(value, canvas.layout).ok()?),
                None => Slot::Open { is_list: program.uses.lists.contains(&(place + 1)), range },
            })
        };
        let slots = (0..program.settings.len()).map(slot).collect::<Option<_>>()?;
        let fitting = Fitting::new(&self.programs, slots, self.longest, canvas.board(), canvas.filling());
        let fewest = (program.uses.letters.max(1)) + usize::from(self.head.is_some());
        let fits = |squares: &[Square]| squares.len() >= fewest && fitting.settings(squares, &mut |_| 0).is_some();
        let [least, most] = canvas.size;
        let shape = match self.shape {
            Shape::Line => {
                let may_begin = |squares: &[Square], _: &[i64]| {
                    (squares.len().max(least)..=most).any(|length| fitting.may_begin(squares, length))
                };
                canvas.line_over(&may_begin, &|squares, _| fits(squares))
            }
            Shape::Cage => {
                let is_sized = |cage: &Proposal| self.covers || (least..=most).contains(&cage.squares().len());
                let mut cages = std::iter::from_fn(|| canvas.group(|_| true)).take(CAGE_ATTEMPTS);
                cages.find(|cage| is_sized(cage) && fits(cage.squares()))
            }
            Shape::Square => canvas.square(|_| true),
            Shape::Scatter => scatter(canvas, fits),
            Shape::Pair => canvas.pair_over(&|squares, _| fits(squares)),
            Shape::Block => canvas.block(),
            Shape::Row => canvas.row_or_column(true),
            Shape::Diagonal => canvas.diagonal(),
        }?;
        let fitting = fitting.renewed();
        let settings = fitting
            .settings(shape.squares(), &mut |bound| canvas.below(bound))
            .filter(|_| shape.squares().len() >= fewest)?;
        let name = |place: usize| program.settings[place].name.clone();
        let shape = self.head.into_iter().fold(shape, |shape, head| shape.with_head(name(head)));
        Some(settings.into_iter().fold(shape, |shape, (place, value)| shape.with(name(place), value)))
    }
}

/// Squares anywhere that pass a test together. They grow a few at a time, since one more may need others with it.
fn scatter(canvas: &mut Canvas<'_>, fits: impl Fn(&[Square]) -> bool) -> Option<Proposal> {
    let wanted = canvas.random.within(canvas.size[0]..=canvas.size[1]);
    let free: Vec<Square> = canvas.layout.squares().filter(|&square| canvas.is_free(Spot::Middle(square))).collect();
    let mut squares: Vec<Square> = Vec::new();
    for attempt in 0..SCATTER_ATTEMPTS {
        let mut more = canvas.random.shuffled(free.iter().copied().filter(|square| !squares.contains(square)));
        let Some(&first) = more.first().filter(|_| squares.len() < wanted) else { break };
        // Rules that count squares tend to count those of one value.
        more.retain(|&square| attempt % 3 == 0 || canvas.value(square) == canvas.value(first));
        more.truncate(canvas.size[1] - squares.len());
        let grown =
            (1..=more.len().min(canvas.layout.symbols().count())).map(|count| [&squares, &more[..count]].concat());
        if let Some(grown) = grown.take(if attempt % 3 == 0 { 2 } else { usize::MAX }).find(|grown| fits(grown)) {
            squares = grown;
        }
    }
    squares.sort_unstable();
    let spots = Vec::from_iter(squares.iter().copied().map(Spot::Middle));
    (!squares.is_empty()).then(|| Proposal::new(squares, spots))
}
