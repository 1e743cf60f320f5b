//! A puzzle as a page to print, or as a picture of its board.

use anydoku::SearchOptions;
use anydoku::print::{Booklet, Paper, PrintOptions, Printable};
use anydoku_wasm::{Fallible, budget, parse};
use wasm_bindgen::prelude::*;

const DOTS_PER_INCH: u16 = 300;

#[wasm_bindgen(getter_with_clone)]
pub struct Printed {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

fn booklet(toml: &str, paper: Paper) -> Fallible<Booklet> {
    let mut options = PrintOptions::default();
    options.paper = paper;
    let mut booklet = Booklet::new(&options);
    booklet.add(Printable::new(parse(toml)?, &options, &SearchOptions::default().with_budget(budget())))?;
    Ok(booklet)
}

/// On Letter paper, or else on A4.
#[wasm_bindgen]
pub fn pdf(toml: &str, is_letter: bool) -> Fallible<Printed> {
    let pdf = booklet(toml, if is_letter { Paper::Letter } else { Paper::A4 })?.pdf();
    if pdf.bytes.is_empty() {
        return Err(JsError::new(&pdf.warnings.join("; ")));
    }
    Ok(Printed { bytes: pdf.bytes, warnings: pdf.warnings })
}

#[wasm_bindgen]
pub fn svg(toml: &str) -> Fallible<Printed> {
    Ok(Printed { bytes: booklet(toml, Paper::Board)?.svg().into_bytes(), warnings: Vec::new() })
}

#[wasm_bindgen]
pub fn png(toml: &str) -> Fallible<Printed> {
    let booklet = booklet(toml, Paper::Board)?;
    let bytes = booklet.png_pages(DOTS_PER_INCH).next().transpose()?.unwrap_or_default();
    Ok(Printed { bytes, warnings: booklet.warnings() })
}
