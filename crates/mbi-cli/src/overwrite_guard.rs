//! Keeps every command from writing over a file that the same command reads.
//!
//! The check goes by the parsed arguments, so it covers a new command or flag with no further code.
//! The argument `output` is the file that is written, and every other path counts as an input.

use std::path::{Path, PathBuf};

use chess960_balance::{Error, ErrorKind};
use clap::ArgMatches;
use same_file::Handle;

use crate::refuse;

const OUTPUT_ID: &str = "output";

/// Refuses a command line whose output file is also one of its inputs, under any name.
pub(crate) fn check(matches: &ArgMatches) -> Result<(), Error> {
    let matches = innermost_command(matches);
    let Some(output) = paths(matches, OUTPUT_ID).next().and_then(|path| file_handle(path)) else {
        return Ok(());
    };

    for id in matches.ids().filter(|id| *id != OUTPUT_ID) {
        for input in paths(matches, id.as_str()) {
            if input_handle(input).as_ref() == Some(&output) {
                let reason = format!(
                    "refusing to overwrite {}, which this command reads: name another file with -o",
                    input.display()
                );
                return refuse(ErrorKind::WouldOverwrite, reason);
            }
        }
    }
    Ok(())
}

/// Returns the arguments of the command that runs, such as those of `sheet` in `event sheet`.
fn innermost_command(mut matches: &ArgMatches) -> &ArgMatches {
    while let Some((_, subcommand)) = matches.subcommand() {
        matches = subcommand;
    }
    matches
}

/// Returns the values of the argument `id`, or nothing if the argument does not take paths.
fn paths<'a>(matches: &'a ArgMatches, id: &str) -> impl Iterator<Item = &'a PathBuf> {
    let values = matches.try_get_many::<PathBuf>(id).unwrap_or_default();
    values.into_iter().flatten()
}

/// Returns the handle of an input, where `-` stands for standard input.
fn input_handle(path: &Path) -> Option<Handle> {
    if path.as_os_str() == "-" { Handle::stdin().ok() } else { file_handle(path) }
}

/// Returns the handle of an ordinary file. A pipe has none, because opening it would block.
fn file_handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
