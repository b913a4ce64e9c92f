//! Reproducible statistics: mean ranks, the Morozov Balance Index, Spearman, the bootstrap, the
//! slope, the consensus, estimates and seeded draws.
//!
//! Every result but the forecast [`Power::chance`] is the same to the last bit on every platform.
//! It comes from integers and from the operations that IEEE 754 rounds exactly, which are `+`, `-`,
//! `*`, `/` and the square root.
//!
//! ```
//! use mbi_stats::{Correlation, RankBy, Verdict, balance_index};
//!
//! let rank_by: RankBy = "distance".parse()?;
//! let placings = balance_index(&[26, -7, 83], rank_by);
//! assert_eq!(placings[1].mbi, Some(100));
//!
//! let points: Vec<_> = (0..30).map(|x| (f64::from(x), f64::from(x + x % 7))).collect();
//! let correlation = Correlation::bootstrap(&points, 1_000, 20260825);
//! assert_eq!(correlation.verdict(), Some(Verdict::Validated));
//! # Ok::<(), mbi_stats::ParseRankByError>(())
//! ```

mod consensus;
mod correlation;
mod distributions;
mod estimate;
mod feature_effects;
mod index;
mod power;
mod quantile;
mod ranks;
mod screen;
mod seeded;
mod slope;
mod spearman;
mod spread;
mod start_games;
mod tally;
mod verdict;
mod white_score;

pub use consensus::{Combination, CombineError, ExclusionReason, StartConsensus, combine};
pub use correlation::Correlation;
pub use estimate::Estimator;
pub use feature_effects::fit_feature_effects;
pub use index::{ParseRankByError, Placing, RankBy, balance_index};
pub use power::Power;
pub use quantile::median;
pub use ranks::mean_ranks;
pub use screen::ScreenTable;
pub use seeded::SeededRng;
pub use slope::Slope;
pub use spearman::spearman;
pub use spread::{spread_evenly, spread_to_ends};
pub use start_games::{RatingSums, StartGames};
pub use tally::Tally;
pub use verdict::Verdict;
pub use white_score::{Fifth, WhiteScore};
