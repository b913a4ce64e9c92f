//! The built-in screen: the value of one very short search of each of the 921,600 pairs.
//!
//! Each value is a little-endian `i16`, in order of White's number and then Black's. The file is
//! not compressed, so that a look-up can read it in place.

use mbi_positions::Sp;
use mbi_records::{Budget, EngineOptions};

/// The screen's file. The type makes a file of any other length fail to compile.
static VALUES: &[u8; 2 * Sp::COUNT * Sp::COUNT] = include_bytes!("../../data/screen/values.bin");

/// The screen's values in the order of the file. They are centipawns from White's side, by the
/// published method's engine and reading.
pub(crate) struct Screen(pub(crate) &'static [[u8; 2]]);

impl Screen {
    /// The budget of each search.
    pub(crate) const NODES: Budget = Budget::of(20_000);

    /// The smallest budget at which a search takes precedence over an estimate.
    pub(crate) const NODES_TO_OUTRANK: Budget = Budget::of(Self::NODES.get() + 1);

    /// Returns the engine options with which the screen was searched.
    pub(crate) fn options() -> EngineOptions {
        let mut options = EngineOptions::default();
        options.hash_mb = 4;
        options
    }

    pub(crate) fn builtin() -> Self {
        Self(VALUES.as_chunks().0)
    }
}
