//! Static HTML reports of Chess960 balance tables.
//!
//! An [`IndexReport`] or a [`PairsReport`] turns plain tables into the files of a small site,
//! which the caller writes into one folder. The pages work from `file://` and on any web host, load
//! nothing from elsewhere, and are the same bytes for the same input. All text that is passed in
//! is escaped, so it can never become markup or script.
//!
//! ```
//! use mbi_records::Budget;
//! use mbi_report::{About, ENTRY_PAGE, IndexReport};
//! use mbi_stats::RankBy;
//!
//! let about = About { engine: "Stockfish 17.1".into(), ..About::default() };
//! let report = IndexReport {
//!     about: &about,
//!     budget: Some(Budget::MIN),
//!     rank_by: RankBy::default(),
//!     starts: Vec::new(),
//!     consensus_sources: Vec::new(),
//!     convergence: Vec::new(),
//! };
//! let files = report.render()?;
//! assert_eq!(files[0].name, ENTRY_PAGE);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What the caller passes in and gets back.
mod about;
mod download;
mod draw_pool;
mod file;
mod games;
mod index;
mod moves;
mod pairs;
mod source;

// The data files that the pages' scripts load.
mod grid;
mod parts;
mod steps;

// The building blocks of pages.
mod assets;
mod chart;
mod evidence;
mod format;
mod plots;
mod site;
mod tile;

// The pages.
mod index_pages;
mod pairs_pages;
mod sheets;

pub use about::About;
pub use download::{DownloadInfo, Topic};
pub use draw_pool::DrawPool;
pub use file::{ENTRY_PAGE, ReportFile};
pub use games::{RealGames, ScoredStart, SelfPlay};
pub use index::{IndexReport, Start, StartConsensus};
pub use moves::{FirstMoves, ListedMove};
pub use pairs::{Hunt, OtherSearch, PairEstimates, PairsReport, RatedPair};
pub use sheets::{Sheet, render_sheets};
pub use source::{Part, Source, Sources};
pub use steps::IllegalMove;
