//! One supervised UCI engine, for searches that anyone can recompute.
//!
//! [`Engine::start`] launches the engine, sets its options and *probes* it with a few tiny
//! searches. The probe checks that the engine keeps to a node limit, forgets earlier searches and
//! plays Chess960. A hash of the probe's output is the engine's *fingerprint*, which all builds of
//! one version share.
//!
//! From the bottom up, `process` owns the pipes, `connection` speaks the protocol, `transcript`
//! turns a search's output into results, and `engine` checks those results.
//!
//! ```
//! use mbi_records::Reading;
//! use mbi_uci::{Engine, EngineConfig, Position, Stop};
//!
//! let mut engine = Engine::start(&EngineConfig::find(None)?, &Stop::new())?;
//! let start = Position::from_fen("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1")?;
//! let search = engine.search(&start, "10k".parse()?)?;
//! assert!(search.value(Reading::Published).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
mod connection;
mod deadline;
mod digest;
mod engine;
mod error;
mod handshake;
mod info;
mod lookup;
mod moves;
mod node_limit;
mod pipes;
mod platform;
mod position;
mod probe;
mod process;
mod stop;
mod transcript;

pub use config::EngineConfig;
pub use engine::{Capabilities, Engine, MoveSearch, SearchOutcome};
pub use error::EngineError;
pub use info::{Info, RelativeScore};
pub use lookup::{STOCKFISH_17_1_FINGERPRINT, install_folder, installed_name};
pub use moves::{Move, Variation};
pub use position::{Position, PositionError};
pub use probe::FINGERPRINT_SCHEME;
pub use stop::Stop;
pub use transcript::read_transcript;
