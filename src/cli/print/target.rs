//! Where a booklet goes. A file that is already there is replaced only once the new one is whole.

use std::path::{Path, PathBuf};

use crate::cli::common;
use crate::error::Error;
use crate::print::Booklet;
use crate::storage::StagedFile;

/// Stands for the page's number in the name of an SVG.
const PAGE: &str = "%d";

pub struct Target {
    path: PathBuf,
    format: FileFormat,
}

enum FileFormat {
    Pdf,
    Svg,
    /// With the file's name.
    SvgPages(String),
}

impl Target {
    /// Fails now, and not after the solving, if it is plain that the file cannot be written.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let format = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => FileFormat::Pdf,
            Some(extension) if extension == "svg" && name.contains(PAGE) => FileFormat::SvgPages(name.to_owned()),
            Some(extension) if extension == "svg" => FileFormat::Svg,
            _ => {
                let error = Error::new(format!("cannot tell the format of {}", path.display()));
                return Err(error.with_help("end its name in `.pdf` or `.svg`"));
            }
        };
        StagedFile::new(path, &[]).map_err(|error| Error::cannot("write", path.display(), &error))?;
        Ok(Self { path: path.to_owned(), format })
    }

    pub fn is_pdf(&self) -> bool {
        matches!(self.format, FileFormat::Pdf)
    }

    pub fn write(&self, booklet: &Booklet) -> Result<(), Error> {
        match &self.format {
            FileFormat::Pdf => {
                let pdf = booklet.pdf();
                pdf.warnings.iter().for_each(|warning| common::note(&format!("warning: {warning}")));
                replace([(self.path.clone(), pdf.bytes)])
            }
            FileFormat::Svg => {
                replace([(self.path.clone(), booklet.svg())])?;
                if let count @ 2.. = booklet.svg_pages().len() {
                    common::note(&format!(
                        "note: the {count} pages are in one tall picture; put `{PAGE}` in the name for a file each"
                    ));
                }
                Ok(())
            }
            FileFormat::SvgPages(name) => {
                let pages = booklet.svg_pages();
                // Numbers of one length keep the files in order.
                let digits = pages.len().to_string().len();
                let path = |number: usize| self.path.with_file_name(name.replace(PAGE, &format!("{number:0digits$}")));
                replace((1..).map(path).zip(pages))
            }
        }
    }
}

/// Replaces all of the files, or none if one cannot be written.
fn replace<B: AsRef<[u8]>>(files: impl IntoIterator<Item = (PathBuf, B)>) -> Result<(), Error> {
    let staged = |(path, bytes): (PathBuf, B)| match StagedFile::new(&path, bytes.as_ref()) {
        Ok(staged) => Ok((staged, path)),
        Err(error) => Err(Error::cannot("write", path.display(), &error)),
    };
    let all_staged: Vec<_> = files.into_iter().map(staged).collect::<Result<_, _>>()?;
    all_staged
        .into_iter()
        .try_for_each(|(staged, path)| staged.keep().map_err(|error| Error::cannot("write", path.display(), &error)))
}
