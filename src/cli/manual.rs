//! Shell completions and man pages, made from the commands' own help.

use std::io::{self, Write};
use std::path::Path;

use clap::Command;
use clap_complete::Shell;

use super::common::{Failure, Status};
use crate::error::Error;

pub fn completions(mut command: Command, shell: Shell) -> Result<Status, Failure> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "anydoku", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Success)
}

pub fn pages(command: Command, folder: Option<&Path>) -> Result<Status, Failure> {
    match folder {
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(command, folder))
            .map_err(|error| Error::cannot("write to", folder.display(), &error))?,
        None => clap_mangen::Man::new(command).render(&mut io::stdout())?,
    }
    Ok(Status::Success)
}
