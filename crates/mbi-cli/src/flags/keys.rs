//! The flags that say how a user's file names its starts. The *key* is the column that holds them.

use std::path::Path;

use chess960_balance::{
    Error, Pair,
    engines::CommandLine,
    tables::{Numbering, ReadOptions, StartList, Unit},
};
use clap::Args;

use super::headings;
use crate::{App, Program};

/// `--key` and `--numbered-from`. A command that has them must put each argument that names a file
/// to read into the clap group `file_to_read`.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::FILE)]
pub struct KeyArgs {
    /// The column that names the starts, by its header or its number. For pairs, give two columns
    /// with a comma between them
    #[arg(long, value_name = "COLUMN", requires = "file_to_read")]
    key: Vec<String>,
    /// Whether the file numbers the starts from 0 or from 1
    #[arg(long, value_name = "0|1", requires = "file_to_read")]
    numbered_from: Vec<Numbering>,
}

impl KeyArgs {
    /// Reads the starts that `file` lists: single back ranks for `mbi-eval`, and pairs for
    /// `mbi-asym`.
    pub fn read_list(&self, app: &App, file: &Path) -> Result<Vec<Pair>, Error> {
        let options = self.options(0);
        let list = match app.program {
            Program::Eval => StartList::of_positions(file, &options)?,
            Program::Asym => StartList::of_pairs(file, &options)?,
        };
        app.report_on_list(&list);
        Ok(list.starts)
    }

    /// Returns the options for reading the file that has `file_index` among the command's files.
    pub(crate) fn options(&self, file_index: usize) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.key = value_for_file(&self.key, file_index);
        options.numbering = value_for_file(&self.numbered_from, file_index);
        options
    }

    /// Returns [`KeyArgs::options`] for a table, with the column and the unit of its values.
    pub(crate) fn table_options(
        &self,
        file_index: usize,
        column: Option<String>,
        unit: Option<Unit>,
    ) -> ReadOptions {
        let mut options = self.options(file_index);
        options.column = column;
        options.unit = unit;
        options
    }

    /// Appends these flags to a command line that repeats the current one.
    pub(super) fn append_flags(&self, command: &mut CommandLine) {
        for key in &self.key {
            command.flag("key", key);
        }
        for numbering in &self.numbered_from {
            command.flag("numbered-from", numbering);
        }
    }
}

/// Picks the value of a repeatable flag for one file.
///
/// The values go to the command's files in turn. A file beyond the last value takes the first, so a
/// flag that is given once applies to every file.
pub(super) fn value_for_file<T: Clone>(values: &[T], file_index: usize) -> Option<T> {
    values.get(file_index).or(values.first()).cloned()
}
