//! The two programs, as users run them. Stockfish does the work, and a fake engine the faults.

mod answers;
mod builtin;
mod consensus;
mod contract;
mod corrections;
mod deepening;
mod engine_faults;
mod estimates;
mod events;
mod fixtures;
mod folders;
mod honest_answers;
mod hunt;
mod index;
mod lost_files;
mod merging;
mod merging_any_order;
mod moves;
mod overwriting;
mod pairs;
mod pgn_traps;
mod real_games;
mod replies;
mod reproducing;
mod right_by_default;
mod safety;
mod self_play;
mod site;
mod snapshots;
mod sources;
mod stages;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod trail;
mod true_messages;
