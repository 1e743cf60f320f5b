//! Finds variants by name or path, follows `extends`, and builds puzzles.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::{self, File, MAX_FILE_BYTES};
use super::file_source::{FileSource, FileSystem};
use super::{About, Definition, Located, Puzzle, Variant};
use crate::error::{Error, Source};
use crate::rules::{Plugin, Registry, VARIANTS, is_shelved};
use crate::{encoding, words};

/// The longest chain of `extends`.
const MAX_DEPTH: usize = 16;
/// The most files that one puzzle draws on.
const MAX_FILES: usize = 64;

/// Reads puzzles and variants. It knows the built-in rules and variants, and any that are added.
#[derive(Clone, Debug)]
pub struct Loader {
    pub(super) registry: Arc<Registry>,
    files: Option<Files>,
    folders: Vec<PathBuf>,
}

impl Default for Loader {
    fn default() -> Self {
        let loader = Self { registry: Arc::default(), files: None, folders: Vec::new() };
        // A browser has no file system.
        if cfg!(all(target_family = "wasm", target_os = "unknown")) { loader } else { loader.with_files(FileSystem) }
    }
}

/// The decoder comes with the source, so that a program that reads no files does not carry its tables.
#[derive(Clone, Debug)]
struct Files {
    source: Arc<dyn FileSource>,
    decode: fn(Vec<u8>) -> String,
}

/// A variant's file.
struct VariantFile {
    /// As it was asked for, which is what messages show and what its own `extends` are relative to.
    path: PathBuf,
    identity: Identity,
}

/// The same for every path to one file.
#[derive(Clone, PartialEq)]
enum Identity {
    BuiltIn(String),
    Canonical(PathBuf),
}

/// What names in an `extends` are relative to.
#[derive(Clone, Copy)]
enum Base<'a> {
    /// A built-in variant means the same whatever files the user has.
    BuiltIn,
    Folder(&'a Path),
}

/// A definition, as files are laid over it one by one.
#[derive(Default)]
struct Merge {
    definition: Definition,
    applied: Vec<Identity>,
    /// The files being read, outermost first, with their names.
    open: Vec<(Option<Identity>, String)>,
    bytes: usize,
}

impl Loader {
    /// A loader with the built-in rules and variants. It finds paths in the file system.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder whose `NAME.toml` files are variants. They win over built-in ones of the same name.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Finds every path and folder in `files`, and none in the file system.
    ///
    /// ```
    /// let files = std::collections::BTreeMap::from([("base.toml".into(), "extends = '4x4'")]);
    /// let puzzle = anydoku::Loader::new().with_files(files).parse("extends = 'base.toml'")?;
    /// assert_eq!(puzzle.layout().rows(), 4);
    /// # Ok::<(), anydoku::Error>(())
    /// ```
    #[must_use]
    pub fn with_files(self, files: impl FileSource + 'static) -> Self {
        Self { files: Some(Files { source: Arc::new(files), decode: encoding::decode }), ..self }
    }

    /// Reads no files, so that a stranger's text can extend only built-in variants.
    #[must_use]
    pub fn without_files(self) -> Self {
        Self { files: None, ..self }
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
        self.combined(&[name])
    }

    /// The empty board of several variants, by name or path, applied in order. With none, it is plain 9×9 Sudoku.
    pub fn combined(&self, names: &[impl AsRef<str>]) -> Result<Puzzle, Error> {
        self.build(&self.combine(names)?)
    }

