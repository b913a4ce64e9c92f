//! What `mbi-eval` and `mbi-asym` share: flags, progress, text tables and the commands that both
//! have.
//!
//! This crate is a part of those two programs and has no API for others. Programs use
//! `chess960-balance`.

// Its items are public only for the two programs, and clap would show their docs as help.
#![allow(missing_docs)]

mod app;
mod commands;
#[doc(hidden)]
pub mod flags;
mod hints;
mod logging;
mod own_inputs;
mod program;
mod progress;
mod signals;
#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub use {
    app::{App, Exit, Failure, main, refuse},
    commands::{CommonCommand, MovesArgs},
    program::{Cli, Program},
};
