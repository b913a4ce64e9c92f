//! Lists of starts. Every row is used, or a note says why not. A row or a cell that may name a
//! start and cannot be used is refused, since a draw would otherwise change.

mod games;
mod rows;

use std::{collections::HashSet, path::Path};

use mbi_positions::{Pair, Sp};

use crate::note;

/// The starts that a file lists.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StartList {
    /// Each start once, in the file's order. There is at least one.
    pub starts: Vec<Pair>,
    /// In a list of pairs, the entries that were a lone number or back rank, and not a pair or a
    /// FEN. Each is here once, and is also among the `starts`, as a pair of equal back ranks.
    pub lone_ranks: Vec<Sp>,
    /// What was not used and why, and what else the user should know. Each note begins with the
    /// file's name.
    pub notes: Vec<String>,
    sha256: [u8; 32],
    summary: String,
}

impl StartList {
    /// Returns the SHA-256 of the file's bytes as they are stored, packed or not.
    pub fn sha256(&self) -> [u8; 32] {
        self.sha256
    }

    /// Returns a sentence on how the file was read, such as `Read 3 starts from "SP".`
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Records the file that the list was read from.
    pub(crate) fn with_file(self, path: &Path, sha256: [u8; 32]) -> Self {
        Self { notes: note::for_file(path, self.notes), sha256, ..self }
    }

    /// Keeps only the first occurrence of each start, and returns how many repeats were dropped.
    fn remove_repeats(&mut self) -> usize {
        let count_before = self.starts.len();
        let mut seen_starts = HashSet::with_capacity(count_before);
        self.starts.retain(|start| seen_starts.insert(*start));
        let mut seen_back_ranks = HashSet::new();
        self.lone_ranks.retain(|sp| seen_back_ranks.insert(*sp));
        count_before - self.starts.len()
    }
}
