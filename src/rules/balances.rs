//! Groups of squares that all have the same sum.

use std::sync::Arc;

use super::language::Board;
use super::line::{self, without_closing};
use super::reading::{Reading, missing};
use super::rule::LoadedRule;
use super::{Canvas, Counterpart, Kind, Plugin, Post, Proposal, Proposer, Rule, Setting, Settings, Violation};
use crate::error::Error;
use crate::layout::{Layout, MAX_CELLS, Square};
use crate::marks::{Colour, Mark, Shape, Stroke};
use crate::symbols::Symbol;
use crate::words::{join, list};

/// With more groups than this, each is compared with the smallest alone, not with every other.
const MAX_PAIRED_GROUPS: usize = 9;

pub const EQUAL_SUMS: Plugin = Plugin::new(
    "equal-sums",
    "Groups marked = have the same sum.",
    &[Setting::required("groups", Kind::Groups, "the squares of each group")],
    r#"{ groups = ["r1c1 r1c2", "r3c3 r4c3"] }"#,
    |settings| {
        let (mut groups, mut count) = (Vec::new(), 0);
        for text in settings.required::<Vec<String>>("groups")? {
            let group = settings.cells_in("groups", [text.as_str()])?;
            count += group.len();
            if count > MAX_CELLS {
                return Err(settings.error("groups", format!("`groups` lists more than {MAX_CELLS} squares")));
            }
            groups.push(group);
        }
        if groups.is_empty() {
            return Err(settings.error("groups", "`groups` names no square"));
        }
        let outline = |group: &Vec<Square>| Mark::Outline { squares: group.clone(), label: "=".to_owned() };
        Ok(Box::new(EqualSums {
            noun: "equal sums",
            marks: groups.iter().map(outline).collect(),
            groups,
            colour: None,
        }))
    },
)
.with_reasoning("equal-sums", 20, "the groups have the same sum");

pub const DOUBLE_ARROW: Plugin = Plugin::new(
    "double-arrow",
    "The values on a line marked DA add to the sum of the two circles at its ends.",
    &[line::CELLS],
    r#""r1c1 r2c2 r2c3 r1c4""#,
    |settings| {
        let squares = settings.cells("cells")?;
        let (ends, inner) = line::parts(&squares);
        let marks = line::with_ends(&squares, Shape::Ring, "DA");
        Ok(Box::new(EqualSums {
            noun: "double arrow",
            groups: vec![ends.to_vec(), inner.to_vec()],
            marks,
            colour: Some(Colour::MAROON),
        }))
    },
)
.with_reasoning("arrow-sum", 18, "a double arrow's line adds to the sum of its two ends")
.with_proposer(
    Proposer::lines(10, |canvas| {
        canvas.line(|_| true, |values| values.iter().sum::<i64>() == 2 * (values[0] + values[values.len() - 1]))
    })
    .with_size(4, 6),
)
.with_counterpart(|settings| Counterpart::line("doublearrow", settings));

pub const ZIPPER: Plugin = Plugin::new(
    "zipper",
    "On a line marked Z, squares equally far from the middle have one sum: the middle square's value, if there is one.",
    &[line::CELLS],
    r#""r1c1 r1c2 r2c2""#,
    |settings| {
        let squares = settings.cells("cells")?;
        let last = squares.len() - 1;
        let group =
            |place| if 2 * place == last { vec![squares[place]] } else { vec![squares[place], squares[last - place]] };
        let groups = (0..=last / 2).map(group).collect();
        Ok(Box::new(EqualSums {
            noun: "zipper",
            groups,
            marks: vec![line::path(&squares, Stroke::Thick, "Z")],
            colour: Some(Colour::LAVENDER),
        }))
    },
)
.with_reasoning("equal-sums", 20, "squares equally far from a zipper's middle have one sum")
.with_proposer(
    Proposer::lines(10, |canvas| {
        canvas.line(
            |_| true,
            |values| {
                let (middle, mut facing) =
                    (values.len() / 2, values.iter().zip(values.iter().rev()).take(values.len() / 2));
                values.len() % 2 == 1 && facing.all(|(one, other)| one + other == values[middle])
            },
        )
    })
    .with_size(3, 7),
)
.with_counterpart(|settings| Counterpart::line("zipperline", settings));

pub const REGION_SUM: Plugin = Plugin::new(
    "region-sum",
    "Region borders cut a line marked RS into runs that all have the same sum.",
    &[line::CELLS],
    r#""r1c1 r1c2 r1c3 r2c3""#,
    |settings| {
        let squares = settings.cells("cells")?;
        let marks = vec![line::path(&squares, Stroke::Thick, "RS")];
        Ok(Box::new(EqualSums {
            noun: "region-sum line",
            groups: runs(settings, &squares)?,
            marks,
            colour: Some(Colour::BLUE),
        }))
    },
)
.with_reasoning("equal-sums", 20, "each run of the line within one region has the same sum")
.with_proposer(Proposer::lines(10, propose_region_sum).with_size(4, 8))
.with_counterpart(|settings| {
    settings.cells("cells").ok().filter(|line| line.first() != line.last()).map(Counterpart::RegionSumLine)
});

