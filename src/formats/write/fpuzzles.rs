//! The JSON of f-puzzles, which SudokuPad loads too. A clue is written only where it means just the same there.

use serde_json::{Map, Value, json};

use super::plain::{self, carries};
use super::settings;
use crate::error::Error;
use crate::formats::Factory;
use crate::formats::foreign::fpuzzles::{self, ADDED, DIRECTIONS, LINES, OUTSIDE};
use crate::layout::{Layout, Position, Square};
use crate::puzzle::{Loader, Puzzle};
use crate::rules::Clue;
use crate::words::join;

struct Export<'a> {
    layout: &'a Layout,
    clues: &'a [Clue],
    /// The clue whose regions are drawn as the grid's.
    regions: Option<&'a Clue>,
    cells: Vec<Value>,
    object: Map<String, Value>,
}

/// The part of a link that holds the puzzle.
pub fn data(puzzle: &Puzzle, site: &str) -> Result<String, Error> {
    let (layout, clues) = (puzzle.layout(), puzzle.variant().clues());
    let (symbols, side) = (layout.symbols(), layout.rows());
    let with_key = |key: &str| clues.iter().find(|clue| clue.plugin().key == key);
    let mut lost: Vec<String> = ["rows", "columns"]
        .into_iter()
        .filter(|key| with_key(key).is_none())
        .map(|key| format!("the lack of `{key}`"))
        .collect();
    let shape = (!plain::is_square(layout))
        .then(|| "a board that is not one square grid with a symbol for each column".to_owned());
    carries(site, Vec::from_iter(shape))?;
    if !symbols.values().iter().copied().eq(1..=side as i64) {
        lost.push(format!("symbols whose values are not 1 to {side}"));
    }
    let given =
        |given: &Option<_>| given.map_or(json!({}), |symbol| json!({ "value": symbols.value(symbol), "given": true }));
    let cells = puzzle.givens().iter().map(given).collect();
    let mut export =
        Export { layout, clues, regions: with_key("regions").or(with_key("boxes")), cells, object: Map::new() };
    export.mark_regions();
    for clue in clues {
        let key = clue.plugin().key;
        let name = if FORMS.contains(&key) || LINES.iter().any(|&(_, rule)| rule == key) {
            format!("`{key}` as it is in {}", clue.title())
        } else {
            format!("`{key}`")
        };
        if export.clue(clue).is_none() && !lost.iter().any(|known| known.starts_with(&format!("`{key}`"))) {
            lost.push(name);
        }
    }
    carries(site, lost)?;

    let about = &puzzle.about;
    let solution = puzzle
        .solution
        .iter()
        .flatten()
        .map(|entry| entry.map(|symbol| symbols.value(symbol)))
        .collect::<Option<Vec<_>>>();
    let mut object = Map::from_iter([("size".to_owned(), json!(side))]);
    let top = [
        ("title", json!(about.name)),
        ("author", json!(about.author)),
        ("grid", export.cells.chunks(side).collect()),
        ("solution", json!(solution.filter(|values| !values.is_empty()))),
    ];
    object.extend(top.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value)));
    object.extend(export.object);
    // Some clues take another form there, so the rules in words are those of what was written.
    let mut object = Value::Object(object);
    let written = fpuzzles::read(&object, &Factory::plain(&Loader::new()))?.puzzle;
    let description = about.description.iter().map(|text| format!("{text}\n"));
    object["ruleset"] = join(description.chain(fpuzzles::sentences(&object, &written)), "\n").into();
    Ok(lz_str::compress_to_base64(&object.to_string()).trim_end_matches('=').to_owned())
}

/// Rules that f-puzzles has in only some of their forms.
const FORMS: &[&str] = &[
    "disjoint-groups",
    "non-consecutive",
    "unmarked",
    "maximum",
    "minimum",
    "white-dot",
    "black-dot",
    "x",
    "v",
    "little-killer",
    "quadruple",
    "sandwich",
    "x-sum",
    "skyscraper",
    "candidates",
];