    /// The names of the built-in variants and of those in the added folders, sorted.
    pub fn variant_names(&self) -> Vec<String> {
        let own = self.files.iter().flat_map(|files| self.folders.iter().flat_map(|folder| files.source.list(folder)));
        let paths = own.chain(VARIANTS.files().map(|file| file.path().to_owned()));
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

    /// Whether a name means a built-in variant, whose description adds nothing to its rules in words.
    pub(crate) fn is_built_in(&self, name: &str) -> bool {
        let found = self.named(name, Base::Folder(Path::new("")), None);
        found.is_some_and(|found| matches!(found.identity, Identity::BuiltIn(_)))
    }

    /// The TOML of a variant, by name or path, as it was written.
    pub fn variant_source(&self, name: &str) -> Result<String, Error> {
        Ok(self.open(&self.find(name, Base::Folder(Path::new("")), None)?)?.text().to_owned())
    }

    /// Variants, by name or path, applied in order. With none, it is [`Definition::standard`].
    pub(crate) fn combine(&self, names: &[impl AsRef<str>]) -> Result<Definition, Error> {
        if names.is_empty() {
            return Ok(Definition::standard());
        }
        let (mut merge, mut titles, mut descriptions) = (Merge::default(), Vec::new(), Vec::new());
        for name in names {
            self.extend(&mut merge, &name.as_ref().to_owned().into(), Base::Folder(Path::new("")), 0)?;
            titles.push(merge.definition.about.name.clone().unwrap_or_else(|| name.as_ref().to_owned()));
            descriptions
                .extend(merge.definition.about.description.clone().filter(|_| !self.is_built_in(name.as_ref())));
        }
        if names.len() > 1 {
            let description = (!descriptions.is_empty()).then(|| descriptions.join("\n"));
            merge.definition.about = About { name: Some(titles.join(" + ")), description, ..About::default() };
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
        let identity = path.and_then(|path| self.identity(path));
        merge.open.push((identity, source.name().to_owned()));
        self.apply(&mut merge, file, Base::Folder(path.and_then(Path::parent).unwrap_or(Path::new(""))))?;
        Ok(merge.definition)
    }

    /// Checks a definition against its board, and compiles it.
    pub(crate) fn build(&self, definition: &Definition) -> Result<Puzzle, Error> {
        Puzzle::on(Variant::build(definition, Arc::clone(&self.registry), |error, _| error)?, definition)
    }

    fn apply(&self, merge: &mut Merge, file: File, base: Base<'_>) -> Result<(), Error> {
        refuse_rival_definitions(&merge.definition, &file)?;
        let inherited = merge.applied.len();
        for name in &file.extends {
            let place = || name.place.as_ref().map(|place| place.find(&name.value, 0));
            self.extend(merge, name, base, inherited).map_err(|error| error.at(place()))?;
        }
        let defined = merge.definition.defined.iter().chain(&file.own.defined).map(|definition| &*definition.key);
        let defined: BTreeSet<&str> = defined.collect();
        for (key, place) in file.named.iter().filter(|(key, _)| !defined.contains(&**key)) {
            self.registry
                .find(key)
                .map_err(|error| error.suggesting(key, defined.iter().copied()).at(place.clone()))?;
        }
        if file.overlay && merge.applied.is_empty() {
            merge.definition = Definition::standard();
        }
        file.apply(&mut merge.definition);
        Ok(())
    }

    /// Applies a variant. It is skipped if it is among the first `inherited` files applied, since applying a base
    /// that two variants share a second time would undo the first variant's changes.
    fn extend(&self, merge: &mut Merge, name: &Located<String>, base: Base<'_>, inherited: usize) -> Result<(), Error> {
        let extender = merge.open.last().and_then(|(identity, _)| identity.as_ref());
        let found = self.find(&name.value, base, extender)?;
        let identity = found.identity.clone();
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
        let source = self.open(&found)?;
        merge.bytes += source.text().len();
        if merge.bytes > MAX_FILE_BYTES {
            return Err(file::too_large("all that `extends` names"));
        }
        merge.open.push((Some(identity.clone()), source.name().to_owned()));
        let base = match identity {
            Identity::BuiltIn(_) => Base::BuiltIn,
            Identity::Canonical(_) => Base::Folder(found.path.parent().unwrap_or(Path::new(""))),
        };
        let mut file = File::parse(&source)?;
        if matches!(base, Base::BuiltIn) && is_shelved(source.text()) {
            file.own.defined.clear();
        }
        self.apply(merge, file, base)?;
        merge.open.pop();
        merge.applied.push(identity);
        Ok(())
    }

    /// The variant with this name. `extender` is skipped, so that a user's `classic.toml` can extend the built-in one.
    fn named(&self, name: &str, base: Base<'_>, extender: Option<&Identity>) -> Option<VariantFile> {
        if name.contains(['/', '\\']) {
            return None;
        }
        let file = format!("{name}.toml");
        let folders = if matches!(base, Base::BuiltIn) { &[] } else { self.folders.as_slice() };
        let mut own = folders.iter().filter_map(|folder| self.at_path(folder.join(&file)));
        let built_in = VARIANTS.contains(&file).then(|| VariantFile {
            path: format!("<built in>/{file}").into(),
            identity: Identity::BuiltIn(file.clone()),
        });
        own.find(|found| built_in.is_none() || Some(&found.identity) != extender).or(built_in)
    }

    fn at_path(&self, path: PathBuf) -> Option<VariantFile> {
        Some(VariantFile { identity: self.identity(&path)?, path })
    }

    fn identity(&self, path: &Path) -> Option<Identity> {
        self.files.as_ref()?.source.canonical(path).map(Identity::Canonical)
    }

    fn find(&self, name: &str, base: Base<'_>, extender: Option<&Identity>) -> Result<VariantFile, Error> {
        let by_path = || match base {
            Base::Folder(folder) => self.at_path(folder.join(name)),
            Base::BuiltIn => None,
        };
        self.named(name, base, extender).or_else(by_path).ok_or_else(|| {
            let error = Error::new(format!("there is no variant or file `{name}`"))
                .with_help("`anydoku variants` lists the variants");
            error.suggesting(name, self.variant_names().iter().map(String::as_str))
        })
    }

    fn open(&self, found: &VariantFile) -> Result<Arc<Source>, Error> {
        let (name, mut bytes) = (found.path.display().to_string(), Vec::new());
        let (path, files) = match &found.identity {
            Identity::BuiltIn(file) => {
                let text = VARIANTS.get_file(file).and_then(|file| file.contents_utf8()).unwrap_or_default();
                return Ok(Source::new(name, text));
            }
            Identity::Canonical(path) => (path, self.files.as_ref().expect("a source gave this path")),
        };
        let read =
            files.source.open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(|error| Error::cannot("read", &name, &error))? > MAX_FILE_BYTES {
            return Err(file::too_large(&name));
        }
        Ok(Source::new(name, (files.decode)(bytes)))
    }
}

/// A file may replace a kind that it inherits, but not one whose clues come from a variant beside it.
fn refuse_rival_definitions(beside: &Definition, file: &File) -> Result<(), Error> {
    let invented = beside.generate.iter().flat_map(|table| table.settings.keys());
    let used: BTreeSet<&String> = beside.rules.iter().map(|rule| &rule.key).chain(invented).collect();
    for earlier in beside.defined.iter().filter(|earlier| used.contains(&earlier.key)) {
        if let Some(own) =
            file.own.defined.iter().find(|own| own.key == earlier.key && own.settings != earlier.settings)
        {
            let place = earlier.key_place().map(|place| format!(" at {place}")).unwrap_or_default();
            let error = Error::new(format!("another variant defines `{}` differently{place}", own.key));
            return Err(error.with_help("rename one of the two kinds").at(own.key_place()));
        }
    }
    Ok(())
}
