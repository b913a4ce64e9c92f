//! Tests of `mbi-eval` and `mbi-asym` as users run them, with one file for each command or feature.
//!
//! Stockfish searches where the results must be real. A fake engine stands in where a test needs
//! speed or a fault. The module `support` explains how a test runs a command.

mod builtin;
mod combine;
mod compare;
mod consensus;
mod deepen;
mod draw;
mod engine;
mod engine_faults;
mod estimates;
mod event;
mod event_corrections;
mod export;
mod filters;
mod flags;
mod games;
mod games_pgn;
mod hunt;
mod input_files;
mod limits;
mod logging;
mod merge;
mod migration;
mod moves;
mod notes;
mod output_fields;
mod output_files;
mod pipes;
mod positions;
mod provenance;
mod ranking;
mod repair;
mod replies;
mod reply_stages;
mod report;
mod report_reproduce;
mod run_folder;
mod run_pairs;
mod run_starts;
mod self_play;
mod sheets;
mod show;
mod slurm;
mod snapshots;
mod source_choice;
#[path = "../support/mod.rs"]
mod support;
mod table_source;
mod tree;
mod verify;
mod withdraw;
