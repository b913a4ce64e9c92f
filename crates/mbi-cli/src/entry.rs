//! The entry point of both programs.

use std::{process::ExitCode, sync::Arc};

use chess960_balance::Error;
use clap::ArgMatches;

use crate::{
    App, Cli, Exit, exit, flags::GlobalArgs, logging, overwrite_guard, progress::Reporter, signals,
};

/// A parsed command line that [`main`] can run.
pub trait Dispatch: Cli {
    /// Returns the flags that every command takes.
    fn global(&self) -> &GlobalArgs<Self>;

    /// Runs the command that the user chose.
    fn run(&self, app: &mut App) -> Result<Exit, Error>;
}

/// Parses the command line of the program `C`, runs the command, and returns the exit code.
pub fn main<C: Dispatch>() -> ExitCode {
    let matches = C::command().get_matches();
    let cli = C::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let global = cli.global();
    if global.verbose {
        logging::init();
    }

    let reporter = Arc::new(Reporter::new(global.quiet, global.verbose));
    let mut app = App::new(C::PROGRAM, global.dir.clone(), global.json, Arc::clone(&reporter));
    let result = run_command(&cli, &matches, &mut app);
    reporter.clear();
    exit::report(result, C::PROGRAM)
}

fn run_command(cli: &impl Dispatch, matches: &ArgMatches, app: &mut App) -> Result<Exit, Error> {
    signals::survive_file_size_limit()?;
    overwrite_guard::check(matches)?;

    let exit = cli.run(app)?;
    app.flush()?;
    Ok(exit)
}
