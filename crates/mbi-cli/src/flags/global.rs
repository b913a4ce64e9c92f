//! The flags that every command takes.

use std::{marker::PhantomData, path::PathBuf};

use clap::Args;

use super::headings;
use crate::{Cli, Program};

/// The flags that may stand before or after any command.
#[derive(Args)]
#[command(next_help_heading = headings::GLOBAL, next_display_order = 200)]
pub struct GlobalArgs<C: Cli> {
    #[arg(long, global = true, help = folder_help(C::PROGRAM))]
    pub(crate) dir: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Print no progress and no notes
    #[arg(long, global = true)]
    pub(crate) quiet: bool,
    /// Log on stderr when an engine starts, exits or is retried, a lock is taken, or Slurm is
    /// called
    #[arg(short, long, global = true)]
    pub(crate) verbose: bool,
    #[arg(skip)]
    program: PhantomData<C>,
}

fn folder_help(program: Program) -> &'static str {
    match program {
        Program::Eval => "The run folder [default: mbi-run]",
        Program::Asym => "The run folder [default: asym-run, or asym-hunt for a hunt]",
    }
}
