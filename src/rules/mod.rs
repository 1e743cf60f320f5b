//! Rules as plugins. Each loads its settings, posts primitives, checks a filling, and draws itself.

mod arrow;
mod balances;
mod between;
mod cage;
mod clue;
mod copies;
mod custom;
mod cycles;
mod extremes;
mod indexer;
mod instance;
mod jigsaw;
mod line;
mod machine;
mod moves;
mod pairs;
mod plugin;
mod post;
mod proposal;
mod quadruple;
mod reading;
mod regex;
mod registry;
mod renban;
mod sandwich;
mod settings;
mod skyscraper;
mod squares;
mod sums;
#[cfg(test)]
mod tests;
mod thermo;
mod units;
mod whisper;
mod x_sum;

pub use clue::Clue;
pub use instance::{Instance, Places};
pub use plugin::{Kind, Plugin, Reasoning, Rule, Setting, Violation};
pub use post::Post;
pub use proposal::{Canvas, Habit, Proposal, Proposer, Random, Spot, Spots, Wish, Wishes, check_generate};
pub use registry::Registry;
pub use settings::Settings;
#[cfg(test)]
pub(crate) use tests::random_clue;
