//! Keeps every command from writing over a file that it reads.
//!
//! The check goes by the parsed arguments, so it covers a new command or flag with no further code:
//! the argument `output` is what is written, and every other path is read.

use std::path::{Path, PathBuf};

use chess960_balance::{Error, ErrorKind, errors::Refusal};
use clap::ArgMatches;
use same_file::Handle;

pub(crate) fn refuse_as_output(given: &ArgMatches) -> Result<(), Error> {
    let paths = |id: &str| given.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
    let Some(output) = paths("output").next().and_then(|path| handle_of(path)) else {
        return Ok(());
    };
    let mut inputs = given.ids().filter(|id| *id != "output").flat_map(|id| paths(id.as_str()));
    let is_output = |path: &&PathBuf| {
        let input = if path.as_os_str() == "-" { Handle::stdin().ok() } else { handle_of(path) };
        input.as_ref() == Some(&output)
    };
    inputs.find(is_output).map_or(Ok(()), |input| {
        let message = format!(
            "refusing to overwrite {}, which this command reads: name another file with -o",
            input.display()
        );
        Err(Refusal::new(ErrorKind::WouldOverwrite, message).into())
    })
}

/// Only an ordinary file is opened, because opening a pipe would wait for its other end.
fn handle_of(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
