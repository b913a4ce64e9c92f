//! The row of one start in the index's table.

use mbi_dataset::Column;
use mbi_positions::Sp;
use mbi_records::{Budget, Reading};
use mbi_stats::{Placing, RankBy};
use mbi_uci::Move;
use serde::Serialize;

use crate::base::consensus::ConsensusRow;
use crate::base::entry::Entry;
use crate::base::row::{Row, cell};
use crate::results::engine_info::EngineInfo;
use crate::results::index::SearchedStart;
use crate::results::moves::summary::MovesSummary;

/// Everything that is known about one start, from which its [`IndexRow`] is built.
pub(super) struct IndexRowInputs<'a> {
    pub(super) search: &'a SearchedStart,
    pub(super) placing: Option<Placing>,
    /// The number of starts in the ranking.
    pub(super) ranked: usize,
    pub(super) rank_by: RankBy,
    pub(super) engine_info: &'a EngineInfo,
    pub(super) moves: Option<&'a MovesSummary>,
    pub(super) consensus: Option<&'a ConsensusRow>,
}

/// One start of the index. The fields are the columns of the exported table.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct IndexRow {
    /// The start's number.
    pub sp: Sp,
    /// The back rank, such as `RNBQKBNR`.
    pub setup: String,
    /// The FEN, with castling rights written as the rooks' files.
    pub fen: String,
    /// The value in centipawns from White's side. It is `None` for a mate score, and for a search
    /// that gave no line.
    pub eval_cp: Option<i32>,
    /// The start's place, from 1 for the most balanced. Ties share the mean of their places.
    pub rank: Option<f64>,
    /// The Morozov Balance Index, from 100 for the most balanced start to 0. It is `None` if the
    /// start has no value, or is the only start in the ranking.
    pub mbi: Option<u8>,
    /// The budget of the search. A user's table may not state it.
    pub nodes: Option<Budget>,
    /// The depth of the engine's line that counts as the result. `reading` says which line that is.
    pub depth: Option<u32>,
    /// The nodes searched when the engine printed that line.
    pub line_nodes: Option<u64>,
    /// Whether the node limit cut that line's iteration short.
    pub cut_short: Option<bool>,
    /// White's wins in 1,000 games, by the engine's estimate.
    pub win: Option<u16>,
    /// The draws in 1,000 games, by the engine's estimate.
    pub draw: Option<u16>,
    /// White's losses in 1,000 games, by the engine's estimate.
    pub loss: Option<u16>,
    /// The principal variation, in UCI moves.
    pub pv: String,
    /// The engine's name, or for a table the name and the hash of its file.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked the line.
    pub reading: Option<Reading>,
    /// The number of starts in the ranking. The MBI compares the start only with these.
    pub ranked: usize,
    /// The rule that ranked the starts.
    pub rank_by: RankBy,
    /// The size of the engine's hash table in megabytes. A different size gives different values.
    pub hash_mb: Option<u32>,
    /// Any further engine options, as in `Slow Mover=50, Style=3`.
    pub options: String,
    /// The best of the rated first moves. It need not be the first move of `pv`.
    pub best_move: Option<Move>,
    /// The number of good first moves. If all rated moves are good, there may be more.
    pub good_moves: Option<usize>,
    /// The number of rated first moves.
    pub moves_lines: Option<u32>,
    /// The budget of the search for first moves.
    pub moves_nodes: Option<Budget>,
    /// The name of the engine that rated the first moves.
    pub moves_engine: Option<String>,
    /// The weighted mean of several searches in centipawns, if the index has a
    /// [consensus](crate::Consensus).
    pub consensus_cp: Option<f64>,
    /// `consensus_cp` ranked from 100 for the most balanced start to 0. This is not the MBI.
    pub consensus: Option<u8>,
    /// The low end of the range that should hold the MBI of a deeper search four times in five.
    pub consensus_low: Option<u8>,
    /// The high end of that range.
    pub consensus_high: Option<u8>,
}

