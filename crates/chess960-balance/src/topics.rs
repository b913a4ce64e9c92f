//! The public API, sorted by topic. A name is public only if it is re-exported here.

/// The 960 starts and the 921,600 pairs, with the facts that need no engine: undefended pawns, and
/// how each side castles.
///
/// ```
/// use chess960_balance::starts::{Pair, Sp};
///
/// let start: Sp = "RNBQKBNR".parse()?;
/// assert_eq!(start.number(), 518);
/// assert!(Pair::from(start).facts().undefended.is_empty());
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod starts {
    pub use mbi_positions::{
        Castle, Castling, CastlingMethod, CastlingSide, Colour, Count, Facts, Pair, Sp, Space,
        Square, format_sp_list, parse_sp_list,
    };

    pub use crate::results::start::Start;
}

/// Choosing an engine and the machines that it runs on.
///
/// ```
/// use chess960_balance::engines::Compute;
///
/// let (engine, options) = Compute::new().hash_mb(16).identify()?;
/// println!("{} has the fingerprint {}, with {options}", engine.name, engine.fingerprint);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod engines {
    pub use mbi_records::{Budget, EngineIdentity, EngineOptions, Nodes, Reading, Score, Shard};
    pub use mbi_runner::slurm::Jobs;
    pub use mbi_uci::Stop;

    #[cfg(feature = "install")]
    pub use crate::engine::install::{Installer, builds::EngineBuild};
    pub use crate::{
        base::{
            progress::{Event, Progress},
            shell::{CommandLine, quote_for_shell},
        },
        engine::{compute::Compute, slurm::Slurm},
        work::request::run_task,
    };
}

/// Run folders and the built-in data: opening, merging, repairing and verifying them.
///
/// ```
/// use chess960_balance::runs::{Missing, Run};
///
/// let run = Run::builtin()?;
/// println!("{}", run.source());
/// assert_eq!(run.missing()?, Missing::default());
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod runs {
    pub use mbi_dataset::{AnalysisKey, Key, RecordPlace};

    pub use crate::{
        base::provenance::{Origin, Part, Provenance, SourceFile},
        plan::{kind::Kind, missing::Missing},
        results::{
            sources::{Source, Sources},
            values::Values,
        },
        run::{Run, builtin::BuiltinPart, outcome::Outcome},
        work::{
            merge::{Merged, merge},
            repair::{SetAside, repair},
            verify::{Check, Pick, ReplyCheck, Verification, VerifyPlan},
            withdraw::withdraw,
        },
    };
}

/// The Morozov Balance Index: searching the 960 starts and ranking them.
///
/// ```
/// use chess960_balance::{Run, index::RankBy};
///
/// let index = Run::builtin()?.values()?.with_rank_by(RankBy::Distance)?.index()?;
/// assert_eq!(index.ranking()[0].mbi, Some(100));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod index {
    pub use mbi_records::Convergence;
    pub use mbi_stats::RankBy;

    pub use crate::{
        results::index::{
            Index,
            places::{Measure, PlacedStart},
            row::IndexRow,
        },
        work::index::IndexPlan,
    };
}

/// The consensus: one ranking of the starts from several searches together, with a range for each
/// start.
///
/// ```
/// use chess960_balance::{Run, Sp};
///
/// let values = Run::builtin()?.values()?;
/// let consensus = values.consensus().expect("the built-in data has one");
/// println!("{:?}", consensus.get(Sp::CLASSICAL).map(|start| start.sentence()));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod consensus {
    pub use crate::base::consensus::{Consensus, ConsensusRow, WeightedSource};
}

/// The best moves of a start, or of a position soon after it.
///
/// ```
/// use chess960_balance::{Run, Sp, moves::Opening};
///
/// let best = Run::builtin()?.moves(&Opening::from(Sp::CLASSICAL), None)?;
/// println!("The best move is {}.", best.expect("all 960 have first moves").moves[0].first);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod moves {
    pub use mbi_uci::{Move, Variation};

    pub use crate::{
        base::{
            moves::{Lines, Moves, RatedMove},
            opening::{Opening, san},
            tree::{Tree, TreeEnding, TreeLine, TreePosition},
        },
        results::moves::summary::Advice,
        work::{moves::MovesPlan, tree::TreePlan},
    };
}

