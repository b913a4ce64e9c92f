//! `completions` and `man`, which clap generates from the definition of the command line.

use std::{fs, io::Write, path::PathBuf};

use chess960_balance::Error;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::{App, Exit};

#[derive(Debug, Args)]
pub struct CompletionsArgs {
    /// The shell to print the script for
    shell: Shell,
}

impl CompletionsArgs {
    pub(super) fn run(&self, app: &mut App, mut cli: Command) -> Result<Exit, Error> {
        // The script goes through a buffer, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, app.program.name(), &mut script);
        app.out.write_all(&script).map_err(Error::Output)?;
        Ok(Exit::Success)
    }
}

#[derive(Debug, Args)]
pub struct ManArgs {
    /// Write a page for each command into this folder, such as ~/.local/share/man/man1
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl ManArgs {
    pub(super) fn run(&self, app: &mut App, cli: Command) -> Result<Exit, Error> {
        if let Some(folder) = &self.output {
            fs::create_dir_all(folder)?;
            clap_mangen::generate_to(cli, folder)?;
        } else {
            clap_mangen::Man::new(cli).render(&mut app.out).map_err(Error::Output)?;
        }
        Ok(Exit::Success)
    }
}
