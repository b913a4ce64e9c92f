//! The version of the format of run folders.

/// The format version that this release writes, which is also the highest that it reads.
pub const FORMAT_VERSION: u32 = 3;
