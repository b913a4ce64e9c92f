//! The flags that say how a user's file names its starts.

use std::path::Path;

use chess960_balance::{
    Pair,
    engines::CommandLine,
    tables::{Numbering, ReadOptions, StartList},
};
use clap::Args;

use super::headings;
use crate::{App, Failure, Program};

// A command that has these flags puts the arguments that name its files into the group `file_to_read`.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::FILE)]
pub struct KeyArgs {
    /// The column that names the start, by header or number; for pairs, two joined by a comma
    #[arg(long, value_name = "COLUMN", requires = "file_to_read")]
    key: Vec<String>,
    /// Whether the file numbers the starts from 0 or from 1
    #[arg(long, value_name = "0|1", requires = "file_to_read")]
    numbered_from: Vec<Numbering>,
}

impl KeyArgs {
    /// The starts that a file lists, of the kind that the program searches.
    pub fn read_list(&self, app: &App, file: &Path) -> Result<Vec<Pair>, Failure> {
        let list = match app.program {
            Program::Eval => StartList::of_positions(file, &self.options(0))?,
            Program::Asym => StartList::of_pairs(file, &self.options(0))?,
        };
        app.tell_how_read(&list);
        Ok(list.starts)
    }

    /// The options for the file at this place among the command's files, from 0.
    pub(crate) fn options(&self, place: usize) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.key = for_file(&self.key, place);
        options.numbering = for_file(&self.numbered_from, place);
        options
    }

    pub(super) fn repeat_in(&self, command: &mut CommandLine) {
        for key in &self.key {
            command.flag("key", key);
        }
        for numbering in &self.numbered_from {
            command.flag("numbered-from", numbering);
        }
    }
}

/// A flag that is given once serves every file. Given more often, it serves each file in turn.
pub(super) fn for_file<T: Clone>(given: &[T], place: usize) -> Option<T> {
    given.get(place).or(given.first()).cloned()
}
