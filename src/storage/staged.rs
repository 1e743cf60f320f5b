//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub const TEMPORARY_PREFIX: &str = ".anydoku-";

/// A finished temporary file. Keeping it renames it over its destination, and dropping it removes it.
pub struct StagedFile {
    file: TempPath,
    destination: PathBuf,
}

impl StagedFile {
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        // A link is followed, not replaced.
        let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let old = destination.metadata().ok();
        match &old {
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
            Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            None if !folder.is_dir() => return Err(io::Error::other("its folder does not exist")),
            _ => {}
        }
        // Made this way it has the permissions of any new file, and not those of a temporary one.
        let file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?;
        old.iter().try_for_each(|old| file.as_file().set_permissions(old.permissions()))?;
        file.as_file().write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { file: file.into_temp_path(), destination })
    }

    /// Where it is until it is kept.
    pub(super) fn path(&self) -> &Path {
        &self.file
    }

    pub fn keep(self) -> io::Result<()> {
        self.file.persist(&self.destination).map_err(|failure| failure.error)
    }
}
