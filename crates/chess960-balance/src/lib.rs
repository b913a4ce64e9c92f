//! How fair is a Chess960 start? This crate answers with numbers that anyone can recompute bit for
//! bit: Stockfish's value at a fixed node budget, and the Morozov Balance Index that ranks the values.
//!
//! ```
//! use chess960_balance::{Compute, Index, parse_sp_list};
//!
//! let starts = parse_sp_list("0,80,518,RNBKQBNR")?;
//! let index = Index::evaluate(starts, "20k".parse()?, &Compute::new())?;
//! for row in index.ranking() {
//!     println!("SP {} {}: {:?} cp, index {:?}", row.sp, row.setup, row.eval_cp, row.mbi);
//! }
//! assert_eq!(index.ranking().len(), 4);
//! # Ok::<(), chess960_balance::Error>(())
//! ```
//!
//! Long work goes into a run folder, where it survives a kill and resumes when called again. A plan
//! says what to do, a [`Compute`] says with which engine and where, and a [`Run`] reads the results.
//!
//! | To | Use | Then read |
//! |---|---|---|
//! | look up a start, with no engine | [`Run::builtin`] | [`Run::index`] |
//! | take even pairs, with no engine | [`BuiltinPart::Pairs`] | [`Run::finds`] |
//! | join several searches in one view, with ranges | [`Consensus`] | [`Run::with_consensus`] |
//! | rank the 960 starts | [`IndexPlan`] | [`Run::index`] |
//! | rank them at a deeper budget | [`IndexPlan::deepen`] | [`Run::index`], [`Run::at`] |
//! | know a start's loose pawns and castlings | [`Pair::facts`] | |
//! | rate the first moves, or the replies | [`MovesPlan`], [`Opening`] | [`Run::moves`] |
//! | search one start now, and store nothing | [`Run::of_start`], [`Run::of_pair`] | [`Run::index`], [`Run::pairs`] |
//! | search the 921,600 pairs in stages | [`PairPlan`] | [`Run::pairs`] |
//! | find pairs that are even, or have a set edge or draw rate | [`HuntPlan`] | [`Run::finds`] |
//! | test the values by self-play | [`ValidationPlan`] | [`Run::validation`] |
//! | test them on real games | [`StudyPlan`] | [`Study`], [`Run::with_study`] |
//! | join the work of several machines | [`merge`] | [`Run::missing`] |
//! | mend a folder that does not open | [`repair`] | |
//! | check or pass on results | [`Run::verify`], [`Run::export`], [`Run::write_report`], [`Run::draw_list`] | |
//! | run an event, round by round | [`Tournament`] | [`Tournament::handout`] |
//! | compare with other people's tables | [`Table`] | [`Table::compare`] |
//! | schedule an evaluator of your own | [`Schedule`] | [`rating`] |
//!
//! The default feature `polars` adds CSV and Parquet output and Parquet input, and minutes of
//! compiling. All else works without it. The feature `install` adds `Installer`, which
//! downloads the method's engine.
//!
//! The method is Roman Morozov's: see [`method::CREDIT`] and [`method::LIMITS`].

mod builtin;
mod caveats;
mod compute;
mod consensus;
mod differences;
mod draw;
mod encyclopedia;
mod error;
mod event;
mod export;
mod filter;
mod handout;
mod hunt;
mod index;
#[cfg(feature = "install")]
mod install;
mod merge;
pub mod method;
mod moves;
mod outcome;
mod overwrite;
mod pack;
mod pairs;
mod registry;
mod repair;
mod report;
mod reproduce;
mod row;
mod run;
mod scheme;
mod setters;
mod shell;
mod stated_options;
mod stored;
mod study;
mod table;
mod tournament;
mod validation;
mod verify;
mod work;
mod workflow;

pub use builtin::BuiltinPart;
pub use compute::Compute;
pub use consensus::{Consensus, ConsensusRow, WeightedSource};
pub use draw::{Candidate, DrawList};
pub use encyclopedia::{PairRow, PairStatus, Pairs};
pub use error::{Error, ErrorKind, Result};
pub use event::{Event, Progress};
pub use export::Format;
pub use filter::Filter;
pub use handout::{Handout, PgnVariant, Round};
pub use hunt::{Finds, HuntPlan};
pub use index::{Convergence, Index, IndexPlan, IndexRow};
#[cfg(feature = "install")]
pub use install::{EngineBuild, Installer};
pub use mbi_dataset::{AnalysisKey, DatasetError, Key, RecordPlace};
pub use mbi_import::{ImportError, Numbering, ReadOptions, Unit};
pub use mbi_positions::{
    Castle, Castling, CastlingMethod, CastlingSide, Colour, Count, Facts, Pair, PositionError, Sp,
    Space, Square, format_sp_list, parse_sp_list,
};
pub use mbi_records::{
    Budget, DrawRate, Ending, EngineIdentity, EngineOptions, Game, GameResult, GameSpec, Iteration,
    Line, Nodes, ParseError, Reading, Score, Search, Shard, Wdl,
};
pub use mbi_runner::{
    PoolError,
    slurm::{Jobs, SlurmError},
};
pub use mbi_schedule::{
    Band, Confidence, Job, Ladder, LadderError, Schedule, Side, Stage, StageCoverage,
    StageProgress, Standing, rating,
};
pub use mbi_stats::{Correlation, ParseRankByError, RankBy, Slope, Tally, Verdict};
pub use mbi_uci::{EngineError, Move, PositionError as IllegalPosition, Stop, Variation};
pub use merge::{Merged, Missing, merge};
pub use moves::{Lines, Moves, MovesPlan, Opening, RatedMove};
pub use outcome::Outcome;
pub use pairs::{Doublings, PairPlan};
pub use registry::Kind;
pub use repair::{SetAside, repair};
pub use run::Run;
pub use shell::quote_for_shell;
pub use study::{Fifth, SkipCause, StudiedStart, Study, StudyPlan};
pub use table::{Comparison, Disagreement, Table, read_pairs, read_positions};
pub use tournament::Tournament;
pub use validation::{
    Divergence, PlayoutPlan, Replay, Spread, ValidatedStart, Validation, ValidationPlan, WhiteScore,
};
pub use verify::{Check, Pick, Verification};
pub use work::{Slurm, run_task};

/// A variation of UCI moves from a start, in numbered standard algebraic notation.
///
/// ```
/// use chess960_balance::{Sp, san};
///
/// assert_eq!(san(Sp::CLASSICAL.into(), "e2e4 c7c5 g1f3")?, "1. e4 c5 2. Nf3");
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub fn san(start: Pair, variation: &str) -> Result<String> {
    Ok(Opening::from(start).variation(variation)?.to_string())
}
