//! Constraint strings of Interactive Sudoku Solver: a run of `.Type~argument~argument`.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::draft::{Draft, block, cells_text, on, unsupported};
use super::lz::sextet;
use crate::error::{Error, prefixed};
use crate::formats::factory::{Factory, Imported};
use crate::layout::{Position, Rectangle};
use crate::rules::Instance;

/// The most lines that one string is spread over.
pub const MAX_LINES: usize = 2000;
/// The most bytes of arguments in one item.
const MAX_ITEM_BYTES: usize = 16 << 10;

/// Types that are a rule over their squares and nothing else.
const OVER_SQUARES: &[(&str, &str)] = &[
    ("Thermo", "thermo"),
    ("Renban", "renban"),
    ("Palindrome", "palindrome"),
    ("Between", "between"),
    ("Zipper", "zipper"),
    ("Entropic", "entropic"),
    ("RegionSumLine", "region-sum"),
    ("DoubleArrow", "double-arrow"),
    ("AllDifferent", "unit"),
];
/// Types whose first argument is a number, with the setting that it is.
const WITH_NUMBER: &[(&str, &str, &str)] = &[
    ("Sum", "sum", "sum"),
    ("Whisper", "whisper", "difference"),
    ("Lockout", "lockout", "difference"),
    ("Modular", "modular", "modulus"),
];
/// Types that hold for each pair of neighbours among their squares.
const OVER_NEIGHBOURS: &[(&str, &str)] =
    &[("WhiteDot", "white-dot"), ("BlackDot", "black-dot"), ("X", "x"), ("V", "v"), ("GreaterThan", "greater-than")];

pub fn is_string(text: &str) -> bool {
    let Some(item) = text.strip_prefix('.').map(|rest| rest.trim_start_matches('.')) else { return false };
    let is_type = matches!(item.as_bytes(), [b'A'..=b'Z', b'a'..=b'w' | b'y' | b'z', b'a'..=b'z', ..]);
    (is_type && text.len() - item.len() < 3)
        || (item.starts_with(|first: char| first.is_ascii_uppercase() || "~%".contains(first))
            && (item.contains('~') || item.contains("%7E")))
}

/// Whether a line could carry on a string.
pub fn continues(line: &str) -> bool {
    is_string(line) || (line.contains('~') && !line.contains(['/', ' ']))
}

/// Whether some lines are one string, and not a string each.
pub fn are_one(lines: &[String]) -> Result<bool, Error> {
    let is_wrapped = lines.iter().any(|line| !is_string(line));
    if lines.len() == 1 || is_wrapped || lines.iter().all(|line| line.matches('.').count() == 1) {
        return Ok(true);
    }
    if lines[1..].iter().any(|line| line.contains(".Shape"))
        || lines.iter().filter(|line| line.contains(".~")).count() > 1
    {
        return Ok(false);
    }
    Err(Error::new(format!(
        "these {} lines of Interactive Sudoku Solver could be one puzzle, or a puzzle each",
        lines.len()
    ))
    .with_help("`--from iss` reads them as one, and `--from line` as several"))
}

struct Import {
    draft: Draft,
    /// The height and width of a box, if the board can have boxes.
    boxes: Option<[usize; 2]>,
    has_boxes: bool,
}

pub fn read(text: &str, factory: &Factory) -> Result<Imported, Error> {
    let text: String = text.trim_end_matches([',', ';']).split_whitespace().collect();
    let items =
        text.strip_prefix('.').ok_or_else(|| Error::new("a string of Interactive Sudoku Solver starts with `.`"))?;
    let items = || items.split('.').map(|item| item.split_once('~').unwrap_or((item, "")));
    let setting = |wanted: &str| items().find(|&(name, _)| name == wanted).map(|(_, arguments)| arguments);
    let draft = shaped(setting("Shape").unwrap_or("9x9"))?;
    let Rectangle { rows, columns, .. } = draft.board;
    let size =
        setting("RegionSize").map(number).transpose()?.map_or(rows.max(columns), |size| size.clamp(0, 64) as usize);
    let shapes = (2..=size.isqrt()).rev().filter(|&short| size.is_multiple_of(short));
    let boxes = shapes
        .flat_map(|short| [[short, size / short], [size / short, short]])
        .find(|&[height, width]| rows.is_multiple_of(height) && columns.is_multiple_of(width));
    let mut import = Import { draft, boxes, has_boxes: boxes.is_some() && setting("NoBoxes").is_none() };
    if let Some(size) = boxes.filter(|_| import.has_boxes) {
        import.draft.add_boxes("boxes", size)?;
    }
    let mut unknown = Vec::new();
    for (name, arguments) in items() {
        if arguments.len() > MAX_ITEM_BYTES {
            return Err(Error::new(format!("`.{name}~…` is longer than the limit of {} KB", MAX_ITEM_BYTES >> 10)));
        }
        let arguments: Vec<&str> = arguments.split_terminator('~').collect();
        let is_known = import.item(name, &arguments).map_err(|error| prefixed(&format!("in `.{name}~…`, "), &error))?;
        if !is_known && unknown.len() < 20 && !unknown.iter().any(|known| known == name) {
            unknown.push(name.to_owned());
        }
        // Its extra squares would make every later item look damaged.
        if name == "Var" {
            break;
        }
    }
    if unknown.is_empty() {
        import.draft.finish(factory)
    } else {
        Err(unsupported("Interactive Sudoku Solver", &unknown))
    }
}

