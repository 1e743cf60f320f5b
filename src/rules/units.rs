//! Rules that only make units: sets of squares whose symbols all differ.

use super::{Counterpart, Kind, Plugin, Post, Rule, Setting, Settings, Violation};
use crate::error::Error;
use crate::layout::{Layout, Position, Rectangle, Square, usual_box};
use crate::marks::{Mark, Stroke};
use crate::symbols::Symbol;
use crate::words::{capitalised, printable_line};

const BOX_SIZE: &[Setting] = &[Setting::optional(
    "size",
    Kind::Integers,
    "a box's height and width (as close to a square as the number of symbols allows)",
)];

pub const ROWS: Plugin = Plugin::new("rows", "No symbol repeats in a row.", &[], "true", |settings| {
    let units = in_each_grid(settings.layout(), |grid| {
        let row = |row| {
            (format!("row {}", grid.top + row + 1), (0..grid.columns).map(|column| grid.at(row, column)).collect())
        };
        Ok((0..grid.rows).map(row).collect())
    })?;
    Units::checked(settings, "", ROWS.summary, units, Style::Plain)
})
.with_counterpart(|_| Some(Counterpart::Rows));

pub const COLUMNS: Plugin = Plugin::new("columns", "No symbol repeats in a column.", &[], "true", |settings| {
    let units = in_each_grid(settings.layout(), |grid| {
        let column = |column| {
            (format!("column {}", grid.left + column + 1), (0..grid.rows).map(|row| grid.at(row, column)).collect())
        };
        Ok((0..grid.columns).map(column).collect())
    })?;
    Units::checked(settings, "", COLUMNS.summary, units, Style::Plain)
})
.with_counterpart(|_| Some(Counterpart::Columns));

pub const BOXES: Plugin =
    Plugin::new("boxes", "No symbol repeats in a box.", BOX_SIZE, "{ size = [2, 2] }", |settings| {
        let units = in_each_grid(settings.layout(), |grid| {
            Ok((1..).zip(boxes(settings, grid)?).map(|(number, tile)| (format!("box {number}"), tile)).collect())
        })?;
        Units::checked(settings, "size", BOXES.summary, units, Style::Borders)
    })
    .with_counterpart(|settings| box_size(settings).ok().map(Counterpart::Boxes));

pub const DIAGONALS: Plugin = Plugin::new(
    "diagonals",
    "No symbol repeats on a marked diagonal.",
    &[Setting::optional(
        "which",
        Kind::Choice(&["both", "main", "anti"]),
        "which diagonals count; `main` is the one that starts at the top left (`both`)",
    )],
    "true",
    |settings| {
        let which: Option<String> = settings.optional("which")?;
        let units = in_each_grid(settings.layout(), |grid| {
            let side = grid.rows;
            if grid.columns != side {
                return Err(Error::new(format!(
                    "a {side}×{} grid is not square, so it has no diagonals",
                    grid.columns
                )));
            }
            let main = ("the main diagonal".to_owned(), (0..side).map(|row| grid.at(row, row)).collect());
            let anti = ("the anti-diagonal".to_owned(), (0..side).map(|row| grid.at(row, side - 1 - row)).collect());
            Ok(match which.as_deref() {
                Some("main") => vec![main],
                Some("anti") => vec![anti],
                _ => vec![main, anti],
            })
        })?;
        Units::checked(settings, "which", DIAGONALS.summary, units, Style::Lines)
    },
)
.with_counterpart(|settings| {
    Some(Counterpart::Switches(match settings.optional::<String>("which").ok()?.as_deref() {
        Some("main") => vec!["diagonal-"],
        Some("anti") => vec!["diagonal+"],
        _ => vec!["diagonal-", "diagonal+"],
    }))
});

