//! The kinds that the built-in variants define in TOML. Each is read on first use, so start-up pays for none.

use std::sync::{Arc, LazyLock, OnceLock};

use include_dir::{Dir, File, include_dir};
use toml::de::DeTable;

use super::language::Kinds;
use super::{Instance, RuleKind, define};
use crate::error::{Error, Source};

/// The files of the built-in variants.
pub static VARIANTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/variants");

struct Shelved {
    key: &'static str,
    file: &'static File<'static>,
    kind: OnceLock<Result<Arc<RuleKind>, Error>>,
}

/// Whether every puzzle knows the kinds that a built-in variant defines. Kinds that read its layers or its regions to find
/// are of no use without those, so they stay with the variant.
pub fn is_shelved(text: &str) -> bool {
    !text.contains("\n[layers.") && !text.contains("\nchaos = ")
}

/// Whether a text is the description of a built-in variant, which adds nothing to its rules in words.
pub fn is_built_in_description(text: &str) -> bool {
    let lines = VARIANTS.files().flat_map(|file| file.contents_utf8().unwrap_or_default().lines());
    lines.filter_map(|line| line.strip_prefix("description = \"")?.strip_suffix('"')).any(|own| own == text)
}

/// A definition is found by its line `[define.KEY]`, which is far quicker than parsing every file.
static SHELF: LazyLock<Vec<Shelved>> = LazyLock::new(|| {
    let in_file = |file: &'static File<'static>| {
        let lines = file.contents_utf8().filter(|text| is_shelved(text)).unwrap_or_default().lines();
        let keys = lines.filter_map(|line| line.strip_prefix("[define.")?.strip_suffix(']'));
        keys.filter(|key| !key.contains('.')).map(move |key| Shelved { key, file, kind: OnceLock::new() })
    };
    let mut shelf: Vec<Shelved> = VARIANTS.files().flat_map(in_file).collect();
    shelf.sort_by_key(|shelved| shelved.key);
    shelf
});

pub fn keys() -> impl Iterator<Item = &'static str> {
    SHELF.iter().map(|shelved| shelved.key)
}

/// A kind's place among the [`keys`], and the kind. `kinds` gives those that it can call.
pub fn find<K: Kinds>(key: &str, kinds: fn() -> K) -> Option<(usize, Result<&'static Arc<RuleKind>, Error>)> {
    let place = SHELF.binary_search_by_key(&key, |shelved| shelved.key).ok()?;
    let kind = SHELF[place].kind.get_or_init(|| SHELF[place].read(&kinds()));
    Some((place, kind.as_ref().map_err(Error::clone)))
}

impl Shelved {
    fn read(&self, kinds: &dyn Kinds) -> Result<Arc<RuleKind>, Error> {
        let name = format!("<built in>/{}", self.file.path().display());
        let source = Source::new(&name, self.file.contents_utf8().unwrap_or_default());
        let file = DeTable::parse(source.text()).map_err(|error| Error::new(format!("{name}: {}", error.message())))?;
        let table = file.get_ref().get("define").and_then(|all| all.get_ref().get(self.key));
        let table = table.ok_or_else(|| Error::new(format!("{name} does not define `{}`", self.key)))?;
        let definition = Instance::read(self.key, source.place(table.span()), table.clone(), &source, true)?;
        Ok(define::kinds(&[definition], kinds)?.0.remove(0))
    }
}
