//! Runs and tables that are named as a command's arguments.

use std::path::Path;

use chess960_balance::{Estimates, Run, Sources, Table, Values, tables::Unit};
use clap::Args;

use super::{KeyArgs, files::for_file, headings};
use crate::{App, Failure, Program};

#[derive(Debug, Args)]
#[command(next_help_heading = headings::FILE)]
pub struct InputArgs {
    /// The column of values, by header or number; FILE=COLUMN names it for that file alone
    #[arg(long, value_name = "[FILE=]COLUMN")]
    column: Vec<String>,
    #[command(flatten)]
    keys: KeyArgs,
}

/// Whether an argument is this word. A file or a folder of the same name comes first.
fn is_word(path: &Path, word: &str) -> bool {
    path.as_os_str() == word && !path.exists()
}

impl InputArgs {
    /// Whether an argument names a table, and neither a folder nor the built-in data.
    pub fn is_table(path: &Path) -> bool {
        !path.is_dir() && !is_word(path, "builtin")
    }

    /// The values that an argument names. A run is read as `sources` say, and a table takes the flags
    /// that are given at this `place`, from 0.
    pub fn load(
        &self,
        app: &App,
        sources: &Sources,
        path: &Path,
        place: usize,
        unit: Option<Unit>,
    ) -> Result<Values, Failure> {
        let values = if path.is_dir() {
            sources.load(Run::open(path)?)?
        } else if is_word(path, "builtin") {
            sources.load(app.program.builtin_part().open()?)?
        } else if is_word(path, "estimates") && app.program == Program::Asym {
            Estimates::builtin()?.values()
        } else {
            let mut options = self.keys.options(place);
            options.column = self.column_of(path, place);
            options.unit = unit;
            Table::read(path, &options)?
        };
        app.warn_about(&values)?;
        Ok(values)
    }

    /// `--column FILE=NAME` serves that file alone. A plain name serves every other file.
    fn column_of(&self, file: &Path, place: usize) -> Option<String> {
        let mut plain_names = Vec::new();
        for given in &self.column {
            match given.rsplit_once('=').filter(|(named, _)| Path::new(named).exists()) {
                Some((named, column)) if same_file::is_same_file(named, file).unwrap_or(false) => {
                    return Some(column.into());
                }
                Some(_) => {}
                None => plain_names.push(given.clone()),
            }
        }
        for_file(&plain_names, place)
    }
}
