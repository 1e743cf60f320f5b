//! Where a loader finds the files that variants and `extends` name.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::{Component, Path, PathBuf};

/// The files that a [`Loader`](crate::Loader) may read. A map from paths to contents is one.
pub trait FileSource: Debug + Send + Sync + RefUnwindSafe {
    /// A path that is the same for every way to name this file, if it exists. `path` may hold `.` and `..`.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;

    /// The bytes of the file with this canonical path.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// The paths of the files in a folder.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
}

/// The operating system's files.
#[derive(Debug)]
pub struct FileSystem;

impl FileSource for FileSystem {
    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        path.exists().then(|| path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        // Opening a pipe or a device could wait for ever.
        if !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(Box::new(fs::File::open(path)?))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().filter_map(|entry| Some(entry.ok()?.path())).collect()
    }
}

/// Files in memory. Write their paths without `.` or `..`.
impl<T: AsRef<[u8]> + Debug + Send + Sync + RefUnwindSafe> FileSource for BTreeMap<PathBuf, T> {
    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        without_dots(path).filter(|path| self.contains_key(path))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.get(path).ok_or(io::ErrorKind::NotFound)?.as_ref()))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = without_dots(folder);
        self.keys().filter(|path| path.parent() == folder.as_deref()).cloned().collect()
    }
}

/// A path with its `.` and `..` worked out, unless it leads above its start.
fn without_dots(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => plain.pop().then_some(())?,
            _ => plain.push(component),
        }
    }
    Some(plain)
}
