//! What a player asks for in a new game.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::generate::Symmetry;
use crate::logic::Level;
use crate::puzzle::{Definition, Loader};

/// What to generate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recipe {
    /// Names or paths, combined in order. None means rows, columns and boxes at 9×9.
    pub variants: Vec<String>,
    /// None leaves it to the variant.
    pub level: Option<Level>,
    /// None leaves it to the variant.
    pub symmetry: Option<Symmetry>,
    /// The same recipe makes the same puzzle.
    pub seed: u64,
}

impl Recipe {
    /// [`Loader::variant_names`] in the order of a menu: the usual puzzle first, and its other sizes last.
    pub fn variant_choices(loader: &Loader) -> Vec<String> {
        let mut names = loader.variant_names();
        let side = |name: &str| name.split('x').next().and_then(|side| side.parse::<u32>().ok());
        names.sort_by_cached_key(|name| (side(name), side(name).is_some() || !is_standard(loader, name)));
        names
    }

    /// Fails if one of its variants cannot be found or read. It builds nothing, and so is quick.
    pub fn check(&self, loader: &Loader) -> Result<(), Error> {
        loader.combine(&self.variants).map(drop)
    }
}

/// Whether a variant is what one gets by naming none.
fn is_standard(loader: &Loader, name: &str) -> bool {
    let standard = Definition::standard();
    let keys = |definition: &Definition| definition.rules.iter().map(|rule| rule.key.clone()).collect::<BTreeSet<_>>();
    let layout = |definition: &Definition| loader.build(definition).ok().map(|puzzle| puzzle.layout().clone());
    loader.combine(&[name]).is_ok_and(|definition| {
        definition.generate.is_none()
            && keys(&definition) == keys(&standard)
            && layout(&definition) == layout(&standard)
    })
}