/// Pairs of different back ranks (DFRC): the staged search of a whole space, the hunt for a given
/// number of pairs, their results, and estimates.
///
/// ```
/// use chess960_balance::{BuiltinPart, pairs::Side};
///
/// let finds = BuiltinPart::Pairs.open()?.finds()?;
/// assert!(finds.pairs.iter().all(|pair| pair.side == Some(Side::Even)));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod pairs {
    pub use mbi_records::DrawRate;
    pub use mbi_schedule::{Band, Confidence, Ladder, Side, Stage, StageCoverage};

    pub use crate::{
        results::{
            answer::PairAnswer,
            estimates::{
                Estimates,
                reasons::Reason,
                rows::{Estimate, RankStrength},
            },
            finds::Finds,
            pairs::{Pairs, row::PairRow, status::PairStatus},
            searched::SearchedPair,
        },
        work::{
            hunt::HuntPlan,
            pairs::{Doublings, PairPlan},
        },
    };
}

/// The staged search as a state machine, which you can drive with an evaluator of your own.
///
/// ```
/// use chess960_balance::schedule::Schedule;
///
/// let mut schedule = Schedule::resume("1k:50,4k:30".parse()?, [10, 90], |_, _| None);
/// let mut searches = 0;
/// while let Some(job) = schedule.next_job() {
///     schedule.record(job, Some(job.item));
///     searches += 1;
/// }
/// assert_eq!(searches, 3, "only the item with the value 10 goes on to the second stage");
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod schedule {
    pub use mbi_schedule::{Job, Schedule, StageProgress, Standing, rating};
}

/// Testing the values by self-play, and on real games.
///
/// ```
/// use chess960_balance::Run;
///
/// let validation = Run::builtin()?.validation(1_000)?.expect("the built-in index has one");
/// println!("{} games, Spearman {:?}", validation.games, validation.correlation.spearman);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod games {
    pub use mbi_records::{Ending, Game, GameResult, GameSpec};
    pub use mbi_stats::{Correlation, Fifth, Slope, Tally, Verdict, WhiteScore};

    #[cfg(feature = "import")]
    pub use crate::results::study::StudyPlan;
    pub use crate::{
        base::study::{SkipCause, StudiedStart, Study},
        plan::validation::Spread,
        results::validation::{ValidatedStart, Validation},
        work::{
            games::{Divergence, PlayoutPlan, Replay},
            validation::ValidationPlan,
        },
    };
}

/// Drawing starts in a way that anyone can check, for one game or for a whole event.
///
/// ```
/// use chess960_balance::{Run, draws::Filter};
///
/// let list = Run::builtin()?.draw_list(&Filter::new().min_consensus(50))?;
/// println!("Tonight we play {}.", list.draw(1, "Club night")?[0].setup);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod draws {
    pub use mbi_events::{DrawRequest, EventRecord, Extension, Round, VoidDraw};

    pub use crate::{
        base::{filter::Filter, pgn_variant::PgnVariant},
        publish::{
            classical_book::ClassicalBook,
            handout::Handout,
            tournament::{NextDraw, Tournament},
        },
        results::draw::{Candidate, DrawList},
    };
}

/// Reading, comparing and exporting tables of values.
///
/// ```
/// use chess960_balance::{Filter, Run, tables::Format};
///
/// let mut csv = Vec::new();
/// Run::builtin()?.export(Format::Csv, &Filter::new().min_mbi(90), &mut csv)?;
/// assert!(csv.starts_with(b"sp,setup,fen,eval_cp"));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub mod tables {
    #[cfg(feature = "import")]
    pub use mbi_import::{Numbering, ReadOptions, StartList, Unit};

    #[cfg(feature = "site")]
    pub use crate::publish::report::Report;
    #[cfg(feature = "import")]
    pub use crate::results::table::{Table, read_pairs, read_positions};
    pub use crate::{
        publish::tables::Format,
        results::comparison::{Comparison, Disagreement},
    };
}

/// The error types. An error's message is for people, and its kind and hints are for programs.
///
/// ```
/// use chess960_balance::{Run, errors::ErrorKind};
///
/// assert_eq!(Run::open("no such folder").unwrap_err().kind(), ErrorKind::NoRun);
/// ```
pub mod errors {
    pub use mbi_dataset::DatasetError;
    pub use mbi_events::EventError;
    #[cfg(feature = "import")]
    pub use mbi_import::ImportError;
    pub use mbi_positions::PositionError;
    pub use mbi_records::ParseError;
    pub use mbi_runner::{PoolError, slurm::SlurmError};
    pub use mbi_schedule::LadderError;
    pub use mbi_stats::ParseRankByError;
    pub use mbi_uci::{EngineError, PositionError as IllegalPosition};

    pub use crate::base::{
        error::{Error, ErrorKind, Refusal, Result},
        hint::{Action, Hint, Setting},
    };
}