pub const REGIONS: Plugin = Plugin::new(
    "regions",
    "No symbol repeats in a region.",
    &[
        Setting::required(
            "map",
            Kind::Picture,
            "a picture of the board, with one character for each region and `.` for a square in none",
        ),
        Setting::optional(
            "unit",
            Kind::Boolean,
            "`false` if the regions are only drawn and named, and symbols may repeat in them",
        ),
    ],
    r#"{ map = "AAAB\nCABB\nCCDB\nCDDD" }"#,
    |settings| {
        let layout = settings.layout();
        let mut regions: Vec<(char, Vec<Square>)> = Vec::new();
        for (square, character) in
            layout.squares().zip(settings.picture("map")?).filter(|&(_, character)| character != '.')
        {
            match regions.iter_mut().find(|(known, _)| *known == character) {
                Some((_, squares)) => squares.push(square),
                None => regions.push((character, vec![square])),
            }
        }
        let has_borders = settings.earlier("boxes").chain(settings.earlier("regions")).next().is_some();
        let style = if has_borders { Style::Shades } else { Style::Borders };
        if settings.optional("unit")? == Some(false) {
            return Ok(Box::new(Borders { regions: regions.into_iter().map(|(_, squares)| squares).collect(), style }));
        }
        if let Some((character, squares)) = regions.iter().find(|(_, squares)| squares.len() > layout.symbols().count())
        {
            let error = too_large(&format!("region `{character}`"), squares, layout);
            return Err(settings.locate(error, "map", &character.to_string(), layout.symbols().count()));
        }
        // The map's characters are not drawn, so a region goes by its first square.
        let units =
            regions.into_iter().map(|(_, squares)| (format!("the region at {}", layout.position(squares[0])), squares));
        Units::checked(settings, "map", REGIONS.summary, units.collect(), style)
    },
)
.with_proposer(super::jigsaw::PROPOSER)
.with_counterpart(|settings| (settings.optional("unit").ok()? != Some(false)).then_some(Counterpart::Regions));

pub const UNIT: Plugin = Plugin::new(
    "unit",
    "No symbol repeats in a shaded group.",
    &[Setting::required("cells", Kind::Cells, "the squares")],
    r#""r1c1 r2c3 r4c4""#,
    |settings| {
        let (layout, squares) = (settings.layout(), settings.distinct_cells("cells")?);
        let name = match settings.optional::<String>("name")? {
            Some(name) => format!("“{}”", printable_line(&name)),
            None => format!("the group at {}", layout.position(squares[0])),
        };
        let sentence = format!("No symbol repeats among {}.", layout.names(&squares));
        Units::checked(settings, "cells", &sentence, vec![(name, squares)], Style::Shades)
    },
)
.with_counterpart(|settings| settings.cells("cells").ok().map(Counterpart::Unit));

pub const DISJOINT_GROUPS: Plugin = Plugin::new(
    "disjoint-groups",
    "No symbol repeats among the squares at the same place in their boxes.",
    BOX_SIZE,
    "true",
    |settings| {
        let units = in_each_grid(settings.layout(), |grid| {
            let boxes = boxes(settings, grid)?;
            let group = |place: usize| {
                (format!("place {} of the boxes", place + 1), boxes.iter().map(|tile| tile[place]).collect())
            };
            Ok((0..boxes[0].len()).map(group).collect())
        })?;
        Units::checked(settings, "size", DISJOINT_GROUPS.summary, units, Style::Plain)
    },
)
.with_counterpart(|settings| box_size(settings).ok().map(Counterpart::DisjointGroups));

type Named<T> = (String, Vec<T>);

/// The units that `make` finds in each grid, without holes. Those that coincide are one.
fn in_each_grid(
    layout: &Layout,
    make: impl Fn(Rectangle) -> Result<Vec<Named<Position>>, Error>,
) -> Result<Vec<Named<Square>>, Error> {
    let mut seen = std::collections::BTreeSet::new();
    let mut units = Vec::new();
    for (number, &grid) in (1..).zip(layout.grids()) {
        for (name, positions) in make(grid)? {
            let squares: Vec<Square> =
                positions.into_iter().filter_map(|position| layout.square_at(position)).collect();
            if !squares.is_empty() && seen.insert(squares.clone()) {
                units.push((if layout.grids().len() > 1 { format!("{name} of grid {number}") } else { name }, squares));
            }
        }
    }
    Ok(units)
}

/// The height and width of a box.
fn box_size(settings: &Settings<'_>) -> Result<[usize; 2], Error> {
    match settings.optional::<Vec<i64>>("size")?.as_deref() {
        Some(&[rows @ 1..=0xffff, columns @ 1..=0xffff]) => Ok([rows as usize, columns as usize]),
        Some(_) => Err(settings.error("size", "`size` must be a height and a width, such as [2, 3]")),
        None => Ok(usual_box(settings.layout().symbols().count())),
    }
}

