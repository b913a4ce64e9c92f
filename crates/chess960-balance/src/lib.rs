//! How fair is a Chess960 start? This crate answers with numbers that anyone can recompute bit for
//! bit: Stockfish's value at a fixed node budget, and the Morozov Balance Index that ranks the values.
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
//! Long work goes into a run folder, where it survives a kill and resumes when called again. A plan
//! says what to do, a [`Compute`] says with which engine and where, and a [`Run`] reads the results.
//!
//! Every name can be imported from the root of the crate. The modules sort them by topic, and each
//! begins with an example.
//!
//! | To | Use | Then read |
//! |---|---|---|
//! | look up a start, with no engine | [`Run::builtin`] | [`Run::index`] |
//! | take even pairs, with no engine | [`BuiltinPart::Pairs`] | [`Run::finds`] |
//! | ask about any pair, with no engine | [`Run::answer`], [`Estimates`] | |
//! | join several searches in one view, with ranges | [`Consensus`] | [`Run::with_consensus`] |
//! | rank the 960 starts | [`IndexPlan`] | [`Run::index`] |
//! | rank them at a deeper budget | [`IndexPlan::deepen`] | [`Run::index`], [`Run::at`] |
//! | know a start's undefended pawns and castlings | [`Pair::facts`] | |
//! | rate the first moves, or the replies | [`MovesPlan`], [`Opening`] | [`Run::moves`] |
//! | search one start now, and store nothing | [`Run::of_start`], [`Run::of_pair`] | [`Run::index`], [`Run::pairs`] |
//! | search the 921,600 pairs in stages | [`PairPlan`] | [`Run::pairs`] |
//! | find pairs that are even, or have a set edge or draw rate | [`HuntPlan`] | [`Run::finds`] |
//! | test the values by self-play | [`ValidationPlan`] | [`Run::validation`] |
//! | test them on real games | [`StudyPlan`] | [`Study`], [`Run::with_study`] |
//! | join the work of several machines | [`merge`] | [`Run::missing`] |
//! | mend a folder that does not open | [`repair`] | |
//! | check or pass on results | [`Run::verify`], [`Run::export`], [`Run::write_report`], [`Run::draw_list`] | |
//! | choose between a run and the built-in data, as the programs do | [`Sources`] | [`Values`], [`Report`] |
//! | run an event, round by round | [`Tournament`] | [`Tournament::handout`] |
//! | compare with other people's tables | [`Table`] | [`Table::compare`] |
//! | schedule an evaluator of your own | [`Schedule`] | [`rating`] |
//!
//! The feature `polars` adds Parquet, and minutes of compiling. The feature `install` adds
//! `Installer`, which downloads the method's engine. Neither is on by default.
//!
//! The method is Roman Morozov's: see [`method::CREDIT`] and [`method::LIMITS`].

#![warn(clippy::missing_errors_doc)]

// The layers. Each imports only from those before it, as `docs/architecture.md` explains.
mod base;

mod engine;

mod plan;

mod run;

mod results;

mod work;

mod publish;

mod topics;

pub use base::method;
pub use topics::*;
#[doc(no_inline)]
pub use {
    consensus::*, draws::*, engines::*, errors::*, games::*, index::*, moves::*, pairs::*, runs::*,
    schedule::*, starts::*, tables::*,
};
