//! Kinds of rule. Each loads its settings, posts primitives, checks a filling, and draws itself.

mod arrow;
mod balances;
mod between;
mod cage;
mod clue;
mod copies;
mod counterpart;
mod custom;
mod cycles;
mod extremes;
mod generate_table;
mod indexer;
mod instance;
mod jigsaw;
mod kind;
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
mod rule;
mod sandwich;
mod setting;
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
pub use counterpart::{Counterpart, PairSign};
pub use generate_table::{ClueRequest, GenerateTable};
pub use instance::{Instance, Places};
pub use kind::{Reasoning, RuleKind};
pub use machine::{Machine, MachineInput};
pub use plugin::Plugin;
pub use post::Post;
pub use proposal::{Canvas, Placement, Proposal, Proposer, Proposing, Random, Spot, Spots};
pub use registry::Registry;
pub use rule::{LoadedRule, Rule, Violation};
pub use setting::{Kind, Setting, with_shared};
pub use settings::Settings;
#[cfg(test)]
pub(crate) use tests::random_clue;
