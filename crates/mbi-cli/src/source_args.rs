//! Runs and tables that are named on the command line.

use std::path::Path;

use chess960_balance::{Run, Table, Unit};
use clap::Args;

use crate::{App, Failure, KeyArgs, args::for_file};

#[derive(Debug, Args)]
pub struct SourceArgs {
    #[command(flatten)]
    keys: KeyArgs,
    /// The column of values, by header or number; FILE=COLUMN names it for that file alone
    #[arg(long, value_name = "[FILE=]COLUMN", help_heading = "Reading a file")]
    column: Vec<String>,
}

impl SourceArgs {
    /// The run that a folder or the word `builtin` stands for. Anything else is a table.
    pub fn open_run(app: &App, path: &Path) -> Result<Option<Run>, Failure> {
        if !path.is_dir() && (path.as_os_str() != "builtin" || path.exists()) {
            return Ok(None);
        }
        app.view(if path.is_dir() { Run::open(path) } else { app.builtin_part().open() }?).map(Some)
    }

    /// Reads a table, with the flags given in this place, from 0.
    pub fn read(&self, file: &Path, place: usize, unit: Option<Unit>) -> Result<Table, Failure> {
        let mut options = self.keys.options(place);
        (options.column, options.unit) = (self.column_of(file, place), unit);
        Table::read(file, &options)
    }

    /// `--column FILE=NAME` serves that file alone. A plain name serves every other file.
    fn column_of(&self, file: &Path, place: usize) -> Option<String> {
        let for_one_file = |given: &'_ str| {
            let (named, column) =
                given.rsplit_once('=').filter(|(named, _)| Path::new(named).exists())?;
            Some((same_file::is_same_file(named, file).unwrap_or(false), column.to_owned()))
        };
        let own =
            self.column.iter().filter_map(|given| for_one_file(given)).find(|(is_own, _)| *is_own);
        let plain = self.column.iter().filter(|given| for_one_file(given).is_none());
        own.map(|(_, column)| column).or_else(|| for_file(&Vec::from_iter(plain), place).cloned())
    }
}
