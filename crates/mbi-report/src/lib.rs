//! Static HTML reports of Chess960 balance tables.
//!
//! An [`IndexReport`] or a [`PairsReport`] turns plain tables into the files of a small site,
//! which the caller writes into one folder. The pages work from `file://` and on any web host, load
//! nothing from elsewhere, and are the same bytes for the same input. All text that is passed in
//! stays text.
//!
//! ```
//! use mbi_records::Budget;
//! use mbi_report::{About, ENTRY_PAGE, IndexReport};
//!
//! let about = &About { engine: "Stockfish 17.1".into(), ..About::default() };
//! let (rank_by, starts, consensus_sources, convergence) = Default::default();
//! let report = IndexReport { about, budget: Some(Budget::MIN), rank_by, starts, consensus_sources, convergence };
//! let files = report.render()?;
//! assert_eq!(files[0].name, ENTRY_PAGE);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod about;
mod assets;
mod chart;
mod file;
mod format;
mod grid;
mod index;
mod index_pages;
mod method;
mod moves;
mod pairs;
mod pairs_pages;
mod parts;
mod plots;
mod real_games;
mod self_play;
mod sheets;
mod site;
mod source;
mod steps;

pub use about::{About, DrawPool, Offer, Topic};
pub use file::{ENTRY_PAGE, ReportFile};
pub use index::{IndexReport, Start, StartConsensus};
pub use moves::{FirstMoves, ListedMove};
pub use pairs::{Hunt, OtherSearch, PairEstimates, PairsReport, RatedPair};
pub use real_games::RealGames;
pub use self_play::{ScoredStart, SelfPlay};
pub use sheets::{Sheet, render_sheets};
pub use source::{Part, Source, Sources};
pub use steps::IllegalMove;
