//! The file and the line of a record, as errors name them.

use std::{fmt, path::PathBuf};

/// The location of a record: a journal file and a line in it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordPlace {
    /// The journal file.
    pub path: PathBuf,
    /// The line's number, from 1.
    pub line: u32,
}

impl fmt::Display for RecordPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} line {}", self.path.display(), self.line)
    }
}
