//! Loads the runs and tables that `compare` and `combine` take as arguments.

use std::path::Path;

use chess960_balance::{Error, Estimates, Run, Sources, Table, Values, tables::Unit};
use clap::Args;

use super::{KeyArgs, headings, keys::value_for_file};
use crate::{App, Program};

/// The flags that say how to read the tables among a command's arguments.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::FILE)]
pub struct InputArgs {
    /// The column of values, by its header or its number. Write FILE=COLUMN to set it for one file
    /// only
    #[arg(long, value_name = "[FILE=]COLUMN")]
    column: Vec<String>,
    #[command(flatten)]
    keys: KeyArgs,
}

/// Returns whether an argument is `keyword`. A file or a folder of that name takes precedence.
fn is_keyword(path: &Path, keyword: &str) -> bool {
    path.as_os_str() == keyword && !path.exists()
}

impl InputArgs {
    /// Returns whether an argument names a table, which is anything but a folder or the keyword
    /// `builtin`.
    pub fn is_table(path: &Path) -> bool {
        !path.is_dir() && !is_keyword(path, "builtin")
    }

    /// Loads the values that the argument `path` names.
    ///
    /// A run is read as `sources` say. A table is read with the flags that were given for the file
    /// that has `file_index` among the command's files.
    pub fn load(
        &self,
        app: &App,
        sources: &Sources,
        path: &Path,
        file_index: usize,
        unit: Option<Unit>,
    ) -> Result<Values, Error> {
        let values = if path.is_dir() {
            sources.load(Run::open(path)?)?
        } else if is_keyword(path, "builtin") {
            sources.load(app.program.builtin_part().open()?)?
        } else if is_keyword(path, "estimates") && app.program == Program::Asym {
            Estimates::builtin()?.values()
        } else {
            let column = self.column_for(path, file_index);
            Table::read(path, &self.keys.table_options(file_index, column, unit))?
        };
        app.report_on_values(&values)?;
        Ok(values)
    }

    /// Returns the column of values for `file`. `--column FILE=NAME` takes precedence over a plain
    /// name.
    fn column_for(&self, file: &Path, file_index: usize) -> Option<String> {
        let mut plain_names = Vec::new();
        for argument in &self.column {
            match split_file_and_column(argument) {
                Some((named_file, column)) => {
                    if same_file::is_same_file(named_file, file).unwrap_or(false) {
                        return Some(column.into());
                    }
                }
                None => plain_names.push(argument.clone()),
            }
        }
        value_for_file(&plain_names, file_index)
    }
}

/// Splits `FILE=COLUMN`, but only if the file exists, because a header may contain `=` too.
fn split_file_and_column(argument: &str) -> Option<(&str, &str)> {
    argument.rsplit_once('=').filter(|(file, _)| Path::new(file).exists())
}
