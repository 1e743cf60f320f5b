//! The variant, level and symmetry that were last asked for, to offer them again.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::encoding::decode;
use crate::game::Recipe;
use crate::generate::Symmetry;
use crate::logic::Level;

const VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    variants: Vec<String>,
    level: Option<Level>,
    symmetry: Option<Symmetry>,
}

pub fn read(path: &Path) -> Option<Recipe> {
    let Stored { format, variants, level, symmetry } =
        serde_json::from_str(&decode(super::read(path, MAX_BYTES).ok()?)).ok()?;
    (format == VERSION).then_some(Recipe { variants, level, symmetry, seed: 0 })
}

pub fn write(path: &Path, recipe: &Recipe) -> io::Result<()> {
    let Recipe { variants, level, symmetry, .. } = recipe.clone();
    let stored = Stored { format: VERSION, variants, level, symmetry };
    super::make_folder_for(path)?;
    super::replace(path, &serde_json::to_string(&stored)?)
}
