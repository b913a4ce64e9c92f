//! Runs and tables that are named on the command line.

use std::path::Path;

use chess960_balance::{Run, Table, Values, tables::Unit};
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
    /// Whether a path names a table, and neither a folder nor the word `builtin`.
    pub fn is_table(path: &Path) -> bool {
        !path.is_dir() && (path.as_os_str() != "builtin" || path.exists())
    }

    /// The values of a table, a run folder or the word `builtin`. A table takes the flags that are given
    /// in this place, from 0.
    pub fn load(
        &self,
        app: &App,
        path: &Path,
        place: usize,
        unit: Option<Unit>,
    ) -> Result<Values, Failure> {
        if !Self::is_table(path) {
            return app.load(if path.is_dir() {
                Run::open(path)
            } else {
                app.builtin_part().open()
            }?);
        }
        let mut options = self.keys.options(place);
        options.column = self.column_of(path, place);
        options.unit = unit;
        let values = Table::read(path, &options)?;
        app.warn_about(&values)?;
        Ok(values)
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
