//! The examples in the library's user docs, which `cargo test` compiles and runs.
//!
#![doc = include_str!("../../../docs/library.md")]
#![doc = include_str!("../../../crates/chess960-balance/README.md")]