impl Export<'_> {
    fn name(&self, square: Square) -> String {
        self.layout.position(square).to_string().to_uppercase()
    }

    fn names(&self, squares: &[Square]) -> Value {
        squares.iter().map(|&square| self.name(square)).collect()
    }

    fn with_key(&self, key: &str) -> impl Iterator<Item = &Clue> {
        self.clues.iter().filter(move |clue| clue.plugin().key == key)
    }

    fn set(&mut self, key: &str) {
        self.object.insert(key.to_owned(), true.into());
    }

    /// Adds a clue under a key, with a drawing of it if the sites would show none.
    fn push(&mut self, key: &str, mut item: Value) {
        if let Some(settings) = item.as_object_mut() {
            settings.retain(|_, value| !value.is_null());
        }
        if let Some(&(_, name, colour, _)) = ADDED.iter().find(|(known, ..)| *known == key) {
            self.draw(key, &item, name, colour);
        }
        if let Value::Array(items) = self.object.entry(key).or_insert(json!([])) {
            items.push(item);
        }
    }

    fn draw(&mut self, key: &str, item: &Value, name: &str, colour: &str) {
        if let Some(line) = item["lines"][0].as_array() {
            self.push(
                "line",
                json!({ "lines": item["lines"], "outlineC": colour, "width": 0.25, "fromConstraint": name }),
            );
            let rings = match key {
                "slowthermometer" => 1,
                "doublearrow" | "lockout" => 2,
                _ => 0,
            };
            for end in [line.first(), line.last()].into_iter().take(rings) {
                let ring = json!({ "cells": [end], "baseC": colour, "outlineC": colour, "fontC": "#000000", "width": 0.8, "height": 0.8, "fromConstraint": name });
                self.push("circle", ring);
            }
        } else if item["cells"].is_array() {
            self.push(
                "cage",
                json!({ "cells": item["cells"], "outlineC": colour, "fontC": "#000000", "fromConstraint": name }),
            );
        } else {
            // The frame tells the two from each other, and from a sandwich.
            for (text, size) in [(json!(if key == "xsum" { "◯" } else { "▯" }), 1.2), (item["value"].clone(), 0.7)]
            {
                self.push("text", json!({ "cells": [item["cell"]], "value": text, "fontC": colour, "size": size, "fromConstraint": name }));
            }
        }
    }

    fn mark_regions(&mut self) {
        let mut numbers = vec![None; self.cells.len()];
        for (number, region) in self.regions.iter().flat_map(|clue| clue.rule().regions()).enumerate() {
            region.iter().for_each(|square| numbers[square.index()] = Some(number));
        }
        let [height, width] = settings::usual_size(self.layout);
        for (square, number) in self.layout.squares().zip(numbers) {
            let Position { row, column } = self.layout.position(square);
            if number != Some(row / height * height + column / width) {
                self.cells[square.index()]["region"] = json!(number);
            }
        }
    }

    fn unit(&mut self, squares: &[Square]) {
        let key = if squares.len() == self.layout.rows() { "extraregion" } else { "killercage" };
        self.push(key, json!({ "cells": self.names(squares) }));
    }

    /// Writes a clue, unless it cannot be.
    fn clue(&mut self, clue: &Clue) -> Option<()> {
        let (key, layout) = (clue.plugin().key, self.layout);
        let squares = settings::squares(clue, "cells", layout);
        let positions: Vec<Position> = squares.iter().map(|&square| layout.position(square)).collect();
        let cells = self.names(&squares);
        let value = |name: &str| settings::integer(clue, name).map(|value| value.to_string());
        match key {
            "rows" | "columns" => {}
            "boxes" | "regions" if self.regions.is_some_and(|drawn| std::ptr::eq(drawn, clue)) => {}
            "boxes" | "regions" => clue.rule().regions().iter().for_each(|region| self.unit(region)),
            "unit" => self.unit(&squares),
            "diagonals" => {
                let which = settings::texts(clue, "which");
                [("anti", "diagonal-"), ("main", "diagonal+")]
                    .iter()
                    .filter(|(other, _)| !which.contains(other))
                    .for_each(|(_, key)| self.set(key));
            }
            "disjoint-groups" => {
                let boxes = self.regions.filter(|drawn| drawn.plugin().key == "boxes")?;
                (settings::box_size(boxes, layout) == settings::box_size(clue, layout))
                    .then(|| self.set("disjointgroups"))?;
            }
            "anti-knight" | "anti-king" => self.set(&key.replace('-', "")),
            "non-consecutive" => self.negative(&["white-dot"], &[])?,
            "unmarked" => {
                let (not, marks) = (settings::texts(clue, "not"), settings::texts(clue, "marks"));
                self.negative(&not, if clue.instance().settings.contains_key("marks") { &marks } else { &not })?;
            }
            "candidates" => self.candidates(&squares, &settings::integers(clue, "values"))?,
            "odd" | "even" | "minimum" | "maximum" => {
                // There, all the squares of one kind are a single clue.
                let touches = |other: &Clue| {
                    let theirs = settings::squares(other, "cells", layout);
                    !std::ptr::eq(other, clue)
                        && theirs.iter().any(|&square| {
                            squares.contains(&square) || layout.neighbours(square).any(|next| squares.contains(&next))
                        })
                };
                (matches!(key, "odd" | "even") || !self.with_key(key).any(touches)).then_some(())?;
                squares.iter().for_each(|&square| self.push(key, json!({ "cell": self.name(square) })));
            }
            "indexer" => {
                let is_along_column = settings::texts(clue, "along") == ["column"];
                self.push(if is_along_column { "rowindexer" } else { "columnindexer" }, json!({ "cells": cells }));
            }
            "white-dot" | "black-dot" | "x" | "v" if positions[0].distance(positions[1]) != 1 => return None,
            "white-dot" => self.push("difference", json!({ "cells": cells, "value": value("difference") })),
            "black-dot" => self.push("ratio", json!({ "cells": cells, "value": value("ratio") })),
            "x" | "v" => self.push("xv", json!({ "cells": cells, "value": key.to_uppercase() })),
            "cage" => self.push("killercage", json!({ "cells": cells, "value": value("sum") })),
            "quadruple" => {
                let (corner, values) = (positions.iter().min()?, settings::integers(clue, "values"));
                let mut block = corner.towards(Position::new(corner.row + 1, corner.column + 1));
                (positions.len() == 4 && values.len() <= 4 && block.all(|position| positions.contains(&position)))
                    .then_some(())?;
                self.push("quadruple", json!({ "cells": cells, "values": values }));
            }
            "clone" => self.push(
                "clone",
                json!({ "cells": cells, "cloneCells": self.names(&settings::squares(clue, "copy", layout)) }),
            ),
            "arrow" => {
                let circle = settings::squares(clue, "circle", layout);
                let distance = |square: &&Square| layout.position(**square).distance(positions[0]);
                let line = [&[*circle.iter().min_by_key(distance)?], &squares[..]].concat();
                self.push("arrow", json!({ "lines": [self.names(&line)], "cells": self.names(&circle) }));
            }
            // A thermometer of two squares says the same.
            "greater-than" => self.push("thermometer", json!({ "lines": [self.names(&[squares[1], squares[0]])] })),
            "little-killer" => {
                let (cell, direction) = self.outside(&squares, DIRECTIONS.iter().map(|&(_, direction)| direction))?;
                let name = DIRECTIONS.iter().find(|(_, known)| *known == direction)?.0;
                self.push(
                    "littlekillersum",
                    json!({ "cell": cell, "cells": cells, "direction": name, "value": value("sum") }),
                );
            }
            _ => match OUTSIDE.iter().find(|&&(_, rule, _)| rule == key) {
                Some(&(name, _, setting)) => {
                    let (cell, _) = self.outside(&squares, [[0, 1], [1, 0], [0, -1], [-1, 0]].into_iter())?;
                    self.push(name, json!({ "cell": cell, "value": value(setting) }));
                }
                None => self.line(clue, &squares)?,
            },
        }
        Some(())
    }

    fn line(&mut self, clue: &Clue, squares: &[Square]) -> Option<()> {
        let (key, is_loop) = (clue.plugin().key, squares.first() == squares.last());
        let name = LINES.iter().find(|&&(_, rule)| rule == key)?.0;
        let (difference, modulus) = (settings::integer(clue, "difference"), settings::integer(clue, "modulus"));
        let is_same_there = match key {
            "region-sum" => {
                !is_loop
                    && self.with_key("regions").count() <= 1
                    && (self.with_key("regions").count() == 1 || self.with_key("boxes").count() == 1)
            }
            "modular" => modulus.is_none_or(|modulus| modulus == 3),
            "lockout" => self.layout.rows() == 9 && difference.is_none_or(|difference| difference == 4),
            _ => true,
        };
        let squares = if is_loop && matches!(key, "renban" | "nabner") { &squares[1..] } else { squares };
        let value = difference.filter(|_| key == "whisper").map(|difference| difference.to_string());
        let name = if settings::is_true(clue, "slow") { "slowthermometer" } else { name };
        (is_same_there && squares.len() > 1)
            .then(|| self.push(name, json!({ "lines": [self.names(squares)], "value": value })))
    }

    /// The place outside the board from which these squares run, in one of the directions, to the far edge.
    fn outside(
        &self,
        squares: &[Square],
        mut directions: impl Iterator<Item = [isize; 2]>,
    ) -> Option<(String, [isize; 2])> {
        let [down, right] = directions.find(|&direction| self.layout.is_crossed_by(squares, direction.into()))?;
        let Position { row, column } = self.layout.position(squares[0]);
        Some((format!("R{}C{}", row as isize + 1 - down, column as isize + 1 - right), [down, right]))
    }

    fn candidates(&mut self, squares: &[Square], values: &[i64]) -> Option<()> {
        for square in squares {
            let cell = &mut self.cells[square.index()];
            let is_open = |value: &&i64| {
                let is_marked = cell["givenPencilMarks"].as_array().is_none_or(|marks| marks.contains(&json!(value)));
                values.contains(value) && is_marked && cell["value"].as_i64().is_none_or(|given| given == **value)
            };
            let marks: Vec<i64> = self.layout.symbols().values().iter().filter(is_open).copied().collect();
            marks.first()?;
            if cell["value"].is_null() {
                // SudokuPad shows only the second.
                (cell["givenPencilMarks"], cell["centerPencilMarks"]) = (json!(marks), json!(marks));
            }
        }
        Some(())
    }

    /// There, a dot of either colour lifts both rules about dots, an X or a V lifts both about sums, and nothing else does.
    fn negative(&mut self, not: &[&str], marks: &[&str]) -> Option<()> {
        const KINDS: [&str; 4] = ["white-dot", "black-dot", "x", "v"];
        let is_dot = |kind: &str| kind.ends_with("dot");
        let present: Vec<&str> = KINDS.into_iter().filter(|kind| self.with_key(kind).next().is_some()).collect();
        let lifts_alike =
            not.iter().all(|rule| present.iter().all(|kind| marks.contains(kind) == (is_dot(kind) == is_dot(rule))));
        let are_doubles =
            self.with_key("black-dot").all(|dot| settings::integer(dot, "ratio").is_none_or(|ratio| ratio == 2));
        (lifts_alike && not.contains(&"x") == not.contains(&"v") && (are_doubles || !not.contains(&"black-dot")))
            .then_some(())?;
        for &rule in not {
            match rule {
                "white-dot" => self.set("nonconsecutive"),
                "black-dot" => self.push("negative", json!("ratio")),
                "x" => self.push("negative", json!("xv")),
                _ => {}
            }
        }
        Some(())
    }
}