/// For each square, how many regions it is in, and the number of the last.
fn region_of(layout: &Layout, loaded: &[Arc<LoadedRule>]) -> Vec<(usize, usize)> {
    let regions = Board::new(layout, loaded).regions();
    let mut region_of = vec![(0, 0); layout.square_count()];
    for (number, region) in regions.iter().enumerate() {
        for square in region {
            region_of[square.index()] = (region_of[square.index()].0 + 1, number);
        }
    }
    region_of
}

fn propose_region_sum(canvas: &mut Canvas<'_>) -> Option<Proposal> {
    let region_of = region_of(canvas.layout, canvas.loaded);
    let sums = |squares: &[Square], values: &[i64]| -> Vec<i64> {
        let (runs, mut values) =
            (squares.chunk_by(|one, other| region_of[one.index()] == region_of[other.index()]), values.iter());
        runs.map(|run| values.by_ref().take(run.len()).sum()).collect()
    };
    let may_begin = |squares: &[Square], values: &[i64]| {
        let sums = sums(squares, values);
        let (closed, open) = sums.split_at(sums.len() - 1);
        squares.iter().all(|square| region_of[square.index()].0 == 1)
            && closed.iter().all(|&sum| sum == sums[0] && open[0] <= sum)
    };
    canvas.line_over(
        &may_begin,
        &|squares, values| matches!(sums(squares, values)[..], [first, .., last] if first == last),
    )
}

/// The stretches of a line that lie within one region.
fn runs(settings: &Settings<'_>, squares: &[Square]) -> Result<Vec<Vec<Square>>, Error> {
    let layout = settings.layout();
    if layout.borders().is_some() {
        let error = settings.error("cells", "`region-sum` needs regions that are known, and the solver finds these");
        return Err(error.with_help("a definition can ask whether `a.region == b.region`"));
    }
    let mut region_of = region_of(layout, settings.earlier);
    for square in (layout.square_count()..layout.named_count()).map(Square::new) {
        region_of.push(layout.base(square).map_or((0, 0), |base| region_of[base.index()]));
    }
    if let Some(&square) = squares.iter().find(|square| region_of[square.index()].0 != 1) {
        let (name, count) = (layout.name(square).to_string(), region_of[square.index()].0);
        let error =
            Error::new(format!("`region-sum` needs each square in exactly one region, and {name} is in {count}"))
                .with_help("it goes by `regions` if there are any, and else by `boxes`");
        return Err(settings.locate(error, "cells", &name, 0));
    }
    let together = |one: &Square, other: &Square| region_of[one.index()] == region_of[other.index()];
    let open = without_closing(squares);
    let mut runs: Vec<Vec<Square>> = open.chunk_by(together).map(<[Square]>::to_vec).collect();
    if open.len() < squares.len() && runs.len() > 1 && together(&open[0], &open[open.len() - 1]) {
        let last = runs.pop().unwrap_or_default();
        runs[0].extend(last);
    }
    Ok(runs)
}

struct EqualSums {
    noun: &'static str,
    /// The first is not empty.
    groups: Vec<Vec<Square>>,
    marks: Vec<Mark>,
    colour: Option<Colour>,
}

fn addition(layout: &Layout, group: &[Square]) -> String {
    if group.is_empty() { "nothing".to_owned() } else { join(group.iter().map(|&square| layout.name(square)), " + ") }
}

impl Rule for EqualSums {
    fn post(&self, post: &mut Post<'_>) {
        let mut groups: Vec<&Vec<Square>> = self.groups.iter().collect();
        groups.sort_by_key(|group| group.len());
        let anchors = if groups.len() <= MAX_PAIRED_GROUPS { groups.len() } else { 1 };
        for (place, anchor) in groups.iter().enumerate().take(anchors) {
            for other in &groups[place + 1..] {
                let terms = other.iter().map(|&square| (square, 1)).chain(anchor.iter().map(|&square| (square, -1)));
                post.sum(terms, 0..=0);
            }
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let reading = Reading::new(layout, filling);
        let totals = self.groups.iter().map(|group| (group, reading.total(group)));
        let violation = || {
            let (heavy, high) = totals.clone().max_by_key(|(_, total)| *total.start())?;
            let (light, low) = totals.clone().min_by_key(|(_, total)| *total.end())?;
            let (more, less) = (missing(&high, &low)?, missing(&low, &high)?);
            let message = format!(
                "{} is {more} and {} is {less}, but the {} must make them equal",
                addition(layout, heavy),
                addition(layout, light),
                self.noun
            );
            Some(Violation::new(message, [heavy.as_slice(), light].concat()))
        };
        violation().into_iter().collect()
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("These sums are equal: {}.", list(self.groups.iter().map(|group| addition(layout, group)), "and"))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        self.marks.clone()
    }

    fn colour(&self, _: &Layout) -> Option<Colour> {
        self.colour
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the {} at {}", self.noun, layout.name(self.groups[0][0])))
    }

    fn legend(&self, layout: &Layout) -> Option<String> {
        // Outlines do not show which of them belong together.
        matches!(self.marks[0], Mark::Outline { .. }).then(|| self.describe(layout))
    }
}
