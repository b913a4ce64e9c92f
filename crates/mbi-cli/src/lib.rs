//! The code that `mbi-eval` and `mbi-asym` share: groups of flags, progress reports, text layout
//! and the commands that both programs have.
//!
//! This crate is a part of those two programs and has no stable API. Other programs should use
//! `chess960-balance`.

// Items are public only so that the two programs can reach them.
#![allow(missing_docs)]

mod app;
mod commands;
mod entry;
mod exit;
#[doc(hidden)]
pub mod flags;
mod hints;
mod logging;
mod overwrite_guard;
mod program;
mod progress;
mod signals;
#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub use {
    app::{App, refuse},
    commands::{CommonCommand, MovesArgs},
    entry::{Dispatch, main},
    exit::Exit,
    program::{Cli, Program},
};
