//! What the system tests share. Start with [`Scratch`], the temporary folder in which a test runs
//! the real programs:
//!
//! ```text
//! let scratch = Scratch::with_fake_engine();
//! scratch.ok("mbi-eval run --nodes 2k --sp 0-9");
//! assert_eq!(scratch.json("mbi-eval run")["ranked"], 10);
//! scratch.refuses("mbi-eval run --nodes 8k", "its budget");
//! ```
//!
//! A command line is split at spaces, with no shell. Write `~` for a space inside an argument, as in
//! `--seed Club~open`.

#![allow(dead_code, unused_imports, reason = "each test binary uses only a part of this module")]

mod assertions;
mod files;
mod freshness;
mod process;
mod run_folder;
mod scratch;

pub(crate) use assertions::{
    assert_csv_extends, assert_has, assert_json_extends, assert_starts_with, single_line,
};
pub(crate) use files::{column, files_under, fixture, parse_column, sha256_hex, workspace_path};
pub(crate) use process::{
    Background, CommandOutput, LiveProcess, expect_exit, send_signal, wait_until,
};
pub(crate) use scratch::{FAKE_ENGINE, Scratch, windows_folder};
pub(crate) use sysinfo::Signal;
