//! One supervised UCI engine, for searches that anyone can recompute.
//!
//! [`Engine::start`] launches the engine, sets its options and probes that it is fit: it keeps to a
//! node limit, forgets earlier searches and plays Chess960. The same probe gives its fingerprint.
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
mod effort;
mod engine;
mod error;
mod handshake;
mod info;
mod lookup;
mod moves;
mod platform;
mod position;
mod probe;
mod process;
mod searcher;
mod stop;
mod transcript;
mod typed_moves;

pub use config::EngineConfig;
pub use engine::{Abilities, Engine, Searched, Thought};
pub use error::EngineError;
pub use info::{Info, RelativeScore};
pub use lookup::{install_folder, installed_name};
pub use moves::{Move, Variation};
pub use position::{Position, PositionError};
pub use probe::{FINGERPRINT_SCHEME, STOCKFISH_17_1_FINGERPRINT};
pub use stop::Stop;
pub use transcript::read_transcript;
