//! Drawings as SVG, with their text as text.

use std::fmt::Write;

use svg::node::element::{self, Group, Path, Rectangle, Title};
use svg::{Document, Node};

use super::drawing::{Anchor, BLACK, Figure, Item, Page, Text, WHITE};
use super::font::Weight;
use super::plane::{Frame, PathSegment, Point, point, rounded};
use crate::marks::Colour;

/// Their widths are all close to the room that a board keeps.
pub const FONTS: &str = "Helvetica, Arial, Liberation Sans, DejaVu Sans Condensed, sans-serif";
const PAGE_GAP: f32 = 12.0;

/// A picture of one part of a drawing, with no size of its own and no paper behind it.
pub fn picture(title: &str, frame: Frame, items: &[Item]) -> String {
    let ([corner, size], group) = ([frame.corner, frame.size].map(Point::rounded), Group::new());
    let document = document(title).set("viewBox", (corner.x, corner.y, size.x, size.y)).set("role", "img");
    format!("{}\n", document.add(with_items(group, items, &mut |line| text(line).into())))
}

/// One picture, with each page below the one before. `write_text` makes the element for each text.
pub fn pages(title: &str, pages: impl Iterator<Item = Page>, write_text: &mut WriteText<'_>) -> Document {
    let (mut document, mut size) = (document(title), point(0.0, 0.0));
    for page in pages {
        let top = if size.y > 0.0 { size.y + PAGE_GAP } else { 0.0 };
        let group = Group::new().set("transform", format!("translate(0 {})", rounded(top)));
        let paper = Rectangle::new().set("width", rounded(page.size.x)).set("height", rounded(page.size.y));
        let group = with_items(group.add(paper.set("fill", WHITE.code())), &page.drawing.items, write_text);
        // As text a page takes a tenth of the memory that it does as nodes.
        document.append(svg::node::Blob::new(group.to_string()));
        size = point(size.x.max(page.size.x), top + page.size.y);
    }
    let Point { x: width, y: height } = size.rounded();
    document
        .set("width", format!("{width}pt"))
        .set("height", format!("{height}pt"))
        .set("viewBox", (0, 0, width, height))
}

pub type WriteText<'a> = dyn FnMut(&Text) -> Box<dyn Node> + 'a;

pub fn file(document: &Document) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{document}\n")
}

fn document(title: &str) -> Document {
    Document::new().set("font-family", FONTS).add(Title::new(title))
}

/// Some items, for a picture that another has begun.
pub fn elements(items: &[Item]) -> String {
    if items.is_empty() {
        String::new()
    } else {
        with_items(Group::new(), items, &mut |line| text(line).into()).to_string()
    }
}

fn with_items(group: Group, items: &[Item], write_text: &mut WriteText<'_>) -> Group {
    items.iter().fold(group, |group, item| match item {
        Item::Figure(figure) => group.add(path(figure)),
        Item::Text(line) => group.add(write_text(line)),
    })
}

pub fn path_data(steps: impl IntoIterator<Item = PathSegment>) -> String {
    let mut data = String::new();
    for step in steps {
        data.push(step.letter());
        for &Point { x, y } in step.points() {
            let _ = write!(data, "{} {} ", rounded(x), rounded(y));
        }
    }
    data.trim_end().to_owned()
}

fn path(figure: &Figure) -> Path {
    let fill = figure.fill.map_or("none".to_owned(), Colour::code);
    let mut path = Path::new().set("d", path_data(figure.steps.iter().copied())).set("fill", fill);
    for (name, opacity) in ["fill-opacity", "stroke-opacity"].into_iter().zip(figure.opacity) {
        if opacity < u8::MAX {
            path = path.set(name, rounded(f32::from(opacity) / 255.0));
        }
    }
    if let Some(pen) = figure.pen {
        path = path.set("stroke", pen.colour.code()).set("stroke-width", rounded(pen.width));
        if pen.round {
            path = path.set("stroke-linecap", "round").set("stroke-linejoin", "round");
        }
        if let Some([dash, gap]) = pen.dashes {
            path = path.set("stroke-dasharray", (dash, gap)).set("stroke-dashoffset", dash / 2.0);
        }
    }
    path
}

pub fn text(text: &Text) -> element::Text {
    let mut element = element::Text::new(text.content.as_str())
        .set("x", rounded(text.at.x))
        .set("y", rounded(text.at.y))
        .set("font-size", rounded(text.size));
    match text.anchor {
        Anchor::Start => {}
        Anchor::Middle => element.assign("text-anchor", "middle"),
        Anchor::End => element.assign("text-anchor", "end"),
    }
    if text.angle != 0.0 {
        element.assign("transform", format!("rotate({} {} {})", text.angle, rounded(text.at.x), rounded(text.at.y)));
    }
    if text.weight == Weight::Bold {
        element.assign("font-weight", "bold");
    }
    if text.measure.is_some() {
        element.assign("textLength", rounded(text.width()));
        element.assign("lengthAdjust", "spacingAndGlyphs");
    }
    if text.colour != BLACK {
        element.assign("fill", text.colour.code());
    }
    element
}
