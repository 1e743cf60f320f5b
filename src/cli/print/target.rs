//! Where a booklet goes. A file that is already there is replaced only once the new one is whole, and never if it was read.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::page_flags::PageFlags;
use crate::cli::common::{self, Failure};
use crate::cli::input::Inputs;
use crate::error::Error;
use crate::print::Booklet;
use crate::storage::StagedFile;

/// Stands for the page's number in the name of an SVG or a PNG.
const PAGE: &str = "%d";

pub struct Target {
    path: PathBuf,
    format: FileFormat,
    /// The files that were read, by their real paths.
    sources: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileFormat {
    Pdf,
    Svg,
    /// With its dots per inch.
    Png(u16),
    /// The list of its words, on standard output.
    Words,
}

impl Target {
    /// Fails now, and not after the solving, if it is plain that the file cannot be written.
    pub fn new(path: Option<&Path>, flags: &PageFlags, inputs: &Inputs, marks: Option<&String>) -> Result<Self, Error> {
        let Some(path) = path.filter(|_| !flags.list_words) else {
            return Ok(Self { path: PathBuf::new(), format: FileFormat::Words, sources: Vec::new() });
        };
        let format = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => FileFormat::Pdf,
            Some(extension) if extension == "svg" => FileFormat::Svg,
            Some(extension) if extension == "png" => FileFormat::Png(flags.dpi),
            _ => {
                let error = Error::new(format!("cannot tell the format of {}", path.display()));
                return Err(error.with_help("end its name in `.pdf`, `.svg` or `.png`"));
            }
        };
        let named = inputs.inputs.iter().chain(&inputs.variants).chain(marks).map(PathBuf::from);
        let read = named.chain(flags.files()).chain([PathBuf::from("/dev/stdin")]);
        let target =
            Self { path: path.to_owned(), format, sources: read.flat_map(|path| path.canonicalize()).collect() };
        target.stage(path, &[])?;
        Ok(target)
    }

    /// Whether it has pages of its own, and so room for solutions at the back.
    pub fn is_document(&self) -> bool {
        matches!(self.format, FileFormat::Pdf | FileFormat::Words)
    }

    pub fn write(&self, booklet: &Booklet) -> Result<(), Failure> {
        let name = self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let warnings = match self.format {
            FileFormat::Words => return Ok(std::io::stdout().write_all(booklet.phrases().to_toml().as_bytes())?),
            FileFormat::Pdf => {
                let pdf = booklet.pdf();
                if pdf.bytes.is_empty() {
                    return Err(Error::new(pdf.warnings.join("; ")).into());
                }
                self.replace(name, [Ok(pdf.bytes)].into_iter())?;
                pdf.warnings
            }
            FileFormat::Svg if name.contains(PAGE) => {
                self.replace(name, booklet.svg_pages_on_demand().map(Ok))?;
                booklet.svg_warnings()
            }
            FileFormat::Svg => {
                self.replace(name, [Ok(booklet.svg())].into_iter())?;
                if let count @ 2.. = booklet.svg_pages_on_demand().len() {
                    common::note(&format!(
                        "note: the {count} pages are in one tall picture; put `{PAGE}` in the name for a file each"
                    ));
                }
                booklet.svg_warnings()
            }
            FileFormat::Png(dots_per_inch) => {
                let pages = booklet.png_pages(dots_per_inch);
                if pages.len() > 1 && !name.contains(PAGE) {
                    let error = Error::new(format!("there are {} pages, and a PNG holds one", pages.len()));
                    return Err(error.with_help(format!("put `{PAGE}` in the name for a file each")).into());
                }
                self.replace(name, pages)?;
                booklet.warnings()
            }
        };
        warnings.iter().for_each(|warning| common::note(&format!("warning: {warning}")));
        Ok(())
    }

    fn stage(&self, path: &Path, bytes: &[u8]) -> Result<StagedFile, Error> {
        if path.canonicalize().is_ok_and(|real| self.sources.contains(&real)) {
            let error = Error::new(format!("{} is an input, so it is not replaced", path.display()));
            return Err(error.with_help("give the output another name"));
        }
        StagedFile::new(path, bytes).map_err(|error| Error::cannot("write", path.display(), &error))
    }

    /// Replaces all of the files, or none if one cannot be written.
    fn replace<B: AsRef<[u8]>>(
        &self,
        name: &str,
        files: impl ExactSizeIterator<Item = Result<B, Error>>,
    ) -> Result<(), Error> {
        // Numbers of one length keep the files in order.
        let (digits, mut staged) = (files.len().to_string().len(), Vec::new());
        for (number, bytes) in (1..).zip(files) {
            let path = match self.format != FileFormat::Pdf && name.contains(PAGE) {
                true => self.path.with_file_name(name.replace(PAGE, &format!("{number:0digits$}"))),
                false => self.path.clone(),
            };
            staged.push((self.stage(&path, bytes?.as_ref())?, path));
        }
        let keep = |(file, path): (StagedFile, PathBuf)| {
            file.keep().map_err(|error| Error::cannot("write", path.display(), &error))
        };
        staged.into_iter().try_for_each(keep)
    }
}