/// `6x6`, `6x6~9` or `9x9~0-8`.
fn shaped(shape: &str) -> Result<Draft, Error> {
    let count =
        |text: &str| text.parse::<u8>().map(usize::from).map_err(|_| Error::new(format!("`{shape}` is not a shape")));
    let mut parts = shape.split('~');
    let (rows, columns) = parts.next().and_then(|size| size.split_once('x')).unwrap_or_default();
    let mut draft = Draft::new(count(rows)?, count(columns)?)?;
    if let Some(values) = parts.next().filter(|values| !values.is_empty()) {
        let (lowest, highest) = values.split_once('-').unwrap_or(("1", values));
        draft.set_values(count(lowest)?, (count(highest)? + 1).saturating_sub(count(lowest)?))?;
    }
    match parts.next().filter(|&kind| kind != "Sudoku") {
        Some(kind) => Err(unsupported("Interactive Sudoku Solver", &[format!("Shape~…~{kind}")])),
        None => Ok(draft),
    }
}

fn number(text: &str) -> Result<i64, Error> {
    text.parse().map_err(|_| Error::new(format!("`{text}` is not a number")))
}

fn numbers<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Vec<i64>, Error> {
    texts.map(number).collect()
}

fn coordinate(character: u8) -> Option<usize> {
    (char::from(character).to_digit(36)? as usize).checked_sub(1)
}

fn square(name: &str) -> Result<Position, Error> {
    let position = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => coordinate(row).zip(coordinate(column)),
        _ => None,
    };
    position
        .map(|(row, column)| Position::new(row, column))
        .ok_or_else(|| Error::new(format!("`{name}` is not a square")))
}

fn squares(names: &[&str]) -> Result<Vec<Position>, Error> {
    names.iter().map(|name| square(name)).collect()
}

/// The bits of some base64, six at a time.
fn sextets(text: &str) -> Result<Vec<u8>, Error> {
    text.trim_end_matches('=')
        .chars()
        .map(sextet)
        .collect::<Option<_>>()
        .ok_or_else(|| Error::new(format!("`{text}` is not base64")))
}

