//! Pages as PDF, with the used part of each font embedded.

use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use krilla::{Document, SerializeSettings};

use super::drawing::{Figure, Item, Page, Pen, Text};
use super::plane::{PathSegment, Point, rounded};
use super::typeface::Face;
use super::typesetter::{Glyph, Typesetter};
use crate::error::Error;
use crate::marks::Colour;

pub fn write(
    title: &str,
    author: Option<&str>,
    pages: impl Iterator<Item = Page>,
    typesetter: &Typesetter<'_>,
) -> Result<Vec<u8>, Error> {
    let damaged = || Error::new("a font is damaged, and cannot be embedded");
    let font = |face: &Face<'_>| {
        Font::new_variable(face.bytes.to_vec().into(), 0, &[(Tag::new(face.variation.0), face.variation.1)])
    };
    let fonts: Vec<Font> = typesetter.faces.iter().map(font).collect::<Option<_>>().ok_or_else(damaged)?;
    let mut document = Document::new_with(SerializeSettings { enable_tagging: false, ..SerializeSettings::default() });
    let metadata = Metadata::new().title(title.to_owned()).creator("anydoku".to_owned());
    document.set_metadata(match author {
        Some(author) => metadata.authors(vec![author.to_owned()]),
        None => metadata,
    });
    let mut bookmarks = Vec::new();
    for (index, page) in pages.enumerate() {
        let settings = PageSettings::from_wh(rounded(page.size.x), rounded(page.size.y)).unwrap_or_default();
        let mut paper = document.start_page_with(settings);
        let mut surface = paper.surface();
        for item in &page.drawing.items {
            match item {
                Item::Figure(figure) => draw_figure(&mut surface, figure),
                Item::Text(text) => draw_text(&mut surface, text, typesetter, &fonts),
            }
        }
        let top = XyzDestination::new(index, geom::Point::from_xy(0.0, 0.0));
        bookmarks.extend(page.bookmark.map(|name| OutlineNode::new(name, top)));
    }
    if !bookmarks.is_empty() {
        let mut outline = Outline::new();
        bookmarks.into_iter().for_each(|bookmark| outline.push_child(bookmark));
        document.set_outline(outline);
    }
    document.finish().map_err(|_| damaged())
}

/// A grey is written as one, so that printers make it of black ink alone.
fn paint(colour: Colour) -> Paint {
    match colour.rgb() {
        [red, green, blue] if red == green && green == blue => luma::Color::new(red).into(),
        [red, green, blue] => rgb::Color::new(red, green, blue).into(),
    }
}

fn draw_figure(surface: &mut Surface<'_>, figure: &Figure) {
    let mut path = PathBuilder::new();
    for step in &figure.steps {
        match step.map(Point::rounded) {
            PathSegment::Move(to) => path.move_to(to.x, to.y),
            PathSegment::Line(to) => path.line_to(to.x, to.y),
            PathSegment::Curve([one, two, to]) => path.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    let [fill, pen] =
        figure.opacity.map(|part| NormalizedF32::new(f32::from(part) / 255.0).unwrap_or(NormalizedF32::ONE));
    let stroke = |Pen { width, colour, round, dashes }| Stroke {
        paint: paint(colour),
        width: rounded(width),
        line_cap: if round { LineCap::Round } else { LineCap::Butt },
        line_join: if round { LineJoin::Round } else { LineJoin::Miter },
        opacity: pen,
        dash: dashes.map(|lengths| StrokeDash { array: lengths.into(), offset: lengths[0] / 2.0 }),
        ..Stroke::default()
    };
    // With neither a fill nor a pen, the path would be filled in black.
    if let Some(path) = path.finish().filter(|_| figure.fill.is_some() || figure.pen.is_some()) {
        surface.set_fill(figure.fill.map(|colour| Fill { paint: paint(colour), opacity: fill, ..Fill::default() }));
        surface.set_stroke(figure.pen.map(stroke));
        surface.draw_path(&path);
    }
}

fn draw_text(surface: &mut Surface<'_>, text: &Text, typesetter: &Typesetter<'_>, fonts: &[Font]) {
    let (line, start, size) = typesetter.set(text);
    surface.set_fill(Some(Fill { paint: paint(text.colour), ..Fill::default() }));
    surface.set_stroke(None);
    surface.push_transform(&Transform::from_rotate_at(text.angle, start.x, start.y));
    for run in line.glyphs.chunk_by(|one, next| one.face == next.face) {
        let glyph = |Glyph { id, advance, offset, source, .. }: &Glyph| {
            KrillaGlyph::new(GlyphId::new(*id), *advance, offset.x, -offset.y, 0.0, source.clone(), None)
        };
        let at = geom::Point::from_xy(rounded(start.x + run[0].start * size), rounded(start.y));
        let (glyphs, font) = (Vec::from_iter(run.iter().map(glyph)), fonts[run[0].face].clone());
        surface.draw_glyphs(at, &glyphs, font, &line.text, rounded(size), false);
    }
    surface.pop();
}
