//! One start of the index, as tables show it.

use mbi_dataset::Column;
use mbi_positions::Sp;
use mbi_records::{Budget, Line, Reading, Wdl};
use mbi_stats::{Placing, RankBy};
use mbi_uci::Move;
use serde::Serialize;

use crate::base::consensus::ConsensusRow;
use crate::base::entry::Entry;
use crate::base::row::{Row, cell};
use crate::results::engine_info::EngineInfo;
use crate::results::moves::summary::MovesSummary;

/// All that is known of one start.
pub(crate) struct RankedSearch<'a> {
    pub(crate) sp: Sp,
    pub(crate) nodes: Option<Budget>,
    pub(crate) cut_short: Option<bool>,
    pub(crate) rank_by: RankBy,
    /// The line that the reading picks.
    pub(crate) line: Option<&'a Line>,
    pub(crate) placing: Option<Placing>,
    pub(crate) ranked: usize,
    pub(crate) engine_info: &'a EngineInfo,
    pub(crate) moves: Option<&'a MovesSummary>,
    pub(crate) agreed: Option<&'a ConsensusRow>,
}

fn wdl(line: Option<&Line>) -> Option<Wdl> {
    line?.wdl
}

/// One start of the index. Its fields are the columns of the exported table.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct IndexRow {
    /// The start.
    pub sp: Sp,
    /// Its back rank.
    pub setup: String,
    /// Its FEN, with castling rights as the rooks' files.
    pub fen: String,
    /// Centipawns from White's side. A mate score, or a search without a reading, has none.
    pub eval_cp: Option<i32>,
    /// Its place from 1, the most balanced. Ties share the mean.
    pub rank: Option<f64>,
    /// The index, from 100 for the most balanced to 0. A start alone has none.
    pub mbi: Option<u8>,
    /// The budget, unless a table leaves it unsaid.
    pub nodes: Option<Budget>,
    /// The depth of the line that the reading picks.
    pub depth: Option<u32>,
    /// The nodes searched when the engine printed that line.
    pub line_nodes: Option<u64>,
    /// Whether the node limit cut that line's iteration off.
    pub cut_short: Option<bool>,
    /// White's wins in 1,000 games, by the engine's estimate.
    pub win: Option<u16>,
    /// Draws in 1,000 games.
    pub draw: Option<u16>,
    /// White's losses in 1,000 games.
    pub loss: Option<u16>,
    /// The variation in UCI moves.
    pub pv: String,
    /// The engine's name, or for a table the name and the hash of its file.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked the line.
    pub reading: Option<Reading>,
    /// How many starts were ranked: the index is "of" this many.
    pub ranked: usize,
    /// What the ranks go by.
    pub rank_by: RankBy,
    /// The size of the engine's hash table in megabytes. Another size gives other values.
    pub hash_mb: Option<u32>,
    /// Any further engine options, as in `Slow Mover=50, Style=3`.
    pub options: String,
    /// The best of the rated first moves, which need not be the first of `pv`.
    pub best_move: Option<Move>,
    /// How many of those are good. If all are, there may be more.
    pub good_moves: Option<usize>,
    /// How many moves are rated.
    pub moves_lines: Option<u32>,
    /// The budget of the search for first moves.
    pub moves_nodes: Option<Budget>,
    /// The name of its engine.
    pub moves_engine: Option<String>,
    /// The mean of several searches in centipawns, where the index has a [consensus](crate::Consensus).
    pub consensus_cp: Option<f64>,
    /// That mean ranked from 100 for the most balanced to 0. It is not the MBI.
    pub consensus: Option<u8>,
    /// The low end of the range that should hold a deeper search's index four times in five.
    pub consensus_low: Option<u8>,
    /// Its high end.
    pub consensus_high: Option<u8>,
}

impl IndexRow {
    pub(crate) fn new(figures: RankedSearch) -> Self {
        let RankedSearch {
            sp,
            nodes,
            cut_short,
            rank_by,
            line,
            placing,
            ranked,
            engine_info,
            moves,
            agreed,
        } = figures;
        Self {
            sp,
            setup: sp.setup().into(),
            fen: sp.fen(),
            eval_cp: line.and_then(|line| line.score.cp()),
            rank: placing.map(|placing| placing.rank),
            mbi: placing.and_then(|placing| placing.mbi),
            nodes,
            depth: line.map(|line| line.depth).filter(|depth| *depth > 0),
            line_nodes: line.map(|line| line.nodes).filter(|nodes| *nodes > 0),
            cut_short,
            win: wdl(line).map(|wdl| wdl.win),
            draw: wdl(line).map(|wdl| wdl.draw),
            loss: wdl(line).map(|wdl| wdl.loss),
            pv: line.map(|line| line.pv.clone()).unwrap_or_default(),
            engine: engine_info.engine.clone(),
            fingerprint: engine_info.fingerprint.clone(),
            reading: engine_info.reading,
            ranked,
            rank_by,
            hash_mb: engine_info.hash_mb,
            options: engine_info.options.clone(),
            best_move: moves.and_then(MovesSummary::best_move),
            good_moves: moves.map(|found| found.good_count()),
            moves_lines: moves.map(|found| found.lines),
            moves_nodes: moves.map(|found| found.nodes),
            moves_engine: moves.map(|found| found.engine.clone()),
            consensus_cp: agreed.map(|own| own.consensus_cp),
            consensus: agreed.map(|own| own.consensus),
            consensus_low: agreed.map(|own| own.consensus_low),
            consensus_high: agreed.map(|own| own.consensus_high),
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
