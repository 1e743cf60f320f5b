//! The names that every expression knows.

use super::tokens::is_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Prime,
    Connected,
    Fold(Fold),
    Len,
    Span,
    Windows,
    Pairs,
    Reversed,
    Join,
    Slice,
    Position,
    Geometry(Geometry),
}

/// Makes one number of any mix of numbers and lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Product,
    Min,
    Max,
    Distinct,
    All,
    Any,
    Number,
}

/// Depends on places alone, and never on the values in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    Board,
    Rows,
    Columns,
    Regions,
    Others,
    Blocks,
    Neighbours,
    Around,
    At,
    Apart,
    Ray,
    Segments,
    Row,
    Column,
    Region,
}

/// What a function or a rule wants in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Number,
    Square,
    List(&'static Wanted),
}

/// Each function as the manual writes it. `…` takes any number of arguments.
pub const FUNCTIONS: &[(&str, &str, Function)] = &[
    ("abs", "x", Function::Abs),
    ("prime", "x", Function::Prime),
    ("sum", "…", Function::Fold(Fold::Sum)),
    ("product", "…", Function::Fold(Fold::Product)),
    ("min", "…", Function::Fold(Fold::Min)),
    ("max", "…", Function::Fold(Fold::Max)),
    ("distinct", "…", Function::Fold(Fold::Distinct)),
    ("all", "…", Function::Fold(Fold::All)),
    ("any", "…", Function::Fold(Fold::Any)),
    ("number", "…", Function::Fold(Fold::Number)),
    ("connected", "squares", Function::Connected),
    ("len", "list", Function::Len),
    ("span", "low, high", Function::Span),
    ("windows", "list, size", Function::Windows),
    ("pairs", "list", Function::Pairs),
    ("reversed", "list", Function::Reversed),
    ("join", "…", Function::Join),
    ("slice", "list, first, last", Function::Slice),
    ("position", "value, list", Function::Position),
    ("blocks", "height, width", Function::Geometry(Geometry::Blocks)),
    ("neighbours", "square", Function::Geometry(Geometry::Neighbours)),
    ("neighbors", "square", Function::Geometry(Geometry::Neighbours)),
    ("around", "square", Function::Geometry(Geometry::Around)),
    ("at", "row, column", Function::Geometry(Geometry::At)),
    ("apart", "square, rows, columns", Function::Geometry(Geometry::Apart)),
    ("ray", "square, down, right", Function::Geometry(Geometry::Ray)),
    ("segments", "squares", Function::Geometry(Geometry::Segments)),
];

/// The functions that no kind can hide. Any other gives way to a defined kind, so that a new function breaks no file.
pub const RESERVED: &[&str] = &[
    "abs",
    "sum",
    "product",
    "min",
    "max",
    "distinct",
    "all",
    "any",
    "len",
    "span",
    "windows",
    "pairs",
    "blocks",
    "neighbours",
    "around",
    "at",
    "connected",
];

/// The lists that need no brackets.
pub const LISTS: &[(&str, Geometry)] = &[
    ("board", Geometry::Board),
    ("rows", Geometry::Rows),
    ("columns", Geometry::Columns),
    ("regions", Geometry::Regions),
    ("others", Geometry::Others),
];

/// What may follow a square and a dot.
pub const FIELDS: &[(&str, Geometry)] =
    &[("row", Geometry::Row), ("column", Geometry::Column), ("region", Geometry::Region)];

/// Whether a layer can have this name, after a square and a dot.
pub fn is_layer_name(name: &str) -> bool {
    is_name(name) && FIELDS.iter().all(|&(field, _)| field != name)
}

/// The numbers that need no brackets, and the list of them.
pub const VALUES: [&str; 3] = ["lowest", "highest", "values"];

/// Whether a name can stand alone for a layer, since it means nothing else there.
pub fn is_free_name(name: &str) -> bool {
    let mut taken = VALUES.into_iter().chain(LISTS.iter().map(|&(list, _)| list)).chain(["cells"]);
    !matches!(name.as_bytes(), [b'a'..=b'z']) && taken.all(|known| known != name)
}

/// What people write from other languages, with what they mean here.
pub const FOREIGN: &[(&str, &str)] = &[
    ("count", "to count, add up a test: `sum(c == 5 for c in cells)`"),
    ("range", "`span(low, high)` has the numbers from low to high, both included"),
    ("set", "`distinct(cells)` is how many different values there are"),
    ("unique", "`distinct(cells) == len(cells)` says that no value repeats"),
    ("zip", "`windows(cells, 2)` has each two in a row, and `for i in span(1, len(cells))` walks two lists together"),
    ("enumerate", "write `for i in span(1, len(cells))`, and use `cells[i]`"),
    ("index", "`position(value, list)` is where a value first appears"),
    ("value", "a square stands for its value"),
    ("n", "`highest` is the greatest value, and `len(values)` the number of symbols"),
];

impl Geometry {
    pub fn wants(self) -> &'static [Wanted] {
        match self {
            Self::Board | Self::Rows | Self::Columns | Self::Regions | Self::Others => &[],
            Self::Blocks | Self::At => &[Wanted::Number, Wanted::Number],
            Self::Neighbours | Self::Around | Self::Row | Self::Column | Self::Region => &[Wanted::Square],
            Self::Apart | Self::Ray => &[Wanted::Square, Wanted::Number, Wanted::Number],
            Self::Segments => &[Wanted::List(&Wanted::Square)],
        }
    }
}