fn boxes(settings: &Settings<'_>, grid: Rectangle) -> Result<Vec<Vec<Position>>, Error> {
    let [rows, columns] = box_size(settings)?;
    if !grid.rows.is_multiple_of(rows) || !grid.columns.is_multiple_of(columns) {
        let message = format!("boxes of {rows}×{columns} do not tile a {}×{} grid", grid.rows, grid.columns);
        return Err(settings
            .error("size", message)
            .with_help("give them a `size` that does, or switch the rule off with `false`"));
    }
    let corners = Rectangle::of_size(grid.rows / rows, grid.columns / columns).positions();
    let tile = |corner: Position| Rectangle {
        top: grid.top + corner.row * rows,
        left: grid.left + corner.column * columns,
        rows,
        columns,
    };
    Ok(corners.map(|corner| tile(corner).positions().collect()).collect())
}

pub(super) fn too_large(name: &str, squares: &[Square], layout: &Layout) -> Error {
    Error::new(format!("{name} has {} squares, but there are only {} symbols", squares.len(), layout.symbols().count()))
}

/// Each symbol that a filling has more than once among the squares of the unit `name`.
pub(super) fn repeats(name: &str, squares: &[Square], layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
    let mut times = [0_u32; crate::symbols::MAX_SYMBOLS];
    for symbol in squares.iter().filter_map(|square| filling[square.index()]) {
        times[symbol.index()] += 1;
    }
    let repeated = layout.symbols().iter().filter(|symbol| times[symbol.index()] > 1);
    let violation = |symbol| {
        let holders: Vec<Square> =
            squares.iter().copied().filter(|square| filling[square.index()] == Some(symbol)).collect();
        let message = format!("{} repeats in {name}, at {}", layout.symbols().name(symbol), layout.names(&holders));
        Violation::new(message, holders)
    };
    repeated.map(violation).collect()
}

enum Style {
    Plain,
    Borders,
    Shades,
    Lines,
}

impl Style {
    fn marks(&self, regions: Vec<Vec<Square>>) -> Vec<Mark> {
        let mark = match self {
            Self::Plain => return Vec::new(),
            Self::Borders => Mark::Region,
            Self::Shades => Mark::Shade,
            Self::Lines => |squares| Mark::Path { squares, stroke: Stroke::Dashed, tag: String::new() },
        };
        regions.into_iter().map(mark).collect()
    }
}

/// Regions that demand nothing, for other rules to refer to.
struct Borders {
    regions: Vec<Vec<Square>>,
    style: Style,
}

impl Rule for Borders {
    fn post(&self, _: &mut Post<'_>) {}

    fn violations(&self, _: &Layout, _: &[Option<Symbol>]) -> Vec<Violation> {
        Vec::new()
    }

    fn describe(&self, _: &Layout) -> String {
        let marks = if matches!(self.style, Style::Borders) { "Heavy borders" } else { "Shades" };
        format!("{marks} show the regions. Symbols may repeat in one, unless another rule forbids it.")
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        self.style.marks(self.regions())
    }

    fn regions(&self) -> Vec<Vec<Square>> {
        self.regions.clone()
    }
}

struct Units {
    sentence: String,
    units: Vec<Named<Square>>,
    style: Style,
}

impl Units {
    /// `setting` is blamed for a unit that is too large.
    fn checked(
        settings: &Settings<'_>,
        setting: &str,
        sentence: &str,
        units: Vec<Named<Square>>,
        style: Style,
    ) -> Result<Box<dyn Rule>, Error> {
        let layout = settings.layout();
        match units.iter().find(|(_, squares)| squares.len() > layout.symbols().count()) {
            Some((name, squares)) => Err(too_large(name, squares, layout).at(settings.instance().value_place(setting))),
            None => Ok(Box::new(Self { sentence: capitalised(sentence), units, style })),
        }
    }
}

impl Rule for Units {
    fn post(&self, post: &mut Post<'_>) {
        for (name, squares) in &self.units {
            post.unit(name, squares);
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        self.units.iter().flat_map(|(name, squares)| repeats(name, squares, layout, filling)).collect()
    }

    fn describe(&self, _: &Layout) -> String {
        self.sentence.clone()
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        self.style.marks(self.regions())
    }

    fn regions(&self) -> Vec<Vec<Square>> {
        self.units.iter().map(|(_, squares)| squares.clone()).collect()
    }
}
