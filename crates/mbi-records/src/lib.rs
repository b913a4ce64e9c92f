//! The plain data that the crates of chess960-balance pass around and store.
//!
//! ```
//! use mbi_records::{Budget, Line, Reading, Score, Search};
//!
//! let budget: Budget = "1M".parse()?;
//! let lines = [
//!     Line::new(21, Score::Cp(70), 911_649),
//!     Line::new(22, Score::Cp(68), 1_000_194), // The node limit cut this iteration off.
//! ];
//! let search = Search::from_lines(budget, lines);
//! assert_eq!(search.value(Reading::Published), Some(68));
//! assert_eq!(search.value(Reading::Completed), Some(70));
//! # Ok::<(), mbi_records::ParseError>(())
//! ```

#![warn(clippy::missing_errors_doc)]

mod analysis;
mod convergence;
mod counts;
mod draw_rate;
mod error;
mod game;
mod identity;
mod nodes;
mod score;
mod search;
mod shard;

pub use analysis::Analysis;
pub use convergence::Convergence;
pub use counts::{format_count, pluralize};
pub use draw_rate::DrawRate;
pub use error::ParseError;
pub use game::{Ending, Game, GameResult, GameSpec};
pub use identity::{EngineIdentity, EngineOptions};
pub use nodes::{Budget, Nodes};
pub use score::{Score, Wdl};
pub use search::{Iteration, Line, Reading, Search, StoppedSearch};
pub use shard::Shard;
