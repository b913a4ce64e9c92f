//! What cargo-semver-checks cannot see, because it follows no re-export of another crate. Most of
//! this test is that it compiles.

#![allow(unused_imports)]

mod every_name_of_1_0_0 {
    use chess960_balance::{
        Band, Budget, Candidate, Castling, Check, Comparison, Compute, Confidence, Convergence,
        Correlation, Count, DatasetError, Disagreement, Divergence, Doublings, DrawList, Ending,
        EngineError, EngineIdentity, EngineOptions, Error, Event, Filter, Finds, Format, Game,
        GameResult, GameSpec, HuntPlan, ImportError, Index, IndexPlan, IndexRow, Job, Kind, Ladder,
        LadderError, Merged, Missing, Nodes, Numbering, Outcome, Pair, PairPlan, PairRow,
        PairStatus, Pairs, ParseError, Pick, PlayoutPlan, PoolError, PositionError, Progress,
        RankBy, ReadOptions, Reading, Replay, Result, Run, Schedule, Score, Shard, Side, Slurm,
        SlurmError, Sp, Space, Stage, StageCoverage, StageProgress, Standing, Stop, Table, Tally,
        Unit, ValidatedStart, Validation, ValidationPlan, Verdict, Verification, WhiteScore,
        format_sp_list, merge, method, parse_sp_list, rating, read_pairs, read_positions, run_task,
        san,
    };
}

mod every_name_that_1_1_0_added {
    use chess960_balance::{
        AnalysisKey, BuiltinPart, Castle, CastlingMethod, CastlingSide, Colour, Consensus,
        ConsensusRow, DrawRate, ErrorKind, Facts, Fifth, Handout, IllegalPosition, Iteration, Jobs,
        Key, Line, Lines, Move, Moves, MovesPlan, Opening, ParseRankByError, PgnVariant, RatedMove,
        RecordPlace, Round, Search, SetAside, SkipCause, Slope, Spread, Square, StudiedStart,
        Study, StudyPlan, Tournament, Variation, Wdl, WeightedSource, quote_for_shell, repair,
    };
    #[cfg(feature = "install")]
    use chess960_balance::{EngineBuild, Installer};
}

/// A name that two glob imports bring can only be used if both mean the same item. So each of these
/// is still the item that cargo-semver-checks guards in its own crate.
macro_rules! re_exported {
    ($($check:ident from $($source:ident)::+: $($name:ident)+;)+) => {$(
        mod $check {
            mod both {
                pub(super) use {chess960_balance::*, $($source)::+::*};
            }
            #[deny(ambiguous_glob_imports)]
            use both::{$($name),+};
        }
    )+};
}

re_exported! {
    dataset from mbi_dataset: AnalysisKey DatasetError Key RecordPlace;
    import from mbi_import: ImportError Numbering ReadOptions Unit;
    positions from mbi_positions: Castle Castling CastlingMethod CastlingSide Colour Count Facts
        Pair PositionError Sp Space Square format_sp_list parse_sp_list;
    records from mbi_records: Budget DrawRate Ending EngineIdentity EngineOptions Game
        GameResult GameSpec Iteration Line Nodes ParseError Reading Score Search Shard Wdl;
    runner from mbi_runner: PoolError;
    slurm from mbi_runner::slurm: Jobs SlurmError;
    schedule from mbi_schedule: Band Confidence Job Ladder LadderError Schedule Side Stage
        StageCoverage StageProgress Standing rating;
    stats from mbi_stats: Correlation ParseRankByError RankBy Slope Tally Verdict;
    uci from mbi_uci: EngineError Move Stop Variation;
}

const _: fn(mbi_uci::PositionError) -> chess960_balance::IllegalPosition = |renamed| renamed;

use std::{path::Path, str::FromStr};

use chess960_balance::{Error, ErrorKind, Filter, Format, Pair, Run, Sp};

#[test]
fn the_reader_of_tables_is_still_in_mbi_dataset() -> Result<(), Box<dyn std::error::Error>> {
    use mbi_dataset::import::{
        ImportError, Numbering, ReadOptions, Unit, ValueTable, read_positions, read_starts,
        read_values,
    };
    type Reader<T> = fn(&Path, &chess960_balance::ReadOptions) -> Result<T, ImportError>;
    fn is_plain<T: Copy + Eq + std::hash::Hash + std::fmt::Display + FromStr + Send + Sync>(_: T) {}

    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, "sp,eval\n518,26\n")?;
    let mut options = ReadOptions::default();
    (options.key, options.column) = (Some("sp".into()), Some("eval".into()));
    (options.unit, options.numbering) = (Some(Unit::Centipawns), Some(Numbering::FromZero));
    is_plain(Unit::Pawns);
    is_plain(Numbering::FromOne);

    let readers: (Reader<Vec<Sp>>, Reader<Vec<Pair>>, Reader<ValueTable>) =
        (read_positions, read_starts, read_values);
    assert_eq!(readers.0(file.path(), &options)?, [Sp::CLASSICAL]);
    let table = readers.2(file.path(), &options.clone())?.clone();
    assert_eq!(table.values(), [(Sp::CLASSICAL.into(), 26.0)]);
    assert_eq!(table.centipawns()?, [(Sp::CLASSICAL.into(), 26)]);
    assert_eq!((table.column(), table.skipped(), table.nodes()), ("eval", 0_usize, None::<u64>));
    assert_eq!([table.engine(), table.fingerprint(), table.reading()], [None::<&str>; 3]);

    let error: ImportError = readers.1(Path::new("no such file"), &options).unwrap_err();
    assert_eq!(error.line(), None::<usize>);
    assert!(matches!(Error::from(error), Error::Import(_)));
    Ok(())
}

#[test]
fn a_refusal_still_matches_refused_and_has_a_kind() -> Result<(), Error> {
    let run = Run::builtin()?;
    let book = |filter: Filter| run.export(Format::Epd, &filter, &mut Vec::new()).unwrap_err();
    for (error, kind) in [
        (book(Filter::new().min_mbi(101)), ErrorKind::IndexOutOfRange),
        (book(Filter::new().min_edge(9).max_edge(1)), ErrorKind::BackwardEdges),
        (book(Filter::new().min_edge(9_999)), ErrorKind::EmptyBook),
        (run.finds().unwrap_err(), ErrorKind::WrongKindOfRun),
    ] {
        assert_eq!(error.kind(), kind);
        assert!(matches!(&error, Error::Refused(message) if *message == error.to_string()));
    }
    Ok(())
}
