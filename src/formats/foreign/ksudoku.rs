//! KSudoku's shapes, which are boards with no givens.

use std::collections::HashSet;

use roxmltree::Node;

use super::draft::{block, on, unsupported};
use crate::error::Error;
use crate::formats::factory::{Factory, Imported};
use crate::layout::{MAX_SIDE, Position, Rectangle};
use crate::puzzle::{About, Alphabet, Definition};
use crate::rules::Instance;
use crate::symbols::MAX_SYMBOLS;

/// The most grids and cliques in a shape.
const MAX_GROUPS: usize = 256;

fn number(node: Node<'_, '_>, name: &str, most: usize) -> Result<usize, Error> {
    let value = node.attribute(name).and_then(|text| text.trim().parse().ok()).filter(|&value| value <= most);
    value.ok_or_else(|| Error::new(format!("`{}` needs `{name}`, a number up to {most}", node.tag_name().name())))
}

pub fn read(root: Node<'_, '_>, factory: &Factory) -> Result<Imported, Error> {
    let graph = root
        .children()
        .find(|node| node.has_tag_name("graph"))
        .ok_or_else(|| Error::new("this shape has no `graph`"))?;
    if graph.attribute("sizeZ").is_some_and(|depth| depth != "1") {
        return Err(Error::new("this is a Roxdoku shape, in three dimensions, and anydoku's boards are flat"));
    }
    let (order, columns, rows) =
        (number(graph, "order", MAX_SYMBOLS)?, number(graph, "sizeX", MAX_SIDE)?, number(graph, "sizeY", MAX_SIDE)?);
    if order * rows * columns == 0 || graph.children().filter(Node::is_element).count() > MAX_GROUPS {
        return Err(Error::new(format!(
            "a shape has at least one square and one symbol, and at most {MAX_GROUPS} groups"
        )));
    }
    let position = |index: usize| Position::new(index % rows, index / rows);
    let (mut grids, mut units) = (Vec::new(), Vec::new());
    for node in graph.children().filter(Node::is_element) {
        match node.tag_name().name() {
            "sudokugroups" => {
                let corner = position(if node.has_attribute("at") { number(node, "at", rows * columns)? } else { 0 });
                let grid = Rectangle { top: corner.row, left: corner.column, rows: order, columns: order };
                grids.push((grid, node.attribute("withblocks").is_none_or(|value| value == "1")));
            }
            "clique" => {
                let square = |word: &str| word.parse().ok().filter(|&index| index < rows * columns).map(position);
                let unit: Option<Vec<Position>> =
                    node.text().unwrap_or_default().split_whitespace().map(square).collect();
                units
                    .push(unit.ok_or_else(|| Error::new("a `clique` lists something that is no square of the shape"))?);
            }
            name => return Err(unsupported("KSudoku", &[name.to_owned()])),
        }
    }
    let mut definition = Definition {
        about: About { name: graph.attribute("name").map(str::to_owned), ..About::default() },
        size: Some([rows, columns].into()),
        symbols: Some(Alphabet::Count(order).into()),
        ..Definition::default()
    };
    let picture = |character: &dyn Fn(Position) -> char| -> String {
        (0..rows)
            .flat_map(|row| (0..columns).map(move |column| character(Position::new(row, column))).chain(['\n']))
            .collect()
    };
    // Where grids share boxes, the boxes of one may be listed as cliques.
    let boxes = |grid: &Rectangle| {
        let (grid, side) = (*grid, order.isqrt());
        let tiles = Rectangle::of_size(side, side).positions();
        tiles.map(move |tile| block(grid.at(tile.row * side, tile.column * side), [side, side]))
    };
    units.iter_mut().for_each(|unit| unit.sort());
    units.extend(grids.iter().filter(|(_, has_boxes)| *has_boxes).flat_map(|(grid, _)| boxes(grid)));
    let all_boxes: HashSet<Vec<Position>> = grids.iter().flat_map(|(grid, _)| boxes(grid)).collect();
    let has_boxes = order.isqrt().pow(2) == order && all_boxes.is_subset(&units.iter().cloned().collect());
    units.retain(|unit| !(has_boxes && all_boxes.contains(unit)));
    let squares: HashSet<Position> = units.iter().flatten().copied().collect();
    if grids.is_empty() {
        definition.shape = Some(picture(&|position| if squares.contains(&position) { '#' } else { '.' }).into());
    } else {
        definition.grids = Some(grids.iter().map(|(grid, _)| grid.to_string()).collect::<Vec<_>>().into());
        definition.rules.extend(["rows", "columns"].into_iter().chain(has_boxes.then_some("boxes")).map(Instance::new));
    }
    let are_regions =
        !has_boxes && (1..=26).contains(&units.len()) && units.iter().map(Vec::len).sum::<usize>() == squares.len();
    if are_regions {
        let name =
            |position| units.iter().zip('A'..).find(|(unit, _)| unit.contains(&position)).map_or('.', |(_, name)| name);
        definition.rules.push(Instance::new("regions").with("map", picture(&name)));
    } else {
        definition.rules.extend(units.iter().map(|unit| on("unit", unit)));
    }
    let kind = graph.attribute("specific-type").filter(|kind| matches!(*kind, "KillerSudoku" | "Mathdoku"));
    let warning = kind.map(|kind| format!("KSudoku makes the cages of a {kind} for each game, so this shape has none"));
    factory.own(&definition, warning.into_iter().collect())
}
