//! Seeded, exactly replayable Chess960 self-play games and their PGN.
//!
//! A game is a pure function of the engine, its options, the starting position and a
//! [`GameSpec`](mbi_records::GameSpec).
//!
//! ```
//! use mbi_records::GameSpec;
//! use mbi_selfplay::{Pgn, play};
//! use mbi_uci::{Engine, EngineConfig, Stop};
//!
//! let fen = "rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca - 0 1";
//! let spec = GameSpec::Seeded { move_nodes: "1k".parse()?, seed: 7, number: 1, adjudicate: true };
//! let mut engine = Engine::start(&EngineConfig::find(None)?, &Stop::new())?;
//! let game = play(&mut engine, fen, spec)?;
//!
//! let pgn = Pgn::new(fen, &game).tag("Event", "A first game").render()?;
//! assert!(pgn.starts_with("[Event \"A first game\"]\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
mod notation;
mod opening;
mod pgn;
mod play;
mod referee;
mod tags;

pub use pgn::{Pgn, PgnError, eval_after_move, unplayed_pgn};
pub use play::play;

/// The version of the rules for seeded openings and for adjudication. Games of different versions
/// must not share a run, because the same seed gives different games.
pub const SEEDING_SCHEME: u32 = 1;
