//! Static HTML reports of Chess960 balance tables.
//!
//! An [`IndexReport`] or a [`PairsReport`] turns plain tables into the files of a small site,
//! which the caller writes into one folder. The pages work from `file://` and on any web host, load
//! nothing from elsewhere, and are the same bytes for the same input. All text that is passed in
//! stays text.
//!
//! ```
//! use mbi_positions::Sp;
//! use mbi_records::{Budget, Line, Reading, Score};
//! use mbi_report::{About, ENTRY_PAGE, IndexReport, Start};
//!
//! let mut line = Line::new(22, Score::Cp(31), 911_649);
//! line.pv = "e2e4 e7e5 g1f3".into();
//!
//! let about = About::new("Stockfish 17.1", "3f9a1c", Reading::Published)
//!     .with_commands(["mbi-eval run --nodes 1M --sp 518"])
//!     .with_download("The index as CSV", "index.csv");
//! let files = IndexReport::new(about, Budget::new(1_000_000)?, "distance from zero")
//!     .with_starts([Start::new(Sp::CLASSICAL).with_line(line)])
//!     .render()?;
//!
//! assert_eq!(files[0].name, ENTRY_PAGE);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod about;
mod assets;
mod candidate;
mod chart;
mod consensus;
mod error;
mod estimates;
mod figure;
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
mod sheets;
mod site;
mod steps;
mod validation;

pub use about::About;
pub use candidate::Candidate;
pub use consensus::Consensus;
pub use error::ReportError;
pub use estimates::{Estimates, OtherSearch};
pub use figure::Figure;
pub use file::{ENTRY_PAGE, ReportFile, downloads_of, files_of};
pub use format::count;
pub use index::{Convergence, IndexReport, Start};
pub use moves::{FirstMove, FirstMoves};
pub use pairs::{Bands, ExploredPair, Hunt, PairsReport, RatedPair, Stage};
pub use real_games::{GamesGroup, RealGames};
pub use sheets::{Sheet, render_sheets};
pub use validation::{ValidatedStart, Validation};