impl Import {
    /// Adds an item's rules, and tells whether there are any for it.
    fn item(&mut self, name: &str, arguments: &[&str]) -> Result<bool, Error> {
        let (first, rest) = arguments.split_first().map_or(("", arguments), |(first, rest)| (*first, rest));
        let draft = &mut self.draft;
        let starts_at_one = draft.symbols.values()[0] == 1;
        match name {
            // `And` only groups items, outside an `Or`.
            "Shape" | "NoBoxes" | "RegionSize" | "SearchPriority" | "And" | "End" => {}
            "" | "Given" => {
                for given in arguments {
                    let (name, values) = given.split_once('_').unwrap_or((given, ""));
                    draft.give(square(name)?, &numbers(values.split('_'))?)?;
                }
            }
            "Jigsaw" => self.jigsaw(arguments.last().unwrap_or(&""))?,
            "Diagonal" => draft.add_diagonals(number(first)? <= 0, number(first)? > 0)?,
            "AntiKnight" => draft.add(Instance::new("anti-knight"))?,
            "AntiKing" => draft.add(Instance::new("anti-king"))?,
            "AntiConsecutive" => draft.add(Instance::new("non-consecutive"))?,
            "StrictKropki" => draft.add_unmarked(&["white-dot", "black-dot"], &["white-dot", "black-dot"])?,
            "StrictXV" => draft.add_unmarked(&["x", "v"], &["x", "v"])?,
            "DisjointSets" => self.boxes.map_or(Ok(()), |size| draft.add_boxes("disjoint-groups", size))?,
            "Windoku" => self.boxes.map_or(Ok(()), |size| draft.add_windows(size))?,
            "Cage" => draft.add_cage(&squares(rest)?, number(first)?)?,
            "Sum" if first.contains('_') => return Ok(false),
            "Whisper" if square(first).is_ok() => {
                draft.add(on("whisper", &squares(arguments)?).with("difference", 5))?
            }
            "Arrow" => draft.add(on("arrow", &squares(rest)?).with("circle", square(first)?.to_string()))?,
            "PillArrow" if draft.symbols.values().iter().all(|&value| value <= 9) => {
                let mut cells = squares(rest)?;
                let shaft = cells.split_off((number(first)?.max(0) as usize).min(cells.len()));
                cells.sort();
                draft.add(on("arrow", &shaft).with("circle", cells_text(&cells)))?;
            }
            "Quad" => {
                let cells = block(square(first)?, [2, 2]);
                draft.add(on("quadruple", &cells).with("values", numbers(rest.iter().copied())?))?;
            }
            "ContainAtLeast" => {
                draft.add(on("quadruple", &squares(rest)?).with("values", numbers(first.split('_'))?))?;
            }
            "EqualSum" => {
                let groups = arguments.split(|&argument| argument == "-").map(|group| Ok(cells_text(&squares(group)?)));
                draft.add(Instance::new("equal-sums").with("groups", groups.collect::<Result<Vec<_>, Error>>()?))?;
            }
            "SameValues" if number(first)? == rest.len() as i64 && rest.len() > 1 => {
                let cells = squares(rest)?;
                draft.add(on("clone", &cells[1..]).with("copy", cells_text(&cells[..cells.len() - 1])))?;
            }
            "Indexing" if starts_at_one => {
                draft.add(on("indexer", &squares(rest)?).with("along", if first == "R" { "column" } else { "row" }))?;
            }
            "LittleKiller" => self.little_killer(number(first)?, square(rest.first().unwrap_or(&""))?)?,
            "Sandwich" => {
                let cells = self.line(rest.first().unwrap_or(&""))?;
                // In a shorter line, ISS takes the lowest and the highest that happen to be there.
                if cells.len() < self.draft.symbols.count() {
                    return Ok(false);
                }
                self.draft.add(on("sandwich", &cells).with("sum", number(first)?))?;
            }
            "XSum" => self.outside_clues("x-sum", "sum", first, rest)?,
            // ISS does not count a 0 as seen.
            "Skyscraper" if draft.symbols.values()[0] > 0 => self.outside_clues("skyscraper", "count", first, rest)?,
            "Pair" | "PairX" | "Binary" | "BinaryX" => self.pairs(name, first, rest)?,
            "Regex" if draft.symbols.values().iter().all(|&value| value <= 9) => {
                let pattern = pattern(first)?;
                for line in rest.split(|argument| argument.is_empty()).filter(|line| !line.is_empty()) {
                    draft.add(on("regex", &squares(line)?).with("pattern", pattern.as_str()))?;
                }
            }
            _ => return self.listed(name, arguments),
        }
        Ok(true)
    }

