//! Finds variants by name or path, follows `extends`, and builds puzzles.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::file::{self, File, MAX_FILE_BYTES};
use super::{About, Definition, Located, Puzzle, Variant};
use crate::error::{Error, Source};
use crate::rules::{Plugin, Registry};
use crate::words;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/variants");

/// The longest chain of `extends`.
const MAX_DEPTH: usize = 16;
/// The most files that one puzzle draws on.
const MAX_FILES: usize = 64;

/// Reads puzzles and variants. It knows the built-in rules and variants, and any that are added.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    registry: Arc<Registry>,
    folders: Vec<PathBuf>,
}

/// Where a variant's file is.
#[derive(Clone, PartialEq)]
enum Home {
    BuiltIn(String),
    Disk(PathBuf),
}

/// What names in an `extends` are relative to.
#[derive(Clone, Copy)]
enum Base<'a> {
    /// A built-in variant means the same whatever files the user has.
    BuiltIn,
    Folder(&'a Path),
}

/// A definition in the making.
#[derive(Default)]
struct Merge {
    definition: Definition,
    applied: Vec<Home>,
    /// The files being read, outermost first, with their names.
    open: Vec<(Option<Home>, String)>,
    bytes: usize,
}

impl Loader {
    /// A loader with the built-in rules and variants alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder whose `NAME.toml` files are variants. They win over built-in ones of the same name.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Adds a rule.
    #[must_use]
    pub fn with_plugin(mut self, plugin: Plugin) -> Self {
        Arc::make_mut(&mut self.registry).register(plugin);
        self
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The puzzle in some TOML text. Paths in its `extends` are relative to the working folder.
    pub fn parse(&self, text: &str) -> Result<Puzzle, Error> {
        self.build(&self.read(&Source::new("<text>", text), None)?)
    }

    /// A variant by its name, or any TOML file by its path.
    pub fn variant(&self, name: &str) -> Result<Puzzle, Error> {
        self.build(&self.combine(&[name])?)
    }

    /// The names of the built-in variants and of those in the added folders, sorted.
    pub fn variant_names(&self) -> Vec<String> {
        let own = self.folders.iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten();
        let paths =
            own.filter_map(|entry| Some(entry.ok()?.path())).chain(BUILT_IN.files().map(|file| file.path().to_owned()));
        let toml = paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
        let mut names: Vec<String> = toml.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
        let size = |name: &str| name.split('x').next().and_then(|side| side.parse().ok()).unwrap_or(usize::MAX);
        names.sort_by_cached_key(|name| (size(name), name.clone()));
        names.dedup();
        names
    }

    /// Whether a variant has this name. A path is not a name.
    pub(crate) fn is_variant(&self, name: &str) -> bool {
        self.named(name, Base::Folder(Path::new("")), None).is_some()
    }

    /// The text of a variant's file.
    pub(crate) fn source(&self, name: &str) -> Result<Arc<Source>, Error> {
        open(&self.find(name, Base::Folder(Path::new("")), None)?)
    }

    /// Variants, by name or path, applied in order. With none, it is [`Definition::standard`].
    pub(crate) fn combine(&self, names: &[impl AsRef<str>]) -> Result<Definition, Error> {
        if names.is_empty() {
            return Ok(Definition::standard());
        }
        let (mut merge, mut titles) = (Merge::default(), Vec::new());
        for name in names {
            self.extend(&mut merge, &name.as_ref().to_owned().into(), Base::Folder(Path::new("")), 0)?;
            titles.push(merge.definition.about.name.clone().unwrap_or_else(|| name.as_ref().to_owned()));
        }
        if names.len() > 1 {
            merge.definition.about = About { name: Some(titles.join(" + ")), ..About::default() };
        }
        Ok(merge.definition)
    }

    /// The definition in some TOML text, which came from `path` if from a file.
    pub(crate) fn read(&self, source: &Arc<Source>, path: Option<&Path>) -> Result<Definition, Error> {
        self.read_over(&[] as &[&str], source, path)
    }

    /// [`Loader::read`], laid over some variants if the text has no rules and extends nothing.
    pub(crate) fn read_over(
        &self,
        variants: &[impl AsRef<str>],
        source: &Arc<Source>,
        path: Option<&Path>,
    ) -> Result<Definition, Error> {
        let (mut merge, file) = (Merge::default(), File::parse(source)?);
        if !variants.is_empty() && file.extends.is_empty() && file.named.is_empty() {
            let mut definition = self.combine(variants)?;
            file.apply(&mut definition);
            return Ok(definition);
        }
        merge.open.push((path.and_then(|path| path.canonicalize().ok()).map(Home::Disk), source.name().to_owned()));
        self.apply(&mut merge, file, Base::Folder(path.and_then(Path::parent).unwrap_or(Path::new(""))))?;
        Ok(merge.definition)
    }

    /// Checks a definition against its board, and compiles it.
    pub(crate) fn build(&self, definition: &Definition) -> Result<Puzzle, Error> {
        Puzzle::on(Variant::build(definition, Arc::clone(&self.registry))?, definition)
    }

    fn apply(&self, merge: &mut Merge, file: File, base: Base<'_>) -> Result<(), Error> {
        for (key, place) in &file.named {
            self.registry.rank(key).map_err(|error| error.at(place.clone()))?;
        }
        let inherited = merge.applied.len();
        for name in &file.extends {
            let place = || name.place.as_ref().map(|place| place.find(&name.value, 0));
            self.extend(merge, name, base, inherited).map_err(|error| error.at(place()))?;
        }
        if file.overlay && merge.applied.is_empty() {
            merge.definition = Definition::standard();
        }
        file.apply(&mut merge.definition);
        Ok(())
    }

    /// Applies a variant, unless it is among the first `inherited` applied. So a base that two variants
    /// share does not undo the first of them.
    fn extend(&self, merge: &mut Merge, name: &Located<String>, base: Base<'_>, inherited: usize) -> Result<(), Error> {
        let asker = merge.open.last().and_then(|(home, _)| home.as_ref());
        let home = self.find(&name.value, base, asker)?;
        let identity = home.identity();
        if let Some(start) = merge.open.iter().position(|(open, _)| open.as_ref() == Some(&identity)) {
            let circle = merge.open[start..].iter().chain(&merge.open[start..=start]).map(|(_, name)| name);
            return Err(Error::new(format!("`extends` goes round in a circle: {}", words::join(circle, " → "))));
        }
        if merge.applied[..inherited].contains(&identity) {
            return Ok(());
        }
        if merge.open.len() > MAX_DEPTH || merge.applied.len() >= MAX_FILES {
            return Err(Error::new(format!("`extends` may go {MAX_DEPTH} deep, and draw on {MAX_FILES} files")));
        }
        let source = open(&home)?;
        merge.bytes += source.text().len();
        if merge.bytes > MAX_FILE_BYTES {
            return Err(file::too_large("all that `extends` names"));
        }
        merge.open.push((Some(identity.clone()), source.name().to_owned()));
        let base = match &home {
            Home::BuiltIn(_) => Base::BuiltIn,
            Home::Disk(path) => Base::Folder(path.parent().unwrap_or(Path::new(""))),
        };
        self.apply(merge, File::parse(&source)?, base)?;
        merge.open.pop();
        merge.applied.push(identity);
        Ok(())
    }

    /// `asker` is passed over, so that a user's `classic.toml` can extend the built-in one.
    fn named(&self, name: &str, base: Base<'_>, asker: Option<&Home>) -> Option<Home> {
        if name.contains(['/', '\\']) {
            return None;
        }
        let file = format!("{name}.toml");
        let folders = if matches!(base, Base::BuiltIn) { &[] } else { self.folders.as_slice() };
        let mut own = folders.iter().map(|folder| folder.join(&file)).filter(|path| path.exists()).map(Home::Disk);
        let built_in = BUILT_IN.contains(&file).then(|| Home::BuiltIn(file.clone()));
        own.find(|home| built_in.is_none() || Some(&home.identity()) != asker).or(built_in)
    }

    fn find(&self, name: &str, base: Base<'_>, asker: Option<&Home>) -> Result<Home, Error> {
        let by_path = || match base {
            Base::Folder(folder) => Some(folder.join(name)).filter(|path| path.exists()).map(Home::Disk),
            Base::BuiltIn => None,
        };
        self.named(name, base, asker).or_else(by_path).ok_or_else(|| {
            let error = Error::new(format!("there is no variant or file `{name}`"))
                .with_help("`anydoku variants` lists the variants");
            error.suggesting(name, self.variant_names().iter().map(String::as_str))
        })
    }
}

impl Home {
    /// The same for every path to one file.
    fn identity(&self) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(path.canonicalize().unwrap_or_else(|_| path.clone())),
            built_in => built_in.clone(),
        }
    }
}

fn open(home: &Home) -> Result<Arc<Source>, Error> {
    let path = match home {
        Home::BuiltIn(name) => {
            let text = BUILT_IN.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default();
            return Ok(Source::new(format!("<built in>/{name}"), text));
        }
        Home::Disk(path) => path,
    };
    let name = path.display().to_string();
    // Opening a pipe or a device could wait for ever.
    if !path.is_file() {
        return Err(Error::new(format!("{name} is not a regular file")));
    }
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::cannot("read", &name, &error))? > MAX_FILE_BYTES {
        return Err(file::too_large(&name));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(Source::new(name, text)),
        _ => Err(Error::new(format!("{name} is not text in UTF-8 or UTF-16"))),
    }
}
