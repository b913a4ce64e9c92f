//! What `mbi-eval` and `mbi-asym` share: flags, progress, text tables and the commands that both
//! have.
//!
//! This crate is a part of those two programs and has no API for others. Programs use
//! `chess960-balance`.

// Its items are public only for the two programs, and clap would show their docs as help.
#![allow(missing_docs)]

mod app;
mod args;
mod commands;
mod filter_args;
mod hints;
mod own_inputs;
mod progress;
mod shared_flags;
mod signals;
mod source_args;
mod text;
mod trail;

#[doc(hidden)]
pub use {
    app::{App, Exit, Failure, Program, main, refuse},
    args::{ClusterArgs, KeyArgs, PositionArg, ShowArgs},
    commands::{CommonCommand, MovesArgs},
    shared_flags::{GlobalArgs, flags},
    source_args::SourceArgs,
    text::{
        Align, PLIES_SHOWN, TextTable, board, centipawns, count, counted, facts, fields, labelled,
        or_dash, paragraph, start_name, write_labelled,
    },
};
