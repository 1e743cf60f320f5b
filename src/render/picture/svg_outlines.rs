//! Pages as SVG that looks the same whatever fonts the viewer has. Each text is drawn as the outlines of its glyphs,
//! and is also there, unseen, to be searched and copied.

use std::collections::BTreeSet;

use svg::Node;
use svg::node::element::{Definitions, Group, Path, Use};

use super::drawing::{BLACK, Page, Text};
use super::plane::{point, rounded};
use super::svg::{self as plain, path_data};
use super::typesetter::Typesetter;

/// The size at which glyphs are defined, so that whole numbers are fine enough.
const EM: f32 = 1000.0;

pub fn write(title: &str, pages: impl Iterator<Item = Page>, typesetter: &Typesetter<'_>) -> String {
    let mut used = BTreeSet::new();
    let document = plain::pages(title, pages, &mut |text| outlined(text, typesetter, &mut used));
    let definition = |(face, id): (usize, u32)| {
        let outline = typesetter.faces[face].outline(id).into_iter();
        let steps = outline.map(|step| step.map(|at| point((at.x * EM).round(), (at.y * EM).round())));
        Path::new().set("id", format!("g{face}-{id}")).set("d", path_data(steps))
    };
    let definitions = used.into_iter().map(definition).fold(Definitions::new(), Definitions::add);
    plain::file(&document.set("xmlns:xlink", "http://www.w3.org/1999/xlink").add(definitions))
}

/// A text that the fonts cannot draw whole is left to the viewer's own.
fn outlined(text: &Text, typesetter: &Typesetter<'_>, used: &mut BTreeSet<(usize, u32)>) -> Box<dyn Node> {
    let (line, start, size) = typesetter.set(text);
    if !line.is_whole {
        return plain::text(text).into();
    }
    let turn = if text.angle == 0.0 { String::new() } else { format!(" rotate({})", text.angle) };
    let transform = format!("translate({} {}){turn} scale({:.5})", rounded(start.x), rounded(start.y), size / EM);
    let mut glyphs = Group::new().set("transform", transform);
    if text.colour != BLACK {
        glyphs.assign("fill", text.colour.code());
    }
    for glyph in line.glyphs.iter().filter(|glyph| &line.text[glyph.source.clone()] != " ") {
        used.insert((glyph.face, glyph.id));
        let mut copy = Use::new().set("xlink:href", format!("#g{}-{}", glyph.face, glyph.id));
        let place = [("x", glyph.start + glyph.offset.x), ("y", glyph.offset.y)];
        place.into_iter().filter(|&(_, length)| length != 0.0).for_each(|(name, length)| {
            copy.assign(name, (length * EM).round());
        });
        glyphs.append(copy);
    }
    Group::new().add(glyphs).add(plain::text(text).set("opacity", 0)).into()
}
