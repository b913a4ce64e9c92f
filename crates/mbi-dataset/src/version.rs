//! The version of the format of run folders.

/// The version of the run folder that this release writes, and the highest that it reads.
pub const FORMAT_VERSION: u32 = 3;