    fn listed(&mut self, name: &str, arguments: &[&str]) -> Result<bool, Error> {
        if let Some((_, key)) = OVER_SQUARES.iter().find(|(known, _)| *known == name) {
            self.draft.add(on(key, &squares(arguments)?))?;
        } else if let Some((_, key, setting)) = WITH_NUMBER.iter().find(|(known, ..)| *known == name) {
            let (first, rest) = arguments.split_first().unwrap_or((&"", &[]));
            self.draft.add(on(key, &squares(rest)?).with(setting, number(first)?))?;
        } else if let Some((_, key)) = OVER_NEIGHBOURS.iter().find(|(known, _)| *known == name) {
            let cells = squares(arguments)?;
            let mut pairs =
                cells.into_iter().array_combinations().filter(|[one, other]| one.distance(*other) == 1).peekable();
            pairs.peek().ok_or_else(|| Error::new("no two squares are neighbours"))?;
            pairs.try_for_each(|pair| self.draft.add(on(key, &pair)))?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn jigsaw(&mut self, map: &str) -> Result<(), Error> {
        let board = self.draft.board;
        if map.chars().count() != board.rows * board.columns {
            return Err(Error::new(format!(
                "the map does not have a character for each of {} squares",
                board.rows * board.columns
            )));
        }
        let mut regions = map.chars().zip(board.positions()).into_group_map();
        // The squares that are in no piece share a character too.
        regions.retain(|_, cells| (board.rows.max(board.columns)..=self.draft.symbols.count()).contains(&cells.len()));
        if !self.has_boxes {
            let labels: Vec<_> = map.chars().map(|name| regions.contains_key(&name).then_some(name as usize)).collect();
            return self.draft.add_regions(&labels).map(drop);
        }
        // Pieces become units, not regions, so that a region-sum line still follows the boxes, as in ISS.
        map.chars().filter_map(|name| regions.remove(&name)).try_for_each(|cells| self.draft.add(on("unit", &cells)))
    }

    fn little_killer(&mut self, sum: i64, start: Position) -> Result<(), Error> {
        let board = self.draft.board;
        let direction = match start {
            Position { column: 0, .. } => [1, 1],
            Position { row: 0, .. } => [1, -1],
            Position { column, .. } if column + 1 == board.columns => [-1, -1],
            Position { row, .. } if row + 1 == board.rows => [-1, 1],
            _ => return Err(Error::new(format!("{start} is not at an edge"))),
        };
        self.draft.add(on("little-killer", &self.draft.ray(start, direction)).with("sum", sum))
    }

    /// The squares of `R3` or `C3`.
    fn line(&self, name: &str) -> Result<Vec<Position>, Error> {
        let cells = match *name.as_bytes() {
            [b'R' | b'r', row] => coordinate(row).map(|row| self.draft.ray(Position::new(row, 0), [0, 1])),
            [b'C' | b'c', column] => coordinate(column).map(|column| self.draft.ray(Position::new(0, column), [1, 0])),
            _ => None,
        };
        cells.filter(|cells| !cells.is_empty()).ok_or_else(|| Error::new(format!("`{name}` is not a row or a column")))
    }

    fn outside_clues(&mut self, key: &str, setting: &str, line: &str, clues: &[&str]) -> Result<(), Error> {
        let mut cells = self.line(line)?;
        for clue in clues.iter().take(2) {
            if !clue.is_empty() {
                self.draft.add(on(key, &cells).with(setting, number(clue)?))?;
            }
            cells.reverse();
        }
        Ok(())
    }

    /// A table with a bit for each pair of values, then lists of squares, each after a name or an empty argument.
    fn pairs(&mut self, name: &str, table: &str, lists: &[&str]) -> Result<(), Error> {
        let mut sextets = sextets(table)?;
        if name.starts_with("Binary") {
            // The older types swap the last two characters of the alphabet.
            sextets.iter_mut().filter(|sextet| **sextet >= 62).for_each(|sextet| *sextet ^= 1);
        }
        let values = self.draft.symbols.values();
        if values.len() > 16 {
            return Err(Error::new("a table is for at most 16 values"));
        }
        let pairs = values.iter().flat_map(|&first| values.iter().map(move |&second| vec![first, second]));
        let is_allowed = |bit: usize| sextets.get(bit / 6).is_some_and(|sextet| sextet >> (bit % 6) & 1 == 1);
        let allowed: Vec<Vec<i64>> =
            pairs.enumerate().filter(|&(bit, _)| is_allowed(bit)).map(|(_, pair)| pair).collect();
        for list in
            lists.split(|argument| argument.is_empty() || argument.starts_with('_')).filter(|list| list.len() > 1)
        {
            let cells = squares(list)?;
            let mut add = |instance: Instance| self.draft.add(instance.with("allow", allowed.clone()));
            match name.ends_with('X') {
                true => cells.into_iter().array_combinations::<2>().try_for_each(|pair| add(on("custom", &pair)))?,
                false => add(on("custom", &cells).with("window", 2))?,
            }
        }
        Ok(())
    }
}

/// A pattern in base64, or in older strings with percent escapes.
fn pattern(text: &str) -> Result<String, Error> {
    let Ok(sextets) = sextets(text) else { return Ok(percent_decode_str(text).decode_utf8_lossy().into_owned()) };
    let byte = |index: usize| {
        let both = u16::from(sextets[index * 4 / 3]) << 6 | u16::from(sextets[index * 4 / 3 + 1]);
        char::from((both >> (4 - index % 3 * 2)) as u8)
    };
    Ok((0..sextets.len() * 3 / 4).map(byte).collect())
}