impl IndexRow {
    pub(super) fn new(inputs: IndexRowInputs) -> Self {
        let IndexRowInputs { search, placing, ranked, rank_by, engine_info, moves, consensus } =
            inputs;
        let line = search.line.as_ref();
        let wdl = line.and_then(|line| line.wdl);
        Self {
            sp: search.sp,
            setup: search.sp.setup().into(),
            fen: search.sp.fen(),
            eval_cp: search.value(),
            rank: placing.map(|placing| placing.rank),
            mbi: placing.and_then(|placing| placing.mbi),
            nodes: search.nodes,
            // A line from a user's table has 0 for the figures that the table does not state.
            depth: line.map(|line| line.depth).filter(|depth| *depth > 0),
            line_nodes: line.map(|line| line.nodes).filter(|nodes| *nodes > 0),
            cut_short: search.cut_short,
            win: wdl.map(|wdl| wdl.win),
            draw: wdl.map(|wdl| wdl.draw),
            loss: wdl.map(|wdl| wdl.loss),
            pv: line.map(|line| line.pv.clone()).unwrap_or_default(),
            engine: engine_info.engine.clone(),
            fingerprint: engine_info.fingerprint.clone(),
            reading: engine_info.reading,
            ranked,
            rank_by,
            hash_mb: engine_info.hash_mb,
            options: engine_info.options.clone(),
            best_move: moves.and_then(MovesSummary::best_move),
            good_moves: moves.map(MovesSummary::good_count),
            moves_lines: moves.map(|moves| moves.rated_count),
            moves_nodes: moves.map(|moves| moves.nodes),
            moves_engine: moves.map(|moves| moves.first_moves_engine.clone()),
            consensus_cp: consensus.map(|row| row.consensus_cp),
            consensus: consensus.map(|row| row.consensus),
            consensus_low: consensus.map(|row| row.consensus_low),
            consensus_high: consensus.map(|row| row.consensus_high),
        }
    }
}

impl Row for IndexRow {
    const COLUMNS: &[Column<Self>] = &[
        ("sp", |row| cell(row, |row| &row.sp)),
        ("setup", |row| cell(row, |row| &row.setup)),
        ("fen", |row| cell(row, |row| &row.fen)),
        ("eval_cp", |row| cell(row, |row| &row.eval_cp)),
        ("rank", |row| cell(row, |row| &row.rank)),
        ("mbi", |row| cell(row, |row| &row.mbi)),
        ("nodes", |row| cell(row, |row| &row.nodes)),
        ("depth", |row| cell(row, |row| &row.depth)),
        ("line_nodes", |row| cell(row, |row| &row.line_nodes)),
        ("cut_short", |row| cell(row, |row| &row.cut_short)),
        ("win", |row| cell(row, |row| &row.win)),
        ("draw", |row| cell(row, |row| &row.draw)),
        ("loss", |row| cell(row, |row| &row.loss)),
        ("pv", |row| cell(row, |row| &row.pv)),
        ("engine", |row| cell(row, |row| &row.engine)),
        ("fingerprint", |row| cell(row, |row| &row.fingerprint)),
        ("reading", |row| cell(row, |row| &row.reading)),
        ("ranked", |row| cell(row, |row| &row.ranked)),
        ("rank_by", |row| cell(row, |row| &row.rank_by)),
        ("hash_mb", |row| cell(row, |row| &row.hash_mb)),
        ("options", |row| cell(row, |row| &row.options)),
        ("best_move", |row| cell(row, |row| &row.best_move)),
        ("good_moves", |row| cell(row, |row| &row.good_moves)),
        ("moves_lines", |row| cell(row, |row| &row.moves_lines)),
        ("moves_nodes", |row| cell(row, |row| &row.moves_nodes)),
        ("moves_engine", |row| cell(row, |row| &row.moves_engine)),
        ("consensus_cp", |row| cell(row, |row| &row.consensus_cp)),
        ("consensus", |row| cell(row, |row| &row.consensus)),
        ("consensus_low", |row| cell(row, |row| &row.consensus_low)),
        ("consensus_high", |row| cell(row, |row| &row.consensus_high)),
    ];
}

impl From<&IndexRow> for Entry {
    fn from(row: &IndexRow) -> Self {
        let IndexRow { sp, nodes, eval_cp, mbi, consensus, draw, .. } = *row;
        Self { mbi, consensus, draws: draw, ..Self::new(sp.into(), nodes, eval_cp) }
    }
}
