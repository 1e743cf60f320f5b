//! All that is needed to play, solve, explain and generate. The page waits for it, so it is kept small.

mod catalogue;
mod command;
mod game;
mod path;
mod plain;
mod verdict;
mod view;
