//! Where a booklet goes. A file that is already there is replaced only once the new one is whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::cli::common;
use crate::error::Error;
use crate::render::picture::Booklet;

/// Stands for the page's number in the name of an SVG.
const PAGE: &str = "%d";

pub struct Target {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    Pdf,
    Svg,
    /// With the file's name.
    SvgPages(String),
}

impl Target {
    /// Fails now, and not after the solving, if it is plain that the file cannot be written.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let kind = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => Kind::Pdf,
            Some(extension) if extension == "svg" && name.contains(PAGE) => Kind::SvgPages(name.to_owned()),
            Some(extension) if extension == "svg" => Kind::Svg,
            _ => {
                let error = Error::new(format!("cannot tell the format of {}", path.display()));
                return Err(error.with_help("end its name in `.pdf` or `.svg`"));
            }
        };
        Draft::new(path, &[])?;
        Ok(Self { path: path.to_owned(), kind })
    }

    pub fn is_pdf(&self) -> bool {
        matches!(self.kind, Kind::Pdf)
    }

    pub fn write(&self, booklet: &Booklet) -> Result<(), Error> {
        match &self.kind {
            Kind::Pdf => {
                let printed = booklet.pdf();
                printed.warnings.iter().for_each(|warning| common::note(&format!("warning: {warning}")));
                Draft::new(&self.path, &printed.bytes)?.keep()
            }
            Kind::Svg => {
                Draft::new(&self.path, booklet.svg().as_bytes())?.keep()?;
                if let count @ 2.. = booklet.svg_pages().len() {
                    common::note(&format!(
                        "note: the {count} pages are in one tall picture; put `{PAGE}` in the name for a file each"
                    ));
                }
                Ok(())
            }
            Kind::SvgPages(name) => {
                let pages = booklet.svg_pages();
                // Numbers of one length keep the files in order.
                let digits = pages.len().to_string().len();
                let draft = |(number, page): (usize, String)| {
                    Draft::new(
                        &self.path.with_file_name(name.replace(PAGE, &format!("{number:0digits$}"))),
                        page.as_bytes(),
                    )
                };
                let drafts: Vec<Draft> = (1..).zip(pages).map(draft).collect::<Result<_, _>>()?;
                drafts.into_iter().try_for_each(Draft::keep)
            }
        }
    }
}

/// A whole file beside its place, which is removed unless it is kept.
struct Draft {
    file: TempPath,
    place: PathBuf,
}

impl Draft {
    fn new(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        // A link is followed, not replaced.
        let place = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = place.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let old = place.metadata().ok();
        let write = || {
            match &old {
                Some(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
                Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
                None if !folder.is_dir() => return Err(io::Error::other("its folder does not exist")),
                _ => {}
            }
            // Made this way it has the permissions of any new file, and not those of a temporary one.
            let mut file =
                tempfile::Builder::new().prefix(".anydoku-").make_in(folder, |path| std::fs::File::create_new(path))?;
            old.iter().try_for_each(|old| file.as_file().set_permissions(old.permissions()))?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            Ok(file.into_temp_path())
        };
        Ok(Self { file: write().map_err(|error| cannot_write(path, &error))?, place })
    }

    fn keep(self) -> Result<(), Error> {
        self.file.persist(&self.place).map_err(|failure| cannot_write(&self.place, &failure.error))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {error}", path.display()))
}
