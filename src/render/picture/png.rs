//! A page as PNG.

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::drawing::{Figure, Item, OPAQUE, Page, Text};
use super::plane::{PathSegment, point};
use super::typesetter::Typesetter;
use crate::error::Error;
use crate::marks::Colour;

const MAX_PIXELS: f32 = 150e6;
const INCHES_PER_METRE: f32 = 39.3701;

pub fn write(page: &Page, dots_per_inch: u16, typesetter: &Typesetter<'_>) -> Result<Vec<u8>, Error> {
    let scale = f32::from(dots_per_inch) / 72.0;
    let [width, height] = [page.size.x, page.size.y].map(|length| (length * scale).round());
    let pixmap = (width * height <= MAX_PIXELS).then(|| Pixmap::new(width as u32, height as u32)).flatten();
    let mut pixmap = pixmap.ok_or_else(|| {
        Error::new(format!("cannot make a picture of {width} by {height} pixels"))
            .with_help("choose another resolution")
    })?;
    pixmap.fill(Color::WHITE);
    for item in &page.drawing.items {
        match item {
            Item::Figure(figure) => draw(&mut pixmap, figure, scale),
            Item::Text(text) => draw(&mut pixmap, &outlines(text, typesetter), scale),
        }
    }
    encode(&pixmap, dots_per_inch).map_err(|error| Error::new(format!("cannot write the PNG: {error}")))
}

/// The file says its resolution, so that it is placed in a document at its true size.
fn encode(pixmap: &Pixmap, dots_per_inch: u16) -> Result<Vec<u8>, png::EncodingError> {
    let (mut bytes, density) = (Vec::new(), (f32::from(dots_per_inch) * INCHES_PER_METRE).round() as u32);
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit: png::Unit::Meter }));
    let colours = pixmap.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&Vec::from_iter(colours))?;
    writer.finish()?;
    Ok(bytes)
}

fn outlines(text: &Text, typesetter: &Typesetter<'_>) -> Figure {
    let (line, start, size) = typesetter.set(text);
    let steps = line.glyphs.iter().flat_map(|glyph| {
        let placed = move |at| start + ((point(glyph.start, 0.0) + glyph.offset + at) * size).rotated(text.angle);
        typesetter.faces[glyph.face].outline(glyph.id).into_iter().map(move |step| step.map(placed))
    });
    Figure { steps: steps.collect(), fill: Some(text.colour), pen: None, opacity: OPAQUE }
}

fn draw(pixmap: &mut Pixmap, figure: &Figure, scale: f32) {
    let mut path = PathBuilder::new();
    for &step in &figure.steps {
        match step {
            PathSegment::Move(to) => path.move_to(to.x, to.y),
            PathSegment::Line(to) => path.line_to(to.x, to.y),
            PathSegment::Curve([one, two, to]) => path.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    let (Some(path), transform) = (path.finish(), Transform::from_scale(scale, scale)) else { return };
    let paint = |colour: Colour, opacity| {
        let (mut paint, [red, green, blue]) = (Paint::default(), colour.rgb());
        paint.set_color_rgba8(red, green, blue, opacity);
        paint
    };
    if let Some(colour) = figure.fill {
        pixmap.fill_path(&path, &paint(colour, figure.opacity[0]), FillRule::Winding, transform, None);
    }
    if let Some(pen) = figure.pen {
        let stroke = Stroke {
            width: pen.width,
            line_cap: if pen.round { LineCap::Round } else { LineCap::Butt },
            line_join: if pen.round { LineJoin::Round } else { LineJoin::Miter },
            dash: pen.dashes.and_then(|lengths| StrokeDash::new(lengths.into(), lengths[0] / 2.0)),
            ..Stroke::default()
        };
        pixmap.stroke_path(&path, &paint(pen.colour, figure.opacity[1]), &stroke, transform, None);
    }
}
