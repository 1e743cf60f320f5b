//! The `convert` command.

use super::common::{Failure, Status};
use crate::error::Error;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<Status, Failure> {
    Err(Error::new("`convert` is not built yet").into())
}
