//! A game in the real world: its clock, its threads, and the files that keep it between runs.

mod best_times;
mod games;
mod options_file;
mod session;
#[cfg(test)]
mod tests;
mod workers;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use best_times::BestTime;
pub use games::Unfinished;
pub use session::Session;

const TEMPORARY_PREFIX: &str = ".anydoku-";

/// Where things are kept.
#[derive(Clone, Debug)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// The platform's usual folders, unless the user has no home.
    pub fn usual() -> Option<Self> {
        let base = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(Self { config: base.config_dir().join("anydoku"), data: base.data_dir().join("anydoku") })
    }

    fn options(&self) -> PathBuf {
        self.config.join("options.toml")
    }

    fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    fn best_times(&self) -> PathBuf {
        self.data.join("best-times.jsonl")
    }

    fn recipe(&self) -> PathBuf {
        self.data.join("last-recipe.json")
    }
}

/// At most one byte more than `limit`, so that the caller can tell a file that is too large.
fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    read_open(&File::open(path)?, limit)
}

fn read_open(file: &File, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A whole file beside `path`, ready to take its place at one stroke, so that no crash leaves half of it.
fn staged(path: &Path, text: &str) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?;
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    Ok(file)
}

/// Writes a file whole or not at all. A link stays a link, and a read-only file stays as it is.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    let file = staged(&path, text)?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn make_folder_for(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
