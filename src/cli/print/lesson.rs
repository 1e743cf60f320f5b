//! `explain -o`: each puzzle's path as an illustrated lesson.

use super::page_flags::PageFlags;
use super::pending;
use super::target::Target;
use crate::cli::common::{self, Failure, Status};
use crate::cli::input::Inputs;
use crate::formats::{Importer, InputFormat};
use crate::logic::{Ending, Explanation};
use crate::print::Booklet;
use crate::puzzle::Puzzle;

pub fn write(
    target: &Target,
    flags: &PageFlags,
    inputs: &Inputs,
    explain: impl Fn(&Puzzle) -> Result<Explanation, Failure>,
) -> Result<Status, Failure> {
    let options = flags.options()?;
    options.check()?;
    let (mut booklet, mut status) = (Booklet::new(&options), Status::Success);
    let importer = Importer::new(&common::loader()).with_format(InputFormat::Toml);
    for pending in pending::read_all(inputs, true)? {
        let found = pending.compile(&importer)?;
        let path = explain(&found.puzzle)?;
        let fault = match path.ending {
            Ending::NoSolution => Some("no solution"),
            Ending::Multiple { .. } => Some("several solutions"),
            _ => None,
        };
        if let Some(fault) = fault {
            common::note(&format!("warning: {}: the puzzle has {fault}", found.location));
            status = Status::Negative;
        }
        booklet.add_lesson(&found.puzzle, &path)?;
    }
    target.write(&booklet)?;
    Ok(status)
}
