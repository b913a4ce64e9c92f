//! How fair is a Chess960 start? This crate answers with numbers that anyone can recompute bit for
//! bit: Stockfish's evaluation at a fixed node budget, and the Morozov Balance Index (MBI) that
//! ranks those evaluations. The results for all starts and pairs are built in, so looking up and
//! drawing need no engine.
//!
//! # Terms
//!
//! - A **start** gives both sides the same one of the 960 back ranks, which are numbered SP 0 to
//!   959. SP 518 is classical chess. A **pair**, such as `518/534`, gives White and Black a back
//!   rank each.
//! - A **budget** is the number of nodes that a search may visit, such as `"20k"` or `"400M"`.
//! - A **value** is the result of one search, in centipawns (cp) for White. Its **edge** is its
//!   distance from zero.
//! - The **MBI** ranks the starts by one search each, from 100 for the fairest to 0. The
//!   **consensus** ranks them likewise by several searches together, and predicts games better.
//! - A **run** is a folder that stores one engine's searches.
//!
//! # Look up a start or a pair
//!
//! [`Start`] has the built-in results for each of the 960 starts, and [`PairAnswer`] for each of
//! the 921,600 pairs. A look-up cannot fail: the `?` below is for parsing the position.
//!
//! ```
//! use chess960_balance::{PairAnswer, Start};
//!
//! let start = Start::of("RNBQKBNR".parse()?);
//! println!("{} has an MBI of {}. Play {}.", start.fen(), start.mbi(), start.best_move());
//!
//! for fair in Start::all().filter(|start| start.consensus() >= 50) {
//!     println!("{fair}");
//! }
//!
//! let answer = PairAnswer::of("123/777".parse()?);
//! println!("{} cp. {}", answer.estimate.estimate_cp, answer.sentence);
//! # Ok::<(), chess960_balance::Error>(())
//! ```
//!
//! # Draw from a filtered list
//!
//! A [`Filter`] picks the candidates, and a seed draws among them in a way that anyone can check.
//!
//! ```
//! use chess960_balance::{Filter, Run};
//!
//! let fairer_half = Filter::new().min_consensus(50).unlike_classical(3);
//! let list = Run::builtin()?.draw_list(&fairer_half)?;
//! println!("Publish the hash {} before the seed exists.", list.hash());
//! for start in list.draw(7, "Lottery of 2 May: 4 8 15")? {
//!     println!("SP {}: {}", start.name, start.fen);
//! }
//! # Ok::<(), chess960_balance::Error>(())
//! ```
//!
//! # Search with an engine
//!
//! A [`Compute`] says which engine does the work, and by default it finds Stockfish on this
//! machine.
//!
//! ```
//! use chess960_balance::{Compute, Index, parse_sp_list};
//!
//! let starts = parse_sp_list("0,80,518,RNBKQBNR")?;
//! let index = Index::evaluate(starts, "20k".parse()?, &Compute::new())?;
//! for row in index.ranking() {
//!     println!("SP {} {}: {:?} cp, MBI {:?}", row.sp, row.setup, row.eval_cp, row.mbi);
//! }
//! assert_eq!(index.ranking().len(), 4);
//! # Ok::<(), chess960_balance::Error>(())
//! ```
//!
//! Longer work belongs in a run folder, which stores each result as it comes. If the program is
//! killed, the same call resumes the work. A plan such as [`IndexPlan`] says what to search, and
//! [`Run::open`] reads the folder.
//!
//! # Further tasks
//!
//! A run, the estimates and a user's table each give [`Values`], which you can filter, draw from,
//! compare, verify, export or publish. [`Values::sources`] says where each of their parts comes
//! from.
//!
//! | To | Use | Then read |
//! |---|---|---|
//! | read the whole built-in index | [`Run::builtin`] | [`Run::index`], [`Run::values`] |
//! | take even pairs, with no engine | [`BuiltinPart::Pairs`] | [`Run::finds`] |
//! | choose among all pairs, with no engine | [`Estimates`] | [`Run::answer`] |
//! | combine several searches into one ranking, with ranges | [`Consensus`] | [`Run::with_consensus`] |
//! | rank the 960 starts | [`IndexPlan`] | [`Run::index`] |
//! | rank them at a deeper budget | [`IndexPlan::deepen`] | [`Run::index`], [`Run::at`] |
//! | know a start's undefended pawns and castlings | [`Pair::facts`] | |
//! | rate the first moves, or the replies | [`MovesPlan`], [`Opening`] | [`Run::moves`] |
//! | search one start now, and store nothing | [`Run::of_start`], [`Run::of_pair`] | [`Run::index`], [`Run::pairs`] |
//! | search the 921,600 pairs in stages | [`PairPlan`] | [`Run::pairs`] |
//! | find pairs that are even, or have a set edge or draw rate | [`HuntPlan`] | [`Run::finds`] |
//! | test the values by self-play | [`ValidationPlan`] | [`Run::validation`] |
//! | test them on real games | [`StudyPlan`] | [`Study`], [`Run::with_study`] |
//! | merge the work of several machines | [`merge`] | [`Run::missing`] |
//! | repair a folder that does not open | [`repair`] | |
//! | verify or publish results | [`Run::verify`], [`Run::export`], [`Run::write_report`] | |
//! | choose between a run and the built-in data, as the programs do | [`Sources`] | [`Values`], [`Report`] |
//! | run an event, round by round | [`Tournament`] | [`Tournament::handout`] |
//! | compare with other people's tables | [`Table`] | [`Values::compare`] |
//! | schedule an evaluator of your own | [`Schedule`] | [`rating`] |
//!
//! The names on this page can be imported from the root of the crate. Every other name is in the
//! module of its topic, and each module's page begins with an example.
//!
//! # Features
//!
//! | Feature | Adds | By default |
//! |---|---|---|
//! | `import` | Reading users' tables, lists and games | On |
//! | `site` | Writing reports and printable sheets | On |
//! | `polars` | Reading and writing Parquet, which adds minutes to the build | Off |
//! | `install` | `Installer`, which downloads the method's engine | Off |
//!
//! The method is Roman Morozov's: see [`method::CREDIT`] and [`method::LIMITS`].

#![warn(clippy::missing_errors_doc)]
// Some private items serve only the feature `import` or only `site`. A build with both uses them
// all.
#![cfg_attr(not(all(feature = "import", feature = "site")), allow(dead_code, unused_imports))]

// The layers. Each imports only from those before it, as `docs/architecture.md` explains. The
// blank lines keep rustfmt from sorting them.
mod base;

mod engine;

mod plan;

mod run;

mod results;

mod work;

mod publish;

mod topics;

pub use base::method;
#[cfg(feature = "site")]
#[doc(no_inline)]
pub use tables::Report;
pub use topics::*;
#[doc(no_inline)]
pub use {
    consensus::Consensus,
    draws::{Filter, Tournament},
    engines::{Budget, Compute},
    errors::{Error, ErrorKind, LadderError},
    games::{Study, ValidationPlan},
    index::{Index, IndexPlan},
    moves::{MovesPlan, Opening, san},
    pairs::{Estimates, HuntPlan, Ladder, PairAnswer, PairPlan},
    runs::{BuiltinPart, Run, Sources, Values, merge, repair},
    schedule::{Schedule, rating},
    starts::{Pair, Sp, Space, Start, parse_sp_list},
};
#[cfg(feature = "import")]
#[doc(no_inline)]
pub use {games::StudyPlan, tables::Table};
