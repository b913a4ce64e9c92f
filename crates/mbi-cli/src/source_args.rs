//! Runs and tables that are named on the command line.

use std::path::Path;

use chess960_balance::{Run, Table, Unit};
use clap::Args;

use crate::{App, Failure, KeyArgs, args::for_file};

#[derive(Debug, Args)]
pub struct SourceArgs {
    #[command(flatten)]
    keys: KeyArgs,
    /// The column of values, by header or number
    #[arg(long, help_heading = "Reading a file")]
    column: Vec<String>,
}

impl SourceArgs {
    /// The run that a folder or the word `builtin` stands for. Anything else is a table.
    pub fn open_run(app: &App, path: &Path) -> Result<Option<Run>, Failure> {
        if is_table(path) {
            return Ok(None);
        }
        let run = app.view(if path.is_dir() { Run::open(path) } else { Run::builtin() }?)?;
        app.warn_if_unfinished(&run)?;
        Ok(Some(run))
    }

    /// Reads a table, with the flags given in this place, from 0.
    pub fn read(&self, file: &Path, place: usize, unit: Option<Unit>) -> Result<Table, Failure> {
        let mut options = self.keys.options(place);
        (options.column, options.unit) = (for_file(&self.column, place), unit);
        Table::read(file, &options)
    }

    pub fn note_if_unused<'a>(&self, app: &App, mut paths: impl Iterator<Item = &'a Path>) {
        let has_file = paths.any(is_table);
        self.keys.note_if_unused(app, has_file);
        if !has_file && !self.column.is_empty() {
            app.note("no file is read, so --column has no use");
        }
    }
}

fn is_table(path: &Path) -> bool {
    !path.is_dir() && (path.as_os_str() != "builtin" || path.exists())
}
