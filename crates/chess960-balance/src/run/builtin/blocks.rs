//! A built-in journal as a series of *blocks*, so that a look-up can unpack one of them alone.
//!
//! A block is one gzip member, with the records of a range of White's back ranks. All of a
//! journal's ranges are equally long. The file `offsets.txt` lists the byte offset of each block,
//! one on each line, followed by the end of the last block.

use std::{
    io::Read,
    sync::{Arc, OnceLock},
};

use flate2::read::MultiGzDecoder;
use mbi_dataset::Journal;
use mbi_positions::Sp;

use super::DAMAGED;

/// The blocks of one journal, in order.
pub(super) struct Blocks(Vec<Block>);

pub(super) struct Block {
    gzipped: &'static [u8],
    journal: OnceLock<Arc<Journal>>,
}

impl Blocks {
    /// Splits a gzipped journal at `offsets`, which is the text of its `offsets.txt`.
    pub(super) fn new(gzipped: &'static [u8], offsets: &str) -> Self {
        let offsets: Vec<usize> =
            offsets.lines().map(|line| line.parse().expect(DAMAGED)).collect();
        let block = |ends: &[usize]| Block {
            gzipped: &gzipped[ends[0]..ends[1]],
            journal: OnceLock::new(),
        };
        Self(offsets.windows(2).map(block).collect())
    }

    /// Returns the block that holds the records with this back rank for White.
    pub(super) fn containing(&self, white: Sp) -> &Block {
        let ranks_per_block = Sp::COUNT / self.0.len();
        &self.0[usize::from(white.number()) / ranks_per_block]
    }
}

impl Block {
    /// Returns the block's records, unpacking them on the first call.
    pub(super) fn journal(&self) -> Arc<Journal> {
        Arc::clone(self.journal.get_or_init(|| self.unpack().into()))
    }

    /// Unpacks the block's records without keeping them in memory.
    pub(super) fn unpack(&self) -> Journal {
        unpack_journal(self.gzipped)
    }
}

/// Unpacks one or more gzip members as one journal.
pub(super) fn unpack_journal(gzipped: &[u8]) -> Journal {
    let mut lines = Vec::new();
    MultiGzDecoder::new(gzipped).read_to_end(&mut lines).expect(DAMAGED);
    Journal::from_lines(lines).expect(DAMAGED)
}
