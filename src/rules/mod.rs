//! Rules as plugins. Each loads its settings, posts primitives, checks a filling, and draws itself.

mod clue;
mod instance;
mod moves;
mod plugin;
mod post;
mod registry;
mod settings;
mod units;

pub use clue::Clue;
pub use instance::{Instance, Places};
pub use plugin::{Kind, Plugin, Reasoning, Rule, Setting, Violation};
pub use post::Post;
pub use registry::Registry;
pub use settings::Settings;
